//! The classes that are read from a theorem are those that it has proved.

use wintable_base::workers::Context;
use wintable_base::{Player, Progression};
use wintable_check::{END, HEADER};
use wintable_col::solver::Prover;
use wintable_graph::Strip;

use super::MEMORY;
use super::plain::{Plain, mask};
use crate::Idea;
use crate::skim::{Class, theorems};

fn proof(strip: &Strip) -> Vec<u8> {
    let theorem =
        Prover::new(MEMORY).theorem(strip, Progression { from: 3, step: 1 }, &Context::alone()).unwrap();
    assert!(theorem.left.is_empty());
    [&HEADER[..], &theorem.section, &[END]].concat()
}

#[test]
fn classes_are_worth_what_they_say() {
    let path = || Strip::new(1).next("0-0").unwrap();
    let triangles = Strip::new(2).inside("0-1").unwrap().next("0-0,1-0").unwrap();
    let (mut played, mut paired) = (0, 0);
    for strip in [path(), path().ring(), Strip::new(1).every("c-0").unwrap(), triangles] {
        let [(read, classes)] = &theorems(&proof(&strip)).unwrap()[..] else { panic!("one theorem") };
        assert!(read.graph(5) == strip.graph(5) && !classes.is_empty());
        for Class { length, mine, theirs, least, runs, pairing, .. } in classes {
            let graph = strip.graph(*length);
            assert!(runs.iter().all(|run| run.start > 0 && run.len() >= 2 && run.end < *length));
            if let Some(images) = pairing {
                assert!(graph.edges().all(|(u, v)| graph.has_edge(images[u], images[v]) && images[u] != u));
                paired += 1;
            }
            if mine.len().max(theirs.len()) <= 10 {
                let open = [mine, theirs].map(|set| mask(set.iter().copied()));
                assert!(Plain::new(&graph).worth(open, Player::P1) >= *least);
                played += 1;
            }
        }
    }
    assert!(played > 20 && paired >= 3, "{played} {paired}");
}

#[test]
fn a_proof_that_is_rejected_has_no_idea() {
    let mut proof = proof(&Strip::new(1).next("0-0").unwrap().ring());
    assert_eq!(Idea::all_in(&proof).unwrap().len(), 1);
    // The switch for a ring.
    proof[HEADER.len() + 2] = 0;
    assert!(Idea::all_in(&proof).unwrap_err().to_string().contains("rejected"));
}
