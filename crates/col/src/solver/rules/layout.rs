//! A sparse graph laid out from end to end, which shows where it is narrow and where it repeats.

use std::ops::Range;

use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};

/// An order of a graph's vertices, and runs of it that may have few edges to the rest.
#[derive(Default)]
pub struct Layout {
    pub order: Vec<usize>,
    pub runs: Vec<Range<usize>>,
}

impl Layout {
    /// Starts at a far end of each component, and always takes the vertex that leaves the fewest
    /// edges open. Where the rest falls apart, the smaller branches come first. Only ties that
    /// this leaves go by number, so a graph that repeats itself gets an order that does.
    pub fn of<const W: usize>(board: &Board<W>, vertices: Bits<W>) -> Self {
        let (mut layout, mut placed, mut places) = (Self::default(), Bits::<W>::EMPTY, vec![0; 64 * W]);
        let mut pending = branches(board, vertices);
        while let Some(rest) = pending.pop() {
            let cost = |&v: &usize| {
                let (back, ahead) = (board.neighbours(v) & placed, board.neighbours(v) & rest);
                (ahead.len() as isize - back.len() as isize, back.map(|u| places[u]).min())
            };
            let next = rest.filter(|&v| board.neighbours(v).meets(placed)).min_by_key(cost);
            let v = next.or_else(|| farthest(board, rest, farthest(board, rest, rest.first()?)?));
            let v = v.expect("no branch is empty");
            let (start, branches) = (layout.order.len(), branches(board, rest - Bits::one(v)));
            layout.runs.push(start..start + rest.len());
            // The vertex with just its smaller branches.
            let mut end = start + rest.len();
            for branch in branches.iter().take(branches.len().saturating_sub(1)) {
                end -= branch.len();
                layout.runs.push(start..end);
            }
            places[v] = start;
            placed |= Bits::one(v);
            layout.order.push(v);
            pending.extend(branches);
        }
        layout
    }
}

/// The components of the graph on `vertices`, the largest first.
fn branches<const W: usize>(board: &Board<W>, vertices: Bits<W>) -> Vec<Bits<W>> {
    let mut branches: Vec<_> = board.components(View { mine: vertices, theirs: Bits::EMPTY }).collect();
    branches.sort_by_key(|branch| std::cmp::Reverse(branch.len()));
    branches
}

/// Of the vertices that are farthest from `start` within `among`, one with the fewest neighbours.
fn farthest<const W: usize>(board: &Board<W>, among: Bits<W>, start: usize) -> Option<usize> {
    let (mut frontier, mut unseen) = (Bits::one(start), among - Bits::one(start));
    while let next = board.beside(frontier)[0] & unseen
        && !next.is_empty()
    {
        (frontier, unseen) = (next, unseen - next);
    }
    frontier.min_by_key(|&v| board.neighbours(v).len())
}
