//! The causes that further runs show directly, whatever the puzzle.

use std::sync::Arc;

use anyhow::Result;

use super::failure::{FailedFile, Symptom};
use super::finding::Finding;
use super::reduce::{Culprits, fillers};
use super::spacing::Spacing;
use super::trial::{Tester, Trial, picked};
use crate::contract::{Case, Cause, Claim};
use crate::text::{counted, listed};

/// How many times the smallest input is run again, to see whether the result varies.
const REPEATS: usize = 2;
/// The most earlier cases that a message lists by number.
const MAX_NAMED_CASES: usize = 3;

/// The cause, for the symptoms that need no further runs.
pub fn evident_cause(symptom: Symptom) -> Option<Finding> {
    let (cause, summary) = match symptom {
        Symptom::NumbersFromZero => (Cause::NumbersFromZero, "it numbers its cases from 0"),
        Symptom::ExitStatus => (
            Cause::ExitStatus,
            "it does not exit with 0, though its answers to this file are right",
        ),
        _ => return None,
    };
    Some(Finding::new(cause, summary))
}

/// The result of running the smallest input with different spacing.
pub enum Respacing {
    StillFails,
    /// Both the smallest input and the user's file pass when respaced.
    Cures(Finding),
    /// Only the smallest input passes, which may be chance.
    Unclear,
}

pub struct Prober<'a> {
    pub tester: &'a Tester<'a>,
    pub failed: &'a FailedFile,
    /// The cases of the user's file.
    pub cases: &'a [Arc<dyn Case>],
}

impl Prober<'_> {
    pub fn varies(&self, smallest: &Trial) -> Result<Option<Finding>> {
        let symptom = self.failed.symptom;
        // How much a failed run prints may vary, so its answers are not compared.
        let result = |trial: &Trial| {
            let is_number = |claim: &&Claim| matches!(claim, Claim::Answer(_) | Claim::Absurd(_));
            let claims = trial.submission.claims().filter(|_| symptom.effect().is_none());
            let claims: Vec<Claim> = claims.filter(is_number).cloned().collect();
            (trial.failure(symptom).is_some(), claims)
        };
        for _ in (0..REPEATS).filter(|_| !symptom.is_past_a_limit()) {
            let again =
                self.tester.run_text(&smallest.cases, smallest.file.source.bytes().to_vec())?;
            if result(&again) != result(smallest) {
                let summary = "its result on one input changes from run to run";
                return Ok(Some(Finding::new(Cause::Varies, summary)));
            }
        }
        Ok(None)
    }

    pub fn passes_on_own_bytes(&self) -> Result<Option<Finding>> {
        let is_rewritten = self.failed.run().is_some_and(|run| run.is_input_rewritten);
        let bytes = self.failed.file.source.bytes();
        let passes = is_rewritten && self.tester.run_text(self.cases, bytes.to_vec())?.has_passed();
        let summary = "it passes on the file's own bytes, and was given the cases in the \
                       contest's format; add `--raw-input`";
        Ok(passes.then(|| Finding::new(Cause::InputLayout, summary)))
    }

    /// Tries other spacings. If `smallest` still fails in the standard one, that run replaces it.
    pub fn respace(&self, smallest: &mut Trial) -> Result<Respacing> {
        let puzzle = &*self.tester.puzzle;
        let standard = Spacing::standard(puzzle);
        let mut spacings =
            vec![(standard, true, "with spaces and line ends as `tilescope generate` writes them")];
        // An empty line between cases can confuse a program. Runs that hit a limit are slow, so try
        // those only with two cases.
        if smallest.cases.len() == 2
            || smallest.cases.len() > 2 && !self.failed.symptom.is_past_a_limit()
        {
            spacings.push((Spacing::compact(), false, "with no empty line between the cases"));
        }
        for (spacing, is_standard, description) in spacings {
            let text = spacing.write(puzzle, &smallest.cases).into_bytes();
            if text == smallest.file.source.bytes() {
                continue;
            }
            let trial = self.tester.run_text(&smallest.cases, text)?;
            if trial.failure(self.failed.symptom).is_some() {
                if is_standard {
                    *smallest = trial;
                }
                continue;
            }
            let text = spacing.write(puzzle, self.cases).into_bytes();
            if trial.has_passed() && self.tester.run_text(self.cases, text)?.has_passed() {
                let summary = format!("it misreads the input, and passes {description}");
                return Ok(Respacing::Cures(Finding::new(Cause::InputLayout, summary)));
            }
            if trial.has_passed() {
                return Ok(Respacing::Unclear);
            }
        }
        Ok(Respacing::StillFails)
    }

    /// The cause suggested by which of the user's cases are needed for the failure.
    pub fn cause_in(&self, culprits: &Culprits) -> Result<Option<Finding>> {
        let indices = match culprits {
            Culprits::None => return Ok(None),
            Culprits::MoreThan(most) => {
                let summary =
                    format!("it fails on any file of more than {}", counted(most, "case"));
                return Ok(Some(Finding::new(Cause::TooManyCases, summary)));
            }
            Culprits::Cases(indices) => indices,
        };
        let stops = |effect: &str| match self.cases.len() {
            1 => format!("this input {effect}"),
            _ => format!("case {} {effect}, even alone", indices[0] + 1),
        };
        match (&indices[..], self.failed.symptom) {
            ([_], Symptom::Missing) => self.skips_last_case(),
            ([_], symptom) => {
                Ok(symptom.effect().map(|effect| Finding::new(Cause::Stops, stops(effect))))
            }
            ([earlier @ .., last], Symptom::Wrong | Symptom::Crash | Symptom::Memory) => {
                self.carried_state(earlier, *last)
            }
            _ => Ok(None),
        }
    }

    fn skips_last_case(&self) -> Result<Option<Finding>> {
        if self.cases.len() == 1 || !self.failed.submission.lacks_only_the_last() {
            return Ok(None);
        }
        // Run the last case and then the first, to check that the position is what matters.
        let turned = [self.cases[self.cases.len() - 1].clone(), self.cases[0].clone()];
        let skips = self.tester.run(&turned)?.submission.lacks_only_the_last();
        Ok(skips
            .then(|| Finding::new(Cause::SkipsLastCase, "it does not answer a file's last case")))
    }

    /// Checks whether case `last` fails because of state left by the `earlier` cases.
    fn carried_state(&self, earlier: &[usize], last: usize) -> Result<Option<Finding>> {
        let after = |cases: Vec<Arc<dyn Case>>| {
            self.tester.run(&[cases, vec![self.cases[last].clone()]].concat())
        };
        if !after(Vec::new())?.has_passed() {
            return Ok(None);
        }
        let is_wrong = self.failed.symptom == Symptom::Wrong;
        // Leftover state explains a wrong answer only if the earlier answers are right.
        if is_wrong {
            let failures = after(picked(self.cases, earlier))?.failures;
            if !failures.iter().map(|failure| failure.number).eq([earlier.len() as u64 + 1]) {
                return Ok(None);
            }
        }
        // Rule out its position as the cause: it should pass after as many other cases.
        let mut depends_on_them = is_wrong && earlier.len() == 1;
        for filler in fillers(&*self.cases[last], self.tester.context)? {
            depends_on_them = depends_on_them || after(vec![filler; earlier.len()])?.has_passed();
        }
        let before = match earlier.len() {
            1 => format!("case {}", earlier[0] + 1),
            ..=MAX_NAMED_CASES => format!("cases {}", listed(earlier.iter().map(|at| at + 1))),
            count => format!("{count} others"),
        };
        let summary = format!(
            "something is left over between cases: in {}, case {} passes alone and fails after {before}",
            self.failed.file.source.name(),
            last + 1
        );
        Ok(depends_on_them.then(|| Finding::new(Cause::CarriedState, summary)))
    }
}
