use std::collections::HashSet;

use wintable_base::Random;

use super::partition::Partition;
use super::*;
use crate::Family;
use crate::width::{Narrow, Wide};

fn joined_where(n: usize, joined: impl Fn(usize, usize) -> bool) -> Graph {
    Graph::from_edges(n, (0..n).flat_map(|v| (0..v).map(move |u| (u, v))).filter(|&(u, v)| joined(u, v)))
        .unwrap()
}

fn every_graph(n: usize) -> impl Iterator<Item = Graph> {
    (0..1u32 << (n * n.saturating_sub(1) / 2))
        .map(move |bits| joined_where(n, |u, v| bits >> (v * (v - 1) / 2 + u) & 1 == 1))
}

fn union(parts: &[Graph]) -> Graph {
    let (mut n, mut edges) = (0, Vec::new());
    for part in parts {
        edges.extend(part.edges().map(|(u, v)| (n + u, n + v)));
        n += part.vertex_count();
    }
    Graph::from_edges(n, edges).unwrap()
}

fn latin_square(side: usize, symbol: impl Fn(usize, usize) -> usize) -> Graph {
    let lines = |v: usize| [v / side, v % side, symbol(v / side, v % side)];
    joined_where(side * side, |u, v| lines(u).into_iter().zip(lines(v)).any(|(a, b)| a == b))
}

fn rook(side: usize) -> Graph {
    latin_square(side, |row, _| row)
}

fn factorial(n: usize) -> BigUint {
    (1..=n).map(BigUint::from).product()
}

fn symmetry(graph: &Graph) -> Symmetry {
    Symmetry::of(graph, &Context::alone()).unwrap()
}

/// Every automorphism, by plain backtracking.
fn automorphisms(graph: &Graph, image: &mut Vec<usize>, visit: &mut impl FnMut(&[usize])) {
    let v = image.len();
    if v == graph.vertex_count() {
        return visit(image);
    }
    for w in 0..graph.vertex_count() {
        if (0..v).all(|u| image[u] != w && graph.has_edge(u, v) == graph.has_edge(image[u], w)) {
            image.push(w);
            automorphisms(graph, image, visit);
            image.pop();
        }
    }
}

/// A random graph that a random permutation maps onto itself.
fn symmetric_graph(n: usize, random: &mut Random) -> Graph {
    let image = random.permutation(n);
    let mut graph = Graph::new(n).unwrap();
    for _ in 0..=random.below(n) {
        let (mut u, mut v) = (random.below(n), random.below(n));
        while u != v && !graph.has_edge(u, v) {
            graph.join(u, v);
            (u, v) = (image[u], image[v]);
        }
    }
    graph
}

#[test]
fn there_are_as_many_forms_as_unlabelled_graphs() {
    for (n, classes) in [1, 1, 2, 4, 11, 34, 156].into_iter().enumerate() {
        let forms: HashSet<_> = every_graph(n).map(|graph| symmetry(&graph).form).collect();
        assert_eq!(forms.len(), classes);
    }
}

#[test]
fn groups_and_pairings_agree_with_plain_search() {
    let mut random = Random::new("groups");
    let symmetric = (0..600).map(|index| symmetric_graph(6 + index % 4, &mut random));
    let regular =
        (0..90).map(|sample| Family::regular(10, 2 + sample as usize % 3).sample(sample).graph().unwrap());
    let mut pairings = 0;
    for graph in (0..=5).flat_map(every_graph).chain(symmetric).chain(regular) {
        let (mut count, mut paired) = (0u32, false);
        automorphisms(&graph, &mut Vec::new(), &mut |image| {
            count += 1;
            paired |=
                image.iter().enumerate().all(|(v, &w)| v != w && (image[w] == v || graph.has_edge(v, w)));
        });
        assert_eq!(symmetry(&graph).automorphisms, count.into(), "{graph:?}");
        assert_eq!(has_pairing(&graph, &Context::alone()), Ok(paired), "{graph:?}");
        pairings += u32::from(paired);
    }
    assert!(pairings > 200);
}

#[test]
fn pairings_of_one_set_onto_another_agree_with_plain_search() {
    let (mut random, mut verdicts) = (Random::new("pairings onto"), [0, 0]);
    for index in 0..3000 {
        let graph = match index % 4 {
            0 => Family::circulant(5 + index % 7, [1.into(), 2.into()]).graph().unwrap(),
            1 => union(&vec![symmetric_graph(2 + random.below(2), &mut random); 2 + random.below(2)]),
            2 => union(&vec![Graph::cycle(3 + random.below(3)).unwrap(); 1 + random.below(2)]),
            _ => symmetric_graph(4 + random.below(5), &mut random),
        };
        let (n, mut all) = (graph.vertex_count(), Vec::new());
        if graph.edge_count() == 0 && n > 6 {
            continue;
        }
        automorphisms(&graph, &mut Vec::new(), &mut |image| all.push(image.to_vec()));
        // A set and its image under some automorphism, so that counting does not settle the matter.
        let (mut sides, moved) = (vec![[false; 2]; n], &all[random.below(all.len())]);
        for v in (0..n).filter(|_| random.chance(0.4)) {
            (sides[v][0], sides[moved[v]][1]) = (true, true);
        }
        let serves = |image: &Vec<usize>| {
            let is_paired = |v, w: usize| v != w && (image[w] == v || graph.has_edge(v, w));
            image.iter().enumerate().all(|(v, &w)| is_paired(v, w) && sides[v][0] == sides[w][1])
        };
        let found = pairing_onto(&graph, |v| sides[v], &Context::alone()).unwrap();
        assert_eq!(found.is_some(), all.iter().any(serves), "{graph:?} {sides:?}");
        assert!(found.iter().all(|image| all.contains(image) && serves(image)), "{graph:?} {sides:?}");
        verdicts[usize::from(found.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}

#[test]
fn renumbering_changes_nothing() {
    let mut random = Random::new("renumbering");
    for index in 0..1_500 {
        let graph = symmetric_graph(4 + index % 40, &mut random);
        let (first, second) =
            (symmetry(&graph), symmetry(&graph.induced(&random.permutation(graph.vertex_count()))));
        let labelling =
            search::label(&graph, |_| 0, &wintable_base::workers::Workers::new(1).context(None)).unwrap();
        assert_eq!(labelling.form, graph.induced_by(&labelling.order));
        assert_eq!((first.form, first.automorphisms), (second.form, second.automorphisms));
    }
}

/// Users store the forms. The number is a digest of those that release 0.1.0 gives.
#[test]
fn the_forms_stay_the_same() {
    let families = (4..=20).flat_map(|n| (0..=n * (n - 1) / 2).map(move |p| Family::random(n, p)));
    let graphs = families.flat_map(|family| family.samples(3).graphs().unwrap());
    let bytes = graphs.flat_map(|graph| symmetry(&graph).form.to_graph6().into_bytes());
    let digest = bytes.fold(0_u64, |digest, byte| digest.wrapping_mul(1_000_003).wrapping_add(byte.into()));
    assert_eq!(digest, 0x8d7c_57cf_7bb9_105a);
}

#[test]
fn both_widths_give_the_same_labelling() {
    let (mut random, context) = (Random::new("widths"), Context::alone());
    for index in 0..640 {
        let graph = symmetric_graph(1 + index % 64, &mut random);
        let colour = |v: usize| u64::from(index % 3 == 0 && v.is_multiple_of(7));
        let [narrow, wide] = [search::label_in::<Narrow>, search::label_in::<Wide>].map(|label| {
            let labelling = label(&graph, &colour, &context).unwrap();
            (labelling.order, labelling.form, labelling.automorphisms)
        });
        assert_eq!(narrow, wide, "{graph:?}");
    }
}

#[test]
fn lanes_refine_a_partition_as_sorting_does() {
    let mut random = Random::new("lanes");
    for index in 0..8_000 {
        let (n, density, colours) = (1 + index % 16, random.below(10) as f64 / 10.0, 1 + random.below(4));
        let mut graph = symmetric_graph(n, &mut random);
        for (u, v) in (0..n).flat_map(|v| (0..v).map(move |u| (u, v))).filter(|_| index % 3 > 0) {
            random.chance(density * density).then(|| graph.join(u, v));
        }
        let colour: Vec<_> = (0..n).map(|_| random.below(colours) as u64).collect();
        let [mut quick, mut plain] = [(); 2].map(|()| Partition::<Narrow>::new(&graph, |v| colour[v]));
        quick.refine_first(&graph);
        assert!(plain.refine(&graph, |_| Ok(())).is_ok());
        let all = |partition: &Partition<Narrow>| {
            let cells: Vec<Vec<_>> =
                partition.cells().map(|cell| partition.members(cell).collect()).collect();
            (cells, Vec::from_iter((0..n).map(|v| partition.cell_of(v))), partition.open().clone())
        };
        assert_eq!(all(&quick), all(&plain), "{graph:?} {colour:?}");
    }
}

#[test]
fn subgraphs_and_complements_have_the_right_edges_at_every_width() {
    let mut random = Random::new("subgraphs");
    for n in [0_usize, 1, 5, 16, 17, 64, 65, 130] {
        let graph = Family::random(n.max(1), n * n.saturating_sub(1) / 5)
            .graph()
            .unwrap()
            .induced(&Vec::from_iter(0..n));
        assert_eq!(graph.complement(), joined_where(n, |u, v| !graph.has_edge(u, v)));
        for kept in [n, n / 3] {
            let order = &random.permutation(n)[..kept];
            assert_eq!(graph.induced(order), joined_where(kept, |u, v| graph.has_edge(order[u], order[v])));
        }
    }
}

#[test]
fn large_symmetric_graphs_have_their_known_groups() {
    let shrikhande = latin_square(4, |row, col| (row + col) % 4).complement();
    let squares: HashSet<_> = (1..401).map(|x| x * x % 401).collect();
    let lookalikes = union(&[vec![shrikhande; 10], vec![rook(4); 10]].concat());
    let lookalike_group = BigUint::from(192u32 * 1152).pow(10) * factorial(10).pow(2);
    let mut random = Random::new("large");
    for (graph, group, paired) in [
        (Family::star(1000).graph().unwrap(), factorial(999), false),
        (Family::complete(301).graph().unwrap(), factorial(301), true),
        (Family::cycle(999).graph().unwrap(), 1998u32.into(), true),
        (Family::bipartite(201, 203).graph().unwrap(), factorial(201) * factorial(203), false),
        (Family::hypercube(8).graph().unwrap(), factorial(8) << 8, true),
        (rook(13), factorial(13).pow(2) * 2u8, true),
        (joined_where(401, |u, v| squares.contains(&(v - u))), (401u32 * 200).into(), true),
        (lookalikes.complement(), lookalike_group.clone(), true),
        (lookalikes, lookalike_group, true),
    ] {
        let shuffled = graph.induced(&random.permutation(graph.vertex_count()));
        let found = symmetry(&shuffled);
        assert_eq!(found.automorphisms, group);
        assert!(found.form == symmetry(&graph).form);
        assert_eq!(has_pairing(&shuffled, &Context::alone()), Ok(paired));
    }
}

#[test]
fn the_search_obeys_its_deadline() {
    let workers = wintable_base::workers::Workers::new(1);
    let context = workers.context(Some(std::time::Duration::ZERO));
    assert_eq!(Symmetry::of(&rook(5), &context).err(), Some(wintable_base::workers::Stopped));
    assert_eq!(has_pairing(&rook(5), &context), Err(wintable_base::workers::Stopped));
}
