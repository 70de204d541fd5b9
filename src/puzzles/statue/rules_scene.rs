//! The rules, beside a tiny statue.

use super::draw::cell;
use crate::grid::{Grid, Point, Size};
use crate::scene::{Board, BoardStyle, Colouring, Scene, Tone};

const LETTERS: [&[u8; 4]; 3] = [b"aab.", b"abbc", b".acc"];
/// Which of the three pieces covers each cell.
const SLOTS: [[u8; 4]; 3] = [[0, 0, 1, 0], [0, 1, 1, 2], [0, 1, 2, 2]];

pub fn draw_rules() -> Scene {
    let cells = Grid::from_fn(Size::new(3, 4), |Point { row, column }| {
        cell(LETTERS[row][column], Some(SLOTS[row][column]), Colouring::ByPiece)
    });
    let text = [
        "A figure and some pieces are grids of letters. A letter is a colour, and a dot is empty.",
        "A piece may be moved, turned and mirrored.",
        "A triple is three different pieces that make the figure exactly, in shape and colour, with no overlap.",
        "The answer is the number of triples. One that can be laid in several ways counts once.",
    ];
    Scene {
        boards: vec![Board::new(BoardStyle::Canvas, cells).titled("a triple", "")],
        caption: text.map(|line| Tone::Plain.caption(line)).into(),
        ..Scene::default()
    }
}
