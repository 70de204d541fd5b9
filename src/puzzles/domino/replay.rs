//! The search, as scenes and words.

use super::draw::{self, placed};
use super::print::describe_flaw;
use super::solver::{Board, Need, Note, Place};
use crate::contract::{LogEntry, Move, ReplayStep, SearchNarrator, counted_so_far};
use crate::grid::{Grid, Point};
use crate::scene::{
    self, Colouring, Fill, Importance, LegendEntry, ListRow, Mark, Panel, PanelContent, Scene,
};
use crate::text::counted;

pub struct Narrator {
    pub board: Board,
    /// Whether to show the "Stack" panel, for a search in which every domino is a guess.
    pub has_stack: bool,
}

impl Narrator {
    /// The cells that the step is about, their mark, and what the legend says of it.
    fn marked(
        &self,
        step: &ReplayStep<Self>,
        bare: Vec<Point>,
    ) -> Option<(Vec<Point>, Mark, &'static str)> {
        let board = &self.board;
        let stuck = |cells: Vec<Point>| Some((cells, Mark::Fault, "stuck"));
        match step.action {
            Move::Removed(place) => Some((place.cells().into(), Mark::Focus, "undone")),
            Move::Rejected(place, _) => {
                let is_twin = |laid: &Place| board.domino(*laid) == board.domino(place);
                let twins = step.laid.iter().map(|&(laid, _)| laid).filter(is_twin);
                let cells = twins.chain([place]).flat_map(Place::cells);
                Some((cells.collect(), Mark::Fault, "the same domino"))
            }
            Move::Noted(Note::Flawed(flaw)) => stuck(flaw.cells(board)),
            Move::Noted(Note::NoPlace(Need::Domino(domino))) => {
                let places = board.places().filter(|&place| board.domino(place) == domino);
                Some((places.flat_map(Place::cells).collect(), Mark::Fault, "its places"))
            }
            Move::Noted(Note::NoPlace(Need::Cell(cell))) => stuck(vec![cell]),
            Move::Noted(Note::TooHeavy | Note::Cached { ways: 0, .. }) => stuck(bare),
            Move::Noted(Note::Cached { .. }) => Some((bare, Mark::Focus, "the part")),
            _ => None,
        }
    }

    fn stack(&self, step: &ReplayStep<Self>) -> Panel {
        let row = |(&(place, _), depth): (&(Place, bool), usize)| ListRow {
            text: format!("{depth:2}. {} {}", self.board.domino(place), direction(place)),
            notes: vec![format!("at {}", place.first)],
            is_current: depth == step.laid.len(),
            ..ListRow::default()
        };
        let rows = step.laid.iter().zip(1..).map(row).collect();
        Importance::Needed.panel("Stack", PanelContent::List(rows)).with_subtitle("newest last")
    }
}

fn direction(place: Place) -> &'static str {
    if place.is_down { "down" } else { "across" }
}

/// Shades the bare cells outside the `part` that is being counted. Returns whether there are any.
fn shade_other_parts(drawing: &mut scene::Board, part: &[Place]) -> bool {
    if part.is_empty() {
        return false;
    }
    let mut is_in_part = Grid::filled(drawing.size(), false);
    for point in part.iter().flat_map(|place| place.cells()) {
        is_in_part[point] = true;
    }
    let mut has_others = false;
    for point in drawing.size().points() {
        if drawing.cells[point].fill == Fill::Bare && !is_in_part[point] {
            drawing.cells[point].fill = Fill::Varying;
            has_others = true;
        }
    }
    has_others
}

impl SearchNarrator for Narrator {
    type Piece = Place;
    type Note = Note;
    const SOLUTION_NOUN: &str = "cover";

    fn draw(&self, step: &ReplayStep<Self>, _: Colouring) -> Scene {
        let fill = |&(place, is_guess): &(Place, bool)| {
            (place, if is_guess && !self.has_stack { Fill::Chosen } else { Fill::Fixed })
        };
        let mut drawing = draw::draw_board(&self.board, step.laid.iter().map(fill));
        let mut legend = if self.has_stack {
            vec![LegendEntry::fill(Fill::Fixed, "laid")]
        } else {
            vec![
                LegendEntry::fill(Fill::Fixed, "forced"),
                LegendEntry::fill(Fill::Chosen, "guessed"),
            ]
        };
        if shade_other_parts(&mut drawing, &step.part) {
            legend.push(LegendEntry::fill(Fill::Varying, "counted apart"));
        }
        let is_bare = |point: &Point| drawing.cells[*point].fill == Fill::Bare;
        let bare: Vec<_> = self.board.cells().filter(is_bare).collect();
        let next: Vec<_> = step.next.into_iter().flat_map(Place::cells).filter(is_bare).collect();
        if let Some((cells, mark, meaning)) = self.marked(step, bare) {
            drawing.mark(cells, mark);
            legend.push(LegendEntry::mark(mark, meaning));
        } else if let Move::Noted(Note::Weighed { .. }) = step.action {
            for place in &step.details {
                drawing.cells[place.first].is_cut_off[usize::from(place.is_down)] = true;
            }
            legend.push(LegendEntry::mark(Mark::Fault, "ruled out"));
        } else {
            drawing.mark(next, Mark::Next);
            legend.push(LegendEntry::mark(Mark::Next, "next"));
        }
        let panels = self.has_stack.then(|| self.stack(step)).into_iter().collect();
        Scene { boards: vec![drawing], legend, panels, ..Scene::default() }
    }

    fn describe(&self, step: &ReplayStep<Self>) -> String {
        let board = &self.board;
        let (place, note) = match step.action {
            Move::Start => return "the search starts from the bare board".to_owned(),
            Move::Removed(place) => {
                return format!("backtrack: take back {}", placed(board, place));
            }
            Move::Laid(place, note) | Move::Rejected(place, note) => (Some(place), note),
            Move::Noted(note) => (None, note),
        };
        let domino = place.map(|place| board.domino(place).to_string()).unwrap_or_default();
        let in_all =
            |covers| format!("that makes {} of the whole board", counted_so_far(covers, "cover"));
        match note {
            Note::Flawed(flaw) => describe_flaw(flaw, board.order),
            Note::FirstCell => {
                let direction = place.map(direction).unwrap_or_default();
                format!("at the first bare cell, try {domino} {direction}")
            }
            Note::Used(at) => format!("{domino} is used, at {at}"),
            Note::Choice { need: Need::Cell(cell), places } => {
                format!("try {domino}, one of {places} ways to cover {cell}")
            }
            Note::Choice { places, .. } => format!("try {domino} at one of its {places} places"),
            Note::LastPlace(Need::Domino(_)) => format!("only one place is left for {domino}"),
            Note::LastPlace(Need::Cell(cell)) => format!("only {domino} can still cover {cell}"),
            Note::NoPlace(Need::Domino(domino)) => format!("no place is left for {domino}"),
            Note::NoPlace(Need::Cell(cell)) => format!("no domino can cover {cell}"),
            Note::Flip { is_first: true } => {
                format!(
                    "{domino} starts a 2×2 square that can be turned, so each cover counts twice"
                )
            }
            Note::Flip { .. } => format!("{domino} completes the 2×2 square"),
            Note::Weighed { struck } => {
                format!("weights on the cells rule out {} as too heavy", counted(struck, "place"))
            }
            Note::TooHeavy => {
                "at their lightest places, the dominoes outweigh the cells".to_owned()
            }
            Note::Part { cell, places } => {
                format!("the part at {cell}, with {places} places, is counted apart")
            }
            Note::Covered { covers: None } => "this covers the part".to_owned(),
            Note::Covered { covers: Some(1) } => "this is a cover".to_owned(),
            Note::Covered { covers: Some(covers) } => {
                format!(
                    "with the squares and other parts, this is {}",
                    counted_so_far(covers, "cover")
                )
            }
            Note::Cached { ways: 0, .. } => "this part was searched before, in vain".to_owned(),
            Note::Cached { ways, covers } => {
                let more = covers
                    .filter(|&covers| covers != ways)
                    .map(|covers| format!("; {}", in_all(covers)));
                format!(
                    "this part was counted before: {}{}",
                    counted_so_far(ways, "way"),
                    more.unwrap_or_default()
                )
            }
        }
    }

    fn abbreviate(&self, step: &ReplayStep<Self>) -> LogEntry {
        let (piece, at) = match step.action {
            Move::Laid(place, _) | Move::Rejected(place, _) => {
                (self.board.domino(place).to_string(), Some(place.first))
            }
            _ => (String::new(), None),
        };
        let reason = match step.action.note() {
            Some(Note::Used(_)) => "is used".to_owned(),
            Some(Note::LastPlace(Need::Domino(_))) => "its last place".to_owned(),
            Some(Note::LastPlace(Need::Cell(_))) => "no other fits".to_owned(),
            Some(Note::NoPlace(Need::Domino(domino))) => format!("no place for {domino}"),
            Some(Note::NoPlace(Need::Cell(cell))) => format!("nothing fits {cell}"),
            Some(Note::Flip { .. }) => "in a square that can be turned".to_owned(),
            Some(Note::Weighed { struck }) => format!("{} too heavy", counted(struck, "place")),
            Some(Note::TooHeavy) => "the dominoes outweigh the cells".to_owned(),
            Some(Note::Part { .. }) => "a separate part".to_owned(),
            Some(Note::Covered { covers: Some(covers) }) => counted_so_far(covers, "cover"),
            Some(Note::Cached { covers: Some(covers), .. }) => {
                format!("{}, as before", counted_so_far(covers, "cover"))
            }
            Some(Note::Cached { ways, .. }) => {
                format!("{}, as before", counted_so_far(ways, "way"))
            }
            _ => self.describe(step),
        };
        LogEntry { piece, at, reason }
    }

    fn opens_part(note: Note) -> bool {
        matches!(note, Note::Part { .. })
    }

    fn alternatives(note: Note) -> Option<u32> {
        if let Note::Choice { places, .. } = note { Some(places) } else { None }
    }
}
