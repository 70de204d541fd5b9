//! The search so far as a tree: the open guesses, and a line for each finished branch.

use super::narrator::{LogEntry, ReplayStep, SearchNarrator};
use super::recorder::{Fold, Step};
use crate::scene::{ListRow, Tone};
use crate::search::Event;
use crate::text::counted;

/// More than any screen shows.
const MAX_ROWS: usize = 120;
/// The most lines listed individually in the newest run of forced moves, and in any other run.
const SPELLED_OUT_NEWEST: u32 = 12;
const SPELLED_OUT_OLDER: u32 = 2;

pub struct SearchLog<'a, V: SearchNarrator> {
    pub narrator: &'a V,
    pub steps: &'a [Step<V::Piece, V::Note>],
}

impl<V: SearchNarrator> SearchLog<'_, V> {
    /// The log as it stands after the step at `index`.
    pub fn rows(&self, mut index: usize) -> Vec<ListRow> {
        // Keep showing a branch's lines while its forced pieces are removed one by one.
        while matches!(self.steps[index].event, Some(Event::Unforce)) {
            index -= 1;
        }
        let mut rows = Vec::new();
        let mut is_newest_run = true;
        while index > 0 && rows.len() < MAX_ROWS {
            let fold = self.steps[index].fold();
            let (_, length) = self.steps[index].run;
            let most = match fold {
                Some(Fold::Forced) if !is_newest_run && length > SPELLED_OUT_OLDER + 1 => 0,
                Some(Fold::Forced) if is_newest_run => SPELLED_OUT_NEWEST,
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
        let step = &self.steps[index];
        let opening = self.steps[index].opening as usize;
        let LogEntry { piece, at, reason } =
            self.narrator.abbreviate(&ReplayStep::at(self.steps, opening));
        let place = at.map(|at| format!("at {at}"));
        let (text, notes, tone) = match step.event {
            Some(Event::Try(..)) => {
                (format!("guess {piece}"), vec![Some(self.guess_number(index)), place], Tone::Guess)
            }
            Some(Event::Backtrack) => {
                let (result, tone) = self.result(opening, index);
                (format!("tried {piece}"), vec![Some(result), place], tone)
            }
            Some(Event::Reject(..)) => (format!("✗ {piece}"), vec![Some(reason), place], Tone::Bad),
            Some(Event::Force(..)) => {
                (format!("{piece} forced"), vec![Some(reason), place], Tone::Plain)
            }
            Some(Event::DeadEnd(_)) => ("✗ dead end".to_owned(), vec![Some(reason)], Tone::Bad),
            Some(Event::Found(..)) => (format!("✓ {reason}"), Vec::new(), Tone::Good),
            _ => (reason, Vec::new(), Tone::Plain),
        };
        let notes = notes.into_iter().flatten().collect();
        ListRow { depth: step.depth as usize, text, notes, tone, is_current: false }
    }

    /// `2 of 3`, or `number 2` if the number of alternatives is not known.
    fn guess_number(&self, index: usize) -> String {
        let step = &self.steps[index];
        let counted_beforehand = match self.steps[step.opening as usize].event {
            Some(Event::Try(_, note)) => V::alternatives(note),
            _ => None,
        };
        match counted_beforehand.unwrap_or(step.alternatives) {
            0 => format!("number {}", step.alternative),
            all => format!("{} of {all}", step.alternative),
        }
    }

    /// One line for the run that ends at `index`.
    fn summary(&self, index: usize) -> ListRow {
        let step = &self.steps[index];
        let (first, length) = self.steps[index].run;
        let (text, notes) = match step.fold() {
            Some(Fold::Forced) => (format!("{length} forced moves"), Vec::new()),
            _ => (format!("{length} tried"), vec![self.result(first as usize, index).0]),
        };
        ListRow { depth: step.depth as usize, text, notes, tone: Tone::Quiet, is_current: false }
    }

    /// The solutions and dead ends found from step `first` to step `last`, in words.
    fn result(&self, first: usize, last: usize) -> (String, Tone) {
        let before = self.steps[first - 1].stats;
        let after = self.steps[last].stats;
        let found = after.found - before.found;
        let dead_ends = after.dead_ends - before.dead_ends;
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
