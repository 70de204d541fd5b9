//! What every command shares: the common options, the environment, and the two output streams.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::ColorChoice;

use super::args::Common;
use crate::grid::Size;
use crate::input::{Origin, Role, Source};
use crate::judge::Strictness;
use crate::puzzle::{InputFile, Puzzle, UndecidedCase};
use crate::puzzles::{InputOptions, parse_input};
use crate::render::{Depth, Theme, scrollback, to_ascii};
use crate::scene::Scene;
use crate::search::SolveContext;
use crate::text::counted;

pub struct Console {
    pub context: SolveContext,
    pub input: InputOptions,
    color: ColorChoice,
    color_depth: Option<Depth>,
    ascii: bool,
}

impl Console {
    pub fn new(common: &Common) -> Self {
        let &Common { puzzle, board, jobs, search_limit, color, color_depth, ascii } = common;
        if let Some(jobs) = jobs {
            // If the system refuses so many threads, the default will do.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(jobs.get().into()).build_global();
        }
        Self {
            context: SolveContext { search_limit, ..SolveContext::default() },
            input: InputOptions { puzzle, board },
            color,
            color_depth,
            ascii,
        }
    }

    /// Reads a whole input, and passes on any warning.
    pub fn read_input(&self, path: &Path) -> Result<InputFile> {
        let file = self.read_input_quietly(path)?;
        file.warning.iter().for_each(|warning| self.say(format_args!("warning: {warning}")));
        Ok(file)
    }

    pub fn read_input_quietly(&self, path: &Path) -> Result<InputFile> {
        let origin = Origin::new(path);
        if origin == Origin::StandardInput && io::stdin().is_terminal() {
            self.say("Type or paste an input, then press Ctrl-D.");
        }
        let source = Source::read(&origin, Role::Input)?;
        let file = parse_input(source, self.input, &self.context)?.whole()?;
        self.on_chosen_board(file.puzzle)?;
        Ok(file)
    }

    /// Where there is only one puzzle, a `--board` that it cannot use is a mistake.
    pub fn on_chosen_board(&self, puzzle: &'static dyn Puzzle) -> Result<&'static dyn Puzzle> {
        let is_used = self.input.board.is_none() || puzzle.board().is_some();
        ensure!(is_used, "--board is for two-tiling, and this is {}", puzzle.name());
        Ok(self.input.applied_to(puzzle))
    }

    /// Reads the output that goes with the input at `input`.
    pub fn read_output(&self, path: &Path, input: &Path) -> Result<Source> {
        let origin = Origin::new(path);
        let is_contested = origin == Origin::StandardInput && origin == Origin::new(input);
        ensure!(!is_contested, "the input and the output cannot both be standard input");
        Ok(Source::read(&origin, Role::Output)?)
    }

    /// The theme for pictures on standard output.
    pub fn theme(&self) -> Theme {
        let is_wanted = match self.color {
            ColorChoice::Auto => {
                !anstyle_query::no_color()
                    && (anstyle_query::clicolor_force() || io::stdout().is_terminal())
            }
            choice => choice == ColorChoice::Always,
        };
        let is_forced = self.color == ColorChoice::Always || anstyle_query::clicolor_force();
        let depth = match self.color_depth.unwrap_or_else(|| Depth::of_terminal(&variable("TERM")))
        {
            _ if !is_wanted => Depth::Mono,
            Depth::Mono if is_forced => Depth::Ansi256,
            depth => depth,
        };
        Theme { depth, ascii: self.ascii || !locale_is_utf8() }
    }

    pub fn print_scene(&self, scene: &Scene) -> io::Result<()> {
        /// Larger pictures would push everything else out of sight.
        const LARGEST: Size = Size::new(30, 100);
        let terminal =
            io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
        let (columns, rows) = terminal.filter(|&(columns, _)| columns > 0).unwrap_or((80, 28));
        let rows = usize::from(rows).saturating_sub(3).min(LARGEST.rows);
        print(scrollback::text(
            scene,
            self.theme(),
            Size::new(rows, LARGEST.columns.min(columns.into())),
        ))
    }

    /// Prints a line of results that may quote the user's files.
    pub fn print_line(&self, line: impl Display) -> io::Result<()> {
        print(self.fit(format!("{line}\n"), io::stdout().is_terminal()))
    }

    /// Writes a message to standard error. There is nobody to tell if that fails.
    pub fn say(&self, message: impl Display) {
        let _ = io::stderr()
            .write_all(self.fit(format!("{message}\n"), io::stderr().is_terminal()).as_bytes());
    }

    /// Says what is known of the first few, and how many there are.
    pub fn say_undecided(&self, cases: &[UndecidedCase]) {
        const MOST_TOLD: usize = 10;
        cases.iter().take(MOST_TOLD).for_each(|case| self.say(case));
        if cases.len() > MOST_TOLD {
            self.say(format_args!("{} cases in all are undecided", cases.len()));
        }
    }

    /// A file or a pipe can hold a name in any script, whatever the locale.
    fn fit(&self, text: String, is_terminal: bool) -> String {
        if self.ascii || is_terminal && !locale_is_utf8() {
            text.chars().map(to_ascii).collect()
        } else {
            text
        }
    }
}

pub fn print(bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush())
}

/// The case with this `number`, or all.
pub fn chosen_cases(file: &InputFile, number: Option<NonZero<usize>>) -> Result<Range<usize>> {
    let Some(number) = number.map(NonZero::get) else { return Ok(0..file.len()) };
    let (name, cases) = (file.source.name(), counted(file.len(), "case"));
    ensure!(number <= file.len(), "there is no case {number}: {name} has {cases}");
    Ok(number - 1..number)
}

pub fn strictness(is_strict: bool) -> Strictness {
    if is_strict { Strictness::Strict } else { Strictness::Lenient }
}

fn variable(name: &str) -> String {
    env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}

fn locale_is_utf8() -> bool {
    let locale =
        ["LC_ALL", "LC_CTYPE", "LANG"].map(variable).into_iter().find(|value| !value.is_empty());
    locale.is_some_and(|locale| locale.to_ascii_lowercase().replace('-', "").contains("utf8"))
}
