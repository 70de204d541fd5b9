//! An explanation as a list of parts, shared by terminal output and students' pages.

use crate::contract::Witness;
use crate::judge::{Explanation, SmallestInput};
use crate::scene::{Caption, Importance, Scene, Tone};
use crate::search::{SolveContext, Stopped};
use crate::text::counted;

/// With longer lines than this on average, an input is too large to read.
const BYTES_PER_LINE: usize = 50;

/// A block of an explanation. Parts are separated by an empty line.
pub enum Part {
    Words(Vec<Caption>),
    Input(String),
    Picture(Scene),
}

impl Part {
    fn line(text: impl Into<String>) -> Self {
        Self::Words(vec![Tone::Plain.caption(text)])
    }

    fn input(text: &str) -> Self {
        Self::Input(text.replace('\r', "").trim_end().to_owned())
    }

    fn picture(mut scene: Scene) -> Self {
        scene.panels.retain(|panel| panel.importance > Importance::Extra);
        Self::Picture(scene)
    }
}

/// The smallest input with its picture, then the faulty line or the cause. If the input has more
/// than `max_lines` lines, its size and the `how_to_get` clause replace its text.
pub fn explanation_parts(
    explanation: &Explanation,
    max_lines: usize,
    how_to_get: Option<&str>,
    context: &SolveContext,
) -> Result<Vec<Part>, Stopped> {
    let Explanation { failed, smallest, list, slowness, .. } = explanation;
    let stopping_case = explanation.stopping_case().filter(|_| failed.file.len() > 1);
    let mut parts: Vec<_> = stopping_case.map(Part::line).into_iter().collect();
    match (slowness.as_ref().and_then(|slowness| slowness.slow_case.as_ref()), smallest) {
        // A single slow case is more useful than the larger input that times out.
        (Some(case), smallest) => {
            let line = |smallest| format!("The smallest failing input has {}.", size_of(smallest));
            parts.extend(smallest.iter().map(line).map(Part::line));
            parts.extend([Part::line(case.sentence()), Part::input(&case.text)]);
        }
        (None, Some(smallest)) => {
            let ending = match how_to_get {
                _ if is_short(smallest, max_lines) => ":".to_owned(),
                Some(clause) => format!(" has {}; {clause}.", size_of(smallest)),
                None => format!(" has {}.", size_of(smallest)),
            };
            parts.push(Part::line(format!("The smallest failing input{ending}")));
            parts.extend(smallest_parts(smallest, max_lines, context)?);
            let list = list.iter().filter(|_| smallest.witness.is_none());
            parts.extend(witness_parts(list.flat_map(|list| &list.witnesses)));
        }
        (None, None) => parts.extend(witness_parts(explanation.witnesses())),
    }
    let conclusion = conclusion(explanation);
    parts.extend((!conclusion.is_empty()).then_some(Part::Words(conclusion)));
    Ok(parts)
}

/// The smallest input's text, if it is short, and its picture.
pub fn smallest_parts(
    smallest: &SmallestInput,
    max_lines: usize,
    context: &SolveContext,
) -> Result<Vec<Part>, Stopped> {
    let text = is_short(smallest, max_lines).then(|| Part::input(&smallest.text()));
    Ok(text.into_iter().chain([Part::picture(smallest.scene(context)?)]).collect())
}

/// A picture of the first witness of each role.
pub fn witness_parts<'a>(witnesses: impl Iterator<Item = &'a Witness>) -> Vec<Part> {
    let mut drawn = Vec::new();
    let mut parts = Vec::new();
    for witness in witnesses {
        if !drawn.contains(&witness.role) {
            drawn.push(witness.role);
            parts.push(Part::picture(witness.scene.clone()));
        }
    }
    parts
}

/// The cause and the faulty source line, with the evidence and advice.
pub fn conclusion(explanation: &Explanation) -> Vec<Caption> {
    let captions =
        [explanation.headlines(), explanation.source_lines(), explanation.timings()].concat();
    let details =
        explanation.details_for_a_command().into_iter().map(|line| Tone::Plain.caption(line));
    captions.into_iter().chain(explanation.evidence()).chain(details).collect()
}

/// `1 case, 114 bytes`
pub fn size_of(smallest: &SmallestInput) -> String {
    let file = &smallest.failed.file;
    format!("{}, {}", counted(file.len(), "case"), counted(file.source.text().len(), "byte"))
}

fn is_short(smallest: &SmallestInput, max_lines: usize) -> bool {
    let text = smallest.text();
    text.len() <= max_lines * BYTES_PER_LINE && text.lines().count() <= max_lines
}
