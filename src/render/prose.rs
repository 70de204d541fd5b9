//! Wrapping and writing text.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Theme;
use crate::scene::Caption;

/// Breaks `text` at spaces, or within a word that is longer than a line.
pub fn wrap(mut text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    loop {
        let fitting = fitting_length(text, width);
        if fitting == text.len() {
            lines.push(text);
            return lines;
        }
        let space =
            text[..fitting].rfind(' ').filter(|&at| at > 0 && !text[fitting..].starts_with(' '));
        let end = space.unwrap_or(fitting.max(text.chars().next().map_or(0, char::len_utf8)));
        lines.push(text[..end].trim_end());
        text = text[end..].trim_start();
    }
}

/// Remarks as wrapped lines, each in its tone.
pub fn lines(captions: &[Caption], width: u16, theme: Theme) -> Vec<(&str, Style)> {
    let lines = captions.iter().flat_map(|caption| {
        wrap(&caption.text, width.into())
            .into_iter()
            .map(move |line| (line, theme.tone(caption.tone)))
    });
    lines.collect()
}

/// The bytes of the longest start of `text` that is at most `width` wide.
fn fitting_length(text: &str, width: usize) -> usize {
    let mut used = 0;
    let overflows = |&(_, character): &(usize, char)| {
        used += character.width().unwrap_or(0);
        used > width
    };
    text.char_indices().find(overflows).map_or(text.len(), |(at, _)| at)
}

/// The end of `text`, which is the telling part of a path.
pub fn tail(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let start = text
        .char_indices()
        .rev()
        .map(|(at, _)| at)
        .take_while(|&at| text[at..].width() < width)
        .last();
    format!("…{}", &text[start.unwrap_or(text.len())..])
}

/// Writes a line at a time from the top of `area`. An ellipsis shows where lines are left out.
pub fn write(buffer: &mut Buffer, area: Rect, lines: &[(&str, Style)]) {
    let area = area.intersection(buffer.area);
    for (&(text, style), y) in lines.iter().zip(area.top()..area.bottom()) {
        let (x, _) = buffer.set_stringn(area.x, y, text, area.width.into(), style);
        if y + 1 == area.bottom() && lines.len() > area.height.into() && area.width > 0 {
            buffer.set_string(x.min(area.right() - 1), y, "…", style);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_word() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("abcdefgh", 3), ["abc", "def", "gh"]);
        assert_eq!(wrap("  ^^", 9), ["  ^^"]);
        assert_eq!(wrap("漢字", 0), ["漢", "字", ""]);
    }

    #[test]
    fn a_long_path_keeps_its_end() {
        assert_eq!(tail("tests/big/12.in", 7), "…/12.in");
        assert_eq!(tail("12.in", 7), "12.in");
    }
}
