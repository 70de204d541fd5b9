//! An explanation as text: all of it for `explain` and `stress`, and a line for `check` and `test`.

use std::io;

use anyhow::Result;

use super::console::Console;
use super::exit::ignoring_closed_pipe;
use super::explanation_parts::{Part, explanation_parts};
use crate::judge::{Entrant, Explanation, Investigation};

/// A longer input would scroll the rest of the explanation off the screen.
pub const MAX_PRINTED_LINES: usize = 40;

pub fn print_explanation(
    explanation: &Explanation,
    is_saved: bool,
    console: &Console,
) -> Result<()> {
    let how_to_get = (!is_saved).then_some("`--save FILE` writes it");
    let parts = explanation_parts(explanation, MAX_PRINTED_LINES, how_to_get, &console.context)?;
    let failed = &explanation.failed;
    let verdict = console.verdict(failed.line(), false);
    let printed = console.print_line(format_args!("{}: {verdict}", failed.file.source.name()));
    Ok(ignoring_closed_pipe(printed.and_then(|()| print_parts(&parts, console)))?)
}

/// Prints each part after an empty line.
pub fn print_parts(parts: &[Part], console: &Console) -> io::Result<()> {
    for part in parts {
        console.print_line("")?;
        match part {
            Part::Words(captions) => {
                for caption in captions {
                    console.print_line(console.coloured(caption.tone, &caption.text))?;
                }
            }
            Part::Input(text) => console.print_unwrapped(text)?,
            Part::Picture(scene) => console.print_scene(scene)?,
        }
    }
    Ok(())
}

/// Prints the cause of the first failure, or suggests `tilescope explain` if none is found. The
/// program is run again only if its answers already suggest a changed rule.
pub fn say_cause(entrant: &Entrant, console: &Console) -> Result<()> {
    let Some(failed) = &entrant.history.first_failed else { return Ok(()) };
    let progress = |_| console.progress.set_activity("testing a cause");
    let investigation = entrant.investigation(&console.context, &progress);
    // The verdict stands even if the program cannot be run again.
    let finding = investigation.has_lead(failed)?.then(|| investigation.cause(failed).ok()?);
    match finding.flatten() {
        Some(finding) => {
            let fit = finding.fit.as_ref().map(|fit| format!(" {}", fit.sentence()));
            console.say(finding.headline() + &fit.unwrap_or_default());
        }
        None => console.say(
            "To find out why, run `tilescope explain` with the same input and program or output.",
        ),
    }
    Ok(())
}

/// Looks into one of a class's programs through `work`. An error is only a note, since the grades
/// stand without a cause.
pub fn investigate<T>(
    entrant: &Entrant,
    console: &Console,
    work: impl FnOnce(&Investigation<'_>) -> Result<T>,
) -> Option<T> {
    let activity = format!("looking for the cause in {}", entrant.name);
    console.progress.set_activity(&activity);
    let progress = |run| console.progress.set_activity(format!("{activity}: run {run}"));
    let say = |error: &anyhow::Error| {
        console.say(format_args!("note: no cause was found for {}: {error:#}", entrant.name));
    };
    work(&entrant.investigation(&console.context, &progress)).inspect_err(say).ok()
}
