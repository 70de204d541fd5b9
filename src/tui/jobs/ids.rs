//! How the state and the jobs name things to each other.

/// Files are numbered in the order in which they are listed, and never removed.
pub type FileId = usize;

/// Names one state of a draft. An undo brings back the earlier name.
pub type Revision = u64;

/// A file may have fewer cases after it is read again, so this is no proof that the case exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CaseId {
    pub file: FileId,
    pub index: usize,
}

/// What can be read for a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Input,
    /// The output that the user named, or that is stored with the input.
    Output,
}
