//! What the network learns from: positions that the search met, and what it proved about them.

use wintable_base::Random;
use wintable_base::workers::Context;
use wintable_graph::Graph;

use crate::solver::board::{Board, View};
use crate::solver::engine::Engine;
use crate::solver::network::Weights;
use crate::solver::rules::reduce::undominated;
use crate::solver::score::{BEYOND, Number, ONE, Score};
use crate::solver::search::Search;
use crate::solver::search::ordering::Outlook;
use crate::solver::search::solver::Solver;
use crate::solver::settings::Settings;

/// The nodes that a random graph is searched for, and that one of its positions may take.
const SURVEY_NODES: u64 = 8_000;
const EXAMPLE_NODES: u64 = 2_000;
/// A move is given up on once its proof is this many times as long as the shortest.
const PATIENCE: u64 = 3;

pub struct Example {
    /// An index into [`TrainingSet::boards`].
    pub board: usize,
    pub view: View<1>,
    pub value: f32,
    /// Shared moves, and shares that add up to 1 and favour short proofs. It may be empty.
    pub moves: Vec<(usize, f32)>,
}

#[derive(Default)]
pub struct TrainingSet {
    pub boards: Vec<Board<1>>,
    pub examples: Vec<Example>,
}

impl TrainingSet {
    /// Adds examples from `graphs` random graphs, searched with the help of `weights`.
    pub fn extend(&mut self, graphs: usize, weights: &'static Weights, random: &mut Random) {
        // With every component known by its shape, no move is charged for being the first to meet one.
        let settings = Settings { shapes_from: 3, ..Settings::fastest() };
        let solver = Solver { settings, weights, ..Solver::new(Engine::Fast, 1 << 30) };
        for _ in 0..graphs {
            let graph = random_graph(random);
            let (workspace, context) = (solver.workspace(&graph), Context::alone());
            let mut search = Search::new(&workspace, &context);
            search.most_nodes = SURVEY_NODES;
            let _ = search.wins(opening(&workspace.board, graph.vertex_count(), random), Score::ZERO, false);
            let mut entries: Vec<_> = search.table.entries().collect();
            // Small positions are far more common, and each matters less.
            entries.retain(|entry| 1 << entry.work < EXAMPLE_NODES);
            entries.retain(|entry| random.chance(1.35_f64.powi(entry.view.shared().len() as i32 - 18)));
            for entry in entries {
                let flip = random.chance(0.5);
                let view = if flip { entry.view.flipped() } else { entry.view };
                let least = entry.known.flipped_if(flip).mine.number();
                search.most_nodes = search.meter.nodes + EXAMPLE_NODES;
                let Ok(value) = search.value(view).map(|value| value.number as f32 / ONE as f32) else {
                    continue;
                };
                let moves = if least > -BEYOND { proofs(&solver, &graph, view, -least) } else { Vec::new() };
                self.examples.push(Example { board: self.boards.len(), view, value, moves });
            }
            self.boards.push(Board::new(&graph));
        }
    }
}

/// Mostly sparse, since those are the hard graphs. One in four is bipartite, and as many lie in the plane.
fn random_graph(random: &mut Random) -> Graph {
    let n = 28 + random.below(19);
    if random.chance(0.25) {
        return random_patch(n, random);
    }
    let spread = [n, n, 2 * n, 4 * n][random.below(4)];
    let (edges, bipartite) = (n + random.below(spread), random.chance(0.25));
    let mut graph = Graph::new(n).unwrap();
    while graph.edge_count() < edges {
        let (u, v) = (random.below(n), random.below(n));
        if u != v && (!bipartite || (u + v) % 2 == 1) {
            graph.join(u, v);
        }
    }
    graph
}

/// Rows of a random width, whose neighbouring vertices are mostly joined, and at times diagonally.
fn random_patch(n: usize, random: &mut Random) -> Graph {
    let (width, straight) = (3 + random.below(5), [0.8, 0.95, 1.0][random.below(3)]);
    let (diagonal, mut graph) = ([0.0, 0.0, 0.0, 0.4][random.below(4)], Graph::new(n).unwrap());
    for v in 0..n {
        let inside = f64::from((v + 1) % width > 0);
        for (step, chance) in [(1, straight * inside), (width, straight), (width + 1, diagonal * inside)] {
            if v + step < n && random.chance(chance) {
                graph.join(v, v + step);
            }
        }
    }
    graph
}

/// The position after a few random moves.
fn opening(board: &Board<1>, n: usize, random: &mut Random) -> View<1> {
    let all = (0..n).collect();
    (0..random.below(5)).fold(View { mine: all, theirs: all }, |view, _| {
        let v = view.mine.into_iter().nth(random.below(view.mine.len().max(1)));
        v.map_or(view, |v| board.play(view, v).flipped())
    })
}

/// [`Example::moves`] for `view + offset`. Each move is searched with an empty table.
fn proofs(solver: &Solver, graph: &Graph, view: View<1>, offset: Number) -> Vec<(usize, f32)> {
    let (workspace, context) = (solver.workspace(graph), Context::alone());
    let moves = undominated(&workspace.board, view, view.shared());
    let (mut most_nodes, mut shares) = (EXAMPLE_NODES, Vec::new());
    for v in Search::new(&workspace, &context)
        .ordered(view, moves, Outlook { likely: true, shortfall: 0 })
        .into_iter()
        .map(usize::from)
    {
        let workspace = solver.workspace(graph);
        let mut search = Search::new(&workspace, &context);
        search.most_nodes = most_nodes;
        let wins =
            search.wins(workspace.board.play(view, v).flipped(), Score::number(-offset), false) == Ok(false);
        let cost = search.meter.nodes + 1;
        if wins {
            most_nodes = most_nodes.min(PATIENCE * cost);
        }
        shares.push((v, if wins { 1.0 / (cost * cost) as f32 } else { 0.0 }));
    }
    let total: f32 = shares.iter().map(|&(_, share)| share).sum();
    shares.into_iter().filter(|_| total > 0.0).map(|(v, share)| (v, share / total)).collect()
}
