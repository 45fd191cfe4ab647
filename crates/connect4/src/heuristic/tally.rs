//! A heuristic's score, kept up to date token by token.

use smallvec::SmallVec;
use wintable_base::Player;

use super::segment::Segment;
use super::threats::Masks;
use super::{Heuristic, sign};
use crate::{BitLayout, Bitboard, Board};

/// What a token of each player adds to a segment's state, which is P1's count + 5 x P2's.
const STEP: [u8; 2] = [1, 5];

/// The score of a won game. Every finite score is far smaller.
pub(super) const WIN: i64 = i64::MAX / 2;

/// A position in a search, as the player to move sees it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub mover: Player,
    pub own: u128,
    pub other: u128,
    /// The sum of the segments, for the mover.
    sum: i64,
}

impl Node {
    pub fn occupied(&self) -> u128 {
        self.own | self.other
    }

    /// The position after a token on the cell with this bit index, which gains so much.
    pub fn after(&self, cell: u32, gain: i64) -> Self {
        Self {
            mover: self.mover.other(),
            own: self.other,
            other: self.own | 1 << cell,
            sum: -(self.sum + gain),
        }
    }
}

/// How many tokens each segment holds.
pub(super) struct Tally {
    pub masks: Masks,
    heuristic: Heuristic,
    /// For each bit index, the segments through that cell.
    through: Vec<SmallVec<[u16; 16]>>,
    states: Vec<u8>,
    /// By player and state, what one more token in a segment gains for its owner.
    gains: [[i64; 32]; 2],
}

impl Tally {
    /// The tally of a board without a line of four, and that board as a node.
    pub fn new(heuristic: Heuristic, board: &Board) -> (Self, Node) {
        let (size, mover) = (board.size(), board.to_move());
        let (mut through, mut states) = (vec![SmallVec::new(); 128], Vec::new());
        for segment in Segment::all(size) {
            for (row, column) in segment.cells() {
                through[size.bit(column, size.height() - 1 - row).ilog2() as usize].push(states.len() as u16);
            }
            states.push(segment.tokens(board).into_iter().flatten().map(|owner| STEP[owner as usize]).sum());
        }
        let weigh = |state: usize| heuristic.weigh(state % 5, state / 5);
        let gains = [Player::P1, Player::P2].map(|player| {
            let step = usize::from(STEP[player as usize]);
            std::array::from_fn(|state| sign(player) * (weigh(state + step) - weigh(state)))
        });
        let sum = sign(mover) * states.iter().map(|&state| weigh(usize::from(state))).sum::<i64>();
        let root = Node { mover, own: board.bits(mover), other: board.bits(mover.other()), sum };
        (Self { masks: Masks::new(size), heuristic, through, states, gains }, root)
    }

    /// What a token on `cell` adds to the sum of the segments, for its owner.
    pub fn gain(&self, owner: Player, cell: u32) -> i64 {
        let (gains, segments) = (&self.gains[owner as usize], &self.through[cell as usize]);
        segments.iter().map(|&segment| gains[usize::from(self.states[usize::from(segment)] % 32)]).sum()
    }

    pub fn add(&mut self, owner: Player, cell: u32) {
        for &segment in &self.through[cell as usize] {
            self.states[usize::from(segment)] += STEP[owner as usize];
        }
    }

    pub fn remove(&mut self, owner: Player, cell: u32) {
        for &segment in &self.through[cell as usize] {
            self.states[usize::from(segment)] -= STEP[owner as usize];
        }
    }

    /// The heuristic's score for the mover, where there is no line of four.
    pub fn evaluate(&self, node: &Node) -> i64 {
        match self.heuristic {
            Heuristic::Threats => node.sum + self.masks.worth(node.mover, node.own, node.other),
            _ => node.sum,
        }
    }
}

/// A search's score as the heuristics give it: for P1, and infinite for a won game.
pub(super) fn for_p1(player: Player, score: i64) -> f64 {
    let signed = (sign(player) * score) as f64;
    if score.abs() == WIN { signed * f64::INFINITY } else { signed }
}

/// The bit indices of some cells, from the leftmost column.
pub(super) fn cells(mut bits: u128) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let cell = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(cell)
    })
}
