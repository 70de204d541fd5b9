//! A claim, held against the truth.

use crate::grid::Point;
use crate::puzzle::{Answer, Case, Claim, Mistake};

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
    pub fn of(claim: &Claim, truth: Option<Answer>) -> Option<Self> {
        Some(match claim {
            Claim::Answer(answer) if *answer == truth? => Self::Ok,
            Claim::Proven => Self::Ok,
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
    pub fn new(case: &dyn Case, claim: &Claim, truth: Answer) -> Self {
        let verdict = Verdict::of(claim, Some(truth)).unwrap_or(Verdict::Missing);
        let plain = |kind, message| Self { verdict, kind, message, cells: Vec::new() };
        match claim {
            _ if verdict == Verdict::Ok => plain("", case.describe(truth)),
            Claim::Answer(answer) => {
                let kind = if *answer < truth { "too few" } else { "too many" };
                plain(kind, case.contradict(&answer.to_string(), truth))
            }
            Claim::Absurd(number) => plain("absurd", case.contradict(number, truth)),
            Claim::Wrong(mistake) | Claim::Malformed(mistake) => {
                let Mistake { kind, mut message, cells } = Mistake::clone(mistake);
                if verdict == Verdict::Wrong && truth == 0 {
                    message = format!("expected {}; {message}", case.describe(truth));
                }
                Self { verdict, kind, message, cells }
            }
            Claim::Proven | Claim::Missing => {
                plain("missing", format!("expected {}, got no answer", case.describe(truth)))
            }
        }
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
