//! Running a program on parts and variants of an input that it fails on.

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::evidence::Evidence;
use super::finding::{Finding, UNKNOWN};
use super::listed::{compare_list, has_entries};
use super::tables::{self, short_answer};
use crate::contract::{Case, Claim, InputFile, InputSize, PieceSets, Random, Role, Witness};
use crate::input::Source;
use crate::judge::run::Ending;
use crate::judge::stress::{Tester, Trial};

use crate::scene::{Caption, Scene, Tone};
use crate::search::Count;
use crate::text::listed;

/// No experiment that can be done without starts after this long.
const OPTIONAL_TIME: Duration = Duration::from_secs(30);
/// Rules are held against so many answers to new cases, unless that takes too long.
const NEW_CASES: usize = 80;
const NEW_CASES_TIME: Duration = Duration::from_secs(5);
/// So many earlier cases are tried as the one that leaves something behind.
const MAX_PREDECESSORS: usize = 50;
/// A program is run so many times on one case, to see whether its answer varies.
const REPEATS: usize = 3;
/// Changes are tried until so many have put the program right.
const MAX_LISTED_CHANGES: usize = 3;
/// The table has the case, the changes that put the program right, and then others.
const MAX_TABLE_ROWS: usize = 8;

const LIST_IS_SLOW: &str = "Printing its solutions may be what takes the time. \
    Give it only the case that was wrong, from `tilescope extract`.";

pub struct Experiments<'a> {
    tester: Tester<'a>,
    file: &'a InputFile,
    cases: Vec<Arc<dyn Case>>,
    deadline: Instant,
    runs: Cell<usize>,
    /// Hears how many runs there have been.
    progress: &'a dyn Fn(usize),
}

impl<'a> Experiments<'a> {
    pub fn new(
        tester: Tester<'a>,
        file: &'a InputFile,
        cases: Vec<Arc<dyn Case>>,
        progress: &'a dyn Fn(usize),
    ) -> Self {
        let deadline = Instant::now() + OPTIONAL_TIME;
        Self { tester, file, cases, deadline, runs: Cell::new(0), progress }
    }

    fn run(&self, cases: &[Arc<dyn Case>]) -> Result<Trial> {
        self.runs.set(self.runs.get() + 1);
        (self.progress)(self.runs.get());
        self.tester.trial(cases.to_vec())
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// A finding about the case at `index` as a whole, with its picture.
    fn finding(&self, cause: &'static str, summary: String, index: usize) -> Result<Finding> {
        let mut finding = Finding::new(cause, summary, self.file, index);
        let scene = self.cases[index].draw_input(self.tester.context)?.first_scene();
        let caption = vec![Tone::Headline.caption(format!("This is case {}.", index + 1))];
        finding.input_scene = Some(Scene { caption, panels: Vec::new(), ..scene });
        finding.small_input = Some(self.input_of(&self.cases[index..=index]));
        Ok(finding)
    }

    fn input_of(&self, cases: &[Arc<dyn Case>]) -> String {
        self.file.puzzle.join_cases(&Vec::from_iter(cases.iter().map(|case| case.input_text())))
    }

    /// Finds the case at which a run of the whole file came to this `ending`.
    pub fn find_stop(&self, ending: Ending) -> Result<Finding> {
        let stops = |trial: &Trial| trial.run().failed();
        // The first `passing` cases run to their end, and the first `failing` do not.
        let mut passing = 0;
        let mut failing = self.cases.len();
        while passing + 1 < failing {
            let middle = passing.midpoint(failing);
            if stops(&self.run(&self.cases[..middle])?) {
                failing = middle
            } else {
                passing = middle
            }
        }
        let index = passing;
        let number = index + 1;
        let alone = self.run(&self.cases[index..=index])?;
        if stops(&alone) {
            let what = match alone.run().ending {
                Ending::TimedOut => "uses up its time",
                Ending::OutOfMemory => "uses up its memory",
                Ending::Flooded => "makes it print without end",
                Ending::Crashed(_) | Ending::Finished => "crashes it",
            };
            let summary = match self.cases.len() {
                1 => format!("this input {what}"),
                _ => format!("case {number} {what}, even alone"),
            };
            let mut finding = self.finding("stops", summary, index)?;
            match alone.run().ending {
                Ending::TimedOut if has_entries(&standard_error(&alone)) => {
                    finding.details.push(LIST_IS_SLOW.to_owned())
                }
                _ => finding.quoted = alone.run().lines(true).split_off(1),
            }
            return Ok(finding);
        }
        if ending == Ending::TimedOut && index > 0 {
            let summary = format!(
                "the cases up to {number} take too long together, and that one alone does not"
            );
            return self.finding(UNKNOWN, summary, index);
        }
        if index == 0 || !stops(&self.run(&self.cases[..failing])?) {
            let summary = "it does not fail when it is given the same cases again".to_owned();
            return self.finding(UNKNOWN, summary, index);
        }
        self.carried_state(index, stops)
    }

    /// Runs the wrong case at `index` alone. `None` if it gives the same wrong answer every time.
    pub fn isolate(&self, index: usize) -> Result<Option<Finding>> {
        let is_last_wrong = |trial: &Trial| trial.wrong.contains(&(trial.cases.len() - 1));
        let alone = &self.cases[index..=index];
        let first = self.run(alone)?;
        for _ in 1..REPEATS {
            if answer(&self.run(alone)?) != answer(&first) {
                return self.varies(index).map(Some);
            }
        }
        if !first.failures.is_empty() || first.run().failed() {
            return Ok(None);
        }
        if index > 0 && is_last_wrong(&self.run(&self.cases[..=index])?) {
            return self.carried_state(index, is_last_wrong).map(Some);
        }
        let whole = self.run(&self.cases)?;
        if whole.wrong.contains(&index) {
            let summary = format!("case {} is wrong only if later cases follow it", index + 1);
            return self.finding(UNKNOWN, summary, index).map(Some);
        }
        if *self.file.for_a_program() != *self.input_of(&self.cases).as_bytes() {
            let summary =
                "it is right once the file's spaces and empty lines are tidied".to_owned();
            return self.finding(UNKNOWN, summary, index).map(Some);
        }
        self.varies(index).map(Some)
    }

    fn varies(&self, index: usize) -> Result<Finding> {
        let summary = format!("its answer to case {} changes from run to run", index + 1);
        let mut finding = self.finding("varies", summary, index)?;
        finding.details.push("Look for a variable that is read before it is set.".to_owned());
        Ok(finding)
    }

    /// The case at `index` passes alone, and `fails` after those before it.
    fn carried_state(&self, index: usize, fails: impl Fn(&Trial) -> bool) -> Result<Finding> {
        let mut after = "the cases before it".to_owned();
        let mut cases = self.cases[..=index].to_vec();
        for earlier in (0..index).rev().take(MAX_PREDECESSORS).take_while(|_| self.has_time()) {
            let two = vec![self.cases[earlier].clone(), self.cases[index].clone()];
            if fails(&self.run(&two)?) {
                after = format!("case {}", earlier + 1);
                cases = two;
                break;
            }
        }
        let summary =
            format!("something is left over from {after} when it solves case {}", index + 1);
        let mut finding = self.finding("carried-state", summary, index)?;
        finding.details.push(format!("It passes alone, and fails after {after}."));
        finding.small_input = Some(self.input_of(&cases));
        Ok(finding)
    }

    /// Compares what the program lists on standard error, given only the case at `index`.
    pub fn compare_own_list(&self, index: usize) -> Result<Option<Vec<Finding>>> {
        if self.cases[index].lists().is_none() {
            return Ok(None);
        }
        let trial = self.run(&self.cases[index..=index])?;
        let list = standard_error(&trial);
        // What is not in the list would pass for missed.
        if has_entries(&list) {
            let run = trial.run();
            ensure!(
                !run.are_errors_cut,
                "its standard error is too long; save it, and use --listed"
            );
            ensure!(!run.failed(), "{run}, so its list may be cut short");
        }
        compare_list(self.file, index, &list, self.tester.context)
    }

    /// The program's answers to easier forms of the case at `index`, and to small generated cases.
    pub fn new_evidence(&self, index: usize) -> Result<Evidence> {
        let deadline = Instant::now() + NEW_CASES_TIME;
        let Tester { puzzle, context, .. } = &self.tester;
        let mut evidence = Evidence::default();
        let mut tried = 0;
        let easier =
            self.cases[index].easier_cases(context)?.into_iter().map(|case| Ok(vec![case]));
        let generated = puzzle.stress_inputs(Some(InputSize::Small), Random::new(1), context);
        for cases in easier.chain(generated) {
            if tried >= NEW_CASES || Instant::now() > deadline {
                break;
            }
            let cases = cases?;
            tried += cases.len();
            if cases.iter().all(|case| case.caveat().is_none()) {
                let trial = self.run(&cases)?;
                evidence.add_trial(&trial);
            }
        }
        Ok(evidence)
    }

    /// Makes the wrong case at `index` as small as it can be, and tries the changes to that which
    /// keep its answer. What comes of it is added to the `finding`.
    pub fn narrow_down(&self, finding: &mut Finding, index: usize) -> Result<()> {
        let mut case = self.cases[index].clone();
        let mut name = format!("case {} alone", index + 1);
        let mut equivalents = None;
        if let Some(sets) = self.cases[index].piece_sets() {
            if finding.witness.is_none() && finding.cause == UNKNOWN {
                finding.witness = self.find_set(sets)?;
            }
            let mut kept = finding.witness.as_ref().map_or(Vec::new(), |set| set.pieces.clone());
            kept.dedup();
            if !kept.is_empty() && !self.run(&[sets.with_only(&kept)])?.wrong.is_empty() {
                case = sets.with_only(&kept);
                name = format!("only pieces {}", listed(kept.iter().map(|piece| piece + 1)));
                equivalents = Some(sets.equivalents_with_only(&kept));
            }
        }
        finding.small_input = Some(self.input_of(std::slice::from_ref(&case)));

        let mut rows = vec![self.row(name, &self.run(std::slice::from_ref(&case))?)?];
        let mut cures = Vec::new();
        for equivalent in equivalents.unwrap_or_else(|| case.equivalents()) {
            if cures.len() == MAX_LISTED_CHANGES || !self.has_time() {
                break;
            }
            if equivalent.case.input_text() == case.input_text() {
                continue;
            }
            let trial = self.run(&[equivalent.case])?;
            let row = self.row(format!("… {}", equivalent.change), &trial)?;
            if trial.failure().is_none() {
                cures.push(equivalent.change);
                rows.insert(cures.len(), row);
            } else {
                rows.push(row);
            }
        }
        if !cures.is_empty() {
            let cures = cures.join("; or with ");
            finding.details.insert(0, format!("It gets the case right with {cures}."));
        }
        rows.truncate(MAX_TABLE_ROWS);
        finding.panels.push(tables::experiments(rows));
        Ok(())
    }

    /// An experiment on one case, for the table.
    fn row(&self, name: String, trial: &Trial) -> Result<Vec<Caption>> {
        let puzzle = &*self.file.puzzle;
        let right = short_answer(puzzle, &trial.cases[0].count(self.tester.context)?.into());
        Ok(match (trial.failure(), answer(trial)) {
            (None, _) => {
                vec![Tone::Headline.caption(name), Tone::Good.caption(format!("{right} ✓"))]
            }
            (Some(_), Some(given)) => {
                let given = short_answer(puzzle, &given.into());
                vec![Tone::Plain.caption(name), Tone::Bad.caption(format!("{given} ≠ {right}"))]
            }
            (Some(_), None) => {
                vec![Tone::Plain.caption(name), Tone::Bad.caption(trial.verdict.name())]
            }
        })
    }

    /// Takes pieces away for as long as the program stays wrong, until one set is left.
    fn find_set(&self, sets: &dyn PieceSets) -> Result<Option<Witness>> {
        let mut kept = Vec::from_iter(0..sets.piece_count());
        let mut length = kept.len().div_ceil(2);
        while kept.len() > sets.set_size() && self.has_time() {
            let before = kept.len();
            let mut start = 0;
            while start < kept.len() && self.has_time() {
                let fewer = [&kept[..start], &kept[kept.len().min(start + length)..]].concat();
                if fewer.len() >= sets.set_size()
                    && !self.run(&[sets.with_only(&fewer)])?.wrong.is_empty()
                {
                    kept = fewer;
                } else {
                    start += length;
                }
            }
            if length == 1 && kept.len() == before {
                break;
            }
            length = length.div_ceil(2);
        }
        if kept.len() != sets.set_size() {
            return Ok(None);
        }
        let context = self.tester.context;
        let case = sets.with_only(&kept);
        let is_a_solution = case.count(context)? != Count::ZERO;
        let Some(claimed) = answer(&self.run(&[case])?) else { return Ok(None) };
        let role = match (is_a_solution, u8::try_from(claimed).unwrap_or(u8::MAX)) {
            (true, 0) => Role::Missed,
            (true, 2..) => Role::Repeated,
            (false, 1..) => Role::Invented,
            _ => return Ok(None),
        };
        // If it is wrong without one of these pieces too, its mistake is about some other set.
        for left_out in 0..kept.len() {
            let others = [&kept[..left_out], &kept[left_out + 1..]].concat();
            if !self.run(&[sets.with_only(&others)])?.wrong.is_empty() {
                return Ok(None);
            }
        }
        Ok(Some(sets.draw_set(&kept, role, context)?))
    }
}

fn standard_error(trial: &Trial) -> Source {
    Source::new("<stderr>", trial.run().errors.join("\n") + "\n")
}

/// The answer to the first case. Any legal picture counts as the same answer.
fn answer(trial: &Trial) -> Option<Count> {
    match trial.submission.claim(0) {
        Claim::Answer(count) => Some(count.clone()),
        Claim::Proven(_) => Some(1_u8.into()),
        _ => None,
    }
}
