//! `tilescope show`

use anyhow::{Result, ensure};

use super::args::Show;
use super::console::{self, Console};
use crate::judge::{ParsedOutput, Preview, Strictness};
use crate::puzzle::UndecidedCase;
use crate::render::{document, to_ascii};
use crate::scene::Colouring;
use crate::search::Count;
use crate::text::{counted, path_name};

pub fn run(arguments: &Show, console: &Console) -> Result<()> {
    let file = console.read_input(&arguments.file)?;
    let index = console::chosen_cases(&file, Some(arguments.case))?.start;
    let (case, context) = (file.case(index), &console.context);
    let wanted = arguments.solution.as_ref().map_or(Count::ZERO, |number| number - 1_u8);
    let solved = context.within_limit(|context| {
        let mut outcome = case.outcome(context)?;
        Ok((Preview::solution(&file, index, &mut outcome, &wanted, None, context)?, outcome))
    })?;
    let (mut preview, outcome) = solved.map_err(|why| UndecidedCase { index, why })?;
    let known = counted(&preview.list.known, "solution");
    let number = &wanted + 1_u8;
    ensure!(
        preview.solution.clone().unwrap_or_default() == wanted,
        "there is no solution {number}: case {} has {known}",
        index + 1
    );

    if let Some(path) = &arguments.output {
        let parsed_output = ParsedOutput::read(
            &file,
            console.read_output(path, &arguments.file)?,
            Strictness::Lenient,
        );
        preview = Preview::verdict(&file, index, &parsed_output, &outcome.answer(), preview);
    }
    // A picture is for sharing, and the folder is nobody else's business.
    let name = arguments.file.file_name().filter(|&name| name != "-");
    let name = name.map_or_else(|| file.source.name().to_owned(), path_name);
    let mut title =
        format!("{name}, case {}: {}", index + 1, file.puzzle.describe(&outcome.answer()));
    if preview.solution.is_some() {
        title += &format!(", solution {number}");
    }
    let scene = preview.animation.finished(if arguments.own_colors {
        Colouring::Own
    } else {
        Colouring::ByPiece
    });
    if arguments.svg {
        return Ok(console::print(document(&title, &scene))?);
    }
    let title = if console.theme().ascii { title.chars().map(to_ascii).collect() } else { title };
    console.print_line(title)?;
    Ok(console.print_scene(&scene)?)
}
