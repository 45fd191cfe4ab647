//! Puts a row's questions to the solver, or under `--prove` to the prover, and under `--check` to a
//! second solver as well.

use std::fmt::Debug;
use std::sync::Arc;

use wintable_base::checkpoint::Resumable;
use wintable_base::workers::{Context, Stopped};
use wintable_base::{Error, Player, Random, Result};
use wintable_col::Position;
use wintable_col::solver::Prover;
use wintable_col::solver::{Answers, Solver};

use super::audit::proved;
use super::graph_rows::GraphRow;

/// The solvers of a table.
#[derive(Clone)]
pub struct RowSolver {
    main: MainSolver,
    checker: Option<Arc<Solver>>,
}

#[derive(Clone)]
enum MainSolver {
    Trusted(Arc<Solver>),
    Proving(Arc<Prover>),
}

/// Takes a vertex of the position that was asked about to its number in the row's graph.
type Original<'a> = &'a dyn Fn(usize) -> usize;

impl RowSolver {
    pub fn trusting(solver: Arc<Solver>) -> Self {
        Self { main: MainSolver::Trusted(solver), checker: None }
    }

    pub fn proving(memory_bytes: usize) -> Self {
        Self { main: MainSolver::Proving(Arc::new(Prover::new(memory_bytes))), checker: None }
    }

    /// Adds a second solver, which shares nothing with the first.
    pub fn checked(self, memory_bytes: usize) -> Self {
        Self { checker: Some(Arc::new(Solver::for_checking(memory_bytes))), ..self }
    }

    /// Whether answers go without a proof or a second opinion.
    pub(super) fn is_trusted(&self) -> bool {
        matches!(self.main, MainSolver::Trusted(_)) && self.checker.is_none()
    }

    /// For [`wintable_batch::table::AnyTable::solvers`].
    pub(super) fn resumable(&self) -> Vec<Arc<dyn Resumable>> {
        let main: Arc<dyn Resumable> = match &self.main {
            MainSolver::Trusted(solver) => solver.clone(),
            MainSolver::Proving(prover) => prover.clone(),
        };
        [main].into_iter().chain(self.checker.clone().map(|checker| checker as _)).collect()
    }

    /// The answer for a column. Fails if its proof does, or if the checker, on shuffled vertices, gives another.
    pub(super) fn ask<T: PartialEq + Debug>(
        &self,
        row: &mut GraphRow,
        column: &str,
        context: &Context,
        question: impl Fn(&mut dyn Answers, &Position, Original) -> Result<T, Stopped>,
    ) -> Result<T> {
        let id = row.id;
        let position = row.position();
        let as_given = |answers: &mut dyn Answers| question(answers, &position, &|v| v);
        let answer = match &self.main {
            MainSolver::Trusted(solver) => solver.answer(&position, context, as_given)?,
            MainSolver::Proving(prover) => {
                let place =
                    |error: Error| error.at(format_args!("--prove, {column} of the row with id {id}"));
                proved(prover, &position, context, as_given).map_err(place)?.0
            }
        };
        let Some(checker) = &self.checker else { return Ok(answer) };

        let order = Random::new(format!("check id={id}")).permutation(position.graph().vertex_count());
        let shuffled = position.graph().induced(&order);
        let tokens = order.iter().enumerate().filter_map(|(v, &was)| Some((v, position.token(was)?)));
        let tints = order.iter().enumerate().flat_map(|(v, &was)| {
            let owners = [Player::P1, Player::P2]
                .map(|owner| position.is_reserved_for(owner, was).then_some((v, owner)));
            owners.into_iter().flatten()
        });
        let renumbered = Position::set_up(&shuffled, tokens, tints, Some(position.to_move()))?;
        let second =
            checker.answer(&renumbered, context, |answers| question(answers, &renumbered, &|v| order[v]))?;
        if second == answer {
            return Ok(answer);
        }
        let graph = position.graph().to_graph6();
        Err(Error::failure(format!(
            "--check failed on the row with id {id}, graph {graph}, state {}: {column} is {answer:?}, \
             but {second:?} with the vertices renumbered; please report it",
            position.state()
        )))
    }
}

#[cfg(test)]
mod tests {
    use wintable_base::{ErrorKind, Notices};
    use wintable_col::start::Start;
    use wintable_graph::Family;

    use super::*;
    use crate::col::GraphSource;

    #[test]
    fn an_answer_that_depends_on_the_numbering_fails_the_check() {
        let source = GraphSource::of_family(&Family::star(30), Start::default(), &Notices::default());
        let entry = source.unwrap().entries.next().unwrap();
        let mut row = GraphRow::new(entry.unwrap());
        row.id = 7;
        let centre = |position: &Position| (0..30).find(|&v| position.graph().degree(v) > 1).unwrap();
        let row_solver = RowSolver::proving(1 << 20).checked(1 << 20);

        let sound = row_solver.ask(&mut row, "centre", &Context::alone(), |_, position, original| {
            Ok(original(centre(position)))
        });
        assert_eq!(sound.unwrap(), 0);
        let error = row_solver
            .ask(&mut row, "centre", &Context::alone(), |_, position, _| Ok(centre(position)))
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Failure);
        assert!(error.to_string().contains("id 7"), "{error}");
    }
}
