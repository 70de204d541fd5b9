//! Keeping only a few files in memory. The others are read again when a job needs them.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::ids::FileId;
use crate::contract::{InputFile, MapKey, Puzzle};
use crate::files::{Stamp, stamp};
use crate::input::{Diagnostic, FileRole, Origin, Source, memory_for};
use crate::puzzles::Puzzles;
use crate::search::SolveContext;

/// The cache's size limit. The most recently used file is kept even if it is larger.
const MAX_BYTES: usize = 40 << 20;

/// The files that were used last, oldest first.
static RECENT: Mutex<VecDeque<Arc<InputFile>>> = Mutex::new(VecDeque::new());

/// One version of an input file: the facts that the screen needs, and a way to load its cases.
pub struct FileHandle {
    pub id: FileId,
    pub puzzle: Arc<dyn Puzzle>,
    pub cases: usize,
    pub error: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// One for each case, or none if the puzzle has no map.
    pub map_keys: Vec<MapKey>,
    content: CachedContent,
}

enum CachedContent {
    /// An input that cannot be read again, such as a pipe or a paste.
    Kept(Arc<InputFile>),
    OnDisk {
        path: PathBuf,
        stamp: Stamp,
        loaded: Mutex<Weak<InputFile>>,
    },
}

impl FileHandle {
    /// `origin` is where the file can be read again, with its stamp when it was read.
    pub fn new(id: FileId, file: InputFile, origin: Option<(&Path, Stamp)>) -> Self {
        let file = Arc::new(file);
        let map_keys = (0..file.len()).map_while(|index| file.case(index).map_key()).collect();
        let content = match origin {
            Some((path, stamp)) => {
                remember(&file);
                let loaded = Mutex::new(Arc::downgrade(&file));
                CachedContent::OnDisk { path: path.to_owned(), stamp, loaded }
            }
            None => CachedContent::Kept(file.clone()),
        };
        Self {
            id,
            puzzle: file.puzzle.clone(),
            cases: file.len(),
            error: file.error.clone(),
            warnings: file.warnings.clone(),
            map_keys,
            content,
        }
    }

    /// `None` if the file has left memory and has changed on disk.
    pub fn load(&self, context: &SolveContext) -> Option<Arc<InputFile>> {
        let (path, first_stamp, loaded) = match &self.content {
            CachedContent::Kept(file) => return Some(file.clone()),
            CachedContent::OnDisk { path, stamp, loaded } => (path, stamp, loaded),
        };
        let mut loaded = loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let file = loaded.upgrade().or_else(|| self.read_again(path, *first_stamp, context))?;
        *loaded = Arc::downgrade(&file);
        remember(&file);
        Some(file)
    }

    fn read_again(
        &self,
        path: &Path,
        first_stamp: Stamp,
        context: &SolveContext,
    ) -> Option<Arc<InputFile>> {
        // Check before opening too: the path may now be a pipe, which would block.
        if stamp(path) != first_stamp {
            return None;
        }
        let origin = Origin::File(path.to_owned());
        let source = Source::read(&origin, FileRole::Input, &context.threads).ok()?;
        let file = Puzzles::only(&self.puzzle).parse(source, context).ok()?;
        (stamp(path) == first_stamp && file.len() == self.cases).then(|| Arc::new(file))
    }
}

fn remember(file: &Arc<InputFile>) {
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    if recent.back().is_some_and(|last| Arc::ptr_eq(last, file)) {
        return;
    }
    recent.retain(|other| !Arc::ptr_eq(other, file));
    recent.push_back(file.clone());
    // A small file's cases and tables take more memory than its text, hence the minimum.
    let cost = |file: &Arc<InputFile>| memory_for(file.source.text().len()).max(64 << 10);
    let mut bytes: usize = recent.iter().map(cost).sum();
    while bytes > MAX_BYTES && recent.len() > 1 {
        bytes -= recent.pop_front().as_ref().map_or(0, cost);
    }
}
