//! The main pane: the picture, or the words that stand in for it, under any word on its file.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Panes;
use crate::render::{Layout, Picture, least_size, prose};
use crate::scene::{Remark, Scene, Tone};
use crate::text::sentence;
use crate::tui::app::State;
use crate::tui::loaded_file::Entry;
use crate::tui::tab::View;
use crate::tui::workers::Output;

/// How much of a failed program's standard error the Output view has room for.
const ERROR_LINES: usize = 4;

struct Stage<'a> {
    scene: Cow<'a, Scene>,
    banner: Vec<Remark>,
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
        let banner =
            state.selected().map(|(_, it)| banner(it, state.player.view)).unwrap_or_default();
        let wanted = prose::lines(&banner, whole.width, state.theme).len();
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
    prose::write(
        buffer,
        stage.banner_area,
        &prose::lines(&stage.banner, stage.area.width, state.theme),
    );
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
        Output::Read(..) => None,
    }
}

/// The most pressing thing to know about a file as a whole.
fn banner(entry: &Entry, view: View) -> Vec<Remark> {
    match entry.output() {
        Output::Running => return vec![Tone::Quiet.says("Running the program…")],
        Output::Unavailable(why) => return vec![Tone::Bad.says(why)],
        Output::Read(_, Some(run)) if run.failed() => {
            let shown = if view == View::Output { ERROR_LINES } else { 1 };
            let errors = run.errors[run.errors.len().saturating_sub(shown)..].iter();
            let errors =
                errors.map(|line| Tone::Plain.says(format!("stderr: {}", prose::tail(line, 100))));
            return [Tone::Bad.says(sentence(&run.to_string()))]
                .into_iter()
                .chain(errors)
                .collect();
        }
        Output::Read(..) | Output::None => {}
    }
    let extra =
        entry.extras().first().map(|(number, it)| Tone::Bad.says(format!("Case {number}: {it}.")));
    let warning = entry.file().and_then(|file| file.warning.as_ref()).map(|it| {
        Tone::Quiet.says(format!("Warning: {}, from line {}.", it.message, it.line.unwrap_or(1)))
    });
    let note = entry.replies().and_then(|it| it.notes.first()).filter(|_| view == View::Output);
    Vec::from_iter(
        extra.or(warning).or(note.map(|note| Tone::Quiet.says(format!("Note: {note}.")))),
    )
}
