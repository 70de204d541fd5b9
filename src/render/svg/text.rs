//! Text in an SVG.

use std::fmt::{self, Write};

use super::page::Page;
use crate::scene::Tone;
use crate::text::is_control;

pub const LINE: f32 = 20.0;
/// The advance of a character of the 14-unit monospace font.
pub const CHARACTER: f32 = 8.5;

/// A document that is being written.
pub struct Svg {
    pub text: String,
    pub page: Page,
}

impl Write for Svg {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.write_str(text)
    }
}

/// Writes a line whose top left is at `x`, `y`.
pub fn write_text(out: &mut Svg, (x, y): (f32, f32), text: &str, tone: Tone) -> fmt::Result {
    let colour = out.page.text(tone);
    let weight =
        if matches!(tone, Tone::Headline | Tone::Bad) { " font-weight='bold'" } else { "" };
    match text {
        "" => Ok(()),
        _ => writeln!(
            out,
            "<text x='{x:.0}' y='{:.0}' fill='#{:06x}'{weight}>{}</text>",
            y + 14.0,
            colour.rgb,
            escaped(text)
        ),
    }
}

/// Escapes markup and non-ASCII characters, and replaces control characters with `?`.
pub fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        _ if is_control(character) => "?".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        ' '..='~' => character.to_string(),
        _ => format!("&#{};", u32::from(character)),
    };
    text.chars().map(escape).collect()
}
