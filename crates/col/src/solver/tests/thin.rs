//! Long thin graphs, which are cut at their necks.

use wintable_base::Random;
use wintable_base::workers::Context;
use wintable_graph::{Family, Graph};

use super::oracle::{at_least, check_rule, check_rule_on, random_graph, random_strip};
use super::{bare, eager, solver, surveyed};
use crate::Position;
use crate::samples::random_setup;
use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::rules::layout::Layout;
use crate::solver::rules::necks::Necks;
use crate::solver::score::Score;
use crate::solver::search::Search;
use crate::solver::settings::Settings;

#[test]
fn a_layout_has_each_vertex_once() {
    check_rule(5, |oracle, view| {
        let Layout { order, runs } = Layout::of(&oracle.board, view.mine);
        assert_eq!((order.len(), Bits::from_iter(order.iter().copied())), (view.mine.len(), view.mine));
        assert!(runs.iter().all(|run| !run.is_empty() && run.end <= order.len()));
        !order.is_sorted()
    });
}

#[test]
fn the_two_sides_of_a_neck_are_smaller_and_worth_no_more_than_the_whole() {
    for draw in [random_graph, random_strip] {
        check_rule_on(draw, 50, |oracle, view| {
            let necks = Necks::of(&oracle.board, oracle.graph.vertex_count(), 1);
            let cuts: Vec<_> = necks.through(view).flat_map(|neck| neck.cuts(&oracle.board, view)).collect();
            let mut loses_nothing = false;
            for [first, second] in cuts {
                // The table would take an empty slot for the entry of an empty side.
                assert!(!first.vertices().is_empty() && !second.vertices().is_empty(), "{view:?}");
                let sum = oracle.value(first) + oracle.value(second);
                assert!(at_least(oracle.value(view), sum), "{:?} {view:?}", oracle.graph);
                loses_nothing |= sum == oracle.value(view) && first.mine | second.mine != view.mine;
            }
            loses_nothing
        });
    }
}

#[test]
fn a_hub_widens_no_window() {
    let ladder = Family::grid(2, 30).graph().unwrap();
    let graph = Graph::from_edges(61, ladder.edges().chain((0..60).map(|v| (v, 60)))).unwrap();
    let (necks, view) = (Necks::<1>::of(&Board::new(&graph), 61, 6), View::of(&Position::new(&graph)));
    let widest = necks.through(view).map(|neck| neck.window.len()).max();
    assert!(widest.unwrap() <= 20, "{widest:?}");
}

#[test]
fn a_known_cut_reaches_its_target() {
    let (solver, context) = (solver(eager()), Context::alone());
    check_rule_on(random_strip, 20, |oracle, view| {
        let workspace = surveyed(&solver, &oracle.graph);
        let mut search = Search::new(&workspace, &context);
        for sides in workspace.survey.necks.through(view).flat_map(|neck| neck.cuts(&workspace.board, view)) {
            assert_eq!(sides.map(|side| search.stored_value(side)), sides.map(|side| Ok(oracle.value(side))));
        }
        let value = oracle.value(view);
        for beyond in [value + Score::STAR, value.plus(1)] {
            assert_eq!(search.known_cut(view, beyond), None, "{view:?}");
            assert!(view.vertices().all(|v| search.known_cut_near(view, beyond, v) == Ok(None)), "{view:?}");
        }
        search.known_cut(view, value).is_some()
    });
}

/// These are long enough to be shortened, and too long for plain search.
#[test]
fn thin_graphs_have_the_values_that_a_search_without_necks_finds() {
    let plain = solver(Settings { reductions: true, cuts_from: 8, ..bare() });
    let solvers = [Settings { quick_nodes: 0, renumber_from: 0, ..Settings::fastest() }, eager()].map(solver);
    let (mut random, context) = (Random::new("thin"), Context::alone());
    for index in 0..80 {
        let (draw, n) = ([random_strip, random_strip, random_graph][index % 3], 22 + index % 10);
        let graph = draw(n, &mut random).induced(&random.permutation(n));
        let position = random_setup(&graph, &mut random);
        let expected = plain.value(&position, &context);
        for solver in &solvers {
            assert_eq!(solver.value(&position, &context), expected, "{position:?}");
        }
    }
}

/// With necks they take thousands of nodes for each vertex, and without them more than can be waited for.
#[test]
fn the_nodes_of_a_shuffled_ladder_with_a_leaf_grow_slowly() {
    let nodes = [50, 100, 200].map(|rungs| {
        let (ladder, n) = (Family::grid(2, rungs).graph().unwrap(), 2 * rungs + 1);
        let graph = Graph::from_edges(n, ladder.edges().chain([(0, n - 1)])).unwrap();
        let (graph, context) = (graph.induced(&Random::new("ladder").permutation(n)), Context::alone());
        solver(Settings::fastest()).winner(&Position::new(&graph), &context).unwrap();
        context.nodes()
    });
    assert!(nodes[1] < 8 * nodes[0] && nodes[2] < 8 * nodes[1], "{nodes:?}");
}
