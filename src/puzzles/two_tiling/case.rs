//! A case, as the contract wants it.

use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use super::print::{labelled, pair_text, tile_grid};
use super::solver::{Figure, Figures, Side, Tile, common_area, search};
use super::{draw, read_output};
use crate::input::{Token, Tokens};
use crate::puzzle::{
    Case, Check, Draft, Draw, MapKey, Outcome, ParsedClaim, Print, Solve, record, searched_in_vain,
};
use crate::scene::Animation;
use crate::search::{Count, NoObserver, SearchStats, SolveContext, Stopped, saturating_u64};
use crate::text::push_number;

pub struct Pair {
    pub tiles: [Tile; 2],
    /// Shared with the file's congruent pairs.
    pub cache: Arc<PairCache>,
}

/// Results shared by congruent pairs, each computed once.
#[derive(Default)]
pub struct PairCache {
    smallest: OnceLock<Option<Figure>>,
    classes: OnceLock<MapKey>,
    reason: OnceLock<String>,
}

/// The value in `slot`, which a search that is not stopped fills.
fn cached<T>(
    slot: &OnceLock<T>,
    search: impl FnOnce() -> Result<T, Stopped>,
) -> Result<&T, Stopped> {
    match slot.get() {
        Some(cache) => Ok(cache),
        None => search().map(|found| slot.get_or_init(|| found)),
    }
}

impl Pair {
    pub fn new(tiles: [Tile; 2]) -> Self {
        Self { tiles, cache: Arc::default() }
    }

    fn why_impossible(&self, context: &SolveContext) -> Result<String, Stopped> {
        if common_area(self.tiles) > 64 {
            return Ok(draw::no_common_area(self.tiles));
        }
        let mut stats = SearchStats::default();
        search::smallest(self.tiles, context, &mut stats)?;
        Ok(searched_in_vain(stats, "figure that fits the board"))
    }

    fn smallest(&self, context: &SolveContext) -> Result<Option<&Figure>, Stopped> {
        let search = || search::smallest(self.tiles, context, &mut NoObserver);
        cached(&self.cache.smallest, search).map(Option::as_ref)
    }
}

impl Case for Pair {
    fn draft(&self) -> Draft {
        self.tiles.map(tile_grid).into_iter().collect()
    }

    fn broken_promise(&self) -> Option<(usize, String)> {
        let [left, right] = self.tiles.map(Tile::class);
        (left == right)
            .then(|| (0, "the contest's two tiles differ, and these are congruent".to_owned()))
    }
}

impl Solve for Pair {
    fn answer(&self, context: &SolveContext) -> Result<Count, Stopped> {
        Ok(self.smallest(context)?.map_or(0, Figure::area).into())
    }

    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped> {
        Ok(match self.smallest(context)? {
            Some(figure) => {
                let figures = Figures::new(self.tiles, figure.clone());
                Outcome::Solved(figure.area().into(), Box::new(figures))
            }
            None => {
                let reason = cached(&self.cache.reason, || self.why_impossible(context))?;
                Outcome::Unsolvable(reason.clone())
            }
        })
    }
}

impl Print for Pair {
    fn input_text(&self) -> String {
        pair_text(&tile_grid(self.tiles[0]), &tile_grid(self.tiles[1]))
    }

    fn write_output(
        &self,
        number: usize,
        context: &SolveContext,
        out: &mut Vec<u8>,
    ) -> Result<(), Stopped> {
        out.extend(b"Case #");
        push_number(out, number as u64);
        let Some(figure) = self.smallest(context)? else {
            out.extend(b": IMPOSSIBLE\n");
            return Ok(());
        };
        out.extend(b": POSSIBLE\n");
        let [left, right] = Side::BOTH.map(|side| labelled(figure, side));
        for (left, right) in left.rows().zip(right.rows()) {
            [left, b" ", right, b"\n"].into_iter().for_each(|part| out.extend(part));
        }
        Ok(())
    }

    fn answer_json(&self, answer: &Count) -> Value {
        match saturating_u64(answer) {
            0 => json!({ "possible": false }),
            area => json!({ "possible": true, "area": area }),
        }
    }
}

impl Draw for Pair {
    fn draw_input(&self, _: &SolveContext) -> Result<Animation, Stopped> {
        Ok(draw::draw_input(self.tiles))
    }

    fn draw_thumbnail(&self, context: &SolveContext) -> Result<Vec<crate::scene::Board>, Stopped> {
        Ok(draw::draw_thumbnail(self.tiles, self.smallest(context)?))
    }

    fn map_key(&self) -> Option<MapKey> {
        Some(*self.cache.classes.get_or_init(|| self.tiles.map(Tile::class)))
    }

    fn draw_search(&self, context: &SolveContext) -> Result<Animation, Stopped> {
        record(self.tiles, context, |&tiles, recorder| search::smallest(tiles, context, recorder))
    }

    fn draw_output(&self, verdict: Token<'_>, rest: Tokens<'_>) -> Option<Animation> {
        Some(draw::draw_output(self.tiles, read_output::read(self.tiles, verdict, rest).1?))
    }
}

impl Check for Pair {
    fn read_claim(&self, verdict: Token<'_>, rest: Tokens<'_>) -> ParsedClaim {
        read_output::read(self.tiles, verdict, rest).0
    }
}
