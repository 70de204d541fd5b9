//! `tilescope test`

use anyhow::Result;

use super::args::Test;
use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use super::test_report::TestReport;
use crate::files::{Siblings, inputs_under};
use crate::judge::{Executable, FileResult, FileVerdict, Strictness, TestFile, failure_line};
use crate::text::path_name;

pub fn run(arguments: &Test, console: &Console) -> Result<Exit> {
    let (paths, programs) = (inputs_under(&arguments.paths)?, arguments.run.programs());
    let (strictness, context) = (console::strictness(arguments.strict), &console.context);
    let build = |program| {
        let built = Executable::new(program, &context.cancel);
        built
            .inspect_err(|error| console.say(format_args!("error: {error:#}")))
            .ok()
            .map(|executable| (program, executable))
    };
    let built = Vec::from_iter(programs.iter().filter_map(build));
    if built.is_empty() && !programs.is_empty() {
        return Ok(Exit::Failed);
    }
    let columns = if programs.is_empty() {
        vec![None]
    } else {
        built.iter().map(|&(program, _)| Some(program)).collect()
    };
    let mut report = TestReport::start(arguments, &paths, columns, console)?;

    let (mut siblings, mut gravest) = (Siblings::default(), FileVerdict::Ok);
    for path in &paths {
        let results = match TestFile::open(path, console.input, context) {
            Err(error) => {
                let invalid =
                    |_| FileResult::unjudged(FileVerdict::Invalid, 0, format!("{error:#}"));
                Vec::from_iter((0..built.len().max(1)).map(invalid))
            }
            Ok(file) => {
                let (stored, is_jurys) = match programs.is_empty() {
                    true => siblings
                        .output_for(path)
                        .map_or((None, false), |(path, is_jurys)| (Some(path), is_jurys)),
                    false => (siblings.answer_for(path), true),
                };
                let judged = file.judge_stored(
                    stored.as_deref(),
                    if programs.is_empty() { strictness } else { Strictness::Lenient },
                );
                if let Some((answer, (number, judgement))) =
                    stored.filter(|_| is_jurys).zip(judged.first_failure.as_ref())
                {
                    let failure = failure_line(*number, judgement);
                    console.say(format_args!(
                        "warning: the jury's answer {} disagrees with tilescope: {failure}",
                        path_name(answer)
                    ));
                }
                if programs.is_empty() {
                    vec![judged]
                } else {
                    built.iter().map(|(_, program)| file.run(program, strictness)).collect()
                }
            }
        };
        gravest = results.iter().map(|result| result.verdict).fold(gravest, Ord::max);
        ignoring_closed_pipe(report.add(path, &results))?;
    }
    ignoring_closed_pipe(report.finish())?;
    Ok(if built.len() < programs.len() { Exit::Failed } else { gravest.into() })
}
