//! Putting numbers and lists into English.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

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

/// `number` in full if it has at most `width.max(6)` digits, or else rounded down, as in `6.7e22`.
pub fn abridged(number: impl Display, width: usize) -> String {
    let digits = number.to_string();
    if digits.len() <= width.max(6) {
        return digits;
    }
    format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1)
}

/// `1 cover`, `2 covers`, `3 copies`.
pub fn counted(number: impl Display, noun: &str) -> String {
    match (number.to_string().as_str(), noun.strip_suffix('y')) {
        ("1", _) => format!("1 {noun}"),
        (number, Some(stem)) => format!("{number} {stem}ies"),
        (number, None) if noun.ends_with(['o', 's']) => format!("{number} {noun}es"),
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

/// `text` with spaces after it, to fill `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// A clause with a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    let mut characters = clause.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(characters).chain(['.']).collect()
}

/// Appends `number` in decimal, several times faster than `write!`.
#[inline]
pub fn push_number(text: &mut Vec<u8>, number: u64) {
    text.extend(itoa::Buffer::new().format(number).as_bytes());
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
    fn a_long_count_is_rounded_down() {
        assert_eq!([9, 8].map(|width| abridged(678_901_234, width)), ["678901234", "6.7e8"]);
    }
}
