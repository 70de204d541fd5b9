//! The search, as scenes and words.

use super::draw::{Painter, colour_legend, named, short_turn};
use super::solver::{Note, PlacedPiece, Placement};
use crate::contract::{LogEntry, Move, ReplayStep, SearchNarrator};
use crate::grid::Symmetry;
use crate::scene::{Colouring, Fill, Label, LegendEntry, Mark, Scene};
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

    /// The first letter of the last of the `pieces` that does not fit, and what lies beneath it.
    fn first_misfit(&self, pieces: &[PlacedPiece]) -> Option<(char, String)> {
        let (&last, others) = pieces.split_last()?;
        let mut misfit = None;
        self.each_cell(last, &mut self.figure(others, Colouring::Own), |beneath, letter| {
            let letter = letter.to_ascii_lowercase();
            let beneath = match beneath.label {
                _ if misfit.is_some() => return,
                _ if beneath.piece != 0 => "another piece".to_owned(),
                Label::Character(own) if own == letter => return,
                Label::Character(own) => format!("the figure's `{}`", char::from(own)),
                _ => "an empty cell".to_owned(),
            };
            misfit = Some((char::from(letter), beneath));
        });
        misfit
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
        let involved = self.involved(step);
        let is_rejected = matches!(step.action, Move::Rejected(..));
        // The search matches colours, so the cells that are still bare show theirs.
        let mut figure =
            self.figure(&involved[..step.laid.len() + usize::from(is_rejected)], colouring);
        for cell in figure.cells.cells_mut() {
            match (cell.fill, cell.label) {
                (Fill::Bare, Label::Character(letter)) => cell.fill = Fill::Letter(letter - b'a'),
                _ if cell.piece != 0 && cell.mark == Mark::None => cell.mark = Mark::Dimmed,
                _ => {}
            }
        }
        let mut legend =
            vec![LegendEntry::mark(Mark::Dimmed, "laid"), LegendEntry::mark(Mark::Fault, "misfit")];
        // The caption names colours by their letters, which a large figure has no room for.
        legend.extend(colour_legend(&self.shape_index.figure.letters));
        Scene { boards: vec![figure], legend, ..Scene::default() }
    }

    fn describe(&self, step: &ReplayStep<Self>) -> String {
        let involved = self.involved(step);
        let newest = involved.last().map(|&laid| named(laid)).unwrap_or_default();
        let numbers = listed(involved.iter().map(|placed| placed.piece + 1));
        let note = match step.action {
            Move::Start => return "the search starts from the bare figure".to_owned(),
            Move::Removed(_) => return format!("backtrack: take back {newest}"),
            Move::Laid(_, note) | Move::Rejected(_, note) | Move::Noted(note) => note,
        };
        match note {
            Note::OnFirstCell => format!("on the figure's first cell, try {newest}"),
            Note::OnFirstBareCell => format!("on the first cell still bare, try {newest}"),
            Note::SticksOut => "this piece sticks out".to_owned(),
            Note::Mismatch => match self.first_misfit(&involved) {
                Some((letter, beneath)) => format!("this piece puts `{letter}` on {beneath}"),
                None => format!("the figure's cells do not match {newest}"),
            },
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
            Some(Note::Mismatch) => "mismatch".to_owned(),
            Some(Note::NoSuchArea { piece, .. }) => {
                format!("#{} leaves no piece's area", piece + 1)
            }
            Some(Note::NoSuchRest) => "no piece is the rest".to_owned(),
            Some(Note::Rest) => "it is the rest".to_owned(),
            Some(Note::Fits { triples }) => counted(triples, "triple"),
            Some(Note::CountedBefore) => "counted before".to_owned(),
            _ => self.describe(step),
        };
        LogEntry { piece: piece.unwrap_or_default(), at: None, reason }
    }
}
