//! Turning a failed file into its explanation.

use std::cell::Cell;

use anyhow::{Result, ensure};

use super::evidence::{Evidence, Observation};
use super::explanation::{Explanation, SmallestInput};
use super::failure::{FailedFile, Symptom};
use super::finding::{AnswerCount, Finding};
use super::hypotheses::Hypotheses;
use super::listed::{ListDifference, compare_list, list_in};
use super::observe::{Prober, Respacing, evident_cause};
use super::predict::confirmed_rule;
use super::reduce::{Culprits, Reduction, reduce};
use super::slowness::finding_of_timeout;
use super::source_error::SourceError;
use super::spacing::Spacing;
use super::timing::{Measurement, measure};
use super::trial::{SharedCases, Tester, cases_in};
use super::witnesses::find_witness;
use crate::contract::{Cause, InputFile, Lists, Witness};
use crate::judge::reader::Strictness;
use crate::judge::run::{Executable, RunMode, RunReport};
use crate::search::{SolveContext, Stopped};
use crate::text::sentence;

pub struct Investigation<'a> {
    /// All answers of the program, in every file.
    pub evidence: &'a Evidence,
    pub program: Option<&'a Executable>,
    pub strictness: Strictness,
    pub context: &'a SolveContext,
    /// Called with the number of runs so far.
    pub progress: &'a dyn Fn(usize),
}

impl Investigation<'_> {
    /// Whether the answers alone point to a changed rule more strongly than chance could.
    pub fn has_lead(&self, failed: &FailedFile) -> Result<bool, Stopped> {
        Ok(failed.symptom == Symptom::Wrong && self.hypotheses(failed)?.is_strong(0))
    }

    /// The same finding as [`explain`](Self::explain)'s, without the runs that only illustrate it.
    /// A timeout is judged by the evidence alone, since its runs are slow.
    pub fn cause(&self, failed: &FailedFile) -> Result<Option<Finding>> {
        if failed.symptom == Symptom::Timeout {
            return Ok(self.cause_by_answers(failed)?.filter(|_| failed.firm_hint().is_none()));
        }
        match self.tester(failed)? {
            Some((tester, cases)) => Ok(self.cause_by_runs(failed, &tester, cases)?.0),
            None => Ok(self.cause_by_answers(failed)?),
        }
    }

    pub fn explain(&self, failed: &FailedFile) -> Result<Explanation> {
        let mut explanation = Explanation::new(failed.clone());
        explanation.program = self.program.map(|program| program.program().name.clone());
        if let Some(hint) = failed.firm_hint() {
            explanation.details.push(sentence(&hint));
            return Ok(explanation);
        }
        match self.tester(failed)? {
            Some((tester, cases)) if failed.symptom == Symptom::Timeout => {
                self.explain_timeout(&mut explanation, &tester, cases)?;
            }
            Some((tester, cases)) => self.explain_by_runs(&mut explanation, &tester, cases)?,
            None => {
                explanation.finding = self.cause_by_answers(failed)?;
                explanation.witness = self.witness(failed, explanation.finding.as_ref(), None)?;
            }
        }
        if let Some(program) = self.program.filter(|_| failed.symptom != Symptom::NumbersFromZero) {
            let smallest = explanation.smallest.as_ref().map(|smallest| &smallest.failed);
            let failures: Vec<&FailedFile> = smallest.into_iter().chain([failed]).collect();
            explanation.error = SourceError::find(program, &failures, &self.context.cancel)?;
        }
        explanation.details.extend(self.advice(&explanation));
        Ok(explanation)
    }

    /// `None` without a program, with a firm hint, or if the input's layout cannot be reproduced.
    fn tester(&self, failed: &FailedFile) -> Result<Option<(Tester<'_>, SharedCases)>> {
        let Some(program) = self.program.filter(|_| failed.firm_hint().is_none()) else {
            return Ok(None);
        };
        let Self { strictness, context, progress, .. } = *self;
        let puzzle = failed.file.puzzle.clone();
        let cases = cases_in(failed.file.source.clone(), &puzzle, context)?;
        let given = program.given(&failed.file);
        let spacing = Spacing::of(&String::from_utf8_lossy(&given), &*puzzle, &cases);
        let (runs, cost) = (Cell::new(0), Cell::new(0));
        let tester = |spacing| Tester {
            puzzle,
            program,
            strictness,
            context,
            spacing,
            progress,
            timeout: Cell::new(program.timeout()),
            runs,
            cost,
        };
        Ok(spacing.map(|spacing| (tester(spacing), cases)))
    }

    fn hypotheses(&self, failed: &FailedFile) -> Result<Hypotheses, Stopped> {
        let puzzle = &*failed.file.puzzle;
        Hypotheses::fitting(puzzle, self.evidence.about(puzzle.spec().name), self.context)
    }

    fn cause_by_answers(&self, failed: &FailedFile) -> Result<Option<Finding>, Stopped> {
        match failed.symptom {
            Symptom::Wrong => Ok(self.hypotheses(failed)?.finding(0..usize::MAX, None)),
            Symptom::Timeout => Ok(Some(finding_of_timeout(self.finished(failed)))),
            symptom => Ok(evident_cause(symptom)),
        }
    }

    fn finished(&self, failed: &FailedFile) -> AnswerCount {
        self.evidence.finished(failed.file.puzzle.spec().name)
    }

    fn explain_timeout(
        &self,
        explanation: &mut Explanation,
        tester: &Tester<'_>,
        cases: SharedCases,
    ) -> Result<()> {
        let failed = &explanation.failed;
        let given = tester.given(failed, cases.clone());
        let Measurement { slowness, smallest, time_left } =
            measure(tester, given, self.finished(failed))?;
        // A program that misreads its input may loop for ever. Checking takes up to three runs.
        let mut finding = None;
        if !time_left.is_zero() && failed.run().is_some_and(|run| run.file_hint.is_none()) {
            tester.timeout.set(time_left / 3);
            let observer = Prober { tester, failed, cases: &cases };
            finding = observer.passes_on_own_bytes()?;
            if finding.is_none()
                && let Respacing::Cures(cure) = observer.respace(&mut smallest.clone())?
            {
                finding = Some(cure);
            }
        }
        explanation.smallest = smallest
            .failure(Symptom::Timeout)
            .map(|failed| SmallestInput { failed, witness: None });
        let slow_case = slowness.slow_case.as_ref().map(|case| case.index);
        if let Some(index) = slowness.stopping_case.or(slow_case) {
            explanation.case = index as u64 + 1;
        }
        if finding.is_none() {
            finding = Some(finding_of_timeout(slowness.finished));
            explanation.slowness = Some(slowness);
        }
        explanation.finding = finding;
        Ok(())
    }

    fn cause_by_runs(
        &self,
        failed: &FailedFile,
        tester: &Tester<'_>,
        cases: SharedCases,
    ) -> Result<(Option<Finding>, Reduction)> {
        let given = tester.given(failed, cases.clone());
        let mut reduction = reduce(tester, given, failed.symptom, failed.index())?;
        let Reduction { culprits, smallest } = &mut reduction;
        let observer = Prober { tester, failed, cases: &cases };
        // Results that vary, or that depend on the input's form, would fit other causes by chance.
        let mut finding = evident_cause(failed.symptom);
        if finding.is_none() {
            finding = observer.varies(smallest)?;
        }
        if finding.is_none() {
            finding = observer.passes_on_own_bytes()?;
        }
        // Called even with a finding, since it also gives the smallest input standard spacing.
        match observer.respace(smallest)? {
            _ if finding.is_some() => return Ok((finding, reduction)),
            Respacing::Cures(finding) => return Ok((Some(finding), reduction)),
            Respacing::Unclear => return Ok((None, reduction)),
            Respacing::StillFails => {}
        }
        if failed.symptom == Symptom::Wrong && smallest.cases.len() == 1 {
            let given = self.evidence.about(tester.puzzle.spec().name);
            finding =
                confirmed_rule(tester, given, &smallest.observations, &*cases[failed.index()])?;
        }
        if finding.is_none() {
            finding = observer.cause_in(culprits)?;
        }
        Ok((finding, reduction))
    }

    fn explain_by_runs(
        &self,
        explanation: &mut Explanation,
        tester: &Tester<'_>,
        cases: SharedCases,
    ) -> Result<()> {
        let failed = explanation.failed.clone();
        let (finding, Reduction { culprits, smallest }) =
            self.cause_by_runs(&failed, tester, cases.clone())?;
        match &culprits {
            Culprits::MoreThan(most) => explanation.case = *most as u64 + 1,
            Culprits::Cases(indices) if failed.symptom.effect().is_some() => {
                explanation.case = indices[indices.len() - 1] as u64 + 1;
            }
            Culprits::Cases(_) | Culprits::None => {}
        }
        let is_own_case =
            matches!(&culprits, Culprits::Cases(indices) if *indices == [failed.index()]);
        let is_steady = finding.as_ref().is_none_or(|finding| finding.fit.is_some());
        // More runs can find a witness only if the case fails alone, and the same way each time.
        let steady_tester = Some(tester).filter(|_| is_steady && is_own_case);
        if let Some(small) = smallest.failure(failed.symptom) {
            let mut witness = self.witness(&small, finding.as_ref(), steady_tester)?;
            // What the program itself lists is better evidence than its answer.
            if let Some(Ok(Some(list))) = small.run().map(|run| self.list(&small.file, run)) {
                witness = list.witnesses.into_iter().next();
            }
            explanation.smallest = Some(SmallestInput { failed: small, witness });
        }
        explanation.witness = self.witness(&failed, finding.as_ref(), steady_tester)?;
        explanation.finding = finding;
        if steady_tester.is_some() && failed.symptom == Symptom::Wrong {
            self.add_list(explanation, tester, &cases)?;
        }
        Ok(())
    }

    fn witness(
        &self,
        failed: &FailedFile,
        finding: Option<&Finding>,
        tester: Option<&Tester<'_>>,
    ) -> Result<Option<Witness>> {
        if failed.symptom != Symptom::Wrong {
            return Ok(None);
        }
        let FailedFile { file, submission, .. } = failed;
        let index = failed.index();
        // A picture is its own witness, so skip the search, which may be slow.
        let answer = submission.picture(index).is_none().then(|| file.answer(index, self.context));
        let Some(seen) = Observation::new(file, submission, index, answer.transpose()?.as_ref())
        else {
            return Ok(None);
        };
        let rule = finding.and_then(|finding| finding.fit.as_ref()).map(|fit| &*fit.rule);
        find_witness(&seen, rule, tester, self.context)
    }

    /// Compares the solutions that the program lists for the user's case, if it lists any.
    fn add_list(
        &self,
        explanation: &mut Explanation,
        tester: &Tester<'_>,
        cases: &SharedCases,
    ) -> Result<()> {
        let failed = &explanation.failed;
        if failed.run().and_then(list_in).is_none() {
            return Ok(());
        }
        let case = &cases[failed.index()..=failed.index()];
        let file = tester.file_of(case, tester.spacing.write(&*tester.puzzle, case).into_bytes());
        let (run, _) = tester.program.run(
            &file,
            RunMode::Listing,
            tester.program.timeout(),
            &self.context.cancel,
        )?;
        let has_picture =
            explanation.smallest.as_ref().is_some_and(|small| small.witness.is_some());
        match self.list(&file, &run) {
            Ok(Some(list)) if list.witnesses.is_empty() => {
                explanation.witness = None;
                explanation
                    .details
                    .push("Its list of solutions is right, so it miscounts them.".to_owned());
            }
            Ok(list) => explanation.list = list,
            Err(_) if has_picture => {}
            Err(error) => {
                explanation.details.push(format!("Its list cannot be compared: {error:#}"))
            }
        }
        Ok(())
    }

    /// Compares the solutions that a one-case `run` listed on standard error with the true ones.
    fn list(&self, file: &InputFile, run: &RunReport) -> Result<Option<ListDifference>> {
        let is_listable = file.len() == 1 && file.case(0).lists().is_some();
        let Some(list) = list_in(run).filter(|_| is_listable) else { return Ok(None) };
        // Solutions cut from the list would be reported as missed.
        ensure!(!run.are_errors_cut, "its standard error is too long; save it, and use --listed");
        ensure!(!run.failed(), "{run}, so its list may be cut short");
        compare_list(file, 0, &list, self.context)
    }

    /// Hints on what to try next, when neither a faulty line nor a specific cause was found.
    fn advice(&self, explanation: &Explanation) -> Vec<String> {
        let Explanation { failed, finding, smallest, error, .. } = explanation;
        let cause = finding.as_ref().map(|finding| finding.cause);
        let is_open = matches!(
            cause,
            None | Some(Cause::Stops | Cause::TooSlow | Cause::Varies | Cause::ExitStatus)
        );
        if error.is_some() || !is_open {
            return Vec::new();
        }
        let Some(program) = self.program else { return Vec::new() };
        let run = smallest.as_ref().map_or(failed, |smallest| &smallest.failed).run();
        let mut advice = run.map(|run| run.clues(true)).unwrap_or_default();
        let has_list = failed.run().and_then(list_in).is_some();
        if cause == Some(Cause::Varies) {
            advice.push(
                "Look for a variable that is never set, or the order of a hash set.".to_owned(),
            );
        } else if has_list && failed.symptom == Symptom::Timeout {
            advice.push("It lists its solutions on standard error, which takes time.".to_owned());
        } else if failed.symptom == Symptom::Wrong
            && !has_list
            && smallest.as_ref().is_some_and(|smallest| smallest.witness.is_none())
            // The suggested print statement assumes the contest's sizes.
            && failed.file.case(failed.index()).constraint_violation().is_none()
            && let Some(lists) = failed.file.case(failed.index()).lists()
        {
            advice.extend(how_to_list(lists, program));
        }
        advice
    }
}

fn how_to_list(lists: &dyn Lists, program: &Executable) -> [String; 2] {
    let statements = lists.print_statements();
    let code = program.program().main_file().unwrap_or_default();
    let statement = match code.extension().and_then(|extension| extension.to_str()) {
        Some("py") => statements.python,
        Some("java" | "class" | "jar") => statements.java,
        _ => statements.cpp,
    };
    let names = statements.names;
    [
        format!("To see what it counts, add this where it counts one ({names}):"),
        format!("  {statement}"),
    ]
}
