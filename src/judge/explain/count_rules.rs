//! The mistakes that any program can make when its answer is a count.

use num_bigint::BigInt;

use crate::contract::{Case, Cause, ChangedRule, Puzzle, Witness};
use crate::search::{Count, SolveContext, Stopped};

#[derive(Clone, Copy)]
pub enum CountRule {
    FirstOnly { solution_noun: &'static str },
    Overflow { bits: u32, is_signed: bool },
}

impl CountRule {
    /// The rules that apply to `puzzle`, with signed and unsigned overflow for each of `widths`.
    pub fn all(puzzle: &dyn Puzzle, widths: &[u32]) -> Vec<Self> {
        let spec = puzzle.spec();
        if !spec.output.is_count {
            return Vec::new();
        }
        let mut rules = vec![Self::FirstOnly { solution_noun: spec.solution_noun }];
        for &bits in widths {
            rules.extend([true, false].map(|is_signed| Self::Overflow { bits, is_signed }));
        }
        rules
    }
}

impl ChangedRule for CountRule {
    fn describe(&self) -> (Cause, String) {
        match self {
            Self::FirstOnly { solution_noun } => {
                (Cause::FirstOnly, format!("it counts only the first {solution_noun}"))
            }
            Self::Overflow { bits, .. } => {
                (Cause::Overflow, format!("its count overflows {bits} bits"))
            }
        }
    }

    fn predict(
        &self,
        _: &dyn Case,
        right: &Count,
        _: &SolveContext,
    ) -> Result<Option<BigInt>, Stopped> {
        let right = BigInt::from(right.clone());
        Ok(Some(match *self {
            Self::FirstOnly { .. } => right.min(BigInt::from(1)),
            Self::Overflow { bits, is_signed } => {
                let range = BigInt::from(1) << bits;
                let lowest: BigInt = if is_signed { -&range / 2 } else { BigInt::ZERO };
                (right - &lowest) % range + lowest
            }
        }))
    }

    fn witness(&self, case: &dyn Case, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        match self {
            Self::FirstOnly { .. } => Ok(case.missed(1, context)?.map(Witness::among_several)),
            Self::Overflow { .. } => Ok(None),
        }
    }
}
