//! A line that the user is typing.

use crossterm::event::KeyCode;
use tui_input::{Input, InputRequest};

use super::action::Question;
use super::keys::Key;

/// No path is longer.
const LONGEST_PASTE: usize = 4_096;

impl Question {
    pub fn label(self) -> &'static str {
        match self {
            Self::Case => "go to case :",
            Self::Solution => "go to solution #",
            Self::Filter => "filter /",
            Self::Path => "open: ",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Prompt {
    pub question: Question,
    pub input: Input,
    /// The names that completion could not choose between.
    pub choices: Vec<String>,
}

pub enum PromptResult {
    Typing,
    Complete,
    Accept,
    Cancel,
}

impl Prompt {
    pub fn new(question: Question) -> Self {
        Self { question, input: Input::default(), choices: Vec::new() }
    }

    pub fn press(&mut self, key: Key) -> PromptResult {
        let is_numeric = matches!(self.question, Question::Case | Question::Solution);
        self.choices.clear();
        let request = match key {
            Key::Plain(KeyCode::Enter) | Key::Control('j' | 'm') => return PromptResult::Accept,
            Key::Plain(KeyCode::Esc) => return PromptResult::Cancel,
            Key::Plain(KeyCode::Tab) if self.question == Question::Path => {
                return PromptResult::Complete;
            }
            Key::Plain(KeyCode::Backspace) | Key::Control('h') if self.text().is_empty() => {
                return PromptResult::Cancel;
            }
            Key::Plain(KeyCode::Backspace) | Key::Control('h') => InputRequest::DeletePrevChar,
            Key::Plain(KeyCode::Delete) => InputRequest::DeleteNextChar,
            Key::Plain(KeyCode::Left) => InputRequest::GoToPrevChar,
            Key::Plain(KeyCode::Right) => InputRequest::GoToNextChar,
            Key::Plain(KeyCode::Home) | Key::Control('a') => InputRequest::GoToStart,
            Key::Plain(KeyCode::End) | Key::Control('e') => InputRequest::GoToEnd,
            Key::Control('u') => InputRequest::DeleteLine,
            Key::Control('w') => InputRequest::DeletePrevWord,
            Key::Plain(KeyCode::Char(typed)) if !is_numeric || typed.is_ascii_digit() => {
                InputRequest::InsertChar(typed)
            }
            _ => return PromptResult::Typing,
        };
        self.input.handle(request);
        PromptResult::Typing
    }

    /// Line ends and other control characters are left out.
    pub fn paste(&mut self, text: &str) {
        let characters = text.chars().filter(|character| !character.is_control());
        characters
            .take(LONGEST_PASTE)
            .for_each(|typed| _ = self.press(Key::Plain(KeyCode::Char(typed))));
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn around_cursor(&self) -> (&str, &str) {
        let cursor = self.text().char_indices().nth(self.input.cursor());
        self.text().split_at(cursor.map_or(self.text().len(), |(at, _)| at))
    }

    /// The number typed; the largest there is if it is too long.
    pub fn number(&self) -> u64 {
        self.text().parse().unwrap_or(u64::MAX)
    }
}
