//! From an event to the next state. Whatever needs a terminal, a file or a thread is returned as
//! an [`Effect`](super::model::Effect).

mod actions;
mod checking;
mod editing;
mod event;
mod explaining;
mod exporting;
mod files;
mod keys;
mod mouse;
mod reports;
mod schedule;
mod selection;

pub use self::event::{Event, POLL_INTERVAL, Urgency};
