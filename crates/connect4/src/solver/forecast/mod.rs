//! A guess at how a test will end, and at how long it will take. It orders the moves near the root,
//! and decides nothing.
//!
//! Near the root it pays to find not just a winning move, but one with a short proof.
//! The guess comes from a small neural network over counts of lines and threats, which serves every
//! board size. All its arithmetic rounds alike on every machine.

mod features;
#[cfg(any(test, feature = "training"))]
mod learner;
mod network;
#[cfg(any(test, feature = "training"))]
pub mod training;

use wintable_base::cpu::Level;
use wintable_base::with_cpu;

use self::features::features;
pub(super) use self::network::Network;
use self::network::{KINDS, kind_of};
use super::follow_up::FollowUp;
use super::grid::Grid;
use super::key::{Keyed, asks_for_winner};
use super::position::Position;
use crate::bits::Bits;

/// What a move's rating gains with twice the chance, and loses with twice the work.
const CHANCE_POINTS: f32 = 120.0;
const WORK_POINTS: f32 = 30.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    /// The probability that the mover reaches the goal.
    pub chance: f32,
    /// The logarithm of the size of the proof, if the mover does and if not.
    work_to_reach: f32,
    work_to_miss: f32,
}

impl Forecast {
    fn certain(reaches: bool) -> Self {
        Self { chance: f32::from(reaches), work_to_reach: 0.0, work_to_miss: 0.0 }
    }

    /// For a mover who cannot win at once, in a game that is not over.
    pub fn new<B: Bits>(level: Level, grid: &Grid<B>, position: &Position<B>, goal: i32) -> Self {
        with_cpu!(level.scalar(), || Self::by(Network::built_in(), grid, position, goal))
    }

    #[inline(always)]
    pub fn by<B: Bits>(
        networks: &[Network; KINDS],
        grid: &Grid<B>,
        position: &Position<B>,
        goal: i32,
    ) -> Self {
        match Question::new(grid, position, goal) {
            Ok(question) => networks[question.kind(grid)].forecast(&features(grid, &question)),
            Err(reaches) => Self::certain(reaches),
        }
    }

    /// Of the two goals that ask for the winner, the one whose test is likelier to be the only one.
    pub fn likelier_test<B: Bits>(level: Level, grid: &Grid<B>, position: &Position<B>) -> i32 {
        let chance = |goal| Self::new(level, grid, position, goal).chance;
        i32::from(position.wins_at_once(grid) || chance(1) >= 1.0 - chance(0))
    }

    /// The expected logarithm of the size of the proof.
    pub fn work(self) -> f32 {
        self.chance * self.work_to_reach + (1.0 - self.chance) * self.work_to_miss
    }

    /// How good the move that leads here is to try first.
    pub fn rating(self) -> i32 {
        (CHANCE_POINTS * log2(1.0001 - self.chance) - WORK_POINTS * self.work_to_miss) as i32
    }
}

/// A test that the search cannot settle without a node.
#[derive(Clone, Copy)]
struct Question<B> {
    position: Position<B>,
    goal: i32,
    moves: B,
    idle: B,
}

impl<B: Bits> Question<B> {
    /// The question, or else whether the mover reaches the goal. The mover cannot win at once.
    #[inline(always)]
    fn new(grid: &Grid<B>, position: &Position<B>, goal: i32) -> Result<Self, bool> {
        let (moves, ply) = (position.safe_moves(grid), position.ply);
        if !moves.any() {
            return Err(-grid.win_score(ply + 1) >= goal);
        }
        let keyed = Keyed::new(grid, position, asks_for_winner(goal));
        if -grid.win_score(ply + 3) >= goal || goal <= 0 && !keyed.waiter_has_line {
            return Err(true);
        }
        let follow_up = FollowUp::new(grid, position);
        if grid.win_score(ply + 2) < goal || !follow_up.unstopped.any() && -follow_up.score(grid) < goal {
            return Err(false);
        }
        Ok(Self { position: *position, goal, moves: keyed.moves_to_try(grid, moves), idle: keyed.idle })
    }

    #[inline(always)]
    fn kind(&self, grid: &Grid<B>) -> usize {
        kind_of((grid.cells - self.position.ply) & 1 == 1, self.goal > 0)
    }
}

/// Within a third of a percent. The library's own may differ between machines.
#[inline(always)]
fn exp2(exponent: f32) -> f32 {
    let biased = exponent.clamp(-60.0, 60.0) + 127.0;
    let part = biased - biased as u32 as f32;
    f32::from_bits((biased as u32) << 23) * (1.0 + part * (0.66 + 0.34 * part))
}

/// Within 0.01, for a positive number.
#[inline(always)]
fn log2(number: f32) -> f32 {
    let part = (number.to_bits() & 0x7F_FFFF) as f32 / 8_388_608.0;
    ((number.to_bits() >> 23) as f32 - 127.0) + part * (1.347 - 0.347 * part)
}
