//! The process that stands between tilescope and a user's program.
//!
//! It is this binary again. It times the program, holds it to its limits and collects its output,
//! so none of that suffers while tilescope is suspended. Its standard input is a socket to
//! tilescope, which the system closes however tilescope ends, even by `SIGKILL`. The supervisor
//! then kills the program with all its descendants, and removes the temporary folder.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use nix::sys::resource::{UsageWho, getrusage};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::confine::{TEMPORARY_FOLDER, spawn_confined};
use super::processes::{kill_orphans, resident_kb};
use super::protocol::{Ending, ProcessJob, ProcessResult, receive, send};
use super::streams::Streams;

/// Judges let the stack grow about as large as their memory limit.
const STACK_BYTES: u64 = 512 << 20;
const CHECK_INTERVAL: Duration = Duration::from_millis(10);
/// If a check is this late, the system was paused, as in a frozen container. That time is excluded.
const MIN_PAUSE: Duration = Duration::from_millis(500);

/// The supervisor's `main`.
pub fn supervise() -> io::Result<()> {
    // Without a terminal, the program can neither draw on the browser nor take its keys.
    process::setsid()?;
    let is_signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, is_signalled.clone())?;
    }
    let mut control = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let parent = std::path::absolute(env::temp_dir());
    // Dropping this removes the folder, on every way out of this function.
    let folder = parent.and_then(|at| tempfile::Builder::new().prefix("tilescope-").tempdir_in(at));
    let path = folder.as_ref().map(|folder| folder.path().as_os_str());
    send(path.map_err(ToString::to_string), &control)?;
    let job: ProcessJob = receive(io::stdin().lock()).map_err(io::Error::other)?;
    send(run(&job, &control, &is_signalled).map_err(|error| error.to_string()), &control)?;
    // Keep the folder until tilescope closes the socket, since it may still need the files.
    io::copy(&mut control, &mut io::sink())?;
    Ok(())
}

fn run(job: &ProcessJob, control: &File, is_signalled: &AtomicBool) -> io::Result<ProcessResult> {
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    // `None` is no limit.
    let Rlimit { current, maximum } = process::getrlimit(Resource::Stack);
    let current = current.map(|stack| stack.max(STACK_BYTES).min(maximum.unwrap_or(u64::MAX)));
    process::setrlimit(Resource::Stack, Rlimit { current, maximum })?;
    process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;

    if let Some(folder) = &job.working_folder {
        env::set_current_dir(folder)?;
    }
    let mut input = File::open(&job.input)?;
    let started = Instant::now();
    let mut command = Command::new(&job.command[0]);
    command.args(&job.command[1..]).stdin(input.try_clone()?).process_group(0);
    if let Some([name, value]) = &job.variable {
        command.env(name, value);
    }
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = if let Some(folder) = job.working_folder.as_ref().filter(|_| job.is_confined) {
        let temporary = Path::new(folder).join(TEMPORARY_FOLDER);
        fs::create_dir_all(&temporary)?;
        spawn_confined(command.env("TMPDIR", temporary), Path::new(folder))?
    } else {
        command.spawn()?
    };
    let pid = Pid::from_child(&child);
    // Wait without reaping the child, so that its pid is not reused before its group is killed.
    let (exit_seen, exit_told) = UnixStream::pair()?;
    let waiter = thread::Builder::new().spawn(move || {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let _ = rustix::io::retry_on_intr(|| process::waitid(WaitId::Pid(pid), options));
        drop(exit_told);
        started.elapsed()
    });
    let waiter = waiter.inspect_err(|_| _ = process::kill_process_group(pid, Signal::KILL))?;

    let mut streams = Streams::new(&mut child, job.max_errors);
    let mut limit = None;
    let mut next_check = started;
    let mut paused = Duration::ZERO;
    while limit.is_none()
        && !is_signalled.load(Ordering::Relaxed)
        && !streams.read(&[&exit_seen, control], CHECK_INTERVAL)?.is_over
    {
        if Instant::now() >= next_check || streams.output.len() > job.max_output {
            paused +=
                Some(next_check.elapsed()).filter(|&late| late > MIN_PAUSE).unwrap_or_default();
            next_check = Instant::now() + CHECK_INTERVAL;
            let memory = if job.max_memory_kb.is_some() {
                resident_kb(&pid.as_raw_nonzero().to_string())
            } else {
                0
            };
            limit = exceeded(
                job,
                started.elapsed().saturating_sub(paused),
                memory,
                streams.output.len(),
            );
        }
    }
    // The program may have left its own group.
    let _ = process::kill_process(pid, Signal::KILL);
    let _ = process::kill_process_group(pid, Signal::KILL);
    let elapsed = waiter.join().unwrap_or_default().saturating_sub(paused);
    let status = child.wait()?;
    kill_orphans();
    while streams.output.len() <= job.max_output && streams.read(&[], Duration::ZERO)?.has_more {}

    let unit = if cfg!(target_os = "macos") { 1_024 } else { 1 };
    let peak_memory_kb = getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() as u64 / unit;
    let limit = limit.or(exceeded(job, elapsed, peak_memory_kb, streams.output.len()));
    let (output, errors) = streams.finish(job.max_output);
    Ok(ProcessResult {
        wait_status: status.into_raw(),
        limit,
        elapsed,
        peak_memory_kb,
        has_read_input: input.stream_position()? > 0,
        output,
        errors,
    })
}

fn exceeded(job: &ProcessJob, elapsed: Duration, memory_kb: u64, printed: usize) -> Option<Ending> {
    let written = job
        .output_file
        .as_ref()
        .and_then(|path| fs::metadata(path).ok())
        .map_or(0, |metadata| metadata.len() as usize);
    let limits = [
        (job.max_memory_kb.is_some_and(|most| memory_kb > most), Ending::OutOfMemory),
        (printed.max(written) > job.max_output, Ending::Flooded),
        (elapsed > job.timeout, Ending::TimedOut),
    ];
    limits.into_iter().find_map(|(is_exceeded, ending)| is_exceeded.then_some(ending))
}
