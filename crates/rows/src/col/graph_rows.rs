//! The columns of `col table`, which `col verify` extends.

use wintable_base::feed::Feed;
use wintable_base::workers::{Context, Stopped};
use wintable_base::{Player, Result, escape};
use wintable_batch::table::{Item, Items, Summary, Table, write_list};
use wintable_col::states::{States, Tokens};
use wintable_col::{Position, Value};
use wintable_graph::families::{Recipe, parameter};
use wintable_graph::{Family, Graph, graph6};
use wintable_store::{Column, Cost, Kind};

use super::row_solver::RowSolver;
use super::source::{GraphSource, SourceGraph};
use super::summary::{SHARE, summary};
use crate::keep::KeptCells;

/// One graph with its tokens, and what its cells share.
pub struct GraphRow {
    pub entry: SourceGraph,
    pub id: u64,
    /// One of the states of `--tokens`, unless the entry's own start holds it.
    tokens: Tokens,
    pub(super) winner: Option<Player>,
    value: Option<Box<Value>>,
    /// In `col verify`, once it is known: the game that the strategy loses, if any.
    pub(super) lost_game: Option<Option<Vec<usize>>>,
}

impl GraphRow {
    pub fn new(entry: SourceGraph) -> Self {
        Self { entry, id: 0, tokens: Tokens::default(), winner: None, value: None, lost_game: None }
    }

    pub fn position(&mut self) -> Position<'_> {
        if self.entry.setup.is_some() { self.entry.position() } else { self.tokens.on(self.entry.graph()) }
    }

    pub fn winner(&mut self, row_solver: &RowSolver, context: &Context) -> Result<Player> {
        let winner = match self.winner {
            Some(winner) => winner,
            None if self.entry.is_out_of_time => return Err(Stopped.into()),
            None => row_solver.ask(self, "winner", context, |answers, _, _| answers.winner(None))?,
        };
        Ok(*self.winner.insert(winner))
    }

    pub(super) fn value(&mut self, row_solver: &RowSolver, context: &Context) -> Result<&Value> {
        if self.value.is_none() {
            let position = self.position();
            let (mover, is_untouched) =
                (position.to_move(), position.tokens().len() + position.tints().len() == 0);
            self.value = Some(Box::new(match is_untouched && row_solver.is_trusted() {
                true => Value::of_symmetric(self.winner(row_solver, context)? == mover),
                false => row_solver.ask(self, "value", context, |answers, _, _| answers.value(None))?,
            }));
        }
        Ok(self.value.get_or_insert_default())
    }

    /// A row for each chosen state of this one's graph.
    fn in_states(mut self, states: &States) -> impl Iterator<Item = Result<Self>> + Send + use<> {
        let setup = self.entry.setup.take();
        let states = states.of(self.entry.graph().clone(), setup.as_ref().map_or(&[], |setup| setup.tints()));
        states.map(move |tokens| {
            let (tokens, mut row) = (tokens?, Self::new(self.entry.clone()));
            match &setup {
                Some(setup) => row.entry.setup = Some(Box::new(setup.with_tokens(&tokens))),
                None => row.tokens = tokens,
            }
            Ok(row)
        })
    }
}

impl Item for GraphRow {
    fn identify(&self, bytes: &mut Vec<u8>) {
        let (None, Some(graph)) = (&self.entry.recipe, self.entry.built()) else { return };
        for vertex in 0..graph.vertex_count() {
            graph.row(vertex).iter().for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()));
        }
        for name in graph.names().into_iter().flatten() {
            bytes.extend(name.bytes().chain([0xFF]));
        }
        if let Some(setup) = self.entry.setup.as_ref().filter(|_| self.entry.is_stated) {
            let position = setup.position(graph);
            bytes.push(position.to_move() as u8);
            for (mark, (vertex, owner)) in
                position.tokens().map(|at| (0, at)).chain(position.tints().map(|at| (2, at)))
            {
                bytes.extend((vertex as u16).to_le_bytes().into_iter().chain([mark + owner as u8]));
            }
        }
        self.entry.kept.identify(bytes);
    }

    fn heap_bytes(&self) -> usize {
        let setup = self.entry.setup.as_ref().map_or(0, |setup| size_of_val(&**setup) + setup.heap_bytes());
        self.entry.built().map_or(0, Graph::heap_bytes)
            + self.entry.recipe.as_ref().map_or(0, Recipe::heap_bytes)
            + self.tokens.heap_bytes()
            + setup
            + self.entry.kept.heap_bytes()
    }

    fn is_large(&mut self) -> bool {
        self.entry.is_large()
    }
}

impl AsRef<KeptCells> for GraphRow {
    fn as_ref(&self) -> &KeptCells {
        &self.entry.kept
    }
}

/// A row for each graph, or for each of its `states`, with the columns up to `graph` or `to_move`.
pub fn positions(source: GraphSource, states: Option<States>, summary: Option<Summary>) -> Table<GraphRow> {
    let mut table = rows(source.entries, states.clone());
    table.count = source.count.filter(|_| states.is_none());
    table.files = source.files;
    table.summary = summary;
    table.add_id();
    add_graph_columns(&mut table);
    for column in source.parameters {
        let name = column.name.clone();
        table.add_optional(source.shows_parameters, column, Cost::Given, move |row, _, cell| {
            cell.extend(row.entry.recipe.as_ref().and_then(|recipe| parameter(recipe.params(), &name)));
            Ok(())
        });
    }
    source.position_columns.add_to(&mut table);
    source.position_columns.extend_summary(&mut table);
    if states.is_some() {
        drop_interval(&mut table);
    }
    table
}

pub fn winner_column() -> Column {
    Column::one_of("winner", &["P1", "P2", "unknown"], "Who wins under perfect play")
}

/// [`positions`] with the column `winner`.
pub fn winners(source: GraphSource, states: Option<States>, row_solver: &RowSolver) -> Table<GraphRow> {
    let summary = summary(&source);
    let (mut table, row_solver) = (positions(source, states, Some(summary)), row_solver.clone());
    table.solvers = row_solver.resumable();
    table.add(winner_column(), Cost::Solved, move |row, context, cell| {
        cell.push_str(row.winner(&row_solver, context)?.name());
        Ok(())
    });
    table
}

fn rows(entries: Feed<SourceGraph>, states: Option<States>) -> Table<GraphRow> {
    let Some(states) = states else {
        return Table::of_feed(entries, |id, entry| GraphRow { id, ..GraphRow::new(entry) });
    };
    let rows = entries.flat_map(move |entry| -> Items<GraphRow> {
        match entry {
            Ok(entry) => Box::new(GraphRow::new(entry).in_states(&states)),
            Err(error) => Box::new([Err(error)].into_iter()),
        }
    });
    Table::of_feed(Feed::singly(rows), |id, row| GraphRow { id, ..row })
}

/// The states of one graph are no independent draws, nor are the graphs that `--unique` leaves.
pub fn drop_interval(table: &mut Table<GraphRow>) {
    table.summary.iter_mut().for_each(|summary| summary.derived = Some(&SHARE));
}

fn add_graph_columns(table: &mut Table<GraphRow>) {
    let number = |cell: &mut String, number: usize| cell.push_str(itoa::Buffer::new().format(number));
    let column = Column::new("family", Kind::Text, "The graph's family; input for the user's own graphs");
    let names = Family::all().into_iter().map(|family| family.about().name).chain(["input"]);
    let column = Column { words: names.map(String::from).collect(), ..column };
    table.add_given(column, |row, cell| cell.push_str(row.entry.family()));
    let column = Column::new("params", Kind::Text, "The family's parameters other than n and p");
    table.add_given(column, |row, cell| cell.extend(row.entry.recipe.as_ref().map(Recipe::params)));
    let column = Column::new("n", Kind::Integer, "The number of vertices");
    table.add_given(column, move |row, cell| number(cell, row.entry.graph().vertex_count()));
    let column = Column::new("p", Kind::Integer, "The number of edges");
    table.add_given(column, move |row, cell| number(cell, row.entry.graph().edge_count()));
    let column = Column::new("seed", Kind::Integer, "The seed of a random graph");
    table.add_given(column, |row, cell| write_list(cell, row.entry.draw().map(|draw| draw.seed)));
    let column = Column::new("sample", Kind::Integer, "Which sample of that seed, from 0");
    table.add_given(column, |row, cell| write_list(cell, row.entry.draw().map(|draw| draw.sample)));
    let column =
        Column::new("graph", Kind::Code, "The graph in graph6, or in sparse6 if it starts with a colon");
    table.add_given(column, |row, cell| graph6::encode(row.entry.graph(), cell));
}

/// Appends a list of vertices by the user's names.
pub fn write_vertices(cell: &mut String, graph: &Graph, vertices: &[usize]) {
    match graph.names() {
        Some(names) => cell.push_str(&escape::list_cell(vertices.iter().map(|&vertex| &names[vertex]))),
        None => write_list(cell, vertices),
    }
}
