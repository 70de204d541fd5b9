//! `tilescope test`

use std::path::Path;

use anyhow::{Result, bail};

use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use super::explanation_report::{investigate, say_cause};
use super::grade_sheet::GradeSheet;
use super::judging_args::Test;
use super::report_folder::ReportFolder;
use super::student_page::student_page;
use super::test_report::{Format, TestReport};
use super::test_row::TestRow;
use crate::contract::InputFile;
use crate::files::{Siblings, inputs_under, is_stream};
use crate::input::{Diagnostic, FileRole, Origin, Source, is_standard_input};
use crate::judge::{Entrant, FileResult, FileVerdict, Outputs, Program, Strictness, TestFile};
use crate::text::path_name;

pub fn run(arguments: &Test, console: &Console) -> Result<Exit> {
    let found = inputs_under(&arguments.paths, &console.context)?;
    let programs = console.programs(&arguments.run)?;
    if arguments.report.is_some()
        && let Some(stream) =
            found.inputs.iter().find(|path| is_standard_input(path) || is_stream(path))
    {
        let name = path_name(stream);
        bail!("--report reads each input for each program, so {name} must be a file");
    }
    let folder = arguments.report.as_deref().map(|path| ReportFolder::new(path, &programs));
    let folder = folder.transpose()?;
    let format = Format::of(arguments, programs.len());
    let columns =
        if programs.is_empty() { vec![None] } else { programs.iter().map(Some).collect() };
    let mut tester = Tester {
        arguments,
        rows: found.inputs.iter().map(|path| TestRow::new(path)).collect(),
        columns: columns.len(),
        sheet: GradeSheet::new(&columns),
        needs_sheet: format.has_sheet() || folder.is_some(),
        report: TestReport::start(arguments, &found.inputs, columns.clone(), format, console)?,
        gravest: FileVerdict::Ok,
        siblings: Siblings::default(),
        console,
    };

    let mut entrants = Vec::new();
    if let Some(folder) = &folder {
        // One program is finished before the next starts, so that an interruption loses little.
        for (column, &program) in columns.iter().enumerate() {
            let mut entrant = [tester.build(program)];
            let activity = format!("program {}/{}, ", column + 1, columns.len());
            tester.test_all(&mut entrant, column, &activity)?;
            folder
                .write_page(column, &student_page(&entrant[0], column, &tester.rows, console)?)?;
        }
        folder.write_grades(&tester.sheet.csv()?)?;
    } else {
        entrants = columns.iter().map(|&program| tester.build(program)).collect();
        if format == Format::Lines && matches!(entrants[0].outputs, Outputs::Unbuilt(_)) {
            return Ok(Exit::Failed);
        }
        tester.test_all(&mut entrants, 0, "")?;
    }

    console.progress.set_activity("");
    let Tester { report, sheet, gravest, .. } = tester;
    if format == Format::Csv {
        ignoring_closed_pipe(console.print(sheet.csv()?))?;
    }
    ignoring_closed_pipe(report.finish(&sheet, found.left_out.notes()))?;
    if let Some(folder) = &folder {
        console.say(folder.summary());
    } else if let [entrant] = &entrants[..]
        && !format.has_sheet()
        && (FileVerdict::Wrong..FileVerdict::Unbuilt).contains(&gravest)
    {
        say_cause(entrant, console)?;
    }
    Ok(gravest.into())
}

/// Fills a table with a row for each input, and a column for each program or the stored answers.
struct Tester<'a> {
    arguments: &'a Test,
    rows: Vec<TestRow<'a>>,
    columns: usize,
    sheet: GradeSheet,
    needs_sheet: bool,
    report: TestReport<'a>,
    gravest: FileVerdict,
    siblings: Siblings,
    console: &'a Console,
}

impl<'a> Tester<'a> {
    /// `None` stands for the stored answers.
    fn build(&self, program: Option<&Program>) -> Entrant {
        let strictness = console::strictness(self.arguments.strict);
        let Some(program) = program else { return Entrant::new(None, strictness) };
        match self.console.build(program) {
            Ok(executable) => Entrant::new(Some(executable), strictness),
            Err(error) => {
                self.console.say(format_args!("error: {error:#}"));
                Entrant::unbuilt(program, error)
            }
        }
    }

    /// Fills the columns from `first` on, one for each of the `entrants`.
    fn test_all(&mut self, entrants: &mut [Entrant], first: usize, activity: &str) -> Result<()> {
        for index in 0..self.rows.len() {
            let activity = format!("{activity}file {}/{}", index + 1, self.rows.len());
            let results = self.test(index, entrants, &activity)?;
            let row = &mut self.rows[index];
            row.results.extend(results);
            if row.results.len() == self.columns {
                ignoring_closed_pipe(self.report.add(row))?;
                self.sheet.add(row);
                let verdicts = row.results.iter().flatten().map(|result| result.verdict);
                self.gravest = verdicts.fold(self.gravest, Ord::max);
                if self.arguments.report.is_none() {
                    // Only a page needs them again, and each holds a run's standard error.
                    row.results.clear();
                }
            }
        }
        for (entrant, column) in entrants.iter().zip(first..).filter(|_| self.needs_sheet) {
            if let Some(failed) = &entrant.history.first_failed {
                let cause = investigate(entrant, self.console, |search| search.cause(failed));
                self.sheet.set_cause(column, cause.flatten());
            }
        }
        Ok(())
    }

    /// Each entrant's result for the row at `index`, or `None` if `--fail-fast` has stopped it.
    fn test(
        &mut self,
        index: usize,
        entrants: &mut [Entrant],
        activity: &str,
    ) -> Result<Vec<Option<FileResult>>> {
        let Self { arguments, console, .. } = *self;
        let row = &mut self.rows[index];
        let is_running = |entrant: &Entrant| !(arguments.fail_fast && entrant.has_failed);
        // The sheet counts every file's cases, whether or not it is run.
        let needs_cases = self.needs_sheet && row.cases.is_none();
        if !entrants.iter().any(is_running) && !needs_cases {
            return Ok(vec![None; entrants.len()]);
        }
        let activity = format!("{activity}, {}", path_name(row.path));
        console.progress.set_activity(&activity);
        let file = match open(row.path, console) {
            Ok(file) => file,
            Err(error) => {
                let result = FileResult::unjudged(FileVerdict::Invalid, 0, error.summary());
                let for_entrant = |entrant| is_running(entrant).then(|| result.clone());
                return Ok(entrants.iter().map(for_entrant).collect());
            }
        };
        let has_programs = !matches!(entrants[0].outputs, Outputs::Stored);
        let stored = self.siblings.stored_output(row.path, has_programs);
        let stored_path = stored.as_ref().map(|stored| stored.path.clone());
        let test = &mut TestFile::new(file, stored_path, &console.context);
        if row.cases.replace(test.file.len()).is_none() {
            console.say_warnings(&test.file);
            row.warnings = test.file.warnings.iter().map(Diagnostic::summary).collect();
            if let Some(answer) = stored.filter(|stored| stored.is_jurys) {
                compare_jurys_answer(test, &answer.path, console)?;
            }
        }
        let judge = |entrant: &mut Entrant| {
            if has_programs {
                console.progress.set_activity(format!("{activity}: {}", entrant.name));
            }
            is_running(entrant).then(|| entrant.judge(test)).transpose()
        };
        Ok(entrants.iter_mut().map(judge).collect::<Result<_, _>>()?)
    }
}

fn open(path: &Path, console: &Console) -> Result<InputFile, Diagnostic> {
    let source = Source::read(&Origin::new(path), FileRole::Input, &console.context.threads)?;
    console.puzzles.parse(source, &console.context)?.whole()
}

/// Warns if the jury's answer at `path` disagrees with ours, whatever its format.
fn compare_jurys_answer(test: &mut TestFile<'_>, path: &Path, console: &Console) -> Result<()> {
    if let Some(failure) = Entrant::new(None, Strictness::Lenient).judge(test)?.first_failure {
        let (name, failure) = (path_name(path), failure.line());
        console.say(format_args!(
            "warning: the jury's answer {name} disagrees with tilescope: {failure}"
        ));
    }
    Ok(())
}
