//! Mapping a file rather than reading it: the only unsafe code here.
//!
//! Copying a 25 MB statue adds about a sixth to its run even with huge pages. Only `solve` maps
//! its input; the browser expects files to change under it, and always copies.

#![expect(unsafe_code, reason = "a measured gain; see docs/performance.md")]

use std::fs::File;

use memmap2::{Mmap, MmapOptions};
use signal_hook::consts::SIGBUS;
use signal_hook::low_level;

use super::Bytes;

const WORTH_MAPPING: usize = 256 << 10;
const SMALLEST_PAGE: usize = 4096;

/// The file and [`Bytes::SLACK`] zeros, if it is large and its last page has room for those.
pub fn map(file: &File, length: usize) -> Option<Mmap> {
    let spare = length.next_multiple_of(SMALLEST_PAGE) - length;
    if length < WORTH_MAPPING || spare < Bytes::SLACK {
        return None;
    }
    // SAFETY: the handler only calls `write` and `_exit`, which are safe in a signal handler.
    unsafe { low_level::register(SIGBUS, give_up) }.ok()?;
    // SAFETY: this is sound unless another process changes the file during the run. If it is
    // rewritten, the bytes are only ever numbers or bounds-checked indices; if it is cut short,
    // `give_up` ends the process.
    unsafe { MmapOptions::new().len(length + Bytes::SLACK).map(file) }.ok()
}

fn give_up() {
    let message = b"error: the input file was cut short while it was being read\n";
    let _ = rustix::io::write(rustix::stdio::stderr(), message);
    low_level::exit(3);
}
