//! Graphs as Python or JSON values: a dictionary of neighbours, node-link data, or a list of lists.

mod other_languages;
mod records;

use std::borrow::Cow;

pub(super) use records::is_row;
use records::{EDGES, NODES, SOURCE, fields, is_vertex_record, neighbours};
use wintable_base::{Result, excerpt, refuse};
use wintable_graph::{Graph, graph6};

use super::builder::{Builder, number};
use super::edge_table::Header;
use super::matrix::{self, MatrixRow};
use super::{Format, ReadOptions, check_vertex_count, directed};
use crate::text::literal::Literal;
use crate::text::{Document, Record, content};

/// Makes a document that starts with a list of graphs a document of those graphs.
pub(super) fn unpack(mut document: Document) -> Document {
    if let Some(text) = other_languages::as_python(document.text()) {
        return document.respelt(text);
    }
    let is_graph = |item: Literal| match item.scalar() {
        Some(code) => graph6::decode(&code).is_ok(),
        None => item.is_dictionary() && !is_row(fields(item)),
    };
    let list = Literal::statement(&document, &mut document.text()).ok().flatten();
    let list = list.filter(|list| list.source().starts_with('[') && !list.is_dictionary());
    if let Some(list) = list.filter(|list| list.items().next().is_some() && list.items().all(is_graph)) {
        let (start, length) = (document.offset(list.source()), list.source().len());
        document.erase(start);
        document.erase(start + length - 1);
    }
    document
}

pub(super) fn next_graph<'a>(
    document: &'a Document,
    rest: &mut &'a str,
    options: &ReadOptions,
) -> Result<Option<Graph>> {
    let mut after = *rest;
    let Some(value) = Literal::statement(document, &mut after)? else { return Ok(None) };
    let (reader, inner) = (Reader { document, options }, value.unwrapped());
    // Rows or edges that were printed one by one have no list around them.
    let is_flat = |list: Literal| list.items().next().is_some_and(|item| !item.is_container());
    // Alone, `{"Ada": "Bob", "Eve": "Tom"}` is more likely a slip in a dictionary than an edge.
    let has_company =
        || inner.get(SOURCE).is_some() || is_vertex_record(inner) || content(after).next().is_some();
    let loose = (is_flat(inner) && !inner.is_dictionary()) || is_row(inner) && has_company();
    if loose && !is_assigned(document, value) {
        let mut after = *rest;
        let all = Literal::statements(document, &mut after)?;
        *rest = &rest[rest.len() - after.len()..];
        return reader.lists(all.map(Literal::unwrapped)).map(Some);
    }
    *rest = after;
    document.point(value.source());
    reader.graph(value).map(Some)
}

/// The graph of a text that holds one value.
pub(super) fn only_graph(document: &Document, options: &ReadOptions) -> Result<Graph> {
    let mut rest = document.text();
    let graph = next_graph(document, &mut rest, options)?;
    match (graph, Literal::statement(document, &mut rest)?) {
        (Some(graph), None) => Ok(graph),
        _ => refuse!("there must be one graph here, and nothing after it"),
    }
}

/// The object with which a text starts, as a table's row, unless all its keys are vertices.
pub(super) fn record(document: &Document, mut text: &str) -> Option<Record> {
    let object = Literal::statement(document, &mut text).ok()??;
    let is_row = object.get(&["graph6", "graph"]).is_some_and(|code| !code.is_container());
    (is_row || object.get(EDGES).is_some())
        .then(|| Record::of_object(object, document.name(), document.line_of(object.source())))
}

fn is_assigned(document: &Document, value: Literal) -> bool {
    document.text()[..document.offset(value.source())].trim_end().ends_with('=')
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    document: &'a Document,
    options: &'a ReadOptions,
}

impl<'a> Reader<'a> {
    fn builder(self) -> Builder<'a> {
        Builder::new(self.document, self.options)
    }

    /// A string, a number, or a tuple of those, as networkx names the vertices of a grid.
    fn name(self, value: Literal<'a>) -> Result<Cow<'a, str>> {
        self.document.point(value.source());
        let parts = || value.items().take(100).map(Literal::scalar).collect::<Option<Vec<_>>>();
        let tuple = || parts().filter(|parts| parts.len() > 1 && !value.is_dictionary());
        match value.scalar().or_else(|| Some(format!("({})", tuple()?.join(", ")).into())) {
            Some(name) if !matches!(value.source(), "None" | "null" | "nan" | "NaN") => Ok(name),
            _ => refuse!("{} is no name of a vertex", excerpt(value.source())),
        }
    }

    fn graph(self, whole: Literal<'a>) -> Result<Graph> {
        let outer = whole.unwrapped();
        let inner = outer.items().nth(1).is_none().then(|| outer.get(&["graph"])).flatten();
        let inner = inner.filter(|inner| inner.is_dictionary());
        let value = inner.unwrap_or(outer);
        if let Some(code) = value.scalar().filter(|_| value.is_string()) {
            self.options.require_no_columns()?;
            return check_vertex_count(graph6::decode(&code)?, self.options);
        } else if !value.is_container() {
            refuse!("{} is no graph: keep only the dictionary or the list of edges", excerpt(value.source()));
        } else if !value.is_dictionary() {
            return self.lists(value.items());
        }
        if self.options.names_columns()
            && !value.get(EDGES).or(value.get(&["elements"])).is_some_and(Literal::is_container)
        {
            self.options.require_no_columns()?;
        }
        let has_records = |keys| value.get(keys).is_some_and(|list| list.items().all(Literal::is_container));
        // Graphology, behind Gephi Lite, keeps the flag among its options.
        let flag = value.get(&["directed"]).or_else(|| value.get(&["options"])?.get(&["type"]));
        if let Some(flag) =
            flag.filter(|flag| matches!(flag.source(), "true" | "True" | "1" | "\"directed\""))
        {
            self.document.point(flag.source());
            Err(directed())
        } else if let Some(code) = value.get(&["graph6", "graph"]).and_then(Literal::scalar)
            && !has_records(EDGES)
        {
            check_vertex_count(graph6::decode(&code)?, self.options)
        } else if let Some(elements) = value.get(&["elements"]).filter(|inner| inner.get(NODES).is_some()) {
            self.node_link(elements)
        } else if has_records(EDGES) || (has_records(NODES) && has_records(&["adjacency"])) {
            self.node_link(value)
        } else if let Some(nodes) = value.get(NODES).filter(|nodes| nodes.items().any(is_vertex_record)) {
            self.vertex_records(nodes.items())
        } else {
            // Sage's and networkx's `Graph({...})` say by their name that each edge goes both ways.
            self.dictionary(value, whole.function().is_some_and(|function| function == "graph"))
        }
    }

    /// `{0: [1, 2], 1: [0], 2: [0]}`, with the neighbours in a list, a set or a dictionary.
    fn dictionary(self, value: Literal<'a>, one_way: bool) -> Result<Graph> {
        let mut builder = self.builder();
        let entries = || {
            value
                .entries()
                .filter_map(|(key, list)| Some((key?, neighbours(list).unwrap_or(list.unwrapped()))))
        };
        for (key, list) in entries() {
            let name = self.name(key)?;
            if !list.is_container() {
                refuse!(
                    "the neighbours of {} must be a list, not {}",
                    excerpt(&name),
                    excerpt(list.source())
                );
            }
            builder.declare(&name)?;
        }
        for (key, list) in entries() {
            let u = builder.vertex(&self.name(key)?)?;
            for (key, item) in list.entries() {
                let v = builder.vertex(&self.name(key.unwrap_or(item))?)?;
                builder.link(u, v)?;
            }
        }
        if !one_way {
            builder.require_symmetry("")?;
        }
        builder.finish()
    }

    /// A list of lists is a matrix, edges, or the neighbours of vertex 0, 1, 2 and so on.
    fn lists(self, rows: impl Iterator<Item = Literal<'a>> + Clone) -> Result<Graph> {
        let start = self.document.focused();
        let as_edges = || {
            let mut builder = self.builder();
            if self.options.names_columns() || rows.clone().all(Literal::is_dictionary) {
                self.add_table(&mut builder, rows.clone())?;
            } else {
                self.table(&Header::default(), rows.clone()).require_only_edges([0, 1])?;
                self.add_edges(&mut builder, rows.clone(), false)?;
            }
            builder.finish()
        };
        let as_adjacency = || {
            self.by_index(rows.clone(), 0).or_else(|error| {
                let place = self.document.focused();
                self.by_index(rows.clone(), 1).map_err(|_| (self.document.focus(place), error).1)
            })
        };
        match self.options.format {
            _ if rows.clone().any(is_vertex_record) => return self.vertex_records(rows),
            _ if self.options.names_columns() => return as_edges(),
            Some(Format::Edges) => return as_edges(),
            Some(Format::Adjacency) => return as_adjacency(),
            Some(Format::Matrix) => return self.matrix(rows),
            _ => {}
        }
        let scalars = |test: fn(&str) -> bool| {
            rows.clone().flat_map(Literal::items).all(|cell| cell.scalar().is_some_and(|cell| test(&cell)))
        };
        let is_pair = |row: Literal| row.is_dictionary() || (2..=3).contains(&row.items().take(4).count());
        let (count, pairs) = (rows.clone().count(), rows.clone().all(is_pair));
        let square = count > 0 && rows.clone().all(|row| row.items().count() == count);
        let triples = rows.clone().any(|row| row.items().nth(2).is_some());
        let is_edge_index = count == 2
            && triples
            && rows.clone().all(|row| row.source().starts_with('['))
            && rows.clone().map(|row| row.items().count()).reduce(usize::abs_diff) == Some(0)
            && scalars(|cell| number(cell).is_some());
        if is_edge_index {
            refuse!(
                "these two lists can be the edges' first and second ends, as in PyTorch's edge_index: \
                 transpose them, or pass --input-format edges if they are two weighted edges"
            );
        } else if triples && count > 1 && scalars(matrix::is_binary) || square && count > 3 {
            return self.matrix(rows);
        } else if square && let Ok(graph) = self.matrix(rows.clone()) {
            return Ok(graph);
        } else if !rows.clone().all(Literal::is_container)
            || rows.clone().any(|row| !row.source().starts_with('[')) && pairs
        {
            return as_edges();
        } else if !pairs {
            return as_adjacency();
        }
        // Lists of three that fit as neighbours are more likely a slip in those than weighted edges.
        let fits = |(u, row): (usize, Literal)| {
            row.items().all(|item| number(item.source()).is_some_and(|v| v != u as i64 && v < count as i64))
        };
        let suspect =
            rows.clone().any(|row| row.items().nth(2).is_some()) && rows.clone().enumerate().all(fits);
        match (as_adjacency(), as_edges()) {
            (Ok(graph), Err(_)) => Ok(graph),
            (Ok(graph), Ok(other)) if graph == other => Ok(graph),
            (Ok(graph), _) if suspect => Ok(graph),
            (Err(_), edges) if !suspect => edges,
            _ => {
                self.document.focus(start);
                refuse!(
                    "these lists can be edges (pass --input-format edges), \
                     or each vertex's neighbours (pass --input-format adjacency)"
                )
            }
        }
    }

    fn matrix(self, rows: impl Iterator<Item = Literal<'a>> + Clone) -> Result<Graph> {
        let names = matrix::numbered(rows.clone().next().map_or(0, |row| row.items().count()));
        let cell = |item: Literal<'a>| item.scalar().unwrap_or(item.source().into());
        let row = |row: Literal<'a>| {
            Ok(MatrixRow {
                source: row.source(),
                cells: row.items().take(names.len() + 1).map(cell).collect(),
            })
        };
        matrix::read(self.document, &names, rows.map(row), self.options)
    }

    fn by_index(self, rows: impl Iterator<Item = Literal<'a>> + Clone, first: usize) -> Result<Graph> {
        let mut builder = self.builder();
        for (u, row) in rows.clone().enumerate() {
            self.document.point(row.source());
            if !row.is_container() || row.is_dictionary() {
                refuse!("{} is no list of neighbours", excerpt(row.source()));
            }
            builder.declare_numbers(first + u, 1)?;
        }
        for (u, row) in rows.enumerate() {
            for item in row.items() {
                let v = builder.declared(&self.name(item)?)?;
                builder.link(u, v)?;
            }
        }
        builder.require_symmetry("")?;
        builder.finish()
    }
}
