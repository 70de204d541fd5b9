//! An explanation as text: all of it for `explain` and `stress`, and a line for `check` and `test`.

use std::io;

use anyhow::Result;

use super::console::Console;
use super::exit::ignoring_closed_pipe;
use crate::contract::Witness;
use crate::judge::{Executable, Explanation, History, Investigation, SmallestInput, Strictness};
use crate::scene::{Caption, Importance, Scene, Tone};
use crate::text::counted;

/// A longer input would push the rest out of sight.
const MAX_PRINTED_LINES: usize = 40;
const MAX_PRINTED_BYTES: usize = 2_000;

/// What is wrong, then the smallest input with its picture, then the line or the cause.
pub fn print_explanation(
    explanation: &Explanation,
    is_saved: bool,
    console: &Console,
) -> Result<()> {
    let Explanation { failed, smallest, list, slowness, .. } = explanation;
    let scene = smallest.as_ref().map(|smallest| smallest.scene(&console.context)).transpose()?;
    let print = || -> io::Result<()> {
        let verdict = console.verdict(failed.line(), false);
        console.print_line(format_args!("{}: {verdict}", failed.file.source.name()))?;
        if let Some(line) = explanation.stopping_case().filter(|_| failed.file.len() > 1) {
            console.print_line(line)?;
        }
        // Its failing input is then the user's whole file.
        if let Some(case) = slowness.as_ref().and_then(|slowness| slowness.slow_case.as_ref()) {
            console.print_line(format_args!("\n{}", case.sentence()))?;
            console
                .print_unwrapped(format_args!("\n{}", case.text.replace('\r', "").trim_end()))?;
        } else if let Some((smallest, scene)) = smallest.as_ref().zip(scene) {
            let ending = match (is_short(smallest), is_saved) {
                (true, _) => ":".to_owned(),
                (false, true) => format!(" has {}.", size_of(smallest)),
                (false, false) => format!(" has {}; `--save FILE` writes it.", size_of(smallest)),
            };
            console.print_line(format_args!("\nThe smallest failing input{ending}"))?;
            print_smallest(smallest, scene, console)?;
        }
        match (smallest, list) {
            (None, _) => print_witnesses(explanation.witnesses(), console)?,
            (Some(SmallestInput { witness: None, .. }), Some(list)) => {
                print_witnesses(list.witnesses.iter(), console)?;
            }
            _ => {}
        }
        let coloured = |caption: Caption| console.coloured(caption.tone, caption.text);
        let lines: Vec<String> = conclusion(explanation).into_iter().map(coloured).collect();
        if !lines.is_empty() {
            console.print_line(format_args!("\n{}", lines.join("\n")))?;
        }
        Ok(())
    };
    Ok(ignoring_closed_pipe(print())?)
}

/// The cause and the line, with what they rest on.
pub fn conclusion(explanation: &Explanation) -> Vec<Caption> {
    let captions =
        [explanation.headlines(), explanation.source_lines(), explanation.timings()].concat();
    let details =
        explanation.details_for_a_command().into_iter().map(|line| Tone::Plain.caption(line));
    captions.into_iter().chain(explanation.evidence()).chain(details).collect()
}

/// `1 case, 114 bytes`
pub fn size_of(smallest: &SmallestInput) -> String {
    let file = &smallest.failed.file;
    format!("{}, {}", counted(file.len(), "case"), counted(file.source.text().len(), "byte"))
}

fn is_short(smallest: &SmallestInput) -> bool {
    let text = smallest.text();
    text.len() <= MAX_PRINTED_BYTES && text.lines().count() <= MAX_PRINTED_LINES
}

/// Its text if that is short, and its `scene`.
pub fn print_smallest(smallest: &SmallestInput, scene: Scene, console: &Console) -> io::Result<()> {
    if is_short(smallest) {
        console
            .print_unwrapped(format_args!("\n{}", smallest.text().replace('\r', "").trim_end()))?;
    }
    print_picture(scene, console)
}

/// Draws the first of each role.
pub fn print_witnesses<'a>(
    witnesses: impl Iterator<Item = &'a Witness>,
    console: &Console,
) -> io::Result<()> {
    let mut drawn = Vec::new();
    for witness in witnesses {
        if !drawn.contains(&witness.role) {
            drawn.push(witness.role);
            print_picture(witness.scene.clone(), console)?;
        }
    }
    Ok(())
}

fn print_picture(mut scene: Scene, console: &Console) -> io::Result<()> {
    scene.panels.retain(|panel| panel.importance > Importance::Extra);
    console.print_line("")?;
    console.print_scene(&scene)
}

/// Names the cause of the first failure on the same evidence as `explain`, or else points there.
/// The program is run again only if its answers already point to a changed rule.
pub fn say_cause(
    history: &History,
    program: Option<&Executable>,
    strictness: Strictness,
    console: &Console,
) -> Result<()> {
    let Some(failed) = &history.first_failed else { return Ok(()) };
    let investigation = Investigation {
        evidence: &history.evidence,
        program,
        strictness,
        context: &console.context,
        progress: &|_| console.progress.set_activity("testing a cause"),
    };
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
