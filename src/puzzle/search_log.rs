//! The search so far as a tree: the guesses that stand, and a line for each finished branch.

use super::narrator::{LogEntry, ReplayStep, SearchNarrator};
use super::recorder::{Fold, Step};
use crate::scene::{ListRow, Tone};
use crate::search::Event;
use crate::text::counted;

/// More than any screen shows.
const MOST_ROWS: usize = 120;
/// Of several like lines in a row, so many are spelled out: in the newest run, and in the others.
const SPELLED_OUT_NEWEST: u32 = 12;
const SPELLED_OUT_OLDER: u32 = 2;

pub struct SearchLog<'a, V: SearchNarrator> {
    pub narrator: &'a V,
    pub steps: &'a [Step<V::Piece, V::Note>],
}

impl<V: SearchNarrator> SearchLog<'_, V> {
    /// The log as it stands after the step at `index`.
    pub fn rows(&self, mut index: usize) -> Vec<ListRow> {
        let (mut rows, mut is_newest_run) = (Vec::new(), true);
        while index > 0 && rows.len() < MOST_ROWS {
            let (fold, (_, length)) = (self.steps[index].fold(), self.steps[index].run);
            let most = match fold {
                Some(Fold::Forced) if !is_newest_run && length > SPELLED_OUT_OLDER + 1 => 0,
                _ if is_newest_run => SPELLED_OUT_NEWEST,
                _ => SPELLED_OUT_OLDER,
            };
            let spelled_out = if length > most + 1 { most } else { length };
            for _ in 0..spelled_out {
                rows.push(self.row(index));
                index = self.steps[index].previous as usize;
            }
            if spelled_out < length {
                rows.push(self.summary(index));
                index = self.steps[self.steps[index].run.0 as usize].previous as usize;
            }
            is_newest_run &= rows.len() == 1 && fold != Some(Fold::Forced);
        }
        if rows.is_empty() {
            rows.push(ListRow { text: "start".to_owned(), ..ListRow::default() });
        }
        rows[0].is_current = true;
        rows.reverse();
        rows
    }

    fn row(&self, index: usize) -> ListRow {
        let (step, opening) = (&self.steps[index], self.steps[index].opening as usize);
        let LogEntry { piece, reason } =
            self.narrator.abbreviate(&ReplayStep::at(self.steps, opening));
        let guess = || {
            let counted = if let Some(Event::Try(_, note)) = self.steps[opening].event {
                V::alternatives(note)
            } else {
                None
            };
            match counted.unwrap_or(step.alternatives) {
                0 => format!("{}: {piece}", step.alternative),
                all => format!("{} of {all}: {piece}", step.alternative),
            }
        };
        let (text, note, tone) = match step.event {
            Some(Event::Try(..)) => (format!("guess {}", guess()), String::new(), Tone::Guess),
            Some(Event::Backtrack) => {
                let (result, tone) = self.result(opening, index);
                (format!("guess {}", guess()), format!("→ {result}"), tone)
            }
            Some(Event::Reject(..)) => (format!("✗ {piece}"), reason, Tone::Bad),
            Some(Event::DeadEnd(_)) => (format!("✗ {reason}"), String::new(), Tone::Bad),
            Some(Event::Found(..)) => (format!("✓ {reason}"), String::new(), Tone::Good),
            Some(Event::Force(..)) => (piece, reason, Tone::Plain),
            Some(Event::Info(_)) | None => (reason, String::new(), Tone::Plain),
        };
        let short_text = Some(text.replace("guess ", "").replace(" at ", " "));
        ListRow { depth: step.depth as usize, short_text, text, note, tone, is_current: false }
    }

    /// One line for the run that ends at `index`.
    fn summary(&self, index: usize) -> ListRow {
        let (step, (first, length)) = (&self.steps[index], self.steps[index].run);
        let (text, note) = match step.fold() {
            Some(Fold::Forced) => {
                (format!("{} forced", counted(length, V::PIECE_NOUN)), String::new())
            }
            _ => (format!("{length} tried"), format!("→ {}", self.result(first as usize, index).0)),
        };
        ListRow {
            depth: step.depth as usize,
            text,
            note,
            short_text: (step.fold() == Some(Fold::Forced)).then(|| format!("{length} forced")),
            tone: Tone::Quiet,
            ..ListRow::default()
        }
    }

    /// What the steps from `first` to `last` came to.
    fn result(&self, first: usize, last: usize) -> (String, Tone) {
        let (before, after) = (self.steps[first - 1].stats, self.steps[last].stats);
        let (found, dead_ends) = (after.found - before.found, after.dead_ends - before.dead_ends);
        let text = match (found, dead_ends) {
            (0, 0) => "nothing new".to_owned(),
            (0, _) => counted(dead_ends, "dead end"),
            (_, 0) => counted(found, V::SOLUTION_NOUN),
            _ => {
                format!("{}, {}", counted(found, V::SOLUTION_NOUN), counted(dead_ends, "dead end"))
            }
        };
        (text, if found > 0 { Tone::Good } else { Tone::Quiet })
    }
}
