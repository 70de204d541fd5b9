//! What the terminal can show, and the colours for it.

use ratatui::style::{Color, Modifier, Style};

use crate::grid::{Grid, Point};
use crate::scene::{Cell, Fill, Mark, PIECE_COLOURS, Stability, Tone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Mono,
    Ansi16,
    Ansi256,
    True,
}

impl Depth {
    /// From `TERM` and `COLORTERM`. SSH passes on only the first, so 256 colours is the default.
    pub fn announced(term: &str, colour_term: &str) -> Self {
        let basic = ["linux", "ansi", "xterm", "screen", "tmux", "rxvt", "cygwin", "cons25"];
        let few = ["-16color", "-8color", "-color"].iter().any(|suffix| term.ends_with(suffix));
        if term == "dumb"
            || term.starts_with("vt") && !term.starts_with("vte")
            || term.ends_with("-mono")
        {
            Self::Mono
        } else if matches!(colour_term, "truecolor" | "24bit") || term.ends_with("-direct") {
            Self::True
        } else if few || basic.contains(&term) {
            Self::Ansi16
        } else {
            Self::Ansi256
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub depth: Depth,
    pub ascii: bool,
}

impl Theme {
    pub fn has_colour(self) -> bool {
        self.depth != Depth::Mono
    }

    pub fn colour(self, paint: Paint) -> Color {
        let [_, red, green, blue] = paint.rgb.to_be_bytes();
        match self.depth {
            Depth::Mono => Color::Reset,
            Depth::Ansi16 => Color::Indexed(paint.ansi),
            Depth::Ansi256 => {
                Color::Indexed(paint.xterm.unwrap_or_else(|| nearest_of_256([red, green, blue])))
            }
            Depth::True => Color::Rgb(red, green, blue),
        }
    }

    /// Both colours are set, so that the terminal's own theme cannot make a cell unreadable.
    pub fn on(self, paint: Paint) -> Style {
        Style::new().fg(self.colour(paint.ink())).bg(self.colour(paint))
    }

    /// Text stays on the terminal's own background, in mid tones that suit light and dark alike.
    pub fn tone(self, tone: Tone) -> Style {
        match (tone, self.depth) {
            (Tone::Plain, _) => Style::new(),
            (Tone::Quiet | Tone::Step, Depth::Mono | Depth::Ansi16) => {
                Style::new().add_modifier(Modifier::DIM)
            }
            (Tone::Quiet | Tone::Step, _) => Style::new().fg(self.colour(QUIET)),
            (Tone::Good, _) => Style::new().fg(self.colour(GOOD)),
            (Tone::Bad, _) => Style::new().fg(self.colour(BAD)).add_modifier(Modifier::BOLD),
        }
    }

    pub fn accent(self) -> Style {
        Style::new().fg(self.colour(ACCENT)).add_modifier(Modifier::BOLD)
    }
}

/// A colour, with its stand-in among the 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pub rgb: u32,
    ansi: u8,
    /// Its stand-in among the 256, where the nearest would be too like another.
    xterm: Option<u8>,
}

const fn paint(rgb: u32, ansi: u8) -> Paint {
    Paint { rgb, ansi, xterm: None }
}

const fn piece(rgb: u32, ansi: u8, xterm: u8) -> Paint {
    Paint { rgb, ansi, xterm: Some(xterm) }
}

pub const QUIET: Paint = paint(0x80_8080, 8);
pub const GOOD: Paint = paint(0x00_9e73, 2);
pub const BAD: Paint = paint(0xe0_4a3f, 1);
const ACCENT: Paint = paint(0x1e_88d2, 6);

/// Boards bring their own dark ground, so pieces look the same on any terminal.
pub const GROUND: Paint = paint(0x26_2626, 0);
pub const RING: Paint = paint(0xff_ffff, 15);
pub const FAINT_RING: Paint = paint(0x9e_9e9e, 8);
const SQUARES: [Paint; 2] = [paint(0x30_3030, 0), paint(0x3a_3a3a, 0)];
const BARE: Paint = paint(0x62_6262, 8);
const FOCUS: Paint = paint(0xbc_bcbc, 7);
/// Several reds, so that faulty pieces that touch can mostly be told apart.
const FAULTS: [Paint; 4] =
    [paint(0xd7_0000, 1), paint(0x87_0000, 9), paint(0xff_005f, 1), paint(0xaf_005f, 9)];

/// Masataka Okabe and Kei Ito's colours for colour-blind readers, with a lavender in place of
/// their vermilion, which is too near the red of faults.
const PIECES: [Paint; PIECE_COLOURS as usize] = [
    piece(0xe6_9f00, 3, 214),
    piece(0x00_72b2, 4, 26),
    piece(0x00_9e73, 10, 36),
    piece(0xcc_79a7, 5, 175),
    piece(0xf0_e442, 11, 228),
    piece(0x56_b4e9, 6, 75),
    piece(0xc8_c3f0, 7, 189),
];

/// Where it can, a letter has a colour that it begins: amber, blue, cyan, green, red, white.
#[rustfmt::skip]
const LETTERS: [Paint; 26] = [
    paint(0xff_af5f, 3),  paint(0x2f_6fd7, 4),  paint(0x5f_d7ff, 14), paint(0xd7_5f87, 5),  // a-d
    paint(0x00_af87, 2),  paint(0xff_5fd7, 13), paint(0x5f_af5f, 10), paint(0xd7_af5f, 11), // e-h
    paint(0x5f_5fd7, 12), paint(0x87_d7af, 6),  paint(0x87_875f, 8),  paint(0xaf_d75f, 10), // i-l
    paint(0xaf_5f87, 5),  paint(0x87_5f3a, 3),  paint(0xff_8700, 9),  paint(0xff_afd7, 13), // m-p
    paint(0xd7_d7af, 7),  paint(0xe0_5252, 1),  paint(0xbc_bcbc, 7),  paint(0x00_8787, 6),  // q-t
    paint(0x87_afff, 12), paint(0xaf_87ff, 5),  paint(0xee_eeee, 15), paint(0xaf_5f00, 3),  // u-x
    paint(0xff_d75f, 11), paint(0x5f_87af, 4),                                              // y-z
];

impl Paint {
    /// The ground of a cell. `square` tells the two shades of an empty board apart.
    pub fn of(cell: Cell, square: Option<usize>) -> Self {
        match (cell.mark, cell.fill) {
            (Mark::Fault, Fill::Piece(colour)) => FAULTS[usize::from(colour) % FAULTS.len()],
            (Mark::Fault, _) => FAULTS[0],
            (Mark::Focus, Fill::Empty | Fill::Bare) => FOCUS,
            (_, Fill::Empty) => square.map_or(GROUND, |square| SQUARES[square % 2]),
            (_, Fill::Bare) => BARE,
            (_, Fill::Piece(colour)) => PIECES[usize::from(colour)],
            (_, Fill::Letter(letter)) => LETTERS[usize::from(letter)],
        }
    }

    /// Makes a piece stand out where there is no room to ring it.
    pub fn lit(self) -> Self {
        let lighter = self.rgb.to_be_bytes().map(|channel| channel + (255 - channel) / 2);
        paint(u32::from_be_bytes(lighter) & 0xff_ffff, self.ansi ^ 8)
    }

    /// Black or white, whichever reads better on this.
    pub fn ink(self) -> Self {
        let [_, red, green, blue] = self.rgb.to_be_bytes().map(u32::from);
        if 3 * red + 6 * green + blue > 1_050 { paint(0, 0) } else { paint(0xee_eeee, 15) }
    }
}

/// The nearest of xterm's colour cube, or of its greys for a grey.
fn nearest_of_256(rgb: [u8; 3]) -> u8 {
    if let [grey @ 8..=238, green, blue] = rgb
        && (grey, grey) == (green, blue)
    {
        return 232 + (grey - 3) / 10;
    }
    let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
    16 + rgb.into_iter().fold(0, |index, channel| 6 * index + level(channel))
}

/// The sign that tells a mark without colour.
pub fn sign(mark: Mark) -> Option<char> {
    match mark {
        Mark::None => None,
        Mark::Newest => Some('+'),
        Mark::Focus => Some('?'),
        Mark::Fault => Some('×'),
    }
}

/// A cell's stability is written once on its piece: on the cell with none of it above or before.
pub fn badge(cells: &Grid<Cell>, point: Point) -> Option<char> {
    let cell = cells[point];
    let earlier =
        [(point.row.wrapping_sub(1), point.column), (point.row, point.column.wrapping_sub(1))];
    let is_same_piece = |(row, column)| {
        cells.get(Point::new(row, column)).is_some_and(|other| other.piece == cell.piece)
    };
    let badge = match cell.stability {
        Stability::Usual => return None,
        Stability::Shared => '•',
        Stability::Changed => '*',
    };
    (!earlier.into_iter().any(is_same_piece)).then_some(badge)
}

/// What tells pieces apart where there is neither colour nor room for letters.
pub fn shade(cell: Cell) -> char {
    ['█', '░', '▒'][cell.piece as usize % 3]
}

/// The nearest ASCII for each character that tilescope draws; `?` for any other.
pub fn to_ascii(character: char) -> char {
    match character {
        ' '..='~' | '\n' => character,
        '─' | '╴' | '╶' => '-',
        '│' | '╵' | '╷' => '|',
        '━' | '•' => '=',
        '┌'..='╋' | '╭'..='╰' | '✓' => '+',
        '✗' | '×' => 'x',
        '·' => '.',
        '…' => '~',
        '°' => '\'',
        '░' => ':',
        '▒' => '%',
        '█' => '#',
        '▀' => '"',
        '▄' => ',',
        '←' => '<',
        '→' | '▶' => '>',
        '↑' => '^',
        '↓' => 'v',
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn pieces_differ_from_each_other_and_from_the_board_at_every_depth() {
        for depth in [Depth::Ansi16, Depth::Ansi256, Depth::True] {
            let theme = Theme { depth, ascii: false };
            let paints = PIECES.into_iter().chain([GROUND, BARE, FAULTS[0]]);
            assert_eq!(paints.map(|paint| theme.colour(paint)).collect::<HashSet<_>>().len(), 10);
        }
    }

    #[test]
    fn the_depth_follows_what_is_announced() {
        assert_eq!(Depth::announced("xterm-256color", ""), Depth::Ansi256);
        assert_eq!(Depth::announced("alacritty", ""), Depth::Ansi256);
        assert_eq!(Depth::announced("xterm-256color", "truecolor"), Depth::True);
        assert_eq!(Depth::announced("linux", ""), Depth::Ansi16);
        assert_eq!(Depth::announced("vt100", ""), Depth::Mono);
    }

    #[test]
    fn colours_of_the_256_map_to_themselves() {
        assert_eq!(
            [[0x5f, 0xd7, 0xff], [0x30; 3], [0; 3], [255; 3]].map(nearest_of_256),
            [81, 236, 16, 231]
        );
    }
}
