//! Counting the ways to cover a 7×8 board of numbers with a set of 28 dominoes.

mod case;
mod draw;
mod edit;
mod generate;
mod parse;
mod puzzle;
mod replay;
mod solver;

pub use self::puzzle::DominoPuzzle;
