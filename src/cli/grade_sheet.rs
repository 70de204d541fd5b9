//! Programs ranked by how they did, as text or as CSV.

use std::cmp::Reverse;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::console::Console;
use super::test_row::{NOT_RUN, TestRow};
use crate::contract::Cause;
use crate::files::with_short_names;
use crate::input::Origin;
use crate::judge::{FileVerdict, Finding, Program, RunReport};
use crate::scene::Tone;
use crate::text::{padded, path_name, printable};

pub struct GradeSheet {
    rows: Vec<GradeRow>,
    files: Vec<PathBuf>,
    cases: usize,
}

#[derive(Default)]
struct GradeRow {
    name: String,
    /// One for each file. `None` if it was not run.
    verdicts: Vec<Option<FileVerdict>>,
    cases_ok: usize,
    slowest: Option<Duration>,
    first_failure: String,
    /// Advice about the files that the program uses, as a clause.
    hint: Option<String>,
    /// The cause of its first failure, if one was found.
    finding: Option<Finding>,
}

impl GradeRow {
    fn files_ok(&self) -> usize {
        self.verdicts.iter().filter(|&&verdict| verdict == Some(FileVerdict::Ok)).count()
    }

    /// Empty if the program was never run.
    fn slowest_seconds(&self) -> String {
        self.slowest.map(|time| format!("{:.3}", time.as_secs_f64())).unwrap_or_default()
    }

    fn score(&self) -> (usize, usize) {
        (self.files_ok(), self.cases_ok)
    }
}

impl GradeSheet {
    /// `None` stands for the stored answers.
    pub fn new(programs: &[Option<&Program>]) -> Self {
        let row = |program: &Option<&Program>| {
            let name = program.map_or("stored answers", |program| &program.short_name);
            GradeRow { name: printable(name), ..GradeRow::default() }
        };
        Self { rows: programs.iter().map(row).collect(), files: Vec::new(), cases: 0 }
    }

    pub fn add(&mut self, file: &TestRow<'_>) {
        let path = file.path;
        self.files.push(path.to_owned());
        self.cases += file.cases.unwrap_or(0);
        for (row, result) in self.rows.iter_mut().zip(&file.results) {
            row.verdicts.push(result.as_ref().map(|result| result.verdict));
            let Some(result) = result else { continue };
            row.slowest = row.slowest.max(result.run.as_ref().map(|run| run.elapsed));
            row.cases_ok += result.passed;
            if result.verdict == FileVerdict::Ok || !row.first_failure.is_empty() {
                continue;
            }
            row.hint =
                result.run.as_ref().filter(|_| result.failed > 0).and_then(RunReport::file_advice);
            row.first_failure = match (result.verdict, &result.run) {
                (FileVerdict::Unbuilt, _) => result.detail(),
                (verdict, Some(run)) if run.failed() && result.failed > 0 => {
                    format!("{}: {}", path_name(path), verdict.name())
                }
                _ => format!("{}: {}", path_name(path), result.detail()),
            };
        }
    }

    pub fn set_cause(&mut self, program: usize, finding: Option<Finding>) {
        self.rows[program].finding = finding;
    }

    /// The rows, best score first, with ties ordered by name.
    fn ranked(&self) -> Vec<&GradeRow> {
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by_key(|row| (Reverse(row.score()), row.name.to_lowercase()));
        rows
    }

    pub fn print(&self, console: &Console) -> io::Result<()> {
        let width = self.rows.iter().map(|row| row.name.width()).fold("program".len(), usize::max);
        let files_width = 2 * self.files.len().to_string().len().max(2) + 1;
        let cases_width = 2 * self.cases.to_string().len().max(2) + 1;
        let columns = |rank: &str, name: &str, files: &str, cases: &str, slowest: &str| {
            let name = padded(name, width);
            format!(
                "{rank:>3}  {name}  {files:>files_width$}  {cases:>cases_width$}  {slowest:>8}  "
            )
        };
        let blank = columns("", "", "", "", "");
        console.print_row(&columns("", "program", "files", "cases", "slowest"), "first failure")?;
        for row in self.ranked() {
            let rank = 1 + self.rows.iter().filter(|other| other.score() > row.score()).count();
            let files = format!("{}/{}", row.files_ok(), self.files.len());
            let files =
                console.verdict(format!("{files:>files_width$}"), row.first_failure.is_empty());
            let cases = format!("{}/{}", row.cases_ok, self.cases);
            let slowest = row.slowest_seconds() + if row.slowest.is_some() { " s" } else { "" };
            let start = columns(&rank.to_string(), &row.name, &files, &cases, &slowest);
            console.print_row(&start, &row.first_failure)?;
            if let Some(hint) = &row.hint {
                console.print_row(&blank, &format!("Hint: {hint}."))?;
            }
            if let Some(finding) = &row.finding {
                console.print_row(&blank, &console.coloured(Tone::Guess, finding.headline()))?;
            }
        }
        Ok(())
    }

    pub fn csv(&self) -> Result<Vec<u8>> {
        // Without a byte-order mark, Excel does not read UTF-8.
        let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
        let fixed = ["program", "files_ok", "files", "cases_ok", "cases", "first_failure", "cause"];
        let files = with_short_names(self.files.iter().cloned().map(Origin::File).collect());
        let files = files.iter().map(|(name, _)| &**name);
        writer
            .write_record(fixed.into_iter().chain(files).chain(["slowest_seconds"]).map(as_text))?;
        for row in self.ranked() {
            let cause = match &row.finding {
                Some(finding) => finding.cause.name(),
                None if row.first_failure.is_empty() => "",
                None => Cause::UNKNOWN,
            };
            let counts = [row.files_ok(), self.files.len(), row.cases_ok, self.cases];
            let mut cells = vec![as_text(&row.name)];
            cells.extend(counts.map(|count| count.to_string()));
            let hint = row.hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default();
            cells.extend([as_text(&format!("{}{hint}", row.first_failure)), cause.to_owned()]);
            let verdicts =
                row.verdicts.iter().map(|verdict| verdict.map_or(NOT_RUN, FileVerdict::name));
            cells.extend(verdicts.map(str::to_owned));
            cells.push(row.slowest_seconds());
            writer.write_record(cells)?;
        }
        Ok(writer.into_inner()?)
    }
}

/// Puts `'` before anything that a spreadsheet could read as a formula. A spreadsheet that splits
/// on another separator ignores our quoting, so a cell may start after any of `SEPARATORS`.
fn as_text(cell: &str) -> String {
    const SEPARATORS: [char; 4] = [',', ';', ':', '|'];
    let mut text = String::new();
    for (at, character) in cell.char_indices() {
        if ['=', '+', '-', '@'].contains(&character) {
            let before = cell[..at].trim_end_matches('"');
            let unspaced =
                before.trim_end_matches(|sign: char| sign.is_whitespace() || sign == '"');
            // A spreadsheet may split on spaces too, but a lone sign is not a formula.
            let starts_a_word = before.ends_with(' ') && !cell[at + 1..].starts_with(' ');
            if unspaced.is_empty() || unspaced.ends_with(SEPARATORS) || starts_a_word {
                text.push('\'');
            }
        }
        text.push(character);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_a_name_is_a_formula_and_plain_names_are_unchanged() {
        for (name, guarded) in [
            ("=1+1", "'=1+1"),
            (" @a", " '@a"),
            ("a;=2+3;b.sh", "a;'=2+3;b.sh"),
            ("a,\"+1\"|- 2", "a,\"'+1\"|'- 2"),
            ("a =1", "a '=1"),
        ] {
            assert_eq!(as_text(name), guarded);
        }
        for name in ["a-b.c++", "Ana - try 2.py", "ana@school.py"] {
            assert_eq!(as_text(name), name);
        }
    }
}
