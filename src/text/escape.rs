//! Making untrusted text safe to show.

use std::ffi::OsStr;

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
    const MAX_LENGTH: usize = 24;
    let text = printable(&bytes[..bytes.len().min(4 * (MAX_LENGTH + 1))]);
    match text.char_indices().nth(MAX_LENGTH) {
        Some((cut, _)) => format!("`{}...`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// Quotes `word` for a shell, escaping any control characters.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    if let Some(text) = word.to_str().filter(|text| !text.contains(is_control))
        && let Ok(quoted) = shlex::try_quote(text)
    {
        return quoted.into_owned();
    }
    format!("$'{}'", word.as_encoded_bytes().escape_ascii())
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable(b"\x1b[2J\xff"), r"\x1b[2J\xff");
        assert_eq!(printable("é\u{9b}\u{202e}"), r"é\u{9b}\u{202e}");
    }
}
