//! Making the selected case's animation, and the overview's thumbnails.

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::file_cache::FileHandle;
use super::ids::CaseId;
use super::job::{JobError, Worker};
use super::report::Report;
use super::results::{ByAddress, CaseResult};
use crate::contract::{Answer, InputFile, Outcome};
use crate::judge::{Explanation, Preview, Submission};
use crate::scene::{Board, Tone};
use crate::search::{Count, SolveContext, Stopped};

/// Thumbnails finished within this interval are sent together, which saves frames.
const REPORT_INTERVAL: Duration = Duration::from_millis(10);
/// A thumbnail that takes longer stays blank.
const THUMBNAIL_TIME: Duration = Duration::from_secs(5);

/// Everything that an animation depends on. Equal requests give equal animations.
#[derive(Clone, PartialEq)]
pub struct DrawRequest {
    pub case: CaseId,
    pub handle: ByAddress<FileHandle>,
    pub subject: Subject,
    /// Why the case fails, once that is known.
    pub explanation: Option<ByAddress<Explanation>>,
    /// Whether the case is the explanation's smallest input.
    pub is_smallest: bool,
}

#[derive(Clone, PartialEq)]
pub enum Subject {
    Input,
    /// The search replay. Holds the offset of its method from the case's default method.
    Search(usize),
    /// Solution number `wanted`, from 0, with the verdict on `submission` if there is one.
    Solution {
        result: ByAddress<CaseResult>,
        wanted: Count,
        submission: Option<ByAddress<Submission>>,
    },
    /// The picture in a program's output. It can be drawn before the answer is known.
    Submitted(ByAddress<Submission>, Option<Answer>),
}

pub fn draw(request: &DrawRequest, worker: &Worker<'_>) -> Result<Report, JobError> {
    let file = worker.load(&request.handle)?;
    let index = request.case.index;
    let context = &worker.context;
    let explained = |judged: Preview, is_the_programs: bool| match &request.explanation {
        Some(explanation) if explanation.needs_program() => {
            let advice = Tone::Plain.caption("Press ! to run the program, and find the cause.");
            let animation = judged.animation.map(move |scene| scene.caption.push(advice.clone()));
            Preview { animation, ..judged }
        }
        Some(explanation) => explanation.over(judged, request.is_smallest, is_the_programs),
        None => judged,
    };
    Ok(match &request.subject {
        Subject::Input => Report::Drawn(file.case(index).draw_input(context)?, None),
        Subject::Search(turns) => {
            let case = file.case(index);
            let methods = file.puzzle.spec().search_methods.len().max(1);
            let method = (case.default_search_method() + turns) % methods;
            Report::Drawn(case.draw_search(method, context)?, None)
        }
        Subject::Submitted(submission, answer) => {
            let preview = Preview::of_submission(&file, index, submission, answer.as_ref());
            let preview = preview.map(|preview| explained(preview, true));
            preview.map_or(Report::Nothing, |preview| Report::Drawn(preview.animation, None))
        }
        Subject::Solution { result, wanted, submission } => {
            let outcome = &mut result.lock_outcome();
            let mut preview = Preview::of_outcome(&file, index, outcome, wanted, context)?;
            if let Some(submission) = submission {
                preview = preview.judged(&file, index, submission, &result.answer);
            }
            let list = result.answer.exact().map(|_| preview.list.clone());
            Report::Drawn(explained(preview, false).animation, list)
        }
    })
}

/// An answered case that needs a thumbnail.
pub struct Card {
    pub case: CaseId,
    pub handle: Arc<FileHandle>,
    pub is_undecided: bool,
    /// The kept result of a long search. If `None`, the search is repeated.
    pub result: Option<Arc<CaseResult>>,
}

pub fn draw_thumbnails(cards: Vec<Card>, worker: &Worker<'_>) -> Result<Report, JobError> {
    let context = SolveContext { search_limit: Some(THUMBNAIL_TIME), ..worker.context.clone() };
    let mut thumbnails = Vec::new();
    let mut last_report = Instant::now();
    for card in cards {
        if card.result.is_some() || last_report.elapsed() > REPORT_INTERVAL {
            worker.report(Report::Thumbnails(mem::take(&mut thumbnails)));
            last_report = Instant::now();
        }
        let file = worker.load(&card.handle)?;
        let boards = context.within_limit(|context| draw_thumbnail(&card, &file, context))?;
        thumbnails.push((card.case, boards.unwrap_or_default()));
    }
    Ok(Report::Thumbnails(thumbnails))
}

fn draw_thumbnail(
    card: &Card,
    file: &InputFile,
    context: &SolveContext,
) -> Result<Vec<Board>, Stopped> {
    let case = file.case(card.case.index);
    let draw = |outcome: &mut Outcome| match outcome {
        Outcome::Solved(_, solutions) => solutions.draw_thumbnail(context),
        _ => case.draw_thumbnail(context),
    };
    match &card.result {
        _ if card.is_undecided => case.draw_thumbnail(context),
        Some(result) => draw(&mut result.lock_outcome()),
        None => draw(&mut case.outcome(context)?),
    }
}
