//! Opening files, and keeping them and the programs up to date with the disk.

use std::path::PathBuf;
use std::sync::Arc;

use crate::contract::Puzzle;
use crate::files::{LeftOut, Stamp};
use crate::input::{Diagnostic, Origin, Source};
use crate::puzzles::{Puzzles, SAMPLES, WRONG_SAMPLES};
use crate::tui::jobs::loading::{self, WatchedFile, WatchedProgram};
use crate::tui::jobs::{FileHandle, FileId, FilePart, ListedFile, Output, Priority, Supply};
use crate::tui::keymap::Direction;
use crate::tui::model::{
    Content, FileKind, LoadedFile, Mode, OpenFile, RowId, State, Task, WantedFailure,
};

/// The most files that a scan checks besides the selected one, to keep idle CPU use low.
const FILES_PER_SCAN: usize = 500;

impl State {
    /// Opens what the command line names, or else the samples.
    pub fn open_at_start(&mut self, inputs: Vec<Origin>, output: Option<Origin>) {
        if !inputs.is_empty() {
            return self.start(Task::List { selects: false }, Priority::Normal, move |worker| {
                Ok(loading::list(inputs, output, &worker.context))
            });
        }
        let in_memory = |name: &str, text: &str| Supply::Memory(Ok(Source::new(name, text)));
        for (file_name, text) in SAMPLES {
            let name = file_name.trim_end_matches(".in");
            let listed = ListedFile::new(name.to_owned(), in_memory(name, text));
            self.add_file(listed, FileKind::Sample, self.puzzles.clone());
        }
        for (name, input, output) in WRONG_SAMPLES {
            let output = Some(in_memory("a sample output", output));
            let listed =
                ListedFile { output, ..ListedFile::new(name.to_owned(), in_memory(name, input)) };
            self.add_file(listed, FileKind::WrongSample, self.puzzles.clone());
        }
        self.has_only_samples = true;
    }

    pub(super) fn open_typed(&mut self, typed: String) {
        let puzzles = self.puzzles.clone();
        self.start(Task::List { selects: true }, Priority::Normal, move |worker| {
            Ok(loading::open_typed(&typed, &puzzles, worker))
        });
    }

    pub(super) fn open_pasted(&mut self, text: &str) {
        // A terminal sends each line end as a carriage return, whatever the text had.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if let Ok(output) = Source::pasted("pasted output", text.clone())
            && self.puzzles.is_an_output(&output)
        {
            return self.check_output(Supply::Memory(Ok(output.clone())), &output);
        }
        self.pastes += 1;
        let name = format!("pasted-{}", self.pastes);
        let listed = ListedFile::new(name.clone(), Supply::Memory(Source::pasted(&name, text)));
        let id = self.add_file(listed, FileKind::Own, self.puzzles.clone());
        if !self.is_in_overview() {
            self.mode = Mode::Browsing;
        }
        self.go_to_opened(id);
    }

    fn go_to_opened(&mut self, id: FileId) {
        self.case_list.go_to(RowId::first_of(id));
        self.wanted_failure = WantedFailure::From(id);
    }

    /// Adds the file unless it is open already, and returns its number.
    pub fn add_file(&mut self, listed: ListedFile, kind: FileKind, puzzles: Puzzles) -> FileId {
        let new_id = self.case_list.files.len();
        let id = match &listed.identity {
            Some(path) => *self.identities.entry(path.clone()).or_insert(new_id),
            None => new_id,
        };
        if id == new_id {
            self.close_wrong_samples();
            self.case_list.files.push(OpenFile::new(listed, kind, puzzles));
            self.case_list.note_new_rows();
            self.queue.loads.insert((id, FilePart::Input));
        }
        id
    }

    pub(super) fn receive_list(
        &mut self,
        files: Vec<ListedFile>,
        folders: Vec<PathBuf>,
        selects: bool,
    ) {
        let mut first = None;
        for listed in files {
            let id = self.add_file(listed, FileKind::Own, self.puzzles.clone());
            first.get_or_insert(id);
        }
        if !folders.is_empty() && !self.folders.contains(&folders) {
            self.folders.push(folders);
        }
        if let Some(id) = first.filter(|_| selects) {
            self.go_to_opened(id);
        }
    }

    /// Reports the files that a folder's listing left out. All notes are printed on exit. The first
    /// is also shown as a notice if a test may be missing.
    pub(super) fn tell_left_out(&mut self, left_out: &LeftOut) {
        let mut notes = left_out.notes();
        notes.retain(|note| !self.exit_messages.contains(note));
        if let Some(first) = notes.first().filter(|_| left_out.may_have_tests()) {
            let more = if notes.len() > 1 { "More are listed when you quit: " } else { "" };
            self.show_notice(format!("{more}{first}"));
        }
        self.exit_messages.extend(notes);
    }

    /// Cancels all work on the loaded version of the file, and queues it to be read again.
    pub fn reload_input(&mut self, id: FileId) {
        self.tasks.cancel(|task| task.depends_on(id));
        self.queue.forget(id);
        self.queue.loads.insert((id, FilePart::Input));
    }

    pub(super) fn receive_input(
        &mut self,
        id: FileId,
        seen: Option<Stamp>,
        handle: Result<Arc<FileHandle>, Diagnostic>,
    ) {
        self.tasks.cancel(|task| task.depends_on(id));
        self.results.retain(|(case, _)| case.file != id);
        self.thumbnails.retain(|case, _| case.file != id);
        let content = match handle {
            Ok(handle) => {
                let is_judged = self.is_on_first_board(&*handle.puzzle);
                let mut file = LoadedFile::new(handle, is_judged);
                file.start_runs(self.program_count_for(id, file.puzzle()));
                if self.case_list.files[id].given_output.is_none() {
                    file.show_program(Some(self.program));
                }
                Content::Read(Box::new(file))
            }
            Err(error) => Content::Unreadable(error),
        };
        let file = &mut self.case_list.files[id];
        file.content = content;
        file.seen_input = seen;
        file.seen_output = None;
        // A draft's last answer stays until the next, so that the pane does not flicker.
        if file.editor.is_none() {
            self.playback.forget_animation_of(id);
        }
        if !self.queue.loads.contains(&(id, FilePart::Input)) {
            self.queue_work_on(id);
        }
        self.case_list.note_new_rows();
        // The selected case should not wait for the next frame.
        if id == self.case_list.wanted().file {
            self.case_list.refresh();
        }
    }

    fn queue_work_on(&mut self, id: FileId) {
        let file = &self.case_list.files[id];
        self.queue.add_all_blocks(id, file.cases());
        if file.output_source().is_some() {
            self.queue.loads.insert((id, FilePart::Output));
        }
        if let Some(file) = file.loaded().filter(|file| file.is_judged) {
            self.queue.runs.extend((0..file.runs.len()).map(|program| (id, program)));
        }
    }

    fn is_on_first_board(&self, puzzle: &dyn Puzzle) -> bool {
        let side = |puzzle: &dyn Puzzle| puzzle.board().map(|board| board.size);
        self.puzzles.by_name(puzzle.spec().name).is_some_and(|first| side(&**first) == side(puzzle))
    }

    pub(super) fn change_board(&mut self, direction: Direction) {
        // `file.puzzles` has the board last asked for, even if the reload is not done yet.
        let board = self.selected_file().and_then(|file| {
            let editors = file.editor.as_ref().map(|editor| &*editor.puzzle);
            let name = file.loaded().map(LoadedFile::puzzle).or(editors)?.spec().name;
            file.puzzles.by_name(name)?.board()
        });
        let Some(board) = board else {
            return self.show_notice("This puzzle has no choice of boards.");
        };
        let (next, comparison) = match direction {
            Direction::Forward => (board.larger, "larger"),
            Direction::Back => (board.smaller, "smaller"),
        };
        let Some(puzzle) = next else {
            return self.show_notice(format!("No board is {comparison} than {}.", board.size));
        };
        let id = self.focus().file;
        let file = &mut self.case_list.files[id];
        file.puzzles = file.puzzles.clone().replacing(&puzzle);
        file.has_changed_board = true;
        self.playback.position = Default::default();
        self.reload_input(id);
    }

    /// Reads every file and folder again. A header that a source includes may have changed, so
    /// every program is built again too.
    pub(super) fn reload_all(&mut self) {
        for program in 0..self.programs.len() {
            self.rebuild(program);
        }
        for id in 0..self.case_list.files.len() {
            if !self.case_list.files[id].is_closed() {
                self.reload_input(id);
            }
        }
        for folders in self.folders.clone() {
            let inputs = folders.into_iter().map(Origin::File).collect();
            self.start(Task::List { selects: false }, Priority::Normal, move |worker| {
                Ok(loading::list(inputs, None, &worker.context))
            });
        }
    }

    /// Discards the program's build and outputs, and queues new runs. These replace given outputs.
    pub(super) fn rebuild(&mut self, program: usize) {
        self.programs[program].build = None;
        self.tasks.cancel(
            |task| matches!(*task, Task::Build(index) | Task::Run(_, index) if index == program),
        );
        for id in 0..self.case_list.files.len() {
            let is_loading = self.is_loading(id, FilePart::Input);
            let is_run = |file: &&mut LoadedFile| file.is_judged && !file.runs.is_empty();
            if let Some(file) = self.case_list.files[id].loaded_mut().filter(is_run) {
                file.set_run(program, Output::Running);
                self.queue.runs.extend((!is_loading).then_some((id, program)));
                if self.case_list.files[id].given_output.is_some() {
                    self.set_given_output(id, None);
                }
            }
        }
        self.case_list.note_all_results();
    }

    /// Starts a job that looks at the selected file, the next few others, and the programs.
    pub(super) fn scan_for_changes(&mut self) {
        if self.tasks.has(&Task::Scan) {
            return;
        }
        let count = self.case_list.files.len();
        let start = if self.next_scanned < count { self.next_scanned } else { 0 };
        self.next_scanned = count.min(start + FILES_PER_SCAN);
        let others = start..self.next_scanned;
        let selected = self.case_list.selected().map(|row| row.file);
        let ids = selected.filter(|id| !others.contains(id)).into_iter().chain(others);
        let files: Vec<_> = ids.filter_map(|id| self.watched_file(id)).collect();
        let mut programs = Vec::new();
        for (index, user_program) in self.programs.iter().enumerate() {
            if let Some(seen) = user_program.build.as_ref().and_then(|build| build.stamps.clone()) {
                programs.push(WatchedProgram {
                    index,
                    program: user_program.program.clone(),
                    seen,
                });
            }
        }
        if !files.is_empty() || !programs.is_empty() {
            let reader = self.output_reader.clone();
            self.start(Task::Scan, Priority::Normal, move |_| Ok(reader.scan(files, programs)));
        }
    }

    fn watched_file(&self, id: FileId) -> Option<WatchedFile> {
        if self.is_loading(id, FilePart::Input) {
            return None;
        }
        let file = &self.case_list.files[id];
        let input = file.input.path().map(PathBuf::from).zip(file.seen_input);
        let source = file.output_source().filter(|_| !self.is_loading(id, FilePart::Output));
        let output = source.map(|source| (source, file.seen_output.clone()));
        (input.is_some() || output.is_some()).then_some(WatchedFile { id, input, output })
    }

    pub(super) fn receive_changes(&mut self, files: Vec<(FileId, FilePart)>, programs: Vec<usize>) {
        for (id, part) in files {
            match part {
                FilePart::Input => self.reload_input(id),
                FilePart::Output if self.is_loading(id, FilePart::Input) => {}
                FilePart::Output => _ = self.queue.loads.insert((id, part)),
            }
        }
        for program in programs {
            self.rebuild(program);
        }
    }
}
