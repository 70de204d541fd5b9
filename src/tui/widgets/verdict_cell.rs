//! A whole file's verdict for one program, in the table of several.

use ratatui::text::Span;

use crate::judge::{FileVerdict, Verdict};
use crate::render::Theme;
use crate::scene::Tone;
use crate::tui::jobs::Output;
use crate::tui::model::{OpenFile, sign};

/// The mark, word and tone for the run of `program` on `file`.
fn describe(file: &OpenFile, program: usize) -> (char, &'static str, Tone) {
    let run = file.loaded().and_then(|loaded| loaded.runs.get(program));
    let Some(verdict) = file.verdict(program) else {
        return match run.map(|run| &run.output) {
            Some(Output::Unavailable(problem)) if !problem.details.is_empty() => {
                ('U', "unbuilt", Tone::Bad)
            }
            Some(Output::Unavailable(_)) => ('-', "not run", Tone::Bad),
            Some(Output::None) | None => (' ', "", Tone::Quiet),
            Some(_) => ('…', "", Tone::Quiet),
        };
    };
    let mark = match verdict {
        FileVerdict::Ok => return (sign(Verdict::Ok), verdict.name(), Tone::Good),
        FileVerdict::Missing => sign(Verdict::Missing),
        FileVerdict::Malformed => sign(Verdict::Malformed),
        FileVerdict::Wrong => sign(Verdict::Wrong),
        FileVerdict::Invalid => sign(Verdict::Undecided),
        FileVerdict::Crashed => 'C',
        FileVerdict::Memory => 'M',
        FileVerdict::Timeout => 'T',
        FileVerdict::Unbuilt => 'U',
    };
    (mark, verdict.name(), Tone::Bad)
}

/// The mark, with the word if that fits.
pub fn marked_verdict(
    file: &OpenFile,
    program: usize,
    width: usize,
    theme: Theme,
) -> Span<'static> {
    let (mark, name, tone) = describe(file, program);
    let text = if name.len() + 2 <= width { format!("{mark} {name}") } else { mark.to_string() };
    Span::styled(text, theme.tone(tone))
}
