//! States and lists of moves as users type them, with the graph's own vertex names.

use wintable_base::escape::list_cell;
use wintable_base::{Player, Result, excerpt, refuse};
use wintable_graph::Graph;

use super::Position;
use super::state::digit;

/// The vertex that the user calls `name`. Letter case matters only where it tells two apart.
pub fn vertex(graph: &Graph, name: &str) -> Result<usize> {
    let n = graph.vertex_count();
    let Some(names) = graph.names() else {
        return match name.parse() {
            Ok(vertex) => graph.require_vertex(vertex).map(|()| vertex),
            Err(_) => refuse!("vertex {} does not exist: the graph has {n} vertices, from 0", excerpt(name)),
        };
    };
    if let Some(vertex) = names.iter().position(|other| other == name) {
        return Ok(vertex);
    }
    let alike: Vec<_> = (0..n).filter(|&v| names[v].to_lowercase() == name.to_lowercase()).collect();
    if let [vertex] = alike[..] {
        return Ok(vertex);
    }
    let some: Vec<_> = names.iter().take(8).map(|name| excerpt(name)).collect();
    let more = if n > some.len() { ", ..." } else { "" };
    refuse!("vertex {} does not exist: the graph has {}{more}", excerpt(name), some.join(", "))
}

/// The names of some vertices, separated by spaces, as `--play` reads them.
pub fn format_vertices(graph: &Graph, vertices: &[usize]) -> String {
    list_cell(vertices.iter().map(|&vertex| graph.name(vertex)))
}

/// A vertex in JSON: a number if all the graph's names are numbers, and otherwise a string.
pub fn vertex_json(graph: &Graph, vertex: usize) -> serde_json::Value {
    let number = |name: &str| name.parse::<i32>().ok().filter(|number| number.to_string() == name);
    match graph.names() {
        None => vertex.into(),
        Some(names) if names.iter().all(|name| number(name).is_some()) => number(&names[vertex]).into(),
        Some(names) => names[vertex].as_str().into(),
    }
}

/// The tokens as `--state` reads them.
pub fn format_state(position: &Position) -> String {
    let entry = |(vertex, owner)| {
        let name = format_vertices(position.graph(), &[vertex]);
        let quote = if name.contains([',', ':']) && !name.starts_with('\'') { "'" } else { "" };
        format!("{quote}{name}{quote}:{}", digit(owner))
    };
    format!("{{{}}}", position.tokens().map(entry).collect::<Vec<_>>().join(","))
}

/// The entries of `{0:1, 'Le Havre': 2}`. The braces may be left out.
pub fn dictionary(text: &str) -> Result<Vec<(String, Player)>> {
    const EXAMPLE: &str = "a state looks like '{0:1,3:2}', in quotes";
    let text = text.trim();
    let inner = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    if inner.is_none() && (text.starts_with('{') || text.ends_with('}')) {
        refuse!("{} lacks a brace: {EXAMPLE}", excerpt(text));
    }
    let entry = |entry: &String| match entry.rsplit_once(':').map(|(name, owner)| (name.trim(), owner)) {
        Some((name, owner)) => match owner.parse() {
            Ok(owner) => Ok((name.to_owned(), owner)),
            Err(_) => {
                refuse!("vertex {} holds {}, but a token is 1 or 2", excerpt(name), excerpt(owner.trim()))
            }
        },
        None => refuse!("{} is no vertex with a token: {EXAMPLE}", excerpt(entry)),
    };
    split(inner.unwrap_or(text), |c| c == ',').iter().map(entry).collect()
}

/// Names may hold commas or spaces themselves, so the separator is the one that yields vertices.
pub fn move_list(graph: &Graph, text: &str) -> Vec<String> {
    let text = text.trim();
    let bare = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let separators: [fn(char) -> bool; 2] = [|c| c == ',', char::is_whitespace];
    let mut readings = [text, bare].into_iter().flat_map(|text| separators.map(|sep| split(text, sep)));
    (readings.find(|names| names.iter().all(|name| vertex(graph, name).is_ok())))
        .unwrap_or_else(|| split(bare, separators[usize::from(!bare.contains(','))]))
}

/// The trimmed, non-empty fields between separators. Quotes work as in a shell, except in the
/// middle of a word, so that `L'Aigle` can be typed as it is.
pub fn split(text: &str, is_separator: fn(char) -> bool) -> Vec<String> {
    let (mut fields, mut field, mut may_open) = (Vec::new(), String::new(), true);
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            '\'' | '"' if may_open => field.extend(chars.by_ref().take_while(|&inner| inner != c)),
            '\\' if may_open => field.extend(chars.next()),
            _ if is_separator(c) => {
                fields.push(std::mem::take(&mut field));
                may_open = true;
            }
            _ => {
                field.push(c);
                may_open = c == ':' || (may_open && c.is_whitespace());
            }
        }
    }
    fields.push(field);
    fields.iter().map(|field| field.trim().to_owned()).filter(|field| !field.is_empty()).collect()
}
