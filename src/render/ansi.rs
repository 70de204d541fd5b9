//! Terminal cells as bytes. Everything that is drawn passes through here, so this is where control
//! characters stop and where ASCII is enforced.

use std::fmt::Write;

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::ascii::to_ascii;
use crate::text::is_control;

/// Writes cells, with only the escape sequences that change something.
#[derive(Clone)]
pub struct Encoder {
    pub text: String,
    ascii: bool,
    front: Color,
    back: Color,
    modifier: Modifier,
}

impl Encoder {
    pub fn new(ascii: bool) -> Self {
        Self {
            text: String::new(),
            ascii,
            front: Color::Reset,
            back: Color::Reset,
            modifier: Modifier::empty(),
        }
    }

    /// Writes each cell at its place on the screen.
    pub fn cells_at<'a>(&mut self, cells: impl Iterator<Item = (u16, u16, &'a Cell)>) {
        let mut cursor = None;
        for (x, y, cell) in cells {
            let _ = match cursor {
                Some(at) if at == (x, y) => Ok(()),
                Some(at) if (at.0 + 1, at.1) == (x, y) => write!(self.text, "\x1b[C"),
                Some((from, row)) if row == y && from < x => {
                    write!(self.text, "\x1b[{}C", x - from)
                }
                Some((_, row)) if row + 1 == y => write!(self.text, "\n\x1b[{}G", x + 1),
                _ => write!(self.text, "\x1b[{};{}H", y + 1, x + 1),
            };
            self.cell(cell);
            // Terminals disagree on how far a wide character moves the cursor.
            cursor = (cell.symbol().width() == 1).then_some((x + 1, y));
        }
        self.reset();
    }

    pub fn cell(&mut self, cell: &Cell) {
        // A plain space shows no foreground, so whichever is set will do.
        let is_blank = cell.symbol() == " " && !cell.modifier.contains(Modifier::REVERSED);
        let keeps_pen = is_blank && !self.modifier.contains(Modifier::REVERSED);
        let (front, modifier) =
            if keeps_pen { (self.front, self.modifier) } else { (cell.fg, cell.modifier) };
        self.style(front, cell.bg, modifier);
        self.symbol(cell.symbol());
    }

    pub fn symbol(&mut self, symbol: &str) {
        if self.ascii {
            let stand_in = symbol.chars().next().map_or(' ', to_ascii);
            self.text.extend(std::iter::repeat_n(stand_in, symbol.width().max(1)));
        } else {
            self.text.extend(
                symbol.chars().map(|character| if is_control(character) { '?' } else { character }),
            );
        }
    }

    pub fn reset(&mut self) {
        self.style(Color::Reset, Color::Reset, Modifier::empty());
    }

    fn style(&mut self, front: Color, back: Color, modifier: Modifier) {
        if (front, back, modifier) == (self.front, self.back, self.modifier) {
            return;
        }
        let mut codes = Vec::new();
        let keeps_a_colour = front == self.front && front != Color::Reset
            || back == self.back && back != Color::Reset;
        if keeps_a_colour && self.modifier == Modifier::BOLD && modifier.is_empty() {
            codes.push("22".to_owned());
        } else if !modifier.contains(self.modifier) || (front, back) == (Color::Reset, Color::Reset)
        {
            codes.push("0".to_owned());
            self.front = Color::Reset;
            self.back = Color::Reset;
            self.modifier = Modifier::empty();
        }
        for (flag, code) in [(Modifier::BOLD, "1"), (Modifier::DIM, "2"), (Modifier::REVERSED, "7")]
        {
            codes.extend((modifier - self.modifier).contains(flag).then(|| code.to_owned()));
        }
        codes.extend((front != self.front).then(|| colour_code(front, 30)));
        codes.extend((back != self.back).then(|| colour_code(back, 40)));
        let _ = write!(self.text, "\x1b[{}m", codes.join(";"));
        self.front = front;
        self.back = back;
        self.modifier = modifier;
    }
}

/// The first 16 colours go out in their own codes, which a 16-colour terminal understands.
fn colour_code(colour: Color, base: u8) -> String {
    match colour {
        Color::Indexed(index @ 0..8) => (base + index).to_string(),
        Color::Indexed(index @ 8..16) => (base + 52 + index).to_string(),
        Color::Indexed(index) => format!("{};5;{index}", base + 8),
        Color::Rgb(red, green, blue) => format!("{};2;{red};{green};{blue}", base + 8),
        _ => (base + 9).to_string(),
    }
}
