//! Getting a file into memory quickly, within the size limit.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::fs::FileExt;

use bytes::Bytes;
use memmap2::MmapMut;
use rayon::prelude::*;

use super::limits;
use crate::grid::PaddedBytes;

const HUGE_PAGE: usize = 2 << 20;
/// Below this, faulting in ordinary pages is cheaper than clearing a huge one.
const WORTH_A_HUGE_PAGE: usize = 256 << 10;

/// Reads the rest of `file`. A stream may be endless, so it is left if its start `is_hopeless`.
pub fn read_all(mut file: &File, is_hopeless: impl Fn(&[u8]) -> bool) -> io::Result<PaddedBytes> {
    let metadata = file.metadata()?;
    if metadata.is_file() && file.stream_position()? == 0 {
        let length = within_limit(usize::try_from(metadata.len()).unwrap_or(usize::MAX))?;
        // A file that was cut short meanwhile is read as it now is.
        if length >= WORTH_A_HUGE_PAGE
            && let Ok(bytes) = read_into_huge_pages(file, length)
        {
            return Ok(bytes);
        }
    }
    let mut bytes = Vec::new();
    file.take(64 << 10).read_to_end(&mut bytes)?;
    if bytes.len() == 64 << 10 && !is_hopeless(&bytes) {
        file.take(limits::FILE_BYTES as u64).read_to_end(&mut bytes)?;
        bytes.shrink_to(within_limit(bytes.len())? + PaddedBytes::PADDING);
    }
    Ok(bytes.into())
}

pub fn within_limit(length: usize) -> io::Result<usize> {
    let refusal = || format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
    if length <= limits::FILE_BYTES { Ok(length) } else { Err(io::Error::other(refusal())) }
}

/// Page faults cost several times more than the copy, so ask for few large pages and let every
/// thread take its share of them. `docs/performance.md` has the gain.
fn read_into_huge_pages(file: &File, length: usize) -> io::Result<PaddedBytes> {
    let padded = length + PaddedBytes::PADDING;
    let mut pages = MmapMut::map_anon(padded.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    let start = pages.as_ptr().align_offset(HUGE_PAGE);
    let chunks = pages[start..start + length].par_chunks_mut(HUGE_PAGE).enumerate();
    chunks.try_for_each(|(index, chunk)| file.read_exact_at(chunk, (index * HUGE_PAGE) as u64))?;
    Ok(PaddedBytes::from_padded(Bytes::from_owner(pages).slice(start..start + padded)))
}

/// The memory that a file of `length` bytes takes once it is read.
pub fn memory_for(length: usize) -> usize {
    if length < WORTH_A_HUGE_PAGE { length } else { length.next_multiple_of(HUGE_PAGE) }
}
#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::PaddedBytes;

    #[test]
    fn a_file_of_any_length_is_read_whole_and_padded() {
        for length in [0, 64 << 10, WORTH_A_HUGE_PAGE, HUGE_PAGE - 1, HUGE_PAGE, 2 * HUGE_PAGE + 5]
        {
            let content = Vec::from_iter((0..length).map(|at| (at % 251 + 1) as u8));
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, &content).unwrap();
            let bytes = read_all(file.as_file(), |_| false).unwrap();
            assert!(*bytes == *content, "for {length} bytes");
            assert_eq!(bytes.with_padding()[length..], [0; PaddedBytes::PADDING]);
        }
    }
}
