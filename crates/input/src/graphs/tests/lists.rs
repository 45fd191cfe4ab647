//! Edge lists, adjacency lists and matrices.

use super::*;
use crate::graphs::typed_edges;

const PATH: &str = "0-1 1-2";

#[test]
fn any_separator_gives_the_same_edges() {
    let lists = [
        "0 1\n1 2",
        "0\t1\n1\t2\n",
        "0,1\n1,2\n",
        "0; 1;\n1; 2;\n",
        "0|1\n1|2\n",
        "0-1\n1-2\n",
        "0 -- 1;\n1 -- 2;\n",
        "0 - 1\n1 - 2\n",
        "0-1,1-2",
        "0-1 1-2\n",
        "0:1\n1:2\n",
        "(0, 1)\n(1, 2)\n",
        "\"0\",\"1\"\n\"1\",\"2\"\n",
        "  0   1  \n\n\t1\t2\n",
        ",,0,1\n,,1,2\n",
        "0\u{a0}1\n1\u{a0}2\n",
        "0 1\n1 0\n1 2\n1 2\n",
        "0.0,1.0\n1.0,2.0\n",
        "0 1 # first\n% note\n// note\n1 2 #second\n",
        "0 <-> 1\n1 <-> 2\n",
        "| 0 | 1 |\n| 1 | 2 |\n",
        "0 1;\n1 2;\n",
        "0E+00,1E+00\n1.0e+00,２\n",
        "'0','1'\n'1','2'\n",
        "```csv\nsep=,\n0,1\n1,2\n```\n\x1a",
    ];
    check(&lists.map(|list| (list, PATH)));
}

#[test]
fn weights_and_labels_are_no_vertices() {
    let lists = [
        "0 1 {}\n1 2 {'weight': 2, 'a b': 3}\n",
        "0 1 1.5\n1 2 2\n",
        "0 1 1,5\n1 2 2,5\n",
        "0;1;1,5\n1;2;2\n",
        "0 1 1.0\n1 2 2.0\n",
        "0 1 1\n1 2 1\n",
        "1 0 7\n1 2 8\n",
        "0,1,red\n1,2,blue\n",
        "u,v,w\n0,1,2\n1,2,1\n",
        "0 1 -3\n1 2 4\n",
    ];
    check(&lists.map(|list| (list, PATH)));
    check(&[
        ("a b 3\nb c 4\n", "a-b b-c"),
        ("a b 1,5\nb c 2,5\n", "a-b b-c"),
        ("a,b,kin\na,c,foe\n", "a-b a-c"),
    ]);
}

#[test]
fn titles_and_headers_are_no_edges() {
    let lists = [
        "source,target\n0,1\n1,2\n",
        "My graph, drawn today\n\nFROM TO\n0 1\n1 2\n",
        "left right\n0 1\n1 2\n",
        "Edges\n0 1\n1 2\n",
        "Graph 1\n0 1\n1 2\n",
        "Id,Target,Source,Type\n7,1,0,Undirected\n8,2,1,Undirected\n",
        ",source,target\n0,0,1\n1,1,2\n",
        ",a,b\n7,0,1\n8,1,2\n",
        "id,a,b\n5,0,1\n6,1,2\n",
        "from,to,length\n,,km\n0,1,5\n1,2,5\n",
        "sep=;\nu;v\n0;1\n1;2\n",
        "from,to\n0,1\nfrom,to\n1,2\n",
        "FromNodeId\tToNodeId\n0\t1\n1\t2\n",
        "node1 node2\n0 1\n1 2\n",
        "| from | to |\n|---|---|\n| 0 | 1 |\n| 1 | 2 |\n",
        ",0,1\n0,0,1\n1,1,2\n",
        "\"V1\" \"V2\"\n\"1\" 0 1\n\"2\" 1 2\n",
        "   source  target\n4       0       1\n7       1       2\n",
    ];
    check(&lists.map(|list| (list, PATH)));
    check(&[
        ("here,there,km\nAlès,Sète,3\nSète,Agde,4\n", "Alès-Sète Sète-Agde"),
        ("u,v,w\na,b,7\n", "a-b"),
        ("u v\nv w\n", "u-v v-w"),
        ("here,there,km\nv0,v1,3\nv1,v2,4\n", "v0-v1 v1-v2"),
        ("Friends\nv0 v1\nv1 v2\n", "!a title"),
        ("x,y\nA,B\nB,C\n", "!a header"),
        ("a b\nc d\n", "a-b c-d"),
        ("v1 v2\nv3 v4\n", "v1-v2 v3-v4"),
        ("hub 1\nhub 2\n1 2\n", "hub-1 hub-2 1-2"),
        ("source,target\n", "!line 1: no edge follows the header"),
    ]);
}

#[test]
fn names_keep_their_accents_spaces_and_hyphens() {
    check(&[
        ("Le Havre,Évry\nÉvry,Aix-en-Provence\nLa Ciotat\n", "Le Havre-Évry Évry-Aix-en-Provence La Ciotat"),
        ("\"Le Havre\" Évry\nÉvry Metz\n", "Le Havre-Évry Évry-Metz"),
        ("Le Havre -- Évry\nÉvry -- Saint-Lô\n", "Le Havre-Évry Évry-Saint-Lô"),
        ("Room 2,Room 3\nRoom 1,Room 2\n", "Room 2-Room 3 Room 2-Room 1"),
        ("Node 0,Node 1\nNode 1,Node 2\n", "Node 0-Node 1 Node 1-Node 2"),
        ("Ada|Bob\nBob|Eve\n", "Ada-Bob Bob-Eve"),
        ("n-1,n-2\nn-2,n-3\n", "n-1-n-2 n-2-n-3"),
        ("Room #1,Room #2\nRoom #2,Room #3\n", "Room #1-Room #2 Room #2-Room #3"),
        ("Metz,Brest\nMETZ,Nice\n", "Metz-Brest Metz-Nice"),
        ("a b\nb A\n", "!--case-sensitive"),
        ("1 2\n01 3\n", "!the same number"),
        ("10 9\n9 2\n", "2-9 9-10"),
        ("(0, 1) (0, 2) {}\n", "(0, 1)-(0, 2)"),
        ("(0, 1) (0, 2)\n(0, 2) (1, 2)\n", "(0, 1)-(0, 2) (0, 2)-(1, 2)"),
        ("(0, 0) (0, 1) (1, 0)\n(0, 1)\n(1, 0)\n", "(0, 0)-(0, 1) (0, 0)-(1, 0)"),
    ]);
    check_with(ReadOptions { case_sensitive: true, ..ReadOptions::default() }, &[("a A\n", "a-A")]);
}

#[test]
fn a_line_with_one_name_is_an_isolated_vertex() {
    check(&[
        ("0 1\n2\n", "0-1 2"),
        ("0 1\n2", "0-1 2"),
        ("0\n1 2\n", "1-2 0"),
        ("0,1\n2,\n", "0-1 2"),
        ("source,target\n0,1.0\n2,\n", "0-1 2"),
        ("0\n1\n2\n", "0 1 2"),
        ("0\n", "0"),
        ("Metz,Nice\nLyon\nNice,Agde\n", "Metz-Nice Nice-Agde Lyon"),
        ("#a.py\n# GMT Fri\n# \nLyon\nMetz Nice\nNice\n", "Metz-Nice Lyon"),
        ("a\nb\nc\nd\na b\n", "a-b c d"),
    ]);
}

#[test]
fn what_has_two_readings_is_refused_with_the_flag_that_settles_it() {
    let cases = [
        ("0 1 2\n1 3 4\n", "!line 1: '0 1 2' can be an edge with a weight"),
        ("Nîmes Le Havre\nNîmes Metz\n", "!needs double quotes"),
        ("Nîmes Le Havre 1.5\nNîmes Metz 1.5\n", "!needs double quotes"),
        ("person,friend\nAda,Bob\nBob,Eve\n", "!--header-lines 1"),
        ("Towns of the north\nLille,Lens\n", "!a title (pass --header-lines 1), or an isolated vertex"),
        ("source,target\nsource,a\na,sink\n", "!a header (pass --header-lines 1), or an edge"),
        ("u v\na b\n", "!a header (pass --header-lines 1), or an edge"),
        ("4 2\n0 1\n1 2\n", "!--input-format counted"),
        ("from to\n1 5 6\n2 6 7\n", "!a row number in front (pass --ends 2,3)"),
        ("My graph\n{0: [1],\n1: [0]}\n", "!--header-lines 1"),
        ("Some graphs\nCh\nCr\n", "!--header-lines 1"),
        ("# Directed graph: a.txt\n0 1\n", "!line 1: this is a directed graph"),
    ];
    check(&cases);
    check_with(told(Format::Edges), &[(cases[0].0, "0-1 1-3")]);
    check_with(told(Format::Adjacency), &[(cases[0].0, "0-1 0-2 1-3 1-4")]);
    let skipping = |lines| ReadOptions { header_lines: Some(lines), ..ReadOptions::default() };
    check_with(skipping(0), &[(cases[3].0, "person-friend Ada-Bob Bob-Eve"), (cases[7].0, "0-1 1-2 2-4")]);
    check_with(skipping(1), &[(cases[3].0, "Ada-Bob Bob-Eve"), (cases[4].0, "Lille-Lens")]);
    check_with(ReadOptions { vertices: Some(4), ..skipping(1) }, &[(cases[7].0, "0-1 1-2 3")]);
    assert_eq!(outcome("TREE.ADJLIST.gz", cases[0].0, ReadOptions::default()), "0-1 0-2 1-3 1-4");
}

#[test]
fn a_slip_is_no_new_vertex() {
    check(&[
        ("0 1\n1 2\n2,3\n", "!line 3: '2,3' is not separated"),
        ("Ada,Bob\nBob,Eve\nEve Ada\n", "!line 3"),
        ("0 1\n1 2\n2 3O\n", "!line 3: '3O' is no number"),
        ("0,1\n1,2\nTotal,2\n", "!line 3"),
        ("0,1\n2,NA\n3,NA\n", "!missing value"),
        ("0,1\n,2\n", "!line 2"),
        (",1\n1,2\n2,3\n", "!line 1: the edge ',1' lacks its first end"),
        ("about 0\t1\n1\t2\n2\t3\n", "!line 1: 'about 0' is no number"),
        ("from,to\n0,\n0,\n1,\n", "!line 2: '0,' lacks its second end"),
        ("from,to\nLyon,Metz\nLyon.,Nice\n", "!only by its period"),
        ("from,to\n\x1b[32mLyon\x1b[0m,Metz\n", "!control character"),
        ("1\n0 2\n1\n", "!line 3: '1' looks cut off"),
        ("0 1\n1 2\n2 3\n1", "!line 4: '1' looks cut off"),
        ("0,1\n1,\n2,3\n", "!line 2: '1,' looks cut off"),
        ("0 1 {}\n1 2 {}\n2 3", "!line 3: the last line, '2 3', looks cut off"),
        ("from,to,km\na,b,1\nAll,,1\n", "!line 3: 'All,,1' lacks its second end"),
        ("from,to\na,b\n1 graph in all\n", "!line 3: '1 graph in all' looks like a caption"),
        ("from to\nLe Havre Metz\n", "!line 2: 'Le Havre Metz' has more cells than the header"),
        ("0,1\n#REF!,2\n1,2\n", "!line 2: '#REF!' looks like a missing value"),
        ("0-1,1-2\n2-3,3-4\n", "!line 1: '0-1' is not separated"),
        ("01-Feb\n02-Mar\n", "!into a date"),
        ("Graph 1\n0 1\n1 2\nGraph 2\n0 1\n0 2\n", "!'Graph' is no number"),
        ("0 [1]\n1 [0, 2]\n2 [1, 3]\n3 [2]\n", "!some other format"),
        ("a:\n- b\nb:\n- a\n", "!"),
        ("a b;\nb c;\n", "!"),
        ("1/2/2024\n", "!some other format"),
        ("0 1 1.5\n1 2 1.5\n2 3", "!looks cut off"),
        ("0 1 {}\n1 2 {'wei", "!line 2: the line is cut off"),
        ("0-1\n1-2\n2-\n", "!line 3"),
        ("a,b\nb,\"c\n", "!line 2: a quote is never closed"),
        ("0 -> 1\n1 -> 2\n", "!line 1: this is a directed graph"),
        ("Source,Target,Type\na,b,Directed\n", "!line 2: this is a directed graph"),
        ("a,#1\n#1,b\n", "!'#1' can be a name, or start a comment"),
        ("LEDA.GRAPH\nvoid\nvoid\n-2\n", "!LEDA is not read"),
        ("# graph 0: n=3 p=2\n0 1\n", "!line 1: the lines below give n=2 p=1"),
    ]);
    let path: String = (0..2000).map(|v| format!("{v} {}\n", v + 1)).collect();
    check(&[
        (&path, "!more vertices than the limit"),
        (&format!("a,{}", "b".repeat(300)), "!limit of 256 bytes"),
    ]);
}

#[test]
fn adjacency_lists_list_each_edge_once_or_at_both_ends() {
    let lists = [
        "0 1 2\n1\n2\n3\n",
        "0 1 2\n1 0\n2 0\n3",
        "0: 1, 2\n1: 0\n2: 0\n3:\n",
        "0,1,2\n1,0,\n2,0,\n3,,\n",
        "Graph 1, order 4.\n  0 : 1 2;\n  1 : 0;\n  2 : 0;\n  3 : ;\n",
        "0: [1, 2]\n1: [0]\n2: [0]\n3: []\n",
        "node,neighbors\n0,\"1,2\"\n1,0\n2,0\n3,\n",
        "0:1,2\n1:0\n2:0\n3:\n",
        "4\n  0 : 1 2;\n  1 : 0;\n  2 : 0;\n  3 : ;\n",
    ];
    check(&lists.map(|list| (list, "0-1 0-2 3")));
    check(&[
        ("0 1 3\n1 0 2\n2 1 3\n3 0 2\n", "0-1 0-3 1-2 2-3"),
        ("a b c\nb\nc\n", "a-b a-c"),
        ("0 1 2\n1 0\n2\n", "!line 1: 0 lists 2, but 2 does not list 0"),
        ("0: 1\n1: 2\n2: 0\n", "!line 1: 0 lists 1"),
        ("0: 1\n1: 0 2\n2:\n", "!line 2: 1 lists 2"),
        ("0 1 2\n1 0\n2 0 2\n", "!line 3: vertex 2 is joined to itself"),
    ]);
}

#[test]
fn matrices_with_and_without_names() {
    let lists = [
        "0 1 0\n1 0 1\n0 1 0\n",
        "010\n101\n010\n",
        "0,1,2\n0,1,0\n1,0,1\n0,1,0\n",
        "0;1;0;\n1;0;1;\n0;1;0;\n",
        "3\n0 1 0\n1 0 1\n0 1 0\n",
        "My matrix\n,0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n",
        "0 5 0\n5 0 2.5\n0 2.5 0\n",
        "0.0e+00 1.0e+00 0.0e+00\n1.0e+00 0.0e+00 1.0e+00\n0.0e+00 1.0e+00 0.0e+00\n",
        "0,0,1,0\n1,1,0,1\n2,0,1,0\n",
        "   0  1  2\n0  0  1  0\n1  1  0  1\n2  0  1  0\n",
        "FALSE,TRUE,FALSE\nTRUE,FALSE,TRUE\nFALSE,TRUE,FALSE\n",
        "Graph 1, order 3.\n010\n101\n010\n",
    ];
    check(&lists.map(|list| (list, PATH)));
    let named = [
        ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n",
        "My matrix,,,\n,,,\n,a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n",
        "a,b,c\n0,1,0\n1,0,1\n0,1,0\n",
        ",c,a,b\na,0,0,1\nb,1,1,0\nc,0,0,1\n",
        "c,b,a,\n0,1,0,a\n1,0,1,b\n0,1,0,c\n",
        ",a,b,c,note\na,0,1,0,end\nb,1,0,1,hub\nc,0,1,0,end\n",
        ",a,b,c\n,-,-,-\na,０,1,0\nb,1,0,1\nc,0,1,0\n",
        "a 0 1 0\nb 1 0 1\nc 0 1 0\n",
        "town;a;b;c\na;;1;\nb;1;;1\nc;;1;\n",
        "  a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n",
    ];
    check(&named.map(|list| (list, "a-b b-c")));
    check(&[
        ("0 0\n0 0\n", "0 1"),
        (",0,1\n0,0,1\n1,1,0\n", "0-1"),
        ("0 1 0\n0 0 1\n0 1 0\n", "!line 2: the matrix is directed"),
        ("1 1 0\n1 0 1\n0 1 0\n", "!line 1: vertex 0 is joined to itself"),
        ("0 1 0\n1 0 1\n", "!cut off"),
        (",a,b,c\na,NaN,1,0\nb,1,0,1\nc,0,1,0\n", "!line 2: 'NaN' is no entry"),
        ("0 1 0 0\n1 0 1 0\n0 1 0 0\n", "!cut off"),
        ("0 1 0\n1 0\n0 1 0\n", "!line 2: this row of the matrix has 2 entries"),
        ("0 1 0\n1 0 1\n0 1 0\n0 1 0\n", "!more rows"),
        (",a,b,c\nd,0,1,0\nb,1,0,1\nc,0,1,0\n", "!line 2: this row is 'd'"),
        (",a,b,c\na,0,1,0\nb,1,0,1\n", "!its column 'c' has no row"),
        (",a,b,c\na,0,5,0\nb,4,0,2\nc,0,2,0\n", "!the matrix is directed"),
        ("0 5 0 3\n4 0 2 0\n0 2 0 7\n3 0 7 0\n", "!the matrix is directed"),
    ]);
}

#[test]
fn vertices_adds_the_unnamed_ones() {
    let options = ReadOptions { vertices: Some(4), ..ReadOptions::default() };
    check_with(
        options.clone(),
        &[
            ("0 2\n", "0-2 1 3"),
            ("1 2\n", "1-2 3 4"),
            ("2 3\n", "2-3 0 1"),
            ("a b\n", "a-b 0 1"),
            ("", "0 1 2 3"),
            ("0 1\n0 4\n", "!line 2: vertex 4 is not among the 4 vertices"),
            ("a b\nb c\nd e\n", "!5 vertices are named"),
        ],
    );
    assert_eq!(describe(&typed_edges("1-2", &options, &Default::default()).unwrap()), "1-2 0 3");
}

#[test]
fn typed_edges_in_their_usual_forms() {
    let typed =
        |text| typed_edges(text, &ReadOptions::default(), &Default::default()).map(|graph| describe(&graph));
    for text in [
        "0-1,1-2",
        "0-1, 1-2,",
        "0-1 1-2",
        "0 1;1 2",
        "0 -- 1, 2 - 1",
        "[(0,1),(1,2)]",
        "(0,1),(1,2)",
        "{0:[1],1:[0,2],2:[1]}",
    ] {
        assert_eq!(typed(text).unwrap(), PATH, "{text}");
    }
    assert_eq!(typed("Le Havre-Metz,Lyon").unwrap(), "Le Havre-Metz Lyon");
    for (text, cause) in [
        ("0,1", "'0' is no edge"),
        ("0,1 2,3", "'0' is no edge"),
        ("0-", "lacks an end"),
        ("0-1-2", "is not one edge"),
        ("0->1", "a directed graph"),
        ("1-1", "joined to itself"),
        ("0-1 2", "'0-1 2' is no edge"),
        ("#0-1", "'#0-1' is no edge"),
        ("0-1,1:2", "'1:2' is no edge"),
        ("0-1,1>2", "'1>2' is no edge"),
    ] {
        wintable_base::testing::assert_refused(typed(text), cause);
    }
}
