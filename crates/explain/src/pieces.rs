//! The search for pieces that add up to a win, with the loser to move.
//!
//! I am never better off for giving up vertices, or for letting them ignore edges. So if the pieces that this
//! leaves add up to a win, I win the position.

use std::cmp::Ordering;
use std::collections::HashMap;

use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};
use wintable_col::Value;
use wintable_col::solver::Solver;
use wintable_graph::vertex_set::VertexSet;

use crate::board::Board;
use crate::reason::{Piece, Reason, total};

/// The most vertices of a position that is solved just to look for a short reason.
pub const QUICKLY_SOLVED: usize = 24;
/// The most vertices of a piece that is cut out. A patient reader can work out its value.
const LARGEST_CUT: usize = 8;
/// The same for a piece that is the whole position. The value of a larger one is no reason, but search.
const LARGEST_WHOLE: usize = 5;
const MOST_GIVEN_UP: usize = 4;

/// A reason, and how much it asks of a reader. A line of moves costs 2.
pub struct Priced {
    pub reason: Reason,
    pub price: usize,
}

/// Keeps the cheaper, or the earlier of equals.
pub fn keep_cheaper<T>(best: &mut Option<T>, found: Option<T>, price: impl Fn(&T) -> usize) {
    *best = best.take().into_iter().chain(found).min_by_key(price);
}

/// Answers small questions, and counts the effort in about microseconds. Unlike a clock, that count is the
/// same in every run.
pub struct Valuer<'a> {
    solver: &'a Solver,
    pub context: Context<'a>,
    values: HashMap<Vec<u64>, Value>,
    charged: u64,
}

impl<'a> Valuer<'a> {
    pub fn new(solver: &'a Solver, context: &'a Context) -> Self {
        Self { solver, context: context.on_one_thread(), values: HashMap::new(), charged: 0 }
    }

    pub fn effort(&self) -> u64 {
        self.charged + self.context.nodes() / 2
    }

    /// Counts one look at all of `board`.
    pub fn charge(&mut self, board: &Board) -> Result<(), Stopped> {
        self.charged += 4 + board.live().len() as u64 * board.mine.words().len() as u64 / 2;
        self.context.check()
    }

    /// Whether I win, with the loser to move.
    pub fn wins(&mut self, board: &Board) -> Result<bool, Stopped> {
        self.charge(board)?;
        let live = Vec::from_iter(board.live().iter());
        let graph = board.graph.induced(&live);
        Ok(self.solver.winner(&board.position_on(&graph, &live, board.loser()), &self.context)?
            == board.winner)
    }

    fn value(&mut self, board: &Board, piece: &VertexSet) -> Result<Value, Stopped> {
        let part = board.only(piece);
        let key = [part.mine.words(), part.theirs.words(), &[board.winner as u64]].concat();
        self.charged += 1;
        if let Some(value) = self.values.get(&key) {
            return Ok(value.clone());
        }
        self.charge(&part)?;
        let vertices = Vec::from_iter(piece.iter());
        let graph = board.graph.induced(&vertices);
        let value = self.solver.value(&part.position_on(&graph, &vertices, Player::P1), &self.context)?;
        self.values.insert(key, value.clone());
        Ok(value)
    }

    /// The pieces that the position falls into by itself. One piece is a reason only if `may_be_whole`.
    pub fn natural_pieces(&mut self, board: &Board, may_be_whole: bool) -> Result<Option<Priced>, Stopped> {
        let (parts, live) = (board.parts(), board.live().len());
        let is_plain = |part: &VertexSet| match part.len() {
            1 => true,
            size if size == live => may_be_whole && (size <= LARGEST_WHOLE || is_chain(board, part)),
            size => size <= LARGEST_CUT || is_chain(board, part) || size <= QUICKLY_SOLVED.min(2 * live / 3),
        };
        if parts.iter().all(is_plain) { self.sum(board, &[], &parts) } else { Ok(None) }
    }

    /// The cheapest pieces among those that give up fewest vertices. I must win `board`.
    pub fn cut_pieces(&mut self, board: &Board, until: u64) -> Result<Option<Priced>, Stopped> {
        let (mut choices, mut best) = (vec![Vec::new()], self.divide(board, &[])?);
        let mut spare = Vec::from_iter(board.mine.iter());
        for count in 1..=MOST_GIVEN_UP {
            let mut longer = Vec::new();
            for given_up in std::mem::take(&mut choices) {
                let before = board.giving_up(&given_up);
                let cuts = |&&v: &&usize| Some(&v) > given_up.last() && before.mine.meets(board.graph.row(v));
                for &v in spare.iter().filter(cuts) {
                    let given_up = [&given_up[..], &[v]].concat();
                    if self.effort() > until {
                        return Ok(best);
                    } else if self.wins(&board.giving_up(&given_up))? {
                        keep_cheaper(&mut best, self.divide(board, &given_up)?, |found| found.price);
                        longer.push(given_up);
                    }
                }
            }
            if best.is_some() {
                break;
            } else if count == 1 {
                spare = longer.concat();
            }
            choices = longer;
        }
        Ok(best)
    }

    /// Starts from the smallest pieces that no edge of mine joins. While those lose, it joins the two for which
    /// their edges gain me most.
    fn divide(&mut self, whole: &Board, given_up: &[usize]) -> Result<Option<Priced>, Stopped> {
        let board = &whole.giving_up(given_up);
        let mut parts = Vec::from_iter(board.mine.components(board.graph));
        if parts.iter().any(|part| part.len() > LARGEST_CUT) {
            return Ok(None);
        }
        parts.extend(board.theirs.iter().filter(|&v| !board.is_shared(v)).map(|v| board.set(&[v])));
        while parts.len() > 1 {
            if let Some(found) = self.sum(board, given_up, &parts)? {
                return Ok(Some(found));
            }
            let mut best: Option<(Value, [usize; 2], VertexSet)> = None;
            for (a, b) in (0..parts.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
                let mut both = parts[a].clone();
                both.add(parts[b].words());
                if both.len() > LARGEST_CUT
                    || !parts[a].iter().any(|v| board.bound_to(v).meets(parts[b].words()))
                {
                    continue;
                }
                let gain = self.value(board, &both)?
                    + -self.value(board, &parts[a])?
                    + -self.value(board, &parts[b])?;
                let gain = if board.winner == Player::P1 { gain } else { -gain };
                let is_better = |(most, _, joined): &(Value, _, VertexSet)| {
                    gain.partial_cmp(most)
                        .unwrap_or(Ordering::Equal)
                        .then(joined.len().cmp(&both.len()))
                        .is_gt()
                };
                if best.as_ref().is_none_or(is_better) {
                    best = Some((gain, [a, b], both));
                }
            }
            let Some((_, [a, b], both)) = best else { break };
            parts[a] = both;
            parts.remove(b);
        }
        Ok(None)
    }

    /// These parts as a reason, if they add up to a win. `board` is without what is given up.
    fn sum(
        &mut self,
        board: &Board,
        given_up: &[usize],
        parts: &[VertexSet],
    ) -> Result<Option<Priced>, Stopped> {
        let mut pieces = Vec::new();
        for part in parts {
            pieces.push(Piece { vertices: part.iter().collect(), value: self.value(board, part)? });
        }
        if total(&pieces).winner(board.loser()) != board.winner {
            return Ok(None);
        }
        pieces.sort_by_key(|piece| piece.vertices[0]);
        let effort = |part: &VertexSet| match part.len() {
            size if is_chain(board, part) => (size - 1).min(4),
            size => (size * size / 4).min(20),
        };
        let efforts: usize = parts.iter().map(effort).sum();
        // Single vertices can be counted. All else needs the idea of a value.
        let price = if efforts == 0 { 1 } else { 8 + efforts };
        let price = price + 2 * given_up.len() + 3 * usize::from(ignores_edges(board, &pieces));
        Ok(Some(Priced { reason: Reason::Pieces { given_up: given_up.to_vec(), pieces }, price }))
    }
}

/// Whether `part` is a path or a ring that is shared but for a few vertices. Such values follow a simple rule.
fn is_chain(board: &Board, part: &VertexSet) -> bool {
    part.iter().all(|v| board.bound_to(v).count_in(part.words()) <= 2)
        && part.iter().filter(|&v| !board.is_shared(v)).count() <= 4
}

/// Whether an edge that matters joins two of the pieces.
pub fn ignores_edges(board: &Board, pieces: &[Piece]) -> bool {
    let leaves = |piece: &Piece| {
        piece
            .vertices
            .iter()
            .any(|&v| board.bound_to(v).iter().any(|u| piece.vertices.binary_search(&u).is_err()))
    };
    pieces.iter().any(leaves)
}
