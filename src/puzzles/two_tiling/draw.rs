//! Tiles, figures and programs' pictures, as scenes.

use super::solver::{CONTEST_BOARD, CONTEST_BOX, Figure, PlacedTile, Problem, Side, Tile};

use crate::grid::{CellSet, Grid, Point, Size, bits};
use crate::scene::{
    Animation, Board, BoardStyle, Fill, Importance, LegendEntry, Mark, Panel, PanelContent, Scene,
    Sheet, Tone,
};
use crate::text::counted;

/// The cells of one copy, or of one label in a program's picture.
#[derive(Clone, Copy)]
pub struct DrawnCopy {
    pub side: Side,
    pub cells: CellSet,
}

impl From<PlacedTile> for DrawnCopy {
    fn from(PlacedTile { side, copy }: PlacedTile) -> Self {
        Self { side, cells: copy.cells() }
    }
}

impl DrawnCopy {
    pub fn start(self) -> Point {
        self.cells.first().unwrap_or_default()
    }
}

/// The colour of a side's first copy. The two sides start from different colours.
fn first_colour(side: Side) -> usize {
    side as usize
}

fn shape_board(cells: u64, side: Side, size: Size) -> Board {
    let mut board = Board::empty(BoardStyle::Squares, size);
    board.lay([bits::points(cells)], |_| first_colour(side));
    board
}

/// A picture of the tile: positioned as in the input if within 3×3, and else at the top left.
pub fn tile_picture(tile: Tile, side: Side) -> Box<Board> {
    let is_within = bits::points(tile.0).all(|point| point.row.max(point.column) < CONTEST_BOX);
    let cells = if is_within { tile.0 } else { bits::cornered(tile.0) };
    let Size { rows, columns } = bits::extent(cells);
    let board =
        shape_board(cells, side, Size::new(rows.max(CONTEST_BOX), columns.max(CONTEST_BOX)));
    Box::new(Board { style: BoardStyle::Canvas, ..board })
}

/// One side's board with its pieces from `laid`, drawn over the bare cells in `ghost`.
fn plain_board(size: Size, side: Side, laid: &[DrawnCopy], ghost: CellSet) -> Board {
    let mut board = Board::empty(BoardStyle::Squares, size);
    for point in ghost.points() {
        board.cells[point].fill = Fill::Bare;
    }
    let copies = laid.iter().filter(|copy| copy.side == side).map(|copy| copy.cells.points());
    board.lay(copies, |copy| first_colour(side) + copy);
    board
}

/// Both boards, each with its tile.
pub fn boards(problem: Problem, laid: &[DrawnCopy], ghost: CellSet) -> Vec<Board> {
    let board = |side: Side| {
        let copies = counted(laid.iter().filter(|copy| copy.side == side).count(), "copy");
        let tile = Some(tile_picture(problem.tile(side), side));
        Board { tile, ..plain_board(problem.size(), side, laid, ghost) }
            .with_rulers()
            .titled(format!("{side} tile"), copies)
    };
    Side::BOTH.map(board).into()
}

/// Both sides' pieces in one order, in which the boards fill together from the top.
pub fn laying_order<P: Iterator<Item = CellSet>>(pieces: impl Fn(Side) -> P) -> Vec<DrawnCopy> {
    let of = |side: Side| pieces(side).map(move |cells| DrawnCopy { side, cells });
    let mut order: Vec<_> = Side::BOTH.into_iter().flat_map(of).collect();
    order.sort_by_cached_key(|piece| piece.start());
    order
}

/// One side of a figure, with no board around it.
fn cropped_board(figure: &Figure, side: Side) -> Board {
    let cells = figure.cells();
    let rows = cells.points().map(|point| point.row + 1).max().unwrap_or(1);
    let columns = cells.points().map(|point| point.column + 1).max().unwrap_or(1);
    let laid = laying_order(|side| figure.pieces(side));
    let whole = plain_board(Size::new(rows, columns), side, &laid, CellSet::EMPTY);
    let size = cells.extent();
    let corner = Point::new(rows - size.rows, columns - size.columns);
    Board::new(BoardStyle::Squares, Grid::from_fn(size, |point| whole.cells[corner + point]))
}

/// Each tile alone on a board whose side is at least `least_side`, positioned by `place`.
fn draw_tiles(problem: Problem, least_side: usize, place: fn(u64) -> u64) -> Scene {
    let side_length = problem.tiles.map(Tile::length).into_iter().fold(least_side, usize::max);
    let size = Size::new(side_length, side_length);
    let board = |side: Side| {
        let tile = problem.tile(side);
        Board { tile: Some(tile_picture(tile, side)), ..shape_board(place(tile.0), side, size) }
            .with_rulers()
            .titled(format!("{side} tile"), counted(tile.area(), "cell"))
    };
    let panels = vec![orientations(problem.tiles)];
    Scene { boards: Side::BOTH.map(board).into(), panels, ..Scene::default() }
}

pub fn draw_unsolvable(problem: Problem) -> Scene {
    draw_tiles(problem, problem.board, bits::cornered)
}

pub fn draw_rules(side_length: usize) -> Scene {
    const BARS: [[u8; 3]; 2] = [[0, 0, 0], [1, 1, 1]];
    const CORNERS: [[u8; 3]; 2] = [[0, 0, 1], [0, 1, 1]];
    let board = |side: Side| {
        let copies = [BARS, CORNERS][side as usize];
        let size = Size::new(2, 3);
        let cells_of = |copy| size.points().filter(move |at| copies[at.row][at.column] == copy);
        let mut board = Board::empty(BoardStyle::Squares, size);
        board.lay([0, 1].map(cells_of), |copy| first_colour(side) + copy);
        board.titled(format!("{side} tile"), "")
    };
    let text = [
        "A case has two tiles. A copy of a tile may be moved, turned and mirrored.",
        &format!(
            "A figure is a set of cells on a board of {side_length}×{side_length} that copies of the left tile cover exactly, and so do copies of the right one. It need not be connected."
        ),
        "The answer is IMPOSSIBLE, or POSSIBLE with any figure. Tilescope draws a smallest one.",
    ];
    let caption = text.map(|line| Tone::Plain.caption(line)).into();
    Scene { boards: Side::BOTH.map(board).into(), caption, ..Scene::default() }
}

fn orientations(tiles: [Tile; 2]) -> Panel {
    let box_side = tiles.map(Tile::length).into_iter().fold(CONTEST_BOX, usize::max);
    let of = |side: Side| {
        let shapes = tiles[side as usize].orientations().into_iter();
        shapes.map(move |shape| shape_board(shape, side, Size::new(box_side, box_side)))
    };
    let sheet = Sheet::new(Side::BOTH.into_iter().flat_map(of).collect(), None);
    Importance::Extra
        .panel("Each tile turned", PanelContent::Sheet(sheet))
        .with_subtitle("and mirrored")
}

/// The tiles where the input has them in their boxes.
pub fn draw_input(problem: Problem, box_side: usize) -> Animation {
    let size = problem.size();
    let [left, right] = problem.tiles.map(Tile::area);
    let multiple = counted(problem.common_area(), "cell");
    let caption = vec![
        Tone::Headline
            .caption(format!("Tiles of {left} and {right} cells, for a board of {size}.")),
        Tone::Quiet.caption(format!("A figure that both cover has a multiple of {multiple}.")),
    ];
    let tiles = draw_tiles(problem, problem.board.max(box_side), |cells| cells);
    Animation::still(Scene { caption, ..tiles })
}

pub fn draw_thumbnail(problem: Problem, figure: Option<&Figure>) -> Vec<Board> {
    let Some(figure) = figure else {
        // The two tiles, in grey.
        let ghost = |side: Side| {
            let cells = CellSet::of_shape(bits::cornered(problem.tile(side).0), Point::default());
            plain_board(cells.extent(), side, &[], cells)
        };
        return Side::BOTH.map(ghost).into();
    };
    let mut boards = Vec::from(Side::BOTH.map(|side| cropped_board(figure, side)));
    // A thumbnail only has room for both boards if they are no wider than the contest's.
    boards.truncate(if boards[0].size().columns > CONTEST_BOARD { 1 } else { 2 });
    boards
}

/// The figure at `index` among those `found` so far, laid copy by copy.
pub fn draw_figure(problem: Problem, found: &[Figure], index: usize) -> Animation {
    const PAGE: usize = 12;
    let figure = &found[index];
    let min_area = found[0].area();
    let cells = match figure.area() {
        1 => "this cell".to_owned(),
        area => format!("these {area} cells"),
    };
    let summary = if figure.area() == min_area {
        format!("Both tiles cover {cells}, the fewest possible.")
    } else {
        format!("Both tiles cover {cells}; the fewest is {min_area}.")
    };
    let small = |(figure, number): (&Figure, usize)| {
        cropped_board(figure, Side::Left).titled(number.to_string(), counted(figure.area(), "cell"))
    };
    let page = found.iter().zip(1..found.len() + 1).skip(index / PAGE * PAGE).take(PAGE);
    let sheet = Sheet {
        elsewhere: (found.len() - page.len()).into(),
        ..Sheet::new(page.map(small).collect(), Some(index % PAGE))
    };
    let mut panels = Vec::new();
    if found.len() > 1 {
        let figures = Importance::Extra.panel("Figures", PanelContent::Sheet(sheet));
        panels.push(figures.with_subtitle("found so far"));
    }
    panels.push(orientations(problem.tiles));
    lay_figure(problem, figure, summary, panels)
}

/// A figure from a search that was stopped.
pub fn draw_best_known(problem: Problem, figure: &Figure) -> Animation {
    let summary =
        format!("Both tiles cover these {} cells, perhaps not the fewest.", figure.area());
    lay_figure(problem, figure, summary, vec![orientations(problem.tiles)])
}

fn lay_figure(problem: Problem, figure: &Figure, summary: String, panels: Vec<Panel>) -> Animation {
    let order = laying_order(|side| figure.pieces(side));
    let ghost = figure.cells();
    Animation::new(0..=order.len(), move |step, _| {
        let mut boards = boards(problem, &order[..step], ghost);
        let mut legend = vec![LegendEntry::fill(Fill::Piece(0), "each colour is a copy")];
        if step < order.len() {
            legend.extend([
                LegendEntry::fill(Fill::Bare, "to cover"),
                LegendEntry::mark(Mark::Newest, "just laid"),
            ]);
        }
        let told = match order[..step].last() {
            _ if step == order.len() => summary.clone(),
            None => "No copy is laid yet.".to_owned(),
            Some(&newest) => {
                boards[newest.side as usize].mark(newest.cells.points(), Mark::Newest);
                let [number, total] = [&order[..step], &order]
                    .map(|copies| copies.iter().filter(|copy| copy.side == newest.side).count());
                format!("Laid {} copy {number} of {total}, from {}.", newest.side, newest.start())
            }
        };
        Scene {
            boards,
            legend,
            caption: vec![Tone::Headline.caption(told)],
            panels: panels.clone(),
            ..Scene::default()
        }
    })
}

/// Both boards of `figure`. If any cells are `marked`, they are highlighted and the rest dimmed.
pub fn draw_marked(problem: Problem, figure: &Figure, marked: [CellSet; 2]) -> Vec<Board> {
    let mut boards = boards(problem, &laying_order(|side| figure.pieces(side)), CellSet::EMPTY);
    if marked != [CellSet::EMPTY; 2] {
        for (board, marked) in boards.iter_mut().zip(marked) {
            board.mark((figure.cells() - marked).points(), Mark::Dimmed);
            for point in marked.points() {
                board.cells[point].fill = Fill::Chosen;
            }
        }
    }
    boards
}
