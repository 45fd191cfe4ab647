//! What is done to a position before a long search, the same for solving, proving and dividing it.
//!
//! The position is split into its components, and each becomes a graph of its own with new vertex
//! numbers. So it fits in the narrowest sets, and the user's numbering does not matter. Every later
//! position of the game is a sum of positions within those components, so this is done only once.

pub mod numbering;
pub mod survey;

use wintable_graph::Graph;

use self::numbering::Numbering;
use self::survey::is_sparse;
use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::rules::layout::Layout;

/// The parts of `start`, each as a graph and the way back to the numbers of `graph`.
///
/// The first part is the largest component. The others are put together while they fit in one word.
/// A sparse part is numbered from end to end, which shows where it repeats itself.
pub fn parts<const W: usize>(graph: &Graph, start: View<W>) -> Vec<(Graph, Numbering)> {
    let board = &Box::new(Board::<W>::new(graph));
    let mut components: Vec<_> = board.components(start).collect();
    components.sort_by_key(|component| std::cmp::Reverse(component.len()));
    let mut groups: Vec<Bits<W>> = Vec::new();
    for component in components {
        match &mut groups[..] {
            [_, .., last] if last.len() + component.len() <= 64 => *last |= component,
            _ => groups.push(component),
        }
    }
    let part = |group: Bits<W>| {
        let mut vertices: Vec<_> = group.collect();
        if is_sparse(&graph.induced(&vertices)) {
            vertices = Layout::of(board, group).order;
        }
        debug_assert_eq!(Bits::from_iter(vertices.iter().copied()), group);
        (graph.induced(&vertices), Numbering::of(vertices))
    };
    groups.into_iter().map(part).collect()
}
