//! Simpler statues, new statues, and the sets that a program counts wrongly.

use std::sync::Arc;

use super::changed_rules::{Counted, Set, differences};
use super::plain_statue::{CONTEST_PIECES, MIN_PIECES, PlainStatue};
use super::solver::{Statue, Triples};
use super::witness::draw_witness;
use super::{generate, shrink, speed_test};
use crate::contract::{
    Case, CaseStream, Diagnose, GenerateOptions, ListComparison, Lists, PieceSets, PrintStatements,
    Random, SizeSeries, Witness, WitnessRole,
};
use crate::grid::{Grid, Size};
use crate::input::{ParseError, Tokens};
use crate::search::{SolveContext, Stopped};

const TINY_STATUES: usize = 10;
/// The most cells in a statue that `other_cases` varies. Variations of larger ones are too slow.
const MAX_CELLS_TO_VARY: usize = 2_000;

impl Diagnose for Statue {
    /// The first case has one triple of single cells, which exposes any gross mistake.
    fn simplest_cases<'a>(&'a self, _: &'a SolveContext) -> CaseStream<'a> {
        let row =
            |letters: &[u8]| Grid::from_fn(Size::new(1, letters.len()), |at| letters[at.column]);
        let cells =
            PlainStatue { figure: row(b"abc"), pieces: b"abcd".chunks(1).map(row).collect() };
        let mut random = Random::new(1);
        let tiny = (0..TINY_STATUES).map(move |_| generate::tiny(&mut random));
        Box::new([cells].into_iter().chain(tiny).map(shared))
    }

    fn shrink<'a>(&'a self, context: &'a SolveContext) -> CaseStream<'a> {
        Box::new(shrink::simpler(self, context).map(shared))
    }

    /// Every fourth case is this statue with a few pieces more or fewer, so that some have a
    /// similarly large count. A large statue is replaced by one with single-cell pieces.
    fn other_cases<'a>(&'a self, _: &'a SolveContext) -> CaseStream<'a> {
        let can_vary = self.given_cells() <= MAX_CELLS_TO_VARY && !self.pieces.is_empty();
        let mut random = Random::new(2);
        Box::new((0_usize..).map(move |index| {
            if index % 4 > 0 {
                return shared(generate::statue(GenerateOptions::default(), true, &mut random));
            }
            if !can_vary {
                let row = |length: usize| Grid::filled(Size::new(1, length), b'a');
                let most = self.pieces.len().clamp(MIN_PIECES, CONTEST_PIECES);
                let pieces = vec![row(1); random.within(MIN_PIECES..=most)];
                return shared(PlainStatue { figure: row(3), pieces });
            }
            let mut plain = PlainStatue::of(self);
            let count = (plain.pieces.len() + 3 - random.below(plain.pieces.len() / 4 + 4))
                .clamp(MIN_PIECES, CONTEST_PIECES);
            let mut more = plain.pieces.clone();
            more.resize_with(count, || random.pick(&plain.pieces).clone());
            random.shuffle(&mut more);
            plain.pieces = more;
            shared(plain)
        }))
    }

    fn scale<'a>(&'a self, _: &'a SolveContext) -> Option<SizeSeries<'a>> {
        const PIECES: usize = 12;
        let statue = |side| (side, shared(speed_test::notched(side, PIECES, &mut Random::new(1))));
        Some(SizeSeries {
            title: format!("on new statues with {PIECES} pieces"),
            unit: "side",
            cases: Box::new([60, 120, 240, 480].into_iter().map(statue)),
        })
    }

    fn missed(&self, index: usize, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        let triples = Triples::new(self, context)?;
        if index as u64 >= triples.count {
            return Ok(None);
        }
        let set: Vec<usize> = triples.get(index as u64).iter().map(|laid| laid.piece).collect();
        draw_witness(self, &set, WitnessRole::Missed, None, context).map(Some)
    }

    fn lists(&self) -> Option<&dyn Lists> {
        Some(self)
    }

    fn piece_sets(&self) -> Option<&dyn PieceSets> {
        Some(self)
    }
}

fn shared(plain: PlainStatue) -> Arc<dyn Case> {
    Arc::new(plain.to_statue())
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

impl PieceSets for Statue {
    fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    fn set_size(&self) -> usize {
        3
    }

    fn min_pieces(&self) -> usize {
        MIN_PIECES
    }

    fn with_first(&self, pieces: usize) -> Arc<dyn Case> {
        Arc::new(Self { figure: self.figure.clone(), pieces: self.pieces[..pieces].to_vec() })
    }

    /// The other pieces become copies of the figure, which leave no room for another piece.
    fn with_only(&self, kept: &[usize]) -> Arc<dyn Case> {
        let mut pieces = vec![self.figure.clone(); self.pieces.len()];
        for &piece in kept {
            pieces[piece] = self.pieces[piece].clone();
        }
        Arc::new(Self { figure: self.figure.clone(), pieces })
    }

    fn draw_set(
        &self,
        set: &[usize],
        role: WitnessRole,
        context: &SolveContext,
    ) -> Result<Witness, Stopped> {
        draw_witness(self, set, role, None, context)
    }
}
