//! `tilescope validate`

use std::path::PathBuf;

use anyhow::Result;

use super::args::Validate;
use super::console::Console;
use super::exit::{Exit, ignoring_closed_pipe};
use crate::files::inputs_under;
use crate::input::{Origin, Role, Source};
use crate::judge::validate_input;
use crate::puzzles::parse_input;
use crate::text::counted;

pub fn run(arguments: &Validate, console: &Console) -> Result<Exit> {
    // Kattis may append arguments of the problem's own.
    let paths =
        if arguments.kattis { vec![PathBuf::from("-")] } else { inputs_under(&arguments.paths)? };
    let (mut invalid, mut is_unreadable) = (0, false);
    for path in &paths {
        let verdict = Source::read(&Origin::new(path), Role::Input)
            .inspect_err(|_| is_unreadable = true)
            .and_then(|source| parse_input(source, console.input, &console.context)?.whole())
            .and_then(|file| validate_input(&file));
        if let Err(diagnostic) = verdict {
            invalid += 1;
            ignoring_closed_pipe(console.print_line(diagnostic))?;
        }
    }
    let summary = format!(
        "{}: {} valid, {invalid} invalid",
        counted(paths.len(), "file"),
        paths.len() - invalid
    );
    ignoring_closed_pipe(console.print_line(summary))?;
    Ok(match (arguments.kattis, invalid) {
        (true, 0) => Exit::KattisAccepted,
        (true, _) => Exit::KattisRejected,
        _ if is_unreadable => Exit::Failed,
        (false, 0) => Exit::Ok,
        (false, _) => Exit::Wrong,
    })
}
