//! A ratatui backend that sends few bytes, writes once per frame, and never queries the terminal.

use std::io::{self, Write};
use std::mem;

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::ansi::Encoder;

/// The cursor methods do nothing: `TerminalGuard` hides the cursor, and it stays hidden.
pub struct CompactBackend {
    encoder: Encoder,
    /// The size of the last frame.
    pub bytes_sent: usize,
}

impl CompactBackend {
    pub fn new(ascii: bool) -> Self {
        Self { encoder: Encoder::new(ascii), bytes_sent: 0 }
    }
}

impl Backend for CompactBackend {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, cells: I) -> io::Result<()> {
        // Moving the cursor often costs fewer bytes than changing colours, so encode the cells both
        // in screen order and sorted by colour, and keep the shorter.
        let cells: Vec<(u16, u16, Cell)> =
            cells.map(|(x, y, cell)| (x, y, in_usual_order(cell))).collect();
        let width = self.size()?.width;
        let mut by_style = self.encoder.clone();
        self.encoder.cells_at(&cells, width);
        if cells.iter().all(|(_, _, cell)| cell.symbol().width() == 1) {
            // A space suits any foreground, so it stays with the character before it.
            let mut runs: Vec<_> = cells
                .chunk_by(|(x, y, cell), (next_x, next_y, next)| {
                    (*next_x, next_y) == (x + 1, y) && next.bg == cell.bg && next.symbol() == " "
                })
                .collect();
            // Text on one background is mostly one colour, so sort text by background only.
            runs.sort_by_cached_key(|run| {
                let (_, _, cell) = &run[0];
                let is_text = cell.bg != Color::Reset && !["▀", "▄"].contains(&cell.symbol());
                (sort_key(cell.bg), sort_key(if is_text { Color::Reset } else { cell.fg }))
            });
            by_style.cells_at(&runs.concat(), width);
            if by_style.text.len() < self.encoder.text.len() {
                self.encoder = by_style;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let frame = mem::take(&mut self.encoder.text);
        let mut stdout = io::stdout().lock();
        self.bytes_sent = frame.len();
        stdout.write_all(frame.as_bytes()).and_then(|()| stdout.flush())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.encoder.text = "\x1b[0m\x1b[2J".to_owned();
        Ok(())
    }

    /// Clears the whole screen, the only region that ratatui clears in full-screen mode.
    fn clear_region(&mut self, _: ClearType) -> io::Result<()> {
        self.clear()
    }

    fn size(&self) -> io::Result<Size> {
        // A serial line or a container may report 0×0.
        let size = crossterm::terminal::window_size()
            .ok()
            .filter(|size| size.columns > 0 && size.rows > 0);
        Ok(size.map_or(Size::new(80, 24), |size| Size::new(size.columns, size.rows)))
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        Ok(WindowSize { columns_rows: self.size()?, pixels: Size::ZERO })
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(Position::ORIGIN)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, _: P) -> io::Result<()> {
        Ok(())
    }
}

/// `▀` looks the same as `▄` with its colours swapped. Always using one order for a pair of colours
/// saves colour changes.
fn in_usual_order(cell: &Cell) -> Cell {
    let mut usual = cell.clone();
    if cell.symbol() == "▀" && cell.fg != Color::Reset && sort_key(cell.fg) < sort_key(cell.bg) {
        usual.set_symbol("▄").set_fg(cell.bg).set_bg(cell.fg);
    }
    usual
}

fn sort_key(colour: Color) -> [u8; 4] {
    match colour {
        Color::Indexed(index) => [1, index, 0, 0],
        Color::Rgb(red, green, blue) => [2, red, green, blue],
        _ => [0; 4],
    }
}
