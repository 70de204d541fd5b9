//! The selected case: its tabs, banner, scene and timeline.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Tabs, Widget};
use unicode_width::UnicodeWidthStr;

use super::run_pane::RunPane;
use super::timeline::Timeline;
use crate::judge::FileVerdict;
use crate::render::{SceneLayout, SceneWidget, prose};
use crate::scene::{Caption, Tone};
use crate::text::counted;
use crate::tui::layout::{CaseLayout, MIN_SCREEN, Panes, RunView};
use crate::tui::model::{LoadedFile, State, Tab};

pub struct MainPane<'a>(pub &'a State, pub &'a CaseLayout<'a>);

impl Widget for MainPane<'_> {
    fn render(self, _: Rect, buffer: &mut Buffer) {
        let Self(state, view) = &self;
        let theme = self.0.theme;
        theme.panel("").render(view.pane, buffer);
        self.draw_top_border(buffer);
        let Some(layout) = &view.layout else {
            return ask_for_room(state, view.pane.inner(Margin::new(1, 1)), buffer);
        };
        SceneWidget { scene: &view.scene, layout, theme }.render(view.pane, buffer);
        if let Some(run) = RunView::new(state, view.content) {
            return RunPane { view: &run, scroll: state.playback.position.scroll, theme }
                .render(view.content, buffer);
        }
        if let Some((animation, step)) = state.playback.animation().zip(state.playback.step())
            && !view.timeline.is_empty()
        {
            let timeline = Timeline { animation, step, theme };
            timeline.legend().right_aligned().render(view.timeline_legend, buffer);
            timeline.render(view.timeline, buffer);
        }
    }
}

impl MainPane<'_> {
    fn draw_top_border(&self, buffer: &mut Buffer) {
        let Self(state, view) = self;
        let theme = self.0.theme;
        let tabs = view.tabs();
        let area = tabs.iter().map(|&(_, area)| area).reduce(Rect::union).unwrap_or_default();
        let title = |&(tab, _): &(Tab, Rect)| {
            if tab == state.playback.tab && !theme.has_colour() {
                format!("[{}]", tab.name())
            } else {
                format!(" {} ", tab.name())
            }
        };
        let selected = tabs.iter().position(|&(tab, _)| tab == state.playback.tab);
        Tabs::new(tabs.iter().map(title))
            .select(selected)
            .style(Style::reset())
            .highlight_style(theme.highlight())
            .divider("")
            .padding("", "")
            .render(area, buffer);

        let room = view.pane.right().saturating_sub(area.right() + 2);
        let aside = self.aside(usize::from(room).saturating_sub(2));
        // Omit the text if it would be cut to fewer than 12 columns.
        if usize::from(room) >= aside.text.chars().count().min(12) + 2 && !aside.text.is_empty() {
            let text = format!(" {} ", prose::tail(&aside.text, usize::from(room) - 2));
            Line::from(Span::styled(text, theme.tone(aside.tone)))
                .right_aligned()
                .render(Rect { x: area.right(), width: room, ..area }, buffer);
        }
    }

    /// The text at the right of the top border: the current activity, or else the file and answer
    /// if the sidebar is hidden, or else the output's source and verdict.
    fn aside(&self, width: usize) -> Caption {
        let state = self.0;
        let playback = &state.playback;
        let Some(file) = state.selected_file() else { return Tone::Quiet.caption("") };
        let case = state.selected_case();
        if playback.position.is_playing {
            return Tone::Quiet
                .caption(format!("▶ {} a second", counted(playback.speed(), "step")));
        }
        if state.is_picture_pending() && playback.scene().is_some() {
            return Tone::Quiet.caption("searching…");
        }
        if Panes::of(state).sidebar.is_empty() && state.editor().is_none() {
            let label = case.map_or_else(|| file.status(), |case| case.label());
            return Tone::Quiet.caption(format!("{}: {label}", file.name));
        }
        let source = file.loaded().map(|file| self.source_of_output(file)).unwrap_or_default();
        let verdict = file.loaded().and_then(|file| file.verdict(file.shown()));
        if verdict != Some(FileVerdict::Ok) {
            return Tone::Quiet.caption(source);
        }
        let with_source = format!("{source} ✓ ok");
        Tone::Good.caption(if with_source.width() <= width { &with_source } else { "✓ ok" })
    }

    fn source_of_output(&self, file: &LoadedFile) -> String {
        let State { programs, program, .. } = self.0;
        let shown = file.shown();
        match shown.run() {
            _ if programs.len() > 1 && file.shows_a_program() => programs[*program].name(),
            Some(run) => format!("ran {}", run.time()),
            None if shown.is_jurys => "jury's answer".to_owned(),
            None => shown.file_name().unwrap_or_default().to_owned(),
        }
    }
}

/// Says what size the selected picture needs.
pub fn ask_for_room(state: &State, area: Rect, buffer: &mut Buffer) {
    let least = state
        .playback
        .scene()
        .map(|scene| SceneLayout::min_size(scene, state.theme))
        .unwrap_or_default();
    let width = (least.columns as u16 + 4).max(MIN_SCREEN.width);
    let height = (least.rows as u16 + 5).max(MIN_SCREEN.height);
    let need = if state.screen.width < width {
        format!("{width} columns")
    } else {
        format!("{height} rows")
    };
    let text = [Tone::Plain.caption(format!("Needs {need}; the terminal is too small."))];
    prose::write(buffer, area, &prose::lines(&text, area.width, state.theme));
}
