//! The main pane: the picture, or the words that stand in for it, under any word on its file.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::render::{SceneLayout, SceneWidget, least_size, prose};
use crate::scene::{Caption, Scene, Tone};
use crate::text::sentence;
use crate::tui::app::State;
use crate::tui::loaded_file::LoadedFile;
use crate::tui::panes::Panes;
use crate::tui::tab::Tab;
use crate::tui::workers::Output;

/// How much of a failed program's standard error the Output view has room for.
const ERROR_LINES: usize = 4;

struct MainPane<'a> {
    scene: Cow<'a, Scene>,
    banner: Vec<Caption>,
    banner_area: Rect,
    area: Rect,
}

impl<'a> MainPane<'a> {
    fn new(state: &'a State) -> Self {
        let whole = Panes::new(state.screen).main;
        let scene = match (words(state), state.playback.scene()) {
            (None, Some(scene)) => Cow::Borrowed(scene),
            (words, _) => {
                let caption = words.unwrap_or_else(|| vec![Tone::Quiet.caption("Solving…")]);
                Cow::Owned(Scene { caption, ..Scene::default() })
            }
        };
        let banner =
            state.selected().map(|(_, it)| banner(it, state.playback.view)).unwrap_or_default();
        let wanted = prose::lines(&banner, whole.width, state.theme).len();
        let spare = usize::from(whole.height).saturating_sub(least_size(&scene, state.theme).rows);
        let height = wanted.max(usize::from(scene.boards.is_empty())).min(spare) as u16;
        let area = Rect { y: whole.y + height, height: whole.height - height, ..whole };
        Self { scene, banner, banner_area: Rect { height, ..whole }, area }
    }

    fn picture(&self, state: &State) -> SceneWidget<'_> {
        let caption_lines =
            state.playback.animation().map_or(0, |animation| animation.caption_lines);
        SceneWidget {
            scene: &self.scene,
            caption_lines,
            theme: state.theme,
            viewport: state.playback.position.viewport,
        }
    }
}

pub fn layout(state: &State) -> Option<SceneLayout> {
    let main = MainPane::new(state);
    main.picture(state).layout(main.area).filter(|layout| !layout.boards.is_empty())
}

pub fn draw(state: &State, buffer: &mut Buffer) -> Option<SceneLayout> {
    let main = MainPane::new(state);
    prose::write(
        buffer,
        main.banner_area,
        &prose::lines(&main.banner, main.area.width, state.theme),
    );
    let picture = main.picture(state);
    let layout = picture.layout(main.area);
    match &layout {
        Some(layout) => picture.draw(layout, buffer),
        None => ask_for_room(state, main.area, buffer),
    }
    layout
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
            Some(error) => {
                let told = [
                    Tone::Bad.caption(&error.place),
                    Tone::Plain.caption(&error.message),
                    Tone::Plain.caption(""),
                ];
                told.into_iter()
                    .chain(error.excerpt.iter().flatten().map(|it| Tone::Plain.caption(it)))
                    .collect()
            }
            None if entry.is_loading() => vec![Tone::Quiet.caption("Reading…")],
            None => vec![Tone::Plain.caption("This file has no cases.")],
        });
    }
    match entry.output() {
        _ if state.playback.view != Tab::Output => None,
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

/// The most pressing thing to know about a file as a whole.
fn banner(entry: &LoadedFile, view: Tab) -> Vec<Caption> {
    match entry.output() {
        Output::Running => return vec![Tone::Quiet.caption("Running the program…")],
        Output::Unavailable(why) => return vec![Tone::Bad.caption(why)],
        Output::Read(_, Some(run)) if run.failed() => {
            let shown = if view == Tab::Output { ERROR_LINES } else { 1 };
            let errors = run.errors[run.errors.len().saturating_sub(shown)..].iter();
            let errors = errors
                .map(|line| Tone::Plain.caption(format!("stderr: {}", prose::tail(line, 100))));
            return [Tone::Bad.caption(sentence(&run.to_string()))]
                .into_iter()
                .chain(errors)
                .collect();
        }
        Output::Read(..) | Output::None => {}
    }
    let extra = entry
        .extras()
        .first()
        .map(|(number, it)| Tone::Bad.caption(format!("Case {number}: {it}.")));
    let warning = entry.file().and_then(|file| file.warning.as_ref()).map(|it| {
        Tone::Quiet.caption(format!("Warning: {}, from line {}.", it.message, it.line.unwrap_or(1)))
    });
    let note =
        entry.parsed_output().and_then(|it| it.notes.first()).filter(|_| view == Tab::Output);
    Vec::from_iter(
        extra.or(warning).or(note.map(|note| Tone::Quiet.caption(format!("Note: {note}.")))),
    )
}

pub const LEAST_SCREEN: (u16, u16) = (24, 8);

/// Says what size the selected picture needs.
pub fn ask_for_room(state: &State, area: Rect, buffer: &mut Buffer) {
    let least =
        state.playback.scene().map(|scene| least_size(scene, state.theme)).unwrap_or_default();
    let width = (least.columns as u16 + 2).max(LEAST_SCREEN.0);
    let height = (least.rows as u16 + 3).max(LEAST_SCREEN.1);
    let text = format!("Needs {width}×{height}; the terminal is too small.");
    let lines: Vec<_> =
        prose::wrap(&text, area.width.into()).into_iter().map(|it| (it, Style::new())).collect();
    prose::write(buffer, area, &lines);
}
