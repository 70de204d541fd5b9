//! `validate`

use crate::harness::{Folder, run, sample, sampled};

#[test]
fn the_contests_samples_and_generated_inputs_are_valid() {
    run(&["validate", concat!(env!("CARGO_MANIFEST_DIR"), "/samples")], "")
        .expect(1, &["7 valid, 2 invalid", "pentominoes.in:2:1", "domino-orders.in"]);
    for puzzle in ["two-tiling", "statue", "domino"] {
        for seed in [0].into_iter().chain(sampled(3, 1..15)) {
            let size = if seed == 0 { "max" } else { "small" };
            let input =
                run(&["generate", puzzle, "--seed", &seed.to_string(), "--size", size], "").ok();
            run(&["validate", "--kattis"], input).expect(42, &[]);
        }
    }
}

#[test]
fn each_departure_is_named_at_its_place() {
    let [domino, tiles, statue] = ["domino.in", "two-tiling.in", "statue.in"].map(sample);
    let generated = |puzzle, cases| run(&["generate", puzzle, "--cases", cases], "").ok();
    for (input, place, cause) in [
        (domino.replace('\n', "\r\n"), "1:2", "carriage return"),
        (domino.replacen("5 0\n", "5 0 \n", 1), "2:16", "found a space"),
        (domino.replacen("6 1", "6\t1", 1), "2:2", "a tab"),
        (domino.replacen("5 0\n", "5 0\n\n", 1), "3:1", "an empty line"),
        (domino.trim_end().to_owned(), "15:16", "the end of the file"),
        (domino.clone() + "\n\n", "17:1", "expected the file to end"),
        (format!("\u{feff}{domino}"), "1:1", "byte-order mark"),
        ("3:20030103320221213311\n".to_owned(), "1:1", "the number of cases, 1,"),
        (generated("domino", "51"), "1:1", "1 to 50 cases"),
        (tiles.replace('@', "#"), "2:2", "found `#`"),
        (tiles.replace("@.@ @@@", "@@@ @@@"), "6:1", "congruent"),
        (tiles.replacen(".@. .@.", "... .@.", 1), "2:1", "disconnected"),
        (statue.to_uppercase(), "3:1", "found `A`"),
        (generated("statue", "101"), "1:1", "4 to 100 pieces"),
        (
            format!("4\n1 1\na\n1 501\n{}\n{}", "a".repeat(501), "1 1\na\n".repeat(3)),
            "4:1",
            "at most 500",
        ),
    ] {
        let folder = Folder::with(&[("bad.in", &input), ("good.in", &statue)]);
        folder
            .run(&["validate", "."])
            .expect(1, &[&format!("bad.in:{place}: "), cause, "1 valid, 1 invalid"]);
        run(&["validate", "--kattis"], input).expect(43, &[cause]);
    }
    run(&["validate", "absent.in"], "").expect(3, &["absent.in"]);
}

#[test]
fn strictly_a_file_has_only_one_way_to_end() {
    for name in ["domino.in", "two-tiling.in"] {
        let bare = format!("{}\n", crate::harness::sample(name).trim_end());
        let codes = [bare.clone(), bare + "\n"]
            .map(|text| crate::harness::run(&["validate", "--kattis", "--strict"], text).code);
        assert_eq!(codes, if name == "domino.in" { [42, 43] } else { [43, 42] });
    }
}
