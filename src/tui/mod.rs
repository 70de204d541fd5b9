//! The browser. One channel brings keys, jobs' reports and signals to one loop, which updates the
//! state, carries out the effects, and draws when something has changed.

mod event_loop;
mod jobs;
mod keymap;
mod layout;
mod model;
mod terminal;
#[cfg(test)]
mod tests;
mod update;
mod widgets;

pub use self::event_loop::run;
pub use self::model::Options;
pub use self::terminal::hold_back_stop_signals;
