//! Random statues, with repeated, symmetric, padded and nearly right pieces.

use super::plain::{
    FEWEST_PIECES, LetterGrid, PlainStatue, lettered, paste, side_by_side, trimmed,
};
use super::solver::EMPTY;
use crate::grid::{Grid, Point, Size, Symmetry};
use crate::puzzle::{GenerateOptions, InputSize, Random};

const CONTEST_PIECES: usize = 100;
const CONTEST_SIDE: usize = 500;

/// A statue is a single case, so the options's number of cases is its number of pieces.
pub fn statue(options: GenerateOptions, random: &mut Random) -> PlainStatue {
    let is_max = options.size == InputSize::Max;
    let usual = if is_max { CONTEST_PIECES } else { random.within(FEWEST_PIECES..=8) };
    let wanted = options.cases.unwrap_or(usual).max(FEWEST_PIECES);
    let size = match options.size {
        InputSize::Max => Size::new(CONTEST_SIDE, CONTEST_SIDE),
        InputSize::Small => Size::new(random.within(2..=5), random.within(3..=6)),
    };
    let colours = *random.pick(&[1, 2, 2, 3, 26]);

    let mut plain = if random.one_in(4) {
        let third = pattern(Size::new(size.rows, size.columns / 3), colours, random);
        let flips = Symmetry::ALL.into_iter().filter(|turn| !turn.transposes()).collect::<Vec<_>>();
        let thirds = [(); 3].map(|()| third.turned(*random.pick(&flips)));
        PlainStatue { figure: side_by_side(&thirds), pieces: thirds.into() }
    } else {
        let figure = pattern(size, colours, random);
        PlainStatue { pieces: break_in_three(&figure, random), figure }
    };
    while plain.pieces.len() < wanted {
        let model = random.pick(&plain.pieces).clone();
        match random.below(5) {
            0 | 1 => plain.pieces.extend(break_in_three(&plain.figure, random)),
            2 => plain.pieces.push(model),
            _ => plain.pieces.push(nearly(&model, random)),
        }
    }
    plain.pieces.truncate(wanted);
    if random.one_in(6) {
        plain.pieces[0] = nearly(&plain.pieces[0], random);
    }

    random.shuffle(&mut plain.pieces);
    for piece in &mut plain.pieces {
        *piece = piece.turned(*random.pick(&Symmetry::ALL));
    }
    for grid in plain.grids_mut() {
        let Size { rows, columns } = grid.size();
        if is_max {
            *grid = padded(grid, size, random);
        } else if random.one_in(3) {
            *grid =
                padded(grid, Size::new(rows + random.below(3), columns + random.below(3)), random);
        }
    }
    plain
}

/// A coloured rectangle, perhaps symmetric, perhaps with holes. Its top row is whole.
fn pattern(size: Size, colours: usize, random: &mut Random) -> LetterGrid {
    let holes = random.one_in(3);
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

/// Three pieces that make `figure`: each cell goes to the nearest of three seeds, give or take.
fn break_in_three(figure: &LetterGrid, random: &mut Random) -> Vec<LetterGrid> {
    let mut cells: Vec<Point> = lettered(figure).collect();
    for seed in 0..3 {
        let chosen = random.within(seed..=cells.len() - 1);
        cells.swap(seed, chosen);
    }
    let roughness = *random.pick(&[1, 1, 2, 4]);
    let mut pieces = vec![Grid::filled(figure.size(), EMPTY); 3];
    for (index, &cell) in cells.iter().enumerate() {
        let distances = [0, 1, 2].map(|seed: usize| {
            let steps =
                cells[seed].row.abs_diff(cell.row) + cells[seed].column.abs_diff(cell.column);
            (seed != index, steps + random.below(roughness), seed)
        });
        let (_, _, nearest) = distances[0].min(distances[1]).min(distances[2]);
        pieces[nearest][cell] = figure[cell];
    }
    pieces.iter().filter_map(trimmed).collect()
}

/// `piece` with one cell recoloured, or two exchanged.
fn nearly(piece: &LetterGrid, random: &mut Random) -> LetterGrid {
    let mut near = piece.clone();
    let cell = *random.pick(&lettered(piece).collect::<Vec<_>>());
    let other = Point::new(random.below(piece.size().rows), random.below(piece.size().columns));
    if piece[cell] == piece[other] {
        near[cell] = if piece[cell] == b'a' { b'b' } else { b'a' };
    } else {
        (near[cell], near[other]) = (piece[other], piece[cell]);
    }
    near
}

fn padded(grid: &LetterGrid, size: Size, random: &mut Random) -> LetterGrid {
    let (rows, columns) = (size.rows - grid.size().rows, size.columns - grid.size().columns);
    let mut padded = Grid::filled(size, EMPTY);
    paste(grid, &mut padded, Point::new(random.within(0..=rows), random.within(0..=columns)));
    padded
}
