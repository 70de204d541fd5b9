//! From bytes as people save them to tokens, and errors that point at a line and column.
//!
//! Contest inputs and programs' outputs both come through here.

mod bytes;
mod diagnostic;
mod encoding;
pub mod framing;
pub mod limits;
mod mapped;
mod source;
mod tokens;

pub use bytes::Bytes;
pub use source::{Origin, Role};

pub use self::diagnostic::{Diagnostic, ParseError};
pub use self::source::Source;
pub use self::tokens::{Token, Tokens};
