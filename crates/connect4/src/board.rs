//! The rules of Connect 4.

use wintable_base::{Player, Result, refuse};

use super::{Outcome, Size};
use crate::{BitLayout, Bitboard};

/// A position that a legal game reaches. Columns count from 0, and row 0 is the bottom.
///
/// ```
/// # use {wintable_base::Player, wintable_connect4::Board, wintable_connect4::Size};
/// let mut board = Board::new(Size::default());
/// board.play(3)?;
/// assert_eq!(board.cell(3, 0), Some(Player::P1));
/// assert_eq!(board.to_move(), Player::P2);
/// # Ok::<(), wintable_base::Error>(())
/// ```
//
// The bits of a 4x3 board. The spare row keeps a shift from joining two columns into a line.
//
//   .  .  .  .
//   2  6 10 14
//   1  5  9 13
//   0  4  8 12
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tokens: [u128; 2],
}

impl Board {
    /// The empty board.
    pub fn new(size: Size) -> Self {
        Self::from_bits(size, [0, 0])
    }

    /// The board's dimensions.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of tokens on the board.
    pub fn ply(&self) -> usize {
        self.occupied().count_ones() as usize
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Player {
        Player::after_moves(self.ply())
    }

    /// The owner of a cell; `None` if it is empty or off the board.
    pub fn cell(&self, column: usize, row: usize) -> Option<Player> {
        if column >= self.size.width() || row >= self.size.height() {
            return None;
        }
        let bit = self.size.bit(column, row);
        [Player::P1, Player::P2].into_iter().find(|&player| self.bits(player) & bit != 0)
    }

    /// How the game has ended; `None` while it goes on.
    pub fn result(&self) -> Option<Outcome> {
        let last = self.to_move().other();
        if has_four(self.size, self.bits(last)) {
            return Some(Outcome::Win(last));
        }
        (self.ply() == self.size.cells()).then_some(Outcome::Draw)
    }

    /// The columns that can be played, ascending; none once the game is over.
    pub fn valid_moves(&self) -> impl Iterator<Item = usize> + use<> {
        let board = *self;
        let columns = self.result().map_or(self.size.width(), |_| 0);
        (0..columns).filter(move |&column| board.has_room(column))
    }

    /// Drops a token of the player to move. Fails, changing nothing, if that is illegal.
    pub fn play(&mut self, column: usize) -> Result<()> {
        match self.result() {
            Some(Outcome::Win(player)) => refuse!("the game is over: {player} has already won"),
            _ if column >= self.size.width() => {
                refuse!("the board has only {} columns", self.size.width())
            }
            _ if !self.has_room(column) => refuse!("the column is full"),
            _ => *self = self.after(column),
        }
        Ok(())
    }

    /// The board after these moves, if all are legal. It is quicker than playing them one by one.
    pub(crate) fn after_all(&self, columns: &[usize]) -> Option<Self> {
        let (size, mut tokens, mut last) = (self.size, self.tokens, 0);
        for (&column, ply) in columns.iter().zip(self.ply()..) {
            let column = Some(column).filter(|&column| column < size.width())?;
            last = ((tokens[0] | tokens[1]) + size.bit(column, 0)) & size.column_bits(column);
            tokens[ply % 2] |= Some(last).filter(|&cell| cell != 0)?;
        }
        // A line stays on the board, so one look before the last move finds any earlier end.
        let has_ended = last != 0 && tokens.iter().any(|&own| has_four(size, own & !last));
        (!has_ended).then_some(Self { size, tokens })
    }

    /// The board after a move that is known to be valid.
    #[doc(hidden)]
    pub fn after(&self, column: usize) -> Self {
        #[cfg(test)]
        assert!(self.has_room(column));
        let mut next = *self;
        next.tokens[self.to_move() as usize] |= self.size.bit(column, self.column_height(column));
        next
    }

    /// The lowest column that wins at once.
    pub fn winning_column(&self) -> Option<usize> {
        self.valid_moves().find(|&column| has_four(self.size, self.after(column).bits(self.to_move())))
    }

    /// Whether the game goes on, and neither player could win with one token.
    pub fn is_unforced(&self) -> bool {
        let wins = |player, column| {
            has_four(self.size, self.bits(player) | self.size.bit(column, self.column_height(column)))
        };
        self.result().is_none()
            && !self.valid_moves().any(|column| wins(Player::P1, column) || wins(Player::P2, column))
    }

    /// The mirror image, with left and right exchanged.
    pub fn mirrored(&self) -> Self {
        let (size, last) = (self.size, self.size.width() - 1);
        let mirror = |bits: u128| {
            let column = |c| (bits >> (c * size.stride())) & size.column_bits(0);
            (0..=last).fold(0, |image, c| image | column(c) << ((last - c) * size.stride()))
        };
        Self::from_bits(size, self.tokens.map(mirror))
    }

    /// The number of tokens in a column, which must be on the board.
    pub fn column_height(&self, column: usize) -> usize {
        (self.occupied() & self.size.column_bits(column)).count_ones() as usize
    }

    /// Whether a column, which must be on the board, is not yet full.
    pub fn has_room(&self, column: usize) -> bool {
        self.column_height(column) < self.size.height()
    }

    /// The score of a win whose last token is played on a board that holds `tokens` tokens.
    pub fn win_score(size: Size, tokens: usize) -> i32 {
        ((size.cells() + 1 - tokens) / 2) as i32
    }

    /// How many more moves the game lasts under perfect play, given its exact score.
    pub fn plies_to_end(&self, score: i32) -> usize {
        let cells = self.size.cells();
        let Outcome::Win(winner) = Outcome::of_score(score, self.to_move()) else {
            return cells - self.ply();
        };
        // Two game lengths give this score, and the winner ends only one of them.
        let longer = cells + 2 - 2 * score.unsigned_abs() as usize;
        longer - usize::from(Player::after_moves(longer) == winner) - self.ply()
    }
}

impl Bitboard for Board {
    #[inline]
    fn from_bits(size: Size, tokens: [u128; 2]) -> Self {
        Self { size, tokens }
    }

    #[inline]
    fn bits(&self, player: Player) -> u128 {
        self.tokens[player as usize]
    }

    #[inline]
    fn key_up_to_mirrors(&self) -> u128 {
        self.key().min(self.mirrored().key())
    }
}

/// Whether these tokens hold a line of four.
#[inline]
pub fn has_four(size: Size, tokens: u128) -> bool {
    macro_rules! has_line {
        ($tokens:expr) => {{
            let stride = size.stride() as u32;
            [1, stride - 1, stride, stride + 1].into_iter().fold(0, |starts, step| {
                let pairs = $tokens & $tokens.unbounded_shr(step);
                starts | pairs & pairs.unbounded_shr(2 * step)
            }) != 0
        }};
    }
    // Most boards fit one word, which shifts several times faster.
    match u64::try_from(tokens) {
        Ok(word) => has_line!(word),
        Err(_) => has_line!(tokens),
    }
}

#[cfg(test)]
mod tests {
    use wintable_base::Random;

    use super::*;

    #[test]
    fn moves_at_once_are_legal_just_if_each_is() {
        let (mut random, mut legal) = (Random::new("moves at once"), 0);
        for size in ["7x6", "4x4", "16x7", "1x127", "5x1"].map(|size| size.parse::<Size>().unwrap()) {
            for _ in 0..2000 {
                let length = random.below(size.cells().min(40) + 3);
                let columns: Vec<_> = (0..length).map(|_| random.below(20 * size.width() + 1) / 20).collect();
                let mut board = Board::new(size);
                let expected = columns.iter().try_for_each(|&column| board.play(column)).ok().map(|()| board);
                assert_eq!(Board::new(size).after_all(&columns), expected, "{size} {columns:?}");
                legal += usize::from(expected.is_some());
            }
        }
        assert!((2000..8000).contains(&legal), "{legal}");
    }
}
