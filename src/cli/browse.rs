//! `tilescope [PATH...]`

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};

use super::args::Browse;
use super::console::{self, Console};
use super::exit::Exit;
use crate::input::Origin;
use crate::tui::{self, Options};

pub fn run(arguments: Browse, console: &Console) -> Result<Exit> {
    ensure!(
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb"),
        "the browser needs a terminal; to print the answers use `tilescope solve FILE`, \
         or `tilescope show FILE` for a picture"
    );
    let inputs: Vec<Origin> = arguments.paths.iter().map(|path| Origin::new(path)).collect();
    let programs = console.programs(&arguments.run)?;
    let output = arguments.output.as_deref().map(Origin::new);
    let is_one_file = matches!(&inputs[..], [only] if !only.path().is_some_and(Path::is_dir));
    ensure!(is_one_file || output.is_none(), "--output goes with one input file");
    ensure!(
        !inputs.is_empty() || programs.is_empty(),
        "a program needs inputs, as in `tilescope tests/ -- ./solution`"
    );
    let piped =
        inputs.iter().chain(&output).filter(|&origin| *origin == Origin::StandardInput).count();
    ensure!(piped < 2, "standard input can be read only once");
    ensure!(
        piped == 0 || !io::stdin().is_terminal(),
        "`-` reads a pipe, as in `./generator | tilescope -`"
    );

    let options = Options {
        inputs,
        output,
        programs,
        puzzles: console.puzzles.clone(),
        strictness: console::strictness(arguments.strict),
        first_case: arguments.case.map(|number| number.get() - 1),
        run_options: arguments.run.common.run_options(),
        theme: console.theme(),
        has_mouse: !arguments.no_mouse,
    };
    tui::run(options, &console.context)?;
    Ok(Exit::Ok)
}
