//! From the layout that was chosen to an area for each part of a scene.

use std::iter;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};

use super::board_widget::BoardWidget;
use super::layout::{GAP, PlacedBoard, SceneLayout, SceneOptions};
use super::planner::{Arrangement, Lines, Plan, Planner, Text, WIDEST_PANEL, min_gap};
use super::prose;
use crate::scene::{Caption, Importance, Scene};

/// A caption starts under the boards' left edge if that leaves it this much.
const MIN_TEXT_WIDTH: u16 = 64;

impl SceneLayout {
    /// The `banner` follows the scene's heading. `None` if the area is too small.
    pub fn new(
        scene: &Scene,
        banner: &[Caption],
        area: Rect,
        options: SceneOptions,
    ) -> Option<Self> {
        let heading = [&scene.heading, banner].concat();
        let planner = Planner { scene, heading, area, options };
        if !scene.boards.is_empty() {
            return Some(place(planner.choose()?, planner));
        }
        let content = planner.content(area);
        let lines = planner.lines(Text::Whole, content.width).heading;
        let [heading_area, caption] = content.layout(&Layout::vertical([Length(lines), Fill(1)]));
        Some(Self {
            pane: area,
            heading: planner.heading,
            heading_area,
            caption,
            ..Self::default()
        })
    }
}

/// The empty lines between the parts.
#[derive(Default)]
struct Gaps {
    above_boards: u16,
    above_legend: u16,
    above_caption: u16,
}

/// Gives `spare` lines first to the texts that were cut, then to gaps, and then to the margins.
fn share_out(mut spare: u16, plan: Plan, planner: &Planner<'_>) -> (Lines, Gaps) {
    let mut claim = |wanted: u16| {
        let granted = wanted.min(spare);
        spare -= granted;
        granted
    };
    let whole = planner.lines(Text::Whole, plan.content.width);
    let mut lines = plan.lines;
    lines.heading += claim(whole.heading - lines.heading);
    if plan.arrangement != Arrangement::CaptionBeside {
        lines.caption += claim(whole.caption - lines.caption);
    }
    lines.legend += claim(whole.legend - lines.legend);
    lines.header += claim(whole.header - lines.header);
    if plan.arrangement == Arrangement::PanelBelow {
        return (lines, Gaps::default());
    }
    let above_boards = claim(1);
    // A tile fills both lines of its header, and would touch the ruler.
    lines.header += claim(u16::from(lines.header == 2));
    let mut gaps = Gaps {
        above_boards,
        above_legend: claim(1),
        above_caption: claim(u16::from(lines.legend > 0)),
    };
    // One more line holds a tile at twice the size.
    if lines.header == 3 && spare >= 1 {
        lines.header += 1;
        spare -= 1;
    }
    gaps.above_boards += spare / 2;
    (lines, gaps)
}

fn place(plan: Plan, planner: Planner<'_>) -> SceneLayout {
    let Plan { arrangement, content, room, .. } = plan;
    let SceneOptions { theme, viewport, .. } = planner.options;
    let scene = planner.scene;
    let closer = iter::successors(Some(plan.scale), |scale| scale.closer()).enumerate();
    let (zoom, scale) =
        closer.take(viewport.zoom.saturating_add(1)).last().unwrap_or((0, plan.scale));
    let widgets = Vec::from_iter(scene.boards.iter().map(|board| {
        let room = planner.room_for(board, room);
        let projection = scale.project(board.size(), room, planner.method(), viewport.centre);
        BoardWidget { board, projection, theme }
    }));
    let widths = Vec::from_iter(widgets.iter().map(|widget| widget.size().columns as u16));
    let height = widgets.iter().map(|widget| widget.size().rows as u16).max().unwrap_or(0);
    let bare_width: u16 = widths.iter().sum();
    let spare_width = (room.columns as u16).saturating_sub(bare_width);
    let gap = (spare_width / (widths.len() as u16 + 1)).clamp(GAP, 4);
    let gap = gap.min(spare_width.max(min_gap(&scene.boards[0])));

    // A panel that is the boards' equal keeps its place, whatever their size at this step.
    let first_panel = planner.panels(false).into_iter().next();
    let is_shared = first_panel
        .is_some_and(|(_, first)| first.panel.importance == Importance::Equal)
        && arrangement == Arrangement::PanelBeside;
    let (width, height) = match is_shared {
        true => (room.columns as u16, room.rows as u16),
        false => (bare_width + gap * (widths.len() as u16 - 1), height),
    };
    let (lines, gaps) = share_out((room.rows as u16).saturating_sub(height), plan, &planner);
    let has_aside = matches!(
        arrangement,
        Arrangement::PanelBeside | Arrangement::MinimapBeside | Arrangement::CaptionBeside
    );
    let beside = content.width.saturating_sub(width).min(WIDEST_PANEL) * u16::from(has_aside);
    let left = content.x + content.width.saturating_sub(width + beside) / 2;
    let top = content.y + lines.heading + gaps.above_boards;
    let picture = Rect::new(left, top + lines.header, width, height);

    let columns = Layout::horizontal(widths.iter().copied().map(Length));
    let areas = columns.spacing(gap).flex(Flex::Center).split(picture);
    let mut boards = Vec::new();
    for (widget, &area) in widgets.iter().zip(areas.iter()) {
        let to_the_edge = content.right().saturating_sub(area.x);
        let is_alone = widths.len() == 1 && !has_aside;
        let width = if is_alone { to_the_edge } else { to_the_edge.min(area.width + gap - 1) };
        let lowered = (height - widget.size().rows as u16) / 2;
        boards.push(PlacedBoard {
            header: Rect { y: top + lowered, height: lines.header, width, ..area },
            area: Rect { y: area.y + lowered, ..area },
            projection: widget.projection,
        });
    }

    let text_left = if content.right() - left >= MIN_TEXT_WIDTH { left } else { content.x };
    let text_area = |y: u16, height: u16| {
        Rect::new(text_left, y, content.right() - text_left, height).intersection(content)
    };
    let legend = text_area(picture.bottom() + gaps.above_legend, lines.legend);
    let caption_top = picture.bottom() + gaps.above_legend + lines.legend + gaps.above_caption;
    let aside = |top: u16, bottom: u16| {
        Rect::new(picture.right() + GAP, top, beside.saturating_sub(GAP), bottom - top)
    };
    let mut layout = SceneLayout {
        pane: plan.pane,
        heading_area: Rect { height: lines.heading, ..content },
        boards,
        legend,
        caption: text_area(caption_top, content.height),
        zoom,
        ..SceneLayout::default()
    };
    let above_legend = picture.bottom() + gaps.above_legend;
    match arrangement {
        Arrangement::PanelColumn | Arrangement::PanelRow => {
            layout.has_borders = true;
            layout.panels = place_panels(&planner, plan.outside, arrangement);
        }
        Arrangement::PanelBeside => {
            let area = aside(content.y + lines.heading + gaps.above_boards.min(1), above_legend);
            layout.panels = place_panels(&planner, area, arrangement);
        }
        Arrangement::PanelBelow => {
            layout.caption.height = lines.caption;
            let y = caption_top + lines.caption;
            let area = Rect { y, height: content.bottom().saturating_sub(y), ..content };
            layout.panels = place_panels(&planner, area, arrangement);
        }
        Arrangement::MinimapBeside => layout.minimap = Some(aside(picture.y, picture.bottom())),
        Arrangement::CaptionBeside => layout.caption = aside(top, above_legend),
        Arrangement::Alone => {}
    }
    layout.heading = planner.heading;
    layout
}

/// As many panels as have their least size in `area`.
fn place_panels(planner: &Planner<'_>, area: Rect, arrangement: Arrangement) -> Vec<(usize, Rect)> {
    let is_column = matches!(arrangement, Arrangement::PanelColumn | Arrangement::PanelBeside);
    let has_border = matches!(arrangement, Arrangement::PanelColumn | Arrangement::PanelRow);
    let mut panels = planner.panels(has_border);
    if !has_border {
        panels.truncate(1);
    }
    let mut room = prose::size_of(area);
    panels.retain(|(_, panel)| {
        let least = panel.min_size();
        let fits = least.rows <= room.rows && least.columns <= room.columns;
        match (fits, is_column) {
            (true, true) => room.rows -= least.rows,
            (true, false) => room.columns -= least.columns,
            (false, _) => {}
        }
        fits
    });
    let constraints = panels.iter().map(|(_, panel)| panel.constraint(is_column));
    let layout =
        if is_column { Layout::vertical(constraints) } else { Layout::horizontal(constraints) };
    let areas = layout.flex(Flex::Legacy).split(area);
    panels.iter().map(|(index, _)| *index).zip(areas.iter().copied()).collect()
}
