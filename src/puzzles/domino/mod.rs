//! Counting the ways to cover a board of numbers with a set of dominoes.

mod case;
mod draw;
mod edit;
mod generate;
mod layout;
mod parse;
mod print;
mod puzzle;
mod replay;
mod solutions;
mod solver;
#[cfg(test)]
mod tests;

pub use self::puzzle::DominoPuzzle;
