//! The thread that makes the animation for the selected case. It solves that case itself, so the user
//! never waits behind the pool, and it keeps the solutions of no other.

use std::sync::Arc;

use super::event::{EventSink, PreviewRequest, WorkerEvent, catch_panic, meter_for};
use super::latest_only::LatestOnly;
use crate::judge::{Preview, printable_lines};
use crate::puzzle::{Case, InputFile, ListLength, Outcome};
use crate::scene::{Animation, Scene, Tone};
use crate::search::{Count, SolveContext, Stopped, Undecided};
use crate::tui::progress::Progress;
use crate::tui::tab::Tab;

pub fn start_previewer(context: &SolveContext, send: &EventSink) -> LatestOnly<PreviewRequest> {
    let (send, mut cache) = (send.clone(), PreviewCache::default());
    LatestOnly::start(context, move |request, context| cache.serve(&request, context, &send))
}

/// What is kept from one request to the next.
#[derive(Default)]
pub struct PreviewCache {
    /// Held so that the cache of files cannot drop it.
    file: Option<Arc<InputFile>>,
    solved: Option<(PreviewRequest, Result<Outcome, Undecided>)>,
}

impl PreviewCache {
    pub fn serve(&mut self, request: &PreviewRequest, context: &SolveContext, send: &EventSink) {
        if let Err(panic) = catch_panic(|| self.answer(request, context, send)) {
            self.solved = None;
            send(WorkerEvent::Previewed(request.clone(), Err(panic)));
        }
    }

    fn answer(
        &mut self,
        request: &PreviewRequest,
        context: &SolveContext,
        send: &EventSink,
    ) -> Result<(), Stopped> {
        let index = request.case;
        let file = &*self.file.insert(request.version.file.load(context)?).clone();
        let case = file.case(index);
        let show = |animation| send(WorkerEvent::Previewed(request.clone(), Ok(animation)));
        let is_drawn = request.tab == Tab::Solution || request.parsed_output.is_some();
        match request.tab {
            Tab::Input => show(case.draw_input(context)?),
            Tab::Search => show(case.draw_search(context)?),
            Tab::Run => {
                let mut expected = Vec::new();
                let written = context
                    .within_limit(|context| case.write_output(index + 1, context, &mut expected))?;
                if written.is_err() {
                    expected = file.puzzle.undecided_output(index + 1).into_bytes();
                }
                let caption = printable_lines(&expected)
                    .into_iter()
                    .map(|line| Tone::Plain.caption(line))
                    .collect();
                show(Animation::still(Scene { caption, ..Scene::default() }));
            }
            Tab::Output if !is_drawn => show(Animation::still(Scene::default())),
            Tab::Solution | Tab::Output => {}
        }
        let parsed_output = request.parsed_output.as_deref();
        let show_judged = |ours: Preview, right_answer: Option<&Count>| match parsed_output {
            Some(output) => {
                show(Preview::verdict(file, index, output, right_answer, ours).animation)
            }
            None => show(ours.animation),
        };

        let outcome = match self.solved.take().filter(|(earlier, _)| earlier.is_same_case(request))
        {
            Some((_, outcome)) => outcome,
            None => {
                // The search may be long, and the program's picture need not wait for it.
                if let Some(theirs) =
                    parsed_output.and_then(|output| Preview::theirs(file, index, output, None))
                {
                    show(theirs.animation);
                }
                solve(case, request, context, send)?
            }
        };
        let (_, outcome) = self.solved.insert((request.clone(), outcome));
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(why) if is_drawn => {
                show_judged(Preview::undecided(file, index, *why, context)?, None);
                return Ok(());
            }
            Err(_) => return Ok(()),
        };
        let right_answer = outcome.answer();
        let list = match outcome {
            Outcome::Solved(_, solutions) => {
                solutions.find(&(&request.solution + 1_u8), context)?
            }
            Outcome::Unsolvable(_) => ListLength::default(),
        };
        send(WorkerEvent::SolutionsCounted(request.clone(), list));

        if is_drawn {
            let ours = Preview::solution(
                file,
                index,
                outcome,
                &request.solution,
                request.before.as_ref(),
                context,
            )?;
            show_judged(ours, Some(&right_answer));
        }
        Ok(())
    }
}

/// Keeps the sidebar told, to the end or until the user leaves the case.
fn solve(
    case: &dyn Case,
    request: &PreviewRequest,
    context: &SolveContext,
    send: &EventSink,
) -> Result<Result<Outcome, Undecided>, Stopped> {
    let meter = meter_for(&request.version, request.case, send);
    let context = SolveContext { meter: Some(meter.clone()), ..context.clone() };
    let outcome = context.within_limit(|context| case.outcome(context));
    let progress = match &outcome {
        Ok(Ok(outcome)) => Some(Progress::Solved(outcome.answer())),
        Ok(Err(why)) => Some(Progress::Undecided(*why)),
        // With nothing to tell, the pool's word stands.
        Err(Stopped) => {
            Some(meter.get()).filter(|&known| known != Default::default()).map(Progress::Paused)
        }
    };
    send(WorkerEvent::Advanced(request.version.clone(), request.case, Vec::from_iter(progress)));
    outcome
}
