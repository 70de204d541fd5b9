//! Owning the terminal, and giving it back whatever happens.
//!
//! The terminal is never asked anything: queries time out under SSH and tmux.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, thread};

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, Show};
use crossterm::execute;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use rustix::process::{Signal, kill_current_process_group};

use crate::render::ansi::Encoder;

const CLEAR: &str = "\x1b[0m\x1b[2J";

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode and on its alternate screen, until this is dropped.
pub struct Terminal {
    /// What the screen shows, if that is known.
    shown: Option<Buffer>,
    ascii: bool,
}

impl Terminal {
    pub fn take(ascii: bool) -> io::Result<Self> {
        let (owner, report) = (thread::current().id(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            // A worker's panic is caught and shown on its case, so it must leave the screen alone.
            if thread::current().id() == owner {
                give_back();
                report(panic);
            }
        }));
        let mut terminal = Self { shown: None, ascii };
        terminal.retake()?;
        Ok(terminal)
    }

    /// Sets the modes again, as after a shell has had the terminal.
    pub fn retake(&mut self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        self.shown = None;
        if !IS_TAKEN.swap(true, Ordering::SeqCst) {
            execute!(io::stdout(), EnterAlternateScreen, Hide)?;
        }
        Ok(())
    }

    /// Stops the job as Ctrl-Z would, and returns when it is continued.
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        // With no shell to continue it, the system ignores this signal, as it should.
        kill_current_process_group(Signal::TSTP)?;
        self.retake()
    }

    pub fn size() -> Rect {
        let (width, height) = terminal::window_size().map_or((80, 24), |it| (it.columns, it.rows));
        Rect::new(0, 0, width, height)
    }

    pub fn shown(&self) -> Option<&Buffer> {
        self.shown.as_ref()
    }

    /// Makes the next frame start from a cleared screen.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Sends what differs from the last frame, in one write. Returns how many bytes that was.
    pub fn show(&mut self, frame: Buffer) -> io::Result<usize> {
        let bytes = match self.shown.take().filter(|shown| shown.area == frame.area) {
            Some(shown) => Encoder::difference(&shown, &frame, self.ascii),
            None => {
                CLEAR.to_owned()
                    + &Encoder::difference(&Buffer::empty(frame.area), &frame, self.ascii)
            }
        };
        self.shown = Some(frame);
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes.as_bytes())?;
        stdout.flush()?;
        Ok(bytes.len())
    }

    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// Errors are ignored: the terminal may be gone.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
    }
    let _ = terminal::disable_raw_mode();
}
