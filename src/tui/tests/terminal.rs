//! What reaches the terminal.

use super::harness::{COLOUR, MONO, checked};
use crate::testing::pty;
use crate::testing::sampled;
use crate::tui::terminal::TerminalGuard;

#[test]
fn no_size_is_too_small_for_any_view_or_prompt() {
    for (theme, puzzle) in [MONO, COLOUR]
        .into_iter()
        .flat_map(|theme| ["two-tiling", "statue", "domino"].map(|puzzle| (theme, puzzle)))
    {
        let mut browser = checked(theme, puzzle);
        for keys in ["", "+", "=\t", "\t", "\t", "?", "?oab"] {
            browser.press(keys);
            let sizes = (0..84)
                .step_by(3)
                .flat_map(|width| (0..26).map(move |height| (width + height % 3, height)));
            // The last three are at the smallest usable size.
            for (width, height) in sampled(12, sizes).into_iter().chain([(23, 8), (24, 7), (24, 8)])
            {
                let screen = browser.resize(width, height).screen();
                let is_usable = screen.contains("q quit") || screen.contains("open: ab");
                let is_roomy = width >= 24 && height >= 8;
                assert!(is_usable == is_roomy, "{width}×{height}\n{screen}");
                assert!(
                    is_roomy || width < 5 || height == 0 || screen.contains("Needs"),
                    "{screen}"
                );
            }
        }
    }
}

/// Run by the next test, in a terminal.
#[test]
#[ignore = "panics on purpose"]
fn panic_while_holding_the_terminal() {
    if std::env::var_os("HOLD_THE_TERMINAL").is_some() {
        let terminal = TerminalGuard::take(true).unwrap();
        let _ = std::thread::spawn(|| panic!("in a worker")).join();
        assert!(crossterm::terminal::is_raw_mode_enabled().unwrap());
        // The hook alone must do it, or the message is lost on the alternate screen.
        std::mem::forget(terminal);
        panic!("on the main thread");
    }
}

#[test]
fn a_panic_gives_the_terminal_back_before_its_message() {
    let arguments = ["--ignored", "--nocapture", "panic_while_holding_the_terminal"];
    let mut command = pty::command(std::env::current_exe().unwrap(), &arguments);
    command.env("HOLD_THE_TERMINAL", "1");
    command.env("RUST_BACKTRACE", "0");
    let mut pty = pty::Pty::start(command, (100, 40));
    assert!(!pty.wait_for_exit().success());
    assert!(
        pty.is_restored()
            && pty.text().contains("on the main thread")
            && !pty.text().contains("in a worker")
    );
}
