//! The spaces and line ends around an input's lines, which some programs depend on.

use std::sync::Arc;

use crate::contract::{Case, Puzzle};

/// What follows each kind of line, up to the text of the next.
#[derive(Clone)]
pub struct Spacing {
    after_count: String,
    within_a_case: String,
    between_cases: String,
    at_end: String,
}

impl Spacing {
    /// The spacing with which tilescope writes this puzzle's inputs.
    pub fn standard(puzzle: &dyn Puzzle) -> Self {
        let text = puzzle.join_cases(&["a\n".to_owned(), "b\n".to_owned()]);
        let gaps = gaps(&text);
        let from_end = |lines: usize| gaps[gaps.len() - lines].to_owned();
        Self { between_cases: from_end(2), at_end: from_end(1), ..Self::compact() }
    }

    /// The spacing with no empty lines.
    pub fn compact() -> Self {
        let [after_count, within_a_case, between_cases, at_end] = ["\n"; 4].map(str::to_owned);
        Self { after_count, within_a_case, between_cases, at_end }
    }

    /// The spacing of `text`. `None` if it differs from the contest's format in more than spacing.
    pub fn of(text: &str, puzzle: &dyn Puzzle, cases: &[Arc<dyn Case>]) -> Option<Self> {
        let standard = Self::standard(puzzle);
        if !lines(text).eq(lines(&standard.write(puzzle, cases))) {
            return None;
        }
        let gaps = gaps(text);
        let count_lines = usize::from(puzzle.spec().max_contest_cases > 1);
        let end_of_first = count_lines + lines(&cases.first()?.input_text()).count() - 1;
        Some(Self {
            after_count: gaps[0].to_owned(),
            within_a_case: gaps[end_of_first - 1].to_owned(),
            between_cases: match cases.len() {
                1 => standard.between_cases,
                _ => gaps[end_of_first].to_owned(),
            },
            at_end: gaps[gaps.len() - 1].to_owned(),
        })
    }

    pub fn write(&self, puzzle: &dyn Puzzle, cases: &[Arc<dyn Case>]) -> String {
        let spaced = |case: &Arc<dyn Case>| {
            lines(&case.input_text()).collect::<Vec<&str>>().join(&self.within_a_case)
        };
        let texts: Vec<String> = cases.iter().map(spaced).collect();
        let count = match puzzle.spec().max_contest_cases {
            1 => String::new(),
            _ => format!("{}{}", cases.len(), self.after_count),
        };
        count + &texts.join(&self.between_cases) + &self.at_end
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim_end).filter(|line| !line.is_empty())
}

/// The white space after each of the [`lines`].
fn gaps(text: &str) -> Vec<&str> {
    let mut gaps = Vec::new();
    let mut rest = text.trim_start();
    while let Some(line) = lines(rest).next() {
        let after = &rest[line.len()..];
        rest = after.trim_start();
        gaps.push(&after[..after.len() - rest.len()]);
    }
    gaps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::SAMPLES;
    use crate::testing::parsed;

    #[test]
    fn a_file_is_written_again_as_it_was_spaced() {
        for (_, text) in SAMPLES {
            let file = parsed(text);
            let puzzle = &*file.puzzle;
            let cases = file.cases.into_shared();
            let texts: Vec<String> = cases.iter().map(|case| case.input_text()).collect();
            let standard = Spacing::standard(puzzle).write(puzzle, &cases);
            assert_eq!(standard, puzzle.join_cases(&texts));
            for text in [standard.replace('\n', " \r\n"), standard.replace("\n\n", "\n")] {
                let spacing = Spacing::of(&text, puzzle, &cases).unwrap();
                assert_eq!(spacing.write(puzzle, &cases), text);
            }
            assert!(Spacing::of(&format!("Title\n{standard}"), puzzle, &cases).is_none());
        }
    }
}
