//! Tiles, figures and programs' pictures, as scenes.

use super::read_output::Drawn;
use super::rules;
use super::solver::{CONTEST_BOARD, CONTEST_BOX, Figure, PlacedTile, Problem, Side, Tile};
use crate::grid::{CellSet, Point, Size, bits};
use crate::scene::{
    Animation, Board, BoardStyle, Fill, Importance, Label, LegendEntry, Mark, Panel, PanelContent,
    Scene, Sheet, Tone,
};
use crate::text::{counted, printable};

/// The cells of one copy, or of one label in a program's picture.
#[derive(Clone, Copy)]
pub struct Piece {
    pub side: Side,
    pub cells: CellSet,
}

impl From<PlacedTile> for Piece {
    fn from(PlacedTile { side, copy }: PlacedTile) -> Self {
        Self { side, cells: copy.cells() }
    }
}

impl Piece {
    pub fn start(self) -> Point {
        self.cells.first().unwrap_or_default()
    }
}

/// Each side's copies run through the colours from a start of their own.
fn first_colour(side: Side) -> usize {
    side as usize
}

fn shape_board(cells: u64, side: Side, size: Size) -> Board {
    let mut board = Board::empty(BoardStyle::Squares, size);
    board.lay([bits::points(cells)], |_| first_colour(side));
    board
}

/// The tile where the input has it, if that is within the contest's box.
pub fn tile_picture(tile: Tile, side: Side) -> Box<Board> {
    let is_within = bits::points(tile.0).all(|point| point.row.max(point.column) < CONTEST_BOX);
    let cells = if is_within { tile.0 } else { bits::cornered(tile.0) };
    let Size { rows, columns } = bits::extent(cells);
    let board =
        shape_board(cells, side, Size::new(rows.max(CONTEST_BOX), columns.max(CONTEST_BOX)));
    Box::new(Board { style: BoardStyle::Canvas, ..board })
}

/// One side's board with its share of `laid` on it, over a `ghost` of the cells still to cover.
fn plain_board(size: Size, side: Side, laid: &[Piece], ghost: CellSet) -> Board {
    let mut board = Board::empty(BoardStyle::Squares, size);
    ghost.points().for_each(|point| board.cells[point].fill = Fill::Bare);
    let copies = laid.iter().filter(|copy| copy.side == side).map(|copy| copy.cells.points());
    board.lay(copies, |copy| first_colour(side) + copy);
    board
}

/// Both boards, each with its tile.
pub fn boards(problem: Problem, laid: &[Piece], ghost: CellSet) -> Vec<Board> {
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
fn laying_order<P: Iterator<Item = CellSet>>(pieces: impl Fn(Side) -> P) -> Vec<Piece> {
    let of = |side: Side| pieces(side).map(move |cells| Piece { side, cells });
    let mut order = Vec::from_iter(Side::BOTH.into_iter().flat_map(of));
    order.sort_by_key(|piece| piece.start());
    order
}

/// One side of a figure, on no more of a large board than it takes to compare it with others.
fn small_board(figure: &Figure, side: Side, board: usize) -> Board {
    let reach = figure.cells().points().map(|point| point.row.max(point.column) + 1).max();
    let shown = reach.unwrap_or(0).max(board.min(CONTEST_BOARD));
    let laid = laying_order(|side| figure.pieces(side));
    plain_board(Size::new(shown, shown), side, &laid, CellSet::EMPTY)
}

fn orientations(tiles: [Tile; 2]) -> Panel {
    let box_side = tiles.map(Tile::length).into_iter().fold(CONTEST_BOX, usize::max);
    let of = |side: Side| {
        let shapes = tiles[side as usize].orientations().into_iter().zip(1..);
        shapes.map(move |(shape, number)| {
            shape_board(shape, side, Size::new(box_side, box_side))
                .titled("", format!("{}{number}", ["L", "R"][side as usize]))
        })
    };
    let sheet = Sheet::new(Side::BOTH.into_iter().flat_map(of).collect(), None);
    Importance::Extra.panel("Orientations, of both tiles", PanelContent::Sheet(sheet))
}

pub fn draw_input(problem: Problem, box_side: usize) -> Animation {
    let (tiles, size) = (problem.tiles, problem.size());
    let [left, right] = tiles.map(Tile::area);
    let board = |side: Side| {
        let tile = tiles[side as usize];
        shape_board(tile.0, side, Size::new(box_side, box_side))
            .with_rulers()
            .titled(format!("{side} tile"), counted(tile.area(), "cell"))
    };
    let caption = vec![
        Tone::Headline
            .caption(format!("Tiles of {left} and {right} cells, for a board of {size}.")),
        Tone::Quiet.caption(format!(
            "A figure of both has a multiple of {}.",
            counted(problem.common_area(), "cell")
        )),
    ];
    Animation::still(Scene {
        boards: Side::BOTH.map(board).into(),
        legend: Vec::new(),
        caption,
        panels: vec![orientations(tiles)],
    })
}

pub fn draw_thumbnail(problem: Problem, figure: Option<&Figure>) -> Vec<Board> {
    let Some(figure) = figure else {
        // Each tile lies grey in the middle of its board.
        let ghost = |side: Side| CellSet::of_shape(problem.tile(side).0, Point::new(2, 2));
        let size = Size::new(CONTEST_BOARD, CONTEST_BOARD);
        return Side::BOTH.map(|side| plain_board(size, side, &[], ghost(side))).into();
    };
    let mut boards = Vec::from(Side::BOTH.map(|side| small_board(figure, side, problem.board)));
    // A card has no room for two larger ones.
    boards.truncate(if boards[0].size().columns > CONTEST_BOARD { 1 } else { 2 });
    boards
}

/// The figure at `index` among those `found` so far, laid copy by copy.
pub fn draw_figure(problem: Problem, found: &[Figure], index: usize) -> Animation {
    const PAGE: usize = 12;
    let (figure, least_area) = (&found[index], found[0].area());
    let (order, ghost) = (laying_order(|side| figure.pieces(side)), figure.cells());
    let cells = match figure.area() {
        1 => "this cell".to_owned(),
        area => format!("these {area} cells"),
    };
    let summary = match figure.area() == least_area {
        true => format!("Both tiles cover {cells}, the fewest possible."),
        false => format!("Both tiles cover {cells}; the fewest is {least_area}."),
    };
    let small = |(figure, number): (&Figure, usize)| {
        small_board(figure, Side::Left, problem.board)
            .titled(number.to_string(), counted(figure.area(), "cell"))
    };
    let page = found.iter().zip(1..found.len() + 1).skip(index / PAGE * PAGE).take(PAGE);
    let sheet = Sheet {
        elsewhere: (found.len() - page.len()).into(),
        ..Sheet::new(page.map(small).collect(), Some(index % PAGE))
    };
    let panels = vec![
        orientations(problem.tiles),
        Importance::Extra.panel("Figures, found so far", PanelContent::Sheet(sheet)),
    ];

    Animation::new(0..=order.len(), move |step, _| {
        let mut boards = boards(problem, &order[..step], ghost);
        let mut legend = vec![LegendEntry::fill(Fill::Piece(0), "each colour is a copy")];
        if step < order.len() {
            legend.extend([
                LegendEntry::fill(Fill::Bare, "to cover"),
                LegendEntry::mark(Mark::Newest, "new"),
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
        }
    })
}

/// A program's own picture, label by label. If it has faults, all else is dimmed.
pub fn draw_output(problem: Problem, Drawn { picture, at_fault }: Drawn) -> Animation {
    let order = laying_order(|side| {
        let pieces = rules::pieces(&picture[side as usize], problem.tile(side));
        pieces.into_iter().map(|(_, cells)| cells)
    });
    let label = move |laid: Piece| picture[laid.side as usize][laid.start()];
    let (innocent, legend) = match at_fault {
        [CellSet::EMPTY, CellSet::EMPTY] => {
            (Mark::None, vec![LegendEntry::fill(Fill::Piece(0), "each label is a copy")])
        }
        _ => (
            Mark::Dimmed,
            vec![
                LegendEntry::mark(Mark::Fault, "at fault"),
                LegendEntry::mark(Mark::Dimmed, "no fault"),
            ],
        ),
    };
    let panels = vec![orientations(problem.tiles)];

    Animation::new(0..=order.len(), move |step, _| {
        let (mut boards, mut caption) =
            (boards(problem, &order[..step], CellSet::EMPTY), Vec::new());
        for &laid in &order[..step] {
            let board = &mut boards[laid.side as usize];
            let character = if label(laid).is_ascii_graphic() { label(laid) } else { b'?' };
            laid.cells
                .points()
                .for_each(|point| board.cells[point].label = Label::Character(character));
            board.mark(laid.cells.points(), innocent);
            board.mark((laid.cells & at_fault[laid.side as usize]).points(), Mark::Fault);
        }
        if step == order.len() {
            boards
                .iter_mut()
                .zip(at_fault)
                .for_each(|(board, cells)| board.mark(cells.points(), Mark::Fault));
        } else if let Some(&newest) = order[..step].last() {
            let (label, side, at) = (printable([label(newest)]), newest.side, newest.start());
            caption.push(
                Tone::Quiet.caption(format!("Laid `{label}` on the {side} board, from {at}.")),
            );
        }
        Scene { boards, legend: legend.clone(), caption, panels: panels.clone() }
    })
}
