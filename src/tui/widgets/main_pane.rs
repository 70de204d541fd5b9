//! The selected case: its tabs, banner, scene and timeline.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Tabs, Widget};

use super::run_pane::RunPane;
use super::timeline::Timeline;
use crate::judge::Verdict;
use crate::render::{SceneLayout, SceneWidget, prose};
use crate::scene::{Caption, Tone};
use crate::text::abridged;
use crate::tui::case_layout::CaseLayout;
use crate::tui::panes::LEAST_SCREEN;
use crate::tui::run_view::RunView;
use crate::tui::state::State;
use crate::tui::tab::Tab;
use crate::tui::workers::Output;

pub struct MainPane<'a>(pub &'a State, pub &'a CaseLayout<'a>);

impl Widget for MainPane<'_> {
    fn render(self, _: Rect, buffer: &mut Buffer) {
        let (Self(state, view), theme) = (&self, self.0.theme);
        theme.panel("").render(view.pane, buffer);
        self.draw_top_border(buffer);
        prose::write(
            buffer,
            view.banner_area,
            &prose::lines(&view.banner, view.banner_area.width, theme),
        );
        if let Some(run) = RunView::new(state, view.content) {
            return RunPane { view: &run, scroll: state.playback.position.scroll, theme }
                .render(view.content, buffer);
        }
        let Some(layout) = &view.layout else {
            return ask_for_room(state, view.pane.inner(Margin::new(1, 1)), buffer);
        };
        SceneWidget { scene: &view.scene, layout, theme }.render(view.pane, buffer);
        if let Some((animation, step)) = state.playback.animation().zip(state.playback.step())
            && !view.timeline.is_empty()
        {
            let timeline = Timeline { animation, step, theme };
            let bottom_border =
                Rect { y: view.pane.bottom() - 1, height: 1, ..view.pane.inner(Margin::new(2, 0)) };
            timeline.legend().right_aligned().render(bottom_border, buffer);
            timeline.render(view.timeline, buffer);
        }
    }
}

impl MainPane<'_> {
    fn draw_top_border(&self, buffer: &mut Buffer) {
        let (Self(state, view), theme) = (self, self.0.theme);
        let tabs = view.tabs();
        let area = tabs.iter().map(|&(_, area)| area).reduce(Rect::union).unwrap_or_default();
        let title = |&(tab, _): &(Tab, Rect)| match tab == state.playback.tab && !theme.has_colour()
        {
            true => format!("[{}]", tab.name()),
            false => format!(" {} ", tab.name()),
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
        let aside = self.aside();
        // A scrap of it would say nothing.
        if usize::from(room) >= aside.text.chars().count().min(12) + 2 && !aside.text.is_empty() {
            let text = format!(" {} ", prose::tail(&aside.text, usize::from(room) - 2));
            Line::from(Span::styled(text, theme.tone(aside.tone)))
                .right_aligned()
                .render(Rect { x: area.right(), width: room, ..area }, buffer);
        }
    }

    /// What is going on, or else what the sidebar would say, or else the output's verdict.
    fn aside(&self) -> Caption {
        let (state, playback) = (self.0, &self.0.playback);
        let Some((row, file)) = state.selected() else { return Tone::Quiet.caption("") };
        let source = match file.output() {
            _ if state.programs.len() > 1 => state.programs[state.program].clone(),
            Output::Read(_, Some(run)) => format!("ran {}", run.time()),
            _ if file.shown().is_jurys => "jury".to_owned(),
            Output::Read(output, None) => output.file_name().to_owned(),
            _ => String::new(),
        };
        match file.verdict(row.index) {
            _ if playback.position.is_playing => {
                Tone::Quiet.caption(format!("▶ {} a second", playback.speed()))
            }
            _ if state.is_waiting() && playback.scene().is_some() => {
                Tone::Quiet.caption("searching…")
            }
            _ if state.panes().sidebar.is_empty() && state.editor().is_none() => Tone::Quiet
                .caption(format!("{}: {}", file.name, abridged(&file.label(row.index), 16))),
            Some(Verdict::Ok) => Tone::Good.caption(format!("{source} ✓ ok")),
            _ => Tone::Quiet.caption(source),
        }
    }
}

/// Says what size the selected picture needs.
pub fn ask_for_room(state: &State, area: Rect, buffer: &mut Buffer) {
    let least = state
        .playback
        .scene()
        .map(|scene| SceneLayout::least_size(scene, state.theme))
        .unwrap_or_default();
    let (width, height) = (
        (least.columns as u16 + 4).max(LEAST_SCREEN.0),
        (least.rows as u16 + 5).max(LEAST_SCREEN.1),
    );
    let text = [Tone::Plain.caption(format!("Needs {width}×{height}; the terminal is too small."))];
    prose::write(buffer, area, &prose::lines(&text, area.width, state.theme));
}
