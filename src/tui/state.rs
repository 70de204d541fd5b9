//! The browser's state, and the function from an event to the next state. No terminal, file or
//! thread is touched here: whatever needs one is returned as an [`Effect`].

use std::collections::BTreeMap;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::action::Question;
use super::case_list::{CaseList, Row};
use super::editor::Editor;
use super::keys::Key;
use super::loaded_file::LoadedFile;
use super::lookahead::Lookahead;
use super::overview::{Overview, OverviewLayout};
use super::panes::Panes;
use super::playback::{CasePosition, Playback};
use super::progress::Progress;
use super::prompt::Prompt;
use super::scroll::sidebar_top;
use super::tab::Tab;
use super::workers::{
    DraftVersion, FileId, FileVersion, LookaheadRequest, Output, OutputSlot, PreviewRequest,
    WorkerEvent,
};
use crate::puzzle::ListLength;
use crate::puzzles::CONTEST_BOARD;
use crate::render::Theme;
use crate::scene::{Caption, Tone};
use crate::text::counted;

#[derive(Debug)]
pub enum Event {
    Key(Key),
    Paste(String),
    Resize(u16, u16),
    /// Time for the next step of play.
    Tick,
    /// A frame is about to be drawn: time for the work that many events need only once.
    Frame,
    Worker(WorkerEvent),
    Notice(Caption),
    /// What the path that was `typed` completes to, and the names to choose between.
    Completed {
        typed: String,
        text: String,
        choices: Vec<String>,
    },
}

#[derive(Debug)]
pub enum Effect {
    Solve(FileId, Option<FileVersion>),
    Show(Option<PreviewRequest>),
    LookAhead(Option<LookaheadRequest>),
    Thumbnails(Vec<(FileVersion, usize)>),
    SetBoard(FileId, usize),
    Open(String),
    Complete(String),
    Reload,
    /// The row and the program that the workers should put first.
    Focus(Row, usize),
    /// Save a case, under a name made from its file's.
    Save(FileVersion, usize, String),
    Copy(FileVersion, usize),
    /// Make a draft of a case, under a name made from its file's.
    CopyToEdit(FileVersion, usize, String),
    ParseDraft(DraftVersion),
    SaveDraft(DraftVersion),
    CopyDraft(DraftVersion),
    /// The drafts to write out if the process is ended.
    KeepUnsaved(Vec<DraftVersion>),
    OpenPasted(String),
    CaptureMouse(bool),
    Redraw,
    Suspend,
    Quit,
}

/// What lies over the browser, and takes the keys first.
#[derive(Debug, Default)]
pub enum Overlay {
    #[default]
    None,
    /// Scrolled by this many lines.
    Help(usize),
    Prompt(Prompt),
    /// The question whether to quit with unsaved edits.
    Quitting,
}

#[derive(Debug, Default)]
pub enum Mode {
    #[default]
    Browsing,
    /// Waiting for a draft, with the keys that are meant for it.
    Copying(Vec<Key>),
    Editing(FileId),
}

#[derive(Debug)]
pub struct State {
    pub theme: Theme,
    pub screen: Rect,
    pub case_list: CaseList,
    pub playback: Playback,
    pub overlay: Overlay,
    pub mode: Mode,
    pub drafts: BTreeMap<FileId, Editor>,
    /// Shown until the next key.
    pub notice: Option<Caption>,
    pub overview: Overview,
    pub has_mouse: bool,
    /// The board that outputs and programs are meant for.
    pub first_board: usize,
    /// The programs' names, and the one whose verdicts are shown.
    pub programs: Vec<String>,
    pub program: usize,
    /// The position of the sidebar's first row.
    pub top: usize,
    /// The row that the playback's place belongs to.
    visited: Option<Row>,
    /// The place in the wanted row, while that row is away, as in a half-written file.
    parked: Option<(Row, CasePosition)>,
    requested: Option<PreviewRequest>,
    looking_ahead: Option<LookaheadRequest>,
    pub(super) effects: Vec<Effect>,
}

impl State {
    pub fn new(theme: Theme, screen: Rect, first_case: usize) -> Self {
        let case_list = CaseList::starting_at(Row { file: 0, index: first_case });
        Self {
            theme,
            screen,
            case_list,
            playback: Playback::new(),
            overlay: Overlay::None,
            mode: Mode::Browsing,
            drafts: BTreeMap::new(),
            notice: None,
            overview: Overview::default(),
            has_mouse: true,
            first_board: CONTEST_BOARD,
            programs: Vec::new(),
            program: 0,
            top: 0,
            visited: None,
            parked: None,
            requested: None,
            looking_ahead: None,
            effects: Vec::new(),
        }
    }

    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Key(key) => {
                self.case_list.refresh();
                self.press(key);
            }
            Event::Paste(text) => self.paste(text),
            Event::Frame => self.prepare_frame(),
            Event::Resize(width, height) => self.screen = Rect::new(0, 0, width, height),
            Event::Tick => self.playback.tick(),
            Event::Worker(event) => self.receive(event),
            Event::Notice(caption) => self.notice = Some(caption),
            Event::Completed { typed, text, choices } => {
                if let Overlay::Prompt(prompt) = &mut self.overlay
                    && prompt.question == Question::Path
                    && prompt.text() == typed
                {
                    (prompt.input, prompt.choices) = (text.into(), choices);
                }
            }
        }
        self.follow_selection();
        self.look_ahead();
        std::mem::take(&mut self.effects)
    }

    fn prepare_frame(&mut self) {
        self.case_list.refresh();
        self.follow_selection();
        self.follow_cursor();
        let panes = self.panes();
        if self.overview.is_open {
            let visible =
                &self.case_list.rows()[OverviewLayout::new(panes.body, &self.case_list).page];
            self.effects
                .extend(self.overview.request(visible, &self.case_list).map(Effect::Thumbnails));
        } else {
            self.playback.update_scene();
            self.top = sidebar_top(&self.case_list, self.top, panes.list_height());
        }
    }

    pub fn panes(&self) -> Panes {
        let panes = Panes::new(self.screen);
        if matches!(self.mode, Mode::Editing(_)) { panes.with_editor() } else { panes }
    }

    /// The Run view is there only with a program.
    pub fn tabs(&self) -> &'static [Tab] {
        &Tab::ALL[..Tab::ALL.len() - usize::from(self.programs.is_empty())]
    }

    pub fn selected(&self) -> Option<(Row, &LoadedFile)> {
        self.case_list.selected().map(|row| (row, &self.case_list.files[row.file]))
    }

    /// The selected row, if it is a case.
    pub fn selected_case(&self) -> Option<(FileVersion, usize)> {
        let (row, entry) = self.selected().filter(|(row, entry)| row.index < entry.cases())?;
        Some((FileVersion { id: row.file, file: entry.file()?.clone() }, row.index))
    }

    /// Whether an animation has been asked for and has not come.
    pub fn is_waiting(&self) -> bool {
        self.editor().is_some_and(|editor| editor.parsed != Some(editor.revision))
            || !self.overview.is_open
                && self.requested.as_ref().is_some_and(|request| !self.playback.is_showing(request))
    }

    fn receive(&mut self, event: WorkerEvent) {
        match event {
            WorkerEvent::Listed(names) => {
                let file = |name| LoadedFile::new(name, self.programs.len(), self.program);
                self.case_list.files.extend(names.into_iter().map(file));
                self.case_list.note_new_rows();
            }
            WorkerEvent::Opened(file) => self.case_list.go_to(Row { file, index: 0 }),
            WorkerEvent::Loaded(id, content) => {
                let version = content.clone().ok().map(|file| FileVersion { id, file });
                self.case_list.files[id].load(content, self.first_board);
                self.case_list.note_new_rows();
                self.overview.forget(id);
                self.effects.push(Effect::Solve(id, version));
                // The selected case should not wait for the next frame.
                if id == self.case_list.wanted().file {
                    self.case_list.refresh();
                }
            }
            WorkerEvent::Output(version, slot, output) => {
                if self.is_current(&version) {
                    self.case_list.files[version.id].set_output(slot, output);
                    self.case_list.note_results(usize::MAX);
                }
            }
            WorkerEvent::Rebuilding(program) => {
                let files = self.case_list.files.iter_mut().filter(|file| file.file().is_some());
                files.for_each(|file| {
                    file.set_output(OutputSlot::Program(program), Output::Running)
                });
                self.case_list.note_results(usize::MAX);
            }
            WorkerEvent::Thumbnails(thumbnails) => {
                for (version, index, boards) in thumbnails {
                    if self.is_current(&version) {
                        self.overview.thumbnails.insert(Row { file: version.id, index }, boards);
                    }
                }
            }
            WorkerEvent::Advanced(version, start, cases) => {
                self.advance(&version, (start..).zip(cases))
            }
            WorkerEvent::LookedAhead(LookaheadRequest { version, case, side }, answer) => {
                if self.is_current(&version) {
                    self.case_list.files[version.id]
                        .lookaheads
                        .insert(case, Lookahead { side, answer });
                }
            }
            WorkerEvent::SolutionsCounted(request, list)
                if self.requested.as_ref() == Some(&request) =>
            {
                self.set_solution_count(list)
            }
            WorkerEvent::Previewed(request, preview)
                if self.requested.as_ref() == Some(&request) =>
            {
                self.playback.receive(request, preview);
            }
            WorkerEvent::SolutionsCounted(..) | WorkerEvent::Previewed(..) => {}
            WorkerEvent::Copied(copy) => self.receive_copy(copy),
            WorkerEvent::DraftParsed(id, revision) => {
                self.drafts.entry(id).and_modify(|editor| editor.parsed = Some(revision));
            }
            WorkerEvent::DraftSaved(id, revision) => self.note_saved(id, revision),
            WorkerEvent::Panicked(panic) => {
                self.notice = Some(Tone::Bad.caption(format!("tilescope failed: {panic}")))
            }
        }
    }

    fn is_current(&self, version: &FileVersion) -> bool {
        self.case_list.files[version.id].file().is_some_and(|file| Arc::ptr_eq(file, &version.file))
    }

    fn advance(&mut self, version: &FileVersion, rows: impl Iterator<Item = (usize, Progress)>) {
        if self.is_current(version) {
            let file = &mut self.case_list.files[version.id];
            let count = rows.map(|(row, progress)| file.advance(row, progress)).count();
            self.case_list.note_results(count);
        }
    }

    /// Learns how many solutions there are, which may be fewer than the user has asked for.
    fn set_solution_count(&mut self, list: ListLength) {
        let place = &mut self.playback.position;
        place.list = Some(list.clone());
        if place.solution > list.last_index() {
            place.solution = list.last_index();
            let known = counted(list.known, "solution");
            let end = if list.more {
                format!("The list stops at {known}.")
            } else {
                format!("This case has {known}.")
            };
            self.notice = Some(Tone::Plain.caption(end));
        }
    }

    /// Asks for the next larger board, while the selected case has no solution.
    fn look_ahead(&mut self) {
        let request = self.selected_case().and_then(|(version, case)| {
            let side =
                self.case_list.files[version.id].lookahead(case)?.next(version.file.puzzle)?;
            Some(LookaheadRequest { version, case, side })
        });
        if request != self.looking_ahead {
            self.looking_ahead.clone_from(&request);
            self.effects.push(Effect::LookAhead(request));
        }
    }

    /// Asks for the animation of whatever is now selected.
    fn follow_selection(&mut self) {
        let (selected, wanted) = (self.case_list.selected(), self.case_list.wanted());
        // The editor stands beside its own draft's answer, or not at all.
        if let Mode::Editing(id) = self.mode
            && (self.overview.is_open || selected.is_none_or(|row| row.file != id))
        {
            self.mode = Mode::Browsing;
        }
        self.parked.take_if(|(row, _)| *row != wanted);
        if self.visited != selected {
            let returned = self.parked.take_if(|(row, _)| Some(*row) == selected);
            let left =
                std::mem::replace(&mut self.playback.position, returned.unwrap_or_default().1);
            if self.visited == Some(wanted) {
                self.parked = Some((wanted, left));
            }
            for (row, is_selected) in [(self.visited, false), (selected, true)] {
                row.into_iter().for_each(|row| {
                    self.case_list.files[row.file].set_selected(row.index, is_selected)
                });
            }
            self.visited = selected;
            self.effects.extend(selected.map(|row| Effect::Focus(row, self.program)));
        }

        let request = self.selected_case().map(|(version, case)| {
            let (tab, place) = (self.playback.tab, &self.playback.position);
            let parsed_output = match tab {
                Tab::Output => self.case_list.files[version.id].parsed_output().cloned(),
                _ => None,
            };
            let (solution, before) = (place.solution.clone(), place.before.clone());
            PreviewRequest { version, case, tab, solution, before, parsed_output }
        });
        if request != self.requested {
            // A draft's last answer stays until the next, so that the pane does not flicker.
            let is_same_draft = |(old, new): (&PreviewRequest, &PreviewRequest)| {
                self.drafts.contains_key(&new.version.id)
                    && (old.version.id, old.tab) == (new.version.id, new.tab)
            };
            if !self.requested.as_ref().zip(request.as_ref()).is_some_and(is_same_draft) {
                self.playback.drop_unless_reusable(request.as_ref());
            }
            self.requested.clone_from(&request);
            self.effects.push(Effect::Show(request));
        }
    }
}
