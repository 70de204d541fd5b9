//! Counting the ways to cover a 7×8 board of numbers with a set of 28 dominoes.

mod board;
mod covers;
mod draw;
mod generate;
mod parse;
mod search;
mod solver;

pub use self::board::Board;
use crate::input::{Source, Tokens};
use crate::puzzle::{
    Answer, Case, GenerateOptions, Generated, HeadingForm, Outcome, Parsed, Puzzle, Random, replay,
};
use crate::scene::Animation;
use crate::search::{NoObserver, SolveContext, Stopped};
use crate::text::{counted, push_number};

pub struct DominoPuzzle;

impl Puzzle for DominoPuzzle {
    fn name(&self) -> &'static str {
        "domino"
    }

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

    fn heading(&self) -> HeadingForm {
        HeadingForm::Plain
    }

    fn output_format(&self) -> &'static str {
        "`Case #x`, then the count"
    }

    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        context: &SolveContext,
    ) -> Generated {
        Ok(generate::boards(options, random, context)?.iter().map(Case::text).collect())
    }
}

impl Case for Board {
    fn solve(&self, context: &SolveContext) -> Result<Answer, Stopped> {
        search::count(self, context, &mut NoObserver)
    }

    fn describe(&self, answer: Answer) -> String {
        counted(answer, "cover")
    }

    fn write_output(
        &self,
        number: usize,
        context: &SolveContext,
        out: &mut Vec<u8>,
    ) -> Result<(), Stopped> {
        out.extend(b"Case #");
        push_number(out, number as u64);
        out.push(b'\n');
        push_number(out, self.solve(context)?);
        out.push(b'\n');
        Ok(())
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for row in self.digits().rows() {
            text.extend(row.iter().flat_map(|&digit| [char::from(digit), ' ']));
            text.pop();
            text.push('\n');
        }
        text
    }

    fn draw_input(&self) -> Animation {
        draw::draw_input(self)
    }

    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped> {
        covers::outcome(self, context)
    }

    fn draw_search(&self, context: &SolveContext) -> Result<Animation, Stopped> {
        replay::record(*self, context, |board, recorder| search::count(board, context, recorder))
    }
}
