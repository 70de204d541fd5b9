//! Small titled boards in rows: all of them if they fit, and else the page with the current one.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::grid::Size;
use crate::render::board_widget::BoardWidget;
use crate::render::prose;
use crate::render::scale::{DrawStyle, Scale};
use crate::render::theme::Theme;
use crate::scene::{Board, BoardStyle, Sheet};

/// The least room for a board with its title and the gap after it.
const MIN_SLOT: Size = Size::new(3, 6);

struct Arrangement {
    /// Rows and columns of slots.
    slots: Size,
    slot: Size,
    scale: Scale,
}

pub fn draw(sheet: &Sheet, area: Rect, buffer: &mut Buffer, theme: Theme) {
    let Some(Arrangement { slots, slot, scale }) = arrange(sheet, prose::size_of(area)) else {
        return;
    };
    let page = slots.rows * slots.columns;
    let first = sheet.current.unwrap_or(0) / page * page;
    for (place, (index, board)) in slots.points().zip(sheet.boards.iter().enumerate().skip(first)) {
        let x = area.x + (place.column * slot.columns) as u16;
        let y = area.y + (place.row * slot.rows) as u16;
        let is_current =
            sheet.current.is_some_and(|current| current / sheet.group == index / sheet.group);
        let style = if is_current { theme.highlight() } else { Style::new().bold() };
        let title =
            [Span::styled(&board.title, style), Span::styled(note_of(board), theme.quiet())];
        Line::from_iter(title)
            .render(Rect::new(x, y, slot.columns as u16, 1).intersection(area), buffer);
        let projection =
            scale.project(board.size(), picture_room(slot), DrawStyle::Blocks, [0.5; 2]);
        BoardWidget { board, projection, theme }.render(Rect { x, y: y + 1, ..area }, buffer);
    }
    let hidden = sheet.boards.len() - page.min(sheet.boards.len() - first);
    if hidden > 0 {
        let last_line = Rect { y: area.bottom() - 1, height: 1, ..area };
        let line = Line::styled(format!("and {} more", &sheet.elsewhere + hidden), theme.quiet());
        prose::clipped(line, area.width.into()).render(last_line, buffer);
    }
}

/// The board's note as it follows its title.
fn note_of(board: &Board) -> String {
    let space = if board.title.is_empty() || board.note.is_empty() { "" } else { " " };
    format!("{space}{}", board.note)
}

/// The height needed for one row of boards with their titles, and the "and N more" line.
pub fn min_lines(sheet: &Sheet) -> usize {
    let lines = |board: &Board| match board.style {
        BoardStyle::Pairs => 7,
        BoardStyle::Squares => board.size().rows.div_ceil(2),
        BoardStyle::Canvas | BoardStyle::Chart => 0,
    };
    2 + sheet.boards.iter().map(lines).fold(2, usize::max)
}

fn picture_room(slot: Size) -> Size {
    Size::new(slot.rows - 1 - usize::from(slot.rows > 8), slot.columns - 1)
}

fn arrange(sheet: &Sheet, room: Size) -> Option<Arrangement> {
    let sizes = sheet.boards.iter().map(Board::size);
    let largest = sizes
        .reduce(|one, other| Size::new(one.rows.max(other.rows), one.columns.max(other.columns)))?;
    let title_width =
        sheet.boards.iter().map(|board| board.title.width() + note_of(board).width() + 1).max()?;
    // The range of pitches. Only a canvas or chart may be scaled down; small pairs need more room.
    let (least, most) = match sheet.boards[0].style {
        BoardStyle::Pairs if largest.longer_side() <= 8 => (2, 4),
        BoardStyle::Pairs => (1, 3),
        BoardStyle::Squares => (1, 2),
        _ => (0, 3),
    };
    let in_slots = |slots: Size, room: Size| {
        let slot = Size::new(room.rows / slots.rows, (room.columns + 1) / slots.columns);
        if slot.rows < MIN_SLOT.rows || slot.columns < MIN_SLOT.columns.max(title_width) {
            return None;
        }
        let scale =
            Scale::fitting(largest, picture_room(slot), DrawStyle::Blocks)?.min(Scale::whole(most));
        let picture =
            scale.project(largest, picture_room(slot), DrawStyle::Blocks, [0.5; 2]).footprint();
        let width = (picture.columns + 3).max(title_width + 1).min(slot.columns);
        let slot = Size::new(slot.rows.min(picture.rows + 2).max(MIN_SLOT.rows), width);
        (scale >= Scale::whole(least)).then_some(Arrangement { slots, slot, scale })
    };
    let widths = || (sheet.group..=room.columns / 4).step_by(sheet.group);
    let whole = widths().filter_map(|columns| {
        in_slots(Size::new(sheet.boards.len().div_ceil(columns), columns), room)
    });
    whole.reduce(|best, next| if next.scale >= best.scale { next } else { best }).or_else(|| {
        let room = Size { rows: room.rows.saturating_sub(1), ..room };
        let pages =
            widths().flat_map(|columns| (1..=room.rows).map(move |rows| Size::new(rows, columns)));
        pages
            .filter_map(|slots| in_slots(slots, room))
            .max_by_key(|page| page.slots.rows * page.slots.columns)
    })
}
