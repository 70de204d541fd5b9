//! The search, as scenes and words.

use super::draw::{self, DrawnCopy};
use super::print::describe_misfit;
use super::solver::{Areas, Note, PlacedTile, Problem, Side};
use crate::contract::{LogEntry, Move, ReplayStep, SearchNarrator};
use crate::grid::{CellSet, Point, Size};
use crate::scene::{Colouring, Fill, LegendEntry, Mark, Scene};
use crate::text::counted;

impl SearchNarrator for Problem {
    type Piece = PlacedTile;
    type Note = Note;

    const SOLUTION_NOUN: &str = "figure";

    fn draw(&self, step: &ReplayStep<Self>, _: Colouring) -> Scene {
        let laid: Vec<_> = step.laid.iter().map(|&(copy, _)| DrawnCopy::from(copy)).collect();
        let needed: CellSet = laid.iter().map(|copy| copy.cells).collect();
        let mut boards = draw::boards(*self, &laid, needed);
        let mut mark = |side: Side, cells: CellSet, mark: Mark| {
            boards[side as usize].mark(cells.points(), mark)
        };
        match step.action {
            Move::Rejected(laid, _) => mark(laid.side, laid.copy.cells(), Mark::Fault),
            Move::Removed(laid) => mark(laid.side, laid.copy.cells(), Mark::Focus),
            Move::Noted(Note::Uncoverable { side, cell, .. }) => {
                mark(side, CellSet::from_iter([cell]), Mark::Fault)
            }
            Move::Noted(Note::NoRoom { room, .. }) => {
                let out_of_reach = self.size().points().collect::<CellSet>() - room;
                for side in Side::BOTH {
                    mark(side, out_of_reach, Mark::Fault);
                }
            }
            Move::Noted(Note::OffTheEdge) => {
                let edge = Size::new(self.board, 1).points().collect();
                for side in Side::BOTH {
                    mark(side, edge, Mark::Fault);
                }
            }
            _ => {}
        }
        if let Some(next) = step.next.filter(|_| !matches!(step.action, Move::Rejected(..))) {
            mark(next.side, next.copy.cells(), Mark::Next);
        }
        let legend = vec![
            LegendEntry::fill(Fill::Bare, "to cover"),
            LegendEntry::mark(Mark::Next, "next"),
            LegendEntry::mark(Mark::Focus, "undone"),
            LegendEntry::mark(Mark::Fault, "stuck"),
        ];
        Scene { boards, legend, ..Scene::default() }
    }

    fn describe(&self, step: &ReplayStep<Self>) -> String {
        let (side, note) = match step.action {
            Move::Start => return "the search starts from two empty boards".to_owned(),
            Move::Removed(laid) => {
                let side = laid.side;
                let at = start_of(laid);
                return format!("backtrack: take back the {side} copy at {at}");
            }
            Move::Laid(laid, note) | Move::Rejected(laid, note) => (laid.side, note),
            Move::Noted(note) => (Side::Left, note),
        };
        match note {
            Note::Misfit(misfit) => describe_misfit(*self, misfit),
            Note::NextPass(Areas { least, most }) if least == most => {
                format!("look for a figure of {}", counted(most, "cell"))
            }
            Note::NextPass(Areas { least, most }) => {
                format!("look for a figure of {least} to {most} cells")
            }
            Note::Board { side } if side < self.board => {
                format!("first try the {side}×{side} corner of the board")
            }
            Note::Board { .. } => "now try the whole board".to_owned(),
            Note::First => format!("try a first copy of the {side} tile, against the top edge"),
            Note::Turns(Some(order)) => {
                let turn = if order == 2 { "half" } else { "quarter" };
                format!("first try figures that a {turn} turn leaves unchanged")
            }
            Note::Turns(None) => "now try all figures".to_owned(),
            Note::AtTheEdge => format!("try a copy of the {side} tile against the left edge"),
            Note::Image => "the same copy, turned about the centre".to_owned(),
            Note::TooFewCopies { side, area } => {
                format!("the {side} tile needs more copies than make {area} cells")
            }
            Note::Cover { cell, ways: 1 } => {
                format!("only this {side} copy can cover {cell}")
            }
            Note::Cover { cell, ways } => {
                format!("try one of {ways} ways for the {side} tile to cover {cell}")
            }
            Note::TooLarge { area } => format!("this copy would take the figure past {area} cells"),
            Note::TooSmall { area } => format!("the boards agree already at {area} cells"),
            Note::Uncoverable { side, cell, is_bounded } => {
                let bound = if is_bounded { " without making the figure too large" } else { "" };
                format!("no copy of the {side} tile can cover {cell}{bound}")
            }
            Note::NoRoom { area, room } => {
                format!("both tiles can reach only {} cells, not {area}", room.count())
            }
            Note::OffTheEdge => {
                "the figure cannot reach the left edge, so it was tried further left".to_owned()
            }
            Note::FailedBefore => {
                "other copies left the same cells to cover, and led to no figure".to_owned()
            }
            Note::PutOff => "this first copy takes long, so try the others first".to_owned(),
            Note::NoneLarger => {
                "nothing failed for being too large, so no larger area helps".to_owned()
            }
            Note::Agreed { area } => {
                format!("both boards cover the same {}", counted(area, "cell"))
            }
        }
    }

    fn abbreviate(&self, step: &ReplayStep<Self>) -> LogEntry {
        let (piece, at) = match step.action {
            Move::Laid(laid, _) | Move::Rejected(laid, _) => {
                (laid.side.to_string(), Some(start_of(laid)))
            }
            _ => (String::new(), None),
        };
        let reason = match step.action.note() {
            Some(Note::Cover { .. }) => "no other fits".to_owned(),
            Some(Note::NextPass(Areas { most, .. })) => format!("up to {}", counted(most, "cell")),
            Some(Note::TooLarge { area } | Note::TooFewCopies { area, .. }) => {
                format!("past {area} cells")
            }
            Some(Note::Uncoverable { side, cell, .. }) => {
                format!("no {side} copy fits {cell}")
            }
            Some(Note::NoRoom { room, .. }) => format!("room for only {} cells", room.count()),
            Some(Note::OffTheEdge) => "tried further left".to_owned(),
            Some(Note::FailedBefore) => "tried before".to_owned(),
            Some(Note::PutOff) => "put off".to_owned(),
            Some(Note::NoneLarger) => "no larger area helps".to_owned(),
            Some(Note::Agreed { area }) => format!("a figure of {}", counted(area, "cell")),
            _ => self.describe(step),
        };
        LogEntry { piece, at, reason }
    }

    fn alternatives(note: Note) -> Option<u32> {
        if let Note::Cover { ways, .. } = note { Some(ways) } else { None }
    }
}

fn start_of(laid: PlacedTile) -> Point {
    DrawnCopy::from(laid).start()
}
