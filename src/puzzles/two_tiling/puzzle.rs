//! The `Puzzle` traits for two-tiling.

use std::sync::Arc;

use super::case::Pair;
use super::changed_rules::TwoTilingRule;
use super::solver::{BOARDS, CONTEST_BOARD, CONTEST_BOX, Problem, Tile};
use super::{draw, generate, map, parse, read_output};
use crate::contract::{
    BoardChoice, Case, CaseMap, ChangedRules, EditorSpec, GenerateOptions, Generated, Generator,
    HeadingForm, InputFormat, InputSize, MapEntries, MapKey, OutputSpec, Parsed, Puzzle, Random,
    Spec, SpeedTest, TestPlan, Tool, shared_cases, shared_rules,
};
use crate::grid::Size;
use crate::input::{Source, Token, Tokens};
use crate::scene::{BoardStyle, Scene};
use crate::search::{Count, SolveContext, Stopped};
use crate::text::counted;

/// The cases per input in each pass over the 595 pairs. The passes add up to one `stress` cycle.
const CASES_PER_ROUND: [usize; 6] = [7, 7, 35, 85, 119, 595];

#[derive(Clone, Copy)]
pub struct TwoTilingOptions {
    /// The side of the board, one of [`BOARDS`].
    pub board: usize,
}

impl Default for TwoTilingOptions {
    fn default() -> Self {
        Self { board: CONTEST_BOARD }
    }
}

pub struct TwoTilingPuzzle {
    options: TwoTilingOptions,
    spec: Spec,
}

impl TwoTilingPuzzle {
    pub fn new(options: TwoTilingOptions) -> Self {
        let spec = Spec {
            name: "two-tiling",
            solution_noun: "figure",
            max_contest_cases: 595,
            has_long_searches: true,
            may_refuse_whole_list: true,
            search_methods: &[],
            own_colouring: None,
            thumbnail_lines: options.board.max(CONTEST_BOARD).div_ceil(2) as u16,
            output: OutputSpec {
                heading: HeadingForm::Colon,
                summary: "`Case #x:`, then IMPOSSIBLE, or POSSIBLE and a picture",
                answer_name: "POSSIBLE or IMPOSSIBLE",
                is_count: false,
                is_judged_by_line: true,
            },
            editor: EditorSpec {
                tool: Tool::Toggle(*b"@."),
                has_pieces: false,
                board_style: BoardStyle::Squares,
            },
        };
        Self { options, spec }
    }

    fn cases(&self, pairs: impl IntoIterator<Item = [Tile; 2]>) -> Vec<Arc<dyn Case>> {
        let problem = |tiles| Problem { tiles, board: self.options.board };
        shared_cases(pairs.into_iter().map(|tiles| Pair::new(problem(tiles), CONTEST_BOX)))
    }

    fn on_board(&self, board: usize) -> Option<Arc<dyn Puzzle>> {
        let mut options = self.options;
        options.board = board;
        BOARDS.contains(&board).then(|| Arc::new(Self::new(options)) as _)
    }
}

impl Puzzle for TwoTilingPuzzle {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn rules(&self) -> Scene {
        draw::draw_rules(self.options.board)
    }

    fn common_mistakes(&self) -> ChangedRules {
        shared_rules(TwoTilingRule::common())
    }

    fn uncommon_mistakes(&self) -> ChangedRules {
        shared_rules(TwoTilingRule::uncommon())
    }

    fn describe(&self, answer: &Count) -> String {
        if *answer == Count::ZERO { "IMPOSSIBLE" } else { "POSSIBLE" }.to_owned()
    }

    fn summarise(&self, answer: &Count) -> String {
        if *answer == Count::ZERO { self.describe(answer) } else { counted(answer, "cell") }
    }

    /// IMPOSSIBLE is the only claim that an answer can contradict.
    fn contradict(&self, _: &str, answer: &Count) -> String {
        format!("expected POSSIBLE, got IMPOSSIBLE: both tiles cover a figure of {answer} cells")
    }

    fn is_answer_word(&self, token: Token<'_>) -> bool {
        read_output::is_exact_verdict(token)
    }

    fn take_answer<'a>(&self, line: &mut Tokens<'a>) -> Option<Token<'a>> {
        read_output::take_verdict(line, self.options.board)
    }

    fn board(&self) -> Option<BoardChoice> {
        let side = self.options.board;
        Some(BoardChoice {
            size: Size::new(side, side),
            is_the_contests: side == CONTEST_BOARD,
            larger: self.on_board(side + 1),
            smaller: self.on_board(side - 1),
        })
    }

    fn draw_map(&self, entries: &MapEntries, selected: Option<MapKey>) -> Option<CaseMap> {
        Some(map::draw_map(entries, selected))
    }
}

impl InputFormat for TwoTilingPuzzle {
    fn resembles(&self, start: Tokens<'_>) -> bool {
        parse::resembles(start)
    }

    fn is_data(&self, text: Tokens<'_>) -> bool {
        parse::is_data(text)
    }

    /// Ends the last case with an empty line too, because some programs read it.
    fn join_cases(&self, cases: &[String]) -> String {
        format!(
            "{}\n{}",
            cases.len(),
            cases.iter().flat_map(|case| [case, "\n"]).collect::<String>()
        )
    }

    fn parse(&self, _: &Source, tokens: &mut Tokens<'_>, _: &SolveContext) -> Parsed {
        let mut pairs = Vec::new();
        let outcome = parse::read_pairs(tokens, self.options.board, &mut pairs);
        Parsed { cases: Box::new(pairs), outcome, warnings: Vec::new() }
    }

    fn count_unannounced(&self, _: &Source, rest: Tokens<'_>) -> (usize, &'static str) {
        (parse::count_pairs(rest), "case")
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

    fn plan_test_set(
        &self,
        random: &mut Random,
        context: &SolveContext,
    ) -> Result<TestPlan, Stopped> {
        let all = self.spec.max_contest_cases;
        TestPlan::of_lengths(self, [&[4, 10], &[40, 150, all, all]], random, context)
    }

    fn speed_tests(
        &self,
        random: &mut Random,
        context: &SolveContext,
    ) -> Result<Vec<SpeedTest>, Stopped> {
        if self.options.board != CONTEST_BOARD {
            return Ok(Vec::new());
        }
        let cases = self.cases(generate::hardest_pairs(random, context)?);
        Ok(vec![SpeedTest { cases, slow_methods: &["every-figure", "growing-anywhere"] }])
    }

    fn every_case(&self) -> Option<Vec<Arc<dyn Case>>> {
        Some(self.cases(generate::all_pairs()))
    }

    /// Makes repeated passes over all the pairs, so that every pair is tested.
    fn stress_inputs<'a>(
        &'a self,
        size: Option<InputSize>,
        mut random: Random,
        _: &'a SolveContext,
    ) -> Box<dyn Iterator<Item = Generated> + 'a> {
        Box::new(CASES_PER_ROUND.into_iter().cycle().flat_map(move |growing| {
            let pairs = generate::shuffled_pairs(&mut random).into_iter();
            let cases = self.cases(pairs.map(|tiles| generate::disguised(tiles, &mut random)));
            let round = match size {
                None => growing,
                Some(InputSize::Small) => CASES_PER_ROUND[0],
                Some(InputSize::Max) => cases.len(),
            };
            cases.chunks(round).map(|round| Ok(round.to_vec())).collect::<Vec<_>>()
        }))
    }
}
