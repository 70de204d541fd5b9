//! A whole file's verdict and time, in as much detail as fits.

use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::judge::FileVerdict;
use crate::render::Theme;
use crate::scene::Tone;
use crate::tui::judged_output::JudgedOutput;
use crate::tui::loaded_file::LoadedFile;
use crate::tui::workers::Output;

pub fn file_verdict(
    file: &LoadedFile,
    output: &JudgedOutput,
    width: usize,
    theme: Theme,
) -> Span<'static> {
    let (verdict, time) = (
        file.overall(output),
        output.run().map(|run| format!("{:.2}s", run.elapsed.as_secs_f64())).unwrap_or_default(),
    );
    let (sign, name, tone) = match (verdict, &output.output) {
        (Some(FileVerdict::Ok), _) => ("✓", "ok", Tone::Good),
        (Some(FileVerdict::Timeout), _) => ("T", "timeout", Tone::Bad),
        (Some(FileVerdict::Memory), _) => ("M", "memory", Tone::Bad),
        (Some(FileVerdict::Crashed), _) => ("C", "crashed", Tone::Bad),
        (Some(verdict), _) => ("✗", verdict.name(), Tone::Bad),
        (None, Output::Unavailable(_)) => ("!", "not run", Tone::Bad),
        (None, Output::None) => ("", "", Tone::Quiet),
        (None, _) => ("…", "…", Tone::Quiet),
    };
    let forms = [format!("{name} {time}"), name.to_owned(), sign.to_owned()]
        .map(|form| form.trim_end().to_owned());
    Span::styled(
        forms.into_iter().find(|form| form.width() <= width).unwrap_or_default(),
        theme.tone(tone),
    )
}
