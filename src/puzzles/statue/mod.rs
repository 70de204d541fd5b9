//! USACO's "Bull in a China Shop" (Platinum): which three pieces make the figure?

mod case;
mod diagnose;
mod draw;
mod edit;
mod generate;
mod layouts;
mod mistakes;
mod parse;
mod plain;
mod puzzle;
mod replay;
mod rules;
mod shrink;
mod solver;
mod witness;

pub use self::puzzle::{StatueOptions, StatuePuzzle};
