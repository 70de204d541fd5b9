//! The traits that a puzzle implements for its cases.

use std::any::Any;
use std::iter;
use std::sync::Arc;

use serde_json::{Number, Value, json};

use super::answer::Answer;
use super::claim::{ParsedClaim, read_count};
use super::diagnosis::{ListComparison, PrintStatements, Witness, WitnessRole};
use super::draft::Draft;
use super::map::MapKey;
use super::outcome::Outcome;
use crate::input::{ParseError, Token, Tokens};
use crate::scene::{Animation, Board, Scene};
use crate::search::{Count, SolveContext, Stopped};
use crate::text::push_number;

/// One test case of a puzzle.
pub trait Case: Solve + Print + Draw + Diagnose + Any + Send + Sync {
    /// The first contest constraint that this case violates: a line index within it, and a message.
    fn constraint_violation(&self) -> Option<(usize, String)>;

    /// A copy to edit.
    fn draft(&self) -> Draft;

    /// Parses a program's `answer`, which may continue in `rest`, without solving the case.
    fn read_claim(&self, answer: Token<'_>, _rest: Tokens<'_>) -> ParsedClaim {
        read_count(answer)
    }

    /// Why this valid case is a weaker counter-example, as a clause: some versions of the problem
    /// statement forbid it.
    fn caveat(&self) -> Option<String> {
        None
    }
}

impl dyn Case {
    /// Downcasts to a puzzle's own case type. Panics if the case belongs to another puzzle.
    pub fn as_own<C: Case>(&self) -> &C {
        (self as &dyn Any).downcast_ref().expect("a puzzle is only given its own cases")
    }
}

pub trait Solve {
    /// The answer alone, which may be far quicker than the outcome.
    fn count(&self, context: &SolveContext) -> Result<Count, Stopped>;

    /// The answer with its solutions, or with the reason why there are none.
    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped>;
}

pub trait Print {
    /// The case in the contest's input format.
    fn input_text(&self) -> String;

    /// Appends what follows the case's heading in the contest's output, given its exact `answer`.
    fn write_answer(
        &self,
        answer: &Count,
        _context: &SolveContext,
        out: &mut Vec<u8>,
    ) -> Result<(), Stopped> {
        match u64::try_from(answer) {
            Ok(count) => push_number(out, count),
            Err(_) => out.extend(answer.to_string().bytes()),
        }
        out.push(b'\n');
        Ok(())
    }

    /// The fields that state `answer` in JSON.
    fn answer_json(&self, answer: &Answer) -> Value {
        match answer.exact() {
            Some(count) => json!({ "count": count.to_string().parse::<Number>().ok() }),
            None => json!({}),
        }
    }
}

pub trait Draw {
    /// The case as given.
    fn draw_input(&self, context: &SolveContext) -> Result<Animation, Stopped>;

    /// Draws a case that has no solution, marking any cells that show why.
    fn draw_unsolvable(&self, context: &SolveContext) -> Result<Scene, Stopped> {
        Ok(self.draw_input(context)?.first_scene())
    }

    /// The default method for this case, as an index into [`Spec::search_methods`](super::Spec).
    fn default_search_method(&self) -> usize {
        0
    }

    /// Records the start of a search, to be replayed.
    fn draw_search(&self, method: usize, context: &SolveContext) -> Result<Animation, Stopped>;

    /// A thumbnail of the input, for when there is no solution to show.
    fn draw_thumbnail(&self, context: &SolveContext) -> Result<Vec<Board>, Stopped>;

    /// The best solution that a search of this case had found when it was stopped.
    fn draw_best_known(&self) -> Option<Animation> {
        None
    }

    fn map_key(&self) -> Option<MapKey> {
        None
    }
}

/// Lazily generated cases, the same on every machine. The stream may end early if cancelled.
pub type CaseStream<'a> = Box<dyn Iterator<Item = Arc<dyn Case>> + 'a>;

/// Supplies `explain` with related cases. They have the same format as this case, so a program that
/// reads it can read them too.
pub trait Diagnose {
    /// Ranks failing cases during reduction: lower is simpler. Ties go to the shorter input.
    fn difficulty(&self, _: &SolveContext) -> Result<Count, Stopped> {
        Ok(Count::ZERO)
    }

    /// Minimal new cases, with and without a solution.
    fn simplest_cases<'a>(&'a self, _: &'a SolveContext) -> CaseStream<'a> {
        Box::new(iter::empty())
    }

    /// Variations of this case that may be simpler, the most promising first.
    fn shrink<'a>(&'a self, _: &'a SolveContext) -> CaseStream<'a> {
        Box::new(iter::empty())
    }

    /// New cases to test a changed rule on, easy enough for a naive program to answer quickly.
    fn other_cases<'a>(&'a self, _: &'a SolveContext) -> CaseStream<'a> {
        Box::new(iter::empty())
    }

    /// New cases that grow in one respect, to time a program on.
    fn scale<'a>(&'a self, _: &'a SolveContext) -> Option<SizeSeries<'a>> {
        None
    }

    /// The true solution at `index`, drawn as one that a program misses.
    fn missed(&self, _index: usize, _: &SolveContext) -> Result<Option<Witness>, Stopped> {
        Ok(None)
    }

    /// `Some` if a program's list of solutions can be compared with the true list.
    fn lists(&self) -> Option<&dyn Lists> {
        None
    }

    /// `Some` if each solution is a set of the case's pieces.
    fn piece_sets(&self) -> Option<&dyn PieceSets> {
        None
    }
}

pub struct SizeSeries<'a> {
    /// The title of a table of the times.
    pub title: String,
    /// What the sizes measure, as a column's title.
    pub unit: &'static str,
    /// Each case with its size, in ascending order of size.
    pub cases: Box<dyn Iterator<Item = (usize, Arc<dyn Case>)> + 'a>,
}

pub trait Lists {
    fn print_statements(&self) -> PrintStatements;

    /// Compares a program's solutions with the true ones. Each of `entries` is the output between
    /// one `solution` keyword and the next.
    fn compare(
        &self,
        entries: &[Tokens<'_>],
        _: &SolveContext,
    ) -> Result<Result<ListComparison, ParseError>, Stopped>;
}

/// A case from which pieces can be taken away. Pieces are numbered from zero.
pub trait PieceSets {
    fn piece_count(&self) -> usize;

    /// How many pieces a solution has.
    fn set_size(&self) -> usize;

    /// The fewest pieces that the contest allows.
    fn min_pieces(&self) -> usize;

    fn with_first(&self, pieces: usize) -> Arc<dyn Case>;

    /// A valid case in which only the `kept` pieces can be part of a solution.
    /// Every piece keeps its number.
    fn with_only(&self, kept: &[usize]) -> Arc<dyn Case>;

    fn draw_set(
        &self,
        set: &[usize],
        role: WitnessRole,
        _: &SolveContext,
    ) -> Result<Witness, Stopped>;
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
