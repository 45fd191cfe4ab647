//! Small files with one fault each, and files that ask for much work.

use std::ops::Range;
use std::sync::Arc;

use wintable_check::Claim as Verified;
use wintable_graph::Strip;

use crate::format::{Claim, Lemma, Part, Placement, Proof, Writer, strip, whole};
use crate::play::{Fact, ONE, Set, Value};

fn path() -> Strip {
    strip(1, ["", "0-0", "", "", ""], false)
}

fn lemma(length: usize, [mine, theirs]: [Set; 2], halves: i64, runs: &[[usize; 2]]) -> Lemma {
    let runs = runs.iter().map(|&[start, end]| Range { start, end }).collect();
    Lemma { length, fact: Fact { mine, theirs, bound: Value(halves * ONE / 2, false) }, step: 1, runs }
}

fn at(start: usize) -> Placement {
    Placement { start, is_backwards: false, orders: [vec![0], Vec::new()] }
}

fn part(lemma: usize, growth: &[usize], start: usize) -> Part {
    Part { lemma, growth: growth.into(), placement: at(start) }
}

fn by(lemma: usize, growth: &[usize]) -> Proof {
    Proof::Sum(vec![part(lemma, growth, 0)])
}

/// One step Classes on the path.
fn classes(lemmas: &[(Lemma, Proof)]) -> Writer {
    let statements = Vec::from_iter(lemmas.iter().map(|(lemma, _)| lemma.clone()));
    lemmas.iter().fold(Writer::theorem(&path(), 9).state(&path(), &statements), |writer, (_, proof)| {
        writer.proof(proof)
    })
}

#[track_caller]
fn assert_refused(writer: Writer, cause: &str) {
    let error = writer.check().unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_circle_must_get_smaller() {
    let (false_one, false_all) = (|| lemma(1, [0, 1], 2, &[]), || lemma(4, [15, 15], 2, &[[1, 3]]));
    assert_refused(classes(&[(false_one(), by(0, &[]))]), "circle");
    assert_refused(classes(&[(false_one(), by(1, &[])), (false_one(), by(0, &[]))]), "circle");
    assert_refused(classes(&[(false_all(), by(0, &[0]))]), "circle");
    assert_refused(classes(&[(lemma(1, [0, 1], 0, &[]), Proof::All(vec![vec![part(0, &[], 0)]]))]), "circle");
    let longer = Proof::Split(0, Box::new([Proof::All(Vec::new()), by(0, &[1])]));
    assert_refused(classes(&[(lemma(4, [15, 0], 0, &[[1, 3]]), longer)]), "circle");
    // A part that differs from its goal by being larger.
    assert_refused(
        classes(&[(lemma(2, [0, 0], 2, &[]), by(1, &[])), (lemma(2, [1, 0], 2, &[]), by(0, &[]))]),
        "within",
    );
    let larger = Proof::All(vec![vec![part(1, &[], 0)]]);
    assert_refused(
        classes(&[(lemma(2, [0, 0], 2, &[]), larger), (lemma(2, [0, 1], 2, &[]), by(0, &[]))]),
        "within",
    );
    // An earlier lemma need not be smaller, and a smaller one need not be earlier.
    let (empty, one) = (|| (lemma(1, [0, 0], 0, &[]), Proof::Sum(Vec::new())), lemma(1, [1, 0], 0, &[]));
    classes(&[(one, by(1, &[])), empty(), (empty().0, by(1, &[]))]).check().unwrap();
}

#[test]
fn a_run_is_two_or_more_equal_units_between_the_ends() {
    let stated = |sets, runs: &[[usize; 2]]| classes(&[(lemma(6, sets, -20, runs), Proof::All(Vec::new()))]);
    stated([63, 0], &[[1, 3], [3, 5]]).check().unwrap();
    for runs in [&[[0, 2]][..], &[[2, 3]], &[[2, 2]], &[[3, 1]], &[[1, 4], [3, 5]], &[[3, 5], [1, 3]]] {
        assert_refused(stated([63, 0], runs), "misplaced");
    }
    assert_refused(stated([63, 0], &[[4, 6]]), "a run's end");
    for unit in 1..5 {
        assert_refused(stated([1 << unit, 0], &[[1, 5]]), "differ");
        assert_refused(stated([0, 1 << unit], &[[1, 5]]), "differ");
    }
}

#[test]
fn each_case_of_a_split_needs_a_proof() {
    // With no vertex of theirs, All needs no premise. A sum of nothing does not grow.
    let (nothing, all) = (|| Proof::Sum(Vec::new()), || Proof::All(Vec::new()));
    let split = |cases| classes(&[(lemma(4, [15, 0], 0, &[[1, 3]]), Proof::Split(0, Box::new(cases)))]);
    split([nothing(), all()]).check().unwrap();
    assert_refused(split([all(), nothing()]), "does not grow");
    assert_refused(split([Proof::Pairing(at(0)), all()]), "not paired");
    assert_refused(split([Proof::Split(0, Box::new([all(), all()])), all()]), "a run is out of range");
    let too_long = Proof::Split(0, Box::new([all(), all()]));
    assert_refused(classes(&[(lemma(9, [0, 0], 0, &[[1, 3]]), too_long)]), "past the longest");
}

#[test]
fn all_gives_only_numbers_and_needs_a_middle() {
    let stated = |lemma| classes(&[(lemma, Proof::All(Vec::new()))]);
    let empty = lemma(4, [0, 0], 0, &[[1, 3]]);
    stated(Lemma { step: 2, ..empty.clone() }).check().unwrap();
    assert_refused(stated(Lemma { step: 3, ..empty.clone() }), "shorter than its step");
    assert_refused(
        stated(Lemma { fact: Fact { bound: Value(0, true), ..empty.fact }, ..empty }),
        "only numbers",
    );
    assert_refused(stated(lemma(4, [0, 0], 1, &[])), "left option");
}

/// On a ring of 4 units, each is beside its mirror image. So a turn of the triangle pairs it, and no longer one.
#[test]
fn a_pairing_of_four_units_need_not_grow() {
    let ring = strip(3, ["", "0-0,0-1,0-2,1-0,1-1,1-2,2-0,2-1,2-2", "", "", ""], true);
    let paired = |length: usize, runs: &[[usize; 2]]| {
        let lemma =
            Lemma { fact: whole(&ring, length, Value::default()), step: 2, ..lemma(length, [0, 0], 0, runs) };
        let placement =
            Placement { start: length - 1, is_backwards: true, orders: [vec![1, 2, 0], Vec::new()] };
        Writer::theorem(&ring, 9).state(&ring, &[lemma]).proof(&Proof::Pairing(placement))
    };
    paired(4, &[]).check().unwrap();
    assert_refused(paired(6, &[]), "not paired");
    assert_refused(paired(4, &[[1, 3]]), "does not grow");
}

#[test]
fn a_claim_needs_whole_members_and_a_winning_bound() {
    let claim = |lemma, from, step, winner| Claim { from, step, winner, period: 1, lemmas: vec![lemma] };
    let partial = classes(&[(lemma(1, [1, 0], 0, &[]), Proof::Sum(Vec::new()))]);
    assert_refused(partial.claim(&claim(0, 1, 0, 1)), "not about whole members");
    let partial = Writer::theorem(&path(), 9).numbers([1, 1, 1, 0, 0, 1, 3, 0, 0, 6, 0, 1, 0, 0]);
    assert_refused(partial.claim(&claim(0, 1, 0, 1)), "not about whole members");
    // A page shows that one vertex is worth star.
    let star = || Writer::theorem(&path(), 9).numbers([1, 1, 1, 0, 1, 0, 0, 0, 6, 1, 1, 0, 0]);
    star().claim(&claim(0, 1, 0, 0)).check().unwrap();
    assert_refused(star().claim(&claim(0, 1, 0, 1)), "does not make P2 win");
    let mirror = Proof::Pairing(Placement { is_backwards: true, ..at(5) });
    let even = |runs| classes(&[(Lemma { step: 2, ..lemma(6, [63, 63], 0, runs) }, mirror.clone())]);
    even(&[[1, 3]]).claim(&claim(0, 6, 2, 1)).check().unwrap();
    assert_refused(even(&[[1, 3]]).claim(&claim(0, 6, 2, 0)), "does not make P1 win");
    assert_refused(even(&[[1, 3], [3, 5]]).claim(&claim(0, 6, 2, 1)), "not about whole members");
    assert_refused(even(&[[1, 3]]).numbers([4, 6, 1, 0, 0, 0, 1, 2, 3, 4, 4]), "used twice");
}

#[test]
fn strips_and_lengths_that_do_not_exist_are_refused() {
    let section = |numbers: &[usize]| Writer::default().numbers([3]).numbers(numbers.iter().copied());
    assert_refused(section(&[1024]), "width");
    assert_refused(section(&[0, 0, 1, 0, 0]), "loop");
    assert_refused(section(&[0, 0, 0, 0, 0, 0, 1, 2, 2]), "loop");
    assert_refused(section(&[0, 0, 1, 0, 1]), "an edge's end");
    assert_refused(section(&[0, 0, 0, 1, 0, 1]), "an edge's end");
    assert_refused(section(&[0, 0, 0, 0, 1, 0, 27]), "an edge's end");
    assert_refused(section(&[0, 0, 0, 2, 0, 0, 0, 0]), "the number of edges");
    assert_refused(Writer::theorem(&path(), 1025), "longest");
    assert_refused(Writer::theorem(&path(), 9).numbers([1, 0]), "no member of length 0");
    assert_refused(Writer::theorem(&path(), 9).numbers([1, 10]), "a length");
    assert_refused(Writer::theorem(&path().ring(), 9).numbers([1, 2]), "no member of length 2");
    let ladder = strip(2, ["0-1", "0-0,1-1", "", "", ""], false);
    assert_refused(Writer::theorem(&ladder, 513), "past the limit");
    let lemma = Lemma { fact: whole(&ladder, 6, Value::default()), ..lemma(6, [0, 0], 0, &[[1, 3]]) };
    let swap = Proof::Pairing(Placement { orders: [vec![1, 0], Vec::new()], ..at(0) });
    let proved = Writer::theorem(&ladder, 6).state(&ladder, &[lemma]).proof(&swap);
    proved.clone().numbers([4, 512, 1, 0, 0]).numbers(0..1024).check().unwrap();
    assert_refused(proved.numbers([4, 513, 1, 0, 0]).numbers(0..1026), "past the limit");
}

/// If each page built its member anew, or each claim had its own copy of the strip, this file of 1 MB would
/// take 10^10 steps, and 40 GB.
#[test]
fn many_pages_and_claims_share_the_work_on_a_strip_with_many_edges() {
    let (width, edges, count) = (500, 250_000, 10_000);
    let mut writer = Writer::default().numbers([3, width - 1, 0, edges]);
    writer = writer
        .numbers((0..edges).flat_map(|edge| [edge % width, (edge % width) ^ 1]))
        .numbers([0, 0, 0, 0, 1]);
    writer = writer.numbers([1, 1, 5]).numbers((0..width).map(|v| v ^ 1));
    writer = writer.numbers([6]).set(0..width, width).set(0..width, width).numbers([0, 0]);
    writer = writer.numbers([1, 1, 0].repeat(4 * count));
    let claimed = |count: usize| writer.clone().numbers([3, 1, 0, 1, 0, 1, 0].repeat(count)).check().unwrap();
    let [Verified::Strip(first), Verified::Strip(second)] = &claimed(2)[..] else { panic!("two claims") };
    assert!(Arc::ptr_eq(&first.strip, &second.strip));
    assert_eq!(claimed(count).len(), count);
}
