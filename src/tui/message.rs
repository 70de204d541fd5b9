//! What other threads send to the main loop.

use std::time::Instant;

use super::keys::Key;
use super::state::Event;

pub enum Message {
    /// A key as it was read, and when.
    Key(Key, Instant),
    Paste(String),
    Event(Event),
    Clipboard(String),
    Resized,
    /// SIGTSTP, from Ctrl-Z or from outside.
    Stop,
    Continued,
    Ended(i32),
}
