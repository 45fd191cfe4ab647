//! A theorem is proved on strips and told about a family, so the two must have the same graphs.

use wintable_base::testing::assert_refused;
use wintable_base::workers::Context;

use super::tests::family;
use super::*;
use crate::symmetry::Symmetry;

fn form(graph: &Graph) -> Graph {
    Symmetry::of(graph, &Context::alone()).unwrap().form
}

/// Compares the sequences of `call` with its graphs up to `last`, where `?` stands for the end of the range.
fn assert_same_graphs(call: &str, last: usize) {
    let with_end = |end: &str| family(call.replace('?', end).leak()).unwrap();
    let sequences = with_end("").sequences().unwrap();
    let mut compared = 0;
    for recipe in with_end(&last.to_string()).recipes(&Notices::default()).unwrap().iter {
        let (graph, name) = (recipe.build(), &sequences[0].parameter);
        let value =
            parameter(recipe.params(), name).map_or(graph.vertex_count(), |text| text.parse().unwrap());
        let others = || parameters(recipe.params()).filter(|(key, _)| key != name);
        let sequence = sequences.iter().find(|sequence| parameters(&sequence.fixed).eq(others())).unwrap();
        let small = sequence.small.iter().filter(|small| small.0 == value).map(|small| small.1.clone());
        let long = sequence.runs.iter().filter_map(|run| Some(run.strip.graph(run.length_of(value)?)));
        let forms: Vec<_> = small.chain(long).map(|member| form(&member)).collect();
        assert_eq!(forms, [form(&graph)], "{} at {value}", sequence.name());
        assert_eq!(sequence.size(value), Some([graph.vertex_count(), graph.edge_count()]));
        compared += 1;
    }
    let members = |sequence: &Sequence| (0..=last).filter_map(|value| sequence.size(value)).count();
    assert_eq!(compared, sequences.iter().map(members).sum::<usize>(), "{call}");
}

#[test]
fn every_member_is_isomorphic_to_its_strips_graph() {
    for step in ["", ":2", ":3"] {
        for call in [
            "cycle --n 3..?",
            "path --n 1..?",
            "star --n 1..?",
            "star --n 4..?",
            "wheel --n 4..?",
            "bipartite --left 1..4 --right 1..?",
            "bipartite --right 1..4 --left 2..?",
            "cylinder --rows 1..4 --cols 3..?",
            "cylinder --cols 3..5 --rows 1..?",
            "torus --rows 3..4 --cols 3..?",
            "torus --cols 3..4 --rows 4..?",
            "spider --legs 1..?",
            "spider --legs 1..3/2,22/1..?",
            "strip --width 2 --inside 0-1 --next 0-0,1-0 --first-unit a-0,a-b --last-unit a-0 --length 1..?",
            "strip --width 2 --next 0-1,1-0 --every c-1 --ring x --length 1..?",
        ] {
            assert_same_graphs(&format!("{call}{step}"), 24);
        }
        assert_same_graphs(&format!("spider --legs 2/1..?{step}/1..3"), 24);
        assert_same_graphs(&format!("circulant --jumps 1..3/2..6 --n 1..?{step}"), 45);
        assert_same_graphs(&format!("petersen --k 1..5 --n 6..?{step}"), 80);
        for lattice in ["square", "king", "triangular", "hexagonal"] {
            assert_same_graphs(&format!("grid --lattice {lattice} --rows 1..5 --cols 1..?{step}"), 17);
            assert_same_graphs(&format!("grid --lattice {lattice} --cols 1..5 --rows 2..?{step}"), 17);
            assert_same_graphs(&format!("grid --lattice {lattice} --cols 1..3 --rows 1..?{step}"), 9);
        }
    }
}

#[test]
fn what_has_no_theorem_is_refused() {
    for (call, cause) in [
        ("cycle --n 3..9", "needs a range without an end"),
        ("cycle --n 2..", "needs at least 3"),
        ("cycle --n 2000..", "at most 1024"),
        ("path --n 1..:18446744073709551615", "at most 1024"),
        ("grid --rows 1.. --cols 1..", "give --rows or --cols an end"),
        ("grid --rows 3 --n 3..", "one of them open, and no --n"),
        ("grid --cols 3..", "give --rows and --cols"),
        ("grid --rows 1000 --cols 2.. --lattice hexagonal", "this has 2000"),
        ("spider --legs 1../1..", "--legs has more"),
        ("spider --legs 13/13/1..", "spider (leg1=13 leg2=13): a theorem allows 26 vertices"),
        ("bipartite --left 27 --right 1..", "allows 26 vertices"),
        ("circulant --n 1.. --jumps 1000", "this has 1000"),
        ("circulant --n 9 --jumps 1..", "as --jumps grows"),
        (
            "circulant --n 9.. --jumps 1/1/1..2/1..2/1..2/1..2/1..2/1..2/1..2/1..2/1..2/1..2/1..2/1..2/1..2/1..2",
            "10000",
        ),
        ("petersen --n 11..:2", "there is no such graph"),
        ("petersen --k 1..", "as --k grows"),
        ("complete --n 1..", "complete does not repeat one unit as --n grows"),
        ("random --n 9 --p 1..", "as --p grows"),
        ("strip --width 1 --next 0-1 --length 1..", "has no vertex 1"),
        ("strip --width 300 --length 1..", "this has 300"),
    ] {
        assert_refused(family(call).unwrap().sequences(), cause);
    }
}

#[test]
fn an_open_range_lists_no_graphs() {
    for call in [
        "cycle --n 3..",
        "random --n 9 --p 1..",
        "spider --legs 1/2..",
        "petersen --k 1..",
        "hypercube --dim 1..",
    ] {
        assert_refused(family(call).unwrap().graph(), "has no end");
    }
}
