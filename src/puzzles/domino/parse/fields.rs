//! The numbers on a line, between spaces or commas.

use std::iter;
use std::ops::Range;

use crate::input::{ParseError, REPLACEMENT, Token, Tokens, framing};
use crate::puzzles::domino::solver::Order;
use crate::puzzles::domino::solver::contest::CELLS;

/// Takes the next run of characters between spaces and commas, and the commas after it.
/// A run of digits is taken a board at a time.
pub fn field<'a>(tokens: &mut Tokens<'a>) -> Option<Token<'a>> {
    let skip_commas = |tokens: &mut Tokens<'_>| {
        tokens.advance(tokens.rest().iter().take_while(|&&byte| byte == b',').count())
    };
    while tokens.start().rest().starts_with(b",") {
        tokens.skip_space();
        skip_commas(tokens);
    }
    let token = tokens.start().next()?;
    let ends_here = |&at: &usize| {
        token.text[at] == b',' || framing::is_closing(Token { text: &token.text[at..], ..token })
    };
    let length =
        (1..token.text.len().min(CELLS)).find(ends_here).unwrap_or(token.text.len().min(CELLS));
    let field = Token { text: &token.text[..length], ..token };
    tokens.advance(field.end() - tokens.span().start);
    skip_commas(tokens);
    Some(field)
}

pub fn fields(mut line: Tokens<'_>) -> impl Iterator<Item = Token<'_>> {
    iter::from_fn(move || field(&mut line))
}

pub fn digits<'a>(text: &Tokens<'a>) -> impl Iterator<Item = &'a u8> + Clone + use<'a> {
    text.rest().iter().filter(|byte| byte.is_ascii_digit())
}

/// Whether `line` starts like a row, even one with a slip of the finger in it. A date has two.
pub fn is_row(line: &Tokens<'_>) -> bool {
    let characters = line
        .clone()
        .flat_map(|token| token.text)
        .filter(|&&byte| byte != b',' && !REPLACEMENT.contains(&byte));
    let digits = characters.clone().filter(|byte| byte.is_ascii_digit()).count();
    let strays = characters.count() - digits;
    let is_padded_count = line
        .peek()
        .is_some_and(|token| token.text[0].is_ascii_digit() && token.text.contains(&b','));
    let has_holes = || {
        let is_cell = |field: Token<'_>| field.is_number() || field.text == b".";
        line.rest().contains(&b'.') && fields(line.clone()).all(is_cell) && field_count(line) > 1
    };
    // A date or a version has no dot at its start, nor two together.
    let has_holes_among_digits = || {
        let word =
            line.peek().filter(|word| word.is_made_of(b"0123456789.") && line.clone().count() == 1);
        word.is_some_and(|word| {
            word.text[0] == b'.' || word.text.windows(2).any(|pair| pair == b"..")
        })
    };
    digits >= 6 && strays <= (digits / 10).max(1)
        || is_padded_count && strays == 0
        || has_holes()
        || digits > 0 && has_holes_among_digits()
}

pub fn field_count(line: &Tokens<'_>) -> usize {
    fields(line.clone()).count()
}

/// The line ends before the next token.
pub fn gap(tokens: &Tokens<'_>) -> usize {
    let space = tokens.part(tokens.span().start..tokens.start().span().start).rest();
    let ends = |end: u8| space.iter().filter(|&&byte| byte == end).count();
    ends(b'\n').max(ends(b'\r'))
}

pub fn not_in_the_set(token: Token<'_>, order: Order) -> ParseError {
    token.unexpected(&format!("a number from 0 to {order}"))
}

pub fn wrong_length(row: Range<usize>, expected: usize, found: usize) -> ParseError {
    ParseError::new(row, format!("expected a row of {expected} numbers, found {found}"))
}

/// Whether what comes next has more digits above 6 than slips of the finger would explain.
pub fn has_larger_numbers(tokens: &Tokens<'_>) -> bool {
    digits(&tokens.start()).filter(|&&digit| digit > b'6').count() > 3
}
