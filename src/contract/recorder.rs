//! Recording a search, to be replayed forwards and backwards in bounded memory.

use std::iter;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::search::{Event, Observer, SearchStats, Stopped};

/// The most steps in a recording, which then takes about 25 MB.
const MAX_STEPS: usize = 200_000;
const MAX_DETAILS: usize = 500_000;
/// The longest that recording may take, since the user is waiting for it.
const MAX_TIME: Duration = Duration::from_secs(3);

/// One event of a search. Its links to earlier steps rebuild the board and the log at any time.
pub struct Step<Piece, Note> {
    /// `None` before the search starts.
    pub event: Option<Event<Piece, Note>>,
    /// How many guesses were on the board before this step.
    pub depth: u32,
    pub stats: SearchStats,
    /// The step that laid the top piece before this step, or zero on an empty board. Following
    /// these links lists the pieces on the board.
    beneath: u32,
    /// For a backtrack, the step of the guess that it takes back; otherwise this step's index.
    pub opening: u32,
    /// The step shown on the previous line of the log. A backtrack collapses its whole branch into
    /// one line, so its `previous` is that of its guess.
    pub previous: u32,
    /// This step's position among the alternatives of one choice, from 1.
    pub alternative: u32,
    /// How many alternatives were tried in all; zero if the recording ended among them.
    pub alternatives: u32,
    /// The run of log lines with the same [`Fold`] that ends here: its first step and its length.
    pub run: (u32, u32),
    /// The places that the event is about, as a range of the recording's details.
    pub details: Range<u32>,
}

/// The kinds of log line whose consecutive runs may be collapsed into a summary.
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
            _ => None,
        }
    }
}

pub struct Recording<Piece, Note> {
    pub steps: Vec<Step<Piece, Note>>,
    details: Vec<Piece>,
}

impl<Piece, Note> Recording<Piece, Note> {
    pub fn details_of(&self, index: usize) -> &[Piece] {
        let Range { start, end } = self.steps[index].details;
        &self.details[start as usize..end as usize]
    }
}

pub struct Recorder<Piece, Note> {
    steps: Vec<Step<Piece, Note>>,
    details: Vec<Piece>,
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
            details: 0..0,
        };
        Self {
            steps: vec![start],
            details: Vec::new(),
            top: 0,
            guesses: Vec::new(),
            stats,
            started: Instant::now(),
        }
    }

    pub fn finish(mut self) -> Recording<Piece, Note> {
        for &guess in &self.guesses {
            self.steps[guess as usize].alternatives = 0;
        }
        // Copy each choice's total from its last alternative back to the earlier ones.
        for index in (1..self.steps.len()).rev() {
            let Step { event, opening, previous, alternatives, depth, .. } = self.steps[index];
            if matches!(event, Some(Event::Unforce)) {
                continue;
            }
            self.steps[opening as usize].alternatives = alternatives;
            let before = &mut self.steps[previous as usize];
            if before.fold() == Some(Fold::Finished) && before.depth == depth {
                before.alternatives = alternatives;
            }
        }
        Recording { steps: self.steps, details: self.details }
    }
}

impl<Piece: Copy, Note: Copy> Observer<Piece, Note> for Recorder<Piece, Note> {
    fn observe(&mut self, event: Event<Piece, Note>) -> Result<(), Stopped> {
        let is_late = self.steps.len().is_multiple_of(256) && self.started.elapsed() > MAX_TIME;
        if is_late || self.steps.len() > MAX_STEPS || self.details.len() > MAX_DETAILS {
            return Err(Stopped);
        }
        if let Event::Detail(piece) = event {
            self.details.push(piece);
            return Ok(());
        }
        if matches!(event, Event::Unforce) {
            self.top = self.steps[self.top as usize].beneath;
        }
        self.stats.observe(event)?;
        let index = self.steps.len() as u32;
        let mut opening = index;
        let mut previous = index - 1;
        if matches!(event, Event::Backtrack) {
            opening = self.guesses.pop().unwrap_or_default();
            Step { previous, beneath: self.top, .. } = self.steps[opening as usize];
        }
        let before = &self.steps[previous as usize];
        let depth = self.guesses.len() as u32;
        let before_fold = before.fold().filter(|_| before.depth == depth);
        let is_alternative = matches!(event, Event::Try(..) | Event::Reject(..) | Event::Backtrack);
        let earlier = if before_fold == Some(Fold::Finished) { before.alternative } else { 0 };
        let alternative = earlier + u32::from(is_alternative);
        let stats = self.stats;
        let beneath = self.top;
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
            details: self.steps[index as usize - 1].details.end..self.details.len() as u32,
        };
        if before_fold.is_some() && before_fold == step.fold() {
            step.run = (before.run.0, before.run.1 + 1);
        }
        self.steps.push(step);
        if matches!(event, Event::Try(..) | Event::Force(..)) {
            self.top = index;
        }
        if matches!(event, Event::Try(..)) {
            self.guesses.push(index);
        }
        Ok(())
    }
}

/// The pieces on the board after step `index`, oldest first, each with whether it is a guess.
pub fn laid_after<Piece: Copy, Note: Copy>(
    steps: &[Step<Piece, Note>],
    index: usize,
) -> Vec<(Piece, bool)> {
    let chain = iter::successors(Some(index), |&at| (at > 0).then(|| steps[at].beneath as usize));
    let mut laid: Vec<_> = chain
        .filter_map(|at| match steps[at].event? {
            Event::Try(piece, _) => Some((piece, true)),
            Event::Force(piece, _) => Some((piece, false)),
            _ => None,
        })
        .collect();
    laid.reverse();
    laid
}
