//! What reaches the terminal.

use crossterm::event::KeyCode;
use proptest::prelude::*;
use ratatui::buffer::Buffer;

use super::harness::{COLOUR, Harness, MONO, checked};
use crate::puzzles::SAMPLES;
use crate::render::{Depth, Encoder, Theme};
use crate::testing::{pty, seeded};
use crate::tui::keys::{Key, bound_keys};
use crate::tui::state::Event;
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
            for (width, height) in (0..84)
                .step_by(3)
                .flat_map(|width| (0..26).map(move |height| (width + height % 3, height)))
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

fn any_event() -> impl Strategy<Value = (Option<Key>, Option<(u16, u16)>)> {
    let bound = bound_keys()
        .map(|(key, _)| key)
        .chain([(3, 4), (30, 0), (50, 10), (60, 20)].map(|at| Key::Click(at.into())));
    let typed = [
        KeyCode::Enter,
        KeyCode::Backspace,
        KeyCode::Char('7'),
        KeyCode::Char('漢'),
        KeyCode::Char('\u{9b}'),
    ];
    let keys: Vec<Key> =
        bound.chain(typed.map(Key::Plain)).chain([Key::Plain(KeyCode::Enter); 6]).collect();
    (
        prop::option::weighted(0.9, prop::sample::select(keys)),
        prop::option::weighted(0.3, (0..200_u16, 0..60_u16)),
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_keys_and_sizes_draw_only_what_the_terminal_can_show(
        depth in prop::sample::select(&[Depth::Mono, Depth::Ansi16, Depth::True][..]),
        ascii: bool,
        start in 0..10_usize,
        events in prop::collection::vec(any_event(), 60),
    ) {
        let thin = format!("3 1 90 {} 1 88 {} 1 1 a 1 1 a", "a".repeat(90), "a".repeat(88));
        let files = [&SAMPLES[..4], &[("é漢.in", &thin), ("bad.in", "1\n\x1b[2J")]].concat();
        let output = "Case #1: POSSIBLE\n\x1b\x07é..... ........";
        let mut browser = Harness::new(Theme { depth, ascii }, &files).with_output(0, output);
        browser.press(&"j".repeat(start));
        for (key, size) in events {
            browser.apply(key.map_or(Event::Tick, Event::Key));
            size.into_iter().for_each(|(width, height)| _ = browser.resize(width, height));
            let frame = browser.frame();
            let mut encoder = Encoder::new(ascii);
encoder.cells_at(Buffer::empty(frame.area).diff(&frame).into_iter());
let bytes = encoder.text;
            prop_assert!(!ascii || bytes.is_ascii());
            prop_assert!(!bytes.replace("\x1b[", "").chars().any(char::is_control));
        }
    }
}
