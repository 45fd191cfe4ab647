//! Which moves need no line of their own: those that are alike by a symmetry, or no better than another.

use wintable_base::workers::{Context, Stopped};
use wintable_graph::Twins;
use wintable_graph::symmetry::{automorphism, orbits};

use crate::board::Board;

/// The symmetries of a position: they keep the edges that matter, and who may take each vertex.
pub struct Symmetries {
    /// A few from which all follow. Each has an image for every vertex of the graph.
    pub generators: Vec<Vec<usize>>,
    /// The lowest vertex that the generators take each vertex to.
    pub lowest: Vec<usize>,
}

/// Moves of the loser that one reply deals with.
pub struct Kind {
    pub alike: Vec<usize>,
    pub no_better: Vec<usize>,
}

impl Symmetries {
    pub fn of(board: &Board, context: &Context) -> Result<Self, Stopped> {
        let live = Vec::from_iter(board.live().iter());
        let graph = board.renumbered(&live, 0).expect("a part of a graph is a graph");
        let colour =
            |i: usize| board.access(live[i]).into_iter().fold(0, |bits, bit| 2 * bits + u64::from(bit));
        let mut found = Self { generators: Vec::new(), lowest: (0..board.graph.vertex_count()).collect() };
        // One symmetry turns every class of twins round, where a search would take one for each vertex.
        let (twins, mut turn) = (Twins::of(&graph), Vec::from_iter(0..live.len()));
        for i in 0..live.len() {
            if let Some(twin) = twins.below(i).find(|&twin| colour(twin) == colour(i)) {
                turn.swap(i, twin);
            }
        }
        found.add(&live, &turn);
        for (i, first) in orbits(&graph, colour, context)?.into_iter().enumerate() {
            if found.lowest[live[i]] != live[first] {
                found.add(&live, &automorphism(&graph, colour, [first, i], context)?);
            }
        }
        Ok(found)
    }

    /// Adds the symmetry that takes `live[i]` to `live[images[i]]`.
    fn add(&mut self, live: &[usize], images: &[usize]) {
        let (mut generator, mut is_new) = (Vec::from_iter(0..self.lowest.len()), false);
        for (&v, &image) in live.iter().zip(images) {
            generator[v] = live[image];
            let (a, b) = (self.lowest[v], self.lowest[live[image]]);
            if a != b {
                is_new = true;
                self.lowest
                    .iter_mut()
                    .filter(|lowest| **lowest == a.max(b))
                    .for_each(|lowest| *lowest = a.min(b));
            }
        }
        self.generators.extend(is_new.then_some(generator));
    }

    /// The vertices that are like `v`: first itself, and then the others, ascending.
    pub fn alike(&self, v: usize) -> Vec<usize> {
        let others = (0..self.lowest.len()).filter(|&u| u != v && self.lowest[u] == self.lowest[v]);
        [v].into_iter().chain(others).collect()
    }

    /// Those of `vertices` that are like no earlier one.
    pub fn distinct(&self, vertices: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut is_met = vec![false; self.lowest.len()];
        vertices.into_iter().filter(|&v| !std::mem::replace(&mut is_met[self.lowest[v]], true)).collect()
    }

    /// All moves of the loser, in kinds.
    pub fn kinds(&self, board: &Board) -> Vec<Kind> {
        let mut firsts = self.distinct(board.theirs.iter());
        // A move can only be no better than one that comes before it in this order.
        firsts.sort_by_cached_key(|&v| (!board.is_shared(v), board.bound_to(v).len()));
        // Where there are few kinds, "and then they have no move" is plainer than "no better".
        let is_last = |v: usize| board.after_theirs(v).theirs.is_empty();
        let has_own_line = |v: usize, better: usize| firsts.len() <= 3 && is_last(v) && !is_last(better);
        let mut kinds = Vec::<Kind>::new();
        for &v in &firsts {
            let beats = |&u: &usize| is_no_better(board, v, u) && !has_own_line(v, u);
            match kinds.iter_mut().find(|kind| kind.alike.iter().any(beats)) {
                Some(kind) => kind.no_better.extend(self.alike(v)),
                None => kinds.push(Kind { alike: self.alike(v), no_better: Vec::new() }),
            }
        }
        kinds.iter_mut().for_each(|kind| kind.no_better.sort_unstable());
        kinds.sort_by_key(|kind| (is_last(kind.alike[0]), kind.alike[0]));
        kinds
    }
}

/// Whether their move on `v` is no better for them than that on `u`.
///
/// It is so if `v` takes no more from me than `u` does, and is or touches each neighbour of `u` that matters.
/// For swap the two names in the game after `v`. Compared with the game after `u`, they then have no more
/// vertices and no fewer edges, and I have no fewer vertices and no more edges.
pub fn is_no_better(board: &Board, v: usize, u: usize) -> bool {
    let mut missed = board.bound_to(u);
    if !board.is_shared(v) {
        missed.keep(board.theirs.words());
    }
    missed.subtract(board.graph.row(v));
    missed.remove(v);
    missed.is_empty() && (board.is_shared(u) || !board.is_shared(v))
}
