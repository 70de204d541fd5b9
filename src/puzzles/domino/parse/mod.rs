//! Reading boards in all the ways that people write them.

mod contest;
mod count_line;
mod fields;
mod file;
mod game;
mod rows;

pub use self::file::{is_data, read_boards, resembles};
