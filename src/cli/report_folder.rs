//! The folder that `test --report` writes into.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::new_files::{ensure_free, write_new};
use crate::judge::Program;
use crate::text::{counted, is_control, path_name};

const GRADES: &str = "grades.csv";
/// Keeps a page's name, with any number and `.md`, within the usual limit of 255 bytes.
const MAX_NAME_CHARACTERS: usize = 60;

pub struct ReportFolder<'a> {
    path: &'a Path,
    /// One for each program.
    pages: Vec<PathBuf>,
}

impl<'a> ReportFolder<'a> {
    /// Creates the folder. Fails if any report file exists, so call it before running programs.
    pub fn new(path: &'a Path, programs: &[Program]) -> Result<Self> {
        let names = page_names(programs.iter().map(|program| &*program.short_name));
        let pages: Vec<PathBuf> = names.iter().map(|name| path.join(name)).collect();
        ensure_free(pages.iter().cloned().chain([path.join(GRADES)]))?;
        fs::create_dir_all(path).with_context(|| format!("cannot make {}", path_name(path)))?;
        Ok(Self { path, pages })
    }

    pub fn write_page(&self, program: usize, page: &str) -> Result<()> {
        write_new(&self.pages[program], page.as_bytes())
    }

    pub fn write_grades(&self, csv: &[u8]) -> Result<()> {
        write_new(&self.path.join(GRADES), csv)
    }

    pub fn summary(&self) -> String {
        let pages = counted(self.pages.len(), "page");
        format!("Wrote {pages} and {GRADES} in {}.", path_name(self.path))
    }
}

/// A file name for each program's page, unique even on a case-insensitive file system.
fn page_names<'a>(programs: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let name_for = |program: &str| {
        let plain = program.replace(|sign: char| sign == '/' || is_control(sign), "-");
        // Keep the end of a long path, which is the more distinctive part.
        let excess = plain.chars().count().saturating_sub(MAX_NAME_CHARACTERS);
        let end: String = plain.chars().skip(excess).collect();
        let stem = Some(end.trim_start_matches(['.', '-'])).filter(|stem| !stem.is_empty());
        let stem = stem.unwrap_or("program");
        let mut name = format!("{stem}.md");
        for number in 2.. {
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem}-{number}.md");
        }
        name
    };
    programs.map(name_for).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_has_a_plain_name_of_its_own() {
        let programs = ["ana.cpp", "Ana.cpp", "bo/a.py", "bo-a.py", "./fast", "../..", "a\nb"];
        assert_eq!(
            page_names(programs.into_iter()),
            ["ana.cpp", "Ana.cpp-2", "bo-a.py", "bo-a.py-2", "fast", "program", "a-b"]
                .map(|stem| format!("{stem}.md"))
        );
    }
}
