//! A board's covers as a list, and each as an animation.

use serde_json::Value;

use super::solver::{Board, Covers, Order, Place};
use super::{draw, print};
use crate::contract::{ListLength, Solutions};
use crate::scene::{
    self, Animation, Colouring, Fill, Importance, LegendEntry, Mark, Panel, PanelContent, Scene,
    Sheet, Tone,
};
use crate::search::{Count, SolveContext, Stopped};
use crate::text::abridged;

/// The highest order whose neighbouring covers are drawn. Larger ones are illegible in a panel.
const MAX_IN_A_PANEL: Order = Order(12);

impl Solutions for Covers {
    fn find(&mut self, _: &Count, _: &SolveContext) -> Result<ListLength, Stopped> {
        Ok(ListLength { known: self.count.clone(), more: false })
    }

    fn draw(&mut self, index: &Count, context: &SolveContext) -> Result<Animation, Stopped> {
        let cover = self.get(index, context)?;
        let shown = CoverInList {
            board: self.board.clone(),
            number: index + 1_u8,
            count: self.count.clone(),
            shared: self.shared(context)?,
            neighbours: draw_neighbours(self, index, &cover, context)?,
            cover,
        };
        let steps = 0..=shown.cover.len();
        Ok(Animation::new(steps, move |step, colouring| shown.scene(step, colouring)))
    }

    fn draw_thumbnail(&mut self, context: &SolveContext) -> Result<Vec<scene::Board>, Stopped> {
        let cover = self.get(&Count::ZERO, context)?;
        Ok(vec![draw::pattern(&self.board, &cover)])
    }

    fn json(&mut self, index: &Count, context: &SolveContext) -> Result<Value, Stopped> {
        let cover = self.get(index, context)?;
        Ok(print::halves(&self.board, &cover).into())
    }
}

/// The covers before and after the one at `index`, dimmed where they agree with that `cover`.
fn draw_neighbours(
    covers: &mut Covers,
    index: &Count,
    cover: &[Place],
    context: &SolveContext,
) -> Result<Option<Panel>, Stopped> {
    if covers.board.numbers.size().longer_side() > MAX_IN_A_PANEL.times() {
        return Ok(None);
    }
    let before = (*index > Count::ZERO).then(|| index - 1_u8);
    let after = Some(index + 1_u8).filter(|after| *after < covers.count);
    let mut boards = Vec::new();
    for other in before.into_iter().chain(after) {
        let places = covers.get(&other, context)?;
        let mut board = draw::pattern(&covers.board, &places);
        let agreed = places.iter().filter(|place| cover.binary_search(place).is_ok());
        board.mark(agreed.flat_map(|place| place.cells()), Mark::Dimmed);
        boards.push(board.titled(format!("cover {}", abridged(other + 1_u8, 9)), ""));
    }
    let has_any = !boards.is_empty();
    let sheet = PanelContent::Sheet(Sheet::new(boards.into(), None));
    Ok(has_any.then(|| Importance::Extra.panel("What differs in", sheet)))
}

/// One cover, with what is shown of the board's other covers. `cover` and `shared` are sorted.
struct CoverInList {
    board: Board,
    cover: Vec<Place>,
    number: Count,
    count: Count,
    /// The places that every cover has.
    shared: Vec<Place>,
    neighbours: Option<Panel>,
}

impl CoverInList {
    fn summary(&self) -> String {
        let stays = match self.shared.len() {
            _ if self.count == 1_u8.into() => "It is the only one.".to_owned(),
            0 => "No domino stays put.".to_owned(),
            1 => "1 domino never moves.".to_owned(),
            shared => format!("{shared} dominoes never move."),
        };
        format!("Cover {} of {}. {stays}", self.number, self.count)
    }

    fn scene(&self, step: usize, colouring: Colouring) -> Scene {
        let board = &self.board;
        let laid = &self.cover[..step];
        let (mut drawing, mut legend) = match colouring {
            Colouring::ByPiece => (draw::draw_cover(board, laid), Vec::new()),
            Colouring::Own => {
                let with_fill = |&place: &Place| {
                    let is_shared = self.shared.binary_search(&place).is_ok();
                    (place, if is_shared { Fill::Fixed } else { Fill::Varying })
                };
                let legend = vec![
                    LegendEntry::fill(Fill::Fixed, "in every cover"),
                    LegendEntry::fill(Fill::Varying, "varies"),
                ];
                (draw::draw_board(board, laid.iter().map(with_fill)), legend)
            }
        };
        let told = match laid.last() {
            _ if step == self.cover.len() => self.summary(),
            None => "No domino is laid yet.".to_owned(),
            Some(&newest) => {
                drawing.mark(newest.cells(), Mark::Newest);
                format!("Laid {}.", draw::placed(board, newest))
            }
        };
        if step < self.cover.len() {
            legend.push(LegendEntry::mark(Mark::Newest, "just laid"));
        }
        Scene {
            boards: vec![drawing],
            legend,
            caption: vec![Tone::Headline.caption(told)],
            panels: self.neighbours.iter().cloned().collect(),
            ..Scene::default()
        }
    }
}
