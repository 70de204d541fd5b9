//! The browser's data. Nothing here touches a terminal, a file or a thread.

mod case_list;
mod case_progress;
mod editor;
mod explained;
mod explanations;
mod filter;
mod judged_output;
mod loaded_file;
mod open_file;
mod playback;
mod programs;
mod prompt;
mod state;
mod tab;
mod tasks;
mod work_queue;

pub use self::case_list::{CaseList, Row, RowId, SortOrder};
pub use self::case_progress::CaseProgress;
pub use self::editor::{CellAddress, Editor};
pub use self::judged_output::sign;
pub use self::loaded_file::{CaseView, LoadedFile};
pub use self::open_file::{Content, FileKind, OpenFile};
pub use self::playback::Playback;
pub use self::programs::{Build, UserProgram};
pub use self::prompt::Prompt;
pub use self::state::{
    Effect, Mode, Options, Overlay, Quitting, SidebarScroll, State, WantedFailure,
};
pub use self::tab::Tab;
pub use self::tasks::Task;
pub use self::work_queue::{WorkQueue, take_next};
