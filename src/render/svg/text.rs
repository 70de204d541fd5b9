//! Text in an SVG.

use std::fmt::{self, Write};

use crate::render::palette::{BAD, GOOD, GROUND, GUESS, RULER};
use crate::scene::Tone;
use crate::text::is_control;

pub const LINE: f32 = 20.0;
/// The advance of a character of the 14-unit monospace font.
pub const CHARACTER: f32 = 8.5;

/// Writes a line whose top left is at `x`, `y`.
pub fn write_text(out: &mut String, (x, y): (f32, f32), text: &str, tone: Tone) -> fmt::Result {
    let colour = match tone {
        Tone::Plain | Tone::Headline => GROUND.ink(),
        Tone::Quiet => RULER,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Guess => GUESS,
    };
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

/// Markup cannot get in, and the document is ASCII whatever the text.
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
