//! Recording a search, to be replayed forwards and backwards in bounded memory.

use crate::scene::{Animation, Colouring, Scene, Tone};
use crate::search::{Event, Observer, SearchStats, SolveContext, Stopped};
use crate::text::{grouped, sentence};

/// A recording ends here, at some 20 MB.
const MOST_STEPS: usize = 200_000;

/// A puzzle's way of showing its search.
pub trait ReplayView: Send + Sync + 'static {
    type Piece: Copy + Send + Sync;
    type Note: Copy + Send + Sync;

    /// Draws a step of the search, with no caption.
    fn draw(&self, step: &ReplayStep<Self>, colouring: Colouring) -> Scene;

    /// What happened and why, as a clause.
    fn tell(&self, step: &ReplayStep<Self>) -> String;
}

pub struct ReplayStep<N: ReplayView + ?Sized> {
    /// The pieces on the board after the event, oldest first.
    pub laid: Vec<N::Piece>,
    pub action: Move<N::Piece, N::Note>,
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

struct Step<Piece, Note> {
    action: Move<Piece, Note>,
    tone: Tone,
    /// The step that laid the newest piece that was already there; zero for none.
    /// These links rebuild the board at any step.
    beneath: u32,
    depth: u32,
    stats: SearchStats,
}

pub struct Recorder<Piece, Note> {
    steps: Vec<Step<Piece, Note>>,
    /// The step that laid the newest piece.
    top: u32,
    /// The steps whose tries have not been taken back.
    tries: Vec<u32>,
    stats: SearchStats,
}

impl<Piece: Copy, Note: Copy> Recorder<Piece, Note> {
    fn push(&mut self, action: Move<Piece, Note>, tone: Tone) {
        let (beneath, depth, stats) = (self.top, self.tries.len() as u32, self.stats);
        if matches!(action, Move::Laid(..)) {
            self.top = self.steps.len() as u32;
        }
        self.steps.push(Step { action, tone, beneath, depth, stats });
    }
}

impl<Piece: Copy, Note: Copy> Observer<Piece, Note> for Recorder<Piece, Note> {
    fn observe(&mut self, event: Event<Piece, Note>) -> Result<(), Stopped> {
        if self.steps.len() > MOST_STEPS {
            return Err(Stopped);
        }
        self.stats.observe(event)?;
        match event {
            Event::Try(piece, note) => {
                self.tries.push(self.steps.len() as u32);
                self.push(Move::Laid(piece, note), Tone::Plain);
            }
            Event::Force(piece, note) => self.push(Move::Laid(piece, note), Tone::Plain),
            Event::Reject(piece, note) => self.push(Move::Rejected(piece, note), Tone::Bad),
            Event::Info(note) => self.push(Move::Noted(note), Tone::Plain),
            Event::DeadEnd(note) => self.push(Move::Noted(note), Tone::Bad),
            Event::Found(_, note) => self.push(Move::Noted(note), Tone::Good),
            Event::Backtrack => {
                let tried = &self.steps[self.tries.pop().unwrap_or_default() as usize];
                if let Move::Laid(piece, _) = tried.action {
                    self.top = tried.beneath;
                    self.push(Move::Removed(piece), Tone::Plain);
                }
            }
        }
        Ok(())
    }
}

/// Runs `search` under a recorder, and makes an animation of it.
pub fn record<N: ReplayView, T>(
    view: N,
    context: &SolveContext,
    search: impl FnOnce(&N, &mut Recorder<N::Piece, N::Note>) -> Result<T, Stopped>,
) -> Result<Animation, Stopped> {
    let mut recorder =
        Recorder { steps: Vec::new(), top: 0, tries: Vec::new(), stats: SearchStats::default() };
    recorder.push(Move::Start, Tone::Plain);
    let complete = search(&view, &mut recorder).is_ok();
    context.check_cancelled()?;

    let steps = recorder.steps;
    let last = steps.len() - 1;
    let key_steps =
        (0..last).filter(|&step| steps[step].tone != Tone::Plain).chain([last]).collect();
    let mut animation = Animation::new(0..=last, move |index, colouring| {
        let step = &steps[index];
        let shown = ReplayStep { laid: laid_after(&steps, index), action: step.action };
        let clause = view.tell(&shown);
        let mut told = match step.tone {
            Tone::Bad => format!("Dead end: {clause}."),
            _ => sentence(&clause),
        };
        if complete && index == last {
            told += " The search is over.";
        }
        let SearchStats { placements, dead_ends, found } = step.stats;
        let counts = format!(
            "depth {} · tried {placements} · dead ends {dead_ends} · found {found}",
            step.depth
        );
        let mut caption = vec![step.tone.caption(told), Tone::Quiet.caption(counts)];
        if !complete {
            let limit = grouped(MOST_STEPS as u64);
            caption.push(Tone::Quiet.caption(format!("The replay is limited to {limit} steps.")));
        }
        Scene { caption, ..view.draw(&shown, colouring) }
    });
    animation.key_steps = key_steps;
    animation.caption_lines += usize::from(!complete);
    Ok(animation)
}

fn laid_after<Piece: Copy, Note: Copy>(steps: &[Step<Piece, Note>], index: usize) -> Vec<Piece> {
    let chain =
        std::iter::successors(Some(index), |&at| (at > 0).then(|| steps[at].beneath as usize));
    let mut laid: Vec<Piece> = chain
        .filter_map(|at| match steps[at].action {
            Move::Laid(piece, _) => Some(piece),
            _ => None,
        })
        .collect();
    laid.reverse();
    laid
}
