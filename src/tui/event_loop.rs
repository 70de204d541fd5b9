//! The main loop: it takes everything that is waiting, carries out the effects, and draws once.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ratatui::Terminal;
use ratatui::buffer::Buffer;

use super::jobs::Executor;
use super::layout::Panes;
use super::model::{Effect, Options, State};
use super::terminal::{
    EscapeJoiner, Message, Pacer, RedrawReason, TerminalGuard, UnsavedDrafts, keyboard, signals,
};
use super::update::{Event, POLL_INTERVAL, Urgency};
use super::widgets::draw_screen;
use crate::files::recovery;
use crate::render::CompactBackend;
use crate::scene::{Caption, Tone};
use crate::search::SolveContext;
use crate::text::path_name;

/// The longest that a stream of messages can delay a frame.
const MAX_DRAIN_TIME: Duration = Duration::from_millis(5);

enum Leave {
    /// Holds the lines to print after the terminal is restored.
    Quit(Vec<String>),
    Signal(i32),
}

pub fn run(options: Options, context: &SolveContext) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let unsaved = UnsavedDrafts::default();
    signals::watch(&sender, &unsaved).context("cannot watch for signals")?;
    let guard = TerminalGuard::take(options.has_mouse)
        .context("the browser needs a terminal; to print the answers use `tilescope solve FILE`")?;
    keyboard::watch(&sender).context("cannot read the keyboard")?;

    let kept = recovery::unmentioned();
    let mut state = State::new(&options, context.threads.count());
    state.notice = first_notice(&options, &kept);
    state.open_at_start(options.inputs, options.output);
    let send = Arc::new(move |event| _ = sender.send(Message::Job(event)));
    let browser = Browser {
        state,
        terminal: Terminal::new(CompactBackend::new(options.theme.ascii))?,
        guard,
        shown: Buffer::default(),
        executor: Executor::new(context, send),
        unsaved,
        joiner: EscapeJoiner::default(),
        pacer: Pacer::new(Instant::now()),
        next_tick: None,
        next_poll: Instant::now() + POLL_INTERVAL,
        leave: None,
    };
    match browser.run(&messages).context("the terminal is gone")? {
        Leave::Signal(signal) => signals::die_of(signal),
        Leave::Quit(mut lines) => {
            // The first key cleared the notice, so repeat it in the scrollback.
            let mention = |path| format!("An unsaved draft was kept as {}", path_name(path));
            lines.extend(kept.iter().map(mention));
            for line in lines {
                let _ = writeln!(io::stderr(), "{line}");
            }
            recovery::note_mentioned(&kept);
        }
    }
    Ok(())
}

fn first_notice(options: &Options, kept_drafts: &[PathBuf]) -> Option<Caption> {
    if let Some(path) = kept_drafts.last() {
        let name = path_name(path.file_name().unwrap_or_default());
        let folder = path_name(path.parent().unwrap_or(path));
        return Some(Tone::Good.caption(format!("A draft was kept as {name} in {folder}")));
    }
    let ignores_a_pipe = options.inputs.is_empty() && !io::stdin().is_terminal();
    ignores_a_pipe
        .then(|| Tone::Plain.caption("These are the samples; `tilescope -` opens a pipe."))
}

struct Browser {
    state: State,
    terminal: Terminal<CompactBackend>,
    guard: TerminalGuard,
    /// The last frame. Its picture is reused while the `Pacer` holds back new ones.
    shown: Buffer,
    executor: Executor,
    unsaved: UnsavedDrafts,
    joiner: EscapeJoiner,
    pacer: Pacer,
    /// When the next step of play is due.
    next_tick: Option<Instant>,
    next_poll: Instant,
    leave: Option<Leave>,
}

/// Writes out unsaved drafts however the loop ends, even in a panic.
impl Drop for Browser {
    fn drop(&mut self) {
        self.unsaved.write_out();
    }
}

impl Browser {
    fn run(mut self, messages: &Receiver<Message>) -> io::Result<Leave> {
        self.redraw_all()?;
        loop {
            let deadlines = [self.next_frame(), self.next_tick, self.joiner.deadline];
            let deadline = deadlines.into_iter().flatten().fold(self.next_poll, Instant::min);
            let first = messages.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            // Everything that is waiting is taken before one frame is drawn.
            let enough = Instant::now() + MAX_DRAIN_TIME;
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
            if self.next_frame().is_some_and(|due| due <= Instant::now()) {
                self.draw()?;
            }
        }
    }

    fn next_frame(&self) -> Option<Instant> {
        self.pacer.next_frame(self.state.is_picture_pending())
    }

    fn receive(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Key(key, at) => {
                for key in self.joiner.press(key, at) {
                    self.apply(Event::Key(key))?;
                }
            }
            Message::Paste(text) => {
                self.pass_on_held_keys()?;
                self.apply(Event::Paste(text))?;
            }
            Message::Job(event) => self.apply(Event::Job(event))?,
            Message::Resized => self.redraw_all()?,
            Message::Stop => {
                self.guard.suspend()?;
                self.redraw_all()?;
            }
            Message::Continued => {
                self.guard.retake()?;
                self.redraw_all()?;
            }
            Message::Ended(signal) => self.leave = Some(Leave::Signal(signal)),
        }
        Ok(())
    }

    fn pass_on_held_keys(&mut self) -> io::Result<()> {
        let paste = self.joiner.take_paste().map(Event::Paste);
        for event in self.joiner.flush().into_iter().map(Event::Key).chain(paste) {
            self.apply(event)?;
        }
        Ok(())
    }

    fn keep_time(&mut self, now: Instant) -> io::Result<()> {
        if self.joiner.deadline.is_some_and(|deadline| deadline <= now) {
            self.pass_on_held_keys()?;
        }
        if self.next_poll <= now {
            self.next_poll = now + POLL_INTERVAL;
            self.apply(Event::Poll)?;
        }
        if self.next_tick.take_if(|tick| *tick <= now).is_some() {
            self.apply(Event::Tick)?;
        }
        let next = self.state.playback.tick_interval().map(|interval| now + interval);
        self.next_tick = next.map(|next| self.next_tick.map_or(next, |tick| tick.min(next)));
        Ok(())
    }

    /// Why `event` needs a frame, if it does.
    fn cause_of(&self, event: &Event) -> Option<RedrawReason> {
        match event {
            Event::Key(key) => Some(RedrawReason::Key(*key)),
            Event::Tick => Some(RedrawReason::Play),
            Event::Paste(_) | Event::Resize(..) => Some(RedrawReason::Awaited),
            Event::Frame => None,
            // A poll changes the screen only by pausing a search.
            Event::Poll => self.state.is_searching().then_some(RedrawReason::Background),
            Event::Job(event) => match self.state.urgency(event) {
                Urgency::Now => Some(RedrawReason::Awaited),
                Urgency::Soon => Some(RedrawReason::Background),
                Urgency::NoChange => None,
            },
        }
    }

    fn apply(&mut self, event: Event) -> io::Result<()> {
        if let Some(cause) = self.cause_of(&event) {
            self.pacer.note(cause, Instant::now());
        }
        for effect in self.state.update(event) {
            match effect {
                Effect::Start(job) => self.executor.add(job),
                Effect::KeepUnsaved(drafts) => self.unsaved.set(drafts),
                Effect::SetClipboard(text) => self.guard.copy(&text)?,
                Effect::CaptureMouse(has_mouse) => self.guard.capture_mouse(has_mouse)?,
                Effect::Redraw => self.redraw_all()?,
                // Stop the whole pipeline, as Ctrl-Z does outside raw mode.
                Effect::Suspend => {
                    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
                }
                Effect::Quit => self.leave = Some(Leave::Quit(self.state.exit_messages.clone())),
            }
        }
        if self.executor.start_waiting().is_err() && self.state.notice.is_none() {
            self.state.show_notice("The system refuses more threads, so some work must wait.");
        }
        Ok(())
    }

    /// Clears the screen and reads its size again, which forces a full redraw.
    fn redraw_all(&mut self) -> io::Result<()> {
        self.terminal.clear()?;
        let size = self.terminal.size()?;
        self.apply(Event::Resize(size.width, size.height))
    }

    fn draw(&mut self) -> io::Result<()> {
        self.apply(Event::Frame)?;
        let is_held =
            self.shown.area == self.state.screen && self.pacer.holds_picture(Instant::now());
        let drawn = self.terminal.draw(|frame| {
            draw_screen(frame, &self.state);
            if is_held {
                let panes = Panes::of(&self.state);
                let picture = if self.state.is_in_overview() { panes.body } else { panes.main };
                for at in picture.intersection(frame.area()).positions() {
                    frame.buffer_mut()[at] = self.shown[at].clone();
                }
            }
        })?;
        self.shown.clone_from(drawn.buffer);
        self.pacer.drew(self.terminal.backend().bytes_sent, is_held, Instant::now());
        Ok(())
    }
}
