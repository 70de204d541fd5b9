//! `tilescope test`

use std::path::Path;

use anyhow::{Result, bail};

use super::console::{self, Console};
use super::entrant::{Entrant, Outputs, unbuilt_result};
use super::exit::{Exit, ignoring_closed_pipe};
use super::explanation_report::say_cause;
use super::grade_sheet::GradeSheet;
use super::judging_args::Test;
use super::report_folder::ReportFolder;
use super::student_page::student_page;
use super::test_report::TestReport;
use super::test_row::TestRow;
use crate::files::{Siblings, inputs_under, is_stream};
use crate::judge::{FileResult, FileVerdict, History, Strictness, TestFile};
use crate::text::path_name;

pub fn run(arguments: &Test, console: &Console) -> Result<Exit> {
    let found = inputs_under(&arguments.paths, &console.context)?;
    let programs = console.programs(&arguments.run)?;
    if arguments.report.is_some()
        && let Some(stream) = found.inputs.iter().find(|path| *path == "-" || is_stream(path))
    {
        let name = path_name(stream);
        bail!("--report reads each input for each program, so {name} must be a file");
    }
    let folder = arguments.report.as_deref().map(|path| ReportFolder::new(path, &programs));
    let folder = folder.transpose()?;
    let strictness = console::strictness(arguments.strict);
    // A class has too many programs for a column each, so it gets only the grade sheet.
    let has_only_sheet = arguments.csv || !arguments.run.class.is_empty() && !arguments.json;
    let prints_sheet = has_only_sheet || programs.len() > 1 && !arguments.json;
    let needs_sheet = prints_sheet || folder.is_some();
    let columns =
        if programs.is_empty() { vec![None] } else { programs.iter().map(Some).collect() };

    let mut tester =
        FolderTester { arguments, needs_sheet, siblings: Siblings::default(), console };
    let mut rows: Vec<TestRow<'_>> = found.inputs.iter().map(|path| TestRow::new(path)).collect();
    let mut sheet = GradeSheet::new(&columns);
    let mut report =
        TestReport::start(arguments, &found.inputs, columns.clone(), !has_only_sheet, console)?;
    let mut entrants = Vec::new();
    let mut gravest = FileVerdict::Ok;
    // With `--report`, finish one program at a time, so that an interruption loses little.
    let at_once = if folder.is_some() { 1 } else { columns.len() };
    for (group, first) in columns.chunks(at_once).zip((0..).step_by(at_once)) {
        entrants = group.iter().map(|&program| Entrant::new(program, console)).collect();
        let is_unbuilt = matches!(entrants[..], [Entrant { outputs: Outputs::Unbuilt(_), .. }]);
        if is_unbuilt && !needs_sheet && !arguments.json {
            return Ok(Exit::Failed);
        }
        for (row, number) in rows.iter_mut().zip(1..) {
            let mut activity = format!("file {number}/{}", found.inputs.len());
            if at_once < columns.len() {
                activity = format!("program {}/{}, {activity}", first + 1, columns.len());
            }
            tester.test(row, &mut entrants, &activity)?;
            if row.results.len() == columns.len() {
                ignoring_closed_pipe(report.add(row))?;
                sheet.add(row);
                let verdicts = row.results.iter().flatten().map(|result| result.verdict);
                gravest = verdicts.fold(gravest, Ord::max);
                if folder.is_none() {
                    // Only pages need the results later, and each holds a run's standard error.
                    row.results.clear();
                }
            }
        }
        for (entrant, column) in entrants.iter().zip(first..).filter(|_| needs_sheet) {
            sheet.set_cause(column, entrant.cause(strictness, console));
            if let Some(folder) = &folder {
                let page = student_page(entrant, column, &rows, strictness, console)?;
                folder.write_page(column, &page)?;
            }
        }
    }

    console.progress.set_activity("");
    if let Some(folder) = &folder {
        folder.write_grades(&sheet.csv()?)?;
    }
    if arguments.csv {
        ignoring_closed_pipe(console.print(sheet.csv()?))?;
    }
    let sheet = (prints_sheet && !arguments.csv).then_some(&sheet);
    ignoring_closed_pipe(report.finish(sheet, found.left_out.notes()))?;
    if let Some(folder) = &folder {
        console.say(folder.summary());
    } else if let [entrant] = &entrants[..]
        && !prints_sheet
        && (FileVerdict::Wrong..FileVerdict::Unbuilt).contains(&gravest)
    {
        say_cause(&entrant.history, entrant.executable(), strictness, console)?;
    }
    Ok(gravest.into())
}

struct FolderTester<'a> {
    arguments: &'a Test,
    needs_sheet: bool,
    siblings: Siblings,
    console: &'a Console,
}

impl FolderTester<'_> {
    /// Adds a result to `row` for each of the `entrants`.
    fn test(
        &mut self,
        row: &mut TestRow<'_>,
        entrants: &mut [Entrant],
        activity: &str,
    ) -> Result<()> {
        let console = self.console;
        let fail_fast = self.arguments.fail_fast;
        let has_stopped = |entrant: &Entrant| fail_fast && entrant.has_failed;
        // The sheet counts every file's cases, whether or not it is run.
        let needs_cases = self.needs_sheet && row.cases.is_none();
        if entrants.iter().all(has_stopped) && !needs_cases {
            row.results.extend(entrants.iter().map(|_| None));
            return Ok(());
        }
        let activity = format!("{activity}, {}", path_name(row.path));
        console.progress.set_activity(&activity);
        let mut test = match TestFile::open(row.path, &console.puzzles, &console.context) {
            Ok(test) => test,
            Err(error) => {
                let result = FileResult::unjudged(FileVerdict::Invalid, 0, error.summary());
                let for_entrant = |entrant| (!has_stopped(entrant)).then(|| result.clone());
                row.results.extend(entrants.iter().map(for_entrant));
                return Ok(());
            }
        };
        if row.cases.replace(test.file.len()).is_none() {
            console.say_warnings(&test.file);
            row.warnings = test.file.warnings.iter().map(|warning| warning.summary()).collect();
            if !matches!(entrants[0].outputs, Outputs::Stored) {
                // Called only for its warning, if the jury's answer disagrees with ours.
                self.judge_stored(row.path, &mut test, None)?;
            }
        }
        for entrant in entrants {
            if has_stopped(entrant) {
                row.results.push(None);
                continue;
            }
            let result = match &entrant.outputs {
                Outputs::Stored => {
                    self.judge_stored(row.path, &mut test, Some(&mut entrant.history))?
                }
                Outputs::Program(program) => {
                    console.progress.set_activity(format!("{activity}: {}", entrant.name));
                    let strictness = console::strictness(self.arguments.strict);
                    test.run(program, strictness, &mut entrant.history)?
                }
                Outputs::Unbuilt(error) => unbuilt_result(error, test.file.len()),
            };
            entrant.has_failed |=
                (FileVerdict::Missing..FileVerdict::Unbuilt).contains(&result.verdict);
            row.results.push(Some(result));
        }
        Ok(())
    }

    /// Judges the answer stored with `input`, and warns if it is the jury's and is not right.
    /// `history` is given when the stored answers are being tested in place of a program.
    fn judge_stored(
        &mut self,
        input: &Path,
        test: &mut TestFile<'_>,
        history: Option<&mut History>,
    ) -> Result<FileResult> {
        let is_tested = history.is_some();
        let strictness = if is_tested {
            console::strictness(self.arguments.strict)
        } else {
            Strictness::Lenient
        };
        let stored = self.siblings.stored_output(input, !is_tested);
        let path = stored.as_ref().map(|stored| &*stored.path);
        let judged =
            test.judge_stored(path, strictness, history.unwrap_or(&mut History::default()))?;
        if let Some(stored) = stored.filter(|stored| stored.is_jurys)
            && let Some(failure) = &judged.first_failure
        {
            let name = path_name(stored.path);
            let warning =
                format!("the jury's answer {name} disagrees with tilescope: {}", failure.line());
            self.console.say(format_args!("warning: {warning}"));
        }
        Ok(judged)
    }
}
