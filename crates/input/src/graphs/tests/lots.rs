//! Lines that are put aside in lots give what they give when they are read one by one.

use std::io::{self, Cursor, Read};

use wintable_base::Random;
use wintable_base::feed::Piece;
use wintable_graph::graph6;

use super::*;

/// Gives a byte at a time, so that lines wait to be read only where the reader looks ahead for a closing quote.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// Each item with its `label`, and how many came in lots.
fn items_of(stream: impl Read + Send + 'static, options: &ReadOptions) -> (Vec<String>, usize) {
    let text = Text::new("file", stream, &Default::default()).unwrap();
    let (mut items, mut in_lots) = (Vec::new(), 0);
    for piece in read(text, options.clone()).unwrap().items.into_pieces() {
        match piece {
            Piece::One(item) => items.push(item),
            Piece::Lot(lot) => {
                let before = items.len();
                items.extend(lot.items);
                assert_eq!(items.len() - before, lot.count);
                in_lots += lot.count;
            }
        }
    }
    let show = |item: Result<(Graph, Option<crate::text::Record>)>| match item {
        Ok((graph, row)) => {
            let label =
                row.as_ref().and_then(|row| row.get("label")).filter(|_| options.rows_only_with.is_none());
            format!("{} {label:?}", graph.to_graph6())
        }
        Err(error) => format!("{error} {}", error.is_skippable()),
    };
    (items.into_iter().map(show).collect(), in_lots)
}

/// `line` makes a line of a number and a graph. Now and then an `odd` line stands in its place.
fn assert_alike(header: &str, line: impl Fn(usize, &str) -> String, odd: &[&str]) {
    let (mut random, mut text) = (Random::new(header), header.to_owned());
    for number in 0..12_000 {
        let n = 2 + random.below(12);
        let graph = Graph::from_edges(n, (1..n).map(|v| (random.below(v), v))).unwrap();
        let mut cell = String::new();
        [graph6::write_graph6, graph6::write_sparse6][random.below(2)](&graph, &mut cell);
        let is_odd = number > 50 && random.chance(0.02);
        text += &if is_odd { odd[random.below(odd.len())].to_owned() } else { line(number, &cell) };
        text += if random.chance(0.001) { "\r\n" } else { "\n" };
    }
    let bare = ReadOptions { rows_only_with: Some(&["code"]), ..ReadOptions::default() };
    for options in [ReadOptions::default(), ReadOptions { vertices: Some(5), ..bare.clone() }, bare] {
        let bytes = || Cursor::new(text.clone().into_bytes());
        let ((found, in_lots), (expected, few)) =
            (items_of(bytes(), &options), items_of(Trickle(bytes()), &options));
        assert!(in_lots > 10_000 && few < 600, "{in_lots} and {few} items came in lots");
        assert_eq!(found.len(), expected.len());
        found.iter().zip(&expected).for_each(|(found, expected)| assert_eq!(found, expected));
    }
}

#[test]
fn lines_of_graph6_and_sparse6() {
    let odd = [
        "",
        " ",
        "# Cs",
        "```",
        "```g",
        "Cs ",
        "\"Cs\",",
        "b'Cs'",
        "b''",
        ">>graph6<<",
        ">Z 5 graphs",
        ";",
        ";n",
        ":",
        "::",
        ":~?@?",
        "C",
        "Css",
        "Bx",
        "~",
        "~~",
        "&Cs",
        "\u{feff}Cs",
        "Cé",
        "|---|",
        "sep=;",
        "?",
    ];
    assert_alike("", |_, graph| graph.to_owned(), &odd);
}

#[test]
fn rows_of_a_table() {
    let odd = [
        "",
        "id,graph,label",
        "total,,5",
        "# 1,Cs,x",
        "---",
        ",,",
        "1",
        "1,Cs",
        "1,,x",
        "1,C,x",
        "1, Cs ,\tx ",
        "1,Cs,x,",
        "1,Cs,x,y",
        "1,\"Cs\",\"a,b\"",
        "1,Cs,\"two\n2 lines\"",
        "1,Cs,\"open",
        "1,Cs,é",
        "x,Cs,y",
        "1,:~?@?,x",
        "1,Cs,12\" nail",
    ];
    for separator in [",", "\t", ";"] {
        let odd = odd.map(|line| line.replace(',', separator));
        let line = |number: usize, graph: &str| [&number.to_string(), graph, "x"].join(separator);
        assert_alike(&"id,graph,label\n".replace(',', separator), line, &odd.each_ref().map(String::as_str));
    }
}
