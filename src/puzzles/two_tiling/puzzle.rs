//! The puzzle's formats and generator, as the contract wants them.

use std::sync::{Arc, LazyLock};

use super::case::Pair;
use super::solver::{BOARDS, CONTEST_BOARD, CONTEST_BOX, Problem, Tile};
use super::{generate, map, parse, read_output};
use crate::input::{Source, Token, Tokens};
use crate::puzzle::{
    Case, CaseMap, GenerateOptions, Generated, Generator, HeadingForm, InputFormat, InputSize,
    MapEntries, MapKey, OutputFormat, Parsed, Puzzle, Random, StressOptions, shared_cases,
};
use crate::search::{Count, SolveContext};
use crate::text::counted;

/// For each deal of the 595 pairs. Together they take one cycle of `stress`.
const CASES_PER_ROUND: [usize; 6] = [7, 7, 35, 85, 119, 595];

pub struct TwoTilingPuzzle {
    board: usize,
}

static ON_EACH_BOARD: LazyLock<Vec<TwoTilingPuzzle>> =
    LazyLock::new(|| BOARDS.map(|board| TwoTilingPuzzle { board }).collect());

impl TwoTilingPuzzle {
    pub const CONTEST: Self = Self { board: CONTEST_BOARD };

    fn cases(&self, pairs: impl IntoIterator<Item = [Tile; 2]>) -> Vec<Arc<dyn Case>> {
        let problem = |tiles| Problem { tiles, board: self.board };
        shared_cases(pairs.into_iter().map(|tiles| Pair::new(problem(tiles), CONTEST_BOX)))
    }
}

impl Puzzle for TwoTilingPuzzle {
    fn name(&self) -> &'static str {
        "two-tiling"
    }

    fn board(&self) -> Option<usize> {
        Some(self.board)
    }

    fn on_board(&self, side: usize) -> Option<&'static dyn Puzzle> {
        ON_EACH_BOARD.iter().find(|puzzle| puzzle.board == side).map(|puzzle| puzzle as _)
    }

    fn thumbnail_lines(&self) -> u16 {
        self.board.max(CONTEST_BOARD).div_ceil(2) as u16
    }

    fn draw_map(&self, entries: &MapEntries, selected: Option<MapKey>) -> Option<CaseMap> {
        Some(map::draw_map(entries, selected))
    }

    fn find_all_may_refuse(&self) -> bool {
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

    /// The last case has its empty line too, and some programs read it.
    fn join_cases(&self, cases: &[String]) -> String {
        format!(
            "{}\n{}",
            cases.len(),
            String::from_iter(cases.iter().flat_map(|case| [case, "\n"]))
        )
    }

    fn contest_cases(&self) -> usize {
        595
    }

    fn parse(&self, _: &Source, tokens: &mut Tokens<'_>, _: &SolveContext) -> Parsed {
        let mut pairs = Vec::new();
        let outcome = parse::read_pairs(tokens, self.board, &mut pairs);
        (Box::new(pairs), outcome)
    }
}

impl OutputFormat for TwoTilingPuzzle {
    fn describe(&self, answer: &Count) -> String {
        if *answer == Count::ZERO { "IMPOSSIBLE" } else { "POSSIBLE" }.to_owned()
    }

    fn summarise(&self, answer: &Count) -> String {
        if *answer == Count::ZERO { self.describe(answer) } else { counted(answer, "cell") }
    }

    fn contradict(&self, gave: &str, right_answer: &Count) -> String {
        debug_assert_eq!(gave, "0", "IMPOSSIBLE is the only claim that needs the truth");
        format!(
            "expected POSSIBLE, got IMPOSSIBLE: both tiles cover a figure of {right_answer} cells"
        )
    }

    fn heading(&self) -> HeadingForm {
        HeadingForm::Colon
    }

    fn undecided_output(&self, number: usize) -> String {
        format!("Case #{number}: UNDECIDED\n")
    }

    fn output_summary(&self) -> &'static str {
        "`Case #x:`, then the verdict"
    }

    fn is_answer_word(&self, token: Token<'_>) -> bool {
        read_output::is_exact_verdict(token)
    }

    fn has_counts(&self) -> bool {
        false
    }

    fn answer_name(&self) -> &'static str {
        "POSSIBLE or IMPOSSIBLE"
    }

    fn take_answer<'a>(&self, line: &mut Tokens<'a>) -> Option<Token<'a>> {
        read_output::take_verdict(line, self.board)
    }

    fn is_judged_by_line(&self) -> bool {
        true
    }
}

impl Generator for TwoTilingPuzzle {
    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        context: &SolveContext,
    ) -> Generated {
        Ok(self.cases(generate::pairs(options, random, context)?))
    }

    fn every_case(&self) -> Option<Vec<Arc<dyn Case>>> {
        Some(self.cases(generate::all_pairs()))
    }

    /// Deals out all the pairs, again and again, so that none is left to chance.
    fn stress_inputs<'a>(
        &'a self,
        options: StressOptions,
        mut random: Random,
        _: &'a SolveContext,
    ) -> Box<dyn Iterator<Item = Generated> + 'a> {
        Box::new(CASES_PER_ROUND.into_iter().cycle().flat_map(move |growing| {
            let pairs = generate::shuffled_pairs(&mut random).into_iter();
            let cases = self.cases(pairs.map(|tiles| generate::disguised(tiles, &mut random)));
            let round = match options.size {
                None => growing,
                Some(InputSize::Small) => CASES_PER_ROUND[0],
                Some(InputSize::Max) => cases.len(),
            };
            cases.chunks(round).map(|round| Ok(round.to_vec())).collect::<Vec<_>>()
        }))
    }
}
