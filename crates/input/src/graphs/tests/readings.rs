//! A reading accounts for the whole file, and the advice in a refusal leads to the right graph.

use wintable_base::Random;
use wintable_base::parameters::Value;

use super::*;

#[test]
fn lists_under_their_counts() {
    let lists = [
        "4\n2\n0 1\n0 2\n",
        "My graph\n4 # vertices\n2 # edges\n0 1 0.5\n0 2 1.5\n",
        "4\n4\n0 1\n1 0\n0 2\n2 0\n",
        "4 2\n0: 1 2\n1: 0\n2: 0\n3:\n",
        "4\n0 1 2\n1 0\n2 0\n3\n",
        "4 2\n0 1 2\n1 0\n2 0\n3\n",
        "4 4\n0 1 1 0\n1 0 0 0\n1 0 0 0\n0 0 0 0\n",
        "4\n0110\n1000\n1000\n0000\n",
        "# Nodes: 4 Edges: 2\n0 1\n0 2\n",
        "% An undirected graph with 4 vertices and 2 edges.\n0 1\n0 2\n",
        "# Number of nodes: 4\n# Number of edges: 4\n0 1\n1 0\n0 2\n2 0\n",
        "# n=4 m=2\nfrom,to\n0,1\n0,2\n",
        "n = 4\n0 1\n0 2\n",
        "4 vertices\n0 1\n0 2\n",
        "A graph on 4 nodes\n0 1\n0 2\n",
        "Vertices: 4\nEdges: 2\n0 1\n0 2\n",
    ];
    check(&lists.map(|list| (list, "0-1 0-2 3")));
    check(&[
        ("4 6\n1 2 9\n1 3 9\n1 4 9\n2 3 9\n2 4 9\n3 4 9\n", "1-2 1-3 1-4 2-3 2-4 3-4"),
        ("3 2\nAda Bob\nBob Eve\n", "Ada-Bob Bob-Eve"),
        ("# nodes: 1 to 9\n# 2 edges are new\n# G(n=9, m=3)\n0 1\n", "0-1"),
        ("6\n2\n0 3\n3 5\n", "0-3 3-5 1 2 4"),
        ("3\n0\n1 2\n2 1\n", "1-2 0"),
        ("9 1\n", "1-9"),
    ]);
    check_with(told(Format::Edges), &[(lists[0], "0-1 0-2 3")]);
    check_with(
        told(Format::Counted),
        &[("3 0\n", "0 1 2"), ("a b\n", "!the numbers of vertices and edges are due")],
    );
}

#[test]
fn a_count_that_disagrees_is_refused() {
    check(&[
        ("4\n6\n0 1\n0 2\n1 3\n", "!line 2: '6' promises 6 edges, but the list has 3"),
        ("4 6\n0 1\n0 2\n1 3\n", "!line 1: '4 6' promises 6 edges, but the list has 3"),
        ("# Nodes: 3 Edges: 3\n0 1\n0 2\n", "!line 1: '# Nodes: 3 Edges: 3' promises 3 edges"),
        ("# Nodes: 2 Edges: 2\n0 1\n0 2\n", "!promises 2 vertices, but the list has 3"),
        ("# Nodes: 4 Edges: 2\n10 20\n10 30\n", "!promises 4 vertices, but the list has 3"),
        ("# Nodes: 4 Edges: 2\n", "!promises 2 edges"),
        ("# Nodes: 9,999 Edges: 1\n0 1\n", "!more vertices than the limit"),
        ("4\n0 1 0\n1 0 1\n0 1 0\n", "!line 1"),
        ("p edge 3 1\ne 1 2\ne 2 3\n", "!promises 1 edges, but 2 follow"),
        ("3\n3 2\ne 1 2\ne 2 3\n", "!line 1: DIMACS starts with"),
    ]);
}

#[test]
fn several_lists_or_matrices_in_one_file() {
    check(&[
        ("1: 2\n2: 1\n\n1: 2 3\n2: 1\n3: 1\n\n1:\n\n", "1-2 | 1-2 1-3 | 1"),
        ("0 1\n1 0\n\n0 1 0\n1 0 1\n0 1 0\n\n0\n", "0-1 | 0-1 1-2 | 0"),
        ("0\n\n0 1\n1 0\n", "0 | 0-1"),
        ("1:\n\n1: 2\n2: 1\n", "1 | 1-2"),
        ("# one\n010\n101\n010\n\n\n# two\n011\n101\n110\n", "0-1 1-2 | 0-1 0-2 1-2"),
        ("3 3\n0 1\n1 2\n0 2\n\n4\n2\n0 1\n0 2\n", "0-1 0-2 1-2 | 0-1 0-2 3"),
        ("1 2 3\n2 1\n3 1\n\n1 2\n2 1\n", "1-2 1-3 | 1-2"),
        (
            "011\n101\n110\n\n1 graph\n",
            "0-1 0-2 1-2 | !file, line 5: '1 graph' starts no graph like those above it: start a caption with #",
        ),
        // One graph each.
        ("1: 2\n2: 1\n\n3: 4\n4: 3\n", "1-2 3-4"),
        ("0 1\n1 0\n\n0 2\n2 0\n", "0-1 0-2"),
        ("0 1 0\n\n1 0 1\n\n0 1 0\n", "0-1 1-2"),
        ("0 1\n1 2\n\n0 1\n0 2\n", "!line 4: '0 1' repeats an edge from above a gap"),
        ("1 2 3\n2 1\n3 1\n1 2 3\n2 1\n3 1\n", "!has more than two vertices"),
    ]);
}

#[test]
fn a_comment_that_may_be_content_is_refused() {
    check(&[
        ("#sun #sea\n#sea #sky\n", "!line 1: '#sun' can be a name"),
        ("kim tom\n#sun kim\n", "!line 2: '#sun' can be a name"),
        ("kim,tom\ntom,#sun\n", "!line 2: '#sun' can be a name"),
        ("kim tom\nann #sun\n", "!line 2: '#sun' can be a name"),
        ("from,to\nkim,tom\n#sun,ann\n", "!line 3: '#sun,ann' can be a row, or a comment"),
        ("#1 2\n2 #1\n", "!'#1'"),
        ("\"#sun\" kim\nkim \"#sea\"\n", "#sun-kim kim-#sea"),
        ("#source target\nAda Bob\n#Ada Eve\nBob Eve\n", "Ada-Bob Bob-Eve"),
        ("0 1\n#7 1\n2 #alone\n", "0-1 2"),
        ("1 Ada\n2 Bob\n#\n1 2\n", "!TGF is not read"),
    ]);
}

#[test]
fn the_numbers_that_pandas_gives_to_columns_are_a_header() {
    check(&[
        ("0,1\noak,fir\nfir,elm\n", "oak-fir fir-elm"),
        ("0,1,2\noak,fir,3\nfir,elm,4\n", "oak-fir fir-elm"),
        (",0,1\n0,oak,fir\n1,fir,elm\n", "oak-fir fir-elm"),
        ("0,1\noak,fir\n", "oak-fir"),
        ("0,1\n1,oak\noak,fir\n", "0-1 1-oak oak-fir"),
    ]);
}

/// The options of each `pass --...` in a message.
fn advice(message: &str) -> Vec<ReadOptions> {
    let follow = |advice: &str| {
        let (mut options, mut words) =
            (ReadOptions::default(), advice.split([' ', ')', ';']).map(|word| word.trim_end_matches(',')));
        while let Some(flag) = words.next().and_then(|word| word.strip_prefix("--")) {
            let mut value = || words.next().unwrap();
            match flag {
                "input-format" => options.format = Some(Format::read(value().as_ref()).unwrap()),
                "header-lines" => options.header_lines = Some(value().parse().unwrap()),
                "vertices" => options.vertices = Some(value().parse().unwrap_or(2)),
                "case-sensitive" => options.case_sensitive = true,
                "drop-loops" => options.drop_loops = true,
                "ends" => options.ends = value().split(',').map(String::from).collect(),
                "edge-if" => options.edge_if = Some(value().into()),
                _ => panic!("no such flag in {message}"),
            }
        }
        options
    };
    message.split("pass ").skip(1).map(follow).collect()
}

#[test]
fn each_flag_that_a_message_suggests_gives_the_graph_that_it_promises() {
    let cases: &[(&str, &[&str])] = &[
        ("4 2\n0 1\n1 2\n", &["0-1 1-2 3", "0-1 1-2 2-4"]),
        ("My graph\n4 2\n0 1\n1 2\n", &["0-1 1-2 3", "0-1 1-2 2-4"]),
        ("1\n4 2\n0 1\n0 2\n", &["0-1 0-2 3", "0-1 0-2 2-4"]),
        ("4\n1 2\n2 3\n1 3\n3 1\n", &["1-2 1-3 2-3", "1-2 1-3 2-3 4"]),
        ("4 3\n1 2\n2 3\n1 3\n3 1\n", &["1-2 1-3 2-3", "1-2 1-3 2-3 3-4"]),
        ("4 1\n0 1\n2\n", &["0-1 2 3", "0-1 1-4 2"]),
        ("2\n0 1\n", &["0-1", "0-1 2"]),
        ("4 6\n0 1\n0 2\n1 3\n", &["0-1 0-2 1-3 4-6"]),
        ("4 4\n2 4\n1 3\n2 4\n1 3\n", &["1-2 1-4 2-3 3-4", "1-3 2-4"]),
        ("4\n1 3\n0 2\n1 3\n0 2\n", &["0-1 0-3 1-2 2-3", "0-2 1-3", "0-2 1-3 4"]),
        ("0 1 2\n1 3 4\n", &["0-1 1-3", "0-1 0-2 1-3 1-4"]),
        ("0 1 2\n1 2 3\n2 3 1\n3 0 1\n", &["0-1 0-3 1-2 2-3"]),
        ("0 1 2\n0 2\n1 2\n", &["0-1 0-2 1-2"]),
        ("0: 1\n1: 2\n2: 0\n", &["0-1 0-2 1-2"]),
        ("person,friend\nAda,Bob\nBob,Eve\n", &["Ada-Bob Bob-Eve", "person-friend Ada-Bob Bob-Eve"]),
        ("Towns of the north\nLille,Lens\n", &["Lille-Lens", "Lille-Lens Towns of the north"]),
        ("from to\n1 5 6\n2 6 7\n", &["5-6 6-7", "1-5 2-6"]),
        ("source,target\n", &["0 1"]),
        ("0 1\n1 2\n2 x\n", &["0-1 1-2 2-x"]),
        ("0 1\n1 2\n\n0 1\n0 2\n", &["0-1 0-2 1-2"]),
        ("a b\nb A\n", &["a-b b-A"]),
        ("# 0\n1\n2\n", &["0-1 0-2", "1 2"]),
        ("# Graph 1\n0 1\n# Graph 2\n0 2\n", &["0-1 0-2"]),
        ("# Directed graph\n0 1\n", &["0-1"]),
        ("% asym unweighted\n1 2\n", &["1-2"]),
        ("My graph\n{0: [1],\n1: [0]}\n", &["0-1"]),
        ("Lyon Metz\nCh\nCr\n", &["0-1 1-2 2-3 | 0-1 0-2 1-3 2-3", "Lyon-Metz Ch Cr"]),
        ("Echo,Fido\n", &["Echo-Fido"]),
        ("[[1, 3], [0, 2], [1, 3], [0, 2]]", &["0-2 1-3", "0-1 0-3 1-2 2-3"]),
        ("[[0, 1, 2], [1, 2, 3]]", &["0-1 1-2"]),
        ("Friendships\nAda Bob\nBob Eve\n", &["Ada-Bob Bob-Eve", "Ada-Bob Bob-Eve Friendships"]),
        (
            "Friends\n\nperson,friend\nAda,Bob\nBob,Eve\n",
            &["person-friend Ada-Bob Bob-Eve", "Ada-Bob Bob-Eve", "person-friend Ada-Bob Bob-Eve Friends"],
        ),
        ("0 1 1\n0 2 0\n1 2 3\n1 3 1\n", &["0-1 1-2 1-3", "0-1 0-2 1-2 1-3"]),
        ("3 3\n1 2 4\n1 3 0\n2 3 9\n", &["1-2 2-3", "1-2 1-3 2-3"]),
        ("[(0, 1, 5), (1, 2, 0.0), (2, 3, 1)]", &["0-1 2-3", "0-1 1-2 2-3"]),
        ("u,v,near\nAda,Bob,yes\nAda,Eve,No\nBob,Eve,NA\n", &["Ada-Bob Eve", "Ada-Bob Ada-Eve Bob-Eve"]),
        (
            "Ada,knows,Bob\nBob,knows,Eve\nAda,likes,Tom\n",
            &["Ada-Bob Ada-Tom Bob-Eve", "Ada-knows Ada-likes knows-Bob"],
        ),
        (
            "Ada knows Bob Tom\nBob knows Eve\nAda likes Eve\n",
            &["Ada-Bob Ada-Tom Ada-Eve Bob-Eve", "Ada-knows Ada-likes knows-Bob"],
        ),
        ("20 1 2 A\n20 2 3 A\n40 1 3 B\n", &["1-2 1-3 2-3", "1-20 1-40 2-20"]),
        (
            "1990,Ada,Bob\n1991,Bob,Eve\n1991,Eve,Tom\n",
            &["Ada-Bob Bob-Eve Eve-Tom", "1990-Ada 1991-Bob 1991-Eve"],
        ),
        ("graph,u,v\n1,0,1\n2,1,2\n", &["0-1 1-2"]),
        ("0 1\n2 2\n", &["0-1 2"]),
        ("3 0\n", &["1 2 3", "0 1 2", "0-3"]),
    ];
    let mut faults = Vec::new();
    for &(text, graphs) in cases {
        let message = outcome("file", text, ReadOptions::default());
        let found =
            Vec::from_iter(advice(&message).into_iter().map(|options| outcome("file", text, options)));
        if found != graphs {
            faults.push(format!("{text:?}: {message} leads to {found:?}"));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_list_that_counts_its_lines_is_read_rightly_or_refused_with_the_right_flag() {
    const CASES: usize = 3000;
    let (mut random, mut refused) = (Random::new("counted lists"), 0);
    for _ in 0..CASES {
        let n = 4 + random.below(8);
        let density = [0.2, 0.4, 0.7][random.below(3)];
        let pairs = (0..n).flat_map(|u| (0..u).map(move |v| (u, v)));
        let graph = Graph::from_edges(n, pairs.filter(|_| random.chance(density)).chain([(0, 1)])).unwrap();
        let (p, base) = (graph.edge_count(), random.below(2));
        let edges =
            |base| String::from_iter(graph.edges().map(|(u, v)| format!("{} {}\n", u + base, v + base)));
        let lines = |line: &dyn Fn(usize) -> String| String::from_iter((0..n).map(line));
        let later = |u| Vec::from_iter(graph.neighbours(u).filter(|&v| v > u).map(|v| format!("{v} {{}}\n")));
        let text = match random.below(6) {
            0 => format!("{n}\n{p}\n{}", edges(base)),
            1 => format!("{n} {p}\n{}", edges(base)),
            2 => format!("{n} {n} {p}\n{}", edges(1)),
            3 => format!("# Nodes: {n} Edges: {p}\n{}", edges(base)),
            4 => lines(&|u| format!("{u} {}\n{}", later(u).len(), later(u).concat())),
            _ => format!(
                "{n} {p}\n{}",
                lines(&|u| String::from_iter(graph.neighbours(u).map(|v| format!("{} ", v + 1))) + "\n")
            ),
        };
        let is_right = |found: &Graph| found.to_graph6() == graph.to_graph6();
        match read_bytes("file", text.clone(), ReadOptions::default()).remove(0) {
            Ok(found) => assert!(is_right(&found), "{} in\n{text}", describe(&found)),
            Err(error) => {
                let mut found = advice(&error.to_string())
                    .into_iter()
                    .flat_map(|options| read_bytes("file", text.clone(), options));
                assert!(found.any(|found| found.is_ok_and(|found| is_right(&found))), "{error} in\n{text}");
                refused += 1;
            }
        }
    }
    assert!(refused < CASES / 10, "{refused} refused");
}
