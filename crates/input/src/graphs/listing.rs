//! Nodes and edges as GraphML and GML list them: by identifiers, in any order.

use wintable_base::{Error, Result};
use wintable_graph::Graph;

use super::ReadOptions;
use super::builder::{Builder, too_many_vertices};
use crate::text::Document;

/// An offset in the document.
pub(super) type Place = Option<usize>;

#[derive(Default)]
pub(super) struct Listing {
    nodes: Vec<(Place, String)>,
    labels: Vec<String>,
    edges: Vec<(Place, [String; 2])>,
    /// The first fault. It waits here, so that the graph's end is found and the next graph can be read.
    fault: Option<(Place, Error)>,
}

impl Listing {
    pub(super) fn node(&mut self, place: Place, id: Option<String>, label: Option<String>) {
        match id {
            _ if self.nodes.len() == Graph::MAX_VERTICES => self.refuse(place, too_many_vertices()),
            None => self.refuse(place, Error::input("this node has no id")),
            Some(id) => {
                self.nodes.push((place, id));
                self.labels.extend(label);
            }
        }
    }

    pub(super) fn edge(&mut self, place: Place, source: Option<String>, target: Option<String>) {
        match source.zip(target) {
            Some(ends) => self.edges.push((place, ends.into())),
            None => self.refuse(place, Error::input("this edge lacks its source or its target")),
        }
    }

    pub(super) fn refuse(&mut self, place: Place, error: Error) {
        self.fault.get_or_insert((place, error));
    }

    pub(super) fn graph(self, document: &Document, options: &ReadOptions) -> Result<Graph> {
        if let Some((place, error)) = self.fault {
            document.focus(place);
            return Err(error);
        }
        let mut builder = Builder::exact(document, options);
        for (place, id) in &self.nodes {
            document.focus(*place);
            builder.declare(id)?;
        }
        for (place, [source, target]) in &self.edges {
            document.focus(*place);
            let (u, v) = (builder.declared(source)?, builder.declared(target)?);
            builder.link(u, v)?;
        }
        builder.relabel(self.labels);
        builder.finish()
    }
}
