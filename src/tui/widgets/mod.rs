//! Drawing the state. Nothing here changes it.

mod editor_pane;
mod file_verdict;
mod gallery;
pub mod help;
mod hint_line;
pub mod main_pane;
mod program_table;
mod run_pane;
mod screen;
mod sidebar;
mod status_line;
mod timeline;

pub use self::screen::draw_screen;
