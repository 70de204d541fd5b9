//! What all solvers share: their threads, cancellation, and the observer that watches them.

mod context;
mod observer;

pub use self::context::{Cancel, Engine, Stopped};
pub use self::observer::{Event, Observer, Tally, Unwatched};
