//! The main loop: it takes everything that is waiting, carries out the effects, and draws once.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ratatui::Terminal;
use ratatui::buffer::Buffer;

use super::effects::{Effects, Options};
use super::keyboard::{self, EscapeJoiner};
use super::message::Message;
use super::pacer::{Cause, Pacer};
use super::signals;
use super::state::{Effect, Event, State};
use super::terminal::TerminalGuard;
use super::unsaved::UnsavedDrafts;
use super::widgets::draw_screen;
use super::workers::WorkerEvent;
use crate::files::recovery;
use crate::render::CompactBackend;
use crate::scene::Tone;
use crate::search::SolveContext;
use crate::text::{path_name, printable};

/// A flood of messages may put off a frame for this long, and no longer.
const LONGEST_DRAIN: Duration = Duration::from_millis(5);

enum Leave {
    Quit,
    Signal(i32),
}

pub fn run(options: Options, context: &SolveContext) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let effects = Effects::start(&options, context, &sender);
    let unsaved = UnsavedDrafts::default();
    signals::watch(&sender, &unsaved)?;
    let guard = TerminalGuard::take(options.has_mouse)
        .context("the browser needs a terminal; to print the answers use `tilescope solve FILE`")?;
    keyboard::watch(&sender);

    let mut terminal = Terminal::new(CompactBackend::new(options.theme.ascii))?;
    terminal.clear()?;
    let mut state = State::new(options.theme, terminal.size()?.into(), options.first_case);
    state.programs = options.programs.iter().map(|program| printable(&program.name)).collect();
    state.has_mouse = options.has_mouse;
    state.first_board = options.read_options.input.board.unwrap_or(state.first_board);
    if options.inputs.is_empty() && !io::stdin().is_terminal() {
        state.notice =
            Some(Tone::Plain.caption("These are the samples; `tilescope -` opens a pipe."));
    }
    let kept = recovery::unmentioned();
    if let Some(path) = kept.last() {
        let (name, folder) = (path.file_name().unwrap_or_default(), path.parent().unwrap_or(path));
        let text = format!("A draft was kept as {} in {}", path_name(name), path_name(folder));
        state.notice = Some(Tone::Good.caption(text));
    }
    let (joiner, pacer) = (EscapeJoiner::default(), Pacer::new(Instant::now()));
    let browser = Browser {
        state,
        terminal,
        guard,
        shown: Buffer::default(),
        effects,
        unsaved,
        joiner,
        pacer,
        next_tick: None,
        leave: None,
    };
    if let Leave::Signal(signal) = browser.run(&messages).context("the terminal is gone")? {
        signals::die_of(signal);
    }
    // The notice went with the first key, and the scrollback keeps this.
    for path in &kept {
        let _ = writeln!(io::stderr(), "An unsaved draft was kept as {}", path_name(path));
    }
    recovery::note_mentioned(&kept);
    Ok(())
}

struct Browser {
    state: State,
    terminal: Terminal<CompactBackend>,
    guard: TerminalGuard,
    /// The last frame, whose picture is kept while the link is busy.
    shown: Buffer,
    effects: Effects,
    unsaved: UnsavedDrafts,
    joiner: EscapeJoiner,
    pacer: Pacer,
    next_tick: Option<Instant>,
    leave: Option<Leave>,
}

/// However the loop ends, even in a panic.
impl Drop for Browser {
    fn drop(&mut self) {
        self.unsaved.write_out();
    }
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
            Message::Key(key, at) => self
                .joiner
                .press(key, at)
                .into_iter()
                .try_for_each(|key| self.apply(Event::Key(key))),
            Message::Paste(text) => {
                self.pass_on_held().and_then(|()| self.apply(Event::Paste(text)))
            }
            Message::Event(event) => self.apply(event),
            Message::Clipboard(text) => {
                self.guard.copy(&text)?;
                self.apply(Event::Notice(
                    Tone::Good.caption("Copied the case to the terminal's clipboard."),
                ))
            }
            Message::Stop => self.guard.suspend().and_then(|()| self.start_afresh()),
            Message::Resized => self.start_afresh(),
            Message::Continued => self.guard.retake().and_then(|()| self.start_afresh()),
            Message::Ended(signal) => {
                self.leave = Some(Leave::Signal(signal));
                Ok(())
            }
        }
    }

    fn pass_on_held(&mut self) -> io::Result<()> {
        let paste = self.joiner.take_paste().map(Event::Paste);
        let keys = self.joiner.give_up().into_iter().map(Event::Key);
        keys.chain(paste).try_for_each(|event| self.apply(event))
    }

    fn keep_time(&mut self, now: Instant) -> io::Result<()> {
        if self.joiner.deadline.is_some_and(|deadline| deadline <= now) {
            self.pass_on_held()?;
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
            Event::Worker(WorkerEvent::Advanced(..)) if self.state.editor().is_none() => {
                Cause::Background
            }
            _ => Cause::Awaited,
        };
        self.pacer.note(cause, Instant::now());
        self.update(event)
    }

    fn update(&mut self, event: Event) -> io::Result<()> {
        for effect in self.state.update(event) {
            match effect {
                Effect::Solve(id, version) => self.effects.solve(id, version),
                Effect::Show(request) => self.effects.show(request),
                Effect::LookAhead(request) => self.effects.look_ahead(request),
                Effect::SetBoard(id, side) => self.effects.set_board(id, side),
                Effect::Open(typed) => self.effects.open(typed),
                Effect::Complete(typed) => self.effects.complete(typed),
                Effect::Reload => self.effects.reload(),
                Effect::Focus(row, program) => self.effects.focus(row, program),
                Effect::Save(version, case, name) => self.effects.save(version, case, name),
                Effect::Copy(version, case) => self.effects.copy(version, case),
                Effect::CopyToEdit(version, case, name) => {
                    self.effects.copy_to_edit(version, case, &name)
                }
                Effect::ParseDraft(draft) => self.effects.parse_draft(draft),
                Effect::SaveDraft(draft) => self.effects.save_draft(draft),
                Effect::CopyDraft(draft) => self.effects.copy_draft(draft),
                Effect::KeepUnsaved(drafts) => self.unsaved.set(drafts),
                Effect::OpenPasted(text) => self.effects.open_pasted(text),
                Effect::Redraw => self.start_afresh()?,
                // As in a cooked terminal, the whole job is told, with any pipe that feeds this one.
                Effect::Suspend => {
                    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?
                }
                Effect::CaptureMouse(has_mouse) => self.guard.capture_mouse(has_mouse)?,
                Effect::Thumbnails(cases) => self.effects.thumbnailer.request(Some(cases)),
                Effect::Quit => self.leave = Some(Leave::Quit),
            }
        }
        Ok(())
    }

    /// Trusts nothing about the screen, not even its size.
    fn start_afresh(&mut self) -> io::Result<()> {
        self.terminal.clear()?;
        let size = self.terminal.size()?;
        self.apply(Event::Resize(size.width, size.height))
    }

    fn draw(&mut self) -> io::Result<()> {
        self.update(Event::Frame)?;
        let is_held =
            self.shown.area == self.state.screen && self.pacer.holds_picture(Instant::now());
        let drawn = self.terminal.draw(|frame| {
            draw_screen(frame, &self.state);
            if is_held {
                let panes = self.state.panes();
                let picture = if self.state.overview.is_open { panes.body } else { panes.main }
                    .intersection(frame.area());
                picture.positions().for_each(|at| frame.buffer_mut()[at] = self.shown[at].clone());
            }
        })?;
        self.shown.clone_from(drawn.buffer);
        self.pacer.drew(self.terminal.backend().bytes_sent, is_held, Instant::now());
        Ok(())
    }
}
