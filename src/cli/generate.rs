//! `tilescope generate`

use anyhow::{Context, Result, ensure};

use super::args::Generate;
use super::console::{self, Console};
use crate::puzzle::{GenerateOptions, InputFile, Random};

pub fn run(arguments: &Generate, console: &Console) -> Result<()> {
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
            options.cases.is_none_or(|cases| cases <= most),
            "--cases for {} is limited to {most}",
            puzzle.name()
        );
        puzzle.generate(options, &mut Random::new(arguments.seed), &console.context)?
    };
    Ok(console::print(&InputFile::from_cases(puzzle, cases).source.text()[..])?)
}
