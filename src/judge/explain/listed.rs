//! Comparing a program's own list of solutions with the true one.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::finding::finding_json;
use super::witnesses::introduced;
use crate::contract::{InputFile, ListComparison, Witness, WitnessRole};
use crate::input::{Source, Tokens};
use crate::judge::run::RunReport;
use crate::search::{Count, SolveContext};
use crate::text::{counted, listed};

const KEYWORD: &str = "solution";

pub struct ListDifference {
    /// The difference in words, as a clause.
    pub summary: String,
    /// The first solutions of each role. There are none if the list is right.
    pub witnesses: Vec<Witness>,
}

impl ListDifference {
    /// An object for each witness. `case` is a number from 1.
    pub fn json(&self, file: &str, case: u64) -> impl Iterator<Item = Value> {
        let object = move |witness| finding_json(None, &self.summary, file, case, Some(witness));
        self.witnesses.iter().map(object)
    }
}

/// Compares `list` with the true solutions of case `index`. `None` if it has no entries. Fails if
/// it looks truncated, since the solutions after the cut would be reported as missed.
pub fn compare_list(
    file: &InputFile,
    index: usize,
    list: &Source,
    context: &SolveContext,
) -> Result<Option<ListDifference>> {
    let entries = entries(list.tokens());
    if entries.is_empty() {
        return Ok(None);
    }
    let spec = file.puzzle.spec();
    let lists = file
        .case(index)
        .lists()
        .with_context(|| format!("{} has no lists of solutions", spec.name))?;
    let compare = |entries: &[Tokens<'_>]| -> Result<ListComparison> {
        Ok(lists.compare(entries, context)?.map_err(|error| list.diagnose(error))?)
    };
    let ListComparison { counts, witnesses } = compare(&entries)?;
    let missed = &counts[WitnessRole::Missed as usize];
    if *missed != Count::ZERO {
        let name = list.name();
        ensure!(!shows_a_cut(list), "{name}: the list is cut short; save the whole of it");
        // Without a final newline, trust the last entry only if it is a new, true solution.
        ensure!(
            ends_its_line(list)
                || compare(&entries[..entries.len() - 1])?.counts[WitnessRole::Missed as usize]
                    > *missed,
            "{name}: the list may be cut short, since its last line has no end; if it is whole, add one"
        );
    }
    let differences =
        WitnessRole::ALL.into_iter().zip(&counts).filter(|(_, count)| **count != Count::ZERO);
    let noun = spec.solution_noun;
    let differences = differences.map(|(role, count)| match role {
        WitnessRole::Missed => format!("lacks {}", counted(count, &format!("true {noun}"))),
        WitnessRole::Invented => format!("has {}", counted(count, &format!("false {noun}"))),
        WitnessRole::Repeated => format!("has {} more than once", counted(count, noun)),
    });
    let summary = format!("its list {}", listed(differences));
    let introduce = |witness: Witness| {
        let count = &counts[witness.role as usize];
        introduced(witness, Some(count), noun)
    };
    Ok(Some(ListDifference { summary, witnesses: witnesses.into_iter().map(introduce).collect() }))
}

/// What a program listed on standard error, if anything.
pub fn list_in(run: &RunReport) -> Option<Source> {
    let list = Source::new("<stderr>", run.errors.join("\n") + "\n");
    let has_entries = !entries(list.tokens()).is_empty();
    has_entries.then_some(list)
}

fn ends_its_line(list: &Source) -> bool {
    matches!(list.text().last(), Some(b'\n' | b'\r'))
}

/// Whether `list` looks truncated: it ends in part of the keyword, or has a line such as `...`.
fn shows_a_cut(list: &Source) -> bool {
    let marks_a_gap = |line: Tokens<'_>| {
        let line = String::from_utf8_lossy(line.rest());
        let first_word = line.split_whitespace().next().unwrap_or_default();
        ["...", "…"].contains(&first_word)
            || line.contains("truncated")
            || line.ends_with("left out]")
    };
    let last_line = list.tokens().lines().last().map_or(&[][..], |line| line.rest());
    KEYWORD.as_bytes().starts_with(&last_line.to_ascii_lowercase())
        || list.tokens().lines().any(marks_a_gap)
}

/// The text after each keyword that starts a line, up to the next.
fn entries(all: Tokens<'_>) -> Vec<Tokens<'_>> {
    let first_words = all.clone().lines().filter_map(|line| line.start().next());
    let keywords: Vec<_> = first_words
        .filter(|word| {
            word.text
                .strip_suffix(b":")
                .unwrap_or(word.text)
                .eq_ignore_ascii_case(KEYWORD.as_bytes())
        })
        .collect();
    let ends = keywords.iter().skip(1).map(|next| next.at).chain([all.span().end]);
    keywords.iter().zip(ends).map(|(keyword, end)| all.part(keyword.end()..end)).collect()
}
