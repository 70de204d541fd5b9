//! The map of tile against tile, on which the pattern of a program's failures shows.

use std::sync::LazyLock;

use super::draw;
use super::print::tile_grid;
use super::solver::{CONTEST_BOX, Side, Tile};
use crate::contract::{CaseMap, MapEntries, MapKey};
use crate::grid::{Grid, Point, Size};
use crate::scene::{
    Board, BoardStyle, Cell, Fill, HEAT_LEVELS, Label, LegendEntry, Mark, Rulers, Scene, Tone,
};
use crate::search::saturating_u64;

/// The least range of areas per colour level. It is enough for all the contest's figures.
const MIN_CELLS_PER_LEVEL: u64 = 8;

/// Each pentomino's conventional letter, and its rows as bits.
const PENTOMINOES: [(char, [u64; 3]); 12] = [
    ('F', [0b011, 0b110, 0b010]),
    ('I', [0b11111, 0, 0]),
    ('L', [0b1111, 0b1000, 0]),
    ('N', [0b1110, 0b0011, 0]),
    ('P', [0b11, 0b11, 0b10]),
    ('T', [0b111, 0b010, 0b010]),
    ('U', [0b101, 0b111, 0]),
    ('V', [0b100, 0b100, 0b111]),
    ('W', [0b100, 0b110, 0b011]),
    ('X', [0b010, 0b111, 0b010]),
    ('Y', [0b1111, 0b0100, 0]),
    ('Z', [0b110, 0b010, 0b011]),
];

static CONTEST_TILES: LazyLock<Vec<Tile>> = LazyLock::new(Tile::all);

/// A key holds the classes of a case's two tiles.
pub fn draw_map(entries: &MapEntries, selected: Option<MapKey>) -> CaseMap {
    let mut tiles = tiles_to_map(entries);
    let in_all = tiles.len();
    tiles.truncate(CONTEST_TILES.len());
    let largest = entries.values().map(|entry| saturating_u64(&entry.answer)).max().unwrap_or(0);
    let cells_per_level = largest.div_ceil(HEAT_LEVELS.into()).max(MIN_CELLS_PER_LEVEL);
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
            area => Fill::Heat(((area - 1) / cells_per_level) as u8),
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
    let (labels, explanation) = ruler_labels(&tiles);
    let rulers = Rulers::Labelled(labels);
    let mut board = Board { rulers, ..Board::new(BoardStyle::Chart, Grid::from_fn(size, cell)) };

    let level = |level: u8| {
        LegendEntry::fill(Fill::Heat(level), format!("≤{}", cells_per_level * u64::from(level + 1)))
    };
    let mut legend: Vec<_> = (0..HEAT_LEVELS).map(level).collect();
    legend
        .extend([LegendEntry::fill(Fill::Bare, "none"), LegendEntry::mark(Mark::Fault, "failed")]);
    let mut caption = Tone::Quiet.caption(match tiles.len() {
        shown if shown < in_all => format!("These are the {shown} smallest of {in_all} tiles."),
        _ => explanation.to_owned(),
    });
    if let Some((tile, finding)) = most_failed_tile(entries, &tiles) {
        caption = Tone::Headline.caption(format!(
            "{finding} have {}",
            tile_grid(tile, tile.length().max(CONTEST_BOX)).lines().join("/")
        ));
        let tile = Some(draw::tile_picture(tile, Side::Left));
        board = Board { tile, ..board }.titled(format!("{finding} have this tile."), "");
    }
    CaseMap {
        title: "Every pair, by smallest figure",
        short_legends: ["lighter: larger figure; red: failed", "1 to 6: figure size; ×: failed"],
        scene: Scene { boards: vec![board], legend, caption: vec![caption], ..Scene::default() },
        cases: Grid::from_fn(size, |point| entry(point).map(|entry| entry.case)),
    }
}

/// All the contest's tiles if the file has no other, and else the file's. The smallest come first.
fn tiles_to_map(entries: &MapEntries) -> Vec<Tile> {
    let mut classes: Vec<u64> = entries.keys().flatten().copied().collect();
    classes.sort_unstable();
    classes.dedup();
    let mut tiles: Vec<_> = classes.into_iter().map(Tile).collect();
    if tiles.iter().all(|tile| tile.length() <= CONTEST_BOX) {
        tiles.clone_from(&CONTEST_TILES);
    }
    if tiles.iter().all(|tile| tile.area() == 5) {
        tiles.sort_by_cached_key(|&tile| pentomino_letter(tile));
    } else {
        tiles.sort_by_cached_key(|tile| tile.area());
    }
    tiles
}

/// A label for each tile, and what the labels mean.
fn ruler_labels(tiles: &[Tile]) -> (Vec<String>, &'static str) {
    if let Some(letters) =
        tiles.iter().map(|&tile| pentomino_letter(tile).map(String::from)).collect()
    {
        return (letters, "The rulers name the pentominoes.");
    }
    let area = |index: usize| {
        let is_first = index == 0 || tiles[index - 1].area() < tiles[index].area();
        if is_first { tiles[index].area().to_string() } else { String::new() }
    };
    ((0..tiles.len()).map(area).collect(), "The rulers count each tile's cells.")
}

fn pentomino_letter(tile: Tile) -> Option<char> {
    let class = |[top, middle, bottom]: [u64; 3]| Tile(top | middle << 8 | bottom << 16).class();
    PENTOMINOES.into_iter().find(|&(_, rows)| class(rows) == tile.class()).map(|(letter, _)| letter)
}

/// The tile in a majority of the failed cases, if at least two, and a phrase that counts them.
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
