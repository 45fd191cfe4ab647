//! The winner on a graph so small that any set-up would cost more than the search.
//!
//! A player can make at most as many moves as the largest independent set of their vertices, and
//! at least as many as that of their private ones. Both come from a table of all vertex sets.

mod sizes;

use wintable_base::cpu::Level;
use wintable_graph::Graph;

use self::sizes::Block;
use crate::solver::board::View;

pub const MOST_VERTICES: usize = 16;

/// Whether the player to move wins, unless that takes over `most_nodes`; and the nodes visited.
#[inline]
pub fn mover_wins<const W: usize>(
    cpu: Level,
    graph: &Graph,
    view: View<W>,
    most_nodes: u64,
) -> (Option<bool>, u64) {
    let sets = [view.mine.0[0] as usize, view.theirs.0[0] as usize];
    match graph.vertex_count() {
        ..=10 => solve::<{ 1 << 6 }>(cpu, graph, sets, most_nodes),
        11..=13 => solve::<{ 1 << 9 }>(cpu, graph, sets, most_nodes),
        _ => solve::<{ 1 << (MOST_VERTICES - 4) }>(cpu, graph, sets, most_nodes),
    }
}

#[inline(never)]
fn solve<const BLOCKS: usize>(
    cpu: Level,
    graph: &Graph,
    [mine, theirs]: [usize; 2],
    most_nodes: u64,
) -> (Option<bool>, u64) {
    let mut search = Search { around: [0; MOST_VERTICES], sizes: [[0; 16]; BLOCKS], nodes: 0, most_nodes };
    let around = &mut search.around[..graph.vertex_count()];
    for (v, set) in around.iter_mut().enumerate() {
        *set = graph.row(v)[0] as usize | 1 << v;
    }
    sizes::fill(cpu, around, &mut search.sizes);
    (search.wins(mine, theirs), search.nodes)
}

struct Search<const BLOCKS: usize> {
    around: [usize; MOST_VERTICES],
    sizes: [Block; BLOCKS],
    nodes: u64,
    most_nodes: u64,
}

impl<const BLOCKS: usize> Search<BLOCKS> {
    fn wins(&mut self, mine: usize, theirs: usize) -> Option<bool> {
        self.nodes += 1;
        if self.nodes > self.most_nodes {
            return None;
        }
        let size = |set: usize| u32::from(self.sizes.as_flattened()[set % (16 * BLOCKS)]);
        // The moves that may win, each as its rating with the vertex in the low 4 bits.
        let (mut moves, mut count, mut rest, mut best) = ([0_u16; MOST_VERTICES], 0, mine, 0);
        while rest != 0 {
            let v = rest.trailing_zeros() as usize % MOST_VERTICES;
            rest &= rest - 1;
            let (mine, theirs) = (mine & !self.around[v], theirs & !(1 << v));
            let (my_least, their_most) = (size(mine & !theirs), size(theirs));
            if my_least >= their_most {
                return Some(true);
            }
            let (their_least, my_most) = (size(theirs & !mine), size(mine));
            let open = their_least <= my_most;
            let rated = ((64 + my_least + my_most - their_least - their_most) << 4) as u16 | v as u16;
            moves[count % MOST_VERTICES] = rated;
            best = best.max(rated * u16::from(open));
            count += usize::from(open);
        }
        let mut is_won_by = |rated: u16| {
            let v = usize::from(rated) % MOST_VERTICES;
            Some(!self.wins(theirs & !(1 << v), mine & !self.around[v])?)
        };
        if count > 0 && is_won_by(best)? {
            return Some(true);
        }
        for &rated in &moves[..count] {
            if rated != best && is_won_by(rated)? {
                return Some(true);
            }
        }
        Some(false)
    }
}
