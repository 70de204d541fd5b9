//! A program's times on inputs of growing size, and what they suggest for a larger one.

use std::ops::Range;
use std::time::Duration;

use serde_json::{Value, json};

use crate::scene::{Caption, Tone};
use crate::text::grouped;

const MAX_ROWS: usize = 5;
const BAR_WIDTH: f64 = 20.0;
/// The least time that a full-width bar stands for.
const MIN_FULL_BAR: Duration = Duration::from_millis(100);
/// Shorter times are dominated by noise from starting the process.
const MIN_TIME_TO_FIT: Duration = Duration::from_millis(5);
/// Two exponents count as the same power law if their ratio is at most this.
const MAX_EXPONENT_RATIO: f64 = 1.3;
/// Fixed costs and noise put a measured exponent off by up to about this much.
const EXPONENT_ERROR: f64 = 0.3;
/// Below this exponent, the time is mostly start-up cost.
const MIN_EXPONENT: f64 = 0.7;
/// No estimate is made for an input more than this many times as large as the last that was timed.
const MAX_EXTRAPOLATION: usize = 8;

#[derive(Clone, Copy)]
pub struct Timing {
    pub size: usize,
    pub time: Duration,
    /// Whether the run was stopped at `time` before it finished.
    pub is_cut: bool,
}

impl Timing {
    /// `time` is `None` for a run that was stopped at its `limit`.
    pub fn new(size: usize, time: Option<Duration>, limit: Duration) -> Self {
        Self { size, time: time.unwrap_or(limit), is_cut: time.is_none() }
    }
}

pub struct Growth {
    pub title: String,
    /// What the sizes measure.
    pub unit: &'static str,
    /// Sorted by size, smallest first.
    timings: Vec<Timing>,
}

impl Growth {
    pub fn new(title: String, unit: &'static str) -> Self {
        Self { title, unit, timings: Vec::new() }
    }

    /// Adds `timing`, replacing any of the same size.
    pub fn add(&mut self, timing: Timing) {
        self.timings.retain(|other| other.size != timing.size);
        self.timings.push(timing);
        self.timings.sort_by_cached_key(|timing| timing.size);
    }

    pub fn has_finished_run(&self) -> bool {
        self.finished().next().is_some()
    }

    /// The time of the largest finished run.
    pub fn last_time(&self) -> Option<Duration> {
        self.finished().next().map(|timing| timing.time)
    }

    /// The finished runs, largest first.
    fn finished(&self) -> impl Iterator<Item = Timing> {
        self.timings.iter().rev().copied().filter(|timing| !timing.is_cut)
    }

    fn first_cut(&self) -> Option<Timing> {
        self.timings.iter().copied().find(|timing| timing.is_cut)
    }

    /// The sizes from the largest finished run to the first stopped one, if the time grows more
    /// than twice as fast as the size between them.
    pub fn leap(&self) -> Option<Range<usize>> {
        let slow = self.first_cut()?;
        let Some(quick) = self.finished().next() else {
            return (self.timings.len() > 1).then_some(0..slow.size);
        };
        let in_proportion = quick.time.mul_f64(slow.size as f64 / quick.size as f64);
        (slow.time > 2 * in_proportion).then_some(quick.size..slow.size)
    }

    /// A size below the largest that should take about `time`: the greater of an extrapolation and
    /// the first stopped run's size. With no data, it is half the largest.
    pub fn size_to_try(&self, time: Duration) -> Option<usize> {
        let largest = self.timings.last()?.size;
        let first_cut = self.first_cut()?;
        let mut finished = self.finished();
        let guess = match finished.next() {
            Some(last) => {
                let before = finished.next().map_or(1.0, |before| exponent(before, last));
                let exponent = before.max(exponent(last, first_cut)).max(1.0);
                let factor = time.div_duration_f64(last.time).powf(exponent.recip());
                (last.size as f64 * factor).ceil() as usize
            }
            None if first_cut.size == largest => largest / 2,
            None => first_cut.size,
        };
        [guess, first_cut.size].into_iter().filter(|&size| size < largest).max()
    }

    /// Estimates the time for the largest size, if that run was stopped. `None` unless the last
    /// three finished runs follow one power law, and no stopped run contradicts it.
    pub fn estimate(&self) -> Option<Estimate> {
        let target = self.timings.last().filter(|timing| timing.is_cut)?;
        let [last, middle, first] = self.finished().take(3).collect::<Vec<Timing>>()[..] else {
            return None;
        };
        let (earlier, later) = (exponent(first, middle), exponent(middle, last));
        let (low, high) = (earlier.min(later), earlier.max(later));
        let is_one_law = low >= MIN_EXPONENT && high <= low * MAX_EXPONENT_RATIO;
        let is_near = target.size <= last.size * MAX_EXTRAPOLATION;
        let seconds_for = |size: usize, exponent: f64| {
            last.time.as_secs_f64() * (size as f64 / last.size as f64).powf(exponent)
        };
        let mut cut = self.timings.iter().filter(|timing| timing.is_cut);
        let agrees = cut.all(|timing| seconds_for(timing.size, later) > timing.time.as_secs_f64());
        let least = seconds_for(target.size, low - EXPONENT_ERROR).max(target.time.as_secs_f64());
        (first.time >= MIN_TIME_TO_FIT && is_one_law && is_near && agrees).then(|| Estimate {
            unit: self.unit,
            size: target.size,
            exponent: later,
            seconds: [least, seconds_for(target.size, high + EXPONENT_ERROR)],
        })
    }

    /// A header, and a row with a bar for each of the largest sizes.
    pub fn table(&self) -> Vec<Caption> {
        // The three times that an estimate rests on are always shown.
        let hidden = self.timings.len().saturating_sub(MAX_ROWS);
        let rows = &self.timings[hidden.min(self.finished().count().saturating_sub(3))..];
        let longest = rows.iter().map(|timing| timing.time).fold(MIN_FULL_BAR, Duration::max);
        let row = |timing: &Timing| {
            let size = grouped(timing.size as u64);
            let bar = "━".repeat((timing.time.div_duration_f64(longest) * BAR_WIDTH) as usize);
            let (tone, over, arrow) =
                if timing.is_cut { (Tone::Bad, "over ", "▸") } else { (Tone::Plain, "", "") };
            let time = format!("{over}{:.3} s", timing.time.as_secs_f64());
            tone.caption(format!("{size:>6} {time:>14}  {bar}{arrow}").trim_end())
        };
        let titles = format!("{:>6} {:>14}  {}", self.unit, "time", self.title);
        [Tone::Quiet.caption(titles)].into_iter().chain(rows.iter().map(row)).collect()
    }

    pub fn json(&self) -> Value {
        let run = |timing: &Timing| {
            let seconds = timing.time.as_micros() as f64 / 1e6;
            json!({ "size": timing.size, "seconds": seconds, "finished": !timing.is_cut })
        };
        json!({ "unit": self.unit, "runs": self.timings.iter().map(run).collect::<Vec<Value>>() })
    }
}

/// The `k` for which time grows as `size^k` between two runs.
fn exponent(smaller: Timing, larger: Timing) -> f64 {
    larger.time.div_duration_f64(smaller.time).ln()
        / (larger.size as f64 / smaller.size as f64).ln()
}

pub struct Estimate {
    unit: &'static str,
    size: usize,
    exponent: f64,
    /// The lower and upper bounds.
    pub seconds: [f64; 2],
}

impl Estimate {
    pub fn sentence(&self) -> String {
        let Self { unit, size, exponent, seconds } = *self;
        let [least, most] =
            seconds.map(|seconds| format!("{seconds:.*}", usize::from(seconds < 10.0)));
        format!(
            "Estimate: twice the {unit} take about {:.0} times as long. If that holds, all {size} \
             would take {least} to {most} s.",
            exponent.exp2()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times are in milliseconds, and the last run is cut short.
    fn growth(runs: &[(usize, u64)]) -> Growth {
        let mut growth = Growth::new(String::new(), "pieces");
        for (index, &(size, time)) in runs.iter().enumerate() {
            let is_cut = index + 1 == runs.len();
            growth.add(Timing { size, time: Duration::from_millis(time), is_cut });
        }
        growth
    }

    #[test]
    fn a_steady_power_gives_an_estimate() {
        let cubic = growth(&[(10, 10), (20, 80), (40, 640), (100, 3_000)]);
        assert_eq!(
            cubic.estimate().unwrap().sentence(),
            "Estimate: twice the pieces take about 8 times as long. If that holds, all 100 would \
             take 7.6 to 13 s."
        );
        assert_eq!(cubic.size_to_try(Duration::from_secs(5)), Some(80));
    }

    #[test]
    fn there_is_no_estimate_unless_the_times_support_one() {
        for (runs, why) in [
            (&[(20, 80), (40, 640), (100, 3_000)][..], "two times"),
            (&[(10, 40), (20, 80), (40, 640), (100, 3_000)], "no one law"),
            (&[(10, 1), (20, 8), (40, 64), (100, 500)], "too short to measure"),
            (&[(10, 50), (20, 55), (40, 60), (100, 62)], "no growth"),
            (&[(2, 10), (4, 80), (8, 640), (100, 3_000)], "too far"),
            (&[(10, 10), (20, 20), (40, 40), (100, 3_000)], "the timeout contradicts it"),
        ] {
            assert!(growth(runs).estimate().is_none(), "{why}");
        }
    }
}
