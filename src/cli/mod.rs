//! Arguments in, exit code out.

mod args;
mod browse;
mod check;
mod console;
mod show;
mod solve;
mod stress;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::panic;

use anyhow::{Context, Result, bail, ensure};
use clap::{CommandFactory, Parser};

use self::args::{Cli, Command, Extract, Generate};
use self::console::Console;
use crate::judge::supervisor;
use crate::puzzle::{GenerateOptions, InputFile, Random};
use crate::text::{counted, printable};

/// Exit codes: testlib's, and Kattis's two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Ok = 0,
    Wrong = 1,
    Malformed = 2,
    Failed = 3,
    KattisAccepted = 42,
    KattisRejected = 43,
}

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

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
}

/// For a report whose exit code stands even if nobody reads it to its end.
fn ignoring_closed_pipe(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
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
        Command::Extract(arguments) => extract(&arguments, console)?,
        Command::Generate(arguments) => generate(&arguments, console)?,
        Command::Completions { shell } => {
            // The generator panics if it cannot write, as on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tilescope", &mut script);
            console::print(script)?;
        }
    }
    Ok(Exit::Ok)
}

fn extract(arguments: &Extract, console: &Console) -> Result<()> {
    let file = console.read_input(&arguments.file)?;
    let cases = console::chosen_cases(&file, arguments.case)?;
    if cases.len() != 1 {
        bail!(
            "{} has {}: choose one with --case N",
            file.source.name(),
            counted(file.len(), "case")
        );
    }
    Ok(console::print(file.extract(cases.start))?)
}

fn generate(arguments: &Generate, console: &Console) -> Result<()> {
    let puzzle = arguments.target;
    let cases = if arguments.all {
        puzzle
            .every_case()
            .with_context(|| format!("{} has too many cases for --all", puzzle.name()))?
    } else {
        let options = GenerateOptions {
            cases: arguments.cases.map(|cases| cases as usize),
            size: arguments.size.into(),
        };
        let most = puzzle.max_generated();
        ensure!(
            options.cases.is_none_or(|it| it <= most),
            "--cases for {} is limited to {most}",
            puzzle.name()
        );
        puzzle.generate(options, &mut Random::new(arguments.seed), &console.context)?
    };
    Ok(console::print(&InputFile::from_cases(puzzle, cases).source.text()[..])?)
}
