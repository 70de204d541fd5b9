//! Getting a file into memory quickly, within the size limit.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::fs::FileExt;

use bytes::Bytes;
use memmap2::MmapMut;

use super::limits;
use crate::grid::PaddedBytes;
use crate::search::Threads;

const HUGE_PAGE: usize = 2 << 20;
/// Below this, faulting in ordinary pages is cheaper than clearing a huge one.
const WORTH_A_HUGE_PAGE: usize = 256 << 10;

pub struct FileBytes {
    pub bytes: PaddedBytes,
    /// Whether the bytes were found to be ASCII while reading, which lets decoding skip a pass.
    pub is_known_ascii: bool,
}

/// Reads the rest of `file`. A stream may be endless, so reading it stops after 64 KiB if
/// `is_hopeless` holds for those bytes.
pub fn read_all(
    mut file: &File,
    threads: &Threads,
    is_hopeless: impl Fn(&[u8]) -> bool,
) -> io::Result<FileBytes> {
    let metadata = file.metadata()?;
    if metadata.is_file() && file.stream_position()? == 0 {
        let length = within_limit(usize::try_from(metadata.len()).unwrap_or(usize::MAX))?;
        // If this fails, say because the file has just been truncated, use the ordinary read below.
        if length >= WORTH_A_HUGE_PAGE
            && let Ok(bytes) = read_into_huge_pages(file, length, threads)
        {
            return Ok(bytes);
        }
    }
    let mut bytes = Vec::with_capacity(
        metadata.len().min(WORTH_A_HUGE_PAGE as u64) as usize + PaddedBytes::PADDING,
    );
    file.take(64 << 10).read_to_end(&mut bytes)?;
    if bytes.len() == 64 << 10 && !is_hopeless(&bytes) {
        file.take(limits::FILE_BYTES as u64).read_to_end(&mut bytes)?;
        bytes.shrink_to(within_limit(bytes.len())? + PaddedBytes::PADDING);
    }
    Ok(FileBytes { is_known_ascii: bytes.is_ascii(), bytes: bytes.into() })
}

pub fn within_limit(length: usize) -> io::Result<usize> {
    let refusal = || format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
    if length <= limits::FILE_BYTES { Ok(length) } else { Err(io::Error::other(refusal())) }
}

/// Page faults cost several times more than the copy, so ask for few large pages and let every
/// thread take its share of them. `docs/performance.md` has the gain.
fn read_into_huge_pages(file: &File, length: usize, threads: &Threads) -> io::Result<FileBytes> {
    let padded = length + PaddedBytes::PADDING;
    let mut pages = MmapMut::map_anon(padded.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    let start = pages.as_ptr().align_offset(HUGE_PAGE);
    let chunks = pages[start..start + length].chunks_mut(HUGE_PAGE).enumerate();
    let results = threads.map(chunks, |(index, chunk)| {
        file.read_exact_at(chunk, (index * HUGE_PAGE) as u64).map(|()| chunk.is_ascii())
    });
    let mut is_known_ascii = true;
    for is_ascii in results {
        is_known_ascii &= is_ascii?;
    }
    let bytes = PaddedBytes::from_padded(Bytes::from_owner(pages).slice(start..start + padded));
    Ok(FileBytes { bytes, is_known_ascii })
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
            let content: Vec<_> = (0..length).map(|at| (at % 251 + 1) as u8).collect();
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, &content).unwrap();
            let FileBytes { bytes, is_known_ascii } =
                read_all(file.as_file(), &Threads::default(), |_| false).unwrap();
            assert_eq!(is_known_ascii, length == 0);
            assert!(*bytes == *content, "for {length} bytes");
            assert_eq!(bytes.with_padding()[length..], [0; PaddedBytes::PADDING]);
        }
    }

    #[test]
    fn one_byte_at_the_end_keeps_a_large_file_from_passing_as_ascii() {
        for (last, is_ascii) in [(b'a', true), (0xa0, false)] {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, [vec![b'a'; 2 * HUGE_PAGE], vec![last]].concat()).unwrap();
            assert_eq!(
                read_all(file.as_file(), &Threads::default(), |_| false).unwrap().is_known_ascii,
                is_ascii
            );
        }
    }
}
