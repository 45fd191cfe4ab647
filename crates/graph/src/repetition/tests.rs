use wintable_base::Random;

use super::*;
use crate::Family;

#[test]
fn shuffled_members_of_random_strips_are_found() {
    let (mut random, mut tried, mut missed) = (Random::new("repetition"), 0, Vec::new());
    while tried < 300 {
        let width = 1 + random.below(4);
        let mut edges = |keep: fn(usize, usize) -> bool| {
            let pairs = (0..width * width).map(|pair| (pair / width, pair % width));
            Vec::from_iter(
                pairs.filter(|&(a, b)| keep(a, b) && random.below(5) < 2).map(|(a, b)| format!("{a}-{b}")),
            )
            .join(",")
        };
        let mut strip =
            Strip::new(width).inside(&edges(|a, b| a < b)).unwrap().next(&edges(|_, _| true)).unwrap();
        let length = (200 + random.below(800)) / width;
        if crate::traversal::breadth_first(&strip.graph(length), 0).count() < length * width {
            continue;
        }
        strip = match random.below(8) {
            0 => strip.ring(),
            1 => strip.ring().every("h-0").unwrap(),
            2 => strip.every("h-0").unwrap(),
            3 => strip.first("a-0").unwrap(),
            4 => strip.first("a-0,a-b").unwrap().last("c-0").unwrap(),
            _ => strip,
        };
        let graph = strip.graph(length).induced(&random.permutation(strip.vertex_count(length)));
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
