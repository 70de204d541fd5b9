//! Scenes as terminal cells, as text for the scrollback, and as SVG. No puzzle is known here.

pub mod ansi;
mod backend;
mod blocks;
mod board_widget;
mod layout;
mod outline;
pub mod prose;
mod sample;
mod scale;
mod scene_widget;
pub mod scrollback;
pub mod svg;
mod theme;

pub use self::backend::CompactBackend;
pub use self::layout::{SceneLayout, least_size};
pub use self::scale::Viewport;
pub use self::scene_widget::SceneWidget;
pub use self::theme::{Depth, Theme, to_ascii};
