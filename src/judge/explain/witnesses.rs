//! Finding a solution that a program misses, invents or repeats on one case.

use anyhow::Result;
use num_traits::Zero;

use super::evidence::Observation;
use super::reduce::fewest_that_fail;
use super::trial::Tester;
use crate::contract::{Cause, ChangedRule, PieceSets, Witness, WitnessRole};
use crate::scene::Tone;
use crate::search::{Count, SolveContext};
use crate::text::{counted, listed};

/// The run cost allowed for removing pieces.
const BUDGET: usize = 80;

/// A witness to the wrong answer `seen`, by the cheapest means that gives one.
pub fn find_witness(
    seen: &Observation,
    rule: Option<&dyn ChangedRule>,
    tester: Option<&Tester<'_>>,
    context: &SolveContext,
) -> Result<Option<Witness>> {
    // The verdict already says what is wrong with an illegal picture.
    if let Some(picture) = &seen.picture {
        return Ok(Some(picture.witness()));
    }
    let case = seen.case();
    let rule = rule.filter(|rule| rule.is_quick(case, &seen.right));
    let without_runs = context.within_limit(|context| {
        let mut witness = None;
        // Use the rule only if it predicts the program's answer to this case.
        if let Some(rule) = rule
            && rule.predict(case, &seen.right, context)?.as_ref() == Some(&seen.claimed)
        {
            witness = rule.witness(case, context)?;
        }
        // A program that answers 0 misses every solution, unless its count overflowed.
        let overflows = rule.is_some_and(|rule| rule.describe().0 == Cause::Overflow);
        if witness.is_none() && seen.claimed.is_zero() && !overflows {
            witness = case.missed(0, context)?;
        }
        Ok(witness)
    })?;
    let witness = match (without_runs.ok().flatten(), case.piece_sets().zip(tester)) {
        (None, Some((sets, tester))) => find_set(sets, tester)?,
        (witness, _) => witness,
    };
    let spec = seen.file.puzzle.spec();
    let all_missed = Some(&seen.right).filter(|_| seen.claimed.is_zero() && spec.output.is_count);
    Ok(witness.map(|witness| introduced(witness, all_missed, spec.solution_noun)))
}

/// Starts the witness's caption with a line such as `It invents 10 covers, such as this one.`
/// `count` is the number of solutions with the same role, if known.
pub fn introduced(mut witness: Witness, count: Option<&Count>, noun: &str) -> Witness {
    let which = match count {
        Some(count) if *count > 1_u8.into() => format!("{}, such as", counted(count, noun)),
        Some(_) => format!("one {noun}:"),
        None => format!("a {noun}:"),
    };
    let pieces = match &witness.pieces[..] {
        [] => "this one".to_owned(),
        pieces => format!("pieces {}", listed(pieces.iter().map(|piece| piece + 1))),
    };
    let line = format!("It {} {which} {pieces}.", witness.role.verb());
    witness.scene.caption.insert(0, Tone::Headline.caption(line));
    witness
}

/// Removes pieces while the answer stays wrong, to isolate one set that the program miscounts.
fn find_set(sets: &dyn PieceSets, tester: &Tester<'_>) -> Result<Option<Witness>> {
    let wrong_answer = |kept: &[usize]| -> Result<Option<Observation>> {
        let trial = tester.run(&[sets.with_only(kept)])?;
        Ok(trial.observations.into_iter().find(|seen| seen.is_wrong))
    };
    // If the answer is wrong even with no usable piece, no particular set is to blame.
    if wrong_answer(&[])?.is_some() {
        return Ok(None);
    }
    let has_budget = tester.budget(BUDGET);
    let is_wrong = |kept: &[usize]| Ok(has_budget() && wrong_answer(kept)?.is_some());
    let kept = fewest_that_fail((0..sets.piece_count()).collect(), 1, is_wrong)?;
    if kept.len() != sets.set_size() || !has_budget() {
        return Ok(None);
    }
    let Some(seen) = wrong_answer(&kept)? else { return Ok(None) };
    let role = match (seen.right.is_zero(), u8::try_from(&seen.claimed)) {
        (false, Ok(0)) => WitnessRole::Missed,
        (false, Ok(2..)) => WitnessRole::Repeated,
        (true, Ok(1..)) => WitnessRole::Invented,
        _ => return Ok(None),
    };
    Ok(Some(sets.draw_set(&kept, role, tester.context)?))
}
