//! The constant facts about a puzzle.

use super::claim::HeadingForm;
use super::draft::Tool;
use crate::scene::BoardStyle;
use crate::search::Count;

pub struct Spec {
    /// The name used on the command line and in JSON.
    pub name: &'static str,
    /// What one solution is called.
    pub solution_noun: &'static str,
    /// The most cases that the contest has in a file. If that is 1, a file has no count line.
    pub max_contest_cases: usize,
    /// Whether a valid case may take impractically long to solve.
    pub has_long_searches: bool,
    /// Whether [`Solutions::find_all`](super::Solutions::find_all) may decline to list everything.
    pub may_refuse_whole_list: bool,
    /// The names of the searches that the Search view offers, if there is a choice.
    pub search_methods: &'static [&'static str],
    /// What [`Colouring::Own`](crate::scene::Colouring) shows, if the puzzle has it.
    pub own_colouring: Option<&'static str>,
    /// The lines that a case's thumbnail needs.
    pub thumbnail_lines: u16,
    pub output: OutputSpec,
    pub editor: EditorSpec,
}

/// The contest's output format.
pub struct OutputSpec {
    pub heading: HeadingForm,
    /// The output for a case in a few words, for a message.
    pub summary: &'static str,
    /// What an answer starts with, for a message.
    pub answer_name: &'static str,
    /// Whether an answer is a count and nothing more.
    pub is_count: bool,
    /// Whether the contest's judge reads ASCII line by line, rather than comparing words.
    pub is_judged_by_line: bool,
}

impl OutputSpec {
    /// The part of an answer that a judge compares: a count, or else 1 for possible.
    pub fn comparable(&self, answer: Count) -> Count {
        if self.is_count { answer } else { answer.min(Count::from(1_u8)) }
    }
}

pub struct EditorSpec {
    pub tool: Tool,
    /// Whether the grids after the first are pieces, which may be turned, added and removed, and
    /// are shown one at a time.
    pub has_pieces: bool,
    pub board_style: BoardStyle,
}
