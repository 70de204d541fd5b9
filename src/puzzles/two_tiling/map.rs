//! The map of tile against tile, on which the pattern of a program's failures shows.

use std::sync::LazyLock;

use super::draw;
use super::print::tile_grid;
use super::solver::{Side, Tile};
use crate::grid::{Grid, Point, Size};
use crate::puzzle::{CaseMap, MapEntries, MapKey};
use crate::scene::{
    Board, BoardStyle, Cell, Fill, HEAT_LEVELS, Label, LegendEntry, Mark, Rulers, Scene, Tone,
};
use crate::search::saturating_u64;

const CELLS_PER_LEVEL: u64 = 8;

/// A key holds the classes of a case's two tiles.
pub fn draw_map(entries: &MapEntries, selected: Option<MapKey>) -> CaseMap {
    static TILES: LazyLock<Vec<Tile>> = LazyLock::new(Tile::all);
    let mut tiles = TILES.clone();
    tiles.sort_by_key(|tile| tile.area());
    let size = Size::new(tiles.len(), tiles.len());
    let keys = |point: Point| {
        [[tiles[point.row].0, tiles[point.column].0], [tiles[point.column].0, tiles[point.row].0]]
    };
    let entry = |point: Point| {
        keys(point).iter().filter_map(|key| entries.get(key)).max_by_key(|entry| entry.failed)
    };
    let cell = |point: Point| {
        let Some(entry) = entry(point) else { return Cell::default() };
        let fill = match saturating_u64(&entry.answer) {
            0 => Fill::Bare,
            area => Fill::Heat((((area - 1) / CELLS_PER_LEVEL) as u8).min(HEAT_LEVELS - 1)),
        };
        let is_selected = selected.is_some_and(|key| keys(point).contains(&key));
        let mark = if entry.failed > 0 {
            Mark::Fault
        } else if is_selected {
            Mark::Focus
        } else {
            Mark::None
        };
        Cell {
            mark,
            label: if is_selected { Label::Cursor } else { Label::None },
            ..Cell::filled(fill)
        }
    };
    let label = |index: usize| {
        let is_first = index == 0 || tiles[index - 1].area() < tiles[index].area();
        if is_first { tiles[index].area().to_string() } else { String::new() }
    };
    let rulers = Rulers::Labelled((0..tiles.len()).map(label).collect());
    let mut board = Board { rulers, ..Board::new(BoardStyle::Chart, Grid::from_fn(size, cell)) };

    let level = |level: u8| {
        LegendEntry::fill(Fill::Heat(level), format!("≤{}", CELLS_PER_LEVEL * u64::from(level + 1)))
    };
    let mut legend = Vec::from_iter((0..HEAT_LEVELS).map(level));
    legend
        .extend([LegendEntry::fill(Fill::Bare, "none"), LegendEntry::mark(Mark::Fault, "failed")]);
    let mut caption = Tone::Quiet.caption("The rulers count each tile's cells.");
    if let Some((tile, finding)) = most_failed_tile(entries, &tiles) {
        caption =
            Tone::Headline.caption(format!("{finding} have {}", tile_grid(tile).lines().join("/")));
        let tile = Some(draw::tile_picture(tile, Side::Left));
        board = Board { tile, ..board }.titled(format!("{finding} have this tile."), "");
    }
    CaseMap {
        title: "Every pair, by smallest figure",
        scene: Scene { boards: vec![board], legend, caption: vec![caption], panels: Vec::new() },
        cases: Grid::from_fn(size, |point| entry(point).map(|entry| entry.case)),
    }
}

/// The tile that most of several failed cases have, if there is one, and how many that is.
fn most_failed_tile(entries: &MapEntries, tiles: &[Tile]) -> Option<(Tile, String)> {
    let failed_with = |tile: Tile| {
        entries
            .iter()
            .filter(|(key, _)| key.contains(&tile.0))
            .map(|(_, entry)| entry.failed)
            .sum::<usize>()
    };
    let all: usize = entries.values().map(|entry| entry.failed).sum();
    let (tile, failed) =
        tiles.iter().map(|&tile| (tile, failed_with(tile))).max_by_key(|&(_, failed)| failed)?;
    let finding = match failed {
        _ if failed < 2 || 2 * failed <= all => return None,
        _ if failed == all => format!("All {all} failures"),
        _ => format!("{failed} of {all} failures"),
    };
    Some((tile, finding))
}
