//! Proofs against the checker, and what the checker accepts against plain search.

use std::io::Read;

use wintable_base::Random;
use wintable_base::checkpoint::{Resumable, WordReader};
use wintable_base::testing::{in_legs, saved, stop_after};
use wintable_base::workers::Workers;
use wintable_check::Claim;
use wintable_check::col::Claim as ColClaim;
use wintable_graph::{Family, Graph};

use super::*;
use crate::samples::random_setup;
use crate::solver::board::Board;
use crate::solver::memory::shapes::Shape;
use crate::solver::score::{HALF, Score};
use crate::solver::settings::Settings;
use crate::solver::tests::{eager, oracle::random_graph, oracle::random_strip};

fn prover(settings: Settings) -> Prover {
    let mut prover = Prover::new(1 << 26);
    prover.solver.settings = settings;
    prover
}

/// The claims that are verified before the checker ends, and how it ends.
fn check(section: &[u8]) -> (Vec<ColClaim>, Result<(), String>) {
    check_file(&[wintable_check::HEADER, section, &[wintable_check::END]].concat())
}

fn check_file(mut file: &[u8]) -> (Vec<ColClaim>, Result<(), String>) {
    let mut claims = Vec::new();
    let verdict = wintable_pack::check(&mut file, &mut |claim| {
        if let Claim::Col(claim) = claim {
            claims.push(claim);
        }
    });
    (claims, verdict)
}

/// The packed file, and the plain section that it must unpack to.
fn packed(proof: &Proof) -> (Vec<u8>, Vec<u8>) {
    let (mut file, mut plain) = (wintable_pack::HEADER.to_vec(), Vec::new());
    proof.read(Some(&mut file), &Context::alone()).unwrap().read_to_end(&mut plain).unwrap();
    file.push(wintable_check::END);
    (file, plain)
}

fn everything(position: &Position) -> impl FnOnce(&mut dyn Answers) -> Result<(), Stopped> {
    |answers| {
        answers.winning_moves(position)?;
        answers.value(None)?;
        answers.move_values(position).map(drop)
    }
}

#[track_caller]
fn assert_verified(proof: &Proof) -> Vec<ColClaim> {
    let ((file, plain), mut unpacked) = (packed(proof), Vec::new());
    wintable_pack::unpack(&mut &file[..]).unwrap().0.read_to_end(&mut unpacked).unwrap();
    assert!(unpacked[8..unpacked.len() - 1] == plain);
    let (claims, verdict) = check(&plain);
    assert_eq!(check(&proof.bytes().unwrap()), (claims.clone(), Ok(())));
    assert_eq!((verdict, claims.len()), (Ok(()), proof.answers.len()));
    for (claim, answer) in claims.iter().zip(&proof.answers) {
        let value = answer.value.as_ref().map(Value::to_string);
        assert_eq!((claim.winner, &claim.value), (answer.winner as usize, &value));
    }
    claims
}

#[track_caller]
fn assert_true(claim: &ColClaim) {
    let (graph, plain) = (Graph::from_graph6(&claim.graph).unwrap(), Solver::new(Engine::Memo, 1 << 24));
    let marks = |lists: &[Vec<usize>; 2]| -> Vec<_> {
        (0..2)
            .flat_map(|player| lists[player].iter().map(move |&v| (v, Player::after_moves(player))))
            .collect()
    };
    let to_move = Some(Player::after_moves(claim.to_move));
    let position = Position::set_up(&graph, marks(&claim.tokens), marks(&claim.reserved), to_move).unwrap();
    assert_eq!(plain.winner(&position, &Context::alone()).unwrap() as usize, claim.winner, "{claim}");
    if let Some(value) = &claim.value {
        assert_eq!(&plain.value(&position, &Context::alone()).unwrap().to_string(), value, "{claim}");
    }
}

#[test]
fn every_answer_has_a_proof_that_the_checker_accepts() {
    let coarse = Settings { finest: HALF, ..eager() };
    let (provers, mut random) = ([Settings::fastest(), eager(), coarse].map(prover), Random::new("proofs"));
    for index in 0..1200 {
        let graph = random_graph(index / 3 % if index % 3 == 2 { 11 } else { 22 }, &mut random);
        let position =
            if random.chance(0.3) { Position::new(&graph) } else { random_setup(&graph, &mut random) };
        let proved = provers[index % 3].answer(&position, &Context::alone(), everything(&position));
        let claims = assert_verified(&proved.unwrap_or_else(|error| panic!("{position:?}: {error}")).1);
        claims.iter().filter(|_| graph.vertex_count() <= 7).for_each(assert_true);
    }
}

#[test]
fn symmetric_and_wide_graphs_are_proved_on_several_threads() {
    let prover = Prover::new(1 << 28);
    let padded = |n| {
        Graph::from_edges(
            n,
            Family::random(26, 45).graph().unwrap().edges().map(|(u, v)| (n - 1 - u, n - 1 - v)),
        )
    };
    let families = [
        Family::grid(5, 7),
        Family::grid(30, 33),
        Family::cycle(999),
        Family::star(1000),
        Family::random(36, 70),
    ];
    for graph in families.map(|family| family.graph()).into_iter().chain([100, 131].map(padded)) {
        let (graph, workers) = (graph.unwrap(), Workers::new(3));
        let position = Position::new(&graph);
        let proved = workers
            .run(|workers| prover.answer(&position, &workers.context(None), |answers| answers.value(None)));
        let claims = assert_verified(&proved.unwrap().unwrap().1);
        assert_eq!(Graph::from_graph6(&claims[0].graph).unwrap(), graph);
    }
}

#[test]
fn a_shuffled_thin_graph_is_proved_in_few_more_nodes_than_it_is_solved() {
    let ladder = Family::grid(2, 100).graph().unwrap();
    let with_leaf = Graph::from_edges(201, ladder.edges().chain([(0, 200)])).unwrap();
    let comb =
        Graph::from_edges(62, (0..31).map(|v| (v, v + 31)).chain((1..31).map(|v| (v - 1, v)))).unwrap();
    let mut random = Random::new("shuffles");
    for graph in [&with_leaf, &with_leaf, &with_leaf, &comb] {
        let graph = graph.induced(&random.permutation(graph.vertex_count()));
        let (position, [solving, proving]) = (Position::new(&graph), [(); 2].map(|()| Context::alone()));
        Solver::new(Engine::Fast, 1 << 26).winner(&position, &solving).unwrap();
        let (_, proof) =
            Prover::new(1 << 28).answer(&position, &proving, |answers| answers.winner(None)).unwrap();
        assert_eq!(Graph::from_graph6(&assert_verified(&proof)[0].graph).unwrap(), graph);
        assert!(proving.nodes() < 3 * solving.nodes(), "{} for {}", proving.nodes(), solving.nodes());
    }
}

#[test]
fn proofs_with_cuts_at_necks_and_shifted_facts_are_accepted() {
    let (prover, mut random) = (prover(eager()), Random::new("strips"));
    for index in 0..100 {
        let n = 12 + index % 14;
        let graph = random_strip(n, &mut random).induced(&random.permutation(n));
        let position = random_setup(&graph, &mut random);
        assert_verified(&prover.answer(&position, &Context::alone(), everything(&position)).unwrap().1);
    }
}

/// The hub has two leaves, so the reductions remove it, and each block is solved as a graph of its own.
#[test]
fn the_small_cores_of_a_wide_graph_are_proved_in_their_own_numbers() {
    let (prover, mut random) =
        (prover(Settings { twigs_from: 8, quick_nodes: 0, ..Settings::fastest() }), Random::new("cores"));
    for blocks in [5, 7, 10, 20] {
        let (hub, mut graph) = (14 * blocks, Graph::new(14 * blocks + 3).unwrap());
        for first in (0..hub).step_by(14) {
            let block = Family::random(14, 20).sample(first as u64).graph().unwrap();
            block.edges().for_each(|(u, v)| graph.join(first + u, first + v));
            graph.join(first, hub);
        }
        (1..=2).for_each(|leaf| graph.join(hub, hub + leaf));
        let graph = graph.induced(&random.permutation(hub + 3));
        let (position, context) = (Position::new(&graph), Context::alone());
        let question = |answers: &mut dyn Answers| answers.winner(None).and_then(|_| answers.value(None));
        let (value, proof) = prover.answer(&position, &context, question).unwrap();
        assert_verified(&proof);
        assert_eq!(Ok(value), Solver::for_checking(1 << 24).value(&position, &context));
    }
}

#[test]
fn no_change_to_a_proof_makes_a_falsehood_pass() {
    let (prover, mut random) = (prover(eager()), Random::new("forgeries"));
    let (mut rejected, mut other_truths) = (0, 0);
    for index in 0..250 {
        let graph = random_graph(4 + index % 4, &mut random);
        let position = random_setup(&graph, &mut random);
        let (_, proof) = prover.answer(&position, &Context::alone(), everything(&position)).unwrap();
        let honest = assert_verified(&proof);
        // Each byte is part of an edge, a step, a bound or a claim. Some steps forget facts, and the last form is packed.
        let (file, plain) = packed(&proof);
        let (bytes, check): (_, fn(&[u8]) -> _) = match index % 5 {
            0..3 => (proof.bytes().unwrap(), check),
            3 => (plain, check),
            _ => (file, check_file),
        };
        for at in 1..bytes.len() {
            for change in [1, 2, 1 << random.below(8), random.below(256) as u8] {
                let mut forged = bytes.clone();
                forged[at] ^= change;
                let (claims, verdict) = check(&forged);
                rejected += usize::from(verdict.is_err());
                other_truths +=
                    claims.iter().filter(|claim| !honest.contains(claim)).take(2).map(assert_true).count();
            }
        }
    }
    assert!(rejected > 10_000 && other_truths > 1000, "{rejected} {other_truths}");
}

/// The planted rule: a connected graph of up to five shared vertices is worth 0, as the paths are.
#[test]
fn an_unsound_rule_in_the_solver_fails_the_proof() {
    let (unsound, sound) = (prover(Settings { reductions: false, ..eager() }), crate::samples::solver());
    let pairs: Vec<_> = (0..5).flat_map(|v| (0..v).map(move |u| (u, v))).collect();
    for edges in 0..1 << pairs.len() {
        let chosen = pairs.iter().enumerate().filter(|(index, _)| edges >> index & 1 == 1);
        let graph = Graph::from_edges(5, chosen.map(|(_, &edge)| edge)).unwrap();
        let (board, view) = (Board::<1>::new(&graph), View::of(&Position::new(&graph)));
        for part in board.components(view) {
            unsound.solver.shapes.insert(Shape::of(&board, view.only(part)).words, Score::ZERO, 0);
        }
    }
    let (context, mut random, mut wrong) = (Context::alone(), Random::new("unsound"), 0);
    for _ in 0..400 {
        let sum = [4 + random.below(2), 7].map(|n| random_graph(n, &mut random));
        let edges = sum[0].edges().map(|(u, v)| (u + 7, v + 7)).chain(sum[1].edges());
        let graph = Graph::from_edges(7 + sum[0].vertex_count(), edges).unwrap();
        let position = Position::new(&graph);
        if unsound.solver.value(&position, &context) != sound.value(&position, &context) {
            wrong += 1;
            let proved = unsound.answer(&position, &context, |answers| answers.value(None));
            assert!(proved.map_or(true, |(_, proof)| check(&proof.bytes().unwrap()).1.is_err()), "{graph:?}");
        }
    }
    assert!(wrong >= 10, "the rule misled only {wrong} times");
}

#[test]
fn a_proof_may_be_larger_than_its_memory_which_it_repays() {
    let (graph, prover) = (Family::grid(5, 7).graph().unwrap(), Prover::new(3 << 18));
    let (_, proof) =
        prover.answer(&Position::new(&graph), &Context::alone(), |answers| answers.winner(None)).unwrap();
    assert_verified(&proof);
    let length = proof.section.steps.length() as usize;
    assert!(length > 3 << 18 && length > 10 * packed(&proof).0.len(), "{length}");
    drop(proof);
    assert_eq!([prover.facts_budget.free(), prover.check_budget.free()], [3 << 17, 1 << 17]);
}

/// A prover whose work is saved, with the steps of long proofs in `folder`.
fn saving_prover(folder: &tempfile::TempDir) -> Prover {
    let prover = prover(Settings::fastest());
    prover.keep_files_in(folder.path());
    prover.expect_saves(1 << 23);
    prover
}

#[test]
fn a_proof_that_has_run_out_of_time_is_saved_afterwards_and_holds_no_memory() {
    let (graph, folder) = (Family::random(36, 70).graph().unwrap(), tempfile::tempdir().unwrap());
    let position = Position::new(&graph);
    let ask = |prover: &Prover, polls| {
        let answer = |context: &Context| prover.answer(&position, context, |answers| answers.winner(None));
        stop_after(polls, &Context::alone(), || (), answer)
    };
    let (polls, mut work) = (ask(&prover(Settings::fastest()), u64::MAX).1 / 12, None::<Vec<u8>>);
    for stops in 0.. {
        let prover = saving_prover(&folder);
        work.iter().for_each(|work| prover.load(&mut WordReader::new(&mut &work[..])).unwrap());
        if let (Ok((_, proof)), ..) = ask(&prover, polls) {
            assert_verified(&proof);
            assert!(stops >= 8 && !proof.section.steps.is_short(), "{stops}");
            drop(proof);
            saved(&prover, 1 << 23);
            break;
        }
        assert!(stops < 40, "the proof makes no headway");
        assert_eq!(prover.facts_budget.free(), 1 << 25);
        work = Some(saved(&prover, 1 << 23));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_proof_that_is_stopped_again_and_again_is_written_on_and_verified() {
    let graph = Family::random(36, 70).graph().unwrap();
    let position = Position::new(&graph);
    let ask = |prover: &Prover, context: &Context| {
        let proved = prover.answer(&position, context, |answers| answers.value(None));
        proved.map(|(value, proof)| (value, assert_verified(&proof).len())).map_err(|_| Stopped)
    };
    let folder = tempfile::tempdir().unwrap();
    let whole = in_legs(u64::MAX, 1 << 23, || saving_prover(&folder), ask);
    // No leg is long enough for the whole walk.
    let broken = in_legs(whole.polls / 12, 1 << 23, || saving_prover(&folder), ask);
    assert_eq!(broken.answer, whole.answer);
    assert!(broken.stops >= 8, "{broken:?}");
}

#[test]
fn a_finished_proof_is_saved_until_it_is_dropped() {
    let (graph, prover) = (Family::random(24, 48).graph().unwrap(), prover(Settings::fastest()));
    prover.expect_saves(1 << 20);
    let (_, proof) =
        prover.answer(&Position::new(&graph), &Context::alone(), |answers| answers.winner(None)).unwrap();
    let (bytes, with_proof) = (proof.section.steps.length() as usize, saved(&prover, 1 << 20).len());
    drop(proof);
    assert!(with_proof > bytes + saved(&prover, 1 << 20).len());
}
