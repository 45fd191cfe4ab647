//! The evaluation behind `heuristic:D`, and min-max over it.

use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};

use super::game::Game;

/// Evaluations count in these parts of a move. Whole numbers rank alike on every machine.
pub const MOVE: i64 = 1_000_000;
/// The score of a game that the search has seen won.
pub const WIN: i64 = i64::MAX;

/// How many more moves the player to move can count on than the other player.
fn evaluate(game: &Game) -> i64 {
    let (own, other) = (game.open_to(game.to_move()), game.open_to(game.to_move().other()));
    expected_moves(game, game.to_move(), other) - expected_moves(game, game.to_move().other(), own)
}

/// A player's future moves are an independent set of their open vertices, where a private vertex is
/// worth a move and a shared one half a move. If vertices are drawn with chances in proportion to
/// their worth, `v` comes before all its neighbours with probability worth(v) / worth(v and its
/// neighbours), and such vertices are independent. This is their expected worth.
fn expected_moves(game: &Game, player: Player, other_open: &[u64]) -> i64 {
    let open = game.open_to(player);
    let mut total = 0;
    for (index, &word) in open.iter().enumerate() {
        let mut rest = word;
        while rest != 0 {
            let bit = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            let halves = 2 - (other_open[index] >> bit & 1) as u32;
            let words = game.graph().row(index * 64 + bit).iter().zip(open).zip(other_open);
            let around: u32 = words
                .map(|((near, own), other)| (near & own).count_ones() + (near & own & !other).count_ones())
                .sum();
            total += i64::from(MOVE as u32 / 2 * halves * halves / (halves + around));
        }
    }
    total
}

/// Alpha-beta search that looks at a move and `depth` more.
pub struct Lookahead<'a> {
    depth: usize,
    context: &'a Context<'a>,
    nodes: u64,
}

impl<'a> Lookahead<'a> {
    pub fn new(depth: usize, context: &'a Context<'a>) -> Self {
        Self { depth, context, nodes: 0 }
    }

    /// The move of highest score, the lowest of equals.
    pub fn best_move(&mut self, game: &mut Game) -> Result<Option<usize>, Stopped> {
        let (mut best, mut best_score) = (game.next_valid(0), -WIN);
        let mut next = best;
        while let Some(vertex) = next.filter(|_| best_score < WIN) {
            let score = -game.trying(vertex, |game| self.negamax(game, self.depth, -WIN, -best_score))?;
            if score > best_score {
                (best, best_score) = (next, score);
            }
            next = game.next_valid(vertex + 1);
        }
        Ok(best)
    }

    /// The score of a valid move, for the player who makes it.
    pub fn score(&mut self, game: &mut Game, vertex: usize) -> Result<i64, Stopped> {
        Ok(-game.trying(vertex, |game| self.negamax(game, self.depth, -WIN, WIN))?)
    }

    /// Exact strictly between `alpha` and `beta`; otherwise only on the right side of them, since
    /// the players above have something as good already.
    fn negamax(&mut self, game: &mut Game, depth: usize, mut alpha: i64, beta: i64) -> Result<i64, Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(256) {
            self.context.check()?;
        }
        let mut next = game.next_valid(0);
        if next.is_some() && depth == 0 {
            return Ok(evaluate(game));
        }
        while let Some(vertex) = next.filter(|_| alpha < beta) {
            alpha = alpha.max(-game.trying(vertex, |game| self.negamax(game, depth - 1, -beta, -alpha))?);
            next = game.next_valid(vertex + 1);
        }
        Ok(alpha)
    }
}

#[cfg(test)]
mod tests {
    use wintable_graph::Graph;

    use super::*;
    use crate::samples::games;

    fn plain(game: &mut Game, depth: usize) -> i64 {
        if depth == 0 && !game.is_over() {
            return evaluate(game);
        }
        let moves: Vec<_> = game.valid_moves().collect();
        moves.iter().map(|&v| -game.trying(v, |game| plain(game, depth - 1))).max().unwrap_or(-WIN)
    }

    #[test]
    fn private_vertices_count_a_move_and_shared_ones_a_half() {
        let path = Graph::from_edges(4, [(0, 1), (1, 2), (2, 3)]).unwrap();
        let mut game = Game::new(&path);
        game.push(0);
        // P2 has 1 (private), 2 and 3: 2/3 + 1/8 + 1/4. P1 has 2 and 3: 1/4 + 1/4.
        assert_eq!(evaluate(&game), 541_666);
    }

    #[test]
    fn pruning_changes_no_score_and_no_move() {
        let context = Context::alone();
        games(200, 9, |game| {
            for depth in 0..4 {
                let moves: Vec<_> = game.valid_moves().collect();
                let mut search = Lookahead::new(depth, &context);
                let mut best = None;
                for vertex in moves {
                    let score = -game.trying(vertex, |game| plain(game, depth));
                    assert_eq!(search.score(game, vertex), Ok(score));
                    best = best.max(Some((score, std::cmp::Reverse(vertex))));
                }
                assert_eq!(search.best_move(game), Ok(best.map(|(_, vertex)| vertex.0)));
            }
        });
    }
}
