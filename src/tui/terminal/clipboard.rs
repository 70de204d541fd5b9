//! The escape sequence that asks a terminal to copy text. Terminals do not report success.

use crossterm::Command;
use crossterm::clipboard::CopyToClipboard;

const STRING_END: &str = "\x1b\\";
/// GNU screen prints the rest of a longer control string as text. Newer versions hold 768 bytes.
const SCREEN_MAX_BYTES: usize = 250;

pub fn copy_sequence(text: &str, may_be_gnu_screen: bool) -> String {
    let mut plain = String::new();
    // Writing to a string cannot fail.
    let _ = CopyToClipboard::to_clipboard_from(text).write_ansi(&mut plain);
    if !may_be_gnu_screen {
        return plain;
    }
    // Screen drops the plain sequence, but passes on whatever is inside `ESC P`. There the
    // sequence must end in BEL, since the usual end would close the wrapper.
    let inner = plain.replace(STRING_END, "\x07");
    let mut sequence = String::new();
    for part in inner.as_bytes().chunks(SCREEN_MAX_BYTES) {
        sequence += &format!("\x1bP{}{STRING_END}", String::from_utf8_lossy(part));
    }
    // Through SSH, tmux may look just like screen, and it takes only the plain sequence.
    if plain.len() <= SCREEN_MAX_BYTES {
        sequence += &plain;
    }
    sequence
}
