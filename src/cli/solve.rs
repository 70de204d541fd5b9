//! `tilescope solve`

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use anyhow::{Result, anyhow, bail};
use serde_json::{Map, Value};

use super::console::{self, Console};
use super::exit::Exit;
use super::solving_args::{Solve, Wanted};
use super::suite;
use crate::contract::{Answer, InputFile, Outcome, UndecidedCase};
use crate::search::{SearchProgress, SolveContext, Stopped, saturating_u64};

/// Cases solved between writes, which bounds the output held in memory.
const BATCH: usize = 1 << 14;

pub fn run(arguments: &Solve, console: &Console) -> Result<Exit> {
    if arguments.write {
        return suite::write_answers(&arguments.paths, console);
    }
    let [path] = &arguments.paths[..] else {
        bail!("solve prints one file's answers; for several, add `--write`")
    };
    let file = console.read_input(path)?;
    let cases = console::chosen_cases(&file, arguments.case)?;
    let undecided = match arguments.solutions {
        Some(wanted) => list_solutions(&file, cases, wanted, &console.context)?,
        None => print_answers(&file, cases, arguments.json, &console.context)?,
    };
    console.say_undecided(&undecided);
    // The process ends here, sooner if it does not free each case first.
    std::mem::forget(file);
    Ok(if undecided.is_empty() { Exit::Ok } else { Exit::Failed })
}

fn print_answers(
    file: &InputFile,
    cases: Range<usize>,
    is_json: bool,
    context: &SolveContext,
) -> Result<Vec<UndecidedCase>> {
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
    let mut undecided = Vec::new();
    for start in cases.clone().step_by(BATCH) {
        let blocks = context.map_blocks(start..cases.end.min(start + BATCH), |block| {
            let mut out = Vec::with_capacity(16 * block.len());
            let mut undecided = Vec::new();
            for index in block {
                if let Answer::Undecided(why) = write(index, &mut out)? {
                    undecided.push(UndecidedCase { index, why });
                }
            }
            Ok((out, undecided))
        })?;
        let (outputs, more): (Vec<_>, Vec<_>) = blocks.into_iter().unzip();
        console::print(outputs.concat())?;
        undecided.extend(more.concat());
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
    context: &SolveContext,
) -> Result<Vec<UndecidedCase>> {
    let solve = |index: usize| {
        context.within_limit(|context| {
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
        for index in cases.clone() {
            if let Ok((Err(why), _)) = solve(index)? {
                return Err(refusal(index, why));
            }
        }
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut undecided = Vec::new();
    for index in cases {
        let (length, mut outcome) = match solve(index)? {
            Ok((length, outcome)) => (length.map_err(|why| refusal(index, why))?, outcome),
            Err(why) => {
                writeln!(out, "{}", summary(file, index, &file.undecided_outcome(index, why)))?;
                undecided.push(UndecidedCase { index, why });
                continue;
            }
        };
        // The list may be far too long for memory, so the object is closed by hand.
        let summary = summary(file, index, &outcome).to_string();
        write!(out, "{},\"solutions\":[", &summary[..summary.len() - 1])?;
        if let Outcome::Solved(_, solutions) = &mut outcome {
            for solution in 0..length {
                write!(
                    out,
                    "{}{}",
                    if solution == 0 { "" } else { "," },
                    solutions.json(&solution.into(), context)?
                )?;
            }
        }
        writeln!(out, "]}}")?;
        out.flush()?;
    }
    out.flush()?;
    Ok(undecided)
}

/// How many solutions to list, or why all of them would be of no use.
fn length_of_list(
    outcome: &mut Outcome,
    wanted: Wanted,
    context: &SolveContext,
) -> Result<Result<u64, String>, Stopped> {
    let Outcome::Solved(_, solutions) = outcome else { return Ok(Ok(0)) };
    let length = match wanted {
        Wanted::First(most) => Ok(solutions.find(&most.into(), context)?.known.min(most.into())),
        Wanted::All => solutions.find_all(context)?,
    };
    Ok(length.map(|length| saturating_u64(&length)))
}
