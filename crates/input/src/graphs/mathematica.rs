//! Mathematica: `{1 <-> 2, UndirectedEdge[2, 3]}`, also inside `Graph[...]` after a list of vertices.

use wintable_base::{Error, Result, excerpt, refuse};
use wintable_graph::Graph;

use super::builder::Builder;
use super::{ReadOptions, directed};
use crate::text::Document;

/// The last two of each are the characters that a notebook shows.
const LINKS: [&str; 5] = ["<->", "\\[UndirectedEdge]", "\\[TwoWayRule]", "\u{f3d4}", "\u{f120}"];
const ARROWS: [&str; 5] = ["->", "\\[DirectedEdge]", "\\[Rule]", "\u{f3d5}", "\u{f522}"];

/// Takes a word, a string with its quotes, or a mark off the text. Empty at the end.
fn take_token<'a>(rest: &mut &'a str) -> &'a str {
    let mut text = rest.trim_start();
    while let Some((_, end)) =
        [("(*", "*)"), ("#", "\n"), ("```", "\n")].iter().find(|(start, _)| text.starts_with(start))
    {
        text = text[text.find(end).map_or(text.len(), |at| at + end.len())..].trim_start();
    }
    let first = text.chars().next().map_or(0, char::len_utf8);
    let word = |from| {
        text[from..].find(|c: char| !(c.is_alphanumeric() || c == '.')).map_or(text.len(), |at| from + at)
    };
    let length = match LINKS.iter().chain(&ARROWS).find(|mark| text.starts_with(*mark)) {
        Some(mark) => mark.len(),
        None if text.starts_with('"') => text[1..].find('"').map_or(1, |at| at + 2),
        None => word(usize::from(text.starts_with('-'))).max(first),
    };
    *rest = &text[length..];
    &text[..length]
}

/// The text after `name =`, or after a notebook's `Out[3]=`.
fn without_assignment(text: &str) -> &str {
    let mut rest = text;
    let length = if take_token(&mut rest) == "Out" { 4 } else { 1 };
    if (0..length).map(|_| take_token(&mut rest)).last() == Some("=") { rest } else { text }
}

/// Whether a text starts with a graph, or with a list whose first member is an edge.
pub(super) fn starts(mut text: &str) -> bool {
    text = without_assignment(text);
    match [(); 3].map(|()| take_token(&mut text)) {
        ["Graph", "[", "{"] | ["{", "Graph", "["] => true,
        ["UndirectedEdge" | "DirectedEdge", "[", ..] | ["{", "UndirectedEdge" | "DirectedEdge", "["] => true,
        ["{", _, mark] => LINKS.contains(&mark) || ARROWS.contains(&mark),
        [_, mark, ..] => LINKS[1..].contains(&mark),
    }
}

pub(super) fn next_graph<'a>(
    document: &'a Document,
    rest: &mut &'a str,
    options: &ReadOptions,
) -> Result<Option<Graph>> {
    let mut parser =
        Parser { document, rest, builder: Builder::exact(document, options), has_vertices: false };
    while parser.eat(";") {}
    parser.rest = without_assignment(parser.rest);
    match parser.peek() {
        ["", _] => return Ok(None),
        ["Graph", "["] => parser.graph()?,
        ["{", _] => parser.list(Parser::edge)?,
        // A file that Export wrote has an edge a line.
        _ => {
            while parser.peek() != [""] {
                parser.edge()?;
                parser.eat(",");
            }
        }
    }
    *rest = parser.rest;
    parser.builder.finish().map(Some)
}

/// The graph of a text that holds one.
pub(super) fn only_graph(document: &Document, options: &ReadOptions) -> Result<Graph> {
    let mut rest = document.text();
    match (next_graph(document, &mut rest, options)?, next_graph(document, &mut rest, options)?) {
        (Some(graph), None) => Ok(graph),
        _ => refuse!("there must be one graph here, and nothing after it"),
    }
}

struct Parser<'a> {
    document: &'a Document,
    rest: &'a str,
    builder: Builder<'a>,
    has_vertices: bool,
}

impl<'a> Parser<'a> {
    fn peek<const N: usize>(&self) -> [&'a str; N] {
        let mut rest = self.rest;
        [(); N].map(|()| take_token(&mut rest))
    }

    fn take(&mut self) -> &'a str {
        let token = take_token(&mut self.rest);
        self.document.point(token);
        token
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.peek() == [mark] && self.take() == mark
    }

    fn expect(&mut self, marks: &[&str]) -> Result<()> {
        match self.take() {
            token if marks.contains(&token) => Ok(()),
            token => Err(unexpected(token, &format!("'{}'", marks[0]))),
        }
    }

    fn name(&mut self) -> Result<&'a str> {
        match self.take() {
            "DirectedEdge" => Err(directed()),
            token if self.peek() == ["["] || token == "Null" => {
                refuse!("{} is code, which is not run: print the EdgeList, or export GraphML", excerpt(token))
            }
            token if token.len() > 1 && token.starts_with('"') => Ok(token.trim_matches('"')),
            token if token.ends_with(char::is_alphanumeric) => Ok(token),
            token => Err(unexpected(token, "a vertex")),
        }
    }

    fn list(&mut self, member: fn(&mut Self) -> Result<()>) -> Result<()> {
        self.expect(&["{"])?;
        while !self.eat("}") {
            member(self)?;
            if self.peek() != ["}"] {
                self.expect(&[","])?;
            }
        }
        Ok(())
    }

    fn vertex(&mut self) -> Result<()> {
        self.name().and_then(|name| self.builder.declare(name)).map(drop)
    }

    fn edge(&mut self) -> Result<()> {
        let is_call = self.eat("UndirectedEdge") || self.eat("TwoWayRule");
        if is_call {
            self.expect(&["["])?;
        }
        // `Graph` takes a pair for an edge too.
        let closer = if is_call { Some("]") } else { self.eat("{").then_some("}") };
        let first = self.name()?;
        self.expect(if closer.is_some() { &[","] } else { &LINKS })?;
        let second = self.name()?;
        closer.map_or(Ok(()), |closer| self.expect(&[closer]))?;
        if self.has_vertices {
            self.builder.declared(first)?;
            self.builder.declared(second)?;
        }
        self.builder.edge(first, second)
    }

    fn graph(&mut self) -> Result<()> {
        self.expect(&["Graph"])?;
        self.expect(&["["])?;
        self.has_vertices = matches!(self.peek(), ["{", _, "," | "}"]);
        if self.has_vertices {
            self.list(Self::vertex)?;
            self.expect(&[","])?;
        }
        self.list(Self::edge)?;
        // The options say how to draw it, but for one.
        let mut depth = 1usize;
        while depth > 0 {
            match self.take() {
                "[" => depth += 1,
                "]" => depth -= 1,
                "" => return Err(unexpected("", "']'")),
                "DirectedEdges" if self.peek::<2>()[1] == "True" => return Err(directed()),
                _ => {}
            }
        }
        Ok(())
    }
}

fn unexpected(token: &str, wanted: &str) -> Error {
    match token {
        "" => Error::input(format!("the text is cut off: Mathematica needs {wanted} here")),
        _ if ARROWS.contains(&token) => directed(),
        _ => Error::input(format!("Mathematica needs {wanted} here, not {}", excerpt(token))),
    }
}
