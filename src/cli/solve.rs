//! `tilescope solve`

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use anyhow::{Result, anyhow};
use serde_json::{Map, Value, json};

use super::args::{Solve, Wanted};
use super::console::{self, Console};
use super::exit::Exit;
use crate::puzzle::{InputFile, Outcome, UndecidedCase};
use crate::search::{SearchProgress, SolveContext, Stopped, Undecided, saturating_u64};

/// Cases solved between writes, which bounds the output held in memory.
const BATCH: usize = 1 << 14;

pub fn run(arguments: &Solve, console: &Console) -> Result<Exit> {
    let file = console.read_input(&arguments.file)?;
    let cases = console::chosen_cases(&file, arguments.case)?;
    let undecided = match arguments.solutions {
        Some(wanted) => list_solutions(&file, cases, wanted, &console.context)?,
        None => print_answers(&file, cases, arguments.json, &console.context)?,
    };
    console.say_undecided(&undecided);
    Ok(if undecided.is_empty() { Exit::Ok } else { Exit::Failed })
}

fn print_answers(
    file: &InputFile,
    cases: Range<usize>,
    is_json: bool,
    context: &SolveContext,
) -> Result<Vec<UndecidedCase>> {
    let write = |index: usize, out: &mut Vec<u8>| {
        let (case, start) = (file.case(index), out.len());
        let written = context.within_limit(|context| match is_json {
            true => case
                .outcome(context)
                .map(|outcome| out.extend(format!("{}\n", summary(file, index, &outcome)).bytes())),
            false => case.write_output(index + 1, context, out),
        })?;
        let Err(why) = written else { return Ok(None) };
        out.truncate(start);
        out.extend(match is_json {
            true => format!("{}\n", undecided_summary(file, index, why)).into_bytes(),
            false => file.puzzle.undecided_output(index + 1).into_bytes(),
        });
        Ok(Some(UndecidedCase { index, why }))
    };
    let mut undecided = Vec::new();
    for start in cases.clone().step_by(BATCH) {
        let blocks = context.map_blocks(start..cases.end.min(start + BATCH), |block| {
            let mut out = Vec::with_capacity(16 * block.len());
            let undecided = block.filter_map(|index| write(index, &mut out).transpose());
            undecided.collect::<Result<Vec<_>, _>>().map(|undecided| (out, undecided))
        })?;
        let (outputs, more): (Vec<_>, Vec<_>) = blocks.into_iter().unzip();
        console::print(outputs.concat())?;
        undecided.extend(more.concat());
    }
    Ok(undecided)
}

fn undecided_summary(file: &InputFile, index: usize, why: Undecided) -> Value {
    json!({ "case": index + 1, "puzzle": file.puzzle.name(), "undecided": true, "reason": why.to_string() })
}

fn summary(file: &InputFile, index: usize, outcome: &Outcome) -> Value {
    let mut fields = Map::new();
    fields.insert("case".into(), (index + 1).into());
    fields.insert("puzzle".into(), file.puzzle.name().into());
    if let Value::Object(answer) = file.case(index).answer_json(&outcome.answer()) {
        fields.extend(answer);
    }
    if let Outcome::Unsolvable(reason) = outcome {
        fields.insert("reason".into(), reason.as_str().into());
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
    if matches!(wanted, Wanted::All) && file.puzzle.find_all_may_refuse() {
        // A refusal must come before the first line of output.
        for index in cases.clone() {
            if let Ok((Err(why), _)) = solve(index)? {
                return Err(refusal(index, why));
            }
        }
    }
    let (mut out, mut undecided) =
        (BufWriter::with_capacity(1 << 16, io::stdout().lock()), Vec::new());
    for index in cases {
        let (length, mut outcome) = match solve(index)? {
            Ok((length, outcome)) => (length.map_err(|why| refusal(index, why))?, outcome),
            Err(why) => {
                writeln!(out, "{}", undecided_summary(file, index, why))?;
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
