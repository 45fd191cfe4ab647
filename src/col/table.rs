//! The columns of `col table`, which `col verify` extends.

mod features;
mod referee;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use features::add_features;
pub(crate) use referee::Referee;

use super::Position;
use super::states::{States, Tokens};
use super::summary::{SHARE, summary};
use super::verify::table::Findings;
use crate::Player;
use crate::crew::Context;
use crate::error::Result;
use crate::graph::source::{Entry, Source};
use crate::graph::{Graph, formats};
use crate::table::{Column, Cost, Item, Items, Kind, Table, write_list};
use crate::text::escape;

/// One graph with its tokens, and what its cells share.
pub(crate) struct Case {
    pub entry: Entry,
    id: u64,
    tokens: Tokens,
    winner: Option<Player>,
    pub findings: Findings,
}

impl Case {
    fn new(entry: Entry) -> Self {
        Self { entry, id: 0, tokens: Tokens::default(), winner: None, findings: Findings::default() }
    }

    pub fn position(&mut self) -> Position<'_> {
        self.tokens.on(self.entry.graph())
    }

    pub fn winner(&mut self, referee: &Referee, context: &Context) -> Result<Player> {
        let winner = match self.winner {
            Some(winner) => winner,
            None => referee.ask(self, "winner", |solver, position, _| solver.winner(position, context))?,
        };
        Ok(*self.winner.insert(winner))
    }

    /// A case for each chosen state of this one's graph.
    fn in_states(mut self, states: &States) -> impl Iterator<Item = Self> + Send + use<> {
        let states = states.of(self.entry.graph().clone());
        states.map(move |tokens| Self { tokens, ..Self::new(self.entry.clone()) })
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
        self.entry.built().map_or(0, Graph::heap_bytes) + self.tokens.heap_bytes()
    }
}

/// The optional columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Answers {
    pub winning_moves: bool,
    pub move_values: bool,
    pub value: bool,
}

/// A row for each graph, or for each of its `states`, with the columns up to `graph` or `to_move`.
pub(crate) fn positions(source: Source, states: Option<States>) -> Table<Case> {
    let mut table = Table::new(cases(source.entries, states.clone()));
    table.count = source.count.filter(|_| states.is_none());
    table.files = source.files;
    table.summary = Some(summary(source.example));
    table.add_id();
    add_graph_columns(&mut table);
    if states.is_some() {
        add_state_columns(&mut table);
    }
    table
}

pub(crate) fn winner_column() -> Column {
    Column::one_of("winner", &["P1", "P2", "unknown"], "Who wins under perfect play")
}

/// [`positions`] with the column `winner`.
pub(crate) fn winners(source: Source, states: Option<States>, referee: &Referee) -> Table<Case> {
    let (mut table, referee) = (positions(source, states), referee.clone());
    table.add(winner_column(), Cost::Solved, move |case, context, cell| {
        cell.push_str(case.winner(&referee, context)?.name());
        Ok(())
    });
    table
}

fn cases(entries: Items<Entry>, states: Option<States>) -> Items<Case> {
    let numbered = |(id, case): (u64, Result<Case>)| case.map(|case| Case { id, ..case });
    let cases = entries.map(|entry| entry.map(Case::new));
    let Some(states) = states else { return Box::new((0..).zip(cases).map(numbered)) };
    let cases = cases.flat_map(move |case| -> Items<Case> {
        match case {
            Ok(case) => Box::new(case.in_states(&states).map(Ok)),
            error => Box::new([error].into_iter()),
        }
    });
    Box::new((0..).zip(cases).map(numbered))
}

fn add_state_columns(table: &mut Table<Case>) {
    let column = Column::new("tokens", Kind::Integer, "The number of tokens on the graph");
    table.add_given(column, |case, cell| write_list(cell, [case.tokens.iter().len()]));
    let column = Column::new("code", Kind::BigInteger, "The state, as the sum of token x 3^vertex");
    table.add_given(column, |case, cell| cell.push_str(&case.position().state().code()));
    let column = Column::one_of("to_move", &["P1", "P2"], "Whose turn it is");
    table.add_given(column, |case, cell| cell.push_str(Player::after_moves(case.tokens.iter().len()).name()));
    if let Some(summary) = &mut table.summary {
        summary.by.push("tokens");
        summary.counters[0].meaning = "States in the group".into();
    }
    drop_interval(table);
}

/// The states of one graph are no independent draws, nor are the graphs that `--unique` leaves.
pub(crate) fn drop_interval(table: &mut Table<Case>) {
    table.summary.iter_mut().for_each(|summary| summary.derived = Some(&SHARE));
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

pub(crate) fn add_answers(table: &mut Table<Case>, shared: &Referee, answers: Answers) {
    let referee = shared.clone();
    let column =
        Column::new("value", Kind::Text, "The game value: a number, or one plus star; positive favours P1");
    table.add_optional(answers.value, column, Cost::Solved, move |case, context, cell| {
        write_list(
            cell,
            [referee.ask(case, "value", |solver, position, _| solver.value(position, context))?],
        );
        Ok(())
    });
    let referee = shared.clone();
    let column = Column::new("winning_moves", Kind::Text, "Every move that wins for the player to move");
    table.add_optional(answers.winning_moves, column, Cost::Solved, move |case, context, cell| {
        if case.winner(&referee, context)? == case.position().to_move() {
            let moves = referee.ask(case, "winning_moves", |solver, position, original| {
                Ok(solver
                    .winning_moves(position, context)?
                    .into_iter()
                    .map(original)
                    .collect::<BTreeSet<_>>())
            })?;
            write_vertices(cell, case.entry.graph(), &Vec::from_iter(moves));
        }
        Ok(())
    });
    let referee = shared.clone();
    let column =
        Column::new("move_values", Kind::Text, "The value after each valid move, by ascending vertex");
    table.add_optional(answers.move_values, column, Cost::Solved, move |case, context, cell| {
        let values = referee.ask(case, "move_values", |solver, position, original| {
            let values = solver.move_values(position, context)?.into_iter();
            Ok(values.map(|(v, value)| (original(v), value)).collect::<BTreeMap<_, _>>())
        })?;
        write_list(cell, values.values());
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
