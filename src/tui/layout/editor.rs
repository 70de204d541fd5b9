//! What the editor's pane holds, and where: shared by drawing and by the mouse.

use std::ops::Range;

use ratatui::layout::{Margin, Position, Rect};

use super::panes::Panes;
use crate::grid::{Grid, Point, Size};
use crate::render::{SceneLayout, SceneOptions};
use crate::scene::{Board, Cell, LegendEntry, Mark, Rulers, Scene, Tone};
use crate::tui::keymap::{Action, editor_buttons};
use crate::tui::model::{CellAddress, Editor, State};

/// What the rulers, the title, the legend and the caption take from a grid's room.
const MARGINS: Size = Size::new(4, 5);

const MIN_HEIGHT_FOR_PANELS: u16 = 30;

pub struct EditorLayout {
    pub scene: Scene,
    /// `None` if there is no room for the picture.
    pub layout: Option<SceneLayout>,
    pub buttons: Vec<Button>,
    window: EditorWindow,
}

pub struct Button {
    pub action: Action,
    /// The name of the key that does the same.
    pub key: String,
    pub word: &'static str,
    pub area: Rect,
}

/// The part of the draft that is in sight, which follows the cursor.
pub struct EditorWindow {
    pub corner: Point,
    size: Size,
    grids: Range<usize>,
}

impl EditorWindow {
    pub fn new(editor: &Editor, pane: Rect) -> Self {
        let (area, _) = split(editor, pane);
        let cursor = editor.cursor;
        let whole = editor.draft.grids[editor.cursor.grid].size();
        let grids = if editor.spec().has_pieces {
            cursor.grid..cursor.grid + 1
        } else {
            0..editor.draft.grids.len()
        };
        let pitch = editor.puzzle.min_pitch(&editor.draft);
        let rows = usize::from(area.height).saturating_sub(MARGINS.rows) * 2 / pitch;
        let columns = usize::from(area.width).saturating_sub(MARGINS.columns) / pitch;
        let size = Size::new(rows.clamp(1, whole.rows), columns.clamp(1, whole.columns));
        let size = if grids.len() == 1 { size } else { whole };
        let follow = |corner: usize, cursor: usize, window: usize, length: usize| {
            corner.clamp((cursor + 1).saturating_sub(window), cursor).min(length - window)
        };
        let corner = Point::new(
            follow(editor.corner.row, cursor.point.row, size.rows, whole.rows),
            follow(editor.corner.column, cursor.point.column, size.columns, whole.columns),
        );
        Self { corner, size, grids }
    }
}

impl EditorLayout {
    /// `None` unless a draft is being edited.
    pub fn new(state: &State) -> Option<Self> {
        let editor = state.editor()?;
        let pane = Panes::of(state).editor;
        let (area, buttons) = split(editor, pane);
        let window = EditorWindow::new(editor, pane);
        let mut scene = draw(editor, &window);
        if area.height < MIN_HEIGHT_FOR_PANELS {
            scene.panels.clear();
        }
        let options = SceneOptions::plain(state.theme, 8, 2);
        Some(Self { layout: SceneLayout::new(&scene, &[], area, options), scene, buttons, window })
    }

    pub fn cell_at(&self, at: Position) -> Option<CellAddress> {
        let boards = self.layout.as_ref()?.boards.iter().zip(&self.scene.boards);
        boards.zip(self.window.grids.clone()).find_map(|((placed, board), grid)| {
            Some(CellAddress { grid, point: self.window.corner + placed.cell_at(board, at)? })
        })
    }
}

/// The picture's area, and the buttons below it.
fn split(editor: &Editor, pane: Rect) -> (Rect, Vec<Button>) {
    let inner = pane.inner(Margin::new(2, 1));
    let buttons = place_buttons(editor, inner);
    let bottom = buttons.first().map_or(inner.bottom(), |button| button.area.y);
    (Rect { height: bottom.saturating_sub(inner.y), ..inner }, buttons)
}

/// Places the buttons at the bottom of `area`, wrapping onto more lines as needed.
fn place_buttons(editor: &Editor, area: Rect) -> Vec<Button> {
    let mut next = Position::ORIGIN;
    let mut placed = Vec::new();
    for (action, word) in editor_buttons(editor.spec()) {
        let Some(key) = editor.keymap().keys_for(action).next().map(|key| key.hint_name()) else {
            continue;
        };
        let width = (key.len() + 1 + word.len()) as u16;
        if next.x > 0 && next.x + width > area.width {
            next = Position::new(0, next.y + 1);
        }
        placed.push(Button { action, key, word, area: Rect::new(next.x, next.y, width, 1) });
        next.x += width + 2;
    }
    let top = area.bottom().saturating_sub(next.y + 1).max(area.y);
    for Button { area: spot, .. } in &mut placed {
        *spot = Rect { x: area.x + spot.x, y: top + spot.y, ..*spot }.intersection(area);
    }
    placed
}

fn draw(editor: &Editor, window: &EditorWindow) -> Scene {
    let puzzle = &editor.puzzle;
    let draft = &editor.draft;
    let corner = window.corner;
    let board = |grid: usize| {
        let cell = |point| {
            let address = CellAddress { grid, point: corner + point };
            let marks = [(Some(editor.cursor), Mark::Focus), (editor.picked, Mark::Next)];
            let mark =
                marks.into_iter().find_map(|(at, mark)| (at == Some(address)).then_some(mark));
            Cell {
                mark: mark.unwrap_or_default(),
                ..puzzle.draw_cell(editor.character_at(address), grid)
            }
        };
        let size = Some(draft.grids[grid].size()).filter(|_| editor.spec().has_pieces);
        let board = Board::new(editor.spec().board_style, Grid::from_fn(window.size, cell));
        Board { rulers: Rulers::From(corner), ..board }.titled(
            puzzle.grid_title(draft, grid),
            size.map(|size| size.to_string()).unwrap_or_default(),
        )
    };
    let character = puzzle.cell_name(editor.character_at(editor.cursor));
    let cursor = format!("cursor: {character} at {}", editor.cursor.point);
    let mut scene = Scene {
        boards: window.grids.clone().map(board).collect(),
        legend: vec![LegendEntry::mark(Mark::Focus, cursor)],
        ..Scene::default()
    };
    scene.legend.extend(editor.picked.map(|_| LegendEntry::mark(Mark::Next, "picked")));
    scene.caption.push(match editor.picked {
        Some(_) => Tone::Plain.caption("Pick a cell to swap it with."),
        None => Tone::Quiet.caption(format!("Type {} to set a cell.", puzzle.cell_keys(draft))),
    });
    puzzle.annotate(draft, &mut scene);
    // If the puzzle added legend entries for the draft's problems, drop the hint to make room.
    if editor.picked.is_none() && scene.legend.len() > 2 && scene.caption.len() == 1 {
        scene.caption.clear();
    }
    scene
}
