//! Matching rows against the user's filter text.

use std::collections::BTreeMap;

use super::case_progress::CaseProgress;
use super::judged_output::sign;
use super::loaded_file::CaseView;
use super::open_file::OpenFile;
use crate::judge::Verdict;

/// Matches the rows of one file against the filter text.
pub struct Filter<'a> {
    /// In lower case.
    text: &'a str,
    /// `text` split into its leading digits and the `rest`.
    digits: &'a str,
    rest: &'a str,
    /// A cache. Apart from their numbers, cases with equal keys have the same words.
    matches: BTreeMap<(&'a CaseProgress, Option<Verdict>), Match>,
}

#[derive(Clone, Copy)]
struct Match {
    in_words: bool,
    /// Whether the case's words start with `rest`, so that `digits` may match its number.
    after_number: bool,
}

impl<'a> Filter<'a> {
    /// `None` if every row is kept, as when the file's name has the text.
    pub fn new(text: &'a str, file: &OpenFile) -> Option<Self> {
        if file.name.to_lowercase().contains(text) {
            return None;
        }
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        Some(Self { text, digits, rest, matches: BTreeMap::new() })
    }

    /// Whether the text matches the case's number, its label, its verdict's sign or name, or the
    /// contest's word for its answer.
    pub fn keeps_case(&mut self, case: CaseView<'a>) -> bool {
        let Self { text, digits, rest, .. } = *self;
        let verdict = case.verdict();
        let found = *self.matches.entry((case.progress, verdict)).or_insert_with(|| {
            let (sign, name) = verdict.map_or((' ', ""), |verdict| (sign(verdict), verdict.name()));
            let answer = case.exact_answer().map(|answer| case.file.puzzle().describe(answer));
            let words = format!(" {} {sign} {name} {}", case.label(), answer.unwrap_or_default());
            let words = words.to_lowercase();
            Match { in_words: has_text(&words, text), after_number: words.starts_with(rest) }
        });
        found.in_words
            || match rest {
                "" => case.number().to_string().contains(digits),
                _ => found.after_number && case.number().to_string().ends_with(digits),
            }
    }

    pub fn keeps_status(&self, file: &OpenFile) -> bool {
        has_text(&file.status().to_lowercase(), self.text)
    }
}

/// Letters match from the start of a word, so `possible` is not found in `impossible`.
fn has_text(words: &str, text: &str) -> bool {
    let starts_with_letter = text.starts_with(char::is_alphabetic);
    let mut starts = words.match_indices(text).map(|(at, _)| at);
    starts.any(|at| !starts_with_letter || !words[..at].ends_with(char::is_alphabetic))
}
