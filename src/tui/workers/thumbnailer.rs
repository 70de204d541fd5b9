//! The thread that draws the overview's thumbnails.

use std::collections::VecDeque;
use std::mem;
use std::time::{Duration, Instant};

use super::event::{EventSink, FileVersion, WorkerEvent, catch_panic};
use super::latest_only::LatestOnly;
use crate::search::{SolveContext, Stopped};

/// Thumbnails that come this soon are sent together, which saves frames.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// A card that outlasts the first waits for the others, and after the second it stays blank.
const SLICES: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(5)];

pub fn start_thumbnailer(
    context: &SolveContext,
    send: &EventSink,
) -> LatestOnly<Vec<(FileVersion, usize)>> {
    let send = send.clone();
    LatestOnly::start(context, move |cases, context| draw_thumbnails(cases, context, &*send))
}

pub fn draw_thumbnails(
    cases: Vec<(FileVersion, usize)>,
    context: &SolveContext,
    send: &dyn Fn(WorkerEvent),
) {
    let (mut batch, mut last_sent) = (Vec::new(), Instant::now());
    let mut cases = VecDeque::from_iter(cases.into_iter().map(|case| (case, SLICES.as_slice())));
    while let Some(((version, index), [slice, later @ ..])) = cases.pop_front() {
        let draw = || {
            let file = version.file.load(context)?;
            context.sliced(*slice).within_limit(|context| file.case(index).draw_thumbnail(context))
        };
        // The pool reports a panic on its case. Here it only leaves the card blank.
        match catch_panic(draw).unwrap_or(Ok(Ok(Vec::new()))) {
            Ok(Err(_)) if !later.is_empty() => cases.push_back(((version, index), later)),
            Ok(boards) => batch.push((version, index, boards.unwrap_or_default())),
            Err(Stopped) => break,
        }
        let is_next_slow = cases.front().is_some_and(|(_, slices)| slices.len() < SLICES.len());
        if is_next_slow || last_sent.elapsed() > BATCH_TIME {
            send(WorkerEvent::Thumbnails(mem::take(&mut batch)));
            last_sent = Instant::now();
        }
    }
    send(WorkerEvent::Thumbnails(batch));
}
