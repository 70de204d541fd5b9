//! Finding the smallest input on which a program fails in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::FxBuildHasher;

use super::failure::Symptom;
use super::trial::{SharedCases, Tester, Trial, picked};
use crate::contract::{Case, CaseStream};
use crate::search::{Count, SolveContext, Stopped};

/// The run cost allowed for dropping cases, and again for simplifying them.
const BUDGET: usize = 400;
/// A batch of new cases starts with one, which is often enough, and grows by this factor.
const BATCH_GROWTH: usize = 4;
const MAX_BATCH: usize = 50;

/// The fewest of the user's own cases that were found to fail together.
pub enum Culprits {
    /// Their indices, in order.
    Cases(Vec<usize>),
    /// Any file with more cases than this fails.
    MoreThan(usize),
    /// The cases pass when they are run again.
    None,
}

pub struct Reduction {
    pub culprits: Culprits,
    pub smallest: Trial,
}

/// `given` is the user's own run, and `suspect` the index of the case that is most likely to blame.
pub fn reduce(
    tester: &Tester<'_>,
    given: Trial,
    symptom: Symptom,
    suspect: usize,
) -> Result<Reduction> {
    let cases = given.cases.clone();
    let weight = Weight::of(&cases, tester.context)?;
    let mut reducer = Reducer { tester, symptom, smallest: given, weight, passed: HashSet::new() };
    let culprits = reducer.find_culprits(&cases, suspect)?;
    if let Culprits::Cases(indices) = &culprits {
        reducer.simplify(&*cases[indices[0]])?;
    }
    Ok(Reduction { culprits, smallest: reducer.smallest })
}

/// How complex an input is, compared field by field. Every step lowers it, so reducing ends.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    cases: usize,
    breaks_constraints: bool,
    has_caveat: bool,
    difficulty: Count,
    bytes: usize,
    drawn_bytes: usize,
}

impl Weight {
    fn of(cases: &[Arc<dyn Case>], context: &SolveContext) -> Result<Self, Stopped> {
        let text: String = cases.iter().map(|case| case.input_text()).collect();
        let sum = |context: &SolveContext| cases.iter().map(|case| case.difficulty(context)).sum();
        let difficulty: Result<Count, _> = context.within_limit(sum)?;
        Ok(Self {
            cases: cases.len(),
            breaks_constraints: cases.iter().any(|case| case.constraint_violation().is_some()),
            has_caveat: cases.iter().any(|case| case.caveat().is_some()),
            difficulty: difficulty.unwrap_or(u128::MAX.into()),
            bytes: text.len(),
            drawn_bytes: text.bytes().filter(|&byte| byte != b'.').count(),
        })
    }
}

struct Reducer<'a> {
    tester: &'a Tester<'a>,
    symptom: Symptom,
    /// The lightest trial so far that has the symptom, and its weight.
    smallest: Trial,
    weight: Weight,
    /// The hashes of the inputs that did not show the symptom.
    passed: HashSet<u64>,
}

impl Reducer<'_> {
    /// Runs `cases`, and updates `smallest`. Returns the index of the first with the symptom.
    fn failing_index(&mut self, cases: &[Arc<dyn Case>]) -> Result<Option<usize>> {
        let text = self.tester.spacing.write(&*self.tester.puzzle, cases);
        let hash = FxBuildHasher.hash_one(&text);
        if self.passed.contains(&hash) {
            return Ok(None);
        }
        let trial = self.tester.run_text(cases, text.into_bytes())?;
        let Some(failed) = trial.failure(self.symptom) else {
            self.passed.insert(hash);
            return Ok(None);
        };
        if cases.len() <= self.weight.cases {
            let weight = Weight::of(cases, self.tester.context)?;
            if weight < self.weight {
                (self.smallest, self.weight) = (trial, weight);
            }
        }
        Ok(Some(failed.index()))
    }

    fn fails(&mut self, cases: &[Arc<dyn Case>]) -> Result<bool> {
        Ok(self.failing_index(cases)?.is_some())
    }

    /// Finds the fewest of `cases` that still fail. All of them together are known to fail.
    fn find_culprits(&mut self, cases: &[Arc<dyn Case>], suspect: usize) -> Result<Culprits> {
        if cases.len() == 1 || self.fails(&cases[suspect..=suspect])? {
            return Ok(Culprits::Cases(vec![suspect]));
        }
        let Some(length) = self.shortest_failing_start(cases, suspect)? else {
            return Ok(Culprits::None);
        };
        let last = length - 1;
        if last == 0 || self.fails(&cases[last..length])? {
            return Ok(Culprits::Cases(vec![last]));
        }
        let all: Vec<usize> = (0..length).collect();
        if self.weight.cases == 1 {
            return Ok(Culprits::Cases(all));
        }
        if length > 2 && self.fails(&cases[last - 1..length])? {
            return Ok(Culprits::Cases(vec![last - 1, last]));
        }
        // A second answer that is always wrong is better described as state that is carried over.
        let is_second_answer = length == 2 && self.symptom == Symptom::Wrong;
        // Output that is malformed only with several cases points to headings, not a case limit.
        if !is_second_answer
            && self.symptom != Symptom::Malformed
            && self.allows_only(last, cases)?
        {
            return Ok(Culprits::MoreThan(last));
        }
        let has_budget = self.tester.budget(BUDGET);
        let fails = |kept: &[usize]| Ok(has_budget() && self.fails(&picked(cases, kept))?);
        Ok(Culprits::Cases(fewest_that_fail(all, 2, fails)?))
    }

    /// Bisects for a prefix length that fails while one case fewer passes. `None` if all pass.
    fn shortest_failing_start(
        &mut self,
        cases: &[Arc<dyn Case>],
        suspect: usize,
    ) -> Result<Option<usize>> {
        let mut passing = 0;
        let mut failing = cases.len();
        // If the suspect is to blame, two runs settle it.
        let mut guesses = [suspect + 1, suspect].into_iter();
        while passing + 1 < failing {
            let guess = guesses.find(|guess| (passing + 1..failing).contains(guess));
            let length = guess.unwrap_or(passing.midpoint(failing));
            if self.fails(&cases[..length])? {
                failing = length;
            } else {
                passing = length;
            }
        }
        Ok((failing < cases.len() || self.fails(cases)?).then_some(failing))
    }

    /// Whether files of filler cases also pass with `most` cases and fail with more.
    fn allows_only(&mut self, most: usize, given: &[Arc<dyn Case>]) -> Result<bool> {
        let fillers = fillers(&*given[0], self.tester.context)?;
        for filler in &fillers {
            let copies = |count: usize| vec![filler.clone(); count];
            if !self.fails(&copies(most + 1))?
                || !self.tester.run(&copies(most))?.has_passed()
                || !self.fails(&copies(given.len().max(most + 2)))?
            {
                return Ok(false);
            }
        }
        Ok(!fillers.is_empty())
    }

    /// Tries the simplest cases similar to `like`, and then shrinks the smallest failure.
    fn simplify(&mut self, like: &dyn Case) -> Result<()> {
        let tester = self.tester;
        let has_budget = tester.budget(BUDGET);
        self.try_each(like.simplest_cases(tester.context), &has_budget)?;
        while let [case] = &self.smallest.cases.clone()[..]
            && self.try_each(case.shrink(tester.context), &has_budget)?
        {}
        Ok(tester.context.check_cancelled()?)
    }

    /// Tries `candidates` until one gives a smaller failure, and returns whether one did.
    fn try_each(
        &mut self,
        mut candidates: CaseStream<'_>,
        has_budget: &impl Fn() -> bool,
    ) -> Result<bool> {
        let before = self.weight.clone();
        let most_cases = self.tester.puzzle.spec().max_contest_cases.min(MAX_BATCH);
        let context = self.tester.context;
        let is_lighter = |case: &Arc<dyn Case>| {
            Weight::of(std::slice::from_ref(case), context).is_ok_and(|weight| weight < before)
        };
        let mut size = 1;
        while has_budget() {
            let batch: SharedCases = candidates.by_ref().filter(is_lighter).take(size).collect();
            if batch.is_empty() {
                break;
            }
            if let Some(suspect) = self.failing_index(&batch)? {
                self.find_culprits(&batch, suspect)?;
            }
            if self.weight < before {
                return Ok(true);
            }
            size = most_cases.min(size * BATCH_GROWTH);
        }
        Ok(false)
    }
}

/// Up to two simple cases similar to `like`: one with a solution, and one without.
pub fn fillers(like: &dyn Case, context: &SolveContext) -> Result<SharedCases, Stopped> {
    let mut fillers = [None, None];
    for case in like.simplest_cases(context) {
        let has_none = case.count(context)? == Count::ZERO;
        fillers[usize::from(has_none)].get_or_insert(case);
        if fillers.iter().all(Option::is_some) {
            break;
        }
    }
    Ok(fillers.into_iter().flatten().collect())
}

/// Removes chunks of `kept` while the rest still `fails`, halving the chunk size down to one item.
/// Keeps at least `least` items.
pub fn fewest_that_fail(
    mut kept: Vec<usize>,
    least: usize,
    mut fails: impl FnMut(&[usize]) -> Result<bool>,
) -> Result<Vec<usize>> {
    let mut length = kept.len().div_ceil(2);
    while kept.len() > least {
        let before = kept.len();
        let mut start = 0;
        while start < kept.len() {
            let fewer = [&kept[..start], &kept[kept.len().min(start + length)..]].concat();
            if fewer.len() >= least && fails(&fewer)? {
                kept = fewer;
            } else {
                start += length;
            }
        }
        if length == 1 && kept.len() == before {
            break;
        }
        length = length.div_ceil(2);
    }
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_items_that_a_failure_needs_are_kept() {
        let fails = |kept: &[usize]| Ok([3, 17, 40].iter().all(|item| kept.contains(item)));
        assert_eq!(fewest_that_fail((0..50).collect(), 1, fails).unwrap(), [3, 17, 40]);
        assert_eq!(fewest_that_fail((0..50).collect(), 2, |_| Ok(true)).unwrap().len(), 2);
    }
}
