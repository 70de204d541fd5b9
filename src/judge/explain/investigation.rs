//! From a failed file to findings, by every kind of evidence in turn.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::evidence::Evidence;
use super::experiments::Experiments;
use super::finding::{Finding, UNKNOWN};
use super::rules::fitting_rules;
use crate::contract::{Claim, InputFile, Lists, Role};
use crate::judge::reader::Strictness;
use crate::judge::run::{Ending, Executable};
use crate::judge::stress::Tester;
use crate::judge::submission::Submission;
use crate::judge::verdict::{Judgement, Verdict};
use crate::puzzles::Puzzles;
use crate::search::{Count, SolveContext};

/// For trying the changed rules, and again for confirming them and for finding a witness.
const BUDGET: Duration = Duration::from_secs(10);

pub struct FailedFile {
    pub file: Arc<InputFile>,
    pub submission: Arc<Submission>,
    /// The case to explain. `None` if every case is right, and only the run failed.
    pub failure: Option<Judgement>,
}

impl FailedFile {
    fn index(&self) -> usize {
        let number = self.failure.as_ref().map_or(1, |failure| failure.number);
        (number as usize).min(self.file.len()).saturating_sub(1)
    }

    fn finding(&self, cause: &'static str, summary: impl Into<String>) -> Finding {
        Finding::new(cause, summary.into(), &self.file, self.index())
    }

    /// What needs neither a search nor an experiment.
    fn evident_cause(&self) -> Option<Finding> {
        let run = self.submission.run.as_ref();
        // Such a program fails on every input, and experiments would blame the first case.
        if let Some(hint) = run.filter(|run| run.has_firm_hint()).and_then(|run| run.hint()) {
            return Some(self.finding(UNKNOWN, hint));
        }
        if self.submission.extras.iter().any(|extra| extra.number == 0) {
            return Some(self.finding("numbers-from-zero", "it numbers its cases from 0"));
        }
        match (self.failure.as_ref().map(|failure| failure.verdict), run.map(|run| run.ending)) {
            (None, Some(Ending::Crashed(_))) => Some(
                self.finding("exit-status", "every answer is right, but it does not exit with 0"),
            ),
            _ if self.submission.has_stopped() && self.file.len() > 0 => None,
            (Some(Verdict::Wrong), _) => None,
            (Some(Verdict::Missing), _) => Some(self.finding(UNKNOWN, "it leaves out an answer")),
            (Some(_), _) => {
                Some(self.finding(UNKNOWN, "its output is not in the contest's format"))
            }
            (None, _) => Some(self.finding(UNKNOWN, "the run failed")),
        }
    }
}

/// What rules out every changed rule, such as a crash.
fn cause_beyond_rules(
    failed: &FailedFile,
    experiments: Option<&Experiments<'_>>,
) -> Result<Option<Finding>> {
    if let Some(finding) = failed.evident_cause() {
        return Ok(Some(finding));
    }
    let Some(experiments) = experiments else { return Ok(None) };
    match failed.submission.run.as_ref().filter(|run| run.failed()) {
        Some(run) => experiments.find_stop(run.ending).map(Some),
        // The answers of a program with a memory fit a changed rule only by chance.
        None => experiments.isolate(failed.index()),
    }
}

pub struct Investigation<'a> {
    /// All answers of the program, in every file.
    pub evidence: &'a Evidence,
    pub program: Option<&'a Executable>,
    pub strictness: Strictness,
    pub context: &'a SolveContext,
    /// Hears how many experiments have been run.
    pub progress: &'a dyn Fn(usize),
}

impl Investigation<'_> {
    /// At least one finding, the likeliest first.
    pub fn explain(&self, failed: &FailedFile) -> Result<Vec<Finding>> {
        let experiments = self.experiments(&failed.file)?;
        if let Some(finding) = cause_beyond_rules(failed, experiments.as_ref())? {
            return Ok(vec![finding]);
        }
        let index = failed.index();
        let mut findings = self.by_changed_rules(failed, experiments.as_ref())?;
        let list = experiments.as_ref().map(|experiments| experiments.compare_own_list(index));
        let is_unknown = findings[0].cause == UNKNOWN;
        let mut advice = Vec::new();
        match list.transpose().map(Option::flatten) {
            Ok(Some(listed)) if listed.is_empty() => {
                advice.push("Its list of solutions is right, so it miscounts them.".to_owned());
            }
            Ok(Some(listed)) if is_unknown => findings = listed,
            Ok(Some(listed)) => findings.extend(listed),
            Ok(None) => {
                let lists = failed.file.case(index).lists().filter(|_| is_unknown);
                advice.extend(lists.into_iter().flat_map(|lists| self.how_to_list(lists)));
            }
            // A line that only starts like an entry must not hide what else is known.
            Err(error) => advice.push(format!("Its list cannot be compared: {error:#}")),
        }
        let first = &mut findings[0];
        // A slip that loses only some of what a rule loses may give the same wrong answers.
        let loses = first.witness.as_ref().is_some_and(|witness| witness.role == Role::Missed);
        let is_doubtful = first.fit.is_some_and(|fit| fit.may_be_chance || loses);
        match &experiments {
            Some(experiments) => experiments.narrow_down(first, index)?,
            None if self.program.is_none() && (is_unknown || is_doubtful) => {
                first.details.push("With `-- PROGRAM`, experiments can tell more.".to_owned());
            }
            None => {}
        }
        if first.witness.is_none() && is_unknown {
            self.add_evident_witness(first, failed)?;
        }
        // With a witness there is no need to list solutions, unless the program tried to.
        if first.witness.is_none() || advice.len() == 1 {
            first.details.extend(advice);
        }
        Ok(findings)
    }

    /// The same causes, without the experiments that only add to them.
    pub fn causes(&self, failed: &FailedFile) -> Result<Vec<Finding>> {
        let experiments = self.experiments(&failed.file)?;
        match cause_beyond_rules(failed, experiments.as_ref())? {
            Some(finding) => Ok(vec![finding]),
            None => self.by_changed_rules(failed, experiments.as_ref()),
        }
    }

    /// The rules that fit, or else one finding that says that none does.
    fn by_changed_rules(
        &self,
        failed: &FailedFile,
        experiments: Option<&Experiments<'_>>,
    ) -> Result<Vec<Finding>> {
        let mut rules = fitting_rules(self.evidence, &*failed.file.puzzle, BUDGET, self.context)?;
        if let Some(experiments) = experiments.filter(|_| rules.has_candidates()) {
            rules.confirm(&experiments.new_evidence(failed.index())?, BUDGET, self.context)?;
        }
        let mut findings = rules.findings(&failed.file, failed.index());
        if let Some(first) = findings.first_mut() {
            let illustrate =
                |context: &SolveContext| rules.illustrate(first, &failed.file, context);
            // Out of time, the cause still stands without its picture.
            let _ = self.context.limited_to(BUDGET).within_limit(illustrate)?;
            return Ok(findings);
        }
        let summary = match failed.submission.picture(failed.index()) {
            Some(_) => "nothing more is known of why its picture is illegal",
            None => "no known mistake explains its answers",
        };
        let mut finding = failed.finding(UNKNOWN, summary);
        finding.details = rules.objections;
        if rules.is_incomplete {
            finding.details.push("Some took too long to try on this input.".to_owned());
        }
        Ok(vec![finding])
    }

    /// An illegal picture is invented, and a program that finds nothing misses any solution.
    fn add_evident_witness(&self, finding: &mut Finding, failed: &FailedFile) -> Result<()> {
        let index = failed.index();
        if let Some(picture) = failed.submission.picture(index) {
            finding.witness = Some(picture.witness());
        } else if *failed.submission.claim(index) == Claim::Answer(Count::ZERO) {
            let first = |context: &SolveContext| failed.file.case(index).missed(0, context);
            finding.witness = self.context.limited_to(BUDGET).within_limit(first)?.ok().flatten();
        }
        Ok(())
    }

    fn how_to_list(&self, lists: &dyn Lists) -> [String; 2] {
        let statements = lists.print_statements();
        let statement = match self.program.map(Executable::source_extension) {
            Some("py") => statements.python,
            Some("java" | "class" | "jar") => statements.java,
            _ => statements.cpp,
        };
        let names = statements.names;
        [format!("To see which, add this where it counts one ({names}):"), format!("  {statement}")]
    }

    fn experiments<'a>(&'a self, file: &'a InputFile) -> Result<Option<Experiments<'a>>> {
        let Some(program) = self.program.filter(|program| !program.has_own_format(file)) else {
            return Ok(None);
        };
        // The file keeps its cases in one list, and experiments need them one by one.
        let copy = Puzzles::only(&file.puzzle).parse(file.source.clone(), self.context)?;
        let Self { strictness, context, progress, .. } = *self;
        let tester = Tester { puzzle: file.puzzle.clone(), program, strictness, context };
        Ok(Some(Experiments::new(tester, file, copy.cases.into_shared(), progress)))
    }
}
