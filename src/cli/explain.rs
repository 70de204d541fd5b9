//! `tilescope explain`

use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use super::judging_args::Explain;
use crate::contract::InputFile;
use crate::files::{Siblings, inputs_under};
use crate::judge::{
    Answers, Evidence, Executable, FailedFile, FileVerdict, Finding, Investigation, Judgement,
    Submission, Verdict, compare_list, quick_findings,
};
use crate::scene::Importance;
use crate::search::{Count, Stopped};
use crate::text::{counted, path_name};

pub fn run(arguments: &Explain, console: &Console) -> Result<Exit> {
    if let Some(list) = &arguments.listed {
        return explain_list(arguments, list, console);
    }
    let context = &console.context;
    let found = inputs_under(&arguments.paths, context)?;
    console.say_notes(&found.left_out.notes());
    ensure!(
        arguments.output.is_none() || found.inputs.len() == 1,
        "--output goes with one input file"
    );
    let programs = console.programs(&arguments.run)?;
    ensure!(programs.len() <= 1, "explain takes one program at a time");
    let program = programs.first().map(|program| console.build(program)).transpose()?;

    let mut survey = Survey {
        arguments,
        console,
        program: program.as_ref(),
        siblings: Siblings::default(),
        evidence: Evidence::default(),
        gravest: FileVerdict::Ok,
        failed: Vec::new(),
    };
    for path in &found.inputs {
        console.progress.set_activity(format!("judging {}", path_name(path)));
        if let Err(error) = survey.judge(path) {
            console.say(format_args!("error: {error:#}"));
            survey.gravest = FileVerdict::Invalid;
        }
    }

    let investigation = Investigation {
        evidence: &survey.evidence,
        program: program.as_ref(),
        strictness: console::strictness(arguments.strict),
        context,
        progress: &|runs| console.progress.set_activity(format!("experiment {runs}")),
    };
    for failed in &survey.failed {
        console.progress.set_activity("trying known mistakes");
        let findings = investigation.explain(failed)?;
        ignoring_closed_pipe(print_findings(headline(failed), &findings, arguments.json, console))?;
    }
    if survey.gravest == FileVerdict::Ok && !arguments.json {
        let files = counted(found.inputs.len(), "file");
        ignoring_closed_pipe(console.print_line(format!("{files}: every answer is right")))?;
    }
    Ok(survey.gravest.into())
}

fn explain_list(arguments: &Explain, list: &Path, console: &Console) -> Result<Exit> {
    let [path] = &arguments.paths[..] else { bail!("--listed goes with one input file") };
    let file = console.read_input(path)?;
    let cases = console::chosen_cases(&file, arguments.case)?;
    ensure!(
        cases.len() == 1,
        "{} has {}; name one with --case",
        path_name(path),
        counted(file.len(), "case")
    );
    let index = cases.start;
    let list = console.read_output(list, path)?;
    let findings = compare_list(&file, index, &list, &console.context)?;
    let has_solutions =
        || file.case(index).count(&console.context).map(|count| count != Count::ZERO);
    ensure!(
        findings.is_some() || !has_solutions()?,
        "{}: no line starts with `solution`",
        list.name()
    );
    let findings = findings.unwrap_or_default();
    let verdict = if findings.is_empty() { "right" } else { "wrong" };
    let headline = format!("{}: case {}: the list is {verdict}", file.source.name(), index + 1);
    ignoring_closed_pipe(print_findings(headline, &findings, arguments.json, console))?;
    Ok(if findings.is_empty() { Exit::Ok } else { Exit::Wrong })
}

/// For other commands: the likely cause if changed rules give one quickly, or else where to ask.
pub fn say_likely_cause(evidence: &Evidence, console: &Console) -> Result<(), Stopped> {
    let findings = quick_findings(evidence, &console.context)?;
    match (Finding::headlines(&findings).first(), findings.first().and_then(|first| first.fit)) {
        (Some(causes), Some(fit)) => {
            console.say(format!("{} {} {TO_CONFIRM}", causes.text, fit.sentence()));
        }
        _ => console.say(POINTER),
    }
    Ok(())
}

/// Another mistake may give the same answers, and only runs on new cases tell the two apart.
const TO_CONFIRM: &str = "To confirm it, run `tilescope explain` with the program.";
const POINTER: &str =
    "To find out why, run `tilescope explain` with the same input and program or output.";

/// Judges every file, and keeps what the investigation needs.
struct Survey<'a> {
    arguments: &'a Explain,
    console: &'a Console,
    program: Option<&'a Executable>,
    siblings: Siblings,
    evidence: Evidence,
    gravest: FileVerdict,
    /// The smallest file for each puzzle and each kind of failure.
    failed: Vec<FailedFile>,
}

impl Survey<'_> {
    fn judge(&mut self, path: &Path) -> Result<()> {
        let console = self.console;
        let file = Arc::new(console.read_input(path)?);
        let submission = self.submission(path, &file)?;
        let mut answers = Answers::new(&file, None);
        let assessment = answers.assess(&file, &submission, &console.context)?;
        console.say_notes(&submission.notes);
        console.say_undecided(&Vec::from_iter(assessment.undecided()));
        self.gravest = self.gravest.max(assessment.verdict());
        self.evidence.add_assessed(&file, &assessment);
        let failure = assessment.failures().min_by_key(|failure| failure.verdict != Verdict::Wrong);
        if failure.is_some() || submission.has_stopped() {
            self.keep(FailedFile { file, submission: Arc::new(submission), failure });
        }
        Ok(())
    }

    fn submission(&mut self, path: &Path, file: &InputFile) -> Result<Submission> {
        let strictness = console::strictness(self.arguments.strict);
        if let Some(program) = self.program {
            return Submission::of_program(file, program, strictness, &self.console.context.cancel);
        }
        let stored = || self.siblings.stored_output(path, false).map(|stored| stored.path);
        let output = self.arguments.output.clone().or_else(stored).with_context(|| {
            format!(
                "{}: no answer is stored with it; add `--output FILE` or `-- PROGRAM`",
                path_name(path)
            )
        })?;
        Ok(Submission::read(file, &self.console.read_output(&output, path)?, strictness))
    }

    fn keep(&mut self, new: FailedFile) {
        let kind = |failed: &FailedFile| {
            let has_stopped = failed.submission.has_stopped();
            let verdict =
                failed.failure.as_ref().filter(|_| !has_stopped).map(|failure| failure.verdict);
            (failed.file.puzzle.spec().name, verdict)
        };
        let size = |failed: &FailedFile| failed.file.source.text().len();
        match self.failed.iter_mut().find(|kept| kind(kept) == kind(&new)) {
            Some(kept) if size(&new) < size(kept) => *kept = new,
            Some(_) => {}
            None => self.failed.push(new),
        }
    }
}

fn headline(failed: &FailedFile) -> String {
    let what = match &failed.submission.run {
        Some(run) if run.failed() => run.to_string(),
        _ => failed.failure.as_ref().map(Judgement::line).unwrap_or_default(),
    };
    format!("{}: {what}", failed.file.source.name())
}

/// JSON has every finding. The text draws the first witness of each role.
fn print_findings(
    headline: String,
    findings: &[Finding],
    is_json: bool,
    console: &Console,
) -> io::Result<()> {
    if is_json {
        return findings
            .iter()
            .try_for_each(|finding| console.print(format!("{}\n", finding.json())));
    }
    let mut lines = vec![headline];
    lines.extend(Finding::headlines(findings).into_iter().map(|line| line.text));
    if let Some(first) = findings.first() {
        lines.extend(first.grounds().into_iter().map(|line| line.text));
        lines.extend(first.quoted.iter().cloned());
    }
    console.print_line(lines.join("\n"))?;
    let mut drawn = Vec::new();
    for finding in findings {
        let role = finding.witness.as_ref().map(|witness| witness.role);
        if let Some(mut scene) = finding.picture().filter(|_| !drawn.contains(&role)) {
            drawn.push(role);
            scene.panels.retain(|panel| panel.importance > Importance::Extra);
            console.print_line("")?;
            console.print_scene(&scene)?;
        }
    }
    Ok(())
}
