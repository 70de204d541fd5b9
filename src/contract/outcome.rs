//! The result of a case's search, from which its solutions are drawn and listed.

use serde_json::Value;

use super::answer::Answer;
use crate::scene::{Animation, Board};
use crate::search::{Count, SearchStats, SolveContext, Stopped, Undecided};
use crate::text::counted;

pub enum Outcome {
    Solved(Count, Box<dyn Solutions>),
    /// Why there is no solution, as a clause.
    Unsolvable(String),
    /// The search reached its time limit, perhaps with a solution that may not be the best.
    Undecided(Undecided, Option<Animation>),
}

impl Outcome {
    pub fn answer(&self) -> Answer {
        match self {
            Self::Solved(count, _) => Answer::Exact(count.clone()),
            Self::Unsolvable(_) => Answer::Exact(Count::ZERO),
            Self::Undecided(why, _) => Answer::Undecided(*why),
        }
    }
}

/// A case's solutions, in a fixed order and numbered from zero. There is at least one.
pub trait Solutions: Send {
    /// Searches until `wanted` solutions are known, or all are.
    fn find(&mut self, wanted: &Count, context: &SolveContext) -> Result<ListLength, Stopped>;

    /// Finds and counts every solution. The inner error says why the full list is impractical.
    fn find_all(&mut self, context: &SolveContext) -> Result<Result<Count, String>, Stopped> {
        Ok(Ok(self.find(&u64::MAX.into(), context)?.known))
    }

    /// A known solution, laid piece by piece.
    fn draw(&mut self, index: &Count, context: &SolveContext) -> Result<Animation, Stopped>;

    /// Tiny boards with the first solution.
    fn draw_thumbnail(&mut self, context: &SolveContext) -> Result<Vec<Board>, Stopped>;

    fn json(&mut self, index: &Count, context: &SolveContext) -> Result<Value, Stopped>;
}

/// How many solutions are known, and whether there may be more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListLength {
    pub known: Count,
    pub more: bool,
}

impl ListLength {
    /// A clause for a user who asked for a solution past the end of the list.
    pub fn describe_end(&self) -> String {
        let known = counted(&self.known, "solution");
        if self.more {
            format!("the list stops at {known}, and there may be more")
        } else {
            format!("this case has {known}")
        }
    }

    /// The index of the last known solution, or zero.
    pub fn last_index(&self) -> Count {
        self.known.clone().max(1_u8.into()) - 1_u8
    }
}

/// The fallback explanation for an unsolvable case. `lacking` names what was not found.
pub fn searched_in_vain(stats: SearchStats, lacking: &str) -> String {
    let tried = counted(stats.placements, "placement");
    let dead_ends = counted(stats.dead_ends, "dead end");
    format!("a complete search found no {lacking}: {tried} tried, {dead_ends}")
}
