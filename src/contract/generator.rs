//! What a puzzle provides for `generate` and `stress`.

use std::sync::Arc;

use super::case::Case;
use super::random::Random;
use crate::input::limits;
use crate::search::{SolveContext, Stopped};

/// The rounds in one cycle of `stress`, which grows from tiny inputs to the contest's limits.
pub const STRESS_CYCLE: usize = 200;

/// The cases of one input.
pub type Generated = Result<Vec<Arc<dyn Case>>, Stopped>;

pub trait Generator {
    /// The most cases that may be asked for.
    fn max_generated(&self) -> usize {
        limits::CASES
    }

    /// Random cases for one input, among them some that catch faulty programs.
    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        context: &SolveContext,
    ) -> Generated;

    /// Every possible case, if there are few enough to list.
    fn every_case(&self) -> Option<Vec<Arc<dyn Case>>> {
        None
    }

    /// The inputs that a test set always has. More small ones are taken from those of `stress`.
    fn plan_test_set(
        &self,
        random: &mut Random,
        context: &SolveContext,
    ) -> Result<TestPlan, Stopped>;

    /// Inputs within the contest's limits, on which the usual slow methods are at their worst.
    fn speed_tests(
        &self,
        random: &mut Random,
        context: &SolveContext,
    ) -> Result<Vec<SpeedTest>, Stopped>;

    /// An endless stream of inputs for `stress`. If `size` is `None`, they grow.
    fn stress_inputs<'a>(
        &'a self,
        size: Option<InputSize>,
        random: Random,
        context: &'a SolveContext,
    ) -> Box<dyn Iterator<Item = Generated> + 'a>;
}

pub struct SpeedTest {
    pub cases: Vec<Arc<dyn Case>>,
    /// The programs in `tests/slow/` that take 20 times as long on this input as a good one.
    pub slow_methods: &'static [&'static str],
}

/// The inputs of a test set, each as a list of cases.
pub struct TestPlan {
    /// Quick even for the slow solvers that imitate mistakes.
    pub small: Vec<Vec<Arc<dyn Case>>>,
    /// From middling to the contest's limits.
    pub large: Vec<Vec<Arc<dyn Case>>>,
}

impl TestPlan {
    /// Generates one input for each case count in `small` and in `large`.
    pub fn of_lengths(
        generator: &dyn Generator,
        [small, large]: [&[usize]; 2],
        random: &mut Random,
        context: &SolveContext,
    ) -> Result<Self, Stopped> {
        let mut inputs = |lengths: &[usize], size: InputSize| {
            let options = lengths.iter().map(|&cases| GenerateOptions { cases: Some(cases), size });
            options
                .map(|options| generator.generate(options, random, context))
                .collect::<Result<_, _>>()
        };
        Ok(Self { small: inputs(small, InputSize::Small)?, large: inputs(large, InputSize::Max)? })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GenerateOptions {
    pub cases: Option<usize>,
    pub size: InputSize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputSize {
    #[default]
    Small,
    /// At the contest's limits.
    Max,
}
