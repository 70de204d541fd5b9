//! A draft with its cursor and its history.

use std::fmt;
use std::sync::Arc;

use super::bindings::EditAction;
use crate::grid::{Grid, Point};
use crate::puzzle::{Draft, Puzzle, Tool};
use crate::tui::action::Direction;

/// Names one state of a draft. An undo brings back the earlier name.
pub type Revision = u64;

/// A cell of one of the draft's grids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub grid: usize,
    pub point: Point,
}

/// What a change replaced.
enum Replaced {
    Cells(Vec<(Place, u8)>),
    Grids(Draft),
}

pub struct Editor {
    pub puzzle: &'static dyn Puzzle,
    pub draft: Draft,
    pub cursor: Place,
    /// The first cell of a swap.
    pub picked: Option<Place>,
    /// The character that was typed last.
    pub brush: Option<u8>,
    /// The cell that the last action set, which the next key may go on with.
    typed_at: Option<Place>,
    /// The top left of what is in sight of a large grid.
    pub corner: Point,
    pub revision: Revision,
    pub saved: Revision,
    /// The revision whose answer is shown.
    pub parsed: Option<Revision>,
    newest: Revision,
    history: Vec<(Replaced, Place, Revision)>,
}

impl Editor {
    pub fn new(puzzle: &'static dyn Puzzle, draft: Draft) -> Self {
        let (cursor, picked, brush, typed_at, corner, parsed, history) = Default::default();
        Self {
            puzzle,
            draft,
            cursor,
            picked,
            brush,
            typed_at,
            corner,
            revision: 0,
            saved: 0,
            parsed,
            newest: 0,
            history,
        }
    }

    pub fn is_saved(&self) -> bool {
        self.revision == self.saved
    }

    pub fn character_at(&self, place: Place) -> u8 {
        self.draft.grids[place.grid][place.point]
    }

    /// An error says why the action cannot be done here.
    pub fn perform(&mut self, action: EditAction) -> Result<(), &'static str> {
        let (cursor, grids) = (self.cursor, self.draft.grids.len());
        let goes_on = self.typed_at.take() == Some(cursor);
        match action {
            EditAction::Move(by) => self.move_cursor(by),
            EditAction::NextGrid(direction) => {
                let offset = if direction == Direction::Forward { 1 } else { grids - 1 };
                self.cursor = Place { grid: (cursor.grid + offset) % grids, ..Place::default() };
            }
            EditAction::Set(character) => {
                let continued =
                    self.puzzle.continued(&self.draft, self.character_at(cursor), character);
                let character = continued.filter(|_| goes_on).unwrap_or(character);
                (self.brush, self.typed_at) = (Some(character), Some(cursor));
                self.set_cells(vec![(cursor, character)]);
            }
            EditAction::UseTool => match self.puzzle.tool() {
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
                self.cursor = Place { grid: cursor.grid.min(grids - 2), ..Place::default() };
            }
            EditAction::Undo => self.undo()?,
        }
        Ok(())
    }

    /// Grids that stand side by side are crossed as one.
    fn move_cursor(&mut self, [down, across]: [isize; 2]) {
        let Place { mut grid, point } = self.cursor;
        let last_column = |grid: usize| self.draft.grids[grid].size().columns - 1;
        let mut column = point.column.saturating_add_signed(across).min(last_column(grid));
        if column == point.column && !self.puzzle.has_pieces() {
            if across > 0 && grid + 1 < self.draft.grids.len() {
                (grid, column) = (grid + 1, 0);
            } else if across < 0 && grid > 0 {
                (grid, column) = (grid - 1, last_column(grid - 1));
            }
        }
        let row = point.row.saturating_add_signed(down).min(self.draft.grids[grid].size().rows - 1);
        self.cursor = Place { grid, point: Point::new(row, column) };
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

    fn set_cells(&mut self, mut cells: Vec<(Place, u8)>) {
        self.picked = None;
        cells.retain(|&(place, character)| self.character_at(place) != character);
        if !cells.is_empty() {
            self.exchange(&mut cells);
            self.record(Replaced::Cells(cells));
        }
    }

    /// Writes `cells` into the draft, and leaves in them what was there.
    fn exchange(&mut self, cells: &mut [(Place, u8)]) {
        for (place, character) in cells {
            std::mem::swap(
                &mut Arc::make_mut(&mut self.draft.grids[place.grid])[place.point],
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
        (self.cursor, self.revision, self.picked) = (cursor, revision, None);
        Ok(())
    }
}

impl fmt::Debug for Editor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} at revision {}", self.puzzle.name(), self.revision)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::grid::Symmetry;
    use crate::puzzles::SAMPLES;
    use crate::testing::parsed;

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
            let (file, case) = (parsed(text), 0);
            let draft = file.case(case).draft();
            assert_eq!(file.puzzle.draft_text(&draft), file.case(case).input_text(), "{name}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn undo_takes_back_any_edits(actions in prop::collection::vec(action(), 0..60)) {
            let file = parsed(SAMPLES[1].1);
            let mut editor = Editor::new(file.puzzle, file.case(0).draft());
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
