//! Collecting a child's output, within bounds.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::process::Child;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::text::counted;

/// Of standard error, so much of the start is kept, and as much of the end.
pub const ERROR_BYTES: usize = 64 << 10;

/// A child's standard output and error, as far as they have been read.
pub struct Streams {
    /// `None` once it has ended.
    pipes: [Option<File>; 2],
    pub output: Vec<u8>,
    errors: Vec<u8>,
    errors_left_out: usize,
}

pub struct Polled {
    pub is_over: bool,
    pub has_more: bool,
}

impl Streams {
    pub fn new(child: &mut Child) -> Self {
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        Self {
            pipes: pipes.map(|pipe| pipe.map(File::from)),
            output: Vec::new(),
            errors: Vec::new(),
            errors_left_out: 0,
        }
    }

    /// Waits for either stream, or for one of `endings` to close, and reads what has come.
    pub fn read(&mut self, endings: &[&dyn AsFd], within: Duration) -> io::Result<Polled> {
        let watched = endings
            .iter()
            .map(|ending| ending.as_fd())
            .chain(self.pipes.iter().flatten().map(File::as_fd));
        let mut polled = Vec::from_iter(
            watched.map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN)),
        );
        let timeout = Timespec { tv_sec: 0, tv_nsec: within.subsec_nanos().into() };
        rustix::io::retry_on_intr(|| poll(&mut polled, Some(&timeout)))?;
        let ready =
            Vec::from_iter(polled.iter().map(|descriptor| !descriptor.revents().is_empty()));
        let (ended, ready) = ready.split_at(endings.len());

        let mut chunk = [0; 1 << 16];
        let open = self
            .pipes
            .iter_mut()
            .zip([&mut self.output, &mut self.errors])
            .filter(|(pipe, _)| pipe.is_some());
        for ((pipe, bytes), _) in open.zip(ready).filter(|&(_, &is_ready)| is_ready) {
            match pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut chunk)) {
                Ok(0) | Err(_) => *pipe = None,
                Ok(length) => bytes.extend(&chunk[..length]),
            }
        }
        if self.errors.len() > 2 * ERROR_BYTES {
            self.errors_left_out +=
                self.errors.drain(ERROR_BYTES..self.errors.len() - ERROR_BYTES).len();
        }
        Ok(Polled { is_over: ended.contains(&true), has_more: ready.contains(&true) })
    }

    pub fn finish(mut self, max_output: usize) -> (Vec<u8>, Vec<u8>) {
        self.output.truncate(max_output);
        if self.errors_left_out > 0 {
            let gap = format!("\n[{} left out]\n", counted(self.errors_left_out, "byte"));
            self.errors.splice(ERROR_BYTES..ERROR_BYTES, gap.into_bytes());
        }
        (self.output, self.errors)
    }
}
