//! The status line: the current case, solution and step, and how many cases are solved.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{LineGauge, Widget};

use crate::contract::ListLength;
use crate::judge::Verdict;
use crate::scene::Tone;
use crate::search::Count;
use crate::text::abridged;
use crate::tui::jobs::FilePart;
use crate::tui::model::{LoadedFile, Row, State, Tab, sign};

const GAUGE_WIDTH: u16 = 11;
const SOLVER: &str = "answer key ";

pub struct StatusLine<'a>(pub &'a State);

impl Widget for StatusLine<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let State { case_list: list, theme, .. } = self.0;
        let solved = list.total(|file| file.solved);
        let total = list.total(LoadedFile::cases);
        let mut fields = self.fields(usize::from(area.width) * 3 / 10);
        // Beside `failed`, a bare `solved` would read as the output's score.
        let is_ambiguous = !self.verdict_fields().is_empty();
        let used: usize = fields.iter().map(|field| field.width() + 2).sum();
        let mut progress = format!("solved {solved}/{total}");
        if is_ambiguous && used + SOLVER.len() + progress.len() <= area.width.into() {
            progress.insert_str(0, SOLVER);
        }
        let progress = Span::styled(progress, theme.quiet());
        // A number that is cut short would mislead, so a narrow line drops whole fields.
        let spare = |fields: &[Span<'_>]| {
            (area.width + 1)
                .checked_sub(fields.iter().map(|field| field.width().min(999) as u16 + 1).sum())
        };
        while spare(&fields).is_none() {
            fields.pop();
        }
        let spare = spare(&fields).and_then(|spare| spare.checked_sub(progress.width() as u16 + 1));
        let gap = (1 + usize::from(spare.unwrap_or(0)) / fields.len().max(1)).min(3);
        let spare = spare.map(|spare| spare.saturating_sub(((gap - 1) * fields.len()) as u16));
        Line::from_iter(fields.into_iter().flat_map(|field| [field, " ".repeat(gap).into()]))
            .render(area, buffer);

        let Some(spare) = spare else { return };
        let width =
            progress.width() as u16 + if solved < total { spare.min(GAUGE_WIDTH) } else { 0 };
        let area = Rect { x: area.right() - width, width, ..area };
        if solved == total {
            return progress.render(area, buffer);
        }
        LineGauge::default()
            .label(progress)
            .ratio(solved as f64 / total as f64)
            .filled_symbol("━")
            .filled_style(theme.accent())
            .unfilled_style(theme.quiet())
            .render(area, buffer);
    }
}

impl StatusLine<'_> {
    /// The fields on the left of the line. A count with more than `digits` digits is rounded.
    fn fields(&self, digits: usize) -> Vec<Span<'static>> {
        let state = self.0;
        let mut fields = if state.editor().is_some() {
            self.draft_fields()
        } else {
            self.case_field().into_iter().collect::<Vec<_>>()
        };
        if state.selected_case().is_some() && !state.is_in_overview() {
            fields.extend(self.playback_fields(digits));
        }
        fields.extend(self.verdict_fields());
        if let Some(file) = state.selected_file()
            && let Some(board) = file.loaded().and_then(|loaded| loaded.puzzle().board())
            && (!board.is_the_contests || file.has_changed_board)
        {
            fields.push(Span::styled(format!("board {}", board.size), state.theme.accent()));
        }
        fields
    }

    fn draft_fields(&self) -> Vec<Span<'static>> {
        let state = self.0;
        let theme = state.theme;
        let mut fields = vec![Span::styled("editing", theme.accent())];
        match state.selected_case() {
            _ if state.is_loading(state.focus().file, FilePart::Input) => {
                fields.push(Span::styled("solving…", theme.quiet()));
            }
            None => fields.push(Span::styled("not valid", theme.tone(Tone::Bad))),
            Some(case) => {
                fields.push(Span::styled(case.label(), theme.tone(Tone::Headline)));
                let shown = case.file.shown();
                if let Some(verdict) =
                    case.file.verdict(shown).filter(|_| case.file.has_run_failed())
                {
                    fields
                        .push(Span::styled(format!("✗ {}", verdict.name()), theme.tone(Tone::Bad)));
                } else if let Some(verdict) = case.verdict() {
                    let tone = if verdict == Verdict::Ok { Tone::Good } else { Tone::Bad };
                    let text = format!("{} {}", sign(verdict), verdict.name());
                    fields.push(Span::styled(text, theme.tone(tone)));
                }
            }
        }
        fields
    }

    fn case_field(&self) -> Option<Span<'static>> {
        let (number, cases) = match self.0.selected_row()? {
            Row::Case(case) => (case.number(), case.file.cases()),
            Row::Status(file) => (file.cases(), file.cases()),
        };
        (cases > 0).then(|| Span::raw(format!("case {number}/{cases}")))
    }

    fn playback_fields(&self, digits: usize) -> Vec<Span<'static>> {
        let playback = &self.0.playback;
        let mut fields = Vec::new();
        if let Some(ListLength { known, more }) = &playback.position.list
            && *known > Count::ZERO
            && playback.tab == Tab::Solution
        {
            let number = abridged(known.clone().min(&playback.position.shown + 1_u8), digits);
            let more = if *more { ", maybe more" } else { "" };
            fields.push(Span::raw(format!("solution {number}/{}{more}", abridged(known, digits))));
        }
        if let Some((animation, step)) = playback.animation().zip(playback.step())
            && animation.has_steps()
        {
            fields.push(Span::raw(format!("step {step}/{}", animation.steps.end())));
        }
        fields
    }

    fn verdict_fields(&self) -> Vec<Span<'static>> {
        let State { case_list: list, theme, .. } = self.0;
        if list.loaded_files().all(|file| file.shown().submission().is_none()) {
            return Vec::new();
        }
        // The smallest input only repeats a failure of the user's files.
        let files = list.loaded_files().filter(|file| !self.0.is_smallest_input(file.handle.id));
        let failed: usize =
            files.map(|file| file.failures() + file.extras(file.shown()).len()).sum();
        let tone = if failed == 0 { Tone::Good } else { Tone::Bad };
        let mut fields = vec![Span::styled(format!("failed {failed}"), theme.tone(tone))];
        let unjudged = list.total(|file| file.shown().tally.count(Verdict::Undecided));
        if unjudged > 0 {
            fields.push(Span::styled(format!("unjudged {unjudged}"), theme.tone(Tone::Bad)));
        }
        fields
    }
}
