//! The puzzle's formats and generator, as the contract wants them.

use std::sync::Arc;

use super::case::Pair;
use super::{generate, map, parse, read_output};
use crate::input::{Source, Token, Tokens};
use crate::puzzle::{
    Case, CaseMap, GenerateOptions, Generated, Generator, HeadingForm, InputFormat, InputSize,
    MapEntries, MapKey, OutputFormat, Parsed, Puzzle, Random, shared_cases,
};
use crate::search::SolveContext;

pub struct TwoTilingPuzzle;

impl Puzzle for TwoTilingPuzzle {
    fn name(&self) -> &'static str {
        "two-tiling"
    }

    fn thumbnail_lines(&self) -> u16 {
        4
    }

    fn draw_map(&self, entries: &MapEntries, selected: Option<MapKey>) -> Option<CaseMap> {
        Some(map::draw_map(entries, selected))
    }

    fn lists_may_be_endless(&self) -> bool {
        true
    }
}

impl InputFormat for TwoTilingPuzzle {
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
}

impl OutputFormat for TwoTilingPuzzle {
    fn heading(&self) -> HeadingForm {
        HeadingForm::Colon
    }

    fn output_summary(&self) -> &'static str {
        "`Case #x:`, then the verdict"
    }

    fn is_verdict(&self, token: Token<'_>) -> bool {
        read_output::is_exact_verdict(token)
    }

    fn opens_answer(&self, token: Token<'_>) -> bool {
        read_output::is_verdict(token)
    }
}

impl Generator for TwoTilingPuzzle {
    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        context: &SolveContext,
    ) -> Generated {
        Ok(shared_cases(generate::pairs(options, random, context)?.into_iter().map(Pair::new)))
    }

    fn every_case(&self) -> Option<Vec<Arc<dyn Case>>> {
        Some(shared_cases(generate::all_pairs().into_iter().map(Pair::new)))
    }

    /// Deals out all the pairs, again and again, so that none is left to chance.
    fn stress_inputs<'a>(
        &'a self,
        size: InputSize,
        mut random: Random,
        _: &'a SolveContext,
    ) -> Box<dyn Iterator<Item = Generated> + 'a> {
        Box::new(std::iter::repeat(()).flat_map(move |()| {
            let pairs = generate::shuffled_pairs(&mut random).into_iter();
            let cases =
                shared_cases(pairs.map(|tiles| Pair::new(generate::disguised(tiles, &mut random))));
            let round = if size == InputSize::Max { cases.len() } else { 7 };
            cases.chunks(round).map(|round| Ok(round.to_vec())).collect::<Vec<_>>()
        }))
    }
}
