//! Which jobs run when. After every event, this starts whatever the state lacks.
//!
//! - Files are read one at a time, from the selected one on.
//! - Every case first goes through a *batch*, with a short time limit. Only its answer is kept.
//! - The selected case gets a *search* of its own, whose result every view is drawn from. So does
//!   each case that was too slow for its batch, for 30 s, once no batch is left. Selecting a case
//!   keeps any search that is already running for it.
//! - Last of all, larger boards are tried for a selected case that has no solution.
//! - Programs are built and run one at a time, so that each is timed alone.
//! - Once they have run, a failed case in the Output view is explained.

use std::time::Duration;

use super::event::POLL_INTERVAL;
use crate::search::SearchProgress;
use crate::tui::jobs::drawing::{self, Card, DrawRequest, Subject};
use crate::tui::jobs::loading::{self, OutputSource};
use crate::tui::jobs::{ByAddress, CaseId, FileId, FilePart, Output, Priority, running, solving};
use crate::tui::layout::OverviewLayout;
use crate::tui::model::{CaseProgress, CaseView, State, Tab, Task, WorkQueue, take_next};

/// How long a case is searched while it is not selected.
const BACKGROUND_SEARCH_TIME: Duration = Duration::from_secs(30);
/// With more thumbnails than this, those that are not on the current page are dropped.
const MAX_THUMBNAILS: usize = 2_000;

impl State {
    pub(super) fn schedule(&mut self) {
        self.schedule_loads();
        self.schedule_selected_search();
        self.schedule_batches();
        self.schedule_slow_searches();
        self.schedule_lookahead();
        self.schedule_runs();
        self.schedule_explanation();
        self.schedule_drawing();
    }

    /// The selected case, unless its file is about to be replaced.
    fn current_case(&self) -> Option<CaseView<'_>> {
        self.selected_case().filter(|case| !self.is_loading(case.id().file, FilePart::Input))
    }

    fn schedule_loads(&mut self) {
        let focus = self.focus().file;
        loop {
            // One load at a time, but streams do not count and the selected file never waits.
            let is_busy =
                self.tasks.active().any(|task| matches!(task, Task::Load { is_stream: false, .. }));
            let start = (focus, FilePart::Input);
            let mut queued = self.queue.loads.range(start..).chain(self.queue.loads.range(..start));
            let next = queued.find(|&&(file, part)| !self.has_load_job(file, part));
            let Some(&(file, part)) = next.filter(|&&(file, _)| !is_busy || file == focus) else {
                return;
            };
            self.queue.loads.remove(&(file, part));
            match part {
                FilePart::Input => self.start_reading_input(file),
                FilePart::Output => self.start_reading_output(file),
            }
        }
    }

    fn start_reading_input(&mut self, id: FileId) {
        let file = &self.case_list.files[id];
        let supply = file.input.clone();
        let puzzles = file.puzzles.clone();
        let task = Task::Load { file: id, part: FilePart::Input, is_stream: supply.is_stream() };
        self.start(task, Priority::Normal, move |worker| {
            Ok(loading::read_input(id, &supply, &puzzles, worker))
        });
    }

    fn start_reading_output(&mut self, id: FileId) {
        let file = &self.case_list.files[id];
        let Some((loaded, source)) = file.loaded().zip(file.output_source()) else { return };
        let handle = loaded.handle.clone();
        let reader = self.output_reader.clone();
        let is_stream = matches!(&source, OutputSource::Given(supply) if supply.is_stream());
        let task = Task::Load { file: id, part: FilePart::Output, is_stream };
        self.start(task, Priority::Normal, move |worker| reader.read(&handle, &source, worker));
    }

    fn schedule_selected_search(&mut self) {
        if let Some(case) = self.current_case()
            && !matches!(case.progress, CaseProgress::Panicked(_))
            && self.result_of(case.id()).is_none()
            && !self.tasks.has(&Task::Search(case.id()))
        {
            self.start_search(case.id(), Priority::Normal);
        }
    }

    fn start_search(&mut self, id: CaseId, priority: Priority) {
        let Some(case) = self.case_list.case(id) else { return };
        let handle = case.file.handle.clone();
        let is_decided = case.exact_answer().is_some();
        if !case.progress.is_final() {
            self.set_progress(id, CaseProgress::Solving(case.progress.known()));
        }
        self.start(Task::Search(id), priority, move |worker| {
            solving::search(id, &handle, is_decided, worker)
        });
    }

    fn schedule_drawing(&mut self) {
        let tab = self.playback.tab;
        let has_picture = |case: &CaseView<'_>| match tab {
            Tab::Run => false,
            Tab::Output => case.file.shown().submission().is_some(),
            _ => true,
        };
        let shown = self.selected_case().filter(has_picture).map(|case| (case.id(), tab));
        self.playback.keep_animation_only_for(shown);

        let request = self.current_case().and_then(|case| self.draw_request(case));
        if request == self.playback.request {
            return;
        }
        self.tasks.cancel(|task| matches!(task, Task::Draw(_)));
        self.playback.request.clone_from(&request);
        if let Some(request) = request {
            let task = Task::Draw(request.case);
            self.start(task, Priority::Normal, move |worker| drawing::draw(&request, worker));
        }
    }

    /// `None` if the view has no picture, or must wait for the case's result.
    fn draw_request(&self, case: CaseView<'_>) -> Option<DrawRequest> {
        let solution = |submission| {
            let position = &self.playback.position;
            Some(Subject::Solution {
                result: ByAddress(self.result_of(case.id())?.clone()),
                wanted: position.solution.clone(),
                submission,
            })
        };
        let subject = match self.playback.tab {
            Tab::Input => Subject::Input,
            Tab::Search => Subject::Search(self.playback.method_turns),
            Tab::Solution => solution(None)?,
            Tab::Output => {
                let submission = ByAddress(case.file.shown().submission()?.clone());
                if submission.picture(case.id().index).is_some() {
                    Subject::Submitted(submission, case.answer().cloned())
                } else {
                    solution(Some(submission))?
                }
            }
            Tab::Run => return None,
        };
        let handle = ByAddress(case.file.handle.clone());
        let explanation = self.shown_explanation().cloned();
        let is_smallest = self.shows_smallest_input();
        Some(DrawRequest { case: case.id(), handle, subject, explanation, is_smallest })
    }

    fn running_batches(&self) -> usize {
        self.tasks.active().filter(|task| matches!(task, Task::Batch(..))).count()
    }

    fn schedule_batches(&mut self) {
        let focus = self.focus().nearest_case();
        while self.running_batches() < self.threads
            && let Some(last) = take_next(&mut self.queue.blocks, focus)
        {
            let Some(file) = self.case_list.files[last.file].loaded_mut() else { continue };
            let is_waiting = |&index: &usize| {
                file.case(index).is_some_and(|case| *case.progress == CaseProgress::Waiting)
            };
            let block = WorkQueue::block_of(last.index, file.cases());
            let indices: Vec<_> = block.filter(is_waiting).collect();
            if indices.is_empty() {
                continue;
            }
            for &index in &indices {
                file.set_progress(index, CaseProgress::Solving(SearchProgress::Started));
            }
            let handle = file.handle.clone();
            self.case_list.note_results(indices.len());
            self.start(Task::Batch(last.file, indices.clone()), Priority::Low, move |worker| {
                solving::solve_batch(&handle, &indices, worker)
            });
        }
    }

    /// Whether a long search may start in the background now.
    fn has_idle_thread(&self) -> bool {
        let focus = self.focus().nearest_case();
        let is_in_background = |task: &&Task| matches!(task, Task::Search(case) if *case != focus);
        self.running_batches() == 0
            && self.tasks.active().filter(is_in_background).count() < self.threads
    }

    fn schedule_slow_searches(&mut self) {
        let focus = self.focus().nearest_case();
        while self.has_idle_thread()
            && let Some(id) = take_next(&mut self.queue.slow, focus)
        {
            if self
                .case_list
                .case(id)
                .is_some_and(|case| matches!(case.progress, CaseProgress::Paused(_)))
            {
                self.start_search(id, Priority::Low);
            }
        }
    }

    /// Pauses background searches that have used their time, until selected. Call once per poll.
    pub(super) fn pause_long_searches(&mut self) {
        let polls = BACKGROUND_SEARCH_TIME.div_duration_f32(POLL_INTERVAL) as u32;
        for task in self.tasks.count_poll(polls) {
            if let Task::Search(id) = task
                && id != self.focus().nearest_case()
                && let Some(case) = self.case_list.case(id)
            {
                if !case.progress.is_final() {
                    self.set_progress(id, CaseProgress::Paused(case.progress.known()));
                }
                self.tasks.cancel(|other| *other == task);
            }
        }
    }

    fn schedule_lookahead(&mut self) {
        if let Some(case) = self.current_case()
            && let Some(tried) = case.lookahead()
            && let Some(puzzle) = tried.next_puzzle()
            && self.has_idle_thread()
            && !self.tasks.has(&Task::Lookahead(case.id()))
        {
            let id = case.id();
            let handle = case.file.handle.clone();
            self.start(Task::Lookahead(id), Priority::Low, move |worker| {
                solving::look_ahead(id, &handle, puzzle, tried.distance + 1, worker)
            });
        }
    }

    fn schedule_runs(&mut self) {
        let focus = self.focus().file;
        while !self.tasks.unfinished().any(Task::is_timed) {
            let runs = &mut self.queue.runs;
            let next = runs.take(&(focus, self.program)).or_else(|| take_next(runs, (focus, 0)));
            let Some((id, index)) = next else { return };
            let Some(file) = self.case_list.files[id].loaded_mut() else { continue };
            match self.programs[index].build.as_ref().map(|build| build.result.clone()) {
                None => {
                    self.queue.runs.insert((id, index));
                    let program = self.programs[index].program.clone();
                    self.start(Task::Build(index), Priority::Normal, move |worker| {
                        Ok(running::build(index, &program, worker))
                    });
                }
                Some(Err(problem)) => file.set_run(index, Output::Unavailable(problem)),
                Some(Ok(executable)) => {
                    let handle = file.handle.clone();
                    let strictness = self.strictness;
                    self.start(Task::Run(id, index), Priority::Normal, move |worker| {
                        running::run(index, &handle, &executable, strictness, worker)
                    });
                }
            }
        }
    }

    /// Called before a frame, since only the page that is drawn needs thumbnails.
    pub(super) fn schedule_thumbnails(&mut self) {
        let page = if self.is_in_overview() { OverviewLayout::new(self).page } else { 0..0 };
        let rows = self.case_list.rows()[page].iter();
        let cases: Vec<_> = rows.filter_map(|&id| self.case_list.row(id).case()).collect();
        let is_visible = |id: &CaseId| cases.iter().any(|case| case.id() == *id);
        self.tasks
            .cancel(|task| matches!(task, Task::Thumbnails(ids) if !ids.iter().any(is_visible)));
        if self.thumbnails.len() > MAX_THUMBNAILS {
            self.thumbnails.retain(|id, _| is_visible(id));
        }
        if self.tasks.active().any(|task| matches!(task, Task::Thumbnails(_))) {
            return;
        }
        let mut cards = Vec::new();
        for case in cases {
            if case.answer().is_some()
                && !self.thumbnails.contains_key(&case.id())
                && !self.is_loading(case.id().file, FilePart::Input)
            {
                cards.push(Card {
                    case: case.id(),
                    handle: case.file.handle.clone(),
                    is_undecided: case.exact_answer().is_none(),
                    result: self
                        .result_of(case.id())
                        .filter(|result| result.is_worth_keeping)
                        .cloned(),
                });
            }
        }
        if !cards.is_empty() {
            // Draw the slow cases last, so that they do not delay the others.
            cards.sort_by_cached_key(|card| card.result.is_some());
            let task = Task::Thumbnails(cards.iter().map(|card| card.case).collect());
            self.start(task, Priority::Normal, |worker| drawing::draw_thumbnails(cards, worker));
        }
    }
}
