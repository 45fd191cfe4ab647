//! The graphs of a request, each with where it came from.

use std::path::PathBuf;

use wintable_base::feed::Feed;
use wintable_base::{Notices, Result};
use wintable_col::Position;
use wintable_col::game::Game;
use wintable_col::start::{PositionCells, Setup, Start};
use wintable_graph::families::{Draw, Recipe, Recipes};
use wintable_graph::{Family, Graph};
use wintable_input::text::{Record, Records};
use wintable_store::{Column, Kind};

use super::PositionColumns;
use crate::keep::{Keep, KeptCells};

/// A user's graph, or a family's, which is built when it is first needed.
#[derive(Clone)]
pub struct SourceGraph {
    pub recipe: Option<Recipe>,
    graph: Option<Graph>,
    /// Where the game starts, unless that is as usual.
    pub(super) setup: Option<Box<Setup>>,
    /// Whether the input has columns that state the setup.
    pub(super) is_stated: bool,
    pub(super) kept: KeptCells,
    /// Whether its certificate has used up the row's time.
    pub(super) is_out_of_time: bool,
}

impl SourceGraph {
    #[inline]
    fn new(recipe: Option<Recipe>, graph: Option<Graph>) -> Self {
        Self {
            recipe,
            graph,
            setup: None,
            is_stated: false,
            kept: KeptCells::default(),
            is_out_of_time: false,
        }
    }

    /// Starts the game as the flags and the row say. The `id` names a graph that has no row, unless it is 0.
    fn set_up(mut self, start: &Start, id: u64, row: Option<&Record>, cells: &PositionCells) -> Result<Self> {
        let setup = start.on(self.graph(), cells).map_err(|error| match row {
            Some(row) => row.at_this_line(error),
            None if id == 0 => error.skippable(),
            None => error.at(format_args!("graph {id}")).skippable(),
        })?;
        Ok(Self { setup: Some(Box::new(setup)), ..self })
    }

    pub fn graph(&mut self) -> &Graph {
        self.graph_and_setup().0
    }

    /// Whether its search may go hundreds of moves deep, and so need far more stack and scratch space.
    pub fn is_large(&mut self) -> bool {
        self.graph().vertex_count() > 128
    }

    pub fn position(&mut self) -> Position<'_> {
        let (graph, setup) = self.graph_and_setup();
        setup.map_or_else(|| Position::new(graph), |setup| setup.position(graph))
    }

    pub fn game(&mut self) -> Game<'_> {
        let (graph, setup) = self.graph_and_setup();
        setup.map_or_else(|| Game::new(graph), |setup| setup.game(graph))
    }

    fn graph_and_setup(&mut self) -> (&Graph, Option<&Setup>) {
        let recipe = self.recipe.as_ref();
        let graph =
            self.graph.get_or_insert_with(|| recipe.expect("an entry has a graph or a recipe").build());
        (graph, self.setup.as_deref())
    }

    /// The graph, if it is the user's or has been built.
    pub fn built(&self) -> Option<&Graph> {
        self.graph.as_ref()
    }

    /// What to call the graph in a heading, such as `grid rows=2 cols=3 n=6 p=7`.
    pub fn title(&mut self) -> String {
        let (n, p) = (self.graph().vertex_count(), self.graph().edge_count());
        let params =
            self.recipe.as_ref().map(|recipe| recipe.params().to_owned()).filter(|params| !params.is_empty());
        let draw = self.draw().map(|draw| format!("seed={} sample={}", draw.seed, draw.sample));
        let words = [Some(self.family().to_owned()), params, Some(format!("n={n} p={p}")), draw];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn family(&self) -> &'static str {
        self.recipe.as_ref().map_or("input", |recipe| recipe.family)
    }

    pub fn draw(&self) -> Option<Draw> {
        self.recipe.as_ref()?.draw
    }
}

/// The entries of a request, in order.
pub struct GraphSource {
    pub entries: Feed<SourceGraph>,
    pub count: Option<u64>,
    pub files: Vec<PathBuf>,
    /// Whether the graphs are drawn by chance.
    pub is_sampled: bool,
    /// Whether samples with the same parameters differ in their number of edges.
    pub edges_vary: bool,
    /// A column for each number in the family's `params`, and whether they are shown.
    pub parameters: Vec<Column>,
    pub shows_parameters: bool,
    /// The columns that a table needs to tell where the games start.
    pub position_columns: PositionColumns,
    /// Those of them that the input has.
    pub input_columns: PositionColumns,
    pub keep: Keep,
}

impl GraphSource {
    /// A graph that has no such `start` is a bad input.
    pub fn of_family(family: &Family, start: Start, notices: &Notices) -> Result<Self> {
        let Recipes { count, edges_vary, iter } = family.recipes(notices)?;
        let (position_columns, is_usual) = (PositionColumns::of_flags(&start), start.is_empty());
        let entry = |recipe| SourceGraph::new(Some(recipe), None);
        let set_up = move |(id, recipe)| entry(recipe).set_up(&start, id, None, &PositionCells::default());
        // To set a game up builds its graph, which may be too large for a lot.
        let entries =
            if is_usual { Feed::of_seeds(iter, entry) } else { Feed::singly((0..).zip(iter).map(set_up)) };
        Ok(Self {
            entries,
            count: Some(count),
            files: Vec::new(),
            is_sampled: family.drawn_with().is_some(),
            edges_vary,
            parameters: parameter_columns(family)?,
            shows_parameters: false,
            position_columns,
            input_columns: PositionColumns::default(),
            keep: Keep::default(),
        })
    }

    /// The user's graphs, each in the position that `start` and its row state together.
    pub fn of_input(graphs: Records<Graph>, files: Vec<PathBuf>, start: Start, keep: Keep) -> Self {
        let input_columns = PositionColumns::of_input(&graphs);
        let position_columns = input_columns.and(PositionColumns::of_flags(&start));
        let (is_stated, kept) = (input_columns.any(), keep.clone());
        let is_usual = start.is_empty() && !is_stated;
        let entries = graphs.items.map_items(move |id, (graph, row)| {
            if is_usual && row.is_none() && kept.is_empty() {
                return Ok(SourceGraph::new(None, Some(graph)));
            }
            let cells = row.as_ref().map(|row| input_columns.cells_of(row)).transpose()?.unwrap_or_default();
            let entry = SourceGraph {
                is_stated,
                kept: kept.cells_of(row.as_ref()),
                ..SourceGraph::new(None, Some(graph))
            };
            if is_usual { Ok(entry) } else { entry.set_up(&start, id, row.as_ref(), &cells) }
        });
        Self {
            entries,
            count: None,
            files,
            is_sampled: false,
            edges_vary: false,
            parameters: Vec::new(),
            shows_parameters: false,
            position_columns,
            input_columns,
            keep,
        }
    }
}

/// A column for each number in the family's `params`, such as `cols` or `leg2`.
pub fn parameter_columns(family: &Family) -> Result<Vec<Column>> {
    let column = |(name, is_whole): (String, bool)| {
        let meaning = format!("The family's parameter {name}");
        Column::new(name, if is_whole { Kind::Integer } else { Kind::Number }, meaning)
    };
    Ok(family.numbers()?.into_iter().map(column).collect())
}
