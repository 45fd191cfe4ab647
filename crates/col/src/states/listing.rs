//! Every legal state with a given number of tokens, by ascending code.

use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};
use wintable_graph::Graph;

use super::{OpenSets, Tokens};

/// A depth-first search that places the tokens from the highest vertex down.
pub(super) struct Listing {
    graph: Graph,
    stack: Vec<Partial>,
}

/// The tokens that are still to be placed, all below the last one.
#[derive(Clone)]
struct Partial {
    last: Option<(usize, Player)>,
    /// For each player, the vertices that they may take.
    open: OpenSets,
    missing: [usize; 2],
    /// The next token to try: twice its vertex, plus 1 for P2.
    next: usize,
}

impl Listing {
    pub fn new(graph: Graph, open_sets: &OpenSets, count: usize) -> Self {
        let open = open_sets.clone();
        let start = Partial { last: None, open, missing: [count.div_ceil(2), count / 2], next: 0 };
        Self { graph, stack: vec![start] }
    }

    /// Proving that there is no next state can take very long.
    pub fn next(&mut self, context: &Context) -> Result<Option<Tokens>, Stopped> {
        loop {
            context.check()?;
            let Some(top) = self.stack.last_mut() else { return Ok(None) };
            if top.missing == [0, 0] {
                let tokens = Tokens::new(self.stack.iter().filter_map(|partial| partial.last));
                self.stack.pop();
                return Ok(Some(tokens));
            }
            match top.next_child(&self.graph) {
                Some(child) => self.stack.push(child),
                None => drop(self.stack.pop()),
            }
        }
    }
}

impl Partial {
    fn next_child(&mut self, graph: &Graph) -> Option<Self> {
        while self.next / 2 < self.last.map_or(graph.vertex_count(), |(v, _)| v) {
            let (v, side) = (self.next / 2, self.next % 2);
            self.next += 1;
            if self.missing[side] == 0 || !self.open[side].contains(v) {
                continue;
            }
            let mut child = Self { last: Some((v, Player::after_moves(side))), next: 0, ..self.clone() };
            child.missing[side] -= 1;
            child.open[side].subtract(graph.row(v));
            child.open.iter_mut().for_each(|set| set.keep_below(v));
            if child.may_be_completed(graph) {
                return Some(child);
            }
        }
        None
    }

    /// Each token needs a vertex of its own, and each player's tokens are an independent set.
    fn may_be_completed(&self, graph: &Graph) -> bool {
        let ([p1, p2], [p1_missing, p2_missing]) = (&self.open, self.missing);
        p1.len() + p2.len() - p1.count_in(p2.words()) >= p1_missing + p2_missing
            && p1.may_hold_independent(graph, p1_missing)
            && p2.may_hold_independent(graph, p2_missing)
    }
}
