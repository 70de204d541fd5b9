//! The puzzle's formats and generator, as the contract wants them.

use super::solver::{MAX_PIECES, Statue};
use super::{generate, parse};
use crate::input::{Source, Tokens};
use crate::puzzle::{
    GenerateOptions, Generated, Generator, HeadingForm, InputFormat, OutputFormat, Parsed, Puzzle,
    Random, StressOptions, shared_cases,
};
use crate::search::{Count, SolveContext};
use crate::text::counted;

pub struct StatuePuzzle;

impl Puzzle for StatuePuzzle {
    fn name(&self) -> &'static str {
        "statue"
    }

    fn has_long_searches(&self) -> bool {
        false
    }

    fn thumbnail_lines(&self) -> u16 {
        7
    }
}

impl InputFormat for StatuePuzzle {
    fn resembles(&self, start: Tokens<'_>) -> bool {
        parse::resembles(start)
    }

    fn contest_cases(&self) -> usize {
        1
    }

    fn parse(&self, source: &Source, tokens: &mut Tokens<'_>, context: &SolveContext) -> Parsed {
        match parse::read(source, tokens, context) {
            Ok(statue) => (Box::new(vec![statue]), Ok(())),
            Err(error) => (Box::new(Vec::<Statue>::new()), Err(error)),
        }
    }

    /// A file is one case, with no count before it.
    fn join_cases(&self, cases: &[String]) -> String {
        cases.concat()
    }
}

impl OutputFormat for StatuePuzzle {
    fn describe(&self, answer: &Count) -> String {
        counted(answer, "triple")
    }

    fn heading(&self) -> HeadingForm {
        HeadingForm::None
    }

    fn undecided_output(&self, _: usize) -> String {
        "UNDECIDED\n".to_owned()
    }

    fn output_summary(&self) -> &'static str {
        "the count alone"
    }
}

impl Generator for StatuePuzzle {
    fn stress_inputs<'a>(
        &'a self,
        options: StressOptions,
        mut random: Random,
        _: &'a SolveContext,
    ) -> Box<dyn Iterator<Item = Generated> + 'a> {
        Box::new((0..).map(move |round| {
            Ok(shared_cases([generate::for_round(round, options, &mut random).to_statue()]))
        }))
    }

    fn max_generated(&self, _: GenerateOptions) -> usize {
        MAX_PIECES
    }

    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        _: &SolveContext,
    ) -> Generated {
        Ok(shared_cases([generate::statue(options, false, random).to_statue()]))
    }
}
