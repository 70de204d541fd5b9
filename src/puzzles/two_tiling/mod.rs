//! Code Jam's Two-Tiling: a figure on a square board that copies of either of two tiles can cover.

mod case;
mod changed_rules;
mod diagnose;
mod draw;
mod drawn;
mod edit;
mod find_rows;
mod generate;
mod map;
mod parse;
mod print;
mod puzzle;
mod read_output;
mod replay;
mod solutions;
mod solver;
mod violations;

pub use self::puzzle::{TwoTilingOptions, TwoTilingPuzzle};
pub use self::solver::BOARDS;
