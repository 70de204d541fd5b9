//! A puzzle's rules as a program with one mistake has them.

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
/// It is only given cases of its own puzzle. `right` is the case's true answer. Where answers are
/// verdicts and not counts, it and the prediction are 1 for possible.
pub trait ChangedRule: Send + Sync {
    /// With what such a program does, as a clause. Rules that differ only in a detail that the
    /// clause leaves out have the same one.
    fn describe(&self) -> (Cause, String);

    /// `None` if the rule says nothing about this case.
    fn predict(
        &self,
        case: &dyn Case,
        right: &Count,
        context: &SolveContext,
    ) -> Result<Option<BigInt>, Stopped>;

    /// Whether a prediction takes only a moment. This goes by the case's size and not by a clock,
    /// so that every machine tests the same cases.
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

    /// A random case of the same form as `like`, on which such a program only just finds a
    /// solution or only just misses it. It is for rules that leave few random cases a solution.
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
    /// The answers to these cases would tell more.
    Ask(Vec<Arc<dyn Case>>),
    /// It has been fitted to the answers, so only new cases can support it.
    Rule(Arc<dyn ChangedRule>),
    Nothing,
}
