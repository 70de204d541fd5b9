//! From bytes as people save them to tokens, and errors that point at a line and column.
//!
//! Contest inputs and programs' outputs both come through here.

mod error;
pub mod framing;
pub mod limits;
mod read;
mod source;
mod tokens;

pub use source::{Origin, Role};

pub use self::error::{Diagnostic, ParseError};
pub use self::source::{REPLACEMENT, Source};
pub use self::tokens::{Token, Tokens};
