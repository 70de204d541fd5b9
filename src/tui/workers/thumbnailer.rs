//! The thread that draws the overview's thumbnails.

use std::mem;
use std::time::{Duration, Instant};

use super::event::{EventSink, FileVersion, WorkerEvent, catch_panic};
use super::latest_only::LatestOnly;
use crate::search::SolveContext;

/// Thumbnails that come this soon are sent together, which saves frames.
const BATCH_TIME: Duration = Duration::from_millis(10);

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
    for (version, index) in cases {
        // The pool reports a panic on its case. Here it only leaves the card blank.
        let Ok(boards) =
            catch_panic(|| version.file.load(context)?.case(index).draw_thumbnail(context))
                .unwrap_or(Ok(Vec::new()))
        else {
            break;
        };
        batch.push((version, index, boards));
        if last_sent.elapsed() > BATCH_TIME {
            send(WorkerEvent::Thumbnails(mem::take(&mut batch)));
            last_sent = Instant::now();
        }
    }
    send(WorkerEvent::Thumbnails(batch));
}
