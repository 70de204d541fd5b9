//! How large a board is drawn, and which part of it.

use super::theme::Theme;
use crate::grid::{Point, Size};
use crate::scene::{Board, BoardStyle};

/// The two ways to draw a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawStyle {
    /// Square pixels, each half of a character.
    Blocks,
    /// Lines between the pieces.
    Outline,
}

/// The least pitch at which a cell can be written on.
pub const LEGIBLE_PITCH: usize = 2;

impl DrawStyle {
    pub fn for_theme(theme: Theme) -> Self {
        if theme.has_blocks() { Self::Blocks } else { Self::Outline }
    }

    /// Outlines need room, so small cells are always blocks.
    fn at(self, pitch: usize) -> Self {
        if pitch > LEGIBLE_PITCH { self } else { Self::Blocks }
    }

    /// The characters that `samples` take up.
    fn footprint(self, samples: Size, pitch: usize) -> Size {
        match self {
            Self::Blocks => Size::new((samples.rows * pitch).div_ceil(2), samples.columns * pitch),
            Self::Outline => {
                Size::new(samples.rows * pitch.div_ceil(2) + 1, samples.columns * pitch + 1)
            }
        }
    }

    /// How many samples fit in `room`.
    fn capacity(self, Size { rows, columns }: Size, pitch: usize) -> Size {
        match self.at(pitch) {
            Self::Blocks => Size::new(2 * rows / pitch, columns / pitch),
            Self::Outline => Size::new(
                rows.saturating_sub(1) / pitch.div_ceil(2),
                columns.saturating_sub(1) / pitch,
            ),
        }
    }
}

/// Screen columns per board cell: an integer from 1 up, or a fraction for a scaled-down board.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Scale(f32);

/// Large pitches are even, which keeps text in the middle of its cell.
const PITCHES: [usize; 7] = [10, 8, 6, 4, 3, 2, 1];
const CLOSEST_ZOOM: f32 = 8.0;

impl Scale {
    pub fn whole(pitch: usize) -> Self {
        Self(pitch as f32)
    }

    /// The largest scale at which a board of `size` fits in `room`. `None` if `room` is empty.
    pub fn fitting(size: Size, room: Size, method: DrawStyle) -> Option<Self> {
        let holds = |pitch: &usize| {
            let capacity = method.capacity(room, *pitch);
            capacity.rows >= size.rows && capacity.columns >= size.columns
        };
        if let Some(pitch) = PITCHES.into_iter().find(holds) {
            return Some(Self::whole(pitch));
        }
        let Size { rows, columns } = method.capacity(room, 1);
        let share = (rows as f32 / size.rows as f32).min(columns as f32 / size.columns as f32);
        (share > 0.0).then_some(Self(share))
    }

    /// Like [`fitting`](Self::fitting), with the limits of the board's style. `None` if the result
    /// is below [`min_for`](Self::min_for).
    pub fn for_board(board: &Board, room: Size, method: DrawStyle) -> Option<Self> {
        let scale = Self::fitting(board.size(), room, method)?;
        let scale = match board.style {
            BoardStyle::Chart if method == DrawStyle::Outline => scale.min(Self::whole(2)),
            BoardStyle::Pairs | BoardStyle::Chart
                if scale == Self::whole(3) && method == DrawStyle::Blocks =>
            {
                Self::whole(2)
            }
            _ => scale,
        };
        (scale >= Self::min_for(board)).then_some(scale)
    }

    pub fn min_for(board: &Board) -> Self {
        let is_small = board.size().longer_side() <= 8;
        match board.style {
            BoardStyle::Squares | BoardStyle::Pairs if is_small => Self::whole(LEGIBLE_PITCH),
            BoardStyle::Chart => Self::whole(1),
            _ => Self(0.0),
        }
    }

    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// The next zoom level, about twice as large. `None` at the closest zoom.
    pub fn closer(self) -> Option<Self> {
        let closer =
            if (0.4..1.0).contains(&self.0) { 1.0 } else { (2.0 * self.0).min(CLOSEST_ZOOM) };
        (closer > self.0).then_some(Self(closer))
    }

    /// As much of a board of `size` as `room` holds, around `centre`.
    pub fn project(
        self,
        size: Size,
        room: Size,
        method: DrawStyle,
        centre: [f32; 2],
    ) -> Projection {
        let pitch = (self.0 as usize).max(1);
        let share = self.0 / pitch as f32;
        let capacity = method.capacity(room, pitch);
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
            method: method.at(pitch),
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
    pub method: DrawStyle,
    pub pitch: usize,
    pub corner: Point,
    pub window: Size,
    pub samples: Size,
}

impl Projection {
    /// All of a board of `size`, scaled down if `room` demands it.
    pub fn whole(size: Size, room: Size, method: DrawStyle, max_pitch: usize) -> Option<Self> {
        let scale = Scale::fitting(size, room, method)?.min(Scale::whole(max_pitch));
        Some(scale.project(size, room, method, [0.5; 2]))
    }

    /// The screen offset at which a sample's label is written.
    pub fn text_position(self, Point { row, column }: Point) -> Point {
        let pitch = self.pitch;
        match (self.method, pitch) {
            (DrawStyle::Outline, _) => Point::new(
                row * pitch.div_ceil(2) + pitch.div_ceil(2) / 2,
                column * pitch + pitch / 2,
            ),
            (DrawStyle::Blocks, 3) => Point::new((3 * row).div_ceil(2), 3 * column + 1),
            (DrawStyle::Blocks, _) => Point::new(
                row * pitch / 2 + pitch.saturating_sub(2) / 4,
                column * pitch + pitch.saturating_sub(2) / 2,
            ),
        }
    }

    pub fn footprint(self) -> Size {
        self.method.footprint(self.samples, self.pitch)
    }
}

/// The user's zoom and pan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The number of zoom steps. Zero shows the whole board.
    pub zoom: usize,
    /// The centre of the view, as fractions of the board's height and width.
    pub centre: [f32; 2],
}

impl Default for Viewport {
    fn default() -> Self {
        Self { zoom: 0, centre: [0.5; 2] }
    }
}

impl Viewport {
    /// Moves down and across by `thirds` of the visible window, staying on a board of `size`.
    pub fn panned(self, thirds: [i8; 2], projection: Projection, size: Size) -> Self {
        let along = |axis: usize, window: usize, length: usize| {
            let half = window as f32 / length as f32 / 2.0;
            let step = (window / 3).max(1) as f32 / length as f32;
            (self.centre[axis].clamp(half, 1.0 - half) + f32::from(thirds[axis]) * step)
                .clamp(half, 1.0 - half)
        };
        let centre = [
            along(0, projection.window.rows, size.rows),
            along(1, projection.window.columns, size.columns),
        ];
        Self { centre, ..self }
    }
}
