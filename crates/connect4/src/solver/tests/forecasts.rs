//! Forecasts decide nothing, but wrong weights would slow every search in silence.

use wintable_base::cpu::Level;

use super::super::forecast::{Forecast, Network, training};
use super::super::grid::Grid;
use super::super::position::Position;
use super::{Plain, late_positions, wins_at_once};
use crate::Size;

/// The share of open questions that `forecast` gets right, and that the more frequent answer does.
fn shares(forecast: impl Fn(&Grid<u64>, &Position<u64>, i32) -> Forecast) -> (f64, f64) {
    let (mut asked, mut right, mut reached) = (0.0, 0.0, 0.0);
    for size in ["7x6", "6x7", "9x5", "10x4"].map(|size| size.parse::<Size>().unwrap()) {
        let (grid, plain) =
            (Grid::<u64>::new(size.width(), size.height()), Plain::below_late_positions(size, 10));
        for (board, score) in plain.unfinished().filter(|(board, _)| !wins_at_once(board)) {
            for goal in -1..=2 {
                let Forecast { chance, .. } = forecast(&grid, &Position::new(&grid, &board), goal);
                if chance == 0.0 || chance == 1.0 {
                    assert_eq!(chance == 1.0, score >= goal, "{board:?}");
                } else {
                    asked += 1.0;
                    right += f64::from((chance > 0.5) == (score >= goal));
                    reached += f64::from(score >= goal);
                }
            }
        }
    }
    assert!(asked > 10_000.0);
    (right / asked, f64::max(reached, asked - reached) / asked)
}

#[test]
fn the_built_in_weights_foresee_most_results() {
    let (right, blind) = shares(|grid, position, goal| Forecast::new(Level::fastest(), grid, position, goal));
    assert!(right > 0.85 && blind < 0.7, "{right}, {blind}");
}

#[test]
fn a_short_training_learns_much_of_that() {
    let networks = Network::read(&training::train(200_000));
    let (right, blind) = shares(|grid, position, goal| Forecast::by(&networks, grid, position, goal));
    assert!(right > 0.8 && blind < 0.7, "{right}, {blind}");
}

#[test]
fn every_processor_forecasts_the_same() {
    let (size, grid) = (Size::new(9, 7).unwrap(), Grid::<u128>::new(9, 7));
    for board in late_positions(size, 45, 11).take(50) {
        let on = |level| format!("{:?}", Forecast::new(level, &grid, &Position::new(&grid, &board), 1));
        assert!(Level::supported().all(|level| on(level) == on(Level::Portable)), "{board:?}");
    }
}
