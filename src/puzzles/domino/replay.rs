//! The search, as scenes and words.

use super::draw::{self, placed};
use super::print::describe_flaw;
use super::solver::{Board, Flaw, Need, Note, Place};
use crate::grid::Point;
use crate::puzzle::{LogEntry, Move, ReplayStep, SearchNarrator, counted_so_far};
use crate::scene::{Cell, Colouring, Fill, LegendEntry, Mark, Scene};
use crate::text::counted;

impl SearchNarrator for Board {
    type Piece = Place;
    type Note = Note;

    const PIECE_NOUN: &str = "domino";
    const SOLUTION_NOUN: &str = "cover";

    fn draw(&self, step: &ReplayStep<Self>, _: Colouring) -> Scene {
        let fill = |&(place, is_guess): &(Place, bool)| {
            (place, if is_guess { Fill::Chosen } else { Fill::Fixed })
        };
        let mut drawing = draw::draw_board(self, step.laid.iter().map(fill));
        let is_bare = |point: &Point| drawing.cells[*point].piece == 0;
        let bare = || Vec::from_iter(self.cells().filter(is_bare));
        let (cells, mark) = match step.action {
            Move::Removed(place) => (place.cells().to_vec(), Mark::Focus),
            Move::Noted(Note::Flawed(Flaw::Surplus { number, .. })) => {
                (self.cells().filter(|&cell| self.numbers[cell] == number).collect(), Mark::Fault)
            }
            Move::Noted(Note::NoPlace(Need::Domino(domino))) => {
                let places = self.places().filter(|&place| self.domino(place) == domino);
                (places.flat_map(Place::cells).collect(), Mark::Fault)
            }
            Move::Noted(Note::NoPlace(Need::Cell(cell)) | Note::Flawed(Flaw::LoneCell(cell))) => {
                (vec![cell], Mark::Fault)
            }
            Move::Noted(Note::Part { cell, .. }) => (vec![cell], Mark::Focus),
            Move::Noted(Note::TooHeavy | Note::Cached { ways: 0, .. }) => (bare(), Mark::Fault),
            Move::Noted(Note::Cached { covers: Some(_), .. }) => (bare(), Mark::Focus),
            _ => (Vec::new(), Mark::None),
        };
        let next = Vec::from_iter(step.next.into_iter().flat_map(Place::cells).filter(is_bare));
        drawing.mark(cells, mark);
        drawing.mark(next, Mark::Next);

        let look = |places: &[Place], count: usize| match step.next {
            Some(next) if places.contains(&next) => {
                Cell { mark: Mark::Next, ..draw::waiting(count) }
            }
            _ => draw::waiting(count),
        };
        let laid = Vec::from_iter(step.laid.iter().map(|&(place, _)| place));
        let legend = vec![
            LegendEntry::fill(Fill::Fixed, "forced"),
            LegendEntry::fill(Fill::Chosen, "guess"),
            LegendEntry::mark(Mark::Next, "next"),
            LegendEntry::mark(Mark::Focus, "see text"),
            LegendEntry::mark(Mark::Fault, "stuck"),
        ];
        let panels = Vec::from_iter(draw::tray(draw::PLACES_LEFT, self, &laid, look));
        Scene { boards: vec![drawing], legend, caption: Vec::new(), panels }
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
        let domino = place.map(|place| self.domino(place).to_string()).unwrap_or_default();
        let in_all =
            |covers| format!("that makes {} of the whole board", counted_so_far(covers, "cover"));
        match note {
            Note::Flawed(flaw) => describe_flaw(flaw, self.order),
            Note::Choice { need: Need::Cell(cell), places } => {
                format!("try {domino}, one of {places} ways to cover {cell}")
            }
            Note::Choice { places, .. } => format!("try {domino} at one of its {places} places"),
            Note::LastPlace(Need::Domino(_)) => format!("only one place is left for {domino}"),
            Note::LastPlace(Need::Cell(cell)) => format!("only {domino} can still cover {cell}"),
            Note::NoPlace(Need::Domino(domino)) => format!("no place is left for {domino}"),
            Note::NoPlace(Need::Cell(cell)) => format!("no domino can cover {cell}"),
            Note::Flip { is_first: true } => {
                format!(
                    "{domino} starts a 2×2 square that can be turned, so each cover counts twice"
                )
            }
            Note::Flip { .. } => format!("{domino} completes the 2×2 square"),
            Note::Weighed { struck } => {
                format!(
                    "weights on the cells rule out {}, as too heavy for any cover",
                    counted(struck, "place")
                )
            }
            Note::TooHeavy => {
                "at their lightest places, the dominoes outweigh the cells".to_owned()
            }
            Note::Part { cell, places } => {
                format!("the part at {cell}, with {places} places, is counted on its own")
            }
            Note::Covered { covers: None } => "this covers the part".to_owned(),
            Note::Covered { covers: Some(1) } => "this is 1 cover".to_owned(),
            Note::Covered { covers: Some(covers) } => {
                format!("this cover stands for {}", counted_so_far(covers, "cover"))
            }
            Note::Cached { ways: 0, .. } => "this part was searched before, in vain".to_owned(),
            Note::Cached { ways, covers } => {
                let more = covers
                    .filter(|&covers| covers != ways)
                    .map(|covers| format!("; {}", in_all(covers)));
                format!(
                    "this part was counted before: {}{}",
                    counted_so_far(ways, "way"),
                    more.unwrap_or_default()
                )
            }
        }
    }

    fn abbreviate(&self, step: &ReplayStep<Self>) -> LogEntry {
        let piece = match step.action {
            Move::Laid(place, _) => format!("{} at {}", self.domino(place), place.first.short()),
            _ => String::new(),
        };
        let reason = match step.action.note() {
            Some(Note::LastPlace(Need::Domino(_))) => "its last place".to_owned(),
            Some(Note::LastPlace(Need::Cell(cell))) => {
                format!("the only way to cover {}", cell.short())
            }
            Some(Note::NoPlace(Need::Domino(domino))) => format!("no place for {domino}"),
            Some(Note::NoPlace(Need::Cell(cell))) => format!("nothing fits {}", cell.short()),
            Some(Note::Flip { .. }) => "in a square that can be turned".to_owned(),
            Some(Note::Weighed { struck }) => format!("{} too heavy", counted(struck, "place")),
            Some(Note::TooHeavy) => "the dominoes outweigh the cells".to_owned(),
            Some(Note::Part { cell, .. }) => format!("the part at {}", cell.short()),
            Some(Note::Covered { covers: Some(covers) }) => counted_so_far(covers, "cover"),
            Some(Note::Cached { covers: Some(covers), .. }) => {
                format!("{}, as before", counted_so_far(covers, "cover"))
            }
            Some(Note::Cached { ways, .. }) => {
                format!("{}, as before", counted_so_far(ways, "way"))
            }
            _ => self.describe(step),
        };
        LogEntry { piece, reason }
    }

    fn alternatives(note: Note) -> Option<u32> {
        if let Note::Choice { places, .. } = note { Some(places) } else { None }
    }
}
