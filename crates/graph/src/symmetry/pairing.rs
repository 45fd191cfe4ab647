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
    pairing_onto(graph, |_| [false; 2], context)
}

/// Whether a vertex is in the set that is to be mapped, and whether it is in that set's image.
type Sides = [bool; 2];

/// The same for a pairing that maps one set onto another. `sides` says which of the two a vertex is in.
pub fn pairing_onto(
    graph: &Graph,
    sides: impl Fn(usize) -> Sides,
    context: &Context,
) -> Result<Option<Vec<usize>>, Stopped> {
    if narrowest!(has_lone_vertex(graph)) {
        return Ok(None);
    }
    // A pairing moves a component elsewhere only by swapping it with a copy that has the sides exchanged.
    // If one of two such copies has a pairing of its own, its inverse serves the other, so swapping them
    // loses nothing. Copies thus cancel in twos, and each component that is left needs a pairing of its own.
    let mut images = vec![0; graph.vertex_count()];
    let mut unmatched = HashMap::<Component, Vec<Vec<usize>>>::new();
    for component in VertexSet::all(graph).components(graph) {
        let (own, order) = Component::of(graph, &component, &sides, context)?;
        let exchanged = match own.sides.iter().all(|[from, to]| from == to) {
            true => None,
            false => Some(Component::of(graph, &component, &|v| [sides(v)[1], sides(v)[0]], context)?),
        };
        let (wanted, places) = exchanged.as_ref().map_or((&own, &order), |(form, order)| (form, order));
        match unmatched.get_mut(wanted).and_then(Vec::pop) {
            Some(copy) => copy.into_iter().zip(places).for_each(|(u, &v)| (images[u], images[v]) = (v, u)),
            None => unmatched.entry(own).or_default().push(order),
        }
    }
    let mut unmatched = Vec::from_iter(unmatched.into_iter().filter(|(_, copies)| !copies.is_empty()));
    unmatched.sort_by_key(|(_, copies)| (copies[0].len(), copies[0][0]));
    for (Component { form, sides }, copies) in unmatched {
        let Some(inner) = narrowest!(connected_pairing(&form, &sides, context))? else { return Ok(None) };
        for order in copies {
            order.iter().zip(&inner).for_each(|(&v, &image)| images[v] = order[image]);
        }
    }
    Ok(Some(images))
}

/// A component with the sides of its vertices, renumbered so that copies are equal.
#[derive(PartialEq, Eq, Hash)]
struct Component {
    form: Graph,
    sides: Vec<Sides>,
}

impl Component {
    /// Also gives the graph's vertices in the order of the form.
    fn of(
        graph: &Graph,
        component: &VertexSet,
        sides: &dyn Fn(usize) -> Sides,
        context: &Context,
    ) -> Result<(Self, Vec<usize>), Stopped> {
        let vertices: Vec<usize> = component.iter().collect();
        let Symmetry { form, order, .. } =
            Symmetry::of_coloured(&component.subgraph(graph), |v| colour(sides(vertices[v])), context)?;
        let order: Vec<usize> = order.into_iter().map(|index| vertices[usize::from(index)]).collect();
        Ok((Self { form, sides: order.iter().map(|&v| sides(v)).collect() }, order))
    }
}

/// A number below 4.
fn colour([from, to]: Sides) -> u64 {
    2 * u64::from(from) + u64::from(to)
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
fn connected_pairing<W: Width>(
    graph: &Graph,
    sides: &[Sides],
    context: &Context,
) -> Result<Option<Vec<usize>>, Stopped> {
    let (n, orbits) = (graph.vertex_count(), super::orbits(graph, |_| 0, context)?);
    // No vertex leaves its orbit, so each orbit must have as many vertices of one set as of the other.
    let mut surplus = vec![0; n];
    (0..n).for_each(|v| surplus[orbits[v]] += i32::from(sides[v][0]) - i32::from(sides[v][1]));
    if surplus.iter().any(|&surplus| surplus != 0) {
        return Ok(None);
    }
    let start =
        |side: usize| Partition::<W>::new(graph, |v| 2 * orbits[v] as u64 + u64::from(sides[v][side]));
    let Some((from, to)) = refined_alike(graph, start(0), start(1)) else { return Ok(None) };
    if from.cells().any(|cell| from.size(cell) == 1 && from.member(cell) == to.member(cell)) {
        return Ok(None);
    }
    let mut search =
        Search { graph, sides, context, only_swaps: true, chosen: Vec::new(), images: Vec::new() };
    if search.extend(&from, &to)? {
        return Ok(Some(search.images));
    }
    search.only_swaps = false;
    let orbits = search.orbits()?;
    for u in (0..n).filter(|&u| orbits[u] == u) {
        let onwards = |search: &mut Search, from: &Partition<W>, to: &Partition<W>, v: usize| {
            search.branch(
                from,
                to,
                v,
                |w| w != u && graph.has_edge(v, w),
                |search, from, to, _| search.extend(from, to),
            )
        };
        if search.branch(&from, &to, u, |v| graph.has_edge(u, v), onwards)? {
            return Ok(Some(search.images));
        }
    }
    Ok(None)
}

/// Two partitions whose cells have the same sizes, both refined, if they stay alike.
fn refined_alike<W: Width>(
    graph: &Graph,
    mut from: Partition<W>,
    mut to: Partition<W>,
) -> Option<(Partition<W>, Partition<W>)> {
    let mut trace = Vec::new();
    let record = |word| {
        trace.push(word);
        Ok(())
    };
    from.refine(graph, record).ok()?;
    let mut expected = trace.into_iter();
    to.refine(graph, |word| if expected.next() == Some(word) { Ok(()) } else { Err(Abandoned) }).ok()?;
    expected.next().is_none().then_some((from, to))
}

struct Search<'a> {
    graph: &'a Graph,
    sides: &'a [Sides],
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

    /// The lowest vertex of each vertex's orbit, under the automorphisms that keep the sides and fix all
    /// that is chosen.
    fn orbits(&self) -> Result<Vec<usize>, Stopped> {
        let fixed = VertexSet::of(self.graph, self.chosen.iter().copied());
        let colour = |v| if fixed.contains(v) { v as u64 + 4 } else { colour(self.sides[v]) };
        super::orbits(self.graph, colour, self.context)
    }

    fn must_swap(&self, v: usize, image: usize) -> bool {
        self.only_swaps || !self.graph.has_edge(v, image)
    }

    /// Whether `then` succeeds for some allowed image of `v`.
    ///
    /// Conjugating a pairing by an automorphism that keeps the sides gives a pairing. So among the images that
    /// are alike while `v` and all earlier choices stay fixed, one stands for all.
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
                orbits = self.orbits()?;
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
        refined_alike(self.graph, from, to)
    }
}
