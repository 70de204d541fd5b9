//! The answers and the experiments behind a finding, as panels.

use std::path::Path;
use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::Zero;

use super::evidence::Observation;
use crate::contract::Puzzle;
use crate::scene::{Caption, Importance, Panel, PanelContent, Tone};
use crate::search::{SolveContext, Stopped};
use crate::text::{abridged, path_name};

const MAX_ROWS: usize = 12;

/// A count, or for a verdict whether it is possible.
pub fn short_answer(puzzle: &dyn Puzzle, answer: &BigInt) -> String {
    match (puzzle.spec().output.is_count, answer.is_zero()) {
        (true, _) => abridged(answer, 8),
        (false, true) => "no".to_owned(),
        (false, false) => "yes".to_owned(),
    }
}

/// The first answers that the rule called `cause` was tried on. It gives each of them.
pub fn evidence(
    tried: &[&Observation],
    cause: &str,
    context: &SolveContext,
) -> Result<Panel, Stopped> {
    let mut shown = tried[..tried.len().min(MAX_ROWS)].to_vec();
    shown.sort_by_key(|seen| (seen.file.source.name().len(), seen.file.source.name(), seen.index));
    let is_one_file = shown.iter().all(|seen| Arc::ptr_eq(&seen.file, &shown[0].file));
    let names = ["", "right", "yours", cause];
    let mut rows = vec![Vec::from(names.map(|name| Tone::Quiet.caption(name)))];
    for seen in shown {
        let file = path_name(Path::new(seen.file.source.name()).file_name().unwrap_or_default());
        let name = match (is_one_file, seen.file.len()) {
            (true, _) => format!("case {}", seen.index + 1),
            (false, 1) => file,
            (false, _) => format!("{file} #{}", seen.index + 1),
        };
        let right =
            if seen.is_wrong { seen.case().count(context)?.into() } else { seen.claimed.clone() };
        let claimed = short_answer(&*seen.file.puzzle, &seen.claimed);
        let yours = if seen.is_wrong && seen.picture.is_some() { "illegal" } else { &claimed };
        rows.push(vec![
            Tone::Plain.caption(name),
            Tone::Plain.caption(short_answer(&*seen.file.puzzle, &right)),
            if seen.is_wrong { Tone::Bad } else { Tone::Plain }.caption(yours),
            Tone::Good.caption(format!("{yours} =")),
        ]);
    }
    Ok(Importance::Extra.panel("Evidence", PanelContent::Table(rows)))
}

pub fn experiments(rows: Vec<Vec<Caption>>) -> Panel {
    Importance::Extra.panel("Experiments", PanelContent::Table(rows))
}
