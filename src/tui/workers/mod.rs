//! Work that the browser must not wait for: loading, solving, previewing, running programs.
//!
//! Each worker is a thread that takes requests and sends events. None is ever joined, so quitting
//! waits for nothing.

mod drafter;
mod event;
mod file_cache;
mod file_list;
mod latest_only;
mod loader;
mod loader_message;
mod pool;
mod previewer;
mod runner;
#[cfg(test)]
mod tests;
mod thumbnailer;
mod watched_file;
mod watched_input;

pub use self::drafter::start_drafter;
pub use self::event::{
    DraftVersion, EventSink, FileId, FileVersion, LookaheadRequest, Output, OutputSlot,
    PreviewRequest, WorkerEvent,
};
pub use self::file_cache::{FILE_CHANGED, FileHandle};
pub use self::file_list::FileList;
pub use self::latest_only::LatestOnly;
pub use self::loader::Loader;
pub use self::loader_message::ReadOptions;
pub use self::pool::Pool;
pub use self::previewer::start_previewer;
pub use self::runner::Runner;
pub use self::thumbnailer::start_thumbnailer;

#[cfg(test)]
pub use self::previewer::PreviewCache;
#[cfg(test)]
pub use self::thumbnailer::draw_thumbnails;
