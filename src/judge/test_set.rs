//! Choosing the inputs of a test set, so that its small ones catch every known mistake.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::explain::CountRule;
use crate::contract::{
    Case, ChangedRule, InputFile, InputSize, Puzzle, Random, SpeedTest, shared_rules,
};
use crate::search::{SolveContext, Stopped};

/// The most random small inputs that are tried.
const MAX_CANDIDATES: usize = 600;
/// A variant of a mistake may pass one file, so each mistake gets two.
const FILES_PER_MISTAKE: usize = 2;

pub struct TestInput {
    pub file: InputFile,
    /// The names of the causes that this input is known to catch. Empty for large inputs.
    pub catches: BTreeSet<&'static str>,
    pub slow_methods: &'static [&'static str],
}

pub struct TestSet {
    /// The smallest first, and then those that test speed.
    pub inputs: Vec<TestInput>,
    /// The mistakes that no small input was found to catch, as clauses.
    pub uncaught: Vec<String>,
}

impl TestSet {
    /// Builds the test set. A `seed` gives the same set on every machine.
    pub fn new(
        puzzle: &Arc<dyn Puzzle>,
        seed: u64,
        context: &SolveContext,
    ) -> Result<Self, Stopped> {
        let mistakes = KnownMistake::all(&**puzzle);
        let plan = puzzle.plan_test_set(&mut Random::new(seed), context)?;
        let planned = plan.small.len();
        let others = puzzle.stress_inputs(Some(InputSize::Small), Random::new(seed), context);
        let candidates = plan.small.into_iter().map(Ok).chain(others.take(MAX_CANDIDATES));
        let mut files_for = vec![0; mistakes.len()];
        let mut inputs = Vec::new();
        for (number, cases) in candidates.enumerate() {
            let cases = cases?;
            let wanted: Vec<_> =
                (0..mistakes.len()).filter(|&at| files_for[at] < FILES_PER_MISTAKE).collect();
            if wanted.is_empty() && number >= planned {
                break;
            }
            let is_needed = number < planned
                || !caught_by(&cases, wanted, &mistakes, &**puzzle, context)?.is_empty();
            if is_needed {
                let caught = caught_by(
                    &cases,
                    (0..mistakes.len()).collect(),
                    &mistakes,
                    &**puzzle,
                    context,
                )?;
                for &at in &caught {
                    files_for[at] += 1;
                }
                let catches =
                    caught.into_iter().map(|at| mistakes[at].rule.describe().0.name()).collect();
                inputs.push(TestInput {
                    file: InputFile::from_cases(puzzle.clone(), cases),
                    catches,
                    slow_methods: &[],
                });
            }
        }
        for cases in plan.large {
            let file = InputFile::from_cases(puzzle.clone(), cases);
            inputs.push(TestInput { file, catches: BTreeSet::new(), slow_methods: &[] });
        }
        inputs.sort_by_cached_key(|input| input.file.source.text().len());
        for SpeedTest { cases, slow_methods } in
            puzzle.speed_tests(&mut Random::new(seed), context)?
        {
            let file = InputFile::from_cases(puzzle.clone(), cases);
            inputs.push(TestInput { file, catches: BTreeSet::new(), slow_methods });
        }
        let uncaught = mistakes.iter().zip(files_for).filter(|&(_, files)| files == 0);
        let mut uncaught: Vec<_> = uncaught.map(|(mistake, _)| mistake.rule.describe().1).collect();
        uncaught.dedup();
        Ok(Self { inputs, uncaught })
    }
}

struct KnownMistake {
    rule: Arc<dyn ChangedRule>,
    /// A case with more solutions than this is not tried.
    max_solutions: u32,
}

impl KnownMistake {
    fn all(puzzle: &dyn Puzzle) -> Vec<Self> {
        // A puzzle's own rules enumerate the solutions, so they need a limit.
        let own =
            puzzle.common_mistakes().into_iter().map(|rule| Self { rule, max_solutions: 2_000 });
        // No count in the contest needs more than 20 bits, so wider types never overflow.
        let general = shared_rules(CountRule::all(puzzle, &[8, 16]));
        own.chain(general.into_iter().map(|rule| Self { rule, max_solutions: u32::MAX })).collect()
    }

    fn is_caught_by(
        &self,
        puzzle: &dyn Puzzle,
        case: &dyn Case,
        context: &SolveContext,
    ) -> Result<bool, Stopped> {
        let right = puzzle.spec().output.comparable(case.count(context)?);
        if right > self.max_solutions.into() {
            return Ok(false);
        }
        let predicted = self.rule.predict(case, &right, context)?;
        Ok(predicted.is_some_and(|predicted| predicted != right.into()))
    }
}

/// Those of the `wanted` indices into `mistakes` that get one of the `cases` wrong.
fn caught_by(
    cases: &[Arc<dyn Case>],
    wanted: Vec<usize>,
    mistakes: &[KnownMistake],
    puzzle: &dyn Puzzle,
    context: &SolveContext,
) -> Result<Vec<usize>, Stopped> {
    let mut caught = Vec::new();
    for at in wanted {
        for case in cases {
            if mistakes[at].is_caught_by(puzzle, &**case, context)? {
                caught.push(at);
                break;
            }
        }
    }
    Ok(caught)
}
