//! `tilescope show`

use anyhow::{Result, ensure};

use super::args::Show;
use super::console::{self, Session};
use crate::judge::{Exhibit, Replies, Strictness};
use crate::render::{svg, to_ascii};
use crate::scene::Colouring;
use crate::text::{counted, path_name};

pub fn run(arguments: &Show, session: &Session) -> Result<()> {
    let file = session.read_input(&arguments.file)?;
    let index = console::chosen_cases(&file, Some(arguments.case))?.start;
    let (case, engine) = (file.case(index), &session.engine);
    let mut evidence = case.evidence(engine)?;
    let wanted = arguments.solution.map_or(0, |number| number.get() - 1);
    let mut exhibit = Exhibit::solution(case, &mut evidence, wanted, None, engine)?;
    let known = counted(exhibit.extent.known, "solution");
    let number = wanted + 1;
    ensure!(
        exhibit.solution.unwrap_or(0) == wanted,
        "there is no solution {number}: case {} has {known}",
        index + 1
    );

    if let Some(path) = &arguments.output {
        let replies =
            Replies::read(&file, session.read_output(path, &arguments.file)?, Strictness::Lenient);
        exhibit = Exhibit::verdict(&file, index, &replies, evidence.answer(), exhibit);
    }
    // A picture is for sharing, and the folder is nobody else's business.
    let name = arguments.file.file_name().filter(|&name| name != "-");
    let name = name.map_or_else(|| file.source.name().to_owned(), path_name);
    let mut title = format!("{name}, case {}: {}", index + 1, case.describe(evidence.answer()));
    if exhibit.solution.is_some() {
        title += &format!(", solution {number}");
    }
    let scene = exhibit.film.finished(if arguments.own_colors {
        Colouring::Own
    } else {
        Colouring::ByPiece
    });
    if arguments.svg {
        return Ok(console::print(svg::document(&title, &scene))?);
    }
    let title = if session.theme().ascii { title.chars().map(to_ascii).collect() } else { title };
    session.print_line(title)?;
    Ok(session.print_scene(&scene)?)
}
