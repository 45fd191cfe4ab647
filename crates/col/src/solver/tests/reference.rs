//! Answers that were computed independently of this project.

use wintable_base::Player;
use wintable_base::workers::Context;
use wintable_graph::Family;
use wintable_graph::graph6::decode;

use super::solver;
use crate::Position;
use crate::solver::settings::Settings;

macro_rules! rows {
    ($file:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/col/", $file))
            .lines()
            .skip(1)
            .map(|line| line.split(',').collect::<Vec<_>>())
    };
}

fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn winning_moves_and_move_values_match() {
    let (solver, context) = (solver(Settings::fastest()), Context::alone());
    for row in rows!("graphs.csv") {
        let graph = decode(row[2]).unwrap();
        let position = Position::new(&graph);
        assert_eq!(solver.winner(&position, &context).unwrap().name(), row[3], "{row:?}");
        assert_eq!(listed(solver.winning_moves(&position, &context).unwrap()), row[4], "{row:?}");
        if !row[5].is_empty() {
            let values = solver.move_values(&position, &context).unwrap();
            assert_eq!(listed(values.into_iter().map(|(_, value)| value)), row[5], "{row:?}");
        }
    }
}

#[test]
fn the_winners_of_traps_and_of_graphs_on_28_vertices_match() {
    for solver in [Settings::fastest(), Settings::for_checking()].map(solver) {
        for row in rows!("traps.csv").chain(rows!("medium.csv").filter(|row| row[0] == "28")) {
            let winner = solver.winner(&Position::new(&decode(row[2]).unwrap()), &Context::alone());
            assert_eq!(winner.unwrap().name(), row[3], "{row:?}");
        }
    }
}

#[test]
fn the_census_of_connected_graphs_matches() {
    for solver in [Settings::fastest(), Settings::for_checking()].map(solver) {
        for row in rows!("census.csv").filter(|row| row[0] == "connected").take(7) {
            let graphs = Family::connected(row[1].parse::<usize>().unwrap()).graphs().unwrap();
            let won = graphs
                .filter(|graph| solver.winner(&Position::new(graph), &Context::alone()) == Ok(Player::P1));
            assert_eq!(won.count().to_string(), row[3], "{row:?}");
        }
    }
}
