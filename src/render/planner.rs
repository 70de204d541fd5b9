//! The size and place of a scene's boards. They take the largest size that fits, and neither text
//! nor panels move them, so scenes with boards of one size have them in the same place.

use ratatui::layout::{Margin, Rect};

use super::board_widget::BoardWidget;
use super::layout::{GAP, SceneOptions, TextLines};
use super::rulers;
use super::scale::{DrawStyle, Projection, Scale};
use crate::grid::Size;
use crate::scene::{Board, Importance, Scene};

/// The least width of a panel within the main pane, with the gap before it.
const INNER_PANEL_WIDTH: u16 = 20;
/// The minimum and maximum width of bordered panels outside the main pane.
const OUTER_PANEL_WIDTHS: (u16, u16) = (30, 62);
/// The minimum width of the main pane beside bordered panels.
const MIN_PANE_WIDTH: u16 = 58;

/// The columns that the boards leave on their right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SideColumns {
    /// Inside the main pane. Zero if there are too few columns to use.
    Inner(u16),
    /// Outside the main pane, and wide enough for bordered panels.
    Outer(u16),
}

pub struct Plan {
    /// One for each board.
    pub projections: Vec<Projection>,
    /// The zoom in effect, which may be less than was asked.
    pub zoom: usize,
    /// The columns between two boards.
    pub gap: u16,
    /// The area of all boards with their rulers.
    pub picture: Rect,
    /// The lines above `picture` for the boards' titles.
    pub header_lines: u16,
    pub text_lines: TextLines,
    pub side: SideColumns,
}

/// The part of a pane that is within its border, if it has one.
pub fn content(pane: Rect, options: SceneOptions) -> Rect {
    if options.frame.is_some() { pane.inner(Margin::new(2, 1)) } else { pane }
}

impl Plan {
    /// `None` if `area` is too small for the boards.
    pub fn new(scene: &Scene, area: Rect, options: SceneOptions) -> Option<Self> {
        let planner = Planner { scene, area, content: content(area, options), options };
        let TextLines { above, below } = options.text_lines;
        // Reserve fewer lines for text only if the boards do not fit otherwise.
        let choices = [u16::MAX, 1, 0]
            .map(|most| TextLines { above: above.min(most), below: below.min(most) });
        choices.into_iter().find_map(|text_lines| planner.plan(text_lines))
    }
}

struct Planner<'a> {
    scene: &'a Scene,
    area: Rect,
    content: Rect,
    options: SceneOptions,
}

impl Planner<'_> {
    fn plan(&self, mut text_lines: TextLines) -> Option<Plan> {
        let SceneOptions { theme, viewport, .. } = self.options;
        let Self { scene, content, .. } = *self;
        let boards = &scene.boards;
        let mut header_lines = u16::from(!boards[0].title.is_empty() && text_lines.below > 0);
        let rows =
            content.height.checked_sub(text_lines.above + header_lines + text_lines.below)?;
        let columns = content.width.checked_sub(self.reserved_width())?;
        let room = Size::new(rows.into(), columns.into());

        let method = DrawStyle::for_theme(theme);
        let mut scale = Scale::whole(self.options.max_pitch);
        for board in boards {
            scale = scale.min(Scale::for_board(board, self.room_for(board, room), method)?);
        }
        let mut zoom = 0;
        while zoom < viewport.zoom
            && let Some(closer) = scale.closer()
        {
            scale = closer;
            zoom += 1;
        }
        let project = |board: &Board| {
            scale.project(board.size(), self.room_for(board, room), method, viewport.centre)
        };
        let projections: Vec<Projection> = boards.iter().map(project).collect();

        let gap = gap_after(&boards[0]);
        let mut width = gap * (boards.len() as u16 - 1);
        let mut height = 0;
        for (board, &projection) in boards.iter().zip(&projections) {
            let size = BoardWidget { board, projection, theme }.size();
            width += size.columns as u16;
            height = height.max(size.rows as u16);
        }

        let mut spare = rows.saturating_sub(height);
        let mut claim = |wanted: u16| {
            let granted = wanted.min(spare);
            spare -= granted;
            granted
        };
        // Assign spare lines by priority. A tile needs two header lines, or four at double size.
        let has_tile = u16::from(boards[0].tile.is_some());
        header_lines += claim(has_tile);
        text_lines.below += claim(1);
        text_lines.above += claim(1);
        text_lines.below += claim(2);
        header_lines += claim(2 * has_tile);
        text_lines.above += claim(1);
        text_lines.below += claim(3);

        let side = self.side(width);
        let (SideColumns::Inner(side_width) | SideColumns::Outer(side_width)) = side;
        let x = content.x + content.width.saturating_sub(width + side_width) / 2;
        let y = content.y + text_lines.above + spare / 2 + header_lines;
        let picture = Rect::new(x, y, width, height);
        Some(Plan { projections, zoom, gap, picture, header_lines, text_lines, side })
    }

    /// The columns that the boards must leave: for the map of a zoomed board, or for a panel that
    /// has no other place.
    fn reserved_width(&self) -> u16 {
        let SceneOptions { viewport, first_panel, frame, .. } = self.options;
        if viewport.zoom > 0 {
            let has_minimap = self.scene.boards.len() == 1 && self.area.width >= 48;
            return if has_minimap { self.content.width / 5 + GAP } else { 0 };
        }
        let Some(panel) = self.scene.panels.first() else { return 0 };
        let must_show = match frame {
            Some(frame) => first_panel > 0 && frame.spare.is_empty(),
            None => panel.importance == Importance::Needed,
        };
        if must_show && self.content.width >= 2 * INNER_PANEL_WIDTH { INNER_PANEL_WIDTH } else { 0 }
    }

    fn side(&self, picture_width: u16) -> SideColumns {
        let (least, most) = OUTER_PANEL_WIDTHS;
        // The pane's border and the margins within it take eight columns.
        let outer = self.area.width.saturating_sub((picture_width + 8).max(MIN_PANE_WIDTH));
        let inner = self.content.width.saturating_sub(picture_width);
        // In a frame, leave room even without panels: another view of these boards may have some.
        let may_have_panels = self.options.frame.is_some() || !self.scene.panels.is_empty();
        if self.options.viewport.zoom > 0 {
            SideColumns::Inner(self.reserved_width())
        } else if self.options.frame.is_some() && outer >= least {
            SideColumns::Outer(outer.min(most))
        } else if inner >= INNER_PANEL_WIDTH && may_have_panels {
            SideColumns::Inner(inner.min(most))
        } else {
            SideColumns::Inner(0)
        }
    }

    /// One board's share of `room`, less its rulers.
    fn room_for(&self, board: &Board, room: Size) -> Size {
        let margin = rulers::margin(board);
        let gap = usize::from(gap_after(board));
        let width = ((room.columns + gap) / self.scene.boards.len()).saturating_sub(gap);
        Size::new(room.rows.saturating_sub(margin.rows), width.saturating_sub(margin.columns))
    }
}

/// The columns between two boards. A two-digit ruler is mostly blank, so it needs a smaller gap.
fn gap_after(board: &Board) -> u16 {
    if rulers::margin(board).columns > 2 { 1 } else { GAP }
}
