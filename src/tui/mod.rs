//! The browser. One channel brings keys, workers' events and signals to one loop, which updates the state,
//! hands out the effects, and draws when something has changed.

mod action;
mod banner;
mod case_layout;
mod case_list;
mod editing;
mod editor;
mod effects;
mod event_loop;
mod filter;
mod hints;
mod judged_output;
mod key_handling;
mod keyboard;
mod keys;
mod loaded_file;
mod lookahead;
mod message;
mod mouse;
mod overview;
mod pacer;
mod panes;
mod playback;
mod progress;
mod prompt;
mod run_view;
mod scroll;
mod signals;
mod state;
mod tab;
mod terminal;
#[cfg(test)]
mod tests;
mod unsaved;
mod widgets;
mod workers;

pub use self::effects::Options;
pub use self::event_loop::run;
pub use self::signals::hold_back_stop_signals;
pub use self::workers::ReadOptions;
