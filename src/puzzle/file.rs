//! Reading an input file: telling its puzzle, and parsing its cases.

use std::borrow::Cow;
use std::fmt;

use super::{Case, Cases, PUZZLES, Puzzle};
use crate::engine::Engine;
use crate::input::{Diagnostic, Fault, Source, Token, Tokens, framing};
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
        let refuse = |fault| locate(output_in_disguise(&source).unwrap_or(fault));
        source.ensure_text().map_err(locate)?;
        let mut tokens = body(&source);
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

    /// What to give a program: the file itself if its lines are the contest's, and otherwise the
    /// same cases written cleanly.
    pub fn for_a_program(&self) -> Cow<'_, [u8]> {
        fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            text.split(|&byte| byte == b'\n')
                .map(<[u8]>::trim_ascii_end)
                .filter(|line| !line.is_empty())
        }
        let cases: Vec<String> = (0..self.len()).map(|index| self.case(index).text()).collect();
        let (given, clean) = (&self.source.text()[..], self.puzzle.compose(&cases).into_bytes());
        if !given.contains(&b'\r') && lines(given).eq(lines(&clean)) {
            given.into()
        } else {
            clean.into()
        }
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
        && output_in_disguise(start).is_none()
        && recognise(&body(start)).is_ok()
}

fn body(source: &Source) -> Tokens<'_> {
    framing::body(source.tokens(), |line| PUZZLES.iter().any(|puzzle| puzzle.is_data(line.clone())))
}

fn output_in_disguise(source: &Source) -> Option<Fault> {
    let is_verdict = |token: Token<'_>| PUZZLES.iter().any(|puzzle| puzzle.is_verdict(token));
    framing::output_in_disguise(source.tokens(), is_verdict)
}

fn recognise(start: &Tokens<'_>) -> Result<&'static dyn Puzzle, Fault> {
    PUZZLES.into_iter().find(|puzzle| puzzle.resembles(start.clone())).ok_or_else(|| {
        let expected = format!("an input for one of {}", listed(PUZZLES.map(Puzzle::name)));
        // Every puzzle starts with a number, so that is not what is wrong.
        match start.clone().take(4).find(|token| !token.is_number()).or(start.peek()) {
            Some(token) => {
                let fault = token.unexpected(&expected);
                Fault {
                    message: format!("{}; if it is one, name it with --puzzle", fault.message),
                    ..fault
                }
            }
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
            if before.clone().all(framing::is_closing) {
                let found = cases.len();
                let message = format!(
                    "fewer cases than announced: expected {total}, but the file ends after {found}"
                );
                Fault { message, ..fault }
            } else if ran_out {
                fault.within(format_args!("case {number} of the announced {total}"))
            } else {
                fault.within(format_args!("case {number}"))
            }
        })?);
    }
    Ok(())
}
