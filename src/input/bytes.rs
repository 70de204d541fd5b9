//! Getting a file into memory quickly, within the size limit.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::{Deref, Range};
use std::os::unix::fs::FileExt;
use std::sync::Mutex;

use memmap2::{Mmap, MmapMut};

use super::{Role, encoding, limits, mapped};
use crate::search::SolveContext;

const HUGE_PAGE: usize = 2 << 20;
/// Below this, faulting in ordinary pages is cheaper than clearing a huge one.
const WORTH_A_HUGE_PAGE: usize = 256 << 10;

#[derive(Debug)]
pub struct Bytes {
    storage: Storage,
    used: Range<usize>,
}

#[derive(Debug)]
enum Storage {
    Heap(Vec<u8>),
    Pages(MmapMut),
    Mapped(Mmap),
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.with_slack()[..self.used.len()]
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(mut bytes: Vec<u8>) -> Self {
        let used = 0..bytes.len();
        bytes.reserve_exact(Self::SLACK);
        bytes.resize(used.end + Self::SLACK, 0);
        Self { storage: Storage::Heap(bytes), used }
    }
}

impl Bytes {
    /// So many zeros follow the bytes, which lets a whole vector be loaded from any of them.
    pub const SLACK: usize = 32;

    pub fn with_slack(&self) -> &[u8] {
        match &self.storage {
            Storage::Heap(bytes) => bytes,
            Storage::Pages(pages) => &pages[self.used.start..],
            Storage::Mapped(file) => file,
        }
    }

    /// Reads the rest of `file`. An endless input is left unfinished if it starts as binary.
    pub fn read(mut file: &File, role: Role, context: &SolveContext) -> io::Result<Self> {
        let metadata = file.metadata()?;
        if metadata.is_file() && file.stream_position()? == 0 {
            let length = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
            if length > limits::FILE_BYTES {
                return Err(too_large());
            }
            if role == Role::BriefInput
                && let Some(mapped) = mapped::map(file, length)
            {
                return Ok(Self { storage: Storage::Mapped(mapped), used: 0..length });
            }
            // On failure, such as a file cut short meanwhile, the plain way has the last word.
            if length >= WORTH_A_HUGE_PAGE
                && let Some(bytes) = read_into_huge_pages(file, length, context)
            {
                return Ok(bytes);
            }
        }
        read_stream(file, role).map(Self::from)
    }
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20))
}

fn read_stream(file: &File, role: Role) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        let wanted = bytes.len().max(64 << 10).min(limits::FILE_BYTES + 1 - bytes.len());
        bytes.try_reserve_exact(wanted).map_err(|_| io::ErrorKind::OutOfMemory)?;
        let ended = file.take(wanted as u64).read_to_end(&mut bytes)? < wanted;
        if bytes.len() > limits::FILE_BYTES {
            return Err(too_large());
        }
        if ended || role != Role::Output && encoding::is_binary(&bytes) {
            bytes.shrink_to(bytes.len() + Bytes::SLACK);
            return Ok(bytes);
        }
    }
}

/// Page faults cost several times more than the copy, so ask for few large pages and let every
/// thread take its share of them.
fn read_into_huge_pages(file: &File, length: usize, context: &SolveContext) -> Option<Bytes> {
    let mut pages =
        MmapMut::map_anon((length + Bytes::SLACK).next_multiple_of(HUGE_PAGE) + HUGE_PAGE).ok()?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    let start = pages.as_ptr().align_offset(HUGE_PAGE);
    let used = start..start + length;
    let chunks: Vec<_> = pages[used.clone()].chunks_mut(HUGE_PAGE).map(Mutex::new).collect();
    let filled = context.map(chunks.len(), |index| {
        let offset = (index * HUGE_PAGE) as u64;
        Ok(chunks[index]
            .lock()
            .is_ok_and(|mut chunk| file.read_exact_at(&mut chunk, offset).is_ok()))
    });
    filled
        .ok()?
        .into_iter()
        .all(|whole| whole)
        .then_some(Bytes { storage: Storage::Pages(pages), used })
}
