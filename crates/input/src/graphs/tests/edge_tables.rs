//! Which columns hold the ends, and which rows are edges.

use wintable_base::Random;

use super::*;

const PATH: &str = "Ada-Bob Bob-Eve";
const NAME_THEM: &str = "!name the two with --ends";

fn flags(ends: &str, edge_if: &str) -> ReadOptions {
    let ends = ends.split_terminator(',').map(String::from).collect();
    ReadOptions { ends, edge_if: (!edge_if.is_empty()).then(|| edge_if.into()), ..ReadOptions::default() }
}

#[test]
fn headings_say_where_the_ends_stand() {
    let tables = [
        "id,weight,source,target\n1,9,Ada,Bob\n2,7,Bob,Eve\n",
        "when,From Node,road,To Node\nMay,Ada,A1,Bob\nMay,Bob,A2,Eve\n",
        "score1,score2,team1,team2\n1,2,Ada,Bob\n2,3,Bob,Eve\n",
        "source_city,source,target,target_city\nX,Ada,Bob,X\nX,Bob,Eve,Y\n",
        "start,end,u,v\n1990,1991,Ada,Bob\n1991,1992,Bob,Eve\n",
        "year,person,distance_km,friend\n1990,Ada,3,Bob\n1991,Bob,0,Eve\n",
        "edge_id,user_id,friend_id\n7,Ada,Bob\n8,Bob,Eve\n",
        "My friends\n\ntype,person,friend\nkin,Ada,Bob\nkin,Bob,Eve\n",
        "# weight source target\n3 Ada Bob\n4 Bob Eve\n",
        "#,source,target\n1,Ada,Bob\n2,Bob,Eve\n",
        "source,target,note\nAda,Bob,\"two\n\nlines, \"\"quoted\"\"\"\nBob,Eve,\n",
        "source,target,km\nAda,Bob,1\nBob,Eve,2\nTotal,,3\n",
        "[{\"w\": 1, \"node1\": \"Ada\", \"node2\": \"Bob\"}, {\"node2\": \"Eve\", \"node1\": \"Bob\"}]",
        "{\"year\": 1, \"person\": \"Ada\", \"friend\": \"Bob\"}\n{\"year\": 2, \"person\": \"Bob\", \"friend\": \"Eve\"}\n",
    ];
    check(&tables.map(|table| (table, PATH)));
    let skipping = ReadOptions { header_lines: Some(1), ..ReadOptions::default() };
    check_with(skipping, &[(tables[0], PATH), ("a,b,c\nAda,Bob,x\n", NAME_THEM)]);
    check_with(told(Format::Edges), &[(tables[0], PATH), ("a,b,c\n1,2,3\n", NAME_THEM)]);
}

#[test]
fn under_a_header_no_column_is_picked_by_its_place() {
    let tables = [
        "dyad,no1,no2\n12,1,2\n23,2,3\n",
        "code,name,border_code,border_name\nA,Ada,B,Bob\nB,Bob,E,Eve\n",
        "person,friend,start,end\nAda,Bob,1990,1991\nBob,Eve,1991,1992\n",
        "source,target,from,to\nAda,Bob,1990,1991\nBob,Eve,1991,1992\n",
        "team1,team2,player1,player2\nX,Y,Ada,Bob\nY,Z,Bob,Eve\n",
        // Tables of vertices.
        "Id,Label\n1,Ada\n2,Bob\n",
        "id,outlet\ns1,Fir\ns2,Oak\n",
        "id,x,y\n0,1,2\n1,2,3\n",
        "name,height\nAda,170\nBob,180\n",
        "name,short,population\nFir,FIR,10\nOak,OAK,20\n",
        "node,community\n0,1\n1,2\n2,1\n",
        "id,weight,source\n1,9,Ada\n2,7,Bob\n",
        "[{\"id\": 1, \"name\": \"Ada\"}, {\"id\": 2, \"name\": \"Bob\"}]",
    ];
    check(&tables.map(|table| (table, NAME_THEM)));
    check(&[
        (tables[0], "!the columns are 'dyad', 'no1', 'no2'"),
        ("{\"Ada\": \"Bob\", \"Eve\": \"Tom\"}", "!must be a list"),
    ]);
}

#[test]
fn ends_names_the_columns_by_heading_or_by_number() {
    let borders =
        "Borders, as of May\n\ncode,name,border code,border name\nA,Ada,B,Bob\nB,Bob,E,Eve\nI,Isle,,\n";
    check_with(flags("name,Border_Name", ""), &[(borders, "Ada-Bob Bob-Eve Isle")]);
    check_with(flags("1,3", ""), &[(borders, "A-B B-E I"), ("0 9 1 9 9\n1 9 2 9 9\n", "0-1 1-2")]);
    check_with(
        ReadOptions { header_lines: Some(3), ..flags("code,border code", "") },
        &[(borders, "A-B B-E I")],
    );
    check_with(
        flags("a,b", ""),
        &[
            ("a,b,km\nAda,Bob,1\nEve,,0\n", "Ada-Bob Eve"),
            ("# a b\nAda Bob\nBob Eve\n", PATH),
            ("{\"nodes\": [0, 1, 2], \"links\": [{\"a\": 0, \"b\": 1}]}", "0-1 2"),
            ("x,y,z\nAda,Bob,Eve\n", "!there is no column 'a'; the columns are 'x', 'y', 'z'"),
            ("Cr\n", "!name the columns of an edge list"),
            ("graph { a -- b }", "!name the columns of an edge list"),
            ("{0: [1], 1: [0]}", "!name the columns of an edge list"),
        ],
    );
    check_with(flags("1,4", ""), &[("0 1\n", "!they are 1 to 2")]);
    check_with(flags("1,1", ""), &[("0 1\n", "!one column twice")]);
    check_with(flags("1", ""), &[("0 1\n", "!takes two columns")]);
}

#[test]
fn a_zero_that_may_mean_no_edge_is_asked_about() {
    let ask = |column: &str| format!("!pass --edge-if {column}");
    check(&[
        ("u,v,Edge Weight\nAda,Bob,1\nBob,Eve,0\n", &ask("3!=0")),
        ("u,v,contig\nAda,Bob,1\nBob,Eve,0\n", &ask("contig!=0")),
        ("u,v,km,near\nAda,Bob,5,TRUE\nAda,Eve,6,FALSE\nBob,Eve,7,TRUE\n", &ask("near!=false")),
        ("u,v,near\nAda,Bob,x\nAda,Eve,\nBob,Eve,x\n", &ask("near!= ")),
        ("u,v,takes\nAda,art,1\nAda,law,0\nBob,art,0\nBob,law,1\n", &ask("takes!=0")),
        ("a b 1.5\nb c inf\n", &ask("3!=inf")),
        ("[{\"source\": 0, \"target\": 1, \"weight\": 0}]", &ask("weight!=0")),
    ]);
    let ordinary = [
        "source,target,toll\nAda,Bob,0\nBob,Eve,1\n",
        "source,target,weight,delay,label\nAda,Bob,2,0,0\nBob,Eve,1,5,3\n",
        "id,source,target,key\n0,Ada,Bob,0\n1,Bob,Eve,0\n",
        "Ada Bob 2.5 0\nBob Eve 1 0\n",
        "source,target,weight\nAda,Bob,\nBob,Eve,2\n",
    ];
    check(&ordinary.map(|table| (table, PATH)));
}

#[test]
fn edge_if_is_written_as_for_where() {
    let table =
        "u,v,w,kind,limit\nAda,Bob,\"1,5\",road,1\nBob,Eve,2,Road,1\nEve,Tom,-0.0,rail,1\nTom,Tom,NA,,1\n";
    for condition in ["w>0", "3>=0.5", "kind=road", "w!=0,w!=", "w>limit", "kind!=rail|", "w=1.5|2"] {
        check_with(flags("", condition), &[(table, "Ada-Bob Bob-Eve Tom")]);
    }
    check_with(flags("", "3%2=0"), &[("0 1 2\n1 2 3\n", "0-1 2")]);
    check_with(flags("", "3!=1"), &[("0 1 2\n1 2 1\n", "0-1 2")]);
    check_with(flags("", "3!=0"), &[("4 6\n1 2 1\n1 3 0\n1 4 0\n2 3 1\n2 4 0\n3 4 0\n", "1-2 2-3 4")]);
    for (condition, cause) in [
        ("wait=1", "!there is no column 'wait'"),
        ("w=road", "!holds numbers"),
        ("kind=1", "!no row meets --edge-if: the column kind holds words such as 'road'"),
    ] {
        check_with(flags("", condition), &[(table, cause)]);
    }
}

#[test]
fn drop_loops_keeps_the_vertex_in_every_format() {
    let texts =
        ["0 1\n2 2\n", "1 1 0\n1 1 0\n0 0 1\n", "{0: [1], 1: [0], 2: [2]}", "graph { 0 -- {0 1}; 2 -- 2 }"];
    check_with(
        ReadOptions { drop_loops: true, ..ReadOptions::default() },
        &texts.map(|text| (text, "0-1 2")),
    );
    check(&texts.map(|text| (text, "!pass --drop-loops")));
}

#[test]
fn no_row_of_a_table_is_taken_for_a_comment() {
    check(&[
        ("id,source,target\n#1,Ada,Bob\n# a note\n%2,Bob,Eve\n", PATH),
        ("source,target\n#sun,#sea\n#sea,kim\n", "#sun-#sea #sea-kim"),
        ("source,target\nAda,Bob\n# Ada,Eve\n// Ada,Tom\nBob,Eve\n", PATH),
        ("source,target\nAda,Bob\n#Ada,Eve\nBob,Eve\n", "!line 3: '#Ada,Eve' can be a row, or a comment"),
        ("id,source,target\n1,Ada,Bob\n# 2,Bob,Eve\n", "!line 3"),
        ("id source target\n1 Ada Bob\n#2 Bob Eve\n", "!line 3"),
    ]);
}

#[test]
fn a_column_can_list_the_neighbours() {
    let tables = [
        "id,name,neighbours,area\n1,Ada,Bob,5\n2,Bob,Ada;Eve,6\n3,Eve,Bob,7\n",
        "code,borders\nAda,Bob\nBob,Ada Eve\nEve,Bob\n",
        "name,neighbors\nAda,['Bob']\nBob,\"['Ada', 'Eve']\"\nEve,['Bob']\n",
        "name,neighbors\nAda,Bob\nBob,Ada\nBob,Eve\nEve,Bob\n",
        "[{\"id\": 1, \"code\": \"Ada\", \"borders\": [\"Bob\"]}, {\"id\": 2, \"code\": \"Bob\", \"borders\": [\"Ada\", \"Eve\"]},
          {\"id\": 3, \"code\": \"Eve\", \"borders\": [\"Bob\"]}]",
        "{\"Ada\": {\"age\": 3, \"neighbors\": [\"Bob\"]}, \"Bob\": {\"neighbors\": [\"Ada\", \"Eve\"]}, \"Eve\": [\"Bob\"]}",
    ];
    check(&tables.map(|table| (table, PATH)));
    let unknown = "name,touches,area\nAda,Bob,1\nBob,\"Ada, Eve\",2\nEve,Bob,3\n";
    check(&[(unknown, "!line 3: 'Ada, Eve' can be several neighbours")]);
    check_with(told(Format::Adjacency), &[(unknown, PATH)]);
}

#[test]
fn names_that_look_like_something_else() {
    check(&[
        ("source,target,weight\nOak,Nan,1\nNan,Infinity,2\n", "Oak-Nan Nan-Infinity"),
        ("from,to\nAO,NA\nNA,ZA\n", "AO-NA NA-ZA"),
        ("from,to\nAO,ZA\nIS,NA\n", "!looks like a missing value"),
        ("0 1\n1 2\nEOF\n", "0-1 1-2"),
        ("Ada Bob\nBob Eve\nEOF\n", "!line 3: 'EOF' looks like a caption"),
    ]);
}

#[test]
fn whatever_the_columns_a_table_is_read_rightly_or_names_the_flag() {
    let (mut random, mut read) = (Random::new("edge tables"), 0);
    let pairs = [["source", "target"], ["Node 1", "Node 2"], ["here", "there"], ["zone1ab", "zone2ab"]];
    for _ in 0..600 {
        let n = 4 + random.below(6);
        let all = (0..n).flat_map(|u| (u + 1..n).map(move |v| (u, v)));
        let path = (1..n).map(|v| (v - 1, v));
        let graph = Graph::from_edges(n, all.filter(|_| random.chance(0.3)).chain(path)).unwrap();
        let ends = pairs[random.below(pairs.len())];
        let mut headings = Vec::from(ends);
        for extra in ["id", "weight", "year", "dyad", "lanes", "score1", "score2"] {
            if random.chance(0.3) {
                headings.insert(random.below(headings.len() + 1), extra);
            }
        }
        let (prefix, separator) = (["", "town"][random.below(2)], [",", ";", "\t"][random.below(3)]);
        let mut text = headings.join(separator) + "\n";
        for (u, v) in graph.edges() {
            let cells = headings.iter().map(|heading| match ends.iter().position(|end| end == heading) {
                Some(end) => format!("{prefix}{}", [u, v][end]),
                None => (1 + random.below(n)).to_string(),
            });
            text += &(Vec::from_iter(cells).join(separator) + "\n");
        }
        let edges = |graph: &Graph| {
            let number = |v| graph.name(v).trim_start_matches(prefix).parse::<usize>().unwrap();
            let edges = graph.edges().map(|(u, v)| (number(u).min(number(v)), number(u).max(number(v))));
            std::collections::BTreeSet::from_iter(edges)
        };
        let with = |options| read_bytes("file", text.clone(), options).remove(0);
        match with(ReadOptions::default()) {
            Ok(found) => {
                assert_eq!(edges(&found), edges(&graph), "{text}");
                read += 1;
            }
            Err(error) => {
                assert!(error.to_string().contains("--ends") || headings.len() == 2, "{error} in\n{text}")
            }
        }
        assert_eq!(
            with(flags(&ends.join(","), "")).map(|found| edges(&found)).ok(),
            Some(edges(&graph)),
            "{text}"
        );
    }
    assert!(read > 330, "{read} read");
}

#[test]
fn no_damaged_text_is_a_panic() {
    let texts = [
        "My roads\n\n#id,from,to,weight,note\n1,a,b,0,\"x\ny\"\n#2,b,é,1,\nTotal,,,1,\n",
        "\"V1\" \"V2\"\n\"1\" 0 1\n\"2\" 1 2\nEOF",
        "id,name,neighbours\n1,a,\"b, c\"\n2,b,a\n3,c,a\n",
        ",a,b,Total\na,0,inf,1\nb,1,0,1\nTotal,1,1,2\n",
        "0 3 wards ID\n1 2\n2 3\n2 1\n1\n3 1\n1\n",
        "0 3 wards ID\n1 2 1\n2 1 1\n",
        "a\tpp\tb\tc\nd\n",
        "% sym dynamic\n1 2 +1 5\n1 2 -1 6\n",
        "A = [0 1; ... %\n1 0]\nGraph(r'A_')\n",
        "  [,1] [,2]\n[1,] 0 1\n[2,] 1 0\n",
        r#"[{"u": 0, "v": 1, "w": 0}, {"name": "a", "adj": ["a"]}]"#,
        r#"{"nodes": [{"name": "a"}, {}], "links": [{"source": 0, "target": 1}]}"#,
    ];
    let (mut random, signs) = (Random::new("damaged tables"), Vec::from_iter(",;\t \n\"'#%[]{}01é".chars()));
    let options = [
        flags("", ""),
        flags("2,to", ""),
        flags("1,3", "3!=0"),
        told(Format::Adjacency),
        ReadOptions { header_lines: Some(1), ..flags("", "") },
    ];
    let mut read = 0;
    for _ in 0..2000 {
        let mut text = Vec::from_iter(texts[random.below(texts.len())].chars());
        for _ in 0..1 + random.below(3) {
            let start = random.below(text.len() + 1);
            let end = text.len().min(start + [0, 1, 1, 9][random.below(4)]);
            text.splice(start..end, signs.get(random.below(signs.len() + 5)).copied());
        }
        for graph in read_bytes("file", String::from_iter(text), options[random.below(options.len())].clone())
        {
            read += usize::from(graph.is_ok());
            assert!(graph.err().is_none_or(|error| !error.to_string().contains(char::is_control)));
        }
    }
    assert!(read > 100, "{read} read");
}
