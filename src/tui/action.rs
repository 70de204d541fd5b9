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
    /// Down and across.
    Pan([i8; 2]),
    Play,
    Recolour,
    Ask(Question),
    Reload,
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
