//! The browser. One channel brings keys, news and signals to one loop, which updates the state,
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
use self::effects::Errands;
use self::keyboard::Mender;
use self::keys::Key;
use self::pacer::{Cause, Pace};
use self::terminal::Terminal;
use self::workers::News;
pub use self::workers::{OutputSource, Shelf};
use crate::input::Origin;
use crate::render::Theme;
use crate::scene::Tone;
use crate::search::Engine;

/// A flood of messages may put off a frame for this long, and no longer.
const LONGEST_DRAIN: Duration = Duration::from_millis(5);

pub struct Options {
    /// None at all opens the samples.
    pub inputs: Vec<Origin>,
    pub output: OutputSource,
    pub shelf: Shelf,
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

pub fn run(options: Options, engine: &Engine) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let errands = Errands::start(&options, engine, &sender);
    signals::watch(&sender)?;
    let terminal = Terminal::take(options.theme.ascii)
        .context("the browser needs a terminal; to print the answers use `tilescope solve FILE`")?;
    keyboard::watch(&sender);

    let mut state = State::new(options.theme, Terminal::size(), options.first_case);
    if options.inputs.is_empty() && !io::stdin().is_terminal() {
        state.notice = Some(Tone::Plain.says("These are the samples; `tilescope -` opens a pipe."));
    }
    let (mender, pace) = (Mender::default(), Pace::new(Instant::now()));
    let browser = Browser { state, terminal, errands, mender, pace, next_tick: None, leave: None };
    if let Leave::Signal(signal) = browser.run(&messages).context("the terminal is gone")? {
        signals::die_of(signal);
    }
    Ok(())
}

struct Browser {
    state: State,
    terminal: Terminal,
    errands: Errands,
    mender: Mender,
    pace: Pace,
    next_tick: Option<Instant>,
    leave: Option<Leave>,
}

impl Browser {
    fn run(mut self, messages: &Receiver<Message>) -> io::Result<Leave> {
        loop {
            let next_frame = self.pace.next_frame(self.state.is_waiting());
            let first = match [next_frame, self.next_tick, self.mender.deadline]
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
                .pace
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
                self.mender.press(key, at).into_iter().try_for_each(|it| self.apply(Event::Key(it)))
            }
            Message::Event(event) => self.apply(event),
            Message::Clipboard(text) => {
                self.terminal.copy(&text)?;
                self.apply(Event::Notice(
                    Tone::Good.says("Copied the case to the terminal's clipboard."),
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
        if self.mender.deadline.is_some_and(|deadline| deadline <= now) {
            self.mender.give_up().into_iter().try_for_each(|key| self.apply(Event::Key(key)))?;
        }
        if self.next_tick.take_if(|tick| *tick <= now).is_some() {
            self.apply(Event::Tick)?;
        }
        let next = self.state.player.tick_interval().map(|interval| now + interval);
        self.next_tick = next.map(|next| self.next_tick.map_or(next, |tick| tick.min(next)));
        Ok(())
    }

    fn apply(&mut self, event: Event) -> io::Result<()> {
        let cause = match event {
            Event::Key(key) => Cause::Key(key),
            Event::Tick => Cause::Play,
            Event::News(News::Solving(..) | News::Solved(..)) => Cause::Background,
            _ => Cause::Awaited,
        };
        self.pace.note(cause, Instant::now());
        for effect in self.state.update(event) {
            match effect {
                Effect::Solve(id, version) => self.errands.solve(id, version),
                Effect::Show(request) => self.errands.show(request),
                Effect::Open(typed) => self.errands.open(&typed),
                Effect::Complete(typed) => self.errands.complete(typed),
                Effect::Reload => self.errands.librarian.reload(),
                Effect::Save(version, case, name) => self.errands.save(version, case, name),
                Effect::Copy(version, case) => self.errands.copy(version, case),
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
            .filter(|it| it.area == frame.area && self.pace.holds_picture(Instant::now()));
        if let Some(shown) = held {
            let stage = widgets::Panes::new(frame.area).stage.intersection(frame.area);
            stage.positions().for_each(|at| frame[at] = shown[at].clone());
        }
        let is_held = held.is_some();
        let bytes = self.terminal.show(frame)?;
        self.pace.drew(bytes, is_held, Instant::now());
        Ok(())
    }
}
