//! Choosing one of a few fixed layouts for a scene. The boards come first.
//!
//! The boards have a *goal*: the scale that they would have with nothing beside them, up to the
//! scale at which they are easy to read. The layouts are tried from the fullest to the barest, and
//! the first that leaves the boards their goal is taken.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::layout::{GAP, SceneOptions};
use super::panels::PanelWidget;
use super::scale::{LEGIBLE_PITCH, Method, Scale};
use super::{legend, prose, rulers};
use crate::grid::Size;
use crate::scene::{Board, BoardStyle, Caption, Importance, Scene};

/// From this size on, each panel has a border of its own.
const ROOMY: Size = Size::new(28, 92);
pub const WIDEST_PANEL: u16 = 62;
const MIN_CAPTION_WIDTH: u16 = 18;
/// At this pitch, numbers of two digits fit, and pieces have gaps between them.
const COMFORTABLE_PITCH: usize = 4;

/// What stands with the boards, and where. The legend and the caption are below, unless named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// Every panel that fits, each in its border, outside the main pane.
    PanelColumn,
    PanelRow,
    /// The first panel alone, within the main pane.
    PanelBeside,
    PanelBelow,
    MinimapBeside,
    CaptionBeside,
    Alone,
}

/// How much of the text is given room before the boards are scaled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Whole,
    Brief,
    /// A line of the heading, and one of the caption.
    Least,
    None,
}

/// The height of each text.
#[derive(Clone, Copy, Default)]
pub struct Lines {
    pub heading: u16,
    /// The boards' titles.
    pub header: u16,
    pub legend: u16,
    pub caption: u16,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub arrangement: Arrangement,
    pub pane: Rect,
    /// For panels with borders.
    pub outside: Rect,
    /// The part of the pane that is the scene's.
    pub content: Rect,
    pub lines: Lines,
    /// What is left for the boards.
    pub room: Size,
    pub scale: Scale,
}

pub struct Planner<'a> {
    pub scene: &'a Scene,
    /// The scene's own, and then the browser's banner.
    pub heading: Vec<Caption>,
    pub area: Rect,
    pub options: SceneOptions,
}

impl Planner<'_> {
    /// `None` if the area is too small for the boards.
    pub fn choose(&self) -> Option<Plan> {
        use Arrangement::*;
        let without_panels = [
            (Alone, Text::Whole),
            (CaptionBeside, Text::Whole),
            (Alone, Text::Brief),
            (CaptionBeside, Text::Brief),
            (Alone, Text::Least),
            (Alone, Text::None),
        ];
        let plain = without_panels.map(|(arrangement, text)| self.plan(arrangement, text));
        let goal = self.goal(&plain)?;
        let alone = plain.into_iter().flatten().find(|plan| plan.scale >= goal)?;
        if self.options.viewport.zoom > 0 {
            let has_minimap = self.scene.boards.len() == 1 && self.area.width >= 48;
            let plan = self.plan(MinimapBeside, Text::Brief).filter(|_| has_minimap);
            return plan.or(Some(alone));
        }
        Some(self.with_panels(goal).unwrap_or(alone))
    }

    /// Pairs lose their gaps or their numbers at the next smaller pitch, so for them the text is
    /// cut to its least. Other boards lose little, and keep a brief text.
    fn goal(&self, plain: &[Option<Plan>; 6]) -> Option<Scale> {
        let [usual @ .., least, bare] = plain.map(|plan| plan.map(|plan| plan.scale));

        let is_pairs = self.scene.boards[0].style == BoardStyle::Pairs;
        let best = match least.filter(|&scale| is_pairs && scale >= Scale::whole(1)) {
            Some(scale) => usual.into_iter().flatten().fold(scale, Scale::max),
            None => usual.into_iter().chain([least, bare]).flatten().next()?,
        };
        Some(best.min(Scale::whole(COMFORTABLE_PITCH)))
    }

    fn with_panels(&self, goal: Scale) -> Option<Plan> {
        use Arrangement::*;
        let panels = self.panels(self.is_roomy());
        let (_, first) = panels.first()?;
        let arrangements =
            if self.is_roomy() { [PanelColumn, PanelRow] } else { [PanelBeside, PanelBelow] };
        let largest = |text: Text| {
            let plans = arrangements.into_iter().filter_map(|each| self.plan(each, text));
            let comfort = |plan: &Plan| plan.scale.min(Scale::whole(COMFORTABLE_PITCH));
            plans.reduce(|best, next| if comfort(&next) > comfort(&best) { next } else { best })
        };
        let least = match first.panel.importance {
            _ if self.options.first_panel > 0 => Scale::whole(0),
            Importance::Equal => Scale::whole(0),
            // Pairs lose their gaps below the goal, and larger numbers their room.
            Importance::Needed if self.scene.boards[0].style == BoardStyle::Pairs => goal,
            Importance::Needed if goal < Scale::whole(LEGIBLE_PITCH) => goal.reduced(),
            Importance::Needed => Scale::whole(LEGIBLE_PITCH),
            Importance::Extra => {
                let plans = [largest(Text::Whole), self.plan(PanelBeside, Text::Whole)];
                return plans.into_iter().flatten().find(|plan| plan.scale >= goal);
            }
        };
        let plans = [
            largest(Text::Whole),
            largest(Text::Brief),
            self.plan(PanelBeside, Text::Brief),
            largest(Text::Least),
        ];
        plans.into_iter().flatten().find(|plan| plan.scale >= least)
    }

    fn plan(&self, arrangement: Arrangement, text: Text) -> Option<Plan> {
        let (pane, outside) = self.split(arrangement);
        let content = self.content(pane);
        let mut lines = self.lines(text, content.width);
        let panel = || self.panels(false).into_iter().next().map(|(_, panel)| panel);
        let mut taken = Size::new(0, 0);
        match arrangement {
            Arrangement::PanelBeside => {
                let panel = panel()?;
                let is_equal = panel.panel.importance == Importance::Equal;
                let share = if is_equal { usize::from(content.width) * 9 / 20 } else { 0 };
                taken.columns = panel.min_size().columns.max(share) + usize::from(GAP);
            }
            Arrangement::PanelBelow => taken.rows = panel()?.min_size().rows,
            Arrangement::MinimapBeside => taken.columns = usize::from(content.width / 5 + GAP),
            Arrangement::CaptionBeside if self.options.frame.is_none() => return None,
            Arrangement::CaptionBeside => {
                taken.columns = usize::from(MIN_CAPTION_WIDTH + GAP);
                lines.caption = 0;
            }
            Arrangement::PanelColumn | Arrangement::PanelRow | Arrangement::Alone => {}
        }
        taken.rows += usize::from(lines.heading + lines.header + lines.legend + lines.caption);
        let room = Size::new(
            usize::from(content.height).checked_sub(taken.rows)?,
            usize::from(content.width).checked_sub(taken.columns)?,
        );
        let mut scale = self.largest_scale();
        for board in &self.scene.boards {
            scale = scale.min(Scale::for_board(board, self.room_for(board, room), self.method())?);
        }
        Some(Plan { arrangement, pane, outside, content, lines, room, scale })
    }

    /// The main pane, and the area outside it for panels with borders.
    fn split(&self, arrangement: Arrangement) -> (Rect, Rect) {
        let sizes = Vec::from_iter(self.panels(true).iter().map(|(_, panel)| panel.min_size()));
        let layout = match arrangement {
            Arrangement::PanelColumn => {
                let widest = sizes.iter().map(|size| size.columns as u16).max().unwrap_or(0);
                let width = (self.area.width * 2 / 5).min(WIDEST_PANEL).max(widest);
                Layout::horizontal([Fill(1), Length(width)])
            }
            Arrangement::PanelRow => {
                let first = sizes.first().map_or(0, |size| size.rows as u16);
                Layout::vertical([Fill(1), Length((self.area.height * 3 / 10).max(first))])
            }
            _ => return (self.area, Rect::ZERO),
        };
        self.area.layout::<2>(&layout).into()
    }

    pub fn lines(&self, text: Text, width: u16) -> Lines {
        let SceneOptions { theme, caption_lines, .. } = self.options;
        let count = |captions: &[Caption]| {
            (prose::lines(captions, width, theme).len().min(99) as u16).min(self.area.height / 3)
        };
        let header = match self.scene.boards.first() {
            Some(board) if board.tile.is_some() => 2,
            board => board.map_or(0, |board| u16::from(!board.title.is_empty())),
        };
        let whole = Lines {
            heading: count(&self.heading),
            header,
            legend: legend::lines(self.scene, width, theme).len() as u16,
            caption: caption_lines.unwrap_or_else(|| count(&self.scene.caption)),
        };
        let [heading, header, legend, caption] = match text {
            Text::Whole => return whole,
            Text::Brief if whole.heading > 2 => [3, 1, 1, 1],
            Text::Brief => [2, 1, 1, 2],
            Text::Least => [1, 0, 0, 1],
            Text::None => [0; 4],
        };
        Lines {
            heading: whole.heading.min(heading),
            header: whole.header.min(header),
            legend: whole.legend.min(legend),
            caption: whole.caption.min(caption),
        }
    }

    /// A few cells need not fill the screen.
    fn largest_scale(&self) -> Scale {
        let board = &self.scene.boards[0];
        let pitch = match board.style {
            BoardStyle::Canvas if self.is_roomy() => 8,
            BoardStyle::Canvas => COMFORTABLE_PITCH,
            BoardStyle::Squares if self.options.frame.is_some() => match self.is_roomy() {
                true => 6,
                false => COMFORTABLE_PITCH,
            },
            _ => usize::MAX,
        };
        Scale::whole(pitch.min(self.options.max_pitch))
    }

    fn is_roomy(&self) -> bool {
        let size = prose::size_of(self.area);
        self.options.frame.is_some() && size.rows >= ROOMY.rows && size.columns >= ROOMY.columns
    }

    pub fn method(&self) -> Method {
        Method::for_theme(self.options.theme)
    }

    pub fn content(&self, pane: Rect) -> Rect {
        let Some(frame) = self.options.frame else { return pane };
        let inner = pane.inner(Margin::new(2, 1));
        Rect { height: inner.height.saturating_sub(frame.bottom_lines), ..inner }
    }

    /// The panels with their indices, from the one that the user asked for.
    pub fn panels(&self, has_border: bool) -> Vec<(usize, PanelWidget<'_>)> {
        let panels = &self.scene.panels;
        let theme = self.options.theme;
        let indices = (0..panels.len()).map(|at| (at + self.options.first_panel) % panels.len());
        let widget =
            |index: usize| (index, PanelWidget { panel: &panels[index], has_border, theme });
        indices.map(widget).collect()
    }

    /// One board's share of `room`, less its rulers.
    pub fn room_for(&self, board: &Board, room: Size) -> Size {
        let margin = rulers::margin(board);
        let gap = usize::from(min_gap(board));
        let width = ((room.columns + gap) / self.scene.boards.len()).saturating_sub(gap);
        Size::new(room.rows.saturating_sub(margin.rows), width.saturating_sub(margin.columns))
    }
}

/// Between two boards. A ruler of two digits is mostly blank, and parts them as well.
pub fn min_gap(board: &Board) -> u16 {
    if rulers::margin(board).columns > 2 { 1 } else { GAP }
}
