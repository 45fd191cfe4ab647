//! The flags that bring the user's own graphs.

use std::path::PathBuf;

use crate::error::Result;
use crate::graph::formats::{self, Graphs};
use crate::text::Text;

/// Graphs from files, or typed in place.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct GraphInput {
    /// Read graphs from FILE, gzipped or not; `-` is standard input. May be repeated
    #[arg(long, global = true, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// One graph in graph6 or sparse6, such as 'Cr'
    #[arg(long, global = true, value_name = "TEXT", conflicts_with = "input")]
    graph6: Option<String>,
}

impl GraphInput {
    /// Whether any of these flags was given.
    pub(crate) fn is_given(&self) -> bool {
        !self.input.is_empty() || self.graph6.is_some()
    }

    /// The files that will be read; `-` is standard input.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.input.clone()
    }

    /// The graphs, each as soon as it has arrived.
    pub(crate) fn open(&self) -> Result<Graphs> {
        if let Some(text) = &self.graph6 {
            let graph = formats::decode(text).map_err(|error| error.at("--graph6"))?;
            return Ok(Box::new(std::iter::once(Ok(graph))));
        }
        Ok(Box::new(self.files().into_iter().flat_map(|path| match Text::open(&path) {
            Ok(text) => formats::read(text),
            Err(error) => Box::new(std::iter::once(Err(error))),
        })))
    }
}
