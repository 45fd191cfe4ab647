//! Whether a legal game reaches a board, and by which moves.
//!
//! Once the move that ends the game is set aside, no line of four can arise on the way. What is left
//! is to take the tokens off their columns' stacks so that the players alternate.

use rustc_hash::FxHashSet;

use crate::Player;
use crate::connect4::board::has_four;
use crate::connect4::{Board, Size};
use crate::error::{Error, Result, refuse};

/// The most dead ends that a search remembers. 7x6 has fewer states than this (7^7) in all.
const MAX_DEAD_ENDS: usize = 900_000;

/// The board with these tokens, or the reason why no game reaches it.
pub(super) fn legal_board(size: Size, tokens: [u128; 2]) -> Result<Board> {
    let board = Board::from_bits(size, tokens);
    check_shape(&board).and_then(|()| check_order(&board)).map(|()| board)
}

fn unreachable(reason: impl std::fmt::Display) -> Error {
    Error::input(format!("no legal game reaches this board: {reason}"))
}

fn check_shape(board: &Board) -> Result<()> {
    let size = board.size();
    let floats = |column| (0..board.column_height(column)).any(|row| board.cell(column, row).is_none());
    if let Some(column) = (0..size.width()).find(|&column| floats(column)) {
        return Err(unreachable(format_args!(
            "a token floats in column {} (from 1, with the top row first)",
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

fn check_order(board: &Board) -> Result<()> {
    let (mut possible, mut decided) = (board.ply() == 0, true);
    if possible {
        return Ok(());
    }
    for (_, before) in last_moves(board) {
        possible = true;
        // An obstacle near one end of the game is found at once from that end, and late from the other.
        let answer = [false, true].into_iter().find_map(|back| Stacks::new(&before, back).can_finish());
        match answer {
            Some(true) => return Ok(()),
            Some(false) => {}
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

/// The columns that can have been played last, each with the board before that move.
fn last_moves(board: &Board) -> impl Iterator<Item = (usize, Board)> {
    let (size, last) = (board.size(), board.to_move().other());
    (0..size.width()).filter_map(move |column| {
        let top = size.bit(column, board.column_height(column).checked_sub(1)?);
        let before = Board::from_bits(size, [Player::P1, Player::P2].map(|player| board.bits(player) & !top));
        (board.bits(last) & top != 0 && !has_four(size, before.bits(last))).then_some((column, before))
    })
}

/// The smallest sequence of columns, counted from 0, that reaches a board.
///
/// Fails only on a board much larger than 7x6, when the search is past its limit.
pub(crate) fn smallest_moves(board: &Board) -> Result<Vec<usize>> {
    let mut games = Vec::new();
    for (column, before) in last_moves(board) {
        let mut stacks = Stacks::new(&before, false);
        match stacks.search(false) {
            Some(true) => games.push([stacks.taken, vec![column]].concat()),
            Some(false) => {}
            None => refuse!("the search for the moves that reach this board is past its limit"),
        }
    }
    Ok(games.into_iter().min().unwrap_or_default())
}

/// A search for an order in which to take all tokens.
struct Stacks {
    /// What is left of each column, with the token to be taken next at its end.
    columns: Vec<Vec<Player>>,
    mover: Player,
    taken: Vec<usize>,
    /// The columns' lengths, as the digits of a number in this base, identify a state.
    base: u64,
    dead_ends: FxHashSet<u64>,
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
            mover: if back { board.to_move().other() } else { Player::P1 },
            taken: Vec::new(),
            base: board.size().stride() as u64,
            dead_ends: FxHashSet::default(),
        }
    }

    fn can_finish(&mut self) -> Option<bool> {
        self.search(true)
    }

    /// Whether all tokens can be taken; `None` past the limit. Columns are tried from the left, or
    /// with `hardest_first` by how often they need another column's token between two of their own.
    fn search(&mut self, hardest_first: bool) -> Option<bool> {
        let state = self.columns.iter().fold(0, |state, column| state * self.base + column.len() as u64);
        if state == 0 || self.dead_ends.contains(&state) {
            return Some(state == 0);
        }
        let mover = self.mover;
        let mut choices: Vec<_> = (0..self.columns.len()).collect();
        choices.retain(|&column| self.columns[column].last() == Some(&mover));
        if hardest_first {
            let repeats = |tokens: &[Player]| tokens.windows(2).filter(|pair| pair[0] == pair[1]).count();
            choices.sort_by_key(|&column| std::cmp::Reverse(repeats(&self.columns[column])));
        }
        for column in choices {
            self.columns[column].pop();
            self.taken.push(column);
            self.mover = mover.other();
            if self.search(hardest_first)? {
                return Some(true);
            }
            self.taken.pop();
            self.columns[column].push(mover);
        }
        self.dead_ends.insert(state);
        (self.dead_ends.len() < MAX_DEAD_ENDS).then_some(false)
    }
}
