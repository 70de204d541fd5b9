//! A file that is read again when it changes, or a stream that is read once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::thread;

use crate::files::{Stamp, stamp};
use crate::input::{Diagnostic, Origin, Role, Source};
use crate::text::path_name;

pub type Contents = Result<Source, Diagnostic>;

pub struct WatchedFile {
    supply: Supply,
    /// The stamp at the last reading, unless the text is wanted again.
    seen: Option<Stamp>,
}

enum Supply {
    File(PathBuf, Role),
    /// Set by a thread of its own, since a stream may take for ever.
    Once(Arc<OnceLock<Contents>>),
}

impl WatchedFile {
    /// `wake` is called when a stream has been read.
    pub fn new(origin: Origin, role: Role, wake: impl FnOnce() + Send + 'static) -> Self {
        let supply = match origin {
            Origin::File(path) if !is_stream(&path) => Supply::File(path, role),
            origin => {
                let text = Arc::new(OnceLock::new());
                let slot = text.clone();
                thread::spawn(move || {
                    slot.get_or_init(|| Source::read(&origin, role));
                    wake();
                });
                Supply::Once(text)
            }
        };
        Self { supply, seen: None }
    }

    /// A text that is already here, and never changes.
    pub fn fixed(text: Contents) -> Self {
        Self { supply: Supply::Once(Arc::new(OnceLock::from(text))), seen: None }
    }

    /// The path, if this is a file that can change.
    pub fn path(&self) -> Option<&Path> {
        if let Supply::File(path, _) = &self.supply { Some(path) } else { None }
    }

    /// The path and its stamp at the last reading, if the text can be read again.
    pub fn origin(&self) -> Option<(&Path, Stamp)> {
        self.path().zip(self.seen)
    }

    /// Makes the next [`changed_text`](Self::changed_text) bring the text, changed or not.
    pub fn forget(&mut self) {
        self.seen = None;
    }

    /// The text, if it is new since the last call.
    pub fn changed_text(&mut self) -> Option<Contents> {
        // Stamped before reading, so that a write during the reading shows next time.
        let now = self.path().and_then(stamp);
        if self.seen == Some(now) {
            return None;
        }
        let text = match &self.supply {
            // Opening a pipe would wait for a writer, and hold up every other file.
            Supply::File(path, _) if is_stream(path) => {
                Err(Diagnostic::of_file(path_name(path), "it is no longer a regular file"))
            }
            Supply::File(path, role) => Source::read(&Origin::File(path.clone()), *role),
            Supply::Once(text) => text.get()?.clone(),
        };
        self.seen = Some(now);
        Some(text)
    }
}

fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}
