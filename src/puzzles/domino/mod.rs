//! Counting the ways to cover a board of numbers with a set of dominoes.

mod case;
mod changed_rules;
mod diagnose;
mod draw;
mod edit;
mod generate;
mod layout;
mod listed;
mod lost_places;
mod methods;
mod parse;
mod print;
mod puzzle;
mod replay;
mod solutions;
mod solver;
mod speed_test;
#[cfg(test)]
mod tests;
mod tilings;
mod witness;
mod write;

pub use self::generate::DominoOptions;
pub use self::methods::METHOD_NAMES;
pub use self::puzzle::DominoPuzzle;
pub use self::solver::{MAX_ORDER, Order};
