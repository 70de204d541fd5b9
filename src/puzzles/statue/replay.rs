//! The search, as scenes and words.

use super::draw::{Painter, named, short_turn};
use super::solver::{Note, PlacedPiece, Placement};
use crate::grid::Symmetry;
use crate::puzzle::{LogEntry, Move, ReplayStep, SearchNarrator};
use crate::scene::{Colouring, Fill, LegendEntry, Mark, Scene};
use crate::text::{counted, listed};

impl Painter {
    /// Names the pieces of a search, which knows only their kinds: those on the figure, then `more`.
    fn pieces(&self, step: &ReplayStep<Self>, more: Option<Placement>) -> Vec<PlacedPiece> {
        let placements =
            Vec::from_iter(step.laid.iter().map(|&(placement, _)| placement).chain(more));
        let kind = |placement: &Placement| self.shape_index.shape(*placement).kind;
        let name = |(index, placement): (usize, &Placement)| {
            let copies_before =
                placements[..index].iter().filter(|earlier| kind(earlier) == kind(placement));
            self.shape_index.laid(*placement, copies_before.count())
        };
        placements.iter().enumerate().map(name).collect()
    }

    /// The pieces on the figure, then the one that was just rejected or removed.
    fn involved(&self, step: &ReplayStep<Self>) -> Vec<PlacedPiece> {
        match step.action {
            Move::Rejected(placement, _) | Move::Removed(placement) => {
                self.pieces(step, Some(placement))
            }
            _ => self.pieces(step, None),
        }
    }
}

impl SearchNarrator for Painter {
    type Piece = Placement;
    type Note = Note;

    const PIECE_NOUN: &str = "piece";
    const SOLUTION_NOUN: &str = "triple";

    fn draw(&self, step: &ReplayStep<Self>, colouring: Colouring) -> Scene {
        let (involved, is_rejected) =
            (self.involved(step), matches!(step.action, Move::Rejected(..)));
        let mut figure =
            self.figure(&involved[..step.laid.len() + usize::from(is_rejected)], colouring);
        if let Some(Note::NoSuchRest | Note::NoSuchArea { .. }) = step.action.note() {
            let bare = figure.cells.cells_mut().iter_mut().filter(|cell| cell.fill == Fill::Bare);
            bare.for_each(|cell| cell.mark = Mark::Focus);
        } else if let Some(&next) =
            self.pieces(step, step.next).get(step.laid.len()).filter(|_| !is_rejected)
        {
            self.each_cell(next, &mut figure, |cell, _| {
                if cell.fill == Fill::Bare {
                    cell.mark = Mark::Next;
                }
            });
        }
        let legend = vec![
            LegendEntry::fill(Fill::Bare, "bare"),
            LegendEntry::mark(Mark::Next, "next"),
            LegendEntry::mark(Mark::Focus, "the rest"),
            LegendEntry::mark(Mark::Fault, "misfit"),
        ];
        Scene { boards: vec![figure], legend, ..Scene::default() }
    }

    fn describe(&self, step: &ReplayStep<Self>) -> String {
        let involved = self.involved(step);
        let newest = involved.last().map(|&laid| named(laid)).unwrap_or_default();
        let numbers = listed(involved.iter().map(|placed| placed.piece + 1));
        let note = match step.action {
            Move::Start => return "the search starts from the bare figure".to_owned(),
            Move::Removed(_) => return format!("backtrack: remove {newest}"),
            Move::Laid(_, note) | Move::Rejected(_, note) | Move::Noted(note) => note,
        };
        match note {
            Note::OnFirstCell => format!("on the figure's first cell, try {newest}"),
            Note::OnFirstBareCell => format!("on the first cell still bare, try {newest}"),
            Note::SticksOut => format!("the figure's edge is overrun by {newest}"),
            Note::Mismatch => format!("the figure's cells do not match {newest}"),
            Note::NothingLeft => "no cell is left bare for the other two pieces".to_owned(),
            Note::NoSuchArea { piece, area: ..=0 } => {
                format!("piece {} would leave no room for a third", piece + 1)
            }
            Note::NoSuchArea { piece, area } => {
                format!(
                    "piece {} would leave {}, the area of no piece",
                    piece + 1,
                    counted(area, "cell")
                )
            }
            Note::NoSuchRest => "the rest of the figure is none of the pieces".to_owned(),
            Note::Rest => format!("the rest of the figure is {newest}"),
            Note::TooFewCopies => "that piece is in use, and has no copy to spare".to_owned(),
            Note::CountedBefore => format!("pieces {numbers} were counted before"),
            Note::Unconfirmed => "the fingerprints agree, but the cells do not".to_owned(),
            Note::Fits { triples: 1 } => format!("pieces {numbers} make the figure"),
            Note::Fits { triples } => {
                format!(
                    "pieces {numbers} make the figure; \
                     swapping in identical pieces gives {triples} triples"
                )
            }
        }
    }

    fn abbreviate(&self, step: &ReplayStep<Self>) -> LogEntry {
        let piece = self.involved(step).last().map(|placed| match placed.turn {
            Symmetry::IDENTITY => format!("#{}", placed.piece + 1),
            turn => format!("#{} {}", placed.piece + 1, short_turn(turn)),
        });
        let reason = match step.action.note() {
            Some(Note::SticksOut) => "sticks out".to_owned(),
            Some(Note::Mismatch) => "does not match".to_owned(),
            Some(Note::NoSuchArea { piece, .. }) => {
                format!("#{} leaves no piece's area", piece + 1)
            }
            Some(Note::NoSuchRest) => "no piece is the rest".to_owned(),
            Some(Note::Rest) => "it is the rest".to_owned(),
            Some(Note::Fits { triples }) => counted(triples, "triple"),
            Some(Note::CountedBefore) => "counted before".to_owned(),
            _ => self.describe(step),
        };
        LogEntry { piece: piece.unwrap_or_default(), reason }
    }
}
