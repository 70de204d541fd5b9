//! Keeping only a few files in memory. The others are read again when a worker needs them.

use std::collections::VecDeque;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::files::{Stamp, stamp};
use crate::input::{Diagnostic, Origin, Role, Source, memory_for};
use crate::puzzle::{InputFile, MapKey, Puzzle};
use crate::puzzles::{InputOptions, parse_input};
use crate::search::{SolveContext, Stopped};
use crate::text::counted;

/// The file that was used last is kept even if it is larger.
const MOST_BYTES: usize = 40 << 20;

/// What to tell a user whose request [`FileHandle::load`] has stopped.
pub const FILE_CHANGED: &str = "The file has just changed; try again.";

/// The files that were used last, oldest first.
static RECENT: Mutex<VecDeque<Arc<InputFile>>> = Mutex::new(VecDeque::new());

/// One reading of an input: what the screen needs of it, and the way to the rest.
pub struct FileHandle {
    pub puzzle: &'static dyn Puzzle,
    pub cases: usize,
    pub error: Option<Diagnostic>,
    pub warning: Option<Diagnostic>,
    /// For each case, if the puzzle has a map.
    pub map_keys: Vec<MapKey>,
    content: Content,
}

enum Content {
    /// It came from a pipe, or is built in.
    Kept(Arc<InputFile>),
    OnDisk {
        path: PathBuf,
        stamp: Stamp,
        loaded: Mutex<Weak<InputFile>>,
    },
}

impl FileHandle {
    /// `origin` is where the file can be read again, with its stamp when it was read.
    pub fn new(file: InputFile, origin: Option<(&Path, Stamp)>) -> Self {
        let file = Arc::new(file);
        let map_keys = (0..file.len()).map_while(|index| file.case(index).map_key()).collect();
        let content = match origin {
            Some((path, stamp)) => {
                remember(&file);
                Content::OnDisk {
                    path: path.to_owned(),
                    stamp,
                    loaded: Mutex::new(Arc::downgrade(&file)),
                }
            }
            None => Content::Kept(file.clone()),
        };
        Self {
            puzzle: file.puzzle,
            cases: file.len(),
            error: file.error.clone(),
            warning: file.warning.clone(),
            map_keys,
            content,
        }
    }

    /// Stops if the file has changed meanwhile, which the loader is about to notice.
    pub fn load(&self, context: &SolveContext) -> Result<Arc<InputFile>, Stopped> {
        let (path, first_stamp, loaded) = match &self.content {
            Content::Kept(file) => return Ok(file.clone()),
            Content::OnDisk { path, stamp, loaded } => (path, stamp, loaded),
        };
        let mut loaded = loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let is_unchanged = || (stamp(path) == *first_stamp).then_some(());
        let read_again = || {
            is_unchanged()?;
            let source = Source::read(&Origin::File(path.clone()), Role::Input).ok()?;
            is_unchanged()?;
            parse_input(source, InputOptions::of(self.puzzle), context)
                .ok()
                .filter(|file| file.len() == self.cases)
                .map(Arc::new)
        };
        let file = loaded.upgrade().or_else(read_again).ok_or(Stopped)?;
        *loaded = Arc::downgrade(&file);
        remember(&file);
        Ok(file)
    }
}

fn remember(file: &Arc<InputFile>) {
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    if recent.back().is_some_and(|last| Arc::ptr_eq(last, file)) {
        return;
    }
    recent.retain(|other| !Arc::ptr_eq(other, file));
    recent.push_back(file.clone());
    // A small file's cases and tables outweigh its text.
    let cost = |file: &Arc<InputFile>| memory_for(file.source.text().len()).max(64 << 10);
    let mut bytes: usize = recent.iter().map(cost).sum();
    while bytes > MOST_BYTES && recent.len() > 1 {
        bytes -= recent.pop_front().as_ref().map_or(0, cost);
    }
}

impl fmt::Debug for FileHandle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} of {}", counted(self.cases, "case"), self.puzzle.name())
    }
}
