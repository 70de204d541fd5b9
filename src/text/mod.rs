//! Text for messages.

mod escape;
pub mod markdown;
mod phrases;

pub use self::escape::{is_control, path_name, printable, quoted, shell_word};
pub use self::phrases::{abridged, counted, grouped, listed, padded, push_number, sentence};
