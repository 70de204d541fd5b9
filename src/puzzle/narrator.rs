//! What a puzzle provides so that its search can be replayed.

use super::recorder::{Step, laid_after};
use crate::scene::{Colouring, Scene};
use crate::search::Event;
use crate::text::counted;

pub trait SearchNarrator: Send + Sync + 'static {
    type Piece: Copy + Send + Sync;
    type Note: Copy + Send + Sync;

    const PIECE_NOUN: &str;
    const SOLUTION_NOUN: &str;

    /// The boards, the legend and any panels of its own.
    fn draw(&self, step: &ReplayStep<Self>, colouring: Colouring) -> Scene;

    /// What happened and why, as a clause.
    fn describe(&self, step: &ReplayStep<Self>) -> String;

    fn abbreviate(&self, step: &ReplayStep<Self>) -> LogEntry;

    /// How many alternatives a guess had, where the search counts them beforehand.
    fn alternatives(_note: Self::Note) -> Option<u32> {
        None
    }
}

/// A step in a few words.
pub struct LogEntry {
    /// Empty if the step has none.
    pub piece: String,
    pub reason: String,
}

pub struct ReplayStep<V: SearchNarrator + ?Sized> {
    /// The pieces on the board afterwards, oldest first, each with whether it is a guess.
    pub laid: Vec<(V::Piece, bool)>,
    pub action: Move<V::Piece, V::Note>,
    /// The piece that the following step tries.
    pub next: Option<V::Piece>,
}

impl<V: SearchNarrator> ReplayStep<V> {
    pub fn at(steps: &[Step<V::Piece, V::Note>], index: usize) -> Self {
        let piece = |index: usize| match steps.get(index)?.event? {
            Event::Try(piece, _) | Event::Force(piece, _) | Event::Reject(piece, _) => Some(piece),
            _ => None,
        };
        let action = match steps[index].event {
            None => Move::Start,
            Some(Event::Try(piece, note) | Event::Force(piece, note)) => Move::Laid(piece, note),
            Some(Event::Reject(piece, note)) => Move::Rejected(piece, note),
            Some(Event::Info(note) | Event::DeadEnd(note) | Event::Found(_, note)) => {
                Move::Noted(note)
            }
            Some(Event::Backtrack) => {
                piece(steps[index].opening as usize).map_or(Move::Start, Move::Removed)
            }
        };
        Self { laid: laid_after(steps, index), action, next: piece(index + 1) }
    }
}

#[derive(Clone, Copy)]
pub enum Move<Piece, Note> {
    Start,
    Laid(Piece, Note),
    Rejected(Piece, Note),
    Noted(Note),
    Removed(Piece),
}

impl<Piece: Copy, Note: Copy> Move<Piece, Note> {
    pub fn note(self) -> Option<Note> {
        match self {
            Self::Laid(_, note) | Self::Rejected(_, note) | Self::Noted(note) => Some(note),
            Self::Start | Self::Removed(_) => None,
        }
    }
}

/// A search's tallies stop at `u64::MAX`.
pub fn counted_so_far(count: u64, noun: &str) -> String {
    if count == u64::MAX { counted("over 10^19", noun) } else { counted(count, noun) }
}
