//! Drawing the state. Nothing here changes it.

mod editor_pane;
mod gallery;
mod help;
mod hint_line;
mod main_pane;
mod program_table;
mod rules_page;
mod run_pane;
mod screen;
mod scrollbar;
mod short_name;
mod sidebar;
mod status_line;
mod summary;
mod timeline;
mod verdict_cell;

pub use self::screen::draw_screen;
