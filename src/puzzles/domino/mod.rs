//! Counting the ways to cover a 7×8 board of numbers with a set of 28 dominoes.

mod board;
mod covers;
mod draw;
mod generate;
mod parse;
mod review;
mod search;

pub use self::board::Board;
use crate::input::{Source, Tokens};
use crate::puzzle::{
    Answer, Case, Evidence, Generated, HeadingForm, Parsed, Puzzle, Random, Recipe, replay,
};
use crate::scene::Film;
use crate::search::{Engine, Stopped, Unwatched};
use crate::text::{counted, push_number};

pub struct Dominoes;

impl Puzzle for Dominoes {
    fn name(&self) -> &'static str {
        "domino"
    }

    fn resembles(&self, start: Tokens<'_>) -> bool {
        parse::resembles(start)
    }

    fn is_data(&self, line: Tokens<'_>) -> bool {
        parse::is_data(line)
    }

    fn parse(&self, _: &Source, tokens: &mut Tokens<'_>, _: &Engine) -> Parsed {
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

    fn generate(&self, recipe: Recipe, random: &mut Random, engine: &Engine) -> Generated {
        Ok(generate::boards(recipe, random, engine)?.iter().map(Case::text).collect())
    }
}

impl Case for Board {
    fn solve(&self, engine: &Engine) -> Result<Answer, Stopped> {
        search::count(self, engine, &mut Unwatched)
    }

    fn describe(&self, answer: Answer) -> String {
        counted(answer, "cover")
    }

    fn write_output(
        &self,
        number: usize,
        engine: &Engine,
        out: &mut Vec<u8>,
    ) -> Result<(), Stopped> {
        out.extend(b"Case #");
        push_number(out, number as u64);
        out.push(b'\n');
        push_number(out, self.solve(engine)?);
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

    fn input_film(&self) -> Film {
        draw::input_film(self)
    }

    fn evidence(&self, engine: &Engine) -> Result<Evidence, Stopped> {
        covers::evidence(self, engine)
    }

    fn search_film(&self, engine: &Engine) -> Result<Film, Stopped> {
        replay::record(*self, engine, |board, recorder| search::count(board, engine, recorder))
    }
}
