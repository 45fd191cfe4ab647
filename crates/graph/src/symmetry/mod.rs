//! Isomorphism and automorphisms: canonical forms, the size of the group, and pairings.

mod lanes;
mod orbits;
mod pairing;
mod partition;
mod pieces;
mod search;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
pub use pairing::{has_pairing, pairing, pairing_onto};
use wintable_base::workers::{Context, Stopped};

use self::partition::Vertices;
use crate::Graph;

/// What one search finds out about a graph.
#[derive(Clone, Debug)]
pub struct Symmetry {
    /// The graph renumbered so that isomorphic graphs become equal. It is the same in every release.
    pub form: Graph,
    pub automorphisms: BigUint,
    /// The vertices in the order of `form`.
    order: Vertices,
}

impl Symmetry {
    pub fn of(graph: &Graph, context: &Context) -> Result<Self, Stopped> {
        Self::of_coloured(graph, |_| 0, context)
    }

    /// The same for isomorphisms that keep each vertex's colour. The form has the colours ascending.
    pub fn of_coloured(
        graph: &Graph,
        colour: impl Fn(usize) -> u64,
        context: &Context,
    ) -> Result<Self, Stopped> {
        let n = graph.vertex_count();
        // The complement has the same symmetries, and fewer edges are quicker to count.
        let dense = 4 * graph.edge_count() > n * n;
        let complement = dense.then(|| graph.complement());
        let search::Labelling { mut form, automorphisms, order, .. } =
            search::label(complement.as_ref().unwrap_or(graph), colour, context)?;
        if dense {
            form.take_complement();
        }
        Ok(Self { form, automorphisms, order })
    }
}

/// The lowest vertex of each vertex's orbit, under the automorphisms that keep the colours.
pub fn orbits(
    graph: &Graph,
    colour: impl Fn(usize) -> u64,
    context: &Context,
) -> Result<Vec<usize>, Stopped> {
    let mut orbits = search::label(graph, colour, context)?.orbits;
    Ok((0..graph.vertex_count()).map(|v| orbits.lowest(v)).collect())
}

/// Each vertex's image under an automorphism that keeps the colours and takes `from` to `to`. The two
/// must be in one of the [`orbits`].
pub fn automorphism(
    graph: &Graph,
    colour: impl Fn(usize) -> u64,
    [from, to]: [usize; 2],
    context: &Context,
) -> Result<Vec<usize>, Stopped> {
    let order = |marked: usize| search::label(graph, |v| 2 * colour(v) + u64::from(v == marked), context);
    Ok(images(&order(from)?.order, &order(to)?.order))
}

/// The permutation that takes each vertex of `from` to the one at the same place in `to`.
fn images(from: &[u16], to: &[u16]) -> Vec<usize> {
    let mut images = vec![0; from.len()];
    from.iter().zip(to).for_each(|(&v, &image)| images[usize::from(v)] = image.into());
    images
}
