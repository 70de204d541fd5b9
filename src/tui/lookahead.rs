//! What larger boards hold for a case that has no solution on its own.

use crate::puzzle::Puzzle;
use crate::scene::{Caption, Tone};
use crate::search::Count;

/// The largest board that has been tried. Those before it have no solution.
#[derive(Clone, Debug)]
pub struct Lookahead {
    pub side: usize,
    /// `None` if the search ran out of time.
    pub answer: Option<Count>,
}

impl Lookahead {
    /// The board to try next.
    pub fn next(&self, puzzle: &dyn Puzzle) -> Option<usize> {
        puzzle.on_board(self.side + 1).filter(|_| self.answer == Some(Count::ZERO))?.board()
    }

    pub fn caption(&self, puzzle: &dyn Puzzle) -> Option<Caption> {
        let (own, side) = (puzzle.board()?, self.side);
        Some(match (&self.answer, self.next(puzzle)) {
            (_, Some(next)) => {
                Tone::Quiet.caption(format!("Looking for a figure on {next}×{next}…"))
            }
            _ if side == own => return None,
            (Some(answer), _) if *answer == Count::ZERO => {
                Tone::Quiet.caption(format!("It is impossible even on {side}×{side}."))
            }
            (Some(answer), _) => {
                let times = match side - own {
                    1 => String::new(),
                    2 => " twice".to_owned(),
                    presses => format!(" {presses} times"),
                };
                let answer = puzzle.summarise(answer);
                Tone::Good.caption(format!(
                    "It is possible on {side}×{side}, with {answer}; press b{times}."
                ))
            }
            (None, _) => Tone::Quiet
                .caption(format!("It is impossible below {side}×{side}, and undecided there.")),
        })
    }
}
