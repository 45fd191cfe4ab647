use super::*;
use crate::Family;

/// A seeded stream of numbers below a limit.
fn stream(mut state: u64) -> impl FnMut(usize) -> usize {
    move |limit| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    }
}

fn shuffled(graph: &Graph, below: &mut impl FnMut(usize) -> usize) -> Graph {
    let mut order = Vec::from_iter(0..graph.vertex_count());
    (1..order.len()).rev().for_each(|at| order.swap(at, below(at + 1)));
    graph.induced(&order)
}

#[test]
fn shuffled_members_of_random_strips_are_found() {
    let (mut below, mut tried, mut missed) = (stream(1), 0, Vec::new());
    while tried < 300 {
        let width = 1 + below(4);
        let mut edges = |keep: fn(usize, usize) -> bool| {
            let pairs = (0..width * width).map(|pair| (pair / width, pair % width));
            Vec::from_iter(
                pairs.filter(|&(a, b)| keep(a, b) && below(5) < 2).map(|(a, b)| format!("{a}-{b}")),
            )
            .join(",")
        };
        let mut strip =
            Strip::new(width).inside(&edges(|a, b| a < b)).unwrap().next(&edges(|_, _| true)).unwrap();
        let length = (200 + below(800)) / width;
        if crate::traversal::breadth_first(&strip.graph(length), 0).count() < length * width {
            continue;
        }
        strip = match below(8) {
            0 => strip.ring(),
            1 => strip.ring().every("h-0").unwrap(),
            2 => strip.every("h-0").unwrap(),
            3 => strip.first("a-0").unwrap(),
            4 => strip.first("a-0,a-b").unwrap().last("c-0").unwrap(),
            _ => strip,
        };
        let graph = shuffled(&strip.graph(length), &mut below);
        match Repetition::of(&graph) {
            Some(found) => {
                assert_eq!(found.strip.graph(found.length), graph.induced(&found.vertices));
                assert!(found.strip.width() <= width, "{strip:?} is found as {found:?}");
            }
            None => missed.push((strip, length)),
        }
        tried += 1;
    }
    assert!(missed.is_empty(), "{} missed: {missed:?}", missed.len());
}

#[test]
fn graphs_that_do_not_repeat_are_not_found() {
    let mut broken = Family::grid(3, 100).graph().unwrap();
    broken.add_edge(20, 121).unwrap();
    let others = [
        Family::grid(20, 20),
        Family::star(300),
        Family::complete(200),
        Family::path(1),
        Family::random(300, 1),
    ];
    for graph in others.iter().map(|family| family.graph().unwrap()).chain([broken, Graph::new(0).unwrap()]) {
        assert!(Repetition::of(&graph).is_none());
    }
}
