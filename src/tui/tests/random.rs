//! Random keys, clicks, resizes and changes to the files, with jobs that end in any order.

use std::time::Duration;

use crossterm::event::KeyCode;
use proptest::prelude::*;
use ratatui::buffer::Buffer;

use super::harness::Harness;
use crate::puzzles::SAMPLES;
use crate::render::{Depth, Encoder, Theme};
use crate::testing::seeded;
use crate::tui::keymap::{ALL_KEYMAPS, Direction, Key};
use crate::tui::model::{CaseProgress, Task};
use crate::tui::update::Event;

const FILES: [&str; 8] = ["a.in", "a.ans", "b.in", "b.ans", "b.out", "é漢.in", "é漢.ans", "new.in"];

#[derive(Clone, Debug)]
enum Happening {
    Key(Key),
    Tick,
    Resize(u16, u16),
    /// Writes the first `percent` percent of the text at index `text` to `file`.
    Write {
        file: &'static str,
        text: usize,
        percent: usize,
    },
    Remove(&'static str),
    Paste(usize),
    /// One of the waiting jobs runs.
    Job(prop::sample::Index),
    AllJobs,
}

fn texts() -> Vec<String> {
    let thin = format!("3 1 90 {} 1 88 {} 1 1 a 1 1 a", "a".repeat(90), "a".repeat(88));
    let texts = [
        SAMPLES[0].1,
        SAMPLES[1].1,
        SAMPLES[3].1,
        &thin,
        "1\n\x1b[2J",
        include_str!("../../../samples/two-tiling.ans"),
        include_str!("../../../samples/domino.ans"),
        "Case #1: POSSIBLE\n\x1b\x07é..... ........",
        "32 7 9",
    ];
    texts.map(str::to_owned).into()
}

fn happening() -> impl Strategy<Value = Happening> {
    let bound = ALL_KEYMAPS.iter().flat_map(|keymap| keymap.bound_keys()).map(|(key, _)| key);
    let typed = "7a@.漢\u{9b}jjjjjj".chars().map(KeyCode::Char).chain([KeyCode::Tab; 6]);
    let keys: Vec<_> = bound.chain(typed.map(Key::Plain)).collect();
    let at = || (0..90_u16, 0..26_u16).prop_map(Into::into);
    let direction = prop::sample::select(&[Direction::Forward, Direction::Back][..]);
    let file = || prop::sample::select(&FILES[..]);
    let text = || 0..texts().len();
    let percent = prop_oneof![Just(100), 0..100_usize];
    prop_oneof![
        24 => prop::sample::select(keys).prop_map(Happening::Key),
        4 => at().prop_map(|at| Happening::Key(Key::Click(at))),
        1 => (direction, at()).prop_map(|(direction, at)| Happening::Key(Key::Wheel(direction, at))),
        1 => Just(Happening::Tick),
        3 => (0..200_u16, 0..60_u16).prop_map(|(width, height)| Happening::Resize(width, height)),
        4 => (file(), text(), percent).prop_map(|(file, text, percent)| Happening::Write { file, text, percent }),
        1 => file().prop_map(Happening::Remove),
        1 => text().prop_map(Happening::Paste),
        12 => any::<prop::sample::Index>().prop_map(Happening::Job),
        6 => Just(Happening::AllJobs),
    ]
}

fn make_happen(browser: &mut Harness, happening: Happening, texts: &[String]) {
    match happening {
        Happening::Key(key) => browser.apply(Event::Key(key)),
        Happening::Tick => browser.apply(Event::Tick),
        Happening::Resize(width, height) => _ = browser.resize(width, height),
        Happening::Write { file, text, percent } => {
            let length = texts[text].chars().count() * percent / 100;
            browser.write(file, &texts[text].chars().take(length).collect::<String>());
        }
        Happening::Remove(file) => {
            let _ = std::fs::remove_file(browser.folder.path().join(file));
            browser.apply(Event::Poll);
        }
        Happening::Paste(text) => browser.apply(Event::Paste(texts[text].clone())),
        Happening::Job(_) if browser.jobs.is_empty() => {}
        Happening::Job(index) => browser.run_job(index.index(browser.jobs.len())),
        Happening::AllJobs => _ = browser.run_jobs(),
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn nothing_panics_every_case_is_answered_and_only_text_reaches_the_terminal(
        depth in prop::sample::select(&[Depth::Mono, Depth::Ansi16, Depth::True][..]),
        ascii: bool,
        happenings in prop::collection::vec(happening(), 90),
    ) {
        let texts = texts();
        let files = [("a.in", &*texts[2]), ("a.ans", &texts[8]), ("b.in", &texts[0]), ("b.out", &texts[7]), ("é漢.in", &texts[3])];
        let mut browser = Harness::on_disk(Theme { depth, ascii }, &files);
        browser.context.search_limit = Some(Duration::from_millis(20));
        browser.holds_jobs = true;
        for happening in happenings {
            make_happen(&mut browser, happening, &texts);
            let frame = browser.frame();
            let mut encoder = Encoder::new(ascii);
            let changes = Buffer::empty(frame.area).diff(&frame).into_iter();
            let cells: Vec<_> = changes.map(|(x, y, cell)| (x, y, cell.clone())).collect();
            encoder.cells_at(&cells, frame.area.width);
            prop_assert!(!ascii || encoder.text.is_ascii());
            let text = encoder.text.replace("\x1b[", "");
            prop_assert!(!text.chars().any(|character| character.is_control() && !"\n\x08".contains(character)));
            // Newline and backspace may only be cursor movements, never a cell's content.
            prop_assert!(frame.content.iter().all(|cell| !cell.symbol().contains(['\n', '\x08'])));
        }
        browser.run_jobs();
        prop_assert!(browser.state.tasks.active().all(|task| matches!(task, Task::Lookahead(_))));
        for file in browser.state.case_list.loaded_files() {
            for case in (0..file.cases()).filter_map(|index| file.case(index)) {
                prop_assert!(matches!(case.progress, CaseProgress::Answered(_)), "{:?}", case.progress);
            }
            prop_assert_eq!(file.shown().tally.pending(), 0);
        }
    }
}
