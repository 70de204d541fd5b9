//! What the list says of a case or a file, in as many words as fit.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::contract::Claim;
use crate::judge::{FileVerdict, Verdict};
use crate::render::{Theme, prose};
use crate::scene::Tone;
use crate::search::Count;
use crate::text::{abridged, counted};
use crate::tui::jobs::Output;
use crate::tui::model::{CaseProgress, CaseView, FileKind, OpenFile, Row, State, sign};

/// The most digits in a count in the shorter forms. A longer count is rounded.
const MAX_DIGITS: usize = 6;

pub struct Summary {
    /// Ways to say it, from the longest to the shortest. There is at least one.
    forms: Vec<String>,
    tone: Tone,
    verdict: Option<Verdict>,
}

impl Summary {
    fn new(text: impl Into<String>, tone: Tone, verdict: Option<Verdict>) -> Self {
        Self { forms: vec![text.into()], tone, verdict }
    }

    fn failure(text: impl Into<String>) -> Self {
        Self::new(text, Tone::Bad, Some(Verdict::Wrong))
    }

    /// A file's verdict, or else its number of cases.
    pub fn of_file(file: &OpenFile) -> Self {
        let Some(loaded) = file.loaded().filter(|_| file.error().is_none() && file.cases() > 0)
        else {
            return match file.error() {
                Some(_) => Self::new("error", Tone::Bad, None),
                None => Self::new(file.status(), Tone::Quiet, None),
            };
        };
        let shown = loaded.shown();
        let size = counted(loaded.cases(), "case");
        let failures = [Verdict::Wrong, Verdict::Malformed, Verdict::Missing];
        let gravest = failures.into_iter().find(|&verdict| shown.tally.count(verdict) > 0);
        match (&shown.output, loaded.verdict(shown), gravest) {
            // A verdict would make it look like one more test.
            _ if file.kind == FileKind::SmallestInput => Self::new("", Tone::Plain, None),
            (Output::Running, ..) => Self::new("running…", Tone::Quiet, None),
            (Output::Unavailable(problem), ..) if problem.details.is_empty() => {
                Self::failure("no output")
            }
            (Output::Unavailable(_), ..) => Self::failure(FileVerdict::Unbuilt.name()),
            (_, Some(verdict), _) if loaded.has_run_failed() => Self::failure(verdict.name()),
            (_, _, Some(verdict)) => {
                Self::failure(format!("{} {}", shown.tally.count(verdict), verdict.name()))
            }
            (_, Some(FileVerdict::Invalid), _) => {
                Self::new(FileVerdict::Invalid.name(), Tone::Bad, None)
            }
            (_, Some(FileVerdict::Ok), _) => {
                let timed = shown.run().map(|run| format!("ok {:.2}s", run.elapsed.as_secs_f64()));
                let forms = [timed.unwrap_or(size), "ok".to_owned()].into();
                Self { forms, tone: Tone::Plain, verdict: Some(Verdict::Ok) }
            }
            _ => Self::new(size, Tone::Quiet, None),
        }
    }

    /// For a one-case file: the case's summary, unless the run or the whole file has failed.
    pub fn of_only_case(file: &OpenFile, case: CaseView<'_>) -> Self {
        let of_file = Self::of_file(file);
        let has_run_failed = case.file.has_run_failed();
        let has_other_failure = of_file.tone == Tone::Bad && !case.has_failed();
        if has_run_failed || has_other_failure { of_file } else { Self::of_case(case) }
    }

    pub fn of_row(state: &State, row: Row<'_>) -> Self {
        match row {
            Row::Case(case) if state.stopping_case() == Some(case.id()) => {
                Self::failure(case.file.verdict(case.file.shown()).map_or("", FileVerdict::name))
            }
            Row::Case(case) => Self::of_case(case),
            Row::Status(file) => {
                let tone = if file.error().is_some() { Tone::Bad } else { Tone::Quiet };
                Self::new(file.status(), tone, None)
            }
        }
    }

    fn of_case(case: CaseView<'_>) -> Self {
        let verdict = case.verdict();
        if let Some(submission) = case.file.shown().submission().filter(|_| case.has_failed()) {
            let claim = submission.claim(case.id().index);
            // An answer lost to a stopped run is not red, since another case may be at fault.
            let is_lost = *claim == Claim::Missing && submission.has_run_failed();
            let tone = if is_lost { Tone::Quiet } else { Tone::Bad };
            return Self { forms: describe_failure(case, claim), tone, verdict };
        }
        let tone = match case.progress {
            CaseProgress::Answered(_) => Tone::Plain,
            CaseProgress::Panicked(_) => Tone::Bad,
            CaseProgress::Waiting | CaseProgress::Solving(_) | CaseProgress::Paused(_) => {
                Tone::Quiet
            }
        };
        let label = case.label();
        let mut forms = vec![label.clone()];
        if let Some(count) = case.exact_answer().filter(|&count| *count != Count::ZERO) {
            forms.push(label.replacen(&count.to_string(), &abridged(count, MAX_DIGITS), 1));
        }
        forms.extend((verdict == Some(Verdict::Ok)).then(|| "ok".to_owned()));
        Self { forms, tone, verdict }
    }

    fn mark(&self) -> String {
        self.verdict.map_or(String::new(), |verdict| format!(" {}", sign(verdict)))
    }

    pub fn has_verdict(&self) -> bool {
        self.verdict.is_some()
    }

    pub fn least_width(&self) -> usize {
        self.forms.iter().map(|form| form.width()).min().unwrap_or(0) + self.mark().width()
    }

    /// A line of `width`, with `name` on the left and the longest form that fits on the right.
    pub fn after(&self, name: Span<'static>, width: usize, theme: Theme) -> Line<'static> {
        let mark = self.mark();
        let room = width.saturating_sub(name.width() + mark.width());
        let free = room.saturating_sub(usize::from(name.width() > 0));
        // If no form fits, show the verdict's mark alone. With no verdict, clip the shortest form.
        let shortest = self.forms.last().filter(|_| self.verdict.is_none());
        let form = self.forms.iter().find(|form| form.width() <= free).or(shortest);
        let text = prose::clipped(form.map_or("", String::as_str).into(), free).to_string();
        let mark_tone = if self.verdict == Some(Verdict::Ok) { Tone::Good } else { self.tone };
        Line::from(vec![
            name,
            Span::styled(format!("{text:>room$}"), theme.tone(self.tone)),
            Span::styled(mark, theme.tone(mark_tone)),
        ])
    }
}

/// What the output gives for a failed case, and what is right.
fn describe_failure(case: CaseView<'_>, claim: &Claim) -> Vec<String> {
    let puzzle = case.file.puzzle();
    let got = match claim {
        Claim::Answer(count) if puzzle.spec().output.is_count => abridged(count, MAX_DIGITS),
        Claim::Answer(count) => {
            return vec![format!("got {}", puzzle.describe(count)), "wrong".to_owned()];
        }
        Claim::Absurd(number) if number.len() <= MAX_DIGITS => number.to_string(),
        Claim::Absurd(_) | Claim::Proven(_) => return vec!["wrong".to_owned()],
        Claim::Wrong(_) => return vec!["wrong picture".to_owned(), "wrong".to_owned()],
        Claim::Malformed(_) => return vec![Verdict::Malformed.name().to_owned()],
        Claim::Missing => return vec!["no answer".to_owned()],
    };
    let mut forms = Vec::new();
    if let Some(right) = case.exact_answer().map(|right| abridged(right, MAX_DIGITS)) {
        forms.extend([format!("got {got}, not {right}"), format!("{got}, not {right}")]);
    }
    forms.extend([format!("got {got}"), "wrong".to_owned()]);
    forms
}
