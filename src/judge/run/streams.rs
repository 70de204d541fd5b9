//! Collecting a child's output, within bounds.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::process::Child;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::text::counted;

/// How much of standard error an ordinary run keeps.
pub const ERROR_BYTES: usize = 128 << 10;

/// A child's standard output and error, as far as they have been read.
pub struct Streams {
    /// Standard output and standard error. Each becomes `None` when it closes.
    pipes: [Option<File>; 2],
    pub output: Vec<u8>,
    errors: Vec<u8>,
    /// How many bytes are kept at the start of `errors`, and likewise at the end.
    kept_at_each_end: usize,
    errors_left_out: usize,
}

pub struct Polled {
    pub is_over: bool,
    pub has_more: bool,
}

impl Streams {
    pub fn new(child: &mut Child, max_errors: usize) -> Self {
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        Self {
            pipes: pipes.map(|pipe| pipe.map(File::from)),
            output: Vec::new(),
            errors: Vec::new(),
            kept_at_each_end: max_errors / 2,
            errors_left_out: 0,
        }
    }

    /// Waits for either stream, or for one of `endings` to close, and reads what has come.
    pub fn read(&mut self, endings: &[&dyn AsFd], within: Duration) -> io::Result<Polled> {
        let watched = endings
            .iter()
            .map(|ending| ending.as_fd())
            .chain(self.pipes.iter().flatten().map(File::as_fd));
        let mut polled: Vec<_> =
            watched.map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN)).collect();
        let timeout = Timespec::try_from(within).map_err(io::Error::other)?;
        rustix::io::retry_on_intr(|| poll(&mut polled, Some(&timeout)))?;
        let ready: Vec<_> =
            polled.iter().map(|descriptor| !descriptor.revents().is_empty()).collect();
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
        // Cutting moves the kept tail, so wait until the tail has doubled.
        if self.errors.len() > 3 * self.kept_at_each_end {
            self.cut_errors();
        }
        Ok(Polled { is_over: ended.contains(&true), has_more: ready.contains(&true) })
    }

    fn cut_errors(&mut self) {
        let kept = self.kept_at_each_end;
        if self.errors.len() > 2 * kept {
            self.errors_left_out += self.errors.drain(kept..self.errors.len() - kept).len();
        }
    }

    pub fn finish(mut self, max_output: usize) -> (Vec<u8>, Vec<u8>) {
        self.cut_errors();
        self.output.truncate(max_output);
        if self.errors_left_out > 0 {
            let gap = format!("\n[{} left out]\n", counted(self.errors_left_out, "byte"));
            self.errors.splice(self.kept_at_each_end..self.kept_at_each_end, gap.into_bytes());
        }
        (self.output, self.errors)
    }
}
