//! The films that back an answer or a verdict, for the browser, `show` and `stress` alike.

use super::output::Replies;
use super::verdict::{Judgement, Verdict};
use crate::puzzle::{Case, Evidence, Extent, InputFile};
use crate::scene::{Film, Scene, Tone};
use crate::search::{Engine, Stopped};
use crate::text::sentence;

#[derive(Clone, Debug)]
pub struct Exhibit {
    pub film: Film,
    /// The solution that the film shows, if it shows one of ours.
    pub solution: Option<u64>,
    pub extent: Extent,
}

impl Exhibit {
    fn of(film: Film) -> Self {
        Self { film, solution: None, extent: Extent::default() }
    }

    /// The solution `wanted`, or the last if there are fewer, or else the reason why there is none.
    pub fn solution(
        case: &dyn Case,
        evidence: &mut Evidence,
        wanted: u64,
        before: Option<u64>,
        engine: &Engine,
    ) -> Result<Self, Stopped> {
        match evidence {
            Evidence::Solved(_, solutions) => {
                let extent = solutions.reach(wanted.saturating_add(1), engine)?;
                let index = wanted.min(extent.known - 1);
                let film = solutions.film(index, before.filter(|&it| it != index), engine)?;
                Ok(Self { film, solution: Some(index), extent })
            }
            Evidence::Unsolvable(reason) => {
                let caption = vec![Tone::Plain.says(format!("{}: {reason}.", case.describe(0)))];
                Ok(Self::of(Film::still(Scene { caption, ..case.input_film().first_scene() })))
            }
        }
    }

    /// The verdict on a case, over the program's own picture or, if it drew none, over `ours`.
    pub fn verdict(
        file: &InputFile,
        index: usize,
        replies: &Replies,
        truth: u64,
        ours: Self,
    ) -> Self {
        let Judgement { verdict, message, .. } =
            Judgement::new(file.case(index), replies.claim(index), truth);
        let (tone, sign) =
            if verdict == Verdict::Ok { (Tone::Good, '✓') } else { (Tone::Bad, '✗') };
        let remark =
            tone.says(format!("{sign} {}", sentence(&format!("{}: {message}", verdict.name()))));
        let exhibit = replies.film(file, index).map_or(ours, Self::of);
        Self { film: exhibit.film.headed(remark), ..exhibit }
    }
}
