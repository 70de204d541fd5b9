//! Where a scene's boards, legend, caption and panels go.

use ratatui::layout::{Position, Rect};

use super::board_widget::BoardWidget;
use super::rulers;
use super::scale::{LEGIBLE_PITCH, Method, Projection, Scale, Viewport};
use super::theme::Theme;
use crate::grid::{Point, Size};
use crate::scene::{Board, Caption, Scene};

/// Columns between things that stand side by side.
pub const GAP: u16 = 2;

/// How a scene is to be shown.
#[derive(Clone, Copy, Debug)]
pub struct SceneOptions {
    pub theme: Theme,
    pub viewport: Viewport,
    /// The panel that the user has asked to see.
    pub first_panel: usize,
    pub max_pitch: usize,
    /// Lines to keep for the caption, so that the boards stay put from step to step.
    /// With `None`, it has the lines that it needs.
    pub caption_lines: Option<u16>,
    pub frame: Option<Frame>,
}

impl SceneOptions {
    /// For a scene that is not zoomed, stepped through or framed.
    pub fn plain(theme: Theme, max_pitch: usize) -> Self {
        Self {
            theme,
            viewport: Viewport::default(),
            first_panel: 0,
            max_pitch,
            caption_lines: None,
            frame: None,
        }
    }
}

/// The border of the browser's main pane.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Kept for the timeline.
    pub bottom_lines: u16,
}

#[derive(Clone, Debug, Default)]
pub struct SceneLayout {
    /// The main pane, with its border.
    pub pane: Rect,
    /// The scene's own, and then the browser's banner.
    pub heading: Vec<Caption>,
    pub heading_area: Rect,
    pub boards: Vec<PlacedBoard>,
    pub legend: Rect,
    pub caption: Rect,
    /// Each panel that is shown, by its index in the scene.
    pub panels: Vec<(usize, Rect)>,
    pub has_borders: bool,
    /// The whole of the first board, while only a part of it is in view.
    pub minimap: Option<Rect>,
    /// The zoom in effect, which may be less than was asked.
    pub zoom: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct PlacedBoard {
    /// For its title and its tile.
    pub header: Rect,
    /// With its rulers.
    pub area: Rect,
    pub projection: Projection,
}

impl PlacedBoard {
    /// The cell of `board` that is drawn at a place on the screen.
    pub fn cell_at(&self, board: &Board, at: Position) -> Option<Point> {
        let margin = rulers::margin(board);
        let row = usize::from(at.y.checked_sub(self.area.y)?).checked_sub(margin.rows)?;
        let column = usize::from(at.x.checked_sub(self.area.x)?).checked_sub(margin.columns)?;
        let Projection { method, pitch, corner, window, samples } = self.projection;
        let row = if method == Method::Blocks { 2 * row / pitch } else { row / pitch.div_ceil(2) };
        let sample = Point::new(row, column / pitch);
        let cell = Point::new(
            sample.row * window.rows / samples.rows,
            sample.column * window.columns / samples.columns,
        );
        samples.contains(sample).then_some(corner + cell)
    }
}

impl SceneLayout {
    /// The least area that shows `scene`, without a frame.
    pub fn min_size(scene: &Scene, theme: Theme) -> Size {
        let least = |board: &Board| {
            let scale = Scale::min_for(board);
            let size = board.size();
            let size = if scale == Scale::whole(0) { Size::new(2, 4) } else { size };
            let projection = scale.max(Scale::whole(1)).project(
                size,
                Size::new(999, 999),
                Method::Blocks,
                [0.5; 2],
            );
            BoardWidget { board, projection, theme }.size()
        };
        let sizes = scene.boards.iter().map(least);
        let columns = sizes.clone().map(|size| size.columns + usize::from(GAP)).sum::<usize>();
        Size::new(
            sizes.map(|size| size.rows).max().unwrap_or(0),
            columns.saturating_sub(GAP.into()),
        )
    }

    /// Whether zooming in would show more.
    pub fn is_too_small_to_read(&self) -> bool {
        /// The widest usual board whose numbers have one digit.
        const MAX_SIDE_AT_SMALLEST_PITCH: usize = 11;
        self.boards.iter().any(|PlacedBoard { projection, .. }| {
            let is_large = projection.window.longer_side() > MAX_SIDE_AT_SMALLEST_PITCH;
            projection.pitch < LEGIBLE_PITCH + usize::from(is_large)
        })
    }
}
