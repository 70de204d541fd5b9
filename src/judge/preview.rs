//! The animations that illustrate an answer or a verdict, for the browser, `show` and `stress`.

use super::run::{RunReport, printable_lines};
use super::submission::Submission;
use super::verdict::{Judgement, Verdict};
use crate::contract::{Answer, Claim, InputFile, ListLength, Outcome};
use crate::scene::{Animation, Caption, Fill, Mark, Scene, Tone};
use crate::search::{Count, SolveContext, Stopped};
use crate::text::sentence;

/// The most lines of an output, or of standard error, that are quoted in place of a picture.
const MAX_QUOTED_LINES: usize = 5;

#[derive(Clone, Debug)]
pub struct Preview {
    pub animation: Animation,
    /// The solution that the animation shows, if it shows one from our list.
    pub solution: Option<Count>,
    pub list: ListLength,
}

impl From<Animation> for Preview {
    fn from(animation: Animation) -> Self {
        Self { animation, solution: None, list: ListLength::default() }
    }
}

impl Preview {
    /// Shows solution `wanted`, or the last if there are fewer, or else why there is none.
    pub fn of_outcome(
        file: &InputFile,
        index: usize,
        outcome: &mut Outcome,
        wanted: &Count,
        context: &SolveContext,
    ) -> Result<Self, Stopped> {
        let case = file.case(index);
        let with_headline = |scene: Scene, headline: String| {
            let caption = vec![Tone::Headline.caption(headline)];
            Ok(Animation::still(Scene { caption, ..scene }).into())
        };
        match outcome {
            Outcome::Solved(_, solutions) => {
                let list = solutions.find(&(wanted + 1_u8), context)?;
                let solution = wanted.clone().min(list.last_index());
                let animation = solutions.draw(&solution, context)?;
                Ok(Self { animation, solution: Some(solution), list })
            }
            Outcome::Unsolvable(reason) => {
                let headline = format!("{}: {reason}.", file.puzzle.describe(&Count::ZERO));
                with_headline(case.draw_unsolvable(context)?, headline)
            }
            Outcome::Undecided(why, None) => {
                with_headline(case.draw_input(context)?.first_scene(), format!("UNDECIDED: {why}."))
            }
            Outcome::Undecided(why, Some(best_known)) => {
                let caption = Tone::Plain.caption(format!("UNDECIDED: {why}."));
                Ok(best_known.clone().map(move |scene| scene.caption.push(caption.clone())).into())
            }
        }
    }

    /// The program's own picture under its verdict, if it drew one. `answer` is optional.
    pub fn of_submission(
        file: &InputFile,
        index: usize,
        submission: &Submission,
        answer: Option<&Answer>,
    ) -> Option<Self> {
        let animation = submission.picture(index)?.draw();
        let judgement = submission.judgement(&*file.puzzle, index, answer)?;
        let fault = OutputFault::of(file, submission);
        let add_verdict = move |step: usize, scene: &mut Scene| {
            let other = step.checked_sub(2).and_then(|index| judgement.others.get(index));
            let message = other.unwrap_or(&judgement.message);
            scene.heading = heading(&judgement, message, fault.as_ref());
        };
        Some(animation.map_steps(add_verdict).into())
    }

    /// Adds the case's verdict as a heading. The program's own picture, if any, replaces `self`.
    pub fn judged(
        self,
        file: &InputFile,
        index: usize,
        submission: &Submission,
        answer: &Answer,
    ) -> Self {
        if let Some(theirs) = Self::of_submission(file, index, submission, Some(answer)) {
            return theirs;
        }
        let Some(judgement) = submission.judgement(&*file.puzzle, index, Some(answer)) else {
            return self;
        };
        let fault = OutputFault::of(file, submission);
        let heading = heading(&judgement, &judgement.message, fault.as_ref());
        // A solution would not explain unreadable or missing output, so quote the output instead.
        if matches!(judgement.verdict, Verdict::Malformed | Verdict::Missing) {
            let caption = quote_output(file, index, submission);
            let animation = Animation::still(Scene { heading, caption, ..Scene::default() });
            return Self { animation, ..self };
        }
        // Replace the true solution's caption, which would seem to describe the wrong output.
        let noun = file.puzzle.spec().solution_noun;
        let denies_any = *submission.claim(index) == Claim::Answer(Count::ZERO);
        let has_solution = self.solution.is_some() || answer.exact().is_none();
        let caption = match (denies_any, answer.exact()) {
            (false, _) => Tone::Quiet
                .caption(format!("The output is only a count. One true {noun} is shown, dimmed.")),
            (true, Some(_)) => {
                Tone::Headline.caption(format!("The output finds no {noun}, but here is one."))
            }
            (true, None) => {
                Tone::Headline.caption(format!("Here is a {noun}, perhaps not the smallest."))
            }
        };
        let replacement = (judgement.verdict.is_failure() && has_solution).then_some(caption);
        let animation = self.animation.map(move |scene| {
            if let Some(caption) = &replacement {
                scene.caption = vec![caption.clone()];
                scene.panels.clear();
                if !denies_any {
                    dim_pieces(scene);
                }
            }
            scene.heading.clone_from(&heading);
        });
        Self { animation, ..self }
    }
}

/// What is wrong with an output as a whole.
enum OutputFault {
    FailedRun(String),
    ExtraAnswer(Caption),
}

impl OutputFault {
    fn of(file: &InputFile, submission: &Submission) -> Option<Self> {
        // If the input was only partly parsed, a seemingly extra answer may be a real one.
        let extra = submission.extras.first().filter(|_| file.error.is_none());
        let failed_run = submission.failed_run().map(|run| Self::FailedRun(run.to_string()));
        failed_run.or(extra.map(|extra| Self::ExtraAnswer(extra.caption_with_case())))
    }
}

/// The heading lines for a case. A `fault` goes above an ok verdict, so that it is not missed.
fn heading(judgement: &Judgement, message: &str, fault: Option<&OutputFault>) -> Vec<Caption> {
    let of_case = judgement.caption_of(message);
    match (fault, judgement.verdict) {
        (None, _) => vec![of_case],
        (Some(OutputFault::ExtraAnswer(extra)), Verdict::Ok) => {
            vec![extra.clone(), Tone::Plain.caption(format!("This case is ok: {message}."))]
        }
        (Some(OutputFault::ExtraAnswer(extra)), _) => vec![of_case, extra.clone()],
        (Some(OutputFault::FailedRun(run)), verdict) => {
            let run = Tone::Bad.caption(format!("✗ {}", sentence(run)));
            match verdict {
                Verdict::Ok => {
                    let before = format!("Before that, it rightly gave {message}.");
                    vec![run, Tone::Plain.caption(before)]
                }
                Verdict::Missing => vec![run],
                _ => vec![run, of_case],
            }
        }
    }
}

fn dim_pieces(scene: &mut Scene) {
    scene.legend.clear();
    let cells = scene.boards.iter_mut().flat_map(|board| board.cells.cells_mut());
    for cell in cells.filter(|cell| matches!(cell.fill, Fill::Piece(_))) {
        cell.mark = Mark::Dimmed;
    }
}

/// Quotes the case's output and the expected format, or the end of a failed run's standard error.
fn quote_output(file: &InputFile, index: usize, submission: &Submission) -> Vec<Caption> {
    let section = |title: &str, lines: &[String]| {
        let lines = lines.iter().map(|line| Tone::Plain.caption(format!("  {line}")));
        let start = [Tone::Plain.caption(""), Tone::Quiet.caption(title)];
        let is_empty = lines.len() == 0;
        start.into_iter().chain(lines).filter(|_| !is_empty).collect::<Vec<Caption>>()
    };
    if let Some(RunReport { errors, .. }) = submission.failed_run() {
        let last_lines = &errors[errors.len().saturating_sub(MAX_QUOTED_LINES)..];
        return section("Its standard error ends:", last_lines);
    }
    let mut printed = printable_lines(submission.text_of(index));
    if printed.len() > MAX_QUOTED_LINES {
        printed.splice(MAX_QUOTED_LINES.., ["…".to_owned()]);
    }
    let format = [file.puzzle.spec().output.summary.to_owned()];
    [section("The output has:", &printed), section("A case should have:", &format)].concat()
}
