//! Whether a legal game reaches a board.
//!
//! Once the move that ends the game is set aside, no line of four can arise on the way. What is left
//! is to take the tokens off their columns' stacks so that the players alternate.

use rustc_hash::FxHashSet;
use wintable_base::{Error, Player, Result, refuse};
use wintable_connect4::{BitLayout, Bitboard, Board, has_four};

/// The most dead ends that a search remembers. 7x6 has fewer states than this (7^7) in all.
const MAX_DEAD_ENDS: usize = 900_000;

/// The columns, from 0, of a game that reaches the board.
pub(super) fn game(board: &Board) -> Result<Vec<usize>> {
    check_shape(board)?;
    find_order(board)
}

fn unreachable(reason: impl std::fmt::Display) -> Error {
    Error::input(format!("no legal game reaches this board: {reason}"))
}

/// Advice for a board whose tokens would not float if its cells came in another order.
fn other_order(board: &Board) -> &'static str {
    let (width, height) = (board.size().width(), board.size().height());
    let is_taken = |index: usize| board.cell(index % width, height - 1 - index / width).is_some();
    let cells: Vec<_> = (0..width * height).map(is_taken).collect();
    let are_stacks = |length| cells.chunks(length).all(|stack| stack.iter().rev().is_sorted());
    if (0..width).all(|column| cells[column..].iter().step_by(width).rev().is_sorted()) {
        "; if the board has its bottom row first, reverse its rows"
    } else if are_stacks(height) || are_stacks(width) || cells.chunks(width).all(<[_]>::is_sorted) {
        "; if its cells go column by column, write them row by row"
    } else {
        ""
    }
}

fn check_shape(board: &Board) -> Result<()> {
    let size = board.size();
    let floats = |column| (0..board.column_height(column)).any(|row| board.cell(column, row).is_none());
    if let Some(column) = (0..size.width()).find(|&column| floats(column)) {
        let advice = other_order(board);
        return Err(unreachable(format_args!(
            "a token floats in column {} (from 1, with the top row first){advice}",
            column + 1
        )));
    }
    let [first, second] = [Player::P1, Player::P2].map(|player| board.bits(player).count_ones());
    if first != second && first != second + 1 {
        return Err(unreachable(format_args!(
            "P1 has {first} tokens and P2 has {second}, but P1 (1, X or red) starts and they alternate"
        )));
    }
    let mover = board.to_move();
    match [mover, mover.other()].map(|player| has_four(size, board.bits(player))) {
        [true, true] => Err(unreachable("both players have four in a line")),
        [true, false] => Err(unreachable(format_args!("{} moved after {mover} had won", mover.other()))),
        _ => Ok(()),
    }
}

fn find_order(board: &Board) -> Result<Vec<usize>> {
    let (mut possible, mut decided) = (false, true);
    if board.ply() == 0 {
        return Ok(Vec::new());
    }
    for (before, last_move) in predecessors(board) {
        possible = true;
        // An obstacle near one end of the game is found at once from that end, and late from the other.
        let ends = [(false, Player::P1), (true, before.to_move().other())];
        let answer = ends.into_iter().find_map(|(back, mover)| {
            let mut stacks = Stacks::new(&before, back);
            Some((stacks.can_finish(mover)?, back, stacks.order))
        });
        match answer {
            Some((true, back, mut moves)) => {
                if !back {
                    moves.reverse();
                }
                moves.push(last_move);
                return Ok(moves);
            }
            Some(_) => {}
            None => decided = false,
        }
    }
    if !decided {
        refuse!("the search for a game that reaches this board is past its limit: give the moves instead");
    }
    let last = board.to_move().other();
    Err(match (possible, has_four(board.size(), board.bits(last))) {
        (true, _) => unreachable("in no order of its tokens do the players alternate, with P1 first"),
        (false, true) => unreachable(format_args!("the game went on after {last} had four in a line")),
        (false, false) => unreachable(format_args!("{last} moved last, but has no token on top of a column")),
    })
}

/// The boards that can have stood before the last move, each with that move.
fn predecessors(board: &Board) -> impl Iterator<Item = (Board, usize)> {
    let (size, last) = (board.size(), board.to_move().other());
    (0..size.width()).filter_map(move |column| {
        let top = size.bit(column, board.column_height(column).checked_sub(1)?);
        let before = Board::from_bits(size, [Player::P1, Player::P2].map(|player| board.bits(player) & !top));
        (board.bits(last) & top != 0 && !has_four(size, before.bits(last))).then_some((before, column))
    })
}

/// A search for an order in which to take all tokens.
struct Stacks {
    /// What is left of each column, with the token to be taken next at its end.
    columns: Vec<Vec<Player>>,
    /// The columns' lengths, as the digits of a number in this base, identify a state.
    base: u64,
    dead_ends: FxHashSet<u64>,
    /// Once all tokens are taken: their columns, the last taken first.
    order: Vec<usize>,
}

impl Stacks {
    /// In the order of play, or `back` from the end of the game.
    fn new(board: &Board, back: bool) -> Self {
        let column = |column| {
            let tokens = (0..board.column_height(column)).filter_map(|row| board.cell(column, row));
            if back { tokens.collect() } else { tokens.rev().collect() }
        };
        Self {
            columns: (0..board.size().width()).map(column).collect(),
            base: board.size().stride() as u64,
            dead_ends: FxHashSet::default(),
            order: Vec::new(),
        }
    }

    /// Whether all tokens can be taken; `None` past the limit.
    fn can_finish(&mut self, mover: Player) -> Option<bool> {
        let state = self.columns.iter().fold(0, |state, column| state * self.base + column.len() as u64);
        if state == 0 || self.dead_ends.contains(&state) {
            return Some(state == 0);
        }
        // First the columns that most often need another's token between two of their own.
        let repeats = |tokens: &[Player]| tokens.windows(2).filter(|pair| pair[0] == pair[1]).count();
        let mut choices: Vec<_> = (0..self.columns.len()).collect();
        choices.retain(|&column| self.columns[column].last() == Some(&mover));
        choices.sort_by_key(|&column| std::cmp::Reverse(repeats(&self.columns[column])));
        for column in choices {
            self.columns[column].pop();
            if self.can_finish(mover.other())? {
                self.order.push(column);
                return Some(true);
            }
            self.columns[column].push(mover);
        }
        self.dead_ends.insert(state);
        (self.dead_ends.len() < MAX_DEAD_ENDS).then_some(false)
    }
}
