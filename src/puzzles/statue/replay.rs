//! The search, as scenes and words.

use super::draw::{Painter, colour_legend, named};
use super::solver::{Note, PlacedPiece, Placement};
use crate::contract::{LogEntry, Move, ReplayStep, SearchNarrator};
use crate::grid::Point;
use crate::scene::{Cell, Colouring, Fill, Label, LegendEntry, Mark, Scene};
use crate::text::{counted, listed};

struct MisplacedPiece {
    cells: Vec<Point>,
    /// Why it does not fit, as a verb phrase.
    reason: String,
}

impl Painter {
    /// The placements on the figure, then `more`, as actual pieces. The search only knows kinds.
    fn pieces(&self, step: &ReplayStep<Self>, more: Option<Placement>) -> Vec<PlacedPiece> {
        let placements: Vec<_> =
            step.laid.iter().map(|&(placement, _)| placement).chain(more).collect();
        let kind = |placement: &Placement| self.shape_index.shape(*placement).kind;
        let name = |(index, placement): (usize, &Placement)| {
            let copies_before =
                placements[..index].iter().filter(|earlier| kind(earlier) == kind(placement));
            self.shape_index.laid(*placement, copies_before.count())
        };
        placements.iter().enumerate().map(name).collect()
    }

    /// Why the last of `pieces` does not fit: all its cells that overlap or stick out, or else its
    /// first cell with the wrong letter, which is where the search stops comparing.
    fn misfit(&self, pieces: &[PlacedPiece]) -> Option<MisplacedPiece> {
        let (&last, others) = pieces.split_last()?;
        let figure = self.figure(others, Colouring::ByPiece).cells;
        let size = figure.size();
        let mut misplaced: Option<MisplacedPiece> = None;
        let mut miscoloured: Option<MisplacedPiece> = None;
        self.each_cell(last, |point, letter| {
            let letter = letter.to_ascii_lowercase();
            let reason = match figure.get(point) {
                Some(beneath) if beneath.piece != 0 => "overlaps another",
                Some(Cell { label: Label::Character(own), .. }) => {
                    if own != letter && miscoloured.is_none() {
                        let [letter, own] = [letter, own].map(char::from);
                        let reason = format!("puts `{letter}` on the figure's `{own}`");
                        miscoloured = Some(MisplacedPiece { cells: vec![point], reason });
                    }
                    return;
                }
                _ => "sticks out",
            };
            // A cell beyond the picture is shown on its edge.
            let column = (point.column as isize).clamp(0, size.columns as isize - 1) as usize;
            let shown = Point::new(point.row.min(size.rows - 1), column);
            let new = || MisplacedPiece { cells: Vec::new(), reason: reason.to_owned() };
            misplaced.get_or_insert_with(new).cells.push(shown);
        });
        misplaced.or(miscoloured)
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

    const SOLUTION_NOUN: &str = "triple";

    fn draw(&self, step: &ReplayStep<Self>, colouring: Colouring) -> Scene {
        let involved = self.involved(step);
        let is_rejected = matches!(step.action, Move::Rejected(..));
        let mut figure =
            self.figure(&involved[..step.laid.len() + usize::from(is_rejected)], colouring);
        let newest = involved.len() as u32;
        for cell in figure.cells.cells_mut() {
            match (cell.fill, cell.label, colouring) {
                (Fill::Bare, Label::Character(letter), Colouring::Own) => {
                    cell.fill = Fill::Letter(letter - b'a');
                }
                _ if is_rejected && cell.piece == newest => cell.fill = Fill::Refused,
                (Fill::Letter(_), ..) => cell.mark = Mark::Dimmed,
                _ => {}
            }
        }
        if let Some(misfit) = is_rejected.then(|| self.misfit(&involved)).flatten() {
            figure.mark(misfit.cells, Mark::Fault);
        }
        let mut legend = vec![
            LegendEntry::fill(Fill::Refused, "tried"),
            LegendEntry::mark(Mark::Fault, "does not fit"),
        ];
        match colouring {
            Colouring::ByPiece => legend.push(LegendEntry::fill(Fill::Bare, "bare")),
            Colouring::Own => legend.extend(colour_legend(&self.shape_index.figure.letters)),
        }
        Scene { boards: vec![figure], legend, ..Scene::default() }
    }

    fn describe(&self, step: &ReplayStep<Self>) -> String {
        let involved = self.involved(step);
        let newest = involved.last().map(|&laid| named(laid)).unwrap_or_default();
        let numbers = listed(involved.iter().map(|placed| placed.piece + 1));
        let note = match step.action {
            Move::Start => return "the search starts from the bare figure".to_owned(),
            Move::Removed(_) => return format!("take back {newest}"),
            Move::Laid(_, note) | Move::Rejected(_, note) | Move::Noted(note) => note,
        };
        match note {
            Note::OnFirstCell => format!("first, try {newest}"),
            Note::OnFirstBareCell => format!("next, try {newest}"),
            Note::SticksOut | Note::Mismatch => {
                let number = involved.last().map_or(0, |laid| laid.piece + 1);
                let reason = self.misfit(&involved).map(|misfit| misfit.reason);
                format!("piece {number} {}", reason.as_deref().unwrap_or("does not fit"))
            }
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
        let piece = self.involved(step).last().map(|placed| format!("piece {}", placed.piece + 1));
        let reason = match step.action.note() {
            Some(Note::SticksOut | Note::Mismatch) => "misfit".to_owned(),
            Some(Note::NoSuchArea { piece, .. }) => {
                format!("piece {} leaves a gap of no piece's area", piece + 1)
            }
            Some(Note::NoSuchRest) => "no piece fills the rest".to_owned(),
            Some(Note::Rest) => "fills the rest".to_owned(),
            Some(Note::Fits { triples }) => counted(triples, "triple"),
            Some(Note::CountedBefore) => "counted before".to_owned(),
            _ => self.describe(step),
        };
        LogEntry { piece: piece.unwrap_or_default(), at: None, reason }
    }
}
