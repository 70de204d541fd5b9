//! A scene as a standalone SVG.

mod board;
mod document;
mod text;

pub use self::document::document;
