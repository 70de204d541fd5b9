//! The animations that back an answer or a verdict, for the browser, `show` and `stress` alike.

use super::output::ParsedOutput;
use super::verdict::Judgement;
use crate::puzzle::{InputFile, ListLength, Outcome};
use crate::scene::{Animation, Scene, Tone};
use crate::search::{Count, SolveContext, Stopped, Undecided};

#[derive(Clone, Debug)]
pub struct Preview {
    pub animation: Animation,
    /// The solution that the animation shows, if it shows one of ours.
    pub solution: Option<Count>,
    pub list: ListLength,
}

impl Preview {
    fn of(animation: Animation) -> Self {
        Self { animation, solution: None, list: ListLength::default() }
    }

    /// The solution `wanted`, or the last if there are fewer, or else the reason why there is none.
    pub fn solution(
        file: &InputFile,
        case: usize,
        outcome: &mut Outcome,
        wanted: &Count,
        before: Option<&Count>,
        context: &SolveContext,
    ) -> Result<Self, Stopped> {
        match outcome {
            Outcome::Solved(_, solutions) => {
                let list = solutions.find(&(wanted + 1_u8), context)?;
                let index = wanted.clone().min(&list.known - 1_u8);
                let animation =
                    solutions.draw(&index, before.filter(|&before| *before != index), context)?;
                Ok(Self { animation, solution: Some(index), list })
            }
            Outcome::Unsolvable(reason) => {
                let headline = format!("{}: {reason}.", file.puzzle.describe(&Count::ZERO));
                Self::input(file, case, headline, context)
            }
        }
    }

    pub fn undecided(
        file: &InputFile,
        case: usize,
        why: Undecided,
        context: &SolveContext,
    ) -> Result<Self, Stopped> {
        Self::input(file, case, format!("UNDECIDED: {why}."), context)
    }

    /// The case as given, for when there is no solution to show.
    fn input(
        file: &InputFile,
        case: usize,
        headline: String,
        context: &SolveContext,
    ) -> Result<Self, Stopped> {
        let scene = file.case(case).draw_input(context)?.first_scene();
        let caption = vec![Tone::Headline.caption(headline)];
        Ok(Self::of(Animation::still(Scene { caption, ..scene })))
    }

    /// The program's own picture, if it drew one, with its verdict. That needs no search.
    pub fn theirs(
        file: &InputFile,
        index: usize,
        parsed_output: &ParsedOutput,
        right_answer: Option<&Count>,
    ) -> Option<Self> {
        let animation = parsed_output.animation(file, index)?;
        let caption =
            Judgement::new(file.puzzle, parsed_output.claim(index), right_answer)?.caption();
        Some(Self::of(animation.map(move |scene| scene.caption.insert(0, caption.clone()))))
    }

    /// The verdict on a case, if there is one, over the program's own picture or else over `ours`.
    pub fn verdict(
        file: &InputFile,
        index: usize,
        parsed_output: &ParsedOutput,
        right_answer: Option<&Count>,
        ours: Self,
    ) -> Self {
        if let Some(theirs) = Self::theirs(file, index, parsed_output, right_answer) {
            return theirs;
        }
        let Some(judgement) = Judgement::new(file.puzzle, parsed_output.claim(index), right_answer)
        else {
            return ours;
        };
        let verdict = judgement.caption();
        // What is said of the right solution would read as praise of the wrong one.
        let is_misleading = judgement.verdict.is_failure() && right_answer.is_some();
        let animation = ours.animation.map(move |scene| {
            if is_misleading {
                scene.caption =
                    vec![Tone::Quiet.caption("The picture is tilescope's, not the output's.")];
            }
            scene.caption.insert(0, verdict.clone());
        });
        Self { animation, ..ours }
    }
}
