//! The ways in which people write domino boards of any order, and the faults that they make.

use crate::harness::{Folder, board, run, sample, sampled};

fn counts(input: &str) -> Vec<String> {
    let ran = run(&["solve"], input).expect(0, &[]);
    assert_eq!(ran.err, "", "for {input}");
    ran.out.lines().skip(1).step_by(2).map(str::to_owned).collect()
}

#[track_caller]
fn refused(input: &str, place: &str, cause: &str) {
    assert_eq!(run(&["solve"], input).expect(3, &[&format!("<stdin>:{place}"), cause]).out, "");
}

fn generated(order: usize, cases: usize) -> String {
    run(&["generate", "domino", "--order", &order.to_string(), "--cases", &cases.to_string()], "")
        .ok()
}

fn transposed(board: &str) -> String {
    let rows: Vec<_> = board.lines().map(|line| line.split(' ').collect::<Vec<_>>()).collect();
    (0..rows[0].len())
        .map(|at| rows.iter().map(|row| row[at]).collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}

const FILES: [(&str, &str); 7] = [
    ("size-line.txt", "4"),
    ("double-nine.txt", "16"),
    ("game-id.txt", "144"),
    ("saved-game.sav", "1"),
    ("holes.txt", "1"),
    ("huge-count.txt", "67290111619891200000000"),
    ("most-covers.txt", "853985"),
];

#[test]
fn boards_of_every_form_share_a_file_or_a_folder() {
    let boards = FILES.map(|(name, _)| board(name));
    for (board, (_, count)) in boards.iter().zip(FILES) {
        for text in
            [board.clone(), format!("A title\n```\n{board}```\n"), board.replace('\n', "\r\n")]
        {
            assert_eq!(counts(&text), [count]);
        }
    }
    for text in [boards.join("\n"), format!("7\n{}", boards.join("\n")), boards.concat()] {
        assert_eq!(counts(&text), FILES.map(|(_, count)| count));
    }
    let folder = Folder::with(&[("a.sav", &boards[3]), ("b.txt", &boards[4])]);
    folder.browse(&["."]).wait_for("solved 2/2");
}

#[test]
fn rows_of_any_order_come_in_many_spellings() {
    for order in [1, 2, 3, 4, 5, 7, 8, 9, 10].into_iter().chain(sampled(1, [12, 29, 41, 55, 60])) {
        let clean = generated(order, 4);
        let boards: Vec<_> =
            clean[2..].split("\n\n").map(|board| format!("{}\n", board.trim_end())).collect();
        let tall: Vec<_> = boards.iter().map(|board| transposed(board)).collect();
        let sized = |size: String| {
            boards.iter().map(|board| format!("{size}\n{board}")).collect::<String>()
        };
        let mut spellings = vec![
            boards.join("\n"),
            boards.concat(),
            format!("4\n{}", boards.concat()),
            tall.join("\n"),
            format!("4\n{}", tall.join("\n")),
            clean.replace(' ', ","),
            clean[2..].replace(' ', ", "),
            clean.replace(' ', "\t").replace('\n', "\n\n"),
            sized(format!("{} {}", order + 1, order + 2)),
            format!("4\n{}", sized(format!("{} {}", order + 2, order + 1))),
        ];
        spellings.extend(
            (order < 10)
                .then(|| [clean.replace(' ', ""), clean[2..].replace(' ', "")])
                .into_iter()
                .flatten(),
        );
        let expected = counts(&clean);
        assert_eq!(expected.len(), 4);
        for text in &spellings {
            assert_eq!(counts(text), expected, "{text}");
        }
    }
}

#[test]
fn a_hole_may_come_first() {
    let rows = ". 0 0 .\n1 1 0 1\n";
    for heading in ["", "1\n", "2 4\n", "1\n2 4\n"] {
        assert_eq!(counts(&format!("{heading}{rows}")), ["1"]);
        assert_eq!(counts(&format!("{heading}{rows}").replace(' ', ",")), ["1"]);
    }
}

#[test]
fn a_game_id_may_end_a_link() {
    let id = board("game-id.txt");
    let encoded = id.replace('[', "%5B").replace(']', "%5d");
    for text in [
        id.replacen(':', "dh:", 1),
        format!("https://example.org/puzzles/js/dominosa.html#{id}"),
        format!("https://example.org/dominosa.html#{}", encoded.replacen(':', "db:", 1)),
        format!("https://example.org/dominosa?id={}", encoded.replacen(':', "%3A", 1)),
    ] {
        assert_eq!(counts(&text.repeat(2)), ["144", "144"]);
    }
}

#[test]
fn a_saved_game_is_of_its_own_order_and_not_the_next_games() {
    let saved = board("saved-game.sav").replacen("PARAMS  :3:3db", "PARAMS  :3:9db", 1);
    assert_eq!(counts(&format!("{saved}MOVE    :4:D0,1\n")), ["1"]);
    refused(&saved.replace("8:Dominosa", "5:Mines"), "3:12", "a saved game of Dominosa");
    refused(&saved.replace("DESC ", "DEBT "), "1:1", "no DESC line");
}

#[test]
fn a_random_seed_says_how_to_get_the_game_id() {
    for seed in [
        "6db#12345",
        "1\n9#1",
        "https://example.org/dominosa.html#6db%2312345",
        "https://example.org/#6#12345",
    ] {
        refused(seed, "", "random seed");
        refused(seed, "", "game ID from Game > Specific");
    }
    refused(&format!("6db#12345\n{}", board("most-covers.txt")), "1:1", "random seed");
}

#[test]
fn a_faulty_game_id_is_refused() {
    let id = board("game-id.txt");
    refused(&id.replacen("[11]", "[13]", 1), "1:5", "a number from 0 to 12, found `13`");
    refused(&id.replacen("[11]", "[11", 1), "1:4", "`]`");
    refused(&id.replacen("[11]", "", 1), "1:4", "expected 182 numbers for order 12, found 181");
    refused("61:0000000", "1:1", "order 1 to 60");
}

#[test]
fn a_faulty_contest_file_is_not_taken_for_another_order() {
    let rows: Vec<_> = sample("domino-50.in")
        .lines()
        .filter(|line| line.len() > 8)
        .map(|line| format!("{line}\n"))
        .collect();
    let with_a_seven = |rows: &[String]| rows.concat().replacen('3', "7", 1);
    for rows in [&rows[..7], &rows[..14], &rows[..63]] {
        refused(&with_a_seven(rows), "1:", "a number from 0 to 6, found `7`");
    }
    refused(&rows[..9].concat(), "8:", "case 2: expected 7 rows");
    refused(&rows[..30].concat(), "29:", "case 5: expected 7 rows");
    let narrow: String = rows[..7].iter().map(|row| format!("{}\n", &row[..11])).collect();
    refused(&narrow, "1:1", "a row of 8 numbers, found 6");
}

#[test]
fn a_faulty_board_of_another_order_is_refused_at_its_fault() {
    let nine = board("double-nine.txt");
    refused(&nine.replacen("6 3 8 3 ", "6 3 8 ", 1), "2:1", "a row of 11 numbers, found 10");
    refused(&nine.replacen("6 3 8", "6 10 8", 1), "2:3", "a number from 0 to 9, found `10`");
    refused(&nine.replacen("6 3 8", "6 x 8", 1), "2:3", "found `x`");
    refused(&nine[22..], "1:1", "no set covers the 99 cells");
    refused(
        &format!("10 11\n{}", &nine[22..]),
        "1:1",
        "expected 10 rows under this size line, found 9",
    );
    refused(&format!("10 12\n{nine}"), "2:1", "a row of 12 numbers, found 11");
    refused(&format!("500 500\n{nine}"), "1:1", "past the limit of 10,000");
    refused(&format!("{}\n", "9 ".repeat(63)).repeat(62), "1:1", "the limit is order 60");
}

#[test]
fn what_could_be_two_things_is_refused() {
    let line = board("double-nine.txt").replace('\n', " ");
    refused(&line, "1:1", "a size line such as `10 11`");
    assert_eq!(counts(&format!("10 11\n{line}")), ["16"]);
    refused(&"0 0 0\n".repeat(4), "1:1", "put an empty line between boards");
}

#[test]
fn a_tall_board_whose_top_rows_are_a_smaller_set_is_read_whole() {
    let top = "1 1 0 0\n2 1 0 0\n2 2 2 1\n";
    let rest = "3 3 3 2\n0 1 3 3\n";
    for before in ["", "1\n", "5 4\n"] {
        assert_eq!(counts(&format!("{before}{top}{rest}")), ["9"]);
    }
    assert_eq!(counts(&format!("{top}{top}{top}{rest}{top}")), ["3", "3", "9", "3"]);
    assert_eq!(counts("0 0 1\n0 1 1\n1 2 0\n2 2 2\n"), ["10"]);
    // With a slip in it, it is still no smaller board and a remainder.
    let slipped = run(&["solve"], format!("1\n{top}{}", rest.replacen('2', "3", 1)));
    assert_eq!(slipped.expect(0, &["not a set of order 3"]).out, "Case #1\n0\n");
}

#[test]
fn nine_rows_of_eight_that_are_no_set_are_one_board() {
    let ran = run(&["solve"], format!("1\n{}", "0 0 0 0 0 0 0 0\n".repeat(9)));
    assert!(!ran.expect(0, &["not a set of order 7"]).err.contains("left over"));
}

#[test]
fn every_generated_board_has_one_count_either_way_round() {
    for order in 1..=5 {
        let wide = generated(order, 150);
        let boards = wide.split_once('\n').unwrap().1.split("\n\n");
        let tall: Vec<_> = boards.map(transposed).collect();
        // Some generated boards are no sets, and get a warning.
        let solved = |text: &str| run(&["solve"], text).expect(0, &["not a set"]).out;
        assert_eq!(solved(&format!("150\n{}", tall.join("\n"))), solved(&wide), "order {order}");
    }
}

#[test]
fn holes_may_stand_among_digits_that_run_together() {
    for before in ["", "4 4\n", "1\n"] {
        assert_eq!(counts(&format!("{before}0011\n1..2\n0..2\n2021\n")), ["1"]);
    }
    assert_eq!(counts(".00.\n0111\n"), counts(". 0 0 .\n0 1 1 1\n"));
    assert_eq!(counts("0 0 1\n1 0 1\n\n.01\n.01\n.01\n").len(), 2);
}

#[test]
fn a_game_id_may_have_its_label_or_quotes() {
    let id = board("game-id.txt");
    for (before, after) in
        [("Game ID: ", ""), ("\"", "\""), ("<https://example.org/dominosa.html#", ">")]
    {
        assert_eq!(counts(&format!("{before}{}{after}\n", id.trim())), ["144"]);
    }
}

#[test]
fn many_faulty_boards_with_no_line_between_them_are_each_read_once() {
    let ran = run(&["solve"], "0 0 1\n1 0 0\n".repeat(30_000)).expect(0, &["29995 more warnings"]);
    assert_eq!(ran.out.lines().skip(1).step_by(2).collect::<Vec<_>>(), ["0"; 30_000]);
    assert!(ran.err.lines().count() < 30);
}

#[test]
fn the_files_that_were_once_misread() {
    for (name, expected) in [
        ("labelled-first-id.txt", &["32", "24"][..]),
        ("first-board-as-lists.txt", &["32", "24"]),
        ("empty-cells.csv", &["1"]),
        ("order-7-tall.txt", &["112"]),
        ("two-wide.txt", &["6"; 4]),
        ("run-together.txt", &["2"]),
        ("nested-list.txt", &["1"]),
        ("order-rows-columns.txt", &["1"]),
    ] {
        let text = board(&format!("faults/{name}"));
        assert_eq!(counts(&text), expected, "{name}");
        assert_eq!(counts(&run(&["extract", "-", "--case", "1"], text).ok()), expected[..1]);
    }
    assert_eq!(run(&["solve"], board("faults/numbered-fence.txt")).ok(), "1\n");
    refused(&board("faults/digits.txt"), "1:1", "a size line such as `3 4`");
    assert_eq!(counts(&format!("3 4\n{}", board("faults/digits.txt"))), ["6"]);
    let ran = run(&["solve"], board("faults/not-a-set.txt"));
    assert_eq!(ran.expect(0, &["not a set of order 4", "0 appears 9 times"]).out, "Case #1\n0\n");
    assert_eq!(counts(&board("faults/two-wide.txt").repeat(2_500)), ["6"; 10_000]);
}

#[test]
fn a_board_may_be_written_as_code_or_saved_from_a_spreadsheet() {
    let clean = "1\n0 0 1 1\n0 2 2 1\n0 2 2 1\n";
    for text in [
        "[[0,0,1,1],[0,2,2,1],[0,2,2,1]]",
        "board = [\n    [0, 0, 1, 1],  # top\n    [0, 2, 2, 1],\n    [0, 2, 2, 1],\n]\n",
        "int b[3][4] = {{0,0,1,1},\n{0,2,2,1}, // 2 3\n{0,2,2,1}};",
        "let b: [[u8; 4]; 3] = [[0,0,1,1],[0,2,2,1],[0,2,2,1]];",
        "b = np.array([(0,0,1,1),\n (0,2,2,1),\n (0,2,2,1)])",
        "vec![vec![0,0,1,1], vec![0,2,2,1], vec![0,2,2,1]]",
        "{\"board\": [[0,0,1,1],[0,2,2,1],[0,2,2,1]]}",
        "[\n[\n0,\n0,\n1,\n1\n],\n[\n0,\n2,\n2,\n1\n],\n[\n0,\n2,\n2,\n1\n]\n]",
        "A = [0 0 1 1; 0 2 2 1; 0 2 2 1];",
        "rows = [\"0011\", \"0221\", \"0221\"]",
        "'0 0 1 1',\n'0 2 2 1',\n'0 2 2 1'",
        "0;0;1;1\n0;2;2;1\n0;2;2;1\n",
        "\"0\",\"0\",\"1\",\"1\"\n\"0\",\"2\",\"2\",\"1\"\n\"0\",\"2\",\"2\",\"1\"\n",
        ",,,,,\n,0,0,1,1,\n,0,2,2,1,\n,0,2,2,1,\n",
        "0\t0\t1\t1\n\t0\t2\t2\t1\n\t0\t2\t2\t1\n",
        "0\t\t0\t\t1\t\t1\n0\t\t2\t\t2\t\t1\n0\t\t2\t\t2\t\t1\n",
        "0,,0,,1,,1\n0,,2,,2,,1\n0,,2,,2,,1\n",
        "0\t0\t\t1\t1\n0\t2\t2\t1\n0\t2\t\t\t2\t1\n",
        "| 0 | 0 | 1 | 1 |\n|---|---|---|---|\n| 0 | 2 | 2 | 1 |\n| 0 | 2 | 2 | 1 |\n",
        "+-+-+-+-+\n|0|0|1|1|\n+-+-+-+-+\n|0|2|2|1|\n+-+-+-+-+\n|0|2|2|1|\n+-+-+-+-+\n",
        "[[0,0,1,1],\n[0,2,2,1],\n# last\n[0,2,2,1]]",
        "Try 2:001102210221.",
        "Monday: 0 0 1 1\n0 2 2 1\n0 2 2 1\n",
        "2 3 4\n0011\n0221\n0221\n",
        "```input1\n0011\n0221\n0221\n```\n",
        "ids = [\"2:001102210221\"]",
    ] {
        let ran = run(&["extract", "-"], text);
        assert_eq!((&*ran.out, &*ran.err), (clean, ""), "{text}");
    }
    let two = "[[[0,0,1],[1,1,0]], [[0,0,1,1],[0,2,2,1],[0,2,2,1]]]";
    assert_eq!(counts(two), [counts("0 0 1\n1 1 0"), counts(clean)].concat());
}

#[test]
fn an_empty_field_is_a_hole() {
    let dotted = ". 0 0 1\n1 . 0 2\n2 1 1 0\n2 2 . .\n";
    for delimiter in [",", ";", "\t"] {
        let sheet = dotted.replace('.', "").replace(' ', delimiter);
        assert_eq!(run(&["extract", "-"], sheet).ok(), format!("1\n{dotted}"));
    }
}

#[test]
fn a_line_that_could_be_data_is_never_dropped_in_silence() {
    let small = "0 0 1\n1 1 0\n";
    assert_eq!(counts(&format!("First\n{small}Second board\n{small}")), ["1", "1"]);
    run(&["solve"], format!("Wednesday 0 0 1 1 1 0\n{small}")).expect(0, &["1:1", "as a title"]);
    run(&["solve"], format!("{small}see 001110\n{small}")).expect(0, &["3:1", "as a title"]);
    run(&["solve"], format!("{small}Sample output\n1\n")).expect(0, &["3:1", "left over"]);
    refused(&format!("0 x 1\n1 y 0\n\n{small}"), "1:3", "found `x`");
    refused(&format!("Monday {}\n{small}", "0123456".repeat(8)), "1:1", "found `Monday`");
    assert_eq!(counts("0.01\n.110\n"), counts("0 . 0 1\n. 1 1 0\n"));
}

#[test]
fn a_title_may_have_numbers_in_it() {
    let titles = [
        "2 x 3",
        "7 x 8",
        "Puzzle ID: 8,123,456",
        "Date: 2024 01 05",
        "# 0 0 1",
        "// 0 0 1",
        "Tests: 1, 2, 3",
        "Issue 6#123",
        "/* an old board\n0 0 1\n1 1 0\n*/",
    ];
    for name in ["domino", "statue", "two-tiling"] {
        let input = sample(&format!("{name}.in"));
        let expected = run(&["solve"], &input).ok();
        for title in titles {
            assert_eq!(run(&["solve"], format!("{title}\n{input}")).ok(), expected, "{title}");
        }
    }
    let board = board("most-covers.txt");
    for title in titles {
        let ran = run(&["solve"], format!("{board}{title}\n{board}{title}\n"));
        assert_eq!(ran.ok(), "Case #1\n853985\nCase #2\n853985\n", "{title}");
    }
}

#[test]
fn rows_in_a_form_that_is_not_read_get_a_message() {
    let small = "0 0 1\n1 1 0\n";
    for rows in [
        "0|0|1\n1|1|0",
        "0-0-1\n1-1-0",
        "> 001\n> 110",
        "０ ０ １\n１ １ ０",
        "B 1:01100",
        "/*\n0 0 1\n1 1 0\n*/",
    ] {
        let ran = run(&["solve"], format!("{small}\n{rows}\n\n{small}"));
        assert!(ran.err.contains("<stdin>:4:"), "{rows}: {ran:#?}");
    }
    assert_eq!(counts(&format!("{small}2024-01-05 12:30:45, v1.2.3\n{small}")), ["1", "1"]);
}

#[test]
fn a_list_is_one_board_and_equal_gaps_are_no_holes() {
    let ran = run(&["solve"], "[[0,0,1],[1,1,0],[0,1,1],[0,0,1]]").expect(0, &["not a set"]);
    assert_eq!(ran.out, "Case #1\n0\n");
    for gap in [",,", "\t\t"] {
        assert_eq!(counts(&"0 1 1\n0 0 1\n".replace(' ', gap)), counts("0 1 1\n0 0 1\n"));
    }
}
