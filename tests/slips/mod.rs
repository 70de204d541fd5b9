//! The slips of `slips.txt`, each applied to its right solution. The tests and a benchmark share it.

use std::fs;
use std::path::Path;

pub struct Slip {
    /// The right solution's file, such as `domino.cpp`.
    pub file: &'static str,
    pub name: &'static str,
    pub source: String,
    /// The line that the slip changes, from 1.
    pub line: usize,
    /// Every changed rule or other cause that truly describes the slipped program.
    pub true_causes: Vec<&'static str>,
}

impl Slip {
    /// The arguments of `tilescope` that write each of its test files.
    pub fn generators(&self) -> Vec<String> {
        let (arguments, files) = match &self.file.to_lowercase()[..3] {
            "dom" => ("domino", 3),
            "sta" => ("statue --connected", 20),
            _ => ("two-tiling --cases 40", 2),
        };
        (1..=files).map(|seed| format!("generate {arguments} --seed {seed}")).collect()
    }
}

pub fn all() -> Vec<Slip> {
    let blocks = include_str!("slips.txt").split("\n\n").filter(|block| !block.starts_with('#'));
    blocks.map(read_slip).collect()
}

fn read_slip(block: &'static str) -> Slip {
    let lines: Vec<&str> = block.lines().collect();
    let [title, old, new, causes] = lines[..] else { panic!("not a slip: {block}") };
    let (file, name) = title.split_once(' ').unwrap();
    let [old, new] = [old, new].map(|line| line.get(2..).unwrap_or_default());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/slips");
    let right = fs::read_to_string(folder.join(file)).unwrap();
    assert_eq!(right.matches(old).count(), 1, "{title}");
    let (before, _) = right.split_once(old).unwrap();
    Slip {
        file,
        name,
        source: right.replace(old, new),
        line: 1 + before.matches('\n').count(),
        true_causes: causes.split_whitespace().skip(1).collect(),
    }
}
