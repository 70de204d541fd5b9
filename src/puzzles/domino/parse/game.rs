//! Reading games of Dominosa, from Simon Tatham's Portable Puzzle Collection.
//!
//! A game ID is parameters, a colon and the numbers: `12db:05[11]3…`. A link ends in one, with its
//! brackets percent-encoded. A saved game has a line `KEY:LENGTH:VALUE` for each of its fields.

use std::ops::Range;

use super::line::not_in_the_set;
use crate::grid::Grid;
use crate::input::{ParseError, Token, Tokens, run_length};
use crate::puzzles::domino::solver::{Board, MAX_ORDER, Order};
use crate::text::quoted;

const SAVED: &[u8] = b"SAVEFILE:";
/// What may stand before a game ID within a word: a quote, a bracket, or the end of a link.
const BEFORE: &[u8] = b"\"'<([{,#=?/";

/// After other words, `6#123` is more likely the number of an issue than a seed.
const MIN_LABELLED_SEED: usize = 8;

pub struct Game<'a> {
    /// The offset of the word that it is in.
    pub start: usize,
    kind: GameKind<'a>,
}

enum GameKind<'a> {
    Id { order: Token<'a>, numbers: Token<'a> },
    Seed(Token<'a>),
    Saved,
}

/// The first game on the `line`.
pub fn find<'a>(line: &Tokens<'a>) -> Option<Game<'a>> {
    memchr::memchr3(b':', b'#', b'%', line.rest())?;
    let is_plausible = |game: &Game<'_>| match game.kind {
        GameKind::Seed(seed) if seed.at == game.start && game.start > line.span().start => {
            seed.text.len() >= MIN_LABELLED_SEED
        }
        _ => !line.rest().starts_with(b"/*"),
    };
    let mut games =
        line.clone().filter_map(|word| Some(Game { start: word.at, kind: kind(word)? }));
    games.find(is_plausible)
}

impl Game<'_> {
    /// Leaves `line` after the game. A saved game goes on in the `later` lines, and takes them.
    pub fn read(self, line: &mut Tokens<'_>, later: &mut Tokens<'_>) -> Result<Board, ParseError> {
        let rest = self.start..line.span().end;
        let (end, board) = match self.kind {
            GameKind::Id { order, numbers } => (numbers.end(), read_numbers(order, numbers)),
            GameKind::Saved => (rest.end, read_saved(rest, later)),
            GameKind::Seed(seed) => {
                let message = format!(
                    "{} is a random seed, which holds no board; open it in Dominosa, and copy the \
                     game ID from Game > Specific, or the link \"by game ID\"",
                    quoted(seed.text)
                );
                (seed.end(), Err(ParseError::new(seed.span(), message)))
            }
        };
        line.advance(end - line.span().start);
        // What closes the quotes around an ID is no title.
        line.advance(run_length(line.rest(), ends_id));
        board
    }
}

fn kind(word: Token<'_>) -> Option<GameKind<'_>> {
    if word.text.starts_with(SAVED) {
        return Some(GameKind::Saved);
    }
    let may_start = |&at: &usize| at == 0 || BEFORE.contains(&word.text[at - 1]);
    (0..word.text.len()).filter(may_start).find_map(|start| {
        let id = Token { text: &word.text[start..], at: word.at + start };
        let order = Some(leading_digits(id)).filter(|order| order.is_number())?;
        let parameters = &id.text[order.text.len()..];
        let letters = parameters.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        if after(&parameters[letters..], b'#').is_some_and(|seed| !seed.is_empty()) {
            return Some(GameKind::Seed(id));
        }
        let rest = after(&parameters[letters..], b':')?;
        let length = run_length(rest, |byte| !ends_id(byte));
        let numbers = Token { text: &rest[..length], at: id.end() - rest.len() };
        // A stray sign may end the numbers early, so the whole word counts.
        let is_long = length > 5 || count_digits(rest) > 5;
        (is_long && !ends_a_time(rest)).then_some(GameKind::Id { order, numbers })
    })
}

/// Whether `text`, which follows a number and a colon, is the rest of a time such as `9:45pm` or
/// `09:45:00.125`.
fn ends_a_time(text: &[u8]) -> bool {
    let digits_at = |at: usize| run_length(&text[at..], |byte| byte.is_ascii_digit());
    digits_at(0) == 2 && (count_digits(text) <= 6 || text[2] == b':' && digits_at(3) == 2)
}

fn count_digits(text: &[u8]) -> usize {
    text.iter().filter(|byte| byte.is_ascii_digit()).count()
}

/// An error for a `line` with no game on it, if it is one word that is left of an ID: a number, a
/// colon and more digits than a time has. Beside whole IDs among its `neighbours`, less is enough.
pub fn damaged_id<'a>(
    line: &Tokens<'a>,
    neighbours: impl FnOnce() -> [Option<Tokens<'a>>; 2],
) -> Option<ParseError> {
    if line.rest().is_ascii() && !line.rest().contains(&b':') {
        return None;
    }
    let word = line.peek().filter(|_| line.clone().nth(1).is_none())?;
    let text = String::from_utf8_lossy(word.text);
    let numbers = text.split_once([':', '：'])?.1.as_bytes();
    let order = leading_digits(word);
    let is_like = |other: Tokens<'_>| match find(&other).map(|game| game.kind) {
        Some(GameKind::Id { order: theirs, .. }) => {
            order.text == theirs.text || count_digits(numbers) > 5
        }
        _ => false,
    };
    let is_damaged = order.is_number() && count_digits(numbers) > 2 && !ends_a_time(numbers)
        || neighbours().into_iter().flatten().any(is_like);
    is_damaged.then(|| word.unexpected("a whole game ID, with its order and all its numbers"))
}

/// Has no early exit, so that [`run_length`] can test a vector of bytes at once.
fn ends_id(byte: u8) -> bool {
    b"\"'>),;.".iter().fold(false, |any, &end| any | (byte == end))
}

fn leading_digits(token: Token<'_>) -> Token<'_> {
    let digits = token.text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    Token { text: &token.text[..digits], ..token }
}

/// What follows `sign`, if `text` starts with it as it is or as a link spells it.
#[inline]
fn after(text: &[u8], sign: u8) -> Option<&[u8]> {
    match text {
        [first, rest @ ..] if *first == sign => Some(rest),
        [b'%', high, low, rest @ ..] => {
            let code = char::from(*high).to_digit(16)? * 16 + char::from(*low).to_digit(16)?;
            (code == u32::from(sign)).then_some(rest)
        }
        _ => None,
    }
}

fn read_numbers(order: Token<'_>, text: Token<'_>) -> Result<Board, ParseError> {
    let is_known = |order: &u64| (1..=MAX_ORDER.into()).contains(order);
    let Some(order) = order.number().filter(is_known).map(|order| Order(order as u8)) else {
        return Err(order.unexpected(&format!("a Dominosa game of order 1 to {MAX_ORDER}")));
    };
    let mut numbers = Grid::filled(order.size(), 0);
    let mut found = 0;
    let mut rest = text.text;
    while !rest.is_empty() {
        let at = text.end() - rest.len();
        let (number, value);
        (number, value, rest) = match rest {
            [digit @ b'0'..=b'9', later @ ..] => {
                (Token { text: &rest[..1], at }, u64::from(digit - b'0'), later)
            }
            [b'[', tens @ b'0'..=b'9', ones @ b'0'..=b'9', b']', later @ ..] => {
                let value = 10 * (tens - b'0') + (ones - b'0');
                (Token { text: &rest[1..3], at: at + 1 }, value.into(), later)
            }
            _ => read_bracketed(Token { text: rest, at }, order)?,
        };
        if value > order.0.into() {
            return Err(not_in_the_set(number, order));
        }
        if let Some(cell) = numbers.cells_mut().get_mut(found) {
            *cell = value as u8;
        }
        found += 1;
    }
    if found != order.cells() {
        let message =
            format!("expected {} numbers for order {order}, found {found}", order.cells());
        return Err(ParseError::new(text.span(), message));
    }
    Ok(Board { numbers, order })
}

/// A number of any length, in brackets that a link may have escaped; its value; and what follows.
fn read_bracketed(text: Token<'_>, order: Order) -> Result<(Token<'_>, u64, &[u8]), ParseError> {
    let inside = after(text.text, b'[').ok_or_else(|| not_in_the_set(text.character(0), order))?;
    let number = leading_digits(Token { text: inside, at: text.end() - inside.len() });
    match (number.number(), after(&inside[number.text.len()..], b']')) {
        (Some(value), Some(later)) => Ok((number, value, later)),
        _ => Err(text.character(0).unexpected("a number and `]` after this bracket")),
    }
}

fn read_saved(heading: Range<usize>, tokens: &mut Tokens<'_>) -> Result<Board, ParseError> {
    let mut fields = Vec::new();
    while let Some((key, value)) =
        tokens.clone().line().and_then(saved_field).filter(|(key, _)| *key != b"SAVEFILE")
    {
        fields.push((key, value));
        tokens.line();
    }
    let value = |key: &str| {
        let lacks =
            || ParseError::new(heading.clone(), format!("the saved game has no {key} line"));
        fields.iter().find(|field| field.0 == key.as_bytes()).map(|field| field.1).ok_or_else(lacks)
    };
    let game = value("GAME")?;
    if game.text != b"Dominosa" {
        return Err(game.unexpected("a saved game of Dominosa"));
    }
    // PARAMS are those of the next game, and CPARAMS of this one.
    read_numbers(leading_digits(value("CPARAMS")?), value("DESC")?)
}

fn saved_field(line: Tokens<'_>) -> Option<(&[u8], Token<'_>)> {
    let mut parts = line.rest().splitn(3, |&byte| byte == b':');
    let key = parts.next()?.trim_ascii_end();
    let _ = parts.next()?;
    let value = parts.next()?;
    let value = Token { text: value.trim_ascii_end(), at: line.span().end - value.len() };
    key.iter().all(u8::is_ascii_uppercase).then_some((key, value))
}
