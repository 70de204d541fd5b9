//! A claim, held against the truth.

use crate::grid::Point;
use crate::puzzle::{Claim, Mistake, Puzzle};
use crate::scene::{Caption, Tone};
use crate::search::Count;
use crate::text::sentence;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Ok,
    Wrong,
    Malformed,
    Missing,
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Ok, Self::Wrong, Self::Malformed, Self::Missing];

    /// `None` while the verdict waits for the truth.
    pub fn of(claim: &Claim, right_answer: Option<&Count>) -> Option<Self> {
        Some(match claim {
            Claim::Answer(answer) if answer == right_answer? => Self::Ok,
            Claim::Proven(_) => Self::Ok,
            Claim::Answer(_) | Claim::Absurd(_) | Claim::Wrong(_) => Self::Wrong,
            Claim::Malformed(_) => Self::Malformed,
            Claim::Missing => Self::Missing,
        })
    }

    pub fn name(self) -> &'static str {
        ["ok", "wrong", "malformed", "missing"][self as usize]
    }

    pub fn is_failure(self) -> bool {
        self != Self::Ok
    }
}

/// A verdict with its grounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// A name for the kind of failure, which shrinking must keep.
    pub kind: &'static str,
    pub message: String,
    /// The cells at fault, each with the name of its board.
    pub cells: Vec<(&'static str, Point)>,
}

impl Judgement {
    /// Only a bare answer needs the right one. For any other claim, that just adds to the message.
    pub fn new(puzzle: &dyn Puzzle, claim: &Claim, right_answer: Option<&Count>) -> Option<Self> {
        let verdict = Verdict::of(claim, right_answer)?;
        let plain = |kind, message| Self { verdict, kind, message, cells: Vec::new() };
        Some(match (claim, right_answer) {
            (Claim::Answer(answer), Some(right)) if answer != right => {
                let kind = if answer < right { "too few" } else { "too many" };
                plain(kind, puzzle.contradict(&answer.to_string(), right))
            }
            (Claim::Answer(answer) | Claim::Proven(answer), _) => {
                plain("", puzzle.describe(answer))
            }
            (Claim::Absurd(number), Some(right)) => {
                plain("absurd", puzzle.contradict(number, right))
            }
            (Claim::Absurd(number), None) => plain("absurd", format!("no case comes to {number}")),
            (Claim::Wrong(mistake) | Claim::Malformed(mistake), _) => {
                let Mistake { kind, mut message, cells } = Mistake::clone(mistake);
                if verdict == Verdict::Wrong && right_answer == Some(&Count::ZERO) {
                    message = format!("expected {}; {message}", puzzle.describe(&Count::ZERO));
                }
                Self { verdict, kind, message, cells }
            }
            (Claim::Missing, Some(right)) => {
                plain("missing", format!("expected {}, got no answer", puzzle.describe(right)))
            }
            (Claim::Missing, None) => plain("missing", "got no answer".to_owned()),
        })
    }

    /// `✗ Wrong: expected 32, got 31.`
    pub fn caption(&self) -> Caption {
        let (tone, sign) =
            if self.verdict.is_failure() { (Tone::Bad, '✗') } else { (Tone::Good, '✓') };
        tone.caption(format!(
            "{sign} {}",
            sentence(&format!("{}: {}", self.verdict.name(), self.message))
        ))
    }

    /// The verdict on a case that the input does not have.
    pub fn extra(message: &str) -> Self {
        Self {
            verdict: Verdict::Malformed,
            kind: "extra",
            message: message.to_owned(),
            cells: vec![],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::SAMPLES;
    use crate::testing::parsed;

    fn judged(claim: Claim, right_answer: u8) -> (Verdict, &'static str, String) {
        let puzzle = parsed(SAMPLES[3].1).puzzle;
        let judgement = Judgement::new(puzzle, &claim, Some(&right_answer.into())).unwrap();
        (judgement.verdict, judgement.kind, judgement.message)
    }

    #[test]
    fn a_count_is_right_too_low_or_too_high() {
        let count = |count: u8| judged(Claim::Answer(count.into()), 32);
        assert_eq!(count(32), (Verdict::Ok, "", "32 covers".to_owned()));
        assert_eq!(count(31), (Verdict::Wrong, "too few", "expected 32, got 31".to_owned()));
        assert_eq!(count(33).1, "too many");
        assert_eq!(judged(Claim::Missing, 1).2, "expected 1 cover, got no answer");
    }

    #[test]
    fn only_a_count_waits_for_the_right_answer() {
        assert_eq!(Verdict::of(&Claim::Answer(Count::ZERO), None), None);
        assert_eq!(Verdict::of(&Claim::Proven(4_u8.into()), None), Some(Verdict::Ok));
        assert_eq!(Verdict::of(&Claim::Absurd("-1".into()), None), Some(Verdict::Wrong));
    }
}
