//! The browser's state. `update/` changes it, and `layout/` and `widgets/` only read it.

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::case_list::{CaseList, Row, RowId};
use super::editor::Editor;
use super::explanations::Explanations;
use super::loaded_file::CaseView;
use super::open_file::OpenFile;
use super::playback::Playback;
use super::programs::UserProgram;
use super::prompt::Prompt;
use super::tab::Tab;
use super::tasks::{Task, Tasks};
use super::work_queue::WorkQueue;
use crate::input::Origin;
use crate::judge::{Program, RunOptions, Strictness};
use crate::puzzles::Puzzles;
use crate::render::Theme;
use crate::scene::{Board, Caption, Scene, Tone};
use crate::tui::jobs::loading::OutputReader;
use crate::tui::jobs::{
    CaseId, CaseResult, FileId, FilePart, Job, JobError, NamedDraft, Priority, Report, Worker,
};
use crate::tui::keymap::{CASE_VIEW, Key, Keymap, OVERVIEW, RUN_VIEW};

/// What the browser is started with.
pub struct Options {
    /// If empty, the samples are opened.
    pub inputs: Vec<Origin>,
    /// The output for a single input.
    pub output: Option<Origin>,
    pub programs: Vec<Program>,
    pub puzzles: Puzzles,
    pub strictness: Strictness,
    /// The index of the case to start at, if the user named one.
    pub first_case: Option<usize>,
    /// The options for a program that is entered later with `!`.
    pub run_options: RunOptions,
    pub theme: Theme,
    pub has_mouse: bool,
}

/// A side effect that an update asks the main loop to perform.
pub enum Effect {
    Start(Job),
    /// The drafts to write out if the process is ended.
    KeepUnsaved(Vec<NamedDraft>),
    SetClipboard(String),
    CaptureMouse(bool),
    Redraw,
    Suspend,
    Quit,
}

pub enum Mode {
    /// One case beside the list.
    Browsing,
    Overview,
    /// A case is being copied into a draft. Holds the keys pressed meanwhile, for the editor.
    Copying(Vec<Key>),
    Editing(FileId),
}

/// A page or prompt over the browser, which gets keys first.
pub enum Overlay {
    None,
    /// Holds the number of lines scrolled.
    Help(usize),
    Rules(Scene),
    Prompt(Prompt),
    QuitQuestion,
}

/// A request to quit, which waits until every save has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quitting {
    AskIfUnsaved,
    DiscardEdits,
}

/// Where to look for a failure to select automatically, until the user moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WantedFailure {
    None,
    InFile(FileId),
    /// In this file or a later one.
    From(FileId),
    /// In any file that the program is run on.
    OfProgram,
}

/// The indices of the sidebar's first visible file and first visible case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SidebarScroll {
    pub files: usize,
    pub cases: usize,
}

pub struct State {
    pub theme: Theme,
    pub screen: Rect,
    pub has_mouse: bool,
    pub mode: Mode,
    pub overlay: Overlay,
    /// Shown until the next key.
    pub notice: Option<Caption>,
    pub quitting: Option<Quitting>,
    /// Messages to print after the terminal is restored.
    pub exit_messages: Vec<String>,

    pub case_list: CaseList,
    pub sidebar: SidebarScroll,
    pub wanted_failure: WantedFailure,
    pub playback: Playback,
    pub explanations: Explanations,
    pub thumbnails: HashMap<CaseId, Vec<Board>>,
    /// The selected case's result, and those of a few long searches, oldest first.
    pub results: VecDeque<(CaseId, Arc<CaseResult>)>,

    /// The puzzles as the command line set them up. Outputs are meant for these.
    pub puzzles: Puzzles,
    pub strictness: Strictness,
    pub run_options: RunOptions,
    pub programs: Vec<UserProgram>,
    /// The index of the program whose verdicts are shown.
    pub program: usize,
    /// The name of the only puzzle that the programs are run on, if they were named with `!`.
    pub program_puzzle: Option<&'static str>,

    /// The folders of each request to open, which `r` lists again.
    pub folders: Vec<Vec<PathBuf>>,
    /// The open files by canonical path, to detect a file that is opened twice.
    pub identities: HashMap<PathBuf, FileId>,
    pub output_reader: OutputReader,
    /// The file at which the next scan for changes starts.
    pub next_scanned: FileId,
    pub pastes: usize,
    /// True until the user brings an input, an output or a program.
    pub has_only_samples: bool,
    /// Where `x` saves.
    pub save_folder: PathBuf,

    /// How many jobs may solve in the background at once.
    pub threads: usize,
    pub queue: WorkQueue,
    pub tasks: Tasks,
    /// The effects collected during the current update.
    pub effects: Vec<Effect>,
}

impl State {
    /// A browser with no files yet.
    pub fn new(options: &Options, threads: usize) -> Self {
        let unbuilt = |program: &Program| UserProgram { program: program.clone(), build: None };
        let first_case = CaseId { file: 0, index: options.first_case.unwrap_or(0) };
        let seeks_failure = options.first_case.is_none() && !options.inputs.is_empty();
        Self {
            theme: options.theme,
            screen: Rect::ZERO,
            has_mouse: options.has_mouse,
            mode: Mode::Browsing,
            overlay: Overlay::None,
            notice: None,
            quitting: None,
            exit_messages: Vec::new(),
            case_list: CaseList::starting_at(first_case.into()),
            sidebar: SidebarScroll::default(),
            wanted_failure: if seeks_failure {
                WantedFailure::From(0)
            } else {
                WantedFailure::None
            },
            playback: Playback::new(),
            explanations: Explanations::default(),
            thumbnails: HashMap::new(),
            results: VecDeque::new(),
            puzzles: options.puzzles.clone(),
            strictness: options.strictness,
            run_options: options.run_options.clone(),
            programs: options.programs.iter().map(unbuilt).collect(),
            program: 0,
            program_puzzle: None,
            folders: Vec::new(),
            identities: HashMap::new(),
            output_reader: OutputReader::new(!options.programs.is_empty(), options.strictness),
            next_scanned: 0,
            pastes: 0,
            has_only_samples: false,
            save_folder: PathBuf::from("."),
            threads,
            queue: WorkQueue::default(),
            tasks: Tasks::default(),
            effects: Vec::new(),
        }
    }

    pub fn start(
        &mut self,
        task: Task,
        priority: Priority,
        work: impl FnOnce(&Worker<'_>) -> Result<Report, JobError> + Send + 'static,
    ) {
        let (id, cancel) = self.tasks.add(task);
        self.effects.push(Effect::Start(Job { id, priority, cancel, work: Box::new(work) }));
    }

    pub fn show_notice(&mut self, text: impl Into<String>) {
        self.notice = Some(Tone::Plain.caption(text));
    }

    pub fn selected_row(&self) -> Option<Row<'_>> {
        self.case_list.selected().map(|id| self.case_list.row(id))
    }

    pub fn selected_case(&self) -> Option<CaseView<'_>> {
        self.selected_row()?.case()
    }

    pub fn selected_file(&self) -> Option<&OpenFile> {
        self.case_list.selected().map(|id| &self.case_list.files[id.file])
    }

    /// The row where loading and solving start: the selected one, or else the one that will be
    /// selected when its file is loaded.
    pub fn focus(&self) -> RowId {
        self.case_list.selected().unwrap_or(self.case_list.wanted())
    }

    pub fn result_of(&self, case: CaseId) -> Option<&Arc<CaseResult>> {
        self.results.iter().find(|(id, _)| *id == case).map(|(_, result)| result)
    }

    pub fn editor(&self) -> Option<&Editor> {
        let Mode::Editing(id) = self.mode else { return None };
        self.case_list.files[id].editor.as_ref()
    }

    pub fn is_in_overview(&self) -> bool {
        matches!(self.mode, Mode::Overview)
    }

    pub fn has_search_methods(&self) -> bool {
        self.selected_case()
            .is_some_and(|case| !case.file.puzzle().spec().search_methods.is_empty())
    }

    /// The Run view is there only with a program.
    pub fn tabs(&self) -> &'static [Tab] {
        &Tab::ALL[..Tab::ALL.len() - usize::from(self.programs.is_empty())]
    }

    /// The keymap of the current mode, ignoring any overlay.
    pub fn mode_keymap(&self) -> &'static Keymap {
        match self.editor() {
            Some(editor) => editor.keymap(),
            None if self.is_in_overview() => &OVERVIEW,
            None if self.playback.tab == Tab::Run => &RUN_VIEW,
            None => &CASE_VIEW,
        }
    }

    /// Whether `key` sets a cell in the editor, and so cannot do what the keymap says.
    pub fn types_a_cell(&self, key: Key) -> bool {
        let typed = self.editor().zip(key.character());
        typed.is_some_and(|(editor, character)| editor.cell_for(character).is_some())
    }

    /// Whether this part of `file` is queued to be read, or is being read.
    pub fn is_loading(&self, file: FileId, part: FilePart) -> bool {
        self.queue.loads.contains(&(file, part)) || self.has_load_job(file, part)
    }

    pub fn has_load_job(&self, wanted_file: FileId, wanted_part: FilePart) -> bool {
        self.tasks.active().any(|task| {
            matches!(*task, Task::Load { file, part, .. } if (file, part) == (wanted_file, wanted_part))
        })
    }

    pub fn is_searching(&self) -> bool {
        self.tasks.active().any(|task| matches!(task, Task::Search(_)))
    }

    /// Whether the selected case's picture is about to be replaced by a newer one.
    pub fn is_picture_pending(&self) -> bool {
        if matches!(self.mode, Mode::Editing(id) if self.is_loading(id, FilePart::Input)) {
            return true;
        }
        let Some(case) = self.selected_case().filter(|_| !self.is_in_overview()) else {
            return false;
        };
        let needs_result = matches!(self.playback.tab, Tab::Solution | Tab::Output | Tab::Run);
        self.tasks.has(&Task::Draw(case.id()))
            || needs_result && self.tasks.has(&Task::Search(case.id()))
    }
}
