//! Work that the browser must not wait for: loading, solving, previewing, running programs.
//!
//! Each worker is a thread that takes requests and sends events. None is ever joined, so quitting
//! waits for nothing.

mod command;
mod event;
mod latest_only;
mod loader;
mod pool;
mod previewer;
#[cfg(test)]
mod tests;
mod thumbnailer;
mod watched_file;
mod watched_input;

pub use self::command::{OutputSource, ReadOptions};
pub use self::event::{EventSink, FileId, FileVersion, Output, PreviewRequest, WorkerEvent};
pub use self::latest_only::LatestOnly;
pub use self::loader::Loader;
pub use self::pool::Pool;
pub use self::previewer::start_previewer;
pub use self::thumbnailer::start_thumbnailer;

#[cfg(test)]
pub use self::previewer::PreviewCache;
#[cfg(test)]
pub use self::thumbnailer::draw_thumbnails;
