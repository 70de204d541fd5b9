//! A program in a pseudo-terminal, and the screen that it draws.

#![allow(dead_code, reason = "the tests, the benchmark and the screenshots each use a part")]

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

/// Long enough for any machine. No test depends on being faster.
pub const PATIENCE: Duration = Duration::from_secs(30);

pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    link: Option<Link>,
    parser: vt100::Parser,
    modes_at_start: String,
    /// Every byte that the program has written.
    pub raw: Vec<u8>,
}

struct Link {
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    chunks: Receiver<Vec<u8>>,
}

/// A command with the environment of a usual SSH session.
pub fn command(program: impl AsRef<OsStr>, arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(arguments);
    command.cwd(env!("CARGO_MANIFEST_DIR"));
    for name in ["NO_COLOR", "COLORTERM", "LC_ALL", "LC_CTYPE", "TMUX", "STY"] {
        command.env_remove(name);
    }
    command.env("TERM", "xterm-256color");
    // The drafts of whoever runs the tests are no part of them.
    command.env("XDG_STATE_HOME", "/dev/null");
    command.env("LANG", "C.UTF-8");
    command
}

fn nonzero(length: u16) -> NonZero<u16> {
    NonZero::new(length).unwrap()
}

impl Pty {
    pub fn start(command: CommandBuilder, (cols, rows): (u16, u16)) -> Self {
        let pair =
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let modes_at_start = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        // With no buffer here, a test that stops reading is a link that has stalled.
        let (sender, chunks) = mpsc::sync_channel(0);
        thread::spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut chunk)
                && sender.send(chunk[..length].to_vec()).is_ok()
            {}
        });
        let link =
            Some(Link { keys: pair.master.take_writer().unwrap(), master: pair.master, chunks });
        Self {
            child,
            link,
            parser: vt100::Parser::new(nonzero(rows), nonzero(cols), 0),
            modes_at_start,
            raw: Vec::new(),
        }
    }

    fn link(&mut self) -> &mut Link {
        self.link.as_mut().expect("the line has dropped")
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, self.screen().size().1.get()).collect::<Vec<_>>().join("\n")
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.link().keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Takes in one chunk, if any comes in time.
    pub fn read(&mut self, within: Duration) -> bool {
        let chunk = self.link.as_ref().and_then(|link| link.chunks.recv_timeout(within).ok());
        chunk.map(|chunk| (self.parser.process(&chunk), self.raw.extend(chunk))).is_some()
    }

    pub fn settle(&mut self, quiet: Duration) -> &mut Self {
        while self.read(quiet) {}
        self
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(Instant::now() < deadline, "waited in vain for {what}:\n{}", self.text());
            if !self.read(Duration::from_millis(10)) {
                thread::sleep(Duration::from_micros(100));
            }
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("{text:?}"), |pty| pty.text().contains(text))
    }

    pub fn resize(&mut self, (cols, rows): (u16, u16)) -> &mut Self {
        self.parser.screen_mut().set_size(nonzero(rows), nonzero(cols));
        self.link().master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Closes the terminal under the program.
    pub fn hang_up(&mut self) {
        let Link { mut keys, chunks, .. } = self.link.take().unwrap();
        drop(chunks);
        // The reading thread lets go of the terminal once it has something to deliver.
        keys.write_all(b"\x0c").unwrap();
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                self.settle(Duration::from_millis(200));
                return status;
            }
            assert!(Instant::now() < deadline, "it is still running:\n{}", self.text());
            if !self.read(Duration::from_millis(2)) {
                thread::sleep(Duration::from_millis(1));
            }
        }
    }

    pub fn has_mouse(&self) -> bool {
        self.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None
    }

    /// Whether the terminal is as a shell would want it.
    pub fn is_restored(&self) -> bool {
        let modes = self.link.as_ref().map(|link| format!("{:?}", link.master.get_termios()));
        !self.screen().alternate_screen()
            && !self.screen().hide_cursor()
            && !self.has_mouse()
            && modes.as_ref() == Some(&self.modes_at_start)
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
