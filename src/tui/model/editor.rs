//! A draft with its cursor and its history.

use std::sync::Arc;

use crate::contract::{Draft, EditorSpec, Puzzle, Tool};
use crate::grid::{Grid, Point};
use crate::tui::jobs::Revision;
use crate::tui::keymap::{EDITOR, EditAction, Keymap, PIECE_EDITOR};

/// A cell of one of the draft's grids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellAddress {
    pub grid: usize,
    pub point: Point,
}

/// What a change replaced.
enum Replaced {
    Cells(Vec<(CellAddress, u8)>),
    Grids(Draft),
}

pub struct Editor {
    pub puzzle: Arc<dyn Puzzle>,
    pub draft: Draft,
    pub cursor: CellAddress,
    /// The first cell of a swap.
    pub picked: Option<CellAddress>,
    /// The character that was typed last.
    pub brush: Option<u8>,
    /// The cell that the previous action typed in. The next key may extend it: 1 then 2 makes 12.
    typed_at: Option<CellAddress>,
    /// The top left of what is in sight of a large grid.
    pub corner: Point,
    /// The current revision.
    pub revision: Revision,
    /// The revision that was last saved, or 0 for the original copy.
    pub saved: Revision,
    /// The highest revision so far. An undo does not lower it.
    newest: Revision,
    /// For each change: what it replaced, and the cursor and the revision before it.
    history: Vec<(Replaced, CellAddress, Revision)>,
}

impl Editor {
    pub fn new(puzzle: Arc<dyn Puzzle>, draft: Draft) -> Self {
        Self {
            puzzle,
            draft,
            cursor: CellAddress::default(),
            picked: None,
            brush: None,
            typed_at: None,
            corner: Point::default(),
            revision: 0,
            saved: 0,
            newest: 0,
            history: Vec::new(),
        }
    }

    pub fn spec(&self) -> &EditorSpec {
        &self.puzzle.spec().editor
    }

    pub fn keymap(&self) -> &'static Keymap {
        if self.spec().has_pieces { &PIECE_EDITOR } else { &EDITOR }
    }

    /// What a cell becomes when `typed` is pressed, if that is a cell's character.
    pub fn cell_for(&self, typed: char) -> Option<u8> {
        self.puzzle.cell_character(&self.draft, typed)
    }

    pub fn is_saved(&self) -> bool {
        self.revision == self.saved
    }

    pub fn character_at(&self, address: CellAddress) -> u8 {
        self.draft.grids[address.grid][address.point]
    }

    /// An error says why the action cannot be done here.
    pub fn perform(&mut self, action: EditAction) -> Result<(), &'static str> {
        let cursor = self.cursor;
        let grids = self.draft.grids.len();
        let goes_on = self.typed_at.take() == Some(cursor);
        match action {
            EditAction::Move(by) => self.move_cursor(by),
            EditAction::NextGrid(direction) => {
                let grid = direction.cycled(cursor.grid, grids);
                self.cursor = CellAddress { grid, ..CellAddress::default() };
            }
            EditAction::Set(character) => {
                let continued =
                    self.puzzle.continued(&self.draft, self.character_at(cursor), character);
                let character = continued.filter(|_| goes_on).unwrap_or(character);
                self.brush = Some(character);
                self.typed_at = Some(cursor);
                self.set_cells(vec![(cursor, character)]);
            }
            EditAction::UseTool => match self.spec().tool {
                Tool::Toggle([on, off]) => {
                    self.set_cells(vec![(
                        cursor,
                        if self.character_at(cursor) == on { off } else { on },
                    )]);
                }
                Tool::Swap => self.swap(),
                Tool::Paint => {
                    let brush =
                        self.brush.ok_or("Type a letter, and clicks will paint with it.")?;
                    self.set_cells(vec![(cursor, brush)]);
                }
            },
            EditAction::Swap => self.swap(),
            EditAction::Turn(symmetry) => {
                let grid = self.draft.grids[cursor.grid].clone();
                self.change_grids()[cursor.grid] = Arc::new(grid.turned(symmetry));
                self.cursor.point = symmetry.point(cursor.point, grid.size());
            }
            EditAction::Duplicate => {
                let grid = self.draft.grids[cursor.grid].clone();
                self.change_grids().insert(cursor.grid + 1, grid);
                self.cursor.grid += 1;
            }
            EditAction::Remove if cursor.grid == 0 => {
                return Err("Only a piece can be removed; Tab goes to one.");
            }
            EditAction::Remove => {
                self.change_grids().remove(cursor.grid);
                self.cursor =
                    CellAddress { grid: cursor.grid.min(grids - 2), ..CellAddress::default() };
            }
            EditAction::Undo => self.undo()?,
        }
        Ok(())
    }

    /// Moves the cursor. At a grid's edge it crosses into the grid that is shown beside it.
    fn move_cursor(&mut self, [down, across]: [isize; 2]) {
        let CellAddress { mut grid, point } = self.cursor;
        let last_column = |grid: usize| self.draft.grids[grid].size().columns - 1;
        let mut column = point.column.saturating_add_signed(across).min(last_column(grid));
        if column == point.column && !self.spec().has_pieces {
            if across > 0 && grid + 1 < self.draft.grids.len() {
                grid += 1;
                column = 0;
            } else if across < 0 && grid > 0 {
                column = last_column(grid - 1);
                grid -= 1;
            }
        }
        let row = point.row.saturating_add_signed(down).min(self.draft.grids[grid].size().rows - 1);
        self.cursor = CellAddress { grid, point: Point::new(row, column) };
    }

    fn swap(&mut self) {
        match self.picked {
            None => self.picked = Some(self.cursor),
            Some(other) => {
                let cursor = self.cursor;
                self.set_cells(vec![
                    (cursor, self.character_at(other)),
                    (other, self.character_at(cursor)),
                ]);
            }
        }
    }

    fn set_cells(&mut self, mut cells: Vec<(CellAddress, u8)>) {
        self.picked = None;
        cells.retain(|&(address, character)| self.character_at(address) != character);
        if !cells.is_empty() {
            self.exchange(&mut cells);
            self.record(Replaced::Cells(cells));
        }
    }

    /// Swaps the characters in `cells` with those in the draft.
    fn exchange(&mut self, cells: &mut [(CellAddress, u8)]) {
        for (address, character) in cells {
            std::mem::swap(
                &mut Arc::make_mut(&mut self.draft.grids[address.grid])[address.point],
                character,
            );
        }
    }

    fn change_grids(&mut self) -> &mut Vec<Arc<Grid<u8>>> {
        self.picked = None;
        self.record(Replaced::Grids(self.draft.clone()));
        &mut self.draft.grids
    }

    fn record(&mut self, replaced: Replaced) {
        self.history.push((replaced, self.cursor, self.revision));
        self.newest += 1;
        self.revision = self.newest;
    }

    fn undo(&mut self) -> Result<(), &'static str> {
        let (replaced, cursor, revision) = self.history.pop().ok_or("There is nothing to undo.")?;
        match replaced {
            Replaced::Cells(mut cells) => self.exchange(&mut cells),
            Replaced::Grids(draft) => self.draft = draft,
        }
        self.cursor = cursor;
        self.revision = revision;
        self.picked = None;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::Symmetry;
    use crate::puzzles::SAMPLES;
    use crate::testing::{parsed, seeded};
    use crate::tui::keymap::Direction;

    fn action() -> impl Strategy<Value = EditAction> {
        use EditAction::*;
        prop_oneof![
            [-3..4_isize, -3..4_isize].prop_map(Move),
            prop::sample::select(&b"ab."[..]).prop_map(Set),
            prop::sample::select(&Symmetry::ALL[..]).prop_map(Turn),
            prop::sample::select(vec![
                NextGrid(Direction::Back),
                UseTool,
                Swap,
                Duplicate,
                Remove,
                Undo
            ]),
        ]
    }

    #[test]
    fn an_untouched_draft_is_its_case() {
        for (name, text) in SAMPLES {
            let file = parsed(text);
            let case = 0;
            let draft = file.case(case).draft();
            assert_eq!(file.puzzle.draft_text(&draft), file.case(case).input_text(), "{name}");
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn undo_takes_back_any_edits(actions in prop::collection::vec(action(), 0..60)) {
            let file = parsed(SAMPLES[1].1);
            let mut editor = Editor::new(file.puzzle.clone(), file.case(0).draft());
            for action in actions {
                let _ = editor.perform(action);
                prop_assert!(editor.draft.grids[editor.cursor.grid].size().contains(editor.cursor.point));
                prop_assert!(!editor.is_saved() || editor.draft == file.case(0).draft());
            }
            while editor.perform(EditAction::Undo).is_ok() {}
            prop_assert!(editor.is_saved() && editor.draft == file.case(0).draft());
        }
    }
}
