//! The user's names for vertices, which a table's moves are told in and its graph6 lacks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use wintable_graph::Graph;
use wintable_store::Manifest;

/// The names in the first graphs of a table, kept in its manifest's `notes` for drawing its games.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct VertexNames {
    /// The first `id` whose names did not fit, if there is one. Nothing is known from there on.
    cut_at: Option<u64>,
    /// By `id`. A graph whose vertices are just numbered from 0 has no entry.
    graphs: BTreeMap<u64, Vec<String>>,
    #[serde(skip)]
    bytes: usize,
}

impl VertexNames {
    /// Games on larger graphs are too long to draw.
    pub(crate) const MOST_VERTICES: usize = 32;
    const MOST_BYTES: usize = 256 << 10;
    const KEY: &str = "vertex_names";

    /// Takes the graphs in the order of their ids.
    pub fn add(&mut self, id: u64, graph: &Graph) {
        let is_wanted = self.cut_at.is_none() && graph.vertex_count() <= Self::MOST_VERTICES;
        let Some(names) = graph.names().filter(|_| is_wanted) else { return };
        self.bytes += graph.heap_bytes();
        if self.bytes > Self::MOST_BYTES {
            self.cut_at = Some(id);
        } else {
            self.graphs.insert(id, names.to_vec());
        }
    }

    pub fn to_notes(&self) -> Json {
        json!({ Self::KEY: self })
    }

    pub(crate) fn in_notes_of(manifest: &Manifest) -> Option<Self> {
        Self::deserialize(manifest.notes.as_ref()?.get(Self::KEY)?).ok()
    }

    /// The graph of this `id` with its names, if they are known.
    pub(crate) fn restore(&self, id: u64, graph: &Graph) -> Option<Graph> {
        match self.graphs.get(&id) {
            _ if self.cut_at.is_some_and(|cut| id >= cut) => None,
            Some(names) => {
                (names.len() == graph.vertex_count()).then(|| graph.clone().with_names(names.clone()))
            }
            None => Some(graph.clone()),
        }
    }
}
