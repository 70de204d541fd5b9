//! Random statues, with repeated, symmetric, padded and nearly right pieces.

use super::draft::{Draft, FEWEST_PIECES, Sheet, lettered, paste, side_by_side, trimmed};
use super::letters::EMPTY;
use crate::grid::{Grid, Point, Size, Symmetry};
use crate::puzzle::{Random, Recipe, Scale};

const CONTEST_PIECES: usize = 100;
const CONTEST_SIDE: usize = 500;

/// A statue is a single case, so the recipe's number of cases is its number of pieces.
pub fn statue(recipe: Recipe, random: &mut Random) -> Draft {
    let is_max = recipe.scale == Scale::Max;
    let usual = if is_max { CONTEST_PIECES } else { random.within(FEWEST_PIECES..=8) };
    let wanted = recipe.cases.unwrap_or(usual).max(FEWEST_PIECES);
    let size = match recipe.scale {
        Scale::Max => Size::new(CONTEST_SIDE, CONTEST_SIDE),
        Scale::Small => Size::new(random.within(2..=5), random.within(3..=6)),
    };
    let colours = *random.pick(&[1, 2, 2, 3, 26]);

    let mut draft = if random.one_in(4) {
        let third = pattern(Size::new(size.rows, size.columns / 3), colours, random);
        let flips = Symmetry::ALL.into_iter().filter(|it| !it.transposes()).collect::<Vec<_>>();
        let thirds = [(); 3].map(|()| third.turned(*random.pick(&flips)));
        Draft { figure: side_by_side(&thirds), pieces: thirds.into() }
    } else {
        let figure = pattern(size, colours, random);
        Draft { pieces: broken(&figure, random), figure }
    };
    while draft.pieces.len() < wanted {
        let model = random.pick(&draft.pieces).clone();
        match random.below(5) {
            0 | 1 => draft.pieces.extend(broken(&draft.figure, random)),
            2 => draft.pieces.push(model),
            _ => draft.pieces.push(nearly(&model, random)),
        }
    }
    draft.pieces.truncate(wanted);
    if random.one_in(6) {
        draft.pieces[0] = nearly(&draft.pieces[0], random);
    }

    random.shuffle(&mut draft.pieces);
    for piece in &mut draft.pieces {
        *piece = piece.turned(*random.pick(&Symmetry::ALL));
    }
    for sheet in draft.sheets_mut() {
        let Size { rows, columns } = sheet.size();
        if is_max {
            *sheet = padded(sheet, size, random);
        } else if random.one_in(3) {
            *sheet =
                padded(sheet, Size::new(rows + random.below(3), columns + random.below(3)), random);
        }
    }
    draft
}

/// A coloured rectangle, perhaps symmetric, perhaps with holes. Its top row is whole.
fn pattern(size: Size, colours: usize, random: &mut Random) -> Sheet {
    let holes = random.one_in(3);
    let mut sheet = Grid::from_fn(size, |point| {
        if holes && point.row > 0 && random.one_in(5) {
            EMPTY
        } else {
            b'a' + random.below(colours) as u8
        }
    });
    if random.one_in(4) {
        let mirrored = |it: Point| Point::new(it.row, it.column.min(size.columns - 1 - it.column));
        sheet = Grid::from_fn(size, |point| sheet[mirrored(point)]);
    }
    sheet
}

/// Three pieces that make `figure`: each cell goes to the nearest of three seeds, give or take.
fn broken(figure: &Sheet, random: &mut Random) -> Vec<Sheet> {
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
fn nearly(piece: &Sheet, random: &mut Random) -> Sheet {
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

fn padded(sheet: &Sheet, size: Size, random: &mut Random) -> Sheet {
    let (rows, columns) = (size.rows - sheet.size().rows, size.columns - sheet.size().columns);
    let mut padded = Grid::filled(size, EMPTY);
    paste(sheet, &mut padded, Point::new(random.within(0..=rows), random.within(0..=columns)));
    padded
}
