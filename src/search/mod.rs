//! What all solvers share: their threads, cancellation, and the observer that watches them.

mod context;
mod count;
mod observer;
mod progress;
mod simd;
mod threads;
mod watch;

pub use self::context::{CancelToken, SolveContext, Stopped};
pub use self::count::{Count, saturating_u64};
pub use self::observer::{Event, NoObserver, Observer, SearchStats};
pub use self::progress::{ProgressMeter, SearchProgress, SizeWords, Undecided};
pub(crate) use self::simd::dispatch;
pub use self::threads::Threads;
pub use self::watch::{CaseStatus, CaseWatch};
