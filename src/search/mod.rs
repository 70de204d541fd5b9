//! What all solvers share: their threads, cancellation, and the observer that watches them.

mod context;
mod observer;

pub use self::context::{CancelToken, SolveContext, Stopped};
pub use self::observer::{Event, NoObserver, Observer, SearchStats};
