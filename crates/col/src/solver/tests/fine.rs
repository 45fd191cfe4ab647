//! Values with more binary places than the table has.

use wintable_base::Random;
use wintable_base::workers::Context;
use wintable_graph::Graph;

use super::super::bits::Bits;
use super::super::board::Room;
use super::super::score::{FRACTION_BITS, Floor, Known, ONE, Score};
use super::super::search::Search;
use super::super::table::COARSE_BITS;
use super::super::{Engine, Settings, Solver};
use super::oracle::at_least;
use super::{bare, solver};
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
    let (job, start) = (fast.job::<1>(&graph), Room::of(&Position::new(&graph)));
    let mut search = Search::new(&job, &context);
    for (v, value) in move_values(&solver(Settings { finest: ONE >> COARSE_BITS, ..Settings::fastest() }), 9)
    {
        assert_eq!(search.value(job.board.play(start, v)).map(Value::from), Ok(value), "{v}");
    }
}

#[test]
fn a_fine_bound_is_kept_whole_and_is_rounded_down_in_the_table() {
    let (solver, graph, context) = (solver(bare()), Graph::cycle(4).unwrap(), Context::alone());
    let mut random = Random::new("fine bounds");
    for _ in 0..2000 {
        let number = (random.below(1 << 20) as i64 - (1 << 19)) << random.below(FRACTION_BITS as usize - 10);
        let value = Score { number, star: random.chance(0.5) };
        let job = solver.job::<1>(&graph);
        let mut search = Search::new(&job, &context);
        let place = search.place(Room { mine: Bits::one(random.below(4)), theirs: Bits::one(1) });
        search.learn(place, Known::exactly(value), 0);
        assert_eq!(search.known(place).value(), Some(value));
        let stored = search.table.get(place);
        for (floor, truth) in [(stored.mine, value), (stored.theirs, -value)] {
            assert!(floor.and(Floor::at(truth)) == Floor::at(truth) && at_least(truth, floor.score()));
            assert!(truth.number - floor.number() < ONE >> COARSE_BITS);
        }
    }
}
