//! Writing a board so that it reads back as itself.

use super::case::DominoCase;
use super::parse;
use super::solver::{HOLE, Order};
use crate::contract::Print;
use crate::grid::{Grid, Size};
use crate::input::Source;
use crate::text::push_number;

impl Print for DominoCase {
    fn input_text(&self) -> String {
        board_text(&self.board().numbers)
    }
}

/// The rows, preceded by a size line if they would be parsed differently without one.
pub fn board_text(numbers: &Grid<u8>) -> String {
    let Size { rows, columns } = numbers.size();
    let bare = rows_text(numbers);
    let is_thin = rows == 1 || columns <= 2;
    if numbers.size() == Order::CONTEST.size() || !is_thin && reads_back(&bare, numbers) {
        return bare;
    }
    format!("{rows} {columns}\n{bare}")
}

fn rows_text(numbers: &Grid<u8>) -> String {
    let mut text = Vec::new();
    for row in numbers.rows() {
        for &number in row {
            match number {
                HOLE => text.push(b'.'),
                _ => push_number(&mut text, number.into()),
            }
            text.push(b' ');
        }
        text.pop();
        text.push(b'\n');
    }
    String::from_utf8_lossy(&text).into_owned()
}

fn reads_back(rows: &str, numbers: &Grid<u8>) -> bool {
    let source = Source::new("", format!("1\n{rows}"));
    let parsed = parse::read(&source, &mut source.tokens());
    parsed.cases.first().is_some_and(|case| case.board().numbers == *numbers)
}
