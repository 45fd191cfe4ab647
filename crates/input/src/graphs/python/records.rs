//! Values that list a graph's vertices or edges one by one: node-link data, and lists of records.

use rustc_hash::FxHashSet;
use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::Reader;
use crate::graphs::ReadOptions;
use crate::graphs::builder::Builder;
use crate::graphs::edge_table::{EdgeTable, Header, headings};
use crate::graphs::matrix::MatrixRow;
use crate::text::literal::{Entry, Literal};
use crate::text::record::keys;

pub(super) const NODES: &[&str] = &["nodes", "vertices"];
pub(super) const EDGES: &[&str] = &["edges", "links"];
const ID: &[&str] = &["id", "key", "name", "label"];
pub(super) const SOURCE: &[&str] = &["source", "from", "src", "u"];
const TARGET: &[&str] = &["target", "to", "dst", "v"];
/// The most columns of a list of edges that are looked at.
const MOST_KEYS: usize = 64;

/// Whether a dictionary is one edge or one vertex of a graph, and no whole graph.
pub(in crate::graphs) fn is_row(value: Literal) -> bool {
    let has_ends = [SOURCE, TARGET].iter().all(|keys| value.get(keys).is_some_and(|end| !end.is_container()));
    let is_flat = || {
        let is_cell =
            |(key, item): Entry| key.is_some_and(Literal::is_string) && !item.unwrapped().is_container();
        value.items().nth(1).is_some() && value.entries().all(is_cell)
    };
    has_ends || value.get(&["graph6", "graph"]).is_none() && (is_flat() || is_vertex_record(value))
}

pub(super) fn neighbours(record: Literal) -> Option<Literal> {
    record.get(&headings::neighbour_keys()).filter(|list| list.is_container())
}

/// `{"name": "Ada", "neighbors": ["Bob"]}`. A whole graph with such a key has lists in the list.
pub(super) fn is_vertex_record(value: Literal) -> bool {
    neighbours(value).is_some_and(|list| list.items().all(|item| !item.is_container()))
        && value.items().any(|item| !item.is_container())
}

/// Cytoscape keeps the fields of a node or an edge one level down.
pub(super) fn fields(record: Literal) -> Literal {
    record.get(&["data"]).filter(|data| data.get(&["id", "source"]).is_some()).unwrap_or(record)
}

impl<'a> Reader<'a> {
    pub(super) fn node_link(self, value: Literal<'a>) -> Result<Graph> {
        let mut builder = self.builder();
        let nodes = value.get(NODES);
        let id = |node: Literal<'a>| self.name(fields(node).get(ID).unwrap_or(node));
        let count = nodes.filter(|nodes| !nodes.is_container());
        let count = count
            .or_else(|| value.get(&["n", "order", "num_nodes", "num_vertices"]).filter(|_| nodes.is_none()));
        let names = || {
            nodes
                .into_iter()
                .flat_map(Literal::entries)
                .map(|(key, node)| id(key.unwrap_or(node.unwrapped())))
        };
        // D3's links may count the nodes by their place, whatever these are called.
        let ends = || {
            value
                .get(EDGES)
                .into_iter()
                .flat_map(Literal::items)
                .flat_map(|edge| [edge.get(SOURCE), edge.get(TARGET)])
        };
        let known: FxHashSet<_> = names().take(Graph::MAX_VERTICES + 1).flatten().collect();
        let length = names().take(Graph::MAX_VERTICES + 1).count();
        let by_place = ends().flatten().any(|end| !known.contains(end.source()))
            && ends().all(|end| end.is_some_and(|end| end.source().parse().is_ok_and(|v: usize| v < length)));
        if by_place {
            builder.declare_numbers(0, length)?;
        } else {
            names().try_for_each(|name| builder.declare(&name?).map(drop))?;
        }
        if let Some(count) = count {
            self.document.point(count.source());
            let Ok(count) = count.source().parse() else {
                refuse!("{} is no count", excerpt(count.source()))
            };
            builder =
                Builder::new(self.document, &ReadOptions { vertices: Some(count), ..self.options.clone() });
        }
        let listed = nodes.is_some() && count.is_none();
        if let Some(edges) = value.get(EDGES) {
            if !edges.is_container() {
                refuse!("the edges must be a list, not {}", excerpt(edges.source()));
            }
            if self.options.names_columns() {
                self.add_table(&mut builder, edges.items())?;
                if listed {
                    builder.require_entries()?;
                }
            } else {
                self.add_edges(&mut builder, edges.items(), listed)?;
            }
            if by_place {
                self.document.focus(None);
                self.document.remark("the links name no node, so they are taken to count the nodes from 0");
                builder.relabel(names().flatten().map(String::from).collect());
            }
        } else if let Some(lists) = value.get(&["adjacency"]) {
            for (u, list) in lists.items().enumerate() {
                if u >= builder.len() {
                    refuse!("there are more lists of neighbours than nodes");
                }
                for item in list.items() {
                    let v = builder.declared(&id(item)?)?;
                    builder.link(u, v)?;
                }
            }
            builder.require_symmetry("")?;
        }
        builder.finish()
    }

    /// A record for each vertex. The neighbours call it by the key that has the first of their names.
    pub(super) fn vertex_records(self, records: impl Iterator<Item = Literal<'a>> + Clone) -> Result<Graph> {
        self.options.require_no_columns()?;
        let first = records.clone().find_map(|record| neighbours(record)?.items().next()?.scalar());
        let own_key = records
            .clone()
            .flat_map(Literal::entries)
            .find(|(_, item)| first.is_some() && item.scalar() == first);
        let own_key = own_key.and_then(|(key, _)| key?.scalar());
        let keys: Vec<_> = ID
            .iter()
            .copied()
            .filter(|key| {
                records.clone().any(|record| {
                    record.get(&[key]).is_some_and(|id| first.is_none() || id.scalar() == first)
                })
            })
            .chain(own_key.as_deref())
            .chain(ID.iter().copied())
            .collect();
        let name = |record: Literal<'a>| self.name(record.get(&keys).unwrap_or(record));
        let mut builder = self.builder();
        records.clone().try_for_each(|record| builder.declare(&name(record)?).map(drop))?;
        for record in records {
            let u = builder.vertex(&name(record)?)?;
            for item in neighbours(record).into_iter().flat_map(Literal::items) {
                let v = builder.declared(&self.name(item)?)?;
                builder.link(u, v)?;
            }
        }
        builder.require_symmetry("")?;
        builder.finish()
    }

    /// Lists, or records under the keys of the first, as the rows of a table.
    pub(super) fn table<'t>(
        self,
        header: &'t Header,
        edges: impl Iterator<Item = Literal<'a>> + Clone + 't,
    ) -> EdgeTable<'t, impl Iterator<Item = MatrixRow<'t>> + Clone>
    where
        'a: 't,
    {
        let cell =
            move |item: Option<Literal<'a>>| item.and_then(|item| self.name(item).ok()).unwrap_or_default();
        let row = move |edge: Literal<'a>| {
            let cells = match edge.is_dictionary() {
                true => header.cells.iter().map(|key| cell(fields(edge).get(&[key]))).collect(),
                false => edge.items().take(MOST_KEYS).map(Some).map(cell).collect(),
            };
            self.document.point(edge.source());
            MatrixRow { source: edge.source(), cells }
        };
        EdgeTable { document: self.document, header, rows: edges.map(row) }
    }

    pub(super) fn add_table(
        self,
        builder: &mut Builder,
        edges: impl Iterator<Item = Literal<'a>> + Clone,
    ) -> Result<()> {
        let mut header = Header::default();
        for record in edges.clone().filter(|edge| edge.is_dictionary()) {
            header.place.get_or_insert(self.document.offset(record.source()));
            for key in keys(fields(record)) {
                if header.cells.len() < MOST_KEYS && header.position(&key).is_none() {
                    header.cells.push(key);
                }
            }
        }
        let table = self.table(&header, edges);
        table.read(table.ends(self.options)?, self.options, builder).map(drop)
    }

    /// Each edge is a pair, perhaps with a weight or attributes after it, or has a source and a target.
    pub(super) fn add_edges(
        self,
        builder: &mut Builder,
        edges: impl Iterator<Item = Literal<'a>>,
        declared: bool,
    ) -> Result<()> {
        for edge in edges {
            self.document.point(edge.source());
            let ends = match edge.is_dictionary() {
                true => Some(fields(edge)).and_then(|fields| fields.get(SOURCE).zip(fields.get(TARGET))),
                false => {
                    edge.items().next().zip(edge.items().nth(1)).filter(|_| edge.items().nth(3).is_none())
                }
            };
            let Some((first, second)) = ends else {
                refuse!("{} is no edge: write a pair, or a source and a target", excerpt(edge.source()));
            };
            // Once D3 has drawn a graph, its links hold the nodes themselves.
            let mut end = |end: Literal<'a>| {
                let name = self.name(end.get(ID).unwrap_or(end))?;
                if declared { builder.declared(&name) } else { builder.vertex(&name) }
            };
            let (u, v) = (end(first)?, end(second)?);
            builder.link(u, v)?;
        }
        Ok(())
    }
}
