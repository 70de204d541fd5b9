//! An explanation as words and pictures, for the browser and the command line alike.

use super::explanation::{Explanation, SmallestInput};
use super::failure::Symptom;
use super::finding::Fit;
use crate::contract::{Cause, Witness};
use crate::judge::preview::Preview;
use crate::scene::{Animation, Caption, Colouring, Importance, Panel, PanelContent, Scene, Tone};
use crate::search::{Count, SolveContext, Stopped};
use crate::text::{counted, sentence};

const BAR_WIDTH: usize = 24;

impl Explanation {
    /// The cause and the line, a sentence each.
    pub fn headlines(&self) -> Vec<Caption> {
        let cause = self.finding.iter().map(|finding| finding.headline());
        let list = self.list.iter().map(|list| sentence(&list.summary));
        let error = self.error.iter().map(|error| sentence(&error.summary));
        cause.chain(list).chain(error).map(|line| Tone::Guess.caption(line)).collect()
    }

    /// The source around the line, and how the line was found.
    pub fn source_lines(&self) -> Vec<Caption> {
        let Some(error) = &self.error else { return Vec::new() };
        let origin = error.checked.as_ref().map(|run| {
            Tone::Quiet
                .caption(format!("A build with the compiler's checks found it, on {}.", run.input))
        });
        error.excerpt.iter().cloned().chain(origin).collect()
    }

    /// What a changed rule rests on, and the details.
    pub fn grounds(&self) -> Vec<Caption> {
        let fit = self.fit().map(|fit| Tone::Quiet.caption(fit.sentence()));
        fit.into_iter().chain(self.details.iter().map(|line| Tone::Plain.caption(line))).collect()
    }

    /// Those on the user's own case.
    pub fn witnesses(&self) -> impl Iterator<Item = &Witness> {
        self.witness.iter().chain(self.list.iter().flat_map(|list| &list.witnesses))
    }

    fn fit(&self) -> Option<&Fit> {
        self.finding.as_ref()?.fit.as_ref()
    }

    /// Adds what was found to a [`judged`](Preview::judged) picture of the user's case, or of the
    /// smallest input. The source and the witnesses take that picture's place, unless it is the
    /// program's own.
    pub fn over(&self, judged: Preview, is_smallest: bool, is_the_programs: bool) -> Preview {
        let mut headlines = self.headlines();
        let grounds = self.grounds();
        let panels: Vec<Panel> = self.fit().and_then(evidence_panel).into_iter().collect();
        let mut scenes = Vec::new();
        if self.error.is_some() {
            scenes.push(Scene { caption: self.source_lines(), ..Scene::default() });
        }
        let witnesses: Vec<&Witness> = match &self.smallest {
            Some(smallest) if is_smallest => smallest.witness.iter().collect(),
            _ => self.witnesses().collect(),
        };
        scenes.extend(witnesses.into_iter().map(|witness| witness.scene.clone()));

        // A run that stopped has lost its answers, so the verdict on one case says less than this.
        let stops = self.finding.as_ref().is_some_and(|finding| finding.cause == Cause::Stops);
        let verdict = stops.then(|| {
            let line = headlines.remove(0).text;
            let effect = self.failed.symptom.effect().unwrap_or_default();
            Tone::Bad.caption(if is_smallest {
                format!("✗ This input {effect}.")
            } else {
                format!("✗ {line}")
            })
        });
        let add_findings = move |scene: &mut Scene| {
            if let Some(verdict) = &verdict {
                scene.heading = vec![verdict.clone()];
            }
            scene.heading.extend(headlines.clone());
            scene.caption.extend(grounds.clone());
            scene.panels.extend(panels.clone());
        };
        if scenes.is_empty() || is_the_programs && self.error.is_none() {
            return Preview { animation: judged.animation.map(add_findings), ..judged };
        }
        let heading = judged.animation.first_scene().heading;
        let count = scenes.len();
        let scene = move |index: usize| Scene { heading: heading.clone(), ..scenes[index].clone() };
        Animation::series(count, scene).map(add_findings).into()
    }
}

impl SmallestInput {
    /// The right answer and the program's, over the picture that shows the difference.
    pub fn scene(&self, context: &SolveContext) -> Result<Scene, Stopped> {
        let failed = &self.failed;
        let (file, index) = (&failed.file, failed.index());
        let is_one_case = file.len() == 1;
        let mut heading = match (&failed.failure, failed.symptom.effect()) {
            (Some(failure), None) if is_one_case && failure.number == 1 => {
                failure.caption_of(&failure.full_message())
            }
            _ => Tone::Bad.caption(format!("✗ {}", sentence(&failed.line()))),
        };
        if let Some(witness) = &self.witness {
            return Ok(Scene { heading: vec![heading], ..witness.scene.clone() });
        }
        let mut outcome = file.outcome(index, context)?;
        if failed.symptom != Symptom::Wrong && failed.submission.picture(index).is_none() {
            if let Some(right) = outcome
                .answer()
                .exact()
                .filter(|_| is_one_case && failed.symptom.effect().is_some())
            {
                heading.text += &format!(" The right answer is {}.", file.puzzle.describe(right));
            }
            return Ok(Scene { heading: vec![heading], ..Scene::default() });
        }
        let ours = Preview::of_outcome(file, index, &mut outcome, &Count::ZERO, None, context)?;
        let animation = ours.judged(file, index, &failed.submission, &outcome.answer()).animation;
        let scene = animation.printed(animation.main_step(), Colouring::ByPiece);
        Ok(Scene { heading: vec![heading], ..scene })
    }
}

/// The new cases that a changed rule predicted, as a bar for the wrong and one for the right.
fn evidence_panel(fit: &Fit) -> Option<Panel> {
    let Fit { given, predicted, .. } = fit;
    if predicted.all == 0 {
        return None;
    }
    let mut lines =
        vec![Tone::Plain.caption(format!("On {}:", counted(predicted.all, "new case")))];
    let right = predicted.all - predicted.wrong;
    for (count, tone, word) in [(predicted.wrong, Tone::Bad, "wrong"), (right, Tone::Good, "right")]
    {
        if count > 0 {
            lines.push(tone.caption("█".repeat((count * BAR_WIDTH).div_ceil(predicted.all))));
            lines.push(Tone::Plain.caption(format!("{count} {word}, exactly as predicted")));
        }
    }
    if given.wrong > 0 {
        lines.push(Tone::Plain.caption(""));
        lines.push(
            Tone::Plain.caption(format!("It also gives {}", counted(given.wrong, "wrong answer"))),
        );
        lines.push(Tone::Plain.caption("in your tests."));
    }
    let rows = lines.into_iter().map(|line| vec![line]).collect();
    Some(Importance::Extra.panel("Evidence", PanelContent::Table(rows)))
}
