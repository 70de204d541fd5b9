//! The real state and its real jobs, which are run one by one on the test's thread.

use std::collections::VecDeque;
use std::fs;
use std::sync::{Arc, mpsc};

use crossterm::event::KeyCode;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tempfile::TempDir;

use crate::input::{Origin, Source};
use crate::judge::{RunOptions, Strictness};
use crate::puzzles::{Puzzles, SAMPLES};
use crate::render::{Depth, Theme};
use crate::search::SolveContext;
use crate::testing::{context, folder_with};
use crate::tui::jobs::{Job, JobEvent, ListedFile, Supply};
use crate::tui::keymap::Key;
use crate::tui::model::{Effect, FileKind, Options, State, Task};
use crate::tui::update::Event;
use crate::tui::widgets::draw_screen;

pub const MONO: Theme = Theme { depth: Depth::Mono, ascii: false };
pub const COLOUR: Theme = Theme { depth: Depth::Ansi256, ascii: false };

pub struct Harness {
    pub state: State,
    pub context: SolveContext,
    /// Where files are saved, and where those of [`on_disk`](Self::on_disk) are.
    pub folder: TempDir,
    /// The jobs that have been started and have not run, oldest first.
    pub jobs: VecDeque<Job>,
    /// Whether jobs wait until a test runs them. Otherwise they run after every event.
    pub holds_jobs: bool,
    pub clipboard: Option<String>,
    pub has_quit: bool,
}

impl Harness {
    /// A browser with no files.
    pub fn empty(theme: Theme, folder: TempDir) -> Self {
        let options = Options {
            inputs: Vec::new(),
            output: None,
            programs: Vec::new(),
            puzzles: Puzzles::default(),
            strictness: Strictness::Lenient,
            first_case: None,
            run_options: RunOptions::default(),
            theme,
            has_mouse: true,
        };
        let mut state = State::new(&options, 1);
        state.save_folder = folder.path().to_owned();
        let mut browser = Self {
            state,
            context: context(),
            folder,
            jobs: VecDeque::new(),
            holds_jobs: false,
            clipboard: None,
            has_quit: false,
        };
        browser.resize(80, 24);
        browser
    }

    /// A browser with `files` in memory.
    pub fn new(theme: Theme, files: &[(&str, &str)]) -> Self {
        let mut browser = Self::empty(theme, folder_with(&[]));
        for &(name, text) in files {
            let listed = ListedFile::new(name.to_owned(), in_memory(name, text));
            browser.state.add_file(listed, FileKind::Own, Puzzles::default());
        }
        browser.apply(Event::Frame);
        browser
    }

    /// A browser opened on a temporary folder that contains `files`.
    pub fn on_disk(theme: Theme, files: &[(&str, &str)]) -> Self {
        let mut browser = Self::empty(theme, folder_with(files));
        browser.state.open_at_start(vec![Origin::File(browser.folder.path().to_owned())], None);
        browser.apply(Event::Frame);
        browser
    }

    pub fn with_output(mut self, id: usize, text: &str) -> Self {
        self.state.case_list.files[id].given_output = Some(in_memory("mine.out", text));
        self.state.reload_input(id);
        self.apply(Event::Frame);
        self
    }

    /// Writes a file in the folder, and lets the browser look for changes.
    pub fn write(&mut self, name: &str, text: &str) -> &mut Self {
        let path = self.folder.path().join(name);
        // A new inode shows the change even within one tick of the file system's clock.
        fs::write(path.with_extension("part"), text).unwrap();
        fs::rename(path.with_extension("part"), path).unwrap();
        self.apply(Event::Poll);
        self
    }

    pub fn apply(&mut self, event: Event) {
        self.update(event);
        if !self.holds_jobs {
            self.run_jobs();
        }
    }

    fn update(&mut self, event: Event) {
        for effect in self.state.update(event) {
            match effect {
                Effect::Start(job) => self.jobs.push_back(job),
                Effect::SetClipboard(text) => self.clipboard = Some(text),
                Effect::Quit => self.has_quit = true,
                // These need a terminal, and are tested in `tests/cli/`.
                Effect::KeepUnsaved(_)
                | Effect::CaptureMouse(_)
                | Effect::Redraw
                | Effect::Suspend => {}
            }
        }
    }

    /// Runs all jobs except lookaheads, which can take ten seconds for each board.
    pub fn run_jobs(&mut self) -> &mut Self {
        let is_lookahead =
            |state: &State, job: &Job| matches!(state.tasks.get(job.id), Some(Task::Lookahead(_)));
        while let Some(index) = self.jobs.iter().position(|job| !is_lookahead(&self.state, job)) {
            self.run_job(index);
        }
        self
    }

    pub fn run_job(&mut self, index: usize) {
        for event in self.events_of_job(index) {
            self.receive(event);
        }
    }

    /// Runs a job, and returns its events without applying them.
    pub fn events_of_job(&mut self, index: usize) -> Vec<JobEvent> {
        let (sender, events) = mpsc::channel();
        let send = Arc::new(move |event| sender.send(event).unwrap()) as _;
        self.jobs.remove(index).unwrap().run(&self.context, &send);
        events.try_iter().collect()
    }

    pub fn receive(&mut self, event: JobEvent) {
        self.update(Event::Job(event));
    }

    /// The tasks of the waiting jobs that are not cancelled.
    pub fn tasks(&self) -> Vec<Task> {
        self.jobs.iter().filter_map(|job| self.state.tasks.get(job.id).cloned()).collect()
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

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.apply(Event::Paste(text.to_owned()));
        self
    }

    /// Presses all of `keys` before any job runs.
    pub fn press_at_once(&mut self, keys: &str) -> &mut Self {
        self.holds_jobs = true;
        self.press(keys);
        self.holds_jobs = false;
        self.run_jobs()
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

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.apply(Event::Resize(width, height));
        self
    }

    pub fn frame(&mut self) -> Buffer {
        // The first `Frame` may start jobs whose results the second needs.
        self.apply(Event::Frame);
        self.apply(Event::Frame);
        let Rect { width, height, .. } = self.state.screen;
        let mut terminal = ratatui::Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| draw_screen(frame, &self.state)).unwrap().buffer.clone()
    }

    pub fn screen(&mut self) -> String {
        let frame = self.frame();
        let line = |row: &[ratatui::buffer::Cell]| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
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
        for text in texts {
            assert!(screen.contains(text), "no {text:?} in\n{screen}");
        }
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, texts: &[&str]) -> &mut Self {
        let screen = self.screen();
        for text in texts {
            assert!(!screen.contains(text), "{text:?} in\n{screen}");
        }
        self
    }
}

fn in_memory(name: &str, text: &str) -> Supply {
    Supply::Memory(Ok(Source::new(name, text)))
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
