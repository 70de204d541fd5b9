//! What other threads send to the main loop.

use std::time::Instant;

use crate::tui::jobs::JobEvent;
use crate::tui::keymap::Key;

pub enum Message {
    /// A key as it was read, and when.
    Key(Key, Instant),
    Paste(String),
    Job(JobEvent),
    Resized,
    /// SIGTSTP, from Ctrl-Z or from outside.
    Stop,
    Continued,
    Ended(i32),
}
