//! The command line. Help and completions are made from these definitions.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueHint};

use super::program_args::{ProgramArgs, ProgramListArgs, seconds};
use crate::input::limits;
use crate::puzzle::{InputSize, Puzzle};
use crate::puzzles::{BOARDS, PUZZLES, puzzle_named};
use crate::render::Depth;
use crate::search::Count;

/// Solve, check and draw three tiling puzzles: Two-Tiling, the broken statue, and domino covers
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  tilescope                          Browse the built-in samples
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
    /// Read inputs as this puzzle, rather than telling it from their content
    #[arg(long, global = true, value_parser = puzzle_name())]
    pub puzzle: Option<&'static dyn Puzzle>,
    /// Two-Tiling on a board of N×N, from 3 to 16 [default: 8]
    #[arg(long, global = true, value_name = "N", value_parser = board_side)]
    pub board: Option<usize>,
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

#[derive(Subcommand)]
pub enum Command {
    /// Print the contest's output for an input
    #[command(after_help = "\
Examples:
  tilescope solve a.in > a.ans
  tilescope generate domino | tilescope solve --json
  tilescope solve a.in --case 2 --json --solutions all
  tilescope solve pairs.in --board 12 --search-limit 10")]
    Solve(Solve),

    /// Print a case's picture, as text or SVG
    #[command(after_help = "\
Examples:
  tilescope show a.in --case 3 --solution 2
  tilescope show a.in --color always | less -R
  tilescope show a.in --case 3 --output a.out --svg > mistake.svg")]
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
  tilescope test tests/              Judge the stored answers")]
    Test(Test),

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
  tilescope generate two-tiling --all")]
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

#[derive(Args)]
pub struct Solve {
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Solve only case N
    #[arg(long, value_name = "N")]
    pub case: Option<NonZero<usize>>,
    /// Print a JSON object for each case, a line each
    #[arg(long)]
    pub json: bool,
    /// List the first N solutions of each case, or all
    #[arg(long, value_name = "N|all", requires = "json", value_parser = wanted)]
    pub solutions: Option<Wanted>,
}

#[derive(Clone, Copy)]
pub enum Wanted {
    First(u64),
    All,
}

#[derive(Args)]
pub struct Show {
    /// The input, or - for standard input
    pub file: PathBuf,
    /// The case to draw
    #[arg(long, value_name = "N", default_value = "1")]
    pub case: NonZero<usize>,
    /// The solution to draw [default: 1]
    #[arg(long, value_name = "N", value_parser = solution_number)]
    pub solution: Option<Count>,
    /// Draw a program's output instead, with its mistakes marked
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Colour a statue by its own letters rather than by piece
    #[arg(long)]
    pub own_colors: bool,
    /// Print a standalone SVG
    #[arg(long)]
    pub svg: bool,
}

#[derive(Args)]
pub struct Check {
    /// The input, or - for standard input
    pub input: PathBuf,
    /// The output to judge, or - for standard input
    #[arg(conflicts_with = "program")]
    pub output: Option<PathBuf>,
    /// The jury's answer. It is not needed, but must be right if it is given
    #[arg(value_parser = clap::builder::OsStringValueParser::new().map(PathBuf::from))]
    pub answer: Option<PathBuf>,
    /// With --judge, testlib's REPORT, or Kattis's validator flags, which mean nothing here
    #[arg(hide = true)]
    pub more: Vec<OsString>,
    /// Judge only case N
    #[arg(long, value_name = "N")]
    pub case: Option<NonZero<usize>>,
    /// Print a JSON object for each case, a line each
    #[arg(long)]
    pub json: bool,
    /// Accept only the contest's format, and call the rest malformed
    #[arg(long)]
    pub strict: bool,
    /// Act as this system's checker, strictly, with its order of files and its exit codes
    #[arg(long, value_name = "SYSTEM", requires = "answer", conflicts_with_all = ["program", "json", "case"])]
    pub judge: Option<Judge>,
    /// The same as --judge kattis
    #[arg(long, requires = "answer", conflicts_with_all = ["program", "json", "case", "judge"])]
    pub kattis: bool,
    #[command(flatten)]
    pub run: ProgramArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Judge {
    Testlib,
    Cms,
    Kattis,
}

#[derive(Args)]
pub struct Test {
    /// Input files, or folders of them
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// Print a JSON object for each file and program, a line each
    #[arg(long)]
    pub json: bool,
    /// Accept only the contest's output format
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub run: ProgramListArgs,
}

#[derive(Args)]
pub struct Validate {
    /// Files or folders, or - for standard input
    #[arg(value_name = "PATH", required_unless_present = "kattis", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// Act as a Kattis input validator: read standard input, and exit 42 or 43
    #[arg(long)]
    pub kattis: bool,
}

#[derive(Args)]
pub struct Extract {
    /// The input, or - for standard input
    pub file: PathBuf,
    /// The case to print; needed if there are several
    #[arg(long, value_name = "N")]
    pub case: Option<NonZero<usize>>,
}

#[derive(Args)]
pub struct Generate {
    /// The puzzle to make an input for
    #[arg(value_name = "PUZZLE", value_parser = puzzle_name())]
    pub target: &'static dyn Puzzle,
    /// The same seed gives the same input
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many cases; for a statue, how many pieces, from 4
    #[arg(long, value_name = "N", value_parser = case_count())]
    pub cases: Option<u32>,
    /// How large an input
    #[arg(long, default_value = "small")]
    pub size: SizeArg,
    /// Domino boards for the set 0|0 to N|N, from 1 to 60 [default: 6]
    #[arg(long, value_name = "N")]
    pub order: Option<u64>,
    /// Only domino boards with exactly one cover
    #[arg(long)]
    pub unique: bool,
    /// Print every case there is: the 595 pairs of two-tiling
    #[arg(long, conflicts_with_all = ["cases", "order", "unique"])]
    pub all: bool,
}

#[derive(Args)]
#[command(mut_arg("program", |program| program.required(true)))]
pub struct Stress {
    /// The puzzle that the program solves
    #[arg(value_name = "PUZZLE", value_parser = puzzle_name())]
    pub target: &'static dyn Puzzle,
    /// The same seed gives the same rounds
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many inputs to try; 85 cover all the pairs of two-tiling
    #[arg(long, value_name = "N", default_value = "200")]
    pub rounds: NonZero<usize>,
    /// Keep to inputs of this size [default: grow from tiny to the contest's limits]
    #[arg(long)]
    pub size: Option<SizeArg>,
    /// Domino boards for the set 0|0 to N|N, from 1 to 60 [default: 6]
    #[arg(long, value_name = "N")]
    pub order: Option<u64>,
    /// Only statues whose pieces are connected, as USACO promises
    #[arg(long)]
    pub connected: bool,
    /// Shrink this input, which is known to fail, instead of generating any
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "seed", "rounds", "order"])]
    pub from: Option<PathBuf>,
    /// Where to save a failing input, never over a file [default: PUZZLE-failure.in]
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Accept only the contest's output format
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub run: ProgramArgs,
}

fn puzzle_name() -> impl TypedValueParser<Value = &'static dyn Puzzle> {
    let names = PossibleValuesParser::new(PUZZLES.map(Puzzle::name));
    names.try_map(|name| puzzle_named(&name).ok_or("no such puzzle"))
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum SizeArg {
    /// Small enough to check by eye
    Small,
    /// At the contest's limits
    Max,
}

impl From<SizeArg> for InputSize {
    fn from(size: SizeArg) -> Self {
        if matches!(size, SizeArg::Max) { Self::Max } else { Self::Small }
    }
}

fn colour_depth() -> impl TypedValueParser<Value = Depth> {
    PossibleValuesParser::new(["16", "256", "true"]).map(|name| match name.as_str() {
        "16" => Depth::Ansi16,
        "256" => Depth::Ansi256,
        _ => Depth::True,
    })
}

fn case_count() -> impl TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=limits::CASES as i64)
}

fn board_side(text: &str) -> Result<usize, String> {
    let side = text.parse().ok().filter(|side| BOARDS.contains(side));
    side.ok_or_else(|| format!("expected a side from {} to {}", BOARDS.start(), BOARDS.end()))
}

fn solution_number(text: &str) -> Result<Count, &'static str> {
    text.parse().ok().filter(|number| *number != Count::ZERO).ok_or("expected a number from 1")
}

fn wanted(text: &str) -> Result<Wanted, &'static str> {
    match text {
        "all" => Ok(Wanted::All),
        _ => text.parse().map(Wanted::First).map_err(|_| "expected a number, or `all`"),
    }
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
