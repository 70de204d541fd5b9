//! Which of a file's rows have the text that the user asked for.

use std::collections::BTreeMap;

use super::progress::Progress;
use crate::judge::Verdict;

/// What a row's words depend on.
type RowState = (Option<Progress>, Option<Verdict>);

#[derive(Debug)]
pub struct Filter {
    /// In lower case.
    text: String,
    /// A byte for each row, which `memchr` can search faster than a tree could be kept.
    shown: Vec<u8>,
    /// Rows differ in their numbers, but few differ in their words, so each is looked at once.
    matches: BTreeMap<RowState, Match>,
}

#[derive(Clone, Copy, Debug)]
struct Match {
    in_words: bool,
    /// The text is digits, a space, and the start of the words.
    after_number: bool,
}

impl Filter {
    pub fn new(text: &str, rows: usize) -> Self {
        Self { text: text.to_lowercase(), shown: vec![0; rows], matches: BTreeMap::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Shows or hides a row, which reads as its number, a space, and its `words`.
    /// A verdict is found by its name too.
    pub fn consider(&mut self, row: usize, state: RowState, words: impl FnOnce() -> String) {
        let (digits, rest) =
            self.text.split_at(self.text.bytes().take_while(u8::is_ascii_digit).count());
        let verdict = state.1;
        let found = *self.matches.entry(state).or_insert_with(|| {
            let words = format!(" {}", words().to_lowercase());
            let is_named = verdict.is_some_and(|verdict| verdict.name() == self.text);
            Match {
                in_words: is_named || words.contains(&self.text),
                after_number: words.starts_with(rest),
            }
        });
        let in_number = || match rest {
            "" => (row + 1).to_string().contains(digits),
            _ => found.after_number && (row + 1).to_string().ends_with(digits),
        };
        self.shown[row] = u8::from(found.in_words || in_number());
    }

    pub fn first_from(&self, row: usize) -> Option<usize> {
        memchr::memchr(1, self.shown.get(row..)?).map(|offset| row + offset)
    }

    pub fn last_before(&self, row: usize) -> Option<usize> {
        memchr::memrchr(1, &self.shown[..row])
    }
}
