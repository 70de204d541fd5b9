//! Finding an executable, or saying why it cannot be started.

use std::env;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::languages::Language;
use super::script::interpreter_fault;
use crate::files::is_a_program;
use crate::text::path_name;

pub fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

/// The executable file that `program` names, directly or on the PATH.
pub fn locate(program: &Path) -> Option<PathBuf> {
    if program.components().count() != 1 {
        return is_executable(program).then(|| program.to_owned());
    }
    let folders = env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    env::split_paths(&folders).map(|folder| folder.join(program)).find(|path| is_executable(path))
}

pub fn ensure_startable(program: &Path) -> Result<()> {
    let cause = match (locate(program), program.components().count()) {
        (Some(path), _) => match interpreter_fault(&path) {
            Some(fault) => fault,
            None => return Ok(()),
        },
        _ if program.is_file() && program.extension().is_some() && !is_a_program(program) => {
            format!(
                "it is neither an executable nor a source in a known language: {}",
                Language::list()
            )
        }
        (_, 1) if program.is_file() => format!(
            "it is not on the PATH; for the file in this folder, write `./{}`",
            path_name(program)
        ),
        (_, 1) if Language::of(program).is_none() => {
            "there is no such program on the PATH".to_owned()
        }
        _ if program.exists() => "it is not an executable file".to_owned(),
        _ => "there is no such file".to_owned(),
    };
    bail!("cannot run `{}`: {cause}", path_name(program))
}
