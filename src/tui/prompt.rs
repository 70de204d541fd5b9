//! A line that the user is typing.

use crossterm::event::KeyCode;

use super::keys::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Case,
    Solution,
    Filter,
    Path,
}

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub question: Question,
    pub text: String,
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
        Self { question, text: String::new(), choices: Vec::new() }
    }

    pub fn press(&mut self, key: Key) -> PromptResult {
        let is_numeric = matches!(self.question, Question::Case | Question::Solution);
        self.choices.clear();
        match key {
            Key::Plain(KeyCode::Enter) | Key::Control('j' | 'm') => return PromptResult::Accept,
            Key::Plain(KeyCode::Esc) => return PromptResult::Cancel,
            Key::Plain(KeyCode::Tab) if self.question == Question::Path => {
                return PromptResult::Complete;
            }
            Key::Plain(KeyCode::Backspace) | Key::Control('h') if self.text.is_empty() => {
                return PromptResult::Cancel;
            }
            Key::Plain(KeyCode::Backspace) | Key::Control('h') => _ = self.text.pop(),
            Key::Control('u') => self.text.clear(),
            Key::Control('w') => {
                let trimmed = self.text.trim_end_matches(['/', ' ']);
                self.text.truncate(trimmed.rfind(['/', ' ']).map_or(0, |at| at + 1));
            }
            Key::Plain(KeyCode::Char(typed)) if !is_numeric || typed.is_ascii_digit() => {
                self.text.push(typed)
            }
            _ => {}
        }
        PromptResult::Typing
    }

    /// The number typed; the largest there is if it is too long.
    pub fn number(&self) -> u64 {
        self.text.parse().unwrap_or(u64::MAX)
    }
}
