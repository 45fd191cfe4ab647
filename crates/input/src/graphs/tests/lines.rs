//! graph6, sparse6, tables and encodings.

use wintable_graph::graph6::encode;

use super::*;
use crate::graphs::OutputFormat;

#[test]
fn the_examples_of_the_specification_are_read_and_written() {
    for (code, edges, format) in [
        ("DQc\n", "0-2 0-4 1-3 3-4", OutputFormat::Graph6),
        (":Fa@x^\n", "0-1 0-2 1-2 5-6 3 4", OutputFormat::Sparse6),
    ] {
        let (graph, mut written) =
            (read_bytes("file", code, ReadOptions::default()).remove(0).unwrap(), String::new());
        format.write(&graph, 0, &mut written);
        assert_eq!((describe(&graph), written), (edges.into(), code.into()));
    }
}

#[test]
fn graph6_and_sparse6_in_all_their_forms() {
    check(&[
        ("?\n@\n:?\n:@\n", " | 0 |  | 0"),
        (">>graph6<<A_\n>>graph6<<Bg\n", "0-1 | 0-1 1-2"),
        (">>sparse6<<\n:An\n", "0-1"),
        (">A geng -q 2\nA_\n>Z 1 graphs generated\n", "0-1"),
        ("b'>>graph6<<A_\\n'\n'C\\\\'\n", "0-1 | 0-2 0-3 1-2 2-3"),
        ("~??A_\n~~?????A_\n", "0-1 | 0-1"),
        ("\"A_\";;\n;;\n\"Bg\";;\n", "0-1 | 0-1 1-2"),
        // An increment that changes nothing, and one that removes the edge.
        (":An\n;\n;n\n", "0-1 | 0-1 | 0 1"),
        // The padding starts with a zero, or it would be a loop on the last vertex.
        (":CoJ\n", "0-2 1-2 3"),
        (":CoN\n", "!vertex 3 is joined to itself"),
        (":An~\n", "!cut off or damaged"),
        (":~?@E_GEA_w\n", "!cut off or damaged"),
        (";kQ_WR\n", "!needs a valid graph on the line before"),
        ("Cr?\n", "!too many characters"),
        ("A`\n", "!spare bits"),
        ("~~~~~~~~\n", "!more than the limit"),
        ("&AO\n", "!directed"),
        ("0,FMFAO\n1,GMFAO?\n", "!no header names it"),
    ]);
}

#[test]
fn an_increment_after_a_bad_line_is_not_applied_to_an_older_graph() {
    let graphs = read_bytes("file", ":An\n:A!\n;n\n:An\n", ReadOptions::default());
    let skippable: Vec<_> =
        graphs.iter().map(|graph| graph.as_ref().is_err_and(|e| e.is_skippable())).collect();
    assert_eq!(skippable, [false, true, true, false]);
}

#[test]
fn a_table_cell_is_sparse6_only_where_that_is_shorter_and_above_62_vertices() {
    let first_character = |graph: Graph| {
        let mut cell = String::new();
        encode(&graph, &mut cell);
        cell.chars().next().unwrap()
    };
    let complete = (0..63).flat_map(|u| (0..u).map(move |v| (u, v)));
    let graphs = [Graph::new(62), Graph::new(63), Graph::from_edges(63, complete)];
    assert_eq!(graphs.map(|graph| first_character(graph.unwrap())), ['}', ':', '~']);
}

#[test]
fn tables_are_read_by_their_graph_column() {
    check(&[
        ("ID;Graph;Winner\n0;A_;P2\nID;Graph;Winner\n1;\"Bg\";P2\n", "0-1 | 0-1 1-2"),
        ("My graph table\n\nname\tgraph6\nx\tA_\n", "0-1"),
        ("graph\nA_\n", "0-1"),
        ("id,graph\n", ""),
        ("name,graph\n#1,A_\n# a note, in words\n%2,Bg\nTotal,\n", "0-1 | 0-1 1-2"),
        ("#,graph\n#1,A_\n", "0-1"),
        ("\tgraph\tn\n0\tA_\t2\n", "0-1"),
        ("id,graph\n#1,C\n", "!line 2: too few characters"),
        ("id,graph,note\n0,A_,\"two\nlines\"\n1,Bg,\n", "0-1 | 0-1 1-2"),
        ("id,graph,winner\n0,A_\n", "!line 2: the row is cut off"),
        ("id,graph\n0,C\n", "!line 2: too few characters"),
        ("id,graph\n0,\n", "!graph is empty"),
        ("My graph\n0 1\n", "0-1"),
    ]);
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_names() {
    let text = "from,to\nNîmes,Œuf\nNîmes,Évry\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let files: [Vec<u8>; 8] = [
        marked.clone().into(),
        text.replace('\n', "\r").into(),
        text.replacen('î', "i\u{302}", 1).into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        b"from,to\nN\xeemes,\x8cuf\nN\xeemes,\xc9vry".into(),
    ];
    for bytes in files {
        let graph = read_bytes("file", bytes.clone(), ReadOptions::default()).remove(0).unwrap();
        assert_eq!(describe(&graph), "Nîmes-Œuf Nîmes-Évry", "{bytes:?}");
    }
}

#[test]
fn what_is_no_text_is_named() {
    check(&[("PK\x03\x04...", "!save the sheet as CSV"), ("\x7fELF\0\0\0", "!not a text file")]);
}

#[test]
fn endless_input_is_refused_at_the_limit() {
    struct Repeat(&'static [u8]);
    impl std::io::Read for Repeat {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let chunks = buffer.chunks_exact_mut(self.0.len());
            Ok(chunks.map(|chunk| chunk.copy_from_slice(self.0)).count() * self.0.len())
        }
    }
    for (unit, words) in [(&b"~~~~"[..], "the line is longer"), (b"0 1\n", "the text is longer")] {
        let graphs =
            read(Text::new("pipe", Repeat(unit), &Default::default()).unwrap(), ReadOptions::default());
        let error = graphs.and_then(|graphs| graphs.without_rows().next().unwrap()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn reading_goes_on_after_a_line_that_is_too_long() {
    let text = format!("A_\n{}\nBg\n", "~".repeat(Text::MAX_LINE + 100_000));
    let expected = "0-1 | !file, line 2: the line is longer than the limit of 16 MiB | 0-1 1-2";
    assert_eq!(outcome("file", &text, ReadOptions::default()), expected);
}
