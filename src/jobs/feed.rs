//! A file that is read again when it changes, or a stream that is read once.
//!
//! Changes are found by polling, which also works on network file systems and across renames.

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread;

use crate::engine::Engine;
use crate::input::{Diagnostic, Origin, Role, Source};

pub type Text = Result<Source, Diagnostic>;

/// Differs whenever a file has been written or replaced. `None` for a missing file.
pub type Stamp = Option<(u64, u64, [i64; 4])>;

pub fn stamp(path: &Path) -> Stamp {
    let it = path.metadata().ok()?;
    Some((it.ino(), it.len(), [it.mtime(), it.mtime_nsec(), it.ctime(), it.ctime_nsec()]))
}

pub struct Feed {
    pub origin: Origin,
    role: Role,
    /// Set by a thread of its own, since a stream may take for ever.
    stream: Option<Arc<OnceLock<Text>>>,
    /// The stamp at the last reading, unless the text is wanted again.
    seen: Option<Stamp>,
}

impl Feed {
    /// `wake` is called when a stream has been read.
    pub fn new(
        origin: Origin,
        role: Role,
        engine: &Engine,
        wake: impl FnOnce() + Send + 'static,
    ) -> Self {
        let is_stream = origin
            .path()
            .is_none_or(|it| it.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()));
        let stream = is_stream.then(|| {
            let text = Arc::new(OnceLock::new());
            let (slot, origin, engine) = (text.clone(), origin.clone(), engine.clone());
            thread::spawn(move || {
                slot.get_or_init(|| Source::read(&origin, role, &engine));
                wake();
            });
            text
        });
        Self { origin, role, stream, seen: None }
    }

    /// A text that is already here, and never changes.
    pub fn fixed(text: Text) -> Self {
        let stream = Some(Arc::new(OnceLock::from(text)));
        Self { origin: Origin::StandardInput, role: Role::Input, stream, seen: None }
    }

    /// The path, if this is a file that can change.
    pub fn path(&self) -> Option<&Path> {
        self.origin.path().filter(|_| self.stream.is_none())
    }

    /// Makes the next [`news`](Self::news) bring the text, changed or not.
    pub fn forget(&mut self) {
        self.seen = None;
    }

    /// The text, if it is new since the last call.
    pub fn news(&mut self, engine: &Engine) -> Option<Text> {
        // Stamped before reading, so that a write during the reading shows next time.
        let now = self.path().and_then(stamp);
        if self.seen == Some(now) {
            return None;
        }
        let text = match &self.stream {
            Some(stream) => stream.get()?.clone(),
            None => Source::read(&self.origin, self.role, engine),
        };
        self.seen = Some(now);
        Some(text)
    }
}
