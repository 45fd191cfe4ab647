//! Seeded games and positions for the tests.

use wintable_base::{Player, Random};
use wintable_graph::Graph;

use super::Position;
use super::game::Game;
use super::solver::{Engine, Solver};

/// A position that need not come from a game: a few tints and tokens, and either player to move.
pub(super) fn random_setup<'g>(graph: &'g Graph, random: &mut Random) -> Position<'g> {
    let (n, share) = (graph.vertex_count(), [0.0, 0.05, 0.15, 0.3][random.below(4)]);
    let places = (0..n).flat_map(|v| [(v, Player::P1), (v, Player::P2)]);
    let tints: Vec<_> = places.filter(|_| random.chance(share)).collect();
    let to_move = Some(Player::after_moves(random.below(2)));
    let set_up = |tokens: &[_]| Position::set_up(graph, tokens.to_vec(), tints.clone(), to_move);
    let mut tokens = Vec::new();
    for vertex in random.permutation(n).into_iter().take(random.below(3)) {
        tokens.push((vertex, Player::after_moves(random.below(2))));
        if set_up(&tokens).is_err() {
            tokens.pop();
        }
    }
    set_up(&tokens).unwrap()
}

/// Calls `check` with games of up to three moves, on graphs of every density: `count` from the empty
/// graph, and half as many from a [`random_setup`].
pub(super) fn games(count: usize, max_vertices: usize, mut check: impl FnMut(&mut Game)) {
    let mut random = Random::new("sample games");
    for index in 0..count + count / 2 {
        let (n, density) = (random.below(max_vertices + 1), random.below(9) as f64 / 10.0);
        let pairs = (0..n).flat_map(|v| (0..v).map(move |u| (u, v)));
        let graph = Graph::from_edges(n, pairs.filter(|_| random.chance(density))).unwrap();
        let start = if index < count { Position::new(&graph) } else { random_setup(&graph, &mut random) };
        let mut game = Game::reaching(&start, None).unwrap();
        assert_eq!(game.position(), start);
        for vertex in random.permutation(n).into_iter().take(random.below(4)) {
            assert_eq!(game.position().may_take(game.to_move(), vertex), game.play(vertex).is_ok());
        }
        check(&mut game);
    }
}

/// A few classes of twins, each a clique or without edges, whose numbers are mixed.
pub(super) fn graph_of_twins(n: usize, random: &mut Random) -> Graph {
    let classes = 2 + random.below(4);
    let class: Vec<_> = (0..n).map(|_| random.below(classes)).collect();
    let joined: Vec<_> = (0..classes * classes).map(|_| random.chance(0.4)).collect();
    let is_edge =
        |&(u, v): &(usize, usize)| joined[class[u].min(class[v]) * classes + class[u].max(class[v])];
    Graph::from_edges(n, (0..n).flat_map(|v| (0..v).map(move |u| (u, v))).filter(is_edge)).unwrap()
}

pub(super) fn solver() -> Solver {
    Solver::new(Engine::Fast, 1 << 24)
}
