//! What a theorem claims: the graphs, the lengths and the winners.

use wintable_base::Random;
use wintable_base::workers::Context;
use wintable_check::Claim as Verified;
use wintable_col::Position;
use wintable_col::solver::Prover;
use wintable_graph::{Graph, Strip};

use crate::format::{Claim, Lemma, Part, Placement, Proof, Theorem, Writer, strip, whole};
use crate::instances::PLAYED;
use crate::play::{Members, Value, set_of};
use crate::random_lemmas::random_strip;
use crate::samples;

/// Whether this lemma says that `winner` wins the member of this length.
fn decides(theorem: &Theorem, lemma: usize, length: usize, winner: usize) -> bool {
    let lemma = &theorem.lemmas[lemma];
    let is_whole = lemma.fact.mine & lemma.fact.theirs == set_of(0..theorem.strip.vertex_count(lemma.length));
    is_whole && lemma.fact.bound.reaches(Value(0, winner == 0)) && lemma.growth_to(length).is_some()
}

/// Asserts that the claims are those in the file, that a lemma decides each of their first lengths, and that
/// plain search agrees on the short members.
pub fn assert_right(verified: &[Verified], theorem: &Theorem, members: &Members) {
    assert_eq!(verified.len(), theorem.claims.len());
    for (verified, claim) in verified.iter().zip(&theorem.claims) {
        let Verified::Strip(verified) = verified else { panic!("{verified}") };
        assert_eq!([verified.from, verified.step, verified.winner], [claim.from, claim.step, claim.winner]);
        for length in (0..60).map(|steps| claim.from + steps * claim.step) {
            assert!(
                claim.lemmas.iter().any(|&lemma| decides(theorem, lemma, length, claim.winner)),
                "{verified}"
            );
            if length <= PLAYED as usize && theorem.strip.vertex_count(length) <= PLAYED as usize {
                assert_eq!(members.get(length).winner(), claim.winner, "{verified}");
            }
        }
    }
}

/// A section without its last byte, so that more steps may follow.
fn reopened(section: &[u8]) -> Writer {
    Writer(section[..section.len() - 1].to_vec())
}

/// A clique of two vertices needs their edge, so a page can ask the checker about each pair.
#[test]
fn the_checker_builds_the_members_that_the_families_do() {
    let mut random = Random::new("members");
    for _ in 0..300 {
        let strip = random_strip(&mut random, 4);
        let length = random.below(5) + strip.shortest();
        // The longest length decides how the checker keeps its sets.
        let longest = [length, 1000 / strip.width()][random.below(2)];
        let (graph, page) = (strip.graph(length), Writer::theorem(&strip, longest).numbers([1, length]));
        let n = graph.vertex_count();
        for (u, v) in (0..=n).flat_map(|v| (0..v).map(move |u| (u, v))) {
            let verdict = page.clone().numbers([1, 0, 0, 1, 6, u, v, 0, 0]).check();
            assert_eq!(verdict.is_ok(), v < n && graph.has_edge(u, v), "{u}-{v} in {length} of {strip:?}");
            assert_eq!(verdict.is_err_and(|error| error.contains("out of range")), v == n);
        }
    }
}

#[test]
fn a_claim_on_a_graph_is_about_the_renumbered_member() {
    let mut random = Random::new("graphs");
    for sample in samples::closed().iter().filter(|sample| sample.is_small()) {
        let (theorem, members) = (Theorem::read(sample.section()), Members::new(&sample.strip));
        let named = Vec::from_iter(theorem.claims.iter().flat_map(|claim| claim.lemmas.clone()));
        for length in (sample.shortest()..13).chain([40, 301]) {
            let (graph, winner) = (sample.strip.graph(length), random.below(2));
            let (images, with_value) = (random.permutation(graph.vertex_count()), random.chance(0.5));
            let right = named.iter().find(|&&lemma| decides(&theorem, lemma, length, winner));
            for lemma in [named[random.below(named.len())], random.below(theorem.lemmas.len())]
                .into_iter()
                .chain(right.copied())
            {
                let step = [4, length, winner, with_value.into(), lemma];
                let verdict = reopened(sample.section()).numbers(step).numbers(images.clone()).check();
                assert_eq!(
                    verdict.is_ok(),
                    decides(&theorem, lemma, length, winner),
                    "{step:?} in {}",
                    sample.name
                );
                let Ok([.., Verified::Col(claim)]) = verdict.as_deref() else { continue };
                let renumbered =
                    Graph::from_edges(images.len(), graph.edges().map(|(u, v)| (images[u], images[v])));
                assert_eq!(Graph::from_graph6(&claim.graph).unwrap(), renumbered.unwrap());
                assert_eq!((claim.to_move, claim.winner), (0, winner));
                assert_eq!(claim.value.as_deref(), with_value.then_some(["*", "0"][winner]));
                assert!(images.len() > PLAYED as usize || members.get(length).winner() == winner);
            }
        }
    }
}

/// On the ladder a pairing proves any lemma about whole members, so the lemmas may have any lengths.
#[test]
fn a_claim_needs_a_lemma_for_each_of_its_lengths() {
    let (ladder, mut random, mut accepted) =
        (strip(2, ["0-1", "0-0,1-1", "", "", ""], false), Random::new("lengths"), 0);
    let swap = Proof::Pairing(Placement { start: 0, is_backwards: false, orders: [vec![1, 0], Vec::new()] });
    let members = Members::new(&ladder);
    for _ in 0..20_000 {
        let lemmas = Vec::from_iter((0..1 + random.below(5)).map(|_| {
            let (length, step) = (6 + random.below(4), 1 + random.below(4));
            let runs = random.chance(0.6).then_some(1..3).into_iter().collect();
            Lemma { length, fact: whole(&ladder, length, Value::default()), step, runs }
        }));
        let (from, step, period) = (5 + random.below(9), random.below(4), 1 + random.below(6));
        let claim = Claim { from, step, winner: 1, period, lemmas: (0..lemmas.len()).collect() };
        let longest = lemmas.iter().map(|lemma| lemma.length).max().unwrap();
        let writer = Writer::theorem(&ladder, longest).state(&ladder, &lemmas);
        let verdict = lemmas.iter().fold(writer, |writer, _| writer.proof(&swap)).claim(&claim).check();
        let theorem = Theorem { strip: ladder.clone(), lemmas, claims: vec![claim], ..Theorem::default() };
        if let Ok(verified) = verdict {
            assert_right(&verified, &theorem, &members);
            accepted += 1;
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

/// The width, the edges inside and next, and the winners of the first members, for strips on which the last
/// of those breaks a pattern.
const LATE: [(usize, [&str; 2], &str); 7] = [
    (2, ["0-1", "0-0"], "221"),
    (3, ["0-1,0-2", "0-2,1-0,2-0,2-1"], "2221"),
    (3, ["0-1,1-2", "1-0,1-1,2-0,2-1,2-2"], "221"),
    (3, ["0-2,1-2", "0-2,1-1,1-2,2-0,2-1,2-2"], "22221"),
    (3, ["0-2", "0-0,0-1,0-2,1-1,2-0"], "12221"),
    (3, ["0-1,0-2,1-2", "1-1,2-0,2-1,2-2"], "2221"),
    (3, ["0-2,1-2", "0-1,1-2"], "21212122"),
];

/// Adds an ordinary proof of a member's winner as a page, with a lemma in place of its claim.
fn with_page(mut writer: Writer, strip: &Strip, length: usize, winner: usize) -> Writer {
    let (graph, n) = (strip.graph(length), strip.vertex_count(length));
    let answer = Prover::new(1 << 26)
        .answer(&Position::new(&graph), &Context::alone(), |answers| answers.winner(None));
    let (found, proof) = answer.unwrap();
    assert_eq!(found as usize, winner);
    let head = 2 + (0..n).map(|v| v.div_ceil(8)).sum::<usize>();
    // The claim is its byte, four sets and three numbers, and the section ends with a zero.
    let section = proof.bytes().unwrap();
    let steps = &section[head..section.len() - 4 * n.div_ceil(8) - 5];
    writer = writer.numbers([1, length]);
    writer.0.extend(steps);
    writer.numbers([6]).set(0..n, n).set(0..n, n).numbers([section[section.len() - 2].into(), 0])
}

/// The members before a change have true lemmas. No run, step or period makes a theorem of those.
#[test]
fn the_first_members_prove_nothing_about_the_later() {
    for (width, [inside, next], winners) in LATE {
        let strip = strip(width, [inside, next, "", "", ""], false);
        let winners = Vec::from_iter(winners.bytes().map(|digit| usize::from(digit - b'1')));
        let (known, page) =
            (winners.len() - 1, |writer, length| with_page(writer, &strip, length, winners[length - 1]));
        page(Writer::default(), known + 1);
        let pages = |longest| (1..=known).fold(Writer::theorem(&strip, longest), page);
        let (short, long) = (pages(known), pages(known + 4));
        for (from, &winner) in (1..=known).zip(&winners) {
            let lemmas = Vec::from_iter((0..known).filter(|&lemma| winners[lemma] == winner));
            let claim = |step, period| Claim { from, step, winner, period, lemmas: lemmas.clone() };
            short.clone().claim(&claim(0, 1)).check().unwrap();
            for (step, period) in (1..4).flat_map(|step| [1, 256].map(|period| (step, period))) {
                let error = short.clone().claim(&claim(step, period)).check().unwrap_err();
                assert!(error.contains("no lemma has the length"), "{error}");
            }
        }
        // Nor does a member with a run follow from the same without, from itself, or from nothing.
        for (length, step) in (4..=known).flat_map(|length| [(length, 1), (length, 2)]) {
            let fact = whole(&strip, length, Value(0, winners[length - 1] == 0));
            let lemma = Lemma { length, fact, step, runs: std::iter::once(1..3).collect() };
            let placement =
                Placement { start: 0, is_backwards: false, orders: [(0..width).collect(), Vec::new()] };
            let by = |lemma, growth: &[usize]| {
                Proof::Sum(vec![Part { lemma, growth: growth.into(), placement: placement.clone() }])
            };
            let with_base = |proof| Proof::Split(0, Box::new([by(length - 1, &[]), proof]));
            for (proof, cause) in [
                (by(length - 1, &[]), "does not grow"),
                (by(known, &[0]), "circle"),
                (with_base(by(known, &[1])), "circle"),
                (with_base(by(length - 1, &[])), "leaves out"),
                (Proof::All(Vec::new()), if fact.bound.1 { "only numbers" } else { "not refuted" }),
            ] {
                let error = long
                    .clone()
                    .state(&strip, std::slice::from_ref(&lemma))
                    .proof(&proof)
                    .check()
                    .unwrap_err();
                assert!(error.contains(cause), "{error}");
            }
        }
    }
}

/// Every small claim, with all of a theorem's lemmas that could serve it.
#[test]
fn a_theorem_supports_exactly_the_true_claims() {
    let mut counts = [0; 2];
    for sample in samples::closed().iter().filter(|sample| sample.is_small()) {
        let (theorem, members) = (Theorem::read(sample.section()), Members::new(&sample.strip));
        let winner_of = |length: usize| match theorem.claims.iter().find(|claim| claim.has(length)) {
            Some(_) if sample.strip.vertex_count(length) <= PLAYED as usize => {
                Some(members.get(length).winner())
            }
            claim => claim.map(|claim| claim.winner),
        };
        for (from, step, winner) in
            (0..8).flat_map(|from| (0..4).flat_map(move |step| [(from, step, 0), (from, step, 1)]))
        {
            let serves = |&lemma: &usize| decides(&theorem, lemma, theorem.lemmas[lemma].length, winner);
            let claim = Claim {
                from,
                step,
                winner,
                period: 24,
                lemmas: (0..theorem.lemmas.len()).filter(serves).collect(),
            };
            let is_true = (0..50).all(|steps| winner_of(from + steps * step) == Some(winner));
            assert_eq!(
                reopened(sample.section()).claim(&claim).check().is_ok(),
                is_true,
                "{claim:?} on {}",
                sample.name
            );
            counts[usize::from(is_true)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}
