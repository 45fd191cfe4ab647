//! A search that is stopped, saved, and resumed by another solver.

use wintable_base::checkpoint::{Resumable, WordReader};
use wintable_base::testing::{assert_loads_anything, in_legs, saved, stop_after};
use wintable_base::workers::{Context, Stopped};
use wintable_graph::{Family, Graph};

use crate::Position;
use crate::solver::{Engine, Solver};

fn new_solver() -> Solver {
    Solver::new(Engine::Fast, 1 << 26)
}

/// Stops a search of `position` at its 400th poll, and gives what `look` saw there.
fn stopped<T: Send>(solver: &Solver, position: &Position, look: impl Fn() -> T + Sync) -> T {
    let (result, _, seen) =
        stop_after(400, &Context::alone(), look, |context| solver.winner(position, context));
    assert_eq!(result, Err(Stopped));
    seen.unwrap()
}

fn hard_graph() -> Graph {
    Family::random(60, 130).graph().unwrap()
}

#[test]
fn four_stops_change_no_answer_and_lose_few_nodes() {
    let graph = Family::random(30, 60).graph().unwrap();
    let position = Position::new(&graph);
    let ask = |solver: &Solver, context: &Context| solver.move_values(&position.after(0), context);
    let whole = in_legs(u64::MAX, 1 << 23, new_solver, ask);
    let broken = in_legs(whole.polls / 4, 1 << 23, new_solver, ask);
    assert_eq!(broken.answer, whole.answer);
    assert!(broken.stops >= 4 && broken.nodes * 10 <= whole.nodes * 13, "{broken:?} {whole:?}");
}

#[test]
fn saved_work_serves_only_its_own_position_and_keeps_to_its_size() {
    let (graph, solver) = (hard_graph(), new_solver());
    solver.expect_saves(1 << 20);
    let work = stopped(&solver, &Position::new(&graph), || saved(&solver, 1 << 14));
    assert!((1 << 11..1 << 15).contains(&work.len()), "{}", work.len());

    let other = Family::random(28, 56).graph().unwrap();
    let [cold, warm] = [None, Some(&work)].map(|work| {
        let (solver, context) = (new_solver(), Context::alone());
        solver.expect_saves(1 << 20);
        work.iter().for_each(|work| solver.load(&mut WordReader::new(&mut &work[..])).unwrap());
        (solver.value(&Position::new(&other), &context), context.nodes())
    });
    assert_eq!(cold, warm);
}

#[test]
fn a_search_in_progress_tells_its_line_and_any_words_are_safe_to_load() {
    let (graph, solver) = (hard_graph(), new_solver());
    solver.expect_saves(1 << 20);
    let (line, work) =
        stopped(&solver, &Position::new(&graph), || (solver.progress(), saved(&solver, 1 << 9)));
    assert!(line.unwrap().contains("first moves refuted, then "));
    assert_eq!(solver.progress(), None);
    assert_loads_anything(&work, new_solver);
}
