//! A scene as a standalone SVG.

mod board;
mod document;
mod page;
mod text;

pub use self::document::document;
pub use self::page::Page;
pub use self::text::escaped;
