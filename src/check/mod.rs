//! Judging a program's output, case by case.
//!
//! An output is first read into a claim for each case. A claim and the case's
//! true answer then give a verdict, so verdicts can appear as the answers do.

mod bare;
mod headed;
mod headings;
mod reader;
mod replies;
mod verdict;

pub use replies::{Replies, Strictness};
pub use verdict::{Judgement, Verdict};

use crate::engine::{Engine, Stopped};
use crate::puzzle::{Answer, InputFile};

/// The true answer of every case.
pub fn truths(file: &InputFile, engine: &Engine) -> Result<Vec<Answer>, Stopped> {
    let blocks = engine.map_blocks(0..file.len(), |block, engine| {
        block.map(|index| file.case(index).solve(engine)).collect::<Result<Vec<_>, _>>()
    })?;
    Ok(blocks.concat())
}
