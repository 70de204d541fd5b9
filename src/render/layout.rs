//! Sharing out an area among a scene's boards, insets and caption.

use ratatui::layout::Rect;

use super::scale::{Method, Projection, Scale, Viewport};
use super::theme::Theme;
use crate::grid::Size;
use crate::scene::{Board, Scene};

/// Columns between things that stand side by side.
const GAP: u16 = 2;
/// An inset's title and note take this many columns, or lines.
const LABEL: Size = Size::new(3, 12);
/// An inset is one piece, so a silhouette will do where there is no colour.
const INSET_METHOD: Method = Method::Blocks;
const FEWEST_CAPTION_LINES: u16 = 2;

#[derive(Clone, Debug, Default)]
pub struct SceneLayout {
    pub area: Rect,
    pub boards: Vec<Panel>,
    pub insets: Vec<Panel>,
    /// The whole of the first board, while only a part of it is in view.
    pub overview: Option<(Rect, Projection)>,
    pub caption: Rect,
    /// The zoom in effect, which may be less than was asked.
    pub zoom: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Panel {
    pub picture: Option<(Rect, Projection)>,
    pub label: Rect,
}

/// How many lines a caption may count on, and how many it would fill.
#[derive(Clone, Copy, Debug)]
pub struct CaptionLines {
    pub kept: u16,
    pub filled: u16,
}

/// Where the insets go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrangement {
    /// Each above its own board.
    Above,
    Beside,
    Below,
    Omitted,
}

fn size_of(area: Rect) -> Size {
    Size::new(area.height.into(), area.width.into())
}

/// The least area that shows `scene`.
pub fn least_size(scene: &Scene, theme: Theme) -> Size {
    let method = Method::for_boards(theme);
    let least = |board: &Board| match board.chequered {
        true => method.footprint(board.size(), method.legible_pitch()),
        false => method.footprint(Size::new(4, 4), method.least_pitch()),
    };
    let sizes = scene.boards.iter().map(least);
    let rows = sizes.clone().map(|size| size.rows).max().unwrap_or(0);
    let columns = sizes.map(|size| size.columns + usize::from(GAP)).sum::<usize>();
    let text_lines = label_lines(scene, 0) + FEWEST_CAPTION_LINES;
    Size::new(rows + usize::from(text_lines), columns.saturating_sub(GAP.into()))
}

fn has_inset_per_board(scene: &Scene) -> bool {
    scene.boards.len() > 1 && scene.insets.len() == scene.boards.len()
}

fn label_lines(scene: &Scene, zoom: usize) -> u16 {
    let is_titled = scene.boards.iter().any(|board| !board.title.is_empty());
    u16::from(is_titled || has_inset_per_board(scene) || zoom > 0)
}

impl SceneLayout {
    /// `None` if the area is too small.
    pub fn new(
        scene: &Scene,
        area: Rect,
        lines: CaptionLines,
        theme: Theme,
        viewport: Viewport,
    ) -> Option<Self> {
        if scene.boards.is_empty() {
            return Some(Self { caption: area, ..Self::default() });
        }
        let least = least_size(scene, theme);
        if least.columns > area.width.into() || least.rows > area.height.into() {
            return None;
        }
        let kept = lines.kept.min(area.height - least.rows as u16 + FEWEST_CAPTION_LINES);
        let pictures =
            PictureArea { scene, theme, area: Rect { height: area.height - kept, ..area } };
        let mut layout = Self { area, ..pictures.arrange(viewport)? };

        // A long caption may have the lines that the pictures leave free.
        let bottom = layout.areas().map(|area| area.bottom()).max().unwrap_or(area.y);
        let free = pictures.area.bottom().saturating_sub(bottom);
        let borrowed = lines.filled.saturating_sub(kept).min(free);
        let lowered = (free - borrowed) / 2;
        layout.areas().for_each(|area| area.y += lowered);
        let top = (bottom + lowered + u16::from(free > borrowed)).min(area.bottom());
        layout.caption = Rect { y: top, height: area.bottom() - top, ..area };
        Some(layout)
    }

    /// Whether zooming in would show what is written on the cells.
    pub fn is_too_small_to_read(&self) -> bool {
        self.boards
            .iter()
            .filter_map(|it| it.picture)
            .any(|(_, it)| it.pitch < it.method.legible_pitch())
    }

    fn areas(&mut self) -> impl Iterator<Item = &mut Rect> {
        let panels = self.boards.iter_mut().chain(&mut self.insets);
        let pictures = panels
            .flat_map(|it| it.picture.iter_mut().map(|(area, _)| area).chain([&mut it.label]));
        pictures.chain(self.overview.iter_mut().map(|(area, _)| area))
    }
}

/// The part of the area that is for pictures. They are arranged from its top.
struct PictureArea<'a> {
    scene: &'a Scene,
    theme: Theme,
    area: Rect,
}

impl PictureArea<'_> {
    fn method(&self) -> Method {
        Method::for_boards(self.theme)
    }

    /// The room for each board, once the insets have their least.
    fn room(&self, arrangement: Arrangement, zoom: usize) -> Size {
        let (columns, rows) = match arrangement {
            Arrangement::Beside => (LABEL.columns as u16 + GAP, 0),
            Arrangement::Below => (0, LABEL.rows as u16 + 2),
            Arrangement::Above | Arrangement::Omitted => (0, 0),
        };
        let boards = self.scene.boards.len() as u16;
        let width = ((self.area.width + GAP).saturating_sub(columns) / boards).saturating_sub(GAP);
        let height = self.area.height.saturating_sub(rows + label_lines(self.scene, zoom));
        Size::new(height.into(), width.into())
    }

    fn fit(&self, arrangement: Arrangement) -> Option<Scale> {
        let (method, room) = (self.method(), self.room(arrangement, 0));
        let mut scales = self
            .scene
            .boards
            .iter()
            .map(|it| Scale::for_board(it, room, method, method.legible_pitch()));
        scales.try_fold(Scale::whole(usize::MAX), |least, scale| Some(least.min(scale?)))
    }

    fn arrange(&self, viewport: Viewport) -> Option<SceneLayout> {
        let is_roomy = self.area.width >= 40 && self.area.height >= 9;
        let mut arrangement = match self.scene.insets.len() {
            _ if has_inset_per_board(self.scene) => Arrangement::Above,
            1.. if is_roomy && self.fit(Arrangement::Below) > self.fit(Arrangement::Beside) => {
                Arrangement::Below
            }
            1.. if is_roomy => Arrangement::Beside,
            _ => Arrangement::Omitted,
        };
        let closer =
            std::iter::successors(self.fit(arrangement), |scale| scale.closer(self.method()));
        let (zoom, scale) = closer.enumerate().take(viewport.zoom.saturating_add(1)).last()?;
        let has_overview = zoom > 0 && self.scene.boards.len() == 1 && is_roomy;
        if zoom > 0 {
            arrangement = if has_overview { Arrangement::Beside } else { Arrangement::Omitted };
        }

        let room = self.room(arrangement, zoom);
        let view = |board: &Board| scale.view(board.size(), room, self.method(), viewport.centre);
        let views: Vec<Projection> = self.scene.boards.iter().map(view).collect();
        let mut layout = SceneLayout { zoom, ..SceneLayout::default() };
        let rest = self.place_boards(&views, arrangement, &mut layout);
        match arrangement {
            _ if has_overview => {
                let (size, method) = (self.scene.boards[0].size(), self.method());
                let room = Size::new(rest.height.into(), LABEL.columns);
                let view = Scale::fitting(size, room, method)
                    .map(|it| it.view(size, room, method, [0.5; 2]));
                layout.overview = view.map(|view| (place(view, rest.x, rest.y + 1), view));
            }
            Arrangement::Beside | Arrangement::Below => {
                layout.insets = self.place_insets(rest, arrangement, scale.min(Scale::whole(4)));
            }
            Arrangement::Above | Arrangement::Omitted => {}
        }
        Some(layout)
    }

    /// Returns the area that is left for the insets.
    fn place_boards(
        &self,
        views: &[Projection],
        arrangement: Arrangement,
        layout: &mut SceneLayout,
    ) -> Rect {
        let (area, count) = (self.area, views.len() as u16);
        let width: u16 = views.iter().map(|view| view.footprint().columns as u16).sum();
        let height = views.iter().map(|view| view.footprint().rows as u16).max().unwrap_or(0);
        let free = area.width.saturating_sub(width);
        let gap = (free / (count + 1)).clamp(GAP, 6);
        let aside = match arrangement {
            Arrangement::Beside if layout.zoom > 0 => LABEL.columns as u16 + GAP,
            Arrangement::Beside => free.min(area.width / 2),
            _ => 0,
        };
        let mut x = area.x + free.saturating_sub(gap * (count - 1) + aside) / 2;

        let spare = area.height.saturating_sub(height);
        let above = (arrangement == Arrangement::Above)
            .then(|| self.inset_above(spare, views[0]))
            .flatten();
        let head = match above {
            Some(inset) => (inset.footprint().rows as u16 + 1).min(spare),
            None => label_lines(self.scene, layout.zoom),
        };
        for &view in views {
            let picture = place(view, x, area.y + head);
            let reach = if count == 1 { area.right() - x } else { picture.width };
            let label = Rect::new(x, area.y, reach, head.min(1));
            layout.boards.push(Panel { picture: Some((picture, view)), label });
            if arrangement == Arrangement::Above {
                let picture = above.map(|view| (place(view, x, area.y), view));
                let (indent, lower) =
                    picture.map_or((0, 0), |(it, _)| (it.width + GAP, (it.height - 1) / 2));
                let label = Rect::new(x + indent, area.y + lower, reach.saturating_sub(indent), 1);
                layout.insets.push(Panel { picture, label });
            }
            x += picture.width + gap;
        }
        let (right, bottom) = (x - gap + GAP, area.y + head + height + 1);
        match arrangement {
            Arrangement::Beside => {
                let height = if layout.zoom > 0 { height } else { area.height.min(height.max(18)) };
                Rect::new(right, area.y, area.right().saturating_sub(right), height)
            }
            _ => Rect::new(area.x, bottom, area.width, area.bottom().saturating_sub(bottom)),
        }
    }

    /// An inset in the `spare` lines above a board, at about half its scale.
    fn inset_above(&self, spare: u16, board: Projection) -> Option<Projection> {
        let (inset, method) = (&self.scene.insets[0], INSET_METHOD);
        let room = Size::new((spare - u16::from(spare > 3)).into(), board.footprint().columns / 3);
        // ASCII has no half blocks to draw a tile exactly with.
        let scale = Scale::for_board(inset, room, method, 1 + usize::from(self.theme.ascii))?;
        let scale = scale.min(Scale::whole(if board.pitch > 4 { 4 } else { 2 }));
        Some(scale.view(inset.size(), room, method, [0.5; 2]))
    }

    /// Equal slots at one scale, with the labels over the pictures or beside them.
    fn place_insets(&self, area: Rect, arrangement: Arrangement, largest: Scale) -> Vec<Panel> {
        let (insets, method) = (&self.scene.insets, INSET_METHOD);
        let count = insets.len() as u16;
        let (slot, stride) = match arrangement {
            Arrangement::Beside => {
                (Rect { height: area.height / count, ..area }, (0, area.height / count))
            }
            _ => (
                Rect { width: (area.width / count).saturating_sub(1), ..area },
                (area.width / count, 0),
            ),
        };
        let has_long_label =
            insets.iter().any(|it| it.title.len() + 2 + it.note.len() > slot.width.into());
        let label_height = if has_long_label { 2 + u16::from(slot.width < 21) } else { 1 };
        let under = Rect {
            y: slot.y + label_height,
            height: slot.height.saturating_sub(label_height),
            ..slot
        };
        let beside = Rect { width: slot.width.saturating_sub(LABEL.columns as u16), ..slot };
        let rooms = [under, beside]
            .map(|room| Rect { height: room.height - u16::from(room.height > 3), ..room });
        let scales = rooms.map(|room| {
            let mut scales =
                insets.iter().map(|it| Scale::fitting(it.size(), size_of(room), method));
            scales.try_fold(largest, |least, scale| Some(least.min(scale?)))
        });
        let is_beside = scales[1] > scales[0];
        let (room, scale) = (rooms[usize::from(is_beside)], scales[usize::from(is_beside)]);

        let view =
            |inset: &Board| scale.map(|it| it.view(inset.size(), size_of(room), method, [0.5; 2]));
        let widest = insets
            .iter()
            .filter_map(view)
            .map(|it| it.footprint().columns as u16)
            .max()
            .unwrap_or(0);
        let label = match is_beside {
            true => Rect::new(
                slot.x + widest + 1,
                slot.y,
                slot.width.saturating_sub(widest + 1),
                LABEL.rows as u16,
            ),
            false => Rect { height: label_height, ..slot },
        };
        let label = Rect { height: label.height.min(slot.height), ..label };
        let panel = |(inset, index): (&Board, u16)| {
            let moved = |area: Rect| Rect {
                x: area.x + index * stride.0,
                y: area.y + index * stride.1,
                ..area
            };
            let picture = view(inset).map(|view| (moved(place(view, room.x, room.y)), view));
            Panel { picture, label: moved(label) }
        };
        insets.iter().zip(0..).map(panel).collect()
    }
}

fn place(view: Projection, x: u16, y: u16) -> Rect {
    let Size { rows, columns } = view.footprint();
    Rect::new(x, y, columns as u16, rows as u16)
}
