//! Tiles, figures, programs' pictures and the search, as scenes.

use super::print::tile_lines;
use super::read_output::Drawn;
use super::rules;
use super::solver::{FRAME, Figure, Note, PlacedTile, Side, Tile, common_area};
use crate::grid::{Size, bits};
use crate::puzzle::{Move, ReplayStep, ReplayView};
use crate::scene::{Animation, Board, Colouring, Mark, Scene, Tone};
use crate::text::{counted, printable};

/// Each side's copies run through the colours from a start of their own.
fn first_colour(side: Side) -> usize {
    3 * side as usize
}

fn tile_board(tile: Tile, side: Side, size: Size) -> Board {
    let mut board = Board::chequered(format!("{side} tile"), size);
    board.note = tile_lines(tile).join("/");
    board.lay([bits::points(tile.0)], |_| first_colour(side));
    board
}

/// Both boards with `laid` on them, each under its tile.
fn draw(tiles: [Tile; 2], laid: &[PlacedTile]) -> Scene {
    let board = |side: Side| {
        let copies =
            laid.iter().filter(|copy| copy.side == side).map(|copy| bits::points(copy.cells));
        let mut board = Board::chequered("", bits::BOARD);
        board.lay(copies, |copy| first_colour(side) + copy);
        board
    };
    let inset = |side: Side| tile_board(tiles[side as usize], side, FRAME);
    Scene {
        boards: Side::BOTH.map(board).into(),
        insets: Side::BOTH.map(inset).into(),
        caption: vec![],
    }
}

/// Both sides' copies in one order, in which the boards fill together from the top.
fn laying_order(copies: &[Vec<u64>; 2]) -> Vec<PlacedTile> {
    let of =
        |side: Side| copies[side as usize].iter().map(move |&cells| PlacedTile { side, cells });
    let mut order: Vec<PlacedTile> = Side::BOTH.into_iter().flat_map(of).collect();
    order.sort_by_key(|laid| laid.cells.trailing_zeros());
    order
}

fn start_of(laid: PlacedTile) -> String {
    bits::point(laid.cells.trailing_zeros()).to_string()
}

pub fn draw_input(tiles: [Tile; 2]) -> Animation {
    let [left, right] = tiles.map(Tile::area);
    let caption =
        format!("Tiles of {left} and {right} cells, to cover one figure on an 8×8 board.");
    let boards = Side::BOTH.map(|side| tile_board(tiles[side as usize], side, FRAME)).into();
    Animation::still(Scene { boards, insets: vec![], caption: vec![Tone::Plain.caption(caption)] })
}

pub fn draw_figure(tiles: [Tile; 2], figure: &Figure, least_area: u32) -> Animation {
    let order = laying_order(&figure.copies);
    let cells = match figure.area() {
        1 => "this cell".to_owned(),
        area => format!("these {area} cells"),
    };
    let summary = match figure.area() == least_area {
        true => format!("Both tiles cover {cells}, the fewest possible."),
        false => format!("Both tiles cover {cells}; the fewest is {least_area}."),
    };

    Animation::new(0..=order.len(), move |step, _| {
        let mut scene = draw(tiles, &order[..step]);
        let told = match order[..step].last() {
            None => "No copy is laid yet.".to_owned(),
            Some(&newest) => {
                scene.boards[newest.side as usize].mark(bits::points(newest.cells), Mark::Newest);
                let [number, total] = [&order[..step], &order]
                    .map(|it| it.iter().filter(|it| it.side == newest.side).count());
                format!("Laid {} copy {number} of {total}, from {}.", newest.side, start_of(newest))
            }
        };
        scene.caption = match step == order.len() {
            true => vec![Tone::Plain.caption(summary.clone()), Tone::Step.caption(told)],
            false => vec![Tone::Plain.caption(told)],
        };
        scene
    })
    .with_caption_lines(2)
}

/// A program's own picture, label by label, with the cells at fault marked.
pub fn draw_output(tiles: [Tile; 2], Drawn { picture, at_fault }: Drawn) -> Animation {
    let pieces = picture.each_ref().map(rules::pieces);
    let order = laying_order(&pieces.map(|it| it.into_iter().map(|(_, cells)| cells).collect()));
    let label =
        move |laid: PlacedTile| picture[laid.side as usize][laid.cells.trailing_zeros() as usize];

    Animation::new(0..=order.len(), move |step, _| {
        let mut scene = draw(tiles, &order[..step]);
        for &laid in &order[..step] {
            let board = &mut scene.boards[laid.side as usize];
            let glyph = if label(laid).is_ascii_graphic() { label(laid) } else { b'?' };
            bits::points(laid.cells).for_each(|point| board.cells[point].glyph = glyph);
            board.mark(bits::points(laid.cells & at_fault[laid.side as usize]), Mark::Fault);
        }
        if step == order.len() {
            scene
                .boards
                .iter_mut()
                .zip(at_fault)
                .for_each(|(board, cells)| board.mark(bits::points(cells), Mark::Fault));
        }
        if let Some(&newest) = order[..step].last().filter(|_| step < order.len()) {
            let side = newest.side as usize;
            scene.boards[side].mark(bits::points(newest.cells & !at_fault[side]), Mark::Newest);
            let (label, at) = (printable([label(newest)]), start_of(newest));
            let told = format!("Laid their `{label}` on the {} board, from {at}.", newest.side);
            scene.caption.push(Tone::Step.caption(told));
        }
        scene
    })
}

pub fn no_common_area(tiles: [Tile; 2]) -> String {
    let ([left, right], common) = (tiles.map(Tile::area), common_area(tiles));
    let (fewer, more) = (left.min(right), left.max(right));
    format!(
        "tiles of {fewer} and {more} cells first share an area at {common}, and the board has 64"
    )
}

impl ReplayView for [Tile; 2] {
    type Piece = PlacedTile;
    type Note = Note;

    fn draw(&self, step: &ReplayStep<Self>, _: Colouring) -> Scene {
        let mut scene = draw(*self, &step.laid);
        let mut mark =
            |side: Side, cells, mark| scene.boards[side as usize].mark(bits::points(cells), mark);
        match step.action {
            Move::Laid(laid, note) => {
                mark(laid.side, laid.cells, Mark::Newest);
                if let Note::Cover { cell, .. } = note {
                    mark(laid.side.other(), 1 << cell, Mark::Focus);
                }
            }
            Move::Rejected(laid, _) => mark(laid.side, laid.cells, Mark::Fault),
            Move::Removed(laid) => mark(laid.side, laid.cells, Mark::Focus),
            Move::Noted(Note::Uncoverable { side, cell, .. }) => {
                mark(side, 1 << cell, Mark::Fault);
                mark(side.other(), 1 << cell, Mark::Focus);
            }
            Move::Noted(Note::NoRoom { room, .. }) => {
                Side::BOTH.into_iter().for_each(|side| mark(side, !room, Mark::Fault));
            }
            Move::Noted(Note::OffTheEdge) => {
                Side::BOTH.into_iter().for_each(|side| mark(side, bits::LEFT_COLUMN, Mark::Fault));
            }
            Move::Start | Move::Noted(_) => {}
        }
        scene
    }

    fn tell(&self, step: &ReplayStep<Self>) -> String {
        let (side, note) = match step.action {
            Move::Start => return "the search starts from two empty boards".to_owned(),
            Move::Removed(laid) => {
                let (side, at) = (laid.side, start_of(laid));
                return format!("backtrack: remove the {side} copy at {at}, and all that followed");
            }
            Move::Laid(laid, note) | Move::Rejected(laid, note) => (laid.side, note),
            Move::Noted(note) => (Side::Left, note),
        };
        match note {
            Note::NoCommonArea => no_common_area(*self),
            Note::NextArea { area } => format!("look for a figure of {}", counted(area, "cell")),
            Note::First => format!("try a first copy of the {side} tile, against the top edge"),
            Note::Cover { cell, ways: 1 } => {
                format!("only this copy of the {side} tile can cover {}", bits::point(cell))
            }
            Note::Cover { cell, ways } => {
                format!("try one of {ways} ways for the {side} tile to cover {}", bits::point(cell))
            }
            Note::TooLarge { area } => format!("this copy would take the figure past {area} cells"),
            Note::TooSmall { area } => format!("the boards agree already at {area} cells"),
            Note::Uncoverable { side, cell, is_full } => {
                let bound = if is_full { " without making the figure too large" } else { "" };
                format!("no copy of the {side} tile can cover {}{bound}", bits::point(cell))
            }
            Note::NoRoom { area, room } => {
                format!("both tiles can reach only {} cells, not {area}", room.count_ones())
            }
            Note::OffTheEdge => {
                "the figure cannot reach the left edge, so it was tried further left".to_owned()
            }
            Note::NoneLarger => {
                "nothing failed for being too large, so no larger area helps".to_owned()
            }
            Note::Agreed { area } => {
                format!("both boards cover the same {}", counted(area, "cell"))
            }
        }
    }
}
