//! What tilescope and a program's supervisor tell each other: the supervisor names its temporary
//! folder, tilescope sends a job, and the supervisor sends the result.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, Read, Write};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

/// One process for the supervisor to run. It is sent as NUL-terminated words.
pub struct Job {
    pub input: PathBuf,
    /// Empty if the output is standard output.
    pub output_file: PathBuf,
    /// Empty for the current folder.
    pub working_folder: PathBuf,
    /// An environment variable to set: its name and value.
    pub variable: Option<[OsString; 2]>,
    /// Whether it may write only in its working folder.
    pub is_confined: bool,
    pub timeout: Duration,
    pub max_memory_kb: u64,
    pub max_output: usize,
    /// The most bytes of standard error to keep. Beyond that, the middle is dropped.
    pub max_errors: usize,
    pub command: Vec<OsString>,
}

impl Job {
    pub fn write(&self, to: &mut impl Write) -> io::Result<()> {
        let micros = u64::try_from(self.timeout.as_micros()).unwrap_or(u64::MAX);
        let length = self.command.len() as u64;
        let [max_output, max_errors] = [self.max_output as u64, self.max_errors as u64];
        let numbers =
            [micros, self.max_memory_kb, max_output, max_errors, self.is_confined.into(), length];
        let mut words = Vec::from(numbers.map(|number| OsString::from(number.to_string())));
        words.extend([&self.input, &self.output_file, &self.working_folder].map(OsString::from));
        words.extend(self.variable.clone().unwrap_or_default());
        words.extend_from_slice(&self.command);
        words.iter().try_for_each(|word| write_word(word, to))
    }

    pub fn read(from: &mut impl BufRead) -> io::Result<Self> {
        let mut number = || -> io::Result<u64> {
            read_word(from)?.to_string_lossy().parse().map_err(io::Error::other)
        };
        let [micros, max_memory_kb, max_output, max_errors, confined, length] =
            [number()?, number()?, number()?, number()?, number()?, number()?];
        Ok(Self {
            input: read_word(from)?.into(),
            output_file: read_word(from)?.into(),
            working_folder: read_word(from)?.into(),
            variable: Some([read_word(from)?, read_word(from)?])
                .filter(|[name, _]| !name.is_empty()),
            is_confined: confined == 1,
            timeout: Duration::from_micros(micros),
            max_memory_kb,
            max_output: max_output as usize,
            max_errors: max_errors as usize,
            command: (0..length).map(|_| read_word(from)).collect::<io::Result<_>>()?,
        })
    }
}

/// Sends the temporary folder's absolute path, or the error from creating it.
pub fn write_folder(folder: Result<&Path, &io::Error>, to: &mut impl Write) -> io::Result<()> {
    match folder {
        Ok(path) => write_word(path.as_os_str(), to),
        Err(error) => write_word(error.to_string().as_ref(), to),
    }
}

pub fn read_folder(from: &mut impl BufRead) -> io::Result<PathBuf> {
    let path = PathBuf::from(read_word(from)?);
    if path.is_absolute() { Ok(path) } else { Err(io::Error::other(path.display().to_string())) }
}

/// A word ends in a NUL, which no path or argument holds.
fn write_word(word: &OsStr, to: &mut impl Write) -> io::Result<()> {
    to.write_all(&[word.as_encoded_bytes(), b"\0"].concat())
}

fn read_word(from: &mut impl BufRead) -> io::Result<OsString> {
    let mut word = Vec::new();
    from.read_until(0, &mut word)?;
    match word.pop() {
        Some(0) => Ok(OsString::from_vec(word)),
        _ => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed(ExitStatus),
    TimedOut,
    OutOfMemory,
    Flooded,
}

const LIMITS: [Ending; 3] = [Ending::TimedOut, Ending::OutOfMemory, Ending::Flooded];

/// How a job ended. It is sent as a line of numbers, followed by the two streams.
pub struct JobResult {
    pub status: ExitStatus,
    /// The limit that it ran into.
    pub limit: Option<Ending>,
    pub elapsed: Duration,
    pub peak_memory_kb: u64,
    pub has_read_input: bool,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

impl JobResult {
    pub fn ending(&self) -> Ending {
        self.limit.unwrap_or(if self.status.success() {
            Ending::Finished
        } else {
            Ending::Crashed(self.status)
        })
    }

    /// Sends `result`. An error, such as a failure to start the process, is sent as its message.
    pub fn write(result: &io::Result<Self>, to: &mut impl Write) -> io::Result<()> {
        let job = match result {
            Ok(job) => job,
            Err(error) => return writeln!(to, "{error}"),
        };
        let limit =
            LIMITS.iter().position(|&limit| Some(limit) == job.limit).unwrap_or(LIMITS.len());
        let status = job.status.into_raw();
        let micros = job.elapsed.as_micros();
        let read = u8::from(job.has_read_input);
        writeln!(
            to,
            "{status} {limit} {micros} {} {read} {} {}",
            job.peak_memory_kb,
            job.output.len(),
            job.errors.len()
        )?;
        to.write_all(&job.output).and_then(|()| to.write_all(&job.errors))
    }

    pub fn read(from: &mut impl BufRead) -> io::Result<Self> {
        let mut line = String::new();
        from.read_line(&mut line)?;
        let numbers = line.split_whitespace().map(str::parse::<u64>).collect::<Result<Vec<_>, _>>();
        let Ok(&[status, limit, micros, peak_memory_kb, read, output, errors]) = numbers.as_deref()
        else {
            return Err(io::Error::other(if line.is_empty() {
                "its supervisor was killed"
            } else {
                line.trim_end()
            }));
        };
        let mut stream = |length: u64| {
            let mut bytes = Vec::new();
            from.take(length).read_to_end(&mut bytes).map(|_| bytes)
        };
        Ok(Self {
            status: ExitStatus::from_raw(status as i32),
            limit: LIMITS.get(limit as usize).copied(),
            elapsed: Duration::from_micros(micros),
            peak_memory_kb,
            has_read_input: read == 1,
            output: stream(output)?,
            errors: stream(errors)?,
        })
    }
}
