//! Values with more binary places than the table has.

use wintable_base::Random;
use wintable_base::workers::Context;
use wintable_graph::Graph;

use super::oracle::at_least;
use super::{bare, solver};
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::memory::table::COARSE_BITS;
use crate::solver::score::{FRACTION_BITS, Floor, Known, ONE, Score};
use crate::solver::search::Search;
use crate::solver::settings::Settings;
use crate::solver::{Engine, Solver};
use crate::{Position, Value};

/// A clique `0..k`, a vertex `k + i` beside each of `i..k`, and a leaf on each vertex of the clique.
fn staircase(k: usize) -> Graph {
    let clique = (0..k).flat_map(|v| (0..v).map(move |u| (u, v)));
    let steps = (0..k).flat_map(|i| (i..k).map(move |v| (v, k + i)));
    Graph::from_edges(3 * k, clique.chain(steps).chain((0..k).map(|v| (v, 2 * k + v)))).unwrap()
}

fn move_values(solver: &Solver, k: usize) -> Vec<(usize, Value)> {
    solver.move_values(&Position::new(&staircase(k)), &Context::alone()).unwrap()
}

#[test]
fn a_move_on_the_staircase_is_worth_a_tiny_fraction() {
    let fast = solver(Settings::fastest());
    assert_eq!(move_values(&fast, 4), move_values(&Solver::new(Engine::Memo, 1 << 26), 4));
    for k in [4, 9, 10] {
        let tiny = Value::dyadic(-1, 2 * k as u16 - 1);
        assert!(move_values(&fast, k).iter().any(|(_, value)| *value == tiny), "{k}");
    }
}

#[test]
fn the_search_finds_fine_values_by_itself_as_the_definition_does() {
    let (graph, fast, context) = (staircase(9), solver(Settings::fastest()), Context::alone());
    let (workspace, start) = (fast.workspace::<1>(&graph), View::of(&Position::new(&graph)));
    let mut search = Search::new(&workspace, &context);
    for (v, value) in move_values(&solver(Settings { finest: ONE >> COARSE_BITS, ..Settings::fastest() }), 9)
    {
        assert_eq!(search.value(workspace.board.play(start, v)).map(Value::from), Ok(value), "{v}");
    }
}

#[test]
fn a_fine_bound_is_kept_whole_and_is_rounded_down_in_the_table() {
    let (solver, graph, context) = (solver(bare()), Graph::cycle(4).unwrap(), Context::alone());
    let mut random = Random::new("fine bounds");
    for _ in 0..2000 {
        let number = (random.below(1 << 20) as i64 - (1 << 19)) << random.below(FRACTION_BITS as usize - 10);
        let value = Score { number, star: random.chance(0.5) };
        let workspace = solver.workspace::<1>(&graph);
        let mut search = Search::new(&workspace, &context);
        let key = search.key(View { mine: Bits::one(random.below(4)), theirs: Bits::one(1) });
        search.learn(key, Known::exactly(value), 0);
        assert_eq!(search.known(key).value(), Some(value));
        let stored = search.table.get(key);
        for (floor, truth) in [(stored.mine, value), (stored.theirs, -value)] {
            assert!(floor.and(Floor::at(truth)) == Floor::at(truth) && at_least(truth, floor.score()));
            assert!(truth.number - floor.number() < ONE >> COARSE_BITS);
        }
    }
}
