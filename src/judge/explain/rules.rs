//! Finding the changed rules that give every answer that a program gave.

use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigInt;
use num_traits::Zero;

use super::evidence::{Evidence, Observation};
use super::finding::{Finding, Fit};
use super::hypothesis::Hypothesis;
use super::tables;
use crate::contract::{InputFile, Puzzle, Role};
use crate::search::{SolveContext, Stopped};

/// For a line beside a verdict, which nobody asked to wait for.
const QUICK_BUDGET: Duration = Duration::from_millis(150);
/// Countless mistakes make a program find nothing, so this many zeros speak for none of them.
const TOO_MANY_ZEROS: usize = 3;
/// A rule that runs out of time is still named if it fits so many answers.
const ENOUGH_ANSWERS: usize = 10;

/// A hypothesis that no answer has refuted yet.
#[derive(Clone)]
pub struct Candidate {
    hypothesis: Hypothesis,
    /// How many of the observations have been gone through.
    next: usize,
    fit: Fit,
}

impl Candidate {
    fn new(hypothesis: Hypothesis) -> Self {
        Self { hypothesis, next: 0, fit: Fit::default() }
    }

    /// Goes on through the `observations` for `time`. Returns false if one refutes it.
    fn survives(
        &mut self,
        observations: &[&Observation],
        time: Duration,
        context: &SolveContext,
    ) -> Result<bool, Stopped> {
        let survives = context.limited_to(time).within_limit(|context| {
            while let Some(&seen) = observations.get(self.next) {
                context.check_cancelled()?;
                match self.hypothesis.fits(seen, context)? {
                    Some(false) => return Ok(false),
                    Some(true) => {
                        self.fit.tried += 1;
                        self.fit.wrong += usize::from(seen.is_wrong);
                    }
                    None => {}
                }
                self.next += 1;
            }
            Ok(true)
        })?;
        Ok(survives.unwrap_or(true))
    }
}

/// The candidates that the observations leave. The first half of the `budget` is shared by all of
/// them, and the second by the few that are still left then.
fn sift(
    mut candidates: Vec<Candidate>,
    observations: &[&Observation],
    budget: Duration,
    context: &SolveContext,
) -> Result<Vec<Candidate>, Stopped> {
    for _ in 0..2 {
        let time = budget / 2 / candidates.len().max(1) as u32;
        let mut survivors = Vec::new();
        for mut candidate in candidates {
            if candidate.survives(observations, time, context)? {
                survivors.push(candidate);
            }
        }
        candidates = survivors;
    }
    Ok(candidates)
}

/// The changed rules that fit a program's answers to one puzzle.
pub struct FittingRules<'a> {
    puzzle: &'a dyn Puzzle,
    observations: Vec<&'a Observation>,
    candidates: Vec<Candidate>,
    /// Whether a rule is neither named nor refuted, for lack of time.
    pub is_incomplete: bool,
    /// What is known against the rules that fit these answers and are not named.
    pub objections: Vec<String>,
    /// How many answers there are in all, and how many of them are not zero.
    answers: usize,
    nonzero_answers: usize,
}

pub fn fitting_rules<'a>(
    evidence: &'a Evidence,
    puzzle: &'a dyn Puzzle,
    budget: Duration,
    context: &SolveContext,
) -> Result<FittingRules<'a>, Stopped> {
    let observations = evidence.about(puzzle.spec().name);
    let has_wrong = observations.first().is_some_and(|first| first.is_wrong);
    let hypotheses = Hypothesis::all(puzzle).into_iter().filter(|_| has_wrong);
    let mut candidates =
        sift(hypotheses.map(Candidate::new).collect(), &observations, budget, context)?;
    let mut is_incomplete = false;
    candidates.retain_mut(|Candidate { fit, next, .. }| {
        fit.untried = observations.len() + evidence.dropped - fit.tried;
        let is_named = fit.wrong > 0 && (fit.untried == 0 || fit.tried >= ENOUGH_ANSWERS);
        is_incomplete |= !is_named && *next < observations.len();
        is_named
    });
    Ok(FittingRules {
        puzzle,
        candidates,
        is_incomplete,
        objections: Vec::new(),
        answers: observations.len(),
        nonzero_answers: count_nonzero(&observations),
        observations,
    })
}

fn count_nonzero(observations: &[&Observation]) -> usize {
    observations.iter().filter(|seen| !seen.claimed.is_zero()).count()
}

/// The causes of the first wrong answer that can be named in a moment, and are not mere chance.
pub fn quick_findings(
    evidence: &Evidence,
    context: &SolveContext,
) -> Result<Vec<Finding>, Stopped> {
    let Some(seen) = evidence.first_wrong() else { return Ok(Vec::new()) };
    let rules = fitting_rules(evidence, &*seen.file.puzzle, QUICK_BUDGET, context)?;
    let findings = rules.findings(&seen.file, seen.index).into_iter();
    Ok(findings.filter(|finding| finding.fit.is_some_and(|fit| !fit.may_be_chance)).collect())
}

impl FittingRules<'_> {
    pub fn has_candidates(&self) -> bool {
        !self.candidates.is_empty()
    }

    /// Keeps the rules that also fit `more` answers of the same program.
    pub fn confirm(
        &mut self,
        more: &Evidence,
        budget: Duration,
        context: &SolveContext,
    ) -> Result<(), Stopped> {
        let more = more.about(self.puzzle.spec().name);
        let time = budget / self.candidates.len().max(1) as u32;
        let mut confirmed = Vec::new();
        for mut candidate in self.candidates.clone() {
            let mut trial = Candidate::new(candidate.hypothesis.clone());
            if trial.survives(&more, time, context)? {
                candidate.fit.confirmed = trial.fit.tried;
                confirmed.push(candidate);
            }
        }
        let was_convincing = self.answers >= ENOUGH_ANSWERS && self.nonzero_answers > 0;
        if let (true, [], [first, ..]) = (was_convincing, &confirmed[..], &self.candidates[..]) {
            let summary = first.hypothesis.summary(self.puzzle);
            self.objections.push(format!(
                "These answers are as if {summary}, but its answers to new cases are not."
            ));
        }
        self.candidates = confirmed;
        self.answers += more.len();
        self.nonzero_answers += count_nonzero(&more);
        if self.has_only_zeros() && self.has_candidates() {
            let summaries = self.candidates.iter().map(|each| each.hypothesis.summary(self.puzzle));
            self.objections.push(format!(
                "It finds nothing on any input. Among much else, that happens if {}.",
                Vec::from_iter(summaries.take(3)).join("; or ")
            ));
        }
        Ok(())
    }

    fn has_only_zeros(&self) -> bool {
        self.nonzero_answers == 0 && self.answers >= TOO_MANY_ZEROS
    }

    /// A finding for each cause, about the case at `index`.
    pub fn findings(&self, file: &InputFile, index: usize) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        if self.has_only_zeros() {
            return findings;
        }
        for &Candidate { ref hypothesis, mut fit, .. } in &self.candidates {
            if findings.iter().all(|earlier| earlier.cause != hypothesis.cause()) {
                let has_picture = self.observations[0].picture.is_some();
                let min_answers = if hypothesis.is_rare() { ENOUGH_ANSWERS } else { 2 };
                fit.may_be_chance =
                    self.nonzero_answers == 0 || self.answers < min_answers && !has_picture;
                let summary = hypothesis.summary(self.puzzle);
                let mut finding = Finding::new(hypothesis.cause(), summary, file, index);
                finding.fit = Some(fit);
                findings.push(finding);
            }
        }
        findings
    }

    /// Gives the first of the [`findings`](Self::findings) its witness and its table of answers.
    pub fn illustrate(
        &self,
        finding: &mut Finding,
        file: &Arc<InputFile>,
        context: &SolveContext,
    ) -> Result<(), Stopped> {
        let candidate = &self.candidates[0];
        let tried = &self.observations[..candidate.next];
        finding.panels.push(tables::evidence(tried, finding.cause, context)?);
        let is_the_case = |seen: &&&Observation| {
            Arc::ptr_eq(file, &seen.file) && seen.index as u64 + 1 == finding.case
        };
        let Some(seen) = self.observations.iter().find(is_the_case) else { return Ok(()) };
        finding.witness = candidate.hypothesis.witness(seen, context)?;
        // Each changed rule only loses solutions or only adds them.
        let role = finding.witness.as_ref().map(|witness| witness.role);
        if self.puzzle.spec().output.is_count && role != Some(Role::Repeated) {
            let difference = BigInt::from(seen.case().count(context)?) - &seen.claimed;
            finding.witnesses = Some(difference.magnitude().clone());
        }
        Ok(())
    }
}
