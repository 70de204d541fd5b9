//! A ratatui backend that sends few bytes, in one write a frame, and asks the terminal nothing.

use std::io::{self, Write};
use std::mem;

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};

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
        self.encoder.cells_at(cells);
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
