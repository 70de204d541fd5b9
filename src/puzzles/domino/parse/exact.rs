//! The fast path, for a file of contest boards whose rows are all written in one plain way.

use crate::input::{Tokens, limits, run_length};
use crate::puzzles::domino::case::DominoCase;
use crate::puzzles::domino::solver::contest::{CELLS, ContestBoard};

/// What may stand between the numbers of a row.
const GAPS: [&str; 6] = [" ", ",", ", ", ";", "\t", ""];
const BLOCK: usize = 32;

/// `None` if the file is in any other form, or has anything after its boards.
pub fn read_file(mut text: Tokens<'_>) -> Option<Vec<DominoCase>> {
    text.skip_space();
    let mut announced = None;
    if Template::for_start(text.rest()).is_none() {
        announced = Some(text.take_digits()?.number()?);
        text.advance(empty_lines(text.rest())?);
    }
    let mut rest = text.rest();
    let template = Template::for_start(rest)?;
    let mut cases = Vec::with_capacity(limits::CASES.min(rest.len() / template.least.len()));
    while !rest.is_empty() && cases.len() < limits::CASES {
        cases.push(DominoCase::Contest(template.read(rest)?));
        rest = &rest[template.least.len()..];
        rest = &rest[empty_lines(rest)?..];
    }
    (rest.is_empty() && announced.is_none_or(|count| count == cases.len() as u64)).then_some(cases)
}

/// The length of the rest of a line and of the lines after it that have only empty fields. `None`
/// if other text follows on the same line.
fn empty_lines(text: &[u8]) -> Option<usize> {
    let length =
        run_length(text, |byte| matches!(byte, b' ' | b',' | b';' | b'\t' | b'\r' | b'\n'));
    (length == text.len() || text[..length].ends_with(b"\n")).then_some(length)
}

/// The text of a board, without its last line end.
struct Template {
    /// For each byte, its least value, and by how much it may be greater.
    least: Vec<u8>,
    range: Vec<u8>,
    /// The bytes from one number to the next, and from one row to the next.
    step: usize,
    stride: usize,
}

impl Template {
    /// The template that fits the board at the start of `text`.
    fn for_start(text: &[u8]) -> Option<Self> {
        let forms = GAPS.into_iter().flat_map(|gap| ["\n", "\r\n"].map(|end| (gap, end)));
        forms.map(|(gap, end)| Self::new(gap, end)).find(|template| template.read(text).is_some())
    }

    fn new(gap: &str, line_end: &str) -> Self {
        let row = ["0"; 8].join(gap);
        let least = [&*row; 7].join(line_end).into_bytes();
        let range = least.iter().map(|&byte| if byte == b'0' { 6 } else { 0 }).collect();
        Self { least, range, step: 1 + gap.len(), stride: row.len() + line_end.len() }
    }

    /// Tests one block of `text`. It has no early exit, which lets it use vector instructions.
    fn fits(&self, text: &[u8], start: usize) -> bool {
        let [text, least, range] =
            [text, &self.least, &self.range].map(|all| &all[start..start + BLOCK]);
        (0..BLOCK).fold(true, |fits, at| fits & (text[at].wrapping_sub(least[at]) <= range[at]))
    }

    fn read(&self, text: &[u8]) -> Option<ContestBoard> {
        let text = text.get(..self.least.len())?;
        // The last block overlaps the one before it, so that every block is a whole vector.
        let mut starts = (0..text.len()).step_by(BLOCK).map(|start| start.min(text.len() - BLOCK));
        if !starts.all(|start| self.fits(text, start)) {
            return None;
        }
        let mut numbers = [0; CELLS];
        for (row, line) in numbers.as_chunks_mut().0.iter_mut().zip(text.chunks(self.stride)) {
            *row = match self.step {
                1 => digits::<1>(line),
                2 => digits::<2>(line),
                _ => digits::<3>(line),
            };
        }
        Some(ContestBoard::new(&numbers, false))
    }
}

/// Builds the row as one word, since [`ContestBoard::new`] loads it as one.
fn digits<const STEP: usize>(line: &[u8]) -> [u8; 8] {
    let line = &line[..=7 * STEP];
    let row = (0..8).fold(0, |row, cell| row | u64::from(line[cell * STEP]) << (8 * cell));
    (row - u64::from_le_bytes([b'0'; 8])).to_le_bytes()
}
