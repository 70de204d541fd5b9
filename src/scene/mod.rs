//! Terminal-independent pictures. Puzzles make them; the browser, `show` and SVG draw them.

mod animation;
mod board;
mod caption;
mod cell;
mod panel;
mod picture;

pub use self::animation::{Animation, Colouring, KeySteps};
pub use self::board::{Board, BoardStyle, PIECE_COLOURS, Rulers};
pub use self::caption::{Caption, SOURCE_MARGIN, Tone};
pub use self::cell::{Cell, Fill, HEAT_LEVELS, Label, Mark};
pub use self::panel::{Importance, LegendEntry, ListRow, Panel, PanelContent, Sheet};
pub use self::picture::Scene;
