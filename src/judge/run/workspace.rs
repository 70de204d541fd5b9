//! A supervisor and its temporary folder. Both are cleaned up however tilescope exits.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Once;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::internal::{SUPERVISOR_ARGUMENT, own_binary};
use super::protocol::{ProcessJob, ProcessResult, receive, send};
use crate::search::{CancelToken, Stopped};
use crate::text::path_name;

const CANCEL_INTERVAL: Duration = Duration::from_millis(20);

pub struct Workspace {
    folder: PathBuf,
    control: BufReader<UnixStream>,
    supervisor: Child,
}

impl Workspace {
    /// Starts a supervisor, which creates the folder itself so that it can always remove it.
    pub fn new() -> Result<Self> {
        static RAISE_LIMIT: Once = Once::new();
        RAISE_LIMIT.call_once(allow_many_open_files);
        let (control, their_end) = UnixStream::pair()?;
        let supervisor = Command::new(own_binary()?)
            .arg0("tilescope")
            .arg(SUPERVISOR_ARGUMENT)
            .stdin(OwnedFd::from(their_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot start the program's supervisor")?;
        let mut workspace =
            Self { folder: PathBuf::new(), control: BufReader::new(control), supervisor };
        let folder: OsString = receive(&mut workspace.control).context("no temporary folder")?;
        workspace.folder = folder.into();
        Ok(workspace)
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// Runs `job` and waits for its result. Call it at most once for a workspace.
    pub fn run(&mut self, job: &ProcessJob, cancel: &CancelToken) -> Result<ProcessResult> {
        send(Ok(job), self.control.get_mut())?;
        self.control.get_ref().set_read_timeout(Some(CANCEL_INTERVAL))?;
        let is_waiting = |error: &io::Error| {
            matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
        };
        while self.control.fill_buf().is_err_and(|error| is_waiting(&error)) {
            ensure!(!cancel.is_cancelled(), Stopped);
        }
        self.control.get_ref().set_read_timeout(None)?;
        receive(&mut self.control)
            .with_context(|| format!("cannot run `{}`", path_name(&job.command[0])))
    }
}

/// Raises the limit on open files, which may be 256: each program of a class keeps a socket open.
fn allow_many_open_files() {
    const WANTED: u64 = 10_000;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let current = current.map(|files| files.max(WANTED).min(maximum.unwrap_or(u64::MAX)));
    let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = self.control.get_ref().shutdown(std::net::Shutdown::Both);
        // Drain the socket, in case the supervisor is blocked writing a result.
        let _ = io::copy(&mut self.control, &mut io::sink());
        let _ = self.supervisor.wait();
    }
}
