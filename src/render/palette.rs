//! The colours of fills, marks and text.

use crate::grid::Point;
use crate::scene::{BoardStyle, Cell, Fill, HEAT_LEVELS, Mark, PIECE_COLOURS};

/// A colour, with substitutes for terminals that have 256, 16 (`ansi`) or 8 colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pub rgb: u32,
    pub ansi: u8,
    /// The 256-colour index, if the nearest colour would look too like another paint.
    xterm: Option<u8>,
    /// The 8-colour index.
    pub basic: u8,
}

pub const fn paint(rgb: u32, ansi: u8) -> Paint {
    Paint { rgb, ansi, xterm: None, basic: ansi % 8 }
}

const fn paint_256(rgb: u32, ansi: u8, xterm: u8) -> Paint {
    Paint { xterm: Some(xterm), ..paint(rgb, ansi) }
}

/// The darkest of the 8 basic colours after black.
const BLUE: u8 = 4;

// Text stays on the terminal's own background, in mid tones that suit light and dark alike.
pub const QUIET: Paint = paint(0x80_8080, 8);
pub const GOOD: Paint = paint(0x00_af5f, 2);
pub const BAD: Paint = paint_256(0xf0_4a45, 1, 203);
pub const GUESS: Paint = paint(0xd7_8700, 3);
pub const ACCENT: Paint = paint_256(0x2f_93ec, 6, 33);

/// The background of boards. It is fixed, so that pieces look the same on any terminal.
pub const GROUND: Paint = paint(0x1c_1c1c, 0);
pub const RULER: Paint = paint(0x9e_9e9e, 7);
pub const DIM_INK: Paint = paint(0xbc_bcbc, 7);
pub const HIGHLIGHT: Paint = paint(0x5f_afff, 6);
const SQUARES: [Paint; 2] = [paint(0x30_3030, 0), paint(0x26_2626, 0)];
const BARE: Paint = paint(0x6c_6c6c, 7);
const FIXED: Paint = paint_256(0xe8_e6d8, 7, 254);
const VARYING: Paint = paint(0xaf_d7ff, 6);
const CHOSEN: Paint = paint(0xff_d75f, 3);
const REFUSED: Paint = paint(0xbc_bcbc, 15);
const NEWEST: Paint = paint(0xaf_ffd7, 10);
const NEXT: Paint = paint(0x00_5f87, 4);
const FOCUS: Paint = paint(0x87_5fff, 5);
const FAULT: Paint = paint(0xff_0000, 1);

/// Masataka Okabe and Kei Ito's colours for colour-blind readers, with a lavender in place of
/// their vermilion, which is too near the red of faults.
const PIECES: [Paint; PIECE_COLOURS as usize] = [
    paint_256(0xe6_9f00, 3, 214),
    paint_256(0x56_b4e9, 6, 75),
    paint_256(0x00_9e73, 2, 36),
    Paint { basic: BLUE, ..paint_256(0xf0_e442, 11, 221) },
    // With 8 colours this blue is the same as piece 1, which it never touches.
    Paint { basic: 6, ..paint_256(0x00_72b2, 12, 32) },
    paint_256(0xcc_79a7, 13, 175),
    paint_256(0xc8_c3f0, 15, 189),
];

/// The grey level of each piece colour under `Mark::Dimmed`.
const DIMMED_GREYS: [u32; PIECE_COLOURS as usize] = [0x44, 0x6c, 0x58, 0x76, 0x4e, 0x62, 0x3a];

/// From dark to light, so that the order survives any colour blindness.
const HEAT: [Paint; HEAT_LEVELS as usize] = [
    paint(0x00_5f87, 4),
    paint(0x00_87af, 5),
    paint(0x00_afaf, 6),
    paint(0x5f_d7af, 2),
    paint(0xaf_d787, 3),
    paint(0xff_ffaf, 7),
];

/// The colours of `a` to `z`. Some match their initial: amber, blue, cyan, green, red, white.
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
    /// The colour of `cell` at `point` of a board in `style`.
    pub fn of(cell: Cell, style: BoardStyle, point: Point) -> Self {
        let own = match (cell.fill, style) {
            (Fill::Empty, BoardStyle::Squares) => SQUARES[(point.row + point.column) % 2],
            (Fill::Empty, _) => GROUND,
            (Fill::Bare, BoardStyle::Pairs | BoardStyle::Chart) => Self { ansi: 8, ..SQUARES[0] },
            (Fill::Bare, _) => BARE,
            (Fill::Piece(colour), _) => PIECES[usize::from(colour)],
            (Fill::Letter(letter), _) => LETTERS[usize::from(letter)],
            (Fill::Fixed, _) => FIXED,
            (Fill::Varying, _) => VARYING,
            (Fill::Chosen, _) => CHOSEN,
            (Fill::Refused, _) => REFUSED,
            (Fill::Heat(level), _) => HEAT[usize::from(level)],
        };
        match (cell.mark, cell.fill) {
            (Mark::None, _) => own,
            (Mark::Dimmed, Fill::Piece(colour)) => {
                let shade = if style == BoardStyle::Pairs { 0 } else { colour };
                let grey = DIMMED_GREYS[usize::from(shade)];
                Self { basic: BLUE, ..paint(grey * 0x01_0101, 8) }
            }
            (Mark::Dimmed, _) => own.dimmed(),
            (Mark::Newest, _) => NEWEST,
            (Mark::Focus, _) => FOCUS,
            (Mark::Next, _) => NEXT,
            (Mark::Fault, _) => FAULT,
        }
    }

    /// The grey for a bare cell too small to show its `number`: the higher, the lighter.
    pub fn of_number(number: u8, highest: u8) -> Self {
        let grey = 48 + 96 * u32::from(number) / u32::from(highest.max(1));
        paint(grey * 0x01_0101, if number > highest / 2 { 7 } else { 8 })
    }

    /// A much darker version. The 256 colours have few dark hues, so there it is a grey.
    pub fn dimmed(self) -> Self {
        let darker = self.rgb.to_be_bytes().map(|channel| 24 + channel / 4);
        let grey = 236 + (self.lightness() / 400) as u8;
        Self { basic: BLUE, ..paint_256(u32::from_be_bytes(darker) & 0xff_ffff, 8, grey) }
    }

    /// A much lighter version, for dimmed cells on a white page.
    pub fn faded(self) -> Self {
        let lighter = self.rgb.to_be_bytes().map(|channel| 176 + channel / 4);
        paint(u32::from_be_bytes(lighter) & 0xff_ffff, self.ansi)
    }

    /// A darker version for a pair. `shade` is from 0, the lightest, to 3.
    pub fn shaded(self, shade: u8) -> Self {
        let darker = self.rgb.to_be_bytes().map(|channel| channel - channel / 9 * shade);
        let rgb = u32::from_be_bytes(darker);
        let xterm = match self {
            FIXED => [254, 252, 249, 246],
            VARYING => [153, 117, 111, 75],
            CHOSEN => [221, 220, 214, 178],
            _ => return Self { rgb, xterm: self.xterm.filter(|_| shade == 0), ..self },
        };
        paint_256(rgb, self.ansi, xterm[usize::from(shade)])
    }

    /// From 0 to 2,550.
    fn lightness(self) -> u32 {
        let [_, red, green, blue] = self.rgb.to_be_bytes().map(u32::from);
        3 * red + 6 * green + blue
    }

    /// The text colour, black or white, that is more readable on this background.
    pub fn ink(self) -> Self {
        let ink = if self.lightness() > 1_100 { GROUND } else { paint(0xee_eeee, 15) };
        let on = |index: u8| if matches!(index, 0 | 1 | 4 | 5 | 8) { 15 } else { 0 };
        Self { ansi: on(self.ansi), basic: on(self.basic) % 8, ..ink }
    }

    /// The colour of a faint line on this background, such as a divider.
    pub fn faint_ink(self) -> Self {
        Self { rgb: QUIET.rgb, ..self.ink() }
    }

    pub fn xterm(self) -> u8 {
        let [_, rgb @ ..] = self.rgb.to_be_bytes();
        self.xterm.unwrap_or_else(|| nearest_of_256(rgb))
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn colours_of_the_256_map_to_themselves() {
        assert_eq!(
            [[0x5f, 0xd7, 0xff], [0x30; 3], [0; 3], [255; 3]].map(nearest_of_256),
            [81, 236, 16, 231]
        );
    }

    #[test]
    fn pieces_differ_from_each_other_and_from_every_mark_at_every_depth() {
        let paints = [&PIECES[..], &[GROUND, BARE, NEWEST, NEXT, FOCUS, FAULT]].concat();
        let codes: [fn(&Paint) -> u32; 3] =
            [|paint| paint.rgb, |paint| paint.xterm().into(), |paint| paint.ansi.into()];
        for code in codes {
            assert_eq!(paints.iter().map(code).collect::<HashSet<_>>().len(), paints.len());
        }
    }

    #[test]
    fn among_eight_colours_only_the_two_blues_are_one() {
        let mut colours = HashSet::from(PIECES.map(|paint| paint.basic));
        colours.extend([GROUND.basic, FAULT.basic]);
        assert_eq!((colours.len(), PIECES[1].basic), (8, PIECES[4].basic));
    }

    #[test]
    fn a_fault_is_brighter_than_any_dimmed_piece() {
        let brightest = |paint: &Paint| paint.rgb.to_be_bytes().into_iter().max();
        let dimmed = DIMMED_GREYS.into_iter().max().unwrap();
        assert!(u32::from(brightest(&FAULT).unwrap()) / 2 > dimmed);
    }
}
