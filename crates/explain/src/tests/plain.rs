//! Col by its definition, on sets of a few vertices.

use std::collections::HashMap;

use wintable_base::Player;
use wintable_col::{Position, Value};
use wintable_graph::Graph;

/// The vertices that P1 may take, and those that P2 may.
pub type Open = [u32; 2];

pub fn open(position: &Position) -> Open {
    [Player::P1, Player::P2].map(|player| mask(position.moves_of(player)))
}

pub fn mask(vertices: impl IntoIterator<Item = usize>) -> u32 {
    vertices.into_iter().fold(0, |mask, v| mask | 1 << v)
}

pub fn members(mask: u32) -> impl Iterator<Item = usize> {
    (0..32).filter(move |v| mask >> v & 1 == 1)
}

pub struct Plain<'g> {
    pub graph: &'g Graph,
    values: HashMap<Open, Value>,
}

impl<'g> Plain<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        Self { graph, values: HashMap::new() }
    }

    pub fn after(&self, open: Open, player: Player, v: usize) -> Open {
        assert!(open[player as usize] >> v & 1 == 1, "{player} may not take {v}");
        let mut next = open.map(|set| set & !(1 << v));
        next[player as usize] &= !(self.graph.row(v)[0] as u32);
        next
    }

    /// What the position is worth to `player`.
    pub fn worth(&mut self, open: Open, player: Player) -> Value {
        if !self.values.contains_key(&open) {
            let [p1, p2] = [Player::P1, Player::P2].map(|mover| {
                Vec::from_iter(
                    members(open[mover as usize]).map(|v| self.worth(self.after(open, mover, v), Player::P1)),
                )
            });
            self.values.insert(open, Value::of_options(&p1, &p2));
        }
        if player == Player::P1 { self.values[&open].clone() } else { -self.values[&open].clone() }
    }
}
