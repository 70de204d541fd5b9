//! The state with its workers played on the test's thread.

use std::sync::{Arc, mpsc};

use crossterm::event::KeyCode;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::input::Source;
use crate::judge::Strictness;
use crate::puzzles::{InputOptions, SAMPLES, parse_input};
use crate::render::{Depth, Theme};
use crate::testing::context;
use crate::tui::keys::Key;
use crate::tui::progress::Progress;
use crate::tui::state::{Effect, Event, State};
use crate::tui::widgets::draw_screen;
use crate::tui::workers::EventSink;
use crate::tui::workers::{
    DraftVersion, FileHandle, FileVersion, Output, OutputSlot, PreviewCache, WorkerEvent,
    draw_thumbnails,
};

pub const MONO: Theme = Theme { depth: Depth::Mono, ascii: false };
pub const COLOUR: Theme = Theme { depth: Depth::Ansi256, ascii: false };

/// The state, with the workers' part played on this thread.
pub struct Harness {
    pub state: State,
    pub cache: PreviewCache,
}

impl Harness {
    pub fn new(theme: Theme, files: &[(&str, &str)]) -> Self {
        let mut browser = Self {
            state: State::new(theme, Rect::new(0, 0, 80, 24), 0),
            cache: PreviewCache::default(),
        };
        browser
            .receive(WorkerEvent::Listed(files.iter().map(|(name, _)| name.to_string()).collect()));
        for (id, (name, text)) in files.iter().enumerate() {
            browser.receive(loaded(id, name, text));
        }
        browser
    }

    pub fn with_output(mut self, id: usize, text: &str) -> Self {
        let file = self.state.case_list.files[id].file().unwrap().clone();
        let (input, text) = (file.load(&context()).unwrap(), Source::new("mine.out", text));
        let output = Output::read(&input, text, None, Strictness::Lenient);
        self.receive(WorkerEvent::Output(FileVersion { id, file }, OutputSlot::Stored, output));
        self
    }

    pub fn receive(&mut self, event: WorkerEvent) {
        self.apply(Event::Worker(event));
    }

    pub fn apply(&mut self, event: Event) {
        let effects = self.state.update(event);
        self.perform(effects);
    }

    pub fn perform(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            let (sender, events) = mpsc::channel();
            let send: EventSink = Arc::new(move |event| sender.send(event).unwrap());
            match effect {
                Effect::Show(Some(request)) => self.cache.serve(&request, &context(), &send),
                Effect::Solve(_, Some(version)) => {
                    let file = version.file.load(&context()).unwrap();
                    let right_answers = file.solve(&context()).unwrap();
                    send(WorkerEvent::Advanced(
                        version,
                        0,
                        right_answers
                            .counts
                            .into_iter()
                            .map(Result::unwrap)
                            .map(Progress::Solved)
                            .collect(),
                    ));
                }
                Effect::CopyToEdit(version, case, _) => {
                    let file = version.file.load(&context()).unwrap();
                    let (id, name) = (self.state.case_list.files.len(), "draft".to_owned());
                    let (puzzle, draft) = (file.puzzle, file.case(case).draft());
                    send(WorkerEvent::Listed(vec![name.clone()]));
                    send(WorkerEvent::Copied(Some(DraftVersion {
                        id,
                        name,
                        puzzle,
                        draft,
                        revision: 0,
                    })));
                }
                Effect::ParseDraft(draft) => {
                    send(loaded_as(
                        draft.id,
                        &draft.name,
                        &draft.text(),
                        InputOptions::of(draft.puzzle),
                    ));
                    send(WorkerEvent::DraftParsed(draft.id, draft.revision));
                }
                Effect::SetBoard(id, side) => {
                    let file =
                        self.state.case_list.files[id].file().unwrap().load(&context()).unwrap();
                    let (text, board) = (String::from_utf8_lossy(file.source.text()), Some(side));
                    send(loaded_as(
                        id,
                        file.source.name(),
                        &text,
                        InputOptions { puzzle: None, board },
                    ));
                }
                Effect::Thumbnails(cases) => draw_thumbnails(cases, &context(), &*send),
                _ => {}
            }
            events.try_iter().for_each(|event| self.receive(event));
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.apply(Event::Key(Key::Plain(match key {
                '\t' => KeyCode::Tab,
                '\n' => KeyCode::Enter,
                '\x1b' => KeyCode::Esc,
                '⇟' => KeyCode::PageDown,
                '→' => KeyCode::Right,
                '↓' => KeyCode::Down,
                '⌫' => KeyCode::Backspace,
                _ => KeyCode::Char(key),
            })));
        }
        self
    }

    pub fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.frame();
        self.apply(Event::Key(Key::Click(Position::new(column, row))));
        self
    }

    /// Clicks on the first place where the screen has `text`.
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let found = screen
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((line[..line.find(text)?].chars().count(), row)));
        let (column, row) = found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"));
        self.click(column as u16, row)
    }

    #[track_caller]
    pub fn lacks(&mut self, texts: &[&str]) -> &mut Self {
        let screen = self.screen();
        texts.iter().for_each(|text| assert!(!screen.contains(text), "{text:?} in\n{screen}"));
        self
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.apply(Event::Resize(width, height));
        self
    }

    pub fn frame(&mut self) -> Buffer {
        self.apply(Event::Frame);
        let Rect { width, height, .. } = self.state.screen;
        let mut terminal = ratatui::Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| draw_screen(frame, &self.state)).unwrap().buffer.clone()
    }

    pub fn screen(&mut self) -> String {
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
    pub fn shows(&mut self, texts: &[&str]) -> &mut Self {
        let screen = self.screen();
        texts.iter().for_each(|text| assert!(screen.contains(text), "no {text:?} in\n{screen}"));
        self
    }
}

/// A sample, with an output whose first case is wrong.
pub fn checked(theme: Theme, puzzle: &str) -> Harness {
    let (sample, output) = match puzzle {
        "two-tiling" => {
            (0, include_str!("../../../samples/two-tiling.ans").replacen("...221..", "...22...", 1))
        }
        "statue" => (1, "4".to_owned()),
        _ => (3, "Case #1\n31\nCase #2\n24\n".to_owned()),
    };
    Harness::new(theme, &[SAMPLES[sample]]).with_output(0, &output)
}

/// The event of a file that has been read.
pub fn loaded(id: usize, name: &str, text: &str) -> WorkerEvent {
    loaded_as(id, name, text, InputOptions::default())
}

fn loaded_as(id: usize, name: &str, text: &str, options: InputOptions) -> WorkerEvent {
    let file = parse_input(Source::new(name, text), options, &context());
    WorkerEvent::Loaded(id, file.map(|file| Arc::new(FileHandle::new(file, None))))
}
