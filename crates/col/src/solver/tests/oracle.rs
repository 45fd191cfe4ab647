//! Values from the definition, and random positions to try them on.

use wintable_base::Random;
use wintable_graph::Graph;

use crate::Position;
use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::score::{Floor, Score};

/// The value of any pair of vertex sets of a small graph, by trying every move of both players.
pub(super) struct Oracle {
    pub graph: Graph,
    pub board: Board<1>,
    values: Vec<Option<Score>>,
}

impl Oracle {
    pub fn new(graph: Graph) -> Self {
        Self { board: Board::new(&graph), values: vec![None; 1 << (2 * graph.vertex_count())], graph }
    }

    pub fn value(&mut self, view: View<1>) -> Score {
        let index = (view.mine.0[0] << self.graph.vertex_count() | view.theirs.0[0]) as usize;
        if let Some(value) = self.values[index] {
            return value;
        }
        let [mine, theirs] = [view, view.flipped()]
            .map(|side| side.mine.fold(Floor::UNKNOWN, |best, v| best.and(Floor::at(self.after(side, v)))));
        *self.values[index].insert(Score::of_options(mine, theirs))
    }

    pub fn after(&mut self, view: View<1>, v: usize) -> Score {
        self.value(self.board.play(view, v))
    }
}

pub(super) fn at_least(value: Score, least: Score) -> bool {
    (value + -least).wins_second()
}

/// Draws a graph on so many vertices.
pub(super) type Draw = fn(usize, &mut Random) -> Graph;

/// A tree, a tree with a few more edges, or a graph of any density.
pub(crate) fn random_graph(n: usize, random: &mut Random) -> Graph {
    let (mut graph, name) = (Graph::new(n).unwrap(), random.permutation(n));
    let (tree, density) = [(true, 0), (true, 1), (false, 1 + random.below(9))][random.below(3)];
    for v in 1..n {
        if tree {
            graph.join(name[v], name[v - 1 - random.below(v).min(random.below(v))]);
        }
        (0..v).filter(|_| random.chance(density as f64 / 10.0)).for_each(|u| graph.join(u, v));
    }
    graph
}

/// Short edges that repeat every few vertices, around a ring or not, and at times one more.
pub(crate) fn random_strip(n: usize, random: &mut Random) -> Graph {
    let (mut graph, period, is_ring) = (Graph::new(n).unwrap(), 1 + random.below(3), random.chance(0.3));
    for (first, step) in (0..period).flat_map(|first| (1..=3).map(move |step| (first, step))) {
        if random.chance(if step == period { 0.9 } else { 0.4 }) {
            let starts = (first..if is_ring { n } else { n - step }).step_by(period);
            starts.for_each(|v| graph.join(v, (v + step) % n));
        }
    }
    if random.chance(0.4) {
        let v = random.below(n - 2);
        graph.join(v, v + 2);
    }
    graph
}

/// The position after up to `most_moves` random moves.
pub(super) fn random_position<'g>(graph: &'g Graph, most_moves: usize, random: &mut Random) -> Position<'g> {
    let mut position = Position::new(graph);
    for _ in 0..random.below(most_moves + 1) {
        let moves: Vec<_> = position.valid_moves().collect();
        if !moves.is_empty() {
            position.play(moves[random.below(moves.len())]).unwrap();
        }
    }
    position
}

/// Calls `check` with `views` positions on each of 100 graphs. Any two sets are a position: tokens
/// outside the graph can bar either player from any vertex.
///
/// `check` returns whether its rule fired, which must happen at least 100 times.
#[track_caller]
pub(super) fn check_rule(views: usize, check: impl FnMut(&mut Oracle, View<1>) -> bool) {
    check_rule_on(random_graph, views, check);
}

/// [`check_rule`] on the graphs that `draw` gives.
#[track_caller]
pub(super) fn check_rule_on(draw: Draw, views: usize, mut check: impl FnMut(&mut Oracle, View<1>) -> bool) {
    let (mut random, mut fired) = (Random::new("rules"), 0);
    for index in 0..100 {
        let n = 6 + index % 5;
        let mut oracle = Oracle::new(draw(n, &mut random));
        for _ in 0..views {
            let open = [0.6, 0.8, 0.9, 0.97][random.below(4)];
            let [mine, theirs] = [(); 2].map(|()| Bits::from_iter((0..n).filter(|_| random.chance(open))));
            fired += usize::from(check(&mut oracle, View { mine, theirs }));
        }
    }
    assert!(fired >= 100, "the rule fired only {fired} times");
}
