//! Files as people save them give the same result as the clean ones.

use crate::harness::{Folder, run, sample, strings};
use crate::reference::domino;

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Changes of encoding and spacing, which even a strict judge passes over.
fn respaced(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut forms = Vec::from(
        [
            ("CRLF", text.replace('\n', "\r\n")),
            ("CR", text.replace('\n', "\r")),
            ("byte-order mark", format!("\u{feff}{text}")),
            ("trailing spaces", text.replace('\n', "  \n")),
            ("tabs", text.replace(' ', "\t")),
            ("no-break spaces", text.replace(' ', "\u{a0}")),
            ("indentation", format!("    {}", text.replace('\n', "\n    "))),
            ("no empty lines", text.replace("\n\n", "\n")),
            ("added empty lines", format!("\n\n{}", text.replace('\n', "\n\n"))),
            ("no final newline", text.trim_end().to_owned()),
            ("Ctrl-Z on its own line", format!("{text}\x1a")),
            ("Ctrl-Z after the last word", format!("{}\x1a", text.trim_end())),
            ("one line", one_line(text)),
        ]
        .map(|(name, text)| (name, text.into_bytes())),
    );
    forms.extend([
        ("UTF-16 from PowerShell", utf16(&windows, u16::to_le_bytes)),
        ("big-endian UTF-16", utf16(&windows, u16::to_be_bytes)),
    ]);
    forms
}

fn pasted(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let titles = [
        "Sample Input 1:",
        "样例输入 #1",
        "Входные данные",
        "2018 World Finals",
        "# Example",
        "1. Sample",
        "2016-12-25",
    ];
    let mut forms = Vec::from(titles.map(|title| (title, format!("{title}\n{text}"))));
    forms.extend([
        ("fences", format!("```text\n{text}```\n")),
        ("fences on one line", format!("```{}```", one_line(text))),
        ("a language on one line", one_line(&format!("```text {text}```"))),
        ("an ellipsis", format!("{text}...\n")),
        ("everything", format!("Đầu vào\n\n```\n{} …\n```\n", one_line(text))),
    ]);
    let legacy = ("a title in GBK", [b"\xd1\xf9\xc0\xfd\n", text.as_bytes()].concat());
    forms.into_iter().map(|(name, text)| (name, text.into_bytes())).chain([legacy]).collect()
}

#[track_caller]
fn assert_same(clean: &str, forms: impl IntoIterator<Item = (&'static str, impl AsRef<[u8]>)>) {
    let solve = |input: &[u8]| run(&["solve", "--json", "--solutions", "2"], input);
    let expected = solve(clean.as_bytes()).expect(0, &[]);
    for (name, form) in forms {
        assert_eq!(solve(form.as_ref()), expected, "with {name}");
    }
}

#[test]
fn inputs_read_the_same_in_every_form() {
    for name in ["two-tiling.in", "statue.in", "domino.in"] {
        let clean = sample(name);
        assert_same(&clean, respaced(&clean).into_iter().chain(pasted(&clean)));
    }
}

#[test]
fn other_encodings_are_refused_by_name() {
    for name in ["two-tiling", "statue", "domino"] {
        let [input, output] = ["in", "ans"].map(|kind| sample(&format!("{name}.{kind}")));
        let latin1 = |text: &str| {
            text.bytes().map(|byte| if byte == b' ' { 0xa0 } else { byte }).collect::<Vec<_>>()
        };
        run(&["solve"], latin1(&input)).expect(3, &["<stdin>:2:", "not UTF-8", "Latin-1"]);
        run(&["solve"], utf16(&input, u16::to_le_bytes))
            .expect(3, &["UTF-16 with no byte-order mark"]);
        Folder::with(&[("in", &input)])
            .run_with(&["check", "in", "-"], utf16(&output, u16::to_le_bytes))
            .expect(2, &["UTF-16 with no byte-order mark"]);
    }
    // Such a row must not pass for a title.
    let boards = sample("domino.in")[2..].replace('\n', " ");
    let first = boards[..111].bytes().map(|byte| if byte == b' ' { 0xa0 } else { byte });
    run(&["solve"], first.chain(*b"\n").chain(boards[111..].bytes()).collect::<Vec<_>>())
        .expect(3, &["not UTF-8"]);
}

#[test]
fn outputs_read_the_same_in_every_form() {
    for name in ["two-tiling", "statue", "domino"] {
        let folder = Folder::with(&[("in", &sample(&format!("{name}.in")))]);
        let clean = sample(&format!("{name}.ans"));
        for (form, output) in respaced(&clean) {
            // Google's judge reads ASCII line by line.
            let is_plain =
                output.iter().all(|byte| byte.is_ascii_graphic() || b" \t\r\n".contains(byte))
                    && form != "one line";
            let passes = is_plain || name != "two-tiling";
            folder
                .run_with(&["check", "--strict", "in", "-"], &output)
                .expect(if passes { 0 } else { 2 }, &[]);
            let ran = folder.run_with(&["check", "in", "-"], output);
            assert_eq!(
                (ran.code, ran.err.is_empty()),
                (0, passes),
                "{name} with {form}: {}",
                ran.out
            );
        }
        for (form, output) in pasted(&clean) {
            let ran = folder.run_with(&["check", "in", "-"], output);
            assert_eq!(ran.code, 0, "{name} with {form}: {}", ran.out);
        }
    }
}

#[test]
fn tiles_may_be_drawn_with_hashes_and_statues_in_capitals() {
    assert_same(&sample("two-tiling.in"), [("hashes", sample("two-tiling.in").replace('@', "#"))]);
    let capitals = sample("statue.in").to_uppercase();
    assert_same(&sample("statue.in"), [("capitals", &capitals)]);
    assert_eq!(run(&["extract", "-"], capitals).ok(), sample("statue.in"));
}

#[test]
fn domino_boards_come_in_many_spellings() {
    let clean = sample("domino.in");
    let uncounted = &clean[2..];
    let together = clean.replace(' ', "");
    let digits = together[2..].replace('\n', "");
    let (first, second) = digits.split_at(56);
    assert_same(
        &clean,
        [
            ("commas", clean.replace(' ', ",")),
            ("commas and CRLF", clean.replace(' ', ",").replace('\n', "\r\n")),
            ("semicolons and no count", uncounted.replace(' ', ";")),
            ("commas and spaces", clean.replace(' ', ", ")),
            ("commas after every number", clean.replace(' ', ",").replace('\n', ",\n")),
            ("commas on one line", one_line(&clean).replace(' ', ",")),
            ("digits run together", together.clone()),
            ("digits run together on one line", one_line(&together)),
            (
                "a count padded by a spreadsheet",
                clean.replace(' ', ",").replacen('2', "2,,,,,,,", 1),
            ),
            ("an ellipsis that touches", format!("{}...", one_line(&clean))),
            ("all digits in one run", format!("2 {digits}")),
            ("no count", uncounted.to_owned()),
            ("no count, on one line", one_line(uncounted)),
            ("no count, run together", together[2..].to_owned()),
            ("a board to a line", format!("2\n{first}\n{second}\n")),
            ("game IDs", format!("6:{first}\n6:{second}\n")),
            ("game IDs with a count and a difficulty", format!("2\n6db:{first}\n6:{second}")),
        ],
    );
}

#[test]
fn eight_rows_of_seven_are_read_as_drawn() {
    let board = &domino::parse(&sample("domino.in"))[0];
    let tall: Vec<usize> = (0..56).map(|cell| board[cell % 7 * 8 + cell / 7]).collect();
    for (count, gap) in [("1\n", " "), ("", " "), ("1\n", ""), ("", "")] {
        let row =
            |row: &[usize]| row.iter().map(usize::to_string).collect::<Vec<_>>().join(gap) + "\n";
        let input = format!("{count}{}", tall.chunks(7).map(row).collect::<String>());
        let case =
            run(&["solve", "--json", "--solutions", "all"], &input).expect(0, &[]).json().remove(0);
        assert_eq!(case["count"], 32);
        for cover in case["solutions"].as_array().unwrap().iter().map(strings) {
            assert!(cover.len() == 8 && domino::is_cover(&tall, &cover), "{cover:?}");
        }
    }
}

#[test]
fn questions_beyond_the_contests_limits_are_answered() {
    let boards = run(&["generate", "domino", "--cases", "60"], "").ok();
    assert_eq!(run(&["solve"], boards).ok().lines().count(), 120);
    assert_eq!(run(&["solve"], "3\n1 3\nabc\n1 1\na\n1 1\nb\n1 1\nc\n").ok(), "1\n");
    assert_eq!(run(&["solve"], "0\n1 1\na\n").ok(), "0\n");
    assert_eq!(run(&["solve", "--json"], "1\n@@. .@@\n@.. ..@\n... ...\n").json()[0]["area"], 3);
}

#[test]
fn text_after_the_last_case_gets_a_warning() {
    for name in ["two-tiling.in", "statue.in", "domino.in"] {
        let clean = sample(name);
        let line = clean.lines().count() + 1;
        let ran = run(&["solve"], format!("{clean}1 2 3\n"))
            .expect(0, &[&format!("warning: <stdin>:{line}:1")]);
        assert_eq!(ran.out, run(&["solve"], clean).ok());
    }
}
