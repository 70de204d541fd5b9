//! Random statues, with repeated, symmetric, padded and nearly right pieces.

use std::ops::Range;

use super::plain_statue::{
    CONTEST_PIECES, CONTEST_SIDE, LetterGrid, MIN_PIECES, PlainStatue, in_one_colour, lettered,
    paste, side_by_side, trimmed,
};
use super::solver::EMPTY;
use crate::contract::{GenerateOptions, InputSize, Random, STRESS_CYCLE};
use crate::grid::{Grid, Point, Size, Symmetry};

/// What kind of statue to make.
#[derive(Clone, Copy)]
struct StatuePlan {
    size: Size,
    pieces: usize,
    /// Every grid has the figure's size.
    is_padded: bool,
    is_connected: bool,
}

/// A statue is a single case, so the number of cases is its number of pieces.
pub fn statue(options: GenerateOptions, is_connected: bool, random: &mut Random) -> PlainStatue {
    let is_max = options.size == InputSize::Max;
    let usual = if is_max { CONTEST_PIECES } else { random.within(MIN_PIECES..=8) };
    let pieces = options.cases.unwrap_or(usual).max(MIN_PIECES);
    let size = match options.size {
        InputSize::Max => Size::new(CONTEST_SIDE, CONTEST_SIDE),
        InputSize::Small => Size::new(random.within(2..=5), random.within(3..=6)),
    };
    planned(StatuePlan { size, pieces, is_padded: is_max, is_connected }, random)
}

/// A figure of a few cells, and as few pieces as the contest allows.
pub fn tiny(random: &mut Random) -> PlainStatue {
    let size = Size::new(random.within(2..=3), 3);
    planned(StatuePlan { size, pieces: MIN_PIECES, is_padded: false, is_connected: true }, random)
}

/// A small figure with six unturned pieces, from splitting it into three in two ways.
pub fn broken_twice(random: &mut Random) -> PlainStatue {
    let figure = pattern(Size::new(3, 4), 26, true, random);
    let mut pieces = [(); 2].map(|()| break_in_three(&figure, true, random)).concat();
    random.shuffle(&mut pieces);
    PlainStatue { figure, pieces }
}

/// The statue for a round of `stress`, counted from 0. The first rounds, from tiny to the contest's
/// limits, use connected pieces, which every version of the problem allows.
pub fn for_round(
    round: usize,
    size: Option<InputSize>,
    is_always_connected: bool,
    random: &mut Random,
) -> PlainStatue {
    const GROWING: Range<usize> = 110..160;
    let round = round % STRESS_CYCLE;
    let is_connected = is_always_connected || round < GROWING.end;
    match size {
        None if GROWING.contains(&round) => {
            // The side grows by a sixth each round up to the limit; then the piece count grows.
            let side = (GROWING.start..round).fold(6, |side, _| CONTEST_SIDE.min(side + side / 6));
            let pieces = (CONTEST_PIECES >> (GROWING.end - 1 - round).min(7))
                .max(random.within(MIN_PIECES..=8));
            planned(
                StatuePlan { size: Size::new(side, side), pieces, is_padded: false, is_connected },
                random,
            )
        }
        size => statue(
            GenerateOptions { size: size.unwrap_or_default(), ..GenerateOptions::default() },
            is_connected,
            random,
        ),
    }
}

/// The small statues of a test set, and the large ones. All their pieces are connected.
pub fn test_set(random: &mut Random) -> [Vec<PlainStatue>; 2] {
    /// The figure's side, and the number of pieces.
    const SMALL: [(usize, usize); 8] =
        [(3, 4), (3, 9), (3, 15), (4, 10), (4, 16), (5, 12), (6, 16), (7, 20)];
    const LARGE: [(usize, usize); 6] =
        [(12, 30), (25, 50), (30, 100), (100, 40), (250, 70), (500, 100)];
    let mut statue = |(side, pieces): (usize, usize), is_padded: bool| {
        planned(
            StatuePlan { size: Size::new(side, side), pieces, is_padded, is_connected: true },
            random,
        )
    };
    let mut small = Vec::from(SMALL.map(|size| statue(size, false)));
    // With one colour a piece fits in many ways, most of which are dead ends.
    for mut plain in SMALL[3..6].iter().map(|&size| statue(size, false)) {
        plain.grids_mut().for_each(|grid| *grid = in_one_colour(grid));
        small.push(plain);
    }
    let mut large = Vec::from(LARGE.map(|size| statue(size, false)));
    large.push(statue((CONTEST_SIDE, CONTEST_PIECES), true));
    // Any three of these make the figure, which is the highest count there is.
    let strip = |length: usize| Grid::filled(Size::new(1, length), b'a');
    small.push(PlainStatue { figure: strip(3), pieces: vec![strip(1); CONTEST_PIECES] });
    // Two of these make the figure with no third, and three others only if they overlap.
    small.push(PlainStatue { figure: strip(6), pieces: [1, 2, 3, 3, 4, 6].map(strip).into() });
    [small, large]
}

fn planned(plan: StatuePlan, random: &mut Random) -> PlainStatue {
    let StatuePlan { size, pieces: wanted, is_padded, is_connected } = plan;
    let colours = *random.pick(&[1, 2, 2, 3, 26]);

    let mut plain = if random.one_in(4) {
        let third = pattern(Size::new(size.rows, size.columns / 3), colours, is_connected, random);
        let flips = Symmetry::ALL.into_iter().filter(|turn| !turn.transposes()).collect::<Vec<_>>();
        let thirds = [(); 3].map(|()| third.turned(*random.pick(&flips)));
        PlainStatue { figure: side_by_side(&thirds), pieces: thirds.into() }
    } else {
        let figure = pattern(size, colours, is_connected, random);
        PlainStatue { pieces: break_in_three(&figure, is_connected, random), figure }
    };
    while plain.pieces.len() < wanted {
        let model = random.pick(&plain.pieces).clone();
        match random.below(5) {
            0 | 1 => plain.pieces.extend(break_in_three(&plain.figure, is_connected, random)),
            2 => plain.pieces.push(model),
            _ => plain.pieces.push(nearly(&model, is_connected, random)),
        }
    }
    plain.pieces.truncate(wanted);
    if random.one_in(6) {
        plain.pieces[0] = nearly(&plain.pieces[0], is_connected, random);
    }

    random.shuffle(&mut plain.pieces);
    for piece in &mut plain.pieces {
        *piece = piece.turned(*random.pick(&Symmetry::ALL));
    }
    for grid in plain.grids_mut() {
        let Size { rows, columns } = grid.size();
        if is_padded {
            *grid = padded(grid, size, random);
        } else if random.one_in(3) && rows.max(columns) + 2 <= CONTEST_SIDE {
            *grid =
                padded(grid, Size::new(rows + random.below(3), columns + random.below(3)), random);
        }
    }
    plain
}

/// A coloured rectangle, perhaps symmetric, perhaps with holes. Its top row is whole.
fn pattern(size: Size, colours: usize, is_connected: bool, random: &mut Random) -> LetterGrid {
    let holes = random.one_in(3) && !is_connected;
    let mut grid = Grid::from_fn(size, |point| {
        if holes && point.row > 0 && random.one_in(5) {
            EMPTY
        } else {
            b'a' + random.below(colours) as u8
        }
    });
    if random.one_in(4) {
        let mirrored =
            |point: Point| Point::new(point.row, point.column.min(size.columns - 1 - point.column));
        grid = Grid::from_fn(size, |point| grid[mirrored(point)]);
    }
    grid
}

/// Splits `figure` into three: each cell joins the nearest of three seeds, with optional noise.
fn break_in_three(figure: &LetterGrid, is_connected: bool, random: &mut Random) -> Vec<LetterGrid> {
    let mut cells: Vec<Point> = lettered(figure).collect();
    for seed in 0..3 {
        let chosen = random.within(seed..=cells.len() - 1);
        cells.swap(seed, chosen);
    }
    // The cells nearest to a seed are connected, in a figure with no holes.
    let roughness = if is_connected { 1 } else { *random.pick(&[1, 1, 2, 4]) };
    let mut pieces = vec![Grid::filled(figure.size(), EMPTY); 3];
    for (index, &cell) in cells.iter().enumerate() {
        let mut distance = |seed: usize| {
            let steps =
                cells[seed].row.abs_diff(cell.row) + cells[seed].column.abs_diff(cell.column);
            (seed != index, steps + random.below(roughness), seed)
        };
        let (_, _, nearest) = distance(0).min(distance(1)).min(distance(2));
        pieces[nearest][cell] = figure[cell];
    }
    pieces.iter().filter_map(trimmed).collect()
}

/// `piece` with one cell recoloured, or two exchanged.
fn nearly(piece: &LetterGrid, is_connected: bool, random: &mut Random) -> LetterGrid {
    let mut near = piece.clone();
    let cell = *random.pick(&lettered(piece).collect::<Vec<_>>());
    let other = Point::new(random.below(piece.size().rows), random.below(piece.size().columns));
    if piece[cell] == piece[other] || is_connected && piece[other] == EMPTY {
        near[cell] = if piece[cell] == b'a' { b'b' } else { b'a' };
    } else {
        near[cell] = piece[other];
        near[other] = piece[cell];
    }
    near
}

fn padded(grid: &LetterGrid, size: Size, random: &mut Random) -> LetterGrid {
    let rows = size.rows - grid.size().rows;
    let columns = size.columns - grid.size().columns;
    let mut padded = Grid::filled(size, EMPTY);
    paste(grid, &mut padded, Point::new(random.within(0..=rows), random.within(0..=columns)));
    padded
}
