//! Shortening a file's name so that it still differs from the names around it.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

use crate::render::prose;

const SEPARATORS: [char; 4] = ['-', '_', '/', ' '];

/// `name` without its extension, unless a neighbour has the same stem.
pub fn without_extension<'a>(name: &'a str, neighbours: &[&str]) -> &'a str {
    let has_twin = neighbours.iter().any(|other| stem(other) == stem(name));
    if has_twin { name } else { stem(name) }
}

fn stem(name: &str) -> &str {
    let extension = Path::new(name).extension().map_or(0, |extension| extension.len() + 1);
    &name[..name.len() - extension]
}

/// `name` cut to `width`, in the first way that keeps it distinct from `neighbours`: cut before its
/// last word, at its end, or within the prefix that it shares with a neighbour.
pub fn shortened(name: &str, neighbours: &[&str], width: usize) -> String {
    if name.width() <= width {
        return name.to_owned();
    }
    let last_word = name.rsplit(SEPARATORS).next().filter(|word| 2 * word.width() <= width);
    for end in last_word.into_iter().chain([""]) {
        let short = ending_in(name, end, width);
        let start = short.strip_suffix(end).unwrap_or(&short).trim_end_matches('…');
        if !neighbours.iter().any(|other| other.starts_with(start) && other.contains(end)) {
            return short;
        }
    }
    let shared_with = |other: &&str| {
        let same = name.chars().zip(other.chars()).take_while(|(own, other)| own == other);
        same.map(|(own, _)| own.len_utf8()).sum::<usize>()
    };
    let shared = neighbours.iter().map(shared_with).filter(|&length| length < name.len()).max();
    let start = &name[..shared.unwrap_or(0)];
    // The word in which they differ is kept whole, if there is room.
    let word_start = start.rfind(SEPARATORS).map_or(0, |separator| separator + 1);
    let from = if start[word_start..].width() + 3 <= width { word_start } else { start.len() };
    let end = prose::clipped(name[from..].into(), width.saturating_sub(1)).to_string();
    ending_in(name, if from == 0 { "" } else { &end }, width)
}

/// As much of the start of `name` as fits before an ellipsis and `end`.
fn ending_in(name: &str, end: &str, width: usize) -> String {
    prose::clipped(name.into(), width.saturating_sub(end.width())).to_string() + end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_what_tells_it_from_its_neighbours() {
        for (name, neighbour, short) in [
            ("pentominoes", "statue", "pentomino…"),
            ("domino-1-draft", "domino", "domi…draft"),
            ("alpha-long-1", "alpha-long-2", "alpha-lo…1"),
            ("two-tiling-all", "two-tiling", "two-ti…all"),
            ("secret/group1/012-random", "secret/group1/013-random", "…012-rand…"),
            ("averylongtestname17", "averylongtestname18", "averylon…7"),
            ("тестовый-файл-один", "тестовый-файл-два", "тесто…один"),
        ] {
            assert_eq!(shortened(name, &[neighbour], 10), short);
        }
    }

    #[test]
    fn an_extension_stays_if_nothing_else_differs() {
        assert_eq!(without_extension("board.txt", &["other.txt"]), "board");
        assert_eq!(without_extension("board.txt", &["board.csv"]), "board.txt");
    }
}
