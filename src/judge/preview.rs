//! The animations that back an answer or a verdict, for the browser, `show` and `stress` alike.

use super::submission::Submission;
use crate::contract::{Answer, InputFile, ListLength, Outcome};
use crate::scene::{Animation, Scene, Tone};
use crate::search::{Count, SolveContext, Stopped};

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
    /// The solution `wanted`, or the last if there are fewer, or else the reason why there is none.
    pub fn of_outcome(
        file: &InputFile,
        index: usize,
        outcome: &mut Outcome,
        wanted: &Count,
        before: Option<&Count>,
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
                let before = before.filter(|&before| *before != solution);
                let animation = solutions.draw(&solution, before, context)?;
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

    /// The program's own picture under its verdict, if it drew one. That needs no `answer`.
    pub fn of_submission(
        file: &InputFile,
        index: usize,
        submission: &Submission,
        answer: Option<&Answer>,
    ) -> Option<Self> {
        let animation = submission.picture(index)?.draw();
        let judgement = submission.judgement(&*file.puzzle, index, answer)?;
        let add_verdict = move |step: usize, scene: &mut Scene| {
            let other = step.checked_sub(2).and_then(|index| judgement.others.get(index));
            scene.heading.insert(0, judgement.caption_of(other.unwrap_or(&judgement.message)));
        };
        Some(animation.map_steps(add_verdict).into())
    }

    /// The verdict on a case, over the program's own picture or else over this one.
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
        let verdict = judgement.caption();
        // What is said of the right solution would read as praise of the wrong one.
        let noun = file.puzzle.spec().solution_noun;
        let replacement = match answer {
            _ if !judgement.verdict.is_failure() => None,
            Answer::Exact(_) => self.solution.as_ref().map(|index| {
                format!("This is tilescope's {noun} {}, not the output's.", index + 1_u8)
            }),
            _ if answer.best_known().is_some() => {
                Some("The picture is tilescope's, and perhaps not the smallest.".to_owned())
            }
            _ => None,
        };
        let animation = self.animation.map(move |scene| {
            if let Some(text) = &replacement {
                scene.caption = vec![Tone::Quiet.caption(text)];
                scene.panels.clear();
            }
            scene.heading.insert(0, verdict.clone());
        });
        Self { animation, ..self }
    }
}
