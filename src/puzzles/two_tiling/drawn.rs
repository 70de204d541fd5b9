//! A program's own picture, legal or not.

use serde_json::json;

use super::draw::{self, DrawnCopy};
use super::solver::Problem;
use super::violations::{self, Picture};
use crate::contract::{OutputPicture, Witness, WitnessRole};
use crate::grid::CellSet;
use crate::scene::{Animation, Board, Fill, Label, LegendEntry, Mark, Scene, Tone};
use crate::text::printable;

#[derive(Clone, Debug)]
pub struct Drawn {
    pub problem: Problem,
    pub box_side: usize,
    pub picture: Picture,
    /// For each broken rule, the cells at fault on each board.
    pub mistakes: Vec<[CellSet; 2]>,
}

impl Drawn {
    pub fn pieces(&self) -> Vec<DrawnCopy> {
        draw::laying_order(|side| {
            let pieces = violations::pieces(&self.picture[side as usize], self.problem.tile(side));
            pieces.into_iter().map(|(_, cells)| cells)
        })
    }

    fn label(&self, piece: DrawnCopy) -> u8 {
        self.picture[piece.side as usize][piece.start()]
    }

    fn boards(&self, laid: &[DrawnCopy], mark: Mark) -> Vec<Board> {
        let mut boards = draw::boards(self.problem, laid, CellSet::EMPTY);
        for &piece in laid {
            let label = Some(self.label(piece)).filter(u8::is_ascii_graphic).unwrap_or(b'?');
            for point in piece.cells.points() {
                let cell = &mut boards[piece.side as usize].cells[point];
                cell.label = Label::Character(label);
                cell.mark = mark;
            }
        }
        boards
    }

    fn draw_mistake(&self, index: usize) -> Scene {
        let mut boards = self.boards(&self.pieces(), Mark::Dimmed);
        for (board, cells) in boards.iter_mut().zip(self.mistakes[index]) {
            board.mark(cells.points(), Mark::Fault);
        }
        let count = self.mistakes.len();
        let caption = Tone::Quiet
            .caption(format!("Mistake {} of {count} in the output's picture.", index + 1));
        Scene {
            boards,
            legend: vec![LegendEntry::mark(Mark::Fault, "at fault")],
            caption: (count > 1).then_some(caption).into_iter().collect(),
            ..Scene::default()
        }
    }

    fn draw_laid(&self, laid: &[DrawnCopy], is_whole: bool) -> Scene {
        let told = laid.last().filter(|_| !is_whole).map(|&newest| {
            let label = printable([self.label(newest)]);
            format!("Laid `{label}` on the {} board, from {}.", newest.side, newest.start())
        });
        Scene {
            boards: self.boards(laid, Mark::None),
            legend: vec![LegendEntry::fill(Fill::Piece(0), "each label is a copy")],
            caption: told.map(|text| Tone::Quiet.caption(text)).into_iter().collect(),
            ..Scene::default()
        }
    }
}

impl OutputPicture for Drawn {
    fn draw(&self) -> Animation {
        let drawn = self.clone();
        if self.mistakes.is_empty() {
            let order = self.pieces();
            let steps = 0..=order.len();
            return Animation::new(steps, move |step, _| {
                drawn.draw_laid(&order[..step], step == order.len())
            });
        }
        Animation::series(self.mistakes.len(), move |index| drawn.draw_mistake(index))
    }

    fn witness(&self) -> Witness {
        let [left, right] = self.picture.each_ref().map(|board| board.lines());
        let fields = json!({ "left": left, "right": right });
        let scene = self.draw().first_scene();
        Witness { role: WitnessRole::Invented, fields, pieces: Vec::new(), scene }
    }
}
