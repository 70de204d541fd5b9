//! Finding, pairing and saving the user's files.

mod complete;
mod discover;
mod dropped;
mod pairing;
pub mod recovery;
pub mod save;
mod stamp;
mod walk;

pub use self::complete::complete_path;
pub use self::discover::{inputs_in, inputs_under, with_short_names};
pub use self::dropped::{is_dropped_path, typed_paths};
pub use self::pairing::{Siblings, StoredOutput, answer_path, is_a_program};
pub use self::stamp::{Stamp, stamp};
pub use self::walk::{Entry, walk};
