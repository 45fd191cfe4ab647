//! GML, Pajek, Matrix Market, METIS, KONECT, LGL, plantri, Mathematica and multi-line adjacency lists.

use super::*;

const GRAPH: &str = "1-2 1-3 4";

#[test]
fn gml() {
    let nodes = "node [ id 0 ] node [ id 1 ]";
    let yed = |graphics: &str| {
        format!(
            "Creator\t\"yFiles\"\ngraph\n[ directed 1 {nodes} edge [ source 0 target 1 graphics [ {graphics} ] ] ]"
        )
    };
    check(&[
        (
            &format!(
                "Creator \"a [b]\"\nVersion 1\ngraph\n[\n# note\ndirected 0 edge [ target 0 source 1 ] {nodes} ]"
            ),
            "0-1",
        ),
        (
            "graph [ node [ id 7 label \"N&#238;mes\" graphics [ id 9 label \"x\" ] ] node [ id 8 label \"a\nb\" ] ]",
            "7 8",
        ),
        (
            "graph[node[id 7 label \"N&#238;mes\" graphics [ id 9 label \"x\" ]]node[id 8 label \"b\"]]",
            "Nîmes b",
        ),
        ("graph [ node [ id 1 label \"a\" ] node [ id 2 label \"a\" ] node [ id 3 ] ]", "1 2 3"),
        ("graph [ node [ id 1 ] ]\ngraph [ node [ id 2 ] ]\n", "1 | 2"),
        (&yed("fill \"#000000\""), "0-1"),
        (&yed("targetArrow \"standard\""), "!directed"),
        (&format!("graph [\ndirected 1 {nodes} ]"), "!line 2: this is a directed graph"),
        (&format!("graph [ {nodes}\nedge [ source 0 target 2 ] ]"), "!line 2: an edge ends at 2"),
        (&format!("graph [ {nodes} edge [ source 0 ] ]"), "!lacks its source or its target"),
        (&format!("graph [ {nodes} {nodes} ]"), "!second entry"),
        (&format!("graph [ {nodes}"), "!cut off"),
        (&format!("graph [ {}", "a [ ".repeat(100_000)), "!nest deeper"),
        (&format!("graph [ {} ]", "node [ id 0 ] ".repeat(2000)), "!more vertices than the limit"),
    ]);
}

#[test]
fn pajek() {
    let texts = [
        "*Vertices 4\n*Edges\n1 2\n3 1 2.5 c Blue\n",
        "% note\n*Network a\n*vertices 4\n1 1 0.0 0.0 ellipse\n*Arcs\n*Edges :1 \"kin\"\n1 2\n*Edges :2\n1 3\n",
        "*Vertices 4\n*Edgeslist\n1 2 3\n",
        "*Vertices 4\n*Arcslist\n1 2 3\n2 1\n3 1\n",
        "*Vertices 4\n*Matrix\n0 1 1 0\n1 0 0 0\n1 0 0 0\n0 0 0 0\n",
        "*Vertices 4 1\n*Matrix\n1 1 0\n",
        "*Network a\n*Vertices 4\n*Edges\n1 2\n1 3\n*Partition b\n*Vertices 4\n1\n1\n2\n2\n",
    ];
    check(&texts.map(|text| (text, GRAPH)));
    check(&[
        ("*Vertices 3\n1 \"Le Havre\" 0.1 0.2\n2 Metz\n*Edges\n1 2\n", "Le Havre-Metz 3"),
        ("*Network a\n*Vertices 1\n*Network b\n*Vertices 2\n", "1 | 1 2"),
        ("*Vertices 2\n*Arcs\n1 2\n", "!line 3: this is a directed graph"),
        ("*Vertices 2\n*Edges\n1 3\n", "!line 3: '3' is not among the vertices"),
        ("*Vertices 2\n*Edges\n1\n", "!cut off"),
        ("*Vertices 2\n*Matrix\n0 1\n1\n", "!3 entries follow"),
        ("title\n*Vertices 2\n1 a\n", "!line 1: Pajek starts with"),
        ("*Vertices 99999999\n", "!more vertices than the limit"),
    ]);
}

#[test]
fn matrix_market() {
    let file = |kind: &str, body: &str| format!("%%MatrixMarket matrix {kind}\n% note\n{body}");
    check(&[
        (&file("coordinate pattern symmetric", "4 4 2\n2 1\n3 1\n"), GRAPH),
        (&file("coordinate real symmetric", "4 4 3\n2 1 1.5\n3 1 -2e0\n4 4 0\n"), GRAPH),
        (&file("coordinate integer general", "4 4 4\n2 1 1\n3 1 1\n1 2 1\n1 3 1\n"), GRAPH),
        (&file("array integer symmetric", "3 3\n0\n1\n0\n0\n1\n0\n"), "1-2 2-3"),
        (&file("array real general", "2 2\n0\n1\n1\n0\n"), "1-2"),
        ("%MatrixMarket matrix coordinate pattern symmetric\n4 4 2\n2 1\n3 1\n", GRAPH),
        ("4 4 2\n2 1\n3 1\n", GRAPH),
        ("4 4 3\n2 1\n3 1\n", "!line 1: this line promises 3 entries, but 2 follow"),
        ("3 4 2\n2 1\n3 4\n", "!an adjacency matrix is square"),
        (&file("coordinate pattern general", "2 2 1\n2 1\n"), "!line 4: 2 lists 1, but 1 does not list 2"),
        (&file("coordinate pattern symmetric", "2 2 1\n1 1\n"), "!joined to itself"),
        (&file("coordinate pattern symmetric", "2 2 1\n0 1\n"), "!rows and columns are 1 to 2"),
        (&file("array real general", "9999999 9999999\n"), "!more vertices than the limit"),
    ]);
}

#[test]
fn metis() {
    let texts = [
        "% note\n4 2\n2 3\n1\n% note\n1\n\n",
        "4 2\n2 3\n1\n1",
        "4 2 001\n2 7 3 8\n1 7\n1 8\n\n",
        "4 2 10 2\n5 6 2 3\n5 6 1\n5 6 1\n5 6\n",
        "4 2 111\n9 5 2 7 3 8\n9 5 1 7\n9 5 1 8\n9 5\n",
    ];
    check(&texts.map(|text| (text, GRAPH)));
    check_with(told(Format::Metis), &texts.map(|text| (text, GRAPH)));
    assert_eq!(outcome("a.graph", "4 4\n2 4\n1 3\n2 4\n1 3\n", ReadOptions::default()), "1-2 1-4 2-3 3-4");
    check(&[
        ("3 1\n\n3\n2\n", "2-3 1"),
        ("4 5\n2 3 4\n1 3\n1 2\n1\n", "!line 1: this line promises 5 edges, but the vertices below have 4"),
        ("4 4\n2 3 4\n1 3\n1\n1\n", "!line 3: 2 lists 3, but 3 does not list 2"),
    ]);
    check_with(
        told(Format::Metis),
        &[("2 1\n2\n1\n1\n", "!3 lines follow"), ("a b\n", "!METIS starts with")],
    );
}

#[test]
fn konect() {
    check(&[
        ("% sym unweighted\n% 2 4 4\n1 2\n1 3\n", GRAPH),
        ("% sym positive\n1\t2\t1\t1234\n1\t3\t2\t1235\n", "1-2 1-3"),
        ("% bip unweighted\n% 2 2 2\n1 1\n1 2\n", "L1-R1 L1-R2 L2"),
        ("% bip unweighted\n1 2\n2 1\n", "L1-R2 L2-R1"),
        ("% bip unweighted\n% 3 2 2\n1 1\n1 2\n", "!line 2: this line promises 3 edges, but 2 follow"),
        ("% bip unweighted\n% 1 2 2\n1 3\n", "!line 3: '1 3' has an end beyond"),
        ("% asym unweighted\n1 2\n", "!line 1: this is a directed graph"),
    ]);
    check_with(told(Format::Edges), &[("% bip unweighted\n1 2\n2 1\n", "L1-R2 L2-R1")]);
}

#[test]
fn lgl_is_known_by_its_name_and_else_asked_about() {
    for (text, graph) in [("# 1\n2\n3 0.5\n# 4\n", GRAPH), ("# oak\nelm\nash\n", "oak-elm oak-ash")] {
        assert_eq!(outcome("a.lgl", text, ReadOptions::default()), graph);
        check(&[(text, "!can be a vertex of LGL")]);
    }
    check(&[
        ("# edges\n0 1\n1 2\n", "0-1 1-2"),
        ("# towns\nLyon Metz\n", "Lyon-Metz"),
        ("# graphs\nA_\nBg\n", "0-1 | 0-1 1-2"),
    ]);
    check_with(told(Format::Lgl), &[("1\n# 2\n", "!line 1: LGL has")]);
}

#[test]
fn plantri() {
    check_with(told(Format::Adjacency), &[("3 b,ac,b\n", "0-1 1-2")]);
    check(&[
        ("3 bc,ac,ab\n3 b,ac,b\n", "0-1 0-2 1-2 | 0-1 1-2"),
        ("3 bc,ac,a\n", "!only one of its ends"),
        ("4 bc,ac,ab\n", "!promises 4 vertices, but has 3 lists"),
    ]);
}

#[test]
fn mathematica() {
    let texts = [
        "Graph[{1, 2, 3, 4}, {1 <-> 2, 1 <-> 3}]",
        "(* mine *)\ng = Graph[{1,2,3,4},\n {UndirectedEdge[1, 2], 1 \\[UndirectedEdge] 3}, VertexLabels -> {\"[\", f[1]}];\n",
        "Graph[{1, 2, 3, 4}, {{1, 2}, 1\u{f3d4}3}]",
    ];
    check(&texts.map(|text| (text, GRAPH)));
    check(&[
        ("{1<->2,\n 2<->3}\n", "1-2 2-3"),
        ("{\n\"Le Havre\" <-> b}\n{c <-> d}\n", "Le Havre-b | c-d"),
        ("UndirectedEdge[1, 2]\nUndirectedEdge[2, 3]\n", "1-2 2-3"),
        ("Out[3]= {1 <-> 2}", "1-2"),
        ("{1 -> 2}", "!directed"),
        ("{1 <-> 2,\nDirectedEdge[2, 3]}", "!line 2: this is a directed graph"),
        ("{1 <-> 2, 2 <-> 3", "!cut off"),
        ("Graph[{1, 2}, {1 <-> 3}]", "!not among the vertices"),
        ("Graph[{1, 2}, {Null, SparseArray[]}]", "!is code"),
    ]);
}

#[test]
fn multiline_adjacency_lists() {
    check(&[
        ("1 2\n2 {}\n3 {'weight': 2}\n2 0\n3 0\n4 0\n", GRAPH),
        ("1,2\n2\n3\n2,0\n3,0\n4,0\n", GRAPH),
        ("Le Havre 1\nLa Ciotat {}\nLa Ciotat 0\n", "Le Havre-La Ciotat"),
        ("(0, 0) 1\n(0, 1) {}\n(0, 1) 0\n", "(0, 0)-(0, 1)"),
        ("a 2\nb\nc\nd 1\ne\n", "!--input-format multiline"),
        ("#a.py\n# GMT Fri\n# \n1 0\n2 0\n", "1 2"),
        ("1 0\n2 0\n", "0-1 0-2"),
        ("1 2\n2 {}\n2 0\n", "!line 1: this line promises 2 neighbours, but 1 follow"),
        ("1 2\n2 {}\n3 {}\n2 0\n", "!line 3: the file is cut off"),
    ]);
}

#[test]
fn sif() {
    check(&[("1 pp 2 3\n4\n", GRAPH), ("Le Havre\tpd\tMetz\n", "Le Havre-Metz")]);
    check_with(told(Format::Sif), &[("1 2 2\n1 2 3\n4\n", GRAPH), ("a pp\n", "!line 1: SIF has a source")]);
    assert_eq!(outcome("a.sif", "1 binds 2 3\n4\n", ReadOptions::default()), GRAPH);
}

#[test]
fn geoda() {
    let gal = "1 2\n2 3\n2 1\n1\n3 1\n1\n4 0\n\n";
    check(&[
        (&format!("4\n{gal}"), GRAPH),
        (&format!("0 4 my wards ID\n{gal}"), GRAPH),
        (&format!("0 5 wards ID\n{gal}"), "!line 1: this line promises 5 vertices, but 4 follow"),
        ("0 3 wards ID\na 2\nb c\nb 1\na\nc 1\nb\n", "!'a' lists 'c', but 'c' does not list 'a'"),
        ("0 4 wards ID\n1 2 0.5\n1 3 1\n2 1 0.5\n3 1 1\n", GRAPH),
        ("0 3 wards ID\n3701 3705 1\n3705 3701 1\n", "3701-3705 1"),
        ("0 3 wards ID\n1 2 1\n2 1 1\n3 1 1\n", "!3 lists 1, but 1 does not list 3"),
        ("0 2 wards ID\n1 2 0\n2 1 0\n", "!--edge-if 3!=0"),
        ("0 9999 wards ID\n1 2 1\n2 1 1\n", "!more vertices than the limit"),
    ]);
    check_with(
        told(Format::Gal),
        &[("2\n1 2\n2\n", "!line 2: this line promises 2 neighbours, but 1 follow")],
    );
}

#[test]
fn what_programs_and_data_sets_print() {
    check(&[
        (
            "Graph('A_')\nG = Graph(r'D\\_')\nnx.from_graph6_bytes(b'D\\_')\n",
            "0-1 | 0-2 0-3 0-4 1-2 2-3 | 0-2 0-3 0-4 1-2 2-3",
        ),
        ("[Graph('A_'), Graph(':An')]", "0-1 | 0-1"),
        ("sage: G = Graph('A_')\n", "0-1"),
        ("A =\n\n 0 1 0\n 1 0 1\n 0 1 0\n", "0-1 1-2"),
        ("     [,1] [,2] [,3]\n[1,] 0 1 0\n[2,] 1 0 1\n[3,] 0 1 0\n", "0-1 1-2"),
        ("DL n=3\ndata:\n1 2\n", "!DL is not read"),
        (
            r#"{"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": {"id": "a"}, "target": {"id": "b"}}]}"#,
            "a-b",
        ),
        ("A = [0 1 0; 1 0 1; 0 1 0];", "0-1 1-2"),
        (
            "% mine\nA = [0, 1, ... % first\n 0\n1 0 1\n0 1 0\n]\nE = [1 2;\n 2 3; 3 4];",
            "0-1 1-2 | 1-2 2-3 3-4",
        ),
        ("A = [0 1 0;\n1 0 1;\n1 1 0]", "!line 3: the matrix is directed"),
        ("{UndirectedEdge[1, 2], UndirectedEdge[2, 3]}\n", "1-2 2-3"),
        ("*Partition a\n*Vertices 2\n1\n1\n*Network b\n*Vertices 2\n*Edges\n1 2\n", "1-2"),
        ("*Vector a\n*Vertices 1\n1\n", "!has no '*Network'"),
        ("% sym dynamic\n2 1 -1 9\n1 2 +1 5\n1 3 +1 1\n3 1 -1 2\n1 3 +1 3\n", "1-3 2"),
        ("graph [ node [ id 1 label \"K&ouml;ln &amp; R&D\" ] ]", "Köln & R&D"),
        (
            r#"{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "links": [{"source": 0, "target": 2}]}"#,
            "a-c b",
        ),
        (r#"{"nodes": [{"group": 1}, {"group": 1}], "links": [{"source": 0, "target": 1}]}"#, "0-1"),
        (r#"{"nodes": [{"name": "a"}], "links": [{"source": 0, "target": 1}]}"#, "!not among the vertices"),
        ("0 2 inf\n2 0 4\nInf 4 0\n", "0-1 1-2"),
        ("0 0 inf\n0 0 4\ninf 4 0\n", "!line 1: where infinity stands for no edge"),
        ("0 2 99 99\n2 0 4 99\n99 4 0 1\n99 99 1 0\n", "!every pair has a weight"),
        (",a,b,c,Total\na,0,1,0,1\nb,1,0,1,2\nc,0,1,0,1\nTotal,1,2,1,4\n", "a-b b-c"),
    ]);
    assert_eq!(outcome("a.graph", "3 0\n\n\n\n", ReadOptions::default()), "1 2 3");
}
