//! Numbers the independent pieces of a partition one by one, in place of searching their product.
//!
//! This one rule covers components, twins, the branches of a tree, and the complements of all these.

use std::ops::Range;

use num_bigint::BigUint;
use smallvec::SmallVec;
use wintable_base::workers::{Context, Stopped};

use super::orbits::Orbits;
use super::partition::{Partition, Vertices};
use super::search::label;
use crate::Graph;
use crate::vertex_set::Set;
use crate::width::Width;

/// What the settled pieces were.
pub(super) struct Settled {
    /// The description of each, in canonical order.
    pub trace: Words,
    /// The number of automorphisms that move nothing else.
    pub group: BigUint,
}

type Words = SmallVec<[u64; 32]>;

/// Its places in two lists that all pieces share.
struct Piece {
    /// Equal exactly for pieces that an automorphism can swap.
    description: Range<usize>,
    /// In canonical order.
    vertices: Range<usize>,
}

/// Gives each vertex in a small component of `residue` a cell of its own, if there is one.
///
/// A component with more than half of the graph stays in the caller's search, so that searches nest
/// only logarithmically deep.
pub(super) fn settle<W: Width>(
    residue: &Graph,
    partition: &mut Partition<W>,
    orbits: &mut Orbits,
    context: &Context,
) -> Result<Option<Settled>, Stopped> {
    let mut group = BigUint::ONE;
    let (mut pieces, mut descriptions, mut vertices) =
        (SmallVec::<[Piece; 16]>::new(), Words::new(), Vertices::new());
    let is_small = |component: &Set<W>| 2 * component.len() <= residue.vertex_count();
    for component in partition.open().components(residue).filter(is_small) {
        let (first_word, first_vertex) = (descriptions.len(), vertices.len());
        let cell = |v: u16| partition.cell_of(v.into()) as u64;
        descriptions.push(component.len() as u64);
        if component.len() == 1 {
            component.iter().for_each(|v| vertices.push(v as u16));
        } else {
            let members: Vertices = component.iter().map(|v| v as u16).collect();
            let inner = label(&residue.induced_by(&members), |index| cell(members[index]), context)?;
            group *= inner.automorphisms;
            orbits.merge(inner.orbits.pairs().map(|(u, v)| (members[u].into(), members[v].into())));
            descriptions.extend_from_slice(inner.form.words());
            inner.order.iter().for_each(|&index| vertices.push(members[usize::from(index)]));
        }
        vertices[first_vertex..].iter().for_each(|&v| descriptions.push(cell(v)));
        pieces.push(Piece {
            description: first_word..descriptions.len(),
            vertices: first_vertex..vertices.len(),
        });
    }
    if pieces.is_empty() {
        return Ok(None);
    }

    let description = |piece: &Piece| &descriptions[piece.description.clone()];
    let vertices = |piece: &Piece| vertices[piece.vertices.clone()].iter().map(|&v| usize::from(v));
    pieces.sort_by_key(description);
    for alike in pieces.chunk_by(|a, b| description(a).iter().eq(description(b))) {
        for (index, piece) in alike.iter().enumerate().skip(1) {
            group *= index + 1;
            orbits.merge(vertices(&alike[0]).zip(vertices(piece)));
        }
    }
    let (mut trace, mut rank, mut place) = (Words::new(), W::numbers(residue.vertex_count()), 0);
    for piece in &pieces {
        description(piece).iter().for_each(|&word| trace.push(word));
        for v in vertices(piece) {
            place += 1;
            rank[v] = place;
        }
    }
    partition.split_all(|v| rank[v].into());
    Ok(Some(Settled { trace, group }))
}
