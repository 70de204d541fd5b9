//! Drawing the state. Nothing here changes it.

mod bars;
pub mod help;
pub mod main_pane;
mod screen;
mod sidebar;

pub use self::screen::draw_screen;
