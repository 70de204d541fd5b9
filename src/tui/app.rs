//! The browser's state, and the function from an event to the next state. No terminal, file or
//! thread is touched here: whatever needs one is returned as an [`Effect`].

use std::sync::Arc;

use ratatui::layout::Rect;

use super::case_list::{Catalogue, Row};
use super::keys::Key;
use super::loaded_file::{Entry, Progress};
use super::playback::{Place, Player};
use super::prompt::{Prompt, Question};
use super::tab::View;
use super::widgets;
use super::workers::{FileId, News, Request, Version};
use crate::puzzle::Extent;
use crate::render::Theme;
use crate::scene::{Remark, Tone};
use crate::text::counted;

#[derive(Debug)]
pub enum Event {
    Key(Key),
    Resize(u16, u16),
    /// Time for the next step of play.
    Tick,
    News(News),
    Notice(Remark),
    /// What the path that was `typed` completes to, and the names to choose between.
    Completed {
        typed: String,
        text: String,
        choices: Vec<String>,
    },
}

#[derive(Debug)]
pub enum Effect {
    Solve(FileId, Option<Version>),
    Show(Option<Request>),
    Open(String),
    Complete(String),
    Reload,
    /// Save a case, under a name made from its file's.
    Save(Version, usize, String),
    Copy(Version, usize),
    Redraw,
    Suspend,
    Quit,
}

/// What lies over the browser, and takes the keys first.
#[derive(Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    None,
    /// Scrolled by this many lines.
    Help(usize),
    Prompt(Prompt),
}

#[derive(Debug)]
pub struct State {
    pub theme: Theme,
    pub screen: Rect,
    pub catalogue: Catalogue,
    pub player: Player,
    pub overlay: Overlay,
    /// Shown until the next key.
    pub notice: Option<Remark>,
    /// The row on the sidebar's first line.
    pub top: Row,
    /// The row that the player's place belongs to.
    visited: Option<Row>,
    /// The place in the wanted row, while that row is away, as in a half-written file.
    parked: Option<(Row, Place)>,
    requested: Option<Request>,
    pub(super) effects: Vec<Effect>,
}

impl State {
    pub fn new(theme: Theme, screen: Rect, first_case: usize) -> Self {
        let mut catalogue = Catalogue::default();
        catalogue.wanted.index = first_case;
        Self {
            theme,
            screen,
            catalogue,
            player: Player::new(),
            overlay: Overlay::None,
            notice: None,
            top: Row::default(),
            visited: None,
            parked: None,
            requested: None,
            effects: Vec::new(),
        }
    }

    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Key(key) => self.press(key),
            Event::Resize(width, height) => self.screen = Rect::new(0, 0, width, height),
            Event::Tick => self.player.tick(),
            Event::News(news) => self.hear(news),
            Event::Notice(remark) => self.notice = Some(remark),
            Event::Completed { typed, text, choices } => {
                if let Overlay::Prompt(prompt) = &mut self.overlay
                    && prompt.question == Question::Path
                    && prompt.text == typed
                {
                    (prompt.text, prompt.choices) = (text, choices);
                }
            }
        }
        self.follow_selection();
        std::mem::take(&mut self.effects)
    }

    /// The work that is needed once for a frame, however many events came before it.
    pub fn prepare_frame(&mut self) {
        self.player.develop();
        self.top = widgets::sidebar_top(self);
    }

    pub fn selected(&self) -> Option<(Row, &Entry)> {
        self.catalogue.selected().map(|row| (row, &self.catalogue.entries[row.file]))
    }

    /// The selected row, if it is a case.
    pub fn selected_case(&self) -> Option<(Version, usize)> {
        let (row, entry) = self.selected().filter(|(row, entry)| row.index < entry.cases())?;
        Some((Version { id: row.file, file: entry.file()?.clone() }, row.index))
    }

    /// Whether a film has been asked for and has not come.
    pub fn is_waiting(&self) -> bool {
        self.requested.as_ref().is_some_and(|request| !self.player.is_showing(request))
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Listed(names) => names.into_iter().for_each(|name| self.catalogue.add(name)),
            News::Opened(file) => self.go_to(Row { file, index: 0 }),
            News::Loaded(id, content) => {
                let version = content.clone().ok().map(|file| Version { id, file });
                self.catalogue.entries[id].load(content);
                self.effects.push(Effect::Solve(id, version));
            }
            News::Output(id, output) => self.catalogue.entries[id].set_output(output),
            News::Solving(version, rows) => {
                self.advance(&version, rows.map(|row| (row, Progress::Solving)))
            }
            News::Solved(version, start, outcomes) => {
                let outcomes =
                    outcomes.into_iter().map(|it| it.map_or(Progress::Failed, Progress::Solved));
                self.advance(&version, (start..).zip(outcomes));
            }
            News::Reached(request, extent) if self.requested.as_ref() == Some(&request) => {
                self.reach(extent)
            }
            News::Exhibited(request, exhibit) if self.requested.as_ref() == Some(&request) => {
                self.player.receive(request, exhibit);
            }
            News::Reached(..) | News::Exhibited(..) => {}
            News::Trouble(panic) => {
                self.notice = Some(Tone::Bad.says(format!("Reading failed: {panic}")))
            }
        }
    }

    fn advance(&mut self, version: &Version, rows: impl Iterator<Item = (usize, Progress)>) {
        let entry = &mut self.catalogue.entries[version.id];
        if entry.file().is_some_and(|file| Arc::ptr_eq(file, &version.file)) {
            rows.for_each(|(row, progress)| entry.advance(row, progress));
        }
    }

    /// Learns how many solutions there are, which may be fewer than the user has asked for.
    fn reach(&mut self, extent: Extent) {
        let place = &mut self.player.place;
        place.extent = Some(extent);
        if place.solution >= extent.known.max(1) {
            place.solution = extent.known.saturating_sub(1);
            let known = counted(extent.known, "solution");
            let end = if extent.more {
                format!("The list stops at {known}.")
            } else {
                format!("This case has {known}.")
            };
            self.notice = Some(Tone::Plain.says(end));
        }
    }

    /// Selects `row`, clearing the filter if that hides it.
    pub(super) fn go_to(&mut self, row: Row) {
        self.catalogue.wanted = row;
        if self.catalogue.selected() != Some(row) {
            self.catalogue.set_filter("");
        }
    }

    /// Asks for the film of whatever is now selected.
    fn follow_selection(&mut self) {
        let (selected, wanted) = (self.catalogue.selected(), self.catalogue.wanted);
        self.parked.take_if(|(row, _)| *row != wanted);
        if self.visited != selected {
            let returned = self.parked.take_if(|(row, _)| Some(*row) == selected);
            let left = std::mem::replace(&mut self.player.place, returned.unwrap_or_default().1);
            if self.visited == Some(wanted) {
                self.parked = Some((wanted, left));
            }
            self.visited = selected;
        }

        let request = self.selected_case().and_then(|(version, case)| {
            let (view, place) = (self.player.view, &self.player.place);
            let replies = match view {
                View::Output => Some(self.catalogue.entries[version.id].replies()?.clone()),
                _ => None,
            };
            let (solution, before) = (place.solution, place.before);
            Some(Request { version, case, view, solution, before, replies })
        });
        if request != self.requested {
            self.player.expect(request.as_ref());
            self.requested.clone_from(&request);
            self.effects.push(Effect::Show(request));
        }
    }
}
