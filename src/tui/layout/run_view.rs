//! What the Run view holds, and where: shared by drawing and by scrolling.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::judge::printable_lines;
use crate::render::prose;
use crate::scene::{Caption, Tone};
use crate::text::sentence;
use crate::tui::jobs::Output;
use crate::tui::model::{State, Tab};

pub struct RunView {
    pub summary: Vec<Caption>,
    pub summary_area: Rect,
    pub texts: Vec<TextPanel>,
}

/// A titled panel whose lines are already wrapped to its width.
pub struct TextPanel {
    pub title: &'static str,
    pub lines: Vec<(String, Tone)>,
    pub area: Rect,
}

impl TextPanel {
    fn new(
        title: &'static str,
        lines: impl IntoIterator<Item = (impl AsRef<str>, Tone)>,
        area: Rect,
    ) -> Self {
        let width = usize::from(area.width).saturating_sub(3).max(1);
        let mut wrapped = Vec::new();
        for (line, tone) in lines {
            wrapped.extend(
                prose::wrap(line.as_ref(), width).into_iter().map(|part| (part.into_owned(), tone)),
            );
        }
        Self { title, lines: wrapped, area }
    }

    pub fn max_scroll(&self) -> usize {
        self.lines.len().saturating_sub(usize::from(self.area.height).saturating_sub(2))
    }
}

impl RunView {
    /// `None` unless the Run tab is shown and the selected case has a run or an unavailable output.
    pub fn new(state: &State, area: Rect) -> Option<Self> {
        let case = state.selected_case().filter(|_| state.playback.tab == Tab::Run)?;
        if let Output::Unavailable(problem) = &case.file.shown().output {
            let lines = problem.details.iter().map(|line| (line, Tone::Plain));
            let messages = TextPanel::new("The compiler's messages", lines, area);
            let texts = if problem.details.is_empty() { Vec::new() } else { vec![messages] };
            return Some(Self { summary: Vec::new(), summary_area: Rect::ZERO, texts });
        }
        let run = case.file.shown().run()?;
        let tone = if run.failed() { Tone::Bad } else { Tone::Headline };
        let summary = vec![tone.caption(sentence(&run.to_string()))];

        let warnings = if case.file.failures() > 0 { &run.warnings[..] } else { &[] };
        let error = state.explanation().and_then(|explanation| explanation.error.as_ref());
        let checked = error.and_then(|error| error.checked.as_ref());
        let errors = checked.map_or(&run.errors, |checked| &checked.errors);
        let printed = printable_lines(case.printed());
        let expected = state.result_of(case.id()).map_or(&[][..], |result| &result.expected);
        let most = if errors.is_empty() && warnings.is_empty() {
            area.height.saturating_sub(4)
        } else {
            area.height * 3 / 5
        };
        let height = (printed.len().max(expected.len()).min(999) as u16 + 2).min(most);
        let lines = [
            Constraint::Length(prose::height(&summary, area.width)),
            Constraint::Length(height),
            Constraint::Fill(1),
        ];
        let [summary_area, outputs, errors_area] = area.layout(&Layout::vertical(lines));
        let [left, right] = outputs.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        // Many pictures are valid, so for a picture only the first line is compared.
        let is_count = case.file.puzzle().spec().output.is_count;
        let is_wrong = |index: usize, line: &String| {
            case.has_failed() && (is_count || index == 0) && !expected.contains(line)
        };
        let printed = printed.iter().enumerate().map(|(index, line)| {
            (line, if is_wrong(index, line) { Tone::Bad } else { Tone::Plain })
        });
        let title = if is_count { "Expected" } else { "One right output" };
        let texts = vec![
            TextPanel::new("Printed", printed, left),
            TextPanel::new(title, expected.iter().map(|line| (line, Tone::Plain)), right),
            TextPanel::new(
                if checked.is_some() {
                    "What a build with checks reports"
                } else if warnings.is_empty() {
                    "Standard error, of the whole run"
                } else {
                    "The compiler's warnings; standard error"
                },
                (warnings.iter().map(|line| (line, Tone::Guess)))
                    .chain(errors.iter().map(|line| (line, Tone::Plain))),
                errors_area,
            ),
        ];
        Some(Self { summary, summary_area, texts })
    }

    pub fn max_scroll(&self) -> usize {
        self.texts.iter().map(TextPanel::max_scroll).max().unwrap_or(0)
    }
}
