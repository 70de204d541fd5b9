//! What compiling Java, and running on its virtual machine, need.

use std::ffi::OsString;
use std::mem;
use std::path::Path;

/// The memory allowed for the JVM itself. As on Kattis, the user's limit applies to the heap.
pub const OVERHEAD_MB: u32 = 128;
/// What the JVM prints when the heap is full.
pub const OUT_OF_MEMORY: &str = "java.lang.OutOfMemoryError";

pub fn is_started_by(command: &[OsString]) -> bool {
    Path::new(&command[0]).file_name().is_some_and(|name| name == "java")
}

/// The JVM's flags. `-Xss` is needed because Java ignores the system's stack limit. Performance
/// counters would leave a file in `/tmp` after a kill. Without `-Xmx`, garbage piles up past the
/// memory limit.
pub fn flags(memory_limit_mb: Option<u32>) -> Vec<OsString> {
    const MIN_HEAP_MB: u32 = 8;
    let mut flags = vec!["-Xss512m".into(), "-XX:-UsePerfData".into()];
    flags.extend(memory_limit_mb.map(|limit| format!("-Xmx{}m", limit.max(MIN_HEAP_MB)).into()));
    flags
}

pub struct JavaClasses {
    pub public: String,
    /// The class to run, qualified with its package.
    pub main: String,
}

impl JavaClasses {
    pub fn of(source: &str) -> Self {
        let code = without_literals(source).replace('{', " { ").replace('}', " } ");
        let words: Vec<_> = code
            .split(|character: char| character.is_whitespace() || "();<".contains(character))
            .filter(|word| !word.is_empty())
            .collect();
        let mut depth = 0_usize;
        let mut package = String::new();
        let mut class = "Main";
        let mut is_public = false;
        let mut public = None;
        let mut with_main = Vec::new();
        for (at, pair) in words.windows(2).enumerate() {
            let takes_strings = || {
                let parameter = words[at + 2..].iter().find(|&&word| word != "final");
                parameter.is_some_and(|word| word.contains("String"))
            };
            match (pair[0], depth) {
                ("{", _) => depth += 1,
                ("}", _) => depth = depth.saturating_sub(1),
                ("package", 0) => package = format!("{}.", pair[1]),
                ("public", 0) => is_public = true,
                ("class" | "interface" | "enum" | "record", 0) => {
                    class = pair[1];
                    public = public.or(mem::take(&mut is_public).then_some(class));
                }
                ("void", 1) if pair[1] == "main" && takes_strings() => with_main.push(class),
                _ => {}
            }
        }
        let main =
            public.filter(|public| with_main.contains(public)).or(with_main.first().copied());
        let main = main.or(public).unwrap_or(class);
        Self {
            public: public.unwrap_or(main).replace(['/', '.'], "_"),
            main: format!("{package}{main}"),
        }
    }
}

/// `source` without its comments, strings and characters, which may hold braces and keywords.
fn without_literals(mut source: &str) -> String {
    const KINDS: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut code = String::new();
    let mut closing = None::<&str>;
    while let Some(character) = source.chars().next() {
        let opened = KINDS.iter().find(|(opening, _)| source.starts_with(opening));
        let length = match (closing, opened) {
            (Some(end), _) if source.starts_with(end) => closing.take().map_or(0, str::len),
            (Some(end), _) if character == '\\' && end.ends_with(['"', '\'']) => {
                source.chars().take(2).map(char::len_utf8).sum()
            }
            (Some(_), _) => character.len_utf8(),
            (None, Some((opening, end))) => {
                closing = Some(end);
                code.push(' ');
                opening.len()
            }
            (None, None) => {
                code.push(character);
                character.len_utf8()
            }
        };
        source = &source[length..];
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_class_is_found_among_others() {
        let source = r#"package a.b; // class Fake {
            class Helper { void main() { String t; } char c = '{'; String s = "\"{"; }
            public final class Named<T> { class Inner {} }
            /* public class No */ class Start { public static void main(String[] a) {} }"#;
        let classes = JavaClasses::of(source);
        assert_eq!((&*classes.public, &*classes.main), ("Named", "a.b.Start"));
    }
}
