//! What each part of the screen holds, and where. Drawing and the mouse both work from this.

mod banner;
mod case_view;
mod editor;
mod help;
mod overview;
mod panes;
mod run_view;
mod sidebar;

pub use self::case_view::CaseLayout;
pub use self::editor::{EditorLayout, EditorWindow};
pub use self::help::HelpLayout;
pub use self::overview::OverviewLayout;
pub use self::panes::{MIN_SCREEN, Panes};
pub use self::run_view::RunView;
pub use self::sidebar::{SidebarLayout, SidebarLine};
