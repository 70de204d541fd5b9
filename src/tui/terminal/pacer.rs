//! When to draw, and how much.
//!
//! SSH buffers megabytes, so a slow link cannot be detected. While a key is held or an animation
//! plays, picture updates are therefore limited to `BYTES_A_SECOND`. The sidebar and the status
//! line are cheap, and are updated at every key.

use std::time::{Duration, Instant};

use crate::tui::keymap::Key;

/// Auto-repeat is faster than this, and separate key presses are slower.
const REPEAT_GAP: Duration = Duration::from_millis(60);
const REPEATS_WHEN_HELD: u32 = 4;
const BYTES_A_SECOND: f64 = 12_000.0;
/// Limits redraws for background results to ten a second.
const BACKGROUND_DELAY: Duration = Duration::from_millis(100);
/// How long a frame waits for a pending animation, to avoid a flash of "Solving…".
const PREVIEW_WAIT: Duration = Duration::from_millis(8);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RedrawReason {
    Key(Key),
    Play,
    /// Something that the user is waiting to see.
    Awaited,
    Background,
}

pub struct Pacer {
    /// When a frame became due.
    due: Option<Instant>,
    last_key: Option<(Key, Instant)>,
    repeats: u32,
    /// When the limit on picture updates ends.
    rationed_until: Instant,
    /// When a slow link would finish sending the last picture.
    link_free: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { due: Some(now), last_key: None, repeats: 0, rationed_until: now, link_free: now }
    }

    pub fn note(&mut self, cause: RedrawReason, now: Instant) {
        if let RedrawReason::Key(key) = cause {
            let is_repeat =
                self.last_key.is_some_and(|(last, at)| last == key && now < at + REPEAT_GAP);
            self.repeats = if is_repeat { self.repeats + 1 } else { 0 };
            self.last_key = Some((key, now));
            self.rationed_until =
                if self.repeats >= REPEATS_WHEN_HELD { now + REPEAT_GAP } else { now };
        } else if cause == RedrawReason::Play {
            self.rationed_until = now + REPEAT_GAP;
        }
        let due = if cause == RedrawReason::Background { now + BACKGROUND_DELAY } else { now };
        self.due = Some(self.due.map_or(due, |earlier| earlier.min(due)));
    }

    /// When to draw next, if anything has changed.
    pub fn next_frame(&self, awaits_preview: bool) -> Option<Instant> {
        self.due.map(|due| if awaits_preview { due + PREVIEW_WAIT } else { due })
    }

    /// Whether this frame should keep the old picture.
    pub fn holds_picture(&self, now: Instant) -> bool {
        now < self.rationed_until && now < self.link_free
    }

    pub fn drew(&mut self, bytes: usize, held_picture: bool, now: Instant) {
        let carrying = Duration::from_secs_f64(bytes as f64 / BYTES_A_SECOND);
        // Frames that keep the old picture count half, so that they cannot block it for ever.
        self.link_free = if held_picture { self.link_free + carrying / 2 } else { now + carrying };
        self.due = held_picture.then(|| self.rationed_until.min(self.link_free));
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyCode;

    use super::*;

    /// Presses a key every `gap` milliseconds for three seconds, and counts the pictures drawn.
    fn pictures(gap: u64) -> (u64, Pacer, Instant, bool) {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        let mut pictures = 0;
        let mut now = start;
        let mut is_held = false;
        for press in 0..3_000 / gap {
            now = start + Duration::from_millis(press * gap);
            pacer.note(RedrawReason::Key(Key::Plain(KeyCode::Down)), now);
            is_held = pacer.holds_picture(now);
            pacer.drew(if is_held { 100 } else { 4_000 }, is_held, now);
            pictures += u64::from(!is_held);
        }
        (pictures, pacer, now, is_held)
    }

    #[test]
    fn every_separate_key_gets_its_picture() {
        assert_eq!(pictures(100).0, 30);
    }

    #[test]
    fn a_held_key_gets_few_pictures_and_a_last_one_on_release() {
        for gap in 25..35 {
            let (pictures, pacer, released, is_stale) = pictures(gap);
            assert!(pictures <= 14, "{pictures}");
            let last = pacer.next_frame(false);
            assert_eq!(last.is_some(), is_stale);
            assert!(
                last.is_none_or(|last| last <= released + REPEAT_GAP && !pacer.holds_picture(last))
            );
        }
    }
}
