//! A program's descendants: how much memory they hold, and ending them.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use rustix::process::{self, Pid, Signal, WaitOptions};

/// The memory that the largest of `pid` and its descendants holds now, in KiB. That is also what
/// `getrusage` reports at the end. Outside Linux it is unknown, and zero.
pub fn resident_kb(pid: &str) -> u64 {
    let folder = Path::new("/proc").join(pid);
    let status = fs::read_to_string(folder.join("status")).unwrap_or_default();
    let own =
        status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse().ok());
    let children = |thread: fs::DirEntry| {
        fs::read_to_string(thread.path().join("children")).unwrap_or_default()
    };
    let threads = fs::read_dir(folder.join("task")).into_iter().flatten().flatten();
    let children: String = threads.map(children).collect();
    children.split_whitespace().map(resident_kb).fold(own.unwrap_or(0), u64::max)
}

/// Kills and reaps the descendants that left the program's group. On Linux they become this
/// process's children as their parents die. Elsewhere they cannot be found.
pub fn kill_orphans() {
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
