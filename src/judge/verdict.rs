//! Judging a claim against what is known of the answer.

use crate::contract::{Answer, Claim, Puzzle};
use crate::grid::Point;
use crate::scene::{Caption, Tone};
use crate::search::Count;
use crate::text::{counted, sentence};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Ok,
    Wrong,
    Malformed,
    Missing,
    /// The claim needs an answer that the search did not reach within its limit.
    Undecided,
}

impl Verdict {
    pub const ALL: [Self; 5] =
        [Self::Ok, Self::Wrong, Self::Malformed, Self::Missing, Self::Undecided];

    /// `None` if the claim needs an `answer` and there is none yet.
    pub fn of(claim: &Claim, answer: Option<&Answer>) -> Option<Self> {
        Some(match claim {
            Claim::Answer(claimed) => match answer?.best_known() {
                Some(right) if right == *claimed => Self::Ok,
                Some(_) => Self::Wrong,
                None => Self::Undecided,
            },
            Claim::Proven(_) => Self::Ok,
            Claim::Absurd(_) | Claim::Wrong(_) => Self::Wrong,
            Claim::Malformed(_) => Self::Malformed,
            Claim::Missing => Self::Missing,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Wrong => "wrong",
            Self::Malformed => "malformed",
            Self::Missing => "missing",
            Self::Undecided => "undecided",
        }
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Wrong | Self::Malformed | Self::Missing)
    }
}

/// A case's verdict, with the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The case's number, from 1. An extra case may have any number.
    pub number: u64,
    pub verdict: Verdict,
    pub message: String,
    /// What else is wrong with the same solution.
    pub others: Vec<String>,
    /// The cells at fault, each with the name of its board.
    pub cells: Vec<(&'static str, Point)>,
}

impl Judgement {
    /// `None` if `claim` is a bare count and there is no `answer`. Other claims need none.
    pub fn new(
        puzzle: &dyn Puzzle,
        index: usize,
        claim: &Claim,
        answer: Option<&Answer>,
    ) -> Option<Self> {
        let verdict = Verdict::of(claim, answer)?;
        let right = answer.and_then(Answer::best_known);
        let mut cells = Vec::new();
        let mut others = Vec::new();
        let message = match (claim, &right) {
            (Claim::Answer(claimed), Some(right)) if claimed != right => {
                puzzle.contradict(&claimed.to_string(), right)
            }
            (Claim::Answer(claimed), None) => {
                format!("got {}, which cannot be judged", puzzle.describe(claimed))
            }
            (Claim::Answer(claimed) | Claim::Proven(claimed), _) => puzzle.describe(claimed),
            (Claim::Absurd(number), Some(right)) => puzzle.contradict(number, right),
            (Claim::Absurd(number), None) => format!("no case comes to {number}"),
            (Claim::Wrong(mistake) | Claim::Malformed(mistake), _) => {
                cells.clone_from(&mistake.cells);
                others.clone_from(&mistake.others);
                if verdict == Verdict::Wrong && right == Some(Count::ZERO) {
                    format!("expected {}; {}", puzzle.describe(&Count::ZERO), mistake.message)
                } else {
                    mistake.message.clone()
                }
            }
            (Claim::Missing, Some(right)) => {
                format!("expected {}, got no answer", puzzle.describe(right))
            }
            (Claim::Missing, None) => "got no answer".to_owned(),
        };
        Some(Self { number: index as u64 + 1, verdict, message, others, cells })
    }

    /// The verdict on a case that the input does not have.
    pub fn extra(number: u64, message: String) -> Self {
        let verdict = Verdict::Malformed;
        Self { number, verdict, message, others: Vec::new(), cells: Vec::new() }
    }

    /// The index of the case in a file of `cases` cases. An extra case gets the nearest index.
    pub fn index_among(&self, cases: usize) -> usize {
        (self.number as usize).min(cases).saturating_sub(1)
    }

    /// The message, and how many other mistakes there are.
    pub fn full_message(&self) -> String {
        match self.others.len() {
            0 => self.message.clone(),
            others => format!("{} (and {})", self.message, counted(others, "more mistake")),
        }
    }

    /// `case 7: wrong: expected 32, got 31`
    pub fn line(&self) -> String {
        self.line_with(self.verdict.name())
    }

    /// Like [`line`](Self::line), with `name` for the verdict's name, which may be coloured.
    pub fn line_with(&self, name: &str) -> String {
        format!("case {}: {name}: {}", self.number, self.full_message())
    }

    /// `✗ Wrong: expected 32, got 31.`
    pub fn caption(&self) -> Caption {
        self.caption_of(&self.message)
    }

    /// A caption that names the case, for a fault in a case other than the one shown.
    pub fn caption_with_case(&self) -> Caption {
        Tone::Bad.caption(format!("✗ Case {}: {}.", self.number, self.message))
    }

    pub fn caption_of(&self, message: &str) -> Caption {
        let text = sentence(&format!("{}: {message}", self.verdict.name()));
        match self.verdict {
            Verdict::Ok => Tone::Good.caption(format!("✓ {text}")),
            Verdict::Undecided => Tone::Plain.caption(text),
            _ => Tone::Bad.caption(format!("✗ {text}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::SAMPLES;
    use crate::testing::parsed;

    fn judged(claim: Claim, right: u8) -> (Verdict, String) {
        let puzzle = parsed(SAMPLES[3].1).puzzle;
        let answer = Answer::Exact(right.into());
        let judgement = Judgement::new(&*puzzle, 0, &claim, Some(&answer)).unwrap();
        (judgement.verdict, judgement.message)
    }

    #[test]
    fn a_count_is_right_too_low_or_too_high() {
        let count = |count: u8| judged(Claim::Answer(count.into()), 32);
        assert_eq!(count(32), (Verdict::Ok, "32 covers".to_owned()));
        assert_eq!(count(31), (Verdict::Wrong, "expected 32, got 31".to_owned()));
        assert_eq!(count(33).0, Verdict::Wrong);
        assert_eq!(judged(Claim::Missing, 1).1, "expected 1 cover, got no answer");
    }

    #[test]
    fn only_a_count_waits_for_the_right_answer() {
        assert_eq!(Verdict::of(&Claim::Answer(Count::ZERO), None), None);
        assert_eq!(Verdict::of(&Claim::Proven(4_u8.into()), None), Some(Verdict::Ok));
        assert_eq!(Verdict::of(&Claim::Absurd("-1".into()), None), Some(Verdict::Wrong));
    }
}
