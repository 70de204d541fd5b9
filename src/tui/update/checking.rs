//! Taking an output or a program from the user, and going to its first failure.

use crate::contract::Puzzle;
use crate::input::Source;
use crate::judge::Program;
use crate::scene::Tone;
use crate::tui::jobs::loading::OutputReader;
use crate::tui::jobs::{FileId, FilePart, Priority, Supply, running};
use crate::tui::keymap::Question;
use crate::tui::model::{
    FileKind, LoadedFile, Mode, Overlay, Prompt, RowId, State, Tab, Task, UserProgram,
    WantedFailure,
};

impl State {
    /// Makes `supply` the selected file's output. `start` is the start of its text.
    pub(super) fn check_output(&mut self, supply: Supply, start: &Source) {
        let id = self.focus().file;
        if let Some(refusal) = self.why_not_an_output_for(id, start) {
            self.notice = Some(Tone::Bad.caption(refusal));
            return;
        }
        if self.case_list.files[id].loaded().is_some_and(LoadedFile::shows_a_program) {
            self.show_notice("This output takes the program's place. r runs the program again.");
        }
        self.adopt_sample(id);
        self.close_smallest_input();
        self.set_given_output(id, Some(supply));
        self.show_first_failure(WantedFailure::InFile(id));
    }

    fn why_not_an_output_for(&self, id: FileId, output: &Source) -> Option<String> {
        let Some(file) = self.case_list.files.get(id).filter(|file| !file.is_unreadable()) else {
            return Some("That is an output. Select, open or paste its input first.".to_owned());
        };
        let loaded = file.loaded()?;
        let other = self.puzzles.other_puzzle_of_output(output, loaded.puzzle(), loaded.cases())?;
        let own = loaded.puzzle().spec().name;
        Some(format!("That output is for {other}, not {own}. Select its input first."))
    }

    /// Sets or clears the output that the user gave, which is shown in place of any program's.
    pub(super) fn set_given_output(&mut self, id: FileId, output: Option<Supply>) {
        self.tasks.cancel(
            |task| matches!(*task, Task::Load { file, part: FilePart::Output, .. } if file == id),
        );
        let file = &mut self.case_list.files[id];
        file.given_output = output;
        let program = file.given_output.is_none().then_some(self.program);
        if let Some(loaded) = file.loaded_mut() {
            loaded.forget_stored();
            loaded.show_program(program);
            self.queue.loads.insert((id, FilePart::Output));
        }
        self.case_list.note_all_results();
    }

    pub(super) fn run_typed(&mut self, typed: String) {
        let options = self.run_options.clone();
        self.start(Task::NameProgram, Priority::Normal, move |_| {
            Ok(running::name(&typed, options))
        });
    }

    /// Reopens the prompt with `typed` and `reason`, so that the user can correct it.
    pub(super) fn refuse_program(&mut self, typed: String, reason: String) {
        let input = typed.into();
        self.overlay =
            Overlay::Prompt(Prompt { question: Question::Command, input, remark: reason });
    }

    /// Runs `program` on the files of the selected puzzle, in place of every other program.
    pub(super) fn run_program(&mut self, program: Program) {
        self.adopt_sample(self.focus().file);
        self.close_smallest_input();
        self.tasks.cancel(Task::is_timed);
        self.queue.runs.clear();
        self.programs = vec![UserProgram { program, build: None }];
        self.program = 0;
        self.program_puzzle = self.selected_case().map(|case| case.file.puzzle().spec().name);
        if let Some(name) = self.program_puzzle {
            self.show_notice(format!(
                "It runs on {name} inputs. For another puzzle, select one first."
            ));
        }
        self.output_reader = OutputReader::new(true, self.strictness);
        for id in 0..self.case_list.files.len() {
            let Some(file) = self.case_list.files[id].loaded() else { continue };
            let programs = self.program_count_for(id, file.puzzle());
            if let Some(file) = self.case_list.files[id].loaded_mut() {
                file.start_runs(programs);
            }
            if programs > 0 {
                self.set_given_output(id, None);
            }
        }
        self.rebuild(0);
        self.show_first_failure(WantedFailure::OfProgram);
    }

    /// How many programs to run on file `id`. None run on a sample that the user did not choose.
    pub(super) fn program_count_for(&self, id: FileId, puzzle: &dyn Puzzle) -> usize {
        let is_for_it = self.program_puzzle.is_none_or(|name| name == puzzle.spec().name);
        if is_for_it && !self.case_list.files[id].kind.is_sample() {
            self.programs.len()
        } else {
            0
        }
    }

    /// Makes the file the user's own, if it is a sample.
    fn adopt_sample(&mut self, id: FileId) {
        if let Some(file) = self.case_list.files.get_mut(id).filter(|file| file.kind.is_sample()) {
            file.kind = FileKind::Own;
        }
        self.close_wrong_samples();
    }

    /// Closes the samples with wrong outputs, whose failures would be counted with the user's.
    pub(super) fn close_wrong_samples(&mut self) {
        if !std::mem::take(&mut self.has_only_samples) {
            return;
        }
        for id in 0..self.case_list.files.len() {
            if self.case_list.files[id].kind == FileKind::WrongSample {
                self.close_file(id);
            }
        }
    }

    /// Closes the smallest input, unless it is selected. It was found for the previous output.
    fn close_smallest_input(&mut self) {
        if let Some(id) = self.explanations.smallest_file.filter(|&id| id != self.focus().file) {
            self.close_file(id);
        }
    }

    fn close_file(&mut self, id: FileId) {
        self.tasks.cancel(|task| task.reads(id) || task.depends_on(id));
        self.queue.forget(id);
        self.queue.loads.remove(&(id, FilePart::Input));
        self.case_list.files[id].close();
        self.case_list.note_new_rows();
    }

    fn show_first_failure(&mut self, wanted: WantedFailure) {
        self.wanted_failure = wanted;
        self.mode = Mode::Browsing;
        self.playback.show_tab(Tab::Output);
    }

    /// Selects the first failure. Verdicts arrive in any order, so this runs for each frame until
    /// the user moves.
    pub(super) fn follow_first_failure(&mut self) {
        let files = &self.case_list.files;
        let (files, needs_run) = match self.wanted_failure {
            WantedFailure::None => return,
            WantedFailure::InFile(id) => (&files[id..=id], false),
            WantedFailure::From(id) => (&files[id..], false),
            WantedFailure::OfProgram => (&files[..], true),
        };
        let loaded = files.iter().filter_map(|file| file.loaded());
        let mut wanted = loaded.filter(|file| !needs_run || file.shows_a_program());
        let Some(first) = wanted.find_map(LoadedFile::first_failure) else { return };
        let stopping = self.stopping_case().filter(|case| case.file == first.file);
        let row = RowId::from(stopping.unwrap_or(first));
        if self.case_list.selected() != Some(row) {
            self.case_list.go_to(row);
        }
        if self.playback.tab != Tab::Output {
            self.playback.show_tab(Tab::Output);
        }
    }
}
