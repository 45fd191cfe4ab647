//! The columns of `col nodes`: how many positions each engine visits to find the winner.

use std::sync::{Arc, Mutex};

use wintable_base::parameters::Value;
use wintable_base::workers::lock;
use wintable_batch::table::{Table, write_list};
use wintable_col::solver::{Engine, Solver};
use wintable_store::{Column, Cost, Kind};

use super::GraphSource;
use super::graph_rows::{GraphRow, positions};

/// Each count starts from an empty memo of this size, so that it depends on the graph alone.
const MEMO_BYTES: usize = 8 << 20;
/// In the order of their columns.
pub const ENGINES: [Engine; 3] = [Engine::Minimax, Engine::Memo, Engine::Fast];

/// A column for each of `engines`. The counts that run at once share `memory_bytes`.
pub fn table(
    source: GraphSource,
    engines: &[Engine],
    threads: usize,
    memory_bytes: usize,
) -> Table<GraphRow> {
    let mut table = positions(source, None, None);
    let one_at_a_time = Arc::new((threads * MEMO_BYTES > memory_bytes).then(Mutex::<()>::default));
    for engine in ENGINES.into_iter().filter(|e| engines.contains(e)) {
        let name = engine.text();
        let meaning = format!("The positions that the engine {name} visits to find the winner");
        let one_at_a_time = Arc::clone(&one_at_a_time);
        table.add(Column::new(name, Kind::Integer, meaning), Cost::Solved, move |row, context, cell| {
            let _turn = (*one_at_a_time).as_ref().map(lock);
            let alone = context.on_one_thread();
            Solver::new(engine, MEMO_BYTES).winner(&row.position(), &alone)?;
            context.count_nodes(alone.nodes());
            write_list(cell, [alone.nodes()]);
            Ok(())
        });
    }
    table
}
