//! The `Puzzle` traits for statue.

use super::changed_rules::StatueRule;
use super::plain_statue::{CONTEST_PIECES, CONTEST_SIDE};
use super::solver::MAX_PIECES;
use super::{generate, parse, rules_scene, speed_test};
use crate::contract::{
    ChangedRules, EditorSpec, GenerateOptions, Generated, Generator, HeadingForm, InputFormat,
    InputSize, OutputSpec, Parsed, Puzzle, Random, Spec, SpeedTest, TestPlan, Tool, shared_cases,
    shared_rules,
};
use crate::input::{Source, Tokens};
use crate::scene::{BoardStyle, Scene};
use crate::search::{SolveContext, Stopped};

const SPEC: Spec = Spec {
    name: "statue",
    solution_noun: "triple",
    max_contest_cases: 1,
    has_long_searches: false,
    may_refuse_whole_list: false,
    search_methods: &[],
    own_colouring: Some("the cells' own letters"),
    thumbnail_lines: 7,
    output: OutputSpec {
        heading: HeadingForm::None,
        summary: "the count alone",
        answer_name: "a count",
        is_count: true,
        is_judged_by_line: false,
    },
    editor: EditorSpec { tool: Tool::Paint, has_pieces: true, board_style: BoardStyle::Squares },
};

#[derive(Clone, Copy, Default)]
pub struct StatueOptions {
    /// Generate only pieces that are connected, as USACO promises.
    pub is_connected: bool,
}

pub struct StatuePuzzle {
    pub options: StatueOptions,
}

impl Puzzle for StatuePuzzle {
    fn spec(&self) -> &Spec {
        &SPEC
    }

    fn rules(&self) -> Scene {
        rules_scene::draw_rules()
    }

    fn common_mistakes(&self) -> ChangedRules {
        shared_rules(StatueRule::common())
    }

    fn uncommon_mistakes(&self) -> ChangedRules {
        shared_rules(StatueRule::uncommon())
    }
}

impl InputFormat for StatuePuzzle {
    fn resembles(&self, start: Tokens<'_>) -> bool {
        parse::resembles(start)
    }

    fn parse(&self, source: &Source, tokens: &mut Tokens<'_>, context: &SolveContext) -> Parsed {
        let (statues, outcome) = match parse::read(source, tokens, context) {
            Ok(statue) => (vec![statue], Ok(())),
            Err(error) => (Vec::new(), Err(error)),
        };
        Parsed { cases: Box::new(statues), outcome, warnings: Vec::new() }
    }

    fn count_unannounced(&self, source: &Source, rest: Tokens<'_>) -> (usize, &'static str) {
        (parse::count_grids(source, rest), "piece")
    }

    /// A file is one case, with no count before it.
    fn join_cases(&self, cases: &[String]) -> String {
        cases.concat()
    }
}

impl Generator for StatuePuzzle {
    fn max_generated(&self) -> usize {
        MAX_PIECES
    }

    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        _: &SolveContext,
    ) -> Generated {
        let statue = generate::statue(options, self.options.is_connected, random);
        Ok(shared_cases([statue.to_statue()]))
    }

    fn plan_test_set(&self, random: &mut Random, _: &SolveContext) -> Result<TestPlan, Stopped> {
        let [small, large] = generate::test_set(random).map(|statues| {
            statues.iter().map(|statue| shared_cases([statue.to_statue()])).collect()
        });
        Ok(TestPlan { small, large })
    }

    fn speed_tests(
        &self,
        random: &mut Random,
        _: &SolveContext,
    ) -> Result<Vec<SpeedTest>, Stopped> {
        let mut test = |side: usize, slow_methods| SpeedTest {
            cases: shared_cases([speed_test::notched(side, CONTEST_PIECES, random).to_statue()]),
            slow_methods,
        };
        Ok(vec![
            test(speed_test::SMALL_SIDE, &["every-triple", "backtracking"]),
            test(CONTEST_SIDE, &["every-triple", "backtracking", "every-pair"]),
        ])
    }

    fn stress_inputs<'a>(
        &'a self,
        size: Option<InputSize>,
        mut random: Random,
        _: &'a SolveContext,
    ) -> Box<dyn Iterator<Item = Generated> + 'a> {
        Box::new((0..).map(move |round| {
            let statue = generate::for_round(round, size, self.options.is_connected, &mut random);
            Ok(shared_cases([statue.to_statue()]))
        }))
    }
}
