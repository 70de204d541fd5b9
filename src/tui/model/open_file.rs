//! A file in the list, whether it is on disk, piped, pasted or a draft.

use super::editor::Editor;
use super::loaded_file::LoadedFile;
use crate::files::Stamp;
use crate::input::Diagnostic;
use crate::judge::FileVerdict;
use crate::puzzles::Puzzles;
use crate::tui::jobs::loading::OutputSource;
use crate::tui::jobs::{ListedFile, NamedDraft, SeenOutput, Supply};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// The user opened, pasted, edited or chose it.
    Own,
    Sample,
    /// A sample with an output that has mistakes.
    WrongSample,
    /// The smallest failing input that the latest explanation found.
    SmallestInput,
}

impl FileKind {
    pub fn is_sample(self) -> bool {
        matches!(self, Self::Sample | Self::WrongSample)
    }
}

pub struct OpenFile {
    pub name: String,
    pub kind: FileKind,
    pub input: Supply,
    /// The output that the user named for it.
    pub given_output: Option<Supply>,
    /// The puzzles that the file is parsed with. Changing the board replaces one of them.
    pub puzzles: Puzzles,
    pub has_changed_board: bool,
    /// The result of the last read. It is kept while the file is read again.
    pub content: Content,
    /// The input's stamp at the last read. `None` before the first, or if the read panicked.
    pub seen_input: Option<Stamp>,
    /// The output's path and stamp at its last read, if it is a file.
    pub seen_output: Option<SeenOutput>,
    /// For a draft, its cursor and history.
    pub editor: Option<Editor>,
}

pub enum Content {
    Reading,
    /// Not even the first case could be read.
    Unreadable(Diagnostic),
    Read(Box<LoadedFile>),
    /// The file is no longer listed.
    Closed,
}

impl OpenFile {
    pub fn new(listed: ListedFile, kind: FileKind, puzzles: Puzzles) -> Self {
        Self {
            name: listed.name,
            kind,
            input: listed.input,
            given_output: listed.output,
            puzzles,
            has_changed_board: false,
            content: Content::Reading,
            seen_input: None,
            seen_output: None,
            editor: None,
        }
    }

    pub fn loaded(&self) -> Option<&LoadedFile> {
        if let Content::Read(file) = &self.content { Some(file) } else { None }
    }

    /// Whether the file and its case share one row, as for a puzzle with one case per file.
    pub fn is_one_case(&self) -> bool {
        let is_one = |file: &LoadedFile| file.puzzle().spec().max_contest_cases == 1;
        // The smallest input's name is too long to share a row with an answer.
        self.kind != FileKind::SmallestInput
            && self.error().is_none()
            && self.loaded().is_some_and(is_one)
    }

    pub fn loaded_mut(&mut self) -> Option<&mut LoadedFile> {
        if let Content::Read(file) = &mut self.content { Some(file) } else { None }
    }

    pub fn error(&self) -> Option<&Diagnostic> {
        match &self.content {
            Content::Reading | Content::Closed => None,
            Content::Unreadable(error) => Some(error),
            Content::Read(file) => file.handle.error.as_ref(),
        }
    }

    pub fn cases(&self) -> usize {
        self.loaded().map_or(0, LoadedFile::cases)
    }

    /// The number of rows: one for each case, and a status row if there is an error or no case.
    pub fn rows(&self) -> usize {
        let has_status = self.cases() == 0 && !self.is_closed() || self.error().is_some();
        self.cases() + usize::from(has_status)
    }

    pub fn is_unreadable(&self) -> bool {
        matches!(self.content, Content::Unreadable(_))
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.content, Content::Closed)
    }

    pub fn close(&mut self) {
        self.content = Content::Closed;
    }

    /// The verdict on the run of the program at this index, once there is one.
    pub fn verdict(&self, program: usize) -> Option<FileVerdict> {
        if self.error().is_some() {
            return Some(FileVerdict::Invalid);
        }
        let file = self.loaded()?;
        file.verdict(file.runs.get(program)?)
    }

    /// What its status row says.
    pub fn status(&self) -> String {
        match (self.error(), &self.content) {
            (Some(error), _) => format!("error: {}", error.message),
            (None, Content::Reading) => "reading…".to_owned(),
            (None, _) => "no cases".to_owned(),
        }
    }

    /// Where to look for the output. `None` if the file is not judged or there is nowhere to look.
    pub fn output_source(&self) -> Option<OutputSource> {
        self.loaded().filter(|file| file.is_judged)?;
        match &self.given_output {
            Some(supply) => Some(OutputSource::Given(supply.clone())),
            None => Some(OutputSource::Beside(self.input.path()?.to_owned())),
        }
    }

    /// The draft as it now stands, if this is one.
    pub fn draft(&self) -> Option<NamedDraft> {
        let Editor { puzzle, draft, .. } = self.editor.as_ref()?;
        Some(NamedDraft { name: self.name.clone(), puzzle: puzzle.clone(), draft: draft.clone() })
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.editor.as_ref().is_some_and(|editor| !editor.is_saved())
    }
}
