//! A temporary folder with a supervised job in it. Both go when tilescope does, however it ends.

use std::env;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::protocol::{Job, JobResult, SUPERVISOR_ARGUMENT};
use crate::search::{CancelToken, Stopped};
use crate::text::path_name;

const CANCEL_INTERVAL: Duration = Duration::from_millis(20);

pub struct Workspace {
    folder: TempDir,
    supervisor: Option<(UnixStream, Child)>,
}

impl Workspace {
    pub fn new() -> Result<Self> {
        let parent = std::path::absolute(env::temp_dir())?;
        let folder = tempfile::Builder::new()
            .prefix("tilescope-")
            .tempdir_in(parent)
            .context("no temporary folder")?;
        Ok(Self { folder, supervisor: None })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Runs `job`, in the surroundings that `prepare` gives its supervisor.
    pub fn run(
        &mut self,
        job: &Job,
        prepare: impl FnOnce(&mut Command),
        cancel: &CancelToken,
    ) -> Result<JobResult> {
        // This link still works after the binary has been rebuilt or upgraded.
        let link = Path::new("/proc/self/exe");
        let mut command =
            Command::new(if link.exists() { link.to_owned() } else { env::current_exe()? });
        let (control, their_end) = UnixStream::pair()?;
        command.arg0("tilescope").arg(SUPERVISOR_ARGUMENT).args(job.to_arguments());
        prepare(
            command.stdin(OwnedFd::from(their_end)).stdout(Stdio::null()).stderr(Stdio::null()),
        );
        let child = command.spawn().context("cannot start the program's supervisor")?;
        // The command holds the supervisor's end of the socket open.
        drop(command);

        let (control, _) = self.supervisor.insert((control, child));
        control.set_read_timeout(Some(CANCEL_INTERVAL))?;
        let mut reader = BufReader::new(&*control);
        let is_waiting = |error: &io::Error| {
            matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
        };
        while reader.fill_buf().is_err_and(|error| is_waiting(&error)) {
            ensure!(!cancel.is_cancelled(), Stopped);
        }
        control.set_read_timeout(None)?;
        JobResult::read(&mut reader)
            .with_context(|| format!("cannot run `{}`", path_name(&job.command[0])))
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        if let Some((control, mut child)) = self.supervisor.take() {
            drop(control);
            let _ = child.wait();
        }
    }
}
