//! Observing a search. A search reports each step to an observer; with [`NoObserver`] the reporting
//! compiles to nothing.

use super::context::Stopped;

/// Something that a search did with a `Piece`, and a `Note` of why.
#[derive(Clone, Copy, Debug)]
pub enum Event<Piece, Note> {
    /// Laid one of several pieces that could go here. A `Backtrack` will follow.
    Try(Piece, Note),
    /// Laid a piece that has no alternative.
    Force(Piece, Note),
    /// Tried a piece that could not be laid.
    Reject(Piece, Note),
    /// Made a deduction without laying or removing a piece.
    Info(Note),
    DeadEnd(Note),
    /// Found this many solutions at once.
    Found(u64, Note),
    /// Removed the last piece tried, and all that it forced.
    Backtrack,
    /// Removed the newest forced piece. Only replays emit this, before a `Backtrack`, to remove the
    /// pieces one by one.
    Unforce,
    /// One of the places that the next event is about. It does not count as a step.
    Detail(Piece),
}

pub trait Observer<Piece, Note> {
    /// When false, the search skips work that is only needed to report events.
    const ENABLED: bool = true;

    /// Receives an event. Returning `Err` stops the search.
    fn observe(&mut self, event: Event<Piece, Note>) -> Result<(), Stopped>;
}

#[derive(Default)]
pub struct NoObserver;

impl<Piece, Note> Observer<Piece, Note> for NoObserver {
    const ENABLED: bool = false;

    #[inline(always)]
    fn observe(&mut self, _: Event<Piece, Note>) -> Result<(), Stopped> {
        Ok(())
    }
}

/// How much has been searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchStats {
    pub placements: u64,
    pub dead_ends: u64,
    pub found: u64,
}

impl SearchStats {
    pub fn plus(self, other: Self) -> Self {
        Self {
            placements: self.placements + other.placements,
            dead_ends: self.dead_ends + other.dead_ends,
            found: self.found.saturating_add(other.found),
        }
    }
}

impl<Piece, Note> Observer<Piece, Note> for SearchStats {
    fn observe(&mut self, event: Event<Piece, Note>) -> Result<(), Stopped> {
        match event {
            Event::Try(..) | Event::Force(..) => self.placements += 1,
            Event::Reject(..) => {
                self.placements += 1;
                self.dead_ends += 1;
            }
            Event::DeadEnd(_) => self.dead_ends += 1,
            Event::Found(count, _) => self.found = self.found.saturating_add(count),
            Event::Info(_) | Event::Backtrack | Event::Unforce | Event::Detail(_) => {}
        }
        Ok(())
    }
}
