//! The search, as scenes and words.

use super::draw::{self, placed, surplus};
use super::solver::{ALL_CELLS, DominoBoard, Note, Places};
use crate::puzzle::{LogEntry, Move, ReplayStep, SearchNarrator};
use crate::scene::{Cell, Colouring, Fill, LegendEntry, Mark, Scene};
use crate::text::counted;

impl SearchNarrator for DominoBoard {
    type Piece = Places;
    type Note = Note;

    const PIECE_NOUN: &str = "domino";
    const SOLUTION_NOUN: &str = "cover";

    fn draw(&self, step: &ReplayStep<Self>, _: Colouring) -> Scene {
        let fill = |&(place, is_guess): &(Places, bool)| {
            (place, if is_guess { Fill::Chosen } else { Fill::Fixed })
        };
        let mut drawing = draw::draw_board(self, step.laid.iter().map(fill));
        let laid = step.laid.iter().fold(Places::NONE, |all, &(place, _)| all | place);
        let next = step.next.unwrap_or_default();
        let mut mark = |cells: u64, mark: Mark| drawing.mark(draw::points(self, cells), mark);
        match step.action {
            Move::Rejected(place, _) => mark(place.cells(), Mark::Fault),
            Move::Removed(place) => mark(place.cells(), Mark::Focus),
            Move::Noted(Note::Surplus { number, .. }) => {
                mark(self.showing(number.into()), Mark::Fault)
            }
            Move::Noted(Note::Placeless(domino)) => {
                mark(self.places_for(domino).cells(), Mark::Fault)
            }
            Move::Noted(Note::Stranded(cell)) => mark(1 << cell, Mark::Fault),
            Move::Noted(Note::Covered { flips }) => {
                mark(Places::across_squares(flips).cells(), Mark::Focus)
            }
            Move::Noted(Note::Cached { ways, .. }) => {
                mark(ALL_CELLS & !laid.cells(), if ways == 0 { Mark::Fault } else { Mark::Focus })
            }
            _ => {}
        }
        mark(next.cells() & !laid.cells(), Mark::Next);
        let look = |places: Places, count: usize| match (places & next).is_empty() {
            true => draw::waiting(count),
            false => Cell { mark: Mark::Next, ..draw::waiting(count) },
        };
        let legend = vec![
            LegendEntry::fill(Fill::Fixed, "forced"),
            LegendEntry::fill(Fill::Chosen, "guess"),
            LegendEntry::mark(Mark::Next, "next"),
            LegendEntry::mark(Mark::Focus, "see text"),
            LegendEntry::mark(Mark::Fault, "stuck"),
        ];
        Scene {
            boards: vec![drawing],
            legend,
            caption: Vec::new(),
            panels: vec![draw::tray(draw::PLACES_LEFT, self, laid, look)],
        }
    }

    fn describe(&self, step: &ReplayStep<Self>) -> String {
        let (place, note) = match step.action {
            Move::Start => return "the search starts from the bare board".to_owned(),
            Move::Removed(place) => {
                return format!("backtrack: remove {}, and all that followed", placed(self, place));
            }
            Move::Laid(place, note) | Move::Rejected(place, note) => (Some(place), note),
            Move::Noted(note) => (None, note),
        };
        let domino = place.map(|place| self.domino(place.cells()).to_string()).unwrap_or_default();
        let point = |cell| self.drawn_point(cell);
        let doubled = |ways: u64, flips: u64| match flips.count_ones() {
            0 => String::new(),
            squares => {
                format!("; turning {} makes that {}", counted(squares, "square"), ways << squares)
            }
        };
        match note {
            Note::Surplus { number, times } => surplus(number, times),
            Note::Choice { cell, places } => {
                format!("try {domino}, one of {places} ways to cover {}", point(cell))
            }
            Note::LastOfDomino => format!("only one place is left for {domino}"),
            Note::LastOfCell(cell) => format!("only {domino} can still cover {}", point(cell)),
            Note::Flip { corner } if place.is_some_and(|place| place.across == 1 << corner) => {
                format!(
                    "{domino} starts a 2×2 square that can be turned, so each cover counts twice"
                )
            }
            Note::Flip { .. } => format!("{domino} completes the 2×2 square"),
            Note::Overlap => format!("{domino} is forced here, onto a cell just covered"),
            Note::UsedTwice => format!("{domino} is forced here, but was just used"),
            Note::Placeless(domino) => format!("no place is left for {domino}"),
            Note::Stranded(cell) => format!("no domino can cover {}", point(cell)),
            Note::Covered { flips } => format!("this is 1 cover{}", doubled(1, flips)),
            Note::Cached { ways: 0, .. } => "the rest was searched before, in vain".to_owned(),
            Note::Cached { ways, flips } => {
                format!(
                    "the rest was counted before: {}{}",
                    counted(ways, "way"),
                    doubled(ways, flips)
                )
            }
        }
    }

    fn abbreviate(&self, step: &ReplayStep<Self>) -> LogEntry {
        let piece = match step.action {
            Move::Laid(place, _) | Move::Rejected(place, _) => {
                format!("{} at {}", self.domino(place.cells()), draw::position(self, place))
            }
            _ => String::new(),
        };
        let reason = match step.action.note() {
            Some(Note::LastOfDomino) => "its last place".to_owned(),
            Some(Note::LastOfCell(cell)) => {
                format!("the only way to cover {}", self.drawn_point(cell).short())
            }
            Some(Note::Flip { .. }) => "in a square that can be turned".to_owned(),
            Some(Note::Overlap) => "its cell is taken".to_owned(),
            Some(Note::UsedTwice) => "it is used already".to_owned(),
            Some(Note::Placeless(domino)) => format!("no place for {domino}"),
            Some(Note::Stranded(cell)) => {
                format!("nothing fits {}", self.drawn_point(cell).short())
            }
            Some(Note::Covered { flips }) => counted(1_u64 << flips.count_ones(), "cover"),
            Some(Note::Cached { ways, flips }) => {
                format!("{}, as before", counted(ways << flips.count_ones(), "cover"))
            }
            _ => self.describe(step),
        };
        LogEntry { piece, reason }
    }

    fn alternatives(note: Note) -> Option<u32> {
        if let Note::Choice { places, .. } = note { Some(places) } else { None }
    }
}
