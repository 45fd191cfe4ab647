use super::*;
use crate::Family;
use crate::width::{Narrow, Wide};

fn all_features(graph: &Graph) -> String {
    let cell = |feature: &Feature| {
        let mut cell = String::new();
        feature.write(graph, &Context::alone(), &mut cell).unwrap();
        cell
    };
    FEATURES.iter().map(cell).collect::<Vec<_>>().join(",")
}

fn random_graphs() -> impl Iterator<Item = Graph> {
    let families =
        (4..=16).flat_map(|n| (0..=(3 * n).min(n * (n - 1) / 2)).map(move |p| Family::random(n, p)));
    families.flat_map(|family| family.samples(4).graphs().unwrap())
}

#[test]
fn well_known_graphs_have_their_values() {
    for (graph, expected) in [
        (Graph::new(0).unwrap(), "0,0,0,,,0,,,true,0,0,1,true"),
        (Graph::new(3).unwrap(), "3,3,0,0,0,0,,,true,3,0,6,false"),
        (Family::petersen(10, 2).graph().unwrap(), "1,0,0,3,3,0,5,2,false,4,5,120,false"),
        (Family::star(6).graph().unwrap(), "1,0,5,1,5,0,,2,true,5,1,120,false"),
        (Family::wheel(8).graph().unwrap(), "1,0,0,3,7,7,3,2,false,3,4,14,false"),
        (Family::cycle(201).graph().unwrap(), "1,0,0,2,2,0,201,100,false,100,100,402,true"),
        (Family::grid(10, 13).graph().unwrap(), "1,0,0,2,4,0,4,21,true,65,65,4,true"),
    ] {
        assert_eq!(all_features(&graph), expected);
    }
}

#[test]
fn independence_agrees_with_plain_search() {
    fn plain(graph: &Graph, set: u64) -> usize {
        let (v, rest) = (set.trailing_zeros() as usize, set & set.wrapping_sub(1));
        if set == 0 { 0 } else { plain(graph, rest).max(1 + plain(graph, rest & !graph.row(v)[0])) }
    }
    for graph in
        random_graphs().chain((0..60).map(|sample| Family::regular(22, 3).sample(sample).graph().unwrap()))
    {
        let expected = plain(&graph, (1 << graph.vertex_count()) - 1);
        for number in [independence_number::<Narrow>, independence_number::<Wide>] {
            assert_eq!(number(&graph, &Context::alone()), Ok(expected), "{graph:?}");
        }
    }
}

#[test]
fn matching_agrees_with_plain_search() {
    fn plain(graph: &Graph, set: u64) -> usize {
        if set == 0 {
            return 0;
        }
        let (v, rest) = (set.trailing_zeros() as usize, set & (set - 1));
        // Some largest matching covers any given vertex that has a neighbour.
        let mates = graph.neighbours(v).filter(|u| rest >> u & 1 == 1);
        mates.map(|u| 1 + plain(graph, rest & !(1 << u))).max().unwrap_or_else(|| plain(graph, rest))
    }
    for graph in random_graphs() {
        let expected = plain(&graph, (1 << graph.vertex_count()) - 1);
        assert_eq!(matching::matching_number(&graph, &Context::alone()), Ok(expected), "{graph:?}");
    }
}

#[test]
fn girth_and_diameter_agree_with_all_distances() {
    /// By Floyd and Warshall. Any distance from `n` on stands for none.
    fn distances(n: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
        let mut distance: Vec<Vec<_>> =
            (0..n).map(|u| (0..n).map(|v| if u == v { 0 } else { n }).collect()).collect();
        edges.for_each(|(u, v)| (distance[u][v], distance[v][u]) = (1, 1));
        for (via, u, v) in (0..n * n * n).map(|index| (index / n / n, index / n % n, index % n)) {
            distance[u][v] = distance[u][v].min(distance[u][via] + distance[via][v]);
        }
        distance
    }
    let thin = (0..200).map(|sample| {
        let mut graph = Family::tree(20).sample(sample).graph().unwrap();
        (0..sample as usize % 4).for_each(|v| graph.join(v, v + 10));
        graph
    });
    for graph in random_graphs().chain(thin) {
        let n = graph.vertex_count();
        let farthest = distances(n, graph.edges()).into_iter().flatten().max().filter(|&far| far < n);
        let detour = |(u, v)| distances(n, graph.edges().filter(|&edge| edge != (u, v)))[u][v];
        let cycle = graph.edges().map(detour).min().filter(|&detour| detour < n).map(|detour| detour + 1);
        assert_eq!([diameter::<Narrow>(&graph), diameter::<Wide>(&graph)], [farthest; 2], "{graph:?}");
        assert_eq!([girth::<Narrow>(&graph), girth::<Wide>(&graph)], [cycle; 2], "{graph:?}");
    }
}
