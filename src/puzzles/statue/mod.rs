//! USACO's "Bull in a China Shop" (Platinum): which three pieces make the figure?

mod case;
mod changed_rules;
mod diagnose;
mod draw;
mod edit;
mod generate;
mod layouts;
mod loose_fit;
mod parse;
mod plain_statue;
mod puzzle;
mod replay;
mod rules_scene;
mod shrink;
mod solver;
mod speed_test;
mod witness;

pub use self::puzzle::{StatueOptions, StatuePuzzle};
