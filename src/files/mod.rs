//! Finding, pairing and saving the user's files.

mod complete;
mod content;
mod discover;
mod dropped;
mod left_out;
mod pairing;
pub mod recovery;
pub mod save;
mod stamp;
mod walk;

pub use self::complete::{complete_command, complete_path, expand_home};
pub use self::content::{holds_an_input, is_a_program, is_hidden, start_of};
pub use self::discover::{inputs_in, inputs_under, is_stream, with_short_names};
pub use self::dropped::{is_dropped_path, typed_paths};
pub use self::left_out::{LeftOut, Reason};
pub use self::pairing::{AnswerPlace, Siblings, StoredOutput, has_input_word};
pub use self::stamp::{Stamp, stamp};
pub use self::walk::{Entry, natural_key, walk};
