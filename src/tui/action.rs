//! What the user can ask for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Case(Direction),
    Page(Direction),
    EndOfCases(Direction),
    Failure(Direction),
    Step(Direction),
    EndOfSteps(Direction),
    KeyStep(Direction),
    Solution(Direction),
    NextTab(Direction),
    Speed(Direction),
    Zoom(Direction),
    Fit,
    Board(Direction),
    /// Down and across.
    Pan([i8; 2]),
    Play,
    Recolour,
    NextPanel,
    NextProgram,
    Sort,
    Overview,
    OpenCase,
    Mouse,
    Ask(Question),
    Reload,
    Edit,
    Save,
    Copy,
    Help,
    Dismiss,
    Redraw,
    Suspend,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Case,
    Solution,
    Filter,
    Path,
}

impl Direction {
    /// `position` moved by `distance`, and no further than a `usize` goes.
    pub fn moved(self, position: usize, distance: usize) -> usize {
        match self {
            Self::Forward => position.saturating_add(distance),
            Self::Back => position.saturating_sub(distance),
        }
    }
}
