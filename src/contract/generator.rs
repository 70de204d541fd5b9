//! What a puzzle provides for `generate` and `stress`.

use std::sync::Arc;

use super::case::Case;
use super::random::Random;
use crate::input::limits;
use crate::search::{SolveContext, Stopped};

/// In this many rounds, `stress` goes from tiny inputs to the contest's limits. Then it starts again.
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

    /// Every case there is, for a puzzle with so few.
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

    /// The inputs that `stress` tries, without end. With no `size`, they grow.
    fn stress_inputs<'a>(
        &'a self,
        size: Option<InputSize>,
        random: Random,
        context: &'a SolveContext,
    ) -> Box<dyn Iterator<Item = Generated> + 'a>;
}

pub struct SpeedTest {
    pub cases: Vec<Arc<dyn Case>>,
    /// The methods in `tests/slow/` that take 20 times as long on it as a good one.
    pub slow_methods: &'static [&'static str],
}

/// The cases of each input.
pub struct TestPlan {
    /// Quick even for the slow solvers that imitate mistakes.
    pub small: Vec<Vec<Arc<dyn Case>>>,
    /// From middling to the contest's limits.
    pub large: Vec<Vec<Arc<dyn Case>>>,
}

impl TestPlan {
    /// Inputs with these numbers of cases.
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
