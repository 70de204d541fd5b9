//! Solve, check and draw three contest tiling puzzles. `docs/architecture.md` is the map.

mod check;
mod cli;
mod engine;
mod exhibit;
mod grid;
mod input;
mod jobs;
mod limits;
mod puzzle;
mod random;
mod render;
mod samples;
mod save;
mod scene;
mod stress;
#[cfg(test)]
mod testing;
mod text;
mod tui;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cli::run(std::env::args_os().collect()) as u8)
}
