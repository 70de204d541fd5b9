//! What a puzzle provides so that its search can be replayed.

use super::recorder::{Recording, Step, laid_after};
use crate::grid::Point;
use crate::scene::{Colouring, Scene};
use crate::search::Event;
use crate::text::counted;

pub trait SearchNarrator: Send + Sync + 'static {
    type Piece: Copy + Send + Sync;
    type Note: Copy + Send + Sync;

    const SOLUTION_NOUN: &str;

    /// Draws the step's boards and legend, and any puzzle-specific panels.
    fn draw(&self, step: &ReplayStep<Self>, colouring: Colouring) -> Scene;

    /// What happened and why, as a clause.
    fn describe(&self, step: &ReplayStep<Self>) -> String;

    fn abbreviate(&self, step: &ReplayStep<Self>) -> LogEntry;

    /// Whether an event with this note starts the search of an independent part. The event's
    /// details are the part's places.
    fn opens_part(_note: Self::Note) -> bool {
        false
    }

    /// How many alternatives a guess had, if the search counts them in advance.
    fn alternatives(_note: Self::Note) -> Option<u32> {
        None
    }
}

/// A step in a few words.
pub struct LogEntry {
    /// The name of the step's piece, or empty if it has none.
    pub piece: String,
    /// Where the piece lies, if its name does not say.
    pub at: Option<Point>,
    pub reason: String,
}

pub struct ReplayStep<V: SearchNarrator + ?Sized> {
    /// The pieces on the board afterwards, oldest first, each with whether it is a guess.
    pub laid: Vec<(V::Piece, bool)>,
    pub action: Move<V::Piece, V::Note>,
    /// The piece that the following step tries.
    pub next: Option<V::Piece>,
    /// The places reported with the action as `Event::Detail`.
    pub details: Vec<V::Piece>,
    /// The places of the part being searched, or empty if the whole case is being searched.
    pub part: Vec<V::Piece>,
}

impl<V: SearchNarrator> ReplayStep<V> {
    /// Like `at`, but also fills in `details` and `part`, which only drawing needs.
    pub fn in_full(recording: &Recording<V::Piece, V::Note>, index: usize) -> Self {
        let steps = &recording.steps;
        let mut opener = index;
        while opener > 0
            && !matches!(steps[opener].event, Some(Event::Info(note)) if V::opens_part(note))
        {
            opener = steps[opener].previous as usize;
        }
        Self {
            details: recording.details_of(index).to_vec(),
            part: recording.details_of(opener).to_vec(),
            ..Self::at(steps, index)
        }
    }

    pub fn at(steps: &[Step<V::Piece, V::Note>], index: usize) -> Self {
        let piece = |index: usize| match steps.get(index)?.event? {
            Event::Try(piece, _) | Event::Force(piece, _) | Event::Reject(piece, _) => Some(piece),
            _ => None,
        };
        let action = match steps[index].event {
            None | Some(Event::Detail(_)) => Move::Start,
            Some(Event::Try(piece, note) | Event::Force(piece, note)) => Move::Laid(piece, note),
            Some(Event::Reject(piece, note)) => Move::Rejected(piece, note),
            Some(Event::Info(note) | Event::DeadEnd(note) | Event::Found(_, note)) => {
                Move::Noted(note)
            }
            Some(Event::Backtrack | Event::Unforce) => {
                let before = laid_after(steps, index - 1);
                before.last().map_or(Move::Start, |&(piece, _)| Move::Removed(piece))
            }
        };
        Self {
            laid: laid_after(steps, index),
            action,
            next: piece(index + 1),
            details: Vec::new(),
            part: Vec::new(),
        }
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

/// Like `counted`, but words `u64::MAX` as a lower bound, since search counters saturate there.
pub fn counted_so_far(count: u64, noun: &str) -> String {
    if count == u64::MAX { counted("over 10^19", noun) } else { counted(count, noun) }
}
