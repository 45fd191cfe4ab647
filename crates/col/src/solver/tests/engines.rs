//! The engines against each other, on positions with tokens.

use wintable_base::cpu::Level;
use wintable_base::workers::{Context, Workers};
use wintable_base::{Player, Random};
use wintable_graph::{Family, Graph};

use super::oracle::{random_graph, random_position};
use super::{eager, solver};
use crate::solver::score::HALF;
use crate::solver::settings::Settings;
use crate::solver::{Engine, Solver};
use crate::{Position, Value};

fn fast_solvers() -> [Solver; 3] {
    [Settings::fastest(), Settings::for_checking(), eager()].map(solver)
}

fn outcome(solver: &Solver, position: &Position) -> (Player, Vec<usize>) {
    let context = Context::alone();
    (solver.winner(position, &context).unwrap(), solver.winning_moves(position, &context).unwrap())
}

type Values = (Value, Vec<(usize, Value)>, Vec<(Vec<usize>, Value)>);

fn values(solver: &Solver, position: &Position) -> Values {
    let context = Context::alone();
    let parts = solver.component_values(position, &context).unwrap();
    (solver.value(position, &context).unwrap(), solver.move_values(position, &context).unwrap(), parts)
}

/// Compares `solvers` with `engine` on `count` positions of up to `most_vertices`.
fn compare<T: PartialEq + std::fmt::Debug>(
    solvers: &[Solver],
    engine: Engine,
    (count, most_vertices): (usize, usize),
    question: fn(&Solver, &Position) -> T,
) {
    let (plain, mut random) = (Solver::new(engine, 1 << 26), Random::new("engines"));
    for index in 0..count {
        let graph = random_graph(most_vertices - index % 6, &mut random);
        let position = random_position(&graph, 3, &mut random);
        let expected = question(&plain, &position);
        for solver in solvers {
            assert_eq!(question(solver, &position), expected, "{position:?}");
        }
    }
}

#[test]
fn fast_and_memo_find_the_winning_moves_of_minimax() {
    compare(&fast_solvers(), Engine::Minimax, (600, 12), outcome);
    compare(&[Solver::new(Engine::Memo, 0)], Engine::Minimax, (100, 11), outcome);
}

#[test]
fn fast_and_memo_find_the_values_of_minimax() {
    compare(&fast_solvers(), Engine::Minimax, (120, 5), values);
    compare(&[Solver::new(Engine::Memo, 0)], Engine::Minimax, (120, 5), values);
}

#[test]
fn fast_agrees_with_memo_on_larger_graphs() {
    compare(&fast_solvers(), Engine::Memo, (60, 17), outcome);
    compare(&fast_solvers(), Engine::Memo, (30, 9), values);
}

#[test]
fn values_too_fine_for_the_search_come_from_the_definition() {
    let coarse = [solver(Settings { finest: HALF, tiny_nodes: 0, ..Settings::fastest() })];
    compare(&coarse, Engine::Fast, (120, 12), values);
    compare(&coarse, Engine::Fast, (60, 17), outcome);
}

#[test]
fn wide_sets_give_the_values_of_narrow_ones() {
    let (solvers, context, mut random) = (fast_solvers(), Context::alone(), Random::new("wide"));
    for n in [64, 65, 128, 129, Graph::MAX_VERTICES] {
        let (small, place) = (random_graph(14, &mut random), random.permutation(n));
        let position = random_position(&small, 2, &mut random);
        let large = Graph::from_edges(n, small.edges().map(|(u, v)| (place[u], place[v]))).unwrap();
        let padded =
            Position::with_tokens(&large, position.tokens().map(|(v, owner)| (place[v], owner))).unwrap();
        let padding: Value = (14..n).map(|_| Value::star()).sum();
        let expected = solvers[0].value(&position, &context).unwrap() + padding;
        for solver in &solvers {
            assert_eq!(solver.value(&padded, &context), Ok(expected.clone()));
            assert_eq!(solver.winner(&padded, &context), Ok(expected.winner(padded.to_move())));
        }
    }
}

#[test]
fn the_longest_chains_and_stars_are_solved() {
    let (solver, n) = (solver(Settings::fastest()), Graph::MAX_VERTICES);
    let order = Random::new("long").permutation(n);
    for (family, winner) in
        [(Family::cycle(n), Player::P2), (Family::path(n), Player::P2), (Family::star(n), Player::P1)]
    {
        let graph = family.graph().unwrap().induced(&order);
        assert_eq!(solver.winner(&Position::new(&graph), &Context::alone()), Ok(winner));
    }
}

#[test]
fn several_threads_find_what_one_thread_does() {
    let (alone, helped) = (
        solver(Settings::fastest()),
        solver(Settings { quick_nodes: 0, large_from: 6, ..Settings::fastest() }),
    );
    let check = |workers: &Workers| {
        for sample in 0..12 {
            let graph = Family::random(23, 40).sample(sample).graph().unwrap();
            let position = Position::new(&graph).after(0);
            assert_eq!(
                helped.value(&position, &workers.context(None)),
                alone.value(&position, &Context::alone())
            );
        }
    };
    Workers::new(4).run(check).unwrap();
}

#[test]
fn one_thread_visits_the_same_nodes_on_every_cpu() {
    let graph = Family::random(26, 50).graph().unwrap();
    let nodes = |cpu| {
        let context = Context::alone();
        solver(Settings { cpu, ..Settings::fastest() }).winner(&Position::new(&graph), &context).unwrap();
        context.nodes()
    };
    let counts: Vec<u64> = Level::supported().map(nodes).collect();
    assert!(counts[0] > 1000 && counts.iter().all(|&count| count == counts[0]), "{counts:?}");
}
