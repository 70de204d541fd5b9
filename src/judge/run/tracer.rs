//! A process that runs a program under `ptrace`, and prints the path of each file that it tries
//! to open: `r` or `w`, the path, and a NUL. A path within the current folder is relative.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use nix::libc;
use nix::sys::ptrace::{self, Options};
use nix::sys::signal::Signal;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;

use super::internal::{TRACEE_ARGUMENT, own_binary};
use super::opened_files::{STANDARD_INPUT, is_plain_relative, is_runtime_file};

struct Opening {
    path: PathBuf,
    is_for_writing: bool,
}

/// The tracer's `main`. The arguments are an input's path, which may be empty, and the command. If
/// the program reads a missing file, the input is copied there, so that the program goes on to open
/// its output.
pub fn trace(arguments: &[OsString]) -> io::Result<()> {
    let (input, command) = arguments.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let folder = std::env::current_dir()?;
    let mut tracee = Command::new(own_binary()?);
    tracee.arg(TRACEE_ARGUMENT).args(command).stdout(Stdio::null()).stderr(Stdio::null());
    let program = Pid::from_raw(tracee.spawn()?.id() as i32);
    // The tracee stops after its `exec`.
    waitpid(program, None)?;
    let options = Options::PTRACE_O_TRACESYSGOOD
        | Options::PTRACE_O_TRACECLONE
        | Options::PTRACE_O_TRACEFORK
        | Options::PTRACE_O_TRACEVFORK
        | Options::PTRACE_O_TRACEEXEC
        | Options::PTRACE_O_EXITKILL;
    ptrace::setoptions(program, options)?;
    ptrace::syscall(program, None)?;
    loop {
        let (thread, signal) = match waitpid(None, Some(WaitPidFlag::__WALL))? {
            WaitStatus::PtraceSyscall(thread) => {
                if let Some(opening) = opening(thread, &folder) {
                    report(&opening, Path::new(input))?;
                }
                (thread, None)
            }
            // A new thread or child starts with `SIGSTOP`, which is not meant for it.
            WaitStatus::PtraceEvent(thread, ..) | WaitStatus::Stopped(thread, Signal::SIGSTOP) => {
                (thread, None)
            }
            WaitStatus::Stopped(thread, signal) => (thread, Some(signal)),
            ended if ended.pid() == Some(program) => return Ok(()),
            _ => continue,
        };
        // The thread may have been killed meanwhile.
        let _ = ptrace::syscall(thread, signal);
    }
}

/// The `main` of the tracer's child, which turns into the program.
pub fn become_tracee(command: &[OsString]) -> io::Result<()> {
    let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    ptrace::traceme()?;
    Err(Command::new(program).args(arguments).exec())
}

fn report(Opening { path, is_for_writing }: &Opening, input: &Path) -> io::Result<()> {
    if !is_for_writing && is_plain_relative(path) && !is_runtime_file(path) && !path.exists() {
        let _ = fs::create_dir_all(path.parent().unwrap_or(path));
        // With no input, this fails and the file stays missing.
        let _ = fs::copy(input, path);
    }
    let kind = if *is_for_writing { b"w" } else { b"r" };
    let mut stdout = io::stdout();
    stdout.write_all(&[kind, path.as_os_str().as_bytes(), b"\0"].concat())?;
    stdout.flush()
}

/// The file being opened by the system call at which `thread` has stopped, if any.
fn opening(thread: Pid, folder: &Path) -> Option<Opening> {
    let process = Path::new("/proc").join(thread.to_string());
    // This file has the call's number and arguments, in the same form on every architecture.
    let call = fs::read_to_string(process.join("syscall")).ok()?;
    let (number, arguments) = call.split_once(' ')?;
    let arguments: Vec<u64> = arguments
        .split_whitespace()
        .filter_map(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok())
        .collect();
    let (address, flags) = match (number.parse().ok()?, &arguments[..]) {
        (libc::SYS_openat, &[base, address, flags, ..]) if base as i32 == libc::AT_FDCWD => {
            (address, flags as i32)
        }
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, &[address, flags, ..]) => (address, flags as i32),
        // Mapping standard input reads it without moving its position.
        #[cfg(target_pointer_width = "64")]
        (libc::SYS_mmap, &[_, _, _, flags, 0, ..]) if flags as i32 & libc::MAP_ANONYMOUS == 0 => {
            return Some(Opening { path: STANDARD_INPUT[0].into(), is_for_writing: false });
        }
        _ => return None,
    };
    if flags & libc::O_DIRECTORY != 0 {
        return None;
    }
    let mut memory = [0; libc::PATH_MAX as usize];
    let length = File::open(process.join("mem")).ok()?.read_at(&mut memory, address).ok()?;
    let name = memory[..length].split(|&byte| byte == 0).next()?;
    let path = fs::read_link(process.join("cwd")).ok()?.join(OsStr::from_bytes(name));
    Some(Opening {
        path: path.strip_prefix(folder).unwrap_or(&path).components().collect(),
        is_for_writing: flags & libc::O_ACCMODE != libc::O_RDONLY && flags & libc::O_CREAT != 0,
    })
}
