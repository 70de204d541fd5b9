//! A line that the user is typing.

use tui_input::{Input, InputRequest};

use crate::tui::keymap::Question;

/// The most characters taken from a paste, which is enough for any path.
const MAX_PASTE_LENGTH: usize = 4_096;

pub struct Prompt {
    pub question: Question,
    pub input: Input,
    /// The names that completion could not choose between, or why the text was refused.
    pub remark: String,
}

impl Prompt {
    pub fn new(question: Question) -> Self {
        Self { question, input: Input::default(), remark: String::new() }
    }

    pub fn label(&self) -> &'static str {
        match self.question {
            Question::Case => "go to case :",
            Question::Solution => "go to solution #",
            Question::Filter => "filter /",
            Question::Path => "open: ",
            Question::Command => "run: ",
        }
    }

    /// The text after the input: the remark, or a hint while the input is empty.
    pub fn help(&self) -> String {
        match (self.question, self.text()) {
            (Question::Path, "") => "the path of an input or an output, or paste one".to_owned(),
            (Question::Command, "") => "a source or a command; Tab completes it".to_owned(),
            _ => self.remark.clone(),
        }
    }

    /// A prompt for a number takes only digits.
    pub fn edit(&mut self, request: InputRequest) {
        let is_numeric = matches!(self.question, Question::Case | Question::Solution);
        self.remark.clear();
        match request {
            InputRequest::InsertChar(typed) if is_numeric && !typed.is_ascii_digit() => {}
            _ => _ = self.input.handle(request),
        }
    }

    /// Line ends and other control characters are left out.
    pub fn paste(&mut self, text: &str) {
        let characters = text.chars().filter(|character| !character.is_control());
        for character in characters.take(MAX_PASTE_LENGTH) {
            self.edit(InputRequest::InsertChar(character));
        }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn around_cursor(&self) -> (&str, &str) {
        let cursor = self.text().char_indices().nth(self.input.cursor());
        self.text().split_at(cursor.map_or(self.text().len(), |(at, _)| at))
    }

    /// The number typed, or `u64::MAX` if it does not parse.
    pub fn number(&self) -> u64 {
        self.text().parse().unwrap_or(u64::MAX)
    }
}
