//! What the terminal can show, and the styles for it.

use ratatui::style::{Color, Style};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType};

use super::depth::Depth;
use super::palette::{ACCENT, BAD, DIM_INK, GOOD, GUESS, HIGHLIGHT, Paint, QUIET};
use crate::scene::{Cell, Fill, Mark, Tone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub depth: Depth,
    pub ascii: bool,
}

impl Theme {
    pub fn has_colour(self) -> bool {
        self.depth != Depth::Mono
    }

    /// Whether boards can be drawn in coloured half blocks.
    pub fn has_blocks(self) -> bool {
        self.has_colour() && !self.ascii
    }

    pub fn colour(self, paint: Paint) -> Color {
        let [_, red, green, blue] = paint.rgb.to_be_bytes();
        match self.depth {
            Depth::Mono => Color::Reset,
            Depth::Ansi8 => Color::Indexed(paint.basic),
            Depth::Ansi16 => Color::Indexed(paint.ansi),
            Depth::Ansi256 => Color::Indexed(paint.xterm()),
            Depth::True => Color::Rgb(red, green, blue),
        }
    }

    /// The style for text on `paint`. Both colours are set, to be readable in any terminal theme.
    pub fn on(self, paint: Paint) -> Style {
        Style::new().fg(self.colour(paint.ink())).bg(self.colour(paint))
    }

    /// Like [`on`](Self::on) but bold, except with 8 or 16 colours, where bold black is grey.
    pub fn bold_on(self, paint: Paint) -> Style {
        if matches!(self.depth, Depth::Ansi8 | Depth::Ansi16) {
            self.on(paint)
        } else {
            self.on(paint).bold()
        }
    }

    /// For a label on a dimmed cell.
    pub fn dim_on(self, paint: Paint) -> Style {
        if self.has_colour() { self.on(paint).fg(self.colour(DIM_INK)) } else { Style::new().dim() }
    }

    pub fn tone(self, tone: Tone) -> Style {
        match (tone, self.depth) {
            (Tone::Plain, _) => Style::new(),
            (Tone::Headline, _) => Style::new().bold(),
            (Tone::Quiet, Depth::Mono | Depth::Ansi8 | Depth::Ansi16) => Style::new().dim(),
            (Tone::Quiet, _) => Style::new().fg(self.colour(QUIET)),
            (Tone::Good, _) => Style::new().fg(self.colour(GOOD)),
            (Tone::Bad, _) => Style::new().fg(self.colour(BAD)).bold(),
            (Tone::Guess, _) => Style::new().fg(self.colour(GUESS)),
            (Tone::Marked, Depth::Mono) => Style::new().reversed(),
            (Tone::Marked, _) => self.bold_on(GUESS),
        }
    }

    pub fn quiet(self) -> Style {
        self.tone(Tone::Quiet)
    }

    pub fn accent(self) -> Style {
        Style::new().fg(self.colour(ACCENT)).bold()
    }

    /// The style of a selected item.
    pub fn highlight(self) -> Style {
        let plain = Style::reset();
        if self.has_colour() {
            plain.patch(self.bold_on(HIGHLIGHT))
        } else {
            plain.reversed().bold()
        }
    }

    /// A panel's border, with `title` on it unless that is empty.
    pub fn panel(self, title: &str) -> Block<'static> {
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(self.quiet());
        if title.is_empty() {
            block
        } else {
            block.title(Span::styled(format!(" {title} "), Style::reset().bold()))
        }
    }

    /// The character that shows a cell's mark or fill when colour cannot. A fault always has one.
    pub fn sign(self, cell: Cell) -> Option<char> {
        Some(match (cell.mark, cell.fill) {
            (Mark::Fault, _) => '×',
            (Mark::Newest, _) if self.depth <= Depth::Ansi16 => '+',
            // With 8 colours, these marks have the same colours as pieces.
            (Mark::Focus, _) if self.depth <= Depth::Ansi8 => '?',
            (Mark::Next, _) if self.depth <= Depth::Ansi8 => '>',
            _ if self.has_colour() => return None,
            (_, Fill::Fixed) => '=',
            (_, Fill::Varying) => '~',
            (_, Fill::Chosen) => '*',
            (_, Fill::Refused) => '?',
            (_, Fill::Heat(level)) => char::from(b'1' + level),
            _ => return None,
        })
    }
}

/// The fill character that tells pieces apart without colour or outlines.
pub fn shade(cell: Cell) -> char {
    match cell.fill {
        Fill::Empty => ' ',
        Fill::Bare => '·',
        Fill::Piece(colour) | Fill::Letter(colour) => ['█', '░', '▒'][usize::from(colour) % 3],
        _ => '█',
    }
}
