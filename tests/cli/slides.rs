//! `show` at any view and step, and a search over a slow link.

use std::time::Duration;

use crate::harness::{Folder, sample, sampled};
use crate::pty::{self, Pty};

fn folder() -> Folder {
    Folder::with(&[
        ("a.in", &sample("domino.in")),
        ("a.out", &"Case #1\n32\nCase #2\n34\n"),
        ("b.in", &sample("statue.in")),
    ])
}

#[test]
fn show_draws_any_view_at_any_step() {
    let folder = folder();
    let show =
        |options: &str| folder.run(&format!("show {options}").split(' ').collect::<Vec<_>>());
    show("a.in --view input").expect(0, &["7 rows of 8"]);
    show("a.in --step 1").expect(0, &["step 1 of 28", "Laid 1|6"]);
    show("a.in --view search").expect(0, &["forced moves", "This is a cover"]);
    show("a.in --method plain --step 37").expect(0, &["plain backtracking", "is used, at"]);
    show("a.in --case 2 --view output").expect(0, &["expected 24, got 34"]);
    folder.write("twice.out", "Case #1\n4096\nCase #2\n3072\n");
    show("a.in --case 2 --output twice.out").expect(0, &["Likely cause", "doubles the count"]);
    show("a.in --step 29").expect(3, &["steps 0 to 28"]);
    show("a.in --view input --method plain").expect(3, &["--view search"]);
    show("b.in --method plain").expect(3, &["does not apply to statue"]);
    show("b.in --view output").expect(3, &["--output FILE"]);
}

#[test]
fn a_light_svg_has_dark_text_on_white() {
    let light = folder().run(&["show", "a.in", "--view", "search", "--svg", "--light"]).ok();
    assert!(light.contains("rx='10' fill='#ffffff'") && light.contains("Search log"));
    assert!(!light.contains("fill='#eeeeee'"));
}

#[test]
fn a_step_of_each_domino_search_is_under_1000_bytes() {
    const QUIET: Duration = Duration::from_millis(100);
    let folder = folder();
    let mut browser = folder.browse(&["a.in", "--case", "1"]);
    browser.wait_for("solved 2/2");
    for (key, method) in
        [("\t", "Method: forced"), ("a", "Method: weights"), ("a", "Method: plain")]
    {
        browser.send(key).wait_for(method).wait_for("step 0/");
        let mut shown = 0;
        for step in sampled(6, 1..=60) {
            let before = browser
                .send(&"l".repeat(step - 1 - shown))
                .wait_for(&format!("step {}/", step - 1))
                .settle(QUIET)
                .raw
                .len();
            shown = step;
            let bytes =
                browser.send("l").wait_for(&format!("step {step}/")).settle(QUIET).raw.len()
                    - before;
            assert!(bytes < 1_000, "{method} step {step} has {bytes} bytes");
        }
    }
}

#[test]
fn a_dropped_path_opens_its_file() {
    let folder = folder();
    folder.write("my file.in", sample("two-tiling.in"));
    let mut browser = folder.browse(&[]);
    browser.wait_for("o open or paste");
    let url = format!("file://{}", folder.path("my%20file.in").display());
    browser.send(&format!("\x1b[200~{url}\x1b[201~")).wait_for("my file.in");
}

#[test]
fn the_linux_console_gets_no_bright_colour() {
    let mut command = pty::command(crate::harness::BINARY, &["samples/two-tiling.in"]);
    command.env("TERM", "linux");
    let mut browser = Pty::start(command, (80, 24));
    browser.wait_for("step 9/9").send("\tl").wait_for("step 1/");
    let raw = String::from_utf8_lossy(&browser.raw).into_owned();
    let styles = raw.split("\x1b[").filter_map(|part| part.split_once('m')).map(|(codes, _)| codes);
    let codes: Vec<_> = styles
        .flat_map(|codes| codes.split(';'))
        .filter_map(|code| code.parse::<u8>().ok())
        .collect();
    assert!(codes.contains(&43) && codes.iter().all(|&code| code < 50 && code != 38 && code != 48));
}
