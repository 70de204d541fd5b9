//! What a puzzle provides for each case, a trait for each job.

use std::iter;
use std::sync::Arc;

use serde_json::{Value, json};

use super::claim::{ParsedClaim, read_count};
use super::draft::Draft;
use super::map::MapKey;
use super::outcome::Outcome;
use crate::input::{Token, Tokens};
use crate::scene::{Animation, Board};
use crate::search::{Count, SolveContext, Stopped};

/// One question of a puzzle.
pub trait Case: Solve + Print + Draw + Check + Send + Sync {
    /// What the contest promises of its cases and this one lacks, and on which of its lines, from 0.
    fn broken_promise(&self) -> Option<(usize, String)>;

    /// A copy to edit.
    fn draft(&self) -> Draft;

    /// What makes a valid case a weaker counter-example, as a clause: some statements rule it out.
    fn caveat(&self) -> Option<String> {
        None
    }

    /// Valid cases a little simpler than this one, boldest first.
    fn shrink(&self, _context: &SolveContext) -> Box<dyn Iterator<Item = Arc<dyn Case>> + '_> {
        Box::new(iter::empty())
    }
}

pub trait Solve {
    fn answer(&self, context: &SolveContext) -> Result<Count, Stopped>;

    /// What the answer would be [on another board](super::Puzzle::on_board).
    fn answer_on_board(&self, _side: usize, context: &SolveContext) -> Result<Count, Stopped> {
        self.answer(context)
    }

    /// The answer with its solutions, or with the reason why there are none.
    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped>;
}

pub trait Print {
    /// The case in the contest's input format.
    fn input_text(&self) -> String;

    /// Solves the case and appends the contest's output for it.
    fn write_output(
        &self,
        number: usize,
        context: &SolveContext,
        out: &mut Vec<u8>,
    ) -> Result<(), Stopped>;

    /// The fields that state `answer` in JSON.
    fn answer_json(&self, answer: &Count) -> Value {
        json!({ "count": answer.to_string().parse::<serde_json::Number>().ok() })
    }
}

pub trait Draw {
    /// The case as given.
    fn draw_input(&self, context: &SolveContext) -> Result<Animation, Stopped>;

    /// Solves the case and records how.
    fn draw_search(&self, context: &SolveContext) -> Result<Animation, Stopped>;

    /// Tiny boards with the first solution, or with the case if it has none.
    fn draw_thumbnail(&self, context: &SolveContext) -> Result<Vec<Board>, Stopped>;

    fn map_key(&self) -> Option<MapKey> {
        None
    }

    /// The picture that a program drew after its answer, with its mistakes marked.
    fn draw_output(&self, _answer: Token<'_>, _rest: Tokens<'_>) -> Option<Animation> {
        None
    }
}

/// The defaults suit a puzzle whose answer is a count.
pub trait Check {
    /// Reads a program's `answer`, which may go on in the `rest` of its section, by the rules alone.
    fn read_claim(&self, answer: Token<'_>, _rest: Tokens<'_>) -> ParsedClaim {
        read_count(answer)
    }
}

/// A file's cases, which need not be boxed one by one.
pub trait Cases: Send + Sync {
    fn len(&self) -> usize;
    fn case(&self, index: usize) -> &dyn Case;
    fn into_shared(self: Box<Self>) -> Vec<Arc<dyn Case>>;
}

impl<C: Case + 'static> Cases for Vec<C> {
    fn len(&self) -> usize {
        self.len()
    }

    fn case(&self, index: usize) -> &dyn Case {
        &self[index]
    }

    fn into_shared(self: Box<Self>) -> Vec<Arc<dyn Case>> {
        shared_cases(*self)
    }
}

impl Cases for Vec<Arc<dyn Case>> {
    fn len(&self) -> usize {
        self.len()
    }

    fn case(&self, index: usize) -> &dyn Case {
        &*self[index]
    }

    fn into_shared(self: Box<Self>) -> Vec<Arc<dyn Case>> {
        *self
    }
}

/// Hides the type of a puzzle's cases.
pub fn shared_cases<C: Case + 'static>(cases: impl IntoIterator<Item = C>) -> Vec<Arc<dyn Case>> {
    cases.into_iter().map(|case| Arc::new(case) as _).collect()
}
