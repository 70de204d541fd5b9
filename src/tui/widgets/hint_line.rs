//! The last line: a prompt, or else a notice or the hints, which end in the key that quits.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::render::{Theme, prose};
use crate::scene::{Animation, Caption, Tone};
use crate::text::printable;
use crate::tui::keymap::{Hint, Key, Keymap, QUIT_QUESTION, When};
use crate::tui::layout::CaseLayout;
use crate::tui::model::{LoadedFile, Overlay, Prompt, State, Tab};

pub struct HintLine<'a> {
    pub state: &'a State,
    /// `None` in the overview.
    pub view: Option<&'a CaseLayout<'a>>,
}

impl Widget for HintLine<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let state = self.state;
        let width = usize::from(area.width);
        let line = match &state.overlay {
            Overlay::Prompt(prompt) => prompt_line(prompt, width, state.theme),
            Overlay::QuitQuestion => {
                let question = Tone::Bad.caption("Quit with unsaved edits?");
                self.after(&question, self.hints(&QUIT_QUESTION, |_| true, width), width)
            }
            Overlay::None | Overlay::Help(_) | Overlay::Rules(_) => {
                let is_free = |key: Key| !state.types_a_cell(key);
                match &state.notice {
                    Some(notice) => {
                        self.after(notice, self.hints(state.mode_keymap(), is_free, 0), width)
                    }
                    None => self.hints(state.mode_keymap(), is_free, width),
                }
            }
        };
        line.render(area, buffer);
    }
}

impl HintLine<'_> {
    /// As many of the keymap's hints as fit in `width`, and at least one.
    fn hints(&self, keymap: &Keymap, is_free: impl Fn(Key) -> bool, width: usize) -> Line<'static> {
        let useful = keymap.hints.iter().filter(|hint| self.is_true(hint.when));
        let mut hints: Vec<_> =
            useful.filter_map(|hint| Some((hint.keys(keymap, &is_free)?, hint))).collect();
        let line = |hints: &[(String, &Hint)]| {
            let spans = hints.iter().flat_map(|(keys, hint)| {
                let keys = Span::styled(keys.clone(), self.state.theme.accent());
                [Span::raw("  "), keys, Span::raw(format!(" {}", hint.word))]
            });
            Line::from_iter(spans.skip(1))
        };
        while hints.len() > 1
            && line(&hints).width() > width
            && let Some(least) = (0..hints.len()).min_by_key(|&index| hints[index].1.priority)
        {
            hints.remove(least);
        }
        line(&hints)
    }

    /// Prepends `message` to `hints`, clipped so that both fit in `width`.
    fn after(&self, message: &Caption, mut hints: Line<'static>, width: usize) -> Line<'static> {
        let room = width.saturating_sub(hints.width() + 2);
        let text = prose::clipped(message.text.as_str().into(), room);
        hints
            .spans
            .insert(0, Span::styled(format!("{text}  "), self.state.theme.tone(message.tone)));
        hints
    }

    fn is_true(&self, when: When) -> bool {
        let playback = &self.state.playback;
        let has_steps = playback.animation().is_some_and(Animation::has_steps);
        let layout = self.view.and_then(|view| view.layout.as_ref());
        match when {
            When::Always => true,
            When::CaseHasFailed => self.state.case_list.total(LoadedFile::failures) > 0,
            When::SeveralPrograms => self.state.programs.len() > 1,
            When::SeveralFiles => self.state.case_list.files.len() > 1,
            When::HasOwnColouring => {
                let case = self.state.selected_case().filter(|_| playback.tab == Tab::Solution);
                case.is_some_and(|case| case.file.puzzle().spec().own_colouring.is_some())
            }
            When::HasSteps => has_steps,
            When::SmallestInputIsLast => {
                let state = self.state;
                let last = state.case_list.rows().last();
                self.is_true(When::HasSmallestInput)
                    && last.is_some_and(|row| state.is_smallest_input(row.file))
                    && state
                        .case_list
                        .selected()
                        .is_some_and(|row| !state.is_smallest_input(row.file))
            }
            When::HasSmallestInput => {
                self.state.shown_explanation().is_some_and(|known| known.smallest.is_some())
            }
            When::HasSolutions => playback.tab == Tab::Solution && has_steps,
            When::InSearchView => playback.tab == Tab::Search,
            When::HasMethods => playback.tab == Tab::Search && self.state.has_search_methods(),
            When::Zoomed => layout.is_some_and(|layout| layout.zoom > 0),
            When::ZoomWouldHelp => {
                layout.is_some_and(|layout| layout.zoom > 0 || layout.is_too_small_to_read())
            }
            When::PanelsHidden => self.view.zip(layout).is_some_and(|(view, layout)| {
                layout.zoom == 0 && layout.panels.len() < view.scene.panels.len()
            }),
        }
    }
}

fn prompt_line(prompt: &Prompt, width: usize, theme: Theme) -> Line<'static> {
    let label = prompt.label();
    let (before, after) = prompt.around_cursor();
    let mut after = after.chars();
    Line::from(vec![
        Span::styled(label, theme.accent()),
        Span::raw(prose::tail(&printable(before), width.saturating_sub(label.len() + 1))),
        Span::raw(printable(after.next().unwrap_or(' ').to_string())).reversed(),
        Span::raw(printable(after.as_str())),
        Span::styled(format!("  {}", printable(prompt.help())), theme.quiet()),
    ])
}
