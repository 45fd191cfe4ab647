//! The columns of `col table`, which `col verify` extends.

use std::sync::Arc;

use super::Position;
use super::solver::Solver;
use super::summary::summary;
use crate::Player;
use crate::crew::Context;
use crate::error::Result;
use crate::graph::source::{Entry, Source};
use crate::graph::{Graph, formats};
use crate::table::{Column, Cost, Item, Kind, Table, write_list};
use crate::text::escape;

/// One graph, and what its cells share.
pub(crate) struct Case {
    pub entry: Entry,
    winner: Option<Player>,
}

impl Case {
    pub fn position(&mut self) -> Position<'_> {
        Position::new(self.entry.graph())
    }

    pub fn winner(&mut self, solver: &Solver, context: &Context) -> Result<Player> {
        let winner = match self.winner {
            Some(winner) => winner,
            None => solver.winner(&self.position(), context)?,
        };
        Ok(*self.winner.insert(winner))
    }
}

impl Item for Case {
    fn identify(&self, bytes: &mut Vec<u8>) {
        let (None, Some(graph)) = (self.entry.recipe, self.entry.built()) else { return };
        for vertex in 0..graph.vertex_count() {
            bytes.extend(graph.row(vertex).iter().flat_map(|word| word.to_le_bytes()));
        }
        for name in graph.names().into_iter().flatten() {
            bytes.extend(name.bytes().chain([0xFF]));
        }
    }

    fn heap_bytes(&self) -> usize {
        self.entry.built().map_or(0, Graph::heap_bytes)
    }
}

/// The optional columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Answers {
    pub winning_moves: bool,
    pub move_values: bool,
}

/// A row for each graph, with the columns up to `winner`.
pub(crate) fn winners(source: Source, solver: &Arc<Solver>) -> Table<Case> {
    let cases = source.entries.map(|entry| Ok(Case { entry: entry?, winner: None }));
    let mut table = Table::new(Box::new(cases));
    table.count = source.count;
    table.files = source.files;
    table.summary = Some(summary(source.example));
    table.add_id();
    add_graph_columns(&mut table);
    let solver = Arc::clone(solver);
    let column = Column::one_of("winner", &["P1", "P2", "unknown"], "Who wins under perfect play");
    table.add(column, Cost::Solved, move |case, context, cell| {
        cell.push_str(case.winner(&solver, context)?.name());
        Ok(())
    });
    table
}

fn add_graph_columns(table: &mut Table<Case>) {
    let number = |cell: &mut String, number: usize| cell.push_str(itoa::Buffer::new().format(number));
    let column = Column::new("family", Kind::Text, "The graph's family; input for the user's own graphs");
    table.add_given(column, |case, cell| cell.push_str(case.entry.family()));
    let column = Column::new("params", Kind::Text, "The family's parameters other than n and p");
    table.add_given(column, |case, cell| cell.extend(case.entry.recipe.map(|recipe| recipe.params())));
    let column = Column::new("n", Kind::Integer, "The number of vertices");
    table.add_given(column, move |case, cell| number(cell, case.entry.graph().vertex_count()));
    let column = Column::new("p", Kind::Integer, "The number of edges");
    table.add_given(column, move |case, cell| number(cell, case.entry.graph().edge_count()));
    let column = Column::new("seed", Kind::Integer, "The seed of a random graph");
    table
        .add_given(column, |case, cell| write_list(cell, case.entry.recipe.and_then(|recipe| recipe.seed())));
    let column = Column::new("sample", Kind::Integer, "Which sample of that seed, from 0");
    table.add_given(column, |case, cell| {
        write_list(cell, case.entry.recipe.and_then(|recipe| recipe.sample()))
    });
    let column =
        Column::new("graph", Kind::Code, "The graph in graph6, or in sparse6 if it starts with a colon");
    table.add_given(column, |case, cell| formats::encode(case.entry.graph(), cell));
}

pub(crate) fn add_answers(table: &mut Table<Case>, shared: &Arc<Solver>, answers: Answers) {
    let solver = Arc::clone(shared);
    let column = Column::new("winning_moves", Kind::Text, "Every move that wins for the player to move");
    table.add_optional(answers.winning_moves, column, Cost::Solved, move |case, context, cell| {
        let winner = case.winner(&solver, context)?;
        let position = case.position();
        if winner == position.to_move() {
            write_vertices(cell, position.graph(), &solver.winning_moves(&position, context)?);
        }
        Ok(())
    });
    let solver = Arc::clone(shared);
    let column =
        Column::new("move_values", Kind::Text, "The value after each valid move, by ascending vertex");
    table.add_optional(answers.move_values, column, Cost::Solved, move |case, context, cell| {
        write_list(cell, solver.move_values(&case.position(), context)?.iter().map(|(_, value)| value));
        Ok(())
    });
}

/// Appends a list of vertices by the user's names.
pub(crate) fn write_vertices(cell: &mut String, graph: &Graph, vertices: &[usize]) {
    match graph.names() {
        Some(names) => cell.push_str(&escape::list_cell(vertices.iter().map(|&vertex| &names[vertex]))),
        None => write_list(cell, vertices),
    }
}
