//! Writes graphs in the formats of `col graphs`.

use std::borrow::Cow;
use std::fmt::{self, Write};

use wintable_base::escape;
use wintable_graph::{Graph, graph6};

use super::lists;

wintable_base::choices! {
    /// A format that we write. Each is read back as the same graphs.
    pub enum OutputFormat {
        /// nauty's format, a graph a line, without names
        Graph6 = "graph6" | "g6",
        /// nauty's format for graphs with few edges
        Sparse6 = "sparse6" | "s6",
        /// Graphviz
        Dot = "dot",
        /// networkx's node-link data, a graph a line
        Json = "json",
        /// An edge a line, and a line for each isolated vertex
        Edges = "edges",
    }
}

impl OutputFormat {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "jsonl" => Some(Self::Json),
            "edgelist" => Some(Self::Edges),
            "gv" => Some(Self::Dot),
            _ => wintable_base::parameters::Value::read(extension.as_ref()).ok(),
        }
    }

    /// Appends the graph with this `id`, and a final newline.
    pub fn write(self, graph: &Graph, id: u64, out: &mut String) {
        let written = match self {
            Self::Graph6 => line(graph6::write_graph6, graph, out),
            Self::Sparse6 => line(graph6::write_sparse6, graph, out),
            Self::Dot => dot(graph, id, out),
            Self::Json => json(graph, out),
            Self::Edges => edges(graph, id, out),
        };
        written.expect("writing to a string cannot fail");
    }
}

fn line(write: fn(&Graph, &mut String), graph: &Graph, out: &mut String) -> fmt::Result {
    write(graph, out);
    out.write_char('\n')
}

/// Each vertex's name: bare if it is a plain number, else as `quote` writes it.
fn spelled(graph: &Graph, quote: impl Fn(&str) -> String) -> Vec<Cow<'_, str>> {
    let is_plain = |name: &str| name.parse::<u32>().is_ok_and(|number| number.to_string() == name);
    let names = (0..graph.vertex_count()).map(|v| graph.name(v));
    names.map(|name| if is_plain(&name) { name } else { quote(&name).into() }).collect()
}

fn dot(graph: &Graph, id: u64, out: &mut String) -> fmt::Result {
    let names = spelled(graph, |name| format!("\"{}\"", escape::dot(name)));
    writeln!(out, "graph G{id} {{")?;
    names.iter().try_for_each(|name| writeln!(out, "  {name};"))?;
    graph.edges().try_for_each(|(u, v)| writeln!(out, "  {} -- {};", names[u], names[v]))?;
    writeln!(out, "}}")
}

fn json(graph: &Graph, out: &mut String) -> fmt::Result {
    let names = spelled(graph, |name| serde_json::Value::from(name).to_string());
    let comma = |index| if index == 0 { "" } else { "," };
    out.push_str(r#"{"directed":false,"multigraph":false,"graph":{},"nodes":["#);
    for (index, name) in names.iter().enumerate() {
        write!(out, r#"{}{{"id":{name}}}"#, comma(index))?;
    }
    out.push_str(r#"],"edges":["#);
    for (index, (u, v)) in graph.edges().enumerate() {
        write!(out, r#"{}{{"source":{},"target":{}}}"#, comma(index), names[u], names[v])?;
    }
    writeln!(out, "]}}")
}

fn edges(graph: &Graph, id: u64, out: &mut String) -> fmt::Result {
    let names = spelled(graph, |name| match name.chars().all(char::is_alphanumeric) {
        true => name.to_owned(),
        // A space, which the reader trims, tells a name from a quoted comment, and from a formula.
        false if name.starts_with("# ") || name.starts_with(escape::FORMULA_SIGNS) => {
            format!("\" {}\"", name.replace('"', "\"\""))
        }
        false => format!("\"{}\"", name.replace('"', "\"\"")),
    });
    writeln!(out, "{}", lists::Banner::of(graph).line(id))?;
    // Names are numbered as they first appear, so only a list of them all keeps their order.
    let ordered = graph.names().is_some_and(|names| names.iter().any(|name| name.parse::<i64>().is_err()));
    let alone = (0..names.len()).filter(|&v| ordered || graph.degree(v) == 0);
    alone.into_iter().try_for_each(|v| writeln!(out, "{}", names[v]))?;
    graph.edges().try_for_each(|(u, v)| writeln!(out, "{} {}", names[u], names[v]))
}
