//! The list of cases under their files. Only the rows in sight are looked at.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::Panes;
use crate::judge::Verdict;
use crate::render::prose;
use crate::scene::Tone;
use crate::text::printable;
use crate::tui::app::State;
use crate::tui::case_list::Row;
use crate::tui::keys::Direction;
use crate::tui::loaded_file::sign;
use crate::tui::progress::Progress;
use crate::tui::workers::FileId;

enum Line {
    File(FileId),
    Row(Row),
}

/// The lines from `top` on. The first is always the name of its file.
fn lines(state: &State, top: Row) -> impl Iterator<Item = Line> {
    let mut file = None;
    [top].into_iter().chain(state.case_list.beyond(top, Direction::Forward)).flat_map(move |row| {
        let heading = (file.replace(row.file) != Some(row.file)).then_some(Line::File(row.file));
        heading.into_iter().chain([Line::Row(row)])
    })
}

/// The row to start from: the same as before while the selection is in sight, and otherwise one
/// that puts it in the middle. Scrolling row by row would redraw the whole list at every key.
pub fn top(state: &State) -> Row {
    let Some((selected, area)) = state.case_list.selected().zip(Panes::new(state.screen).sidebar)
    else {
        return state.top;
    };
    let height = usize::from(area.height);
    let below = lines(state, selected).take(height).count();
    let (mut top, mut used) = (selected, 2);
    let mut middle = selected;
    for row in state.case_list.beyond(selected, Direction::Back) {
        used += 1 + usize::from(row.file != top.file);
        if used > height {
            break;
        }
        top = row;
        // Near the end of the list there is room to start from further up.
        let leaves_no_gap = used + below - 2 <= height;
        if row == state.top && !leaves_no_gap {
            return row;
        }
        if used <= height / 2 || leaves_no_gap {
            middle = row;
        }
    }
    if selected == state.top && below == height { selected } else { middle }
}

pub fn draw(state: &State, area: Rect, buffer: &mut Buffer) {
    let (case_list, theme, width) = (&state.case_list, state.theme, usize::from(area.width));
    let title = match case_list.filter() {
        "" => "Cases".to_owned(),
        filter => format!("Cases /{}", printable(filter)),
    };
    buffer.set_stringn(area.x + 1, 0, title, width - 1, theme.accent());
    let Some(selected) = case_list.selected() else { return };

    for (line, y) in lines(state, state.top).zip(area.top()..area.bottom()) {
        match line {
            Line::File(file) => {
                let name = prose::tail(&case_list.entries[file].name, width - 1);
                buffer.set_stringn(
                    area.x + 1,
                    y,
                    name,
                    width - 1,
                    Style::new().add_modifier(Modifier::BOLD),
                );
            }
            Line::Row(row) => {
                draw_row(state, row, row == selected, Rect { y, height: 1, ..area }, buffer)
            }
        }
    }
}

fn draw_row(state: &State, row: Row, is_selected: bool, area: Rect, buffer: &mut Buffer) {
    let entry = &state.case_list.entries[row.file];
    let (progress, label) = (entry.progress(row.index), entry.label(row.index));
    let digits = entry.cases().to_string().len().max(3);
    let text = match progress {
        Some(_) => format!("{:>digits$} {label}", row.index + 1),
        None => format!("  {label}"),
    };
    let tone = match progress {
        Some(Progress::Solved(_)) => Tone::Plain,
        Some(Progress::Failed) => Tone::Bad,
        None if entry.error().is_some() => Tone::Bad,
        _ => Tone::Quiet,
    };
    buffer.set_stringn(
        area.x + 1,
        area.y,
        text,
        usize::from(area.width) - 1,
        state.theme.tone(tone),
    );
    if progress.is_some() {
        buffer.set_style(
            Rect { x: area.x + 1, width: digits as u16, ..area },
            state.theme.tone(Tone::Quiet),
        );
    }
    if let Some(verdict) = entry.verdict(row.index) {
        let tone = if verdict == Verdict::Ok { Tone::Good } else { Tone::Bad };
        buffer.set_string(
            area.right() - 3,
            area.y,
            format!(" {} ", sign(verdict)),
            state.theme.tone(tone),
        );
    }
    if is_selected {
        buffer.set_string(area.x, area.y, ">", Style::new());
        buffer.set_style(area, Style::reset().add_modifier(Modifier::REVERSED));
    }
}
