//! The options that belong to one puzzle. No code outside that puzzle and `cli/` knows of them.

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::contract::Puzzle;
use crate::puzzles::{BOARDS, MAX_ORDER, Order, PuzzleOptions, Puzzles};

// The options that every command takes.
#[derive(Args, Clone, Copy)]
pub struct PuzzleArgs {
    /// Read inputs as this puzzle, rather than telling it from their content
    #[arg(long, global = true, value_parser = puzzle_name())]
    pub puzzle: Option<PuzzleName>,
    /// Two-Tiling on a board of N×N, from 3 to 16 [default: 8]
    #[arg(long, global = true, value_name = "N", value_parser = board_side)]
    pub board: Option<usize>,
}

pub type PuzzleName = &'static str;

impl PuzzleArgs {
    pub fn options(&self) -> PuzzleOptions {
        let mut options = PuzzleOptions::default();
        if let Some(board) = self.board {
            options.two_tiling.board = board;
        }
        options
    }

    pub fn puzzles(&self) -> Puzzles {
        Puzzles::new(self.options()).forcing(self.puzzle)
    }

    /// Fails if an option for another puzzle was given. For commands that handle one `puzzle`.
    pub fn ensure_used_by(&self, puzzle: &dyn Puzzle) -> Result<()> {
        let name = puzzle.spec().name;
        ensure!(
            self.board.is_none() || name == "two-tiling",
            "--board is for two-tiling, and this is {name}"
        );
        Ok(())
    }

    /// These options as command-line flags.
    pub fn as_flags(&self) -> Vec<String> {
        let puzzle = self.puzzle.map(|name| format!("--puzzle {name}"));
        puzzle.into_iter().chain(self.board.map(|side| format!("--board {side}"))).collect()
    }
}

// The options that only `generate` and `stress` take.
#[derive(Args, Clone, Copy)]
pub struct GeneratorArgs {
    /// Domino boards for the set 0|0 to N|N, from 1 to 60 [default: 6]
    #[arg(long, value_name = "N")]
    pub order: Option<u64>,
    /// Only domino boards with exactly one cover
    #[arg(long)]
    pub unique: bool,
    /// Only statues whose pieces are connected, as USACO promises
    #[arg(long)]
    pub connected: bool,
}

impl GeneratorArgs {
    /// `options` with these added, for generating the puzzle called `name`.
    pub fn added_to(&self, mut options: PuzzleOptions, name: PuzzleName) -> Result<PuzzleOptions> {
        ensure!(!self.unique || name == "domino", "--unique is for domino only");
        if let Some(order) = self.order {
            ensure!(name == "domino", "--order is for domino only");
            ensure!((1..=MAX_ORDER.into()).contains(&order), "--order goes from 1 to {MAX_ORDER}");
            options.domino.order = Order(order as u8);
        }
        options.domino.is_unique = self.unique;
        options.statue.is_connected = self.connected;
        Ok(options)
    }
}

pub fn puzzle_name() -> impl TypedValueParser<Value = PuzzleName> {
    let names = Puzzles::default().names();
    PossibleValuesParser::new(names.clone()).try_map(move |typed| {
        names.iter().copied().find(|&name| name == typed).ok_or("no such puzzle")
    })
}

fn board_side(text: &str) -> Result<usize, String> {
    let side = text.parse().ok().filter(|side| BOARDS.contains(side));
    side.ok_or_else(|| format!("expected a side from {} to {}", BOARDS.start(), BOARDS.end()))
}
