//! Choosing the inputs of a test set, so that its small ones catch every known mistake.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::explain::Hypothesis;
use crate::contract::{Case, InputFile, InputSize, Puzzle, Random};
use crate::search::{SolveContext, Stopped};

/// So many small inputs are tried, at most.
const MAX_CANDIDATES: usize = 600;
/// A program that is mistaken in a like way may slip past one file, so each mistake gets two.
const FILES_PER_MISTAKE: usize = 2;

pub struct TestInput {
    pub file: InputFile,
    /// The causes that it is known to catch. Large inputs are not tried.
    pub catches: BTreeSet<&'static str>,
}

pub struct TestSet {
    /// The smallest first.
    pub inputs: Vec<TestInput>,
    /// The mistakes that no small input was found to catch, as clauses.
    pub uncaught: Vec<String>,
}

impl TestSet {
    /// The same for a `seed` on every machine.
    pub fn new(
        puzzle: &Arc<dyn Puzzle>,
        seed: u64,
        context: &SolveContext,
    ) -> Result<Self, Stopped> {
        let mut mistakes = Hypothesis::all(&**puzzle);
        mistakes.retain(Hypothesis::matters_in_the_contest);
        let plan = puzzle.plan_test_set(&mut Random::new(seed), context)?;
        let planned = plan.small.len();
        let others = puzzle.stress_inputs(Some(InputSize::Small), Random::new(seed), context);
        let candidates = plan.small.into_iter().map(Ok).chain(others.take(MAX_CANDIDATES));
        let mut files_for = vec![0; mistakes.len()];
        let mut inputs = Vec::new();
        for (number, cases) in candidates.enumerate() {
            let cases = cases?;
            let wanted =
                Vec::from_iter((0..mistakes.len()).filter(|&at| files_for[at] < FILES_PER_MISTAKE));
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
                let catches = caught.into_iter().map(|at| mistakes[at].cause()).collect();
                inputs.push(TestInput {
                    file: InputFile::from_cases(puzzle.clone(), cases),
                    catches,
                });
            }
        }
        for cases in plan.large {
            let file = InputFile::from_cases(puzzle.clone(), cases);
            inputs.push(TestInput { file, catches: BTreeSet::new() });
        }
        inputs.sort_by_key(|input| input.file.source.text().len());
        let uncaught = mistakes.iter().zip(files_for).filter(|&(_, files)| files == 0);
        let mut uncaught = Vec::from_iter(uncaught.map(|(mistake, _)| mistake.summary(&**puzzle)));
        uncaught.dedup();
        Ok(Self { inputs, uncaught })
    }
}

/// Those of the `wanted` indices into `mistakes` that get one of the `cases` wrong.
fn caught_by(
    cases: &[Arc<dyn Case>],
    wanted: Vec<usize>,
    mistakes: &[Hypothesis],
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
