use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use super::event::{EventSink, FileVersion, LookaheadRequest, PreviewRequest, WorkerEvent};
use super::file_cache::FileHandle;
use super::pool::Pool;
use super::previewer::start_previewer;
use crate::puzzle::{Case, Check, Draft, Draw, InputFile, Outcome, Print, Solve};
use crate::puzzles::SAMPLES;
use crate::scene::{Animation, Scene};
use crate::search::{Count, SolveContext, Stopped};
use crate::testing::parsed;
use crate::testing::pty::PATIENCE;
use crate::tui::progress::Progress;
use crate::tui::tab::Tab;

/// A case that comes to its own number, and panics if that is 13.
struct Numbered(u64);

impl Case for Numbered {
    fn draft(&self) -> Draft {
        Draft::from_iter([])
    }

    fn broken_promise(&self) -> Option<(usize, String)> {
        None
    }
}

impl Check for Numbered {}

impl Solve for Numbered {
    fn answer(&self, _: &SolveContext) -> Result<Count, Stopped> {
        assert!(self.0 != 13, "unlucky");
        Ok(self.0.into())
    }

    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped> {
        self.answer(context).map(|_| Outcome::Unsolvable(String::new()))
    }
}

impl Print for Numbered {
    fn input_text(&self) -> String {
        String::new()
    }

    fn write_output(&self, _: usize, _: &SolveContext, _: &mut Vec<u8>) -> Result<(), Stopped> {
        Err(Stopped)
    }
}

impl Draw for Numbered {
    fn draw_input(&self, _: &SolveContext) -> Result<Animation, Stopped> {
        Ok(Animation::still(Scene::default()))
    }

    fn draw_thumbnail(&self, _: &SolveContext) -> Result<Vec<crate::scene::Board>, Stopped> {
        Err(Stopped)
    }

    fn draw_search(&self, _: &SolveContext) -> Result<Animation, Stopped> {
        Err(Stopped)
    }
}

fn setting() -> (SolveContext, FileVersion, EventSink, Receiver<WorkerEvent>) {
    let (sender, events) = mpsc::channel();
    let cases = Box::new(Vec::from_iter((0..20).map(Numbered)));
    let file = Arc::new(FileHandle::new(InputFile { cases, ..parsed(SAMPLES[0].1) }, None));
    (
        SolveContext::default(),
        FileVersion { id: 0, file },
        Arc::new(move |event| _ = sender.send(event)),
        events,
    )
}

fn each(events: &Receiver<WorkerEvent>) -> impl Iterator<Item = WorkerEvent> {
    std::iter::repeat_with(|| events.recv_timeout(PATIENCE).unwrap())
}

#[test]
fn the_pool_starts_at_the_selected_case_and_outlives_a_panic() {
    let (context, version, send, events) = setting();
    let pool = Pool::start(1, &context, &send);
    pool.focus(0, 12);
    pool.replace(0, Some(version));
    let solved = each(&events).filter_map(|event| {
        let WorkerEvent::Advanced(_, at, cases) = event else { return None };
        Some((at, cases[0].clone())).filter(|(_, case)| *case != Progress::STARTED)
    });
    let expected = (12..20).chain(0..12).map(|index| {
        (index, if index == 13 { Progress::Panicked } else { Progress::Solved(index.into()) })
    });
    assert_eq!(Vec::from_iter(solved.take(20)), Vec::from_iter(expected));
}

#[test]
fn the_lookahead_waits_for_every_case() {
    let (context, version, send, events) = setting();
    let pool = Pool::start(1, &context, &send);
    pool.look_ahead(Some(LookaheadRequest { version: version.clone(), case: 0, side: 9 }));
    pool.replace(0, Some(version));
    let before = each(&events).take_while(|event| !matches!(event, WorkerEvent::LookedAhead(..)));
    assert_eq!(before.count(), 2 * 20, "each case is started and ended");
}

#[test]
fn the_previewer_reports_a_panic_and_goes_on() {
    let (context, version, send, events) = setting();
    let mut previewer = start_previewer(&context, &send);
    let mut previews = each(&events).filter_map(|event| {
        if let WorkerEvent::Previewed(_, event) = event { Some(event) } else { None }
    });
    let mut show = |case| {
        let (version, tab) = (version.clone(), Tab::Solution);
        previewer.request(Some(PreviewRequest {
            version,
            case,
            tab,
            solution: Count::ZERO,
            before: None,
            parsed_output: None,
        }));
        previews.next().unwrap().err()
    };
    assert_eq!([show(13), show(14)], [Some("unlucky".to_owned()), None]);
}
