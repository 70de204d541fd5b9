//! An explanation as words and pictures, for the browser and the command line alike.

use super::explanation::{Explanation, SmallestInput};
use super::failure::{FailedFile, Symptom};
use super::finding::{Finding, RuleFit};
use super::slowness::Slowness;
use crate::contract::{Cause, Witness};
use crate::judge::preview::Preview;
use crate::scene::{Animation, Caption, Colouring, Importance, Panel, PanelContent, Scene, Tone};
use crate::search::{Count, SolveContext, Stopped};
use crate::text::{counted, sentence};

const BAR_WIDTH: usize = 24;

impl Explanation {
    /// A sentence naming the case that makes the program crash or exceed a limit, if known.
    pub fn stopping_case(&self) -> Option<String> {
        match &self.slowness {
            Some(slowness) => {
                Some(format!("Case {} uses up its time, even alone.", slowness.stopping_case? + 1))
            }
            None => self.finding.as_ref().filter(|_| self.only_says_where()).map(Finding::headline),
        }
    }

    fn only_says_where(&self) -> bool {
        let is_a_stop = self.finding.as_ref().is_some_and(|finding| finding.cause == Cause::Stops);
        is_a_stop && self.slowness.is_none()
    }

    /// A sentence each for the cause, the difference in listed solutions, and the faulty line.
    pub fn headlines(&self) -> Vec<Caption> {
        let cause = self.finding.iter().filter(|_| !self.only_says_where());
        let list = self.list.iter().map(|list| sentence(&list.summary));
        let error = self.error.iter().map(|error| sentence(&error.summary));
        let lines = cause.map(Finding::headline).chain(list).chain(error);
        lines.map(|line| Tone::Guess.caption(line)).collect()
    }

    /// The source around the faulty line, and how that line was found.
    pub fn source_lines(&self) -> Vec<Caption> {
        let Some(error) = &self.error else { return Vec::new() };
        let origin = error.checked.as_ref().map(|run| {
            let text = format!("A build with the compiler's checks found it, on {}.", run.input);
            Tone::Quiet.caption(text)
        });
        let gap = Tone::Plain.caption("");
        let origin = origin.into_iter().flat_map(|line| [gap.clone(), line]);
        [gap.clone()].into_iter().chain(error.excerpt.iter().cloned()).chain(origin).collect()
    }

    /// The timing tables for a program that timed out.
    pub fn timings(&self) -> Vec<Caption> {
        self.slowness.iter().flat_map(Slowness::captions).collect()
    }

    /// A sentence on the evidence for the changed rule, if one was found.
    pub fn evidence(&self) -> Option<Caption> {
        self.fit().map(|fit| Tone::Quiet.caption(fit.sentence()))
    }

    pub fn advice(&self) -> impl Iterator<Item = Caption> {
        self.details.iter().map(|line| Tone::Plain.caption(line))
    }

    /// The witnesses on the user's own case.
    pub fn witnesses(&self) -> impl Iterator<Item = &Witness> {
        self.witness.iter().chain(self.list.iter().flat_map(|list| &list.witnesses))
    }

    fn fit(&self) -> Option<&RuleFit> {
        self.finding.as_ref()?.fit.as_ref()
    }

    /// Adds the findings to a [`judged`](Preview::judged) preview of the user's case, or of the
    /// smallest input if `is_smallest`. Scenes of the findings replace its picture, unless the
    /// program drew that (`is_the_programs`) and there is no source excerpt or timing to show.
    pub fn over(&self, judged: Preview, is_smallest: bool, is_the_programs: bool) -> Preview {
        let smallest = self.smallest.as_ref().filter(|_| is_smallest);
        let witnesses: Vec<&Witness> = match smallest {
            Some(smallest) => smallest.witness.iter().collect(),
            None => self.witnesses().collect(),
        };
        let source =
            self.error.as_ref().map(|_| Scene { caption: self.source_lines(), ..Scene::default() });
        let slow_case = self.slowness.iter().flat_map(|slowness| &slowness.slow_case);
        let mut timings: Vec<Caption> =
            slow_case.map(|case| Tone::Plain.caption(case.sentence())).collect();
        timings.extend(self.timings());
        let timings = (!timings.is_empty()).then(|| Scene { caption: timings, ..Scene::default() });
        let pictures = witnesses.into_iter().map(|witness| witness.scene.clone());
        // Advice may be long, so it gets a scene of its own where it can.
        let keeps_picture = is_the_programs && self.error.is_none() && timings.is_none();
        let has_advice = !self.details.is_empty() && !keeps_picture;
        let advice = has_advice.then(|| {
            let caption = [Tone::Plain.caption("")].into_iter().chain(self.advice()).collect();
            Scene { caption, ..Scene::default() }
        });
        let scenes: Vec<Scene> =
            source.into_iter().chain(timings).chain(pictures).chain(advice).collect();

        // A failed run loses buffered answers, so how it ended replaces the case's verdict.
        let stop = match smallest {
            Some(smallest) => stop(&smallest.failed),
            None if self.slowness.is_some() => self.stopping_case().or(stop(&self.failed)),
            None => self.stopping_case(),
        };
        let verdict = stop.map(|line| vec![Tone::Bad.caption(format!("✗ {line}"))]);
        let headlines = self.headlines();
        let grounds: Vec<Caption> =
            self.evidence().into_iter().chain(self.advice().filter(|_| !has_advice)).collect();
        let panel = self.fit().map(evidence_panel);
        let add_findings = move |scene: &mut Scene| {
            if let Some(verdict) = &verdict {
                scene.heading.clone_from(verdict);
            }
            scene.heading.extend(headlines.clone());
            scene.caption.extend(grounds.clone());
            scene.panels.extend(panel.clone());
        };
        if scenes.is_empty() || keeps_picture {
            return Preview { animation: judged.animation.map(add_findings), ..judged };
        }
        let heading = judged.animation.first_scene().heading;
        let count = scenes.len();
        let scene = move |index: usize| Scene { heading: heading.clone(), ..scenes[index].clone() };
        Animation::series(count, scene).map(add_findings).into()
    }
}

/// A sentence such as "This input crashes it.", if the run was cut short.
fn stop(failed: &FailedFile) -> Option<String> {
    Some(format!("This input {}.", failed.symptom.effect()?))
}

impl SmallestInput {
    /// A heading with the right answer and the program's, above a picture of the difference.
    pub fn scene(&self, context: &SolveContext) -> Result<Scene, Stopped> {
        let failed = &self.failed;
        let (file, index) = (&failed.file, failed.index());
        let line = match (stop(failed), &failed.failure) {
            (Some(stop), _) if file.len() == 1 => match file.answer(0, context)?.exact() {
                Some(right) => format!("{stop} The right answer: {}.", file.puzzle.describe(right)),
                None => stop,
            },
            (Some(stop), _) => stop,
            (None, Some(failure)) if file.len() == 1 && failure.number == 1 => {
                sentence(&format!("{}: {}", failure.verdict.name(), failure.full_message()))
            }
            (None, _) => sentence(&failed.line()),
        };
        let heading = vec![Tone::Bad.caption(format!("✗ {line}"))];
        let picture = match &self.witness {
            Some(witness) => witness.scene.clone(),
            // A run that was cut short may have printed half a picture.
            None if stop(failed).is_some() => Scene::default(),
            None if failed.symptom == Symptom::Wrong
                || failed.submission.picture(index).is_some() =>
            {
                let mut outcome = file.outcome(index, context)?;
                let ours = Preview::of_outcome(file, index, &mut outcome, &Count::ZERO, context)?;
                let animation =
                    ours.judged(file, index, &failed.submission, &outcome.answer()).animation;
                animation.printed(animation.main_step(), Colouring::ByPiece)
            }
            None => Scene::default(),
        };
        Ok(Scene { heading, ..picture })
    }
}

/// A panel with bars for the wrong and the right answers that a changed rule reproduces.
fn evidence_panel(fit: &RuleFit) -> Panel {
    let RuleFit { given, predicted, .. } = fit;
    let plain = |text: &str| Tone::Plain.caption(text);
    let (answers, words, noun) = match predicted.all {
        0 => (given, ["This cause gives the", "output's exact answer to"], "case"),
        _ => (predicted, ["This cause predicted the", "program's exact answer to"], "new case"),
    };
    let mut lines: Vec<Caption> = words.map(plain).into();
    lines.push(plain(&format!("{}:", counted(answers.all, noun))));
    let right = answers.all - answers.wrong;
    for (count, tone, noun) in
        [(answers.wrong, Tone::Bad, "wrong answer"), (right, Tone::Good, "right answer")]
    {
        if count > 0 {
            let bar = tone.caption("█".repeat((count * BAR_WIDTH).div_ceil(answers.all)));
            lines.extend([plain(""), bar, plain(&counted(count, noun))]);
        }
    }
    if predicted.all > 0 && given.wrong > 0 {
        let wrong = format!("{}.", counted(given.wrong, "wrong answer"));
        lines.extend(["", "In your tests, it explains", &wrong].map(plain));
    }
    let rows = lines.into_iter().map(|line| vec![line]).collect();
    Importance::Extra.panel("Evidence", PanelContent::Table(rows))
}
