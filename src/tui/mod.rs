//! The browser. One channel brings keys, event and signals to one loop, which updates the state,
//! hands out the effects, and draws when something has changed.

mod actions;
mod app;
mod case_list;
mod effects;
mod filter;
mod keyboard;
mod keys;
mod loaded_file;
mod pacer;
mod playback;
mod progress;
mod prompt;
mod signals;
mod tab;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;
mod workers;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use self::app::{Effect, Event, State};
use self::effects::Effects;
use self::keyboard::EscapeJoiner;
use self::keys::Key;
use self::pacer::{Cause, Pacer};
use self::terminal::Terminal;
use self::workers::WorkerEvent;
pub use self::workers::{OutputSource, ReadOptions};
use crate::input::Origin;
use crate::render::Theme;
use crate::scene::Tone;
use crate::search::SolveContext;

/// A flood of messages may put off a frame for this long, and no longer.
const LONGEST_DRAIN: Duration = Duration::from_millis(5);

pub struct Options {
    /// None at all opens the samples.
    pub inputs: Vec<Origin>,
    pub output: OutputSource,
    pub read_options: ReadOptions,
    pub first_case: usize,
    pub theme: Theme,
}

enum Message {
    /// A key as it was read, and when.
    Key(Key, Instant),
    Event(Event),
    Clipboard(String),
    Resized,
    Continued,
    Ended(i32),
}

enum Leave {
    Quit,
    Signal(i32),
}

pub fn run(options: Options, context: &SolveContext) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let effects = Effects::start(&options, context, &sender);
    signals::watch(&sender)?;
    let terminal = Terminal::take(options.theme.ascii)
        .context("the browser needs a terminal; to print the answers use `tilescope solve FILE`")?;
    keyboard::watch(&sender);

    let mut state = State::new(options.theme, Terminal::size(), options.first_case);
    if options.inputs.is_empty() && !io::stdin().is_terminal() {
        state.notice =
            Some(Tone::Plain.caption("These are the samples; `tilescope -` opens a pipe."));
    }
    let (joiner, pacer) = (EscapeJoiner::default(), Pacer::new(Instant::now()));
    let browser = Browser { state, terminal, effects, joiner, pacer, next_tick: None, leave: None };
    if let Leave::Signal(signal) = browser.run(&messages).context("the terminal is gone")? {
        signals::die_of(signal);
    }
    Ok(())
}

struct Browser {
    state: State,
    terminal: Terminal,
    effects: Effects,
    joiner: EscapeJoiner,
    pacer: Pacer,
    next_tick: Option<Instant>,
    leave: Option<Leave>,
}

impl Browser {
    fn run(mut self, messages: &Receiver<Message>) -> io::Result<Leave> {
        loop {
            let next_frame = self.pacer.next_frame(self.state.is_waiting());
            let first = match [next_frame, self.next_tick, self.joiner.deadline]
                .into_iter()
                .flatten()
                .min()
            {
                Some(deadline) => {
                    messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
                }
                None => messages.recv().ok(),
            };
            // Everything that is waiting is taken before one frame is drawn.
            let enough = Instant::now() + LONGEST_DRAIN;
            for message in first.into_iter().chain(messages.try_iter()) {
                self.receive(message)?;
                if self.leave.is_some() || Instant::now() > enough {
                    break;
                }
            }
            self.keep_time(Instant::now())?;
            if let Some(leave) = self.leave.take() {
                return Ok(leave);
            }
            if self
                .pacer
                .next_frame(self.state.is_waiting())
                .is_some_and(|due| due <= Instant::now())
            {
                self.draw()?;
            }
        }
    }

    fn receive(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Key(key, at) => {
                self.joiner.press(key, at).into_iter().try_for_each(|it| self.apply(Event::Key(it)))
            }
            Message::Event(event) => self.apply(event),
            Message::Clipboard(text) => {
                self.terminal.copy(&text)?;
                self.apply(Event::Notice(
                    Tone::Good.caption("Copied the case to the terminal's clipboard."),
                ))
            }
            Message::Resized => self.start_afresh(),
            Message::Continued => self.terminal.retake().and_then(|()| self.start_afresh()),
            Message::Ended(signal) => {
                self.leave = Some(Leave::Signal(signal));
                Ok(())
            }
        }
    }

    fn keep_time(&mut self, now: Instant) -> io::Result<()> {
        if self.joiner.deadline.is_some_and(|deadline| deadline <= now) {
            self.joiner.give_up().into_iter().try_for_each(|key| self.apply(Event::Key(key)))?;
        }
        if self.next_tick.take_if(|tick| *tick <= now).is_some() {
            self.apply(Event::Tick)?;
        }
        let next = self.state.playback.tick_interval().map(|interval| now + interval);
        self.next_tick = next.map(|next| self.next_tick.map_or(next, |tick| tick.min(next)));
        Ok(())
    }

    fn apply(&mut self, event: Event) -> io::Result<()> {
        let cause = match event {
            Event::Key(key) => Cause::Key(key),
            Event::Tick => Cause::Play,
            Event::Worker(WorkerEvent::Solving(..) | WorkerEvent::Solved(..)) => Cause::Background,
            _ => Cause::Awaited,
        };
        self.pacer.note(cause, Instant::now());
        for effect in self.state.update(event) {
            match effect {
                Effect::Solve(id, version) => self.effects.solve(id, version),
                Effect::Show(request) => self.effects.show(request),
                Effect::Open(typed) => self.effects.open(&typed),
                Effect::Complete(typed) => self.effects.complete(typed),
                Effect::Reload => self.effects.loader.reload(),
                Effect::Save(version, case, name) => self.effects.save(version, case, name),
                Effect::Copy(version, case) => self.effects.copy(version, case),
                Effect::Redraw => self.start_afresh()?,
                Effect::Suspend => self.terminal.suspend().and_then(|()| self.start_afresh())?,
                Effect::Quit => self.leave = Some(Leave::Quit),
            }
        }
        Ok(())
    }

    /// Trusts nothing about the screen, not even its size.
    fn start_afresh(&mut self) -> io::Result<()> {
        self.terminal.forget();
        let size = Terminal::size();
        self.apply(Event::Resize(size.width, size.height))
    }

    fn draw(&mut self) -> io::Result<()> {
        self.state.prepare_frame();
        let mut frame = widgets::draw(&self.state);
        let held = self
            .terminal
            .shown()
            .filter(|it| it.area == frame.area && self.pacer.holds_picture(Instant::now()));
        if let Some(shown) = held {
            let main = widgets::Panes::new(frame.area).main.intersection(frame.area);
            main.positions().for_each(|at| frame[at] = shown[at].clone());
        }
        let is_held = held.is_some();
        let bytes = self.terminal.show(frame)?;
        self.pacer.drew(bytes, is_held, Instant::now());
        Ok(())
    }
}
