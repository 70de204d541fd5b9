//! Taking in what jobs report, and dealing with those that fail.

use std::sync::Arc;

use crate::contract::{Answer, ListLength};
use crate::input::Diagnostic;
use crate::scene::{Animation, Scene, Tone};
use crate::search::SearchProgress;
use crate::text::sentence;
use crate::tui::jobs::{
    CaseId, CaseResult, FilePart, JobError, JobEvent, Output, OutputError, Report,
};
use crate::tui::model::{Build, CaseProgress, Effect, Mode, Overlay, State, Task};

impl State {
    pub(super) fn receive(&mut self, event: JobEvent) {
        match event {
            JobEvent::Interim(id, report) => {
                if let Some(task) = self.tasks.get(id) {
                    self.take_report(report, *task == Task::List { selects: true });
                }
            }
            JobEvent::Ended(id, result) => match (self.tasks.finish(id), result) {
                (None, _) | (_, Err(JobError::Cancelled)) => {}
                (Some(task), Ok(report)) => {
                    self.take_report(report, task == Task::List { selects: true });
                }
                (Some(task), Err(JobError::FileChanged(file))) => {
                    self.reload_input(file);
                    self.abandon_request(&task, "The file has just changed; try again.".to_owned());
                }
                (Some(task), Err(JobError::Panicked(message))) => self.take_panic(task, &message),
            },
        }
    }

    /// Applies `report`. If `selects`, the first file of a `Listed` report is selected.
    fn take_report(&mut self, report: Report, selects: bool) {
        match report {
            Report::Nothing => {}
            Report::Notice(caption) => self.notice = Some(caption),

            Report::Listed { files, folders, left_out } => {
                self.receive_list(files, folders, selects);
                self.tell_left_out(&left_out);
            }
            Report::Changed { files, programs } => self.receive_changes(files, programs),
            Report::InputRead(id, stamp, handle) => self.receive_input(id, Some(stamp), handle),
            Report::OutputRead(id, seen, output) => {
                let file = &mut self.case_list.files[id];
                let is_jurys = seen.as_ref().is_some_and(|seen| seen.file.is_jurys);
                file.seen_output = seen;
                if let Some(loaded) = file.loaded_mut() {
                    loaded.set_stored(output, is_jurys);
                }
                self.case_list.note_all_results();
            }
            Report::OutputOpened(supply, start) => self.check_output(supply, &start),

            Report::ProgramNamed(program) => self.run_program(*program),
            Report::ProgramRefused { typed, reason } => self.refuse_program(typed, reason),
            Report::Built(index, stamps, result) => {
                self.programs[index].build = Some(Build { stamps: Some(stamps), result });
            }
            Report::Ran(id, program, output) => {
                if let Some(file) = self.case_list.files[id].loaded_mut() {
                    file.set_run(program, output);
                }
                self.case_list.note_all_results();
            }

            Report::Answered(file, answers) => {
                for (index, answer) in answers {
                    self.advance(CaseId { file, index }, CaseProgress::Answered(answer));
                }
            }
            Report::TooSlow(id, known) => self.queue_as_slow(id, known),
            Report::Searching(id, known) => self.advance(id, CaseProgress::Solving(known)),
            Report::Searched(id, result) => self.take_result(id, result),
            Report::LookedAhead(id, lookahead) => {
                if let Some(file) = self.case_list.files[id.file].loaded_mut() {
                    file.lookaheads.insert(id.index, lookahead);
                }
            }

            Report::Drawn(animation, list) => {
                if let Some(list) = list {
                    self.take_list_length(list);
                }
                self.playback.receive(animation);
            }
            Report::Explaining(run) => self.explanations.run = run,
            Report::Explained(explanation) => self.receive_explanation(explanation),
            Report::Thumbnails(thumbnails) => self.thumbnails.extend(thumbnails),

            Report::DraftCopied(draft) => self.receive_draft(draft),
            Report::Saved { message, draft } => self.note_saved(message, draft),
            Report::ToClipboard(text) => {
                self.effects.push(Effect::SetClipboard(text));
                self.show_notice(
                    "Asked the terminal to copy the case. If it will not, x saves a file.",
                );
            }
            Report::ExportFailed(message) => self.note_export_failed(message),
            Report::Completed { typed, text, choices } => {
                if let Overlay::Prompt(prompt) = &mut self.overlay
                    && prompt.text() == typed
                {
                    prompt.input = text.into();
                    prompt.remark = choices.join("  ");
                }
            }
        }
    }

    /// Sets a case's progress, unless it has a final result already.
    fn advance(&mut self, id: CaseId, progress: CaseProgress) {
        if self.case_list.case(id).is_some_and(|case| !case.progress.is_final()) {
            self.set_progress(id, progress);
        }
    }

    /// Queues a case for its own search, unless it already has one or has an answer.
    fn queue_as_slow(&mut self, id: CaseId, known: SearchProgress) {
        if self
            .case_list
            .case(id)
            .is_some_and(|case| matches!(case.progress, CaseProgress::Solving(_)))
            && !self.tasks.has(&Task::Search(id))
        {
            self.set_progress(id, CaseProgress::Paused(known));
            self.queue.slow.insert(id);
        }
    }

    fn take_result(&mut self, id: CaseId, result: Arc<CaseResult>) {
        let is_decided = self.case_list.case(id).is_some_and(|case| case.exact_answer().is_some());
        // This search timed out on a case that a batch solved. It will restart with no limit.
        if is_decided && matches!(result.answer, Answer::Undecided(_)) {
            return;
        }
        self.set_progress(id, CaseProgress::Answered(result.answer.clone()));
        self.results.push_back((id, result));
        self.forget_old_results();
    }

    /// Records the number of solutions, and clamps the wanted solution to it.
    fn take_list_length(&mut self, list: ListLength) {
        let position = &mut self.playback.position;
        position.list = Some(list.clone());
        if position.solution > list.last_index() {
            position.solution = list.last_index();
            self.show_notice(sentence(&list.describe_end()));
        }
    }

    /// Records a job's panic as its task's result, so that the task is not started again.
    fn take_panic(&mut self, task: Task, message: &str) {
        let text = format!("tilescope failed: {message}");
        match task {
            Task::Load { file, part: FilePart::Input, .. } => {
                let name = self.case_list.files[file].name.clone();
                self.receive_input(file, None, Err(Diagnostic::of_file(name, text)));
            }
            Task::Load { file, part: FilePart::Output, .. } => {
                let output = Output::Unavailable(OutputError::new(text));
                let seen = self.case_list.files[file].seen_output.take();
                self.take_report(Report::OutputRead(file, seen, output), false);
            }
            Task::Build(index) => {
                let result = Err(OutputError::new(text));
                self.programs[index].build = Some(Build { stamps: None, result });
            }
            Task::Run(file, program) => {
                let output = Output::Unavailable(OutputError::new(text));
                self.take_report(Report::Ran(file, program, output), false);
            }
            // Search each remaining case separately, to find the one that panics.
            Task::Batch(file, indices) => {
                for index in indices {
                    self.queue_as_slow(CaseId { file, index }, SearchProgress::Started);
                }
            }
            // The case keeps its own answer, and the next board counts as undecided.
            Task::Lookahead(case) => {
                let tried = self.case_list.case(case).and_then(|case| case.lookahead());
                if let Some(failed) = tried.and_then(|tried| tried.next_undecided()) {
                    self.take_report(Report::LookedAhead(case, failed), false);
                }
                self.notice = Some(Tone::Bad.caption(text));
            }
            Task::Search(case) => {
                self.set_progress(case, CaseProgress::Panicked(message.into()));
            }
            Task::Draw(_) => {
                let caption = vec![Tone::Bad.caption(text)];
                self.playback.receive(Animation::still(Scene { caption, ..Scene::default() }));
            }
            Task::Thumbnails(cases) => {
                for case in cases {
                    self.thumbnails.entry(case).or_default();
                }
            }
            Task::CopyToDraft | Task::Export => self.abandon_request(&task, text),
            Task::Explain(_) => {
                self.receive_explanation(None);
                self.notice = Some(Tone::Bad.caption(text));
            }
            Task::List { .. } | Task::NameProgram | Task::Complete | Task::Scan => {
                self.notice = Some(Tone::Bad.caption(text));
            }
        }
    }

    /// Shows `message` if `task` is an export or a copy to a draft, which nothing will retry.
    fn abandon_request(&mut self, task: &Task, message: String) {
        if *task == Task::CopyToDraft && matches!(self.mode, Mode::Copying(_)) {
            self.mode = Mode::Browsing;
        }
        if matches!(task, Task::CopyToDraft | Task::Export) {
            self.note_export_failed(message);
        }
    }
}
