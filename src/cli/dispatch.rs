//! Parsing the arguments, and running the command that they name.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::panic;
use std::path::Path;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches};

use super::args::{Cli, Command};
use super::console::Console;
use super::exit::{Exit, is_closed_pipe};
use super::{
    browse, check, completions, explain, extract, generate, show, solve, stress, test, validate,
};
use crate::judge::run_internal;
use crate::text::{path_name, printable};

pub fn run(arguments: Vec<OsString>) -> Exit {
    if let Some(outcome) = arguments.get(1..).and_then(run_internal) {
        return outcome.map_or(Exit::Failed, |()| Exit::Ok);
    }
    let cli = match parse(arguments) {
        Ok(cli) => cli,
        Err(usage) if usage.use_stderr() => {
            // The message quotes the arguments, which may hold anything.
            let message = usage.to_string();
            for line in message.lines() {
                let _ = writeln!(io::stderr(), "{}", printable(line));
            }
            return Exit::Failed;
        }
        Err(help) => {
            let _ = help.print();
            return Exit::Ok;
        }
    };
    if cli.command.is_none() {
        // Threads inherit the signal mask, so set it before the console starts any.
        crate::tui::hold_back_stop_signals();
    }
    let mut console = Console::new(&cli.common);
    if cli.command.is_some() {
        console.show_progress();
    }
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

/// Parses the command line, allowing for judges' own arguments. testlib's `-appes` becomes
/// `--appes`. Under Kattis, where a problem's author can add any option, unknown ones are dropped.
fn parse(mut arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    let is_for_kattis = has("--kattis") || has("--judge=kattis") || has("--judge") && has("kattis");
    if has("--judge=testlib") || has("--judge") && has("testlib") {
        for argument in arguments.iter_mut().filter(|word| word.eq_ignore_ascii_case("-appes")) {
            *argument = "--appes".into();
        }
    }
    loop {
        let matches = command().try_get_matches_from(&arguments);
        let error = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
            Err(error) if is_for_kattis && error.kind() == ErrorKind::UnknownArgument => error,
            parsed => return parsed,
        };
        let name = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        let is_unknown = |word: &OsString| word.to_string_lossy().starts_with(&name);
        match arguments.iter().rposition(is_unknown).filter(|_| name.starts_with('-')) {
            Some(index) => arguments.remove(index),
            None => return Err(error),
        };
    }
}

/// The clap command, with help wrapped only on a terminal.
fn command() -> clap::Command {
    if io::stdout().is_terminal() { Cli::command() } else { Cli::command().term_width(0) }
}

fn dispatch(cli: Cli, console: &Console) -> Result<Exit> {
    let Some(command) = cli.command else {
        if let Some((typed, meant)) = cli
            .browse
            .paths
            .first()
            .and_then(|first| Some((path_name(first), mistyped_command(first)?)))
        {
            bail!("there is no file or command `{typed}`; did you mean `tilescope {meant}`?");
        }
        return browse::run(cli.browse, console);
    };
    if !cli.browse.paths.is_empty()
        || cli.browse.case.is_some()
        || cli.browse.strict
        || !cli.browse.run.runs.is_empty()
        || !cli.browse.run.class.is_empty()
    {
        bail!("a command's own options go after its name");
    }
    match command {
        Command::Check(arguments) => return check::run(&arguments, console),
        Command::Validate(arguments) => return validate::run(&arguments, console),
        Command::Test(arguments) => return test::run(&arguments, console),
        Command::Explain(arguments) => return explain::run(&arguments, console),
        Command::Stress(arguments) => return stress::run(&arguments, console),
        Command::Solve(arguments) => return solve::run(&arguments, console),
        Command::Show(arguments) => return show::run(&arguments, console),
        Command::Extract(arguments) => extract::run(&arguments, console)?,
        Command::Generate(arguments) => generate::run(&arguments, console)?,
        Command::Completions { shell } => console.print(completions::script(shell))?,
    }
    Ok(Exit::Ok)
}

/// The command that `word` is probably a typo for, unless it names a file.
fn mistyped_command(word: &Path) -> Option<String> {
    let word = word.to_str().filter(|_| !word.exists())?.to_lowercase();
    let names: Vec<_> =
        Cli::command().get_subcommands().map(|command| command.get_name().to_owned()).collect();
    let nearest =
        names.into_iter().map(|name| (strsim::damerau_levenshtein(&word, &name), name)).min();
    nearest
        .filter(|(slips, name)| *slips <= name.len() / 4 && !word.contains(['.', '/']))
        .map(|(_, name)| name)
}
