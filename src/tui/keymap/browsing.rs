//! The keys for looking at one case, at its run, and at the overview.

use crossterm::event::KeyCode::{Down, Enter, Esc, Left, PageDown, PageUp, Right, Up};

use super::action::Action::*;
use super::action::Question;
use super::key::Direction::{Back, Forward};
use super::key::Key::Plain;
use super::shared::{
    BOARD, EDIT, ENDS_OF_CASES, FAILURES, FILES, GO_TO_CASE, GO_TO_SOLUTION, HELP_HINT, NEXT_FILE,
    QUIT_HINT, SOLUTIONS, SORT, TERMINAL, VIEWS,
};
use super::table::{Binding, HelpSection, Hint, Keymap, When, hint, key};

/// The Input, Solution, Search and Output views.
pub static CASE_VIEW: Keymap = Keymap {
    sections: &[CASES, STEPS, PICTURE, FILES, TERMINAL],
    hints: &[
        CASE_HINT,
        hint(&[File(Back), File(Forward)], "file", When::SeveralFiles, 5),
        FAILURE_HINT,
        PROGRAM_HINT,
        hint(&[Step(Back), Step(Forward)], "step", When::HasSteps, 7),
        hint(&[SkipBranch(Forward)], "skip", When::InSearchView, 6),
        hint(&[NextMethod], "method", When::HasMethods, 8),
        hint(&[Solution(Back), Solution(Forward)], "solution", When::HasSolutions, 5),
        hint(&[Play], "play", When::HasSteps, 2),
        VIEW_HINT,
        hint(&[EndOfCases(Forward)], "smallest input", When::SmallestInputIsLast, 8),
        hint(&[Save], "save smallest", When::HasSmallestInput, 5),
        hint(&[NextPanel], "panel", When::PanelsHidden, 4),
        hint(&[Zoom(Forward), Zoom(Back)], "zoom", When::ZoomWouldHelp, 7),
        hint(&[Pan([0, -1]), Pan([1, 0]), Pan([-1, 0]), Pan([0, 1])], "pan", When::Zoomed, 7),
        hint(&[Recolour], "colours", When::HasOwnColouring, 3),
        hint(&[Rules], "rules", When::Always, 4),
        OVERVIEW_HINT,
        EDIT_HINT,
        OPEN_HINT,
        RUN_HINT,
        HELP_HINT,
        QUIT_HINT,
    ],
    otherwise: |_| None,
};

pub static RUN_VIEW: Keymap = Keymap {
    sections: &[CASES, SCROLLING, FILES, TERMINAL],
    hints: &[
        CASE_HINT,
        FAILURE_HINT,
        PROGRAM_HINT,
        hint(&[Scroll(Forward, 5), Scroll(Back, 5)], "scroll", When::Always, 7),
        VIEW_HINT,
        OVERVIEW_HINT,
        EDIT_HINT,
        OPEN_HINT,
        RUN_HINT,
        HELP_HINT,
        QUIT_HINT,
    ],
    otherwise: |_| None,
};

pub static OVERVIEW: Keymap = Keymap {
    sections: &[CARDS, FILES, TERMINAL],
    hints: &[
        hint(
            &[Case(Back), RowOfCards(Forward), RowOfCards(Back), Case(Forward)],
            "move",
            When::Always,
            4,
        ),
        hint(&[OpenCase], "open", When::Always, 8),
        FAILURE_HINT,
        PROGRAM_HINT,
        hint(&[Sort], "sort", When::Always, 5),
        hint(&[Ask(Question::Filter)], "filter", When::Always, 5),
        hint(&[CloseOverview], "back", When::Always, 7),
        HELP_HINT,
        QUIT_HINT,
    ],
    otherwise: |_| None,
};

const CASE_HINT: Hint = hint(&[Case(Forward), Case(Back)], "case", When::Always, 8);
const FAILURE_HINT: Hint = hint(&[Failure(Forward)], "next failure", When::CaseHasFailed, 8);
const PROGRAM_HINT: Hint = hint(&[NextProgram], "program", When::SeveralPrograms, 7);
const VIEW_HINT: Hint = hint(&[NextTab(Forward)], "view", When::Always, 7);
const OVERVIEW_HINT: Hint = hint(&[OpenOverview], "overview", When::Always, 6);
const EDIT_HINT: Hint = hint(&[StartEditing], "edit", When::Always, 3);
const OPEN_HINT: Hint = hint(&[Ask(Question::Path)], "open or paste", When::Always, 8);
const RUN_HINT: Hint = hint(&[Ask(Question::Command)], "run", When::Always, 6);

const CASES: HelpSection = HelpSection {
    title: "Cases",
    bindings: &[
        Binding {
            help: "Next, previous case",
            keys: &[
                (key('j'), Case(Forward)),
                (key('k'), Case(Back)),
                (Plain(Down), Case(Forward)),
                (Plain(Up), Case(Back)),
            ],
        },
        Binding {
            help: "A page on, back",
            keys: &[(Plain(PageDown), Page(Forward)), (Plain(PageUp), Page(Back))],
        },
        NEXT_FILE,
        ENDS_OF_CASES,
        GO_TO_CASE,
        FAILURES,
        Binding {
            help: "Filter; clear it",
            keys: &[(key('/'), Ask(Question::Filter)), (Plain(Esc), ClearFilter)],
        },
        SORT,
        Binding { help: "Overview", keys: &[(key('v'), OpenOverview)] },
        EDIT,
        BOARD,
    ],
};

const STEPS: HelpSection = HelpSection {
    title: "Steps and solutions",
    bindings: &[
        Binding {
            help: "A step on, back",
            keys: &[
                (key('l'), Step(Forward)),
                (key('h'), Step(Back)),
                (Plain(Right), Step(Forward)),
                (Plain(Left), Step(Back)),
            ],
        },
        Binding {
            help: "First, last step",
            keys: &[(key('0'), EndOfSteps(Back)), (key('$'), EndOfSteps(Forward))],
        },
        Binding {
            help: "To a branch's end; back",
            keys: &[(key('e'), SkipBranch(Forward)), (key('E'), SkipBranch(Back))],
        },
        Binding {
            help: "Play; slower, faster",
            keys: &[(key(' '), Play), (key('<'), Speed(Back)), (key('>'), Speed(Forward))],
        },
        SOLUTIONS,
        GO_TO_SOLUTION,
    ],
};

const PICTURE: HelpSection = HelpSection {
    title: "Picture",
    bindings: &[
        VIEWS,
        Binding {
            help: "Next panel; next method",
            keys: &[(key('t'), NextPanel), (key('a'), NextMethod)],
        },
        Binding {
            help: "Zoom in, out, to fit",
            keys: &[(key('+'), Zoom(Forward)), (key('-'), Zoom(Back)), (key('='), Fit)],
        },
        Binding {
            help: "Pan",
            keys: &[
                (key('H'), Pan([0, -1])),
                (key('J'), Pan([1, 0])),
                (key('K'), Pan([-1, 0])),
                (key('L'), Pan([0, 1])),
            ],
        },
        Binding { help: "Other colours", keys: &[(key('c'), Recolour)] },
    ],
};

const SCROLLING: HelpSection = HelpSection {
    title: "The run",
    bindings: &[
        Binding {
            help: "A line down, up",
            keys: &[
                (key('l'), Scroll(Forward, 1)),
                (key('h'), Scroll(Back, 1)),
                (Plain(Right), Scroll(Forward, 1)),
                (Plain(Left), Scroll(Back, 1)),
            ],
        },
        Binding {
            help: "Five lines down, up",
            keys: &[(key('J'), Scroll(Forward, 5)), (key('K'), Scroll(Back, 5))],
        },
        Binding {
            help: "Top, bottom",
            keys: &[(key('0'), Scroll(Back, usize::MAX)), (key('$'), Scroll(Forward, usize::MAX))],
        },
        VIEWS,
        SOLUTIONS,
        GO_TO_SOLUTION,
    ],
};

const CARDS: HelpSection = HelpSection {
    title: "Overview",
    bindings: &[
        Binding {
            help: "Next, previous case",
            keys: &[
                (key('l'), Case(Forward)),
                (key('h'), Case(Back)),
                (Plain(Right), Case(Forward)),
                (Plain(Left), Case(Back)),
            ],
        },
        Binding {
            help: "A row down, up",
            keys: &[
                (key('j'), RowOfCards(Forward)),
                (key('k'), RowOfCards(Back)),
                (Plain(Down), RowOfCards(Forward)),
                (Plain(Up), RowOfCards(Back)),
            ],
        },
        Binding {
            help: "A page on, back",
            keys: &[(Plain(PageDown), PageOfCards(Forward)), (Plain(PageUp), PageOfCards(Back))],
        },
        NEXT_FILE,
        ENDS_OF_CASES,
        GO_TO_CASE,
        FAILURES,
        Binding {
            help: "Filter; clear it",
            keys: &[(key('/'), Ask(Question::Filter)), (Plain(Esc), BackFromOverview)],
        },
        SORT,
        Binding {
            help: "Open the case; back",
            keys: &[(Plain(Enter), OpenCase), (key('v'), CloseOverview)],
        },
        EDIT,
        BOARD,
    ],
};
