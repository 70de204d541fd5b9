//! Stand-ins for terminals that have only ASCII.

/// The nearest ASCII for each character that tilescope draws; `?` for any other.
pub fn to_ascii(character: char) -> char {
    match character {
        ' '..='~' | '\n' => character,
        '─' | '╴' | '╶' => '-',
        '│' | '╵' | '╷' | '┃' => '|',
        '━' => '=',
        '●' => 'o',
        '■' | '▓' => '#',
        '≤' => '<',
        '┌'..='╋' | '╭'..='╰' | '✓' => '+',
        '✗' | '×' => 'x',
        '·' => '.',
        '…' => '~',
        '°' => '\'',
        '░' => ':',
        '▒' => '%',
        '█' => '#',
        '▀' => '"',
        '▄' => ',',
        '←' => '<',
        '→' | '▶' | '▸' => '>',
        '↑' => '^',
        '↓' | '▾' => 'v',
        _ => '?',
    }
}
