//! Handling signals and terminal hang-ups.

use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{io, thread};

use nix::sys::signal::{SigSet, Signal};
use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{
    SIGABRT, SIGALRM, SIGCONT, SIGHUP, SIGINT, SIGPROF, SIGQUIT, SIGSYS, SIGTERM, SIGTRAP, SIGUSR1,
    SIGUSR2, SIGVTALRM, SIGWINCH, SIGXCPU, SIGXFSZ,
};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::guard;
use super::message::Message;
use super::unsaved::UnsavedDrafts;

/// How long the main thread has to restore the terminal. It may be stuck writing to a dead link.
const GRACE: Duration = Duration::from_millis(400);

/// The POSIX signals that end a process by default, except SIGPIPE, which Rust ignores, and those
/// that cannot be caught safely.
const ENDING: [i32; 14] = [
    SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGPROF, SIGQUIT, SIGSYS, SIGTERM, SIGTRAP, SIGUSR1, SIGUSR2,
    SIGVTALRM, SIGXCPU, SIGXFSZ,
];

/// Blocks SIGTSTP, so that [`watch`] can have the terminal restored before the process stops.
/// Blocks SIGTTIN, so that reading a key in the background fails instead of stopping the process.
pub fn hold_back_stop_signals() {
    let _ = (Signal::SIGTSTP | Signal::SIGTTIN).thread_block();
}

pub fn watch(messages: &Sender<Message>, unsaved: &UnsavedDrafts) -> io::Result<()> {
    let mut signals = Signals::new(ENDING.iter().chain(&[SIGCONT, SIGWINCH]))?;
    let sender = messages.clone();
    let drafts = unsaved.clone();
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGCONT => _ = sender.send(Message::Continued),
                SIGWINCH => _ = sender.send(Message::Resized),
                _ => end(signal, &sender, &drafts),
            }
        }
    })?;

    let sender = messages.clone();
    thread::Builder::new().spawn(move || {
        while SigSet::from(Signal::SIGTSTP).wait().is_ok() {
            let _ = sender.send(Message::Stop);
        }
    })?;

    // Poll for a hang-up too, since the shell may not forward SIGHUP.
    let sender = messages.clone();
    let drafts = unsaved.clone();
    thread::Builder::new().spawn(move || {
        let stdout = io::stdout();
        let mut terminal = [PollFd::new(&stdout, PollFlags::empty())];
        let polled = rustix::io::retry_on_intr(|| poll(&mut terminal, None));
        if polled.is_ok() && terminal[0].revents().contains(PollFlags::HUP) {
            end(SIGHUP, &sender, &drafts);
        }
    })?;
    Ok(())
}

fn end(signal: i32, messages: &Sender<Message>, unsaved: &UnsavedDrafts) {
    let _ = messages.send(Message::Ended(signal));
    if guard::is_taken() {
        thread::sleep(GRACE);
    }
    unsaved.write_out();
    let _ = crossterm::terminal::disable_raw_mode();
    die_of(signal);
}

/// Ends the process as `signal` does by default, so that the parent sees the right exit status.
pub fn die_of(signal: i32) {
    let _ = emulate_default_handler(signal);
}
