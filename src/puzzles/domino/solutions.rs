//! A board's covers as a list, and each as an animation.

use serde_json::Value;

use super::draw::{self, PLACES, PLACES_LEFT};
use super::print;
use super::solver::{Board, Covers, Order, Place};
use crate::contract::{ListLength, Solutions};
use crate::scene::{
    self, Animation, Cell, Fill, Importance, LegendEntry, Mark, PanelContent, Scene, Sheet, Tone,
};
use crate::search::{Count, SolveContext, Stopped};

/// The covers in the panel beside the board.
const PAGE: u8 = 12;
/// Larger boards would be too small there to tell apart.
const MAX_IN_A_PANEL: Order = Order(12);

impl Solutions for Covers {
    fn find(&mut self, _: &Count, _: &SolveContext) -> Result<ListLength, Stopped> {
        Ok(ListLength { known: self.count.clone(), more: false })
    }

    fn draw(
        &mut self,
        index: &Count,
        before: Option<&Count>,
        context: &SolveContext,
    ) -> Result<Animation, Stopped> {
        let cover = self.get(index, context)?;
        let shared = self.shared(context)?;
        let before =
            before.map(|before| Ok((before + 1_u8, self.get(before, context)?))).transpose()?;
        let mut nearby = Vec::new();
        if self.board.numbers.size().longer_side() <= MAX_IN_A_PANEL.times() {
            let first = index / PAGE * PAGE;
            let count = self.count.clone();
            for other in (0..PAGE).map(|offset| &first + offset).filter(|other| *other < count) {
                let cover = self.get(&other, context)?;
                nearby.push(
                    draw::pattern(&self.board, &cover, &shared)
                        .titled((other + 1_u8).to_string(), ""),
                );
            }
        }
        let sheet = Sheet {
            elsewhere: &self.count - nearby.len(),
            ..Sheet::new(nearby.into(), usize::try_from(index % PAGE).ok())
        };
        let board = self.board.clone();
        let number = index + 1_u8;
        let count = self.count.clone();
        let shown = CoverInList { board, cover, number, count, shared, before };
        Ok(Animation::new(0..=shown.cover.len(), move |step, _| {
            let mut scene = shown.scene(step);
            if sheet.boards.len() > 1 {
                scene
                    .panels
                    .push(Importance::Extra.panel("Covers", PanelContent::Sheet(sheet.clone())));
            }
            scene
        }))
    }

    fn draw_thumbnail(&mut self, context: &SolveContext) -> Result<Vec<scene::Board>, Stopped> {
        let cover = self.get(&Count::ZERO, context)?;
        let shared = self.shared(context)?;
        Ok(vec![draw::pattern(&self.board, &cover, &shared)])
    }

    fn json(&mut self, index: &Count, context: &SolveContext) -> Result<Value, Stopped> {
        let cover = self.get(index, context)?;
        Ok(print::halves(&self.board, &cover).into())
    }
}

/// A cover among the others of its board. Each list of places is in order.
struct CoverInList {
    board: Board,
    cover: Vec<Place>,
    number: Count,
    count: Count,
    shared: Vec<Place>,
    /// The cover that was shown before, with its number.
    before: Option<(Count, Vec<Place>)>,
}

impl CoverInList {
    fn fill(&self, place: Place) -> Fill {
        match &self.before {
            _ if self.shared.binary_search(&place).is_ok() => Fill::Fixed,
            Some((_, before)) if before.binary_search(&place).is_err() => Fill::Chosen,
            _ => Fill::Varying,
        }
    }

    fn summary(&self) -> String {
        let stays = match self.shared.len() {
            _ if self.count == 1_u8.into() => "It is the only one.".to_owned(),
            0 => "No domino stays put.".to_owned(),
            1 => "1 domino never moves.".to_owned(),
            shared => format!("{shared} dominoes never move."),
        };
        format!("Cover {} of {}. {stays}", self.number, self.count)
    }

    fn scene(&self, step: usize) -> Scene {
        let board = &self.board;
        let laid = &self.cover[..step];
        let mut drawing =
            draw::draw_board(board, laid.iter().map(|&place| (place, self.fill(place))));
        let mut legend = vec![
            LegendEntry::fill(Fill::Fixed, "in every cover"),
            LegendEntry::fill(Fill::Varying, "varies"),
        ];
        legend.extend(
            self.before
                .iter()
                .map(|(number, _)| LegendEntry::fill(Fill::Chosen, format!("not in #{number}"))),
        );
        let look = |places: &[Place], _| {
            let used = places.iter().find(|place| self.cover.binary_search(place).is_ok());
            Cell::filled(used.map_or(Fill::Varying, |&place| self.fill(place)))
        };
        let (caption, tray) = if step == self.cover.len() {
            (self.summary(), draw::tray(PLACES, board, &[], look))
        } else {
            drawing.mark(laid.last().into_iter().flat_map(|newest| newest.cells()), Mark::Newest);
            legend.push(LegendEntry::mark(Mark::Newest, "new"));
            let told = laid.last().map_or("No domino is laid yet.".to_owned(), |&newest| {
                format!("Laid {}.", draw::placed(board, newest))
            });
            (told, draw::tray(PLACES_LEFT, board, laid, look))
        };
        let caption = vec![Tone::Headline.caption(caption)];
        Scene {
            boards: vec![drawing],
            legend,
            caption,
            panels: Vec::from_iter(tray),
            ..Scene::default()
        }
    }
}
