//! The identifiers that the state and the jobs share.

/// Files are numbered in the order in which they are listed, and never removed.
pub type FileId = usize;

/// Identifies one version of a draft. An undo restores the earlier revision.
pub type Revision = u64;

/// A case's file and index. The case may no longer exist after the file is read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CaseId {
    pub file: FileId,
    pub index: usize,
}

/// Which of a listed file's two texts to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FilePart {
    Input,
    /// The output that the user named, or that is stored with the input.
    Output,
}
