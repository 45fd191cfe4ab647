//! The fast engine short of memory, or told to stop.

use wintable_base::testing::stop_after;
use wintable_base::workers::{Context, Stopped, Workers};
use wintable_graph::Family;

use super::oracle::check_rule;
use super::{eager, solver};
use crate::Position;
use crate::solver::board::View;
use crate::solver::score::Score;
use crate::solver::search::{Halt, Search};
use crate::solver::settings::Settings;
use crate::solver::{Engine, Solver};

#[test]
fn any_budget_gives_the_same_answer_and_is_repaid() {
    let graph = Family::random(32, 64).graph().unwrap();
    let position = Position::new(&graph).after(0);
    let [starved, tight, ample] = [0, 1 << 17, 1 << 26].map(|bytes| {
        let (solver, context) = (Solver::new(Engine::Fast, bytes), Context::alone());
        let free = solver.budget.free();
        let value = solver.value(&position, &context).unwrap();
        assert_eq!(solver.budget.free(), free);
        (value, context.nodes())
    });
    assert!(starved.0 == ample.0 && tight.0 == ample.0);
    assert!(
        starved.1 > tight.1 && tight.1 > ample.1,
        "the tables must overflow: {starved:?} {tight:?} {ample:?}"
    );
}

#[test]
fn a_search_that_is_cut_short_stores_nothing_false() {
    let (solver, context) = (solver(eager()), Context::alone());
    check_rule(10, |oracle, view: View<1>| {
        let workspace = solver.workspace(&oracle.graph);
        let mut search = Search::new(&workspace, &context);
        for allowance in 1.. {
            search.most_nodes = search.meter.nodes + allowance;
            let value: Result<Score, Halt> = search.value(view);
            if value != Err(Halt::OutOfNodes) {
                assert_eq!(value, Ok(oracle.value(view)), "{view:?}");
                return allowance > 3;
            }
        }
        unreachable!()
    });
}

#[test]
fn a_hopeless_search_stops_when_told() {
    let solver = solver(Settings::fastest());
    for (n, threads) in [(64, 1), (64, 3), (300, 1)] {
        let graph = Family::random(n, 3 * n).graph().unwrap();
        let winner = |context: &Context| solver.winner(&Position::new(&graph), context);
        let stopped = |workers: &Workers| stop_after(200, &workers.context(None), || (), winner).0;
        assert_eq!(Workers::new(threads).run(stopped).unwrap(), Err(Stopped));
    }
}
