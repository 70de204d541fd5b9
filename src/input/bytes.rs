//! Getting a file into memory quickly, within the size limit.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::{Deref, Range};
use std::os::unix::fs::FileExt;
use std::sync::Mutex;

use memmap2::MmapMut;

use crate::engine::Engine;
use crate::limits;

const HUGE_PAGE: usize = 2 << 20;
/// Below this, faulting in ordinary pages is cheaper than clearing a huge one.
const WORTH_A_HUGE_PAGE: usize = 256 << 10;

/// Bytes that this process owns. The file itself is never mapped, so it may change at any time.
#[derive(Debug)]
pub enum Bytes {
    Heap(Vec<u8>),
    Pages(MmapMut, Range<usize>),
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Pages(pages, used) => &pages[used.clone()],
        }
    }
}

impl Bytes {
    /// Reads the rest of `file`. A stream is left unfinished if `hopeless` says so of its start.
    pub fn read(mut file: &File, engine: &Engine, hopeless: fn(&[u8]) -> bool) -> io::Result<Self> {
        let metadata = file.metadata()?;
        if metadata.is_file() && file.stream_position()? == 0 {
            let length = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
            if length > limits::FILE_BYTES {
                return Err(too_large());
            }
            // On failure, such as a file cut short meanwhile, the plain way has the last word.
            if length >= WORTH_A_HUGE_PAGE
                && let Some(bytes) = read_into_huge_pages(file, length, engine)
            {
                return Ok(bytes);
            }
        }
        read_stream(file, hopeless).map(Self::Heap)
    }
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20))
}

fn read_stream(file: &File, hopeless: fn(&[u8]) -> bool) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        let wanted = bytes.len().max(64 << 10).min(limits::FILE_BYTES + 1 - bytes.len());
        bytes.try_reserve_exact(wanted).map_err(|_| io::ErrorKind::OutOfMemory)?;
        let ended = file.take(wanted as u64).read_to_end(&mut bytes)? < wanted;
        if bytes.len() > limits::FILE_BYTES {
            return Err(too_large());
        }
        if ended || hopeless(&bytes) {
            bytes.shrink_to_fit();
            return Ok(bytes);
        }
    }
}

/// Page faults cost several times more than the copy, so ask for few large pages and let every
/// thread take its share of them.
fn read_into_huge_pages(file: &File, length: usize, engine: &Engine) -> Option<Bytes> {
    let mut pages = MmapMut::map_anon(length.next_multiple_of(HUGE_PAGE) + HUGE_PAGE).ok()?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    let start = pages.as_ptr().align_offset(HUGE_PAGE);
    let used = start..start + length;
    let chunks: Vec<_> = pages[used.clone()].chunks_mut(HUGE_PAGE).map(Mutex::new).collect();
    let filled = engine.map(chunks.len(), |index| {
        let offset = (index * HUGE_PAGE) as u64;
        Ok(chunks[index]
            .lock()
            .is_ok_and(|mut chunk| file.read_exact_at(&mut chunk, offset).is_ok()))
    });
    filled.ok()?.into_iter().all(|whole| whole).then_some(Bytes::Pages(pages, used))
}
