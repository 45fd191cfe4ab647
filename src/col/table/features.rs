//! The columns that describe a row's graph: its features and its canonical key.

use super::Case;
use crate::crew::{Context, Stopped};
use crate::graph::features::{FEATURES, Measure};
use crate::graph::formats;
use crate::graph::symmetry::Symmetry;
use crate::table::{Column, Cost, Kind, Table, write_list};

/// Adds every feature, for conditions and summaries to read, and shows those named.
pub(crate) fn add_features(table: &mut Table<Case>, is_shown: impl Fn(&str) -> bool) {
    for feature in &FEATURES {
        let (kind, cost) = match feature.measure {
            Measure::Count(_) => (Kind::Integer, Cost::Cheap),
            Measure::Test(_) => (Kind::Boolean, Cost::Cheap),
            Measure::CostlyCount(_) => (Kind::Integer, Cost::Costly),
            Measure::CostlyBigCount(_) => (Kind::BigInteger, Cost::Costly),
            Measure::CostlyTest(_) => (Kind::Boolean, Cost::Costly),
        };
        let column = Column::new(feature.name, kind, feature.meaning);
        table.add_optional(is_shown(feature.name), column, cost, |case, context, cell| {
            Ok(feature.write(case.entry.graph(), context, cell)?)
        });
    }
    let meaning = "A key that is equal exactly for isomorphic graphs, with their tokens if they have any";
    let column = Column::new("canonical", Kind::Code, meaning);
    table
        .add_optional(false, column, Cost::Costly, |case, context, cell| Ok(write_key(case, context, cell)?));
}

/// The canonical form. It numbers the free vertices first, then P1's, then P2's, so the number of
/// tokens says where they all are.
fn write_key(case: &mut Case, context: &Context, cell: &mut String) -> Result<(), Stopped> {
    let position = case.position();
    let colour = |v| position.token(v).map_or(0, |owner| 1 + owner as u64);
    formats::encode(&Symmetry::of_coloured(position.graph(), colour, context)?.form, cell);
    if position.tokens().len() > 0 {
        cell.push('/');
        write_list(cell, [position.tokens().len()]);
    }
    Ok(())
}
