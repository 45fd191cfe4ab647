//! What one worker has learnt about moves while it searched. It orders them, and decides nothing.
//!
//! A move that reached the goal in one position is likely to do so in a similar one, and answering alike
//! leads to positions that are already solved. A move is looked up in three *contexts*: with the move
//! before it, with the threats on the board, and by the tokens next to it. Each context has a number, its
//! *merit*, which rises when the move reaches the goal and falls when another does. Contexts whose hashes
//! collide share a merit.

use std::io;

use wintable_base::checkpoint::{WordReader, WordWriter};
use wintable_base::cpu::Cpu;

use super::children::{ByLane, Children, for_each_lane};
use super::grid::Grid;
use super::ordering::{MoveOrder, Ratings};
use super::position::Position;
use crate::bits::Bits;

const CONTEXTS: usize = 3;
/// What a full merit in each context adds to a rating.
const WEIGHTS: [i32; CONTEXTS] = [25, 25, 50];
const FULL_MERIT: i32 = 1 << 14;
const MERITS: usize = 1 << u16::BITS;

/// Where the merits of each lane's move are, by context.
pub(super) struct MeritSlots([ByLane<u16>; CONTEXTS]);

impl MeritSlots {
    /// `last` is the cell of the move that led to `position`.
    #[inline(always)]
    pub fn new<B: Bits, C: Cpu>(
        grid: &Grid<B>,
        position: &Position<B>,
        last: B,
        children: &Children<B>,
    ) -> Self {
        let Position { mover, waiter, ply, .. } = *position;
        let (mut slots, row) = ([[0; _]; CONTEXTS], grid.steps[0]);
        let side = u64::MAX.only_if(ply & 1 == 1);
        let both = |first: B, second: B| first.folded() ^ second.folded().rotate_left(29) ^ side;
        let after_last = mix(both(last, last));
        let among_threats = mix(both(mover.threats, !waiter.threats));
        for_each_lane!(lane in C, children.count, {
            let cell = children.cells[lane];
            let upright = (cell | cell << 1 | cell >> 1) & grid.all;
            let near = upright | upright << row | upright >> row;
            let beside_tokens = both(mover.tokens & near, !waiter.tokens & near);
            let contexts = [after_last ^ cell.folded(), among_threats ^ cell.folded(), beside_tokens];
            for (slots, context) in slots.iter_mut().zip(contexts) {
                slots[lane] = (mix(context) >> 48) as u16;
            }
        });
        Self(slots)
    }

    #[inline(always)]
    fn of(&self, lane: usize) -> [usize; CONTEXTS] {
        std::array::from_fn(|context| self.0[context][lane].into())
    }
}

#[inline(always)]
fn mix(word: u64) -> u64 {
    (word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[derive(Clone)]
pub(super) struct History(Box<[i16; MERITS]>);

impl History {
    pub fn new() -> Self {
        Self(vec![0; MERITS].try_into().expect("the length is the array's"))
    }

    /// Missing merits are 0.
    pub fn of_merits(merits: &[i16]) -> Self {
        let mut history = Self::new();
        history.0.iter_mut().zip(merits).for_each(|(own, &merit)| *own = merit);
        history
    }

    pub fn merits(&self) -> &[i16] {
        &self.0[..]
    }

    /// Moves each merit halfway to the other's.
    pub fn blend(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.merits()).for_each(|(own, &other)| *own = own.midpoint(other));
    }

    pub fn save(&self, words: &mut WordWriter) -> io::Result<()> {
        words.put_shorts(self.merits())
    }

    pub fn load(words: &mut WordReader) -> io::Result<Self> {
        Ok(Self::of_merits(&words.shorts(MERITS / 4)?))
    }

    /// Adds their merits to the ratings of the first `count` moves.
    #[inline(always)]
    pub fn add_to_ratings<C: Cpu>(&self, slots: &MeritSlots, count: usize, ratings: &mut Ratings) {
        for_each_lane!(lane in C, count, {
            let mut sum = 0;
            for (slot, weight) in slots.of(lane).into_iter().zip(WEIGHTS) {
                sum += i32::from(self.0[slot]) * weight;
            }
            ratings[lane] += sum >> FULL_MERIT.ilog2();
        });
    }

    /// Notes that the move in lane `success` reached the goal, at a cost of `nodes`.
    ///
    /// A large subtree teaches more than a small one, and a surprise more than a good first guess.
    #[inline(always)]
    pub fn learn(&mut self, slots: &MeritSlots, success: usize, order: &MoveOrder, nodes: u64) {
        // The share of the way to the target that a merit goes, in 4096ths.
        let pace = 450 + 100 * nodes.max(1).ilog2().min(12) as i32;
        let mut pull = |lane: usize, target: i32, pace: i32| {
            for slot in slots.of(lane) {
                self.0[slot] += (((target - i32::from(self.0[slot])) * pace) >> 12) as i16;
            }
        };
        pull(success, FULL_MERIT, if order.failed.0 == 0 { pace / 4 } else { pace });
        order.failed.for_each(|lane| pull(lane, -FULL_MERIT, pace * 3 / 2));
        order.untried.for_each(|lane| pull(lane, -FULL_MERIT, pace * 3 / 16));
    }
}
