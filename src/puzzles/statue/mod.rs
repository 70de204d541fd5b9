//! USACO's "Bull in a China Shop" (Platinum): which three pieces make the figure?

mod draw;
mod fingerprint;
mod generate;
mod letters;
mod parse;
mod plain;
mod search;
mod shrink;
mod solver;
mod triples;

use std::sync::Arc;

use self::draw::Painter;
use self::letters::Letters;
use self::plain::PlainStatue;
use self::solver::ShapeIndex;
use self::triples::Triples;
use crate::grid::Size;
use crate::input::{Source, Tokens, limits};
use crate::puzzle::{
    Answer, Case, GenerateOptions, Generated, HeadingForm, Outcome, Parsed, Puzzle, Random, replay,
};
use crate::scene::Animation;
use crate::search::{SolveContext, Stopped};
use crate::text::{counted, push_number};

/// With fewer cells, or fewer shapes, than these, a second thread costs more than it saves.
pub const FEW_CELLS: usize = 500_000;
const FEW_SHAPES: usize = 100;

pub struct StatuePuzzle;

impl Puzzle for StatuePuzzle {
    fn name(&self) -> &'static str {
        "statue"
    }

    fn resembles(&self, start: Tokens<'_>) -> bool {
        parse::resembles(start)
    }

    fn parse(&self, source: &Source, tokens: &mut Tokens<'_>, context: &SolveContext) -> Parsed {
        match parse::read(source, tokens, context) {
            Ok(statue) => (Box::new(vec![statue]), Ok(())),
            Err(error) => (Box::new(Vec::<Statue>::new()), Err(error)),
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

    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        _: &SolveContext,
    ) -> Generated {
        Ok(vec![generate::statue(options, random).text()])
    }
}

/// A figure and the pieces that may have come from it.
#[derive(Clone)]
pub struct Statue {
    figure: Piece,
    pieces: Vec<Piece>,
}

#[derive(Clone)]
struct Piece {
    /// Without the margins.
    letters: Letters,
    /// The size with them.
    given: Size,
}

impl Statue {
    fn drawings(&self) -> impl Iterator<Item = &Piece> {
        std::iter::once(&self.figure).chain(&self.pieces)
    }

    fn plain(&self) -> PlainStatue {
        let grid = |drawing: &Piece| drawing.letters.uncropped(drawing.given).to_grid();
        PlainStatue { figure: grid(&self.figure), pieces: self.pieces.iter().map(grid).collect() }
    }
}

impl Case for Statue {
    fn solve(&self, context: &SolveContext) -> Result<Answer, Stopped> {
        Ok(Triples::find(self, context)?.count)
    }

    fn describe(&self, answer: Answer) -> String {
        counted(answer, "triple")
    }

    fn write_output(
        &self,
        _: usize,
        context: &SolveContext,
        out: &mut Vec<u8>,
    ) -> Result<(), Stopped> {
        push_number(out, self.solve(context)?);
        out.push(b'\n');
        Ok(())
    }

    fn text(&self) -> String {
        self.plain().text()
    }

    fn draw_input(&self) -> Animation {
        draw::draw_input(self.clone())
    }

    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped> {
        let triples = Triples::find(self, context)?;
        Ok(match triples.count {
            0 => Outcome::Unsolvable(triples.reason(context)?),
            count => Outcome::Solved(count, Box::new(triples)),
        })
    }

    fn draw_search(&self, context: &SolveContext) -> Result<Animation, Stopped> {
        let painter =
            Painter { shape_index: Arc::new(ShapeIndex::new(self, context)?), level: context.simd };
        replay::record(painter, context, |painter, recorder| {
            search::in_order(&painter.shape_index, context, recorder)
        })
    }

    fn simpler(&self, context: &SolveContext) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(shrink::simpler(self, context))
    }
}
