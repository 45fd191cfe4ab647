//! Backward sweeps: their scores, and when one is worth making.

use std::sync::Arc;

use wintable_base::Cancellation;
use wintable_base::workers::{Context, Stopped};

use super::super::{Solver, Sweep};
use super::{Plain, late_positions, sizes};
use crate::crew::Crew;
use crate::openings::Level;
use crate::{Board, Size};

#[test]
fn a_sweep_has_the_plain_score_of_every_position_from_its_first_ply() {
    let crews = [Crew::default(), Crew::new(3).unwrap()];
    let empty = ["4x4", "5x3", "3x5", "2x8", "12x1"].map(|size| Board::new(size.parse().unwrap()));
    let late = sizes().flat_map(|size| [9, 12].map(|left| late_positions(size, left, 30).next().unwrap()));
    for (index, start) in empty.into_iter().chain(late).enumerate() {
        let first = Level { start, ply: (start.ply() + index % 3).min(start.size().cells()) };
        let (sweep, mut plain) = (Sweep::new(first).unwrap(), Plain::default());
        sweep.fill(&crews[index % 2], &Cancellation::new()).unwrap();
        plain.score(start);
        for (board, &score) in &plain.0 {
            assert_eq!(
                sweep.get(board),
                (board.ply() >= first.ply).then_some(score),
                "{board:?} after {start:?}"
            );
        }
    }
}

#[test]
fn a_solver_searches_just_what_its_sweep_lacks() {
    let size = Size::new(4, 4).unwrap();
    let sweep =
        Arc::new(Sweep::new(Level { start: Board::from_moves(size, "231").unwrap(), ply: 4 }).unwrap());
    let (mut solver, mut plain) = (Solver::new(1 << 22), Plain::default());
    solver.add_sweep(Arc::clone(&sweep));
    assert_eq!(solver.search_bytes() + sweep.bytes(), 1 << 22);
    let cancellation = Cancellation::new();
    cancellation.cancel();
    assert_eq!(sweep.fill(&Crew::default(), &cancellation), Err(Stopped));
    assert_eq!(sweep.get(&Board::from_moves(size, "2314").unwrap()), None);
    sweep.fill(&Crew::default(), &Cancellation::new()).unwrap();
    let swept = [("4x4", "2314"), ("4x4", "1322")];
    for case @ (size, moves) in
        swept.into_iter().chain([("4x4", "231"), ("4x4", "3214"), ("5x4", "2314422334")])
    {
        let (board, context) = (Board::from_moves(size.parse().unwrap(), moves).unwrap(), Context::alone());
        assert_eq!(sweep.get(&board).is_some(), swept.contains(&case), "{case:?}");
        assert_eq!(solver.score(&board, &context), Ok(plain.score(board)));
        assert!(context.nodes() == 0 || !swept.contains(&case));
    }
}

#[test]
fn a_sweep_is_planned_for_the_plies_that_fit_if_enough_rows_are_wanted() {
    let levels = |size: &str, plies: std::ops::RangeInclusive<usize>| -> Vec<_> {
        plies.map(|ply| Level { start: Board::new(size.parse().unwrap()), ply }).collect()
    };
    let all = levels("5x4", 0..=20);
    let first_ply = |most_bytes| {
        let sweep = Sweep::plan(&all, |rows| rows, most_bytes)?;
        assert!(sweep.bytes() <= most_bytes);
        all.iter().position(|&level| sweep.covers(level))
    };
    assert_eq!([8 << 20, 3 << 20, 1 << 10].map(first_ply), [Some(5), Some(17), None]);
    assert!(
        Sweep::plan(&all, |rows| rows.min(2000.0), usize::MAX).is_none_or(|sweep| !sweep.covers(all[10]))
    );
    assert!(Sweep::plan(&levels("5x4", 0..=4), |rows| rows, usize::MAX).is_none());
    assert!(Sweep::plan(&levels("7x6", 0..=12), |rows| rows, usize::MAX).is_none());
}
