//! The browser without a terminal: press, draw, compare.

use std::sync::{Arc, Mutex};

use crossterm::event::KeyCode;
use proptest::prelude::*;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::app::{Effect, Event, State};
use super::keys::{BINDINGS, Key};
use super::terminal::TerminalGuard;
use super::widgets::draw_screen;
use super::workers::{Output, PreviewCache, WorkerEvent};
use crate::input::Source;
use crate::judge::{ParsedOutput, Strictness};
use crate::puzzles::{SAMPLES, parse_input};
use crate::render::ansi::Encoder;
use crate::render::{Depth, Theme};
use crate::testing::{context, parsed, pty, seeded};

const MONO: Theme = Theme { depth: Depth::Mono, ascii: false };
const COLOUR: Theme = Theme { depth: Depth::Ansi256, ascii: false };

/// The state, with the workers' part played on this thread.
struct Bench {
    state: State,
    cache: PreviewCache,
}

impl Bench {
    fn new(theme: Theme, files: &[(&str, &str)]) -> Self {
        let mut bench = Self {
            state: State::new(theme, Rect::new(0, 0, 80, 24), 0),
            cache: PreviewCache::default(),
        };
        bench
            .receive(WorkerEvent::Listed(files.iter().map(|(name, _)| name.to_string()).collect()));
        for (id, (name, text)) in files.iter().enumerate() {
            bench.receive(WorkerEvent::Loaded(
                id,
                parse_input(Source::new(*name, *text), None, &context()).map(Arc::new),
            ));
        }
        bench
    }

    fn with_output(mut self, id: usize, text: &str) -> Self {
        let file = self.state.case_list.entries[id].file().unwrap();
        let parsed_output =
            ParsedOutput::read(file, Source::new("mine.out", text), Strictness::Lenient);
        self.receive(WorkerEvent::Output(id, Output::Read(Arc::new(parsed_output), None)));
        self
    }

    fn receive(&mut self, event: WorkerEvent) {
        self.apply(Event::Worker(event));
    }

    fn apply(&mut self, event: Event) {
        for effect in self.state.update(event) {
            let event = Mutex::new(Vec::new());
            let send = |reported| event.lock().unwrap().push(reported);
            match effect {
                Effect::Show(Some(request)) => self.cache.serve(&request, &context(), &send),
                Effect::Solve(_, Some(version)) => {
                    let right_answers = version.file.solve_all(&context()).unwrap();
                    send(WorkerEvent::Solved(
                        version,
                        0,
                        right_answers.into_iter().map(Some).collect(),
                    ));
                }
                _ => {}
            }
            event.into_inner().unwrap().into_iter().for_each(|event| self.receive(event));
        }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.apply(Event::Key(Key::Plain(match key {
                '\t' => KeyCode::Tab,
                '\n' => KeyCode::Enter,
                '\x1b' => KeyCode::Esc,
                '⇟' => KeyCode::PageDown,
                _ => KeyCode::Char(key),
            })));
        }
        self
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.apply(Event::Resize(width, height));
        self
    }

    fn frame(&mut self) -> Buffer {
        self.state.prepare_frame();
        let Rect { width, height, .. } = self.state.screen;
        let mut terminal = ratatui::Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| draw_screen(frame, &self.state)).unwrap().buffer.clone()
    }

    fn screen(&mut self) -> String {
        let frame = self.frame();
        let line = |row: &[ratatui::buffer::Cell]| {
            String::from_iter(row.iter().map(|cell| cell.symbol())).trim_end().to_owned()
        };
        frame
            .content
            .chunks(frame.area.width.max(1).into())
            .map(line)
            .collect::<Vec<_>>()
            .join("\n")
    }

    #[track_caller]
    fn shows(&mut self, texts: &[&str]) -> &mut Self {
        let screen = self.screen();
        texts.iter().for_each(|text| assert!(screen.contains(text), "no {text:?} in\n{screen}"));
        self
    }
}

/// A sample, with an output whose first case is wrong.
fn checked(theme: Theme, puzzle: &str) -> Bench {
    let (sample, output) = match puzzle {
        "two-tiling" => {
            (0, include_str!("../../samples/two-tiling.ans").replacen("...221..", "...22...", 1))
        }
        "statue" => (1, "4".to_owned()),
        _ => (3, "Case #1\n31\nCase #2\n24\n".to_owned()),
    };
    Bench::new(theme, &[SAMPLES[sample]]).with_output(0, &output)
}

#[test]
fn each_view_of_each_puzzle() {
    for puzzle in ["two-tiling", "statue", "domino"] {
        let mut bench = checked(MONO, puzzle);
        for (view, keys) in
            [("solution", ""), ("search", "\tee"), ("output", "\t"), ("input", "\tl")]
        {
            insta::assert_snapshot!(format!("{puzzle}-{view}"), bench.press(keys).screen());
        }
        insta::assert_debug_snapshot!(
            format!("{puzzle}-in-colour"),
            checked(COLOUR, puzzle).frame()
        );
    }
}

#[test]
fn other_screens() {
    let mut bench = Bench::new(MONO, &SAMPLES[..4]);
    insta::assert_snapshot!("impossible", bench.press("j").screen());
    insta::assert_snapshot!("help", bench.press("?").screen());
    insta::assert_snapshot!("zoomed", bench.press("\x1bjjjj++LJ").screen());
    insta::assert_snapshot!("narrow", bench.press("j]").resize(44, 22).screen());
    insta::assert_snapshot!("tiny", bench.resize(30, 12).screen());
    insta::assert_snapshot!("error", Bench::new(MONO, &[("bad.in", "1\n@@. @x.\n")]).screen());
}

#[test]
fn moving_going_to_and_filtering() {
    let mut bench = Bench::new(MONO, &[SAMPLES[0], SAMPLES[5]]);
    bench.press("k").shows(&["case 1/4"]).press("⇟").shows(&["case 17/50"]);
    bench
        .press("G")
        .shows(&["case 50/50", "> 50 "])
        .press(":30\n")
        .shows(&["case 30/50", "solution 1/1638"]);
    bench.press(":51\n").shows(&["case 30/50", "no case 51"]);
    bench.press("/impossible\n").shows(&["case 2/4"]).press("jG").shows(&["case 2/4"]);
    assert!(!bench.screen().contains("covers"));
    bench.press("\x1b").shows(&["case 2/4", "66 covers"]);
    bench.press("/domino\n").shows(&["case 1/50"]).press("/nothing\n").shows(&["No case matches"]);
}

#[test]
fn the_sidebar_keeps_the_selection_in_sight_and_seldom_scrolls() {
    let mut bench = Bench::new(MONO, &SAMPLES[..6]);
    for key in ["j", "k"] {
        let mut scrolls = 0;
        for _ in 0..60 {
            let top = bench.state.top;
            let screen = bench.press(key).screen();
            assert!(screen.lines().any(|line| line.starts_with('>')), "{screen}");
            assert!(!screen.lines().nth(20).unwrap().starts_with(&" ".repeat(10)), "{screen}");
            scrolls += usize::from(bench.state.top != top);
        }
        assert!((1..=6).contains(&scrolls), "{scrolls}");
    }
}

#[test]
fn solutions_and_steps_stop_at_their_ends() {
    let mut bench = Bench::new(MONO, &SAMPLES[..2]);
    bench.shows(&["solution 1/1+", "step 9/9"]).press("]]l").shows(&["solution 3/3+"]);
    bench.press("[[[0h").shows(&["solution 1/3+", "step 0/9"]).press("ll").shows(&["step 2/9"]);
    bench
        .press("G#9\n")
        .shows(&["solution 3/3 ", "has 3 solutions"])
        .press("0")
        .shows(&["step 0/3"]);
    bench
        .press("k")
        .shows(&["solution 1/1+"])
        .press("]")
        .shows(&["solution 1/1 ", "has 1 solution"]);
}

#[test]
fn play_runs_from_the_start_to_the_end_and_stops() {
    let mut bench = Bench::new(MONO, &SAMPLES[1..2]);
    bench.press(" ").shows(&["step 0/3"]);
    for step in ["step 1/3", "step 2/3", "step 3/3"] {
        assert!(bench.state.playback.tick_interval().is_some());
        bench.apply(Event::Tick);
        bench.shows(&[step]);
    }
    assert_eq!(bench.state.playback.tick_interval(), None);
}

#[test]
fn n_goes_round_the_failures() {
    let mut bench =
        Bench::new(MONO, &[SAMPLES[3], SAMPLES[1]]).with_output(0, "32 25").with_output(1, "");
    bench.shows(&["failed 2"]).press("n").shows(&["[Output]", "expected 24, got 25"]);
    bench
        .press("n")
        .shows(&["case 1/1", "Missing"])
        .press("n")
        .shows(&["case 2/2"])
        .press("N")
        .shows(&["case 1/1"]);
}

#[test]
fn the_place_is_kept_while_its_case_is_away() {
    let mut bench = Bench::new(MONO, &[SAMPLES[3]]);
    bench.press("j]]h").shows(&["solution 3/24", "step 27/28"]);
    let first_alone = parsed(SAMPLES[3].1).extract(0);
    bench.receive(WorkerEvent::Loaded(0, Ok(Arc::new(parsed(&first_alone)))));
    bench.shows(&["case 1/1", "solution 1/32"]).press("]").shows(&["solution 2/32"]);
    bench.receive(WorkerEvent::Loaded(0, Ok(Arc::new(parsed(SAMPLES[3].1)))));
    bench.shows(&["case 2/2", "solution 3/24", "step 27/28"]);
}

#[test]
fn the_filter_reads_a_row_as_it_is_shown() {
    for (text, case) in
        [("1638", 30), ("0 1638 cov", 30), ("39 ", 39), ("49", 49), ("wrong", 2), ("✗", 2)]
    {
        let mut bench = Bench::new(MONO, &[SAMPLES[5]]).with_output(0, "66 1");
        bench.press(&format!("/{text}\n")).shows(&[&format!("case {case}/50")]);
    }
}

#[test]
fn an_extra_case_fails_unless_the_input_is_cut_short() {
    Bench::new(MONO, &[SAMPLES[3]]).with_output(0, "32 24 7").shows(&["failed 1", "Case 3: extra"]);
    Bench::new(MONO, &[("cut.in", &SAMPLES[3].1[..150])])
        .with_output(0, "32 24")
        .shows(&["failed 0"]);
}

#[test]
fn text_is_never_drawn_in_the_colour_of_a_boards_rim() {
    let rim = ratatui::style::Color::Indexed(235);
    for (puzzle, view) in ["two-tiling", "statue", "domino"]
        .into_iter()
        .flat_map(|puzzle| ["", "\t", "\t\t", "\t\t\t", "+"].map(|view| (puzzle, view)))
    {
        let mut bench = checked(COLOUR, puzzle);
        bench.press(view);
        for (width, height) in
            (40..130).step_by(9).flat_map(|width| (12..32).map(move |height| (width, height)))
        {
            let frame = bench.resize(width, height).frame();
            let mut letters = frame
                .content
                .iter()
                .filter(|cell| cell.symbol().chars().all(char::is_alphanumeric));
            assert!(
                letters.all(|cell| cell.fg != rim && cell.bg != rim),
                "{puzzle} at {width}×{height}"
            );
        }
    }
}

#[test]
fn a_case_that_is_not_solved_yet_has_no_answer_and_no_reason() {
    let mut state = State::new(MONO, Rect::new(0, 0, 80, 24), 1);
    state.update(Event::Worker(WorkerEvent::Listed(vec!["a.in".to_owned()])));
    state.update(Event::Worker(WorkerEvent::Loaded(0, Ok(Arc::new(parsed(SAMPLES[0].1))))));
    let mut bench = Bench { state, cache: PreviewCache::default() };
    bench.shows(&["2 waiting", "Solving…", "solution 0/0+", "solved 0/4"]);
}

#[test]
fn stepping_forwards_and_back_restores_the_screen() {
    for (puzzle, view) in ["two-tiling", "statue", "domino"].into_iter().zip(["", "\t", "\t\t"]) {
        let mut bench = checked(COLOUR, puzzle);
        let before = bench.press(view).press("0l").frame();
        assert_ne!(bench.press("ll").frame(), before);
        assert_eq!(bench.press("hh").frame(), before);
    }
}

#[test]
fn no_size_is_too_small_for_any_view_or_prompt() {
    for (theme, puzzle) in [MONO, COLOUR]
        .into_iter()
        .flat_map(|theme| ["two-tiling", "statue", "domino"].map(|puzzle| (theme, puzzle)))
    {
        let mut bench = checked(theme, puzzle);
        for keys in ["", "+", "=\t", "\t", "\t", "?", "?oab"] {
            bench.press(keys);
            for (width, height) in (0..84)
                .step_by(3)
                .flat_map(|width| (0..26).map(move |height| (width + height % 3, height)))
            {
                let screen = bench.resize(width, height).screen();
                let is_usable = screen.contains("q quit") || screen.contains("open: ab");
                let is_roomy = width >= 24 && height >= 8;
                assert!(is_usable == is_roomy, "{width}×{height}\n{screen}");
                assert!(
                    is_roomy || width < 5 || height == 0 || screen.contains("Needs"),
                    "{screen}"
                );
            }
        }
    }
}

/// Run by the next test, in a terminal.
#[test]
#[ignore = "panics on purpose"]
fn panic_while_holding_the_terminal() {
    if std::env::var_os("HOLD_THE_TERMINAL").is_some() {
        let terminal = TerminalGuard::take().unwrap();
        let _ = std::thread::spawn(|| panic!("in a worker")).join();
        assert!(crossterm::terminal::is_raw_mode_enabled().unwrap());
        // The hook alone must do it, or the message is lost on the alternate screen.
        std::mem::forget(terminal);
        panic!("on the main thread");
    }
}

#[test]
fn a_panic_gives_the_terminal_back_before_its_message() {
    let arguments = ["--ignored", "--nocapture", "panic_while_holding_the_terminal"];
    let mut command = pty::command(std::env::current_exe().unwrap(), &arguments);
    command.env("HOLD_THE_TERMINAL", "1");
    command.env("RUST_BACKTRACE", "0");
    let mut pty = pty::Pty::start(command, (100, 40));
    assert!(!pty.wait_for_exit().success());
    assert!(
        pty.is_restored()
            && pty.text().contains("on the main thread")
            && !pty.text().contains("in a worker")
    );
}

fn any_event() -> impl Strategy<Value = (Option<Key>, Option<(u16, u16)>)> {
    let bound = BINDINGS.iter().flat_map(|binding| binding.keys).map(|&(key, _)| key);
    let typed = [
        KeyCode::Enter,
        KeyCode::Backspace,
        KeyCode::Char('7'),
        KeyCode::Char('漢'),
        KeyCode::Char('\u{9b}'),
    ];
    let keys: Vec<Key> =
        bound.chain(typed.map(Key::Plain)).chain([Key::Plain(KeyCode::Enter); 6]).collect();
    (
        prop::option::weighted(0.9, prop::sample::select(keys)),
        prop::option::weighted(0.3, (0..200_u16, 0..60_u16)),
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_keys_and_sizes_draw_only_what_the_terminal_can_show(
        depth in prop::sample::select(&[Depth::Mono, Depth::Ansi16, Depth::True][..]),
        ascii: bool,
        start in 0..10_usize,
        events in prop::collection::vec(any_event(), 60),
    ) {
        let thin = format!("3 1 90 {} 1 88 {} 1 1 a 1 1 a", "a".repeat(90), "a".repeat(88));
        let files = [&SAMPLES[..4], &[("é漢.in", &thin), ("bad.in", "1\n\x1b[2J")]].concat();
        let output = "Case #1: POSSIBLE\n\x1b\x07é..... ........";
        let mut bench = Bench::new(Theme { depth, ascii }, &files).with_output(0, output);
        bench.press(&"j".repeat(start));
        for (key, size) in events {
            bench.apply(key.map_or(Event::Tick, Event::Key));
            size.into_iter().for_each(|(width, height)| _ = bench.resize(width, height));
            let frame = bench.frame();
            let mut encoder = Encoder::new(ascii);
encoder.cells_at(Buffer::empty(frame.area).diff(&frame).into_iter());
let bytes = encoder.text;
            prop_assert!(!ascii || bytes.is_ascii());
            prop_assert!(!bytes.replace("\x1b[", "").chars().any(char::is_control));
        }
    }
}
