//! Models of mistaken programs: a puzzle's rules with one change.

use std::sync::Arc;

use num_bigint::BigInt;

use super::case::Case;
use super::cause::Cause;
use super::claim::OutputPicture;
use super::diagnosis::Witness;
use super::random::Random;
use crate::search::{Count, SolveContext, Stopped};

/// A hypothesis about a program, which predicts its exact answers.
///
/// Its methods only receive cases of its own puzzle. `right` is the case's true answer. If the
/// puzzle's answers are not counts, `right` and the prediction are 1 for possible and 0 otherwise.
pub trait ChangedRule: Send + Sync {
    /// The cause, and a clause that says what such a program does. Rules may share a clause.
    fn describe(&self) -> (Cause, String);

    /// The answer that such a program gives, or `None` if the rule cannot predict this case.
    fn predict(
        &self,
        case: &dyn Case,
        right: &Count,
        context: &SolveContext,
    ) -> Result<Option<BigInt>, Stopped>;

    /// Whether `predict` is fast on this case. It is decided by the case's size, not by timing, so
    /// that every machine tests the same cases.
    fn is_quick(&self, _case: &dyn Case, _right: &Count) -> bool {
        true
    }

    /// Whether such a program may draw this picture.
    fn allows(&self, _picture: &dyn OutputPicture) -> bool {
        true
    }

    /// A solution that such a program misses, invents or repeats.
    fn witness(&self, _case: &dyn Case, _: &SolveContext) -> Result<Option<Witness>, Stopped> {
        Ok(None)
    }

    /// A random case in the format of `like`, on which such a program narrowly finds or misses a
    /// solution. Needed when the program would find no solution on most random cases.
    fn borderline_case(&self, _like: &dyn Case, _: &mut Random) -> Option<Arc<dyn Case>> {
        None
    }
}

pub type ChangedRules = Vec<Arc<dyn ChangedRule>>;

/// Hides the type of a puzzle's changed rules.
pub fn shared_rules<R: ChangedRule + 'static>(rules: impl IntoIterator<Item = R>) -> ChangedRules {
    rules.into_iter().map(|rule| Arc::new(rule) as _).collect()
}

/// A program's answer to one case.
pub struct Observed<'a> {
    pub case: &'a dyn Case,
    pub right: &'a Count,
    pub claimed: &'a BigInt,
}

/// The next step in working out a changed rule from a program's answers.
pub enum Inference {
    /// The program's answers to these cases are needed next.
    Ask(Vec<Arc<dyn Case>>),
    /// A rule fitted to the answers so far. Only new cases can confirm it.
    Rule(Arc<dyn ChangedRule>),
    Nothing,
}
