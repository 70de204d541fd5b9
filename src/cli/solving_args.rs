//! The arguments of the commands that need no program or output.

use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::TypedValueParser;
use clap::{Args, ValueHint};

use super::puzzle_args::{GeneratorArgs, PuzzleName, puzzle_name};
use crate::contract::InputSize;
use crate::input::limits;
use crate::puzzles::METHOD_NAMES;
use crate::search::Count;

#[derive(Args)]
pub struct SolveArgs {
    /// The input, or - for standard input. With --write, files or folders
    #[arg(default_value = "-", value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// Write each input's answer beside it as .ans, never over a file
    #[arg(long, conflicts_with_all = ["case", "json"])]
    pub write: bool,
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
    /// What to draw [default: the output if there is one, and otherwise a solution]
    #[arg(long)]
    pub view: Option<View>,
    /// The step to draw, as the browser counts them [default: the one that says most]
    #[arg(long, value_name = "N")]
    pub step: Option<usize>,
    /// The domino search to draw [default: forced up to order 9, and then weights]
    #[arg(long, value_parser = METHOD_NAMES)]
    pub method: Option<String>,
    /// Colour a statue by its own letters, and a cover by which dominoes never move
    #[arg(long)]
    pub own_colors: bool,
    /// Print a standalone SVG
    #[arg(long)]
    pub svg: bool,
    /// Print an SVG for a white page
    #[arg(long)]
    pub light: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum View {
    Input,
    Solution,
    Search,
    Output,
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
    pub target: PuzzleName,
    /// The same seed gives the same input
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many cases; for a statue, how many pieces, from 4
    #[arg(long, value_name = "N", value_parser = case_count())]
    pub cases: Option<u32>,
    /// How large an input
    #[arg(long, default_value = "small")]
    pub size: SizeArg,
    #[command(flatten)]
    pub generator: GeneratorArgs,
    /// Print every case there is: the 595 pairs of two-tiling
    #[arg(long, conflicts_with_all = ["cases", "order", "unique"])]
    pub all: bool,
    /// Write a whole test set, with answers, into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with_all = ["cases", "size", "order", "unique", "all"])]
    pub suite: Option<PathBuf>,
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

fn case_count() -> impl TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=limits::CASES as i64)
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
