//! The known mistakes whose answers can be worked out.

use num_bigint::BigInt;

use super::evidence::Observation;
use crate::contract::{Case, ChangedRule, Puzzle, Witness};
use crate::search::{Count, SolveContext, Stopped};

/// One way in which the program may be wrong.
#[derive(Clone)]
pub enum Hypothesis {
    /// A rule of the puzzle, with its index.
    Rule(usize, ChangedRule),
    FirstOnly,
    Overflow {
        bits: u32,
        is_signed: bool,
    },
}

impl Hypothesis {
    pub fn all(puzzle: &dyn Puzzle) -> Vec<Self> {
        let rules = puzzle.changed_rules().into_iter().enumerate();
        let mut all = Vec::from_iter(rules.map(|(index, rule)| Self::Rule(index, rule)));
        if puzzle.spec().output.is_count {
            all.push(Self::FirstOnly);
            for bits in [8, 16, 32, 64] {
                all.extend([true, false].map(|is_signed| Self::Overflow { bits, is_signed }));
            }
        }
        all
    }

    pub fn is_rare(&self) -> bool {
        matches!(self, Self::Rule(_, rule) if rule.is_rare)
    }

    pub fn cause(&self) -> &'static str {
        match self {
            Self::Rule(_, rule) => rule.cause,
            Self::FirstOnly => "first-only",
            Self::Overflow { .. } => "overflow",
        }
    }

    pub fn summary(&self, puzzle: &dyn Puzzle) -> String {
        match self {
            Self::Rule(_, rule) => rule.summary.clone(),
            Self::FirstOnly => format!("it stops at the first {}", puzzle.spec().solution_noun),
            Self::Overflow { bits, .. } => format!("its count overflows {bits} bits"),
        }
    }

    /// Whether such a program may give this answer, if that can be worked out.
    pub fn fits(
        &self,
        seen: &Observation,
        context: &SolveContext,
    ) -> Result<Option<bool>, Stopped> {
        if let (Self::Rule(index, _), Some(picture)) = (self, &seen.picture) {
            return Ok(Some(picture.obeys(*index)));
        }
        Ok(self
            .predict(&*seen.file.puzzle, seen.case(), context)?
            .map(|predicted| predicted == seen.claimed))
    }

    pub fn witness(
        &self,
        seen: &Observation,
        context: &SolveContext,
    ) -> Result<Option<Witness>, Stopped> {
        match (self, &seen.picture) {
            (_, Some(picture)) => Ok(Some(picture.witness())),
            (Self::Rule(rule, _), None) => seen.case().witness(*rule, context),
            (Self::FirstOnly, None) => seen.case().missed(1, context),
            (Self::Overflow { .. }, None) => Ok(None),
        }
    }

    /// No contest's count needs more than 20 bits.
    pub fn matters_in_the_contest(&self) -> bool {
        !matches!(self, Self::Overflow { bits: 32.., .. })
    }

    /// Whether such a program is known to get the `case` wrong.
    pub fn is_caught_by(
        &self,
        puzzle: &dyn Puzzle,
        case: &dyn Case,
        context: &SolveContext,
    ) -> Result<bool, Stopped> {
        /// A changed rule is imitated solution by solution, which takes too long beyond this.
        const MAX_SOLUTIONS: u32 = 2_000;
        let right = comparable(puzzle, case.count(context)?);
        if matches!(self, Self::Rule(..)) && right > MAX_SOLUTIONS.into() {
            return Ok(false);
        }
        Ok(self.predict(puzzle, case, context)?.is_some_and(|predicted| predicted != right))
    }

    fn predict(
        &self,
        puzzle: &dyn Puzzle,
        case: &dyn Case,
        context: &SolveContext,
    ) -> Result<Option<BigInt>, Stopped> {
        let one = Count::from(1_u8);
        Ok(match *self {
            Self::Rule(index, _) => {
                case.answer_under(index, context)?.map(|answer| comparable(puzzle, answer))
            }
            Self::FirstOnly => Some(case.count(context)?.min(one).into()),
            Self::Overflow { bits, is_signed } => {
                let range = BigInt::from(one << bits);
                let lowest: BigInt = if is_signed { -&range / 2 } else { BigInt::ZERO };
                Some((BigInt::from(case.count(context)?) - &lowest) % range + lowest)
            }
        })
    }
}

/// A count, or 1 for any answer that means possible.
fn comparable(puzzle: &dyn Puzzle, answer: Count) -> BigInt {
    if puzzle.spec().output.is_count { answer } else { answer.min(1_u8.into()) }.into()
}
