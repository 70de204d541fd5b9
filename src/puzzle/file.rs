//! Reading an input file: telling its puzzle, and parsing its cases.

use std::fmt;

use super::{Case, Cases, PUZZLES, Puzzle};
use crate::engine::Engine;
use crate::input::{Diagnostic, Fault, Source, Tokens, framing};
use crate::text::{counted, listed};

pub struct InputFile {
    pub puzzle: &'static dyn Puzzle,
    pub source: Source,
    cases: Box<dyn Cases>,
    /// What ended the reading early. The cases before it are sound.
    pub error: Option<Diagnostic>,
    pub warning: Option<Diagnostic>,
}

impl InputFile {
    /// Fails if the text gives no case at all; a later fault is kept in `error`.
    pub fn parse(
        source: Source,
        puzzle: Option<&'static dyn Puzzle>,
        engine: &Engine,
    ) -> Result<Self, Diagnostic> {
        let locate = |fault: Fault| Diagnostic::new(&source, fault);
        // An output given as input fails in many ways, and none of them says what happened.
        let refuse = |fault| locate(framing::output_in_disguise(source.tokens()).unwrap_or(fault));
        source.ensure_text().map_err(locate)?;
        let mut tokens = framing::body(source.tokens());
        let puzzle = puzzle.map_or_else(|| recognise(&tokens), Ok).map_err(refuse)?;
        let (cases, outcome) = puzzle.parse(&source, &mut tokens, engine);
        let (error, warning) = match outcome {
            Ok(()) => (None, framing::leftover(tokens)),
            Err(fault) => (Some(fault), None),
        };
        if cases.indices().is_empty()
            && let Some(fault) = error.clone().or(warning.clone())
        {
            return Err(refuse(fault));
        }
        let (error, warning) = (error.map(locate), warning.map(locate));
        Ok(Self { puzzle, source, cases, error, warning })
    }

    /// A file of made-up cases.
    #[cfg(test)]
    pub fn of(cases: impl Cases + 'static) -> Self {
        let (source, cases) = (Source::new("made-up", ""), Box::new(cases));
        Self { puzzle: PUZZLES[0], source, cases, error: None, warning: None }
    }

    /// The file, if all of it could be read.
    pub fn whole(mut self) -> Result<Self, Diagnostic> {
        self.error.take().map_or(Ok(self), Err)
    }

    pub fn len(&self) -> usize {
        self.cases.indices().len()
    }

    pub fn case(&self, index: usize) -> &dyn Case {
        self.cases.case(index)
    }

    /// One case as an input file of its own.
    pub fn extract(&self, index: usize) -> String {
        self.puzzle.compose(&[self.case(index).text()])
    }
}

impl fmt::Debug for InputFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({})", self.source.name(), counted(self.len(), "case"))
    }
}

/// Whether `start`, the beginning of a file, is worth opening as an input.
pub fn resembles_an_input(start: &Source) -> bool {
    start.ensure_text().is_ok()
        && framing::output_in_disguise(start.tokens()).is_none()
        && recognise(&framing::body(start.tokens())).is_ok()
}

fn recognise(start: &Tokens<'_>) -> Result<&'static dyn Puzzle, Fault> {
    PUZZLES.into_iter().find(|puzzle| puzzle.resembles(start.clone())).ok_or_else(|| {
        let names = listed(PUZZLES.map(Puzzle::name));
        let expected = format!("an input for one of {names}");
        match start.peek() {
            Some(token) => token.unexpected(&expected),
            None => Fault::new(0..0, format!("expected {expected}, but the file is empty")),
        }
    })
}

/// Reads the `announced` number of cases into `cases`, or says that there are fewer.
pub(super) fn read_announced<C>(
    announced: usize,
    tokens: &mut Tokens<'_>,
    cases: &mut Vec<C>,
    mut read: impl FnMut(&mut Tokens<'_>) -> Result<C, Fault>,
) -> Result<(), Fault> {
    while cases.len() < announced {
        let before = tokens.clone();
        cases.push(read(tokens).map_err(|fault| {
            let (number, total) = (cases.len() + 1, counted(announced, "case"));
            let ran_out = before.part(fault.span.start..before.span().end).all(framing::is_closing);
            let message = match (ran_out, before.clone().all(framing::is_closing)) {
                (_, true) => format!(
                    "fewer cases than announced: expected {total}, but the file ends after {}",
                    cases.len()
                ),
                (true, _) => format!("case {number} of the announced {total}: {}", fault.message),
                (false, _) => format!("case {number}: {}", fault.message),
            };
            Fault { message, ..fault }
        })?);
    }
    Ok(())
}
