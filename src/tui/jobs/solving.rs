//! Searching cases: many quick ones in a batch, or one for as long as it takes.

use std::mem;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::file_cache::FileHandle;
use super::ids::CaseId;
use super::job::{JobError, Worker};
use super::report::Report;
use super::results::{CaseResult, Lookahead};
use crate::contract::{Answer, Puzzle};
use crate::input::Source;
use crate::judge::printable_lines;
use crate::puzzles::Puzzles;
use crate::search::SolveContext;

/// A batch gives each case this long, so that a hard one cannot hold up the rest.
const BATCH_TIME_PER_CASE: Duration = Duration::from_millis(100);
/// A batch reports its answers this often.
const REPORT_INTERVAL: Duration = Duration::from_millis(20);
/// The time limit for each larger board. It is short because the user did not ask for this work.
const LOOKAHEAD_TIME: Duration = Duration::from_secs(10);

/// Finds only the answers of the cases at `indices`, on one thread.
pub fn solve_batch(
    handle: &FileHandle,
    indices: &[usize],
    worker: &Worker<'_>,
) -> Result<Report, JobError> {
    let file = worker.load(handle)?;
    let mut context = worker.context.serial_if(true);
    if file.puzzle.spec().has_long_searches {
        context = context.limited_to(BATCH_TIME_PER_CASE);
    }
    // At the user's limit a case is undecided. At the batch's limit it gets its own search.
    let has_own_limit = context.search_limit != worker.context.search_limit;
    let mut answers = Vec::new();
    let mut last_report = Instant::now();
    for &index in indices {
        match file.answer(index, &context)? {
            Answer::Undecided(why) if has_own_limit => {
                worker.report(Report::TooSlow(CaseId { file: handle.id, index }, why.known));
            }
            answer => answers.push((index, answer)),
        }
        if last_report.elapsed() > REPORT_INTERVAL {
            worker.report(Report::Answered(handle.id, mem::take(&mut answers)));
            last_report = Instant::now();
        }
    }
    Ok(Report::Answered(handle.id, answers))
}

/// Finds a case's answer and solutions. If `is_decided`, an earlier search has finished, so
/// `--search-limit` does not apply.
pub fn search(
    case: CaseId,
    handle: &FileHandle,
    is_decided: bool,
    worker: &Worker<'_>,
) -> Result<Report, JobError> {
    let file = worker.load(handle)?;
    let started = Instant::now();
    let context = SolveContext {
        meter: Some(worker.meter(move |progress| Report::Searching(case, progress))),
        search_limit: worker.context.search_limit.filter(|_| !is_decided),
        ..worker.context.clone()
    };
    let outcome = file.outcome(case.index, &context)?;
    let answer = outcome.answer();
    let mut expected = Vec::new();
    file.write_output(case.index, &answer, &context, &mut expected)?;
    let is_worth_keeping =
        file.puzzle.spec().has_long_searches && started.elapsed() > BATCH_TIME_PER_CASE;
    let expected = printable_lines(&expected);
    let result = CaseResult {
        _file: file,
        answer,
        expected,
        is_worth_keeping,
        outcome: Mutex::new(outcome),
    };
    Ok(Report::Searched(case, Arc::new(result)))
}

/// Solves `case` with `puzzle`, whose board is `distance` sizes larger than the file's.
pub fn look_ahead(
    case: CaseId,
    handle: &FileHandle,
    puzzle: Arc<dyn Puzzle>,
    distance: usize,
    worker: &Worker<'_>,
) -> Result<Report, JobError> {
    let source = Source::new("the case", worker.load(handle)?.extract(case.index));
    let context = worker.context.serial_if(true).limited_to(LOOKAHEAD_TIME);
    let file = Puzzles::only(&puzzle).parse(source, &context).expect("a case reads back");
    let answer = file.answer(0, &context)?;
    Ok(Report::LookedAhead(case, Lookahead { puzzle, distance, answer }))
}
