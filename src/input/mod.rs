//! From bytes as people save them to tokens, and errors that point at a line and column.
//!
//! Contest inputs and programs' outputs both come through here.

mod bytes;
mod diagnostic;
mod encoding;
pub mod framing;
mod mapped;
mod source;
mod tokens;

pub use bytes::Bytes;
pub use diagnostic::{Diagnostic, Fault};
pub use source::{Origin, Role, Source};
pub use tokens::{Token, Tokens};
