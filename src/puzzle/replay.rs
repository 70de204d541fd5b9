//! Recording a search, to be replayed forwards and backwards in bounded memory.

use crate::scene::{Colouring, Film, Scene, Tone};
use crate::search::{Engine, Event, Observer, Stopped, Tally};
use crate::text::{grouped, sentence};

/// A recording ends here, at some 20 MB.
const MOST_STEPS: usize = 200_000;

/// A puzzle's way of showing its search.
pub trait Narrator: Send + Sync + 'static {
    type Piece: Copy + Send + Sync;
    type Note: Copy + Send + Sync;

    /// Draws a moment of the search, with no caption.
    fn draw(&self, moment: &Moment<Self>, colouring: Colouring) -> Scene;

    /// What happened and why, as a clause.
    fn tell(&self, moment: &Moment<Self>) -> String;
}

pub struct Moment<N: Narrator + ?Sized> {
    /// The pieces on the board after the event, oldest first.
    pub laid: Vec<N::Piece>,
    pub happening: Happening<N::Piece, N::Note>,
}

#[derive(Clone, Copy)]
pub enum Happening<Piece, Note> {
    Start,
    Laid(Piece, Note),
    Rejected(Piece, Note),
    Noted(Note),
    Lifted(Piece),
}

impl<Piece: Copy, Note: Copy> Happening<Piece, Note> {
    pub fn note(self) -> Option<Note> {
        match self {
            Self::Laid(_, note) | Self::Rejected(_, note) | Self::Noted(note) => Some(note),
            Self::Start | Self::Lifted(_) => None,
        }
    }
}

struct Step<Piece, Note> {
    happening: Happening<Piece, Note>,
    tone: Tone,
    /// The step that laid the newest piece that was already there; zero for none.
    /// These links rebuild the board at any step.
    beneath: u32,
    depth: u32,
    tally: Tally,
}

pub struct Recorder<Piece, Note> {
    steps: Vec<Step<Piece, Note>>,
    /// The step that laid the newest piece.
    top: u32,
    /// The steps whose tries have not been taken back.
    tries: Vec<u32>,
    tally: Tally,
}

impl<Piece: Copy, Note: Copy> Recorder<Piece, Note> {
    fn push(&mut self, happening: Happening<Piece, Note>, tone: Tone) {
        let (beneath, depth, tally) = (self.top, self.tries.len() as u32, self.tally);
        if matches!(happening, Happening::Laid(..)) {
            self.top = self.steps.len() as u32;
        }
        self.steps.push(Step { happening, tone, beneath, depth, tally });
    }
}

impl<Piece: Copy, Note: Copy> Observer<Piece, Note> for Recorder<Piece, Note> {
    fn see(&mut self, event: Event<Piece, Note>) -> Result<(), Stopped> {
        if self.steps.len() > MOST_STEPS {
            return Err(Stopped);
        }
        self.tally.see(event)?;
        match event {
            Event::Try(piece, note) => {
                self.tries.push(self.steps.len() as u32);
                self.push(Happening::Laid(piece, note), Tone::Plain);
            }
            Event::Force(piece, note) => self.push(Happening::Laid(piece, note), Tone::Plain),
            Event::Reject(piece, note) => self.push(Happening::Rejected(piece, note), Tone::Bad),
            Event::Remark(note) => self.push(Happening::Noted(note), Tone::Plain),
            Event::DeadEnd(note) => self.push(Happening::Noted(note), Tone::Bad),
            Event::Found(_, note) => self.push(Happening::Noted(note), Tone::Good),
            Event::Retreat => {
                let tried = &self.steps[self.tries.pop().unwrap_or_default() as usize];
                if let Happening::Laid(piece, _) = tried.happening {
                    self.top = tried.beneath;
                    self.push(Happening::Lifted(piece), Tone::Plain);
                }
            }
        }
        Ok(())
    }
}

/// Runs `search` under a recorder, and makes a film of it.
pub fn record<N: Narrator, T>(
    narrator: N,
    engine: &Engine,
    search: impl FnOnce(&N, &mut Recorder<N::Piece, N::Note>) -> Result<T, Stopped>,
) -> Result<Film, Stopped> {
    let mut recorder =
        Recorder { steps: Vec::new(), top: 0, tries: Vec::new(), tally: Tally::default() };
    recorder.push(Happening::Start, Tone::Plain);
    let complete = search(&narrator, &mut recorder).is_ok();
    engine.proceed()?;

    let steps = recorder.steps;
    let last = steps.len() - 1;
    let landmarks =
        (0..last).filter(|&step| steps[step].tone != Tone::Plain).chain([last]).collect();
    let mut film = Film::new(0..=last, move |index, colouring| {
        let step = &steps[index];
        let moment = Moment { laid: laid_after(&steps, index), happening: step.happening };
        let clause = narrator.tell(&moment);
        let mut told = match step.tone {
            Tone::Bad => format!("Dead end: {clause}."),
            _ => sentence(&clause),
        };
        if complete && index == last {
            told += " The search is over.";
        }
        let Tally { placements, dead_ends, found } = step.tally;
        let counts = format!(
            "depth {} · tried {placements} · dead ends {dead_ends} · found {found}",
            step.depth
        );
        let mut caption = vec![step.tone.says(told), Tone::Quiet.says(counts)];
        if !complete {
            let limit = grouped(MOST_STEPS as u64);
            caption.push(Tone::Quiet.says(format!("The replay is limited to {limit} steps.")));
        }
        Scene { caption, ..narrator.draw(&moment, colouring) }
    });
    film.landmarks = landmarks;
    film.caption_lines += usize::from(!complete);
    Ok(film)
}

fn laid_after<Piece: Copy, Note: Copy>(steps: &[Step<Piece, Note>], index: usize) -> Vec<Piece> {
    let chain =
        std::iter::successors(Some(index), |&at| (at > 0).then(|| steps[at].beneath as usize));
    let mut laid: Vec<Piece> = chain
        .filter_map(|at| match steps[at].happening {
            Happening::Laid(piece, _) => Some(piece),
            _ => None,
        })
        .collect();
    laid.reverse();
    laid
}
