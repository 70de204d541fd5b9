//! Running a user's program, within limits of time and output.

use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::{self, Path, PathBuf};
use std::process::{Child, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::supervisor::{self, Report};
use crate::input::Source;
use crate::puzzle::InputFile;
use crate::search::{CancelToken, Stopped};
use crate::text::{path_name, printable};

/// How much of the end of the standard error is kept.
const ERROR_BYTES: usize = 2_000;
const ERROR_LINES: usize = 8;

#[derive(Clone, Debug)]
pub struct Program {
    /// The program and its arguments. No shell sees them.
    pub command: Vec<OsString>,
    pub timeout: Duration,
    /// The name under which it reads its input, if not from standard input.
    pub input_file: Option<PathBuf>,
    pub output_file: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed(ExitStatus),
    TimedOut,
    Flooded,
}

/// How a run went.
#[derive(Clone, Debug)]
pub struct RunReport {
    pub ending: Ending,
    pub elapsed: Duration,
    /// The last lines of the standard error, made printable.
    pub errors: Vec<String>,
    /// The output file that it should have written, and did not.
    unwritten: Option<String>,
}

impl RunReport {
    /// Whether the program crashed or had to be stopped.
    pub fn failed(&self) -> bool {
        self.ending != Ending::Finished
    }
}

impl fmt::Display for RunReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = format!("{:.3} s", self.elapsed.as_secs_f64());
        match self.ending {
            Ending::Finished => write!(formatter, "the program ran in {time}"),
            Ending::Crashed(status) => {
                write!(formatter, "the program crashed after {time} ({status})")
            }
            Ending::TimedOut => {
                write!(formatter, "the program timed out, and was stopped after {time}")
            }
            Ending::Flooded => {
                write!(formatter, "the program printed too much, and was stopped after {time}")
            }
        }?;
        self.unwritten.iter().try_for_each(|name| write!(formatter, "; it did not write {name}"))
    }
}

impl Program {
    /// Runs the program on `input`. Returns its output too, which is whatever it had printed.
    pub fn run(&self, input: &InputFile, cancel: &CancelToken) -> Result<(RunReport, Source)> {
        let folder = tempfile::Builder::new()
            .prefix("tilescope-")
            .tempdir()
            .context("no temporary folder")?;
        // A file rather than a pipe: the program may leave it unread, or seek in it.
        let input_path =
            folder.path().join(self.input_file.as_deref().unwrap_or(Path::new(".stdin")));
        fs::write(&input_path, input.for_a_program())
            .context("cannot write the program's input")?;
        let output_path = self.output_file.as_ref().map(|name| folder.path().join(name));

        let (control, their_end) = UnixStream::pair()?;
        let in_folder = self.input_file.is_some() || self.output_file.is_some();
        let words = if in_folder { self.command_from_elsewhere() } else { self.command.clone() };
        let mut command = supervisor::command(&input_path, &words)?;
        if in_folder {
            command.current_dir(folder.path());
        }
        let mut child =
            (command.stdin(OwnedFd::from(their_end)).stdout(Stdio::piped()).stderr(Stdio::piped()))
                .spawn()
                .context("cannot start the program's supervisor")?;
        // The command holds the supervisor's end of the socket open.
        drop(command);

        let most_output = (16 << 20) + 256 * input.len();
        let watch =
            Watch { program: self, output_path: output_path.as_deref(), most_output, cancel };
        let outcome = watch.until_it_ends(&mut child, &control);
        drop(control);
        child.wait()?;
        let (run, output) = outcome?;
        Ok((run, Source::new("the program's output", output)))
    }

    /// The command with its files made absolute, so that `python3 sol.py` works from any folder.
    fn command_from_elsewhere(&self) -> Vec<OsString> {
        let absolute = |(index, word): (usize, &OsString)| {
            let path = Path::new(word);
            let is_on_path = index == 0 && !word.as_encoded_bytes().contains(&b'/');
            let is_ours = [&self.input_file, &self.output_file]
                .iter()
                .any(|name| name.as_deref() == Some(path));
            let is_theirs = !is_on_path && !is_ours && path.exists();
            path::absolute(path)
                .ok()
                .filter(|_| is_theirs)
                .map_or_else(|| word.clone(), PathBuf::into_os_string)
        };
        self.command.iter().enumerate().map(absolute).collect()
    }
}

struct Watch<'a> {
    program: &'a Program,
    output_path: Option<&'a Path>,
    most_output: usize,
    cancel: &'a CancelToken,
}

impl Watch<'_> {
    fn until_it_ends(
        &self,
        child: &mut Child,
        mut control: &UnixStream,
    ) -> Result<(RunReport, Vec<u8>)> {
        let mut streams = [
            Stream::new(child.stdout.take().context("no standard output")?.into()),
            Stream::new(child.stderr.take().context("no standard error")?.into()),
            Stream::new(control.try_clone()?.into()),
        ];
        let (started, mut stopped_for) = (Instant::now(), None);
        loop {
            let is_over = streams[2].file.is_none() || streams[2].bytes.ends_with(b"\n");
            let any_read = read_ready(&mut streams, if is_over { 0 } else { 20 })?;
            let [output, errors, _] = &mut streams;
            errors.bytes.drain(..errors.bytes.len().saturating_sub(ERROR_BYTES));
            if self.cancel.is_cancelled() {
                bail!(Stopped);
            }
            let written = self
                .output_path
                .and_then(|path| path.metadata().ok())
                .map_or(0, |metadata| metadata.len());
            let is_flood = output.bytes.len().max(written as usize) > self.most_output;
            let is_late = !is_over && started.elapsed() > self.program.timeout;
            output.bytes.truncate(self.most_output + 1);
            if stopped_for.is_none() && (is_flood || is_late) {
                stopped_for = Some(if is_flood { Ending::Flooded } else { Ending::TimedOut });
                // It may have ended meanwhile, and then there is nothing to stop.
                let _ = control.write_all(supervisor::STOP);
            }
            if is_over && (!any_read || stopped_for.is_some() && is_flood) {
                break;
            }
        }

        let [mut output, errors, report] = streams.map(|stream| stream.bytes);
        let (status, elapsed) = match Report::parse(&report) {
            Some(Report::Ended(status, elapsed)) => (status, elapsed),
            Some(Report::NotStarted(cause)) => {
                bail!("cannot run `{}`: {cause}", path_name(&self.program.command[0]))
            }
            None => bail!("the program's supervisor was killed"),
        };
        let ending = stopped_for.unwrap_or(if status.success() {
            Ending::Finished
        } else {
            Ending::Crashed(status)
        });

        let mut unwritten = None;
        if let Some(path) = self.output_path {
            output.clear();
            if path.is_file() {
                File::open(path)?.take(self.most_output as u64).read_to_end(&mut output)?;
            } else {
                unwritten = path.file_name().map(path_name);
            }
        }
        if status.signal().is_some() {
            // A buffer may have been cut anywhere, and half a number is not a wrong answer.
            output.truncate(
                output.iter().rposition(u8::is_ascii_whitespace).map_or(0, |last| last + 1),
            );
        }
        Ok((RunReport { ending, elapsed, errors: last_lines(&errors), unwritten }, output))
    }
}

fn last_lines(text: &[u8]) -> Vec<String> {
    let lines =
        text.rsplit(|byte| b"\r\n".contains(byte)).filter(|line| !line.trim_ascii().is_empty());
    let mut lines: Vec<String> = lines.take(ERROR_LINES).map(printable).collect();
    lines.reverse();
    lines
}

struct Stream {
    /// `None` once it has ended.
    file: Option<File>,
    bytes: Vec<u8>,
}

impl Stream {
    fn new(descriptor: OwnedFd) -> Self {
        Self { file: Some(descriptor.into()), bytes: Vec::new() }
    }
}

/// Waits up to `milliseconds` for any stream, and reads from those that are ready.
fn read_ready(streams: &mut [Stream], milliseconds: i64) -> io::Result<bool> {
    let files = streams.iter().filter_map(|stream| stream.file.as_ref());
    let mut polled: Vec<_> =
        files.map(|file| PollFd::from_borrowed_fd(file.as_fd(), PollFlags::IN)).collect();
    let timeout = Timespec { tv_sec: 0, tv_nsec: milliseconds * 1_000_000 };
    rustix::io::retry_on_intr(|| poll(&mut polled, Some(&timeout)))?;
    let ready: Vec<bool> = polled.iter().map(|stream| !stream.revents().is_empty()).collect();

    let mut chunk = [0; 1 << 16];
    let open = streams.iter_mut().filter(|stream| stream.file.is_some());
    for (stream, _) in open.zip(&ready).filter(|&(_, &is_ready)| is_ready) {
        match stream.file.as_mut().map_or(Ok(0), |file| file.read(&mut chunk)) {
            Ok(0) | Err(_) => stream.file = None,
            Ok(length) => stream.bytes.extend(&chunk[..length]),
        }
    }
    Ok(ready.contains(&true))
}
