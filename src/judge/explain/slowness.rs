//! The measurements of a program that times out, in words and as JSON.

use std::time::Duration;

use serde_json::{Value, json};

use super::finding::{AnswerCount, Finding};
use super::growth::Growth;
use crate::contract::Cause;
use crate::scene::{Caption, Tone};

#[derive(Default)]
pub struct Slowness {
    /// How many inputs the program finished, and how many of those it failed.
    pub finished: AnswerCount,
    /// The index of a user's case that times out when run alone.
    pub stopping_case: Option<usize>,
    /// A case that is slow when run alone, but within the timeout.
    pub slow_case: Option<SlowCase>,
    /// The time for a trivial input, if that is long.
    pub slow_start: Option<Duration>,
    /// The times on growing prefixes of the user's input.
    pub own_growth: Option<Growth>,
    pub new_growth: Option<Growth>,
}

pub struct SlowCase {
    pub index: usize,
    pub time: Duration,
    /// An input of just this case.
    pub text: String,
}

/// The finding for a timeout, worded to suit both a slow program and an endless loop.
pub fn finding_of_timeout(finished: AnswerCount) -> Finding {
    let AnswerCount { all, wrong } = finished;
    let start = "it runs out of time on some inputs";
    match (all, wrong) {
        (0, _) => Finding::new(Cause::Stops, "it finished no input that it was tried on"),
        (_, 0) => Finding::new(
            Cause::TooSlow,
            format!("{start}, but is right on the {all} that it finished"),
        ),
        _ => Finding::new(
            Cause::Stops,
            format!("{start}, and fails {wrong} of the {all} that it finished"),
        ),
    }
}

impl Slowness {
    /// The timing tables, each after an empty line, with any estimate below its table.
    pub fn captions(&self) -> Vec<Caption> {
        let table = |growth: &Growth| [vec![Tone::Plain.caption("")], growth.table()].concat();
        let slow_start = self.slow_start.map(|time| {
            Tone::Plain.caption(format!("Even a trivial input takes {:.3} s.", time.as_secs_f64()))
        });
        let mut captions: Vec<_> = slow_start.into_iter().collect();
        captions.extend(
            self.own_growth.iter().filter(|growth| growth.has_finished_run()).flat_map(table),
        );
        let estimate = self.own_growth.as_ref().and_then(Growth::estimate);
        captions.extend(estimate.map(|estimate| Tone::Guess.caption(estimate.sentence())));
        captions.extend(self.new_growth.iter().flat_map(table));
        captions
    }

    pub fn add_json(&self, object: &mut Value) {
        object["finished"] = self.finished.all.into();
        object["right"] = (self.finished.all - self.finished.wrong).into();
        object["growth"] =
            self.own_growth.iter().chain(&self.new_growth).map(Growth::json).collect();
        if let Some(estimate) = self.own_growth.as_ref().and_then(Growth::estimate) {
            object["estimated_seconds"] =
                json!(estimate.seconds.map(|seconds| (seconds * 10.0).round() / 10.0));
        }
        if let Some(case) = &self.slow_case {
            object["slow_input"] = case.text.clone().into();
        }
    }
}

impl SlowCase {
    pub fn sentence(&self) -> String {
        let (number, seconds) = (self.index + 1, self.time.as_secs_f64());
        format!("Case {number} alone takes {seconds:.3} s, so it is one to profile with.")
    }
}
