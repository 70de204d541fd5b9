//! The editor's keys. A character that is valid in a cell is typed, and never looked up here. Any
//! letter may be a cell in a puzzle with pieces, so the keys for pieces are punctuation.

use crossterm::event::KeyCode::{
    BackTab, Backspace, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};

use super::action::Action::{self, BackFromEditor, Edit, Save, Solution, TypeCell};
use super::action::EditAction::*;
use super::key::Direction::{Back, Forward};
use super::key::Key::Plain;
use super::shared::{
    BOARD, EXPORT, HELP_HINT, PROGRAM, QUIT_HINT, RELOAD, SOLUTIONS, TERMINAL, VIEWS,
};
use super::table::{Binding, HelpSection, Hint, Keymap, When, hint, key};
use crate::contract::{EditorSpec, Tool};
use crate::grid::Symmetry;

/// The cells that PgUp, PgDn, Home and End move by.
const PAGE: isize = 20;
const CLOCKWISE: Symmetry = Symmetry { mirrored: false, quarter_turns: 1 };
const ANTICLOCKWISE: Symmetry = Symmetry { mirrored: false, quarter_turns: 3 };
const MIRROR: Symmetry = Symmetry { mirrored: true, quarter_turns: 0 };

/// For a draft whose grids are all shown together.
pub static EDITOR: Keymap = Keymap {
    sections: &[
        CELLS,
        HelpSection { title: "The answer", bindings: &[VIEWS, SOLUTIONS, BOARD, PROGRAM, RELOAD] },
        DRAFT,
        TERMINAL,
    ],
    hints: HINTS,
    otherwise: |_| None,
};

/// For a draft with pieces, which are shown one at a time.
pub static PIECE_EDITOR: Keymap = Keymap {
    sections: &[
        CELLS,
        PIECES,
        HelpSection { title: "The answer", bindings: &[SOLUTIONS, BOARD, PROGRAM, RELOAD] },
        DRAFT,
        TERMINAL,
    ],
    hints: HINTS,
    otherwise: |_| None,
};

const HINTS: &[Hint] = &[
    hint(&[BackFromEditor], "done", When::Always, 9),
    hint(&[Solution(Back), Solution(Forward)], "solution", When::Always, 5),
    hint(&[Save], "save", When::Always, 8),
    hint(&[Action::Copy], "copy", When::Always, 6),
    HELP_HINT,
    QUIT_HINT,
];

const CELLS: HelpSection = HelpSection {
    title: "Cells",
    bindings: &[
        Binding {
            help: "Move by a cell",
            keys: &[
                (Plain(Left), Edit(Move([0, -1]))),
                (Plain(Down), Edit(Move([1, 0]))),
                (Plain(Up), Edit(Move([-1, 0]))),
                (Plain(Right), Edit(Move([0, 1]))),
            ],
        },
        Binding {
            help: "Far down, up",
            keys: &[
                (Plain(PageDown), Edit(Move([PAGE, 0]))),
                (Plain(PageUp), Edit(Move([-PAGE, 0]))),
            ],
        },
        Binding {
            help: "Far left, right",
            keys: &[(Plain(Home), Edit(Move([0, -PAGE]))), (Plain(End), Edit(Move([0, PAGE])))],
        },
        Binding { help: "Set, pick or paint", keys: &[(key(' '), Edit(UseTool))] },
        Binding { help: "Clear the cell", keys: &[(Plain(Delete), TypeCell('.'))] },
        Binding { help: "Swap two cells", keys: &[(Plain(Enter), Edit(Swap))] },
        Binding { help: "Undo", keys: &[(Plain(Backspace), Edit(Undo))] },
    ],
};

const PIECES: HelpSection = HelpSection {
    title: "Pieces",
    bindings: &[
        Binding {
            help: "Next, previous grid",
            keys: &[(Plain(Tab), Edit(NextGrid(Forward))), (Plain(BackTab), Edit(NextGrid(Back)))],
        },
        Binding {
            help: "Turn right, left; mirror",
            keys: &[
                (key('>'), Edit(Turn(CLOCKWISE))),
                (key('<'), Edit(Turn(ANTICLOCKWISE))),
                (key('|'), Edit(Turn(MIRROR))),
            ],
        },
        Binding {
            help: "Duplicate, remove",
            keys: &[(key('+'), Edit(Duplicate)), (key('-'), Edit(Remove))],
        },
    ],
};

const DRAFT: HelpSection = HelpSection {
    title: "The draft",
    bindings: &[
        Binding { help: "Back to browsing", keys: &[(Plain(Esc), BackFromEditor)] },
        EXPORT,
    ],
};

/// The clickable buttons below the draft, each as an action and its label.
pub fn editor_buttons(spec: &EditorSpec) -> Vec<(Action, &'static str)> {
    let mut buttons = match spec.tool {
        Tool::Toggle(_) => vec![(Edit(UseTool), "set or clear")],
        Tool::Swap => vec![(Edit(Swap), "swap")],
        Tool::Paint => Vec::new(),
    };
    if spec.has_pieces {
        buttons.extend([
            (Edit(NextGrid(Forward)), "next piece"),
            (Edit(Turn(CLOCKWISE)), "turn"),
            (Edit(Turn(MIRROR)), "mirror"),
            (Edit(Duplicate), "duplicate"),
            (Edit(Remove), "remove"),
        ]);
    }
    buttons.push((Edit(Undo), "undo"));
    buttons
}
