//! Editing a board's numbers.

use std::cmp::Ordering;

use super::puzzle::DominoPuzzle;
use super::solver::NUMBERS;
use crate::grid::Grid;
use crate::puzzle::{Draft, DraftFormat, Tool};
use crate::scene::{
    BoardStyle, Cell, Fill, Importance, Label, LegendEntry, ListRow, PanelContent, Scene, Tone,
};

/// How often each number appears in a set.
const TIMES: usize = NUMBERS + 1;

pub fn board_text(digits: &Grid<u8>) -> String {
    let mut text = String::new();
    for row in digits.rows() {
        text.extend(row.iter().flat_map(|&digit| [char::from(digit), ' ']));
        text.pop();
        text.push('\n');
    }
    text
}

impl DraftFormat for DominoPuzzle {
    fn cell_character(&self, typed: char) -> Option<u8> {
        typed.to_digit(NUMBERS as u32).map(|_| typed as u8)
    }

    fn cell_keys(&self) -> &'static str {
        "0-6"
    }

    fn tool(&self) -> Tool {
        Tool::Swap
    }

    fn draft_text(&self, draft: &Draft) -> String {
        board_text(&draft.grids[0])
    }

    fn grid_title(&self, _: &Draft, _: usize) -> String {
        String::new()
    }

    fn board_style(&self) -> BoardStyle {
        BoardStyle::Dominoes
    }

    fn draw_cell(&self, character: u8, _: usize) -> Cell {
        Cell { label: Label::Number(character - b'0'), ..Cell::filled(Fill::Bare) }
    }

    fn annotate(&self, draft: &Draft, scene: &mut Scene) {
        let (mut rows, mut many, mut few) = (Vec::new(), Vec::new(), Vec::new());
        for number in 0..NUMBERS as u8 {
            let times =
                draft.grids[0].cells().iter().filter(|&&digit| digit == b'0' + number).count();
            let (fill, note) = match times.cmp(&TIMES) {
                Ordering::Equal => (Fill::Bare, String::new()),
                Ordering::Greater => (Fill::Chosen, format!("{} too many", times - TIMES)),
                Ordering::Less => (Fill::Varying, format!("{} too few", TIMES - times)),
            };
            let cells = scene.boards[0].cells.cells_mut().iter_mut();
            cells
                .filter(|cell| cell.label == Label::Number(number))
                .for_each(|cell| cell.fill = fill);
            let list = if times > TIMES { &mut many } else { &mut few };
            list.extend(
                (times != TIMES)
                    .then(|| format!("{number} ({:+})", times as isize - TIMES as isize)),
            );
            let text = format!("{number} {:TIMES$} {note}", "●".repeat(times.min(TIMES)));
            let tone = if times == TIMES { Tone::Quiet } else { Tone::Bad };
            rows.push(ListRow { text, tone, ..ListRow::default() });
        }
        // Both are always there, so that the board stays put.
        for (fill, words, numbers) in
            [(Fill::Chosen, "too many", many), (Fill::Varying, "too few", few)]
        {
            let numbers =
                if numbers.is_empty() { "no number".to_owned() } else { numbers.join(", ") };
            scene.legend.push(LegendEntry::fill(fill, format!("{words}: {numbers}")));
        }
        scene.panels.push(
            Importance::Extra
                .panel(format!("Tray, with {TIMES} of each number"), PanelContent::List(rows)),
        );
    }
}
