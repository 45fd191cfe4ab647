//! A search that is stopped, saved, and resumed by another solver.

use wintable_base::checkpoint::{Resumable, WordReader};
use wintable_base::testing::{assert_loads_anything, in_legs, saved, stop_after};
use wintable_base::workers::{Context, Stopped};

use super::super::Solver;
use super::{Plain, late_positions, sizes};
use crate::{Board, Size};

fn new_solver() -> Solver {
    Solver::new(1 << 26)
}

#[test]
fn several_stops_change_no_answer_and_lose_few_nodes() {
    let board = Board::from_moves(Size::default(), "4453").unwrap();
    let ask = |solver: &Solver, context: &Context| solver.score(&board, context);
    let whole = in_legs(u64::MAX, 1 << 23, new_solver, ask);
    let broken = in_legs(whole.polls / 7, 1 << 23, new_solver, ask);
    assert_eq!(broken.answer, whole.answer);
    assert!(broken.stops >= 4 && broken.nodes * 10 <= whole.nodes * 13, "{broken:?} {whole:?}");
}

#[test]
fn every_kind_of_board_gets_back_what_it_saved() {
    for size in ["7x6", "8x7", "10x5", "9x7"] {
        let board = Board::new(size.parse().unwrap());
        let goal = Board::win_score(board.size(), 12);
        let ask = |solver: &Solver| {
            let context = Context::alone();
            (solver.score_within(&board, goal - 1..=goal, &context), context.nodes())
        };
        let (first, second) = (new_solver(), new_solver());
        let (answer, nodes) = ask(&first);
        second.load(&mut WordReader::new(&mut &saved(&first, 1 << 20)[..])).unwrap();
        assert!(nodes > 100, "{size}: {nodes}");
        assert_eq!(ask(&second), (answer, 0), "{size}");
    }
}

#[test]
fn a_trail_of_any_moves_changes_no_score() {
    for (seed, size) in (0..).zip(sizes().take(12)) {
        let (mut plain, solver, context) = (Plain::default(), new_solver(), Context::alone());
        for (index, board) in (0..).zip(late_positions(size, 10, seed).take(6)) {
            let columns: Vec<_> =
                (0..10).map(|depth| (depth * index + seed as u8) % (size.width() as u8 + 1)).collect();
            solver.trails.note(&board, i32::from(index) - 2, &columns);
            solver.trails.end(&board, None);
            solver.resume_trails(&board, (-9..=9).into(), &context).unwrap();
            for next in board.valid_moves().map(|column| board.after(column)).chain([board]) {
                assert_eq!(solver.score(&next, &context), Ok(plain.score(next)), "{next:?}");
            }
        }
    }
}

#[test]
fn a_search_in_progress_tells_its_line_and_any_words_are_safe_to_load() {
    let (solver, board) = (new_solver(), Board::new("8x6".parse().unwrap()));
    let look = || (solver.progress(), saved(&solver, 1 << 9));
    let (result, _, seen) =
        stop_after(300, &Context::alone(), look, |context| solver.score_within(&board, 0..=1, context));
    assert_eq!(result, Err(Stopped));
    let (line, work) = seen.unwrap();
    assert!(
        line.as_ref().unwrap().starts_with("score >= 1 at ply 0? 0/8 first moves refuted, then "),
        "{line:?}"
    );
    assert_eq!(solver.progress(), None);
    assert_loads_anything(&work, || Solver::new(1 << 16));
}
