//! The `Puzzle` traits for domino.

use super::changed_rules::{self, DominoRule};
use super::generate::{self, CONTEST_CASES, DominoOptions};
use super::methods::METHOD_NAMES;
use super::solver::Order;
use super::{draw, parse, speed_test};
use crate::contract::{
    ChangedRules, EditorSpec, GenerateOptions, Generated, Generator, HeadingForm, Inference,
    InputFormat, InputSize, Observed, OutputSpec, Parsed, Puzzle, Random, STRESS_CYCLE, Spec,
    SpeedTest, TestPlan, Tool, shared_cases, shared_rules,
};
use crate::input::{Source, Tokens, limits};
use crate::scene::{BoardStyle, Scene};
use crate::search::{SolveContext, Stopped};

const SPEC: Spec = Spec {
    name: "domino",
    solution_noun: "cover",
    max_contest_cases: CONTEST_CASES,
    has_long_searches: true,
    may_refuse_whole_list: false,
    search_methods: &METHOD_NAMES,
    own_colouring: Some("which dominoes never move"),
    thumbnail_lines: 7,
    output: OutputSpec {
        heading: HeadingForm::Plain,
        summary: "`Case #x`, then the count",
        answer_name: "a count",
        is_count: true,
        is_judged_by_line: false,
    },
    editor: EditorSpec { tool: Tool::Swap, has_pieces: false, board_style: BoardStyle::Pairs },
};

pub struct DominoPuzzle {
    pub options: DominoOptions,
}

impl Puzzle for DominoPuzzle {
    fn spec(&self) -> &Spec {
        &SPEC
    }

    fn rules(&self) -> Scene {
        draw::draw_rules()
    }

    fn common_mistakes(&self) -> ChangedRules {
        shared_rules(DominoRule::common())
    }

    fn uncommon_mistakes(&self) -> ChangedRules {
        shared_rules(DominoRule::uncommon())
    }

    fn infer(
        &self,
        answers: &[Observed<'_>],
        random: &mut Random,
        context: &SolveContext,
    ) -> Result<Inference, Stopped> {
        changed_rules::infer(answers, random, context)
    }
}

impl InputFormat for DominoPuzzle {
    fn resembles(&self, start: Tokens<'_>) -> bool {
        parse::resembles(start)
    }

    fn is_data(&self, text: Tokens<'_>) -> bool {
        parse::is_data(text)
    }

    fn parse(&self, source: &Source, tokens: &mut Tokens<'_>, _: &SolveContext) -> Parsed {
        let Parsed { cases, outcome, warnings } = parse::read(source, tokens);
        Parsed { cases: Box::new(cases), outcome, warnings }
    }
}

impl Generator for DominoPuzzle {
    /// At most the cells of a million contest boards.
    fn max_generated(&self) -> usize {
        limits::CASES.min(limits::CASES * Order::CONTEST.cells() / self.options.order.cells())
    }

    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        context: &SolveContext,
    ) -> Generated {
        generate::boards(options, self.options, random, context).map(shared_cases)
    }

    fn plan_test_set(
        &self,
        random: &mut Random,
        context: &SolveContext,
    ) -> Result<TestPlan, Stopped> {
        TestPlan::of_lengths(
            self,
            [&[1, 2, 10], &[20, 35, CONTEST_CASES, CONTEST_CASES]],
            random,
            context,
        )
    }

    fn speed_tests(
        &self,
        random: &mut Random,
        _: &SolveContext,
    ) -> Result<Vec<SpeedTest>, Stopped> {
        if self.options.order != Order::CONTEST || self.options.is_unique {
            return Ok(Vec::new());
        }
        let boards = (0..CONTEST_CASES).map(|_| speed_test::with_many_dead_ends(random));
        let slow_methods = &["every-tiling", "by-domino", "copying-state"];
        Ok(vec![SpeedTest { cases: shared_cases(boards), slow_methods }])
    }

    fn stress_inputs<'a>(
        &'a self,
        size: Option<InputSize>,
        mut random: Random,
        context: &'a SolveContext,
    ) -> Box<dyn Iterator<Item = Generated> + 'a> {
        Box::new((0..).map(move |round| {
            // The last rounds have a few more boards each, with more covers.
            let rounds_left = STRESS_CYCLE - 1 - round % STRESS_CYCLE;
            let grown = CONTEST_CASES.checked_sub(2 * rounds_left);
            let cases = grown.filter(|&cases| cases > 10 && size.is_none());
            let growing_size = if cases.is_some() { InputSize::Max } else { InputSize::Small };
            let options = GenerateOptions { cases, size: size.unwrap_or(growing_size) };
            self.generate(options, &mut random, context)
        }))
    }
}
