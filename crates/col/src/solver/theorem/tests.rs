//! The search for theorems, against the checker and the ordinary search. The checker's own tests are apart.

use wintable_base::Random;
use wintable_base::workers::{Workers, pool};
use wintable_check::{Claim, END, HEADER};

use super::*;
use crate::solver::{Engine, Solver};
use crate::{Position, Value};

const ALL: Progression = Progression { from: 1, step: 1 };

fn strip(width: usize, [inside, next, first, last, every]: [&str; 5]) -> Strip {
    let strip = Strip::new(width).inside(inside).unwrap().next(next).unwrap();
    strip.first(first).unwrap().last(last).unwrap().every(every).unwrap()
}

fn ladder_with_a_leaf() -> Strip {
    strip(2, ["0-1", "0-0,1-1", "a-0", "", ""])
}

/// The ordinary search recurses too deeply on a long graph for a test's own thread.
fn with_a_search_stack(test: impl FnOnce() + Send) {
    pool(1).unwrap().install(test);
}

fn checked(section: &[u8]) -> Vec<Claim> {
    let mut claims = Vec::new();
    wintable_check::check(&mut &[&HEADER[..], section, &[END]].concat()[..], &mut |claim| claims.push(claim))
        .unwrap();
    claims
}

/// The checker prints just the theorem's winners, the search agrees, and each asked length is named once.
fn assert_right(strip: &Strip, asked: Progression, theorem: &Theorem) {
    let claims = checked(&theorem.section).into_iter().map(|claim| match claim {
        Claim::Strip(claim) => {
            (Progression { from: claim.from, step: claim.step }, Player::after_moves(claim.winner))
        }
        other => panic!("{other}"),
    });
    assert_eq!(Vec::from_iter(claims), theorem.winners, "{strip:?}");
    let solver = Solver::new(Engine::Fast, 1 << 24);
    for length in strip.shortest()..100 {
        let winners = Vec::from_iter(theorem.winners.iter().filter(|(lengths, _)| lengths.contains(length)));
        let left = theorem.left.iter().filter(|lengths| lengths.contains(length)).count();
        assert_eq!(winners.len() + left, usize::from(asked.contains(length)), "{strip:?} at {length}");
        if let (Some((_, winner)), ..=36) = (winners.first(), strip.vertex_count(length)) {
            let found = solver.winner(&Position::new(&strip.graph(length)), &Context::alone());
            assert_eq!(found, Ok(*winner), "{strip:?} at {length}");
        }
    }
}

fn theorem(strip: &Strip, asked: Progression) -> Theorem {
    let theorem = Prover::new(1 << 28).theorem(strip, asked, &Context::alone()).unwrap();
    assert_right(strip, asked, &theorem);
    theorem
}

#[test]
fn ends_rings_hubs_and_late_winners_close() {
    let strips = [
        strip(1, ["", "0-0", "", "", ""]),
        strip(1, ["", "0-0", "", "", ""]).ring(),
        strip(1, ["", "", "", "", "c-0"]),
        strip(1, ["", "0-0", "", "", "c-0"]),
        strip(1, ["", "0-0", "", "", "c-0"]).ring(),
        strip(1, ["", "0-0", "a-0,a-b", "c-0", ""]),
        strip(3, ["0-1,0-2", "0-2,1-0,2-0,2-1", "", "", ""]),
        ladder_with_a_leaf(),
    ];
    for strip in strips {
        assert_eq!(theorem(&strip, ALL).left, [], "{strip:?}");
    }
}

#[test]
fn claims_are_as_few_as_can_be_and_only_those_asked_for() {
    let (star, from) = (strip(1, ["", "", "", "", "c-0"]), |from, step| Progression { from, step });
    let winners = |asked| theorem(&star, asked).winners;
    assert_eq!(winners(ALL), [(from(1, 0), Player::P2), (from(2, 2), Player::P2), (from(3, 2), Player::P1)]);
    assert_eq!(winners(from(5001, 2)), [(from(5001, 2), Player::P1)]);
    assert_eq!(winners(from(2, 3)), [(from(2, 6), Player::P2), (from(5, 6), Player::P1)]);
    assert_eq!(winners(from(999, 0)), [(from(999, 0), Player::P1)]);
    assert!(Prover::new(1 << 20).theorem(&star, from(1 << 40, 1), &Context::alone()).is_err());
}

#[test]
fn a_wide_strip_is_paired_where_it_can_be() {
    let grid = |rows: usize| {
        let edges = |from: usize| Vec::from_iter((from..rows).map(|v| format!("{}-{v}", v - from))).join(",");
        theorem(&strip(rows, [&edges(1), &edges(0), "", "", ""]), ALL)
    };
    assert_eq!((grid(40).winners, grid(40).classes), (vec![(ALL, Player::P2)], 0));
    assert_eq!(grid(41).left, [Progression { from: 1, step: 2 }]);
}

#[test]
fn whatever_is_found_about_random_strips_is_right() {
    let (mut random, mut closed) = (Random::new("theorems"), 0);
    for _ in 0..60 {
        let width = 1 + random.below(2) + usize::from(random.chance(0.2));
        let mut edges = |letters: &str, share: f64, may_repeat: bool| {
            let ends =
                Vec::from_iter((0..width).map(|v| v.to_string()).chain(letters.chars().map(String::from)));
            let pairs = ends
                .iter()
                .flat_map(|a| ends.iter().map(move |b| (a, b)))
                .filter(|(a, b)| may_repeat || a < b);
            Vec::from_iter(pairs.filter(|_| random.chance(share)).map(|(a, b)| format!("{a}-{b}"))).join(",")
        };
        let [inside, next] = [edges("", 0.6, false), edges("", 0.5, true)];
        let [first, last, every] =
            [edges("ab", 0.15, false), edges("bc", 0.15, false), edges("c", 0.1, false)];
        let mut strip = strip(width, [&inside, &next, &first, &last, &every]);
        if random.chance(0.25) {
            strip = strip.ring();
        }
        let (findings, outcome) = Prover::new(1 << 28).findings(&strip, ALL, 200_000, &Context::alone());
        assert_eq!(outcome, Ok(()));
        let theorem = findings.theorem();
        assert_right(&strip, ALL, &theorem);
        closed += usize::from(theorem.left.is_empty() && theorem.classes > 0);
    }
    assert!(closed >= 15, "only {closed} closed");
}

#[test]
fn a_search_that_is_stopped_or_has_no_memory_keeps_what_it_has() {
    let comb = strip(2, ["0-1", "0-0", "", "", ""]);
    let stopped =
        Context::alone().until(|| true, |context| Prover::new(1 << 28).theorem(&comb, ALL, context));
    let starved = Prover::new(0).theorem(&comb, ALL, &Context::alone());
    for (theorem, lacked_memory) in [(stopped.unwrap(), false), (starved.unwrap(), true)] {
        assert_eq!(theorem.lacked_memory, lacked_memory);
        assert_right(&comb, ALL, &theorem);
        assert!(
            theorem.winners.contains(&(Progression { from: 2, step: 2 }, Player::P2))
                && !theorem.left.is_empty()
        );
    }
}

#[test]
fn several_threads_find_the_same_winners() {
    let (strip, prover) = (ladder_with_a_leaf(), Prover::new(1 << 28));
    let found =
        Workers::new(4).run(|workers| prover.theorem(&strip, ALL, &workers.context(None))).unwrap().unwrap();
    assert_right(&strip, ALL, &found);
    assert_eq!(
        found.winners,
        [(1, Player::P2), (2, Player::P1)].map(|(from, winner)| (Progression { from, step: 2 }, winner))
    );
}

#[test]
fn a_long_shuffled_member_is_solved_and_proved_by_its_theorem() {
    with_a_search_stack(|| {
        let (mut random, context) = (Random::new("long members"), Context::alone());
        let kings = strip(3, ["0-1,1-2", "0-0,1-1,2-2,0-1,1-0,1-2,2-1", "", "", ""]);
        let other = strip(3, ["0-1", "0-0,1-2,2-2", "", "", ""]);
        for (strip, winner, value) in
            [(other, Player::P1, Value::star()), (kings, Player::P2, Value::default())]
        {
            let graph = strip.graph(333).induced(&random.permutation(999));
            let position = Position::new(&graph);
            assert_eq!(Solver::new(Engine::Fast, 1 << 28).value(&position, &context), Ok(value.clone()));
            let ask =
                |answers: &mut dyn crate::solver::Answers| Ok((answers.winner(None)?, answers.value(None)?));
            let (answer, proof) = Prover::new(1 << 29).answer(&position, &context, ask).unwrap();
            assert_eq!(
                (answer, proof.bytes().unwrap()[0], proof.answers.len()),
                ((winner, value.clone()), 3, 2)
            );
            let claims = checked(&proof.bytes().unwrap()).into_iter().map(|claim| match claim {
                Claim::Col(claim) => {
                    (Graph::from_graph6(&claim.graph).unwrap() == graph, claim.winner, claim.value)
                }
                other => panic!("{other}"),
            });
            let expected = [None, Some(value.to_string())].map(|value| (true, winner as usize, value));
            assert_eq!(Vec::from_iter(claims), expected);
        }
    });
}

#[test]
fn a_proof_has_a_theorem_for_the_graph_and_ordinary_steps_for_its_moves() {
    with_a_search_stack(|| {
        let graph = strip(2, ["0-1", "0-0,1-1", "a-0", "", "h-0,h-1"]).graph(499);
        let ask = |answers: &mut dyn crate::solver::Answers| {
            Ok([answers.winner(Some(999))?, answers.winner(None)?])
        };
        let (winners, proof) =
            Prover::new(1 << 29).answer(&Position::new(&graph), &Context::alone(), ask).unwrap();
        assert_eq!((winners, proof.bytes().unwrap()[0]), ([Player::P2; 2], 3));
        assert_eq!(Vec::from_iter(proof.answers.iter().map(|answer| answer.after)), [None, Some(999)]);
        let tokens = checked(&proof.bytes().unwrap())
            .into_iter()
            .map(|claim| matches!(claim, Claim::Col(claim) if claim.tokens[0] == [999]));
        assert_eq!(Vec::from_iter(tokens), [false, true]);
    });
}
