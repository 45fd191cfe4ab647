//! Min-max and negamax as they are defined: every move is tried, to the full depth.

use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};

use super::tally::{Node, Tally, WIN, cells, for_p1};
use super::{Heuristic, sign};
use crate::board::has_four;
use crate::{BitLayout, Board, Size};

/// The two ways to write the same search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// P1 maximises and P2 minimises.
    Minimax,
    /// Each maximises the negative of the other's score.
    Negamax,
}

/// For each valid move, its column and its score for P1 when `depth` more moves are looked at.
pub fn scores(
    board: &Board,
    form: Form,
    heuristic: Heuristic,
    depth: usize,
    context: &Context,
) -> Result<Vec<(usize, f64)>, Stopped> {
    let (tally, root) = Tally::new(heuristic, board);
    let mut search = Plain { size: board.size(), tally, context };
    let score = |column| {
        let cell = board.size().bit(column, board.column_height(column)).ilog2();
        let score = search.trying(&root, cell, |search, child| match form {
            Form::Minimax => search.minimax(child, depth),
            Form::Negamax => Ok(sign(child.mover) * search.negamax(child, depth)?),
        })?;
        Ok((column, for_p1(Player::P1, score)))
    };
    board.valid_moves().map(score).collect()
}

/// A move that wins at once; otherwise the best of [`scores`] for the mover, the lowest of equals.
pub fn pick(board: &Board, scores: &[(usize, f64)]) -> Option<usize> {
    let gain = |score: f64| sign(board.to_move()) as f64 * score;
    let best = scores.iter().reduce(|best, next| if gain(next.1) > gain(best.1) { next } else { best });
    board.winning_column().or(best.map(|&(column, _)| column))
}

struct Plain<'a> {
    size: Size,
    tally: Tally,
    context: &'a Context<'a>,
}

impl Plain<'_> {
    /// The score for P1.
    fn minimax(&mut self, node: &Node, depth: usize) -> Result<i64, Stopped> {
        if let Some(score) = self.leaf(node, depth)? {
            return Ok(sign(node.mover) * score);
        }
        let mut best = -sign(node.mover) * WIN;
        for cell in cells(self.tally.masks.playable(node.occupied())) {
            let score = self.trying(node, cell, |search, child| search.minimax(child, depth - 1))?;
            best = if node.mover == Player::P1 { best.max(score) } else { best.min(score) };
        }
        Ok(best)
    }

    /// The score for the mover.
    fn negamax(&mut self, node: &Node, depth: usize) -> Result<i64, Stopped> {
        if let Some(score) = self.leaf(node, depth)? {
            return Ok(score);
        }
        let mut best = -WIN;
        for cell in cells(self.tally.masks.playable(node.occupied())) {
            best = best.max(-self.trying(node, cell, |search, child| search.negamax(child, depth - 1))?);
        }
        Ok(best)
    }

    /// The score for the mover, if the search ends here.
    fn leaf(&self, node: &Node, depth: usize) -> Result<Option<i64>, Stopped> {
        if depth >= 3 {
            self.context.check()?;
        }
        if has_four(self.size, node.other) {
            return Ok(Some(-WIN));
        }
        Ok((depth == 0 || self.tally.masks.playable(node.occupied()) == 0).then(|| self.tally.evaluate(node)))
    }

    fn trying<T>(&mut self, node: &Node, cell: u32, look: impl FnOnce(&mut Self, &Node) -> T) -> T {
        let child = node.after(cell, self.tally.gain(node.mover, cell));
        self.tally.add(node.mover, cell);
        let seen = look(self, &child);
        self.tally.remove(node.mover, cell);
        seen
    }
}
