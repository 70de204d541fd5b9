//! The puzzle's formats and generator, as the contract wants them.

use super::solver::{MOST_ORDER, Order};
use super::{generate, parse};
use crate::input::{Source, Tokens, limits};
use crate::puzzle::{
    GenerateOptions, Generated, Generator, HeadingForm, InputFormat, InputSize, OutputFormat,
    Parsed, Puzzle, Random, STRESS_CYCLE, StressOptions, shared_cases,
};
use crate::search::{Count, SolveContext};
use crate::text::counted;

pub struct DominoPuzzle;

impl Puzzle for DominoPuzzle {
    fn name(&self) -> &'static str {
        "domino"
    }

    fn thumbnail_lines(&self) -> u16 {
        7
    }
}

impl InputFormat for DominoPuzzle {
    fn resembles(&self, start: Tokens<'_>) -> bool {
        parse::resembles(start)
    }

    fn is_data(&self, line: Tokens<'_>) -> bool {
        parse::is_data(line)
    }

    fn contest_cases(&self) -> usize {
        generate::CONTEST_CASES
    }

    fn parse(&self, _: &Source, tokens: &mut Tokens<'_>, _: &SolveContext) -> Parsed {
        let mut boards = Vec::new();
        let outcome = parse::read_boards(tokens, &mut boards);
        (Box::new(boards), outcome)
    }
}

impl OutputFormat for DominoPuzzle {
    fn describe(&self, answer: &Count) -> String {
        counted(answer, "cover")
    }

    fn heading(&self) -> HeadingForm {
        HeadingForm::Plain
    }

    fn undecided_output(&self, number: usize) -> String {
        format!("Case #{number}\nUNDECIDED\n")
    }

    fn output_summary(&self) -> &'static str {
        "`Case #x`, then the count"
    }
}

impl Generator for DominoPuzzle {
    fn most_order(&self) -> Option<u8> {
        Some(MOST_ORDER)
    }

    /// As many cells as the most boards of the contest's size have.
    fn max_generated(&self, options: GenerateOptions) -> usize {
        let cells = options.order.map_or(Order::CONTEST, Order).cells();
        limits::CASES.min(limits::CASES * Order::CONTEST.cells() / cells)
    }

    fn stress_inputs<'a>(
        &'a self,
        options: StressOptions,
        mut random: Random,
        context: &'a SolveContext,
    ) -> Box<dyn Iterator<Item = Generated> + 'a> {
        Box::new((0..).map(move |round| {
            // The last rounds have a few more boards each, with more covers.
            let grown =
                generate::CONTEST_CASES.checked_sub(2 * (STRESS_CYCLE - 1 - round % STRESS_CYCLE));
            let cases = grown.filter(|&cases| cases > 10 && options.size.is_none());
            let size = options.size.unwrap_or(if cases.is_some() {
                InputSize::Max
            } else {
                InputSize::Small
            });
            self.generate(
                GenerateOptions { cases, size, order: options.order, is_unique: false },
                &mut random,
                context,
            )
        }))
    }

    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        context: &SolveContext,
    ) -> Generated {
        generate::boards(options, random, context).map(shared_cases)
    }
}
