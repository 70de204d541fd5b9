//! Finding, pairing and saving the user's files.

mod complete;
mod discover;
mod pairing;
pub mod recovery;
pub mod save;
mod stamp;

pub use self::complete::{complete_path, expand_home};
pub use self::discover::{inputs_in, inputs_under, with_short_names};
pub use self::pairing::{Siblings, is_a_program};
pub use self::stamp::{Stamp, stamp};
