//! The command line. Help and completions are made from these definitions.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueHint};

use super::judging_args::{Check, Explain, Stress, Test, Validate};
use super::program_args::{ProgramListArgs, seconds};
use super::puzzle_args::PuzzleArgs;
use super::solving_args::{Extract, Generate, Show, SolveArgs};
use crate::render::Depth;

/// Solve, check and draw three tiling puzzles: Two-Tiling, the broken statue, and domino covers
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  tilescope                          Paste an input and an output to check, or browse the samples
  tilescope tests/                   Browse a folder, checked against its .out or .ans files
  tilescope a.in --output a.out      Browse with a program's output checked and drawn
  tilescope tests/ -- solution.cpp   Build and run a program on every input, and again on each save

Exit codes: 0 all is well; 1 a case is wrong, or the program crashed or timed out;
2 the output is malformed or lacks cases; 3 the job could not be done, or a case is undecided."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub browse: Browse,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Common {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    /// Solve on N threads [default: one for each core]
    #[arg(long, short, global = true, value_name = "N")]
    pub jobs: Option<NonZero<u8>>,
    /// Give up on a case after this long, and call it UNDECIDED [default: no limit]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub search_limit: Option<Duration>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// How many colours the terminal has [default: from TERM and COLORTERM]
    #[arg(long, global = true, value_name = "DEPTH", value_parser = colour_depth())]
    pub color_depth: Option<Depth>,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
}

#[derive(Args)]
pub struct Browse {
    /// Files or folders to browse, or - for standard input [default: the built-in samples]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// A program's output to check and draw [default: the answer stored with each input]
    #[arg(long, value_name = "FILE", requires = "paths", conflicts_with = "programs")]
    pub output: Option<PathBuf>,
    /// Start at case N
    #[arg(long, value_name = "N")]
    pub case: Option<NonZero<usize>>,
    /// Accept only the contest's output format
    #[arg(long)]
    pub strict: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long)]
    pub no_mouse: bool,
    #[command(flatten)]
    pub run: ProgramListArgs,
}

// Only the chosen command's options are built, which shortens the start. A doc comment on an `Args`
// struct would then replace the command's description in its help, so those have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the contest's output for an input
    #[command(after_help = "\
Examples:
  tilescope solve a.in > a.ans
  tilescope generate domino | tilescope solve --json
  tilescope solve a.in --case 2 --json --solutions all
  tilescope solve pairs.in --board 12 --search-limit 10
  tilescope solve tests/ --write")]
    Solve(SolveArgs),

    /// Print a case's picture, as text or SVG
    #[command(after_help = "\
Examples:
  tilescope show a.in --case 3 --solution 2
  tilescope show a.in --color always | less -R
  tilescope show a.in --case 3 --output a.out --svg > mistake.svg
  tilescope show a.in --view search --method plain --step 40 --svg --light > slide.svg")]
    Show(Show),

    /// Judge a program's output, case by case
    #[command(
        override_usage = "\
tilescope check [OPTIONS] INPUT OUTPUT [ANSWER]
       tilescope check [OPTIONS] INPUT -- PROGRAM...
       tilescope check --judge testlib INPUT OUTPUT ANSWER [REPORT]
       tilescope check --judge cms INPUT ANSWER OUTPUT
       tilescope check --judge kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT",
        after_help = "\
Examples:
  tilescope check a.in a.out
  ./solution < a.in | tilescope check a.in - --json
  tilescope check a.in -- python3 solution.py
  tilescope check a.in --input-file bcs.in --output-file bcs.out -- ./solution
  oj test --judge-command 'tilescope check --strict'"
    )]
    Check(Check),

    /// Run programs on every input in these files and folders
    #[command(after_help = "\
Examples:
  tilescope test tests/ -- solution.cpp
  tilescope test tests/ --timeout 4 --memory-limit 256 --run ./fast --run 'python3 slow.py'
  tilescope test tests/ --programs class/ --report reports/
  tilescope test tests/              Judge the stored answers")]
    Test(Test),
    /// Find the smallest input that a program fails on, and the line or the cause
    #[command(after_help = "\
Examples:
  tilescope explain tests/ -- solution.cpp
  tilescope explain tests/ --save small.in -- solution.cpp
  tilescope explain a.in --output a.out --json
  ./solution < a.in 2> covers.txt; tilescope explain a.in --listed covers.txt")]
    Explain(Explain),

    /// Hold inputs to the contest's exact format, limits and promises
    #[command(after_help = "\
Examples:
  tilescope validate tests/
  tilescope validate --kattis --puzzle statue < 1.in")]
    Validate(Validate),

    /// Print one case as a clean input of its own
    #[command(after_help = "\
Examples:
  tilescope extract a.in --case 37 > case-37.in
  tilescope extract a.in --case 37 | ./solution")]
    Extract(Extract),

    /// Print a random input, the same for a seed on every machine
    #[command(after_help = "\
Examples:
  tilescope generate domino --seed 7 --cases 50
  tilescope generate domino --order 12 --unique --cases 1
  tilescope generate statue --size max > bcs.in
  tilescope generate two-tiling --all
  tilescope generate statue --suite tests/")]
    Generate(Generate),

    /// Hunt for a small input that a program gets wrong
    #[command(after_help = "\
Examples:
  tilescope stress two-tiling -- ./solution
  tilescope stress statue --from 7.in -- ./solution
  tilescope stress domino --rounds 1000 --save wrong.in -- python3 solution.py
  tilescope stress statue --input-file bcs.in --output-file bcs.out -- ./solution")]
    Stress(Stress),

    /// Print shell completions
    #[command(after_help = "\
Examples:
  tilescope completions bash > ~/.local/share/bash-completion/completions/tilescope
  tilescope completions fish > ~/.config/fish/completions/tilescope.fish")]
    Completions { shell: clap_complete::Shell },
}

fn colour_depth() -> impl TypedValueParser<Value = Depth> {
    PossibleValuesParser::new(["8", "16", "256", "true"]).map(|name| match name.as_str() {
        "8" => Depth::Ansi8,
        "16" => Depth::Ansi16,
        "256" => Depth::Ansi256,
        _ => Depth::True,
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_has_examples() {
        let command = Cli::command();
        command.clone().debug_assert();
        for command in command.get_subcommands().chain([&command]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.starts_with("Examples:"), "{}", command.get_name());
        }
    }
}
