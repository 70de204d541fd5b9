//! Photographs the real browser for the README, as SVG files in `docs/pictures`:
//!
//! ```text
//! cargo build && cargo run --example screenshots
//! ```

#[path = "../tests/support/pty.rs"]
mod pty;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use pty::Pty;
use vt100::{Color, Screen};

const CELL: (u16, u16) = (10, 20);
const INK: &str = "#d8d8d8";
/// The layer of thin lines, which crisp edges would lose when the picture is scaled down.
const RULES: u8 = 2;
const PAPER: &str = "#141418";

/// A name, the arguments, the screen's size, the keys, and a text to wait for.
type Picture<'a> = (&'a str, &'a [&'a str], (u16, u16), &'a [&'a str], &'a str);

fn main() -> std::io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let binary = env::current_exe()?.with_file_name("../tilescope");
    let paste = |name: &str| -> std::io::Result<String> {
        Ok(format!("\x1b[200~{}\x1b[201~", fs::read_to_string(root.join("samples").join(name))?))
    };
    let (input, output) = (paste("domino-50.in")?, paste("wrong/domino-50.out")?);
    let checked = ["samples/two-tiling.in", "--output", "samples/wrong/two-tiling.out"];

    // Each part of the keys is sent once the one before has had its effect.
    let pictures: [Picture<'_>; 7] = [
        ("pasted", &[], (120, 35), &[&input, &output], "never laid"),
        ("check", &checked, (120, 35), &[], "at fault"),
        ("cover", &["samples/domino.in"], (120, 35), &["j#14\r"], "solution 14/"),
        ("wide", &["samples/pentominoes.in"], (154, 44), &["bb"], "these 60 cells"),
        ("search", &["samples/domino-50.in"], (154, 44), &["\t", "ell"], "Search log"),
        ("overview", &["samples/two-tiling-all.in"], (154, 44), &["vs\x1b[6~"], "page 2 "),
        ("statue", &["samples/statue-teapot.in"], (154, 44), &["c0$"], "step 3/3"),
    ];
    for (name, arguments, size, keys, awaited) in pictures {
        let mut command = pty::command(&binary, arguments);
        command.env("COLORTERM", "truecolor");
        let mut pty = Pty::start(command, size);
        pty.wait_for("case 1/").settle(Duration::from_millis(500));
        for part in keys {
            pty.send(part).settle(Duration::from_secs(2));
        }
        pty.wait_for(awaited).settle(Duration::from_millis(300));
        fs::create_dir_all(root.join("docs/pictures"))?;
        fs::write(root.join(format!("docs/pictures/{name}.svg")), photograph(pty.screen()))?;
    }
    Ok(())
}

fn colour(colour: Color, default: &str) -> String {
    match colour {
        Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        Color::Default | Color::Idx(_) => default.to_owned(),
    }
}

/// Blocks and rules become rectangles, so that the picture does not depend on a font.
fn photograph(screen: &Screen) -> String {
    let (rows, columns) = screen.size();
    let (width, height) = CELL;
    let mut paths = BTreeMap::<_, String>::new();
    let mut letters = String::new();
    for (row, column) in
        (0..rows.get()).flat_map(|row| (0..columns.get()).map(move |column| (row, column)))
    {
        let Some(cell) = screen.cell(row, column) else { continue };
        let mut front = colour(cell.fgcolor(), INK);
        let mut back = colour(cell.bgcolor(), PAPER);
        if cell.inverse() {
            (front, back) = (back, front);
        }
        let x = column * width;
        let y = row * height;
        let mut fill = |layer: u8, colour: &str, [left, top, wide, high]: [u16; 4]| {
            let _ = write!(
                paths.entry((layer, colour.to_owned())).or_default(),
                "M{} {}h{wide}v{high}h-{wide}z",
                x + left,
                y + top
            );
        };
        if back != PAPER {
            fill(0, &back, [0, 0, width, height]);
        }
        match cell.contents() {
            "" | " " => {}
            "█" => fill(1, &front, [0, 0, width, height]),
            "▀" => fill(1, &front, [0, 0, width, height / 2]),
            "▄" => fill(1, &front, [0, height / 2, width, height / 2]),
            "│" => fill(RULES, &front, [width / 2, 0, 1, height]),
            "─" => fill(RULES, &front, [0, height / 2, width, 1]),
            corner @ ("╭" | "╮" | "╰" | "╯") => {
                fill(
                    RULES,
                    &front,
                    [
                        if "╭╰".contains(corner) { width / 2 } else { 0 },
                        height / 2,
                        width / 2 + 1,
                        1,
                    ],
                );
                fill(
                    RULES,
                    &front,
                    [width / 2, if "╭╮".contains(corner) { height / 2 } else { 0 }, 1, height / 2],
                );
            }
            "━" => fill(1, &front, [0, height / 2 - 1, width, 3]),
            text => {
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                let weight = if cell.bold() { " font-weight='bold'" } else { "" };
                let _ = write!(
                    letters,
                    "<text x='{}' y='{}' fill='{front}'{weight}>{text}</text>",
                    x + width / 2,
                    y + 15
                );
            }
        }
    }
    let shapes: String = paths
        .iter()
        .map(|((layer, colour), path)| {
            let smooth = if *layer == RULES { " shape-rendering='auto'" } else { "" };
            format!("<path fill='{colour}' d='{path}'{smooth}/>")
        })
        .collect();
    let wide = columns.get() * width + 20;
    let high = rows.get() * height + 20;
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{wide}' height='{high}' viewBox='-10 -10 {wide} {high}'>\n\
         <rect x='-10' y='-10' width='{wide}' height='{high}' rx='8' fill='{PAPER}'/>\n\
         <g shape-rendering='crispEdges'>{shapes}</g>\n\
         <g font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='16' text-anchor='middle'>{letters}</g>\n\
         </svg>\n"
    )
}
