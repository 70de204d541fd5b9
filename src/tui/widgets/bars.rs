//! The tabs at the top, and the status and hint lines at the bottom.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Modifier, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{LineGauge, Tabs, Widget};

use crate::puzzle::ListLength;
use crate::render::{SceneLayout, prose};
use crate::scene::Tone;
use crate::search::Count;
use crate::text::printable;
use crate::tui::app::{Overlay, State};
use crate::tui::keys::{BINDINGS, Binding, When};
use crate::tui::loaded_file::LoadedFile;
use crate::tui::tab::Tab;
use crate::tui::workers::Output;

const PROGRESS_BAR: usize = 10;

fn write(buffer: &mut Buffer, area: Rect, spans: Vec<Span<'_>>) {
    buffer.set_line(area.x, area.y, &Line::from(spans), area.width);
}

fn width_of(spans: &[Span<'_>]) -> usize {
    spans.iter().map(Span::width).sum()
}

/// Without the sidebar, the end of this line names the file and the answer.
pub fn tabs(state: &State, area: Rect, names_case: bool, buffer: &mut Buffer) {
    let quiet = state.theme.tone(Tone::Quiet);
    let tab = |view: Tab| match view == state.playback.view {
        true => Span::styled(format!("[{view:?}]"), state.theme.accent()),
        false => Span::styled(format!(" {view:?} "), quiet),
    };
    let mut spans: Vec<Span<'_>> = Tab::ALL.map(tab).into();
    if width_of(&spans) > area.width.into() {
        spans = vec![tab(state.playback.view)];
    }
    let room = usize::from(area.width).saturating_sub(width_of(&spans));
    Tabs::new(spans).select(None).divider("").padding("", "").render(area, buffer);
    let aside = match state.selected() {
        _ if state.playback.position.is_playing => format!("▶ {} a second", state.playback.speed()),
        _ if state.is_waiting() && state.playback.scene().is_some() => "searching…".to_owned(),
        Some((row, entry)) if names_case => format!("{}: {}", entry.name, entry.label(row.index)),
        Some((_, entry)) => match entry.output() {
            Output::Read(_, Some(run)) if !run.failed() => {
                format!("ran {:.3} s", run.elapsed.as_secs_f64())
            }
            Output::Read(parsed_output, None) => {
                parsed_output.name().rsplit('/').next().unwrap_or_default().to_owned()
            }
            _ => String::new(),
        },
        None => String::new(),
    };
    if room > 8 {
        Line::from(Span::styled(prose::tail(&aside, room - 1), quiet))
            .right_aligned()
            .render(area, buffer);
    }
}

pub fn status(state: &State, area: Rect, buffer: &mut Buffer) {
    let (case_list, playback, theme) = (&state.case_list, &state.playback, state.theme);
    let (case, cases) =
        state.selected().map_or((0, 0), |(row, it)| (it.cases().min(row.index + 1), it.cases()));
    let is_case = state.selected_case().is_some();
    let ListLength { known, more } = playback
        .position
        .list
        .clone()
        .filter(|_| is_case)
        .unwrap_or(ListLength { known: Count::ZERO, more: is_case });
    let (solution, more) =
        (known.clone().min(&playback.position.shown + 1_u8), if more { "+" } else { "" });
    let (step, steps) = (
        playback.step().unwrap_or(0),
        playback.animation().map_or(0, |animation| *animation.steps.end()),
    );
    let mut fields = vec![
        Span::raw(format!("case {case}/{cases}")),
        Span::raw(format!("solution {solution}/{known}{more}")),
        Span::raw(format!("step {step}/{steps}")),
    ];
    if case_list.entries.iter().any(|entry| entry.parsed_output().is_some()) {
        let failed = case_list.total(|entry| entry.failed + entry.extras().len());
        let tone = if failed == 0 { Tone::Good } else { Tone::Bad };
        fields.push(Span::styled(format!("failed {failed}"), theme.tone(tone)));
    }
    let (solved, total) =
        (case_list.total(|entry| entry.solved), case_list.total(LoadedFile::cases));
    let progress = Span::raw(format!("solved {solved}/{total}"));

    // A number that is cut short would mislead, so a narrow line drops whole fields.
    let fits = |fields: &[Span<'_>]| width_of(fields) + fields.len() <= usize::from(area.width) + 1;
    if !fits(&[&fields[..], std::slice::from_ref(&progress)].concat()) {
        while !fits(&fields) {
            fields.pop();
        }
        return write(
            buffer,
            area,
            fields.into_iter().flat_map(|it| [it, Span::raw(" ")]).collect(),
        );
    }

    // The words come first; the gaps and the bar have what is left.
    let spare = usize::from(area.width).saturating_sub(width_of(&fields) + progress.width());
    let gap = (spare / fields.len()).clamp(1, 3);
    let spare = spare.saturating_sub(gap * fields.len());
    let bar = spare.saturating_sub(1).min(PROGRESS_BAR);
    let [words, gauge] = area.layout(&Layout::horizontal([
        Constraint::Fill(1),
        Constraint::Length((progress.width() + 1 + bar) as u16),
    ]));
    write(
        buffer,
        words,
        fields.into_iter().flat_map(|field| [field, Span::raw(" ".repeat(gap))]).collect(),
    );
    LineGauge::default()
        .label(progress)
        .ratio(solved as f64 / total.max(1) as f64)
        .filled_symbol("━")
        .filled_style(theme.accent())
        .unfilled_style(theme.tone(Tone::Quiet))
        .render(gauge, buffer);
}

/// A prompt, or else a notice or the hints, which end in the key that quits.
pub fn last_line(state: &State, layout: Option<&SceneLayout>, area: Rect, buffer: &mut Buffer) {
    let (theme, width) = (state.theme, usize::from(area.width));
    if let Overlay::Prompt(prompt) = &state.overlay {
        let (label, (before, after)) = (prompt.question.label(), prompt.around_cursor());
        let mut after = after.chars();
        let spans = vec![
            Span::styled(label, theme.accent()),
            Span::raw(prose::tail(&printable(before), width.saturating_sub(label.len() + 1))),
            Span::raw(printable(after.next().unwrap_or(' ').to_string())).reversed(),
            Span::raw(printable(after.as_str())),
            Span::styled(
                format!("  {}", printable(prompt.choices.join("  "))),
                theme.tone(Tone::Quiet),
            ),
        ];
        return write(buffer, area, spans);
    }

    let applies = |when: When| match when {
        When::Always => true,
        When::Listing => matches!(state.playback.view, Tab::Solution | Tab::Output),
        When::Searching => state.playback.view == Tab::Search,
        When::Failing => state.case_list.total(|entry| entry.failed) > 0,
        When::Zoomed => layout.is_some_and(|it| it.zoom > 0),
        When::Reduced => layout.is_some_and(|it| it.zoom > 0 || it.is_too_small_to_read()),
    };
    let mut hinted: Vec<&Binding> =
        BINDINGS.iter().filter(|it| it.hint.is_some_and(|it| applies(it.when))).collect();
    let spans_of = |hinted: &[&Binding]| -> Vec<Span<'_>> {
        let hints = hinted.iter().filter_map(|it| it.hinted()).flat_map(|(keys, word)| {
            let keys = Span::styled(keys, Style::new().add_modifier(Modifier::BOLD));
            [Span::raw("  "), keys, Span::styled(format!(" {word}"), theme.tone(Tone::Quiet))]
        });
        hints.skip(1).collect()
    };
    let room = if state.notice.is_some() { 0 } else { width };
    while hinted.len() > 1 && width_of(&spans_of(&hinted)) > room {
        let least = (0..hinted.len()).min_by_key(|&index| hinted[index].hint.map(|it| it.worth));
        hinted.remove(least.unwrap_or(0));
    }
    let mut spans = spans_of(&hinted);
    if let Some(notice) = &state.notice {
        let text = prose::tail(&notice.text, width.saturating_sub(width_of(&spans) + 2));
        spans.insert(0, Span::styled(text + "  ", theme.tone(notice.tone)));
    }
    write(buffer, area, spans);
}
