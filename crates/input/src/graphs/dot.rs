//! Graphviz's DOT language. Attributes are passed over: a vertex's name is its identifier.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::builder::{Builder, VertexSet, insert, unite};
use super::{ReadOptions, directed};
use crate::text::Document;
use crate::text::literal::MAX_DEPTH;

#[derive(PartialEq)]
enum Token<'a> {
    /// Borrowed only if it is a bare word.
    Name(Cow<'a, str>),
    Keyword(&'static str),
    Mark(&'static str),
    End,
}
use Token::{End, Keyword, Mark, Name};

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const MAX_SUBGRAPHS: usize = 65_536;
const MARKS: [&str; 11] = ["--", "->", "{", "}", "[", "]", ";", ",", "=", ":", "+"];

/// The text after white space and comments.
fn skip_blank(mut text: &str) -> &str {
    loop {
        // A space outside ASCII is a letter to DOT.
        text = text.trim_ascii_start();
        let closer = match text.as_bytes() {
            [b'/', b'*', ..] => "*/",
            [b'/', b'/', ..] | [b'#', ..] | [b'`', b'`', b'`', ..] => "\n",
            _ => return text,
        };
        match text[1 + usize::from(closer == "*/")..].split_once(closer) {
            Some((_, after)) => text = after,
            None if closer == "\n" => return &text[text.len()..],
            None => return text,
        }
    }
}

fn take_token<'a>(rest: &mut &'a str) -> Result<Token<'a>> {
    let text = skip_blank(rest);
    let (token, length) = match text.chars().next() {
        None => (End, 0),
        Some('"') => quoted(text)?,
        Some('<') => html(text)?,
        Some(first) => match MARKS.into_iter().find(|mark| text.starts_with(mark)) {
            Some(mark) => (Mark(mark), mark.len()),
            None => word(text, usize::from(first == '-'))?,
        },
    };
    *rest = &text[length..];
    Ok(token)
}

fn word(text: &str, sign: usize) -> Result<(Token<'_>, usize)> {
    let outside = |c: char| c.is_ascii() && !(c.is_alphanumeric() || c == '_' || c == '.');
    let length = text[sign..].find(outside).map_or(text.len(), |length| sign + length);
    // `a - b` and `a-b` are slips, where `-1` is a name.
    if length == sign || text[length..].starts_with('-') && !text[length + 1..].starts_with(['-', '>']) {
        let line = text.lines().next().unwrap_or_default();
        refuse!("{} is not DOT: an edge is 'a -- b', and an unusual name stands in quotes", excerpt(line));
    }
    if text[..length].trim_matches('\u{a0}').len() < length {
        refuse!("DOT takes a no-break space for a part of a name: replace it, or put the name in quotes");
    }
    let keyword = KEYWORDS.into_iter().find(|keyword| text[..length].eq_ignore_ascii_case(keyword));
    Ok((keyword.map_or(Name(text[..length].into()), Keyword), length))
}

fn quoted(text: &str) -> Result<(Token<'_>, usize)> {
    let (mut name, mut chars) = (String::new(), text.char_indices().skip(1));
    while let Some((at, c)) = chars.next() {
        match c {
            '"' => return Ok((Name(name.into()), at + 1)),
            '\\' => match chars.next() {
                Some((_, '"')) => name.push('"'),
                Some((_, '\n')) | None => {}
                Some((_, c)) => name.extend(['\\', c]),
            },
            _ => name.push(c),
        }
    }
    refuse!("a quote is never closed")
}

fn html(text: &str) -> Result<(Token<'_>, usize)> {
    let mut depth = 0;
    for (at, bracket) in text.match_indices(['<', '>']) {
        depth += if bracket == "<" { 1 } else { -1 };
        if depth == 0 {
            return Ok((Name(text[1..at].to_owned().into()), at + 1));
        }
    }
    refuse!("a '<' is never closed")
}

/// Whether a text starts as a DOT file does.
pub(super) fn starts(mut text: &str) -> bool {
    let comment = text.starts_with("/*");
    let tokens = std::iter::from_fn(|| take_token(&mut text).ok()).take(4);
    let tokens: Vec<_> = tokens.skip_while(|token| *token == Keyword("strict")).collect();
    let opens = |rest: &[Token]| matches!(rest, [Mark("{"), ..] | [Name(_), Mark("{"), ..]);
    comment || matches!(&tokens[..], [Keyword("graph" | "digraph"), rest @ ..] if opens(rest))
}

/// The length of a text that takes as much memory as the document's named subgraphs may.
pub(super) fn weight_of_subgraphs(document: &Document) -> usize {
    let words = document.text().as_bytes().windows(8).filter(|word| word.eq_ignore_ascii_case(b"subgraph"));
    words.take(MAX_SUBGRAPHS).count() * size_of::<((usize, Cow<str>), Subgraph)>()
}

pub(super) fn next_graph<'a>(
    document: &'a Document,
    rest: &mut &'a str,
    options: &ReadOptions,
) -> Result<Option<Graph>> {
    let builder = Builder::exact(document, options);
    let mut parser =
        Parser { document, rest, token: End, builder, subgraphs: FxHashMap::default(), opened: 0 };
    parser.advance()?;
    while parser.eat(";")? {}
    if parser.token == End {
        return Ok(None);
    }
    *rest = after_graph(document, rest)?;
    parser.graph().map(Some)
}

/// The text after the brace that closes the first graph.
fn after_graph<'a>(document: &Document, mut text: &'a str) -> Result<&'a str> {
    let (start, mut depth) = (document.focused(), 0);
    loop {
        document.point(skip_blank(text));
        match take_token(&mut text)? {
            Mark("{") if depth == MAX_DEPTH => refuse!("subgraphs nest deeper than the limit of {MAX_DEPTH}"),
            Mark("{") => depth += 1,
            Mark("}") if depth <= 1 => break,
            Mark("}") => depth -= 1,
            End if depth > 0 => refuse!("the file is cut off: a '{{' is never closed"),
            End => break,
            _ => {}
        }
    }
    document.focus(start);
    Ok(text)
}

struct Parser<'a> {
    document: &'a Document,
    rest: &'a str,
    token: Token<'a>,
    builder: Builder<'a>,
    /// By the number of their parent and their name.
    subgraphs: FxHashMap<(usize, Cow<'a, str>), Subgraph>,
    /// The number of blocks so far.
    opened: usize,
}

#[derive(Clone, Copy)]
struct Subgraph {
    /// That of its first block.
    number: usize,
    /// The number of its last block.
    last_opened: usize,
    vertices: VertexSet,
}

impl<'a> Parser<'a> {
    /// Moves on, and returns the token that was the current one.
    fn advance(&mut self) -> Result<Token<'a>> {
        self.document.point(skip_blank(self.rest));
        Ok(std::mem::replace(&mut self.token, take_token(&mut self.rest)?))
    }

    fn eat(&mut self, mark: &'static str) -> Result<bool> {
        Ok(self.token == Mark(mark) && self.advance().map(|_| true)?)
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        match &self.token {
            Mark("->") => Err(directed()),
            Name(found) => refuse!("DOT needs {wanted} here, not {}", excerpt(found)),
            Keyword(found) | Mark(found) => refuse!("DOT needs {wanted} here, not '{found}'"),
            End => refuse!("the file is cut off: DOT needs {wanted} here"),
        }
    }

    fn name(&mut self) -> Result<Cow<'a, str>> {
        let mut name = Cow::Borrowed("");
        loop {
            let Name(piece) = &self.token else { return self.unexpected("a name") };
            name += piece.clone();
            self.advance()?;
            if !self.eat("+")? {
                return Ok(name);
            }
        }
    }

    fn graph(mut self) -> Result<Graph> {
        if self.token == Keyword("strict") {
            self.advance()?;
        }
        match self.token {
            Keyword("graph") => self.block(0, 0)?,
            Keyword("digraph") => return Err(directed()),
            _ => return self.unexpected("'graph {'"),
        };
        // Graphviz keeps both halves of an escaped backslash in the name, and draws one.
        let drawn = self.builder.names().map(|name| name.replace("\\\\", "\\")).collect();
        self.builder.relabel(drawn);
        self.builder.finish()
    }

    /// Reads `[KEYWORD [NAME]] { ... }` up to its last brace, and returns the vertices in it. A name that
    /// the parent has had before opens that subgraph again. `earlier` blocks stand before this statement.
    fn block(&mut self, parent: usize, earlier: usize) -> Result<VertexSet> {
        let mut key = None;
        if let Keyword(_) = self.token {
            self.advance()?;
            if let Name(_) = self.token {
                key = Some((parent, self.name()?));
            }
        }
        if !self.eat("{")? {
            return self.unexpected("'{'");
        }
        self.opened += 1;
        let new = Subgraph { number: self.opened, last_opened: 0, vertices: VertexSet::default() };
        let before = key.as_ref().and_then(|key| self.subgraphs.get(key)).copied().unwrap_or(new);
        let mut subgraph = Subgraph { last_opened: self.opened, ..before };
        while self.token != Mark("}") {
            if !self.eat(";")? {
                self.statement(&mut subgraph)?;
            }
        }
        if before.last_opened > earlier && before.vertices != subgraph.vertices {
            refuse!("a subgraph grows within one chain of edges: write a statement for each edge");
        }
        self.subgraphs.extend(key.map(|key| (key, subgraph)));
        if self.subgraphs.len() > MAX_SUBGRAPHS {
            refuse!("more named subgraphs than the limit of {MAX_SUBGRAPHS}");
        }
        Ok(subgraph.vertices)
    }

    fn statement(&mut self, parent: &mut Subgraph) -> Result<()> {
        if let Keyword("graph" | "node" | "edge") = self.token {
            self.advance()?;
            return if self.token == Mark("[") { self.attributes() } else { self.unexpected("'['") };
        }
        if matches!(self.token, Name(_)) && skip_blank(self.rest).starts_with('=') {
            self.advance()?;
            self.advance()?;
            return self.name().map(drop);
        }
        let (place, earlier, mut previous) = (self.document.focused(), self.opened, VertexSet::default());
        loop {
            let ends = self.ends(parent.number, earlier)?;
            let ahead = self.document.focused();
            self.document.focus(place);
            unite(&mut parent.vertices, &ends);
            self.builder.link_all(&previous, &ends)?;
            self.document.focus(ahead);
            previous = ends;
            if !self.eat("--")? {
                return self.attributes();
            }
        }
    }

    /// What stands at one side of `--`: a subgraph, or vertices with commas between them.
    fn ends(&mut self, parent: usize, earlier: usize) -> Result<VertexSet> {
        if matches!(self.token, Keyword("subgraph") | Mark("{")) {
            let inside = self.block(parent, earlier)?;
            self.advance()?;
            return Ok(inside);
        }
        let mut ends = VertexSet::default();
        loop {
            // Graphviz splits such a word into two vertices, which its writer hardly meant.
            if let Name(Cow::Borrowed(word)) = self.token
                && word.starts_with(|c: char| c.is_ascii_digit())
                && word.contains(char::is_alphabetic)
            {
                refuse!("DOT takes {} for a number and a name: put it in quotes", excerpt(word));
            }
            let name = self.name()?;
            insert(&mut ends, self.builder.vertex(&name)?);
            // A port, and its compass point.
            while self.eat(":")? {
                self.name()?;
            }
            if !self.eat(",")? {
                return Ok(ends);
            }
        }
    }

    fn attributes(&mut self) -> Result<()> {
        while self.eat("[")? {
            while !self.eat("]")? {
                match self.token {
                    Name(_) | Keyword(_) | Mark("=" | "," | ";" | "+") => self.advance()?,
                    _ => return self.unexpected("']'"),
                };
            }
        }
        Ok(())
    }
}
