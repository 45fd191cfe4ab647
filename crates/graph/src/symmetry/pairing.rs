//! The search for a pairing: an automorphism without fixed points that swaps each vertex with its
//! image, or maps it to a neighbour.

use std::collections::HashMap;

use wintable_base::workers::{Context, Stopped};

use super::Symmetry;
use super::partition::{Abandoned, Partition};
use crate::Graph;
use crate::vertex_set::VertexSet;
use crate::width::{Width, narrowest};

pub fn has_pairing(graph: &Graph, context: &Context) -> Result<bool, Stopped> {
    Ok(pairing(graph, context)?.is_some())
}

/// Each vertex's image under some pairing, if there is one.
pub fn pairing(graph: &Graph, context: &Context) -> Result<Option<Vec<usize>>, Stopped> {
    if narrowest!(has_lone_vertex(graph)) {
        return Ok(None);
    }
    // A pairing moves a component elsewhere only by swapping it with a copy. So copies cancel in
    // twos, and each component that is left needs a pairing of its own.
    let mut images = vec![0; graph.vertex_count()];
    let mut unmatched = HashMap::<Graph, Vec<usize>>::new();
    for component in VertexSet::all(graph).components(graph) {
        let Symmetry { form, order, .. } = Symmetry::of(&component.subgraph(graph), context)?;
        let vertices: Vec<usize> = component.iter().collect();
        let order: Vec<usize> = order.into_iter().map(|index| vertices[usize::from(index)]).collect();
        match unmatched.remove(&form) {
            Some(copy) => copy.into_iter().zip(order).for_each(|(u, v)| (images[u], images[v]) = (v, u)),
            None => drop(unmatched.insert(form, order)),
        }
    }
    let mut unmatched = Vec::from_iter(unmatched);
    unmatched.sort_by_key(|(_, order)| (order.len(), order[0]));
    for (form, order) in unmatched {
        let Some(inner) = narrowest!(connected_pairing(&form, context))? else { return Ok(None) };
        order.iter().zip(inner).for_each(|(&v, image)| images[v] = order[image]);
    }
    Ok(Some(images))
}

/// Whether counting neighbours tells some vertex from all others. Then every automorphism fixes it. That
/// settles most graphs, for far less than their canonical form costs.
fn has_lone_vertex<W: Width>(graph: &Graph) -> bool {
    let mut partition = Partition::<W>::new(graph, |_| 0);
    // The lowest 16 bits of the trace are the size of a cell.
    partition.refine(graph, |word| if word as u16 == 1 { Err(Abandoned) } else { Ok(()) }).is_err()
}

/// A pairing only swaps, or else moves some vertex along two edges to a third vertex. Each case has
/// its own search, since each says much about the rest of the pairing.
fn connected_pairing<W: Width>(graph: &Graph, context: &Context) -> Result<Option<Vec<usize>>, Stopped> {
    let orbits = orbits_fixing(graph, &[], context)?;
    let mut start = Partition::<W>::new(graph, |v| orbits[v] as u64);
    let _ = start.refine(graph, |_| Ok(()));
    if start.open().len() < graph.vertex_count() {
        return Ok(None);
    }
    let mut search = Search { graph, context, only_swaps: true, chosen: Vec::new(), images: Vec::new() };
    if search.extend(&start, &start)? {
        return Ok(Some(search.images));
    }
    search.only_swaps = false;
    for u in (0..graph.vertex_count()).filter(|&u| orbits[u] == u) {
        let onwards = |search: &mut Search, from: &Partition<W>, to: &Partition<W>, v: usize| {
            search.branch(
                from,
                to,
                v,
                |w| w != u && graph.has_edge(v, w),
                |search, from, to, _| search.extend(from, to),
            )
        };
        if search.branch(&start, &start, u, |v| graph.has_edge(u, v), onwards)? {
            return Ok(Some(search.images));
        }
    }
    Ok(None)
}

/// The lowest vertex of each vertex's orbit, under the automorphisms that fix all of `fixed`.
fn orbits_fixing(graph: &Graph, fixed: &[usize], context: &Context) -> Result<Vec<usize>, Stopped> {
    let fixed = VertexSet::of(graph, fixed.iter().copied());
    super::orbits(graph, |v| if fixed.contains(v) { v as u64 + 1 } else { 0 }, context)
}

struct Search<'a> {
    graph: &'a Graph,
    context: &'a Context<'a>,
    only_swaps: bool,
    /// The vertices whose images have been chosen, and those images.
    chosen: Vec<usize>,
    /// The last permutation that was tried.
    images: Vec<usize>,
}

impl Search<'_> {
    /// Whether some pairing maps each cell of `from` onto the cell of `to` at the same place.
    fn extend<W: Width>(&mut self, from: &Partition<W>, to: &Partition<W>) -> Result<bool, Stopped> {
        let extend = |search: &mut Self, from: &Partition<W>, to: &Partition<W>, _| search.extend(from, to);
        let mut forced = None;
        for cell in from.cells() {
            let (v, image) = (from.member(cell), to.member(cell));
            // A cell of swapped vertices that is mapped onto itself cannot be odd. As the partition
            // is equitable, a cell has no edge if one member has no neighbour in it.
            if from.size(cell) % 2 == 1
                && from.members(cell).all(|u| to.cell_of(u) == cell && self.must_swap(v, u))
            {
                return Ok(false);
            }
            if from.size(cell) == 1 && self.must_swap(v, image) {
                if from.cell_of(image) != to.cell_of(v) {
                    return Ok(false);
                }
                forced = forced.or(from.open().contains(image).then_some((image, v)));
            }
        }
        match (forced, from.target().map(|cell| from.member(cell))) {
            (Some((v, back)), _) => self.branch(from, to, v, |image| image == back, extend),
            (None, Some(v)) => self.branch(from, to, v, |image| image != v, extend),
            (None, None) => {
                let (from, to) = (from.order(), to.order());
                self.images = super::images(&from, &to);
                Ok(self.graph.induced_by(&from) == self.graph.induced_by(&to))
            }
        }
    }

    fn must_swap(&self, v: usize, image: usize) -> bool {
        self.only_swaps || !self.graph.has_edge(v, image)
    }

    /// Whether `then` succeeds for some allowed image of `v`.
    ///
    /// Conjugating a pairing by an automorphism gives a pairing. So among the images that are alike
    /// while `v` and all earlier choices stay fixed, one stands for all.
    fn branch<W: Width>(
        &mut self,
        from: &Partition<W>,
        to: &Partition<W>,
        v: usize,
        allowed: impl Fn(usize) -> bool,
        then: impl Fn(&mut Self, &Partition<W>, &Partition<W>, usize) -> Result<bool, Stopped>,
    ) -> Result<bool, Stopped> {
        let mut images: Vec<usize> = to.members(from.cell_of(v)).filter(|&image| allowed(image)).collect();
        let mut orbits = Vec::new();
        self.chosen.push(v);
        while let Some(image) = images.pop() {
            self.context.check()?;
            let Some((from, to)) = self.map(from, to, v, image) else { continue };
            self.chosen.push(image);
            if then(self, &from, &to, image)? {
                return Ok(true);
            }
            self.chosen.pop();
            if !images.is_empty() && orbits.is_empty() {
                orbits = orbits_fixing(self.graph, &self.chosen, self.context)?;
            }
            images.retain(|&other| orbits[other] != orbits[image]);
        }
        self.chosen.pop();
        Ok(false)
    }

    /// Both partitions refined after `v` is mapped to `image`, if they stay alike.
    fn map<W: Width>(
        &self,
        from: &Partition<W>,
        to: &Partition<W>,
        v: usize,
        image: usize,
    ) -> Option<(Partition<W>, Partition<W>)> {
        let (mut from, mut to) = (from.clone(), to.clone());
        from.single_out(v);
        to.single_out(image);
        let mut trace = Vec::new();
        let record = |word| {
            trace.push(word);
            Ok(())
        };
        from.refine(self.graph, record).ok()?;
        let mut expected = trace.into_iter();
        to.refine(self.graph, |word| if expected.next() == Some(word) { Ok(()) } else { Err(Abandoned) })
            .ok()?;
        expected.next().is_none().then_some((from, to))
    }
}
