//! Recording a search, to be replayed forwards and backwards in bounded memory.

use std::iter;
use std::time::{Duration, Instant};

use crate::search::{Event, Observer, SearchStats, Stopped};

/// A recording ends here, at some 25 MB.
const MOST_STEPS: usize = 200_000;
/// Or here, if its steps are slow: the user waits for it.
const LONGEST: Duration = Duration::from_secs(3);

/// One event of a search. Its links to earlier steps rebuild the board and the log at any time.
pub struct Step<Piece, Note> {
    /// `None` before the search starts.
    pub event: Option<Event<Piece, Note>>,
    /// How many guesses it lies within.
    pub depth: u32,
    pub stats: SearchStats,
    /// The step that laid the newest piece that was already there; zero for none.
    beneath: u32,
    /// For a backtrack, the guess that it takes back; otherwise this step.
    pub opening: u32,
    /// The line before this one in the log, where a backtrack stands for its whole branch.
    pub previous: u32,
    /// Its number among the alternatives for one choice, from 1.
    pub alternative: u32,
    /// How many alternatives were tried in all; zero if the recording ended among them.
    pub alternatives: u32,
    /// The first of the lines in a row that are of the same [`Fold`], and how many they are.
    pub run: (u32, u32),
}

/// Lines of the log that may be summed up in one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Forced,
    Finished,
}

impl<Piece, Note> Step<Piece, Note> {
    pub fn fold(&self) -> Option<Fold> {
        match self.event.as_ref()? {
            Event::Force(..) => Some(Fold::Forced),
            Event::Backtrack | Event::Reject(..) | Event::DeadEnd(_) => Some(Fold::Finished),
            Event::Try(..) | Event::Info(_) | Event::Found(..) => None,
        }
    }
}

pub struct Recorder<Piece, Note> {
    steps: Vec<Step<Piece, Note>>,
    /// The step that laid the newest piece.
    top: u32,
    /// The guesses that have not been taken back.
    guesses: Vec<u32>,
    stats: SearchStats,
    started: Instant,
}

impl<Piece: Copy, Note: Copy> Recorder<Piece, Note> {
    pub fn new() -> Self {
        let stats = SearchStats::default();
        let start = Step {
            event: None,
            depth: 0,
            stats,
            beneath: 0,
            opening: 0,
            previous: 0,
            alternative: 0,
            alternatives: 0,
            run: (0, 1),
        };
        Self { steps: vec![start], top: 0, guesses: Vec::new(), stats, started: Instant::now() }
    }

    pub fn finish(mut self) -> Vec<Step<Piece, Note>> {
        self.guesses.iter().for_each(|&guess| self.steps[guess as usize].alternatives = 0);
        // The last alternative of each choice knows how many there were.
        for index in (1..self.steps.len()).rev() {
            let Step { opening, previous, alternatives, depth, .. } = self.steps[index];
            self.steps[opening as usize].alternatives = alternatives;
            let before = &mut self.steps[previous as usize];
            if before.fold() == Some(Fold::Finished) && before.depth == depth {
                before.alternatives = alternatives;
            }
        }
        self.steps
    }
}

impl<Piece: Copy, Note: Copy> Observer<Piece, Note> for Recorder<Piece, Note> {
    fn observe(&mut self, event: Event<Piece, Note>) -> Result<(), Stopped> {
        let is_late = self.steps.len().is_multiple_of(256) && self.started.elapsed() > LONGEST;
        if is_late || self.steps.len() > MOST_STEPS {
            return Err(Stopped);
        }
        self.stats.observe(event)?;
        let index = self.steps.len() as u32;
        let (mut opening, mut previous) = (index, index - 1);
        if matches!(event, Event::Backtrack) {
            opening = self.guesses.pop().unwrap_or_default();
            Step { previous, beneath: self.top, .. } = self.steps[opening as usize];
        }
        let (before, depth) = (&self.steps[previous as usize], self.guesses.len() as u32);
        let before_fold = before.fold().filter(|_| before.depth == depth);
        let is_alternative = matches!(event, Event::Try(..) | Event::Reject(..) | Event::Backtrack);
        let earlier = if before_fold == Some(Fold::Finished) { before.alternative } else { 0 };
        let alternative = earlier + u32::from(is_alternative);
        let (stats, beneath) = (self.stats, self.top);
        let mut step = Step {
            event: Some(event),
            depth,
            stats,
            beneath,
            opening,
            previous,
            alternative,
            alternatives: alternative,
            run: (opening, 1),
        };
        if before_fold.is_some() && before_fold == step.fold() {
            step.run = (before.run.0, before.run.1 + 1);
        }
        self.steps.push(step);
        if matches!(event, Event::Try(..) | Event::Force(..)) {
            self.top = index;
        }
        self.guesses.extend(matches!(event, Event::Try(..)).then_some(index));
        Ok(())
    }
}

/// The pieces on the board after the step at `index`, oldest first, each with whether it is a guess.
pub fn laid_after<Piece: Copy, Note: Copy>(
    steps: &[Step<Piece, Note>],
    index: usize,
) -> Vec<(Piece, bool)> {
    let chain = iter::successors(Some(index), |&at| (at > 0).then(|| steps[at].beneath as usize));
    let mut laid = Vec::from_iter(chain.filter_map(|at| match steps[at].event? {
        Event::Try(piece, _) => Some((piece, true)),
        Event::Force(piece, _) => Some((piece, false)),
        _ => None,
    }));
    laid.reverse();
    laid
}
