//! USACO's "Bull in a China Shop" (Platinum): which three pieces make the figure?

mod confirm;
mod draft;
mod draw;
mod fingerprint;
mod generate;
mod inventory;
mod letters;
mod parse;
mod search;
mod shrink;
mod silhouette;
mod triples;

use std::sync::Arc;

use self::draft::Draft;
use self::draw::Easel;
use self::inventory::Inventory;
use self::letters::Letters;
use self::triples::Triples;
use crate::grid::Size;
use crate::input::{Source, Tokens, limits};
use crate::puzzle::{
    Answer, Case, Evidence, Generated, HeadingForm, Parsed, Puzzle, Random, Recipe, replay,
};
use crate::scene::Film;
use crate::search::{Engine, Stopped};
use crate::text::{counted, push_number};

/// With fewer cells, or fewer shapes, than these, a second thread costs more than it saves.
const FEW_CELLS: usize = 500_000;
const FEW_SHAPES: usize = 100;

pub struct Statue;

impl Puzzle for Statue {
    fn name(&self) -> &'static str {
        "statue"
    }

    fn resembles(&self, start: Tokens<'_>) -> bool {
        parse::resembles(start)
    }

    fn parse(&self, source: &Source, tokens: &mut Tokens<'_>, engine: &Engine) -> Parsed {
        match parse::read(source, tokens, engine) {
            Ok(broken) => (Box::new(vec![broken]), Ok(())),
            Err(fault) => (Box::new(Vec::<Broken>::new()), Err(fault)),
        }
    }

    /// A file is one case, with no count before it.
    fn compose(&self, cases: &[String]) -> String {
        cases.concat()
    }

    fn heading(&self) -> HeadingForm {
        HeadingForm::None
    }

    fn output_format(&self) -> &'static str {
        "the count alone"
    }

    fn most_generated(&self) -> usize {
        limits::PIECES
    }

    fn generate(&self, recipe: Recipe, random: &mut Random, _: &Engine) -> Generated {
        Ok(vec![generate::statue(recipe, random).text()])
    }
}

/// A figure and the pieces that may have come from it.
#[derive(Clone)]
struct Broken {
    figure: Drawing,
    pieces: Vec<Drawing>,
}

#[derive(Clone)]
struct Drawing {
    /// Without the margins.
    letters: Letters,
    /// The size with them.
    given: Size,
}

impl Broken {
    fn drawings(&self) -> impl Iterator<Item = &Drawing> {
        std::iter::once(&self.figure).chain(&self.pieces)
    }

    fn draft(&self) -> Draft {
        let sheet = |drawing: &Drawing| drawing.letters.uncropped(drawing.given).to_grid();
        Draft { figure: sheet(&self.figure), pieces: self.pieces.iter().map(sheet).collect() }
    }
}

impl Case for Broken {
    fn solve(&self, engine: &Engine) -> Result<Answer, Stopped> {
        Ok(Triples::find(self, engine)?.count)
    }

    fn describe(&self, answer: Answer) -> String {
        counted(answer, "triple")
    }

    fn write_output(&self, _: usize, engine: &Engine, out: &mut Vec<u8>) -> Result<(), Stopped> {
        push_number(out, self.solve(engine)?);
        out.push(b'\n');
        Ok(())
    }

    fn text(&self) -> String {
        self.draft().text()
    }

    fn input_film(&self) -> Film {
        draw::input_film(self.clone())
    }

    fn evidence(&self, engine: &Engine) -> Result<Evidence, Stopped> {
        let triples = Triples::find(self, engine)?;
        Ok(match triples.count {
            0 => Evidence::Unsolvable(triples.reason(engine)?),
            count => Evidence::Solved(count, Box::new(triples)),
        })
    }

    fn search_film(&self, engine: &Engine) -> Result<Film, Stopped> {
        let easel =
            Easel { inventory: Arc::new(Inventory::new(self, engine)?), level: engine.simd };
        replay::record(easel, engine, |easel, recorder| {
            search::in_order(&easel.inventory, engine, recorder)
        })
    }

    fn simpler(&self, engine: &Engine) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(shrink::simpler(self, engine))
    }
}
