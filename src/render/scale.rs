//! How large a board is drawn, and which part of it.

use super::theme::Theme;
use crate::grid::{Point, Size};
use crate::scene::Board;

/// The two ways to draw a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Square pixels, each half of a character.
    Blocks,
    /// Lines between the pieces.
    Outline,
}

impl Method {
    pub fn for_boards(theme: Theme) -> Self {
        if theme.has_colour() && !theme.ascii { Self::Blocks } else { Self::Outline }
    }

    pub fn least_pitch(self) -> usize {
        if self == Self::Blocks { 1 } else { 2 }
    }

    /// The least at which a cell can be written on.
    pub fn legible_pitch(self) -> usize {
        self.least_pitch() + 1
    }

    /// Whether pieces have lines or gaps between them.
    pub fn separates(self, pitch: usize) -> bool {
        self == Self::Outline || pitch >= 4
    }

    /// The characters that `samples` take up.
    pub fn footprint(self, samples: Size, pitch: usize) -> Size {
        let border = usize::from(self.separates(pitch));
        let rows = match self {
            Self::Blocks => (samples.rows * pitch + border).div_ceil(2),
            Self::Outline => samples.rows * pitch.div_ceil(2) + border,
        };
        Size::new(rows, samples.columns * pitch + border)
    }

    /// How many samples fit in `room`.
    fn capacity(self, room: Size, pitch: usize) -> Size {
        let border = usize::from(self.separates(pitch));
        let rows = match self {
            Self::Blocks => (2 * room.rows).saturating_sub(border) / pitch,
            Self::Outline => room.rows.saturating_sub(border) / pitch.div_ceil(2),
        };
        Size::new(rows, room.columns.saturating_sub(border) / pitch)
    }
}

/// Columns of the screen to a cell of the board: whole from the method's least pitch up, and a
/// fraction below it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Scale(f32);

/// Large pitches are even, which keeps text in the middle of its cell.
const PITCHES: [usize; 10] = [16, 14, 12, 10, 8, 6, 4, 3, 2, 1];
const CLOSEST_ZOOM: f32 = 8.0;

impl Scale {
    pub fn whole(pitch: usize) -> Self {
        Self(pitch as f32)
    }

    /// The largest at which a board of `size` fits in `room`, down to a single sample.
    pub fn fitting(size: Size, room: Size, method: Method) -> Option<Self> {
        let holds = |pitch: &usize| {
            let capacity = method.capacity(room, *pitch);
            capacity.rows >= size.rows && capacity.columns >= size.columns
        };
        if let Some(pitch) =
            PITCHES.into_iter().filter(|&pitch| pitch >= method.least_pitch()).find(holds)
        {
            return Some(Self::whole(pitch));
        }
        let Size { rows, columns } = method.capacity(room, method.least_pitch());
        let share = (rows as f32 / size.rows as f32).min(columns as f32 / size.columns as f32);
        (share > 0.0).then_some(Self(share * method.least_pitch() as f32))
    }

    /// The same for a whole `board`, which may refuse to be scaled down.
    pub fn for_board(
        board: &Board,
        room: Size,
        method: Method,
        least_pitch: usize,
    ) -> Option<Self> {
        Self::fitting(board.size(), room, method)
            .filter(|&scale| !board.chequered || scale >= Self::whole(least_pitch))
    }

    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    /// About twice as large, if that shows anything more.
    pub fn closer(self, method: Method) -> Option<Self> {
        let least = method.least_pitch() as f32;
        let closer = match self.0 {
            scale if scale < 0.4 * least => 2.0 * scale,
            scale if scale < least => least,
            scale => (2.0 * scale).min(CLOSEST_ZOOM),
        };
        (closer > self.0).then_some(Self(closer))
    }

    /// As much of a board of `size` as `room` holds, around `centre`.
    pub fn view(self, size: Size, room: Size, method: Method, centre: [f32; 2]) -> Projection {
        let pitch = (self.0 as usize).max(method.least_pitch());
        let (share, capacity) = (self.0 / pitch as f32, method.capacity(room, pitch));
        let along = |length: usize, capacity: usize, centre: f32| {
            let whole = ((length as f32 * share + 0.01) as usize).clamp(1, length);
            let samples = whole.min(capacity).max(1);
            let window = samples * length / whole;
            let start = (centre * length as f32 - window as f32 / 2.0).round() as usize;
            (start.min(length - window), window, samples)
        };
        let rows = along(size.rows, capacity.rows, centre[0]);
        let columns = along(size.columns, capacity.columns, centre[1]);
        Projection {
            method,
            pitch,
            corner: Point::new(rows.0, columns.0),
            window: Size::new(rows.1, columns.1),
            samples: Size::new(rows.2, columns.2),
        }
    }
}

/// The cells in a `window` of a board, drawn as `samples` that are `pitch` columns apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projection {
    pub method: Method,
    pub pitch: usize,
    pub corner: Point,
    pub window: Size,
    pub samples: Size,
}

impl Projection {
    pub fn footprint(self) -> Size {
        self.method.footprint(self.samples, self.pitch)
    }
}

/// The user's zoom and pan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Steps closer than the whole board.
    pub zoom: usize,
    /// Down and across, as fractions of the board.
    pub centre: [f32; 2],
}

impl Default for Viewport {
    fn default() -> Self {
        Self { zoom: 0, centre: [0.5; 2] }
    }
}

impl Viewport {
    /// Moved by thirds of `view`, and kept on a board of `size`.
    pub fn panned(self, thirds: [i8; 2], view: Projection, size: Size) -> Self {
        let along = |axis: usize, window: usize, length: usize| {
            let half = window as f32 / length as f32 / 2.0;
            let step = (window / 3).max(1) as f32 / length as f32;
            (self.centre[axis].clamp(half, 1.0 - half) + f32::from(thirds[axis]) * step)
                .clamp(half, 1.0 - half)
        };
        let centre =
            [along(0, view.window.rows, size.rows), along(1, view.window.columns, size.columns)];
        Self { centre, ..self }
    }
}
