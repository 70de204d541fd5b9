//! What was found out about a failure.

use serde_json::{Value, json};

use crate::contract::{InputFile, Witness};
use crate::scene::{Caption, Panel, Scene, Tone};
use crate::search::Count;
use crate::text::{counted, listed, sentence};

pub const UNKNOWN: &str = "unknown";

#[derive(Clone, Debug)]
pub struct Finding {
    pub cause: &'static str,
    /// A clause.
    pub summary: String,
    pub file: String,
    /// The number, from 1, of a case that shows it.
    pub case: u64,
    pub fit: Option<Fit>,
    /// More that was found, a line each.
    pub details: Vec<String>,
    /// Lines of the program's standard error.
    pub quoted: Vec<String>,
    pub witness: Option<Witness>,
    /// How many solutions of the case have the witness's role, if that is known.
    pub witnesses: Option<Count>,
    /// The case itself, for a finding that is about no solution.
    pub input_scene: Option<Scene>,
    /// The answers and the experiments, as tables.
    pub panels: Vec<Panel>,
    /// The least input that is known to show it, if that is less than the case or more.
    pub small_input: Option<String>,
    solution_noun: &'static str,
}

/// The answers that a changed rule was tried on. It fits all of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    pub tried: usize,
    pub wrong: usize,
    /// The answers that there was no time for.
    pub untried: usize,
    /// The answers to new cases that it fits as well.
    pub confirmed: usize,
    /// Whether all these answers say so little that many other mistakes would give them too.
    pub may_be_chance: bool,
}

impl Finding {
    pub fn new(cause: &'static str, summary: String, file: &InputFile, index: usize) -> Self {
        Self {
            cause,
            summary,
            file: file.source.name().to_owned(),
            case: index as u64 + 1,
            fit: None,
            details: Vec::new(),
            quoted: Vec::new(),
            witness: None,
            witnesses: None,
            input_scene: None,
            panels: Vec::new(),
            small_input: None,
            solution_noun: file.puzzle.spec().solution_noun,
        }
    }

    /// A line for the causes that fit, and one for each other thing that the `findings` say.
    pub fn headlines(findings: &[Self]) -> Vec<Caption> {
        let mut lines = Vec::new();
        let causes = Vec::from_iter(findings.iter().filter(|finding| finding.cause != UNKNOWN));
        if let Some(first) = causes.first() {
            let is_doubtful = first.fit.is_some_and(|fit| fit.may_be_chance);
            let start = if is_doubtful { "Possible cause" } else { "Likely cause" };
            let summaries = Vec::from_iter(causes.iter().map(|finding| &*finding.summary));
            lines.push(format!("{start}: {}.", summaries.join("; or ")));
        }
        let others = findings.iter().filter(|finding| finding.cause == UNKNOWN);
        lines.extend(others.map(|finding| sentence(&finding.summary)));
        lines.dedup();
        lines.into_iter().map(|line| Tone::Guess.caption(line)).collect()
    }

    /// What the finding rests on.
    pub fn grounds(&self) -> Vec<Caption> {
        let details = self.details.iter().map(|line| Tone::Plain.caption(line));
        details.chain(self.fit.map(|fit| Tone::Quiet.caption(fit.sentence()))).collect()
    }

    /// Its own picture, if it has one.
    pub fn picture(&self) -> Option<Scene> {
        let Some(witness) = &self.witness else { return self.input_scene.clone() };
        let mut scene = witness.scene.clone();
        scene.caption.insert(0, Tone::Headline.caption(self.introduce(witness)));
        Some(scene)
    }

    /// The picture with the grounds.
    pub fn scene(&self) -> Option<Scene> {
        let mut scene = self.picture()?;
        scene.caption.extend(self.grounds());
        scene.panels.extend(self.panels.iter().cloned());
        Some(scene)
    }

    /// `One of the 10 covers that it invents.`
    fn introduce(&self, witness: &Witness) -> String {
        let noun = self.solution_noun;
        let which = match &self.witnesses {
            Some(count) if *count == 1_u8.into() => format!("The {noun}"),
            Some(count) => format!("One of the {}", counted(count, noun)),
            None => format!("A {noun}"),
        };
        let pieces = match &witness.pieces[..] {
            [] => String::new(),
            pieces => format!(": pieces {}", listed(pieces.iter().map(|piece| piece + 1))),
        };
        let is_doubtful = self.fit.is_some_and(|fit| fit.may_be_chance);
        let condition = if is_doubtful { ", if that is the cause" } else { "" };
        format!("{which} that it {}{condition}{pieces}.", witness.role.verb())
    }

    pub fn json(&self) -> Value {
        let Self { cause, summary, file, case, .. } = self;
        let mut line = json!({ "cause": cause, "summary": summary, "file": file, "case": case });
        if let Some(fit) = self.fit {
            line["fits"] = fit.tried.into();
            line["of"] = fit.tried.into();
            if fit.may_be_chance {
                line["may_be_chance"] = true.into();
            }
        }
        if let Some(witness) = &self.witness {
            line["role"] = witness.role.name().into();
            if !witness.pieces.is_empty() {
                line["pieces"] = witness.pieces.iter().map(|piece| piece + 1).collect();
            }
            for (name, value) in witness.fields.as_object().into_iter().flatten() {
                line[name] = value.clone();
            }
        }
        if !self.details.is_empty() {
            line["details"] = self.details.clone().into();
        }
        line
    }
}

impl Fit {
    pub fn sentence(self) -> String {
        let Self { tried, wrong, untried, confirmed, may_be_chance } = self;
        let answers = match (tried, untried) {
            (1, 0) => "the only answer".to_owned(),
            (2, 0) => format!("both answers, {wrong} of them wrong"),
            (_, 0) => format!("all {tried} answers, {wrong} of them wrong"),
            _ => format!("the {tried} answers tried of {}, {wrong} of them wrong", tried + untried),
        };
        match (may_be_chance, confirmed) {
            (true, _) => format!("Fits {answers}, which may be chance."),
            (false, 0) => format!("Fits {answers}."),
            (false, _) => format!("Fits {answers}, and {}.", counted(confirmed, "new case")),
        }
    }
}
