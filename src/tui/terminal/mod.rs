//! The terminal and the process: raw mode, signals, bytes to keys, and when to draw.

mod clipboard;
mod guard;
pub mod keyboard;
mod message;
mod pacer;
pub mod signals;
mod unsaved;

pub use self::guard::TerminalGuard;
pub use self::keyboard::EscapeJoiner;
pub use self::message::Message;
pub use self::pacer::{Pacer, RedrawReason};
pub use self::signals::hold_back_stop_signals;
pub use self::unsaved::UnsavedDrafts;
