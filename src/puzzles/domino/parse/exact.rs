//! The fast path, for a file of contest boards whose numbers are one space, comma, semicolon or
//! tab apart.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x64};
use fearless_simd_macros::simd;

use crate::grid::bits;
use crate::input::{Source, Tokens, limits};
use crate::puzzles::domino::case::DominoCase;
use crate::puzzles::domino::solver::contest::{ALL_CELLS, ContestBoard};
use crate::search::dispatch;

/// `None` if the file is in any other form, or has anything after its boards.
pub fn read_file(source: &Source, tokens: Tokens<'_>) -> Option<Vec<DominoCase>> {
    // The last row needs its line end, which `tokens` lacks.
    let mut text = source.part(tokens.span().start..source.text().len());
    let has_count = text.start().line()?.count() == 1 && text.peek()?.is_number();
    let announced =
        if has_count { Some(text.take_count("cases", limits::CASES).ok()?) } else { None };
    let cases = dispatch!(Level::new(), simd => read_boards(simd, text))?;
    announced.is_none_or(|announced| announced == cases.len()).then_some(cases)
}

#[simd]
fn read_boards<S: Simd>(simd: S, mut text: Tokens<'_>) -> Option<Vec<DominoCase>> {
    text.skip_space();
    let &[_, gap, .., line_end] = text.rest().first_chunk::<16>()?;
    if !matches!((gap, line_end), (b' ' | b',' | b';' | b'\t', b'\r' | b'\n')) {
        return None;
    }
    let stride = if line_end == b'\r' { 17 } else { 16 };
    let mut cases = Vec::with_capacity(limits::CASES.min(text.rest().len() / (7 * stride)));
    while !text.rest().is_empty() && cases.len() < limits::CASES {
        let lines = text.rest().get(..7 * stride)?;
        let mut rows = [0; 128];
        for (index, row) in rows.as_chunks_mut::<16>().0[..7].iter_mut().enumerate() {
            let line = &lines[index * stride..][..stride];
            *row = *line.first_chunk().filter(|_| line[stride - 1] == b'\n')?;
        }
        cases.push(DominoCase::Contest(read_board(simd, &rows, gap, line_end)?));
        text.advance(lines.len());
        text.skip_space();
    }
    text.rest().is_empty().then_some(cases)
}

/// Each cell is a digit and the gap after it. The `text` has an eighth row, which is not read.
#[inline(always)]
fn read_board<S: Simd>(simd: S, text: &[u8], gap: u8, line_end: u8) -> Option<ContestBoard> {
    let (digits, gaps) =
        u8x64::from_slice(simd, &text[..64]).deinterleave(u8x64::from_slice(simd, &text[64..]));
    let numbers = digits - b'0';
    let spaces = gaps.simd_eq(gap).to_bitmask() & !bits::RIGHT_COLUMN;
    let line_ends = gaps.simd_eq(line_end).to_bitmask() & bits::RIGHT_COLUMN;
    let sound = numbers.simd_lt(7).to_bitmask() & (spaces | line_ends);
    let mut planes = [0; 3];
    for (bit, plane) in planes.iter_mut().enumerate() {
        *plane = (numbers & (1 << bit)).simd_ne(0).to_bitmask() & ALL_CELLS;
    }
    (sound & ALL_CELLS == ALL_CELLS).then_some(ContestBoard { planes, tall: false })
}
