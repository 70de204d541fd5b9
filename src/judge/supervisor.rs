//! The process that stands between tilescope and a user's program.
//!
//! It is this binary again, started with [`ARGUMENT`]. Its standard input is a socket to
//! tilescope, which the system closes however tilescope ends, even by `SIGKILL`. The supervisor
//! then kills the program with all its descendants, and removes the temporary folder.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

pub const ARGUMENT: &str = "--internal-supervisor";
/// Sent to the supervisor to stop the program early.
pub const STOP: &[u8] = b"!";

/// The one line that the supervisor sends back.
pub enum Report {
    Ended(ExitStatus, Duration),
    NotStarted(String),
}

impl Report {
    fn line(&self) -> String {
        match self {
            Self::Ended(status, elapsed) => {
                format!("{} {}\n", status.into_raw(), elapsed.as_micros())
            }
            Self::NotStarted(cause) => format!("! {cause}\n"),
        }
    }

    pub fn parse(line: &[u8]) -> Option<Self> {
        Some(match str::from_utf8(line).ok()?.trim_end().split_once(' ')? {
            ("!", cause) => Self::NotStarted(cause.to_owned()),
            (status, micros) => Self::Ended(
                ExitStatus::from_raw(status.parse().ok()?),
                Duration::from_micros(micros.parse().ok()?),
            ),
        })
    }
}

/// The command that supervises `program` reading `input`, a file in the temporary folder.
pub fn command(input: &Path, program: &[OsString]) -> io::Result<Command> {
    // This link still works after the binary has been rebuilt or upgraded.
    let link = Path::new("/proc/self/exe");
    let mut command =
        Command::new(if link.exists() { link.to_owned() } else { env::current_exe()? });
    command.arg0("tilescope").arg(ARGUMENT).arg(input).args(program);
    Ok(command)
}

/// The supervisor's `main`. `arguments` are those after [`ARGUMENT`].
pub fn main(arguments: &[OsString]) -> io::Result<()> {
    let [input, program, arguments @ ..] = arguments else {
        return Err(io::ErrorKind::InvalidInput.into());
    };
    let mut control = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    // Without a terminal, the program can neither draw on the browser nor take its keys.
    process::setsid()?;
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    let signals = Signals::new([SIGHUP, SIGINT, SIGTERM])?;

    let started = Instant::now();
    let report = match Command::new(program)
        .args(arguments)
        .stdin(File::open(input)?)
        .process_group(0)
        .spawn()
    {
        Err(error) => Report::NotStarted(error.to_string()),
        Ok(child) => {
            let (status, elapsed) = supervise(child, started, control.try_clone()?, signals)?;
            Report::Ended(status, elapsed)
        }
    };

    // Tilescope reads the output file, and hangs up when it has finished or died.
    let _ = control.write_all(report.line().as_bytes());
    let _ = io::copy(&mut control, &mut io::sink());
    let is_ours = |folder: &&Path| {
        folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"tilescope-"))
    };
    Path::new(input).parent().filter(is_ours).map_or(Ok(()), fs::remove_dir_all)
}

/// Waits for `child`, which an order or a signal may cut short, and ends all that it started.
fn supervise(
    mut child: Child,
    started: Instant,
    mut requests: File,
    mut signals: Signals,
) -> io::Result<(ExitStatus, Duration)> {
    let pid = Pid::from_child(&child);
    // Emptied before the child is reaped, after which its number may be another process's.
    let target = Arc::new(Mutex::new(Some(pid)));
    let (on_request, on_signal) = (target.clone(), target.clone());
    thread::spawn(move || {
        let _ = requests.read(&mut [0]);
        kill(&on_request);
    });
    thread::spawn(move || signals.forever().for_each(|_| kill(&on_signal)));

    let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    rustix::io::retry_on_intr(|| process::waitid(WaitId::Pid(pid), options))?;
    let elapsed = started.elapsed();
    kill(&target);
    let status = child.wait()?;
    kill_orphans();
    Ok((status, elapsed))
}

fn kill(target: &Mutex<Option<Pid>>) {
    if let Ok(mut target) = target.lock()
        && let Some(leader) = target.take()
    {
        // The program may have left its own group.
        let _ = process::kill_process(leader, Signal::KILL);
        let _ = process::kill_process_group(leader, Signal::KILL);
    }
}

/// On Linux, descendants that left the program's group become this process's children as their
/// parents die. Elsewhere there are none to find.
fn kill_orphans() {
    let me = process::getpid().as_raw_nonzero().to_string();
    let deadline = Instant::now() + Duration::from_secs(2);
    while let Ok(reaped) = process::wait(WaitOptions::NOHANG)
        && Instant::now() < deadline
    {
        if reaped.is_some() {
            continue;
        }
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let pid = entry.file_name().to_str().and_then(|name| Pid::from_raw(name.parse().ok()?));
            let status = fs::read(entry.path().join("stat")).unwrap_or_default();
            // The parent is the second field after the name, which may itself hold anything.
            let after_name = status.rsplit(|&byte| byte == b')').next().unwrap_or_default();
            let parent = after_name.trim_ascii().split(|&byte| byte == b' ').nth(1);
            if let Some(pid) = pid.filter(|_| parent == Some(me.as_bytes())) {
                let _ = process::kill_process(pid, Signal::KILL);
            }
        }
        thread::sleep(Duration::from_millis(1));
    }
}
