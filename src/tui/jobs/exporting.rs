//! Taking a case out of its file: to disk, to the clipboard, or into a draft.

use std::path::Path;
use std::sync::Arc;

use super::file_cache::FileHandle;
use super::ids::{FileId, Revision};
use super::job::{JobError, Worker};
use super::report::Report;
use super::supply::NamedDraft;
use crate::files::save::to_new_file;
use crate::text::{counted, path_name};

/// Mosh truncates a copy at 16 KiB of base64, and cannot be detected behind tmux or SSH.
const MAX_COPIED_BYTES: usize = 12_000;

pub struct CaseInFile {
    pub file_name: String,
    pub handle: Arc<FileHandle>,
    pub index: usize,
}

pub enum Exported {
    Case(CaseInFile),
    /// The smallest input that shows why this case fails.
    SmallInput(CaseInFile, String),
    /// A draft is exported as it stands, even if it is not a valid case.
    Draft(FileId, Revision, NamedDraft),
}

impl Exported {
    fn text(&self, worker: &Worker<'_>) -> Result<String, JobError> {
        match self {
            Self::Case(case) => Ok(worker.load(&case.handle)?.extract(case.index)),
            Self::SmallInput(_, text) => Ok(text.clone()),
            Self::Draft(_, _, draft) => Ok(draft.text()),
        }
    }
}

pub fn save(exported: &Exported, folder: &Path, worker: &Worker<'_>) -> Result<Report, JobError> {
    let (name, what, draft) = match exported {
        Exported::Case(case) => {
            let number = case.index + 1;
            let name = format!("{}-case-{number}.in", plain_stem(&case.file_name));
            (name, format!("case {number}"), None)
        }
        Exported::SmallInput(case, _) => {
            let name = format!("{}-case-{}.in", plain_stem(&case.file_name), case.index + 1);
            (name, "the smallest input".to_owned(), None)
        }
        Exported::Draft(id, revision, draft) => {
            (format!("{}.in", draft.name), "the draft".to_owned(), Some((*id, *revision)))
        }
    };
    Ok(match to_new_file(&folder.join(&name), &exported.text(worker)?) {
        Ok(path) => {
            Report::Saved { message: format!("Saved {what} as {}", path_name(path)), draft }
        }
        Err(error) => Report::ExportFailed(format!("Cannot save {name}: {error}")),
    })
}

pub fn copy(exported: &Exported, worker: &Worker<'_>) -> Result<Report, JobError> {
    let text = exported.text(worker)?;
    if text.len() > MAX_COPIED_BYTES {
        let bytes = counted(text.len(), "byte");
        return Ok(Report::ExportFailed(format!("{bytes} are too many to copy; x saves a file.")));
    }
    Ok(Report::ToClipboard(text))
}

pub fn copy_to_draft(case: &CaseInFile, worker: &Worker<'_>) -> Result<Report, JobError> {
    let file = worker.load(&case.handle)?;
    Ok(Report::DraftCopied(NamedDraft {
        name: format!("{}-{}-draft", plain_stem(&case.file_name), case.index + 1),
        puzzle: file.puzzle.clone(),
        draft: file.case(case.index).draft(),
    }))
}

/// A file's name without its folder, its extension, or any character that needs shell quoting.
fn plain_stem(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    stem.chars()
        .filter(|&character| character.is_alphanumeric() || "-_.".contains(character))
        .collect()
}
