//! Nothing in a folder, a file or a list is passed over in silence.

use crate::harness::{BINARY, Folder, run, sample};

fn test(folder: &Folder) -> crate::harness::Ran {
    folder.run(&["test", ".", "--", BINARY, "solve"])
}

#[test]
fn data_is_found_after_any_amount_of_text() {
    let input = sample("domino.in");
    let folder = Folder::with(&[
        ("titled.txt", &format!("{}{input}", "A title\n".repeat(9))),
        ("late.txt", &format!("{}{input}", "\n".repeat(70_000))),
        ("prose.txt", &format!("{}{input}", "A line of the statement.\n".repeat(4_000))),
    ]);
    test(&folder).expect(0, &["3 files: 3 ok"]);
}

#[test]
fn a_faulty_input_beside_tests_with_its_extension_fails_the_run() {
    let input = sample("domino.in");
    let damaged = input.replacen("6 1", "6 7", 1).into_bytes();
    let late = ["\n".repeat(70_000).as_bytes(), &damaged].concat();
    let unmarked = input.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let titled = ["A title\n".repeat(9).as_bytes(), &damaged].concat();
    for bytes in [damaged, late, titled, unmarked] {
        let folder = Folder::with(&[("first.txt", &input), ("other.dat", &bytes)]);
        test(&folder).expect(0, &["1 file: 1 ok", "left out ./other.dat"]);
        folder.write("other.TXT", &bytes);
        test(&folder).expect(3, &["1 ok, 1 invalid"]);
    }
}

#[test]
fn every_other_file_is_counted_in_a_few_lines() {
    let input = sample("domino.in");
    let folder = Folder::with(&[("a.txt", &input), ("a.ans", &sample("domino.ans"))]);
    folder.write("statement.txt", format!("{}{input}Good luck!", "Some prose.\n".repeat(20)));
    for number in 1..=100 {
        folder.write(&format!("{number}.in.gz"), b"\x1f\x8b\x08\0");
        folder.write(&format!("{number}.ans"), "Case #1\n1\n");
        folder.write(&format!("{number}.py"), "");
    }
    let ran = test(&folder).expect(0, &["1 file: 1 ok"]);
    let notes: Vec<&str> = ran.out.lines().filter(|line| line.starts_with("left out")).collect();
    let ends = notes.iter().map(|note| note.rsplit_once(" and ").unwrap().1);
    assert_eq!(
        ends.collect::<Vec<_>>(),
        [
            "95 more files: an archive; unzip it",
            "95 more files: named as source code or notes",
            "96 more files: neither an input nor a test's answer",
        ]
    );
}

#[test]
fn no_two_inputs_share_an_answer() {
    let (small, contest) = ("0,0,1\n1,1,0\n", sample("domino.in"));
    let names = [("a.csv", "a.txt"), ("a.txt", "a.in"), ("a.in", "A.in"), ("a.txt", "a.txt.in")];
    for (first, second) in names {
        // Both at once, and the second after the first has its answer.
        for is_added_later in [false, true] {
            let folder = Folder::with(&[(first, &small)]);
            if is_added_later {
                folder.run(&["solve", ".", "--write"]).ok();
            }
            folder.write(second, &contest);
            folder.run(&["solve", second, first, "--write"]).ok();
            assert!(!folder.run(&["solve", ".", "--write"]).ok().contains("wrote"));
            folder.run(&["test", "."]).expect(0, &["2 files: 2 ok"]);
        }
    }
    let folder = Folder::with(&[("a.csv", &small), ("a.txt", &contest), ("a.ans", &"1")]);
    folder.run(&["test", "."]).expect(2, &["2 missing", "a.ans: named as the answer to several"]);
    let folder = Folder::with(&[("in/a", &small), ("input/a", &contest), ("output/a", &"1")]);
    folder.run(&["solve", ".", "--write"]).expect(3, &["the answer to both"]);
}

#[test]
fn a_damaged_game_id_is_an_error_wherever_it_stands() {
    let id = "2:000101112222";
    let cut = (2..id.len()).map(|length| id[..length].to_owned());
    let spoilt = (0..id.len())
        .flat_map(|at| [".", ":", "x"].map(|sign| format!("{}{sign}{}", &id[..at], &id[at + 1..])));
    let others =
        ["Game: 2:00010.11222", "2db:0001", "3:2003", "2：000101112222", "\"2:0001.1112222\""]
            .map(str::to_owned);
    for damaged in cut.chain(spoilt).chain(others).filter(|damaged| damaged != id) {
        for line in 1..=3 {
            let mut lines = [id; 3];
            lines[line - 1] = &damaged;
            let ran = run(&["solve"], lines.join("\n"));
            assert!(ran.code == 3 && ran.err.contains(&format!(":{line}:")), "{lines:?} {ran:#?}");
        }
    }
    for title in [
        "12:30",
        "9:45pm",
        "Saved at 09:45:00.125",
        "1:",
        "Score 3:2",
        "Scale 1:100",
        "Week 3:2024",
        "2026-12-30T09:45:00Z",
        "Game 2:",
    ] {
        let ran = run(&["solve"], format!("{title}\n{id}\n{title}\n{id}\n2: {id}\n"));
        assert_eq!(ran.ok().matches("Case").count(), 3, "{title}");
    }
}

#[test]
fn whole_cases_after_the_announced_number_are_counted() {
    let with_count =
        |name: &str, count: &str| format!("{count}\n{}", sample(name).split_once('\n').unwrap().1);
    for (input, words) in [
        (with_count("domino-50.in", "20"), "holds 30 more cases"),
        (with_count("two-tiling.in", "3"), "holds 1 more case"),
        (with_count("statue.in", "3"), "holds 2 more pieces"),
        (sample("domino.in").repeat(3), "holds 4 more cases"),
        (sample("two-tiling.in").repeat(2), "holds 4 more cases"),
        (sample("statue.in").repeat(2), "holds 1 more case"),
    ] {
        run(&["solve"], input).expect(0, &[words]);
    }
    for name in ["domino", "statue", "two-tiling"] {
        let with_answers = sample(&format!("{name}.in")) + &sample(&format!("{name}.ans"));
        assert!(!run(&["solve"], with_answers).expect(0, &["left over"]).err.contains("holds"));
    }
}

#[test]
fn a_list_that_was_cut_short_has_no_missed_solution() {
    let folder = Folder::with(&[("a.in", &sample("statue.in"))]);
    let listed =
        |list: &str| folder.run_with(&["explain", "a.in", "--json", "--listed", "-"], list);
    listed("solution 1 2 3").expect(1, &["\"missed\""]);
    for cut in [
        "Solu",
        "SOLUTION 1 3",
        "solution 1 3 4",
        "...\n",
        "… (2 more)\nsolution 2 4 5\n",
        "[output truncated]\n",
        "[99 bytes left out]\n",
    ] {
        assert_eq!(listed(&format!("Solution 1 2 3\n{cut}")).expect(3, &[]).out, "", "{cut}");
    }

    // An ordinary run keeps only both ends of this, and the middle has the other solutions.
    for keyword in ["solution", "Solution", " SOLUTION:"] {
        let script = format!(
            "cat > /dev/null; echo 4; exec >&2; echo '{keyword} 1 2 3'; seq 20000
            echo '{keyword} 1 3 5'; echo '{keyword} 2 4 5'; seq 20000"
        );
        let ran = folder.run(&["explain", "a.in", "--json", "--", "sh", "-c", &script]);
        let lists_a_miss =
            |line: &serde_json::Value| line["summary"].as_str().unwrap().contains("lacks");
        assert!(!ran.json().iter().any(lists_a_miss), "{ran:#?}");
        ran.expect(1, &["Its list of solutions is right"]);
    }
    let endless =
        "cat > /dev/null; echo 4; exec >&2; echo solution 1 2 3; yes $(seq 999) | head -c 70000000";
    folder.run(&["explain", "a.in", "--json", "--", "sh", "-c", endless]).expect(1, &["too long"]);
}

#[test]
#[ignore = "searches for 20 s"]
fn a_list_of_figures_that_stopped_is_not_their_count() {
    let ran = run(&["show", "-", "--solution", "600000"], "1\n@@. @@@\n... ...\n... ...\n");
    ran.expect(3, &["the list stops at 500000 solutions, and there may be more"]);
}
