//! The last line: a prompt, or else a notice or the hints, which end in the key that quits.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::render::{Theme, prose};
use crate::scene::{Animation, Tone};
use crate::text::printable;
use crate::tui::case_layout::CaseLayout;
use crate::tui::editor::EditAction;
use crate::tui::hints::{HINTS, Hint, When};
use crate::tui::keys::Key;
use crate::tui::loaded_file::LoadedFile;
use crate::tui::prompt::Prompt;
use crate::tui::state::{Overlay, State};
use crate::tui::tab::Tab;

/// The view is `None` in the overview.
pub struct HintLine<'a>(pub &'a State, pub Option<&'a CaseLayout<'a>>);

impl Widget for HintLine<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (state, width) = (self.0, usize::from(area.width));
        if let Overlay::Prompt(prompt) = &state.overlay {
            return prompt_line(prompt, width, state.theme).render(area, buffer);
        }
        if matches!(state.overlay, Overlay::Quitting) {
            let question = Span::styled("Quit with unsaved edits?  ", state.theme.tone(Tone::Bad));
            let answers = [("x", " save  "), ("esc", " stay  "), ("q", " quit")];
            let answers =
                answers.map(|(key, word)| [Span::styled(key, state.theme.accent()), word.into()]);
            return Line::from_iter([question].into_iter().chain(answers.into_iter().flatten()))
                .render(area, buffer);
        }
        // While editing, a letter may be a cell's.
        let is_free = |key: Key| {
            state
                .editor()
                .is_none_or(|editor| EditAction::of(key, editor.puzzle, &editor.draft).is_none())
        };
        let mut hints = Vec::from_iter(
            HINTS.iter().filter(|hint| self.applies(hint.when) && !hint.keys(is_free).is_empty()),
        );
        let line = |hints: &[&Hint]| {
            let spans = hints.iter().flat_map(|hint| {
                [
                    Span::raw("  "),
                    Span::styled(hint.keys(is_free), state.theme.accent()),
                    Span::raw(format!(" {}", hint.word)),
                ]
            });
            Line::from_iter(spans.skip(1))
        };
        let room = if state.notice.is_some() { 0 } else { width };
        while hints.len() > 1 && line(&hints).width() > room {
            hints.remove((0..hints.len()).min_by_key(|&index| hints[index].worth).unwrap_or(0));
        }
        let mut line = line(&hints);
        if let Some(notice) = &state.notice {
            let text =
                prose::clipped(notice.text.as_str().into(), width.saturating_sub(line.width() + 2));
            line.spans.insert(0, Span::styled(format!("{text}  "), state.theme.tone(notice.tone)));
        }
        line.render(area, buffer);
    }
}

impl HintLine<'_> {
    fn applies(&self, when: When) -> bool {
        let Self(state, view) = self;
        let layout = view.and_then(|view| view.layout.as_ref());
        match when {
            When::Always => true,
            When::Editing => state.editor().is_some(),
            _ if state.editor().is_some() => false,
            When::Failing => state.case_list.total(LoadedFile::failures) > 0,
            When::Comparing => state.programs.len() > 1,
            When::InOverview => view.is_none(),
            _ if view.is_none() => false,
            When::OnCase => true,
            When::Scrolling => state.playback.tab == Tab::Run,
            When::Stepping => state.playback.animation().is_some_and(Animation::has_steps),
            When::Listing => {
                state.playback.tab == Tab::Solution
                    && state.playback.animation().is_some_and(Animation::has_steps)
            }
            When::Searching => state.playback.tab == Tab::Search,
            When::Zoomed => layout.is_some_and(|layout| layout.zoom > 0),
            When::Reduced => {
                layout.is_some_and(|layout| layout.zoom > 0 || layout.is_too_small_to_read())
            }
            When::PanelsHidden => view.zip(layout).is_some_and(|(view, layout)| {
                layout.zoom == 0 && layout.panels.len() < view.scene.panels.len()
            }),
        }
    }
}

fn prompt_line(prompt: &Prompt, width: usize, theme: Theme) -> Line<'static> {
    let (label, (before, after)) = (prompt.question.label(), prompt.around_cursor());
    let mut after = after.chars();
    Line::from(vec![
        Span::styled(label, theme.accent()),
        Span::raw(prose::tail(&printable(before), width.saturating_sub(label.len() + 1))),
        Span::raw(printable(after.next().unwrap_or(' ').to_string())).reversed(),
        Span::raw(printable(after.as_str())),
        Span::styled(format!("  {}", printable(prompt.choices.join("  "))), theme.quiet()),
    ])
}
