//! Editing a board's numbers.

use std::cmp::Ordering;

use super::draw::bare_cell;
use super::puzzle::DominoPuzzle;
use super::solver::{HOLE, Order};
use super::write::board_text;
use crate::contract::{Draft, DraftFormat};
use crate::grid::Grid;
use crate::scene::{
    Cell, Fill, Importance, Label, LegendEntry, ListRow, PanelContent, Scene, Tone,
};

/// The most dots that the "Numbers" panel draws for one number.
const MAX_DOTS: usize = 14;

/// The order whose cell count is nearest, since the count may be off while a hole is being moved.
fn order_of(numbers: &Grid<u8>) -> Order {
    let cells = numbers.cells().iter().filter(|&&number| number != HOLE).count();
    Order::all().min_by_key(|order| order.cells().abs_diff(cells)).unwrap_or(Order::CONTEST)
}

fn has_holes(numbers: &Grid<u8>) -> bool {
    numbers.cells().len() > order_of(numbers).cells()
}

impl DraftFormat for DominoPuzzle {
    fn cell_character(&self, draft: &Draft, typed: char) -> Option<u8> {
        let digit = typed.to_digit(10).map(|digit| digit as u8);
        let hole = (typed == '.' && has_holes(&draft.grids[0])).then_some(HOLE);
        digit.filter(|&digit| digit <= order_of(&draft.grids[0]).0).or(hole)
    }

    fn continued(&self, draft: &Draft, earlier: u8, typed: u8) -> Option<u8> {
        let number = earlier.checked_mul(10)?.checked_add(typed)?;
        (10..=order_of(&draft.grids[0]).0).contains(&number).then_some(number)
    }

    fn cell_keys(&self, draft: &Draft) -> String {
        let hole = if has_holes(&draft.grids[0]) { " or ." } else { "" };
        format!("0-{}{hole}", order_of(&draft.grids[0]))
    }

    fn cell_name(&self, number: u8) -> String {
        if number == HOLE { ".".to_owned() } else { number.to_string() }
    }

    fn min_pitch(&self, draft: &Draft) -> usize {
        if order_of(&draft.grids[0]).0 > 9 { 4 } else { 2 }
    }

    fn draft_text(&self, draft: &Draft) -> String {
        board_text(&draft.grids[0])
    }

    fn grid_title(&self, _: &Draft, _: usize) -> String {
        String::new()
    }

    fn draw_cell(&self, number: u8, _: usize) -> Cell {
        bare_cell(number)
    }

    fn annotate(&self, draft: &Draft, scene: &mut Scene) {
        let mut rows = Vec::new();
        let mut many = Vec::new();
        let mut few = Vec::new();
        let order = order_of(&draft.grids[0]);
        let due = order.times();
        let dots = order.times().min(MAX_DOTS);
        let digits = order.to_string().len();
        for number in 0..=order.0 {
            let times = draft.grids[0].cells().iter().filter(|&&found| found == number).count();
            let (fill, note) = match times.cmp(&due) {
                Ordering::Equal => (Fill::Bare, String::new()),
                Ordering::Greater => (Fill::Chosen, format!("{} too many", times - due)),
                Ordering::Less => (Fill::Varying, format!("{} too few", due - times)),
            };
            let cells = scene.boards[0].cells.cells_mut().iter_mut();
            for cell in cells.filter(|cell| cell.label == Label::Number(number)) {
                cell.fill = fill;
            }
            let list = if times > due { &mut many } else { &mut few };
            list.extend(
                (times != due).then(|| format!("{number} ({:+})", times as isize - due as isize)),
            );
            let text = format!(
                "{number:digits$} {:dots$} {note}",
                "●".repeat(times.min(due) * dots / due)
            );
            let tone = if times == due { Tone::Quiet } else { Tone::Bad };
            rows.push(ListRow { text, tone, ..ListRow::default() });
        }
        // Both entries are always shown, so that the board does not move as the legend changes.
        for (fill, words, numbers) in
            [(Fill::Chosen, "too many", many), (Fill::Varying, "too few", few)]
        {
            let numbers = if numbers.is_empty() { "none".to_owned() } else { numbers.join(", ") };
            scene.legend.push(LegendEntry::fill(fill, format!("{words}: {numbers}")));
        }
        scene.panels.push(
            Importance::Extra
                .panel("Numbers", PanelContent::List(rows))
                .with_subtitle(format!("{due} of each are due")),
        );
    }
}
