//! What the main pane holds for the selected case, and where: shared by drawing and by the mouse.

use std::borrow::Cow;

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::banner::{file_banner, jury_caption};
use super::progress::Progress;
use super::state::State;
use super::tab::Tab;
use super::workers::Output;
use crate::render::{FrameLines, SceneLayout, SceneOptions, prose};
use crate::scene::{Caption, Scene, Tone};
use crate::search::SearchProgress;
use crate::text::sentence;

pub struct CaseLayout<'a> {
    /// The picture, or the words that stand in for it.
    pub scene: Cow<'a, Scene>,
    /// `None` if there is no room for the picture.
    pub layout: Option<SceneLayout>,
    pub pane: Rect,
    /// What must be known in any view: the verdict, and any trouble with the file.
    pub banner: Vec<Caption>,
    pub banner_area: Rect,
    /// Between the banner and the timeline.
    pub content: Rect,
    pub timeline: Rect,
    tabs: &'static [Tab],
    current_tab: Tab,
}

impl<'a> CaseLayout<'a> {
    pub fn new(state: &'a State) -> Self {
        let (area, playback) = (state.panes().main, &state.playback);
        let scene = match (words(state), playback.scene()) {
            (None, Some(scene)) => Cow::Borrowed(scene),
            (words, _) => {
                let caption = words.unwrap_or_else(|| solving(state));
                Cow::Owned(Scene { caption, ..Scene::default() })
            }
        };
        let mut banner = Vec::new();
        if let Some((row, file)) = state.selected() {
            let failure = file
                .judgement(file.shown(), row.index)
                .filter(|judgement| judgement.verdict.is_failure() && !file.shown().is_jurys);
            banner.extend(
                failure.filter(|_| playback.tab != Tab::Output).map(|failure| failure.caption()),
            );
            banner.extend(jury_caption(file, row.index, playback.tab));
            banner.extend(file_banner(file, playback.tab));
            let lookahead = file.lookahead(row.index).filter(|_| playback.tab == Tab::Solution);
            banner.extend(lookahead.and_then(|lookahead| lookahead.caption(file.file()?.puzzle)));
        }
        let is_tall = area.height >= 30;
        let animation = playback
            .animation()
            .filter(|animation| animation.has_steps() && !scene.boards.is_empty());
        let bottom =
            animation.map_or(0, |_| if is_tall { 2 } else { u16::from(area.height >= 16) });
        let caption_lines = match playback.tab {
            Tab::Search | Tab::Output => 3,
            Tab::Input | Tab::Solution | Tab::Run => 2,
        };
        let lay_out = |top: u16| {
            let frame = Some(FrameLines { top, bottom });
            let (viewport, first_panel) = (playback.position.viewport, playback.first_panel);
            SceneLayout::new(
                &scene,
                area,
                SceneOptions {
                    theme: state.theme,
                    viewport,
                    first_panel,
                    largest_pitch: 10,
                    caption_lines,
                    frame,
                },
            )
        };
        let lines = |width: u16| {
            let most = if is_tall || matches!(playback.tab, Tab::Output | Tab::Run) {
                area.height / 3
            } else {
                banner.len().max(if playback.tab == Tab::Search { 1 } else { 2 }) as u16
            };
            prose::lines(&banner, width.saturating_sub(4), state.theme).len().min(most.into())
                as u16
        };
        // How the banner wraps depends on the pane that the panels leave.
        let top = if banner.is_empty() {
            0
        } else {
            lines(lay_out(lines(area.width)).map_or(area, |layout| layout.pane).width)
        };
        let layout = lay_out(top);
        let pane = layout.as_ref().map_or(area, |layout| layout.pane);
        let lines = [Constraint::Length(top), Constraint::Fill(1), Constraint::Length(bottom)];
        let [banner_area, content, timeline] =
            pane.inner(Margin::new(2, 1)).layout(&Layout::vertical(lines));
        Self {
            scene,
            layout,
            pane,
            banner,
            banner_area,
            content,
            timeline,
            tabs: state.tabs(),
            current_tab: playback.tab,
        }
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

fn solving(state: &State) -> Vec<Caption> {
    let mut words = vec![Tone::Quiet.caption("Solving…")];
    if let Some(Progress::Solving(known)) =
        state.selected().and_then(|(row, file)| file.progress(row.index))
        && *known != SearchProgress::Started
    {
        words.push(Tone::Plain.caption(format!("So far, {known}.")));
        words.push(Tone::Quiet.caption("Leaving this case stops its search."));
    }
    words
}

/// What to say where there is no picture to draw.
fn words(state: &State) -> Option<Vec<Caption>> {
    let Some((row, entry)) = state.selected() else {
        let is_filtered = !state.case_list.filter().is_empty();
        return Some(vec![Tone::Quiet.caption(if is_filtered {
            "No case matches. Esc clears the filter."
        } else {
            "Reading…"
        })]);
    };
    if row.index >= entry.cases() {
        return Some(match entry.error() {
            Some(error) if state.drafts.contains_key(&row.file) => {
                vec![
                    Tone::Bad.caption("The draft is not a valid case."),
                    Tone::Plain.caption(sentence(&error.message)),
                ]
            }
            Some(error) => {
                let told = [
                    Tone::Bad.caption(&error.place),
                    Tone::Plain.caption(&error.message),
                    Tone::Plain.caption(""),
                ];
                told.into_iter()
                    .chain(error.excerpt.iter().flatten().map(|line| Tone::Plain.caption(line)))
                    .collect()
            }
            None if entry.is_loading() => vec![Tone::Quiet.caption("Reading…")],
            None => vec![Tone::Plain.caption("This file has no cases.")],
        });
    }
    match entry.output() {
        _ if !entry.is_judged && matches!(state.playback.tab, Tab::Output | Tab::Run) => {
            let side = state.first_board;
            let text = format!(
                "Outputs are judged only on {side}×{side}. For another board, start with --board."
            );
            Some(vec![Tone::Plain.caption(text)])
        }
        Output::Running if state.playback.tab == Tab::Run => Some(Vec::new()),
        _ if state.playback.tab != Tab::Output => None,
        Output::None => Some(vec![
            Tone::Plain.caption("No output is loaded for this file. To check one:"),
            Tone::Plain.caption(""),
            Tone::Plain.caption("  tilescope INPUT --output FILE"),
            Tone::Plain.caption("  tilescope INPUT -- PROGRAM..."),
            Tone::Plain.caption(""),
            Tone::Plain.caption("or save it beside the input, as NAME.out or NAME.ans."),
        ]),
        Output::Running | Output::Unavailable(_) => Some(Vec::new()),
        Output::Read(..) => None,
    }
}
