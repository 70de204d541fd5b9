//! The animations that back an answer or a verdict, for the browser, `show` and `stress` alike.

use super::output::ParsedOutput;
use super::verdict::{Judgement, Verdict};
use crate::puzzle::{Case, InputFile, ListLength, Outcome};
use crate::scene::{Animation, Scene, Tone};
use crate::search::{SolveContext, Stopped};
use crate::text::sentence;

#[derive(Clone, Debug)]
pub struct Preview {
    pub animation: Animation,
    /// The solution that the animation shows, if it shows one of ours.
    pub solution: Option<u64>,
    pub extent: ListLength,
}

impl Preview {
    fn of(animation: Animation) -> Self {
        Self { animation, solution: None, extent: ListLength::default() }
    }

    /// The solution `wanted`, or the last if there are fewer, or else the reason why there is none.
    pub fn solution(
        case: &dyn Case,
        outcome: &mut Outcome,
        wanted: u64,
        before: Option<u64>,
        context: &SolveContext,
    ) -> Result<Self, Stopped> {
        match outcome {
            Outcome::Solved(_, solutions) => {
                let extent = solutions.reach(wanted.saturating_add(1), context)?;
                let index = wanted.min(extent.known - 1);
                let animation =
                    solutions.animation(index, before.filter(|&it| it != index), context)?;
                Ok(Self { animation, solution: Some(index), extent })
            }
            Outcome::Unsolvable(reason) => {
                let caption = vec![Tone::Plain.caption(format!("{}: {reason}.", case.describe(0)))];
                Ok(Self::of(Animation::still(Scene { caption, ..case.draw_input().first_scene() })))
            }
        }
    }

    /// The verdict on a case, over the program's own picture or, if it drew none, over `ours`.
    pub fn verdict(
        file: &InputFile,
        index: usize,
        parsed_output: &ParsedOutput,
        truth: u64,
        ours: Self,
    ) -> Self {
        let Judgement { verdict, message, .. } =
            Judgement::new(file.case(index), parsed_output.claim(index), truth);
        let (tone, sign) =
            if verdict == Verdict::Ok { (Tone::Good, '✓') } else { (Tone::Bad, '✗') };
        let caption =
            tone.caption(format!("{sign} {}", sentence(&format!("{}: {message}", verdict.name()))));
        let preview = parsed_output.animation(file, index).map_or(ours, Self::of);
        Self { animation: preview.animation.headed(caption), ..preview }
    }
}
