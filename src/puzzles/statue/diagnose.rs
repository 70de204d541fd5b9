//! Witnesses and experiments for a statue.

use std::sync::Arc;

use super::layouts::{LayingRules, Layouts};
use super::mistakes::{Counted, MISTAKES, Set, true_sets};
use super::plain::{MIN_PIECES, PlainStatue, trimmed};
use super::solver::Statue;
use super::witness::draw_witness;
use crate::contract::{
    Case, Diagnose, Equivalent, ListComparison, Lists, PieceSets, PrintStatements, Role, Witness,
};
use crate::grid::Symmetry;
use crate::input::{ParseError, Tokens};
use crate::search::{Count, SolveContext, Stopped};

/// With more pieces than this, none is turned by itself.
const MAX_TURNED_ALONE: usize = 12;

impl Diagnose for Statue {
    fn answer_under(&self, rule: usize, context: &SolveContext) -> Result<Option<Count>, Stopped> {
        let (_, _, mistake) = MISTAKES[rule];
        Ok(mistake.counted(self, context)?.map(|counted| counted.values().sum::<usize>().into()))
    }

    fn witness(&self, rule: usize, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        let (_, _, mistake) = MISTAKES[rule];
        let Some(counted) = mistake.counted(self, context)? else { return Ok(None) };
        let first = differences(self, counted, context)?.into_iter().next();
        first.map(|(set, role)| draw_witness(self, &set, role, Some(mistake), context)).transpose()
    }

    fn missed(&self, index: usize, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        let mut sets = true_sets(self, context)?;
        sets.sort_unstable();
        sets.get(index).map(|set| draw_witness(self, set, Role::Missed, None, context)).transpose()
    }

    /// A triple with its pieces trimmed and given as they lie, and then with one of them turned.
    fn easier_cases(&self, context: &SolveContext) -> Result<Vec<Arc<dyn Case>>, Stopped> {
        let Some(&set) = true_sets(self, context)?.first() else { return Ok(Vec::new()) };
        let plain = PlainStatue::of(self);
        let layout = Layouts::new(&plain).of(&set, LayingRules::TRUE, context)?.swap_remove(0);
        let mut pieces = Vec::from_iter(
            layout.iter().filter_map(|laid| trimmed(&plain.pieces[laid.piece].turned(laid.turn))),
        );
        pieces.resize(MIN_PIECES, plain.figure.clone());
        let with_first_turned = |turn: Symmetry| {
            let mut statue = PlainStatue { figure: plain.figure.clone(), pieces: pieces.clone() };
            statue.pieces[0] = statue.pieces[0].turned(turn);
            Arc::new(statue.to_statue()) as _
        };
        Ok(Symmetry::ALL.map(with_first_turned).into())
    }

    fn equivalents(&self) -> Vec<Equivalent> {
        let is_few = self.pieces.len() <= MAX_TURNED_ALONE;
        equivalents(self, &Vec::from_iter((0..self.pieces.len()).filter(|_| is_few)))
    }

    fn lists(&self) -> Option<&dyn Lists> {
        Some(self)
    }

    fn piece_sets(&self) -> Option<&dyn PieceSets> {
        Some(self)
    }
}

/// The first pieces are also turned one by one. The user knows them by these `indices`.
fn equivalents(statue: &Statue, indices: &[usize]) -> Vec<Equivalent> {
    let plain = PlainStatue::of(statue);
    let with = |change: String, edit: &dyn Fn(&mut PlainStatue)| {
        let mut changed = plain.clone();
        edit(&mut changed);
        Equivalent { change, case: Arc::new(changed.to_statue()) }
    };
    let mut equivalents = vec![
        with("the margins trimmed".to_owned(), &|statue| {
            for grid in statue.grids_mut() {
                *grid = trimmed(grid).unwrap_or_else(|| grid.clone());
            }
        }),
        with("the pieces reordered".to_owned(), &|statue| statue.pieces.reverse()),
    ];
    for turn in Symmetry::ALL.into_iter().rev().filter(|turn| turn.is_one_step()) {
        for (position, index) in indices.iter().enumerate() {
            equivalents.push(with(format!("piece {} {turn}", index + 1), &|statue| {
                statue.pieces[position] = statue.pieces[position].turned(turn);
            }));
        }
        equivalents.push(with(format!("the figure {turn}"), &|statue| {
            statue.figure = statue.figure.turned(turn);
        }));
    }
    equivalents
}

fn with_only(statue: &Statue, kept: &[usize]) -> Statue {
    let mut pieces = Vec::from_iter(kept.iter().map(|&piece| statue.pieces[piece].clone()));
    // The contest has four pieces at least. Copies of the figure make up the number, since they
    // leave no room for another piece.
    pieces.resize(pieces.len().max(MIN_PIECES), statue.figure.clone());
    Statue { figure: statue.figure.clone(), pieces }
}

impl Lists for Statue {
    fn print_statements(&self) -> PrintStatements {
        PrintStatements {
            names: "i, j and k for its pieces, from 0",
            cpp: r#"fprintf(stderr, "solution %d %d %d\n", i + 1, j + 1, k + 1);"#,
            java: r#"System.err.printf("solution %d %d %d%n", i + 1, j + 1, k + 1);"#,
            python: r#"print("solution", i + 1, j + 1, k + 1, file=sys.stderr)"#,
        }
    }

    fn compare(
        &self,
        entries: &[Tokens<'_>],
        context: &SolveContext,
    ) -> Result<Result<ListComparison, ParseError>, Stopped> {
        let mut counted = Counted::new();
        for entry in entries {
            match read_set(entry, self.pieces.len()) {
                Ok(set) => *counted.entry(set).or_default() += 1,
                Err(error) => return Ok(Err(error)),
            }
        }
        let mut comparison = ListComparison::default();
        for (set, role) in differences(self, counted, context)? {
            comparison.add(role, || draw_witness(self, &set, role, None, context))?;
        }
        Ok(Ok(comparison))
    }
}

fn read_set(entry: &Tokens<'_>, pieces: usize) -> Result<Set, ParseError> {
    let mut words = entry.clone();
    let mut set = [0; 3];
    for piece in &mut set {
        let at = words.span().start;
        let word = (!words.at_line_end()).then(|| words.next()).flatten();
        let word = word
            .ok_or_else(|| ParseError::new(at..at, "expected three pieces, but the line ends"))?;
        let number = word.number().filter(|number| (1..=pieces as u64).contains(number));
        *piece = number.ok_or_else(|| word.unexpected(&format!("a piece from 1 to {pieces}")))?
            as usize
            - 1;
    }
    set.sort_unstable();
    Ok(set)
}

/// The true sets that are not `counted` once, and then the false ones that are.
fn differences(
    statue: &Statue,
    mut counted: Counted,
    context: &SolveContext,
) -> Result<Vec<(Set, Role)>, Stopped> {
    let mut sets = true_sets(statue, context)?;
    sets.sort_unstable();
    let mut differences = Vec::new();
    for set in sets {
        match counted.remove(&set).unwrap_or(0) {
            0 => differences.push((set, Role::Missed)),
            1 => {}
            _ => differences.push((set, Role::Repeated)),
        }
    }
    differences.extend(counted.into_keys().map(|set| (set, Role::Invented)));
    Ok(differences)
}

impl PieceSets for Statue {
    fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    fn set_size(&self) -> usize {
        3
    }

    fn with_only(&self, kept: &[usize]) -> Arc<dyn Case> {
        Arc::new(with_only(self, kept))
    }

    fn equivalents_with_only(&self, kept: &[usize]) -> Vec<Equivalent> {
        equivalents(&with_only(self, kept), kept)
    }

    fn draw_set(
        &self,
        set: &[usize],
        role: Role,
        context: &SolveContext,
    ) -> Result<Witness, Stopped> {
        draw_witness(self, set, role, None, context)
    }
}
