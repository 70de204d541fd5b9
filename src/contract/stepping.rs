//! The steps of a search as a person counts them: one for each piece that is laid or taken back.

use std::time::{Duration, Instant};

use crate::search::{Event, Observer, Stopped};

/// The limits at which `count_steps` gives up.
const MAX_COUNTED: u64 = 1_000_000;
const MAX_COUNTING_TIME: Duration = Duration::from_millis(300);

type Listener<'a, Piece, Note> = dyn FnMut(Event<Piece, Note>) -> Result<(), Stopped> + 'a;

/// Forwards a search's events, adding an `Unforce` for each forced piece that a backtrack removes.
pub struct Stepper<'a, Piece, Note> {
    listener: &'a mut Listener<'a, Piece, Note>,
    /// For each guess on the board, how many pieces have been forced since.
    forced: Vec<u32>,
}

impl<'a, Piece, Note> Stepper<'a, Piece, Note> {
    pub fn new(listener: &'a mut Listener<'a, Piece, Note>) -> Self {
        Self { listener, forced: Vec::new() }
    }
}

impl<Piece, Note> Observer<Piece, Note> for Stepper<'_, Piece, Note> {
    fn observe(&mut self, event: Event<Piece, Note>) -> Result<(), Stopped> {
        match (&event, self.forced.last_mut()) {
            (Event::Try(..), _) => self.forced.push(0),
            (Event::Force(..), Some(forced)) => *forced += 1,
            (Event::Backtrack, _) => {
                for _ in 0..self.forced.pop().unwrap_or(0) {
                    (self.listener)(Event::Unforce)?;
                }
            }
            _ => {}
        }
        (self.listener)(event)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct StepCount {
    pub steps: u64,
    /// False if counting stopped before the search ended.
    pub is_complete: bool,
}

/// How many steps a replay of the whole `search` would have.
pub fn count_steps<Piece, Note, T>(
    search: impl FnOnce(&mut Stepper<'_, Piece, Note>) -> Result<T, Stopped>,
) -> StepCount {
    let started = Instant::now();
    let mut steps = 0_u64;
    let mut count = |event: Event<Piece, Note>| {
        let is_late = steps % 256 == 255 && started.elapsed() > MAX_COUNTING_TIME;
        if is_late || steps == MAX_COUNTED {
            return Err(Stopped);
        }
        steps += u64::from(!matches!(event, Event::Detail(_)));
        Ok(())
    };
    let is_complete = search(&mut Stepper::new(&mut count)).is_ok();
    StepCount { steps, is_complete }
}
