//! The `Case` and `Solutions` traits for a statue.

use std::sync::Arc;

use serde_json::{Value, json};

use super::draw::{self, Painter};
use super::plain_statue::{CONTEST_PIECES, CONTEST_SIDE, MIN_PIECES, PlainStatue, is_connected};
use super::solver::{NoTriple, PlacedPiece, ShapeIndex, Statue, Triples, search};
use crate::contract::{
    Case, Draft, Draw, ListLength, Outcome, Print, Solutions, Solve, record, searched_in_vain,
};
use crate::scene::{Animation, Board};
use crate::search::{Count, SolveContext, Stopped, saturating_u64};
use crate::text::counted;

impl Case for Statue {
    fn draft(&self) -> Draft {
        let PlainStatue { figure, pieces } = PlainStatue::of(self);
        [figure].into_iter().chain(pieces).collect()
    }

    fn constraint_violation(&self) -> Option<(usize, String)> {
        if !(MIN_PIECES..=CONTEST_PIECES).contains(&self.pieces.len()) {
            return Some((
                0,
                format!(
                    "the contest has {MIN_PIECES} to {CONTEST_PIECES} pieces, and this has {}",
                    self.pieces.len()
                ),
            ));
        }
        let index = self.grids().position(|grid| grid.given.longer_side() > CONTEST_SIDE)?;
        let line = 1 + self.grids().take(index).map(|grid| grid.given.rows + 1).sum::<usize>();
        Some((line, format!("the contest's grids have at most {CONTEST_SIDE} rows and columns")))
    }

    fn caveat(&self) -> Option<String> {
        let piece = self.pieces.iter().position(|piece| !is_connected(&piece.letters.to_grid()))?;
        Some(format!("piece {} is disconnected, and USACO promises connected pieces", piece + 1))
    }
}

impl Solve for Statue {
    fn count(&self, context: &SolveContext) -> Result<Count, Stopped> {
        Ok(Triples::new(self, context)?.count.into())
    }

    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped> {
        let triples = Triples::new(self, context)?;
        if triples.count > 0 {
            return Ok(Outcome::Solved(triples.count.into(), Box::new(triples)));
        }
        Ok(Outcome::Unsolvable(match triples.reason(context)? {
            NoTriple::TooFewPieces(count) => {
                format!("a triple needs 3 pieces, and the file has {count}")
            }
            NoTriple::Area(area) => {
                format!("no three pieces have the figure's area, {}", counted(area, "cell"))
            }
            NoTriple::Colours => "no three pieces have the figure's colour counts".to_owned(),
            NoTriple::Searched(stats) => searched_in_vain(stats, "three pieces that fit"),
        }))
    }
}

impl Print for Statue {
    fn input_text(&self) -> String {
        PlainStatue::of(self).text()
    }
}

impl Draw for Statue {
    fn draw_input(&self, context: &SolveContext) -> Result<Animation, Stopped> {
        Ok(draw::draw_input(self.clone(), &ShapeIndex::new(self, context)?))
    }

    fn draw_thumbnail(&self, context: &SolveContext) -> Result<Vec<Board>, Stopped> {
        let shape_index = Arc::new(ShapeIndex::new(self, context)?);
        Ok(vec![Painter { shape_index, level: context.simd }.thumbnail(&[])])
    }

    fn draw_search(&self, _: usize, context: &SolveContext) -> Result<Animation, Stopped> {
        let painter =
            Painter { shape_index: Arc::new(ShapeIndex::new(self, context)?), level: context.simd };
        record(painter, context, |painter, recorder| {
            search::in_order(&painter.shape_index, context, recorder)
        })
    }
}

impl Solutions for Triples {
    fn find(&mut self, _: &Count, _: &SolveContext) -> Result<ListLength, Stopped> {
        Ok(ListLength { known: self.count.into(), more: false })
    }

    fn draw(&mut self, index: &Count, context: &SolveContext) -> Result<Animation, Stopped> {
        const PAGE: u64 = 40;
        let index = saturating_u64(index);
        let page = index / PAGE * PAGE..self.count.min(index / PAGE * PAGE + PAGE);
        let nearby: Vec<_> = page.map(|other| (other, self.get(other))).collect();
        let painter = Painter { shape_index: self.shape_index.clone(), level: context.simd };
        Ok(painter.draw_triple(index, self.get(index), &nearby))
    }

    fn draw_thumbnail(&mut self, context: &SolveContext) -> Result<Vec<Board>, Stopped> {
        let painter = Painter { shape_index: self.shape_index.clone(), level: context.simd };
        Ok(vec![painter.thumbnail(&self.get(0))])
    }

    fn json(&mut self, index: &Count, _: &SolveContext) -> Result<Value, Stopped> {
        let describe = |placed: PlacedPiece| {
            let corner = placed.placement.corner() + self.shape_index.figure.letters.origin();
            json!({
                "piece": placed.piece + 1,
                "mirrored": placed.turn.mirrored,
                "quarter_turns": placed.turn.quarter_turns,
                "row": corner.row + 1,
                "column": corner.column + 1,
            })
        };
        Ok(self.get(saturating_u64(index)).into_iter().map(describe).collect())
    }
}
