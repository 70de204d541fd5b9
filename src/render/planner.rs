//! Sharing out an area among a scene's boards, legend, caption and panels.

use std::cmp::Reverse;
use std::iter;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Rect};

use super::board_widget::BoardWidget;
use super::layout::{FrameLines, GAP, PlacedBoard, SceneLayout, SceneOptions};
use super::panels::PanelWidget;
use super::scale::{Method, Scale};
use super::{legend, prose, rulers};
use crate::grid::Size;
use crate::scene::{Board, BoardStyle, Importance, Scene};

/// From this size on, each panel has a border of its own.
const ROOMY: Size = Size::new(28, 92);
/// Enough for most captions on two lines.
const LEAST_TEXT_WIDTH: u16 = 50;
const WIDEST_PANEL: u16 = 62;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Right,
    Below,
    Nowhere,
}

/// One way to fit the boards in, with the panels to one side.
#[derive(Clone, Copy)]
struct Fit {
    side: Side,
    /// What is left for the boards.
    room: Rect,
    header: u16,
    legend: u16,
    caption: u16,
    scale: Scale,
    /// How much text was given up for it, from zero.
    sacrifice: usize,
}

impl SceneLayout {
    /// `None` if the area is too small.
    pub fn new(scene: &Scene, area: Rect, options: SceneOptions) -> Option<Self> {
        let planner = Planner { scene, area, options };
        match scene.boards.is_empty() {
            true => Some(Self { pane: area, caption: planner.content(area), ..Self::default() }),
            false => planner.best_fit().map(|fit| planner.place(fit)),
        }
    }
}

struct Planner<'a> {
    scene: &'a Scene,
    area: Rect,
    options: SceneOptions,
}

impl Planner<'_> {
    fn is_roomy(&self) -> bool {
        let size = prose::size_of(self.area);
        self.options.frame.is_some() && size.rows >= ROOMY.rows && size.columns >= ROOMY.columns
    }

    fn method(&self) -> Method {
        Method::for_theme(self.options.theme)
    }

    /// The part of the main `pane` that is the scene's.
    fn content(&self, pane: Rect) -> Rect {
        let Some(FrameLines { top, bottom }) = self.options.frame else { return pane };
        let inner = pane.inner(Margin::new(2, 1));
        inner.layout::<3>(&Layout::vertical([Length(top), Fill(1), Length(bottom)]))[1]
    }

    /// The panels with their indices, from the one that the user asked for.
    fn panels(&self) -> Vec<(usize, PanelWidget<'_>)> {
        let (panels, theme) = (&self.scene.panels, self.options.theme);
        let count = if self.options.viewport.zoom > 0 { 0 } else { panels.len() };
        let indices = (0..count).map(|offset| (offset + self.options.first_panel) % count);
        indices
            .map(|index| {
                (index, PanelWidget { panel: &panels[index], has_border: self.is_roomy(), theme })
            })
            .collect()
    }

    fn has_minimap(&self) -> bool {
        self.options.viewport.zoom > 0 && self.scene.boards.len() == 1 && self.area.width >= 48
    }

    fn best_fit(&self) -> Option<Fit> {
        let alone = self.fit(Side::Nowhere, 0)?;
        if self.has_minimap() {
            return self.fit(Side::Right, self.area.width / 5 + GAP).or(Some(alone));
        }
        let panels = self.panels();
        let Some((_, first)) = panels.first() else { return Some(alone) };
        // A column is as wide as its widest panel.
        let widest = panels
            .iter()
            .take(if self.is_roomy() { usize::MAX } else { 1 })
            .map(|(_, panel)| panel.least_size().columns)
            .max()
            .unwrap_or(0);
        let (mut width, mut height) = (widest as u16, first.least_size().rows as u16);
        if first.panel.importance == Importance::Equal {
            (width, height) =
                (width.max(self.area.width * 9 / 20), height.max(self.area.height * 2 / 5));
        }
        let rank = |fit: &Fit| (Reverse(fit.sacrifice), fit.scale);
        let fits = [
            self.fit(Side::Right, width + GAP * u16::from(!self.is_roomy())),
            self.fit(Side::Below, height),
        ];
        let best = fits
            .into_iter()
            .flatten()
            .reduce(|best, next| if rank(&next) > rank(&best) { next } else { best });
        let is_wanted = first.panel.importance > Importance::Extra
            || self.options.first_panel > 0
            || self.is_roomy();
        best.filter(|fit| {
            fit.sacrifice <= alone.sacrifice.max(1) && (is_wanted || rank(fit) >= rank(&alone))
        })
        .or(Some(alone))
    }

    /// The largest boards that leave `taken` columns or lines on `side`.
    fn fit(&self, side: Side, taken: u16) -> Option<Fit> {
        let (boards, mut room) = (&self.scene.boards, self.content(self.area));
        let text_width = if side == Side::Right && self.is_roomy() {
            room.width.checked_sub(taken)?
        } else {
            room.width
        };
        match side {
            Side::Right => room.width = room.width.checked_sub(taken)?,
            Side::Below => room.height = room.height.checked_sub(taken)?,
            Side::Nowhere => {}
        }
        let legend = legend::lines(self.scene, text_width, self.options.theme).len() as u16;
        let header =
            if boards[0].tile.is_some() { 2 } else { u16::from(!boards[0].title.is_empty()) };
        let caption = self.options.caption_lines;
        // A few cells need not fill the screen, and its pieces can use the room.
        let is_modest = boards[0].style == BoardStyle::Canvas && !self.is_roomy();
        let largest = Scale::whole(if is_modest { 4 } else { self.options.largest_pitch });
        let texts = [
            (header, legend, caption),
            (header.min(1), legend, caption.min(2)),
            (0, legend.min(1), caption.min(1)),
            (0, 0, 0),
        ];
        texts.into_iter().enumerate().find_map(|(sacrifice, (header, legend, caption))| {
            let room = Rect { height: room.height.checked_sub(header + legend + caption)?, ..room };
            let mut scales = boards
                .iter()
                .map(|board| Scale::for_board(board, self.room_for(board, room), self.method()));
            let scale = scales.try_fold(largest, |least, scale| Some(least.min(scale?)))?;
            Some(Fit { side, room, header, legend, caption, scale, sacrifice })
        })
    }

    /// One board's share of `room`, less its rulers.
    fn room_for(&self, board: &Board, room: Rect) -> Size {
        let (count, margin) = (self.scene.boards.len() as u16, rulers::margin(board));
        let gap = least_gap(board);
        let width = usize::from(((room.width + gap) / count).saturating_sub(gap));
        Size::new(
            usize::from(room.height).saturating_sub(margin.rows),
            width.saturating_sub(margin.columns),
        )
    }

    fn place(&self, fit: Fit) -> SceneLayout {
        let SceneOptions { theme, viewport, .. } = self.options;
        let closer = iter::successors(Some(fit.scale), |scale| scale.closer());
        let (zoom, scale) = closer
            .enumerate()
            .take(viewport.zoom.saturating_add(1))
            .last()
            .unwrap_or((0, fit.scale));
        let widget = |board| {
            let projection = scale.project(
                Board::size(board),
                self.room_for(board, fit.room),
                self.method(),
                viewport.centre,
            );
            BoardWidget { board, projection, theme }
        };
        let widgets = Vec::from_iter(self.scene.boards.iter().map(widget));
        let widths = Vec::from_iter(widgets.iter().map(|widget| widget.size().columns as u16));
        let height = widgets.iter().map(|widget| widget.size().rows as u16).max().unwrap_or(0);
        let bare_width = widths.iter().sum::<u16>();
        let spare_width = fit.room.width.saturating_sub(bare_width);
        let gap = (spare_width / (widths.len() as u16 + 1)).clamp(GAP, 4);
        let gap = gap.min(spare_width.max(least_gap(&self.scene.boards[0])));
        let width = bare_width + gap * (widths.len() as u16 - 1);

        // A panel that is the boards' equal keeps its place, whatever their size at this step.
        let is_shared = fit.side == Side::Right
            && self
                .panels()
                .first()
                .is_some_and(|(_, first)| first.panel.importance == Importance::Equal);
        let (width, height) =
            if is_shared { (fit.room.width, fit.room.height) } else { (width, height) };
        let (pane, mut panel_area) = self.split_off_panels(fit, width, height);
        let mut content = self.content(pane);
        let mut spare =
            content.height.saturating_sub(fit.header + height + fit.legend + fit.caption);
        if fit.side == Side::Below && !self.is_roomy() {
            let height = spare.min(
                content.height - (fit.header + fit.room.height + fit.legend + fit.caption) + 6,
            );
            (content.height, spare) = (content.height - height, spare - height);
            panel_area = Rect { y: content.bottom(), height, ..content };
        }
        // Spare lines go to a long caption, a larger tile and gaps, and then to the margins.
        let mut claim = |wanted: u16| {
            let granted = wanted.min(spare);
            spare -= granted;
            granted
        };
        let filled = prose::lines(&self.scene.caption, content.width, theme).len().min(99) as u16;
        let caption = fit.caption + claim(filled.saturating_sub(fit.caption));
        let header = fit.header
            + claim(if fit.header < 2 {
                0
            } else if scale < Scale::whole(4) {
                1
            } else {
                2
            });
        let gaps = [claim(1), claim(u16::from(fit.legend > 0))];
        let top = content.y + spare / 2;

        let has_column = fit.side == Side::Right && !(self.is_roomy() && zoom == 0);
        let column_width = if has_column {
            (content.width.saturating_sub(width + GAP)).min(WIDEST_PANEL)
        } else {
            0
        };
        let left = content.x
            + content.width.saturating_sub(width + column_width + GAP * u16::from(has_column)) / 2;
        let picture = Rect::new(left, top + header, width, height);
        let areas = Layout::horizontal(widths.iter().copied().map(Length))
            .spacing(gap)
            .flex(Flex::Center)
            .split(picture);
        let placed = |(widget, &area): (&BoardWidget<'_>, &Rect)| {
            let width = if widths.len() == 1 && !has_column {
                content.right() - area.x
            } else {
                (area.width + gap - 1).min(content.right().saturating_sub(area.x))
            };
            let lowered = (height - widget.size().rows as u16) / 2;
            let header = Rect { y: top + lowered, height: header, width, ..area };
            PlacedBoard {
                header,
                area: Rect { y: area.y + lowered, ..area },
                projection: widget.projection,
            }
        };
        let boards = widgets.iter().zip(areas.iter()).map(placed).collect();

        let legend_lines =
            |left: u16| legend::lines(self.scene, content.right() - left, theme).len();
        let caption_lines =
            |left: u16| prose::lines(&self.scene.caption, content.right() - left, theme).len();
        let aligns = content.right() - left >= LEAST_TEXT_WIDTH
            && legend_lines(left) <= fit.legend.into()
            && caption_lines(left) <= caption.into();
        let text_left = if aligns { left } else { content.x };
        let text = |y: u16, height: u16| {
            Rect::new(text_left, y, content.right() - text_left, height).intersection(content)
        };
        let legend = text(picture.bottom() + gaps[0], fit.legend);
        let caption = text(picture.bottom() + gaps[0] + fit.legend + gaps[1], content.height);
        if has_column {
            panel_area = Rect::new(
                picture.right() + GAP,
                content.y,
                column_width,
                picture.bottom() + gaps[0] - content.y,
            );
        }
        let minimap = (self.has_minimap() && has_column).then_some(Rect {
            y: picture.y,
            height,
            ..panel_area
        });
        let panels = self.place_panels(panel_area, fit.side == Side::Right);
        SceneLayout {
            pane,
            boards,
            legend,
            caption,
            panels,
            has_borders: self.is_roomy(),
            minimap,
            zoom,
        }
    }

    /// The main pane and, on a roomy screen, the area beside it for boards of this size.
    fn split_off_panels(&self, fit: Fit, width: u16, height: u16) -> (Rect, Rect) {
        let (area, content) = (self.area, self.content(self.area));
        let layout = match fit.side {
            _ if !self.is_roomy() || self.options.viewport.zoom > 0 => return (area, Rect::ZERO),
            Side::Nowhere => return (area, Rect::ZERO),
            Side::Right => {
                let least = content.width - fit.room.width;
                let spare = fit.room.width.saturating_sub(width.max(LEAST_TEXT_WIDTH) + 2 * GAP);
                Layout::horizontal([Fill(1), Length((least + spare).min(least.max(WIDEST_PANEL)))])
            }
            Side::Below => {
                let least =
                    content.height - (fit.header + fit.room.height + fit.legend + fit.caption);
                Layout::vertical([
                    Fill(1),
                    Length(least + fit.room.height.saturating_sub(height + 4)),
                ])
            }
        };
        area.layout::<2>(&layout).into()
    }

    /// As many panels as have their least size in `area`.
    fn place_panels(&self, area: Rect, is_column: bool) -> Vec<(usize, Rect)> {
        let (mut panels, mut room) = (self.panels(), prose::size_of(area));

        if !self.is_roomy() {
            panels.truncate(1);
        }
        panels.retain(|(_, panel)| {
            let least = panel.least_size();
            let fits = least.rows <= room.rows && least.columns <= room.columns;
            let (length, used) = if is_column {
                (&mut room.rows, least.rows)
            } else {
                (&mut room.columns, least.columns)
            };
            *length = length.saturating_sub(if fits { used } else { 0 });
            fits
        });
        let constraints = panels.iter().map(|(_, panel)| {
            if panels.len() == 1 { Fill(1) } else { panel.constraint(is_column) }
        });
        let layout =
            if is_column { Layout::vertical(constraints) } else { Layout::horizontal(constraints) };
        panels.iter().map(|(index, _)| *index).zip(layout.split(area).iter().copied()).collect()
    }
}

/// Between two boards. A ruler of two digits is mostly blank, and parts them as well.
fn least_gap(board: &Board) -> u16 {
    if rulers::margin(board).columns > 2 { 1 } else { GAP }
}
