//! Boards, as scenes.

use super::solver::{Board, Domino, HOLE, Order, Place};
use crate::grid::{Grid, Point, Size};
use crate::scene::{
    self, Animation, BoardStyle, Cell, Fill, Importance, Label, ListRow, PIECE_COLOURS,
    PanelContent, Rulers, Scene, Tone,
};
use crate::text::counted;

/// The most dominoes that the "Where each fits" panel lists. No screen shows more.
const MAX_LISTED: usize = 200;

pub fn bare_cell(number: u8) -> Cell {
    match number {
        HOLE => Cell::default(),
        _ => Cell { label: Label::Number(number), ..Cell::filled(Fill::Bare) },
    }
}

/// The board's numbers, with `laid` dominoes on them.
pub fn draw_board(board: &Board, laid: impl IntoIterator<Item = (Place, Fill)>) -> scene::Board {
    let mut cells = Grid::from_fn(board.numbers.size(), |point| bare_cell(board.numbers[point]));
    for ((place, fill), piece) in laid.into_iter().zip(1..) {
        for point in place.cells() {
            cells[point] = Cell { piece, fill, ..cells[point] };
        }
    }
    scene::Board::new(BoardStyle::Pairs, cells).with_rulers()
}

/// The colour of a domino, wherever it lies. In the contest's set, two dominoes that
/// share a number never share a colour, and those are the ones that trade places.
pub fn own_fill(Domino { low, high }: Domino) -> Fill {
    Fill::Piece((low % PIECE_COLOURS + high % PIECE_COLOURS) % PIECE_COLOURS)
}

/// The board with dominoes in their own colours.
pub fn draw_cover(board: &Board, cover: &[Place]) -> scene::Board {
    draw_board(board, cover.iter().map(|&place| (place, own_fill(board.domino(place)))))
}

/// `7 rows of 8`, `12 cells in 4 rows of 4`
pub fn shape(board: &Board) -> String {
    let Size { rows, columns } = board.numbers.size();
    let cells = if board.has_holes() {
        format!("{} cells in ", board.order.cells())
    } else {
        String::new()
    };
    format!("{cells}{} of {columns}", counted(rows, "row"))
}

pub fn draw_input(board: &Board) -> Animation {
    let order = board.order;
    let caption = format!("{}, to cover with the dominoes 0|0 to {order}|{order}.", shape(board));
    let places = board.places_by_domino();
    let mut dominoes: Vec<_> =
        order.dominoes().map(|domino| (&places[domino.index()], domino)).collect();
    dominoes.sort_by_cached_key(|(places, _)| places.len());
    let row = |(places, domino): (&Vec<Place>, Domino)| ListRow {
        text: format!("{domino} in {}", counted(places.len(), "place")),
        notes: places.iter().map(|place| place.first.to_string()).collect(),
        tone: if places.is_empty() { Tone::Bad } else { Tone::Plain },
        ..ListRow::default()
    };
    let list = PanelContent::List(dominoes.into_iter().take(MAX_LISTED).map(row).collect());
    let panels = vec![Importance::Extra.panel("Where each fits", list)];
    Animation::still(Scene {
        boards: vec![draw_board(board, [])],
        caption: vec![Tone::Headline.caption(caption)],
        panels,
        ..Scene::default()
    })
}

/// A cover without its numbers, for a thumbnail.
pub fn pattern(board: &Board, cover: &[Place]) -> scene::Board {
    let mut drawing = draw_cover(board, cover);
    for cell in drawing.cells.cells_mut().iter_mut() {
        cell.label = Label::None;
    }
    scene::Board { rulers: Rulers::None, ..drawing }
}

pub fn draw_rules() -> Scene {
    const NUMBERS: [[u8; 4]; 3] = [[0, 0, 1, 2], [1, 1, 2, 2], [0, 1, 0, 2]];
    const COVER: [(usize, usize, bool); 6] =
        [(0, 0, false), (0, 2, true), (0, 3, true), (1, 0, false), (2, 0, false), (2, 2, false)];
    let numbers = Grid::from_fn(Order(2).size(), |point| NUMBERS[point.row][point.column]);
    let cover =
        COVER.map(|(row, column, is_down)| Place { first: Point::new(row, column), is_down });
    let board = draw_cover(&Board { numbers, order: Order(2) }, &cover);
    let text = [
        "A set has each domino once, from 0|0 up to its highest double: 6|6 in the contest. 2|5 and 5|2 are one domino.",
        "A place of a domino is two neighbouring cells that show its numbers.",
        "A cover lays every domino of the set at one of its places, and leaves no cell bare.",
        "The answer is the number of covers.",
    ];
    Scene {
        boards: vec![scene::Board { rulers: Rulers::None, ..board }.titled("a cover", "")],
        caption: text.map(|line| Tone::Plain.caption(line)).into(),
        ..Scene::default()
    }
}

/// `2|5 at row 1, column 3`
pub fn placed(board: &Board, place: Place) -> String {
    format!("{} at {}", board.domino(place), place.first)
}
