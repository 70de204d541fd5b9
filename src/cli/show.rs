//! `tilescope show`

use anyhow::{Result, ensure};

use super::args::Show;
use super::console::{self, Console};
use crate::judge::{ParsedOutput, Preview, Strictness};
use crate::puzzle::{InputFile, UndecidedCase};
use crate::render::{document, to_ascii};
use crate::scene::Colouring;
use crate::search::{Count, SearchProgress, SolveContext};
use crate::text::{counted, path_name};

pub fn run(arguments: &Show, console: &Console) -> Result<()> {
    let file = console.read_input(&arguments.file)?;
    let index = console::chosen_cases(&file, Some(arguments.case))?.start;
    let source = arguments.output.as_ref().map(|path| console.read_output(path, &arguments.file));
    let output =
        source.transpose()?.map(|source| ParsedOutput::read(&file, source, Strictness::Lenient));
    let (preview, answer) =
        preview(&file, index, arguments.solution.as_ref(), output.as_ref(), &console.context)?;
    // A picture is for sharing, and the folder is nobody else's business.
    let name = arguments.file.file_name().filter(|&name| name != "-");
    let name = name.map_or_else(|| file.source.name().to_owned(), path_name);
    let mut title = format!("{name}, case {}: {answer}", index + 1);
    if let Some(solution) = &preview.solution {
        title += &format!(", solution {}", solution + 1_u8);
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

/// The solution with this `number`, or the verdict on an `output`; and the case's answer in words.
fn preview(
    file: &InputFile,
    index: usize,
    number: Option<&Count>,
    output: Option<&ParsedOutput>,
    context: &SolveContext,
) -> Result<(Preview, String)> {
    let theirs = || Preview::theirs(file, index, output?, None).filter(|_| number.is_none());
    if let Some(answer) = output.and_then(|output| output.proven(index))
        && let Some(theirs) = theirs()
    {
        return Ok((theirs, file.puzzle.describe(&answer)));
    }
    let wanted = number.map_or(Count::ZERO, |number| number - 1_u8);
    let solved = context.within_limit(|context| {
        let mut outcome = file.case(index).outcome(context)?;
        context.report(SearchProgress::Listing);
        let preview = Preview::solution(file, index, &mut outcome, &wanted, None, context)?;
        Ok((preview, outcome.answer()))
    })?;
    let (mut preview, answer) = match solved {
        Ok(solved) => solved,
        Err(why) => {
            return Ok((theirs().ok_or(UndecidedCase { index, why })?, "UNDECIDED".to_owned()));
        }
    };
    ensure!(
        preview.solution.clone().unwrap_or_default() == wanted,
        "there is no solution {}: case {} has {}",
        wanted + 1_u8,
        index + 1,
        counted(&preview.list.known, "solution")
    );
    if let Some(output) = output {
        preview = Preview::verdict(file, index, output, Some(&answer), preview);
    }
    Ok((preview, file.puzzle.describe(&answer)))
}
