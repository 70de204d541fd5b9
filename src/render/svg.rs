//! A scene as a standalone SVG.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::theme::{self, BAD, GOOD, GROUND, Paint, QUIET};
use super::{prose, sample};
use crate::grid::{Grid, Point, Size};
use crate::scene::{Board, Cell, Fill, Scene, Tone};
use crate::text::is_control;

const MARGIN: f32 = 20.0;
const LINE: f32 = 20.0;
/// The advance of a character of the 14-unit monospace font.
const CHARACTER: f32 = 8.5;
/// A board that takes more shapes than this is scaled down, which keeps the file small.
const MOST_RUNS: usize = 12_000;
const REDUCED_SIDE: usize = 100;

pub fn document(title: &str, scene: &Scene) -> String {
    let mut body = String::new();
    // Writing to a string cannot fail.
    let (width, height) = write_body(&mut body, title, scene).unwrap_or_default();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"monospace\" font-size=\"14\">\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
        escaped(title)
    )
}

/// Returns the width and height of the whole.
fn write_body(out: &mut String, title: &str, scene: &Scene) -> Result<(f32, f32), fmt::Error> {
    let longest = |boards: &[Board]| {
        boards.iter().map(|it| it.size().longer_side()).max().unwrap_or(1) as f32
    };
    let cell = (500.0 / longest(&scene.boards)).min(36.0);
    let (mut width, mut y) = (480.0_f32, MARGIN + 2.0 * LINE);
    for (boards, cell) in
        [(&scene.boards, cell), (&scene.insets, (160.0 / longest(&scene.insets)).min(cell / 2.0))]
    {
        let (mut x, mut bottom) = (MARGIN, y);
        for board in boards {
            let note = if board.chequered { "" } else { &board.note };
            let mut top = y;
            for (text, colour) in
                [(&*board.title, 0), (note, QUIET.rgb)].into_iter().filter(|it| !it.0.is_empty())
            {
                write_text(out, (x, top), text, colour)?;
                top += LINE;
            }
            write_board(out, (x, top), board, cell)?;
            let labels = board.title.len().max(note.len()) as f32 * CHARACTER;
            x += (board.size().columns as f32 * cell).max(labels) + MARGIN;
            bottom = bottom.max(top + board.size().rows as f32 * cell + MARGIN);
        }
        (width, y) = (width.max(x), bottom);
    }

    let columns = ((width - 2.0 * MARGIN) / CHARACTER) as usize;
    write_text(out, (MARGIN, MARGIN), &prose::tail(title, columns), 0)?;
    for caption in &scene.caption {
        let colour = match caption.tone {
            Tone::Plain => 0,
            Tone::Quiet | Tone::Step => QUIET.rgb,
            Tone::Good => GOOD.rgb,
            Tone::Bad => BAD.rgb,
        };
        for line in prose::wrap(&caption.text, columns) {
            write_text(out, (MARGIN, y), &line, colour)?;
            y += LINE;
        }
    }
    Ok((width, y + MARGIN))
}

fn write_text(out: &mut String, (x, y): (f32, f32), text: &str, colour: u32) -> fmt::Result {
    let baseline = y + 14.0;
    writeln!(
        out,
        "<text x=\"{x:.0}\" y=\"{baseline:.0}\" fill=\"#{colour:06x}\">{}</text>",
        escaped(text)
    )
}

/// Within the group, a unit is a cell.
fn write_board(out: &mut String, (x, y): (f32, f32), board: &Board, mut cell: f32) -> fmt::Result {
    let paint =
        |cell: Cell, at: Point| Paint::of(cell, board.chequered.then_some(at.row + at.column));
    let (reduced, size) = (reduced(&board.cells), board.size());
    let cells = reduced.as_ref().unwrap_or(&board.cells);
    let Size { rows, columns } = cells.size();
    cell *= size.longer_side() as f32 / cells.size().longer_side() as f32;
    writeln!(out, "<g transform=\"translate({x:.0} {y:.0}) scale({cell:.3})\">")?;
    writeln!(out, "<rect width=\"{columns}\" height=\"{rows}\" fill=\"#{:06x}\"/>", GROUND.rgb)?;

    let mut fills: BTreeMap<u32, String> = BTreeMap::new();
    for (row, line) in cells.rows().enumerate() {
        let paints: Vec<Paint> =
            line.iter().zip(0..).map(|(&it, at)| paint(it, Point::new(row, at))).collect();
        let mut column = 0;
        for run in paints.chunk_by(Paint::eq) {
            if run[0] != GROUND {
                write!(
                    fills.entry(run[0].rgb).or_default(),
                    "M{column} {row}h{0}v1h-{0}z",
                    run.len()
                )?;
            }
            column += run.len();
        }
    }
    for (colour, path) in fills {
        writeln!(
            out,
            "<path fill=\"#{colour:06x}\" shape-rendering=\"crispEdges\" d=\"{path}\"/>"
        )?;
    }
    if cell >= 6.0 {
        write_outlines(out, cells)?;
    }
    if cell >= 12.0 {
        writeln!(out, "<g font-size=\".55\" font-weight=\"bold\" text-anchor=\"middle\">")?;
        for point in cells.size().points() {
            let it = cells[point];
            let sign = theme::badge(cells, point).or(theme::sign(it.mark));
            let text: String =
                (it.glyph != 0).then(|| char::from(it.glyph)).into_iter().chain(sign).collect();
            if !text.is_empty() {
                let (Point { row, column }, ink) = (point, paint(it, point).ink().rgb);
                writeln!(
                    out,
                    "<text x=\"{column}.5\" y=\"{row}.7\" fill=\"#{ink:06x}\">{}</text>",
                    escaped(&text)
                )?;
            }
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</g>")
}

fn reduced(cells: &Grid<Cell>) -> Option<Grid<Cell>> {
    let runs = cells.rows().flat_map(|row| row.chunk_by(|a, b| a.fill == b.fill));
    let size = cells.size();
    (runs.filter(|run| run[0].fill != Fill::Empty).count() > MOST_RUNS).then(|| {
        let shrunk = |length: usize| (length * REDUCED_SIDE / size.longer_side()).clamp(1, length);
        sample::reduce(
            cells,
            Point::default(),
            size,
            Size::new(shrunk(size.rows), shrunk(size.columns)),
        )
    })
}

fn write_outlines(out: &mut String, cells: &Grid<Cell>) -> fmt::Result {
    let piece =
        |row: usize, column: usize| cells.get(Point::new(row, column)).map_or(0, |it| it.piece);
    write!(
        out,
        "<path stroke=\"#{:06x}\" stroke-width=\".12\" stroke-linecap=\"square\" d=\"M0 0",
        GROUND.rgb
    )?;
    for Point { row, column } in Size::new(cells.size().rows + 1, cells.size().columns + 1).points()
    {
        if piece(row, column) != piece(row.wrapping_sub(1), column) {
            write!(out, "M{column} {row}h1")?;
        }
        if piece(row, column) != piece(row, column.wrapping_sub(1)) {
            write!(out, "M{column} {row}v1")?;
        }
    }
    writeln!(out, "\"/>")
}

/// Markup cannot get in, and the document is ASCII whatever the text.
fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        _ if is_control(character) => "?".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        ' '..='~' => character.to_string(),
        _ => format!("&#{};", u32::from(character)),
    };
    text.chars().map(escape).collect()
}
