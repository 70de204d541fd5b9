//! The class names that compiling and running a Java source need.

use std::mem;

pub struct JavaClasses {
    pub public: String,
    /// With its package.
    pub main: String,
}

impl JavaClasses {
    pub fn of(source: &str) -> Self {
        let code = without_literals(source).replace('{', " { ").replace('}', " } ");
        let words = Vec::from_iter(
            code.split(|character: char| character.is_whitespace() || "();<".contains(character))
                .filter(|word| !word.is_empty()),
        );
        let (mut depth, mut package, mut class, mut is_public) =
            (0_usize, String::new(), "Main", false);
        let (mut public, mut main) = (None, None);
        for pair in words.windows(2) {
            match (pair[0], depth) {
                ("{", _) => depth += 1,
                ("}", _) => depth = depth.saturating_sub(1),
                ("package", 0) => package = format!("{}.", pair[1]),
                ("public", 0) => is_public = true,
                ("class" | "interface" | "enum" | "record", 0) => {
                    class = pair[1];
                    public = public.or(mem::take(&mut is_public).then_some(class));
                }
                ("void", 1) if pair[1] == "main" => main = main.or(Some(class)),
                _ => {}
            }
        }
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
    let (mut code, mut closing) = (String::new(), None::<&str>);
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
            class Helper { char c = '{'; String s = "\"{"; }
            public final class Named<T> { class Inner {} }
            /* public class No */ class Start { public static void main(String[] a) {} }"#;
        let classes = JavaClasses::of(source);
        assert_eq!((&*classes.public, &*classes.main), ("Named", "a.b.Start"));
    }
}
