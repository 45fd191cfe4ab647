//! Which of a board's symbols is the empty cell, which is P1, and which is P2.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use wintable_base::{Error, Player, Result, excerpt, refuse};
use wintable_connect4::notation::format_moves;
use wintable_connect4::{BitLayout, Bitboard, Board, Size};

use super::{Position, reach};
use crate::text::whole_float;

/// Symbols that are never a token.
const BLANK: [&str; 10] = ["", "&nbsp;", ".", "·", "-", "_", "none", "null", "nan", "empty"];
/// Symbols that are an empty cell, unless the board shows that another is.
const USUALLY_BLANK: [&str; 8] = ["0", "b", "⚪", "⚫", "⬜", "⬛", "🔵", "🟦"];
/// Symbols that say who starts, whatever the board shows.
const FIRST: [&str; 6] = ["1", "x", "p1", "❌", "×", CYRILLIC_X];
const SECOND: [&str; 5] = ["2", "-1", "o", "p2", "⭕"];
const CYRILLIC_X: &str = "\u{445}";
const RED: [&str; 16] = [
    "r",
    "red",
    "rouge",
    "rot",
    "rojo",
    "rosso",
    "rood",
    "röd",
    "vermelho",
    "czerwony",
    "к",
    "красный",
    "红",
    "赤",
    "🔴",
    "🟥",
];
const YELLOW: [&str; 4] = ["y", "yellow", "🟡", "🟨"];

/// What a symbol usually stands for, if it is a usual one: a player's token, or `None` for an empty cell.
pub(super) fn meaning(symbol: &str) -> Option<Option<Player>> {
    let is_in = |lists: [&[&str]; 2]| lists.iter().any(|list| list.contains(&symbol));
    if is_in([&BLANK, &USUALLY_BLANK]) {
        Some(None)
    } else if is_in([&FIRST, &RED]) {
        Some(Some(Player::P1))
    } else {
        is_in([&SECOND, &YELLOW]).then_some(Some(Player::P2))
    }
}

pub(super) fn is_blank(symbol: &str) -> bool {
    BLANK.contains(&symbol)
}

/// A cell as [`meaning`] takes it.
pub(super) fn symbol(cell: &str) -> String {
    let cell = plain(cell.trim().trim_matches('"').trim()).to_lowercase();
    whole_float(&cell).map_or(cell, |number| number.to_string())
}

/// A cell without Markdown's emphasis, and with ASCII for wide digits and letters.
pub(super) fn plain(cell: &str) -> Cow<'_, str> {
    let bare =
        Some(cell.trim_matches(['*', '`'])).filter(|bare| !bare.is_empty() && cell.starts_with(['*', '`']));
    let cell = bare.unwrap_or(cell);
    if cell.is_ascii() { cell.into() } else { cell.nfkc().collect() }
}

/// What is known of the players' symbols before a board is looked at.
#[derive(Clone, Copy)]
pub(super) enum Players<'a> {
    /// By `--symbols`: P1's, then P2's.
    Named([&'a str; 2]),
    /// The board stands alone, and may show who started.
    Open,
    /// The board is one of a list. Those with as many tokens of each player could not show who started, and
    /// would be read otherwise than the rest, so none is asked.
    Customary,
}

impl<'a> Players<'a> {
    pub(super) fn named_or(self, symbols: &'a [String]) -> Result<Self> {
        match symbols {
            [] => Ok(self),
            [first, second] if symbol(first) != symbol(second) => Ok(Self::Named([first, second])),
            _ => refuse!("--symbols takes two different symbols, P1's and then P2's, as in Y,R"),
        }
    }
}

/// A symbol, and the cells that hold it.
#[derive(Clone, Default)]
struct Pile {
    symbol: String,
    cells: u128,
}

/// A board as a file shows it, whether or not a game reaches it.
pub(super) struct Shown {
    pub(super) size: Size,
    players: [Pile; 2],
}

impl Shown {
    /// From the cells in rows from the top. `at_this_line` hears the index of a cell that is at fault.
    pub(super) fn of(
        size: Size,
        cells: &[&str],
        players: Players,
        at_this_line: impl Fn(usize),
    ) -> Result<Self> {
        let mut piles: Vec<Pile> = Vec::new();
        for (index, &cell) in cells.iter().enumerate() {
            let bit = size.bit(index % size.width(), size.height() - 1 - index / size.width());
            match piles.iter_mut().find(|pile| pile.symbol == cell) {
                Some(pile) => pile.cells |= bit,
                None => piles.push(Pile { symbol: cell.to_owned(), cells: bit }),
            }
        }
        if let Some((stray, cause)) = stray(&piles, players) {
            cells.iter().position(|cell| *cell == stray.symbol).map(at_this_line);
            refuse!("{cause}");
        }
        if let Players::Named(names) = players {
            let pile =
                |name| piles.iter().find(|pile| pile.symbol == symbol(name)).cloned().unwrap_or_default();
            return Ok(Self { size, players: names.map(pile) });
        }
        Self::without_empty(size, &piles).in_order(players)
    }

    /// The empty cell is the symbol on which no token lies, and which leaves the players level.
    fn without_empty(size: Size, piles: &[Pile]) -> Self {
        let mut empties: Vec<_> = piles.iter().map(Some).chain((piles.len() < 3).then_some(None)).collect();
        empties.sort_by_key(|empty| match empty {
            Some(pile) if is_blank(&pile.symbol) => (0, 0),
            Some(pile) if meaning(&pile.symbol) == Some(None) => (1, pile.cells.count_zeros()),
            None => (2, 0),
            Some(pile) => (3, pile.cells.count_zeros()),
        });
        let without = |empty: &Option<&Pile>| {
            let mut rest = piles.iter().filter(|pile| empty.is_none_or(|empty| empty.cells != pile.cells));
            Self { size, players: [(); 2].map(|()| rest.next().cloned().unwrap_or_default()) }
        };
        let is_settled = empties[0].is_some_and(|pile| is_blank(&pile.symbol));
        let sound = empties.iter().filter(|_| !is_settled).map(without).find(Self::is_stacked_in_turns);
        sound.unwrap_or_else(|| without(&empties[0]))
    }

    fn is_stacked_in_turns(&self) -> bool {
        let [first, second] = self.tokens();
        let floor: u128 = (0..self.size.width()).map(|column| self.size.bit(column, 0)).sum();
        let taken = first | second;
        taken & !(taken << 1 | floor) == 0 && first.count_ones().abs_diff(second.count_ones()) <= 1
    }

    /// Puts the player who started first.
    fn in_order(self, players: Players) -> Result<Self> {
        let mut orders = [self.swapped(), self];
        let Some(usual) = orders.iter().position(Self::is_customary) else {
            let legal = orders.each_ref().map(|order| order.is_legal());
            return match (legal, players) {
                ([true, false], Players::Open) => Ok(orders[1].swapped()),
                ([false, true], Players::Open) | ([false, false], _) => Ok(orders[0].swapped()),
                _ => refuse!(
                    "which symbol starts? Pass {} or {}, with P1's first",
                    orders[1].flag(),
                    orders[0].flag()
                ),
            };
        };
        orders.swap(0, usual);
        let [usual, other] = orders;
        let [first, second] = usual.players.each_ref().map(|pile| (&*pile.symbol, pile.cells == 0));
        let is_fixed = (first.1 || FIRST.contains(&first.0)) && (second.1 || SECOND.contains(&second.0));
        let may_swap = matches!(players, Players::Open) && !is_fixed;
        Ok(if may_swap && !usual.is_legal() && other.is_legal() { other } else { usual })
    }

    /// Whether custom lets the first of the two symbols start.
    fn is_customary(&self) -> bool {
        let [first, second] = self.players.each_ref().map(|pile| &*pile.symbol);
        let is = |symbol, player| meaning(symbol) == Some(Some(player));
        match (self.tokens(), numbered(first), numbered(second)) {
            ([_, 0], ..) => !is(first, Player::P2),
            ([0, _], ..) => is(second, Player::P2),
            (_, Some(first), Some(second)) if first.0 == second.0 => first.1 < second.1,
            _ => is(first, Player::P1) && !is(second, Player::P1) || (first, second) == ("a", "b"),
        }
    }

    fn swapped(&self) -> Self {
        Self { size: self.size, players: [self.players[1].clone(), self.players[0].clone()] }
    }

    fn is_legal(&self) -> bool {
        reach::game(&self.board()).is_ok()
    }

    /// The flag that gives this reading.
    fn flag(&self) -> String {
        let both = format!("{},{}", self.players[0].symbol, self.players[1].symbol);
        match both.chars().all(|c| c.is_alphanumeric() || c == ',') && both.len() < 40 {
            true => format!("--symbols {both}"),
            false => format!("--symbols={}", excerpt(&both)),
        }
    }

    pub(super) fn tokens(&self) -> [u128; 2] {
        self.players.each_ref().map(|pile| pile.cells)
    }

    pub(super) fn board(&self) -> Board {
        Board::from_bits(self.size, self.tokens())
    }

    /// The player whom a symbol names: the one whose tokens it is, or stands for as `red` does for `R`.
    pub(super) fn owner(&self, symbol: &str) -> Option<Player> {
        let find = |is_it: &dyn Fn(&str) -> bool| {
            [Player::P1, Player::P2].into_iter().find(|&player| is_it(&self.players[player as usize].symbol))
        };
        let usual = meaning(symbol).flatten();
        let by_colour =
            || find(&|own| [&RED[..], &YELLOW].iter().any(|it| it.contains(&own) && it.contains(&symbol)));
        find(&|own| own == symbol && !own.is_empty()).or_else(by_colour).or(usual)
    }

    /// A game that reaches the board, or the reason why none does.
    pub(super) fn position(&self) -> Result<Position> {
        let board = self.board();
        let game = reach::game(&board).map_err(|error| self.with_advice(error))?;
        Ok((format_moves(&game, false), board))
    }

    /// Whether the board is legal if the other symbol starts.
    pub(super) fn could_be_swapped(&self) -> bool {
        !self.tokens().contains(&0) && self.swapped().is_legal()
    }

    /// Adds to an error how to let the other player start, if that gives a legal board.
    pub(super) fn with_advice(&self, error: Error) -> Error {
        let other = self.swapped();
        if !self.could_be_swapped() {
            return error;
        }
        let starter = excerpt(&other.players[0].symbol);
        Error::input(format!("{error}; if {starter} always starts in this file, pass {}", other.flag()))
    }

    /// What to tell the user, if a symbol is not read in its usual way.
    pub(super) fn remark(&self) -> Option<String> {
        let present =
            || self.players.iter().zip([Player::P1, Player::P2]).filter(|(pile, _)| pile.cells != 0);
        let readings = || present().map(|(pile, player)| format!("{} is {player}", excerpt(&pile.symbol)));
        present()
            .any(|(pile, player)| meaning(&pile.symbol) != Some(Some(player)))
            .then(|| format!("{}; --symbols names others", Vec::from_iter(readings()).join(" and ")))
    }
}

/// The stem and the number of a symbol such as `0` or `player1`.
fn numbered(symbol: &str) -> Option<(&str, u8)> {
    let stem = symbol.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, symbol[stem.len()..].parse().ok()?))
}

/// A symbol too many, and why: a board has one for each player, and one for an empty cell.
fn stray<'a>(piles: &'a [Pile], players: Players) -> Option<(&'a Pile, String)> {
    let rarest = |piles: &[&'a Pile]| {
        piles.iter().copied().min_by_key(|pile| (meaning(&pile.symbol).is_some(), pile.cells.count_ones()))
    };
    let is_empty = |pile: &&Pile| match players {
        Players::Named(names) => !names.iter().any(|name| symbol(name) == pile.symbol),
        _ => is_blank(&pile.symbol),
    };
    let (all, empties) = (Vec::from_iter(piles), Vec::from_iter(piles.iter().filter(is_empty)));
    if let [first, second, ..] = empties[..] {
        let [first, second] = [first, second].map(|pile| excerpt(&pile.symbol));
        return Some((rarest(&empties)?, format!("both {first} and {second} would mean an empty cell")));
    }
    let stray = rarest(&all).filter(|_| all.len() > 3)?;
    let rule = "a board has one symbol for each player and one for an empty cell, such as X, O and '.'";
    Some((stray, format!("{} is no cell: {rule}", excerpt(&stray.symbol))))
}
