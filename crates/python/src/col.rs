//! Col on numbered vertices. `python/wintable/col` gives them the user's names.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::prelude::*;
use wintable_base::workers::{Context, Stopped};
use wintable_base::{Player, Result};
use wintable_col::game::Game;
use wintable_col::solver::Solver;
use wintable_col::start::{PositionCells, Start};
use wintable_col::strategy::{Strategist, Strategy};
use wintable_col::verify::shortest_lost_game;
use wintable_drawing::col as drawing;
use wintable_graph::families::Shape;

use crate::errors::OrRaise;
use crate::limits::{Keywords, Solvers};
use crate::search::{Depth, answer};

/// A search recurses once for each vertex, and up to this many fit on a small stack.
const FEW_VERTICES: usize = 32;

/// Vertices, each with a player.
type Owned = Vec<(usize, Player)>;

#[pyclass(frozen, module = "wintable._native")]
pub struct Graph(Arc<wintable_graph::Graph>);

/// The `family` and the `params` whose shape a graph's drawings follow.
type Origin = (String, String);

#[pymethods]
impl Graph {
    /// From graph6 or sparse6. Without `names`, the vertices go by their numbers.
    #[new]
    fn new(code: &str, names: Option<Vec<String>>, origin: Origin) -> PyResult<Self> {
        let graph = wintable_graph::Graph::from_graph6(code).or_raise()?;
        let graph = names.into_iter().fold(graph, wintable_graph::Graph::with_names);
        Ok(Self(Arc::new(graph.with_shape(Shape::of(&origin.0, &origin.1)))))
    }

    /// The code of the graph in which each vertex of `lists` is joined to those in its list, and the first vertex
    /// that lists itself. `numbers` has the number of each vertex.
    #[staticmethod]
    fn encode(numbers: &Bound<PyAny>, lists: &Bound<PyAny>) -> PyResult<(String, Option<usize>)> {
        let (mut graph, mut first_loop) = (wintable_graph::Graph::new(numbers.len()?).or_raise()?, None);
        let number = |name: Bound<PyAny>| numbers.get_item(name)?.extract::<usize>();
        for entry in lists.try_iter()? {
            let (name, list): (Bound<PyAny>, Bound<PyAny>) = entry?.extract()?;
            let u = number(name)?;
            for name in list.try_iter()? {
                match number(name?)? {
                    v if v == u => first_loop = first_loop.or(Some(v)),
                    v => graph.add_edge(u, v).or_raise()?,
                }
            }
        }
        Ok((graph.to_graph6(), first_loop))
    }

    /// As in a table's `graph` cell.
    fn code(&self) -> String {
        self.0.to_graph6()
    }

    fn __len__(&self) -> usize {
        self.0.vertex_count()
    }

    fn edges(&self) -> Vec<(usize, usize)> {
        self.0.edges().collect()
    }

    /// Where [`Position::svg`] draws each vertex.
    fn centres(&self) -> Vec<(f64, f64)> {
        drawing::Plan::new(&self.0).centres
    }

    /// Where a remark on each vertex can stand in that drawing.
    fn free_spots(&self) -> Vec<(f64, f64)> {
        let plan = drawing::Plan::new(&self.0);
        (0..self.0.vertex_count()).map(|vertex| plan.free_spot(vertex)).collect()
    }
}

/// A legal position that owns its graph. Two are equal only on the very same graph.
#[pyclass(frozen, eq, hash, module = "wintable._native")]
pub struct Position {
    graph: Arc<wintable_graph::Graph>,
    tokens: Owned,
    tints: Owned,
    to_move: Player,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.graph, &other.graph)
            && (&self.tokens, &self.tints, self.to_move) == (&other.tokens, &other.tints, other.to_move)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (Arc::as_ptr(&self.graph), &self.tokens, &self.tints, self.to_move).hash(hasher);
    }
}

fn owned(pairs: Vec<(usize, String)>) -> Result<Owned> {
    pairs.into_iter().map(|(vertex, player)| Ok((vertex, player.parse()?))).collect()
}

fn named(pairs: &Owned) -> Vec<(usize, &'static str)> {
    pairs.iter().map(|&(vertex, player)| (vertex, player.name())).collect()
}

impl Position {
    fn keep(graph: &Arc<wintable_graph::Graph>, position: &wintable_col::Position) -> Self {
        let (tokens, tints) = (position.tokens().collect(), position.tints().collect());
        Self { graph: Arc::clone(graph), tokens, tints, to_move: position.to_move() }
    }

    pub(crate) fn lend(&self) -> wintable_col::Position<'_> {
        let (tokens, tints) = (self.tokens.iter().copied(), self.tints.iter().copied());
        wintable_col::Position::set_up(&self.graph, tokens, tints, Some(self.to_move))
            .expect("only legal positions are kept")
    }

    fn search<T: Send>(
        &self,
        py: Python,
        limits: Option<&Keywords>,
        question: impl Fn(&Solvers, &Context) -> Result<T, Stopped> + Sync,
    ) -> PyResult<T> {
        let depth = if self.graph.vertex_count() <= FEW_VERTICES { Depth::Shallow } else { Depth::Deep };
        answer(py, limits, depth, question)
    }

    fn ask<T: Send>(
        &self,
        py: Python,
        limits: Option<&Keywords>,
        question: fn(&Solver, &wintable_col::Position, &Context) -> Result<T, Stopped>,
    ) -> PyResult<T> {
        let position = self.lend();
        self.search(py, limits, |solvers, context| question(&solvers.col, &position, context))
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(
        graph: &Graph,
        tokens: Vec<(usize, String)>,
        tints: Vec<(usize, String)>,
        to_move: Option<&str>,
    ) -> PyResult<Self> {
        let to_move = to_move.map(str::parse).transpose().or_raise()?;
        let (tokens, tints) = (owned(tokens).or_raise()?, owned(tints).or_raise()?);
        let position = wintable_col::Position::set_up(&graph.0, tokens, tints, to_move);
        Ok(Self::keep(&graph.0, &position.or_raise()?))
    }

    /// The position that a table's row states in these cells. That of a missing column is empty.
    #[staticmethod]
    fn from_cells(
        graph: &Graph,
        code: &str,
        only_p1: &str,
        only_p2: &str,
        tokens: &str,
        to_move: &str,
    ) -> PyResult<Self> {
        let cells = PositionCells { only_p1, only_p2, code, tokens, to_move };
        let setup = Start::default().on(&graph.0, &cells).or_raise()?;
        Ok(Self::keep(&graph.0, &setup.position(&graph.0)))
    }

    /// The tokens that a code stands for.
    #[staticmethod]
    fn decode(code: &str) -> PyResult<Vec<(usize, &'static str)>> {
        Ok(named(&wintable_col::State::from_code(code).or_raise()?.tokens().collect()))
    }

    fn code(&self) -> String {
        self.lend().state().code()
    }

    fn tokens(&self) -> Vec<(usize, &'static str)> {
        named(&self.tokens)
    }

    fn tints(&self) -> Vec<(usize, &'static str)> {
        named(&self.tints)
    }

    fn to_move(&self) -> &'static str {
        self.to_move.name()
    }

    fn valid_moves(&self) -> Vec<usize> {
        self.lend().valid_moves().collect()
    }

    fn play(&self, vertex: usize) -> PyResult<Self> {
        let mut position = self.lend();
        position.play(vertex).or_raise()?;
        Ok(Self::keep(&self.graph, &position))
    }

    #[pyo3(signature = (**limits))]
    fn winner(&self, py: Python, limits: Option<&Keywords>) -> PyResult<&'static str> {
        self.ask(py, limits, Solver::winner).map(Player::name)
    }

    #[pyo3(signature = (**limits))]
    fn winning_moves(&self, py: Python, limits: Option<&Keywords>) -> PyResult<Vec<usize>> {
        self.ask(py, limits, Solver::winning_moves)
    }

    #[pyo3(signature = (**limits))]
    fn value(&self, py: Python, limits: Option<&Keywords>) -> PyResult<String> {
        self.ask(py, limits, Solver::value).map(|value| value.to_string())
    }

    #[pyo3(signature = (**limits))]
    fn move_values(&self, py: Python, limits: Option<&Keywords>) -> PyResult<Vec<(usize, String)>> {
        let values = self.ask(py, limits, Solver::move_values)?;
        Ok(values.into_iter().map(|(vertex, value)| (vertex, value.to_string())).collect())
    }

    /// The move of a built-in strategy; `None` if it has none.
    #[pyo3(signature = (strategy, last, seed, **limits))]
    fn choose(
        &self,
        py: Python,
        strategy: &str,
        last: Option<usize>,
        seed: u64,
        limits: Option<&Keywords>,
    ) -> PyResult<Option<usize>> {
        let (strategy, game) = (strategy.parse().or_raise()?, Game::reaching(&self.lend(), last).or_raise()?);
        self.search(py, limits, |solvers, context| {
            Strategist { strategy, seed: Some(seed), solver: &solvers.col }.choose(&mut game.clone(), context)
        })
    }

    /// The moves from here of the smallest game that a built-in strategy loses.
    #[pyo3(signature = (strategy, player, **limits))]
    fn lost_game(
        &self,
        py: Python,
        strategy: &str,
        player: &str,
        limits: Option<&Keywords>,
    ) -> PyResult<Option<Vec<usize>>> {
        let (strategy, player): (Strategy, _) = (strategy.parse().or_raise()?, player.parse().or_raise()?);
        let start = Game::reaching(&self.lend(), None).or_raise()?;
        let lost = self.search(py, limits, |solvers, context| {
            let strategist = Strategist { strategy, seed: None, solver: &solvers.col };
            shortest_lost_game(&start, player, &strategist, solvers.share / 2, context)
        })?;
        Ok(lost.map(|moves| moves[start.moves().len()..].to_vec()))
    }

    fn text(&self) -> String {
        drawing::text(&self.lend(), false)
    }

    fn svg(&self, marked: Vec<usize>, description: &str) -> String {
        drawing::picture(&self.lend(), &marked).document(description)
    }
}
