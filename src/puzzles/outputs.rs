//! Telling an output from an input, and which puzzle an output is for.

use super::registry::Puzzles;
use crate::contract::{HeadingForm, Puzzle};
use crate::input::{Source, Token, Tokens};
use crate::search::SolveContext;

/// Only the start of a text is looked at.
const MAX_LINES: usize = 1_000;

impl Puzzles {
    /// Whether `text` looks like an output and does not parse as an input.
    pub fn is_an_output(&self, text: &Source) -> bool {
        let mut lines = text.tokens().lines().take(MAX_LINES);
        let is_one_line_with_a_number = text.tokens().lines().take(2).count() == 1
            && text.tokens().any(|token| token.is_integer());
        let has_marks = self.resembles_an_output(text)
            || is_one_line_with_a_number
            || lines.any(|line| is_heading(&line))
            || self.has_only_counts_after_titles(text);
        let has_cases =
            || self.parse(text.clone(), &SolveContext::default()).is_ok_and(|file| file.len() > 0);
        has_marks && !has_cases()
    }

    /// The name of another puzzle that `output` is clearly for, if any. A list of counts is
    /// accepted for `puzzle` if its answers are counts and there are exactly `cases` of them.
    pub fn other_puzzle_of_output(
        &self,
        output: &Source,
        puzzle: &dyn Puzzle,
        cases: usize,
    ) -> Option<&'static str> {
        let lines = || output.tokens().lines().take(MAX_LINES);
        let has_words_of =
            |other: &dyn Puzzle| lines().flatten().any(|token| other.is_answer_word(token));
        if has_words_of(puzzle) {
            return None;
        }
        if let Some(other) = self.all().find(|&other| has_words_of(other)) {
            return Some(other.spec().name);
        }
        let counts = lines().filter(|line| line.clone().last().is_some_and(is_count)).count();
        let suits_it = puzzle.spec().output.is_count && counts == cases;
        if counts == 0 || suits_it || !self.resembles_an_output(output) {
            return None;
        }
        let form = if lines().count() == 1 { HeadingForm::None } else { HeadingForm::Plain };
        let other = self.all().find(|other| other.spec().output.heading == form)?;
        Some(other.spec().name).filter(|&name| name != puzzle.spec().name)
    }

    /// Whether every line after the titles is a lone count, as when answers follow a debug line.
    fn has_only_counts_after_titles(&self, text: &Source) -> bool {
        let (_, body) = self.titles_and_body(text);
        let is_lone_count =
            |mut line: Tokens<'_>| line.next().is_some_and(is_count) && line.next().is_none();
        body.peek().is_some() && body.lines().take(MAX_LINES).all(is_lone_count)
    }
}

/// Whether `token` is a short integer. A longer one may be a row of a board.
fn is_count(token: Token<'_>) -> bool {
    token.is_integer() && token.text.len() < 7
}

fn is_heading(line: &Tokens<'_>) -> bool {
    line.rest().get(..6).is_some_and(|start| start.eq_ignore_ascii_case(b"case #"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::{SAMPLES, WRONG_SAMPLES};
    use crate::testing::parsed;

    #[test]
    fn outputs_are_told_from_inputs_whole_or_faulty() {
        let is_an_output = |text: &str| Puzzles::default().is_an_output(&Source::new("", text));
        for (name, input) in SAMPLES {
            assert!(!is_an_output(input), "{name}");
            assert!(!is_an_output(&input[..input.len().min(60) / 2]), "{name}");
        }
        assert!(!is_an_output("Case #1\n0 0 1\n1 1 0\n"));
        for (name, _, output) in WRONG_SAMPLES {
            assert!(is_an_output(output), "{name}");
        }
        for output in [
            "0",
            "-1\n",
            "32 24",
            "The answer is 4",
            "32\r24\r",
            "read 5 pieces\n3\n",
            "x=1 y\nCase #1\n7",
        ] {
            assert!(is_an_output(output), "{output}");
        }
    }

    #[test]
    fn an_output_is_for_another_puzzle_only_if_that_is_plain() {
        let other = |sample: usize, output: &str| {
            let (file, output) = (parsed(SAMPLES[sample].1), Source::new("", output));
            Puzzles::default().other_puzzle_of_output(&output, &*file.puzzle, file.len())
        };
        let [tiling, statue, domino] = WRONG_SAMPLES.map(|(_, _, output)| output);
        assert_eq!(
            [tiling, statue, domino].map(|text| other(0, text)),
            [None, Some("statue"), Some("domino")]
        );
        assert_eq!(
            [tiling, statue, domino].map(|text| other(1, text)),
            [Some("two-tiling"), None, Some("domino")]
        );
        assert_eq!(
            [tiling, statue, domino].map(|text| other(3, text)),
            [Some("two-tiling"), Some("statue"), None]
        );
        assert_eq!(other(0, "Case #1: impossible\nCase #2: impossible\n"), None);
        assert_eq!(other(1, "Case #1\n3\n"), None);
        assert_eq!(other(3, "Case #1\n32\n"), None);
        assert_eq!(other(4, "272970"), None);
    }
}
