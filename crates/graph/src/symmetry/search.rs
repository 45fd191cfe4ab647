//! Canonical numbering by individualisation and refinement (McKay), with splitting into pieces.
//!
//! A node of the search is an equitable partition, and its children single out each vertex of one
//! cell. A leaf orders all vertices. The canonical leaf has the greatest trace and then the greatest
//! renumbered graph. Users store the result, so that definition is fixed; pruning is free to change.

use std::cmp::Ordering;
use std::collections::VecDeque;

use num_bigint::BigUint;
use wintable_base::workers::{Context, Stopped};

use super::orbits::Orbits;
use super::partition::{Abandoned, Partition, Vertices};
use super::pieces::{Settled, settle};
use crate::Graph;
use crate::vertex_set::Set;
use crate::width::{Width, narrowest};

/// How many automorphisms are kept to prune nodes that are yet to come.
const KEPT_AUTOMORPHISMS: usize = 128;

/// The canonical numbering of a coloured graph, and its automorphisms that keep the colours.
pub(super) struct Labelling {
    /// The vertices in canonical order, which is ascending by colour.
    pub order: Vertices,
    /// The graph renumbered in that order.
    pub form: Graph,
    pub automorphisms: BigUint,
    pub orbits: Orbits,
}

pub(super) fn label(
    graph: &Graph,
    colour: impl Fn(usize) -> u64,
    context: &Context,
) -> Result<Labelling, Stopped> {
    narrowest!(label_in(graph, &colour, context))
}

pub(super) fn label_in<W: Width>(
    graph: &Graph,
    colour: &dyn Fn(usize) -> u64,
    context: &Context,
) -> Result<Labelling, Stopped> {
    context.check()?;
    let (mut partition, mut orbits) = (Partition::<W>::new(graph, colour), Orbits::new(graph.vertex_count()));
    partition.refine_first(graph);
    if partition.has_only_twins(graph) {
        // The pieces would be single vertices, and every order of a cell gives the same graph. Most graphs end here.
        let mut automorphisms = BigUint::ONE;
        for v in partition.open().iter() {
            orbits.merge([(partition.member(partition.cell_of(v)), v)]);
        }
        for cell in partition.open_cells() {
            (2..=partition.size(cell)).for_each(|factor| automorphisms *= factor);
        }
        let order = partition.order();
        return Ok(Labelling { form: graph.induced_by(&order), order, automorphisms, orbits });
    }
    let (path, trace, found) = Default::default();
    let mut search = Search { graph, context, path, trace, best: None, found };
    search.visit(&mut partition, &mut orbits)?;
    let Leaf { order, form, automorphisms, .. } = search.best.expect("the first path is never cut");
    Ok(Labelling { order, form, automorphisms, orbits })
}

struct Search<'a> {
    graph: &'a Graph,
    context: &'a Context<'a>,
    /// The vertices singled out on the way to the current node.
    path: Vec<usize>,
    trace: Trace,
    best: Option<Leaf>,
    /// Recent automorphisms, each as its moved vertices with their images.
    found: VecDeque<Vec<(usize, usize)>>,
}

struct Leaf {
    path: Vec<usize>,
    order: Vertices,
    form: Graph,
    /// The size of the group of the highest finished node above this leaf.
    automorphisms: BigUint,
}

/// The greatest trace so far, and how much of it the current path has matched.
#[derive(Default)]
struct Trace {
    greatest: Vec<u64>,
    matched: usize,
    /// The current path has beaten the best leaf's.
    ahead: bool,
}

impl Trace {
    fn push(&mut self, word: u64) -> Result<(), Abandoned> {
        match Some(&word).cmp(&self.greatest.get(self.matched)) {
            Ordering::Less => return Err(Abandoned),
            Ordering::Equal => {}
            Ordering::Greater => {
                self.greatest.truncate(self.matched);
                self.greatest.push(word);
                self.ahead = true;
            }
        }
        self.matched += 1;
        Ok(())
    }
}

/// Where the search goes on after a node.
enum Next {
    Sibling,
    /// An automorphism maps a finished child of the node at this depth to its current child.
    Depth(usize),
}

impl Search<'_> {
    /// Searches below a node, and adds what it learns of the node's group to the parent's orbits.
    fn visit<W: Width>(
        &mut self,
        partition: &mut Partition<W>,
        parent_orbits: &mut Orbits,
    ) -> Result<Next, Stopped> {
        self.context.check()?;
        let Some(settled) = self.simplify(partition, parent_orbits)? else {
            return Ok(Next::Sibling);
        };
        let Some(cell) = partition.target() else {
            return Ok(self.leaf(partition.order(), settled));
        };
        let keeps_cells =
            |pairs: &&Vec<_>| pairs.iter().all(|&(u, v)| partition.cell_of(u) == partition.cell_of(v));
        let mut orbits = Orbits::new(self.graph.vertex_count());
        orbits.merge(self.found.iter().filter(keeps_cells).flatten().copied());

        let (depth, matched) = (self.path.len(), self.trace.matched);
        let children = Set::<W>::of(self.graph, partition.members(cell));
        for v in children.iter() {
            if orbits.lowest(v) != v {
                continue;
            }
            let mut child = partition.clone();
            child.single_out(v);
            self.trace.matched = matched;
            self.path.push(v);
            let next = self.visit(&mut child, &mut orbits)?;
            self.path.pop();
            match next {
                Next::Sibling => {}
                Next::Depth(fork) if fork < depth => return Ok(next),
                Next::Depth(_) => orbits.merge(self.found.back().into_iter().flatten().copied()),
            }
        }
        parent_orbits.merge(orbits.pairs());

        // Every child that is equivalent to the best leaf's came after it, and was merged with it.
        // So this orbit is complete, and the group's size is the orbit's times the stabiliser's.
        if let Some(best) = self.best.as_mut().filter(|best| best.path.starts_with(&self.path)) {
            let orbit = orbits.lowest(best.path[depth]);
            best.automorphisms *= settled * children.iter().filter(|&v| orbits.lowest(v) == orbit).count();
        }
        Ok(Next::Sibling)
    }

    /// Cuts cells as far as is possible without a choice. Gives the size of the group of the pieces
    /// that were settled, or nothing once the trace shows that the canonical leaf is elsewhere.
    fn simplify<W: Width>(
        &mut self,
        partition: &mut Partition<W>,
        orbits: &mut Orbits,
    ) -> Result<Option<BigUint>, Stopped> {
        let mut automorphisms = BigUint::ONE;
        let mut may_count_cliques = self.path.is_empty();
        loop {
            if partition.refine(self.graph, |word| self.note(word)).is_err() {
                return Ok(None);
            }
            if partition.open().first().is_none() {
                return Ok(Some(automorphisms));
            }
            let residue = partition.residue(self.graph);
            if let Some(Settled { trace, group }) = settle(&residue, partition, orbits, self.context)? {
                if trace.iter().try_for_each(|&word| self.note(word)).is_err() {
                    return Ok(None);
                }
                automorphisms *= group;
            } else if std::mem::take(&mut may_count_cliques) {
                let cliques = small_cliques::<W>(&residue, self.context)?;
                partition.split_all(|v| cliques[v]);
            } else {
                return Ok(Some(automorphisms));
            }
        }
    }

    /// Adds a word to the trace. What the root would add is left out, since all leaves have it.
    fn note(&mut self, word: u64) -> Result<(), Abandoned> {
        if self.path.is_empty() { Ok(()) } else { self.trace.push(word) }
    }

    fn leaf(&mut self, order: Vertices, automorphisms: BigUint) -> Next {
        if self.trace.matched < self.trace.greatest.len() {
            return Next::Sibling;
        }
        let form = self.graph.induced_by(&order);
        let ahead = std::mem::take(&mut self.trace.ahead);
        if let Some(best) = self.best.as_ref().filter(|_| !ahead) {
            match form.words().cmp(best.form.words()) {
                Ordering::Less => return Next::Sibling,
                Ordering::Equal => {
                    if self.found.len() == KEPT_AUTOMORPHISMS {
                        self.found.pop_front();
                    }
                    let moved = best.order.iter().copied().zip(order).filter(|(u, v)| u != v);
                    self.found.push_back(moved.map(|(u, v)| (u.into(), v.into())).collect());
                    return Next::Depth(best.path.iter().zip(&self.path).take_while(|(u, v)| u == v).count());
                }
                Ordering::Greater => {}
            }
        }
        self.best = Some(Leaf { path: self.path.clone(), order, form, automorphisms });
        Next::Sibling
    }
}

/// For each vertex, a number made of the triangles and 4-cliques that it lies in. It tells apart the
/// vertices of most strongly regular graphs, where counting neighbours cannot.
fn small_cliques<W: Width>(graph: &Graph, context: &Context) -> Result<Vec<u64>, Stopped> {
    let mut cliques = vec![0; graph.vertex_count()];
    for u in 0..graph.vertex_count() {
        context.check()?;
        let around = Set::<W>::neighbours(graph, u);
        for v in around.iter().take_while(|&v| v < u) {
            let mut common = around.clone();
            common.keep(W::row(graph, v));
            for w in common.iter().take_while(|&w| w < v) {
                let weight = (1 << 32) + common.count_in(W::row(graph, w)) as u64;
                [u, v, w].into_iter().for_each(|corner| cliques[corner] += weight);
            }
        }
    }
    Ok(cliques)
}
