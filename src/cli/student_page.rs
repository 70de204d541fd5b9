//! A program's results and their explanations, as a Markdown page for its author.

use anyhow::Result;

use super::console::Console;
use super::explanation_parts::{Part, explanation_parts};
use super::explanation_report::investigate;
use super::test_row::TestRow;
use crate::grid::Size;
use crate::judge::{Entrant, Explanation, FileVerdict, Outputs, RunOptions, RunReport};
use crate::render::{Depth, Theme, scrollback};
use crate::scene::{Caption, SOURCE_MARGIN};
use crate::text::{counted, markdown, path_name, sentence};

const PICTURE_SIZE: Size = Size::new(25, 80);
/// A page has room for a far longer input than a screen.
const MAX_INPUT_LINES: usize = 200;

/// The page for `entrant`, whose results are at index `column` in each of the `rows`.
pub fn student_page(
    entrant: &Entrant,
    column: usize,
    rows: &[TestRow<'_>],
    console: &Console,
) -> Result<String> {
    let mut paragraphs = vec![format!("# {}", markdown::name(&entrant.name))];
    if let Outputs::Unbuilt(error) = &entrant.outputs {
        paragraphs.push("**It could not be built or started, so no test was run.**".to_owned());
        paragraphs.push(markdown::block(&format!("{error:#}")));
        return Ok(paragraphs.join("\n\n") + "\n");
    }
    paragraphs.push(summary(rows, column));
    for failed in &entrant.history.smallest_failed {
        let explanation =
            investigate(entrant, console, |investigation| investigation.explain(failed));
        let explanation = explanation.unwrap_or_else(|| Explanation::new(failed.clone()));
        let file = markdown::name(failed.file.source.name());
        paragraphs.push(format!("## What goes wrong on {file}"));
        paragraphs.push(markdown::inline(&sentence(&failed.line())));
        let how_to_get = "`tilescope explain` with `--save FILE` writes it";
        let parts =
            explanation_parts(&explanation, MAX_INPUT_LINES, Some(how_to_get), &console.context)?;
        paragraphs.extend(parts.into_iter().flat_map(part_paragraphs));
    }
    paragraphs.extend(["## Every file".to_owned(), table(rows, column)]);
    paragraphs.extend(entrant.executable().map(|built| limits(&built.program().options)));
    paragraphs.extend(notes(rows, column));
    Ok(paragraphs.join("\n\n") + "\n")
}

fn summary(rows: &[TestRow<'_>], column: usize) -> String {
    let results = || rows.iter().filter_map(|row| row.results[column].as_ref());
    let count = |verdict: FileVerdict| results().filter(|result| result.verdict == verdict).count();
    let files = counted(rows.len(), "file");
    let mut text = format!("**It passes {} of {files}.**", count(FileVerdict::Ok));
    for (count, what) in [
        (rows.len() - results().count(), "The test stopped at its first failure, and left out"),
        (count(FileVerdict::Invalid), "No verdict could be given for"),
    ] {
        if count > 0 {
            text += &format!(" {what} {}.", counted(count, "file"));
        }
    }
    let runs = results().filter_map(|result| result.run.as_ref());
    if let Some(run) = runs.max_by_key(|run| run.elapsed) {
        text += &format!(" Its longest run took {}.", run.time());
    }
    text
}

fn part_paragraphs(part: Part) -> Vec<String> {
    match part {
        Part::Input(text) => vec![markdown::block(&text)],
        Part::Picture(mut scene) => {
            let heading = std::mem::take(&mut scene.heading);
            let caption = std::mem::take(&mut scene.caption);
            let theme = Theme { depth: Depth::Mono, ascii: false };
            let picture = scrollback::text(&scene, theme, PICTURE_SIZE);
            let picture = (!picture.trim().is_empty()).then(|| markdown::block(&picture));
            prose(&heading).into_iter().chain(picture).chain(prose(&caption)).collect()
        }
        Part::Words(captions) => prose(&captions),
    }
}

/// A paragraph for each caption. Consecutive lines aligned with spaces become one code block.
fn prose(captions: &[Caption]) -> Vec<String> {
    let is_aligned = |line: &&str| line.contains("  ") || line.contains(SOURCE_MARGIN);
    let lines: Vec<&str> = captions.iter().map(|caption| &*caption.text).collect();
    let groups = lines.chunk_by(|one, next| is_aligned(one) && is_aligned(next));
    let paragraph = |group: &[&str]| match group {
        [""] => None,
        [line] if !is_aligned(line) => Some(markdown::inline(line)),
        lines => Some(markdown::block(&lines.join("\n"))),
    };
    groups.filter_map(paragraph).collect()
}

fn table(rows: &[TestRow<'_>], column: usize) -> String {
    let line = |row: &TestRow<'_>| {
        let file = markdown::name(&path_name(row.path));
        let Some(result) = &row.results[column] else {
            return format!("\n| {file} | not run | | |");
        };
        let time = result.run.as_ref().map(RunReport::time).unwrap_or_default();
        if result.verdict == FileVerdict::Ok {
            return format!("\n| {file} | ok | {time} | |");
        }
        // A failed run loses buffered answers, so report how it ended instead.
        let failed_run = result.run.as_ref().filter(|run| run.failed() && result.failed > 0);
        let detail = failed_run.map_or_else(|| result.detail(), RunReport::to_string);
        let (verdict, detail) = (result.verdict.name(), markdown::inline(&detail));
        format!("\n| {file} | **{verdict}** | {time} | {detail} |")
    };
    let titles = "| File | Verdict | Time | What happened |\n|---|---|--:|---|".to_owned();
    titles + &rows.iter().map(line).collect::<String>()
}

fn limits(options: &RunOptions) -> String {
    let memory = options.memory_limit_mb.map(|limit| format!(" and {limit} MB of memory"));
    let seconds = options.timeout.as_secs_f64();
    format!("Each run had {seconds} s of wall-clock time{}.", memory.unwrap_or_default())
}

/// Notes on format deviations that were accepted, skipping files that only repeat them.
fn notes(rows: &[TestRow<'_>], column: usize) -> Vec<String> {
    let mut notes = Vec::new();
    for row in rows {
        let file = markdown::name(&path_name(row.path));
        let results = row.results[column].iter().filter(|result| !result.repeats_notes);
        for note in results.flat_map(|result| &result.notes) {
            notes.push(format!("Note on {file}: {}.", markdown::inline(note)));
        }
    }
    notes
}
