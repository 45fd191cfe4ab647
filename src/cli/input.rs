//! The flags that bring the user's own graphs.

use std::path::PathBuf;

use crate::Graph;
use crate::error::{Error, Result, refuse};
use crate::graph::formats::{self, Format, Graphs, ReadOptions};
use crate::text::Text;

/// Graphs from files, or typed in place.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct GraphInput {
    /// Read graphs from FILE, gzipped or not; `-` is standard input. May be repeated
    #[arg(long, global = true, value_name = "FILE", num_args = 1..)]
    input: Vec<PathBuf>,
    /// The format of --input, where it cannot be told from the content
    #[arg(long, global = true, value_name = "FORMAT", ignore_case = true)]
    input_format: Option<Format>,
    /// Pass over the first N lines of --input, and take no other line for a title or header
    #[arg(long, global = true, value_name = "N")]
    header_lines: Option<usize>,
    /// In a list, let names that differ only in letter case be different vertices
    #[arg(long, global = true)]
    case_sensitive: bool,
    /// One graph by its edges, such as '0-1,1-2'
    #[arg(long, global = true, value_name = "EDGES")]
    edges: Option<String>,
    /// The number of vertices: adds the isolated ones that no edge names
    #[arg(long, global = true, value_name = "N")]
    vertices: Option<usize>,
    /// One graph in graph6 or sparse6, such as 'Cr'
    #[arg(long, global = true, value_name = "TEXT")]
    graph6: Option<String>,
}

impl GraphInput {
    /// Whether any of these flags was given.
    pub(crate) fn is_given(&self) -> bool {
        self.source_count() > 0 || self.vertices.is_some() || self.describes_files()
    }

    fn source_count(&self) -> usize {
        [!self.input.is_empty(), self.edges.is_some(), self.graph6.is_some()]
            .into_iter()
            .filter(|&given| given)
            .count()
    }

    fn describes_files(&self) -> bool {
        self.input_format.is_some() || self.header_lines.is_some() || self.case_sensitive
    }

    /// The files that will be read; `-` is standard input.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.input.clone()
    }

    /// The graphs, each as soon as it has arrived.
    pub(crate) fn open(&self) -> Result<Graphs> {
        let options = ReadOptions {
            format: self.input_format,
            vertices: self.vertices,
            header_lines: self.header_lines,
            case_sensitive: self.case_sensitive,
        };
        if self.source_count() > 1 {
            refuse!("give only one of --input, --edges and --graph6");
        } else if self.input.is_empty() {
            return Ok(Box::new(std::iter::once(Ok(self.typed(options)?))));
        }
        // A misspelt last name should not come to light only after the other files are solved.
        for path in self.input.iter().filter(|path| path.as_os_str() != "-") {
            if path.metadata().map_err(|cause| Error::reading(path.display(), cause))?.is_dir() {
                return Err(Error::reading(path.display(), "it is a folder: name the files in it"));
            }
        }
        Ok(Box::new(self.files().into_iter().flat_map(move |path| {
            let graphs = Text::open(&path).and_then(|text| formats::read(text, options));
            graphs.unwrap_or_else(|error| Box::new(std::iter::once(Err(error))))
        })))
    }

    fn typed(&self, options: ReadOptions) -> Result<Graph> {
        let shapes_edges = self.edges.is_some() && self.header_lines.is_none();
        if self.describes_files() && !shapes_edges {
            refuse!("--input-format, --header-lines and --case-sensitive describe a file: add --input FILE");
        }
        match (&self.graph6, &self.edges) {
            (Some(text), _) => formats::decode(text)
                .and_then(|graph| formats::check_vertex_count(graph, options))
                .map_err(|error| error.at("--graph6")),
            (None, Some(text)) => formats::typed_edges(text, options),
            (None, None) => Graph::new(self.vertices.unwrap_or(0)).map_err(|error| error.at("--vertices")),
        }
    }
}
