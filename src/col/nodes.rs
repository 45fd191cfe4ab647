//! The table of `col nodes`: how many positions each engine visits to find the winner.

use std::sync::{Arc, Mutex};

use clap::ValueEnum;

use super::solver::{Engine, Solver};
use super::table::{Case, positions};
use crate::crew::lock;
use crate::graph::source::Source;
use crate::table::{Column, Cost, Kind, Table, write_list};

/// Each count starts from an empty memo of this size, so that it depends on the graph alone.
pub(crate) const MEMO_BYTES: usize = 8 << 20;

/// A column for each of `engines`. The counts that run at once share `memory_bytes`.
pub(crate) fn table(source: Source, engines: &[Engine], threads: usize, memory_bytes: usize) -> Table<Case> {
    let mut table = positions(source, None);
    table.summary = None;
    let one_at_a_time = Arc::new((threads * MEMO_BYTES > memory_bytes).then(Mutex::<()>::default));
    for engine in [Engine::Minimax, Engine::Memo, Engine::Fast].into_iter().filter(|e| engines.contains(e)) {
        let name = engine.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
        let meaning = format!("The positions that the engine {name} visits to find the winner");
        let one_at_a_time = Arc::clone(&one_at_a_time);
        table.add(Column::new(name, Kind::Integer, meaning), Cost::Solved, move |case, context, cell| {
            let _turn = (*one_at_a_time).as_ref().map(lock);
            let alone = context.on_one_thread();
            Solver::new(engine, MEMO_BYTES).winner(&case.position(), &alone)?;
            context.count_nodes(alone.nodes());
            write_list(cell, [alone.nodes()]);
            Ok(())
        });
    }
    table
}
