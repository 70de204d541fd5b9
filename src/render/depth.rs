//! How many colours the terminal has, from its environment. The terminal itself is never asked.

use std::env;

use termini::{NumberCapability, TermInfo};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Mono,
    /// The Linux console, which has no bright backgrounds and treats bright text as bold.
    Ansi8,
    Ansi16,
    Ansi256,
    True,
}

impl Depth {
    /// From `COLORTERM`, and from what the terminfo database says of `TERM`.
    pub fn of_terminal(term: &str) -> Self {
        let colours = TermInfo::from_name(term)
            .ok()
            .map(|entry| entry.number_cap(NumberCapability::MaxColors));
        // GNU screen passes `COLORTERM` on, but drops true colour.
        let is_true = anstyle_query::truecolor() && !may_be_gnu_screen();
        match Self::of_entry(term, colours.map(Option::unwrap_or_default)) {
            Self::Ansi16 | Self::Ansi256 if is_true => Self::True,
            depth => depth,
        }
    }

    /// `colours` is from the terminfo entry. An SSH server often has no entry for the client's
    /// terminal, and then the depth is guessed from the name `term`.
    fn of_entry(term: &str, colours: Option<i32>) -> Self {
        const OLD: [&str; 8] =
            ["ansi", "xterm", "screen", "tmux", "rxvt", "putty", "cygwin", "cons25"];
        const NEW: [&str; 3] = ["256", "kitty", "ghostty"];
        match colours {
            Some(..8) => Self::Mono,
            _ if term.starts_with("linux") => Self::Ansi8,
            Some(..256) => Self::Ansi16,
            Some(..0x100_0000) => Self::Ansi256,
            Some(_) => Self::True,
            None if term.ends_with("-direct") => Self::True,
            None if NEW.iter().any(|name| term.contains(name)) => Self::Ansi256,
            None if OLD.iter().any(|name| term.starts_with(name)) => Self::Ansi16,
            None if term == "dumb" => Self::Mono,
            None => Self::Ansi256,
        }
    }
}

/// Screen sets `STY`, but SSH passes on only `TERM`, which tmux may also set to `screen`.
pub fn may_be_gnu_screen() -> bool {
    let term = env::var("TERM").unwrap_or_default();
    let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    if is_set("STY") {
        !term.starts_with("tmux")
    } else {
        term.starts_with("screen") && !is_set("TMUX")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_decides_and_a_name_stands_in() {
        assert_eq!(Depth::of_entry("rxvt-unicode", Some(88)), Depth::Ansi16);
        assert_eq!(Depth::of_entry("vt100", Some(0)), Depth::Mono);
        assert_eq!(Depth::of_entry("xterm-direct", Some(1 << 24)), Depth::True);
        assert_eq!(Depth::of_entry("linux", Some(8)), Depth::Ansi8);
        for term in ["screen-bce", "putty", "rxvt-unicode"] {
            assert_eq!(Depth::of_entry(term, None), Depth::Ansi16);
        }
        for term in ["putty-256color", "xterm-kitty", "alacritty", ""] {
            assert_eq!(Depth::of_entry(term, None), Depth::Ansi256);
        }
    }
}
