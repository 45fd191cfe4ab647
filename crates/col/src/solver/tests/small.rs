//! The answers that need no main search: those on tiny graphs, by plans, and from twins.

use wintable_base::cpu::Level;
use wintable_base::testing::stop_after;
use wintable_base::workers::{Context, Stopped};
use wintable_base::{Player, Random};
use wintable_graph::{Family, Graph};

use super::oracle::{check_rule, check_rule_on};
use super::solver;
use crate::Position;
use crate::Value;
use crate::samples::{graph_of_twins, random_setup};
use crate::solver::board::View;
use crate::solver::score::{HALF, Score};
use crate::solver::search::plans::PlanSearch;
use crate::solver::search::{Halt, tiny};
use crate::solver::settings::Settings;
use crate::solver::{Engine, Solver};

#[test]
fn independent_sets_give_the_values_on_tiny_graphs() {
    check_rule(40, |oracle, view| {
        for cpu in Level::supported() {
            assert_eq!(
                tiny::value(cpu, &oracle.graph, view, u64::MAX).0,
                Some(oracle.value(view)),
                "{view:?}"
            );
        }
        oracle.value(view).number % HALF != 0
    });
}

#[test]
fn the_winner_gives_the_value_where_both_players_have_the_same_vertices() {
    check_rule(20, |oracle, View { mine, .. }| {
        let value = oracle.value(View { mine, theirs: mine });
        assert_eq!(Value::of_symmetric(value.wins_first()), value.into(), "{mine:?}");
        value == Score::STAR
    });
}

#[test]
fn plans_decide_small_graphs() {
    for draw in [super::oracle::random_graph, graph_of_twins] {
        check_rule_on(draw, 100, |oracle, view| {
            let context = Context::alone();
            for cpu in Level::supported() {
                let mut search = PlanSearch::new(cpu, &oracle.graph, view, &context).unwrap();
                assert_eq!(search.mover_wins(u64::MAX), Ok(oracle.value(view).wins_first()), "{view:?}");
            }
            oracle.value(view).number == 0
        });
    }
}

/// Here the lists have many blocks, and the search remembers positions. It is interrupted on the way.
#[test]
fn plans_agree_with_the_other_searches_on_larger_graphs() {
    let (main, memo) = (solver(Settings::for_checking()), Solver::new(Engine::Memo, 1 << 26));
    let (mut random, mut interrupted) = (Random::new("plans"), [0, 0]);
    for sample in 0..600 {
        let n = 13 + sample % 20;
        let least = n * n / if n <= 22 { 14 } else { 6 };
        let graph = Family::random(n, least + random.below(2 * n)).sample(sample as u64).graph().unwrap();
        let position =
            if sample % 3 == 0 { random_setup(&graph, &mut random) } else { Position::new(&graph) };
        let (mover, context) = (position.to_move(), Context::alone());
        let wins = (if n <= 14 { &memo } else { &main }).winner(&position, &context).unwrap() == mover;
        let view = View::<1>::of(&position).seen_by(mover);
        let mut search = PlanSearch::new(Level::fastest(), &graph, view, &context).unwrap();
        interrupted[usize::from(wins)] += usize::from(search.mover_wins(50) == Err(Halt::OutOfNodes));
        assert_eq!(search.mover_wins(u64::MAX), Ok(wins), "{position:?}");
    }
    assert!(interrupted.iter().all(|&count| count > 30), "{interrupted:?}");
}

#[test]
fn the_main_search_takes_over_where_the_plans_or_their_nodes_are_too_many() {
    let cliques = (0..32).flat_map(|v| (v / 8 * 8..v).map(move |u| (u, v)));
    let (cliques, context) = (Graph::from_edges(32, cliques).unwrap(), Context::alone());
    let position = Position::new(&cliques);
    assert!(PlanSearch::new(Level::fastest(), &cliques, View::<1>::of(&position), &context).is_none());
    assert_eq!(solver(Settings::fastest()).winner(&position, &context), Ok(Player::P2));

    let [brief, main] = [40, 0].map(|plan_nodes| solver(Settings { plan_nodes, ..Settings::fastest() }));
    for graph in Family::random(19, 40).samples(20).graphs().unwrap() {
        let position = Position::new(&graph);
        assert_eq!(brief.winning_moves(&position, &context), main.winning_moves(&position, &context));
    }
}

#[test]
fn the_search_by_plans_stops_when_told() {
    let (graph, solver) = (Family::random(28, 60).graph().unwrap(), solver(Settings::fastest()));
    let solve = |context: &Context| (solver.winner(&Position::new(&graph), context), context.nodes());
    let (winner, nodes) = stop_after(0, &Context::alone(), || (), solve).0;
    assert!(winner == Err(Stopped) && nodes <= 256, "{winner:?}, {nodes}");
}

#[test]
fn twins_that_the_same_players_may_take_have_the_same_answers() {
    let (fast, memo) = (solver(Settings::fastest()), Solver::new(Engine::Memo, 1 << 24));
    let (mut random, context) = (Random::new("twins"), Context::alone());
    for _ in 0..300 {
        let graph = graph_of_twins(3 + random.below(6), &mut random);
        let position = random_setup(&graph, &mut random);
        let answers = |solver: &Solver| {
            (solver.winning_moves(&position, &context), solver.move_values(&position, &context))
        };
        assert_eq!(answers(&fast), answers(&memo), "{position:?}");
    }
}

#[test]
fn a_star_has_two_kinds_of_move() {
    let (star, context) = (Family::star(1000).graph().unwrap(), Context::alone());
    let moves = solver(Settings::fastest()).winning_moves(&Position::new(&star), &context);
    assert_eq!(moves, Ok((1..1000).collect()));
    assert!(context.nodes() < 20, "{}", context.nodes());
}
