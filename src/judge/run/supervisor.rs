//! The process that stands between tilescope and a user's program.
//!
//! It is this binary again. It times the program, holds it to its limits and collects its output,
//! so none of that suffers while tilescope is suspended. Its standard input is a socket to
//! tilescope, which the system closes however tilescope ends, even by `SIGKILL`. The supervisor
//! then kills the program with all its descendants, and removes the temporary folder.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::processes::{kill_orphans, resident_kb};
use super::protocol::{Ending, Job, JobResult};
use super::streams::Streams;

/// Judges let the stack grow about as large as their memory limit.
const STACK_BYTES: u64 = 512 << 20;
const CHECK_INTERVAL: Duration = Duration::from_millis(10);
/// A check that is this late shows that everything was paused, as in a frozen container.
const LEAST_PAUSE: Duration = Duration::from_millis(500);

/// The supervisor's `main`. `arguments` are those after its own flag.
pub fn supervise(arguments: &[OsString]) -> io::Result<()> {
    let job = Job::from_arguments(arguments).ok_or(ErrorKind::InvalidInput)?;
    let mut control = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let result = run(&job, &control);
    // Tilescope may need the folder, and hangs up when it has finished or died.
    let _ = JobResult::write(&result, &mut control);
    drop(result);
    let _ = io::copy(&mut control, &mut io::sink());
    let is_ours = job
        .folder
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"tilescope-"));
    if is_ours { fs::remove_dir_all(&job.folder) } else { Ok(()) }
}

fn run(job: &Job, control: &File) -> io::Result<JobResult> {
    // Without a terminal, the program can neither draw on the browser nor take its keys.
    process::setsid()?;
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    let is_signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, is_signalled.clone())?;
    }
    let (stack, most_stack) = getrlimit(Resource::RLIMIT_STACK)?;
    setrlimit(Resource::RLIMIT_STACK, stack.max(STACK_BYTES).min(most_stack), most_stack)?;
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;

    let (mut input, started) = (File::open(&job.input)?, Instant::now());
    let mut command = Command::new(&job.command[0]);
    command.args(&job.command[1..]).stdin(input.try_clone()?).process_group(0);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let pid = Pid::from_child(&child);
    // The child is not reaped yet, so that its number stays its own until its group is killed.
    let (exit_seen, exit_told) = UnixStream::pair()?;
    let waiter = thread::spawn(move || {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let _ = rustix::io::retry_on_intr(|| process::waitid(WaitId::Pid(pid), options));
        drop(exit_told);
        started.elapsed()
    });

    let mut streams = Streams::new(&mut child);
    let mut limit = None;
    let (mut next_check, mut paused) = (started, Duration::ZERO);
    while limit.is_none()
        && !is_signalled.load(Ordering::Relaxed)
        && !streams.read(&[&exit_seen, control], CHECK_INTERVAL)?.is_over
    {
        if Instant::now() >= next_check || streams.output.len() > job.most_output {
            paused +=
                Some(next_check.elapsed()).filter(|&late| late > LEAST_PAUSE).unwrap_or_default();
            next_check = Instant::now() + CHECK_INTERVAL;
            let memory = if job.most_memory_kb < u64::MAX {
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
    while streams.output.len() <= job.most_output && streams.read(&[], Duration::ZERO)?.has_more {}

    let unit = if cfg!(target_os = "macos") { 1_024 } else { 1 };
    let peak_memory_kb = getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() as u64 / unit;
    let limit = limit.or(exceeded(job, elapsed, peak_memory_kb, streams.output.len()));
    let (output, errors) = streams.finish(job.most_output);
    Ok(JobResult {
        status,
        limit,
        elapsed,
        peak_memory_kb,
        has_read_input: input.stream_position()? > 0,
        output,
        errors,
    })
}

fn exceeded(job: &Job, elapsed: Duration, memory_kb: u64, printed: usize) -> Option<Ending> {
    let written = job.output_file.metadata().map_or(0, |metadata| metadata.len() as usize);
    let limits = [
        (memory_kb > job.most_memory_kb, Ending::OutOfMemory),
        (printed.max(written) > job.most_output, Ending::Flooded),
        (elapsed > job.timeout, Ending::TimedOut),
    ];
    limits.into_iter().find_map(|(is_exceeded, ending)| is_exceeded.then_some(ending))
}
