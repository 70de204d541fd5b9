//! Filling in the commands of `languages.rs`.
//!
//! A template is split as a shell would split it. `{name}` stands for a value, and
//! `$NAME=DEFAULT` for the words of an environment variable.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;

use anyhow::{Context, Result};

#[derive(Default)]
pub struct Placeholders {
    values: HashMap<&'static str, Vec<OsString>>,
}

impl Placeholders {
    pub fn set(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.set_words(name, [value]);
    }

    /// For a placeholder that is a whole word of a template, and may become any number of words.
    pub fn set_words(
        &mut self,
        name: &'static str,
        words: impl IntoIterator<Item = impl Into<OsString>>,
    ) {
        self.values.insert(name, words.into_iter().map(Into::into).collect());
    }

    pub fn expand(&self, template: &str) -> Result<Vec<OsString>> {
        let mut words = Vec::new();
        for word in shlex::Shlex::new(template) {
            let variable = word.strip_prefix('$').and_then(|rest| rest.split_once('='));
            let name = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
            if let Some((variable, default)) = variable {
                words.extend(from_variable(variable, default)?);
            } else if let Some(value) = name.and_then(|name| self.values.get(name)) {
                words.extend_from_slice(value);
            } else {
                words.push(self.expand_word(&word));
            }
        }
        Ok(words)
    }

    pub fn expand_word(&self, word: &str) -> OsString {
        let mut expanded = OsString::new();
        // Even-numbered parts are literal text, and odd-numbered parts are placeholder names.
        for (index, part) in word.split(['{', '}']).enumerate() {
            match self.values.get(part).filter(|_| index % 2 == 1) {
                Some(value) => expanded.extend(value.iter().cloned()),
                None => expanded.push(part),
            }
        }
        expanded
    }
}

/// The words of an environment variable, split as a shell would.
fn from_variable(name: &str, default: &str) -> Result<Vec<OsString>> {
    let text = env::var(name).unwrap_or_default();
    let text = if text.trim().is_empty() { default } else { &text };
    let words = shlex::split(text).with_context(|| format!("{name} has an unclosed quote"))?;
    Ok(words.into_iter().map(Into::into).collect())
}
