//! The values of components that do not branch, by their shape.
//!
//! Such a component is told by its length and the owners of its two ends, and every move leaves
//! two more of the kind. So the definition of a value fills a table of them all in quadratic time.

use std::sync::OnceLock;

use wintable_base::rule;
use wintable_base::workers::Context;
use wintable_graph::Graph;

use super::CHAINS;
use crate::solver::board::{Board, View};
use crate::solver::score::{Floor, Score};

/// Who may take a vertex: a bit for me and one for the other player.
type Owners = usize;
const MINE: Owners = 1;
const THEIRS: Owners = 2;
const SHARED: Owners = MINE | THEIRS;

/// The values of the chains of one length, by the owners of their ends. All between is shared.
type ByEnds = [[Score; 4]; 4];

/// How many of those are chains.
const KINDS: u64 = 9;

pub struct Chains(Vec<OnceLock<Box<ByEnds>>>);

impl Chains {
    pub fn new() -> Self {
        Self(vec![OnceLock::new(); Graph::MAX_VERTICES + 1])
    }

    /// The value of a component of three or more vertices, if it is a chain or a ring. Each chain
    /// that has to be worked out counts as a node.
    #[inline(always)]
    pub fn value<const W: usize>(&self, board: &Board<W>, view: View<W>, context: &Context) -> Option<Score> {
        debug_assert!(view.vertices().len() > 2);
        rule!(CHAINS, self.find(board, view, context))
    }

    #[inline(always)]
    fn find<const W: usize>(&self, board: &Board<W>, view: View<W>, context: &Context) -> Option<Score> {
        let private = view.vertices() - view.shared();
        if private.len() > 2 {
            return None;
        }
        let mut ends = [None; 2];
        for v in view.vertices() {
            match board.links(view, v).len() {
                1 => {
                    ends =
                        [Some(usize::from(view.mine.has(v)) + 2 * usize::from(view.theirs.has(v))), ends[0]]
                }
                2 if !private.has(v) => {}
                _ => return None,
            }
        }
        let length = view.vertices().len();
        Some(match ends {
            [Some(first), Some(last)] => self.row(length, context)[first][last],
            _ => {
                let after_mine = Floor::at(self.row(length - 1, context)[THEIRS][THEIRS]);
                Score::of_options(after_mine, after_mine)
            }
        })
    }

    fn row(&self, length: usize, context: &Context) -> &ByEnds {
        self.0[length].get().unwrap_or_else(|| {
            let mut rows = Vec::new();
            for row in &self.0[..=length] {
                rows.push(&**row.get_or_init(|| {
                    context.count_nodes(KINDS);
                    Box::new(next_row(&rows))
                }));
            }
            self.0[length].get().expect("the loop has filled it")
        })
    }
}

fn next_row(shorter: &[&ByEnds]) -> ByEnds {
    let length = shorter.len();
    // The best that I can move to.
    let best = |first: Owners, last: Owners| {
        let takeable = |&i: &usize| (i > 0 || first & MINE != 0) && (i + 1 < length || last & MINE != 0);
        let after = |i: usize| shorter[i][first][THEIRS] + shorter[length - 1 - i][THEIRS][last];
        (0..length).filter(takeable).fold(Floor::UNKNOWN, |best, i| best.and(Floor::at(after(i))))
    };
    let options: [[Floor; 4]; 4] = std::array::from_fn(|first| std::array::from_fn(|last| best(first, last)));
    let swap = |owners: Owners| [0, THEIRS, MINE, SHARED][owners];
    std::array::from_fn(|a| {
        std::array::from_fn(|b| Score::of_options(options[a][b], options[swap(a)][swap(b)]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::score::HALF;

    /// The lower bound counts on this for paths of any length.
    #[test]
    fn each_private_end_of_a_chain_is_worth_a_half() {
        let (chains, ends) = (Chains::new(), [(MINE, HALF), (THEIRS, -HALF), (SHARED, 0)]);
        for length in 2..=Graph::MAX_VERTICES {
            for ((first, a), (last, b)) in ends.into_iter().flat_map(|end| ends.map(|other| (end, other))) {
                assert_eq!(
                    chains.row(length, &Context::alone())[first][last],
                    Score::number(a + b),
                    "{length}"
                );
            }
        }
    }
}
