//! `tilescope extract`

use anyhow::{Result, bail};

use super::console::{self, Console};
use super::solving_args::Extract;
use crate::text::counted;

pub fn run(arguments: &Extract, console: &Console) -> Result<()> {
    let file = console.read_input(&arguments.file)?;
    let cases = console::chosen_cases(&file, arguments.case)?;
    if cases.len() != 1 {
        bail!(
            "{} has {}: choose one with --case N",
            file.source.name(),
            counted(file.len(), "case")
        );
    }
    Ok(console.print(file.extract(cases.start))?)
}
