//! Which rows have the text that the user asked for.

use std::collections::BTreeMap;

use super::loaded_file::{LoadedFile, sign};
use super::progress::Progress;
use crate::judge::Verdict;

/// Holds one file's rows against a text.
pub struct Filter<'a> {
    /// In lower case.
    text: &'a str,
    file: &'a LoadedFile,
    /// Rows differ in their numbers, but few differ in their words, so each is looked at once.
    matches: BTreeMap<(Option<&'a Progress>, Option<Verdict>), Match>,
}

#[derive(Clone, Copy)]
struct Match {
    in_words: bool,
    /// The text is digits, a space, and the start of the words.
    after_number: bool,
}

impl<'a> Filter<'a> {
    /// `None` if every row is kept, as when the file's name has the text.
    pub fn new(text: &'a str, file: &'a LoadedFile) -> Option<Self> {
        (!file.name.to_lowercase().contains(text)).then(|| Self {
            text,
            file,
            matches: BTreeMap::new(),
        })
    }

    /// A row reads as its number, its label and its verdict's sign. The contest's word for its
    /// answer finds it too, and so does its verdict's name.
    pub fn keeps(&mut self, row: usize) -> bool {
        let (Self { text, file, .. }, verdict) = (&*self, self.file.verdict(row));
        let (text, file) = (*text, *file);
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let found = *self.matches.entry((file.progress(row), verdict)).or_insert_with(|| {
            let (sign, name) = verdict.map_or((' ', ""), |verdict| (sign(verdict), verdict.name()));
            let words = format!(" {} {sign} {name} {}", file.label(row), file.contest_label(row))
                .to_lowercase();
            // Letters match from the start of a word, so `possible` is not found in `impossible`.
            let starts_word = |(at, _): (usize, &str)| {
                !text.starts_with(char::is_alphabetic)
                    || !words[..at].ends_with(char::is_alphabetic)
            };
            Match {
                in_words: words.match_indices(text).any(starts_word),
                after_number: words.starts_with(rest),
            }
        });
        found.in_words
            || match rest {
                "" => (row + 1).to_string().contains(digits),
                _ => found.after_number && (row + 1).to_string().ends_with(digits),
            }
    }
}
