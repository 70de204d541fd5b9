//! `tilescope test`

use std::path::Path;

use anyhow::Result;

use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use super::explanation_report::say_cause;
use super::grade_sheet::GradeSheet;
use super::judging_args::Test;
use super::test_report::TestReport;
use crate::files::{Siblings, inputs_under};
use crate::judge::{
    CompileError, Executable, FileResult, FileVerdict, Finding, History, Investigation, Program,
    Strictness, TestFile,
};
use crate::text::{path_name, printable};

pub fn run(arguments: &Test, console: &Console) -> Result<Exit> {
    let found = inputs_under(&arguments.paths, &console.context)?;
    let programs = console.programs(&arguments.run)?;
    // A class has too many programs for a column each, so it gets only the grade sheet.
    let has_only_sheet = arguments.csv || !arguments.run.class.is_empty() && !arguments.json;
    let mut tester = FolderTester {
        entrants: programs.iter().map(|program| Entrant::build(program, console)).collect(),
        stored: History::default(),
        strictness: console::strictness(arguments.strict),
        siblings: Siblings::default(),
        console,
    };
    if matches!(&tester.entrants[..], [Entrant { built: Err(_), .. }])
        && !has_only_sheet
        && !arguments.json
    {
        return Ok(Exit::Failed);
    }
    let columns =
        if programs.is_empty() { vec![None] } else { programs.iter().map(Some).collect() };
    let mut sheet = GradeSheet::new(&columns);
    let mut report =
        TestReport::start(arguments, &found.inputs, columns, !has_only_sheet, console)?;
    let mut gravest = FileVerdict::Ok;
    for (path, number) in found.inputs.iter().zip(1..) {
        let activity = format!("file {number}/{}, {}", found.inputs.len(), path_name(path));
        let (results, warnings) = tester.test(path, &activity)?;
        gravest = results.iter().map(|result| result.verdict).fold(gravest, Ord::max);
        ignoring_closed_pipe(report.add(path, &results, &warnings))?;
        sheet.add(path, &results);
    }
    let has_sheet = has_only_sheet || programs.len() > 1 && !arguments.json;
    if has_sheet {
        sheet.set_causes(tester.causes());
    }
    console.progress.set_activity("");
    if arguments.csv {
        ignoring_closed_pipe(console.print(sheet.csv()?))?;
    }
    let sheet = (has_sheet && !arguments.csv).then_some(&sheet);
    ignoring_closed_pipe(report.finish(sheet, found.left_out.notes()))?;
    if !has_sheet
        && programs.len() <= 1
        && (FileVerdict::Wrong..FileVerdict::Unbuilt).contains(&gravest)
    {
        let entrant = tester.entrants.first();
        let history = entrant.map_or(&tester.stored, |entrant| &entrant.history);
        let program = entrant.and_then(|entrant| entrant.built.as_ref().ok());
        say_cause(history, program, tester.strictness, console)?;
    }
    Ok(gravest.into())
}

/// A program under test.
struct Entrant {
    name: String,
    /// Or else its verdict on every file, and why.
    built: Result<Executable, (FileVerdict, String)>,
    history: History,
}

impl Entrant {
    fn build(program: &Program, console: &Console) -> Self {
        let built = console.build(program).map_err(|error| {
            console.say(format_args!("error: {error:#}"));
            match error.downcast_ref::<CompileError>() {
                Some(error) => (FileVerdict::Unbuilt, error.summary.clone()),
                None => (FileVerdict::Invalid, format!("{error:#}")),
            }
        });
        Self { name: printable(&program.short_name), built, history: History::default() }
    }
}

struct FolderTester<'a> {
    /// With none, the stored answers are judged.
    entrants: Vec<Entrant>,
    stored: History,
    strictness: Strictness,
    siblings: Siblings,
    console: &'a Console,
}

impl FolderTester<'_> {
    /// The cause of each program's first failure.
    fn causes(&self) -> Vec<Option<Finding>> {
        if self.entrants.is_empty() {
            return vec![self.cause_of("the stored answers", &self.stored, None)];
        }
        let of_entrant = |Entrant { name, built, history }: &Entrant| {
            self.cause_of(name, history, built.as_ref().ok())
        };
        self.entrants.iter().map(of_entrant).collect()
    }

    fn cause_of(
        &self,
        name: &str,
        history: &History,
        program: Option<&Executable>,
    ) -> Option<Finding> {
        let failed = history.first_failed.as_ref()?;
        let Self { strictness, console, .. } = *self;
        console.progress.set_activity(format!("looking for the cause in {name}"));
        let investigation = Investigation {
            evidence: &history.evidence,
            program,
            strictness,
            context: &console.context,
            progress: &|_| {},
        };
        // The grades stand without a cause.
        investigation.cause(failed).unwrap_or_else(|error| {
            console.say(format_args!("note: no cause was found for {name}: {error:#}"));
            None
        })
    }

    /// A result for each column of the report, and the input's warnings.
    fn test(&mut self, path: &Path, activity: &str) -> Result<(Vec<FileResult>, Vec<String>)> {
        let console = self.console;
        console.progress.set_activity(activity);
        let mut test = match TestFile::open(path, &console.puzzles, &console.context) {
            Ok(test) => test,
            Err(error) => {
                let result = FileResult::unjudged(FileVerdict::Invalid, 0, error.summary());
                return Ok((vec![result; self.entrants.len().max(1)], Vec::new()));
            }
        };
        console.say_warnings(&test.file);
        let warnings = test.file.warnings.iter().map(|warning| warning.summary()).collect();

        let has_programs = !self.entrants.is_empty();
        let stored = self.siblings.stored_output(path, has_programs);
        // With a program, the jury's answer is only compared with ours, whatever its format.
        let strictness = if has_programs { Strictness::Lenient } else { self.strictness };
        let history = if has_programs { &mut History::default() } else { &mut self.stored };
        let path = stored.as_ref().map(|stored| &*stored.path);
        let judged = test.judge_stored(path, strictness, history)?;
        if let Some(stored) = stored.filter(|stored| stored.is_jurys)
            && let Some(failure) = &judged.first_failure
        {
            let name = path_name(stored.path);
            let warning =
                format!("the jury's answer {name} disagrees with tilescope: {}", failure.line());
            console.say(format_args!("warning: {warning}"));
        }
        if !has_programs {
            return Ok((vec![judged], warnings));
        }
        let mut results = Vec::new();
        for Entrant { name, built, history } in &mut self.entrants {
            console.progress.set_activity(format!("{activity}: {name}"));
            results.push(match built {
                Ok(program) => test.run(program, self.strictness, history)?,
                Err((verdict, problem)) => test.unjudged(*verdict, problem.clone()),
            });
        }
        Ok((results, warnings))
    }
}
