//! The messages between tilescope and a program's supervisor. The supervisor names its temporary
//! folder, tilescope sends a [`ProcessJob`], and the supervisor sends the [`ProcessResult`].

use std::ffi::OsString;
use std::io::{self, BufRead, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::streams::ERROR_BYTES;

/// One process to run. Paths are `OsString`s, because serde refuses a `Path` that is not UTF-8.
#[derive(Serialize, Deserialize)]
pub struct ProcessJob {
    pub command: Vec<OsString>,
    pub input: OsString,
    /// `None` if the output is standard output.
    pub output_file: Option<OsString>,
    /// `None` for the current folder.
    pub working_folder: Option<OsString>,
    /// An environment variable to set: its name and value.
    pub variable: Option<[OsString; 2]>,
    /// Whether the process may write only in its working folder.
    pub is_confined: bool,
    pub timeout: Duration,
    pub max_memory_kb: Option<u64>,
    pub max_output: usize,
    /// If standard error is longer than this, its middle is left out.
    pub max_errors: usize,
}

impl ProcessJob {
    /// A job for a tool such as a compiler, which reads nothing and prints little.
    pub fn new(command: Vec<OsString>, timeout: Duration) -> Self {
        Self {
            command,
            input: "/dev/null".into(),
            output_file: None,
            working_folder: None,
            variable: None,
            is_confined: false,
            timeout,
            max_memory_kb: None,
            max_output: 1 << 20,
            max_errors: ERROR_BYTES,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Finished,
    TimedOut,
    OutOfMemory,
    Flooded,
    /// Never sent, since it follows from the wait status.
    #[serde(skip)]
    Crashed(ExitStatus),
}

#[derive(Serialize, Deserialize)]
pub struct ProcessResult {
    pub wait_status: i32,
    /// The limit that the process exceeded, if any.
    pub limit: Option<Ending>,
    pub elapsed: Duration,
    pub peak_memory_kb: u64,
    pub has_read_input: bool,
    #[serde(with = "serde_bytes")]
    pub output: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub errors: Vec<u8>,
}

impl ProcessResult {
    pub fn status(&self) -> ExitStatus {
        ExitStatus::from_raw(self.wait_status)
    }

    pub fn ending(&self) -> Ending {
        let status = self.status();
        self.limit.unwrap_or(if status.success() {
            Ending::Finished
        } else {
            Ending::Crashed(status)
        })
    }
}

/// Sends a message, or the error that took its place. It is encoded to end at its only NUL.
pub fn send(message: Result<impl Serialize, String>, mut to: impl Write) -> io::Result<()> {
    to.write_all(&postcard::to_allocvec_cobs(&message).map_err(io::Error::other)?)
}

pub fn receive<T: DeserializeOwned>(mut from: impl BufRead) -> Result<T> {
    let mut bytes = Vec::new();
    from.read_until(0, &mut bytes)?;
    let message: Result<T, String> =
        postcard::from_bytes_cobs(&mut bytes).map_err(|_| anyhow!("its supervisor was killed"))?;
    message.map_err(anyhow::Error::msg)
}
