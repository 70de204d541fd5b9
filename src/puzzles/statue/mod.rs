//! USACO's "Bull in a China Shop" (Platinum): which three pieces make the figure?

mod case;
mod draw;
mod edit;
mod generate;
mod parse;
mod plain;
mod puzzle;
mod replay;
mod shrink;
mod solver;

pub use self::puzzle::StatuePuzzle;
