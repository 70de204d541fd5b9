//! Putting numbers, lists and other people's text into messages.

use std::fmt::Display;

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 cover`, `2 covers`, `3 copies`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    match (number.try_into().unwrap_or(u64::MAX), noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (number, Some(stem)) => format!("{number} {stem}ies"),
        (number, None) if noun.ends_with('o') => format!("{number} {noun}es"),
        (number, None) => format!("{number} {noun}s"),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A clause with a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    let mut characters = clause.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(characters).chain(['.']).collect()
}

/// Whether a terminal would obey `character`, or reorder text for it, rather than show it.
pub fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Text from outside, made safe to show: control characters and broken UTF-8 are spelled out.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\t' => text.push(' '),
                _ if !is_control(character) => text.push(character),
                '\0'..='\x7f' => text += &format!("\\x{:02x}", u32::from(character)),
                _ => text.extend(character.escape_unicode()),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}

/// A printable path.
pub fn path_name(path: impl AsRef<std::ffi::OsStr>) -> String {
    printable(path.as_ref().as_encoded_bytes())
}

/// Text from outside in quotes, cut short if it is long.
pub fn quoted(bytes: &[u8]) -> String {
    const LONGEST: usize = 24;
    let text = printable(&bytes[..bytes.len().min(4 * (LONGEST + 1))]);
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("`{}...`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// Appends `number` in decimal, several times faster than `write!`.
pub fn push_number(text: &mut Vec<u8>, mut number: u64) {
    let start = text.len();
    loop {
        text.push(b'0' + (number % 10) as u8);
        number /= 10;
        if number == 0 {
            return text[start..].reverse();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!([0, 999, 1_000, 272_970].map(grouped), ["0", "999", "1,000", "272,970"]);
        assert_eq!([counted(1, "copy"), counted(2, "copy")], ["1 copy", "2 copies"]);
        assert_eq!([listed([1]), listed([1, 2, 3])], ["1", "1, 2 and 3"]);
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable(b"\x1b[2J\xff"), r"\x1b[2J\xff");
        assert_eq!(printable("é\u{9b}\u{202e}"), r"é\u{9b}\u{202e}");
    }
}
