//! Commands on a terminal wrap their prose and colour their verdicts. In a pipe they do neither.

use vt100::Color;

use crate::harness::{BINARY, Folder, sample};
use crate::pty::{self, Pty};

const WIDTH: u16 = 50;

fn folder() -> Folder {
    let output = "debug\nCase #1\n32\nCase #2\n34\n";
    Folder::with(&[("a.in", &sample("domino.in")), ("a.out", &output)])
}

fn on_a_terminal(folder: &Folder, arguments: &[&str]) -> Pty {
    let mut command = pty::command(BINARY, arguments);
    command.cwd(folder.path(""));
    let mut pty = Pty::start(command, (WIDTH, 200));
    pty.wait_for_exit();
    pty
}

#[test]
fn help_and_prose_are_wrapped_between_words() {
    let folder = folder();
    for arguments in [&["test", "--help"][..], &["check", "a.in", "a.out"], &["test", "a.in"]] {
        let piped = folder.run(arguments);
        let piped = piped.out + &piped.err;
        assert!(piped.lines().any(|line| line.len() > WIDTH.into()) && !piped.contains('\x1b'));
        let pty = on_a_terminal(&folder, arguments);
        let screen = pty.text();
        // Only a command to copy is left whole.
        let mut wrapped = screen.lines().zip(0..).filter(|&(_, row)| pty.screen().row_wrapped(row));
        assert!(wrapped.all(|(line, _)| line.contains("tilescope ")), "{screen}");
        let unbroken = screen.replace('\n', "");
        assert!(piped.split_whitespace().all(|word| unbroken.contains(word)), "{screen}");
    }
}

#[test]
fn verdicts_are_coloured() {
    let folder = folder();
    for command in [&["check", "a.in", "a.out"][..], &["test", "a.in"], &["explain", "a.in"]] {
        let pty = on_a_terminal(&folder, command);
        let text = pty.text();
        let find = |(line, row): (&str, u16)| {
            Some((row, line.find("wrong").filter(|_| !line.contains("tilescope:"))? as u16))
        };
        let (row, column) = text.lines().zip(0..).find_map(find).unwrap();
        assert_eq!(pty.screen().cell(row, column).unwrap().fgcolor(), Color::Idx(203), "{text}");
    }
}
