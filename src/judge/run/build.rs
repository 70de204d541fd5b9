//! From a program as the user names it to a command that can be run.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use super::java::JavaClasses;
use super::program::Program;
use super::protocol::{Ending, Job};
use super::report::printable_lines;
use super::workspace::Workspace;
use crate::files::is_a_program;
use crate::search::CancelToken;
use crate::text::path_name;

const BUILD_TIME: Duration = Duration::from_secs(120);
/// Java gives its main thread a stack of its own size, whatever the system's limit.
const JAVA_STACK: &str = "-Xss512m";

pub struct Built {
    pub command: Vec<OsString>,
    /// Whether it came from a source file.
    pub is_from_source: bool,
    /// Holds what the compiler made.
    _workspace: Option<Workspace>,
}

/// An error has the compiler's messages on its later lines.
pub fn build(program: &Program, cancel: &CancelToken) -> Result<Built> {
    let (path, arguments) = (Path::new(&program.command[0]), &program.command[1..]);
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    let has_interpreter =
        || is_executable(path) && path.components().count() > 1 && is_a_program(path);
    if !is_source_file(path) || has_interpreter() {
        ensure_startable(path)?;
        let mut command = program.command.clone();
        command.splice(1..1, program.is_java().then(|| JAVA_STACK.into()));
        return Ok(Built { command, is_from_source: false, _workspace: None });
    }
    let text = fs::read(path).with_context(|| format!("cannot read {}", path_name(path)))?;
    // A relative path keeps the compiler's messages short, but must not look like an option.
    let source = if program.command[0].as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path)
    } else {
        path.to_owned()
    };
    let mut workspace = Workspace::new()?;
    let (folder, executable) = (workspace.path().to_owned(), workspace.path().join("solution"));
    let native = |compiler: Vec<OsString>, flags: &str, extra: Vec<OsString>| {
        let files = [source.clone().into(), "-o".into(), executable.clone().into()];
        ([compiler, words(flags), files.into(), extra].concat(), vec![executable.clone().into()])
    };
    let (compiler, mut command): (Vec<OsString>, Vec<OsString>) = match extension {
        "c" => native(
            from_variable("CC", "gcc")?,
            "-O2 -std=gnu17 -DONLINE_JUDGE",
            [from_variable("CFLAGS", "")?, words("-lm")].concat(),
        ),
        "rs" => native(words("rustc"), "-O --edition 2021 --crate-name solution", Vec::new()),
        "py" => {
            (Vec::new(), [words("python3 -B"), vec![std::path::absolute(path)?.into()]].concat())
        }
        "java" => {
            let classes = JavaClasses::of(&String::from_utf8_lossy(&text));
            // The file must be named after its public class, and judges do that for their users.
            let copy = folder.join(classes.public).with_extension("java");
            fs::write(&copy, &text)?;
            let run = [
                words("java"),
                vec![JAVA_STACK.into(), "-cp".into(), folder.clone().into(), classes.main.into()],
            ];
            (
                [words("javac -encoding UTF-8 -d"), vec![folder.clone().into(), copy.into()]]
                    .concat(),
                run.concat(),
            )
        }
        _ => native(
            from_variable("CXX", "g++")?,
            "-O2 -std=gnu++20 -DONLINE_JUDGE",
            from_variable("CXXFLAGS", "")?,
        ),
    };
    let tool = Path::new(compiler.first().unwrap_or(&command[0]));
    ensure!(
        is_installed(tool),
        "cannot run {}: it needs `{}`, which is not installed",
        path_name(path),
        path_name(tool)
    );
    command.extend_from_slice(arguments);
    if compiler.is_empty() {
        return Ok(Built { command, is_from_source: true, _workspace: None });
    }

    let (input, output_file) = ("/dev/null".into(), PathBuf::new());
    let job = Job {
        folder,
        input,
        output_file,
        timeout: BUILD_TIME,
        most_memory_kb: u64::MAX,
        most_output: 1 << 20,
        command: compiler,
    };
    let result = workspace.run(&job, |_| {}, cancel)?;
    match result.ending() {
        Ending::Finished => {
            Ok(Built { command, is_from_source: true, _workspace: Some(workspace) })
        }
        Ending::TimedOut => {
            bail!("{} did not compile within {} s", path_name(path), BUILD_TIME.as_secs())
        }
        _ => {
            let messages = printable_lines(&[result.output, result.errors].concat()).join("\n");
            bail!(
                "{} does not compile\n{}",
                path_name(path),
                messages.replace(&format!("{}/", path_name(&job.folder)), "")
            )
        }
    }
}

pub fn is_source_file(path: &Path) -> bool {
    path.extension().is_some_and(|kind| {
        ["c", "cpp", "cc", "cxx", "rs", "java", "py"].map(OsStr::new).contains(&kind)
    })
}

fn words(text: &str) -> Vec<OsString> {
    text.split_whitespace().map(Into::into).collect()
}

/// The words of an environment variable, split as a shell would.
fn from_variable(name: &str, default: &str) -> Result<Vec<OsString>> {
    let text = env::var(name).unwrap_or_default();
    let given = shlex::split(&text).with_context(|| format!("{name} has an unclosed quote"))?;
    Ok(if given.is_empty() { words(default) } else { given.into_iter().map(Into::into).collect() })
}

fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

fn is_installed(program: &Path) -> bool {
    let folders = env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    match program.components().count() {
        1 => env::split_paths(&folders).any(|folder| is_executable(&folder.join(program))),
        _ => is_executable(program),
    }
}

fn ensure_startable(program: &Path) -> Result<()> {
    let cause = match (is_installed(program), program.components().count()) {
        (true, _) => return Ok(()),
        (_, 1) if program.is_file() => format!(
            "it is not on the PATH; for the file in this folder, write `./{}`",
            path_name(program)
        ),
        (_, 1) => "there is no such program on the PATH".to_owned(),
        _ if program.exists() => "it is not an executable file".to_owned(),
        _ => "there is no such file".to_owned(),
    };
    bail!("cannot run `{}`: {cause}", path_name(program))
}
