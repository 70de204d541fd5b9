//! Decoding files into tokens, and errors that point at a line and column.
//!
//! Contest inputs and programs' outputs both come through here.

mod error;
pub mod framing;
pub mod limits;
mod read;
mod source;
mod tokens;

pub use self::error::{Diagnostic, ParseError};
pub use self::read::memory_for;
pub use self::source::{FileRole, Origin, REPLACEMENT, Source, is_standard_input};
pub use self::tokens::{Token, Tokens, run_length};
