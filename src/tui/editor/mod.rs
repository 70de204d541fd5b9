//! Editing a case: the draft with its cursor and history, its keys, and its picture.

mod bindings;
mod layout;
mod model;

pub use self::bindings::EditAction;
pub use self::layout::{EditorLayout, Window};
pub use self::model::{Editor, Revision};
