//! Telling a count of boards from the start of the first.

use super::fields::{digits, field, field_count, has_larger_numbers};
use super::game;
use crate::input::{Token, Tokens, limits};
use crate::puzzles::domino::solver::contest::CELLS;

pub fn has_count(tokens: &Tokens<'_>) -> bool {
    let mut later = tokens.clone();
    let Some(line) = later.line() else { return true };
    let mut rest = line.clone();
    match field(&mut rest) {
        _ if game::starts_here(&line) => false,
        Some(first) if rest.start().peek().is_some() => {
            // The rows of a large board have as many digits as a line of small boards.
            let is_like = |next: Tokens<'_>| {
                field_count(&next) > 8 && field_count(&next) == field_count(&line)
            };
            let is_large =
                || has_larger_numbers(&line) || later.clone().line().is_some_and(is_like);
            game::starts_here(&rest) || is_count_before_boards(first, &line, &rest) && !is_large()
        }
        Some(only) => is_count_alone(only, later),
        None => true,
    }
}

/// A few digits are as likely a count as a row, until a like row follows.
fn is_count_alone(number: Token<'_>, mut later: Tokens<'_>) -> bool {
    let fills_the_limit = later.rest().len() > CELLS * limits::CASES;
    let next = later.line().filter(|next| next.start().count() == 1 && !game::starts_here(next));
    match number.text.len() {
        _ if number.number() == Some(limits::CASES as u64) && fills_the_limit => true,
        width @ (7 | 8) => next.is_none_or(|next| digits(&next).count().abs_diff(width) > 1),
        width @ 3..20 => {
            next.and_then(|next| next.peek()).is_none_or(|next| next.text.len() != width)
        }
        width => width < 20,
    }
}

/// On a `line` of whole boards, a count is the `first` number that is too many.
fn is_count_before_boards(first: Token<'_>, line: &Tokens<'_>, rest: &Tokens<'_>) -> bool {
    let length = digits(line).count();
    if !length.is_multiple_of(CELLS) {
        return length > CELLS && first.text.len() <= 7;
    }
    // With one number lost, a count and its boards are as long as boards alone.
    let starts_with_a_set = |text: &Tokens<'_>| {
        let times = |digit: u8| digits(text).take(CELLS).filter(|&&found| found == digit).count();
        (b'0'..=b'6').all(|digit| times(digit) <= 8)
    };
    first.number() == Some((length / CELLS) as u64)
        && starts_with_a_set(rest)
        && !starts_with_a_set(line)
}
