//! What the search tells an observer.

use std::mem;

use super::problem::Misfit;
use super::tile::{Placement, Side};
use crate::grid::{CellSet, Point};
use crate::search::{Event, Observer, SolveContext, Stopped};

pub type EventSink<'a> = dyn FnMut(Event<PlacedTile, Note>) -> Result<(), Stopped> + 'a;

/// Forwards events to `observer`. A subtree that is left before its end still has its copies on
/// the boards. They are taken back when another pass or subtree starts, and not before, so that
/// a figure stays in view if it ends the search.
pub fn event_sink(
    context: &SolveContext,
    observer: &mut impl Observer<PlacedTile, Note>,
) -> impl FnMut(Event<PlacedTile, Note>) -> Result<(), Stopped> {
    let mut guesses = 0;
    move |event| {
        context.check_cancelled()?;
        if matches!(event, Event::Try(_, Note::First) | Event::Info(Note::NextPass(_))) {
            for _ in 0..mem::take(&mut guesses) {
                observer.observe(Event::Backtrack)?;
            }
        }
        match event {
            Event::Try(..) => guesses += 1,
            Event::Backtrack => guesses -= 1,
            _ => {}
        }
        observer.observe(event)
    }
}

/// One copy of a tile on its board.
#[derive(Clone, Copy, Debug)]
pub struct PlacedTile {
    pub side: Side,
    pub copy: Placement,
}

/// The areas that one pass looks for. Both are multiples of both tiles' areas.
#[derive(Clone, Copy, Debug)]
pub struct Areas {
    pub least: u32,
    pub most: u32,
}

/// Why the search did something.
#[derive(Clone, Copy, Debug)]
pub enum Note {
    Misfit(Misfit),
    /// The passes that follow keep to a square of this `side`.
    Board {
        side: usize,
    },
    NextPass(Areas),
    /// The next search is for figures with rotational symmetry of this order, or for any figure.
    Turns(Option<u8>),
    First,
    /// A second start, as the figure's highest cell on the left edge.
    AtTheEdge,
    /// The copy is the one before it, turned.
    Image,
    Cover {
        cell: Point,
        ways: u32,
    },
    TooLarge {
        area: u32,
    },
    TooFewCopies {
        side: Side,
        area: u32,
    },
    TooSmall {
        area: u32,
    },
    /// `is_bounded` when the figure has all or nearly all of the cells that it may have.
    Uncoverable {
        side: Side,
        cell: Point,
        is_bounded: bool,
    },
    NoRoom {
        area: u32,
        room: CellSet,
    },
    OffTheEdge,
    /// Other copies left the same cells to cover, and that search failed.
    FailedBefore,
    /// The short search below this first copy is over. It is searched in full later.
    PutOff,
    NoneLarger,
    Agreed {
        area: u32,
    },
}
