//! A line on standard error that shows what a long command is doing.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, mem, thread};

use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};
use unicode_width::UnicodeWidthChar;

use super::wrapping::terminal_width;
use crate::render::to_ascii;
use crate::search::{CaseStatus, CaseWatch, SearchProgress};

/// Work that is quicker than this shows nothing.
const DELAY: Duration = Duration::from_millis(300);
const INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct ProgressLine(Arc<Mutex<LineState>>);

#[derive(Default)]
struct LineState {
    /// What the command is doing, apart from searching. It may be empty.
    activity: String,
    /// What is on the screen.
    shown: String,
    has_ended: bool,
}

impl ProgressLine {
    /// Starts a thread that draws the line, if standard error is a terminal. Returns the watch that
    /// searches report their progress to.
    pub fn start(&self, is_ascii: bool) -> Option<CaseWatch> {
        if !io::stderr().is_terminal() || env::var_os("TERM").is_some_and(|term| term == "dumb") {
            return None;
        }
        let watch = CaseWatch::default();
        let (line, searches, started) = (self.0.clone(), watch.clone(), Instant::now());
        let draw = move || {
            thread::sleep(DELAY);
            while lock(&line).update(searches.status(), started, is_ascii) {
                thread::sleep(INTERVAL);
            }
        };
        thread::Builder::new().spawn(draw).ok().map(|_| watch)
    }

    pub fn set_activity(&self, activity: impl Into<String>) {
        lock(&self.0).activity = activity.into();
    }

    /// Keeps the line off the screen while `print` runs, which must end with a whole line.
    pub fn hidden<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut line = lock(&self.0);
        line.show(String::new());
        print()
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        let mut line = lock(&self.0);
        line.show(String::new());
        line.has_ended = true;
    }
}

impl LineState {
    /// Redraws the line. Returns false once the command has ended.
    fn update(&mut self, searches: Option<CaseStatus>, started: Instant, is_ascii: bool) -> bool {
        if self.has_ended {
            return false;
        }
        let mut parts = Vec::new();
        parts.extend((!self.activity.is_empty()).then(|| self.activity.clone()));
        if let Some(searches) = searches.filter(|searches| searches.started.elapsed() >= DELAY) {
            parts.push(format!("solved {}/{}", searches.finished, searches.total));
            let earliest = searches.earliest.filter(|(_, known)| *known != SearchProgress::Started);
            parts.extend(earliest.map(|(index, known)| format!("case {}: {known}", index + 1)));
        }
        let mut text = String::new();
        if !parts.is_empty() && is_in_foreground() {
            text = format!("{} s  {}", started.elapsed().as_secs(), parts.join("; "));
        }
        self.show(if is_ascii { text.chars().map(to_ascii).collect() } else { text });
        true
    }

    fn show(&mut self, text: String) {
        if mem::replace(&mut self.shown, text) != self.shown {
            let text = within_one_row(&self.shown);
            // A failure to draw progress is harmless.
            let _ =
                execute!(io::stderr(), Print('\r'), Print(text), Clear(ClearType::UntilNewLine));
        }
    }
}

/// Truncates `text` to the terminal's width, since a wrapped line could not be erased.
fn within_one_row(text: &str) -> String {
    let columns = terminal_width(io::stderr());
    let mut width = 0;
    let fits = |character: &char| {
        width += character.width().unwrap_or(0);
        width < columns.unwrap_or(80)
    };
    text.chars().take_while(fits).collect()
}

/// A job in the background would draw over the shell's prompt.
fn is_in_foreground() -> bool {
    let group = rustix::termios::tcgetpgrp(io::stderr()).ok();
    group.is_none_or(|group| group == rustix::process::getpgrp())
}

fn lock(line: &Mutex<LineState>) -> MutexGuard<'_, LineState> {
    line.lock().unwrap_or_else(PoisonError::into_inner)
}
