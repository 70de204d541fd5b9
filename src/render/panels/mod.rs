//! The side panels that a scene may have.

mod list;
mod panel_widget;
mod sheet;
mod table;

pub use self::panel_widget::PanelWidget;
