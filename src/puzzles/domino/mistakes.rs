//! Covering a board as a program with a known mistake would.

use std::sync::LazyLock;

use super::solver::plain::{self, Cells, Rules, Visit};
use super::solver::{Board, Order};
use super::witness::{Remark, are_apart, is_laid_twice, named};
use crate::contract::{ChangedRule, Role};
use crate::grid::Size;
use crate::search::{NoObserver, SolveContext, Stopped};

#[derive(Clone, Copy)]
pub enum Mistake {
    RowWrap,
    DoublesTwice,
    /// Each of 2|5 and 5|2 may be laid once.
    OrderedPairs,
    /// Only 2|5 is known, and never 5|2; or the other way round.
    OneWayRound {
        is_low_first: bool,
    },
    Misses(Places),
}

/// The places along one row or column, or those that reach into it from the one before.
#[derive(Clone, Copy)]
pub struct Places {
    is_row: bool,
    is_along: bool,
    /// From zero. `None` is the last, whatever the board's size.
    line: Option<usize>,
}

impl Places {
    fn contains(self, cells: Cells, size: Size) -> bool {
        let [first, second] = cells.map(|cell| if self.is_row { cell.row } else { cell.column });
        let last = if self.is_row { size.rows - 1 } else { size.columns - 1 };
        second == self.line.unwrap_or(last) && (first == second) == self.is_along
    }

    fn rule(self) -> ChangedRule {
        let (noun, direction) = if self.is_row { ("row", "down") } else { ("column", "across") };
        let line = match self.line {
            Some(index) => format!("{noun} {}", index + 1),
            None => format!("the last {noun}"),
        };
        let summary = if self.is_along {
            format!("no domino lies along {line}")
        } else {
            format!("no domino reaches {direction} into {line}")
        };
        // A loop's bound is off by one at an edge far more often than in the middle.
        let is_rare = self.line.is_some_and(|index| index > usize::from(!self.is_along));
        ChangedRule { is_rare, ..ChangedRule::new("misses-places", summary) }
    }
}

/// The likeliest first.
pub static MISTAKES: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    let mut mistakes = vec![
        Mistake::RowWrap,
        Mistake::DoublesTwice,
        Mistake::OrderedPairs,
        Mistake::OneWayRound { is_low_first: true },
        Mistake::OneWayRound { is_low_first: false },
    ];
    let size = Order::CONTEST.size();
    for (is_row, length) in [(true, size.rows), (false, size.columns)] {
        for is_along in [true, false] {
            let before_the_last = (usize::from(!is_along)..length - 1).map(Some);
            for line in [None].into_iter().chain(before_the_last) {
                mistakes.push(Mistake::Misses(Places { is_row, is_along, line }));
            }
        }
    }
    mistakes.sort_by_key(|mistake| mistake.rule().is_rare);
    mistakes
});

pub fn changed_rules() -> Vec<ChangedRule> {
    MISTAKES.iter().map(|mistake| mistake.rule()).collect()
}

impl Mistake {
    fn rule(self) -> ChangedRule {
        match self {
            Self::RowWrap => ChangedRule::new("row-wrap", "a domino may run off the end of a row"),
            Self::DoublesTwice => {
                ChangedRule::new("doubles-twice", "it lays each double in two ways")
            }
            Self::OrderedPairs => {
                ChangedRule::new("ordered-pairs", "it takes 2|5 and 5|2 for different dominoes")
            }
            Self::OneWayRound { is_low_first } => {
                let first = if is_low_first { "low" } else { "high" };
                let summary = format!("it lays a domino only with its {first} number first");
                ChangedRule::new("ordered-pairs", summary)
            }
            Self::Misses(places) => places.rule(),
        }
    }
    fn loses(self, board: &Board, cells: Cells) -> bool {
        match self {
            Self::OneWayRound { is_low_first } => {
                let [first, second] = cells.map(|cell| board.numbers[cell]);
                first != second && (first < second) != is_low_first
            }
            Self::Misses(places) => places.contains(cells, board.numbers.size()),
            Self::RowWrap | Self::DoublesTwice | Self::OrderedPairs => false,
        }
    }

    pub fn role(self) -> Role {
        match self {
            Self::RowWrap | Self::OrderedPairs => Role::Invented,
            Self::DoublesTwice => Role::Repeated,
            Self::OneWayRound { .. } | Self::Misses(_) => Role::Missed,
        }
    }

    /// The dominoes of a `cover` on which this mistake and the true rules disagree.
    pub fn culprits(self, board: &Board, cover: &[Cells]) -> Vec<Cells> {
        let is_culprit = |&cells: &Cells| match self {
            Self::RowWrap => are_apart(cells),
            Self::DoublesTwice => board.numbers[cells[0]] == board.numbers[cells[1]],
            Self::OrderedPairs => is_laid_twice(board, cover, cells),
            Self::OneWayRound { .. } | Self::Misses(_) => self.loses(board, cells),
        };
        cover.iter().copied().filter(is_culprit).collect()
    }

    pub fn remark<'a>(self, board: &Board, culprits: &'a [Cells]) -> Remark<'a> {
        let named = named(board, culprits);
        let (detail, meaning) = match self {
            Self::RowWrap => (
                format!("It lays {named} from the end of one row to the start of the next."),
                "not neighbours",
            ),
            Self::OrderedPairs => {
                (format!("It lays {named} twice, once each way round."), "laid twice")
            }
            Self::DoublesTwice => ("Each double doubles the count.".to_owned(), "doubles"),
            Self::OneWayRound { .. } | Self::Misses(_) => {
                (format!("It never lays {named} like this."), "never laid")
            }
        };
        Remark { role: self.role(), culprits, detail, meaning }
    }
}

/// With no `mistake`, these are the true covers.
pub fn each_cover(
    board: &Board,
    mistake: Option<Mistake>,
    context: &SolveContext,
    visit: &mut Visit<'_>,
) -> Result<(), Stopped> {
    let rules = Rules {
        wraps: matches!(mistake, Some(Mistake::RowWrap)),
        is_ordered: matches!(mistake, Some(Mistake::OrderedPairs)),
        is_allowed: &|cells| mistake.is_none_or(|mistake| !mistake.loses(board, cells)),
    };
    plain::each_cover(board, rules, context, &mut NoObserver, visit)
}
