//! Figures, pieces, triples and the search, as scenes.

use std::sync::Arc;

use fearless_simd::Level;

use super::solver::{EMPTY, Letters, Note, PlacedPiece, Placement, ShapeIndex, Statue};
use crate::grid::{Grid, Point, Symmetry};
use crate::puzzle::{Move, ReplayStep, ReplayView};
use crate::scene::{Animation, Board, Cell, Colouring, Fill, Mark, Scene, Tone};
use crate::text::{counted, listed};

/// A cell of the piece laid in position `slot`, or of no piece if that is `None`.
fn cell(letter: u8, slot: Option<u8>, colouring: Colouring) -> Cell {
    let glyph = letter.to_ascii_lowercase();
    let fill = match (slot, colouring) {
        _ if letter == EMPTY => return Cell::default(),
        (None, _) => Fill::Bare,
        (Some(slot), Colouring::ByPiece) => Fill::Piece(slot),
        (Some(_), Colouring::Own) => Fill::Letter(glyph - b'a'),
    };
    Cell { piece: slot.map_or(0, |slot| u32::from(slot) + 1), fill, glyph, ..Cell::default() }
}

fn board(title: String, letters: &Letters, slot: Option<u8>, colouring: Colouring) -> Board {
    let mut cells = Grid::filled(letters.size(), Cell::default());
    for row in 0..letters.size().rows {
        for (to, &letter) in cells.row_mut(row).iter_mut().zip(letters.row(row)) {
            *to = cell(letter, slot, colouring);
        }
    }
    Board { origin: letters.origin(), ..Board::canvas(title, cells) }
}

pub fn draw_input(statue: Statue) -> Animation {
    Animation::new(1..=statue.pieces.len() + 1, move |step, _| {
        let (title, piece) = match step - 1 {
            0 => ("figure".to_owned(), &statue.figure),
            number => (format!("piece {number}"), &statue.pieces[number - 1]),
        };
        let board = board(title, &piece.letters.uncropped(piece.given), Some(0), Colouring::Own);
        let area = counted(board.cells.cells().iter().filter(|it| it.piece != 0).count(), "cell");
        let (size, pieces) = (piece.given, statue.pieces.len());
        let caption = match step - 1 {
            0 => format!("The figure: {area} in a {size} grid, with {}.", counted(pieces, "piece")),
            number => format!("Piece {number} of {pieces}: {area} in a {size} grid."),
        };
        Scene { boards: vec![board], insets: vec![], caption: vec![Tone::Plain.caption(caption)] }
    })
}

/// Draws pieces on the figure.
pub struct Painter {
    pub shape_index: Arc<ShapeIndex>,
    pub level: Level,
}

impl Painter {
    /// The figure with `laid` on it. The last piece gets `mark`, and a misfit cell is a fault.
    fn figure(&self, laid: &[PlacedPiece], mark: Mark, colouring: Colouring) -> Board {
        let mut figure = board(String::new(), &self.shape_index.figure.letters, None, colouring);
        for (slot, it) in laid.iter().enumerate() {
            let mark = if slot + 1 == laid.len() { mark } else { Mark::None };
            self.each_cell(*it, &mut figure, |beneath, letter| {
                let fits = beneath.piece == 0 && beneath.glyph == letter.to_ascii_lowercase();
                let mark = if fits { mark } else { Mark::Fault };
                *beneath = Cell { mark, ..cell(letter, Some(slot as u8), colouring) };
            });
        }
        figure
    }

    /// Visits the cells of `figure` that `laid` covers.
    fn each_cell(
        &self,
        laid: PlacedPiece,
        figure: &mut Board,
        mut visit: impl FnMut(&mut Cell, u8),
    ) {
        let letters = self.shape_index.pieces[laid.piece].letters.turned(laid.turn, self.level);
        let Placement { top, left, .. } = laid.placement;
        let (cut_off, indent) = (usize::from(left.min(0).unsigned_abs()), left.max(0) as usize);
        for (row, onto) in (0..letters.size().rows).zip(top as usize..figure.size().rows) {
            let cells = figure.cells.row_mut(onto)[indent..].iter_mut();
            for (beneath, &letter) in cells.zip(&letters.row(row)[cut_off..]) {
                if letter != EMPTY {
                    visit(beneath, letter);
                }
            }
        }
    }

    /// Each piece as given, with how it is turned.
    fn insets(&self, laid: &[PlacedPiece], colouring: Colouring) -> Vec<Board> {
        let inset = |(laid, slot): (&PlacedPiece, u8)| {
            let (title, piece) =
                (format!("piece {}", laid.piece + 1), &self.shape_index.pieces[laid.piece]);
            Board {
                note: laid.turn.to_string(),
                ..board(title, &piece.letters, Some(slot), colouring)
            }
        };
        laid.iter().zip(0..).map(inset).collect()
    }

    /// Names the pieces of a search, which knows only their kinds.
    fn name(&self, placements: &[Placement]) -> Vec<PlacedPiece> {
        let kind = |placement: &Placement| self.shape_index.shape(*placement).kind;
        let name = |(index, placement): (usize, &Placement)| {
            let copies_before = placements[..index].iter().filter(|it| kind(it) == kind(placement));
            self.shape_index.laid(*placement, copies_before.count())
        };
        placements.iter().enumerate().map(name).collect()
    }

    /// The pieces on the figure, then the one that was just rejected or lifted.
    fn involved(&self, step: &ReplayStep<Self>) -> Vec<PlacedPiece> {
        let mut placements = step.laid.clone();
        if let Move::Rejected(placement, _) | Move::Removed(placement) = step.action {
            placements.push(placement);
        }
        self.name(&placements)
    }
}

/// `piece 7, mirrored`
fn named(laid: PlacedPiece) -> String {
    match laid.turn {
        Symmetry::IDENTITY => format!("piece {}", laid.piece + 1),
        turn => format!("piece {}, {turn}", laid.piece + 1),
    }
}

pub fn draw_triple(
    shape_index: Arc<ShapeIndex>,
    laid: Vec<PlacedPiece>,
    level: Level,
) -> Animation {
    let painter = Painter { shape_index, level };
    let numbers = listed(laid.iter().map(|it| it.piece + 1));
    Animation::new(0..=laid.len(), move |step, colouring| {
        let caption = match laid[..step].last() {
            None => vec![Tone::Plain.caption(format!("The bare figure, for pieces {numbers}."))],
            Some(&newest) => {
                let corner: Point =
                    newest.placement.corner() + painter.shape_index.figure.letters.origin();
                let told = format!("Laid {}, at {corner}.", named(newest));
                match step == laid.len() {
                    true => vec![
                        Tone::Plain.caption(format!("Pieces {numbers} make the figure.")),
                        Tone::Step.caption(told),
                    ],
                    false => vec![Tone::Plain.caption(told)],
                }
            }
        };
        // A highlight would falsify the colours of the finished figure.
        let mark = if step == laid.len() && colouring == Colouring::Own {
            Mark::None
        } else {
            Mark::Newest
        };
        let boards = vec![painter.figure(&laid[..step], mark, colouring)];
        let mut insets = painter.insets(&laid, colouring);
        // The piece looks the same in both places.
        let newest =
            insets[..step].last_mut().into_iter().flat_map(|inset| inset.cells.cells_mut());
        newest.filter(|cell| cell.piece != 0).for_each(|cell| cell.mark = mark);
        Scene { boards, insets, caption }
    })
}

impl ReplayView for Painter {
    type Piece = Placement;
    type Note = Note;

    fn draw(&self, step: &ReplayStep<Self>, colouring: Colouring) -> Scene {
        let involved = self.involved(step);
        let mut figure = match step.action {
            Move::Laid(..) => self.figure(&involved, Mark::Newest, colouring),
            Move::Rejected(..) => self.figure(&involved, Mark::None, colouring),
            _ => self.figure(&involved[..step.laid.len()], Mark::None, colouring),
        };
        if let (Move::Removed(_), Some(&lifted)) = (step.action, involved.last()) {
            self.each_cell(lifted, &mut figure, |cell, _| cell.mark = Mark::Focus);
        }
        if let Some(Note::NoSuchRest | Note::NoSuchArea { .. }) = step.action.note() {
            let bare = figure.cells.cells_mut().iter_mut().filter(|cell| cell.fill == Fill::Bare);
            bare.for_each(|cell| cell.mark = Mark::Focus);
        }
        Scene { boards: vec![figure], ..Scene::default() }
    }

    fn tell(&self, step: &ReplayStep<Self>) -> String {
        let involved = self.involved(step);
        let newest = involved.last().map(|&laid| named(laid)).unwrap_or_default();
        let numbers = listed(involved.iter().map(|it| it.piece + 1));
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
}
