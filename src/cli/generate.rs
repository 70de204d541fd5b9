//! `tilescope generate`

use anyhow::{Context, Result, ensure};

use super::args::Generate;
use super::console::{self, Console};
use crate::puzzle::{GenerateOptions, InputFile, Puzzle, Random};

pub fn run(arguments: &Generate, console: &Console) -> Result<()> {
    let puzzle = console.on_chosen_board(arguments.target)?;
    ensure!(!arguments.unique || puzzle.most_order().is_some(), "--unique is for domino only");
    let cases = if arguments.all {
        puzzle
            .every_case()
            .with_context(|| format!("{} has too many cases for --all", puzzle.name()))?
    } else {
        let options = GenerateOptions {
            cases: arguments.cases.map(|cases| cases as usize),
            size: arguments.size.into(),
            order: checked_order(puzzle, arguments.order)?,
            is_unique: arguments.unique,
        };
        let most = puzzle.max_generated(options);
        ensure!(
            options.cases.is_none_or(|cases| cases <= most),
            "--cases for {} is limited to {most}",
            puzzle.name()
        );
        puzzle.generate(options, &mut Random::new(arguments.seed), &console.context)?
    };
    Ok(console::print(&InputFile::from_cases(puzzle, cases).source.text()[..])?)
}

pub fn checked_order(puzzle: &dyn Puzzle, order: Option<u64>) -> Result<Option<u8>> {
    let Some(order) = order else { return Ok(None) };
    let most = puzzle.most_order().context("--order is for domino only")?;
    ensure!((1..=most.into()).contains(&order), "--order goes from 1 to {most}");
    Ok(Some(order as u8))
}
