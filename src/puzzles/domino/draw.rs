//! Boards, covers and the tray, as scenes.

use super::solver::{Domino, DominoBoard, NUMBERS, Places};
use crate::grid::{Grid, Point, Size, bits};
use crate::scene::{
    self, Animation, BoardStyle, Cell, Fill, Importance, Label, LegendEntry, ListRow, Mark, Panel,
    PanelContent, Rulers, Scene, Sheet, Tone, TrayItem,
};
use crate::text::counted;

/// The board's numbers, with `laid` dominoes on them.
pub fn draw_board(
    board: &DominoBoard,
    laid: impl IntoIterator<Item = (Places, Fill)>,
) -> scene::Board {
    let digits = board.digits();
    let bare =
        |point| Cell { label: Label::Number(digits[point] - b'0'), ..Cell::filled(Fill::Bare) };
    let mut cells = Grid::from_fn(digits.size(), bare);
    for ((place, fill), piece) in laid.into_iter().zip(1..) {
        points(board, place.cells())
            .for_each(|point| cells[point] = Cell { piece, fill, ..cells[point] });
    }
    scene::Board::new(BoardStyle::Dominoes, cells).with_rulers()
}

pub fn points(board: &DominoBoard, cells: u64) -> impl Iterator<Item = Point> + use<> {
    bits::points(board.drawn(cells))
}

/// Every domino, with the number of its places that `laid` dominoes leave. `cell_for` draws
/// one that is not laid, from its places and the number of them left.
pub fn tray(
    title: &str,
    board: &DominoBoard,
    laid: Places,
    cell_for: impl Fn(Places, usize) -> Cell,
) -> Panel {
    let item = |low: u8, high: u8| {
        let places = board.places_for(Domino { low, high });
        let count = places.without(places.on(laid.cells())).len() as usize;
        TrayItem {
            look: if (places & laid).is_empty() {
                cell_for(places, count)
            } else {
                Cell::default()
            },
            count,
        }
    };
    let rows = (0..NUMBERS as u8).map(|high| (0..=high).map(|low| item(low, high)).collect());
    Importance::Extra.panel(title, PanelContent::Tray(rows.collect()))
}

pub const PLACES_LEFT: &str = "Places left, for each domino";
const PLACES: &str = "Places, for each domino";

/// A domino that waits in the tray, in red if it has no place.
pub fn waiting(places: usize) -> Cell {
    Cell { mark: if places == 0 { Mark::Fault } else { Mark::None }, ..Cell::filled(Fill::Fixed) }
}

pub fn draw_input(board: &DominoBoard) -> Animation {
    let drawing = draw_board(board, []);
    let Size { rows, columns } = drawing.size();
    let caption = format!("{rows} rows of {columns}, to cover with the dominoes 0|0 to 6|6.");
    let mut dominoes =
        Vec::from_iter(Domino::all().map(|domino| (board.places_for(domino), domino)));
    dominoes.sort_by_key(|(places, _)| places.len());
    let row = |(places, domino): (Places, Domino)| ListRow {
        text: format!("{domino} has {}", counted(places.len(), "place")),
        note: Vec::from_iter(places.each().map(|place| position(board, place))).join("  "),
        tone: if places.is_empty() { Tone::Bad } else { Tone::Plain },
        ..ListRow::default()
    };
    let list = PanelContent::List(dominoes.into_iter().map(row).collect());
    Animation::still(Scene {
        boards: vec![drawing],
        legend: Vec::new(),
        caption: vec![Tone::Headline.caption(caption)],
        panels: vec![
            tray(PLACES, board, Places::NONE, |_, count| waiting(count)),
            Importance::Extra.panel("Fewest places first, by row and column", list),
        ],
    })
}

/// A cover among the others of its board.
pub struct CoverInList {
    pub board: DominoBoard,
    pub cover: Places,
    pub index: u64,
    pub count: u64,
    /// The dominoes that every cover has.
    pub shared: Places,
    /// The index of the cover that was shown before, and that cover.
    pub before: Option<(u64, Places)>,
    /// The covers on this one's page of the list, with their indices.
    pub nearby: Vec<(u64, Places)>,
}

impl CoverInList {
    fn fill(&self, place: Places) -> Fill {
        match self.before {
            _ if !(place & self.shared).is_empty() => Fill::Fixed,
            Some((_, before)) if (place & before).is_empty() => Fill::Chosen,
            _ => Fill::Varying,
        }
    }

    pub fn into_animation(self) -> Animation {
        let mut order: Vec<Places> = self.cover.each().collect();
        order.sort_by_key(|place| self.board.drawn(place.cells()).trailing_zeros());
        let small = |&(index, cover): &(u64, Places)| {
            pattern(&self.board, cover, self.shared).titled((index + 1).to_string(), "")
        };
        let current = self.nearby.iter().position(|&(index, _)| index == self.index);
        let sheet = Sheet { boards: self.nearby.iter().map(small).collect(), group: 1, current };
        Animation::new(0..=order.len(), move |step, _| {
            let mut scene = self.scene(&order[..step]);
            scene
                .panels
                .push(Importance::Extra.panel("Covers", PanelContent::Sheet(sheet.clone())));
            scene
        })
    }

    fn scene(&self, laid: &[Places]) -> Scene {
        let board = &self.board;
        let mut drawing = draw_board(board, laid.iter().map(|&place| (place, self.fill(place))));
        let mut legend = vec![
            LegendEntry::fill(Fill::Fixed, "in every cover"),
            LegendEntry::fill(Fill::Varying, "varies"),
        ];
        let number = format!("Cover {} of {}.", self.index + 1, self.count);
        let (caption, tray) = if laid.len() == self.cover.len() as usize {
            let summary = match self.shared.len() {
                _ if self.count == 1 => "It is the only one.".to_owned(),
                0 => "No domino stays put.".to_owned(),
                1 => "1 domino never moves.".to_owned(),
                shared => format!("{shared} dominoes never move."),
            };
            let look = |places: Places, _| Cell::filled(self.fill(places & self.cover));
            (format!("{number} {summary}"), tray(PLACES, board, Places::NONE, look))
        } else {
            laid.last()
                .iter()
                .for_each(|newest| drawing.mark(points(board, newest.cells()), Mark::Newest));
            let told = laid.last().map_or("No domino is laid yet.".to_owned(), |&newest| {
                format!("Laid {}.", placed(board, newest))
            });
            let all_laid = laid.iter().fold(Places::NONE, |all, &place| all | place);
            (
                told,
                tray(PLACES_LEFT, board, all_laid, |places, _| {
                    Cell::filled(self.fill(places & self.cover))
                }),
            )
        };
        legend.extend(
            self.before.map(|(before, _)| {
                LegendEntry::fill(Fill::Chosen, format!("not in #{}", before + 1))
            }),
        );
        if laid.len() < self.cover.len() as usize {
            legend.push(LegendEntry::mark(Mark::Newest, "new"));
        }
        Scene {
            boards: vec![drawing],
            legend,
            caption: vec![Tone::Headline.caption(caption)],
            panels: vec![tray],
        }
    }
}

/// A cover without its numbers, for a thumbnail.
pub fn pattern(board: &DominoBoard, cover: Places, shared: Places) -> scene::Board {
    let fill =
        |place: Places| if (place & shared).is_empty() { Fill::Varying } else { Fill::Fixed };
    let mut drawing = draw_board(board, cover.each().map(|place| (place, fill(place))));
    drawing.cells.cells_mut().iter_mut().for_each(|cell| cell.label = Label::None);
    scene::Board { rulers: Rulers::None, ..drawing }
}

/// `1,3`
pub fn position(board: &DominoBoard, place: Places) -> String {
    board.drawn_point(place.cells().trailing_zeros()).short()
}

/// `2|5 at row 1, column 3`
pub fn placed(board: &DominoBoard, place: Places) -> String {
    let cells = place.cells();
    format!("{} at {}", board.domino(cells), board.drawn_point(cells.trailing_zeros()))
}

pub fn surplus(number: u8, times: u8) -> String {
    format!("{number} appears {times} times, and a set has 8")
}
