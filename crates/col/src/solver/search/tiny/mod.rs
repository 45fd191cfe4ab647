//! The winner and the value on a graph so small that any set-up would cost more than the search.
//!
//! A player can make at most as many moves as the largest independent set of their vertices, and
//! at least as many as that of their private ones. Both come from a table of all vertex sets.

mod sizes;

use wintable_base::cpu::Level;
use wintable_graph::Graph;

use self::sizes::Block;
use crate::solver::board::View;
use crate::solver::score::{FRACTION_BITS, Number, ONE, Score};

pub const MOST_VERTICES: usize = 16;
/// A value takes several searches, so the main search, which remembers positions, overtakes this one sooner.
pub const MOST_VERTICES_FOR_VALUES: usize = 13;

/// Whether the player to move wins, unless that takes over `most_nodes`; and the nodes visited.
#[inline]
pub fn mover_wins<const W: usize>(
    cpu: Level,
    graph: &Graph,
    view: View<W>,
    most_nodes: u64,
) -> (Option<bool>, u64) {
    match graph.vertex_count() {
        ..=10 => solve::<{ 1 << 6 }, _>(cpu, graph, most_nodes, |search| search.wins::<false>(sets(view), 0)),
        11..=13 => {
            solve::<{ 1 << 9 }, _>(cpu, graph, most_nodes, |search| search.wins::<false>(sets(view), 0))
        }
        _ => solve::<{ 1 << 12 }, _>(cpu, graph, most_nodes, |search| search.wins::<false>(sets(view), 0)),
    }
}

/// The same for the value.
pub fn value<const W: usize>(
    cpu: Level,
    graph: &Graph,
    view: View<W>,
    most_nodes: u64,
) -> (Option<Score>, u64) {
    match graph.vertex_count() {
        ..=10 => solve::<{ 1 << 6 }, _>(cpu, graph, most_nodes, |search| search.value(sets(view))),
        _ => solve::<{ 1 << 9 }, _>(cpu, graph, most_nodes, |search| search.value(sets(view))),
    }
}

#[inline(always)]
fn sets<const W: usize>(view: View<W>) -> [usize; 2] {
    [view.mine.0[0] as usize, view.theirs.0[0] as usize]
}

#[inline(never)]
fn solve<const BLOCKS: usize, T>(
    cpu: Level,
    graph: &Graph,
    most_nodes: u64,
    question: impl FnOnce(&mut Search<BLOCKS>) -> Option<T>,
) -> (Option<T>, u64) {
    debug_assert!(1 << graph.vertex_count() <= 16 * BLOCKS);
    let mut search = Search { around: [0; MOST_VERTICES], sizes: [[0; 16]; BLOCKS], nodes: 0, most_nodes };
    let around = &mut search.around[..graph.vertex_count()];
    for (v, set) in around.iter_mut().enumerate() {
        *set = graph.row(v)[0] as usize | 1 << v;
    }
    sizes::fill(cpu, around, &mut search.sizes);
    (question(&mut search), search.nodes)
}

struct Search<const BLOCKS: usize> {
    around: [usize; MOST_VERTICES],
    sizes: [Block; BLOCKS],
    nodes: u64,
    most_nodes: u64,
}

impl<const BLOCKS: usize> Search<BLOCKS> {
    fn value(&mut self, [mine, theirs]: [usize; 2]) -> Option<Score> {
        Score::find(|guess| {
            Some([self.wins::<true>([mine, theirs], -guess)?, self.wins::<true>([theirs, mine], guess)?])
        })
    }

    /// Whether I win the game plus `offset`, moving first. The search for a winner is compiled without one.
    ///
    /// As in stages 9 to 12 of the main search, a move in a fraction makes my private moves needless.
    fn wins<const HAS_OFFSET: bool>(&mut self, [mine, theirs]: [usize; 2], offset: Number) -> Option<bool> {
        let offset = if HAS_OFFSET { offset } else { 0 };
        let is_fraction = offset % ONE != 0;
        if self.some_move_wins::<HAS_OFFSET>(
            if is_fraction { mine & theirs } else { mine },
            [mine, theirs],
            offset,
        )? {
            return Some(true);
        }
        let after = if is_fraction { offset & (offset - 1) } else { offset - ONE };
        Some((is_fraction || offset > 0) && !self.wins::<true>([theirs, mine], -after)?)
    }

    #[inline(always)]
    fn some_move_wins<const HAS_OFFSET: bool>(
        &mut self,
        mut rest: usize,
        [mine, theirs]: [usize; 2],
        offset: Number,
    ) -> Option<bool> {
        self.nodes += 1;
        if self.nodes > self.most_nodes {
            return None;
        }
        let size = |set: usize| i64::from(self.sizes.as_flattened()[set % (16 * BLOCKS)]);
        // The bounds are integers, so the rest of the offset cannot change how they compare with it.
        let whole = offset >> FRACTION_BITS;
        // The moves that may win, each as its rating with the vertex in the low 4 bits.
        let (mut moves, mut count, mut best) = ([0_u16; MOST_VERTICES], 0, 0);
        while rest != 0 {
            let v = rest.trailing_zeros() as usize % MOST_VERTICES;
            rest &= rest - 1;
            let (mine, theirs) = (mine & !self.around[v], theirs & !(1 << v));
            let (my_least, their_most) = (size(mine & !theirs), size(theirs));
            if my_least + whole >= their_most {
                return Some(true);
            }
            let (their_least, my_most) = (size(theirs & !mine), size(mine));
            let open = their_least <= my_most + whole;
            let rated = ((64 + my_least + my_most - their_least - their_most) << 4) as u16 | v as u16;
            moves[count % MOST_VERTICES] = rated;
            best = best.max(rated * u16::from(open));
            count += usize::from(open);
        }
        let mut is_won_by = |rated: u16| {
            let v = usize::from(rated) % MOST_VERTICES;
            Some(!self.wins::<HAS_OFFSET>([theirs & !(1 << v), mine & !self.around[v]], -offset)?)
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
