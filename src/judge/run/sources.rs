//! The files that a compiler is given: the user's own, or copies of them in a temporary folder.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::symlink;
use std::path::{self, Path, PathBuf};

use super::languages::is_source_file;
use crate::input::Source;
use crate::text::path_name;

/// The extensions of files that sources include.
const HEADERS: [&str; 4] = ["h", "hh", "hpp", "inc"];

/// The files for one compilation. All paths are absolute.
pub struct Sources {
    pub main: PathBuf,
    /// Other sources to compile with `main`.
    pub helpers: Vec<PathBuf>,
    /// The folder in which imports are looked up.
    pub origin: PathBuf,
    pub names: UserNames,
}

/// Maps the paths that a compiler or a program may print to the names that the user knows.
#[derive(Clone, Default)]
pub struct UserNames(Vec<(String, String)>);

impl UserNames {
    fn add(&mut self, path: &Path, earlier: &Path) {
        self.0.push((path_name(path), path_name(earlier)));
    }

    pub fn put_into(&self, message: &str) -> String {
        // A copy may be of another copy, so the last one is undone first.
        let latest_first = self.0.iter().rev();
        latest_first.fold(message.to_owned(), |message, (path, name)| message.replace(path, name))
    }
}

impl Sources {
    pub fn in_place(main: &Path, helpers: &[PathBuf]) -> io::Result<Self> {
        let absolute = path::absolute(main)?;
        let origin = absolute.parent().unwrap_or(&absolute).to_owned();
        let mut names = UserNames::default();
        // Skip the root folder: replacing `/` would corrupt every path.
        if origin.parent().is_some() {
            names.add(&origin.join(""), &main.with_file_name(""));
        }
        let helpers = helpers.iter().map(path::absolute).collect::<io::Result<_>>()?;
        Ok(Self { main: absolute, helpers, origin, names })
    }

    /// Replaces `main` with a copy in an empty folder. As on a judge, the copy has a neutral name,
    /// since `queue.py` would hide Python's own `queue`.
    pub fn isolate(&mut self, folder: &Path) -> io::Result<()> {
        self.origin = folder.join("alone");
        fs::create_dir(&self.origin)?;
        let extension = self.main.extension().unwrap_or_default();
        let copy = self.origin.join("solution").with_extension(extension);
        fs::copy(&self.main, &copy)?;
        self.names.add(&self.origin.join(""), &self.main.with_file_name(""));
        self.names.add(&copy, &self.main);
        self.main = copy;
        Ok(())
    }

    /// Switches to a new folder with UTF-8 copies of the sources and headers, and symlinks to the
    /// other files in `origin`.
    pub fn convert_to_utf8(&mut self, folder: &Path) -> io::Result<()> {
        let converted = folder.join("utf-8");
        fs::create_dir(&converted)?;
        self.names.add(&converted.join(""), &self.origin.join(""));
        let copy_of = |path: &Path| converted.join(path.file_name().unwrap_or_default());
        for path in self.helpers.iter_mut().chain([&mut self.main]) {
            write_utf8(path, &copy_of(path))?;
            *path = copy_of(path);
        }
        for path in files_in(&self.origin).filter(|path| !copy_of(path).exists()) {
            if is_code(&path) && is_in_other_encoding(&path) {
                write_utf8(&path, &copy_of(&path))?;
            } else {
                symlink(&path, copy_of(&path))?;
            }
        }
        self.origin = converted;
        Ok(())
    }

    /// Copies `main` into `folder` as `name`, with the helpers beside it, as Go requires.
    pub fn rename(&mut self, name: &OsStr, folder: &Path) -> io::Result<()> {
        let mut copy = |path: &mut PathBuf, name: &OsStr| {
            let copy = folder.join(name);
            fs::write(&copy, fs::read(&path)?)?;
            self.names.add(&copy, path);
            *path = copy;
            io::Result::Ok(())
        };
        for helper in &mut self.helpers {
            let mut own_name = helper.file_name().unwrap_or_default().to_owned();
            if own_name == name {
                own_name = [OsStr::new("other"), name].join("-".as_ref());
            }
            copy(helper, &own_name)?;
        }
        copy(&mut self.main, name)
    }

    /// Whether a failed build may be due to encoding: a source, or a file that the compiler's
    /// `messages` name, is not plain UTF-8.
    pub fn may_need_conversion(&self, messages: &[String]) -> bool {
        let is_named = |path: &PathBuf| {
            let name = path_name(path.file_name().unwrap_or_default());
            is_code(path) && messages.iter().any(|message| message.contains(&name))
        };
        let given = self.helpers.iter().chain([&self.main]).cloned();
        let mut used = given.chain(files_in(&self.origin).filter(is_named));
        used.any(|path| is_in_other_encoding(&path))
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn is_code(path: &Path) -> bool {
    let is_header = path.extension().is_some_and(|kind| HEADERS.iter().any(|known| kind == *known));
    (is_header || is_source_file(path)) && path.is_file()
}

/// The text of a source, without a byte-order mark or the Ctrl-Z that DOS tools end a file with.
/// A byte that is not UTF-8, as in a Latin-1 comment, is replaced.
pub fn read_text(path: &Path) -> io::Result<String> {
    let source = Source::new("", fs::read(path)?);
    let text = String::from_utf8_lossy(source.text());
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches('\x1a').to_owned())
}

fn is_in_other_encoding(path: &Path) -> bool {
    read_text(path).ok().map(String::into_bytes) != fs::read(path).ok()
}

fn write_utf8(path: &Path, copy: &Path) -> io::Result<()> {
    let mut file = File::create_new(copy)?;
    file.write_all(read_text(path)?.as_bytes())?;
    file.set_permissions(path.metadata()?.permissions())
}
