//! Drawing a valid or invalid set of pieces on the figure, with a program's mistake marked.

use serde_json::json;

use super::draw;
use super::layouts::{Laid, LayingRules, Layouts, Margins};
use super::plain_statue::{LetterGrid, PlainStatue};
use super::solver::Statue;
use crate::contract::{Witness, WitnessRole};
use crate::grid::{Grid, Point};
use crate::scene::{
    Board, BoardStyle, Cell, Colouring, Fill, Importance, LegendEntry, Mark, Panel, PanelContent,
    Rulers, Scene, Sheet, Tone,
};
use crate::search::{SolveContext, Stopped};

/// A larger piece is not shown beside the figure.
const MAX_SIDE_IN_PANEL: usize = 60;

/// Draws `set` on the figure. `rules` are the mistaken rules that exclude the set, if known.
pub fn draw_witness(
    statue: &Statue,
    set: &[usize],
    role: WitnessRole,
    rules: Option<LayingRules>,
    context: &SolveContext,
) -> Result<Witness, Stopped> {
    let plain = PlainStatue::of(statue);
    let layouts = Layouts::new(&plain);
    let mut found = layouts.of(set, LayingRules::TRUE, context)?;
    if found.is_empty() {
        let uncoloured = LayingRules { ignores_colour: true, ..LayingRules::TRUE };
        found = layouts.of(set, uncoloured, context)?;
    }
    let is_culprit = |laid: &Laid| match rules {
        Some(rules) => !layouts.may_lie(*laid, rules),
        _ => set.iter().filter(|&&piece| piece == laid.piece).count() > 1,
    };
    let culprits_in = |layout: &Vec<Laid>| layout.iter().filter(|laid| is_culprit(laid)).count();
    let mut layout = found.into_iter().min_by_key(culprits_in).unwrap_or_default();
    // The pieces get the colours that they have in a solution.
    layout.sort_by_cached_key(|laid| laid.piece);
    let culprit = layout.iter().copied().find(is_culprit);
    let figure = &plain.figure;
    let is_miscoloured =
        |laid: &Laid| layouts.cells(*laid).any(|(at, letter)| letter != figure[at]);
    let has_wrong_colour = layout.iter().any(is_miscoloured);

    let mut cells =
        Grid::from_fn(figure.size(), |point| draw::cell(figure[point], None, Colouring::ByPiece));
    let mut scene = Scene::default();
    for (laid, slot) in layout.iter().zip(0..) {
        let mut sample = Cell::filled(Fill::Piece(slot));
        if is_culprit(laid) && !has_wrong_colour {
            sample.fill = Fill::Chosen;
        } else if culprit.is_some() || has_wrong_colour {
            sample.mark = Mark::Dimmed;
        }
        for (point, letter) in layouts.cells(*laid) {
            let mark = if letter == figure[point] { sample.mark } else { Mark::Fault };
            let cell = draw::cell(letter, Some(slot), Colouring::ByPiece);
            cells[point] = Cell { fill: sample.fill, mark, ..cell };
        }
        let entry = LegendEntry { sample, meaning: format!("piece {}", laid.piece + 1) };
        if !scene.legend.contains(&entry) {
            scene.legend.push(entry);
        }
    }
    // The figure loses its margins, as in every other view, unless they are what matters.
    let mut board = Board::new(BoardStyle::Canvas, cells).with_rulers();
    if rules.is_none_or(|rules| matches!(rules.margins, Margins::None)) {
        let (origin, size) = (statue.figure.letters.origin(), statue.figure.letters.size());
        board.cells = Grid::from_fn(size, |point| board.cells[origin + point]);
        board.rulers = Rulers::From(origin);
    }
    scene.boards.push(board);

    let detail = match (rules, culprit) {
        _ if layout.is_empty() => {
            scene.panels.extend(as_given(&plain, set));
            Some("They do not make the figure's shape.".to_owned())
        }
        _ if has_wrong_colour => {
            scene.legend.insert(0, LegendEntry::mark(Mark::Fault, "wrong colour"));
            Some("They make the figure's shape, but not its colours.".to_owned())
        }
        (Some(rules), Some(laid)) => {
            scene.panels.extend(given_and_turned(&plain.pieces[laid.piece], laid));
            let number = laid.piece + 1;
            Some(match rules.margins {
                Margins::None => format!("Piece {number} fits only {}.", laid.turn),
                _ => format!("The margins of piece {number} stick out of the figure's grid."),
            })
        }
        (_, Some(laid)) => Some(format!("There is only one piece {}.", laid.piece + 1)),
        (_, None) => None,
    };
    scene.caption.extend(detail.map(|text| Tone::Plain.caption(text)));
    Ok(Witness { role, fields: json!({}), pieces: set.to_vec(), scene })
}

fn as_given(statue: &PlainStatue, set: &[usize]) -> Option<Panel> {
    let board = |(&piece, slot): (&usize, u8)| {
        let grid = &statue.pieces[piece];
        let cell = |point: Point| draw::cell(grid[point], Some(slot), Colouring::ByPiece);
        let board = || Board::new(BoardStyle::Canvas, Grid::from_fn(grid.size(), cell));
        (grid.size().longer_side() <= MAX_SIDE_IN_PANEL)
            .then(|| board().titled((piece + 1).to_string(), ""))
    };
    let boards: Vec<Board> = set.iter().zip(0..).map(board).collect::<Option<_>>()?;
    let sheet = Sheet { group: boards.len(), ..Sheet::new(boards.into(), None) };
    Some(Importance::Needed.panel("Pieces", PanelContent::Sheet(sheet)))
}

/// The piece with its margins, as the input has it and as it must lie.
fn given_and_turned(piece: &LetterGrid, laid: Laid) -> Option<Panel> {
    let board = |grid: &LetterGrid, note: &str| {
        let cell = |point| match draw::cell(grid[point], Some(0), Colouring::ByPiece) {
            Cell { fill: Fill::Empty, .. } => {
                Cell { mark: Mark::Dimmed, ..Cell::filled(Fill::Bare) }
            }
            cell => Cell { fill: Fill::Chosen, ..cell },
        };
        Board::new(BoardStyle::Canvas, Grid::from_fn(grid.size(), cell)).titled("", note)
    };
    (piece.size().longer_side() <= MAX_SIDE_IN_PANEL).then(|| {
        let boards = [board(piece, "as given"), board(&piece.turned(laid.turn), "as it lies")];
        let sheet = Sheet { group: 2, ..Sheet::new(boards.into(), None) };
        Importance::Needed.panel(format!("Piece {}", laid.piece + 1), PanelContent::Sheet(sheet))
    })
}
