//! The arguments of the commands that judge.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::TypedValueParser;
use clap::{Args, ValueHint};

use super::program_args::{ProgramArgs, ProgramListArgs};
use super::puzzle_args::{GeneratorArgs, PuzzleName, puzzle_name};
use super::solving_args::SizeArg;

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
    /// What Polygon passes to a testlib checker. They mean nothing here
    #[arg(long, hide = true, requires = "judge", allow_hyphen_values = true)]
    pub testset: Option<OsString>,
    #[arg(long, hide = true, requires = "judge", allow_hyphen_values = true)]
    pub group: Option<OsString>,
    /// Write testlib's REPORT as XML. Judges spell this with one dash
    #[arg(long, hide = true, requires = "judge")]
    pub appes: bool,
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
    /// Print the grade sheet as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Write grades.csv and a page for each program into this folder, never over a file
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, requires = "programs")]
    pub report: Option<PathBuf>,
    /// Stop each program at its first failed file
    #[arg(long)]
    pub fail_fast: bool,
    /// Accept only the contest's output format
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub run: ProgramListArgs,
}

#[derive(Args)]
pub struct Explain {
    /// Input files, or folders of them
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// The output to explain [default: the answer stored with each input]
    #[arg(long, value_name = "FILE", conflicts_with = "programs")]
    pub output: Option<PathBuf>,
    /// Compare this list of one case's solutions with the true one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["programs", "output"])]
    pub listed: Option<PathBuf>,
    /// The case that the list is for; needed if there are several
    #[arg(long, value_name = "N", requires = "listed")]
    pub case: Option<NonZero<usize>>,
    /// Write the smallest failing input here, never over a file
    #[arg(long, value_name = "FILE", requires = "programs")]
    pub save: Option<PathBuf>,
    /// Print a JSON object for each finding, a line each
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
    /// Require an empty line at the end for two-tiling, and refuse one for the others
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
#[command(mut_arg("program", |program| program.required(true)))]
pub struct Stress {
    /// The puzzle that the program solves
    #[arg(value_name = "PUZZLE", value_parser = puzzle_name())]
    pub target: PuzzleName,
    /// The same seed gives the same rounds
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many inputs to try; 85 cover all the pairs of two-tiling
    #[arg(long, value_name = "N", default_value = "200")]
    pub rounds: NonZero<usize>,
    /// Keep to inputs of this size [default: grow from tiny to the contest's limits]
    #[arg(long)]
    pub size: Option<SizeArg>,
    #[command(flatten)]
    pub generator: GeneratorArgs,
    /// Shrink this input, which is known to fail, instead of generating any
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "seed", "rounds", "order", "unique"])]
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
