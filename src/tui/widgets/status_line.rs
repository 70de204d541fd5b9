//! Where the user is, and how much is solved. A count that means nothing in a view is left out.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{LineGauge, Widget};

use crate::puzzle::ListLength;
use crate::puzzles::CONTEST_BOARD;
use crate::scene::Tone;
use crate::search::Count;
use crate::text::abridged;
use crate::tui::loaded_file::{LoadedFile, sign};
use crate::tui::state::State;
use crate::tui::tab::Tab;

const GAUGE_WIDTH: u16 = 11;

pub struct StatusLine<'a>(pub &'a State);

impl Widget for StatusLine<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let State { case_list: list, theme, .. } = self.0;
        let (solved, total) = (list.total(|file| file.solved), list.total(LoadedFile::cases));
        let progress = Span::styled(format!("solved {solved}/{total}"), theme.quiet());
        let mut fields = self.fields(usize::from(area.width) * 3 / 10);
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
    /// A count with more than so many `digits` is rounded.
    fn fields(&self, digits: usize) -> Vec<Span<'static>> {
        let State { case_list: list, playback, theme, overview, .. } = self.0;
        let mut fields = Vec::new();
        if let Some((editor, (_, file))) = self.0.editor().zip(self.0.selected()) {
            fields.push(Span::styled("editing", theme.accent()));
            fields.push(match file.error() {
                _ if editor.parsed != Some(editor.revision) => {
                    Span::styled("solving…", theme.quiet())
                }
                Some(_) => Span::styled("not valid", theme.tone(Tone::Bad)),
                None => Span::styled(file.label(0), theme.tone(Tone::Headline)),
            });
            let verdict = file.verdict(0).filter(|_| editor.parsed == Some(editor.revision));
            fields.extend(verdict.map(|verdict| {
                let tone = if verdict.is_failure() { Tone::Bad } else { Tone::Good };
                Span::styled(format!("{} {}", sign(verdict), verdict.name()), theme.tone(tone))
            }));
        } else if let Some((row, file)) = self.0.selected().filter(|(_, file)| file.cases() > 0) {
            fields.push(Span::raw(format!(
                "case {}/{}",
                file.cases().min(row.index + 1),
                file.cases()
            )));
        }
        if self.0.selected_case().is_some() && !overview.is_open {
            let solutions = playback.position.list.as_ref().filter(|list| list.known > Count::ZERO);
            if let Some(ListLength { known, more }) =
                solutions.filter(|_| playback.tab == Tab::Solution)
            {
                let number = known.clone().min(&playback.position.shown + 1_u8);
                let [number, known] =
                    [&number, known].map(|count| abridged(&count.to_string(), digits));
                fields.push(Span::raw(format!(
                    "solution {number}/{known}{}",
                    if *more { "+" } else { "" }
                )));
            }
            if let Some((animation, step)) =
                playback.animation().filter(|animation| animation.has_steps()).zip(playback.step())
            {
                fields.push(Span::raw(format!("step {step}/{}", animation.steps.end())));
            }
        }
        if list.files.iter().any(|file| file.parsed_output().is_some()) {
            let failed = list.total(|file| file.failures() + file.extras().len());
            fields.push(Span::styled(
                format!("failed {failed}"),
                theme.tone(if failed == 0 { Tone::Good } else { Tone::Bad }),
            ));
        }
        if let Some((_, file)) = self.0.selected() {
            let board = file.file().and_then(|file| file.puzzle.board());
            let board = board.filter(|&side| side != CONTEST_BOARD || file.chosen_board.is_some());
            fields.extend(
                board.map(|side| Span::styled(format!("board {side}×{side}"), theme.accent())),
            );
        }
        fields
    }
}
