//! The engines on positions with tints and a stated mover, against a search that knows only [`Position`].

use std::collections::HashMap;

use wintable_base::workers::{Context, Workers};
use wintable_base::{Player, Random};
use wintable_graph::{Family, Graph};

use super::oracle::random_graph;
use super::{eager, solver};
use crate::samples::random_setup;
use crate::solver::settings::Settings;
use crate::solver::{Engine, Solver};
use crate::{Position, Value};

/// The value by its definition, from the rules as [`Position`] has them.
fn plain_value(position: &Position, known: &mut HashMap<[Vec<usize>; 2], Value>) -> Value {
    let moves = [Player::P1, Player::P2].map(|player| position.moves_of(player).collect::<Vec<_>>());
    if let Some(value) = known.get(&moves) {
        return value.clone();
    }
    let [p1, p2] = [Player::P1, Player::P2].map(|player| {
        let turned = position.with_legal_tokens(position.tokens().collect(), player);
        moves[player as usize].iter().map(|&v| plain_value(&turned.after(v), known)).collect::<Vec<_>>()
    });
    known.entry(moves).insert_entry(Value::of_options(&p1, &p2)).get().clone()
}

fn plain_wins(position: &Position) -> bool {
    position.valid_moves().any(|v| !plain_wins(&position.after(v)))
}

fn fast_solvers() -> Vec<Solver> {
    [Settings::fastest(), Settings::for_checking(), eager()].map(solver).into()
}

/// Graphs on which pairings, orbits and chains apply, and others.
fn graphs(n: usize, random: &mut Random) -> [Graph; 6] {
    let [a, b, c, d] = [Family::path(n), Family::cycle(n), Family::grid(2, n / 2), Family::wheel(n)]
        .map(|family| family.graph().unwrap());
    [a, b, c, d, random_graph(n, random), random_graph(n, random)]
}

#[test]
fn every_engine_finds_the_winning_moves_of_plain_search() {
    let (mut solvers, mut random, context) = (fast_solvers(), Random::new("setups"), Context::alone());
    solvers.extend([Engine::Memo, Engine::Minimax].map(|engine| Solver::new(engine, 1 << 22)));
    for round in 0..100 {
        for graph in graphs(5 + round % 6, &mut random) {
            let position = random_setup(&graph, &mut random);
            let moves: Vec<_> = position.valid_moves().filter(|&v| !plain_wins(&position.after(v))).collect();
            let winner = if moves.is_empty() { position.to_move().other() } else { position.to_move() };
            for solver in &solvers {
                assert_eq!(solver.winner(&position, &context), Ok(winner), "{position:?}");
                assert_eq!(solver.winning_moves(&position, &context).unwrap(), moves, "{position:?}");
            }
        }
    }
}

#[test]
fn the_values_are_those_of_the_definition() {
    let (mut solvers, mut random, context) = (fast_solvers(), Random::new("setup values"), Context::alone());
    solvers.push(Solver::new(Engine::Memo, 1 << 22));
    for round in 0..32 {
        for graph in graphs(4 + round % 4, &mut random) {
            let (position, known) = (random_setup(&graph, &mut random), &mut HashMap::new());
            let value = plain_value(&position, known);
            let after: Vec<_> =
                position.valid_moves().map(|v| (v, plain_value(&position.after(v), known))).collect();
            for solver in &solvers {
                assert_eq!(solver.value(&position, &context).unwrap(), value, "{position:?}");
                assert_eq!(solver.move_values(&position, &context).unwrap(), after, "{position:?}");
                let parts = solver.component_values(&position, &context).unwrap();
                assert_eq!(parts.into_iter().map(|part| part.1).sum::<Value>(), value, "{position:?}");
            }
        }
    }
}

#[test]
fn larger_positions_agree_with_the_memo_on_several_threads() {
    let (solvers, memo) = (fast_solvers(), Solver::new(Engine::Memo, 1 << 26));
    let check = |workers: &Workers| {
        let mut random = Random::new("larger setups");
        for round in 0..8 {
            for graph in graphs(14 + round % 3, &mut random) {
                let position = random_setup(&graph, &mut random);
                let expected = memo.winning_moves(&position, &Context::alone());
                for solver in &solvers {
                    assert_eq!(
                        solver.winning_moves(&position, &workers.context(None)),
                        expected,
                        "{position:?}"
                    );
                }
            }
        }
    };
    Workers::new(3).run(check).unwrap();
}

#[test]
fn one_tint_spoils_a_pairing() {
    let (cycle, context) = (Graph::cycle(8).unwrap(), Context::alone());
    for solver in fast_solvers() {
        let second = Position::set_up(&cycle, [], [], Some(Player::P2)).unwrap();
        assert_eq!(solver.winner(&second, &context), Ok(Player::P1));
        let tinted = Position::set_up(&cycle, [], [(0, Player::P1), (4, Player::P1)], None).unwrap();
        assert_eq!(solver.value(&tinted, &context).unwrap(), plain_value(&tinted, &mut HashMap::new()));
    }
}
