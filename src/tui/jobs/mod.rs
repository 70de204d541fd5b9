//! Everything that the main loop must not wait for. There is one kind of [`Job`]: a function that
//! runs on a thread of its own and sends [`Report`]s. The other files hold those functions and
//! their data. Which jobs run when is decided in `update/schedule.rs`.

pub mod drawing;
mod executor;
pub mod explaining;
pub mod exporting;
mod file_cache;
mod ids;
mod job;
pub mod loading;
mod output;
mod report;
mod results;
pub mod running;
pub mod solving;
mod supply;

pub use self::executor::Executor;
pub use self::file_cache::FileHandle;
pub use self::ids::{CaseId, FileId, FilePart, Revision};
pub use self::job::{Job, JobError, JobEvent, JobId, Priority, Worker};
pub use self::output::{Output, OutputError, SeenOutput};
pub use self::report::Report;
pub use self::results::{ByAddress, CaseResult, Lookahead};
pub use self::supply::{ListedFile, NamedDraft, Supply};
