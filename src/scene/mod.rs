//! Pictures with no terminal in them. Puzzles make these; the browser, `show` and SVG draw them.

mod animation;
mod board;
mod caption;

pub use self::animation::{Animation, Colouring, Scene};
pub use self::board::{Board, Cell, Fill, Mark, PIECE_COLOURS, Stability};
pub use self::caption::{Caption, Tone};
