//! Printing the cases' outputs in input order, whatever order they finish in.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

use super::console::Console;

pub struct OrderedOutput<'a> {
    console: &'a Console,
    /// Whether to print each answer as soon as it can be. Fewer writes are faster.
    is_eager: bool,
    /// The index of the first case that is neither printed nor `ready`.
    next: usize,
    ready: Vec<u8>,
    /// Blocks that finished early: first case index to (end index, output).
    waiting: BTreeMap<usize, (usize, Vec<u8>)>,
    error: Option<io::Error>,
}

impl<'a> OrderedOutput<'a> {
    pub fn new(first_case: usize, console: &'a Console) -> Self {
        Self {
            console,
            is_eager: console.has_terminal(),
            next: first_case,
            ready: Vec::new(),
            waiting: BTreeMap::new(),
            error: None,
        }
    }

    /// A write error cancels the searches, and the next [`flush`](Self::flush) returns it.
    pub fn add(&mut self, cases: Range<usize>, output: Vec<u8>) {
        self.waiting.insert(cases.start, (cases.end, output));
        while let Some((end, output)) = self.waiting.remove(&self.next) {
            self.ready.extend(output);
            self.next = end;
        }
        if self.is_eager
            && let Err(error) = self.flush()
        {
            self.console.context.cancel.cancel();
            self.error = Some(error);
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        if !self.ready.is_empty() {
            self.console.print(&self.ready)?;
            self.ready.clear();
        }
        Ok(())
    }
}
