//! The cause found for a failure, and the evidence for it.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::contract::{Cause, ChangedRule, Witness};
use crate::text::{counted, sentence};

#[derive(Clone)]
pub struct Finding {
    pub cause: Cause,
    /// The cause in words, as a clause.
    pub summary: String,
    /// The evidence, if the cause is a changed rule.
    pub fit: Option<RuleFit>,
}

/// A changed rule, with counts of the program's answers that it reproduces.
#[derive(Clone)]
pub struct RuleFit {
    pub rule: Arc<dyn ChangedRule>,
    /// The answers to the user's own cases.
    pub given: AnswerCount,
    /// The answers to newly generated cases, which the rule predicted.
    pub predicted: AnswerCount,
}

#[derive(Clone, Copy, Default)]
pub struct AnswerCount {
    pub all: usize,
    pub wrong: usize,
}

impl Finding {
    pub fn new(cause: Cause, summary: impl Into<String>) -> Self {
        Self { cause, summary: summary.into(), fit: None }
    }

    pub fn headline(&self) -> String {
        match self.cause {
            // These causes describe what was observed, not why it happened.
            Cause::Stops | Cause::TooSlow => sentence(&self.summary),
            _ => format!("Likely cause: {}.", self.summary),
        }
    }
}

impl RuleFit {
    pub fn sentence(&self) -> String {
        let Self { given, predicted, .. } = self;
        match predicted.all {
            0 => format!(
                "This cause gives the same {} as the output, {} included.",
                counted(given.all, "answer"),
                counted(given.wrong, "wrong one")
            ),
            all => format!(
                "This cause predicted its exact answers to {}, {} included.",
                counted(all, "new case"),
                counted(predicted.wrong, "wrong one")
            ),
        }
    }
}

/// One line of `explain --json`. `case` is a number from 1.
pub fn finding_json(
    cause: Option<Cause>,
    summary: &str,
    file: &str,
    case: u64,
    witness: Option<&Witness>,
) -> Value {
    let cause = cause.map_or(Cause::UNKNOWN, Cause::name);
    let mut object = json!({ "cause": cause, "summary": summary, "file": file, "case": case });
    let Some(witness) = witness else { return object };
    object["role"] = witness.role.name().into();
    if !witness.pieces.is_empty() {
        object["pieces"] = witness.pieces.iter().map(|piece| piece + 1).collect();
    }
    for (name, value) in witness.fields.as_object().into_iter().flatten() {
        object[name] = value.clone();
    }
    object
}
