//! All that was found out about one failure, and its JSON.

use serde_json::{Value, json};

use super::failure::{FailedFile, Symptom};
use super::finding::{Finding, finding_json};
use super::listed::ListDifference;
use super::slowness::Slowness;
use super::source_error::SourceError;
use crate::contract::{Cause, Witness};
use crate::text::sentence;

pub struct Explanation {
    pub failed: FailedFile,
    /// The number, from 1, of the user's case that shows the failure.
    pub case: u64,
    /// The program's name, as given on the command line.
    pub program: Option<String>,
    pub finding: Option<Finding>,
    /// A solution that shows the mistake on the user's case.
    pub witness: Option<Witness>,
    /// How the program's own list of solutions to the user's case differs from the true one.
    pub list: Option<ListDifference>,
    pub smallest: Option<SmallestInput>,
    pub error: Option<SourceError>,
    pub slowness: Option<Slowness>,
    /// Other facts and advice, a line each.
    pub details: Vec<String>,
}

pub struct SmallestInput {
    pub failed: FailedFile,
    pub witness: Option<Witness>,
}

impl SmallestInput {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(self.failed.file.source.text()).into_owned()
    }
}

impl Explanation {
    pub fn new(failed: FailedFile) -> Self {
        Self {
            case: failed.failure.as_ref().map_or(1, |failure| failure.number),
            failed,
            program: None,
            finding: None,
            witness: None,
            list: None,
            smallest: None,
            error: None,
            slowness: None,
            details: Vec::new(),
        }
    }

    /// Whether nothing was found for a wrong output, and there was no program to run.
    pub fn needs_program(&self) -> bool {
        let has_nothing = self.finding.is_none() && self.witness.is_none() && self.list.is_none();
        self.program.is_none() && self.failed.symptom == Symptom::Wrong && has_nothing
    }

    /// `details`, plus advice to pass `-- PROGRAM` if that would help.
    pub fn details_for_a_command(&self) -> Vec<String> {
        let advice = "`explain` with `-- PROGRAM` finds the smallest input that fails.";
        self.details
            .iter()
            .cloned()
            .chain(self.needs_program().then(|| advice.to_owned()))
            .collect()
    }

    /// An object for each finding, the likeliest first. There is at least one.
    pub fn json(&self) -> Vec<Value> {
        let file = self.failed.file.source.name();
        let object = |cause: Option<Cause>, summary: &str| {
            finding_json(cause, summary, file, self.case, self.witness.as_ref())
        };
        let mut objects = Vec::new();
        if let Some(Finding { cause, summary, fit }) = &self.finding {
            objects.push(object(Some(*cause), summary));
            if let Some(fit) = fit {
                objects[0]["fits"] = fit.given.all.into();
                objects[0]["of"] = fit.given.all.into();
            }
        }
        if let Some(slowness) = &self.slowness {
            slowness.add_json(&mut objects[0]);
        }
        let is_crash = self.finding.as_ref().is_some_and(|finding| finding.cause == Cause::Stops);
        if let Some(error) =
            self.error.as_ref().filter(|error| error.checked.is_some() && !is_crash)
        {
            objects.push(object(Some(Cause::UndefinedBehaviour), &error.summary));
        }
        objects.extend(self.list.iter().flat_map(|list| list.json(file, self.case)));
        if objects.is_empty() {
            objects.push(object(None, &self.failed.line()));
        }
        let error = self.error.iter().map(|error| sentence(&error.summary));
        let details: Vec<String> = error.chain(self.details_for_a_command()).collect();
        if !details.is_empty() {
            objects[0]["details"] = details.into();
        }
        for object in &mut objects {
            object["program"] = json!(self.program);
            if let Some(error) = &self.error {
                object["line"] = error.line.into();
            }
            if let Some(smallest) = &self.smallest {
                object["input"] = smallest.text().into();
            }
        }
        objects
    }
}
