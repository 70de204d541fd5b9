//! `tilescope [PATH...]`

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};

use super::args::Browse;
use super::console::{self, Console};
use super::exit::Exit;
use crate::input::Origin;
use crate::tui::{self, Options, OutputSource, ReadOptions};

pub fn run(arguments: Browse, console: &Console) -> Result<Exit> {
    ensure!(
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb"),
        "the browser needs a terminal; to print the answers use `tilescope solve FILE`, \
         or `tilescope show FILE` for a picture"
    );
    let inputs: Vec<Origin> = arguments.paths.iter().map(|path| Origin::new(path)).collect();
    let output = match (arguments.run.program(), &arguments.output) {
        (Some(program), _) => OutputSource::Program(program),
        (None, Some(path)) => OutputSource::Given(Origin::new(path)),
        (None, None) => OutputSource::Beside,
    };
    let is_one_file =
        matches!(&inputs[..], [only] if !only.path().is_some_and(|path| path.is_dir()));
    ensure!(
        is_one_file || matches!(output, OutputSource::Beside),
        "--output and a program go with one input file"
    );
    let mut origins = inputs.iter().chain(if let OutputSource::Given(given) = &output {
        Some(given)
    } else {
        None
    });
    if origins.any(|origin| *origin == Origin::StandardInput) {
        ensure!(
            origins.all(|origin| *origin != Origin::StandardInput),
            "standard input can be read only once"
        );
        ensure!(!io::stdin().is_terminal(), "`-` reads a pipe, as in `./generator | tilescope -`");
    }

    let read_options =
        ReadOptions { puzzle: console.puzzle, strictness: console::strictness(arguments.strict) };
    let first_case = arguments.case.map_or(0, |number| number.get() - 1);
    tui::run(
        Options {
            inputs,
            output,
            read_options,
            first_case,
            theme: console.theme(),
            has_mouse: !arguments.no_mouse,
        },
        &console.context,
    )?;
    Ok(Exit::Ok)
}
