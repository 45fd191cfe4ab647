mod audits;
mod ideas;
mod plain;
mod replay;

use wintable_base::workers::{Context, Workers};
use wintable_base::{ErrorKind, Player};
use wintable_col::Position;
use wintable_col::solver::Solver;
use wintable_graph::{Family, Graph};

use crate::{Explanation, Reason, explain};

const MEMORY: usize = 64 << 20;

fn explained(position: &Position, depth: Option<usize>) -> Explanation {
    explain(position, depth, MEMORY, &Workers::new(1), None).unwrap()
}

/// The text on one line.
fn told(position: &Position) -> String {
    Vec::from_iter(explained(position, None).to_string().split_whitespace()).join(" ")
}

#[test]
fn a_star_is_told_by_its_leaves_and_its_centre() {
    for n in (5..=13).step_by(2).chain([301]) {
        let text = told(&Position::new(&Graph::star(n).unwrap()));
        assert!(text.starts_with("P2 wins, with P1 to move. P1 has 2 kinds of move"), "{text}");
        assert!(
            text.contains("If P1 takes a leaf, say 1") && text.contains("nobody may take the centre 0"),
            "{text}"
        );
        assert!(text.contains(&format!("since {} is even, P2 takes the last", n - 3)), "{text}");
        assert!(
            text.ends_with("If P1 takes the centre 0, P2 takes the leaf 1. P1 has no move left."),
            "{text}"
        );
        let text = told(&Position::new(&Graph::star(n + 1).unwrap()));
        assert!(text.starts_with("P1 wins, with P1 to move. P1 takes a leaf, say 1"), "{text}");
        assert!(text.contains("P1 takes the last") && !text.contains("worth"), "{text}");
    }
}

#[test]
fn a_cycle_is_won_by_the_next_vertex_in_any_numbering() {
    for n in 3..=12 {
        let image = Vec::from_iter((0..n).map(|v| (v, (v + 1) % n)));
        assert_eq!(
            explained(&Position::new(&Graph::cycle(n).unwrap()), None).reason,
            Reason::Pairing { image }
        );
    }
    let ring = Graph::from_edges(4, [(0, 2), (2, 1), (1, 3), (3, 0)]).unwrap();
    let ring = ring.with_names(["a", "b", "Le Havre", "d"].map(String::from).into());
    assert!(told(&Position::new(&ring)).contains("the round a, 'Le Havre', b, d and back to a."));
}

#[test]
fn a_pairing_settles_positions_that_no_search_could() {
    let grid = Family::grid(8, 20).graph().unwrap();
    let start = Position::new(&grid);
    assert!(matches!(explained(&start, None).reason, Reason::Pairing { image } if image[0] == (0, 140)));
    let answered = explained(&start.after(45), None);
    assert_eq!(answered.winner, Player::P2);
    assert!(matches!(answered.reason, Reason::Move { then, .. } if matches!(*then, Reason::Pairing { .. })));
}

#[test]
fn too_many_kinds_of_move_are_listed_only_if_a_depth_is_asked_for() {
    let path = Family::path(141).graph().unwrap();
    let start = Position::new(&path);
    assert!(told(&start).contains("No short reason was found"));
    assert!(matches!(explained(&start, Some(1)).reason, Reason::Replies { replies } if replies.len() > 64));
}

#[test]
fn a_winning_move_is_given_even_if_the_replies_are_not() {
    let tree = Family::tree(120).seed(5).graph().unwrap();
    let position = Position::with_tokens(&tree, [(0, Player::P1), (1, Player::P2)]).unwrap();
    let Reason::Move { vertex, then, .. } = explained(&position, None).reason else { panic!("no move") };
    assert!(matches!(*then, Reason::Search { .. }));
    let winner = Solver::for_checking(MEMORY).winner(&position.after(vertex), &Context::alone());
    assert_eq!(winner, Ok(Player::P1));
}

#[test]
fn a_depth_of_nothing_and_a_timeout_are_errors() {
    let grid = Family::grid(9, 9).graph().unwrap();
    let kind = |depth, timeout| {
        explain(&Position::new(&grid), depth, MEMORY, &Workers::new(1), timeout).unwrap_err().kind()
    };
    assert_eq!(kind(Some(0), None), ErrorKind::Input);
    assert_eq!(kind(None, Some(std::time::Duration::from_millis(20))), ErrorKind::Interrupted);
}
