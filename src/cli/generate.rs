//! `tilescope generate`

use anyhow::{Context, Result, ensure};

use super::console::Console;
use super::solving_args::Generate;

use super::answer_files;
use crate::contract::{GenerateOptions, InputFile, Random};

pub fn run(arguments: &Generate, console: &Console) -> Result<()> {
    let name = arguments.target;
    let mut generator = arguments.generator;
    generator.connected |= arguments.suite.is_some();
    let puzzle = console.generator(name, generator)?;
    if let Some(folder) = &arguments.suite {
        return answer_files::write_test_set(&puzzle, arguments.seed, folder, console);
    }
    let cases = if arguments.all {
        puzzle.every_case().with_context(|| format!("{name} has too many cases for --all"))?
    } else {
        let options = GenerateOptions {
            cases: arguments.cases.map(|cases| cases as usize),
            size: arguments.size.into(),
        };
        let limit = puzzle.max_generated();
        ensure!(
            options.cases.is_none_or(|cases| cases <= limit),
            "--cases for {name} is limited to {limit}"
        );
        puzzle.generate(options, &mut Random::new(arguments.seed), &console.context)?
    };
    Ok(console.print(&InputFile::from_cases(puzzle, cases).source.text()[..])?)
}
