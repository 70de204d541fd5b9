//! Boards, covers and the search, as scenes.

use super::solver::{Board, Note, Places};
use crate::grid::bits;
use crate::puzzle::{Move, ReplayStep, ReplayView};
use crate::scene::{self, Animation, Colouring, Mark, Scene, Stability, Tone};
use crate::text::counted;

/// The board's numbers, with `laid` dominoes on them.
fn draw(board: &Board, laid: &[Places]) -> scene::Board {
    let digits = board.digits();
    let mut drawing = scene::Board::chequered("", digits.size());
    digits.size().points().for_each(|point| drawing.cells[point].glyph = digits[point]);
    let pieces = laid.iter().map(|place| bits::points(board.drawn(place.cells())));
    // A domino keeps its colour from one cover to the next wherever it can.
    drawing.lay(pieces, |piece| {
        let domino = board.domino(laid[piece].cells());
        usize::from(domino.low + domino.high)
    });
    drawing
}

fn scene_of(drawing: scene::Board) -> Scene {
    Scene { boards: vec![drawing], ..Scene::default() }
}

pub fn draw_input(board: &Board) -> Animation {
    let drawing = draw(board, &[]);
    let size = drawing.size();
    let caption =
        format!("{} rows of {}, to cover with the dominoes 0|0 to 6|6.", size.rows, size.columns);
    Animation::still(Scene { caption: vec![Tone::Plain.caption(caption)], ..scene_of(drawing) })
}

/// `changed` holds the index of the cover shown before, and the dominoes that it lacked.
pub fn draw_cover(
    board: Board,
    cover: Places,
    shared: Places,
    changed: Option<(u64, Places)>,
) -> Animation {
    let mut order: Vec<Places> = cover.each().collect();
    order.sort_by_key(|place| board.drawn(place.cells()).trailing_zeros());
    let mut legend = match shared.len() {
        0 => "No domino is in every cover.".to_owned(),
        shared => format!("• {} in every cover.", counted(shared, "domino")),
    };
    if let Some((before, changed)) = changed {
        legend += &format!("  * {} not in cover {}.", changed.len(), before + 1);
    }
    let changed = changed.map_or(Places::NONE, |(_, changed)| changed);

    Animation::new(0..=order.len(), move |step, _| {
        let laid = &order[..step];
        let mut drawing = draw(&board, laid);
        let laid_cells = laid.iter().fold(0, |cells, place| cells | place.cells());
        for (places, stability) in [(shared, Stability::Shared), (changed, Stability::Changed)] {
            let points = bits::points(board.drawn(places.cells() & laid_cells));
            points.for_each(|point| drawing.cells[point].stability = stability);
        }
        laid.last().iter().for_each(|newest| {
            drawing.mark(bits::points(board.drawn(newest.cells())), Mark::Newest)
        });
        let told = match laid.last() {
            Some(&newest) => format!("Laid {}.", placed(&board, newest)),
            None => "No domino is laid yet.".to_owned(),
        };
        let caption = match step == order.len() {
            true => vec![Tone::Plain.caption(legend.clone()), Tone::Step.caption(told)],
            false => vec![Tone::Plain.caption(told)],
        };
        Scene { caption, ..scene_of(drawing) }
    })
}

/// `2|5 at row 1, column 3`
fn placed(board: &Board, place: Places) -> String {
    let cells = place.cells();
    format!("{} at {}", board.domino(cells), board.drawn_point(cells.trailing_zeros()))
}

pub fn surplus(number: u8, times: u8) -> String {
    format!("{number} appears {times} times, and a set has 8")
}

impl ReplayView for Board {
    type Piece = Places;
    type Note = Note;

    fn draw(&self, step: &ReplayStep<Self>, _: Colouring) -> Scene {
        let mut drawing = draw(self, &step.laid);
        let mut mark = |cells, mark| drawing.mark(bits::points(self.drawn(cells)), mark);
        match step.action {
            Move::Laid(place, note) => {
                if let Note::Flip { corner } = note {
                    mark(Places::across_squares(1 << corner).cells(), Mark::Focus);
                }
                mark(place.cells(), Mark::Newest);
            }
            Move::Rejected(place, _) => mark(place.cells(), Mark::Fault),
            Move::Removed(place) => mark(place.cells(), Mark::Focus),
            Move::Start | Move::Noted(_) => {}
        }
        match step.action.note() {
            Some(Note::Surplus { number, .. }) => mark(self.showing(number.into()), Mark::Fault),
            Some(Note::Placeless(domino)) => mark(self.places_for(domino).cells(), Mark::Fault),
            Some(Note::Stranded(cell)) => mark(1 << cell, Mark::Fault),
            Some(Note::Covered { flips }) => {
                mark(Places::across_squares(flips).cells(), Mark::Focus);
            }
            Some(Note::Cached { ways, .. }) => {
                let laid = step.laid.iter().fold(0, |cells, place| cells | place.cells());
                mark(
                    Places::ALL.cells() & !laid,
                    if ways == 0 { Mark::Fault } else { Mark::Focus },
                );
            }
            _ => {}
        }
        scene_of(drawing)
    }

    fn tell(&self, step: &ReplayStep<Self>) -> String {
        let (place, note) = match step.action {
            Move::Start => return "the search starts from the bare board".to_owned(),
            Move::Removed(place) => {
                return format!("backtrack: remove {}, and all that followed", placed(self, place));
            }
            Move::Laid(place, note) | Move::Rejected(place, note) => (Some(place), note),
            Move::Noted(note) => (None, note),
        };
        let domino = place.map(|place| self.domino(place.cells()).to_string()).unwrap_or_default();
        let point = |cell| self.drawn_point(cell);
        let doubled = |ways: u64, flips: u64| match flips.count_ones() {
            0 => String::new(),
            squares => {
                format!("; turning {} makes that {}", counted(squares, "square"), ways << squares)
            }
        };
        match note {
            Note::Surplus { number, times } => surplus(number, times),
            Note::Choice { cell, places } => {
                format!("try {domino}, one of {places} ways to cover {}", point(cell))
            }
            Note::LastOfDomino => format!("only one place is left for {domino}"),
            Note::LastOfCell(cell) => format!("only {domino} can still cover {}", point(cell)),
            Note::Flip { corner } if place.is_some_and(|it| it.across == 1 << corner) => {
                format!(
                    "{domino} starts a 2×2 square that can be turned, so each cover counts twice"
                )
            }
            Note::Flip { .. } => format!("{domino} completes the 2×2 square"),
            Note::Overlap => format!("{domino} is forced here, onto a cell just covered"),
            Note::UsedTwice => format!("{domino} is forced here, but was just used"),
            Note::Placeless(domino) => format!("no place is left for {domino}"),
            Note::Stranded(cell) => format!("no domino can cover {}", point(cell)),
            Note::Covered { flips } => format!("this is 1 cover{}", doubled(1, flips)),
            Note::Cached { ways: 0, .. } => "the rest was searched before, in vain".to_owned(),
            Note::Cached { ways, flips } => {
                format!(
                    "the rest was counted before: {}{}",
                    counted(ways, "way"),
                    doubled(ways, flips)
                )
            }
        }
    }
}
