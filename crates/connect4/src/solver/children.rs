//! All the children of a position at once: loops without branches, which become vector code.
//!
//! Each move has a *lane*, from the left. Most nodes have few moves, so the lanes go in groups that
//! fill one register, and only the groups that hold a move are computed.

use wintable_base::cpu::Cpu;

use super::follow_up::FollowUp;
use super::grid::{Grid, MAX_COLUMNS};
use super::key::{Key, Keyed};
use super::position::Position;
use super::table::hash;
use crate::bits::Bits;

pub(super) type ByLane<T> = [T; MAX_COLUMNS];

/// A set of lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Lanes(pub u32);

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % MAX_COLUMNS);
        self.0 &= self.0.wrapping_sub(1);
        lane
    }
}

/// The entries of a lane without a move mean nothing.
#[repr(C, align(64))]
pub(super) struct Children<B> {
    /// The cell that is played.
    pub cells: ByLane<B>,
    /// The threats of the player who has played it.
    pub threats: ByLane<B>,
    /// The opponent's safe moves, or those worth trying once the keys are found.
    pub replies: ByLane<B>,
    /// See [`FollowUp::unstopped`].
    pub unstopped: ByLane<B>,
    keys: [ByLane<B>; 2],
    pub hashes: ByLane<u64>,
    pub count: usize,
}

pub(super) type SpareChildren<B> = Vec<Box<Children<B>>>;

/// The moves whose result needs no search.
pub(super) struct Cutoffs {
    /// Those that leave the opponent no safe reply.
    pub winning: Lanes,
    /// Those after which the mover cannot lose, by the strategy of `follow_up.rs`.
    pub following_up: Lanes,
}

/// What computing the keys has shown about the moves.
pub(super) struct KeyFindings {
    /// Those after which the mover can still make a line.
    pub with_line_left: Lanes,
    /// Those whose key leaves out idle cells, as `key.rs` explains.
    pub idle: Lanes,
}

/// Runs `$body` for the first `$count` lanes and the rest of their groups.
macro_rules! for_each_lane {
    ($lane:ident in $cpu:ty, $count:expr, $body:block) => {
        let (mut first, count) = (0, $count);
        while first < count {
            let group = first % $crate::solver::grid::MAX_COLUMNS / <$cpu>::LANES * <$cpu>::LANES;
            for offset in 0..<$cpu>::LANES {
                let $lane = group + offset;
                $body
            }
            first += <$cpu>::LANES;
        }
    };
}
pub(super) use for_each_lane;

impl<B: Bits> Children<B> {
    #[cold]
    pub fn boxed() -> Box<Self> {
        Box::new(Self::new())
    }

    pub fn new() -> Self {
        let none = [B::NONE; _];
        Self {
            cells: none,
            threats: none,
            replies: none,
            unstopped: none,
            keys: [none; 2],
            hashes: [0; _],
            count: 0,
        }
    }

    #[inline(always)]
    pub fn all(&self) -> Lanes {
        Lanes((1 << self.count) - 1)
    }

    /// Plays each of `moves`, and looks for what decides the result without search.
    #[inline(always)]
    pub fn expand<C: Cpu>(&mut self, grid: &Grid<B>, position: &Position<B>, mut moves: B) -> Cutoffs {
        // A copy cannot overlap the lanes, which the compiler must know to make vector code.
        let (grid, position) = (&{ *grid }, &{ *position });
        debug_assert!(moves & !grid.playable(position.occupied) == B::NONE);
        self.count = moves.count() as usize;
        for_each_lane!(lane in C, self.count, {
            self.cells[lane] = moves.lowest();
            moves = moves ^ self.cells[lane];
        });
        let mut flags = 0;
        for_each_lane!(lane in C, self.count, {
            let cell = self.cells[lane];
            let threats = position.threats_after(grid, cell);
            let child = position.after(cell, threats);
            let (replies, unstopped) = (child.safe_moves(grid), FollowUp::new(grid, &child).unstopped);
            self.threats[lane] = threats;
            self.replies[lane] = replies;
            self.unstopped[lane] = unstopped;
            flags |= (u64::from(!replies.any()) | u64::from(!unstopped.any()) << 32) << lane;
        });
        let lanes = |shift: u32| Lanes((flags >> shift) as u32 & self.all().0);
        Cutoffs { winning: lanes(0), following_up: lanes(32) }
    }

    /// The first of `lanes` after which the follow-up strategy reaches the goal, and its score.
    #[inline(always)]
    pub fn follow_up(
        &self,
        grid: &Grid<B>,
        parent: &Position<B>,
        lanes: Lanes,
        goal: i32,
    ) -> Option<(usize, i32)> {
        for lane in lanes {
            let score = FollowUp::new(grid, &self.position(parent, lane)).score(grid);
            if score >= goal {
                return Some((lane, score));
            }
        }
        None
    }

    /// Computes the keys, after [`Children::expand`].
    #[inline(always)]
    pub fn find_keys<C: Cpu>(
        &mut self,
        grid: &Grid<B>,
        position: &Position<B>,
        for_winner: bool,
    ) -> KeyFindings {
        let (grid, position, mut flags) = (&{ *grid }, &{ *position }, 0);
        for_each_lane!(lane in C, self.count, {
            let keyed = Keyed::new(grid, &self.position(position, lane), for_winner);
            self.keys[0][lane] = keyed.key[0];
            self.keys[1][lane] = keyed.key[1];
            self.hashes[lane] = hash(keyed.key);
            self.replies[lane] = keyed.moves_to_try(grid, self.replies[lane]);
            flags |= (u64::from(keyed.waiter_has_line) | u64::from(keyed.idle.any()) << 32) << lane;
        });
        KeyFindings { with_line_left: Lanes(flags as u32), idle: Lanes((flags >> 32) as u32) }
    }

    #[inline(always)]
    pub fn position(&self, parent: &Position<B>, lane: usize) -> Position<B> {
        parent.after(self.cells[lane], self.threats[lane])
    }

    #[inline(always)]
    pub fn key(&self, lane: usize) -> Key<B> {
        [self.keys[0][lane], self.keys[1][lane]]
    }
}
