//! Boards and the tray, as scenes.

use super::solver::{Board, Domino, HOLE, Order, Place};
use crate::grid::{Grid, Point, Size};
use crate::scene::{
    self, Animation, BoardStyle, Cell, Fill, Importance, Label, ListRow, Mark, Panel, PanelContent,
    Rulers, Scene, Tone, TrayItem,
};
use crate::text::counted;

pub const PLACES_LEFT: &str = "Places left";
pub const PLACES: &str = "Places";
/// A larger set has too many dominoes for a tray.
const MAX_IN_A_TRAY: Order = Order(9);
/// No screen is tall enough for more.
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

/// Every domino, with the number of its places that `laid` dominoes leave. `cell_for` draws
/// one that is not laid, from its places and the number of them left.
pub fn tray(
    title: &str,
    board: &Board,
    laid: &[Place],
    cell_for: impl Fn(&[Place], usize) -> Cell,
) -> Option<Panel> {
    let places = (board.order.0 <= MAX_IN_A_TRAY.0).then(|| board.places_by_domino())?;
    let mut is_free = Grid::filled(board.numbers.size(), true);
    for point in laid.iter().flat_map(|place| place.cells()) {
        is_free[point] = false;
    }
    let item = |domino: Domino| {
        let places = &places[domino.index()];
        let count =
            places.iter().filter(|place| place.cells().iter().all(|&point| is_free[point])).count();
        let is_laid = places.iter().any(|place| laid.contains(place));
        TrayItem { look: if is_laid { Cell::default() } else { cell_for(places, count) }, count }
    };
    let rows =
        (0..=board.order.0).map(|high| (0..=high).map(|low| item(Domino { low, high })).collect());
    Some(
        Importance::Extra
            .panel(title, PanelContent::Tray(rows.collect()))
            .with_subtitle("for each domino"),
    )
}

/// A domino that waits in the tray, in red if it has no place.
pub fn waiting(places: usize) -> Cell {
    Cell { mark: if places == 0 { Mark::Fault } else { Mark::None }, ..Cell::filled(Fill::Fixed) }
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
    let mut dominoes =
        Vec::from_iter(order.dominoes().map(|domino| (&places[domino.index()], domino)));
    dominoes.sort_by_key(|(places, _)| places.len());
    let row = |(places, domino): (&Vec<Place>, Domino)| ListRow {
        text: format!("{domino} has {}", counted(places.len(), "place")),
        note: Vec::from_iter(places.iter().map(|place| place.first.short())).join("  "),
        tone: if places.is_empty() { Tone::Bad } else { Tone::Plain },
        ..ListRow::default()
    };
    let list = PanelContent::List(dominoes.into_iter().take(MAX_LISTED).map(row).collect());
    let mut panels = Vec::from_iter(tray(PLACES, board, &[], |_, count| waiting(count)));
    panels.push(
        Importance::Extra.panel("Fewest places first", list).with_subtitle("by row and column"),
    );
    Animation::still(Scene {
        boards: vec![draw_board(board, [])],
        caption: vec![Tone::Headline.caption(caption)],
        panels,
        ..Scene::default()
    })
}

/// A cover without its numbers, for a thumbnail. `shared` is in order.
pub fn pattern(board: &Board, cover: &[Place], shared: &[Place]) -> scene::Board {
    let fill =
        |place| if shared.binary_search(place).is_ok() { Fill::Fixed } else { Fill::Varying };
    let mut drawing = draw_board(board, cover.iter().map(|place| (*place, fill(place))));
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
    let laid = COVER.map(|(row, column, is_down)| {
        (Place { first: Point::new(row, column), is_down }, Fill::Fixed)
    });
    let board = draw_board(&Board { numbers, order: Order(2) }, laid);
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
