//! `tilescope solve`

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use anyhow::{Result, bail};
use serde_json::{Map, Value};

use super::args::{Solve, Wanted};
use super::console::{self, Console};
use crate::puzzle::{InputFile, Outcome};
use crate::search::{SolveContext, Stopped, saturating_u64};

/// Cases solved between writes, which bounds the output held in memory.
const BATCH: usize = 1 << 14;

pub fn run(arguments: &Solve, console: &Console) -> Result<()> {
    let file = console.read_input(&arguments.file)?;
    let cases = console::chosen_cases(&file, arguments.case)?;
    if let Some(wanted) = arguments.solutions {
        return list_solutions(&file, cases, wanted, &console.context);
    }
    let context = &console.context;
    for start in cases.clone().step_by(BATCH) {
        let blocks = context.map_blocks(start..cases.end.min(start + BATCH), |block| {
            let mut out = Vec::with_capacity(16 * block.len());
            for index in block {
                if arguments.json {
                    let summary = summary(&file, index, &file.case(index).outcome(context)?);
                    out.extend(format!("{summary}\n").bytes());
                } else {
                    file.case(index).write_output(index + 1, context, &mut out)?;
                }
            }
            Ok(out)
        })?;
        console::print(blocks.concat())?;
    }
    Ok(())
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
) -> Result<()> {
    if matches!(wanted, Wanted::All) && file.puzzle.find_all_may_refuse() {
        // A refusal must come before the first line of output.
        for index in cases.clone() {
            length_of_list(&mut file.case(index).outcome(context)?, index, wanted, context)?;
        }
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for index in cases {
        let mut outcome = file.case(index).outcome(context)?;
        let length = length_of_list(&mut outcome, index, wanted, context)?;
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
    Ok(())
}

fn length_of_list(
    outcome: &mut Outcome,
    index: usize,
    wanted: Wanted,
    context: &SolveContext,
) -> Result<u64> {
    let Outcome::Solved(_, solutions) = outcome else { return Ok(0) };
    let reached: Result<_, Stopped> = match wanted {
        Wanted::First(most) => {
            solutions.find(&most.into(), context).map(|list| Ok(list.known.min(most.into())))
        }
        Wanted::All => solutions.find_all(context),
    };
    match reached? {
        Ok(length) => Ok(saturating_u64(&length)),
        Err(why) => bail!(
            "case {}: the whole list is too long to be of use: {why}; \
             ask for `--solutions N` instead of `all`",
            index + 1
        ),
    }
}
