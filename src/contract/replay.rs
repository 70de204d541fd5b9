//! A search as an animation.

use super::narrator::{ReplayStep, SearchNarrator, counted_so_far};
use super::recorder::{Recorder, Step};
use super::search_log::SearchLog;
use super::stepping::Stepper;
use crate::scene::{Animation, Importance, KeySteps, PanelContent, Tone};
use crate::search::{Event, Observer, SolveContext, Stopped};
use crate::text::{counted, grouped, sentence};

/// Runs `search` under a recorder, and makes an animation of it.
pub fn record<V: SearchNarrator, T>(
    narrator: V,
    context: &SolveContext,
    search: impl FnOnce(&V, &mut Stepper<'_, V::Piece, V::Note>) -> Result<T, Stopped>,
) -> Result<Animation, Stopped> {
    let mut recorder = Recorder::new();
    let listener = &mut |event| recorder.observe(event);
    let is_complete = search(&narrator, &mut Stepper::new(listener)).is_ok();
    context.check_cancelled()?;

    let recording = recorder.finish();
    let steps = &recording.steps;
    let last = steps.len() - 1;
    let in_tone =
        |wanted: Tone| (0..=last).filter(|&index| tone(&steps[index]) == wanted).collect();
    let key_steps = KeySteps { solutions: in_tone(Tone::Good), dead_ends: in_tone(Tone::Bad) };
    let animation = Animation::new(0..=last, move |index, colouring| {
        let steps = &recording.steps;
        let step = &steps[index];
        let shown = ReplayStep::in_full(&recording, index);
        let headline = match (tone(step), narrator.describe(&shown)) {
            (Tone::Bad, clause) => format!("Dead end: {clause}."),
            (_, clause) => sentence(&clause),
        };
        let found = counted_so_far(step.stats.found, V::SOLUTION_NOUN);
        let dead_ends = counted(step.stats.dead_ends, "dead end");
        let progress = match is_complete {
            true if index == last => format!("The search is over: {found} and {dead_ends}."),
            false if index == last || index == 0 => {
                format!("The replay is limited to {} steps.", grouped(last as u64))
            }
            _ => format!("So far: {found} and {dead_ends}."),
        };
        let mut scene = narrator.draw(&shown, colouring);
        scene.caption = vec![tone(step).caption(headline), Tone::Quiet.caption(progress)];
        // A log of one step would only repeat the caption.
        if last > 1 {
            let log = PanelContent::List(SearchLog { narrator: &narrator, steps }.rows(index));
            let at = scene.panels.partition_point(|panel| panel.importance > Importance::Extra);
            scene.panels.insert(at, Importance::Needed.panel("Search log", log));
        }
        scene
    });
    Ok(animation.with_key_steps(key_steps))
}

fn tone<Piece, Note>(step: &Step<Piece, Note>) -> Tone {
    match step.event {
        Some(Event::Reject(..) | Event::DeadEnd(_)) => Tone::Bad,
        Some(Event::Found(..)) => Tone::Good,
        _ => Tone::Headline,
    }
}
