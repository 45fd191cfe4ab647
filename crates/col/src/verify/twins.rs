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
    /// None for a strategy that tells twins apart.
    twins: wintable_graph::Twins,
    /// Who follows the strategy.
    player: Player,
}

impl Twins {
    pub fn new(graph: &Graph, player: Player, strategist: &Strategist) -> Self {
        let twins = strategist.uses_numbers_only_for_ties().then(|| wintable_graph::Twins::of(graph));
        Self { twins: twins.unwrap_or_default(), player }
    }

    /// A lower move that stands for this valid one.
    pub fn stand_in(&self, game: &Game, vertex: usize) -> Option<usize> {
        let takers = |v| [Player::P1, Player::P2].map(|player| game.may_take(player, v));
        let twin = self.twins.below(vertex).find(|&twin| takers(twin) == takers(vertex))?;
        let may_take = |v| game.may_take(self.player, v);
        (!may_take(vertex) || !(twin + 1..vertex).any(may_take)).then_some(twin)
    }
}
