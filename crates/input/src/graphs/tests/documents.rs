//! Python, JSON, DIMACS, GraphML and DOT.

use super::*;

const GRAPH: &str = "0-1 0-2 3";

#[test]
fn python_and_json_in_their_usual_shapes() {
    let texts = [
        "{0: [1, 2], 1: [0], 2: [0], 3: []}",
        "import numpy as np\n# my graph\nG = {\n 0: {1, 2},  # hub\n 1: (0,),\n 2: [np.int64(0)], 3: set(),\n}\n",
        "{\"3\": {}, \"0\": {\"1\": {\"weight\": 2}, \"2\": {}}, \"1\": {\"0\": {}}, \"2\": {\"0\": {}}}",
        "G = Graph({0: [1, 2], 3: []})",
        "Out[7]:\ndefaultdict(<class 'list'>, {0: [1, 2], 1: [0], 2: [0], 3: []})",
        "```json\n{\"graph\": {\n0: [1, 2], 1: [0], 2: [0], 3: []}}\n```\n",
        "[[1, 2], [0], [0], []]",
        "np.array([[0,1,1,0],[1,0,0,0],[1,0,0,0],[0,0,0,0]], dtype=int)",
        "[[0. 1. 1. 0.]\n [1. 0. 0. 0.]\n [1. 0. 0. 0.]\n [0. 0. 0. 0.]]",
        "[0, 1, 1, 0]\n[1, 0, 0, 0]\n[1, 0, 0, 0]\n[0, 0, 0, 0]\n",
        r#"{"n": 4, "edges": [[0, 1], [0, 2]]}"#,
        r#"{"Links": [{"source": 0, "target": 1}, {"from": 2, "to": 0}], "Nodes": [0, 1, 2, 3]}"#,
        r#"{"nodes": [{"id":0},{"id":1},{"id":2},{"id":3}], "adjacency": [[{"id":1},{"id":2}],[{"id":0}],[{"id":0}],[]]}"#,
        r#"{"elements": {"nodes": [{"data":{"id":"0"}},1,2,3], "edges": [{"data":{"source":0,"target":1}},[0,2]]}}"#,
        r#"{"graph": "Co", "winner": "P2"}"#,
    ];
    check(&texts.map(|text| (text, GRAPH)));
    check(&[
        ("[(0, 1, {'w': 1}), (1, 2, {})]", "0-1 1-2"),
        ("[[0, 1], [1, 2]]", "0-1 1-2"),
        ("[[0, 1, 5], [1, 2, 7], [2, 3, 1]]", "0-1 1-2 2-3"),
        ("{\"source\": 0, \"target\": 1}\n{\"source\": 1, \"target\": 2}\n", "0-1 1-2"),
        (r#"{"N\u00eemes": ["\ud83d\ude00"], '😀': ['Nîmes']}"#, "Nîmes-😀"),
        ("{(0, 0): [(0, 1)], (0, 1): [(0, 0)]}", "(0, 0)-(0, 1)"),
        ("a = {0: []}\nb = {0: [1], 1: [0]}\n", "0 | 0-1"),
        (
            "{0: []}\n{0: [0]}\n{1: []}\n",
            "0 | !file, line 2: vertex 0 is joined to itself, and Col allows no loops: pass --drop-loops to leave them out | 1",
        ),
        ("{}", ""),
        ("[{0: []},\n{0: [1], 1: [0]}]", "0 | 0-1"),
        ("graphs = ['A_', 'Bg']", "0-1 | 0-1 1-2"),
    ]);
}

#[test]
fn faults_in_python_and_json_name_their_line() {
    check(&[
        ("{0: [1],\n 1: [0, 2],\n 2: []}", "!line 2: 1 lists 2, but 2 does not list 1"),
        ("{0: [1]}", "!0 lists 1, but 1 does not list 0"),
        ("{0: [1],\n 1: [0],\n 0: []}", "!line 3: vertex 0 has a second entry"),
        ("{0: [1],\n 1: [0", "!line 2: the text is cut off"),
        ("{0: 1, 1: 0}", "!must be a list"),
        ("{\"nodes\": [0, 1],\n\"directed\": true, \"edges\": []}", "!line 2: this is a directed graph"),
        (r#"{"options": {"type": "directed"}, "nodes": [], "edges": []}"#, "!directed"),
        ("G = nx.DiGraph([(0, 1)])", "!directed"),
        ("{\"nodes\": [0, 1],\n\"edges\": [[0, 2]]}", "!line 2: an edge ends at 2"),
        ("{\"nodes\": [{\"id\": 0}]}", "!"),
        ("n = 4\nedges = [(0, 1)]\n", "!line 1"),
        ("[(0, 1), (1, ...)]", "!left out"),
        ("[[1, 3], [0, 2], [1, 3], [0, 2]]", "!or each vertex's neighbours"),
        ("[[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1]]", "!"),
        ("[[0, 1, 2], [1, 2, 0]]", "!transpose"),
        ("tensor([[0, 1, 1, 2],\n        [1, 0, 2, 1]])", "!line 1: these two lists"),
        ("[[0, 1, 0], [0, 0, 1], [0, 1, 0]]", "!directed"),
        ("[[0, 1, 0], [1, 0], [0, 1, 0]]", "!has 2 entries"),
        (&"[ ".repeat(100_000), "!nest deeper than the limit"),
    ]);
    check_with(told(Format::Edges), &[("[[0, 1, 2], [1, 2, 3]]", "0-1 1-2")]);
    check_with(told(Format::Adjacency), &[("[[1, 3], [0, 2], [1, 3], [0, 2]]", "0-1 0-3 1-2 2-3")]);
}

#[test]
fn what_showg_prints() {
    let bodies = [
        "  0 : 1\n  2;\n  1 : 0;\n  2 : 0;\n  3 : ;\n",
        "  0 : 1 2;\n  1 : ;\n  2 : ;\n  3 : ;\n",
        "4 2\n0 1  0 2\n",
        "0110\n1000\n1000\n0000\n",
    ];
    let titled = |body: &str| format!("\nGraph 1, order 4.\n{body}");
    check(&[
        (&bodies.map(titled).concat(), &[GRAPH; 4].join(" | ")),
        (&titled("4 1\n1 4\n"), "1-4 2 3"),
        (&titled("4 2\n0 1  0\n"), "!line 3: this line promises '2' edges"),
        (&titled("  0 : 1;\n  1 : 0"), "!line 4: the line is cut off"),
        (&titled("  0 : 1;\n  1 : 0;"), "!line 2: this line promises 4 vertices"),
        (&titled("0110\n"), "!cut off"),
    ]);
}

#[test]
fn dimacs() {
    check(&[
        ("c two\nc\nP COL 3 1\nn 1 7\nE 1 2\n", "1-2 3"),
        ("p edge 3 1\nd 2 L2\nv 1 0 0\nx SEED 7\ne 1 2\ne 2 1\n", "1-2 3"),
        ("p tw 3 1\n1 2\n", "1-2 3"),
        ("p edge 2 1\ne 1 2\np edge 1 0\n", "1-2 | 1"),
        ("p edge 3 3\ne 1 2\ne 2 3\n", "!line 1: the file is cut off"),
        ("p edge 3 2\ne 1 2\n", "!line 1: the file is cut off"),
        ("p edge 3 2\ne 1 2\ne 2\n", "!line 3"),
        ("p edge 3 1\ne 0 1\n", "!line 2: an edge ends at 0"),
        ("p sp 2 1\na 1 2 5\n", "!directed"),
        ("e 1 2\ne 2 3\n", "!DIMACS starts with"),
        ("c d\nd e\n", "c-d d-e"),
    ]);
}

#[test]
fn graphml_and_gexf() {
    let file = |graph: &str| format!("<?xml version='1.0'?>\n<graphml>\n{graph}\n</graphml>\n");
    let (nodes, edge) = ("<node id='a&amp;b'/><node id='c'/>", "<edge source='c' target='a&#38;b'/>");
    check(&[
        (
            &file(&format!("<graph>{edge}{nodes}<node id='d'><data><node id='e'/></data></node></graph>")),
            "a&b-c d",
        ),
        (&file("<graph><node id='0'/></graph><graph><node id='1'/></graph>"), "0 | 1"),
        (
            &format!(
                "<gexf><graph defaultedgetype='undirected'><nodes>{nodes}</nodes><edges>{edge}</edges></graph></gexf>"
            ),
            "a&b-c",
        ),
        (
            &file(&format!("<graph edgedefault='directed'>\n{nodes}{edge}</graph>")),
            "!line 3: this is a directed graph",
        ),
        (&file("<graph>\n<edge source='a' target='b'/></graph>"), "!line 4: an edge ends at 'a'"),
        (&file("<graph><node id='a'><graph/></node></graph>"), "!ungroup"),
        (&file("<graph><node id='&x;'/></graph>"), "!malformed"),
        ("<graphml><graph><node id='a'/>", "!cut off"),
        ("<!DOCTYPE g [<!ENTITY a 'b'>]><graphml/>", "!entities"),
        (&"<a>".repeat(100_000), "!nest deeper"),
        ("<svg/>", "!no <graph>"),
    ]);
}

#[test]
fn graphml_among_other_namespaces() {
    let file = |kind: &str, inside: &str| {
        format!(
            "<graphml xmlns='http://graphml.graphdrawing.org/xmlns' xmlns:y='urn:y'><y:graph/>\
             <data><graph/></data><graph edgedefault='{kind}'><node id='1'/><node id='1.0'/>{inside}</graph></graphml>"
        )
    };
    let edge = |head: &str| {
        format!(
            "<edge source='1' target='1.0'><data><y:Line><y:Arrows source='none' target='{head}'/></y:Line></data></edge>"
        )
    };
    check(&[
        (
            &file("undirected", "<y:node id='c'/><x xmlns='urn:x'><edge source='1' target='1.0'/></x>"),
            "1 1.0",
        ),
        (&file("directed", &edge("none")), "1-1.0"),
        (&file("directed", &(edge("none") + &edge("standard"))), "!directed"),
        ("<g:graphml xmlns:g='urn:g'><g:graph><g:node id='a'/></g:graph></g:graphml>", "a"),
    ]);
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    for (label, name, expected) in [
        ("ISO-8859-2", &b"\xa3\xf3d\xbc"[..], "Łódź"),
        ("Shift_JIS", b"\x93\x8c\x8b\x9e", "東京"),
        ("utf-16", "é".as_bytes(), "é"),
    ] {
        let head = format!("<?xml version='1.0' encoding='{label}'?>\n<graphml><graph><node id='");
        let bytes = [head.as_bytes(), name, b"'/></graph></graphml>"].concat();
        assert_eq!(describe(&read_bytes("file", bytes, ReadOptions::default()).remove(0).unwrap()), expected);
    }
}

#[test]
fn dot() {
    let texts = [
        "graph{1--0--2;3}",
        "/* a\n b */ STRICT Graph \"my graph\"\n{\n rankdir=LR; graph [a=b]\n 0 -- {1 2} [label=\"]--}\"] // 4\n 3 [label=<<b>x</b>>]\n}",
        "graph { subgraph cluster { \"0\":n:w -- 1, 2 }\n# 5\n node [shape=box] <3> }",
    ];
    check(&texts.map(|text| (text, GRAPH)));
    check(&[
        (r#"graph { "Le " + "Havre" -- "a\"b" }"#, "Le Havre-a\"b"),
        (
            "graph {\n0 -- 0\n}\ngraph {1}",
            "!line 2: vertex 0 is joined to itself, and Col allows no loops: pass --drop-loops to leave them out | 1",
        ),
        ("graph G {\n\"graph\";\n\"A_\";\n}\n", "graph A_"),
        ("digraph {\n0 -> 1 }", "!line 1: this is a directed graph"),
        ("graph {\n0 -> 1 }", "!line 2: this is a directed graph"),
        ("graph {\n0 -- 1\n", "!cut off"),
        ("graph { 1a -- b }", "!a number and a name"),
        ("graph { 0-1 }", "!is not DOT"),
        ("graph { 0 -- }", "!needs a name"),
        ("graph { subgraph s {a} b -- subgraph s {} }", "a-b"),
        ("graph { subgraph s {a} subgraph t { subgraph s {b} -- c } }", "b-c a"),
        ("graph { subgraph t { subgraph s {a} } subgraph t { subgraph s {b} -- c } d -- {} }", "a-c b-c d"),
        ("graph { y -- subgraph s {a} -- x -- subgraph s {b} }", "!grows within one chain"),
        ("graph { 1 -- 1.0 -- 01; \"1\" -- 2 }", "1-1.0 1-2 1.0-01"),
        ("graph { \"a b\" -- \"a  b\" -- \" a b\" }", "a b-a  b a  b- a b"),
        ("graph { 北\u{3000}門 -- Ａ -- A }", "北\u{3000}門-Ａ Ａ-A"),
        (r#"graph { "a\\b" -- "a\b" }"#, r"a\\b-a\b"),
        ("graph { a\u{a0}-- b }", "!no-break space"),
        (&format!("graph {}", "{".repeat(100_000)), "!nest deeper"),
    ]);
}
