//! `extract`, `generate`, `show`, `completions`, and what all commands share.

use std::collections::HashSet;
use std::io::Read;
use std::process::Stdio;

use crate::harness::{BINARY, Folder, finish, run, sample};
use crate::reference::{domino, orientations, statue, two_tiling};

#[test]
fn extract_gives_one_clean_case() {
    let messy = sample("two-tiling.in").replace('@', "#").replace('\n', " \r\n");
    assert_eq!(
        run(&["extract", "-", "--case", "2"], messy).ok(),
        "1\n@@@ @@@\n@.@ @@@\n@@@ @@@\n\n"
    );
    let second = run(&["extract", "-", "--case", "2"], sample("domino.in").replace(' ', ",")).ok();
    assert_eq!(domino::parse(&second), domino::parse(&sample("domino.in"))[1..]);
    run(&["extract", "-", "--case", "3"], sample("domino.in")).expect(3, &["no case 3", "2 cases"]);
    run(&["extract", "-"], sample("domino.in")).expect(3, &["--case"]);
}

#[test]
fn generate_all_is_the_sample_of_595_different_pairs() {
    let all = run(&["generate", "two-tiling", "--all"], "").ok();
    assert_eq!(all, sample("two-tiling-all.in"));
    let classes =
        two_tiling::parse(&all).into_iter().map(|pair| pair.map(|tile| orientations(&tile, true)));
    let pairs: HashSet<_> = classes.flat_map(|[a, b]| [(a.clone(), b.clone()), (b, a)]).collect();
    assert_eq!(pairs.len(), 35 * 34);
    run(&["generate", "domino", "--all"], "").expect(3, &["too many"]);
}

/// Users keep seeds, so these must not change from one machine or release to the next.
#[test]
fn a_seed_always_gives_the_same_input() {
    let generated = ["two-tiling", "statue", "domino"].map(|puzzle| {
        let input = run(&["generate", puzzle, "--seed", "7", "--cases", "2"], "").ok();
        assert_ne!(input, run(&["generate", puzzle, "--seed", "8", "--cases", "2"], "").ok());
        input
    });
    insta::assert_snapshot!(generated.join("\n"));
}

#[test]
fn generated_boards_have_no_cover_one_and_very_many() {
    let input = run(&["generate", "domino", "--size", "max"], "").ok();
    let counts: Vec<u64> = run(&["solve", "--json"], input)
        .json()
        .iter()
        .map(|case| case["count"].as_u64().unwrap())
        .collect();
    assert_eq!(counts.len(), 50);
    assert!(
        counts.contains(&0) && counts.contains(&1) && counts.iter().any(|&count| count > 10_000),
        "{counts:?}"
    );
}

#[test]
fn generated_statues_keep_to_the_contests_limits() {
    for seed in 0..20 {
        let input = run(&["generate", "statue", "--seed", &seed.to_string()], "").ok();
        assert!((4..=100).contains(&statue::parse(&input).pieces.len()));
    }
    run(&["generate", "statue", "--cases", "1001"], "").expect(3, &["limited to 1000"]);
    let largest = run(&["generate", "statue", "--size", "max", "--cases", "4"], "").ok();
    assert_eq!(largest.lines().filter(|&line| line == "500 500").count(), 5);
}

#[test]
fn show_has_colour_only_when_asked() {
    let show =
        |options: &[&str]| run(&[&["show", "-"], options].concat(), sample("two-tiling.in")).ok();
    insta::assert_snapshot!(show(&[]));
    assert!(!show(&[]).contains('\x1b'));
    assert!(show(&["--color", "always", "--color-depth", "256"]).contains("48;5;"));
    assert!(show(&["--ascii"]).is_ascii());
    assert_ne!(show(&["--solution", "2"]), show(&[]));
    assert!(show(&["--case", "2"]).contains("IMPOSSIBLE: tiles of 8 and 9 cells"));
    run(&["show", "-", "--solution", "33"], sample("domino.in")).expect(3, &["has 32 solutions"]);
}

#[test]
fn clicolor_force_gives_colour_in_a_pipe_unless_no_color_is_set() {
    let folder = Folder::with(&[("in", &sample("statue.in"))]);
    for (no_color, has_colour) in [("", true), ("1", false)] {
        let mut command = folder.command(&["show", "in"]);
        command.envs([("CLICOLOR_FORCE", "1"), ("NO_COLOR", no_color)]);
        assert_eq!(finish(command, b"").ok().contains('\x1b'), has_colour);
    }
}

#[test]
fn show_is_ascii_in_a_locale_that_is_not_utf8() {
    let folder = Folder::with(&[("é.in", &sample("statue.in"))]);
    let mut command = folder.command(&["show", "é.in"]);
    command.env("LC_ALL", "C");
    assert!(finish(command, b"").ok().is_ascii());
}

#[test]
fn text_from_files_stays_text_in_an_svg() {
    let output = sample("two-tiling.ans").replacen("....11..", "....<&..", 1);
    let folder = Folder::with(&[("<b>&.in", &sample("two-tiling.in")), ("out", &output)]);
    let svg = folder.run(&["show", "<b>&.in", "--output", "out", "--svg"]).ok();
    assert!(svg.starts_with("<svg xmlns=") && svg.ends_with("</svg>\n"));
    assert!(svg.contains("&lt;b&gt;&amp;.in") && svg.contains("`&lt;`"));
    let tags = svg
        .split('<')
        .skip(1)
        .map(|tag| tag.trim_start_matches('/').split([' ', '>']).next().unwrap());
    assert_eq!(
        tags.collect::<HashSet<_>>(),
        HashSet::from(["svg", "title", "rect", "text", "g", "path"])
    );
}

#[test]
fn a_large_statue_gives_a_small_svg() {
    for seed in ["1", "2", "3"] {
        let input =
            run(&["generate", "statue", "--size", "max", "--cases", "4", "--seed", seed], "").ok();
        for options in [&[][..], &["--own-colors"]] {
            let size = run(&[&["show", "-", "--svg"], options].concat(), &input).ok().len();
            assert!(size < 700_000, "{size} bytes");
        }
    }
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        run(&["completions", shell], "").expect(0, &["stress", "kattis"]);
    }
}

#[test]
#[ignore = "needs zsh"]
fn zsh_completes_after_a_subcommand() {
    let folder =
        Folder::with(&[("_tilescope", &run(&["completions", "zsh"], "").ok()), ("boards.in", &"")]);
    let mut command = crate::pty::command("zsh", &["-f", "-i"]);
    command.cwd(folder.path(""));
    let mut zsh = crate::pty::Pty::start(command, (80, 24));
    zsh.send("fpath=($PWD $fpath); autoload compinit; compinit -u -D; echo rea''dy\n")
        .wait_for("ready");
    for (typed, completed) in [
        ("sol", "solve"),
        ("solve --js", "solve --json"),
        ("generate dom", "generate domino"),
        ("check bo", "check boards.in"),
        ("bo", "boards.in"),
    ] {
        zsh.send(&format!("\x15tilescope {typed}\t")).wait_for(&format!("tilescope {completed}"));
    }
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    run(&["slove", "a.in"], "").expect(3, &["did you mean `tilescope solve`"]);
}

#[test]
fn bad_usage_is_exit_code_3() {
    for arguments in [
        &["--bogus"][..],
        &["check"],
        &["solve", "--solutions", "2"],
        &["stress", "domino"],
        &["generate", "chess"],
    ] {
        assert_eq!(run(arguments, "").expect(3, &["error"]).out, "");
    }
    run(&["solve", "absent.in"], "").expect(3, &["absent.in: cannot be read"]);
    run(&["--help"], "").expect(0, &["Examples:"]);
}

#[test]
fn the_browser_without_a_terminal_points_to_solve() {
    run(&[], "").expect(3, &["needs a terminal", "tilescope solve"]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::with(&[("in", &sample("domino-many-covers.in"))]);
    let mut command = folder.command(&["solve", "in", "--json", "--solutions", "all"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(target_os = "linux")]
fn work_goes_on_with_fewer_threads_than_were_asked_for() {
    let folder = Folder::with(&[("a.in", &sample("domino-50.in"))]);
    // No thread gets a stack this large, so the system refuses every one.
    for limit in ["ulimit -v 200000", "export RUST_MIN_STACK=1000000000000000"] {
        let mut command = std::process::Command::new("sh");
        let script = format!("{limit}; exec \"$0\" solve --jobs 255 a.in");
        command.args(["-c", &script, BINARY]).current_dir(folder.path(""));
        assert_eq!(finish(command, b"").ok(), sample("domino-50.ans"), "{limit}");
    }
}
