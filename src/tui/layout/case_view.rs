//! What the main pane holds for the selected case, and where: shared by drawing and by the mouse.

use std::borrow::Cow;

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::banner::banner;
use super::panes::Panes;
use crate::render::{Frame, SceneLayout, SceneOptions};
use crate::scene::{Caption, Scene, Tone};
use crate::search::SearchProgress;
use crate::text::sentence;
use crate::tui::jobs::Output;
use crate::tui::model::{CaseView, Content, OpenFile, Progress, Row, State, Tab};

pub struct CaseLayout<'a> {
    /// The picture, or the words that stand in for it.
    pub scene: Cow<'a, Scene>,
    /// `None` if there is no room for the picture.
    pub layout: Option<SceneLayout>,
    pub pane: Rect,
    /// Between the heading and the timeline.
    pub content: Rect,
    pub timeline: Rect,
    tabs: &'static [Tab],
    current_tab: Tab,
}

impl<'a> CaseLayout<'a> {
    pub fn new(state: &'a State) -> Self {
        let area = Panes::of(state).main;
        let playback = &state.playback;
        let scene = match (words(state), playback.scene()) {
            (None, Some(scene)) => Cow::Borrowed(scene),
            (words, _) => {
                let caption = words.unwrap_or_else(|| solving(state));
                Cow::Owned(Scene { caption, ..Scene::default() })
            }
        };
        let mut banner = state.selected_row().map_or(Vec::new(), |row| banner(row, playback.tab));
        // The heading then says where the run stopped.
        if state.shown_explanation().is_some_and(|known| known.stopping_case().is_some()) {
            banner.clear();
        }
        if state.awaits_explanation() {
            banner.insert(0, Tone::Quiet.caption("Looking for the cause…"));
        }
        let is_tall = area.height >= 30;
        let animation = playback
            .animation()
            .filter(|animation| animation.has_steps() && !scene.boards.is_empty());
        let bottom_lines =
            animation.map_or(0, |_| if is_tall { 2 } else { u16::from(area.height >= 16) });
        let caption_lines = match playback.tab {
            _ if animation.is_none_or(|animation| animation.is_series) => None,
            Tab::Search => Some(if is_tall { 3 } else { 2 }),
            // Two boards fill the pane's width, so one line holds what is said of them.
            Tab::Solution if scene.boards.len() > 1 => Some(1),
            Tab::Input | Tab::Solution | Tab::Output | Tab::Run => Some(2),
        };
        let options = SceneOptions {
            theme: state.theme,
            viewport: playback.position.viewport,
            first_panel: playback.first_panel,
            max_pitch: 10,
            caption_lines,
            frame: Some(Frame { bottom_lines }),
        };
        let layout = SceneLayout::new(&scene, &banner, area, options);
        let pane = layout.as_ref().map_or(area, |layout| layout.pane);
        let top = layout.as_ref().map_or(0, |layout| layout.heading_area.height);
        let lines =
            [Constraint::Length(top), Constraint::Fill(1), Constraint::Length(bottom_lines)];
        let [_, content, timeline] = pane.inner(Margin::new(2, 1)).layout(&Layout::vertical(lines));
        let tabs = state.tabs();
        Self { scene, layout, pane, content, timeline, tabs, current_tab: playback.tab }
    }

    /// The tabs on the pane's top border; only the current one if it is narrow.
    pub fn tabs(&self) -> Vec<(Tab, Rect)> {
        let width = |tab: &Tab| tab.name().len() as u16 + 2;
        let all_fit = self.tabs.iter().map(width).sum::<u16>() + 3 <= self.pane.width;
        let tabs = Vec::from_iter(
            self.tabs.iter().copied().filter(|&tab| all_fit || tab == self.current_tab),
        );
        let line = Rect { height: 1, ..self.pane }.inner(Margin::new(1, 0));
        let areas = Layout::horizontal(tabs.iter().map(width).map(Constraint::Length)).split(line);
        tabs.into_iter().zip(areas.iter().copied()).collect()
    }
}

/// What to say while there is no picture yet.
fn solving(state: &State) -> Vec<Caption> {
    let mut words = vec![Tone::Quiet.caption("Solving…")];
    match state.selected_case().map(|case| case.progress) {
        Some(Progress::Solving(known)) if *known != SearchProgress::Started => {
            words.push(Tone::Plain.caption(format!("So far, {known}.")));
            words.push(Tone::Quiet.caption("Leaving this case stops its search."));
        }
        Some(Progress::Panicked(message)) => {
            words = vec![Tone::Bad.caption(format!("The solver failed on this case: {message}"))];
        }
        _ => {}
    }
    words
}

/// What to say where there will be no picture.
fn words(state: &State) -> Option<Vec<Caption>> {
    match state.selected_row() {
        Some(Row::Case(case)) => words_for_output(state, case),
        Some(Row::Status(file)) => Some(words_for_status(file)),
        None if state.case_list.filter().is_empty() => Some(vec![Tone::Quiet.caption("Reading…")]),
        None => Some(vec![Tone::Quiet.caption("No case matches. Esc clears the filter.")]),
    }
}

fn words_for_status(file: &OpenFile) -> Vec<Caption> {
    match file.error() {
        Some(error) if file.editor.is_some() => vec![
            Tone::Bad.caption("The draft is not a valid case."),
            Tone::Plain.caption(sentence(&error.message)),
        ],
        Some(error) => {
            let mut words = vec![
                Tone::Bad.caption(&error.location),
                Tone::Plain.caption(&error.message),
                Tone::Plain.caption(""),
            ];
            words.extend(error.excerpt.iter().flatten().map(|line| Tone::Plain.caption(line)));
            words
        }
        None if matches!(file.content, Content::Reading) => vec![Tone::Quiet.caption("Reading…")],
        None => vec![Tone::Plain.caption("This file has no cases.")],
    }
}

/// `None` unless the view is about an output and there is none to draw.
fn words_for_output(state: &State, case: CaseView<'_>) -> Option<Vec<Caption>> {
    let tab = state.playback.tab;
    if !matches!(tab, Tab::Output | Tab::Run) {
        return None;
    }
    if !case.file.is_judged {
        let board = state.puzzles.named(case.file.puzzle().spec().name)?.board()?.size;
        let text = format!("Outputs are judged only on {board}, the board that you started with.");
        return Some(vec![Tone::Plain.caption(text)]);
    }
    match case.file.shown().output {
        Output::Read(_) if tab == Tab::Output => None,
        Output::None => Some(vec![
            Tone::Plain.caption("No output is loaded for this file. To check one:"),
            Tone::Plain.caption(""),
            Tone::Plain.caption("  tilescope INPUT --output FILE"),
            Tone::Plain.caption("  tilescope INPUT -- PROGRAM..."),
            Tone::Plain.caption(""),
            Tone::Plain.caption("or save it beside the input, as NAME.out or NAME.ans."),
        ]),
        _ => Some(Vec::new()),
    }
}
