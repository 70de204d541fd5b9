//! Code Jam's Two-Tiling: a figure on an 8×8 board that copies of either of two tiles can cover.

mod draw;
mod figures;
mod generate;
mod lanes;
mod parse;
mod read_output;
mod rules;
mod search;
mod tile;

use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use self::figures::Figures;
use self::tile::{Figure, Side, Tile};
use crate::input::{Source, Token, Tokens};
use crate::puzzle::{
    Answer, Case, GenerateOptions, Generated, HeadingForm, InputSize, Outcome, Parsed, ParsedClaim,
    Puzzle, Random, replay,
};
use crate::scene::Animation;
use crate::search::{NoObserver, SolveContext, Stopped};
use crate::text::push_number;

pub struct TwoTilingPuzzle;

impl Puzzle for TwoTilingPuzzle {
    fn name(&self) -> &'static str {
        "two-tiling"
    }

    fn resembles(&self, start: Tokens<'_>) -> bool {
        parse::resembles(start)
    }

    fn is_data(&self, line: Tokens<'_>) -> bool {
        parse::is_data(line)
    }

    fn parse(&self, _: &Source, tokens: &mut Tokens<'_>, _: &SolveContext) -> Parsed {
        let mut pairs = Vec::new();
        let outcome = parse::read_pairs(tokens, &mut pairs);
        (Box::new(pairs), outcome)
    }

    fn heading(&self) -> HeadingForm {
        HeadingForm::Colon
    }

    fn is_verdict(&self, token: Token<'_>) -> bool {
        read_output::is_exact_verdict(token)
    }

    fn opens_answer(&self, token: Token<'_>) -> bool {
        read_output::is_verdict(token)
    }

    fn lists_may_be_endless(&self) -> bool {
        true
    }

    fn output_format(&self) -> &'static str {
        "`Case #x:`, then the verdict"
    }

    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        context: &SolveContext,
    ) -> Generated {
        Ok(generate::pairs(options, random, context)?.into_iter().map(text).collect())
    }

    fn every_case(&self) -> Option<Vec<String>> {
        Some(generate::all_pairs().into_iter().map(text).collect())
    }

    /// Deals out all the pairs, again and again, so that none is left to chance.
    fn rounds<'a>(
        &'a self,
        size: InputSize,
        mut random: Random,
        _: &'a SolveContext,
    ) -> Box<dyn Iterator<Item = Generated> + 'a> {
        Box::new(std::iter::repeat(()).flat_map(move |()| {
            let pairs = generate::shuffled_pairs(&mut random).into_iter();
            let cases: Vec<_> =
                pairs.map(|it| text(generate::disguised(it, &mut random))).collect();
            let hand = if size == InputSize::Max { cases.len() } else { 7 };
            cases.chunks(hand).map(|hand| Ok(hand.to_vec())).collect::<Vec<_>>()
        }))
    }
}

fn text(tiles: [Tile; 2]) -> String {
    let [left, right] = tiles.map(Tile::lines);
    left.iter().zip(right).map(|(left, right)| format!("{left} {right}\n")).collect()
}

struct Pair {
    tiles: [Tile; 2],
    /// Shared with the file's congruent pairs.
    known: Arc<Known>,
}

/// What the first search for each has found.
#[derive(Default)]
struct Known {
    smallest: OnceLock<Option<Figure>>,
    reason: OnceLock<String>,
}

/// The value in `slot`, which a search that is not stopped fills.
fn remembered<T>(
    slot: &OnceLock<T>,
    search: impl FnOnce() -> Result<T, Stopped>,
) -> Result<&T, Stopped> {
    match slot.get() {
        Some(known) => Ok(known),
        None => search().map(|found| slot.get_or_init(|| found)),
    }
}

impl Pair {
    fn smallest(&self, context: &SolveContext) -> Result<Option<&Figure>, Stopped> {
        let search = || search::smallest(self.tiles, context, &mut NoObserver);
        remembered(&self.known.smallest, search).map(Option::as_ref)
    }
}

impl Case for Pair {
    fn solve(&self, context: &SolveContext) -> Result<Answer, Stopped> {
        Ok(self.smallest(context)?.map_or(0, |figure| figure.area().into()))
    }

    fn describe(&self, answer: Answer) -> String {
        if answer == 0 { "IMPOSSIBLE" } else { "POSSIBLE" }.to_owned()
    }

    fn answer_json(&self, answer: Answer) -> Value {
        match answer {
            0 => json!({ "possible": false }),
            area => json!({ "possible": true, "area": area }),
        }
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
        let [left, right] = Side::BOTH.map(|side| figure.labelled(side));
        for (left, right) in left.rows().zip(right.rows()) {
            [left, b" ", right, b"\n"].into_iter().for_each(|part| out.extend(part));
        }
        Ok(())
    }

    fn text(&self) -> String {
        text(self.tiles)
    }

    fn draw_input(&self) -> Animation {
        draw::draw_input(self.tiles)
    }

    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped> {
        Ok(match self.smallest(context)? {
            Some(figure) => {
                let figures = Figures::new(self.tiles, figure.clone());
                Outcome::Solved(figure.area().into(), Box::new(figures))
            }
            None => {
                let reason =
                    remembered(&self.known.reason, || figures::reason(self.tiles, context))?;
                Outcome::Unsolvable(reason.clone())
            }
        })
    }

    fn draw_search(&self, context: &SolveContext) -> Result<Animation, Stopped> {
        replay::record(self.tiles, context, |&tiles, recorder| {
            search::smallest(tiles, context, recorder)
        })
    }

    fn read_claim(&self, section: Tokens<'_>) -> ParsedClaim {
        read_output::read(self.tiles, section).0
    }

    fn draw_output(&self, section: Tokens<'_>) -> Option<Animation> {
        Some(draw::draw_output(self.tiles, read_output::read(self.tiles, section).1?))
    }

    fn contradict(&self, gave: &str, truth: Answer) -> String {
        debug_assert_eq!(gave, "0", "IMPOSSIBLE is the only claim that needs the truth");
        format!("expected POSSIBLE, got IMPOSSIBLE: both tiles cover a figure of {truth} cells")
    }
}
