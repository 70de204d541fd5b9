//! Tiles, figures and programs' pictures, as scenes.

use super::read_output::Drawn;
use super::rules;
use super::solver::{FRAME, Figure, PlacedTile, Side, Tile, common_area};
use crate::grid::{Point, bits};
use crate::scene::{
    Animation, Board, BoardStyle, Fill, Importance, Label, LegendEntry, Mark, Panel, PanelContent,
    Scene, Sheet, Tone,
};
use crate::text::{counted, printable};

/// Each side's copies run through the colours from a start of their own.
fn first_colour(side: Side) -> usize {
    side as usize
}

fn shape_board(cells: u64, side: Side) -> Board {
    let mut board = Board::empty(BoardStyle::Squares, FRAME);
    board.lay([bits::points(cells)], |_| first_colour(side));
    board
}

pub fn tile_picture(tile: Tile, side: Side) -> Box<Board> {
    Box::new(Board { style: BoardStyle::Canvas, ..shape_board(tile.0, side) })
}

/// One side's board with its share of `laid` on it, over a `ghost` of the cells still to cover.
fn plain_board(side: Side, laid: &[PlacedTile], ghost: u64) -> Board {
    let mut board = Board::empty(BoardStyle::Squares, bits::BOARD);
    bits::points(ghost).for_each(|point| board.cells[point].fill = Fill::Bare);
    let copies = laid.iter().filter(|copy| copy.side == side).map(|copy| bits::points(copy.cells));
    board.lay(copies, |copy| first_colour(side) + copy);
    board
}

/// Both boards, each with its tile.
pub fn boards(tiles: [Tile; 2], laid: &[PlacedTile], ghost: u64) -> Vec<Board> {
    let board = |side: Side| {
        let copies = counted(laid.iter().filter(|copy| copy.side == side).count(), "copy");
        let tile = Some(tile_picture(tiles[side as usize], side));
        Board { tile, ..plain_board(side, laid, ghost) }
            .with_rulers()
            .titled(format!("{side} tile"), copies)
    };
    Side::BOTH.map(board).into()
}

/// Both sides' copies in one order, in which the boards fill together from the top.
fn laying_order(copies: &[Vec<u64>; 2]) -> Vec<PlacedTile> {
    let of =
        |side: Side| copies[side as usize].iter().map(move |&cells| PlacedTile { side, cells });
    let mut order: Vec<PlacedTile> = Side::BOTH.into_iter().flat_map(of).collect();
    order.sort_by_key(|laid| laid.cells.trailing_zeros());
    order
}

pub fn start_of(laid: PlacedTile) -> Point {
    bits::point(laid.cells.trailing_zeros())
}

fn orientations(tiles: [Tile; 2]) -> Panel {
    let of = |side: Side| {
        let shapes = tiles[side as usize].orientations().into_iter().zip(1..);
        shapes.map(move |(shape, number)| {
            shape_board(shape, side).titled("", format!("{}{number}", ["L", "R"][side as usize]))
        })
    };
    let sheet =
        Sheet { boards: Side::BOTH.into_iter().flat_map(of).collect(), group: 1, current: None };
    Importance::Extra.panel("Orientations, of both tiles", PanelContent::Sheet(sheet))
}

pub fn draw_input(tiles: [Tile; 2]) -> Animation {
    let [left, right] = tiles.map(Tile::area);
    let board = |side: Side| {
        let tile = tiles[side as usize];
        shape_board(tile.0, side)
            .with_rulers()
            .titled(format!("{side} tile"), counted(tile.area(), "cell"))
    };
    let caption = vec![
        Tone::Headline.caption(format!("Tiles of {left} and {right} cells, for a board of 8×8.")),
        Tone::Quiet.caption(format!(
            "A figure of both has a multiple of {}.",
            counted(common_area(tiles), "cell")
        )),
    ];
    Animation::still(Scene {
        boards: Side::BOTH.map(board).into(),
        legend: Vec::new(),
        caption,
        panels: vec![orientations(tiles)],
    })
}

pub fn draw_thumbnail(tiles: [Tile; 2], figure: Option<&Figure>) -> Vec<Board> {
    let laid = figure.map(|figure| laying_order(&figure.copies));
    // Without a figure, each tile lies grey in the middle of its board.
    let ghost =
        |side: Side| if figure.is_none() { tiles[side as usize].0 << (2 * 8 + 2) } else { 0 };
    let board = |side| plain_board(side, laid.as_deref().unwrap_or_default(), ghost(side));
    Side::BOTH.map(board).into()
}

/// The figure at `index` among those `found` so far, laid copy by copy.
pub fn draw_figure(tiles: [Tile; 2], found: &[Figure], index: usize) -> Animation {
    const PAGE: usize = 12;
    let (figure, least_area) = (&found[index], found[0].area());
    let (order, ghost) = (laying_order(&figure.copies), figure.cells());
    let cells = match figure.area() {
        1 => "this cell".to_owned(),
        area => format!("these {area} cells"),
    };
    let summary = match figure.area() == least_area {
        true => format!("Both tiles cover {cells}, the fewest possible."),
        false => format!("Both tiles cover {cells}; the fewest is {least_area}."),
    };
    let small = |(figure, number): (&Figure, usize)| {
        plain_board(Side::Left, &laying_order(&figure.copies), 0)
            .titled(number.to_string(), counted(figure.area(), "cell"))
    };
    let page = found.iter().zip(1..).skip(index / PAGE * PAGE).take(PAGE);
    let sheet = Sheet { boards: page.map(small).collect(), group: 1, current: Some(index % PAGE) };
    let panels = vec![
        orientations(tiles),
        Importance::Extra.panel("Figures, found so far", PanelContent::Sheet(sheet)),
    ];

    Animation::new(0..=order.len(), move |step, _| {
        let mut boards = boards(tiles, &order[..step], ghost);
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
                boards[newest.side as usize].mark(bits::points(newest.cells), Mark::Newest);
                let [number, total] = [&order[..step], &order]
                    .map(|copies| copies.iter().filter(|copy| copy.side == newest.side).count());
                format!("Laid {} copy {number} of {total}, from {}.", newest.side, start_of(newest))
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
pub fn draw_output(tiles: [Tile; 2], Drawn { picture, at_fault }: Drawn) -> Animation {
    let pieces = picture.each_ref().map(rules::pieces);
    let order =
        laying_order(&pieces.map(|pieces| pieces.into_iter().map(|(_, cells)| cells).collect()));
    let label =
        move |laid: PlacedTile| picture[laid.side as usize][laid.cells.trailing_zeros() as usize];
    let (innocent, legend) = match at_fault {
        [0, 0] => (Mark::None, vec![LegendEntry::fill(Fill::Piece(0), "each label is a copy")]),
        _ => (
            Mark::Dimmed,
            vec![
                LegendEntry::mark(Mark::Fault, "at fault"),
                LegendEntry::mark(Mark::Dimmed, "no fault"),
            ],
        ),
    };
    let panels = vec![orientations(tiles)];

    Animation::new(0..=order.len(), move |step, _| {
        let (mut boards, mut caption) = (boards(tiles, &order[..step], 0), Vec::new());
        for &laid in &order[..step] {
            let board = &mut boards[laid.side as usize];
            let character = if label(laid).is_ascii_graphic() { label(laid) } else { b'?' };
            bits::points(laid.cells)
                .for_each(|point| board.cells[point].label = Label::Character(character));
            board.mark(bits::points(laid.cells), innocent);
            board.mark(bits::points(laid.cells & at_fault[laid.side as usize]), Mark::Fault);
        }
        if step == order.len() {
            boards
                .iter_mut()
                .zip(at_fault)
                .for_each(|(board, cells)| board.mark(bits::points(cells), Mark::Fault));
        } else if let Some(&newest) = order[..step].last() {
            let (label, side, at) = (printable([label(newest)]), newest.side, start_of(newest));
            caption.push(
                Tone::Quiet.caption(format!("Laid `{label}` on the {side} board, from {at}.")),
            );
        }
        Scene { boards, legend: legend.clone(), caption, panels: panels.clone() }
    })
}

pub fn no_common_area(tiles: [Tile; 2]) -> String {
    let ([left, right], common) = (tiles.map(Tile::area), common_area(tiles));
    let (fewer, more) = (left.min(right), left.max(right));
    format!(
        "tiles of {fewer} and {more} cells first share an area at {common}, and the board has 64"
    )
}
