//! Owning the terminal, and giving it back whatever happens.
//!
//! The terminal is never asked anything: queries time out under SSH and tmux.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, panic, thread};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use nix::sys::signal::{SigSet, Signal, raise};

use super::clipboard::copy_sequence;
use crate::render::may_be_gnu_screen;

/// Buttons and the wheel only: reports of every movement would flood a slow link.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1000l";

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode and on its alternate screen, until this is dropped.
pub struct TerminalGuard {
    has_mouse: bool,
}

impl TerminalGuard {
    pub fn take(has_mouse: bool) -> io::Result<Self> {
        let owner = thread::current().id();
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // A worker's panic is caught and shown on its case, so it must leave the screen alone.
            if thread::current().id() == owner {
                give_back();
                report(panic);
            }
        }));
        wait_for_the_foreground()?;
        let mut terminal = Self { has_mouse };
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
        execute!(io::stdout(), EnableBracketedPaste)?;
        self.capture_mouse(self.has_mouse)
    }

    pub fn capture_mouse(&mut self, has_mouse: bool) -> io::Result<()> {
        self.has_mouse = has_mouse;
        execute!(io::stdout(), Print(if has_mouse { MOUSE_ON } else { MOUSE_OFF }))
    }

    /// Gives the terminal back and stops, until the job is in the foreground again.
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        stop_this_process()?;
        wait_for_the_foreground()?;
        self.retake()
    }

    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), Print(copy_sequence(text, may_be_gnu_screen())))
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        give_back();
    }
}

pub fn is_taken() -> bool {
    IS_TAKEN.load(Ordering::SeqCst)
}

/// Errors are ignored: the terminal may be gone.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(
            io::stdout(),
            Print(MOUSE_OFF),
            DisableBracketedPaste,
            LeaveAlternateScreen,
            Show
        );
    }
    let _ = terminal::disable_raw_mode();
}

/// Stops the process while it is a background job. If it set the terminal's modes instead, the
/// system would stop it again as soon as `kill %1` continued it, before it could exit.
fn wait_for_the_foreground() -> io::Result<()> {
    let is_in_background = || {
        rustix::termios::tcgetpgrp(io::stdout())
            .is_ok_and(|group| group != rustix::process::getpgrp())
    };
    while is_in_background() {
        // The signal thread needs a moment to end the process.
        thread::sleep(Duration::from_millis(200));
        if is_in_background() {
            stop_this_process()?;
        }
    }
    Ok(())
}

/// Raises SIGTSTP and briefly unblocks it, since every thread blocks it. If there is no shell to
/// continue the process, the system ignores the signal.
fn stop_this_process() -> io::Result<()> {
    let stop = SigSet::from(Signal::SIGTSTP);
    raise(Signal::SIGTSTP)?;
    stop.thread_unblock()?;
    Ok(stop.thread_block()?)
}
