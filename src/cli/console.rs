//! What every command shares: the common options, the environment, and the two output streams.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use clap::ColorChoice;
use textwrap::core::display_width;

use super::args::Common;
use super::program_args::{ProgramArgs, ProgramListArgs};
use super::progress_line::ProgressLine;
use super::puzzle_args::{GeneratorArgs, PuzzleArgs, PuzzleName};
use super::wrapping::{terminal_width, wrap_hanging, wrap_prose};
use crate::contract::{InputFile, Puzzle, UndecidedCase};
use crate::grid::Size;
use crate::input::{FileRole, Origin, Source, is_standard_input};
use crate::judge::{Class, Executable, Program, Strictness};
use crate::puzzles::Puzzles;
use crate::render::{Depth, Theme, ansi, scrollback, to_ascii};
use crate::scene::{Scene, Tone};
use crate::search::{CancelToken, SolveContext, Threads};
use crate::text::{counted, printable};

pub struct Console {
    pub context: SolveContext,
    pub puzzle_args: PuzzleArgs,
    pub puzzles: Puzzles,
    pub progress: ProgressLine,
    color: ColorChoice,
    color_depth: Option<Depth>,
    ascii: bool,
    /// `None` if text is not coloured. Cached, because detecting the theme reads a file.
    terminal_theme: OnceLock<Option<Theme>>,
}

impl Console {
    pub fn new(common: &Common) -> Self {
        let &Common { puzzle, jobs, search_limit, color, color_depth, ascii } = common;
        let threads = jobs.map_or_else(Threads::default, |jobs| Threads::new(jobs.get().into()));
        Self {
            context: SolveContext { search_limit, ..SolveContext::on(threads) },
            puzzle_args: puzzle,
            puzzles: puzzle.puzzles(),
            progress: ProgressLine::default(),
            color,
            color_depth,
            ascii,
            terminal_theme: OnceLock::new(),
        }
    }

    pub fn show_progress(&mut self) {
        self.context.watch = self.progress.start(self.ascii || !locale_is_utf8());
    }

    /// Whether standard output or standard error is a terminal.
    pub fn has_terminal(&self) -> bool {
        io::stdout().is_terminal() || io::stderr().is_terminal()
    }

    /// Reads a whole input, and prints its warnings.
    pub fn read_input(&self, path: &Path) -> Result<InputFile> {
        let file = self.read_input_quietly(path)?;
        self.say_warnings(&file);
        Ok(file)
    }

    pub fn read_input_quietly(&self, path: &Path) -> Result<InputFile> {
        let origin = Origin::new(path);
        if origin == Origin::StandardInput && io::stdin().is_terminal() {
            self.say("Type or paste an input, then press Ctrl-D.");
        }
        let source = Source::read(&origin, FileRole::Input, &self.context.threads)?;
        let file = self.puzzles.parse(source, &self.context)?.whole()?;
        self.puzzle_args.ensure_used_by(&*file.puzzle)?;
        Ok(file)
    }

    /// The puzzle called `name`, set up to generate cases.
    pub fn generator(&self, name: PuzzleName, arguments: GeneratorArgs) -> Result<Arc<dyn Puzzle>> {
        let puzzles = Puzzles::new(arguments.added_to(self.puzzle_args.options(), name)?);
        let puzzle = puzzles.by_name(name).context("no such puzzle")?;
        self.puzzle_args.ensure_used_by(&**puzzle)?;
        Ok(puzzle.clone())
    }

    pub fn program(&self, arguments: &ProgramArgs) -> Option<Program> {
        self.warn_about(arguments);
        arguments.program()
    }

    pub fn programs(&self, arguments: &ProgramListArgs) -> Result<Vec<Program>> {
        self.warn_about(&arguments.common);
        let class = Class::find(&arguments.class)?;
        self.say_notes(&class.left_out.notes());
        ensure!(
            arguments.class.is_empty() || !class.programs.is_empty(),
            "--programs has no source file or executable"
        );
        Ok(arguments.programs(class.programs))
    }

    fn warn_about(&self, arguments: &ProgramArgs) {
        if let Some(warning) = arguments.warning() {
            self.say(format_args!("warning: {warning}"));
        }
    }

    pub fn build(&self, program: &Program) -> Result<Executable> {
        self.build_with(program, Executable::new)
    }

    pub fn build_with(
        &self,
        program: &Program,
        build: fn(&Program, &CancelToken) -> Result<Executable>,
    ) -> Result<Executable> {
        self.progress.set_activity(format!("building {}", printable(&program.short_name)));
        let built = build(program, &self.context.cancel);
        self.progress.set_activity("");
        built
    }

    /// Reads the output that goes with the input at `input`.
    pub fn read_output(&self, path: &Path, input: &Path) -> Result<Source> {
        ensure_one_standard_input(input, path)?;
        Ok(Source::read(&Origin::new(path), FileRole::Output, &self.context.threads)?)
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
        /// Larger pictures would scroll earlier output off the screen.
        const MAX_SIZE: Size = Size::new(30, 100);
        let terminal =
            io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
        let (columns, rows) = terminal.filter(|&(columns, _)| columns > 0).unwrap_or((80, 28));
        let rows = usize::from(rows).saturating_sub(3).min(MAX_SIZE.rows);
        self.print(scrollback::text(
            scene,
            self.theme(),
            Size::new(rows, MAX_SIZE.columns.min(columns.into())),
        ))
    }

    pub fn print(&self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let mut stdout = io::stdout();
        self.progress.hidden(|| stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()))
    }

    /// Prints results that may quote the user's files. On a terminal, they are wrapped.
    pub fn print_line(&self, text: impl Display) -> io::Result<()> {
        self.print_unwrapped(wrapped(text.to_string(), terminal_width(io::stdout())))
    }

    /// Like [`print_line`](Self::print_line), but never wraps. For tables and data.
    pub fn print_unwrapped(&self, text: impl Display) -> io::Result<()> {
        self.print(self.to_ascii_if_needed(format!("{text}\n"), io::stdout().is_terminal()))
    }

    /// Prints a table row. On a terminal, the `last` column wraps with a hanging indent.
    pub fn print_row(&self, others: &str, last: &str) -> io::Result<()> {
        let row = format!("{others}{last}");
        self.print_unwrapped(match terminal_width(io::stdout()) {
            Some(width) => wrap_hanging(row.trim_end(), display_width(others), width),
            None => row.trim_end().to_owned(),
        })
    }

    /// `text` in a tone's colour, if standard output is a terminal that has colours.
    pub fn coloured(&self, tone: Tone, text: impl Display) -> String {
        let theme = *self.terminal_theme.get_or_init(|| {
            io::stdout().is_terminal().then(|| self.theme()).filter(|theme| theme.has_colour())
        });
        match theme {
            Some(theme) => ansi::styled(&text.to_string(), theme.tone(tone)),
            None => text.to_string(),
        }
    }

    /// The name of a verdict, green if it `is_ok` and otherwise red.
    pub fn verdict(&self, name: impl Display, is_ok: bool) -> String {
        self.coloured(if is_ok { Tone::Good } else { Tone::Bad }, name)
    }

    /// Writes a message to standard error, ignoring write errors.
    pub fn say(&self, message: impl Display) {
        let text = wrapped(message.to_string(), terminal_width(io::stderr())) + "\n";
        let text = self.to_ascii_if_needed(text, io::stderr().is_terminal());
        let _ = self.progress.hidden(|| io::stderr().write_all(text.as_bytes()));
    }

    pub fn say_warnings(&self, file: &InputFile) {
        for warning in &file.warnings {
            self.say(format_args!("warning: {warning}"));
        }
    }

    pub fn say_notes(&self, notes: &[String]) {
        for note in notes {
            self.say(format_args!("note: {note}"));
        }
    }

    /// Reports the first few undecided `cases`, and the total if there are more.
    pub fn say_undecided(&self, cases: &[UndecidedCase]) {
        const MAX_TOLD: usize = 10;
        for case in cases.iter().take(MAX_TOLD) {
            self.say(case);
        }
        if cases.len() > MAX_TOLD {
            self.say(format_args!("{} cases in all are undecided", cases.len()));
        }
    }

    /// Converts `text` to ASCII under `--ascii`, or for a terminal whose locale is not UTF-8.
    fn to_ascii_if_needed(&self, text: String, is_terminal: bool) -> String {
        if self.ascii || is_terminal && !locale_is_utf8() {
            // Any escape here starts a colour, since users' text has been made printable.
            text.chars()
                .map(|character| if character == '\x1b' { character } else { to_ascii(character) })
                .collect()
        } else {
            text
        }
    }
}

/// The index range of the case with this `number`, or of all cases for `None`.
pub fn chosen_cases(file: &InputFile, number: Option<NonZero<usize>>) -> Result<Range<usize>> {
    let Some(number) = number.map(NonZero::get) else { return Ok(0..file.len()) };
    let name = file.source.name();
    let cases = counted(file.len(), "case");
    ensure!(number <= file.len(), "there is no case {number}: {name} has {cases}");
    Ok(number - 1..number)
}

pub fn ensure_one_standard_input(input: &Path, output: &Path) -> Result<()> {
    ensure!(
        !(is_standard_input(input) && is_standard_input(output)),
        "the input and the output cannot both be standard input"
    );
    Ok(())
}

pub fn strictness(is_strict: bool) -> Strictness {
    if is_strict { Strictness::Strict } else { Strictness::Lenient }
}

fn wrapped(text: String, width: Option<usize>) -> String {
    match width {
        Some(width) => wrap_prose(&text, width),
        None => text,
    }
}

fn variable(name: &str) -> String {
    env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}

fn locale_is_utf8() -> bool {
    let locale =
        ["LC_ALL", "LC_CTYPE", "LANG"].map(variable).into_iter().find(|value| !value.is_empty());
    locale.is_some_and(|locale| locale.to_ascii_lowercase().replace('-', "").contains("utf8"))
}
