//! The size of a largest independent set, by branch and bound.

use smallvec::SmallVec;
use wintable_base::workers::{Context, Stopped};

use super::distance::is_bipartite;
use super::matching::matching_number;
use crate::Graph;
use crate::vertex_set::Set;
use crate::width::Width;

pub(super) fn independence_number<W: Width>(graph: &Graph, context: &Context) -> Result<usize, Stopped> {
    if is_bipartite::<W>(graph) {
        // König: a smallest vertex cover is as large as a largest matching.
        return Ok(graph.vertex_count() - matching_number(graph, context)?);
    }
    Search { graph, context }.at_least(Set::<W>::all(graph), 0)
}

struct Search<'a> {
    graph: &'a Graph,
    context: &'a Context<'a>,
}

impl Search<'_> {
    /// The independence number of `set`, or `floor` if that is larger.
    fn at_least<W: Width>(&self, mut set: Set<W>, floor: usize) -> Result<usize, Stopped> {
        let mut taken = self.take_safe_vertices(&mut set);
        if taken <= floor && !set.may_hold_independent(self.graph, floor - taken + 1) {
            return Ok(floor);
        }
        self.context.check()?;
        let mut components: SmallVec<[_; 4]> = set.components(self.graph).collect();
        components.sort_by_key(Set::len);
        let Some(mut without) = components.pop() else { return Ok(taken) };
        for component in components {
            taken += self.at_least(component, 0)?;
        }
        let busiest = without.iter().max_by_key(|&v| without.count_in(W::row(self.graph, v)));
        let v = busiest.expect("a component has a vertex");
        without.remove(v);
        let mut with = without.clone();
        with.subtract(W::row(self.graph, v));
        let best = 1 + self.at_least(with, floor.saturating_sub(taken + 1))?;
        Ok(taken + self.at_least(without, best)?)
    }

    /// Takes vertices whose neighbours, two at most, form a clique. An independent set holds at most
    /// one of those, and can trade it for the vertex.
    fn take_safe_vertices<W: Width>(&self, set: &mut Set<W>) -> usize {
        let mut taken = 0;
        let mut unchecked = set.clone();
        while let Some(v) = unchecked.first() {
            unchecked.remove(v);
            let mut neighbours = set.iter_in(W::row(self.graph, v));
            let [a, b, third] = std::array::from_fn(|_| neighbours.next());
            drop(neighbours);
            if third.is_none() && a.zip(b).is_none_or(|(a, b)| self.graph.has_edge(a, b)) {
                taken += 1;
                for gone in [Some(v), a, b].into_iter().flatten() {
                    set.remove(gone);
                    unchecked.add(W::row(self.graph, gone));
                }
                unchecked.keep(set.words());
            }
        }
        taken
    }
}
