//! Encodes terminal cells as bytes. Everything drawn passes through here, so this is where control
//! characters are replaced and ASCII mode is enforced.

use std::fmt::Write;

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::ascii::to_ascii;
use crate::text::is_control;

/// The shortest run of blanks that is erased with an escape sequence rather than with spaces.
const MIN_ERASED: usize = 10;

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

    /// Writes each cell at its place on a screen that is `width` wide.
    pub fn cells_at(&mut self, cells: &[(u16, u16, Cell)], width: u16) {
        let mut cursor = None;
        let mut rest = cells;
        while let [(x, y, cell), ..] = rest {
            self.text += &movement(cursor, (*x, *y));
            let is_next_blank = |(offset, (next_x, next_y, next)): &(usize, &(u16, u16, Cell))| {
                (*next_x, next_y) == (x + *offset as u16, y) && *next == Cell::EMPTY
            };
            let blanks = rest.iter().enumerate().take_while(is_next_blank).count();
            if blanks >= MIN_ERASED {
                // Reset first: terminals disagree on whether erasing uses the current background.
                self.reset();
                let _ = write!(self.text, "\x1b[{blanks}X");
                cursor = Some((*x, *y));
                rest = &rest[blanks..];
            } else {
                self.cell(cell);
                // Terminals differ on where a wide character or the last column leaves the cursor.
                cursor = (cell.symbol().width() == 1 && x + 1 < width).then_some((x + 1, *y));
                rest = &rest[1..];
            }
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

/// The shortest sequence that moves the cursor to `(x, y)`. `from` is its position, if known.
fn movement(from: Option<(u16, u16)>, (x, y): (u16, u16)) -> String {
    let absolute = format!("\x1b[{};{}H", y + 1, x + 1);
    let Some((from_x, from_y)) = from else { return absolute };
    let by = |count: u16, direction: char| match count {
        0 => String::new(),
        1 => format!("\x1b[{direction}"),
        _ => format!("\x1b[{count}{direction}"),
    };
    let down = match y.checked_sub(from_y) {
        Some(rows @ ..4) => "\n".repeat(rows.into()),
        Some(rows) => by(rows, 'B'),
        None => by(from_y - y, 'A'),
    };
    let across = match from_x.checked_sub(x) {
        Some(columns @ ..4) => "\x08".repeat(columns.into()),
        Some(columns) => by(columns, 'D'),
        None => by(x - from_x, 'C'),
    };
    if down.len() + across.len() < absolute.len() { down + &across } else { absolute }
}

/// `text` between the sequences that start and end a `style`.
pub fn styled(text: &str, style: Style) -> String {
    let mut encoder = Encoder::new(false);
    let [front, back] = [style.fg, style.bg].map(Option::unwrap_or_default);
    encoder.style(front, back, style.add_modifier);
    encoder.symbol(text);
    encoder.reset();
    encoder.text
}

/// The SGR code for `colour`. `base` is 30 for a foreground and 40 for a background. The first 16
/// colours use the short codes, which a 16-colour terminal understands.
fn colour_code(colour: Color, base: u8) -> String {
    match colour {
        Color::Indexed(index @ 0..8) => (base + index).to_string(),
        Color::Indexed(index @ 8..16) => (base + 52 + index).to_string(),
        Color::Indexed(index) => format!("{};5;{index}", base + 8),
        Color::Rgb(red, green, blue) => format!("{};2;{red};{green};{blue}", base + 8),
        _ => (base + 9).to_string(),
    }
}
