//! A ratatui backend that sends few bytes, in one write a frame, and asks the terminal nothing.

use std::io::{self, Write};
use std::mem;

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::ansi::Encoder;

/// The cursor belongs to whoever takes the terminal, and stays hidden.
pub struct CompactBackend {
    encoder: Encoder,
    /// The length of the last frame.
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
        // Moving the cursor often costs less than changing colours, so both orders are tried.
        let mut cells = Vec::from_iter(cells);
        let mut by_style = self.encoder.clone();
        self.encoder.cells_at(cells.iter().copied());
        if cells.iter().all(|(_, _, cell)| cell.symbol().width() == 1) {
            cells.sort_by_key(|(_, _, cell)| (sort_key(cell.bg), sort_key(cell.fg)));
            by_style.cells_at(cells.into_iter());
            if by_style.text.len() < self.encoder.text.len() {
                self.encoder = by_style;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let (frame, mut stdout) = (mem::take(&mut self.encoder.text), io::stdout().lock());
        self.bytes_sent = frame.len();
        stdout.write_all(frame.as_bytes()).and_then(|()| stdout.flush())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.encoder.text = "\x1b[0m\x1b[2J".to_owned();
        Ok(())
    }

    /// A full-screen terminal clears nothing less than the screen.
    fn clear_region(&mut self, _: ClearType) -> io::Result<()> {
        self.clear()
    }

    fn size(&self) -> io::Result<Size> {
        let size = crossterm::terminal::window_size();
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

fn sort_key(colour: Color) -> [u8; 4] {
    match colour {
        Color::Indexed(index) => [1, index, 0, 0],
        Color::Rgb(red, green, blue) => [2, red, green, blue],
        _ => [0; 4],
    }
}
