//! `wintable._native`, the extension under the Python package. `python/wintable/_native.pyi` has its types.

mod col;
mod connect4;
mod errors;
mod explanations;
mod families;
mod limits;
mod search;
mod tables;
mod theorems;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::col::{Graph, Position};
    #[pymodule_export]
    use crate::connect4::{
        Board, grid_score, opening_boards, player_move, player_scores, ratings, review_move, sample_boards,
        solve_boards,
    };
    #[pymodule_export]
    use crate::explanations::Explanation;
    #[pymodule_export]
    use crate::families::{Members, families};
    #[pymodule_export]
    use crate::limits::{configure, effective_limits, forget_busy_solvers};
    #[pymodule_export]
    use crate::tables::{original_text, run_command, write_col_table, write_openings};
    #[pymodule_export]
    use crate::theorems::Proof;

    #[pymodule_init]
    fn add_version(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
