//! Cutting an output into an answer for each case.

mod bare;
mod headed;
mod headings;
mod state;

pub use self::headings::Headings;
pub use self::state::{CaseOutput, Reader, Strictness};
