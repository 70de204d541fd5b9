//! Where a scene's boards, legend, caption and panels go.

use ratatui::layout::{Position, Rect};

use super::board_widget::BoardWidget;
use super::rulers;
use super::scale::{DrawStyle, LEGIBLE_PITCH, Projection, Scale, Viewport};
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
    /// How many panels the user has cycled past. Modulo their number, the first panel to show.
    pub first_panel: usize,
    pub max_pitch: usize,
    pub text_lines: TextLines,
    pub frame: Option<PaneBorder>,
}

/// The lines reserved for text above and below the boards, whatever text the scene has.
#[derive(Clone, Copy, Debug)]
pub struct TextLines {
    pub above: u16,
    pub below: u16,
}

impl SceneOptions {
    /// For a scene that has no heading, and is not zoomed or framed.
    pub fn plain(theme: Theme, max_pitch: usize, lines_below: u16) -> Self {
        Self {
            theme,
            viewport: Viewport::default(),
            first_panel: 0,
            max_pitch,
            text_lines: TextLines { above: 0, below: lines_below },
            frame: None,
        }
    }
}

/// Present when the scene is drawn inside the border of the browser's main pane.
#[derive(Clone, Copy, Debug)]
pub struct PaneBorder {
    /// An area outside the pane, for a panel that does not fit beside the boards. May be empty.
    pub spare: Rect,
}

#[derive(Clone, Debug, Default)]
pub struct SceneLayout {
    /// The main pane, with its border.
    pub pane: Rect,
    /// As much of the scene's heading and the browser's banner as fits above the boards.
    pub heading: Vec<Caption>,
    pub heading_area: Rect,
    pub boards: Vec<PlacedBoard>,
    pub legend: Rect,
    /// The heading and banner lines that did not fit above, followed by the scene's caption.
    pub caption: Vec<Caption>,
    pub caption_area: Rect,
    pub panels: Vec<PlacedPanel>,
    /// The area for a small copy of the whole board, while zoomed in.
    pub minimap: Option<Rect>,
    /// The zoom in effect, which may be less than was asked.
    pub zoom: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct PlacedPanel {
    /// The index in `Scene::panels`.
    pub index: usize,
    pub area: Rect,
    pub has_border: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct PlacedBoard {
    /// The area for the board's title and tile.
    pub header: Rect,
    /// The area for the board and its rulers.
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
        let row =
            if method == DrawStyle::Blocks { 2 * row / pitch } else { row / pitch.div_ceil(2) };
        let sample = Point::new(row, column / pitch);
        let cell = Point::new(
            sample.row * window.rows / samples.rows,
            sample.column * window.columns / samples.columns,
        );
        samples.contains(sample).then_some(corner + cell)
    }
}

impl SceneLayout {
    /// The smallest size that shows the boards of `scene`, without a frame.
    pub fn min_size(scene: &Scene, theme: Theme) -> Size {
        let least = |board: &Board| {
            let scale = Scale::min_for(board);
            let size = board.size();
            let size = if scale == Scale::whole(0) { Size::new(2, 4) } else { size };
            let projection = scale.max(Scale::whole(1)).project(
                size,
                Size::new(999, 999),
                DrawStyle::Blocks,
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
        /// The longer side of the largest usual board with one-digit numbers.
        const MAX_SIDE_AT_SMALLEST_PITCH: usize = 11;
        self.boards.iter().any(|PlacedBoard { projection, .. }| {
            let is_large = projection.window.longer_side() > MAX_SIDE_AT_SMALLEST_PITCH;
            projection.pitch < LEGIBLE_PITCH + usize::from(is_large)
        })
    }
}
