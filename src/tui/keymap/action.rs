//! What the user can ask for.

use tui_input::InputRequest;

use super::key::{Direction, Key};
use crate::grid::Symmetry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    // The list of cases
    Case(Direction),
    File(Direction),
    Page(Direction),
    EndOfCases(Direction),
    Failure(Direction),
    Sort,
    ClearFilter,
    ResizeBoard(Direction),
    Ask(Question),

    // The overview
    OpenOverview,
    CloseOverview,
    OpenCase,
    RowOfCards(Direction),
    PageOfCards(Direction),
    /// Clears the filter if there is one, and otherwise closes the overview.
    BackFromOverview,

    // The selected case
    Step(Direction),
    EndOfSteps(Direction),
    SkipBranch(Direction),
    Solution(Direction),
    Play,
    Speed(Direction),
    NextTab(Direction),
    NextPanel,
    NextMethod,
    Zoom(Direction),
    Fit,
    /// Down and across, in thirds of the window.
    Pan([i8; 2]),
    Recolour,
    /// Scrolls the Run view by a number of lines.
    Scroll(Direction, usize),

    // Files and programs
    Reload,
    NextProgram,
    Save,
    Copy,

    // The editor
    StartEditing,
    /// Deselects the picked cell if there is one, and otherwise leaves the editor.
    BackFromEditor,
    /// Sets the cell under the cursor, if the puzzle takes this character.
    TypeCell(char),
    Edit(EditAction),

    // Overlays
    Help,
    Rules,
    ScrollHelp(Direction),
    CloseOverlay,
    /// Closes the overlay, and gives this key to the mode beneath it.
    PassOn(Key),
    EditLine(InputRequest),
    /// Deletes a character, or closes an empty prompt.
    Erase,
    Complete,
    Accept,
    SaveDrafts,
    QuitWithoutSaving,

    // The terminal
    ToggleMouse,
    Redraw,
    Suspend,
    Quit,
}

impl Action {
    /// Whether the action navigates or acts on the view, which ends the jump to the first failure.
    pub fn is_a_move(self) -> bool {
        !matches!(
            self,
            Self::Help
                | Self::Rules
                | Self::Ask(Question::Path | Question::Command)
                | Self::Reload
                | Self::ToggleMouse
                | Self::Redraw
                | Self::Suspend
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Case,
    Solution,
    Filter,
    Path,
    Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditAction {
    /// Down and across.
    Move([isize; 2]),
    NextGrid(Direction),
    Set(u8),
    /// The puzzle's own [`Tool`](crate::contract::Tool).
    UseTool,
    Swap,
    Turn(Symmetry),
    Duplicate,
    Remove,
    Undo,
}
