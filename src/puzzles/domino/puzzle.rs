//! The puzzle's formats and generator, as the contract wants them.

use super::{generate, parse};
use crate::input::{Source, Tokens};
use crate::puzzle::{
    GenerateOptions, Generated, Generator, HeadingForm, InputFormat, OutputFormat, Parsed, Puzzle,
    Random, shared_cases,
};
use crate::search::SolveContext;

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

    fn parse(&self, _: &Source, tokens: &mut Tokens<'_>, _: &SolveContext) -> Parsed {
        let mut boards = Vec::new();
        let outcome = parse::read_boards(tokens, &mut boards);
        (Box::new(boards), outcome)
    }
}

impl OutputFormat for DominoPuzzle {
    fn heading(&self) -> HeadingForm {
        HeadingForm::Plain
    }

    fn output_summary(&self) -> &'static str {
        "`Case #x`, then the count"
    }
}

impl Generator for DominoPuzzle {
    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        context: &SolveContext,
    ) -> Generated {
        generate::boards(options, random, context).map(shared_cases)
    }
}
