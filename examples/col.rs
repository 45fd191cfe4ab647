//! Who wins Col on a graph, and a game of perfect play on it.
//!
//! `cargo run --release --example col [GRAPH6]`

use wintable::col::{Position, Solver};
use wintable::{Graph, Resources};

fn main() -> wintable::Result<()> {
    let graph = match std::env::args().nth(1) {
        Some(graph6) => Graph::from_graph6(&graph6)?,
        None => Graph::random(11, 15, 0, 0)?,
    };
    let solver = Solver::new(Resources::default())?;
    let mut position = Position::new(&graph);
    println!(
        "{} is worth {}: {} wins.",
        graph.to_graph6(),
        solver.value(&position)?,
        solver.winner(&position)?
    );

    while let Some(vertex) = best_move(&solver, &position)? {
        println!("{} takes {vertex}.", position.to_move());
        position.play(vertex)?;
    }
    println!("{} cannot move in {}.", position.to_move(), position.state());
    Ok(())
}

/// The lowest winning move, or else the lowest legal one.
fn best_move(solver: &Solver, position: &Position) -> wintable::Result<Option<usize>> {
    Ok(solver.winning_moves(position)?.into_iter().chain(position.valid_moves()).next())
}
