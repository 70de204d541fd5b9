//! One board with its rulers.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::text::{CHARACTER, LINE, Svg, escaped, write_text};
use crate::grid::{Grid, Point, Size};
use crate::render::palette::Paint;
use crate::render::{pairs, rulers, sample};
use crate::scene::{Board, BoardStyle, Cell, Fill, Label, Mark, Rulers, Tone};

/// A board with more horizontal runs of one fill is scaled down, to keep the file small.
const MAX_RUNS: usize = 12_000;
const REDUCED_SIDE: usize = 100;

/// Writes `board` from `x`, `y`, with cells that are `cell` wide.
pub fn write_board(out: &mut Svg, (x, y): (f32, f32), board: &Board, mut cell: f32) -> fmt::Result {
    write_rulers(out, (x, y), board, cell)?;
    let reduced = reduced(&board.cells);
    let cells = reduced.as_ref().unwrap_or(&board.cells);
    cell *= board.size().longer_side() as f32 / cells.size().longer_side() as f32;
    // Within the group, a unit is a cell.
    writeln!(
        out,
        "<g transform='translate({x:.0} {y:.0}) scale({cell:.3})' font-size='.45' font-weight='bold' text-anchor='middle'>"
    )?;
    if board.style == BoardStyle::Pairs {
        write_pairs(out, cells)?;
    } else {
        write_fills(out, cells, board.style)?;
        if cell >= 6.0 {
            write_outlines(out, cells)?;
        }
    }
    let is_labelled = cell >= 12.0
        && reduced.is_none()
        && (board.style != BoardStyle::Canvas || cells.cells().len() <= 200);
    let highest = board.highest_number();
    for point in cells.size().points().filter(|_| is_labelled) {
        write_label(out, cells[point], board.style, highest, point)?;
    }
    writeln!(out, "</g>")
}

fn write_rulers(out: &mut Svg, (x, y): (f32, f32), board: &Board, cell: f32) -> fmt::Result {
    let (Rulers::From(origin), size) = (&board.rulers, board.size()) else { return Ok(()) };
    let most = |length: usize| (length as f32 * cell / 32.0) as usize;
    for (row, text) in rulers::labels(board, 0..size.rows, origin.row, most(size.rows)) {
        let at =
            (x - (text.len() as f32 + 1.0) * CHARACTER, y + (row as f32 + 0.5) * cell - LINE / 2.0);
        write_text(out, at, &text, Tone::Quiet)?;
    }
    for (column, text) in rulers::labels(board, 0..size.columns, origin.column, most(size.columns))
    {
        let at = (x + (column as f32 + 0.5) * cell - text.len() as f32 * CHARACTER / 2.0, y - LINE);
        write_text(out, at, &text, Tone::Quiet)?;
    }
    Ok(())
}

/// One path for each colour, made of its runs along the rows.
fn write_fills(out: &mut Svg, cells: &Grid<Cell>, style: BoardStyle) -> fmt::Result {
    let page = out.page;
    let mut paths: BTreeMap<u32, String> = BTreeMap::new();
    for (row, line) in cells.rows().enumerate() {
        let paints: Vec<_> = line
            .iter()
            .zip(0..)
            .map(|(&cell, column)| page.cell(cell, style, Point::new(row, column)))
            .collect();
        let mut column = 0;
        for run in paints.chunk_by(Paint::eq) {
            if run[0] != page.ground() {
                write!(
                    paths.entry(run[0].rgb).or_default(),
                    "M{column} {row}h{0}v1h-{0}z",
                    run.len()
                )?;
            }
            column += run.len();
        }
    }
    paths.iter().try_for_each(|(colour, path)| {
        writeln!(out, "<path fill='#{colour:06x}' shape-rendering='crispEdges' d='{path}'/>")
    })
}

/// A rounded rectangle for each pair, with its divider, and for each bare cell.
fn write_pairs(out: &mut Svg, cells: &Grid<Cell>) -> fmt::Result {
    for point @ Point { row, column } in cells.size().points() {
        let cell = cells[point];
        let paint = out.page.cell(cell, BoardStyle::Pairs, point);
        let is_other_half = |other| {
            cell.piece != 0 && cells.get(other).is_some_and(|other| other.piece == cell.piece)
        };
        let [up, left, right, down] = point.neighbours().map(is_other_half);
        if up || left || cell.fill == Fill::Empty {
            continue;
        }
        let [wide, high] = [right, down].map(u8::from);
        writeln!(
            out,
            "<rect x='{column}.05' y='{row}.05' width='{wide}.9' height='{high}.9' rx='.12' fill='#{:06x}'/>",
            paint.rgb
        )?;
        let divider = if right {
            format!("M{} {row}.2v.6", column + 1)
        } else {
            format!("M{column}.2 {}h.6", row + 1)
        };
        if right || down {
            writeln!(
                out,
                "<path d='{divider}' stroke='#{:06x}' stroke-width='.03'/>",
                paint.faint_ink().rgb
            )?;
        }
    }
    Ok(())
}

fn write_label(
    out: &mut Svg,
    cell: Cell,
    style: BoardStyle,
    highest: Option<u8>,
    point: Point,
) -> fmt::Result {
    let Point { row, column } = point;
    let paint = out.page.cell(cell, style, point);
    let ink = if cell.mark == Mark::Dimmed { out.page.text(Tone::Quiet) } else { paint.ink() }.rgb;
    let edges =
        [format!("x='{}' y='{row}.66'", column + 1), format!("x='{column}.5' y='{}.16'", row + 1)];
    for (edge, _) in edges.iter().zip(cell.is_cut_off).filter(|&(_, is_cut)| is_cut) {
        let red = out.page.text(Tone::Bad).rgb;
        writeln!(out, "<text {edge} fill='#{red:06x}'>{}</text>", escaped("×"))?;
    }
    if let Label::Number(number) = cell.label
        && cell.piece != 0
        && let Some(pips) = pairs::pips(number, highest)
    {
        let dots: String = pips
            .map(|pip| format!("M{column}.{} {row}.{}h0", 28 + 22 * pip.column, 28 + 22 * pip.row))
            .collect();
        return writeln!(
            out,
            "<path d='M0 0{dots}' stroke='#{ink:06x}' stroke-width='.15' stroke-linecap='round'/>"
        );
    }
    match format!("{}{}", cell.label, if cell.mark == Mark::Fault { "×" } else { "" }) {
        text if text.is_empty() => Ok(()),
        text => writeln!(
            out,
            "<text x='{column}.5' y='{row}.66' fill='#{ink:06x}'>{}</text>",
            escaped(&text)
        ),
    }
}

fn reduced(cells: &Grid<Cell>) -> Option<Grid<Cell>> {
    let runs = cells.rows().flat_map(|row| row.chunk_by(|a, b| a.fill == b.fill));
    let size = cells.size();
    (runs.filter(|run| run[0].fill != Fill::Empty).count() > MAX_RUNS).then(|| {
        let shrunk = |length: usize| (length * REDUCED_SIDE / size.longer_side()).clamp(1, length);
        sample::reduce(
            cells,
            Point::default(),
            size,
            Size::new(shrunk(size.rows), shrunk(size.columns)),
        )
    })
}

fn write_outlines(out: &mut Svg, cells: &Grid<Cell>) -> fmt::Result {
    let ground = out.page.ground();
    let piece =
        |row: usize, column: usize| cells.get(Point::new(row, column)).map_or(0, |cell| cell.piece);
    write!(
        out,
        "<path stroke=\"#{:06x}\" stroke-width=\".12\" stroke-linecap=\"square\" d=\"M0 0",
        ground.rgb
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
