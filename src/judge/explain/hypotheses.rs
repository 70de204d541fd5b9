//! The changed rules that give every answer seen so far, and whether that could be chance.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::Zero;

use super::count_rules::CountRule;
use super::evidence::Observation;
use super::finding::{AnswerCount, Finding, RuleFit};
use crate::contract::{Case, ChangedRule, Puzzle, shared_rules};
use crate::search::{Count, SolveContext, Stopped};

/// A rule is named only if a guess would give its answers less than once in a million tries.
const MIN_BITS: f64 = 20.0;

struct Hypothesis {
    rule: Arc<dyn ChangedRule>,
    /// The indices of the observations that it was tried on.
    fits: Vec<usize>,
}

pub struct Hypotheses {
    /// The hypotheses that no observation has refuted.
    survivors: Vec<Hypothesis>,
    pub observations: Vec<Observation>,
    /// The observations that have refuted a rule.
    pub refutations: Vec<Observation>,
}

impl Hypotheses {
    /// Every known rule that fits the `observations`, and gives a wrong answer among them.
    pub fn fitting(
        puzzle: &dyn Puzzle,
        observations: Vec<Observation>,
        context: &SolveContext,
    ) -> Result<Self, Stopped> {
        let mut hypotheses = Self { survivors: Vec::new(), observations, refutations: Vec::new() };
        let count_rules = shared_rules(CountRule::all(puzzle, &[8, 16, 32, 64]));
        hypotheses.add(
            [puzzle.common_mistakes(), count_rules, puzzle.uncommon_mistakes()].concat(),
            context,
        )?;
        Ok(hypotheses)
    }

    pub fn add(
        &mut self,
        rules: Vec<Arc<dyn ChangedRule>>,
        context: &SolveContext,
    ) -> Result<(), Stopped> {
        let mut new: Vec<Hypothesis> =
            rules.into_iter().map(|rule| Hypothesis { rule, fits: Vec::new() }).collect();
        for index in 0..self.observations.len() {
            new = self.sift(new, index, context)?;
        }
        new.retain(|each| each.fits.iter().any(|&index| self.observations[index].is_wrong));
        self.survivors.extend(new);
        Ok(())
    }

    pub fn test(&mut self, seen: Observation, context: &SolveContext) -> Result<(), Stopped> {
        self.observations.push(seen);
        let survivors = std::mem::take(&mut self.survivors);
        self.survivors = self.sift(survivors, self.observations.len() - 1, context)?;
        Ok(())
    }

    /// Drops the `hypotheses` that the observation at `index` refutes.
    fn sift(
        &mut self,
        hypotheses: Vec<Hypothesis>,
        index: usize,
        context: &SolveContext,
    ) -> Result<Vec<Hypothesis>, Stopped> {
        let seen = &self.observations[index];
        let mut survivors = Vec::new();
        let before = hypotheses.len();
        for mut hypothesis in hypotheses {
            let fits = match &seen.picture {
                Some(picture) => Some(hypothesis.rule.allows(&**picture)),
                None => prediction(&*hypothesis.rule, seen.case(), &seen.right, context)?
                    .map(|predicted| predicted == seen.claimed),
            };
            hypothesis.fits.extend(fits.map(|_| index));
            if fits != Some(false) {
                survivors.push(hypothesis);
            }
        }
        if survivors.len() < before {
            self.refutations.push(seen.clone());
        }
        Ok(survivors)
    }

    pub fn rules(&self) -> impl Iterator<Item = &Arc<dyn ChangedRule>> {
        self.survivors.iter().map(|hypothesis| &hypothesis.rule)
    }

    /// Whether all surviving rules have the same description.
    pub fn all_agree(&self) -> bool {
        let first = self.rules().next().map(|rule| rule.describe());
        self.rules().all(|rule| Some(rule.describe()) == first)
    }

    /// Whether chance cannot explain how well the first survivor fits the observations
    /// from `start`.
    pub fn is_strong(&self, start: usize) -> bool {
        bits(self.fitted(start..usize::MAX)) >= MIN_BITS
    }

    /// The finding, if the survivors agree and chance is ruled out. `given` is the range of the
    /// user's observations. If new ones start at `predicted`, only those count as support.
    pub fn finding(&self, given: Range<usize>, predicted: Option<usize>) -> Option<Finding> {
        if !self.all_agree() || !self.is_strong(predicted.unwrap_or(0)) {
            return None;
        }
        let rule = self.rules().next()?.clone();
        let (cause, summary) = rule.describe();
        let predicted = predicted.map(|start| self.count(start..usize::MAX)).unwrap_or_default();
        Some(Finding {
            cause,
            summary,
            fit: Some(RuleFit { rule, given: self.count(given), predicted }),
        })
    }

    /// How many of the observations in `range` the first survivor was tried on.
    pub fn count(&self, range: Range<usize>) -> AnswerCount {
        AnswerCount {
            all: self.fitted(range.clone()).count(),
            wrong: self.fitted(range).filter(|seen| seen.is_wrong).count(),
        }
    }

    /// The observations in `range` that the first survivor was tried on.
    fn fitted(&self, range: Range<usize>) -> impl Iterator<Item = &Observation> {
        let fits = self.survivors.first().into_iter().flat_map(|hypothesis| &hypothesis.fits);
        fits.filter(move |index| range.contains(index)).map(|&index| &self.observations[index])
    }
}

/// `None` if the rule says nothing about the case, or would take too long.
pub fn prediction(
    rule: &dyn ChangedRule,
    case: &dyn Case,
    right: &Count,
    context: &SolveContext,
) -> Result<Option<BigInt>, Stopped> {
    context.check_cancelled()?;
    if rule.is_quick(case, right) { rule.predict(case, right, context) } else { Ok(None) }
}

/// The bits needed to guess which cases are wrong and what the wrong answers are, given the right
/// ones. Repeated cases count once, and so do repeated wrong numbers.
fn bits<'a>(observations: impl Iterator<Item = &'a Observation>) -> f64 {
    let mut texts = HashSet::new();
    // A right answer of 0 is no evidence, since nearly every mistake gives it too.
    let with_listener: Vec<&Observation> = observations
        .filter(|seen| seen.is_wrong || !seen.claimed.is_zero())
        .filter(|seen| texts.insert(seen.case().input_text()))
        .collect();
    let wrong: Vec<&Observation> =
        with_listener.iter().copied().filter(|seen| seen.is_wrong).collect();
    // An illegal picture that the rule allows is direct evidence.
    if wrong.iter().any(|seen| seen.picture.is_some()) {
        return MIN_BITS;
    }
    let mut times: BTreeMap<&BigInt, usize> = BTreeMap::new();
    for seen in &wrong {
        *times.entry(&seen.claimed).or_default() += 1;
    }
    // The ways to split the cases into a right group and a group for each wrong number.
    let groups = times.values().copied().chain([with_listener.len() - wrong.len()]);
    let in_dealing =
        log2_of_factorial(with_listener.len()) - groups.map(log2_of_factorial).sum::<f64>();
    let in_numbers: u64 = times.keys().map(|number| number.bits().saturating_sub(1)).sum();
    in_dealing + in_numbers as f64
}

fn log2_of_factorial(number: usize) -> f64 {
    (2..=number).map(|factor| (factor as f64).log2()).sum()
}
