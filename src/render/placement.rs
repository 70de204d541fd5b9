//! Giving a scene's text and panels the room that its boards leave.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};

use super::board_widget::BoardWidget;
use super::layout::{GAP, PlacedBoard, PlacedPanel, SceneLayout, SceneOptions};
use super::panels::PanelWidget;
use super::planner::{Plan, SideColumns, content};
use super::theme::Theme;
use super::{legend, prose};
use crate::scene::{Caption, Importance, Scene};

/// With at least this many lines below the boards, the first stays empty.
const MIN_LINES_FOR_A_GAP: u16 = 5;

impl SceneLayout {
    /// Lays out `scene`, with `banner` after its heading. `None` if `area` is too small.
    pub fn new(
        scene: &Scene,
        banner: &[Caption],
        area: Rect,
        options: SceneOptions,
    ) -> Option<Self> {
        let heading = [&scene.heading, banner].concat();
        if scene.boards.is_empty() {
            return Some(Self::of_text(heading, &scene.caption, area, options));
        }
        let plan = Plan::new(scene, area, options)?;
        let mut layout = Self { pane: area, zoom: plan.zoom, ..Self::default() };
        let is_zoomed = options.viewport.zoom > 0;
        if let SideColumns::Outer(width) = plan.side {
            let [pane, outside] = area.layout(&Layout::horizontal([Fill(1), Length(width)]));
            layout.panels = place_panels(scene, outside, true, options);
            if !layout.panels.is_empty() {
                layout.pane = pane;
            }
        }
        let content = content(layout.pane, options);
        layout.boards = place_boards(scene, &plan, content, options.theme);

        let top = Rect { height: plan.text_lines.above, ..content };
        let (above, overflow) = heading.split_at(prose::count_fitting(&heading, top));
        layout.heading = above.to_vec();
        layout.heading_area =
            Rect { height: prose::height(above, top.width).min(top.height), ..top };
        layout.caption = [overflow, &scene.caption].concat();

        let height = plan.text_lines.below;
        let below = Rect { y: content.bottom() - height, height, ..content };
        let (x, y) = (plan.picture.right() + GAP, layout.heading_area.bottom());
        let mut beside = Rect::new(x, y, content.right().saturating_sub(x), below.y - y);
        if plan.side == SideColumns::Inner(0) || !layout.panels.is_empty() {
            beside = Rect::ZERO;
        } else if is_zoomed {
            layout.minimap =
                Some(Rect { y: plan.picture.y, height: plan.picture.height, ..beside });
            beside = Rect::ZERO;
        } else {
            layout.panels = place_panels(scene, beside, false, options);
            if !layout.panels.is_empty() {
                beside = Rect::ZERO;
            }
        }
        if layout.panels.is_empty() && !is_zoomed {
            layout.panels.extend(place_in_spare_room(scene, options));
        }
        layout.place_caption(scene, below, beside, options.theme);
        Some(layout)
    }

    fn of_text(
        heading: Vec<Caption>,
        caption: &[Caption],
        pane: Rect,
        options: SceneOptions,
    ) -> Self {
        let content = content(pane, options);
        let lines = [Length(prose::height(&heading, content.width)), Fill(1)];
        let [heading_area, caption_area] = content.layout(&Layout::vertical(lines));
        let caption = caption.to_vec();
        Self { pane, heading, heading_area, caption, caption_area, ..Self::default() }
    }

    /// The legend and the caption go `below` the boards. A caption that is too long for that goes
    /// `beside` them, if there is room, or else loses its last sentences.
    fn place_caption(&mut self, scene: &Scene, below: Rect, beside: Rect, theme: Theme) {
        let overflow = self.caption.len() - scene.caption.len();
        let first = overflow.max(1).min(self.caption.len());
        let gap = u16::from(below.height >= MIN_LINES_FOR_A_GAP);
        let below = Rect { y: below.y + gap, height: below.height - gap, ..below };
        let legend_lines = legend::lines(scene, below.width, theme).len() as u16;
        let caption_lines = prose::height(&self.caption, below.width);
        if legend_lines + caption_lines > below.height && !beside.is_empty() {
            self.legend = Rect { height: legend_lines.min(below.height), ..below };
            self.caption_area = beside;
        } else {
            // The heading's overflow, or else the first caption, has priority over the legend.
            let kept = caption_lines.min(below.height.saturating_sub(1).max(1));
            let kept = kept.max(prose::height(&self.caption[..first], below.width));
            let lines = [Length(legend_lines.min(below.height.saturating_sub(kept))), Fill(1)];
            [self.legend, self.caption_area] = below.layout(&Layout::vertical(lines));
        }
        self.caption.truncate(prose::count_fitting(&self.caption, self.caption_area));
    }
}

fn place_boards(scene: &Scene, plan: &Plan, content: Rect, theme: Theme) -> Vec<PlacedBoard> {
    let mut x = plan.picture.x;
    let mut placed = Vec::new();
    for (board, &projection) in scene.boards.iter().zip(&plan.projections) {
        let width = BoardWidget { board, projection, theme }.size().columns as u16;
        let area = Rect { x, width, ..plan.picture };
        // A board that stands alone may have a title that is wider than itself.
        let title_width =
            if scene.boards.len() == 1 { content.width } else { width + plan.gap - 1 };
        let header = Rect::new(x, area.y - plan.header_lines, title_width, plan.header_lines);
        placed.push(PlacedBoard { header: header.intersection(content), area, projection });
        x += width + plan.gap;
    }
    placed
}

/// The panels that fit in `area`, starting at `options.first_panel`. Without borders to separate
/// them, at most one is placed.
fn place_panels(
    scene: &Scene,
    area: Rect,
    has_border: bool,
    options: SceneOptions,
) -> Vec<PlacedPanel> {
    let count = scene.panels.len();
    let mut room = prose::size_of(area);
    let mut shown = Vec::new();
    for index in (0..count).map(|at| (at + options.first_panel) % count) {
        let panel = PanelWidget { panel: &scene.panels[index], has_border, theme: options.theme };
        let least = panel.min_size();
        if least.rows <= room.rows && least.columns <= room.columns {
            room.rows -= least.rows;
            shown.push((index, panel.constraint()));
        }
    }
    if !has_border {
        shown.truncate(1);
    }
    let layout = Layout::vertical(shown.iter().map(|&(_, constraint)| constraint));
    let areas = layout.flex(Flex::Legacy).split(area);
    let placed = |(&(index, _), &area)| PlacedPanel { index, area, has_border };
    shown.iter().zip(areas.iter()).map(placed).collect()
}

/// Places a panel in the frame's spare area, if it is `Needed` or the user asked for it.
fn place_in_spare_room(scene: &Scene, options: SceneOptions) -> Option<PlacedPanel> {
    let area = options.frame?.spare;
    let index = options.first_panel.checked_rem(scene.panels.len())?;
    let is_wanted = options.first_panel > 0 || scene.panels[index].importance == Importance::Needed;
    (is_wanted && !area.is_empty()).then_some(PlacedPanel { index, area, has_border: true })
}
