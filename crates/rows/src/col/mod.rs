//! The rows of the tables of Col.

pub mod answers;
pub mod audit;
pub mod certifier;
pub mod features;
mod follower;
pub mod graph_rows;
pub mod nodes;
mod position_columns;
mod row_solver;
mod source;
pub(crate) mod summary;
pub mod verification;

pub use follower::Follower;
pub use position_columns::PositionColumns;
pub use row_solver::RowSolver;
pub use source::{GraphSource, parameter_columns};
