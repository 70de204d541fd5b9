//! Reading games of Dominosa, from Simon Tatham's Portable Puzzle Collection.
//!
//! A game ID is parameters, a colon and the numbers: `12db:05[11]3…`. A link ends in one, with its
//! brackets percent-encoded. A saved game has a line `KEY:LENGTH:VALUE` for each of its fields.

use super::fields::not_in_the_set;
use crate::grid::Grid;
use crate::input::{ParseError, Token, Tokens};
use crate::puzzles::domino::solver::{Board, MOST_ORDER, Order};
use crate::text::quoted;

const SAVED: &[u8] = b"SAVEFILE:";
const QUOTES: &[u8] = b"\"'<>";

enum Game<'a> {
    /// The order, and where the numbers start.
    Id(Token<'a>, usize),
    Seed(Token<'a>),
    Saved,
}

/// Whether a game comes next, even one without a board.
pub fn starts_here(tokens: &Tokens<'_>) -> bool {
    next_game(tokens).is_some()
}

pub fn has_a_board(tokens: &Tokens<'_>) -> bool {
    matches!(next_game(tokens), Some(Game::Id(..) | Game::Saved))
}

/// `None` if no game comes next.
pub fn read(tokens: &mut Tokens<'_>) -> Option<Result<Board, ParseError>> {
    Some(match next_game(tokens)? {
        Game::Id(order, start) => {
            tokens.advance(start - tokens.span().start);
            let word = tokens.next()?;
            let length = word
                .text
                .iter()
                .rposition(|byte| !QUOTES.contains(byte))
                .map_or(0, |last| last + 1);
            read_numbers(order, Token { text: &word.text[..length], ..word })
        }
        Game::Seed(seed) => Err(ParseError::new(
            seed.span(),
            format!(
                "{} is a random seed, which holds no board; open it in Dominosa, and copy the game \
                 ID from Game > Specific, or the link \"by game ID\"",
                quoted(seed.text)
            ),
        )),
        Game::Saved => read_saved(tokens),
    })
}

fn next_game<'a>(tokens: &Tokens<'a>) -> Option<Game<'a>> {
    let mut words = tokens.start();
    let token = match words.next()? {
        label if label.text.eq_ignore_ascii_case(b"game") => {
            words.next().filter(|word| word.text.eq_ignore_ascii_case(b"id:")).and(words.next())?
        }
        token => token,
    };
    if token.text.starts_with(SAVED) {
        return Some(Game::Saved);
    }
    let is_link = token.text.contains(&b'/') || token.text.windows(2).any(|pair| pair == b".h");
    let in_link =
        (1..token.text.len()).filter(|&at| is_link && b"#=?/".contains(&token.text[at - 1]));
    [usize::from(QUOTES.contains(&token.text[0]))].into_iter().chain(in_link).find_map(|start| {
        let id = Token { text: &token.text[start..], at: token.at + start };
        let order = leading_digits(id);
        let letters =
            id.text[order.text.len()..].iter().take_while(|byte| byte.is_ascii_lowercase());
        let rest = &id.text[order.text.len() + letters.count()..];
        match (order.text, after(rest, b':'), after(rest, b'#')) {
            // Anything shorter is more likely the time of day.
            ([_, ..], Some(numbers), _) if numbers.len() > 5 => {
                Some(Game::Id(order, id.end() - numbers.len()))
            }
            ([_, ..], _, Some([_, ..])) => Some(Game::Seed(id)),
            _ => None,
        }
    })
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
    let is_known = |order: &u64| (1..=MOST_ORDER.into()).contains(order);
    let Some(order) = order.number().filter(is_known).map(|order| Order(order as u8)) else {
        return Err(order.unexpected(&format!("a Dominosa game of order 1 to {MOST_ORDER}")));
    };
    let (mut numbers, mut found, mut rest) = (Grid::filled(order.size(), 0), 0, text.text);
    while let [first, later @ ..] = rest {
        let from = |rest| Token { text: rest, at: text.end() - <[u8]>::len(rest) };
        let number = match after(rest, b'[') {
            _ if first.is_ascii_digit() => {
                let digit = Token { text: &rest[..1], ..from(rest) };
                rest = later;
                digit
            }
            Some(inside) => {
                let number = leading_digits(from(inside));
                let unclosed =
                    || from(rest).character(0).unexpected("a number and `]` after this bracket");
                rest = after(&inside[number.text.len()..], b']')
                    .filter(|_| number.is_number())
                    .ok_or_else(unclosed)?;
                number
            }
            None => return Err(not_in_the_set(from(rest).character(0), order)),
        };
        let value = number.number().filter(|&value| value <= order.0.into());
        let value = value.ok_or_else(|| not_in_the_set(number, order))?;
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

fn read_saved(tokens: &mut Tokens<'_>) -> Result<Board, ParseError> {
    let heading = tokens.line().map_or(tokens.span(), |line| line.span());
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
    let (key, _, value) = (parts.next()?.trim_ascii_end(), parts.next()?, parts.next()?);
    let value = Token { text: value.trim_ascii_end(), at: line.span().end - value.len() };
    key.iter().all(u8::is_ascii_uppercase).then_some((key, value))
}
