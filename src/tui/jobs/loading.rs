//! Finding and reading inputs and their outputs, and noticing when they change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::file_cache::FileHandle;
use super::ids::{FileId, FilePart};
use super::job::{JobError, Worker};
use super::output::{Output, OutputError, SeenOutput};
use super::report::Report;
use super::running::code_stamps;
use super::supply::{ListedFile, Supply};
use crate::files::{
    LeftOut, Siblings, Stamp, StoredOutput, complete_command, complete_path, holds_an_input,
    inputs_in, is_a_program, stamp, start_of, typed_paths, with_short_names,
};
use crate::input::{FileRole, Origin, Source};
use crate::judge::{Program, Strictness, Submission, is_source_file};
use crate::puzzles::Puzzles;
use crate::scene::Tone;
use crate::search::SolveContext;
use crate::text::path_name;

/// How long a changed program must stay unchanged to count as completely written.
const SETTLING_TIME: Duration = Duration::from_millis(50);

/// Lists `inputs`, expanding folders into their input files. `output` is for a single input.
pub fn list(inputs: Vec<Origin>, output: Option<Origin>, context: &SolveContext) -> Report {
    let mut origins = Vec::new();
    let mut folders = Vec::new();
    let mut refused = HashMap::new();
    let mut left_out = LeftOut::default();
    for input in inputs {
        let Some(folder) = input.path().filter(|path| path.is_dir()) else {
            origins.push(input);
            continue;
        };
        folders.push(folder.to_owned());
        match inputs_in(folder, context) {
            Ok(found) => {
                left_out.append(found.left_out);
                origins.extend(found.inputs.into_iter().map(Origin::File));
            }
            Err(error) => {
                refused.insert(folder.to_owned(), error);
                origins.push(input);
            }
        }
    }
    let output = output.map(Supply::of);
    let listed = |(name, origin): (String, Origin)| {
        let identity = origin.path().and_then(|path| path.canonicalize().ok());
        let input = match origin.path().and_then(|path| refused.get(path)) {
            Some(error) => Supply::Memory(Err(error.clone())),
            None => Supply::of(origin),
        };
        ListedFile { name, input, output: output.clone(), identity }
    };
    let files = with_short_names(origins).into_iter().map(listed).collect();
    Report::Listed { files, folders, left_out }
}

/// Opens typed or dropped paths. Reports the inputs first, then the output if there is one.
pub fn open_typed(typed: &str, puzzles: &Puzzles, worker: &Worker<'_>) -> Report {
    let refusal = |text: String| Report::Notice(Tone::Bad.caption(text));
    let mut inputs = Vec::new();
    let mut outputs = Vec::new();
    for path in typed_paths(typed) {
        // A missing path is probably a typo, so it gets a notice rather than a row.
        if let Err(error) = path.metadata() {
            return refusal(format!("Cannot open {}: {error}", path_name(path)));
        }
        if path.is_file() && (is_source_file(&path) || is_a_program(&path)) {
            let name = path_name(path.file_name().unwrap_or_default());
            return refusal(format!("{name} is a program. To run it, press ! and give its path."));
        }
        match start_of_output(&path, puzzles) {
            Some(start) => outputs.push(Report::OutputOpened(Supply::Disk(path), start.into())),
            None => inputs.push(Origin::File(path)),
        }
    }
    match (inputs.len(), outputs.len()) {
        (0 | 1, 1) => {
            if !inputs.is_empty() {
                worker.report(list(inputs, None, &worker.context));
            }
            outputs.remove(0)
        }
        (0, _) => refusal("Open one output at a time.".to_owned()),
        // Each of several inputs finds the output that is stored with it.
        _ => list(inputs, None, &worker.context),
    }
}

/// The start of the file, if its text or its extension shows that it is an output.
fn start_of_output(path: &Path, puzzles: &Puzzles) -> Option<Source> {
    // Opening a pipe would wait for a writer.
    let start = path.is_file().then(|| start_of(path).ok())??;
    let is_named_so = path.extension().is_some_and(|ending| ending == "out" || ending == "ans");
    (puzzles.is_an_output(&start) || is_named_so && !holds_an_input(path)).then_some(start)
}

pub fn complete(typed: String, is_command: bool) -> Report {
    let (text, choices) = if is_command { complete_command(&typed) } else { complete_path(&typed) };
    Report::Completed { typed, text, choices }
}

pub fn read_input(id: FileId, supply: &Supply, puzzles: &Puzzles, worker: &Worker<'_>) -> Report {
    // Stamped before reading, so that a write during the reading shows at the next scan.
    let seen = supply.path().and_then(stamp);
    let source = supply.read(FileRole::Input, &worker.context.threads);
    let file = source.and_then(|source| puzzles.parse(source, &worker.context));
    let origin = supply.path().map(|path| (path, seen));
    Report::InputRead(id, seen, file.map(|file| Arc::new(FileHandle::new(id, file, origin))))
}

/// Where to look for a file's output.
#[derive(Clone)]
pub enum OutputSource {
    /// The user named it.
    Given(Supply),
    /// The path of the input. Its output, if any, is stored with it.
    Beside(PathBuf),
}

/// Finds and reads outputs on disk. Its clones share one cache of folders' listings.
#[derive(Clone)]
pub struct OutputReader {
    siblings: Arc<Mutex<Siblings>>,
    has_programs: bool,
    strictness: Strictness,
}

impl OutputReader {
    pub fn new(has_programs: bool, strictness: Strictness) -> Self {
        Self { siblings: Arc::default(), has_programs, strictness }
    }

    pub fn read(
        &self,
        handle: &FileHandle,
        source: &OutputSource,
        worker: &Worker<'_>,
    ) -> Result<Report, JobError> {
        let seen = self.locate(source);
        let supply = match (source, &seen) {
            (OutputSource::Given(supply), _) => supply.clone(),
            (_, Some(seen)) => Supply::Disk(seen.file.path.clone()),
            (_, None) => return Ok(Report::OutputRead(handle.id, None, Output::None)),
        };
        // With a program, the jury's answer is only compared with ours, whatever its format.
        let is_only_compared = self.has_programs && matches!(source, OutputSource::Beside(_));
        let strictness = if is_only_compared { Strictness::Lenient } else { self.strictness };
        let output = match supply.read(FileRole::Output, &worker.context.threads) {
            Ok(text) => Submission::read(&*worker.load(handle)?, &text, strictness).into(),
            Err(error) => Output::Unavailable(OutputError::new(error.summary())),
        };
        Ok(Report::OutputRead(handle.id, seen, output))
    }

    /// The regular file that holds the output now.
    fn locate(&self, source: &OutputSource) -> Option<SeenOutput> {
        let file = match source {
            OutputSource::Given(supply) => {
                StoredOutput { path: supply.path()?.to_owned(), is_jurys: false }
            }
            OutputSource::Beside(input) => {
                let mut siblings = self.siblings.lock().unwrap_or_else(PoisonError::into_inner);
                siblings.stored_output(input, self.has_programs)?
            }
        };
        Some(SeenOutput { stamp: stamp(&file.path), file })
    }

    /// Reports which of `files` and `programs` have changed on disk since they were last seen.
    pub fn scan(&self, files: Vec<WatchedFile>, programs: Vec<WatchedProgram>) -> Report {
        self.siblings.lock().unwrap_or_else(PoisonError::into_inner).refresh();
        let mut changed_files = Vec::new();
        for WatchedFile { id, input, output } in files {
            if input.is_some_and(|(path, seen)| stamp(&path) != seen) {
                changed_files.push((id, FilePart::Input));
            } else if output.is_some_and(|(source, seen)| self.locate(&source) != seen) {
                changed_files.push((id, FilePart::Output));
            }
        }
        let mut changed_programs = Vec::new();
        for WatchedProgram { index, program, seen } in programs {
            let stamps = code_stamps(&program);
            if stamps != seen {
                thread::sleep(SETTLING_TIME);
                changed_programs.extend((code_stamps(&program) == stamps).then_some(index));
            }
        }
        if changed_files.is_empty() && changed_programs.is_empty() {
            return Report::Nothing;
        }
        Report::Changed { files: changed_files, programs: changed_programs }
    }
}

/// A file's input and output, each with its last seen stamp. A `None` part is not watched.
pub struct WatchedFile {
    pub id: FileId,
    pub input: Option<(PathBuf, Stamp)>,
    pub output: Option<(OutputSource, Option<SeenOutput>)>,
}

pub struct WatchedProgram {
    pub index: usize,
    pub program: Program,
    pub seen: Vec<Stamp>,
}
