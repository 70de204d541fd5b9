//! The animations that back an answer or a verdict, for the browser, `show` and `stress` alike.

use super::output::ParsedOutput;
use super::verdict::Judgement;
use crate::puzzle::{InputFile, ListLength, Outcome};
use crate::scene::{Animation, Scene, Tone};
use crate::search::{Count, SolveContext, Stopped};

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
                let caption = vec![
                    Tone::Headline
                        .caption(format!("{}: {reason}.", file.puzzle.describe(&Count::ZERO))),
                ];
                Ok(Self::of(Animation::still(Scene {
                    caption,
                    ..file.case(case).draw_input(context)?.first_scene()
                })))
            }
        }
    }

    /// The verdict on a program's picture that obeys the rules, which needs no search.
    pub fn proven(file: &InputFile, index: usize, parsed_output: &ParsedOutput) -> Option<Self> {
        let answer = parsed_output.proven(index)?;
        let theirs = Self::of(parsed_output.animation(file, index)?);
        Some(Self::verdict(file, index, parsed_output, &answer, theirs))
    }

    /// The verdict on a case, over the program's own picture or, if it drew none, over `ours`.
    pub fn verdict(
        file: &InputFile,
        index: usize,
        parsed_output: &ParsedOutput,
        right_answer: &Count,
        ours: Self,
    ) -> Self {
        let judgement = Judgement::new(file.puzzle, parsed_output.claim(index), right_answer);
        let (verdict, is_failure) = (judgement.caption(), judgement.verdict.is_failure());
        let theirs = parsed_output.animation(file, index).map(Self::of);
        let is_ours = theirs.is_none();
        let preview = theirs.unwrap_or(ours);
        let animation = preview.animation.map(move |scene| {
            // What is said of the right solution would read as praise of the wrong one.
            if is_ours && is_failure {
                scene.caption =
                    vec![Tone::Quiet.caption("The picture is tilescope's, not the output's.")];
            }
            scene.caption.insert(0, verdict.clone());
        });
        Self { animation, ..preview }
    }
}
