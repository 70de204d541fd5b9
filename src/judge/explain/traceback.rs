//! Reading what a language's runtime or a sanitizer prints about an error.

/// A line with one of these starts a report.
const STARTS: [&str; 11] = [
    "runtime error: ",
    "ERROR: AddressSanitizer: ",
    ": Assertion ",
    "terminate called ",
    "Exception in thread \"",
    "panic: ",
    "fatal error: ",
    " panicked at ",
    "Runtime error ",
    "An unhandled exception occurred",
    PYTHON_START,
];
const PYTHON_START: &str = "Traceback (most recent call last):";
/// A report names its error within this many lines.
const MESSAGE_LINES: usize = 3;
const MAX_QUOTED_CHARACTERS: usize = 160;

/// Error patterns and their descriptions. The first match is used. `{}` in a pattern captures any
/// text, and `{0}`, `{1}` and so on in a description insert the captures.
const PLAIN_WORDS: &[(&str, &str)] = &[
    // The sanitizers and the libraries of C and C++
    ("index {} out of bounds for type {}[*]", "uses index {0}, which is outside its array"),
    ("index {} out of bounds for type {}[{}]", "uses index {0} of an array of {2}"),
    ("-buffer-overflow{}WRITE of size", "writes outside an array"),
    ("-buffer-overflow{}READ of size", "reads outside an array"),
    ("-buffer-underflow", "uses memory before the start of an array"),
    ("with insufficient space for an object", "uses memory outside an array"),
    ("-use-after-", "uses memory that is no longer its own"),
    ("stack-overflow", "nests its calls too deeply"),
    ("null pointer", "uses a null pointer"),
    ("SEGV on", "uses an address that is not its own"),
    ("signed integer overflow: {} cannot be represented in type '{}'", "overflows `{1}` with {0}"),
    ("division by zero", "divides by zero"),
    ("shift exponent {} is too large for {}-bit", "shifts a number of {1} bits by {0}"),
    ("shift exponent {} is negative", "shifts a number by {0}"),
    ("not a valid value for type 'bool'", "reads a `bool` that holds neither true nor false"),
    ("end of a value-returning function", "starts a function that ends with no `return`"),
    ("Assertion '__n < this->size()'", "uses an index outside its container"),
    ("Assertion '__pos <= size()'", "uses an index outside its string"),
    ("Assertion '!this->empty()'", "takes an item from an empty container"),
    ("Assertion `{}' failed", "asserts `{0}`, which is false"),
    ("std::out_of_range", "uses an index or a key that its container lacks"),
    // Python
    ("IndexError: {} assignment index", "writes outside its {0}"),
    ("IndexError: pop from ", "takes an item from an empty container"),
    ("IndexError: pop index", "uses an index outside its list"),
    ("IndexError: {} index out of range", "uses an index outside its {0}"),
    ("KeyError: {}\n", "looks up the key {0}, which is not there"),
    ("RecursionError", "nests its calls too deeply"),
    ("ZeroDivisionError", "divides by zero"),
    ("EOFError", "reads past the end of the input"),
    ("invalid literal for int() with base 10: {}\n", "reads {0} as a number"),
    ("AssertionError", "asserts something that is false"),
    ("MemoryError", "runs out of memory"),
    // Java and Kotlin
    (
        "ArrayIndexOutOfBoundsException: Index {} out of bounds for length {}\n",
        "uses index {0} of an array of {1}",
    ),
    ("StringIndexOutOfBoundsException", "uses an index outside its string"),
    ("Index {} out of bounds for length {}\n", "uses index {0} of a list of {1}"),
    ("NullPointerException", "uses `null`"),
    ("StackOverflowError", "nests its calls too deeply"),
    ("NumberFormatException: For input string: {}\n", "reads {0} as a number"),
    ("InputMismatchException", "reads a word as a number"),
    ("/ by zero", "divides by zero"),
    // Go
    ("index out of range [{}] with length {}\n", "uses index {0} of an array of {1}"),
    ("index out of range [{}]", "uses index {0}, which is outside its array"),
    ("nil pointer dereference", "uses `nil`"),
    ("integer divide by zero", "divides by zero"),
    ("stack overflow", "nests its calls too deeply"),
    // Rust
    ("the len is {} but the index is {}\n", "uses index {1} of an array of {0}"),
    ("attempt to {} with overflow", "overflows when it tries to {0}"),
    // Free Pascal
    ("Runtime error 201 ", "uses an index or a value outside its range"),
    ("ERangeError", "uses an index or a value outside its range"),
    ("Runtime error 200 ", "divides by zero"),
    ("Runtime error 215 ", "overflows an integer"),
    ("Runtime error 216 ", "uses an address that is not its own"),
];

#[derive(Debug, PartialEq, Eq)]
pub struct ReportedError {
    /// Counted from 1.
    pub line: usize,
    /// What that line does, as a clause with no subject.
    pub action: String,
}

/// The error reported in `errors`, if it has a stack frame in a file with one of these `names`.
pub fn read_error(errors: &[String], names: &[String]) -> Option<ReportedError> {
    if let Some(start) = errors.iter().rposition(|line| line == PYTHON_START) {
        return read_python_error(&errors[start + 1..], names);
    }
    let starts =
        (0..errors.len()).filter(|&at| STARTS.iter().any(|start| errors[at].contains(start)));
    // An overflow is often harmless, as in a hash, so any other error goes first.
    let is_overflow = |&at: &usize| errors[at].contains("signed integer overflow");
    let report = &errors[starts.min_by_key(is_overflow)?..];
    let line = report.iter().find_map(|text| line_named(text, names))?;
    Some(ReportedError { line, action: in_plain_words(message_of(report)) })
}

/// Python lists the innermost frame last, and names the error after its frames.
fn read_python_error(report: &[String], names: &[String]) -> Option<ReportedError> {
    let end = report.iter().position(|line| !line.starts_with(' '))?;
    let line = report[..end].iter().rev().find_map(|text| {
        let parts = matched("File \"{}\", line {}\n", &format!("{text}\n"))?;
        names.contains(&parts[0]).then(|| leading_number(&parts[1]))?
    })?;
    Some(ReportedError { line, action: in_plain_words(&report[end..=end]) })
}

/// The first few lines of `report`, stopping before the start of another report.
fn message_of(report: &[String]) -> &[String] {
    let is_more = |line: &&String| !STARTS.iter().any(|start| line.contains(start));
    &report[..1 + report[1..].iter().take(MESSAGE_LINES - 1).take_while(is_more).count()]
}

/// The line of the user's file that a frame names, as `a.cpp:12` or as `line 12 of a.pas`.
fn line_named(frame: &str, names: &[String]) -> Option<usize> {
    // A standard library class may have the same name as the user's.
    if frame.contains("at java.base/") {
        return None;
    }
    names.iter().find_map(|name| {
        if let Some(parts) = matched(",  line {} of ", frame).filter(|_| frame.ends_with(name)) {
            return leading_number(&parts[0]);
        }
        let (before, after) = frame.split_once(&format!("{name}:"))?;
        let before = before.trim_end_matches("./");
        // `printable` has already turned a tab into `\t`.
        let is_whole = before.is_empty() || before.ends_with([' ', '(']) || before.ends_with(r"\t");
        is_whole.then(|| leading_number(after))?
    })
}

fn leading_number(text: &str) -> Option<usize> {
    text.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}

fn in_plain_words(message: &[String]) -> String {
    let text = message.join("\n") + "\n";
    for &(pattern, words) in PLAIN_WORDS {
        if let Some(parts) = matched(pattern, &text) {
            let fill = |words: String, (index, part): (usize, &String)| {
                words.replace(&format!("{{{index}}}"), part)
            };
            return parts.iter().enumerate().fold(words.to_owned(), fill);
        }
    }
    // Rust and Free Pascal end the first line with a colon, and name the error on the next.
    let line = message.iter().find(|line| !line.ends_with(':')).unwrap_or(&message[0]);
    let own_words = ["runtime error: ", "\" ", "Sanitizer: "]
        .iter()
        .find_map(|start| line.split_once(start).filter(|_| message.len() > 1))
        .map_or(line.as_str(), |(_, rest)| rest);
    format!("fails with `{}`", own_words.chars().take(MAX_QUOTED_CHARACTERS).collect::<String>())
}

/// The text captured by each `{}`, if `text` contains `pattern`.
fn matched(pattern: &str, text: &str) -> Option<Vec<String>> {
    let mut literals = pattern.split("{}");
    let mut rest = text.split_once(literals.next()?)?.1;
    let mut parts = Vec::new();
    for literal in literals {
        let (part, after) = rest.split_once(literal)?;
        parts.push(part.to_owned());
        rest = after;
    }
    Some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::run::printable_lines;

    fn read(name: &str, errors: &str) -> Option<(usize, String)> {
        let error = read_error(&printable_lines(errors.as_bytes()), &[name.to_owned()])?;
        Some((error.line, error.action))
    }

    #[test]
    fn the_users_own_frame_is_found_among_a_librarys() {
        let python = "Traceback (most recent call last):\n  File \"queue.py\", line 9, in <module>\n    \
            f()\n  File \"queue.py\", line 4, in f\n    g()\n  File \"/lib/queue.py\", line 70, in g\n    \
            raise Empty\nqueue.Empty: none left\n";
        assert_eq!(
            read("queue.py", python),
            Some((4, "fails with `queue.Empty: none left`".into()))
        );
        let java = "Exception in thread \"main\" java.util.EmptyStackException\n\
            \tat java.base/java.util.Stack.peek(Stack.java:101)\n\tat Stack.main(Stack.java:7)\n";
        assert_eq!(
            read("Stack.java", java),
            Some((7, "fails with `java.util.EmptyStackException`".into()))
        );
    }

    #[test]
    fn an_overflow_gives_way_to_a_graver_error() {
        let overflow = "a.cpp:2:6: runtime error: signed integer overflow: 2 * 2000000000 cannot be \
            represented in type 'int'\n";
        let index = "a.cpp:5:9: runtime error: index 7 out of bounds for type 'int64_t [7][8]'\n";
        let both = format!("{overflow}{index}");
        assert_eq!(
            read("a.cpp", overflow),
            Some((2, "overflows `int` with 2 * 2000000000".into()))
        );
        assert_eq!(read("a.cpp", &both), Some((5, "uses index 7 of an array of 7".into())));
    }

    #[test]
    fn a_programs_own_messages_and_other_files_name_no_line() {
        assert_eq!(read("a.cpp", "a.cpp:12: visiting a cell\n"), None);
        assert_eq!(read("a.cpp", "data.cpp:3:1: runtime error: division by zero\n"), None);
    }
}
