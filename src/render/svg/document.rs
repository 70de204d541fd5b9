//! The page: a title, rows of boards, the legend and the caption.

use std::fmt::{self, Write};

use super::board::write_board;
use super::page::Page;
use super::text::{CHARACTER, LINE, Svg, escaped, write_text};
use crate::grid::Point;

use crate::render::{prose, rulers};
use crate::scene::{Board, ListRow, PanelContent, Scene, Tone};

const MARGIN: f32 = 24.0;

pub fn document(title: &str, scene: &Scene, page: Page) -> String {
    let mut body = Svg { text: String::new(), page };
    // Writing to a string cannot fail.
    let (width, height) = write_body(&mut body, title, scene).unwrap_or_default();
    let body = body.text;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"monospace\" font-size=\"14\">\n\
         <title>{}</title>\n<rect width='100%' height='100%' rx='10' fill='#{:06x}'/>\n{body}</svg>\n",
        escaped(title),
        page.ground().rgb
    )
}

/// Returns the width and height of the whole.
fn write_body(out: &mut Svg, title: &str, scene: &Scene) -> Result<(f32, f32), fmt::Error> {
    let longest = |boards: &[Board]| {
        boards.iter().map(|board| board.size().longer_side()).max().unwrap_or(1) as f32
    };
    let cell =
        (500.0 / longest(&scene.boards)).min(if scene.boards.len() > 1 { 36.0 } else { 56.0 });
    let (mut width, mut y) = write_row(out, MARGIN + 2.0 * LINE, &scene.boards, cell)?;
    if let Some(panel) = scene.panels.first()
        && let PanelContent::List(rows) = &panel.content
    {
        width = write_list(out, (width, MARGIN + 2.0 * LINE), y - MARGIN, &panel.title, rows)?;
    }
    width = width.max(520.0);
    for panel in &scene.panels {
        let PanelContent::Sheet(sheet) = &panel.content else { continue };
        for row in sheet.boards.chunks(6).take(4) {
            let (right, bottom) =
                write_row(out, y, row, (110.0 / longest(&sheet.boards)).min(18.0))?;
            width = width.max(right);
            y = bottom;
        }
    }

    let mut x = MARGIN;
    for entry in &scene.legend {
        let length = (entry.meaning.chars().count() as f32 + 5.0) * CHARACTER;
        if x + length > width {
            x = MARGIN;
            y += LINE;
        }
        let paint = out.page.cell(entry.sample, scene.boards[0].style, Point::default());
        writeln!(
            out,
            "<rect x='{x:.0}' y='{:.0}' width='14' height='14' rx='3' fill='#{:06x}'/>",
            y + 2.0,
            paint.rgb
        )?;
        write_text(out, (x + 22.0, y), &entry.meaning, Tone::Plain)?;
        x += length;
    }
    y += if scene.legend.is_empty() { 0.0 } else { 1.5 * LINE };

    let columns = ((width - 2.0 * MARGIN) / CHARACTER) as usize;
    write_text(out, (MARGIN, MARGIN), &prose::tail(title, columns), Tone::Headline)?;
    for caption in scene.heading.iter().chain(&scene.caption) {
        for line in prose::wrap(&caption.text, columns) {
            write_text(out, (MARGIN, y), &line, caption.tone)?;
            y += LINE;
        }
    }
    Ok((width, y + MARGIN))
}

/// Writes the last `rows` that fit above `bottom`, and returns the page width needed.
fn write_list(
    out: &mut Svg,
    (x, y): (f32, f32),
    bottom: f32,
    title: &str,
    rows: &[ListRow],
) -> Result<f32, fmt::Error> {
    /// Fixed, so that the pictures of all steps have the same width.
    const COLUMNS: usize = 40;
    const MAX_INDENT: usize = 8;
    write_text(out, (x, y), title, Tone::Headline)?;
    let room = (((bottom - y) / LINE) as usize).saturating_sub(1);
    let shown = &rows[rows.len().saturating_sub(room)..];
    let deepest = shown.iter().map(|row| row.depth).max().unwrap_or(0);
    for (row, line) in shown.iter().zip(1_u16..) {
        let indent = row.depth.saturating_sub(deepest.saturating_sub(MAX_INDENT));
        let notes = row.notes_within((COLUMNS - indent).saturating_sub(row.text.chars().count()));
        let text = prose::clipped(format!("{}{notes}", row.text).into(), COLUMNS - indent);
        let at = (x + indent as f32 * CHARACTER, y + f32::from(line) * LINE);
        write_text(out, at, &text.to_string(), row.tone)?;
    }
    Ok(x + COLUMNS as f32 * CHARACTER + MARGIN)
}

/// Writes `boards` side by side, and returns their right and bottom edges, with margins.
fn write_row(out: &mut Svg, y: f32, boards: &[Board], cell: f32) -> Result<(f32, f32), fmt::Error> {
    let mut x = MARGIN;
    let mut bottom = y;
    let tiles = boards.iter().filter_map(|board| board.tile.as_ref());
    let tile_rows = tiles.map(|tile| tile.size().rows).max().unwrap_or(0);
    for board in boards {
        let rulers = rulers::margin(board);
        let left = x + rulers.columns as f32 * CHARACTER;
        let mut top = y;
        let mut label_left = left;
        if let Some(tile) = &board.tile {
            write_board(out, (left, top), tile, 13.0)?;
            label_left += tile.size().columns as f32 * 13.0 + CHARACTER;
        }
        if !board.title.is_empty() || !board.note.is_empty() {
            write_text(out, (label_left, top), &board.title, Tone::Headline)?;
            write_text(out, (label_left, top + LINE), &board.note, Tone::Quiet)?;
            top += (tile_rows as f32 * 13.0).max(2.0 * LINE) + 4.0;
        }
        top += rulers.rows as f32 * LINE;
        write_board(out, (left, top), board, cell)?;
        let labels = label_left + board.title.len().max(board.note.len()) as f32 * CHARACTER;
        x = (left + board.size().columns as f32 * cell).max(labels) + MARGIN;
        bottom = bottom.max(top + board.size().rows as f32 * cell + MARGIN);
    }
    Ok((x, bottom))
}
