//! The ways in which the program can play Col.

use std::fmt;
use std::str::FromStr;

use wintable_base::workers::{Context, Stopped};
use wintable_base::{Error, Random, Result, excerpt, refuse};
use wintable_graph::breadth_first;

use super::game::Game;
use super::heuristic::{self, Lookahead};
use super::pairing::Pairing;
use super::solver::Solver;

/// A rule for picking moves in Col. It is read from its name, such as `nearest` or `heuristic:2`.
// The verifier relies on each seeing no more than the last move, and each player's open vertices before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The vertex after the other player's last move.
    Successor,
    /// The vertex of smallest degree.
    Leaves,
    /// The vertex that a breadth-first search from the last move meets first.
    Nearest,
    /// Min-max over its own move and this many more.
    Heuristic(usize),
    /// The lowest winning move, or else the lowest legal one.
    Perfect,
    /// A uniform legal move.
    Random,
    /// The image of the last move, under an automorphism that swaps each vertex with another or maps it to a
    /// neighbour. It fails on a graph that has none.
    Pairing,
}

impl wintable_base::parameters::TextValue for Strategy {}

impl Strategy {
    pub const PLAIN: [Self; 6] =
        [Self::Successor, Self::Leaves, Self::Nearest, Self::Pairing, Self::Perfect, Self::Random];

    /// What the numbers mean by which this strategy rates the moves, as `col analyse` shows them.
    pub fn score_meaning(self) -> &'static str {
        match self {
            Self::Successor => "steps from the last move; it needs 1",
            Self::Leaves => "degree; lowest is best",
            Self::Nearest => "place in the breadth-first search; lowest is best",
            Self::Heuristic(_) => "moves in hand; highest is best",
            Self::Perfect => "1 wins, -1 loses",
            Self::Random => "probability",
            Self::Pairing => "1 for its move, 0 for the others",
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Successor => f.write_str("successor"),
            Self::Leaves => f.write_str("leaves"),
            Self::Nearest => f.write_str("nearest"),
            Self::Heuristic(depth) => write!(f, "heuristic:{depth}"),
            Self::Perfect => f.write_str("perfect"),
            Self::Random => f.write_str("random"),
            Self::Pairing => f.write_str("pairing"),
        }
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase();
        if let Some(strategy) = Self::PLAIN.into_iter().find(|strategy| strategy.to_string() == name) {
            return Ok(strategy);
        }
        match name.strip_prefix("heuristic").map(|rest| rest.strip_prefix(':').and_then(|d| d.parse().ok())) {
            Some(Some(depth)) => Ok(Self::Heuristic(depth)),
            Some(None) => refuse!("heuristic needs a depth from 0 up, as in heuristic:2"),
            None => refuse!(
                "{} is no strategy: use successor, leaves, nearest, pairing, heuristic:D, perfect or random",
                excerpt(text)
            ),
        }
    }
}

/// A strategy with all that it needs to play.
#[derive(Clone, Copy)]
pub struct Strategist<'a> {
    pub strategy: Strategy,
    /// Without a seed, `random` plays as with 0, and is verified for every move that it could draw.
    pub seed: Option<u64>,
    pub solver: &'a Solver,
}

impl Strategist<'_> {
    /// Whether this stands for a player who could make any valid move.
    pub fn may_play_anything(&self) -> bool {
        self.strategy == Strategy::Random && self.seed.is_none()
    }

    /// Whether it has a move wherever there is a legal one.
    pub(crate) fn always_moves(&self) -> bool {
        !matches!(self.strategy, Strategy::Successor | Strategy::Pairing)
    }

    /// Whether its reply to a move stays the same, whatever vertices close, for as long as it is legal.
    pub(crate) fn keeps_its_replies(&self) -> bool {
        match self.strategy {
            // The first legal vertex of a list that the last move fixes.
            Strategy::Successor | Strategy::Nearest => true,
            // So is this one's, but with one list for all moves its rounds are hardly ever independent.
            Strategy::Leaves => false,
            // It may change to a pairing that has come to fit.
            Strategy::Pairing => false,
            Strategy::Heuristic(_) | Strategy::Perfect | Strategy::Random => false,
        }
    }

    /// Whether the numbers of two twins, which have the same neighbours, matter only where it takes the
    /// lowest of legal moves that are otherwise equal.
    pub(crate) fn uses_numbers_only_for_ties(&self) -> bool {
        match self.strategy {
            // Degrees, evaluations and winners are the same under any numbering.
            Strategy::Leaves | Strategy::Heuristic(_) | Strategy::Perfect => true,
            // A search meets twins from the same vertex, with only the numbers between them in between, and
            // the second leads it nowhere new. From either twin, it meets the rest in the same order.
            Strategy::Nearest => true,
            // A seed's draw depends on the numbers of the open vertices.
            Strategy::Random => self.may_play_anything(),
            Strategy::Successor | Strategy::Pairing => false,
        }
    }

    /// The strategy's move; `None` if the game is over or the strategy has failed.
    pub fn choose(&self, game: &mut Game, context: &Context) -> Result<Option<usize>, Stopped> {
        let (graph, Some(lowest)) = (game.graph(), game.next_valid(0)) else { return Ok(None) };
        Ok(match (self.strategy, game.last_move()) {
            (Strategy::Successor | Strategy::Nearest, None) => Some(lowest),
            (Strategy::Successor, Some(last)) => {
                Some((last + 1) % graph.vertex_count()).filter(|&next| game.is_valid(next))
            }
            (Strategy::Nearest, Some(last)) => {
                // The search meets the first legal vertex from the first vertex that has a legal neighbour.
                let beside = |vertex| game.lowest_valid_neighbour(vertex);
                beside(last).or_else(|| breadth_first(graph, last).find_map(beside)).or(Some(lowest))
            }
            (Strategy::Leaves, _) => game.valid_moves().min_by_key(|&vertex| graph.degree(vertex)),
            (Strategy::Heuristic(depth), _) => Lookahead::new(depth, context).best_move(game)?,
            (Strategy::Perfect, _) => self.lowest_winning_move(game, context)?.or(Some(lowest)),
            (Strategy::Pairing, _) => match Pairing::of(graph, context)? {
                Some(pairing) => pairing.choose(game, context)?,
                None => None,
            },
            (Strategy::Random, _) => {
                let (seed, moves) = (self.seed.unwrap_or(0), game.valid_moves().count());
                // Any change to this text would change the games of every seed.
                let label = format!("col player seed={seed} {} rooms={:?}", game.to_move(), game.open_sets());
                game.valid_moves().nth(Random::new(label).below(moves))
            }
        })
    }

    /// What the strategy makes of each valid move, ascending; `None` where it has no opinion.
    pub fn scores(&self, game: &mut Game, context: &Context) -> Result<Vec<Option<f64>>, Stopped> {
        let (graph, last, moves) = (game.graph(), game.last_move(), game.valid_moves().collect::<Vec<_>>());
        let n = graph.vertex_count();
        let met: Vec<_> = last.into_iter().flat_map(|last| breadth_first(graph, last)).collect();
        let paired = if self.strategy == Strategy::Pairing { self.choose(game, context)? } else { None };
        let score = |&vertex: &usize| {
            Ok(match self.strategy {
                Strategy::Successor => last.map(|last| ((vertex + n - last) % n) as f64),
                Strategy::Nearest => met.iter().position(|&other| other == vertex).map(|place| place as f64),
                Strategy::Leaves => Some(graph.degree(vertex) as f64),
                Strategy::Heuristic(depth) => {
                    Some(match Lookahead::new(depth, context).score(game, vertex)? {
                        score if score.abs() == heuristic::WIN => score as f64 * f64::INFINITY,
                        score => score as f64 / heuristic::MOVE as f64,
                    })
                }
                Strategy::Perfect => {
                    let winner = self.solver.winner(&game.position().after(vertex), context)?;
                    Some(if winner == game.to_move() { 1.0 } else { -1.0 })
                }
                Strategy::Random => Some(1.0 / moves.len() as f64),
                Strategy::Pairing => paired.map(|chosen| f64::from(vertex == chosen)),
            })
        };
        moves.iter().map(score).collect()
    }

    fn lowest_winning_move(&self, game: &Game, context: &Context) -> Result<Option<usize>, Stopped> {
        let position = game.position();
        self.solver.answer(&position, context, |answers| {
            if answers.winner(None)? == game.to_move() {
                for vertex in game.valid_moves() {
                    if answers.winner(Some(vertex))? == game.to_move() {
                        return Ok(Some(vertex));
                    }
                }
            }
            Ok(None)
        })
    }
}

#[cfg(test)]
mod tests {
    use wintable_base::testing::assert_uniform;
    use wintable_graph::Graph;

    use super::*;
    use crate::samples::{games, solver};

    fn pick(solver: &Solver, name: &str, seed: u64, game: &mut Game) -> Option<usize> {
        let strategist = Strategist { strategy: name.parse().unwrap(), seed: Some(seed), solver };
        strategist.choose(game, &Context::alone()).unwrap()
    }

    #[test]
    fn the_simple_strategies_follow_their_definitions() {
        let graph = Graph::from_edges(7, [(1, 2), (2, 3), (3, 5), (3, 4), (4, 5), (2, 6)]).unwrap();
        let solver = solver();
        let reply = |name, moves: &[usize]| {
            let mut game = Game::new(&graph);
            moves.iter().for_each(|&vertex| game.push(vertex));
            pick(&solver, name, 0, &mut game)
        };
        assert_eq!([&[][..], &[6], &[3, 1]].map(|moves| reply("successor", moves)), [Some(0), Some(0), None]);
        assert_eq!([&[][..], &[0]].map(|moves| reply("leaves", moves)), [Some(0), Some(1)]);
        // From 1 the search goes through the occupied 2; from the isolated 0 it meets nothing.
        assert_eq!(
            [&[5][..], &[2, 1], &[0]].map(|moves| reply("nearest", moves)),
            [Some(3), Some(4), Some(1)]
        );
    }

    #[test]
    fn nearest_takes_the_first_legal_vertex_of_a_plain_search() {
        let solver = solver();
        games(600, 70, |game| {
            let (mut met, mut next) = (Vec::from_iter(game.last_move()), 0);
            while let Some(&vertex) = met.get(next) {
                met.extend(Vec::from_iter(game.graph().neighbours(vertex).filter(|v| !met.contains(v))));
                next += 1;
            }
            assert!(met.first().is_none_or(|&last| breadth_first(game.graph(), last).eq(met.clone())));
            let expected = met.into_iter().chain(game.valid_moves()).find(|&vertex| game.is_valid(vertex));
            assert_eq!(pick(&solver, "nearest", 0, game), expected, "{game:?}");
        });
    }

    #[test]
    fn a_heuristic_that_sees_the_end_is_perfect() {
        let solver = solver();
        games(200, 9, |game| {
            assert_eq!(pick(&solver, "heuristic:9", 0, game), pick(&solver, "perfect", 0, game))
        });
    }

    #[test]
    fn random_moves_are_uniform() {
        let (graph, solver) = (Graph::from_edges(6, [(0, 1)]).unwrap(), solver());
        let mut game = Game::new(&graph);
        game.push(0);
        game.push(2);
        assert_uniform((0..900).map(|seed| pick(&solver, "random", seed, &mut game)), 3);
    }
}
