//! Telling UTF-16 and binary data from plain text.
//!
//! The data of every puzzle is ASCII, so any 8-bit encoding can be read as it stands.

/// How much of a file's start is looked at.
const SAMPLE: usize = 4096;

type ReadUnit = fn([u8; 2]) -> u16;

fn utf16_byte_order(bytes: &[u8]) -> Option<ReadUnit> {
    // Without a byte-order mark, every other byte of ASCII text is zero.
    let mostly_ascii = |read: ReadUnit| {
        let (units, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
        let ascii = units.iter().filter(|&&unit| matches!(read(unit), 9..=13 | 32..=126)).count();
        units.len() > 1 && 4 * ascii >= 3 * units.len()
    };
    let commands: [ReadUnit; 2] = [u16::from_le_bytes, u16::from_be_bytes];
    let mark = *bytes.first_chunk()?;
    commands.into_iter().find(|&read| read(mark) == 0xfeff || mostly_ascii(read))
}

/// `bytes` as UTF-8, if they are UTF-16.
pub fn from_utf16(bytes: &[u8]) -> Option<Vec<u8>> {
    let read = utf16_byte_order(bytes)?;
    let units = bytes.as_chunks::<2>().0.iter().map(|&unit| read(unit));
    let characters = char::decode_utf16(units).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER));
    Some(characters.collect::<String>().into_bytes())
}

/// The offset of a byte which shows that `text` is not text.
pub fn binary_byte(text: &[u8]) -> Option<usize> {
    let sample = &text[..text.len().min(SAMPLE)];
    let is_odd = |byte: &u8| matches!(byte, 1..=8 | 14..=25 | 28..=31);
    let odd = sample.iter().filter(|byte| is_odd(byte)).count();
    let dense = odd > 2 && odd > sample.len() / 32;
    memchr::memchr(0, sample).or_else(|| sample.iter().position(is_odd).filter(|_| dense))
}

pub fn is_binary(bytes: &[u8]) -> bool {
    utf16_byte_order(bytes).is_none() && binary_byte(bytes).is_some()
}
