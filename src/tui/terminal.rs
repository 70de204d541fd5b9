//! Owning the terminal, and giving it back whatever happens.
//!
//! The terminal is never asked anything: queries time out under SSH and tmux.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, panic, thread};

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, Show};
use crossterm::execute;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use rustix::process::{Signal, kill_current_process_group};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode and on its alternate screen, until this is dropped.
pub struct TerminalGuard(());

impl TerminalGuard {
    pub fn take() -> io::Result<Self> {
        let (owner, report) = (thread::current().id(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            // A worker's panic is caught and shown on its case, so it must leave the screen alone.
            if thread::current().id() == owner {
                give_back();
                report(panic);
            }
        }));
        let mut terminal = Self(());
        terminal.retake()?;
        Ok(terminal)
    }

    /// Sets the modes again, as after a shell has had the terminal.
    pub fn retake(&mut self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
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

    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }
}

impl Drop for TerminalGuard {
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
