//! `tilescope solve`

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow, bail};
use serde_json::{Map, Value};

use super::answer_files;
use super::console::{self, Console};
use super::exit::Exit;
use super::ordered_output::OrderedOutput;
use super::solving_args::{SolveArgs, Wanted};
use crate::contract::{Answer, InputFile, Outcome, UndecidedCase};
use crate::search::{SearchProgress, SolveContext, Stopped, saturating_u64};
use crate::text::grouped;

/// The most cases that are solved between two writes, which bounds the output held in memory.
const BATCH: usize = 1 << 14;

pub fn run(arguments: &SolveArgs, console: &Console) -> Result<Exit> {
    if arguments.write {
        return answer_files::write_answers(&arguments.paths, console);
    }
    let [path] = &arguments.paths[..] else {
        bail!("solve prints one file's answers; for several, add `--write`")
    };
    let file = console.read_input(path)?;
    let cases = console::chosen_cases(&file, arguments.case)?;
    let undecided = match arguments.solutions {
        Some(wanted) => list_solutions(&file, cases, wanted, console)?,
        None => print_answers(&file, cases, arguments.json, console)?,
    };
    console.say_undecided(&undecided);
    // The process is about to exit, so skip the time that freeing every case would take.
    std::mem::forget(file);
    Ok(if undecided.is_empty() { Exit::Ok } else { Exit::Failed })
}

fn print_answers(
    file: &InputFile,
    cases: Range<usize>,
    is_json: bool,
    console: &Console,
) -> Result<Vec<UndecidedCase>> {
    let context = &console.context;
    context.expect_cases(cases.len());
    let write = |index: usize, out: &mut Vec<u8>| -> Result<Answer, Stopped> {
        if is_json {
            let outcome = file.outcome(index, context)?;
            out.extend(format!("{}\n", summary(file, index, &outcome)).bytes());
            return Ok(outcome.answer());
        }
        let answer = file.answer(index, context)?;
        file.write_output(index, &answer, context, out)?;
        Ok(answer)
    };
    let output = Mutex::new(OrderedOutput::new(cases.start, console));
    let output = || output.lock().unwrap_or_else(PoisonError::into_inner);
    let mut undecided = Vec::new();
    for start in cases.clone().step_by(BATCH) {
        let blocks = context.map_blocks(start..cases.end.min(start + BATCH), |block| {
            let mut out = Vec::with_capacity(16 * block.len());
            let mut undecided = Vec::new();
            for index in block.clone() {
                if let Answer::Undecided(why) = write(index, &mut out)? {
                    undecided.push(UndecidedCase { index, why });
                }
            }
            output().add(block, out);
            Ok(undecided)
        });
        output().flush()?;
        undecided.extend(blocks?.concat());
    }
    Ok(undecided)
}

fn summary(file: &InputFile, index: usize, outcome: &Outcome) -> Value {
    let answer = file.case(index).answer_json(&outcome.answer());
    let answer = answer.as_object().cloned().unwrap_or_default();
    let mut fields = Map::new();
    fields.insert("case".into(), (index + 1).into());
    fields.insert("puzzle".into(), file.puzzle.spec().name.into());
    match outcome {
        Outcome::Solved(..) => fields.extend(answer),
        Outcome::Unsolvable(reason) => {
            fields.extend(answer);
            fields.insert("reason".into(), reason.as_str().into());
        }
        Outcome::Undecided(why, _) => {
            fields.insert("undecided".into(), true.into());
            fields.insert("reason".into(), why.to_string().into());
            fields.extend(answer);
        }
    }
    fields.into()
}

fn list_solutions(
    file: &InputFile,
    cases: Range<usize>,
    wanted: Wanted,
    console: &Console,
) -> Result<Vec<UndecidedCase>> {
    let context = &console.context;
    let solve = |index: usize| {
        context.search_case(index, |context| {
            let mut outcome = file.case(index).outcome(context)?;
            context.report(SearchProgress::Listing);
            Ok((length_of_list(&mut outcome, wanted, context)?, outcome))
        })
    };
    let refusal = |index: usize, why: String| {
        anyhow!(
            "case {}: the whole list is too long to be of use: {why}; \
             ask for `--solutions N` instead of `all`",
            index + 1
        )
    };
    if matches!(wanted, Wanted::All) && file.puzzle.spec().may_refuse_whole_list {
        // A refusal must come before the first line of output.
        context.expect_cases(cases.len());
        for index in cases.clone() {
            if let Ok((Err(why), _)) = solve(index)? {
                return Err(refusal(index, why));
            }
        }
    }
    let mut undecided = Vec::new();
    context.expect_cases(cases.len());
    for index in cases {
        let (length, mut outcome) = match solve(index)? {
            Ok((length, outcome)) => (length.map_err(|why| refusal(index, why))?, outcome),
            Err(why) => {
                let outcome = file.undecided_outcome(index, why);
                console.print(format!("{}\n", summary(file, index, &outcome)))?;
                undecided.push(UndecidedCase { index, why });
                continue;
            }
        };
        let mut summary = summary(file, index, &outcome);
        if length.is_cut {
            summary["list_is_cut"] = true.into();
        }
        console.progress.hidden(|| print_list(&summary, &mut outcome, length.listed, context))?;
        if length.is_cut {
            let (number, most) = (index + 1, grouped(length.listed));
            console.say(format_args!(
                "note: case {number}: the list stops at {most} solutions, and there may be more"
            ));
        }
    }
    Ok(undecided)
}

fn print_list(
    summary: &Value,
    outcome: &mut Outcome,
    length: u64,
    context: &SolveContext,
) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    // The list may be far too long for memory, so the object is closed by hand.
    let summary = summary.to_string();
    write!(out, "{},\"solutions\":[", &summary[..summary.len() - 1])?;
    if let Outcome::Solved(_, solutions) = outcome {
        for solution in 0..length {
            let comma = if solution == 0 { "" } else { "," };
            write!(out, "{comma}{}", solutions.json(&solution.into(), context)?)?;
        }
    }
    writeln!(out, "]}}")?;
    Ok(out.flush()?)
}

#[derive(Default)]
struct Length {
    listed: u64,
    /// Whether the list is shorter than requested although more solutions may exist.
    is_cut: bool,
}

/// How many solutions to list. The inner error says why `all` is refused.
fn length_of_list(
    outcome: &mut Outcome,
    wanted: Wanted,
    context: &SolveContext,
) -> Result<Result<Length, String>, Stopped> {
    let Outcome::Solved(_, solutions) = outcome else { return Ok(Ok(Length::default())) };
    Ok(match wanted {
        Wanted::First(most) => {
            let list = solutions.find(&most.into(), context)?;
            let known = saturating_u64(&list.known);
            Ok(Length { listed: known.min(most), is_cut: list.more && known < most })
        }
        Wanted::All => solutions
            .find_all(context)?
            .map(|all| Length { listed: saturating_u64(&all), is_cut: false }),
    })
}
