//! The search of `minimax:D` and `negamax:D` with pruning. It changes no score and no move.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use wintable_base::workers::{Context, Stopped};

use super::Heuristic;
use super::tally::{Node, Tally, WIN, cells, for_p1};
use super::threats::Masks;
use crate::{BitLayout, Board, Size};

/// With entries of 32 bytes, the table fits into a worker's scratch space.
const MAX_TABLE_BITS: usize = 14;

/// Bounds on the score of one position. Within a search a position always has the same depth left.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u128,
    low: i64,
    high: i64,
}

/// Looks at a move and `depth` more from one board.
pub struct Search<'a> {
    board: Board,
    depth: usize,
    root: Node,
    tally: Tally,
    table: Vec<Entry>,
    context: &'a Context<'a>,
    nodes: u64,
}

impl<'a> Search<'a> {
    pub fn new(board: &Board, heuristic: Heuristic, depth: usize, context: &'a Context<'a>) -> Self {
        let (tally, root) = Tally::new(heuristic, board);
        let table = vec![Entry::default(); 1 << depth.saturating_mul(2).min(MAX_TABLE_BITS)];
        Self { board: *board, depth, root, tally, table, context, nodes: 0 }
    }

    /// A move that wins at once; otherwise the best, in the lowest column of equals.
    pub fn best_move(mut self) -> Result<Option<usize>, Stopped> {
        let Some(lowest) = self.board.valid_moves().next() else { return Ok(None) };
        if let Some(column) = self.board.winning_column() {
            return Ok(Some(column));
        }
        let (root, mut best, mut best_score) = (self.root, lowest, -WIN);
        for (gain, cell) in self.ordered(&root, self.tally.masks.playable(root.occupied())) {
            let column = cell as usize / self.board.size().stride();
            // A lower column takes over on a tie, so it has one point less to beat.
            let to_beat = best_score - i64::from(column < best);
            if to_beat < WIN {
                let score = self.try_move(&root, cell, gain, self.depth, to_beat, WIN)?;
                if score > to_beat {
                    (best, best_score) = (column, score);
                }
            }
        }
        Ok(Some(best))
    }

    /// For each valid move, its column and its score for P1.
    pub fn scores(mut self) -> Result<Vec<(usize, f64)>, Stopped> {
        let (board, root) = (self.board, self.root);
        let wins = self.tally.masks.threats(root.own, root.occupied());
        let score = |column| {
            let cell = board.size().bit(column, board.column_height(column)).ilog2();
            let score = match wins >> cell & 1 {
                1 => WIN,
                _ => self.try_move(&root, cell, self.tally.gain(root.mover, cell), self.depth, -WIN, WIN)?,
            };
            Ok((column, for_p1(root.mover, score)))
        };
        board.valid_moves().map(score).collect()
    }

    /// The score, for its maker, of a move that does not win at once.
    fn try_move(
        &mut self,
        node: &Node,
        cell: u32,
        gain: i64,
        depth: usize,
        alpha: i64,
        beta: i64,
    ) -> Result<i64, Stopped> {
        self.tally.add(node.mover, cell);
        let score = self.negamax(&node.after(cell, gain), depth, -beta, -alpha);
        self.tally.remove(node.mover, cell);
        Ok(-score?)
    }

    /// The mover's score if it lies strictly between `alpha` and `beta`. Otherwise a bound that shows
    /// on which side it lies, since a player above has something as good already.
    fn negamax(&mut self, node: &Node, depth: usize, alpha: i64, beta: i64) -> Result<i64, Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) {
            self.context.check()?;
        }
        let (masks, occupied) = (&self.tally.masks, node.occupied());
        let mut moves = masks.playable(occupied);
        if depth == 0 || moves == 0 {
            return Ok(self.tally.evaluate(node));
        }
        if moves & masks.threats(node.own, occupied) != 0 {
            return Ok(WIN);
        }
        if depth == 1 {
            return Ok(self.last_move(node, moves, beta));
        }
        // The reply is in view, so a move that lets it win has the lowest score there is.
        moves = Masks::safe_moves(moves, masks.threats(node.other, occupied));

        // A column of h tokens adds 2^h - 1 to fewer than 2^h, so no two boards share this sum.
        let key = node.own + occupied;
        let slot = FxBuildHasher.hash_one(key) as usize & (self.table.len() - 1);
        let known = Some(self.table[slot]).filter(|entry| entry.key == key);
        let mut entry = known.unwrap_or(Entry { key, low: -WIN, high: WIN });
        if entry.low >= beta || entry.low == entry.high {
            return Ok(entry.low);
        } else if entry.high <= alpha {
            return Ok(entry.high);
        }

        let mut best = -WIN;
        for (gain, cell) in self.ordered(node, moves) {
            best = best.max(self.try_move(node, cell, gain, depth - 1, alpha.max(best), beta)?);
            if best >= beta {
                break;
            }
        }
        if best > alpha {
            entry.low = best;
        }
        if best < beta {
            entry.high = best;
        }
        self.table[slot] = entry;
        Ok(best)
    }

    /// [`Search::negamax`] with one move left, which does not win.
    fn last_move(&self, node: &Node, moves: u128, beta: i64) -> i64 {
        let mut best = -WIN;
        for cell in cells(moves) {
            best = best.max(-self.tally.evaluate(&node.after(cell, self.tally.gain(node.mover, cell))));
            if best >= beta {
                break;
            }
        }
        best
    }

    /// The gain and the cell of each move, the largest gain first.
    fn ordered(&self, node: &Node, moves: u128) -> SmallVec<[(i64, u32); Size::MAX_WIDTH]> {
        let mut moves: SmallVec<_> =
            cells(moves).map(|cell| (self.tally.gain(node.mover, cell), cell)).collect();
        moves.sort_by_key(|&(gain, _)| Reverse(gain));
        moves
    }
}
