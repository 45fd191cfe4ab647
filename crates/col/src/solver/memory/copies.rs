//! Copies of a position within its graph, which share one entry of the table.
//!
//! A value depends only on who may take each vertex and on the edges between them. So it is the same
//! after any renumbering that keeps those edges: an automorphism of the graph, or a shift from one
//! run of consecutive vertices to an earlier run with the same edges.

use wintable_base::workers::{Context, Stopped};
use wintable_graph::Graph;
use wintable_graph::symmetry::{automorphism, orbits};

use crate::solver::bits::Bits;
use crate::solver::board::{Board, TABLED_WORDS, View};

const MOST_AUTOMORPHISMS: usize = 7;

/// The vertices from some vertex up to `end` have the edges of those that are `steps` lower.
#[derive(Clone, Copy, Default)]
struct Repeat {
    steps: usize,
    end: usize,
}

#[derive(Default)]
pub struct Copies<const W: usize> {
    /// For each automorphism, the image of each value of each byte of a set.
    images: Vec<Vec<[Bits<W>; 256]>>,
    /// For each vertex, the longest repeat that starts there. It may be empty.
    repeats: Vec<Repeat>,
    /// The fewest steps by which the middle half of the graph repeats, if it does.
    pub period: Option<usize>,
}

impl<const W: usize> Copies<W> {
    /// Adds automorphisms that move most vertices. Those that take one vertex through its orbit are
    /// the whole of a small group.
    pub fn add_automorphisms(&mut self, graph: &Graph, context: &Context) -> Result<(), Stopped> {
        if W > TABLED_WORDS {
            return Ok(());
        }
        let (n, orbits) = (graph.vertex_count(), orbits(graph, |_| 0, context)?);
        let others = |from: usize| (from + 1..n).filter(|&v| orbits[v] == from).collect::<Vec<_>>();
        let Some(from) = (0..n).max_by_key(|&v| others(v).len()) else { return Ok(()) };
        for to in others(from).into_iter().take(MOST_AUTOMORPHISMS) {
            let images = automorphism(graph, |_| 0, [from, to], context)?;
            if 2 * (0..n).filter(|&v| images[v] != v).count() > n {
                self.images.push(images.chunks(8).map(by_byte).collect());
            }
        }
        Ok(())
    }

    pub fn add_repeats(&mut self, board: &Board<W>, n: usize) {
        self.repeats = vec![Repeat::default(); n];
        for steps in 1..n {
            let mut end = n;
            for v in (steps..n).rev() {
                let [own, earlier] = [v, v - steps].map(|u| board.neighbours(u).lowered(u));
                end = ((own - earlier) | (earlier - own)).first().map_or(end, |ahead| end.min(v + ahead));
                if v == n / 4 && end >= 3 * n / 4 {
                    self.period.get_or_insert(steps);
                }
                if end >= self.repeats[v].end {
                    self.repeats[v] = Repeat { steps, end };
                }
            }
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.images.is_empty() && self.repeats.is_empty()
    }

    /// The copy of `view` that stands for it and for its flipped view.
    #[inline(never)]
    pub fn representative(&self, view: View<W>) -> View<W> {
        let rank = |view: View<W>| (view.vertices().0, view.shared().0, view.mine.0.min(view.theirs.0));
        let mut best = self.lowest(view);
        for tables in &self.images {
            let image = |set: Bits<W>| {
                tables
                    .iter()
                    .enumerate()
                    .fold(Bits::EMPTY, |image, (index, table)| image | table[set.byte(index)])
            };
            let copy = self.lowest(View { mine: image(view.mine), theirs: image(view.theirs) });
            if rank(copy) < rank(best) {
                best = copy;
            }
        }
        best
    }

    /// `view`, moved to the first run of vertices that has the edges of its own.
    #[inline(always)]
    pub fn lowest(&self, view: View<W>) -> View<W> {
        let (Some(first), Some(last)) = (view.vertices().first(), view.vertices().highest()) else {
            return view;
        };
        let mut steps = 0;
        while let Some(repeat) = self.repeats.get(first - steps).filter(|repeat| last - steps < repeat.end) {
            steps += repeat.steps;
        }
        if steps == 0 {
            return view;
        }
        View { mine: view.mine.lowered(steps), theirs: view.theirs.lowered(steps) }
    }
}

/// The image of each subset of up to eight vertices, given the image of each.
fn by_byte<const W: usize>(images: &[usize]) -> [Bits<W>; 256] {
    std::array::from_fn(|byte| Bits([byte as u64]).filter_map(|bit| images.get(bit).copied()).collect())
}
