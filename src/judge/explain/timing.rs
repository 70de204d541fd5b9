//! Measuring a program that times out.
//!
//! Short runs look for a smaller input that is slow, and a full run shows whether it times out. The
//! time allowed for each step is in `time_budget.rs`.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{iter, slice};

use anyhow::Result;

use super::finding::AnswerCount;
use super::growth::{Growth, Timing};
use super::slowness::{SlowCase, Slowness};
use super::time_budget::{MEASURING, NEW_CASES_END, OWN_INPUT_END, SIMPLE_CASES_END};
use super::trial::{SharedCases, Tester, Trial};
use crate::contract::Case;

/// The fraction of the timeout that a short run gets, on top of an allowance for start-up.
const SHORT_RUN: f64 = 0.1;
/// Like `SHORT_RUN`, for a run that only finds which half has the slow case.
const HALVING_RUN: f64 = 0.025;
/// The input for the full run is chosen to take this many timeouts.
const MARGIN: f64 = 1.5;
const SIMPLE_CASES: usize = 8;

/// An input that may be too slow.
enum SlowInput {
    New(Arc<dyn Case>),
    /// A prefix of the user's input, with this many cases or pieces.
    Start(usize),
    /// A range of the user's cases.
    Cases(Range<usize>),
}

pub struct Measurement {
    pub slowness: Slowness,
    /// The smallest input found that times out.
    pub smallest: Trial,
    /// What is left of the budget.
    pub time_left: Duration,
}

/// `given` is the user's own run, and `finished` counts the user's other files.
pub fn measure(tester: &Tester<'_>, given: Trial, finished: AnswerCount) -> Result<Measurement> {
    let mut timer = Timer {
        tester,
        cases: given.cases.clone(),
        start: Instant::now(),
        trivial_time: Duration::ZERO,
        slowness: Slowness { finished, ..Slowness::default() },
    };
    let smallest = timer.find_smallest()?.unwrap_or(given);
    let time_left = timer.time_until(MEASURING);
    Ok(Measurement { slowness: timer.slowness, smallest, time_left })
}

struct Timer<'a> {
    tester: &'a Tester<'a>,
    /// The user's cases.
    cases: SharedCases,
    start: Instant,
    trivial_time: Duration,
    slowness: Slowness,
}

impl Timer<'_> {
    fn find_smallest(&mut self) -> Result<Option<Trial>> {
        let like = self.cases[0].clone();
        let mut simple_cases = like.simplest_cases(self.tester.context).take(SIMPLE_CASES);
        if let Some(case) = simple_cases.next() {
            let trial = self.run(&[case], self.timeouts(1.0))?;
            let Some(time) = trial.time() else {
                // Even the simplest input times out. Try others, to see whether all inputs do.
                self.first_slow(simple_cases, 1.0 + SIMPLE_CASES_END)?;
                return Ok(Some(trial));
            };
            self.trivial_time = time;
            self.slowness.slow_start = Some(time).filter(|&time| time > self.timeouts(SHORT_RUN));
        }
        let simple_case = self.first_slow(simple_cases, SIMPLE_CASES_END)?.map(SlowInput::New);
        let slow_cases = self.time_own_input()?.map(SlowInput::Cases);
        self.time_new_cases(&*like)?;

        let mut candidates = simple_case.into_iter().chain(slow_cases);
        let mut has_time = self.trivial_time < self.timeouts(NEW_CASES_END);
        while has_time && let Some(candidate) = candidates.next().or_else(|| self.longer_start()) {
            let trial = self.run_in_full(candidate)?;
            if trial.time().is_none() {
                return Ok(Some(trial));
            }
            // After a crash there is no new time to choose the next input by.
            has_time = !trial.failed_before_timeout() && !self.time_until(NEW_CASES_END).is_zero();
        }
        Ok(None)
    }

    /// Runs each case alone until the deadline `end`, and returns the first slow one.
    fn first_slow(
        &mut self,
        cases: impl Iterator<Item = Arc<dyn Case>>,
        end: f64,
    ) -> Result<Option<Arc<dyn Case>>> {
        for case in cases {
            if self.time_until(end).is_zero() {
                break;
            }
            if self.run(slice::from_ref(&case), self.run_limit(SHORT_RUN))?.time().is_none() {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// Times growing prefixes of the user's cases, or of a single case's pieces. If the time jumps,
    /// returns the cases responsible.
    fn time_own_input(&mut self) -> Result<Option<Range<usize>>> {
        let (unit, least, all) = match (&self.cases[..], self.cases[0].piece_sets()) {
            ([_], Some(sets)) => ("pieces", sets.min_pieces(), sets.piece_count()),
            ([_], None) => return Ok(None),
            (cases, _) => ("cases", 1, cases.len()),
        };
        let mut growth = Growth::new("from the start of this input".to_owned(), unit);
        growth.add(Timing::new(all, None, self.timeouts(1.0)));
        let sizes = iter::successors(Some(least), |size| Some((size * 8).div_ceil(5)));
        for size in sizes.take_while(|&size| size < all) {
            if !self.add_run(&mut growth, size, &self.start_of_input(size), OWN_INPUT_END)? {
                break;
            }
        }
        let leap = growth.leap().filter(|_| self.cases.len() > 1);
        self.slowness.own_growth = Some(growth);
        leap.map(|suspects| self.halve(suspects)).transpose()
    }

    /// Bisects `suspects` for the slow case, until the step's deadline.
    fn halve(&mut self, mut suspects: Range<usize>) -> Result<Range<usize>> {
        let limit = self.run_limit(HALVING_RUN);
        while suspects.len() > 1 && limit < self.time_until(OWN_INPUT_END) {
            let middle = suspects.start.midpoint(suspects.end);
            let first_half = self.cases[suspects.start..middle].to_vec();
            match self.run(&first_half, limit)?.time() {
                Some(_) => suspects.start = middle,
                None => suspects.end = middle,
            }
        }
        Ok(suspects)
    }

    fn longer_start(&self) -> Option<SlowInput> {
        let size = self.slowness.own_growth.as_ref()?.size_to_try(self.timeouts(MARGIN))?;
        let least = self.cases[0].piece_sets().map_or(1, |sets| sets.min_pieces());
        (size >= least).then_some(SlowInput::Start(size))
    }

    fn time_new_cases(&mut self, like: &dyn Case) -> Result<()> {
        let Some(scale) = like.scale(self.tester.context) else { return Ok(()) };
        let mut growth = Growth::new(scale.title, scale.unit);
        for (size, case) in scale.cases {
            if !self.add_run(&mut growth, size, &[case], NEW_CASES_END)? {
                break;
            }
        }
        self.slowness.new_growth = growth.has_finished_run().then_some(growth);
        Ok(())
    }

    /// Runs `candidate` with the full timeout, and records the result in `slowness`.
    fn run_in_full(&mut self, candidate: SlowInput) -> Result<Trial> {
        let cases = match &candidate {
            SlowInput::New(case) => vec![case.clone()],
            SlowInput::Start(size) => self.start_of_input(*size),
            SlowInput::Cases(range) => self.cases[range.clone()].to_vec(),
        };
        let timeout = self.timeouts(1.0);
        let trial = self.run(&cases, timeout)?;
        if trial.failed_before_timeout() {
            return Ok(trial);
        }
        let time = trial.time();
        if let SlowInput::Start(size) | SlowInput::Cases(Range { start: 0, end: size }) = candidate
            && let Some(growth) = &mut self.slowness.own_growth
        {
            growth.add(Timing::new(size, time, timeout));
        }
        if let SlowInput::Cases(Range { start: index, end }) = candidate
            && end == index + 1
        {
            let text = String::from_utf8_lossy(trial.file.source.text()).into_owned();
            let slow_time = time.filter(|&time| time > self.run_limit(HALVING_RUN));
            self.slowness.slow_case = slow_time.map(|time| SlowCase { index, time, text });
            self.slowness.stopping_case = time.is_none().then_some(index);
        }
        Ok(trial)
    }

    /// The user's first `size` cases, or the only case with its first `size` pieces.
    fn start_of_input(&self, size: usize) -> SharedCases {
        match (&self.cases[..], self.cases[0].piece_sets()) {
            ([_], Some(sets)) => vec![sets.with_first(size)],
            (cases, _) => cases[..size].to_vec(),
        }
    }

    /// Adds a run to `growth`, and returns whether it finished. It gets half of the time that is
    /// left until `end`, and at least enough to outlast the run before it.
    fn add_run(
        &mut self,
        growth: &mut Growth,
        size: usize,
        cases: &[Arc<dyn Case>],
        end: f64,
    ) -> Result<bool> {
        let left = self.time_until(end);
        let last = growth.last_time().unwrap_or(self.trivial_time);
        let least = last.mul_f64(1.5) + self.timeouts(HALVING_RUN);
        if left < least {
            return Ok(false);
        }
        let limit = least.max(left / 2);
        let trial = self.run(cases, limit)?;
        if trial.failed_before_timeout() {
            return Ok(false);
        }
        let time = trial.time();
        growth.add(Timing::new(size, time, limit));
        Ok(time.is_some())
    }

    fn run(&mut self, cases: &[Arc<dyn Case>], limit: Duration) -> Result<Trial> {
        self.tester.timeout.set(limit);
        let trial = self.tester.run(cases)?;
        if trial.time().is_some() {
            self.slowness.finished.all += 1;
            self.slowness.finished.wrong += usize::from(!trial.has_passed());
        }
        Ok(trial)
    }

    /// The time left until `end`, which is measured in timeouts from the start.
    fn time_until(&self, end: f64) -> Duration {
        self.timeouts(end).saturating_sub(self.start.elapsed())
    }

    fn timeouts(&self, count: f64) -> Duration {
        self.tester.program.timeout().mul_f64(count)
    }

    /// The time limit for a run: `part` of the timeout, plus an allowance for start-up.
    fn run_limit(&self, part: f64) -> Duration {
        (self.timeouts(part) + 2 * self.trivial_time).min(self.timeouts(1.0))
    }
}
