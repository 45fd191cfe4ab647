//! Moves that a strategy cannot tell apart.
//!
//! Two vertices are *twins* if they have the same neighbours, each other apart. If they are also in the
//! same players allowed on them, swapping them turns the position after a move on one into that after a move on the other.
//! A strategy that [uses numbers only for ties](Strategist::uses_numbers_only_for_ties) respects the swap,
//! provided that the twin that is left has the same rank among the vertices that it may take. That is so
//! if it may take neither twin, or no vertex that is numbered between them. Then each lost game after the
//! higher twin has one as long after the lower, which comes first. So only the lower is tried.

use wintable_base::Player;
use wintable_graph::Graph;

use crate::game::Game;
use crate::strategy::Strategist;

pub(super) struct Twins {
    /// The highest twin below each vertex. It is empty for a strategy that tells twins apart.
    previous: Vec<Option<usize>>,
    /// Who follows the strategy.
    player: Player,
}

impl Twins {
    pub fn new(graph: &Graph, player: Player, strategist: &Strategist) -> Self {
        let count = if strategist.uses_numbers_only_for_ties() { graph.vertex_count() } else { 0 };
        let previous = (0..count).map(|v| (0..v).rfind(|&u| are_twins(graph, u, v))).collect();
        Self { previous, player }
    }

    /// A lower move that stands for this valid one.
    pub fn stand_in(&self, game: &Game, vertex: usize) -> Option<usize> {
        let first = (*self.previous.get(vertex)?)?;
        let takers = |v| [Player::P1, Player::P2].map(|player| game.may_take(player, v));
        let mut lower = std::iter::successors(Some(first), |&twin| self.previous[twin]);
        let twin = lower.find(|&twin| takers(twin) == takers(vertex))?;
        let may_take = |v| game.may_take(self.player, v);
        (!may_take(vertex) || !(twin + 1..vertex).any(may_take)).then_some(twin)
    }
}

fn are_twins(graph: &Graph, u: usize, v: usize) -> bool {
    let bit = |vertex: usize, word: usize| u64::from(vertex / 64 == word) << (vertex % 64);
    let mut words = graph.row(u).iter().zip(graph.row(v)).enumerate();
    words.all(|(word, (a, b))| (a ^ b) & !(bit(u, word) | bit(v, word)) == 0)
}
