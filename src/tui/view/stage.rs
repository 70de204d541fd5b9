//! The main pane: the picture, or the words that stand in for it, under any word on its file.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Panes;
use crate::check::Verdict;
use crate::jobs::{Ending, Output, View};
use crate::render::{Layout, Picture, least_size, prose};
use crate::scene::{Remark, Scene, Tone};
use crate::text::sentence;
use crate::tui::entry::Entry;
use crate::tui::state::State;

struct Stage<'a> {
    scene: Cow<'a, Scene>,
    banner: Option<Remark>,
    banner_area: Rect,
    area: Rect,
}

impl<'a> Stage<'a> {
    fn new(state: &'a State) -> Self {
        let whole = Panes::new(state.screen).stage;
        let scene = match (words(state), state.player.scene()) {
            (None, Some(scene)) => Cow::Borrowed(scene),
            (words, _) => {
                let caption = words.unwrap_or_else(|| vec![Tone::Quiet.says("Solving…")]);
                Cow::Owned(Scene { caption, ..Scene::default() })
            }
        };
        let banner = state.selected().and_then(|(_, entry)| banner(entry, state.player.view));
        let wanted =
            banner.as_ref().map_or(0, |it| prose::wrap(&it.text, whole.width.into()).len().min(2));
        let spare = usize::from(whole.height).saturating_sub(least_size(&scene, state.theme).rows);
        let height = wanted.max(usize::from(scene.boards.is_empty())).min(spare) as u16;
        let area = Rect { y: whole.y + height, height: whole.height - height, ..whole };
        Self { scene, banner, banner_area: Rect { height, ..whole }, area }
    }

    fn picture(&self, state: &State) -> Picture<'_> {
        let caption_lines = state.player.film().map_or(0, |film| film.caption_lines);
        Picture {
            scene: &self.scene,
            caption_lines,
            theme: state.theme,
            viewport: state.player.place.viewport,
        }
    }
}

pub fn layout(state: &State) -> Option<Layout> {
    let stage = Stage::new(state);
    stage.picture(state).layout(stage.area).filter(|layout| !layout.boards.is_empty())
}

pub fn draw(state: &State, buffer: &mut Buffer) -> Option<Layout> {
    let stage = Stage::new(state);
    if let Some(banner) = &stage.banner {
        let lines = prose::wrap(&banner.text, stage.area.width.into()).into_iter();
        prose::write(
            buffer,
            stage.banner_area,
            &Vec::from_iter(lines.map(|it| (it, state.theme.tone(banner.tone)))),
        );
    }
    let picture = stage.picture(state);
    let layout = picture.layout(stage.area);
    match &layout {
        Some(layout) => picture.draw(layout, buffer),
        None => super::ask_for_room(state, stage.area, buffer),
    }
    layout
}

/// What to say where there is no picture to draw.
fn words(state: &State) -> Option<Vec<Remark>> {
    let Some((row, entry)) = state.selected() else {
        let is_filtered = !state.catalogue.filter().is_empty();
        return Some(vec![Tone::Quiet.says(if is_filtered {
            "No case matches. Esc clears the filter."
        } else {
            "Reading…"
        })]);
    };
    if row.index >= entry.cases() {
        return Some(match entry.error() {
            Some(error) => {
                let told = [
                    Tone::Bad.says(&error.place),
                    Tone::Plain.says(&error.message),
                    Tone::Plain.says(""),
                ];
                told.into_iter()
                    .chain(error.excerpt.iter().flatten().map(|it| Tone::Plain.says(it)))
                    .collect()
            }
            None if entry.is_loading() => vec![Tone::Quiet.says("Reading…")],
            None => vec![Tone::Plain.says("This file has no cases.")],
        });
    }
    match entry.output() {
        _ if state.player.view != View::Output => None,
        Output::None => Some(vec![
            Tone::Plain.says("No output is loaded for this file. To check one:"),
            Tone::Plain.says(""),
            Tone::Plain.says("  tilescope INPUT --output FILE"),
            Tone::Plain.says("  tilescope INPUT -- PROGRAM..."),
            Tone::Plain.says(""),
            Tone::Plain.says("or save it beside the input, as NAME.out or NAME.ans."),
        ]),
        Output::Running | Output::Unavailable(_) => Some(Vec::new()),
        Output::Read(_, Some(run))
            if run.ending != Ending::Finished
                && entry.verdict(row.index) == Some(Verdict::Missing) =>
        {
            let mut told = vec![Tone::Bad.says("? Missing: the program did not answer this case.")];
            told.extend(
                run.errors.first().map(|_| Tone::Quiet.says("The end of its standard error:")),
            );
            told.extend(run.errors.iter().map(|line| Tone::Plain.says(line)));
            Some(told)
        }
        Output::Read(..) => None,
    }
}

/// The most pressing thing to know about a file as a whole.
fn banner(entry: &Entry, view: View) -> Option<Remark> {
    let (replies, run) = match entry.output() {
        Output::Running => return Some(Tone::Quiet.says("Running the program…")),
        Output::Unavailable(why) => return Some(Tone::Bad.says(why)),
        Output::Read(replies, run) => (Some(replies), run.as_ref()),
        Output::None => (None, None),
    };
    let failed_run = run.filter(|run| run.ending != Ending::Finished).map(|run| {
        let last_words = run.errors.last().map_or("", String::as_str);
        Tone::Bad.says(format!("{} {last_words}", sentence(&run.to_string())))
    });
    let extra = replies
        .and_then(|it| it.extras.first())
        .map(|(number, it)| Tone::Bad.says(format!("Case {number}: {it}.")));
    let warning = entry.file().and_then(|file| file.warning.as_ref());
    let note = replies.and_then(|it| it.notes.first()).filter(|_| view == View::Output);
    (failed_run.or(extra))
        .or_else(|| {
            warning.map(|it| {
                Tone::Quiet.says(format!(
                    "Warning: {}, from line {}.",
                    it.message,
                    it.line.unwrap_or(1)
                ))
            })
        })
        .or_else(|| note.map(|note| Tone::Quiet.says(format!("Note: {note}."))))
}
