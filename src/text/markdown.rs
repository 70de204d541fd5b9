//! Escaping text for Markdown. The text must already have passed through `printable`.

/// Escapes prose or a table cell. Text between backticks stays code, if that is unambiguous.
pub fn inline(text: &str) -> String {
    // Two backticks in a row open a different span, and `|` ends a table cell even inside code.
    let has_spans =
        text.matches('`').count().is_multiple_of(2) && !text.contains("``") && !text.contains('|');
    if !has_spans {
        return escaped(text);
    }
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => escaped(part),
        _ => format!("`{part}`"),
    };
    text.split('`').enumerate().map(part).collect()
}

/// A name as inline code, or as escaped text if it contains a backtick or `|`.
pub fn name(text: &str) -> String {
    if text.contains(['`', '|']) { escaped(text) } else { format!("`{text}`") }
}

/// A code block, with a fence longer than any run of backticks in `text`.
pub fn block(text: &str) -> String {
    let longest_run = text.split(|sign| sign != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{}\n{fence}", text.trim_end())
}

fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    for character in text.chars() {
        if r"\`*_[]<>&|#~$".contains(character) {
            markdown.push('\\');
        }
        markdown.push(character);
    }
    markdown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_text_is_not_obeyed() {
        assert_eq!(inline("found `<b>` in *a*"), r"found `<b>` in \*a\*");
        assert_eq!(inline("found `` <b>"), r"found \`\` \<b\>");
        assert_eq!(inline("`a|b` [c](d)"), r"\`a\|b\` \[c\](d)");
        assert_eq!([name("<i>.py"), name("a`<i>`")], ["`<i>.py`", r"a\`\<i\>\`"]);
        assert_eq!(block("```\n# a"), "````text\n```\n# a\n````");
    }
}
