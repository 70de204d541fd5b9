//! Parsing the arguments, and running the command that they name.

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser};

use super::args::{Cli, Command};
use super::console::{self, Console};
use super::exit::{Exit, is_closed_pipe};
use super::{browse, check, extract, generate, show, solve, stress};
use crate::judge::supervisor;
use crate::text::printable;

pub fn run(arguments: Vec<OsString>) -> Exit {
    if arguments.get(1).is_some_and(|first| first == supervisor::ARGUMENT) {
        return supervisor::main(&arguments[2..]).map_or(Exit::Failed, |()| Exit::Ok);
    }
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(usage) if usage.use_stderr() => {
            // The message quotes the arguments, which may hold anything.
            let message = usage.to_string();
            message.lines().for_each(|line| _ = writeln!(io::stderr(), "{}", printable(line)));
            return Exit::Failed;
        }
        Err(help) => {
            let _ = help.print();
            return Exit::Ok;
        }
    };
    if cli.command.is_none() {
        // Every thread must inherit this, and the console may start some.
        crate::tui::hold_back_stop_signal();
    }
    let console = Console::new(&cli.common);
    match panic::catch_unwind(panic::AssertUnwindSafe(|| dispatch(cli, &console))) {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) if error.downcast_ref().is_some_and(is_closed_pipe) => Exit::Ok,
        Ok(Err(error)) => {
            console.say(format_args!("error: {error:#}"));
            Exit::Failed
        }
        Err(_) => Exit::Failed,
    }
}

fn dispatch(cli: Cli, console: &Console) -> Result<Exit> {
    let Some(command) = cli.command else { return browse::run(cli.browse, console) };
    if !cli.browse.paths.is_empty() || cli.browse.case.is_some() || cli.browse.strict {
        bail!("a command's own options go after its name");
    }
    match command {
        Command::Check(arguments) => return check::run(&arguments, console),
        Command::Stress(arguments) => return stress::run(&arguments, console),
        Command::Solve(arguments) => solve::run(&arguments, console)?,
        Command::Show(arguments) => show::run(&arguments, console)?,
        Command::Extract(arguments) => extract::run(&arguments, console)?,
        Command::Generate(arguments) => generate::run(&arguments, console)?,
        Command::Completions { shell } => {
            // The generator panics if it cannot write, as on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tilescope", &mut script);
            console::print(script)?;
        }
    }
    Ok(Exit::Ok)
}
