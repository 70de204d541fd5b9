//! Figures, pieces and triples, as scenes.

use std::sync::Arc;

use fearless_simd::Level;

use super::solver::{EMPTY, Kind, Letters, PlacedPiece, Placement, ShapeIndex, Statue};
use crate::grid::{Grid, Point, Size, Symmetry};
use crate::scene::{
    Animation, Board, BoardStyle, Cell, Colouring, Fill, Importance, Label, LegendEntry, ListRow,
    PanelContent, Rulers, Scene, Sheet, Tone,
};
use crate::text::{counted, listed};

/// The longest side of a piece on a sheet. Larger pieces are scaled down.
const SHEET_SIDE: usize = 60;

/// A cell of the piece laid in position `slot`, or of no piece if that is `None`.
pub fn cell(letter: u8, slot: Option<u8>, colouring: Colouring) -> Cell {
    let lower = letter.to_ascii_lowercase();
    let fill = match (slot, colouring) {
        _ if letter == EMPTY => return Cell::default(),
        (None, _) => Fill::Bare,
        (Some(slot), Colouring::ByPiece) => Fill::Piece(slot),
        (Some(_), Colouring::Own) => Fill::Letter(lower - b'a'),
    };
    Cell {
        piece: slot.map_or(0, |slot| u32::from(slot) + 1),
        fill,
        label: Label::Character(lower),
        ..Cell::default()
    }
}

fn board(letters: &Letters, slot: Option<u8>, colouring: Colouring) -> Board {
    let mut cells = Grid::filled(letters.size(), Cell::default());
    for row in 0..letters.size().rows {
        for (to, &letter) in cells.row_mut(row).iter_mut().zip(letters.row(row)) {
            *to = cell(letter, slot, colouring);
        }
    }
    Board { rulers: Rulers::From(letters.origin()), ..Board::new(BoardStyle::Canvas, cells) }
}

/// Scales down by `factor`. Each block keeps its first letter, so that thin lines survive.
fn reduced(letters: &Letters, factor: usize) -> Grid<u8> {
    let Size { rows, columns } = letters.size();
    Grid::from_fn(Size::new(rows.div_ceil(factor), columns.div_ceil(factor)), |point| {
        let within = |start: usize, length: usize| start * factor..length.min((start + 1) * factor);
        let mut square = within(point.row, rows)
            .flat_map(|row| &letters.row(row)[within(point.column, columns)]);
        square.find(|&&letter| letter != EMPTY).copied().unwrap_or(EMPTY)
    })
}

fn small_board(grid: &Grid<u8>, factor: usize, slot: u8, colouring: Colouring) -> Board {
    let small = |point| {
        let cell = cell(grid[point], Some(slot), colouring);
        if factor > 1 { Cell { label: Label::None, ..cell } } else { cell }
    };
    Board::new(BoardStyle::Canvas, Grid::from_fn(grid.size(), small))
}

/// The least factor that brings all of `grids` down to a sheet's size.
fn sheet_factor<'a>(grids: impl Iterator<Item = &'a Letters>) -> usize {
    grids.map(|letters| letters.size().longer_side()).max().unwrap_or(1).div_ceil(SHEET_SIDE)
}

/// The colours that `letters` have.
pub fn colour_legend(letters: &Letters) -> Vec<LegendEntry> {
    let mut is_used = [false; 256];
    for &letter in (0..letters.size().rows).flat_map(|row| letters.row(row)) {
        is_used[usize::from(letter | 0x20)] = true;
    }
    let used = (b'a'..=b'z').filter(|&letter| is_used[usize::from(letter)]);
    used.map(|letter| LegendEntry::fill(Fill::Letter(letter - b'a'), char::from(letter))).collect()
}

/// The figure beside a sheet of all the pieces. Each later step enlarges one piece.
pub fn draw_input(statue: Statue, shapes: &ShapeIndex) -> Animation {
    let factor = sheet_factor(statue.pieces.iter().map(|piece| &piece.letters));
    let group = |kind: &Kind| {
        let numbers: Vec<_> =
            kind.members.iter().map(|&(piece, _)| (piece + 1).to_string()).collect();
        let grid = reduced(&statue.pieces[kind.members[0].0].letters, factor);
        let (title, note) = if numbers.len() > 4 {
            (numbers[0].clone(), format!("×{}", numbers.len()))
        } else {
            (numbers.join("="), String::new())
        };
        small_board(&grid, factor, 0, Colouring::Own).titled(title, note)
    };
    let boards: Arc<[Board]> = shapes.kinds.iter().map(group).collect();
    let kinds: Vec<_> = shapes
        .kinds
        .iter()
        .map(|kind| kind.members.iter().map(|&(piece, _)| piece + 1).collect::<Vec<_>>())
        .collect();
    Animation::new(1..=statue.pieces.len() + 1, move |step, _| {
        let number = step - 1;
        let pieces = statue.pieces.len();
        let piece = if number == 0 { &statue.figure } else { &statue.pieces[number - 1] };
        // The figure is drawn without its margins, as it is in every other view.
        let letters =
            if number == 0 { piece.letters.clone() } else { piece.letters.uncropped(piece.given) };
        let board = board(&letters, Some(0), Colouring::Own);
        let area =
            counted(board.cells.cells().iter().filter(|cell| cell.piece != 0).count(), "cell");
        let size = piece.given;
        let current = kinds.iter().position(|members| members.contains(&number));
        let (headline, detail) = match current
            .map(|kind| kinds[kind].iter().filter(|&&other| other != number).collect::<Vec<_>>())
        {
            None => (
                format!("The figure: {area} in a {size} grid."),
                format!(
                    "It has {}, of {}.",
                    counted(pieces, "piece"),
                    counted(kinds.len(), "kind")
                ),
            ),
            Some(twins) => (
                format!("Piece {number} of {pieces}: {area} in a {size} grid."),
                match twins.len() {
                    0 => "No other piece is the same.".to_owned(),
                    1..=6 => format!("It is the same as {}.", listed(twins)),
                    count => format!("It is the same as {count} others."),
                },
            ),
        };
        let sheet = PanelContent::Sheet(Sheet::new(boards.clone(), current));
        Scene {
            boards: vec![board],
            legend: colour_legend(&piece.letters),
            caption: vec![Tone::Headline.caption(headline), Tone::Quiet.caption(detail)],
            panels: vec![
                Importance::Needed.panel("Pieces", sheet).with_subtitle("identical ones as one"),
            ],
            ..Scene::default()
        }
    })
}

/// Draws pieces on the figure.
pub struct Painter {
    pub shape_index: Arc<ShapeIndex>,
    pub level: Level,
}

impl Painter {
    /// The figure with `laid` on it.
    pub fn figure(&self, laid: &[PlacedPiece], colouring: Colouring) -> Board {
        let mut figure = board(&self.shape_index.figure.letters, None, colouring);
        let size = figure.size();
        for (placed, slot) in laid.iter().zip(0..) {
            self.each_cell(*placed, |point, letter| {
                if size.contains(point) {
                    figure.cells[point] = cell(letter, Some(slot), colouring);
                }
            });
        }
        figure
    }

    /// Visits each cell of `laid` with its letter, in reading order. A cell may lie beyond the
    /// figure, and one to the left of it has a column that has wrapped round.
    pub fn each_cell(&self, laid: PlacedPiece, mut visit: impl FnMut(Point, u8)) {
        let letters = self.shape_index.pieces[laid.piece].letters.turned(laid.turn, self.level);
        let Placement { top, left, .. } = laid.placement;
        for row in 0..letters.size().rows {
            for (column, &letter) in letters.row(row).iter().enumerate() {
                if letter != EMPTY {
                    let column = column.wrapping_add_signed(left.into());
                    visit(Point::new(top as usize + row, column), letter);
                }
            }
        }
    }

    pub fn thumbnail(&self, laid: &[PlacedPiece]) -> Board {
        let cells = self.figure(laid, Colouring::ByPiece).cells;
        let size = cells.size();
        let factor = cells.size().longer_side().div_ceil(SHEET_SIDE);
        let sample = |point: Point| Cell {
            label: Label::None,
            ..cells[Point::new(point.row * factor, point.column * factor)]
        };
        Board::new(
            BoardStyle::Canvas,
            Grid::from_fn(
                Size::new(size.rows.div_ceil(factor), size.columns.div_ceil(factor)),
                sample,
            ),
        )
    }

    /// Animates the triple `laid` piece by piece, beside a list of the `nearby` triples.
    pub fn draw_triple(
        self,
        index: u64,
        laid: Vec<PlacedPiece>,
        nearby: &[(u64, Vec<PlacedPiece>)],
    ) -> Animation {
        let numbers = |triple: &[PlacedPiece]| listed(triple.iter().map(|placed| placed.piece + 1));
        let row = |(other, triple): &(u64, Vec<PlacedPiece>)| ListRow {
            text: format!("pieces {}", numbers(triple)),
            notes: vec![format!("(triple {})", other + 1)],
            is_current: *other == index,
            ..ListRow::default()
        };
        let list = PanelContent::List(nearby.iter().map(row).collect());
        let list = (nearby.len() > 1).then(|| Importance::Extra.panel("Triples", list));
        let letters = |placed: &PlacedPiece| &self.shape_index.pieces[placed.piece].letters;
        let factor = sheet_factor(laid.iter().map(letters));
        let grids: Vec<_> = laid.iter().map(|placed| reduced(letters(placed), factor)).collect();
        let numbers = numbers(&laid);
        let colours = colour_legend(&self.shape_index.figure.letters);

        Animation::new(0..=laid.len(), move |step, colouring| {
            let both_ways = |((placed, grid), slot): ((&PlacedPiece, &Grid<u8>), u8)| {
                [
                    small_board(grid, factor, slot, colouring)
                        .titled(format!("piece {}", placed.piece + 1), ""),
                    small_board(&grid.turned(placed.turn), factor, slot, colouring)
                        .titled("", "as laid"),
                ]
            };
            let boards = laid.iter().zip(&grids).zip(0..).flat_map(both_ways).collect();
            let current = (1..laid.len()).contains(&step).then(|| 2 * step - 2);
            let sheet = Sheet { group: 2, ..Sheet::new(boards, current) };
            let by_piece = |(placed, slot): (&PlacedPiece, u8)| {
                LegendEntry::fill(Fill::Piece(slot), format!("piece {}", placed.piece + 1))
            };
            let mut legend = if colouring == Colouring::Own {
                colours.clone()
            } else {
                laid.iter().zip(0..).map(by_piece).collect()
            };
            legend.extend((step < laid.len()).then(|| LegendEntry::fill(Fill::Bare, "bare")));
            let told = match laid[..step].last() {
                _ if step == laid.len() => format!("Pieces {numbers} make the figure."),
                None => format!("The bare figure, for pieces {numbers}."),
                Some(&newest) => format!(
                    "Laid {}, at {}.",
                    named(newest),
                    newest.placement.corner() + self.shape_index.figure.letters.origin()
                ),
            };
            let pieces = Importance::Needed.panel("Pieces", PanelContent::Sheet(sheet));
            let mut panels = vec![pieces.with_subtitle("as given and as laid")];
            panels.extend(list.clone());
            Scene {
                boards: vec![self.figure(&laid[..step], colouring)],
                legend,
                caption: vec![Tone::Headline.caption(told)],
                panels,
                ..Scene::default()
            }
        })
    }
}

/// `piece 7, mirrored`
pub fn named(laid: PlacedPiece) -> String {
    match laid.turn {
        Symmetry::IDENTITY => format!("piece {}", laid.piece + 1),
        turn => format!("piece {}, {turn}", laid.piece + 1),
    }
}
