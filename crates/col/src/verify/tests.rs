//! The verifier and each of its rules, against plain play.

use std::collections::VecDeque;

use wintable_base::Random;
use wintable_base::testing::stop_after;
use wintable_graph::Graph;

use super::*;
use crate::Position;
use crate::samples::{games, graph_of_twins, random_setup, solver};
use crate::solver::Solver;

/// Meets games by length, and in lexicographic order within a length.
fn plain_play(start: &Game, player: Player, strategist: &Strategist) -> Option<Vec<usize>> {
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(mut game) = queue.pop_front() {
        let moves: Vec<_> = if game.to_move() != player || strategist.may_play_anything() {
            game.position().valid_moves().collect()
        } else {
            strategist.choose(&mut game, &Context::alone()).unwrap().into_iter().collect()
        };
        if moves.is_empty() && game.to_move() == player {
            return Some(game.moves().to_vec());
        }
        queue.extend(moves.into_iter().map(|vertex| game.trying(vertex, |game| game.clone())));
    }
    None
}

fn strategist<'a>(name: &str, solver: &'a Solver) -> Strategist<'a> {
    Strategist { strategy: name.parse().unwrap(), seed: None, solver }
}

fn every_strategist(solver: &Solver) -> impl Iterator<Item = Strategist<'_>> {
    let names = ["successor", "leaves", "nearest", "pairing", "heuristic:1", "perfect", "random"];
    let seeded = Strategist { seed: Some(5), ..strategist("random", solver) };
    names.map(|name| strategist(name, solver)).into_iter().chain([seeded])
}

/// The most vertices for plain play, which has far more lines where both players choose.
fn reach(strategist: &Strategist) -> usize {
    if strategist.may_play_anything() { 6 } else { 9 }
}

/// Edges of a few lengths around a circle, some missing, so that rounds are often independent or nearly so.
fn graph_of_rounds(n: usize, random: &mut Random) -> Graph {
    let kept = [1.0, 0.9, 0.6][random.below(3)];
    let lengths: Vec<_> = (1..n).filter(|&length| length == 1 || random.chance(0.15)).collect();
    let edges = lengths.iter().flat_map(|length| (0..n).map(move |v| (v, (v + length) % n)));
    Graph::from_edges(n, edges.filter(|_| random.chance(kept))).unwrap()
}

/// Calls `check` with games of up to two moves on the graphs that `draw` gives, a third from a [`random_setup`].
fn games_on(
    draw: fn(usize, &mut Random) -> Graph,
    count: usize,
    max_vertices: usize,
    mut check: impl FnMut(&mut Game),
) {
    let mut random = Random::new("games for the verifier's rules");
    for index in 0..count {
        let graph = draw(3 + random.below(max_vertices - 2), &mut random);
        let start = if index % 3 == 0 { random_setup(&graph, &mut random) } else { Position::new(&graph) };
        let mut game = Game::reaching(&start, None).unwrap();
        for vertex in random.permutation(graph.vertex_count()).into_iter().take(random.below(3)) {
            if game.is_valid(vertex) {
                game.push(vertex);
            }
        }
        check(&mut game);
    }
}

#[test]
fn the_counterexample_is_the_first_in_breadth_first_order_with_any_memo() {
    let (solver, mut verdicts) = (solver(), [0, 0]);
    for strategist in every_strategist(&solver) {
        let mut check = |game: &mut Game| {
            for player in [Player::P1, Player::P2] {
                let expected = plain_play(game, player, &strategist);
                verdicts[usize::from(expected.is_none())] += 1;
                for bytes in [0, 1600, 1 << 20] {
                    let found = shortest_lost_game(game, player, &strategist, bytes, &Context::alone());
                    assert_eq!(
                        found,
                        Ok(expected.clone()),
                        "{} for {player} in {game:?}",
                        strategist.strategy
                    );
                }
            }
        };
        games(150, reach(&strategist) + 1, &mut check);
        games_on(graph_of_twins, 150, reach(&strategist), &mut check);
        games_on(graph_of_rounds, 150, reach(&strategist), &mut check);
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn a_strategy_whose_rounds_are_independent_holds() {
    let solver = solver();
    for strategist in every_strategist(&solver).filter(Strategist::keeps_its_replies) {
        let mut long_games = 0;
        games_on(graph_of_rounds, 4000, 10, |game| {
            let independent = replies::are_independent(game, &strategist, &Context::alone()).unwrap();
            let holds = plain_play(game, game.to_move().other(), &strategist).is_none();
            assert!(holds || !independent, "{} in {game:?}", strategist.strategy);
            // With no second choice, a disturbed round is a lost game.
            assert!(holds == independent || strategist.strategy.to_string() != "successor", "{game:?}");
            long_games += usize::from(independent && game.open_vertices() >= 6);
        });
        assert!(long_games > 20, "{}: {long_games}", strategist.strategy);
    }
}

#[test]
fn a_strategy_that_keeps_its_replies_repeats_each_while_it_is_legal() {
    let solver = solver();
    for strategist in every_strategist(&solver).filter(Strategist::keeps_its_replies) {
        let reply = |game: &mut Game| strategist.choose(game, &Context::alone()).unwrap();
        let mut compared = 0;
        games(300, 10, |game| {
            let mut later = game.clone();
            for _ in 0..2 {
                let Some(vertex) = later.valid_moves().last() else { return };
                later.push(vertex);
            }
            for attack in later.clone().valid_moves() {
                let first = game.trying(attack, reply);
                later.trying(attack, |later| {
                    if first.is_some_and(|first| later.is_valid(first)) {
                        assert_eq!(reply(later), first, "{} in {later:?}", strategist.strategy);
                        compared += 1;
                    }
                });
            }
        });
        assert!(compared > 100, "{}: {compared}", strategist.strategy);
    }
}

#[test]
fn a_move_and_its_stand_in_lead_to_losses_of_one_length() {
    let solver = solver();
    for strategist in every_strategist(&solver) {
        let mut verdicts = [0, 0];
        games_on(graph_of_twins, 600, reach(&strategist), |game| {
            let follower = strategist.may_play_anything().then(|| game.to_move());
            for player in follower.into_iter().chain([game.to_move().other()]) {
                let twins = Twins::new(game.graph(), player, &strategist);
                for vertex in game.clone().valid_moves() {
                    let Some(twin) = twins.stand_in(game, vertex) else { continue };
                    let [expected, found] = [vertex, twin].map(|first| {
                        game.trying(first, |game| plain_play(game, player, &strategist))
                            .map(|lost| lost.len())
                    });
                    assert!(twin < vertex);
                    assert_eq!(found, expected, "{}: {twin} for {vertex} in {game:?}", strategist.strategy);
                    verdicts[usize::from(found.is_none())] += 1;
                }
            }
        });
        match strategist.uses_numbers_only_for_ties() {
            true => {
                assert!(verdicts.iter().all(|&count| count > 50), "{}: {verdicts:?}", strategist.strategy)
            }
            false => assert_eq!(verdicts, [0, 0]),
        }
    }
}

/// The verdict, and the nodes that it took.
fn verify(graph: &Graph, name: &str, player: Player) -> (Option<Vec<usize>>, u64) {
    let (solver, context) = (solver(), Context::alone());
    let lost = shortest_lost_game(&Game::new(graph), player, &strategist(name, &solver), 1 << 20, &context);
    (lost.unwrap(), context.nodes())
}

#[test]
fn independent_rounds_reach_a_thousand_vertices_and_miss_no_short_loss() {
    let around = |length| (0..1000).map(move |v| (v, (v + length) % 1000));
    for mut graph in [Graph::from_edges(1000, around(1)), Graph::from_edges(1000, around(1).chain(around(7)))]
        .map(Result::unwrap)
    {
        let (lost, nodes) = verify(&graph, "successor", Player::P2);
        assert!(lost.is_none() && nodes < 2000, "{lost:?}, {nodes}");
        graph.add_edge(100, 150).unwrap();
        assert_eq!(verify(&graph, "successor", Player::P2).0, Some(vec![99, 100, 149]));
    }
}

#[test]
fn twins_reach_hundreds_of_vertices_wherever_the_others_are_numbered() {
    for (n, centre) in [(300, 0), (301, 0), (300, 64), (301, 170), (300, 299)] {
        let graph = Graph::from_edges(n, (0..n).filter(|&v| v != centre).map(|v| (centre, v))).unwrap();
        let winner = Player::after_moves(n);
        let (lost, nodes) = verify(&graph, "leaves", winner);
        assert!(lost.is_none() && nodes < 3000, "{lost:?}, {nodes}");
        let lowest_first = (0..n).filter(|&v| v != centre).collect();
        assert_eq!(verify(&graph, "leaves", winner.other()).0, Some(lowest_first));
    }
}

#[test]
fn perfect_play_holds_by_a_pairing_without_a_line_being_tried() {
    let (lost, nodes) = verify(&wintable_graph::Family::grid(8, 8).graph().unwrap(), "perfect", Player::P2);
    assert!(lost.is_none() && nodes < 3000, "{lost:?}, {nodes}");
}

/// Graphs that mostly have several pairings: circulants, grids, and two copies of a graph with some rungs.
fn graph_with_pairings(n: usize, random: &mut Random) -> Graph {
    let half = n.div_ceil(2);
    let edges: Vec<_> = match random.below(3) {
        0 => {
            let jumps: Vec<_> = (1..=n / 2).filter(|&jump| jump == 1 || random.chance(0.3)).collect();
            let edges = jumps.iter().flat_map(|jump| (0..n).map(move |v| (v, (v + jump) % n)));
            return Graph::from_edges(n, edges).unwrap();
        }
        1 => (1..half).map(|v| (v - 1, v)).collect(),
        _ => (0..half).flat_map(|v| (0..v).map(move |u| (u, v))).filter(|_| random.chance(0.4)).collect(),
    };
    let share = [0.0, 0.5, 1.0][random.below(3)];
    let rungs: Vec<_> = (0..half).filter(|_| random.chance(share)).map(|v| (v, v + half)).collect();
    let copies = edges.iter().flat_map(|&(u, v)| [(u, v), (u + half, v + half)]);
    Graph::from_edges(2 * half, copies.chain(rungs)).unwrap()
}

#[test]
fn the_verdict_on_pairing_is_that_of_playing_it_out_from_any_start() {
    let (solver, context) = (solver(), Context::alone());
    let pairing = strategist("pairing", &solver);
    // By whether the strategy moves first, and whether it holds.
    let (mut verdicts, mut other_pairings) = ([[0; 2]; 2], 0);
    games_on(graph_with_pairings, 1500, 8, |played| {
        let (position, own) = (played.position(), crate::pairing::Pairing::of(played.graph(), &context));
        let own = own.unwrap().expect("each of these graphs has one");
        for game in [played.clone(), Game::reaching(&position, None).unwrap()] {
            for player in [Player::P1, Player::P2] {
                let found = shortest_lost_game(&game, player, &pairing, 0, &context).unwrap();
                assert_eq!(found, plain_play(&game, player, &pairing), "{player} in {game:?}");
                assert!(found.is_some() || solver.winner(&position, &context) == Ok(player), "{game:?}");
                let moves_first = game.to_move() == player;
                verdicts[usize::from(moves_first)][usize::from(found.is_none())] += 1;
                other_pairings +=
                    usize::from(found.is_none() && !moves_first && own.first_unanswered(&game).is_some());
            }
        }
    });
    assert!(verdicts.iter().flatten().all(|&count| count > 300), "{verdicts:?}");
    assert!(other_pairings > 50, "{other_pairings}");
}

#[test]
fn pairing_holds_for_p2_just_where_the_graph_has_one_and_never_for_p1() {
    let mut verdicts = [0, 0];
    games(600, 8, |game| {
        let graph = game.graph();
        let has_pairing = wintable_graph::symmetry::has_pairing(graph, &Context::alone()).unwrap();
        assert_eq!(verify(graph, "pairing", Player::P2).0, (!has_pairing).then(|| vec![0]), "{graph:?}");
        assert!(verify(graph, "pairing", Player::P1).0.is_some(), "{graph:?}");
        verdicts[usize::from(has_pairing)] += 1;
    });
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn pairing_takes_up_each_symmetry_of_a_large_grid_without_a_line_being_tried() {
    let (grid, solver) = (wintable_graph::Family::grid(8, 20).graph().unwrap(), solver());
    assert_eq!(verify(&grid, "pairing", Player::P2), (None, 0));
    // Both reflections and the half turn.
    for (answer, image_of_42) in [(19, 57), (140, 102), (159, 117)] {
        let mut game = Game::new(&grid);
        [0, answer, 42].into_iter().for_each(|vertex| game.push(vertex));
        let (pairing, context) = (strategist("pairing", &solver), Context::alone());
        assert_eq!(pairing.choose(&mut game, &context), Ok(Some(image_of_42)));
        assert_eq!(shortest_lost_game(&game, Player::P2, &pairing, 0, &context), Ok(None));
    }
}

#[test]
fn a_strategy_that_always_moves_fails_only_when_the_game_is_over() {
    let solver = solver();
    for strategist in every_strategist(&solver) {
        let mut has_failed = false;
        games(200, 9, |game| {
            has_failed |= strategist.choose(game, &Context::alone()) == Ok(None) && !game.is_over()
        });
        assert_eq!(has_failed, !strategist.always_moves(), "{}", strategist.strategy);
    }
}

#[test]
fn a_tree_out_of_reach_stops_when_told() {
    let graph = Graph::from_edges(200, (0..200).map(|k| (k, (k + 1) % 200))).unwrap();
    let solver = solver();
    for (name, polls) in [("leaves", 5), ("successor", 0)] {
        let (game, strategist) = (Game::new(&graph), strategist(name, &solver));
        let verify = |context: &Context| shortest_lost_game(&game, Player::P2, &strategist, 1 << 20, context);
        assert_eq!(stop_after(polls, &Context::alone(), || (), verify).0, Err(Stopped));
    }
}
