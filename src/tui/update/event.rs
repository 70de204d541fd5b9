//! The events, and the one function that takes them.

use std::mem;
use std::time::Duration;

use ratatui::layout::Rect;

use crate::tui::jobs::{JobEvent, Report};
use crate::tui::keymap::Key;
use crate::tui::layout::{CaseLayout, EditorWindow, Panes};
use crate::tui::model::{Effect, State, Task};

/// The time between two [`Event::Poll`]s.
pub const POLL_INTERVAL: Duration = Duration::from_millis(250);

pub enum Event {
    Key(Key),
    Paste(String),
    Resize(u16, u16),
    /// Time for the next step of play.
    Tick,
    /// Time to look for changes on disk. Counting these is also the state's only clock.
    Poll,
    /// A frame is about to be drawn. Work needed only once per frame is done here.
    Frame,
    Job(JobEvent),
}

/// How soon the screen should show what a job has reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    Now,
    Soon,
    NoChange,
}

impl State {
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Key(key) => {
                self.case_list.refresh();
                self.press(key);
            }
            Event::Paste(text) => self.paste(text),
            Event::Resize(width, height) => self.screen = Rect::new(0, 0, width, height),
            Event::Tick => self.playback.tick(),
            Event::Poll => {
                self.scan_for_changes();
                self.pause_long_searches();
            }
            Event::Frame => self.prepare_frame(),
            Event::Job(event) => self.receive(event),
        }
        self.follow_selection();
        self.schedule();
        self.quit_if_ready();
        mem::take(&mut self.effects)
    }

    /// Call this before passing `event` to [`update`](Self::update), which may remove its task.
    pub fn urgency(&self, event: &JobEvent) -> Urgency {
        let (JobEvent::Interim(id, _) | JobEvent::Ended(id, _)) = event;
        let focus = self.focus();
        match self.tasks.get(*id) {
            _ if matches!(event, JobEvent::Ended(_, Ok(Report::Nothing))) => Urgency::NoChange,
            Some(Task::Search(case))
                if *case == focus.nearest_case() && matches!(event, JobEvent::Ended(..)) =>
            {
                Urgency::Now
            }
            Some(Task::Load { file, .. } | Task::Run(file, _)) if *file != focus.file => {
                Urgency::Soon
            }
            // The end of a cancelled job may let a queued one start.
            Some(Task::Batch(..) | Task::Search(_)) | None => Urgency::Soon,
            Some(_) => Urgency::Now,
        }
    }

    fn prepare_frame(&mut self) {
        self.case_list.refresh();
        self.follow_first_failure();
        self.follow_selection();
        let panes = Panes::of(self);
        if let Some(corner) =
            self.editor().map(|editor| EditorWindow::new(editor, panes.editor).corner)
            && let Some(editor) = self.editor_mut()
        {
            editor.corner = corner;
        }
        self.schedule_thumbnails();
        if !self.is_in_overview() {
            self.playback.update_scene();
            self.sidebar = CaseLayout::new(self).sidebar.scroll;
        }
    }
}
