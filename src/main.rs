//! Solve, check and draw three contest tiling puzzles. `docs/architecture.md` is the map.

mod cli;
mod contract;
mod files;
mod grid;
mod input;
mod judge;
mod puzzles;
mod render;
mod scene;
mod search;
#[cfg(test)]
mod testing;
mod text;
mod tui;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cli::run(std::env::args_os().collect()) as u8)
}
