//! What the families have in common: their order, their refusals, their numbering and their chances.

use wintable_base::parameters::fill;
use wintable_base::testing::{assert_refused, assert_uniform};

use super::*;

/// The family of this name, which is followed by each parameter and its values.
pub(super) fn family(call: &'static str) -> Result<Family> {
    let mut words = call.split(" --");
    let mut family = Family::named(words.next().unwrap()).unwrap();
    let values =
        |name, text: &str| text.split(if name == "prob" { ',' } else { ' ' }).map(Into::into).collect();
    let given =
        words.map(|pair| pair.split_once(' ').map(|(name, text)| (name, values(name, text))).unwrap());
    fill(&mut family, &given.collect()).map(|()| family)
}

fn recipes(call: &'static str) -> Result<Recipes> {
    family(call)?.recipes(&Notices::default())
}

#[test]
fn requests_list_their_graphs_in_order() {
    for (call, expected) in [
        ("cycle --n 5,3", "5/5 3/3"),
        ("random --n 2..3 --p all", "2/0 2/1 3/0 3/1 3/2 3/3"),
        ("random --n 2..4 --p 3,6 --samples 2", "3/3 3/3 4/3 4/3 4/6 4/6"),
        ("random --n 3 --prob 1,0", "3/3prob=1 3/0prob=0"),
        ("regular --n 3..6 --degree 3", "4/6degree=3 6/9degree=3"),
        ("grid --n 4", "4/3rows=1 cols=4 4/4rows=2 cols=2"),
        ("grid --n 5..6 --cols 2", "6/7rows=3 cols=2"),
        ("cylinder --n 6", "6/6rows=1 cols=6 6/9rows=2 cols=3"),
        ("bipartite --n 4", "4/3left=1 right=3 4/4left=2 right=2"),
        ("hypercube --n 3..8", "4/4dim=2 8/12dim=3"),
        ("petersen", "10/15k=2"),
    ] {
        let Recipes { count, iter, .. } = recipes(call).unwrap();
        let show =
            |r: Recipe| format!("{}/{}{}", r.build().vertex_count(), r.build().edge_count(), r.params());
        let shown: Vec<_> = iter.map(show).collect();
        assert_eq!((shown.join(" ").as_str(), shown.len() as u64), (expected, count), "{call}");
    }
}

#[test]
fn a_sample_does_not_depend_on_the_rest_of_the_request() {
    let among = recipes("tree --n 8..9 --samples 5 --seed 3").unwrap().iter.nth(7).unwrap();
    let alone = recipes("tree --n 9 --sample 2 --seed 3").unwrap().iter.next().unwrap();
    assert_eq!(among.build(), alone.build());
}

#[test]
fn bad_requests_name_their_cause() {
    for (call, cause) in [
        ("cycle --n 2..5", "at least 3"),
        ("cycle --n 9..3", "reversed"),
        ("cycle --n 1..4000000000", "limit of 1024"),
        ("random --n 5 --p 9..11", "= 10 edges"),
        ("random --n 3..5 --p 11", "= 10 edges"),
        ("random --n 5 --p 0.3", "--prob"),
        ("random --n 5 --prob 3", "use --p"),
        ("random --n 1..1024 --p all --samples 10000", "10^12"),
        ("tree --n 5 --samples 0", "at least 1"),
        ("regular --n 5 --degree 3", "is even"),
        ("grid --rows 33 --cols 32", "1056 vertices"),
        ("grid --rows 3", "--cols"),
        ("torus --n 7", "at least 3"),
        ("hypercube --dim 64", "limit"),
        ("petersen --n 8 --k 2", "below n/4"),
    ] {
        assert_refused(recipes(call), cause);
    }
}

#[test]
fn values_that_only_a_program_can_give_are_refused() {
    assert_refused(
        Family::cycle(std::ops::RangeInclusive::new(9, 3)).graph(),
        "n: the range 9..3 is reversed",
    );
    assert_refused(Family::random(5, []).graph(), "p: the range is empty");
    assert_refused(Family::random_with_probability(5, [f64::NAN]).graph(), "'NaN' is no probability");
    assert_refused(Family::random_with_probability(5, []).graph(), "there is no probability");
    assert_refused(Family::star(5).seed(1).graph(), "star is no random family");
}

#[test]
fn the_list_of_connected_graphs_is_complete() {
    let count = |n| Family::connected(n).graphs().unwrap().filter(|graph| graph.vertex_count() == n).count();
    assert_eq!((1..=7).map(count).collect::<Vec<_>>(), [1, 1, 2, 6, 21, 112, 853]);
}

#[test]
fn families_keep_their_numbering() {
    for (family, expected) in [
        (Family::cycle(4), "01 03 12 23"),
        (Family::star(4), "01 02 03"),
        (Family::path(3), "01 12"),
        (Family::complete(3), "01 02 12"),
        (Family::wheel(5), "01 02 03 04 12 14 23 34"),
        (Family::bipartite(2, 2), "02 03 12 13"),
        (Family::grid(2, 3), "01 03 12 14 25 34 45"),
        (Family::cylinder(2, 3), "01 02 03 12 14 25 34 35 45"),
        (Family::torus(3, 3), "01 02 03 06 12 14 17 25 28 34 35 36 45 47 58 67 68 78"),
        (Family::hypercube(2), "01 02 13 23"),
        (Family::petersen(10, 2), "01 04 05 12 16 23 27 34 38 49 57 58 68 69 79"),
    ] {
        let edges: Vec<_> = family.graph().unwrap().edges().map(|(u, v)| format!("{u}{v}")).collect();
        assert_eq!(edges.join(" "), expected, "{family:?}");
    }
}

#[test]
fn every_labelled_graph_is_equally_likely() {
    for (family, kinds) in [
        (Family::random(4, 2), 15),
        (Family::random(5, 7), 120),
        (Family::random_with_probability(4, [0.5]), 64),
        (Family::tree(5), 125),
        (Family::regular(6, 2), 70),
        (Family::regular(6, 3), 70),
    ] {
        assert_uniform(family.samples(60 * kinds as u64).graphs().unwrap(), kinds);
    }
}

#[test]
fn the_smallest_sizes_work() {
    for n in 1..=3 {
        assert_eq!(Family::tree(n).graph().unwrap().edge_count(), n - 1);
        assert_eq!(
            Family::random_with_probability(n, [0.0]).graph().unwrap(),
            Family::random(n, 0).graph().unwrap()
        );
        assert_eq!(
            Family::random_with_probability(n, [1.0]).graph().unwrap(),
            Family::complete(n).graph().unwrap()
        );
    }
}
