//! What must be said above any view of a case.

use super::loaded_file::LoadedFile;
use super::tab::Tab;
use super::workers::Output;
use crate::scene::{Caption, Tone};
use crate::text::sentence;

/// Says whose answer is shown, and where the jury's differs from tilescope's.
pub fn jury_caption(file: &LoadedFile, index: usize, tab: Tab) -> Option<Caption> {
    let jury = Some(&file.stored).filter(|stored| stored.is_jurys)?;
    let name = jury.parsed()?.file_name();
    let is_drawn = tab == Tab::Output && file.runs.is_empty();
    Some(match file.judgement(jury, index).filter(|judgement| judgement.verdict.is_failure()) {
        Some(_) if is_drawn => {
            Tone::Bad.caption(format!("The jury's answer {name} disagrees with tilescope."))
        }
        Some(judgement) => Tone::Bad
            .caption(format!("✗ The jury's answer {name} disagrees: {}.", judgement.message)),
        None if is_drawn => Tone::Quiet.caption(format!("This is the jury's answer, from {name}.")),
        None => return None,
    })
}

/// The most pressing thing to know about a file as a whole.
pub fn file_banner(file: &LoadedFile, tab: Tab) -> Vec<Caption> {
    match file.output() {
        Output::Running => return vec![Tone::Quiet.caption("Running the program…")],
        Output::Unavailable(why) => {
            let more = if why.contains('\n') && tab != Tab::Run { "; see the Run tab" } else { "" };
            return vec![
                Tone::Bad.caption(format!("{}{more}", why.lines().next().unwrap_or_default())),
            ];
        }
        Output::Read(_, Some(run)) if file.failures() > 0 => {
            let crash = (run.failed() && tab != Tab::Run)
                .then(|| Tone::Bad.caption(sentence(&run.to_string())));
            let is_about_the_run = matches!(tab, Tab::Output | Tab::Run);
            let hint = run.file_hint.iter().filter(|hint| is_about_the_run || hint.input.is_some());
            let captions = Vec::from_iter(
                crash
                    .into_iter()
                    .chain(hint.map(|hint| Tone::Plain.caption(sentence(&hint.to_string())))),
            );
            if !captions.is_empty() {
                return captions;
            }
        }
        Output::Read(..) | Output::None => {}
    }
    let extra = file
        .extras()
        .first()
        .map(|(number, message)| Tone::Bad.caption(format!("Case {number}: {message}.")));
    let warning = file.file().and_then(|file| file.warning.as_ref());
    let warning = warning.map(|warning| {
        Tone::Quiet.caption(format!(
            "Warning: {}, from line {}.",
            warning.message,
            warning.line.unwrap_or(1)
        ))
    });
    let note =
        file.parsed_output().and_then(|output| output.notes.first()).filter(|_| tab == Tab::Output);
    Vec::from_iter(
        extra.or(warning).or(note.map(|note| Tone::Quiet.caption(format!("Note: {note}.")))),
    )
}
