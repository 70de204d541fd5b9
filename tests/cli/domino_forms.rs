//! The ways in which people write domino boards of any order, and the faults that they make.

use crate::harness::{Folder, board, run, sample};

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
    let rows = Vec::from_iter(board.lines().map(|line| Vec::from_iter(line.split(' '))));
    (0..rows[0].len())
        .map(|at| Vec::from_iter(rows.iter().map(|row| row[at])).join(" ") + "\n")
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
    for order in [1, 2, 3, 4, 5, 7, 8, 9, 10, 12, 29, 41, 55, 60] {
        let clean = generated(order, 4);
        let boards =
            Vec::from_iter(clean[2..].split("\n\n").map(|board| format!("{}\n", board.trim_end())));
        let tall = Vec::from_iter(boards.iter().map(|board| transposed(board)));
        let sized =
            |size: String| String::from_iter(boards.iter().map(|board| format!("{size}\n{board}")));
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
        spellings.iter().for_each(|text| assert_eq!(counts(text), expected, "{text}"));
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
    assert_eq!(counts(&format!("6db#12345\n{}", board("most-covers.txt"))), ["853985"]);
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
    let rows = Vec::from_iter(
        sample("domino-50.in")
            .lines()
            .filter(|line| line.len() > 8)
            .map(|line| format!("{line}\n")),
    );
    let with_a_seven = |rows: &[String]| rows.concat().replacen('3', "7", 1);
    for rows in [&rows[..7], &rows[..14], &rows[..63]] {
        refused(&with_a_seven(rows), "1:", "a number from 0 to 6, found `7`");
    }
    refused(&rows[..9].concat(), "9:", "case 2");
    refused(&rows[..30].concat(), "30:", "case 5");
    let narrow = String::from_iter(rows[..7].iter().map(|row| format!("{}\n", &row[..11])));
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
    let (top, rest) = ("1 1 0 0\n2 1 0 0\n2 2 2 1\n", "3 3 3 2\n0 1 3 3\n");
    for before in ["", "1\n", "5 4\n"] {
        assert_eq!(counts(&format!("{before}{top}{rest}")), ["9"]);
    }
    assert_eq!(counts(&format!("{top}{top}{top}{rest}{top}")), ["3", "3", "9", "3"]);
    assert_eq!(counts("0 0 1\n0 1 1\n1 2 0\n2 2 2\n"), ["10"]);
    // With a slip in it, it is still no smaller board and a remainder.
    assert_eq!(counts(&format!("1\n{top}{}", rest.replacen('2', "3", 1))), ["0"]);
}

#[test]
fn every_generated_board_has_one_count_either_way_round() {
    for order in 1..=5 {
        let wide = generated(order, 150);
        let boards = wide.split_once('\n').unwrap().1.split("\n\n");
        let tall = Vec::from_iter(boards.map(transposed));
        assert_eq!(counts(&format!("150\n{}", tall.join("\n"))), counts(&wide), "order {order}");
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
    assert_eq!(counts(&"0 0 1\n1 0 0\n".repeat(30_000)), ["0"; 30_000]);
}
