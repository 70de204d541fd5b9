//! What the main pane holds for the selected case, and where: shared by drawing and by the mouse.

use std::borrow::Cow;

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::banner::banner;
use super::panes::Panes;
use super::sidebar::SidebarLayout;
use crate::render::{PaneBorder, SceneLayout, SceneOptions, TextLines};
use crate::scene::{Animation, Caption, Scene, Tone};
use crate::search::SearchProgress;
use crate::text::sentence;
use crate::tui::jobs::{FilePart, Output};
use crate::tui::model::{CaseProgress, CaseView, Content, OpenFile, Row, State, Tab};

const NO_OUTPUT: [&str; 5] = [
    "This file has no output yet. To check one:",
    "",
    "  paste it, or drop its file here;",
    "  press o, and give its path; or",
    "  press !, and give a source or a command to run.",
];

pub struct CaseLayout<'a> {
    /// The picture, or the words that stand in for it.
    pub scene: Cow<'a, Scene>,
    /// `None` if there is no room for the picture.
    pub layout: Option<SceneLayout>,
    /// Shortened while a panel is shown below it.
    pub sidebar: SidebarLayout,
    pub pane: Rect,
    /// The inside of the pane, below the heading.
    pub content: Rect,
    /// The timeline and its legend are on the pane's bottom border, and may be empty.
    pub timeline: Rect,
    pub timeline_legend: Rect,
    tabs: &'static [Tab],
    current_tab: Tab,
}

impl<'a> CaseLayout<'a> {
    pub fn new(state: &'a State) -> Self {
        let panes = Panes::of(state);
        let playback = &state.playback;
        let scene = match (words(state), playback.scene()) {
            (None, Some(scene)) => Cow::Borrowed(scene),
            (words, _) => {
                let caption = words.unwrap_or_else(|| solving(state));
                Cow::Owned(Scene { caption, ..Scene::default() })
            }
        };
        let mut banner = state.selected_row().map_or(Vec::new(), |row| banner(state, row));
        if state.awaits_explanation() {
            let run = match state.explanations.run {
                run @ 1.. if state.explanations.pending.is_some() => format!(" Run {run}."),
                _ => String::new(),
            };
            banner.insert(0, Tone::Quiet.caption(format!("Looking for the cause…{run}")));
        }
        let options = SceneOptions {
            theme: state.theme,
            viewport: playback.position.viewport,
            first_panel: playback.first_panel,
            max_pitch: 10,
            text_lines: TextLines { above: 2, below: 2 },
            frame: Some(PaneBorder { spare: panes.spare() }),
        };
        let layout = SceneLayout::new(&scene, &banner, panes.main, options);
        let pane = layout.as_ref().map_or(panes.main, |layout| layout.pane);
        let top = layout.as_ref().map_or(0, |layout| layout.heading_area.height);
        let lines = Layout::vertical([Constraint::Length(top), Constraint::Fill(1)]);
        let [_, content] = pane.inner(Margin::new(2, 1)).layout(&lines);

        let mut sidebar = panes.sidebar;
        let mut panels = layout.iter().flat_map(|layout| &layout.panels);
        if panels.any(|panel| panel.area == panes.spare()) {
            sidebar.height -= panes.spare().height;
        }
        let sidebar = SidebarLayout::new(state, sidebar);
        let [timeline, timeline_legend] = place_timeline(playback.animation(), pane);
        let (tabs, current_tab) = (state.tabs(), playback.tab);
        Self { scene, layout, sidebar, pane, content, timeline, timeline_legend, tabs, current_tab }
    }

    /// The tabs on the pane's top border; only the current one if it is narrow.
    pub fn tabs(&self) -> Vec<(Tab, Rect)> {
        let width = |tab: &Tab| tab.name().len() as u16 + 2;
        let all_fit = self.tabs.iter().map(width).sum::<u16>() + 3 <= self.pane.width;
        let tabs: Vec<_> =
            self.tabs.iter().copied().filter(|&tab| all_fit || tab == self.current_tab).collect();
        let line = Rect { height: 1, ..self.pane }.inner(Margin::new(1, 0));
        let areas = Layout::horizontal(tabs.iter().map(width).map(Constraint::Length)).split(line);
        tabs.into_iter().zip(areas.iter().copied()).collect()
    }
}

fn place_timeline(animation: Option<&Animation>, pane: Rect) -> [Rect; 2] {
    /// The width of ` ┃ solution  × dead end `.
    const LEGEND_WIDTH: u16 = 24;
    let Some(animation) = animation.filter(|animation| animation.has_steps()) else {
        return [Rect::ZERO; 2];
    };
    let border = Rect { y: pane.bottom().saturating_sub(1), height: 1, ..pane };
    let has_marks = !animation.key_steps.is_empty() && pane.width >= 2 * LEGEND_WIDTH;
    let widths =
        [Constraint::Fill(1), Constraint::Length(if has_marks { LEGEND_WIDTH } else { 0 })];
    border.inner(Margin::new(2, 0)).layout(&Layout::horizontal(widths))
}

/// The text shown until the picture is ready.
fn solving(state: &State) -> Vec<Caption> {
    let mut words = vec![Tone::Quiet.caption("Solving…")];
    match state.selected_case().map(|case| case.progress) {
        Some(CaseProgress::Solving(known)) if *known != SearchProgress::Started => {
            words.push(Tone::Plain.caption(format!("So far, {known}.")));
            words.push(Tone::Quiet.caption("Leaving this case stops its search."));
        }
        Some(CaseProgress::Panicked(message)) => {
            words = vec![Tone::Bad.caption(format!("The solver failed on this case: {message}"))];
        }
        _ => {}
    }
    words
}

/// The text shown in place of a picture. `None` if the view has a picture or will get one.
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

/// The text for the Output or Run view when it has no picture. `None` otherwise.
fn words_for_output(state: &State, case: CaseView<'_>) -> Option<Vec<Caption>> {
    let tab = state.playback.tab;
    if !matches!(tab, Tab::Output | Tab::Run) {
        return None;
    }
    if !case.file.is_judged {
        let board = state.puzzles.by_name(case.file.puzzle().spec().name)?.board()?.size;
        let text = format!("Outputs are judged only on {board}, the board that you started with.");
        return Some(vec![Tone::Plain.caption(text)]);
    }
    match &case.file.shown().output {
        Output::Read(_) if tab == Tab::Output => None,
        Output::None if state.is_loading(case.id().file, FilePart::Output) => Some(Vec::new()),
        Output::None => Some(NO_OUTPUT.map(|line| Tone::Plain.caption(line)).into()),
        Output::Unavailable(problem) if tab == Tab::Output => {
            let lines = [""].into_iter().chain(problem.details.iter().map(String::as_str));
            Some(
                lines
                    .take(state.screen.height.into())
                    .map(|line| Tone::Plain.caption(line))
                    .collect(),
            )
        }
        _ => Some(Vec::new()),
    }
}
