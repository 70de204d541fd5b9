//! What a puzzle provides for each case, a trait for each job.

use std::any::Any;
use std::iter;
use std::sync::Arc;

use serde_json::{Number, Value, json};

use super::answer::Answer;
use super::claim::{ParsedClaim, read_count};
use super::diagnosis::{ListComparison, PrintStatements, Role, Witness};
use super::draft::Draft;
use super::map::MapKey;
use super::outcome::Outcome;
use crate::input::{ParseError, Token, Tokens};
use crate::scene::{Animation, Board, Scene};
use crate::search::{Count, SolveContext, Stopped};
use crate::text::push_number;

/// One question of a puzzle.
pub trait Case: Solve + Print + Draw + Diagnose + Any + Send + Sync {
    /// The first of the contest's constraints that this case violates: its line from 0, and a message.
    fn constraint_violation(&self) -> Option<(usize, String)>;

    /// A copy to edit.
    fn draft(&self) -> Draft;

    /// Reads a program's `answer`, which may go on in the `rest` of its section, by the rules alone.
    fn read_claim(&self, answer: Token<'_>, _rest: Tokens<'_>) -> ParsedClaim {
        read_count(answer)
    }

    /// What makes a valid case a weaker counter-example, as a clause: some statements rule it out.
    fn caveat(&self) -> Option<String> {
        None
    }
}

impl dyn Case {
    /// For a puzzle's own code, which is never given the case of another.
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

    /// The case as one that has no solution, with any cells marked that show why.
    fn draw_unsolvable(&self, context: &SolveContext) -> Result<Scene, Stopped> {
        Ok(self.draw_input(context)?.first_scene())
    }

    /// The search that suits this case, as an index into the [`Spec`](super::Spec)'s methods.
    fn default_search_method(&self) -> usize {
        0
    }

    /// Records the start of a search, to be replayed.
    fn draw_search(&self, method: usize, context: &SolveContext) -> Result<Animation, Stopped>;

    /// Tiny boards with the case alone, for when it has no solution to show.
    fn draw_thumbnail(&self, context: &SolveContext) -> Result<Vec<Board>, Stopped>;

    /// The best solution that a search of this case had found when it was stopped.
    fn draw_best_known(&self) -> Option<Animation> {
        None
    }

    fn map_key(&self) -> Option<MapKey> {
        None
    }
}

/// Cases that are made as they are needed, the same on every machine. It ends if it is cancelled.
pub type CaseStream<'a> = Box<dyn Iterator<Item = Arc<dyn Case>> + 'a>;

/// The new cases have the same form as this one, so a program that reads it can read them.
pub trait Diagnose {
    /// A smaller failure has less of this, or else as much and a shorter text.
    fn difficulty(&self, _: &SolveContext) -> Result<Count, Stopped> {
        Ok(Count::ZERO)
    }

    /// Some new cases that are as simple as cases get, with and without a solution.
    fn simplest_cases<'a>(&'a self, _: &'a SolveContext) -> CaseStream<'a> {
        Box::new(iter::empty())
    }

    /// Cases that are this one with a change that may make it simpler, boldest first.
    fn shrink<'a>(&'a self, _: &'a SolveContext) -> CaseStream<'a> {
        Box::new(iter::empty())
    }

    /// New cases to test a changed rule on, which a plain program answers in a moment.
    fn other_cases<'a>(&'a self, _: &'a SolveContext) -> CaseStream<'a> {
        Box::new(iter::empty())
    }

    /// New cases that grow in one respect, to time a program on.
    fn scale<'a>(&'a self, _: &'a SolveContext) -> Option<Scale<'a>> {
        None
    }

    /// The true solution with this index, as one that a program misses.
    fn missed(&self, _index: usize, _: &SolveContext) -> Result<Option<Witness>, Stopped> {
        Ok(None)
    }

    /// For a case whose solutions a program can list.
    fn lists(&self) -> Option<&dyn Lists> {
        None
    }

    /// For a case whose solutions are sets of its pieces.
    fn piece_sets(&self) -> Option<&dyn PieceSets> {
        None
    }
}

pub struct Scale<'a> {
    /// The title of a table of the times.
    pub title: String,
    /// What the sizes measure, as a column's title.
    pub unit: &'static str,
    /// With their sizes, which rise.
    pub cases: Box<dyn Iterator<Item = (usize, Arc<dyn Case>)> + 'a>,
}

pub trait Lists {
    fn print_statements(&self) -> PrintStatements;

    /// Each of the `entries` is the text from one `solution` to the next.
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

    fn draw_set(&self, set: &[usize], role: Role, _: &SolveContext) -> Result<Witness, Stopped>;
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
