//! The colours of a dark page or a white one.

use crate::grid::Point;
use crate::render::palette::{BAD, GOOD, GROUND, GUESS, Paint, RULER, paint};
use crate::scene::{BoardStyle, Cell, Fill, Mark, Tone};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Dark,
    Light,
}

const fn grey(level: u32) -> Paint {
    paint(level * 0x01_0101, 7)
}

impl Page {
    pub fn ground(self) -> Paint {
        match self {
            Self::Dark => GROUND,
            Self::Light => grey(0xff),
        }
    }

    pub fn text(self, tone: Tone) -> Paint {
        match (tone, self) {
            (Tone::Plain | Tone::Headline, _) => self.ground().ink(),
            (Tone::Quiet, Self::Dark) => RULER,
            (Tone::Good, Self::Dark) => GOOD,
            (Tone::Bad, Self::Dark) => BAD,
            (Tone::Guess | Tone::Marked, Self::Dark) => GUESS,
            (Tone::Quiet, Self::Light) => grey(0x66),
            (Tone::Good, Self::Light) => paint(0x00_7a3d, 2),
            (Tone::Bad, Self::Light) => paint(0xc6_2828, 1),
            (Tone::Guess | Tone::Marked, Self::Light) => paint(0x9a_5b00, 3),
        }
    }

    pub fn cell(self, cell: Cell, style: BoardStyle, point: Point) -> Paint {
        match (cell.mark, cell.fill, style) {
            _ if self == Self::Dark => Paint::of(cell, style, point),
            (Mark::Dimmed, ..) => {
                self.cell(Cell { mark: Mark::None, ..cell }, style, point).faded()
            }
            (Mark::None, Fill::Empty, BoardStyle::Squares) => {
                grey([0xe8, 0xf2][(point.row + point.column) % 2])
            }
            (Mark::None, Fill::Empty, _) => self.ground(),
            (Mark::None, Fill::Bare, BoardStyle::Pairs) => grey(0xf2),
            (Mark::None, Fill::Bare, _) => grey(0xb4),
            (Mark::None, Fill::Fixed, _) => paint(0xcf_cab4, 7),
            _ => Paint::of(cell, style, point),
        }
    }
}
