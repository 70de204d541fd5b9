//! A claim, held against what is known of the answer.

use crate::contract::{Answer, Claim, MistakeKind, Puzzle};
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

/// A case's verdict with its grounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The case's number, from 1. An extra case may have any number.
    pub number: u64,
    pub verdict: Verdict,
    /// `None` unless the verdict is a failure.
    pub kind: Option<MistakeKind>,
    pub message: String,
    /// What else is wrong with the same solution.
    pub others: Vec<String>,
    /// The cells at fault, each with the name of its board.
    pub cells: Vec<(&'static str, Point)>,
}

impl Judgement {
    /// Only a bare count needs the `answer`. For any other claim, that just adds to the message.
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
        let (kind, message) = match (claim, &right) {
            (Claim::Answer(claimed), Some(right)) if claimed != right => {
                let kind = if claimed < right { MistakeKind::TooFew } else { MistakeKind::TooMany };
                (Some(kind), puzzle.contradict(&claimed.to_string(), right))
            }
            (Claim::Answer(claimed), None) => {
                (None, format!("got {}, which cannot be judged", puzzle.describe(claimed)))
            }
            (Claim::Answer(claimed) | Claim::Proven(claimed), _) => {
                (None, puzzle.describe(claimed))
            }
            (Claim::Absurd(number), Some(right)) => {
                (Some(MistakeKind::Absurd), puzzle.contradict(number, right))
            }
            (Claim::Absurd(number), None) => {
                (Some(MistakeKind::Absurd), format!("no case comes to {number}"))
            }
            (Claim::Wrong(mistake) | Claim::Malformed(mistake), _) => {
                let mut message = mistake.message.clone();
                if verdict == Verdict::Wrong && right == Some(Count::ZERO) {
                    message = format!("expected {}; {message}", puzzle.describe(&Count::ZERO));
                }
                cells.clone_from(&mistake.cells);
                others.clone_from(&mistake.others);
                (Some(mistake.kind), message)
            }
            (Claim::Missing, Some(right)) => {
                let message = format!("expected {}, got no answer", puzzle.describe(right));
                (Some(MistakeKind::Missing), message)
            }
            (Claim::Missing, None) => (Some(MistakeKind::Missing), "got no answer".to_owned()),
        };
        Some(Self { number: index as u64 + 1, verdict, kind, message, others, cells })
    }

    /// The verdict on a case that the input does not have.
    pub fn extra(number: u64, message: String) -> Self {
        let kind = Some(MistakeKind::Extra);
        let verdict = Verdict::Malformed;
        Self { number, verdict, kind, message, others: Vec::new(), cells: Vec::new() }
    }

    /// The message with the first few of the others.
    pub fn full_message(&self) -> String {
        const MAX_OTHERS: usize = 2;
        let mut told = vec![self.message.clone()];
        told.extend(self.others.iter().take(MAX_OTHERS).cloned());
        if self.others.len() > MAX_OTHERS {
            told.push(counted(self.others.len() - MAX_OTHERS, "more mistake"));
        }
        told.join(". Also, ")
    }

    /// `case 7: wrong: expected 32, got 31`
    pub fn line(&self) -> String {
        format!("case {}: {}: {}", self.number, self.verdict.name(), self.full_message())
    }

    /// `✗ Wrong: expected 32, got 31.`
    pub fn caption(&self) -> Caption {
        self.caption_of(&self.message)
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

    fn judged(claim: Claim, right: u8) -> (Verdict, Option<MistakeKind>, String) {
        let puzzle = parsed(SAMPLES[3].1).puzzle;
        let answer = Answer::Exact(right.into());
        let judgement = Judgement::new(&*puzzle, 0, &claim, Some(&answer)).unwrap();
        (judgement.verdict, judgement.kind, judgement.message)
    }

    #[test]
    fn a_count_is_right_too_low_or_too_high() {
        let count = |count: u8| judged(Claim::Answer(count.into()), 32);
        assert_eq!(count(32), (Verdict::Ok, None, "32 covers".to_owned()));
        assert_eq!(
            count(31),
            (Verdict::Wrong, Some(MistakeKind::TooFew), "expected 32, got 31".to_owned())
        );
        assert_eq!(count(33).1, Some(MistakeKind::TooMany));
        assert_eq!(judged(Claim::Missing, 1).2, "expected 1 cover, got no answer");
    }

    #[test]
    fn only_a_count_waits_for_the_right_answer() {
        assert_eq!(Verdict::of(&Claim::Answer(Count::ZERO), None), None);
        assert_eq!(Verdict::of(&Claim::Proven(4_u8.into()), None), Some(Verdict::Ok));
        assert_eq!(Verdict::of(&Claim::Absurd("-1".into()), None), Some(Verdict::Wrong));
    }
}
