//! The graphs of a request about Col: a family, or the user's own.

use std::path::PathBuf;

use wintable_base::feed::Feed;
use wintable_base::parameters::{Arity, Parameter, Parameters};
use wintable_base::{Notices, Result, refuse};
use wintable_batch::Budget;
use wintable_col::start::Start;
use wintable_graph::{Family, Graph};
use wintable_input::graphs::{self, ReadOptions};
use wintable_input::text::Records;
use wintable_rows::col::{GraphSource, PositionColumns};
use wintable_rows::keep::Keep;

use super::ColStart;

/// The graphs of a table: a [`Family`] or one [`Graph`], which convert into it, or files.
#[derive(Clone, Debug, Default)]
pub struct Graphs {
    pub(crate) family: Option<Family>,
    input: Vec<PathBuf>,
    options: ReadOptions,
    edges: Option<String>,
    graph6: Option<String>,
}

impl From<Family> for Graphs {
    fn from(family: Family) -> Self {
        Self { family: Some(family), ..Self::default() }
    }
}

impl From<&Graph> for Graphs {
    fn from(graph: &Graph) -> Self {
        Self { graph6: Some(graph.to_graph6()), ..Self::default() }
    }
}

impl Parameters for Graphs {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let Self { family, input, options, edges, graph6 } = self;
        let ReadOptions {
            format,
            vertices,
            header_lines,
            case_sensitive,
            ends,
            edge_if,
            drop_loops,
            most_bytes: _,
            rows_only_with: _,
        } = options;
        let own = [
            Parameter::new(
                "input",
                "FILE",
                input,
                "Read graphs from FILE, gzipped or not; `-` is standard input. May be repeated",
            )
            .taking(Arity::Words),
            Parameter::new(
                "input-format",
                "FORMAT",
                format,
                "The format of --input, where it cannot be told from the content",
            ),
            Parameter::new(
                "header-lines",
                "N",
                header_lines,
                "Pass over the first N lines of --input, and take no other line for a title or header",
            ),
            Parameter::switch(
                "case-sensitive",
                case_sensitive,
                "In a list, let names that differ only in letter case be different vertices",
            ),
            Parameter::new(
                "ends",
                "A,B",
                ends,
                "The two columns of an edge list that hold the ends, by heading or by number from 1",
            ),
            Parameter::new(
                "edge-if",
                "CONDITION",
                edge_if,
                "Only rows such as 'contig=1' or '3!=0' are edges; the others still name their vertices",
            ),
            Parameter::switch(
                "drop-loops",
                drop_loops,
                "Where a vertex is joined to itself, keep the vertex and leave out the loop",
            ),
            Parameter::new("edges", "EDGES", edges, "One graph by its edges, such as '0-1,1-2'"),
            Parameter::new(
                "vertices",
                "N",
                vertices,
                "The number of vertices: adds the isolated ones that no edge names",
            ),
            Parameter::new("graph6", "TEXT", graph6, "One graph in graph6 or sparse6, such as 'Cr'"),
        ];
        own.into_iter().chain(family.iter_mut().flat_map(Family::parameters)).collect()
    }
}

impl Graphs {
    /// The graphs in these files, in any format that the command reads.
    pub fn files(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { input: paths.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub(crate) fn family(&self) -> Option<&Family> {
        self.family.as_ref()
    }

    /// The family, if it has a range without an end, and there are no other graphs.
    pub(crate) fn open_family(&self) -> Option<&Family> {
        self.family().filter(|family| family.is_open() && !self.has_own())
    }

    pub(crate) fn is_given(&self) -> bool {
        self.family.is_some() || self.has_own()
    }

    pub(crate) fn reads_files(&self) -> bool {
        !self.input.is_empty()
    }

    /// Keeps the reader within its share of `budget`.
    pub(crate) fn read_within(&mut self, budget: &Budget) {
        self.options.most_bytes = Some(budget.text());
    }

    /// The positions that `start` and the input's rows state, with their cells in the columns `keep`.
    pub(crate) fn open(&self, start: &ColStart, keep: &[String], notices: Notices) -> Result<GraphSource> {
        self.open_with(start.start()?, keep, notices, |graphs| graphs)
    }

    /// The graphs alone, whatever else their rows say.
    pub(crate) fn open_bare(&self, notices: Notices) -> Result<GraphSource> {
        self.open_with(Start::default(), &[], notices, |graphs| bare(graphs.without_rows()))
    }

    fn open_with(
        &self,
        start: Start,
        keep: &[String],
        notices: Notices,
        adapt: fn(Records<Graph>) -> Records<Graph>,
    ) -> Result<GraphSource> {
        match (&self.family, self.has_own()) {
            (Some(_), false) if !keep.is_empty() => {
                refuse!("--keep copies columns of a table: add --input FILE")
            }
            (Some(family), false) => GraphSource::of_family(family, start, &notices),
            (None, true) => {
                // A start that does not fit a graph is reported with the graph's row.
                let rows_only_with =
                    (keep.is_empty() && start.is_empty()).then_some(PositionColumns::STATING);
                let read =
                    |notices| self.read(ReadOptions { rows_only_with, ..self.options.clone() }, notices);
                let graphs = adapt(read(notices)?);
                let keep = Keep::new(keep, &graphs)?.typed(&self.input, || read(Notices::default()))?;
                Ok(GraphSource::of_input(graphs, self.input.clone(), start, keep))
            }
            (Some(_), true) => refuse!("give a family or your own graphs, not both"),
            (None, false) => {
                refuse!(
                    "no graphs: name a family, as in 'cycle --n 3..9', or give --input, --edges or --graph6"
                )
            }
        }
    }

    /// Whether any option of the user's own graphs is given.
    fn has_own(&self) -> bool {
        self.source_count() > 0 || self.options.vertices.is_some() || self.describes_files()
    }

    fn source_count(&self) -> usize {
        [!self.input.is_empty(), self.edges.is_some(), self.graph6.is_some()]
            .into_iter()
            .filter(|&given| given)
            .count()
    }

    fn describes_files(&self) -> bool {
        let ReadOptions { format, header_lines, case_sensitive, drop_loops, .. } = self.options;
        format.is_some()
            || header_lines.is_some()
            || case_sensitive
            || drop_loops
            || self.options.names_columns()
    }

    /// The graphs, each as soon as it has arrived.
    fn read(&self, options: ReadOptions, notices: Notices) -> Result<Records<Graph>> {
        if self.source_count() > 1 {
            refuse!("give only one of --input, --edges and --graph6");
        } else if self.input.is_empty() {
            return Ok(bare(Feed::singly(std::iter::once(Ok(self.typed(&notices)?)))));
        }
        graphs::read_graph_records(self.input.clone(), options, notices)
    }

    fn typed(&self, notices: &Notices) -> Result<Graph> {
        let options = &self.options;
        let shapes_edges = self.edges.is_some() && options.header_lines.is_none() && !options.names_columns();
        if self.describes_files() && !shapes_edges {
            refuse!(
                "--input-format, --header-lines, --case-sensitive, --ends, --edge-if and --drop-loops describe a file: add --input FILE"
            );
        }
        match (&self.graph6, &self.edges) {
            (Some(text), _) => Graph::from_graph6(text)
                .and_then(|graph| graphs::check_vertex_count(graph, options))
                .map_err(|error| error.at("--graph6")),
            (None, Some(text)) => graphs::typed_edges(text, options, notices),
            (None, None) => Graph::new(options.vertices.unwrap_or(0)).map_err(|error| error.at("--vertices")),
        }
    }
}

fn bare(graphs: Feed<Graph>) -> Records<Graph> {
    Records { columns: Vec::new(), items: graphs.map_items(|_, graph| Ok((graph, None))) }
}
