use std::collections::HashSet;

use wintable_base::Cancellation;
use wintable_base::testing::assert_refused;
use wintable_base::workers::Context;

use super::*;
use crate::Board;
use crate::agent::Agent;
use crate::openings::Level;

fn sample(size: &str, plies: impl IntoIterator<Item = usize>, count: usize) -> Sample {
    let (size, plies) = (size.parse().unwrap(), plies.into_iter().collect());
    Sample { size, plies, count, seed: 1, policy: Strategy::Random, noise: 0.0, unforced: false }
}

/// The positions, which must be so many, unfinished, distinct up to mirrors, and named by a legal game.
fn drawn(sample: &Sample, threads: usize) -> Result<Vec<Board>> {
    sample.check()?;
    let found = sample.draw(&Solver::new(1 << 22), threads, &Limits::default(), &Notices::default())?;
    let (mut boards, mut seen) = (Vec::new(), HashSet::new());
    for Opening { name, board } in found {
        let mut replayed = Board::new(sample.size);
        name.iter().for_each(|&column| replayed.play(column.into()).unwrap());
        assert_eq!((replayed, board.result()), (board, None));
        assert!(!seen.contains(&board.mirrored()) && seen.insert(board), "{name:?} is repeated");
        boards.push(board);
    }
    assert_eq!(boards.len(), sample.count);
    Ok(boards)
}

fn by_ply(sample: &Sample) -> Vec<usize> {
    let boards = drawn(sample, 1).unwrap();
    sample.plies.iter().map(|&ply| boards.iter().filter(|board| board.ply() == ply).count()).collect()
}

/// The positions of a ply up to mirrors, by listing them all.
fn classes(size: Size, ply: usize, admits: fn(&Board) -> bool) -> usize {
    let boards: HashSet<_> =
        Level { start: Board::new(size), ply }.openings().map(|found| found.board).collect();
    let halves =
        boards.iter().filter(|board| admits(board)).map(|board| 1 + usize::from(board.mirrored() == *board));
    halves.sum::<usize>() / 2
}

#[test]
fn the_plies_get_equal_shares_as_far_as_they_have_positions() {
    assert_eq!(by_ply(&sample("7x6", [10, 20, 30, 41], 42)), [10, 11, 10, 11]);
    assert_eq!(by_ply(&sample("7x6", 0..=4, 200)), [1, 4, 25, 85, 85]);
    assert_eq!(by_ply(&sample("7x6", 10..16, 2)), [0, 0, 1, 0, 0, 1]);
}

#[test]
fn every_position_can_be_asked_for_and_one_more_is_refused() {
    for (size, plies, policy, unforced) in
        [("4x4", 6..8, "random", false), ("4x3", 8..12, "random", true), ("5x4", 2..5, "greedy", false)]
    {
        let policy = policy.parse().unwrap();
        let mut sample = Sample { policy, noise: 0.05, unforced, ..sample(size, plies.clone(), 0) };
        let admits = if unforced { Board::is_unforced } else { |board: &Board| board.result().is_none() };
        sample.count = plies.map(|ply| classes(sample.size, ply, admits)).sum();
        assert!(drawn(&sample, 1).unwrap().iter().all(admits));
        sample.count += 1;
        assert_refused(drawn(&sample, 1), &format!("have only {} un", sample.count - 1));
    }
}

#[test]
fn the_bound_on_a_ply_is_never_too_low() {
    for size in ["1x5", "2x3", "3x3", "4x2", "5x2", "7x1"].map(|size| size.parse::<Size>().unwrap()) {
        for ply in 0..size.cells() {
            assert!(Ply::most_positions(size, ply) >= classes(size, ply, |_| true) as f64, "{size} {ply}");
        }
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let greedy = "greedy".parse().unwrap();
    assert_refused(drawn(&sample("7x6", [12], 1 << 30), 1), "have at most");
    assert_refused(drawn(&Sample { policy: greedy, ..sample("7x6", 5..8, 4) }, 1), "add --noise");
    assert_refused(
        drawn(&Sample { policy: greedy, noise: 1e-9, ..sample("7x6", [20], 2) }, 1),
        "reach only 1 ",
    );
    assert_refused(drawn(&sample("10x11", [109], 1), 1), "reach only 0 ");
}

#[test]
fn both_sides_follow_the_policy_but_for_the_noise() {
    let (policy, solver) = ("minimax:1".parse().unwrap(), Solver::new(1 << 20));
    let sample = Sample { policy, noise: 0.35, ..sample("7x6", [12], 300) };
    let agent = Agent { strategy: policy, seed: 0, unpruned: false, solver: &solver };
    let mut departures = 0;
    for game in sample.draw(&solver, 1, &Limits::default(), &Notices::default()).unwrap() {
        game.name.iter().fold(Board::new(sample.size), |board, &column| {
            departures += usize::from(agent.choose(&board, &Context::alone()) != Ok(Some(column.into())));
            board.after(column.into())
        });
    }
    // One random move in seven is the policy's own, so 30% of the 3,600 are expected.
    assert!((950..1200).contains(&departures), "{departures}");
}

#[test]
fn the_threads_change_nothing_and_the_seed_does() {
    for (size, policy) in [("7x6", "random"), ("7x6", "minimax:2"), ("4x4", "perfect")] {
        let sample =
            Sample { policy: policy.parse().unwrap(), noise: 0.2, ..sample(size, [1, 3, 9, 12], 150) };
        let alone = drawn(&sample, 1).unwrap();
        assert_eq!(drawn(&sample, 5).unwrap(), alone);
        assert_ne!(drawn(&Sample { seed: 2, ..sample }, 1).unwrap(), alone);
    }
}

#[test]
fn drawing_can_be_cancelled() {
    let cancellation = Cancellation::new();
    cancellation.cancel();
    let stopped = sample("7x6", [20], 10).draw(
        &Solver::new(1 << 20),
        1,
        &Limits { cancellation, timeout: None },
        &Notices::default(),
    );
    assert_eq!(stopped.err().map(|error| error.kind()), Some(ErrorKind::Interrupted));
}
