//! The columns that describe a row's graph: its features, its canonical key and its split.

use std::ffi::OsStr;
use std::str::FromStr;

use wintable_base::parameters::{Arity, Choice, Parameter, Value};
use wintable_base::workers::{Context, Stopped};
use wintable_base::{Error, Player, Result};
use wintable_batch::table::{Table, write_list};
use wintable_col::Position;
use wintable_graph::features::{FEATURES, Measure};
use wintable_graph::graph6;
use wintable_graph::symmetry::Symmetry;
use wintable_store::{Column, Cost, Kind};

use super::PositionColumns;
use super::graph_rows::GraphRow;
use crate::split::Split;

/// A column that describes a row's graph. It is read from its name, such as `girth`, or from `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature(&'static str);

impl Feature {
    /// Every feature.
    pub const ALL: Self = Self("all");
}

impl FromStr for Feature {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::read(name.as_ref())
    }
}

impl Value for Feature {
    fn read(text: &OsStr) -> Result<Self> {
        let choices = Self::choices();
        Choice::find(&choices, text).map(|index| Self(choices[index].name))
    }

    fn text(&self) -> String {
        self.0.to_owned()
    }

    fn choices() -> Vec<Choice> {
        let names = [Self::ALL.0].into_iter().chain(FEATURES.iter().map(|feature| feature.name));
        names.map(|name| Choice { name, aliases: vec![name.replace('_', "-")], help: "" }).collect()
    }
}

pub fn parameter(shown: &mut Vec<Feature>) -> Parameter<'_> {
    let help = "Add columns that describe the graph; --where and --by can use them without this";
    Parameter::new("features", "LIST", shown, help).taking(Arity::ListOr(Feature::ALL.0))
}

/// Adds every feature, which costs nothing until a condition or a summary reads them.
pub fn add_columns(table: &mut Table<GraphRow>, shown: &[Feature]) {
    let is_shown = |name| shown.contains(&Feature::ALL) || shown.contains(&Feature(name));
    for feature in &FEATURES {
        let (kind, cost) = match feature.measure {
            Measure::Count(_) => (Kind::Integer, Cost::Cheap),
            Measure::Test(_) => (Kind::Boolean, Cost::Cheap),
            Measure::CostlyCount(_) => (Kind::Integer, Cost::Costly),
            Measure::CostlyBigCount(_) => (Kind::BigInteger, Cost::Costly),
            Measure::CostlyTest(_) => (Kind::Boolean, Cost::Costly),
        };
        let column = Column::new(feature.name, kind, feature.meaning);
        table.add_optional(is_shown(feature.name), column, cost, |row, context, cell| {
            Ok(feature.write(row.entry.graph(), context, cell)?)
        });
    }
}

/// Adds the canonical key of what the table's `columns` show, and the split if there is one.
pub fn add_classes(table: &mut Table<GraphRow>, columns: PositionColumns, split: Option<Split>) {
    let meaning = "A key that is equal exactly for isomorphic graphs, with their tokens if they have any";
    let column = Column::new("canonical", Kind::Code, meaning);
    table.add_optional(false, column, Cost::Costly, move |row, context, cell| {
        let position = if columns.any() { row.position() } else { Position::new(row.entry.graph()) };
        Ok(write_key(&position, context, cell)?)
    });
    if let Some(split) = split {
        table.add(Split::column(), Cost::Costly, move |row, context, cell| {
            // The graph's own key, so that no two of its positions are in different parts.
            let mut key = String::new();
            write_key(&Position::new(row.entry.graph()), context, &mut key)?;
            cell.push_str(split.part_of(&key));
            Ok(())
        });
    }
}

/// Writes a key that is equal exactly for isomorphic positions. It is the graph's canonical form, in which the
/// vertices are sorted by [`colour`], and then how many have each colour. If a game reaches the position, the
/// number of tokens tells that.
fn write_key(position: &Position, context: &Context, cell: &mut String) -> Result<(), Stopped> {
    let graph = position.graph();
    let is_untouched = position.tokens().len() + position.tints().len() == 0;
    let symmetry =
        Symmetry::of_coloured(graph, |v| if is_untouched { 0 } else { colour(position, v) }, context)?;
    graph6::encode(&symmetry.form, cell);
    let count = |wanted| (0..graph.vertex_count()).filter(|&v| colour(position, v) == wanted).count();
    if !position.is_in_turn() || position.tints().any(|(v, _)| position.token(v).is_none()) {
        let counts = [1, 2, 3, 4, 5].map(|colour| count(colour).to_string());
        cell.extend(["/", &counts.join("-"), "/", position.to_move().name()]);
    } else if position.tokens().len() > 0 {
        cell.push('/');
        write_list(cell, [position.tokens().len()]);
    }
    Ok(())
}

/// Free; a token of P1, of P2; reserved for P1, for P2, for both. Under a token, a tint no longer matters.
fn colour(position: &Position, vertex: usize) -> u64 {
    match (
        position.token(vertex),
        [Player::P1, Player::P2].map(|player| position.is_reserved_for(player, vertex)),
    ) {
        (None, [false, false]) => 0,
        (Some(owner), _) => 1 + owner as u64,
        (None, [true, false]) => 3,
        (None, [false, true]) => 4,
        (None, [true, true]) => 5,
    }
}
