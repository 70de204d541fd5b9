//! The three searches that the Search view offers, and how many steps each takes.

use super::replay::Narrator;
use super::solver::plain::{self, Rules};
use super::solver::{Board, Note, Order, Place, forced, search};
use crate::contract::{StepCount, count_steps, record};
use crate::scene::{Animation, Importance, Panel, PanelContent, Tone};
use crate::search::{Count, Observer, SolveContext, Stopped};
use crate::text::{counted, grouped};

/// The names used on the command line, in the order of [`SearchMethod::ALL`].
pub const METHOD_NAMES: [&str; 3] = ["plain", "forced", "weights"];
/// Beyond this order, forced moves leave too much to guess.
const MAX_ORDER_FOR_FORCED: Order = Order(9);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchMethod {
    Plain,
    Forced,
    Weights,
}

impl SearchMethod {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Forced, Self::Weights];

    pub fn default_for(order: Order) -> Self {
        if order.0 <= MAX_ORDER_FOR_FORCED.0 { Self::Forced } else { Self::Weights }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Plain => "plain backtracking",
            Self::Forced => "forced moves",
            Self::Weights => "weights",
        }
    }

    pub fn count(
        self,
        board: &Board,
        context: &SolveContext,
        observer: &mut impl Observer<Place, Note>,
    ) -> Result<Count, Stopped> {
        match self {
            Self::Plain => plain::count(board, Rules::TRUE, context, observer),
            Self::Forced => forced::count(board, context, observer),
            Self::Weights => search::count(board, context, observer),
        }
    }

    pub fn draw_search(self, board: Board, context: &SolveContext) -> Result<Animation, Stopped> {
        let steps =
            Self::ALL.map(|method| count_steps(|steps| method.count(&board, context, steps)));
        let narrator = Narrator { board, has_stack: self == Self::Plain };
        let replay = record(narrator, context, |narrator, steps| {
            self.count(&narrator.board, context, steps)
        })?;
        let heading = Tone::Plain.caption(format!("Method: {}.", self.with_steps(steps)));
        let others = Self::ALL.into_iter().filter(|&other| other != self);
        let others: Vec<String> = others.map(|other| other.with_steps(steps)).collect();
        let comparison = Tone::Quiet.caption(format!("Other methods: {}.", others.join("; ")));
        let table = self.table(steps);
        Ok(replay.map_steps(move |step, scene| {
            if step == 0 {
                scene.caption[0] = comparison.clone();
            }
            scene.heading.push(heading.clone());
            scene.panels.push(table.clone());
        }))
    }

    /// `forced moves, 143 steps`
    fn with_steps(self, counts: [StepCount; 3]) -> String {
        let StepCount { steps, is_complete } = counts[self as usize];
        let over = if is_complete { "" } else { "over " };
        format!("{}, {over}{}", self.title(), counted(grouped(steps), "step"))
    }

    fn table(self, counts: [StepCount; 3]) -> Panel {
        let row = |method: Self| {
            let StepCount { steps, is_complete } = counts[method as usize];
            let tone = if method == self { Tone::Headline } else { Tone::Quiet };
            let over = if is_complete { "" } else { "over " };
            vec![tone.caption(method.title()), tone.caption(format!("{over}{}", grouped(steps)))]
        };
        let table = PanelContent::Table(Self::ALL.map(row).into());
        Importance::Extra.panel("Steps", table).with_subtitle("by each method")
    }
}
