//! Reading keys, and joining the escape sequences that a slow link has split.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};
use std::{io, thread};

use crossterm::event::{
    self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::guard;
use super::message::Message;
use crate::tui::keymap::{Direction, Key};

/// How long Esc is held back in case it starts a sequence.
const ESCAPE_WAIT: Duration = Duration::from_millis(50);
/// How long after Esc a key may still start a sequence, and how long to wait for each next key.
const SEQUENCE_WAIT: Duration = Duration::from_millis(300);

const PASTE_START: &str = "[200~";

/// Keys closer together than this are taken to be pasted.
const TYPING_GAP: Duration = Duration::from_millis(10);

/// Starts the thread that reads keys. It is never joined: after a hang-up it may block for ever.
pub fn watch(messages: &Sender<Message>) -> io::Result<()> {
    let messages = messages.clone();
    thread::Builder::new().spawn(move || {
        let mut last_line_end = None;
        loop {
            match read_events(&mut last_line_end) {
                Ok(events) => {
                    for message in events.into_iter().flat_map(messages_for) {
                        let _ = messages.send(message);
                    }
                }
                Err(_) if guard::is_taken() => break,
                // Reading fails while the process is in the background, so try again later.
                Err(_) => thread::sleep(ESCAPE_WAIT),
            }
        }
        let _ = messages.send(Message::Ended(signal_hook::consts::SIGHUP));
    })?;
    Ok(())
}

/// The next event. After a `!`, also the events that follow it immediately.
///
/// A terminal without bracketed paste sends a paste as keys, and `!` and a line end would then run
/// a command. So a `!` is dropped, with the rest, if it comes within text of several lines.
fn read_events(last_line_end: &mut Option<Instant>) -> io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    if matches!(events[0], Event::Key(key) if key.code == KeyCode::Char('!')) {
        let follows_a_line = last_line_end.is_some_and(|at| at.elapsed() < TYPING_GAP);
        while event::poll(TYPING_GAP)? {
            events.push(event::read()?);
        }
        if follows_a_line || events[..events.len() - 1].iter().any(ends_a_line) {
            events.clear();
        }
    }
    if events.last().is_some_and(ends_a_line) {
        *last_line_end = Some(Instant::now());
    }
    Ok(events)
}

fn ends_a_line(event: &Event) -> bool {
    match event {
        Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => key.code == KeyCode::Char('j'),
        Event::Key(key) => key.code == KeyCode::Enter,
        _ => matches!(event, Event::Paste(_)),
    }
}

fn messages_for(event: Event) -> Vec<Message> {
    let keys = match event {
        Event::Paste(text) => return vec![Message::Paste(text)],
        Event::Key(event) if event.kind != KeyEventKind::Release => {
            let key = match event.code {
                KeyCode::Char(letter) if event.modifiers.contains(KeyModifiers::CONTROL) => {
                    Key::Control(letter)
                }
                code => Key::Plain(code),
            };
            // Esc and the next key look like Alt when they arrive together.
            let is_escaped = event.modifiers.contains(KeyModifiers::ALT);
            [is_escaped.then_some(Key::Plain(KeyCode::Esc)), Some(key)]
        }
        Event::Mouse(MouseEvent { kind, column, row, .. }) => {
            let button = match kind {
                MouseEventKind::Down(MouseButton::Left) => 0,
                MouseEventKind::ScrollUp => 64,
                MouseEventKind::ScrollDown => 65,
                _ => return Vec::new(),
            };
            [mouse_key(button, Position::new(column, row)), None]
        }
        _ => return Vec::new(),
    };
    keys.into_iter().flatten().map(|key| Message::Key(key, Instant::now())).collect()
}

/// Joins Esc, `[`, `A` back into an arrow key, and likewise a mouse report.
#[derive(Default)]
pub struct EscapeJoiner {
    /// When the last Esc came, if nothing else has been passed on since.
    escaped: Option<Instant>,
    holds_escape: bool,
    /// What has come since that Esc.
    sequence: String,
    /// A paste whose start sequence was split. Its end is not reported, so a timeout ends it.
    paste: Option<String>,
    /// When to give up waiting, and pass on what is held.
    pub deadline: Option<Instant>,
}

impl EscapeJoiner {
    pub fn press(&mut self, key: Key, now: Instant) -> Vec<Key> {
        if let Some(paste) = &mut self.paste {
            paste.extend(pasted_character(key));
            self.deadline = Some(now + SEQUENCE_WAIT);
            return Vec::new();
        }
        let follows_escape =
            self.escaped.is_some_and(|at| now < at + SEQUENCE_WAIT) || !self.sequence.is_empty();
        // The Linux console sends Shift-Tab as Esc, Tab.
        if key == Key::Plain(KeyCode::Tab) && self.holds_escape && self.sequence.is_empty() {
            *self = Self::default();
            return vec![Key::Plain(KeyCode::BackTab)];
        }
        if follows_escape && let Key::Plain(KeyCode::Char(next)) = key {
            let sequence = format!("{}{next}", self.sequence);
            if let Some(report) = sequence.strip_prefix("[<") {
                if next.is_ascii_digit() || "<;".contains(next) {
                    self.sequence = sequence;
                    self.deadline = Some(now + SEQUENCE_WAIT);
                    return Vec::new();
                }
                *self = Self::default();
                return mouse_report(report).into_iter().collect::<Vec<_>>();
            }
            if sequence.len() > 1 && PASTE_START.starts_with(&sequence) {
                self.deadline = Some(now + SEQUENCE_WAIT);
                self.sequence = sequence;
                if self.sequence == PASTE_START {
                    *self = Self {
                        paste: Some(String::new()),
                        deadline: self.deadline,
                        ..Self::default()
                    };
                }
                return Vec::new();
            }
            let mut known = SEQUENCES.iter().filter(|(text, _)| text.starts_with(&sequence));
            match known.next() {
                Some(&(text, code)) if text == sequence => {
                    *self = Self::default();
                    return vec![Key::Plain(code)];
                }
                Some(_) => {
                    self.sequence = sequence;
                    self.deadline = Some(now + SEQUENCE_WAIT);
                    return Vec::new();
                }
                None => {}
            }
        }
        let mut keys = self.flush();
        if key == Key::Plain(KeyCode::Esc) {
            self.escaped = Some(now);
            self.holds_escape = true;
            self.deadline = Some(now + ESCAPE_WAIT);
        } else {
            self.escaped = None;
            keys.push(key);
        }
        keys
    }

    pub fn take_paste(&mut self) -> Option<String> {
        self.paste.take()
    }

    /// Stops waiting for a sequence, and returns the held keys unchanged.
    pub fn flush(&mut self) -> Vec<Key> {
        let escape = std::mem::take(&mut self.holds_escape).then_some(KeyCode::Esc);
        self.deadline = None;
        escape
            .into_iter()
            .chain(self.sequence.drain(..).map(KeyCode::Char))
            .map(Key::Plain)
            .collect()
    }
}

fn pasted_character(key: Key) -> Option<char> {
    match key {
        Key::Plain(KeyCode::Char(character)) => Some(character),
        Key::Plain(KeyCode::Enter) => Some('\r'),
        Key::Control('j') => Some('\n'),
        Key::Plain(KeyCode::Tab) => Some('\t'),
        _ => None,
    }
}

/// A press in xterm's SGR form, such as `0;12;5M`, which counts from 1.
fn mouse_report(report: &str) -> Option<Key> {
    let mut numbers = report.strip_suffix('M')?.split(';').map(|number| number.parse::<u16>().ok());
    let button = numbers.next()??;
    let column = numbers.next()??;
    let row = numbers.next()??;
    mouse_key(button, Position::new(column.checked_sub(1)?, row.checked_sub(1)?))
}

fn mouse_key(button: u16, at: Position) -> Option<Key> {
    match button {
        0 => Some(Key::Click(at)),
        64 => Some(Key::Wheel(Direction::Back, at)),
        65 => Some(Key::Wheel(Direction::Forward, at)),
        _ => None,
    }
}

#[rustfmt::skip]
const SEQUENCES: [(&str, KeyCode); 18] = [
    ("[A", KeyCode::Up), ("[B", KeyCode::Down), ("[C", KeyCode::Right), ("[D", KeyCode::Left),
    ("OA", KeyCode::Up), ("OB", KeyCode::Down), ("OC", KeyCode::Right), ("OD", KeyCode::Left),
    ("[H", KeyCode::Home), ("OH", KeyCode::Home), ("[1~", KeyCode::Home),
    ("[F", KeyCode::End), ("OF", KeyCode::End), ("[4~", KeyCode::End),
    ("[3~", KeyCode::Delete),
    ("[5~", KeyCode::PageUp), ("[6~", KeyCode::PageDown), ("[Z", KeyCode::BackTab),
];

#[cfg(test)]
mod tests {
    use super::*;

    /// Types `text` with `gap` milliseconds between its characters.
    fn joined(text: &str, gap: u64) -> Vec<KeyCode> {
        let mut joiner = EscapeJoiner::default();
        let mut now = Instant::now();
        let mut keys = Vec::new();
        for character in text.chars() {
            let code = if character == '\x1b' {
                KeyCode::Esc
            } else if character == '\t' {
                KeyCode::Tab
            } else {
                KeyCode::Char(character)
            };
            keys.extend(joiner.press(Key::Plain(code), now));
            now += Duration::from_millis(gap);
            if joiner.deadline.is_some_and(|deadline| deadline <= now) {
                keys.extend(joiner.flush());
            }
        }
        keys.extend(joiner.flush());
        keys.into_iter()
            .map(|key| if let Key::Plain(code) = key { code } else { KeyCode::Null })
            .collect()
    }

    #[test]
    fn a_split_arrow_is_one_key() {
        assert_eq!(joined("\x1b[B\x1b[6~", 20), [KeyCode::Down, KeyCode::PageDown]);
        assert_eq!(joined("\x1b[3~", 20), [KeyCode::Delete]);
        assert_eq!(joined("\x1b[A", 150), [KeyCode::Esc, KeyCode::Up]);
    }

    #[test]
    fn keys_that_only_look_like_a_sequence_are_passed_on() {
        assert_eq!(joined("\x1b[j", 20), [KeyCode::Esc, KeyCode::Char('['), KeyCode::Char('j')]);
        assert_eq!(joined("[H", 20), [KeyCode::Char('['), KeyCode::Char('H')]);
        assert_eq!(joined("\x1b[H", 500), [KeyCode::Esc, KeyCode::Char('['), KeyCode::Char('H')]);
    }

    #[test]
    fn esc_tab_is_shift_tab_unless_they_are_typed_apart() {
        assert_eq!(joined("\x1b\t", 0), [KeyCode::BackTab]);
        assert_eq!(joined("\x1b\t", 100), [KeyCode::Esc, KeyCode::Tab]);
    }

    #[test]
    fn a_split_mouse_report_is_one_click_and_no_keys() {
        assert_eq!(joined("\x1b[<0;12;5M\x1b[<0;12;5mj", 20), [KeyCode::Null, KeyCode::Char('j')]);
        assert_eq!(mouse_report("0;12;5M"), Some(Key::Click(Position::new(11, 4))));
    }

    #[test]
    fn a_paste_that_is_split_after_its_escape_is_not_keys() {
        let mut joiner = EscapeJoiner::default();
        let now = Instant::now();
        let codes = "[200~xq".chars().map(KeyCode::Char);
        for code in [KeyCode::Esc].into_iter().chain(codes).chain([KeyCode::Enter]) {
            assert_eq!(joiner.press(Key::Plain(code), now), []);
        }
        assert_eq!(joiner.take_paste().as_deref(), Some("xq\r"));
        assert_eq!(joiner.flush(), []);
    }
}
