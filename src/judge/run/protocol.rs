//! What tilescope and a program's supervisor tell each other.

use std::ffi::OsString;
use std::io::{self, BufRead, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

/// Makes this binary a supervisor.
pub const SUPERVISOR_ARGUMENT: &str = "--internal-supervisor";

/// One process to run. It travels as the supervisor's arguments.
pub struct Job {
    /// A temporary folder, which the supervisor removes when tilescope is done with it.
    pub folder: PathBuf,
    pub input: PathBuf,
    /// Empty if the output is standard output.
    pub output_file: PathBuf,
    pub timeout: Duration,
    pub most_memory_kb: u64,
    pub most_output: usize,
    pub command: Vec<OsString>,
}

impl Job {
    pub fn to_arguments(&self) -> Vec<OsString> {
        let paths = [&self.folder, &self.input, &self.output_file].map(OsString::from);
        let micros = u64::try_from(self.timeout.as_micros()).unwrap_or(u64::MAX);
        let limits = [micros, self.most_memory_kb, self.most_output as u64]
            .map(|limit| limit.to_string().into());
        paths.into_iter().chain(limits).chain(self.command.iter().cloned()).collect()
    }

    pub fn from_arguments(arguments: &[OsString]) -> Option<Self> {
        let [folder, input, output_file, micros, memory, output, command @ ..] = arguments else {
            return None;
        };
        let number = |text: &OsString| text.to_str()?.parse::<u64>().ok();
        Some(Self {
            folder: folder.into(),
            input: input.into(),
            output_file: output_file.into(),
            timeout: Duration::from_micros(number(micros)?),
            most_memory_kb: number(memory)?,
            most_output: number(output)? as usize,
            command: (!command.is_empty()).then(|| command.to_vec())?,
        })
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

/// How a job went. It travels as a line of numbers, and then the two streams.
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

    /// An error is why the process could not be started.
    pub fn write(result: &io::Result<Self>, to: &mut impl Write) -> io::Result<()> {
        let job = match result {
            Ok(job) => job,
            Err(error) => return writeln!(to, "{error}"),
        };
        let limit =
            LIMITS.iter().position(|&limit| Some(limit) == job.limit).unwrap_or(LIMITS.len());
        let (status, micros, read) =
            (job.status.into_raw(), job.elapsed.as_micros(), u8::from(job.has_read_input));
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
