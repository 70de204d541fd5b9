//! Scenes as terminal cells, as text for the scrollback, and as SVG. No puzzle is known here.

pub mod ansi;
mod ascii;
mod backend;
mod blocks;
mod board_widget;
mod depth;
mod layout;
mod legend;
mod outline;
mod pairs;
mod palette;
mod panels;
mod placement;
mod planner;
pub mod prose;
mod rulers;
mod sample;
mod scale;
mod scene_widget;
pub mod scrollback;
pub mod svg;
mod theme;

pub use self::ascii::to_ascii;
pub use self::backend::CompactBackend;
pub use self::board_widget::BoardWidget;
pub use self::depth::{Depth, may_be_gnu_screen};
pub use self::layout::{PaneBorder, SceneLayout, SceneOptions, TextLines};
pub use self::palette::GROUND;
pub use self::scale::Viewport;
pub use self::scene_widget::SceneWidget;
pub use self::svg::{Page, document};
pub use self::theme::Theme;

#[cfg(test)]
pub use self::ansi::Encoder;
