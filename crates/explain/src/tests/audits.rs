//! The audit accepts a true reason, and none that is changed into a false one.

use wintable_base::Player;
use wintable_base::workers::Context;
use wintable_col::solver::Prover;
use wintable_col::{Position, Value};
use wintable_graph::Graph;

use super::MEMORY;
use crate::audit::audit;
use crate::board::Board;
use crate::{Piece, Reason, Reply};

/// Why the audit rejects `reason` as a win for the player who is not to move, if it does.
fn objection(position: &Position, reason: &Reason) -> String {
    let (board, prover) = (Board::of(position, position.to_move().other()), Prover::new(MEMORY));
    let verdict = audit(&board, position.to_move(), reason, &prover, &Context::alone());
    verdict.err().map_or("none".to_owned(), |error| error.to_string())
}

#[track_caller]
fn assert_objects(position: &Position, reason: &Reason, cause: &str) {
    let objection = objection(position, reason);
    assert!(objection.contains(cause), "{objection}");
}

fn path(n: usize) -> Graph {
    Graph::from_edges(n, (1..n).map(|v| (v - 1, v))).unwrap()
}

#[test]
fn the_pairing_itself_is_checked() {
    let graph = path(4);
    let pairing = |image: &[(usize, usize)]| Reason::Pairing { image: image.to_vec() };
    let start = Position::new(&graph);
    assert_objects(&start, &pairing(&[(0, 3), (1, 2), (2, 1), (3, 0)]), "none");
    assert_objects(&start, &pairing(&[(0, 1), (1, 0), (2, 3), (3, 2)]), "a map");
    assert_objects(&start, &pairing(&[(0, 0), (1, 1), (2, 2), (3, 3)]), "is not paired");
    assert_objects(&start, &pairing(&[(0, 3), (3, 0)]), "a move has no image");
    let tinted = Position::set_up(&graph, [], [(0, Player::P1), (3, Player::P2)], None).unwrap();
    assert_objects(&tinted, &pairing(&[(0, 3), (1, 2), (2, 1)]), "none");
    assert_objects(&tinted, &pairing(&[(0, 2), (1, 3), (2, 1)]), "rejected: byte");
    assert_objects(&tinted, &pairing(&[(0, 0), (1, 2), (2, 1)]), "an image is not valid");
}

#[test]
fn pieces_and_their_values_are_checked() {
    let graph = path(4);
    let pieces = |given_up: &[usize], pieces: &[(&[usize], Value)]| Reason::Pieces {
        given_up: given_up.to_vec(),
        pieces: pieces
            .iter()
            .map(|(vertices, value)| Piece { vertices: vertices.to_vec(), value: value.clone() })
            .collect(),
    };
    let (half, zero) = (|sign| Value::dyadic(sign, 1), Value::default);
    let start = Position::set_up(&graph, [], [(3, Player::P2)], None).unwrap();
    assert_objects(&start, &pieces(&[1], &[(&[0, 1], half(1)), (&[2, 3], half(-1))]), "none");
    assert_objects(&start, &pieces(&[1], &[(&[0, 1], zero()), (&[2, 3], half(-1))]), "a value is wrong");
    assert_objects(&start, &pieces(&[], &[(&[0, 1], zero()), (&[2, 3], half(-1))]), "an edge of mine joins");
    assert_objects(&start, &pieces(&[1], &[(&[2, 3], half(-1))]), "each vertex once");
    let start = Position::new(&graph);
    assert_objects(&start, &pieces(&[1], &[(&[0, 1], half(1)), (&[2, 3], zero())]), "do not add up");
}

#[test]
fn folded_moves_are_checked() {
    let graph = path(3);
    let line = |alike: &[usize], no_better: &[usize], reply| {
        let then = Reason::Replies { replies: Vec::new() };
        Reply { alike: alike.to_vec(), no_better: no_better.to_vec(), reply, then }
    };
    let objects = |replies: &[Reply], cause| {
        assert_objects(&Position::new(&graph), &Reason::Replies { replies: replies.to_vec() }, cause);
    };
    objects(&[line(&[0, 2], &[1], 2)], "none");
    objects(&[line(&[0, 2], &[], 2)], "not listed once");
    objects(&[line(&[0, 1, 2], &[], 2)], "not alike");
    objects(&[line(&[1], &[0, 2], 0)], "may be better");
    objects(&[line(&[0, 2], &[1], 0)], "a reply is not valid");
    objects(&[line(&[0, 2], &[1], 1)], "not listed once");
}
