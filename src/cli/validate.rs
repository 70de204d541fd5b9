//! `tilescope validate`

use std::path::PathBuf;

use anyhow::Result;

use super::console::Console;
use super::exit::{Exit, ignoring_closed_pipe};
use super::judging_args::Validate;
use crate::files::inputs_under;
use crate::input::{FileRole, Origin, Source};
use crate::judge::validate_input;
use crate::text::counted;

pub fn run(arguments: &Validate, console: &Console) -> Result<Exit> {
    // Kattis may append arguments of the problem's own.
    let standard_input = [PathBuf::from("-")];
    let given = if arguments.kattis { &standard_input[..] } else { &arguments.paths };
    let found = inputs_under(given, &console.context)?;
    let paths = &found.inputs;
    let mut invalid = 0;
    let mut is_unreadable = false;
    for path in paths {
        let verdict = Source::read(&Origin::new(path), FileRole::Input, &console.context.threads)
            .inspect_err(|_| is_unreadable = true)
            .and_then(|source| console.puzzles.parse(source, &console.context)?.whole())
            .and_then(|file| validate_input(&file, arguments.strict));
        if let Err(diagnostic) = verdict {
            invalid += 1;
            ignoring_closed_pipe(console.print_line(diagnostic))?;
        }
    }
    let counts = format!("{} valid, {invalid} invalid", paths.len() - invalid);
    let summary =
        format!("{}: {}", counted(paths.len(), "file"), console.verdict(counts, invalid == 0));
    for line in [summary].into_iter().chain(found.left_out.notes()) {
        ignoring_closed_pipe(console.print_line(line))?;
    }
    Ok(match (arguments.kattis, invalid) {
        (true, 0) => Exit::KattisAccepted,
        (true, _) => Exit::KattisRejected,
        _ if is_unreadable => Exit::Failed,
        (false, 0) => Exit::Ok,
        (false, _) => Exit::Wrong,
    })
}
