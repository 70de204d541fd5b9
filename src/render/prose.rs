//! Wrapping and writing text.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::theme::Theme;
use crate::grid::{Point, Size};
use crate::scene::{Caption, SOURCE_MARGIN};

/// Breaks `text` at spaces, or within a word that is longer than a line. In a numbered line of
/// source code, continuation lines are indented past the line number.
pub fn wrap(text: &str, width: usize) -> Vec<Cow<'_, str>> {
    let margin = text.split_once(SOURCE_MARGIN).map(|(number, _)| number.width());
    let indent = margin
        .filter(|&margin| margin < width / 2)
        .map(|margin| " ".repeat(margin) + SOURCE_MARGIN + "    ");
    let indent = indent.unwrap_or_default();
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options.subsequent_indent(&indent))
}

/// Wraps `captions` to `width`, and pairs each line with the style of its tone.
pub fn lines(captions: &[Caption], width: u16, theme: Theme) -> Vec<(Cow<'_, str>, Style)> {
    let lines = captions.iter().flat_map(|caption| {
        wrap(&caption.text, width.into())
            .into_iter()
            .map(move |line| (line, theme.tone(caption.tone)))
    });
    lines.collect()
}

/// How many lines the captions take.
pub fn height(captions: &[Caption], width: u16) -> u16 {
    let lines: usize = captions.iter().map(|caption| wrap(&caption.text, width.into()).len()).sum();
    lines.min(999) as u16
}

/// How many of the captions fit whole in `area`. The first counts if any of it fits.
pub fn count_fitting(captions: &[Caption], area: Rect) -> usize {
    let fits = |&count: &usize| match count {
        1 => area.height > 0,
        _ => height(&captions[..count], area.width) <= area.height,
    };
    (1..=captions.len()).take_while(fits).count()
}

/// `text` cut to `width` by replacing its start with an ellipsis, which suits paths.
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

/// Writes a line at a time from the top of `area`. An ellipsis shows where a sentence is cut.
pub fn write(buffer: &mut Buffer, area: Rect, lines: &[(impl AsRef<str>, Style)]) {
    let area = area.intersection(buffer.area);
    for ((text, style), y) in lines.iter().zip(area.top()..area.bottom()) {
        let (x, _) = buffer.set_stringn(area.x, y, text, area.width.into(), *style);
        if y + 1 == area.bottom()
            && lines.len() > area.height.into()
            && area.width > 0
            && !text.as_ref().ends_with(['.', '…'])
        {
            buffer.set_string(x.min(area.right() - 1), y, "…", *style);
        }
    }
}

/// Sets the character at offset `point` from `corner`, unless that is outside the buffer.
pub fn put(buffer: &mut Buffer, corner: Position, point: Point, symbol: char, style: Style) {
    let position =
        (corner.x.saturating_add(point.column as u16), corner.y.saturating_add(point.row as u16));
    if let Some(cell) = buffer.cell_mut(position) {
        cell.set_char(symbol).set_style(style);
    }
}

pub fn put_text(buffer: &mut Buffer, corner: Position, start: Point, text: &str, style: Style) {
    for (symbol, column) in text.chars().zip(start.column..) {
        put(buffer, corner, Point { column, ..start }, symbol, style);
    }
}

pub fn size_of(area: Rect) -> Size {
    Size::new(area.height.into(), area.width.into())
}

/// `line`, with an ellipsis where it is cut to `width`.
pub fn clipped(line: Line<'_>, width: usize) -> Line<'_> {
    if line.to_string().trim_end().width() <= width {
        return line;
    }
    let mut room = width.saturating_sub(1);
    let mut spans = Vec::new();
    for span in line.spans {
        if span.width() > room {
            let mut fits = |character: &char| {
                room.checked_sub(character.width().unwrap_or(0)).map(|left| room = left).is_some()
            };
            let start: String = span.content.chars().take_while(&mut fits).collect();
            spans.push(Span::styled(start + "…", span.style));
            break;
        }
        room -= span.width();
        spans.push(span);
    }
    Line::from(spans).style(line.style)
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_path_keeps_its_end() {
        assert_eq!(tail("tests/big/12.in", 7), "…/12.in");
        assert_eq!(tail("12.in", 7), "12.in");
    }
}
