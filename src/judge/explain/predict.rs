//! Testing changed rules on new cases, whose answers they must predict.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use num_bigint::BigInt;
use num_traits::Zero;

use super::evidence::Observation;
use super::finding::Finding;
use super::hypotheses::{Hypotheses, prediction};
use super::trial::{SharedCases, Tester, cases_in};
use crate::contract::{Case, ChangedRule, Inference, Observed, Random};
use crate::input::Source;

const BUDGET: usize = 150;
const MAX_BATCH: usize = 18;
/// The most new cases that are looked at, to find those worth running.
const MAX_CANDIDATES: usize = 600;
/// Stop seeking cases that a rule gets right after this many skips in a row: there may be none.
const MAX_PASSED_OVER: usize = 24;
const MAX_ROUNDS_OF_INFERENCE: usize = 16;

/// The most cases that are run again alone, to see whether earlier cases affect their answers.
const MAX_REPEATED: usize = 16;

/// How many more new cases to run, by the answer that the rule predicts. Telling rules apart takes
/// both cases that they get wrong and cases that they get right.
#[derive(Clone, Copy)]
struct Quota {
    wrong: usize,
    wrongly_zero: usize,
    right: usize,
    rightly_zero: usize,
}

const WANTED: Quota = Quota { wrong: 15, wrongly_zero: 15, right: 16, rightly_zero: 16 };
/// For a mistake that rarely shows, ruling out chance takes many right answers.
const WANTED_IF_RARE: Quota = Quota { wrong: 0, wrongly_zero: 0, right: 150, rightly_zero: 0 };
/// The fewest wrong answers to new cases that a rule must predict.
const MIN_WRONG: usize = 3;

/// The changed rule that reproduces the `given` and `smallest` observations, and then predicts the
/// program's answers to new cases similar to `like`.
pub fn confirmed_rule(
    tester: &Tester<'_>,
    mut given: Vec<Observation>,
    smallest: &[Observation],
    like: &dyn Case,
) -> Result<Option<Finding>> {
    let batch = tester.puzzle.spec().max_contest_cases.min(MAX_BATCH);
    let mut test = RuleTest::new(tester, &given, smallest, batch)?;
    if let Some(finding) = test.run(like)? {
        return Ok(Some(finding));
    }
    // State carried between cases could have refuted the true rule. If an answer changes when its
    // case runs alone, start again with only the first answer of each file.
    let refutations = test.hypotheses.refutations.iter().rev().filter(|seen| seen.index > 0);
    for seen in refutations.take(MAX_REPEATED) {
        let text = Source::new("", seen.file.extract(seen.index));
        let alone = tester.run(&cases_in(text, &tester.puzzle, tester.context)?)?.observations;
        if alone.iter().any(|again| again.claimed != seen.claimed) {
            given.retain(|seen| seen.index == 0);
            return RuleTest::new(tester, &given, &[smallest, &alone].concat(), 1)?.run(like);
        }
    }
    Ok(None)
}

struct RuleTest<'a> {
    tester: &'a Tester<'a>,
    hypotheses: Hypotheses,
    /// The indices of the observations that are from the user's files.
    given: Range<usize>,
    /// The most cases in one run.
    batch: usize,
    random: Random,
}

impl<'a> RuleTest<'a> {
    fn new(
        tester: &'a Tester<'a>,
        given: &[Observation],
        others: &[Observation],
        batch: usize,
    ) -> Result<Self> {
        // The smallest input comes first, since it refutes most rules at the least cost.
        let observations = [others, given].concat();
        let given = others.len()..observations.len();
        let hypotheses = Hypotheses::fitting(&*tester.puzzle, observations, tester.context)?;
        Ok(Self { tester, hypotheses, given, batch, random: Random::new(1) })
    }

    fn run(&mut self, like: &dyn Case) -> Result<Option<Finding>> {
        let has_budget = self.tester.budget(BUDGET);
        // Inference asks for too many answers to get them one run at a time.
        if self.batch > 1 {
            self.infer(&has_budget)?;
        }
        let start = self.hypotheses.observations.len();
        self.test_on_new_cases(like, WANTED, &has_budget)?;
        if self.hypotheses.count(start..usize::MAX).wrong < MIN_WRONG {
            return Ok(None);
        }
        if !self.hypotheses.is_strong(start) && self.batch > 1 {
            self.test_on_new_cases(like, WANTED_IF_RARE, &has_budget)?;
        }
        Ok(self.hypotheses.finding(self.given.clone(), Some(start)))
    }

    fn ask(&mut self, cases: &[Arc<dyn Case>]) -> Result<()> {
        for batch in cases.chunks(self.batch) {
            for seen in self.tester.run(batch)?.observations {
                self.hypotheses.test(seen, self.tester.context)?;
            }
        }
        Ok(())
    }

    /// Lets the puzzle infer a rule from the program's answers to cases that the puzzle chooses.
    fn infer(&mut self, has_budget: &impl Fn() -> bool) -> Result<()> {
        let Tester { puzzle, context, .. } = self.tester;
        for _ in (0..MAX_ROUNDS_OF_INFERENCE).take_while(|_| has_budget()) {
            let answers: Vec<Observed<'_>> = (self.hypotheses.observations.iter())
                .map(|seen| Observed {
                    case: seen.case(),
                    right: &seen.right,
                    claimed: &seen.claimed,
                })
                .collect();
            match puzzle.infer(&answers, &mut self.random, context)? {
                Inference::Ask(cases) => self.ask(&cases)?,
                Inference::Rule(rule) => return Ok(self.hypotheses.add(vec![rule], context)?),
                Inference::Nothing => break,
            }
        }
        Ok(())
    }

    fn test_on_new_cases(
        &mut self,
        like: &dyn Case,
        mut wanted: Quota,
        has_budget: &impl Fn() -> bool,
    ) -> Result<()> {
        let context = self.tester.context;
        let mut streams = [like.other_cases(context), like.simplest_cases(context)];
        let mut chosen = SharedCases::new();
        let mut passed_over = 0;
        for turn in (0..MAX_CANDIDATES).take_while(|_| has_budget()) {
            let rules: Vec<_> = self.hypotheses.rules().collect();
            // Many rules give wrong answers of one kind only, so half of those wanted will do.
            let has_wrong_side = wanted.wrong + wanted.wrongly_zero <= WANTED.wrong;
            let is_done = has_wrong_side && (wanted.right == 0 || passed_over >= MAX_PASSED_OVER);
            if rules.is_empty() || is_done && self.hypotheses.all_agree() {
                break;
            }
            // Each rule in turn is compared with the first. Half the cases are its borderline ones.
            let rules = [rules[0].clone(), rules[turn / 2 % rules.len()].clone()];
            let case = match turn % 4 {
                0 | 2 => rules[1].borderline_case(like, &mut self.random),
                1 => streams[0].next(),
                _ => streams[1].next(),
            };
            let Some(case) = case.or_else(|| streams[0].next()) else { continue };
            if case.caveat().is_none() && self.is_worth_running(&*case, &rules, &mut wanted)? {
                chosen.push(case);
                passed_over = 0;
            } else {
                passed_over += 1;
            }
            if chosen.len() == self.batch {
                self.ask(&std::mem::take(&mut chosen))?;
            }
        }
        if has_budget() { self.ask(&chosen) } else { Ok(()) }
    }

    /// Whether `case` is of a kind that is still `wanted`, or tells two rules apart.
    fn is_worth_running(
        &self,
        case: &dyn Case,
        [leader, rival]: &[Arc<dyn ChangedRule>; 2],
        wanted: &mut Quota,
    ) -> Result<bool> {
        let Tester { puzzle, context, .. } = self.tester;
        let right = puzzle.spec().output.comparable(case.count(context)?);
        let Some(predicted) = prediction(&**leader, case, &right, context)? else {
            return Ok(false);
        };
        let left = match (predicted == BigInt::from(right.clone()), predicted.is_zero()) {
            (false, false) => &mut wanted.wrong,
            (false, true) => &mut wanted.wrongly_zero,
            (true, false) => &mut wanted.right,
            (true, true) => &mut wanted.rightly_zero,
        };
        if *left > 0 {
            *left -= 1;
            return Ok(true);
        }
        if Arc::ptr_eq(leader, rival) {
            return Ok(false);
        }
        Ok(prediction(&**rival, case, &right, context)?.is_some_and(|other| other != predicted))
    }
}
