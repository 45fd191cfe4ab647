//! Tells the formats apart, by their first lines and then by the file's name.

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::graph6;

use super::stream::{GRAPH_COLUMN, lone_cell};
use super::{
    Format, ReadOptions, dimacs, dot, gml, konect, lgl, lists, mathematica, matrix_market, pajek, plantri,
    python, showg,
};
use crate::text::fields::tuple_length;
use crate::text::literal::Literal;
use crate::text::table::{Header, MAX_TITLE_LINES};
use crate::text::{Text, extension, is_filler};

/// Which reader a text needs.
pub(super) enum Layout {
    Of(Format),
    /// The lines up to and with this header have been read.
    Table(Header),
    JsonLines,
    Showg,
}

impl Layout {
    pub(super) fn can_be_edge_table(&self) -> bool {
        matches!(
            self,
            Self::JsonLines | Self::Of(Format::Edges | Format::Counted | Format::Json | Format::Gwt)
        )
    }
}

/// Any list or matrix. Which it is takes the whole text to tell.
const LIST: Layout = Layout::Of(Format::Edges);

/// Formats that are not read, but would pass for a list: how a line starts, in lower case.
const FOREIGN: [(&str, &str); 5] = [
    ("dl n=", "UCINET's DL"),
    ("leda.graph", "LEDA"),
    ("nodedef>", "GDF"),
    ("\\begin{tikzpicture}", "TikZ"),
    (">>planar_code", "planar code"),
];

/// Skips `count` lines, and returns the last of them that is not blank, since it may be a header.
pub(super) fn pass_over(text: &mut Text, count: usize) -> Result<String> {
    let mut above = String::new();
    for _ in 0..count {
        let Some(line) = text.preview().next().transpose()? else { break };
        above = if line.is_empty() { above } else { line };
        text.skip_lines(1)?;
    }
    Ok(above)
}

pub(super) fn layout(text: &mut Text, options: &ReadOptions) -> Result<Layout> {
    let name = text.name().to_owned();
    if matches!(options.format, None | Some(Format::Edges | Format::Adjacency | Format::Matrix))
        && let Some(layout) = announced(text)?
    {
        return Ok(layout);
    }
    Ok(match options.format {
        Some(Format::Json) => {
            first_line(text)?.and_then(|line| literal(&line)).unwrap_or(Layout::Of(Format::Json))
        }
        Some(Format::Edges | Format::Adjacency | Format::Matrix) => match first_line(text)? {
            Some(first) if !names_tuples(text, &first)? => literal(&first).unwrap_or(LIST),
            _ => LIST,
        },
        Some(Format::Table) => match table(text)? {
            Some(header) => Layout::Table(header),
            None if first_line(text)?.is_none() => Layout::Of(Format::Graph6),
            None => refuse!("{name}: no header line has a column named graph"),
        },
        Some(format) => Layout::Of(format),
        None => guess(text, &name, options)?,
    })
}

/// The format of a text whose first lines leave no doubt, even if it is called a list.
fn announced(text: &mut Text) -> Result<Option<Layout>> {
    for line in text.preview() {
        match line? {
            line if lists::Banner::parse(&line).is_some() => return Ok(Some(LIST)),
            line if matrix_market::is_banner(&line) => return Ok(Some(Layout::Of(Format::MatrixMarket))),
            line if konect::is_banner(&line) => return Ok(Some(Layout::Of(Format::Konect))),
            line if plantri::starts(&line) => return Ok(Some(Layout::Of(Format::Plantri))),
            line if !is_filler(&line) => break,
            _ => {}
        }
    }
    Ok(None)
}

fn content(text: &mut Text) -> impl Iterator<Item = Result<String>> {
    text.preview().filter(|line| !line.as_ref().is_ok_and(|line| is_filler(line)))
}

pub(super) fn first_line(text: &mut Text) -> Result<Option<String>> {
    content(text).next().transpose()
}

fn literal(line: &str) -> Option<Layout> {
    let whole = Literal::whole(line).is_some_and(|value| value.is_dictionary() && !python::is_row(value));
    Literal::starts_on(line).then_some(if whole { Layout::JsonLines } else { Layout::Of(Format::Json) })
}

/// The first line decides wherever it can, so that a pipe's graphs need not wait for later ones.
fn guess(text: &mut Text, name: &str, options: &ReadOptions) -> Result<Layout> {
    let named = Format::of_name(name);
    let Some(first) = first_line(text)? else {
        let list = Layout::Of(named.filter(|&it| it == Format::Lgl).unwrap_or(Format::Edges));
        return Ok(table(text)?.map_or(list, Layout::Table));
    };
    let is_value = Literal::whole(&first).is_some();
    let by_first_line = match named {
        _ if first.contains('\0') => refuse!("{name}: this is not a text file"),
        Some(Format::Metis | Format::Lgl | Format::Sif | Format::Gal | Format::Gwt) => named,
        None | Some(Format::Graph6) if is_graph6(&first) => Some(Format::Graph6),
        _ if showg::order(&first).is_some() => return Ok(Layout::Showg),
        _ if first.starts_with('<') => Some(Format::Graphml),
        _ if is_value && mathematica::starts(&first) => Some(Format::Mathematica),
        _ if names_tuples(text, &first)? => Some(Format::Edges),
        _ => None,
    };
    if let Some(layout) =
        by_first_line.map(Layout::Of).or(literal(&first).filter(|_| is_value && first.ends_with('}')))
    {
        return Ok(layout);
    }
    // In DOT, a vertex named `graph` would pass for a table's header.
    if !dot::starts(&first)
        && literal(&first).is_none()
        && let Some(header) = table(text)?
    {
        return Ok(Layout::Table(header));
    }
    let lines: Vec<_> = text.preview().take(MAX_TITLE_LINES).collect::<Result<_>>()?;
    let head: Vec<_> = content(text).take(MAX_TITLE_LINES).collect::<Result<_>>()?;
    let (start, count) =
        (head.join("\n"), |test: fn(&str) -> bool| head.iter().filter(|line| test(line)).count());
    let problem =
        content(text).find(|line| !line.as_ref().is_ok_and(|line| dimacs::is_comment(line))).transpose()?;
    let some_graph6 = count(|line| line.len() > 3 && is_graph6(line)) > 0;
    // graph6 has `|` among its letters, but where nothing decodes it is a separator.
    let is_listed = named.is_some()
        || !some_graph6
            && (2 * count(|line| line.contains('|')) > head.len() || lgl::resembles(&lines.join("\n")));
    let like_graph6 = if is_listed { 0 } else { count(is_like_graph6) };
    Ok(Layout::Of(match named {
        _ if mathematica::starts(&start) => Format::Mathematica,
        _ if literal(&first).is_some() && (is_value || like_graph6 < head.len()) => Format::Json,
        _ if count(pajek::starts) > 0 && !first.contains('{') => Format::Pajek,
        _ if dot::starts(&start) => Format::Dot,
        _ if gml::starts(&start) => Format::Gml,
        Some(format @ (Format::Dot | Format::Gml | Format::Graph6)) => format,
        // Lines of `e 1 2` must not pass for a list's where the `p` line is lost.
        _ if problem.is_some_and(|line| dimacs::is_problem_line(&line))
            || count(dimacs::is_body) >= head.len().min(2) =>
        {
            Format::Dimacs
        }
        _ if like_graph6 == head.len() || (some_graph6 && 2 * like_graph6 >= head.len()) => Format::Graph6,
        _ => {
            refuse_foreign(name, &lines)?;
            if !is_listed && !options.names_columns() {
                refuse_hidden_graphs(name, &lines, text.line())?;
            }
            Format::Edges
        }
    }))
}

fn is_graph6(line: &str) -> bool {
    let cell = lone_cell(line);
    graph6::without_header(&cell).len() < cell.len() || graph6::decode(&cell).is_ok()
}

fn is_like_graph6(line: &str) -> bool {
    let cell = lone_cell(line);
    let body = cell.strip_prefix([':', ';', '&']).unwrap_or(&cell);
    body.len() + usize::from(cell == "~") > 1 && body.chars().all(graph6::in_alphabet)
}

/// Whether the lines are networkx's for a grid, `(0, 0) (0, 1) {}`, where Python would put commas.
fn names_tuples(text: &mut Text, first: &str) -> Result<bool> {
    if !first.starts_with('(') {
        return Ok(false);
    }
    let head: Vec<_> = content(text).take(MAX_TITLE_LINES).collect::<Result<_>>()?;
    let follows = |rest: &str| rest.strip_prefix(' ').is_some_and(|next| next.starts_with(['(', '{']));
    let is_spaced = |line: &String| tuple_length(line).is_some_and(|length| follows(&line[length..]));
    Ok(head.iter().any(is_spaced) && (head.len() > 1 || first.ends_with('}')))
}

/// Words above a dictionary or graph6 may say something, such as `n = 5`, so they are not passed over unasked.
/// `skipped` lines stand before these.
fn refuse_hidden_graphs(name: &str, lines: &[String], skipped: usize) -> Result<()> {
    let rows: Vec<_> = (skipped..).zip(lines).filter(|(_, line)| !is_filler(line)).collect();
    let is_value = |line: &str| Literal::starts_on(line) && !line.starts_with('(');
    let is_tail = |tail: &[(usize, &String)]| {
        tail.len() > 1 && tail.iter().all(|(_, line)| line.len() > 1 && is_graph6(line))
    };
    let holds_graph6 = |column| {
        let cells = rows.iter().map(|(_, line)| line.split([',', ';', ' ', '\t']).nth(column).unwrap_or(""));
        cells.clone().all(|cell| graph6::decode(cell).is_ok()) && cells.clone().any(|cell| cell.len() > 3)
    };
    if let Some(start) = (1..rows.len()).find(|&index| is_value(rows[index].1) || is_tail(&rows[index..])) {
        let (line, title, (lines, graph)) = (rows[0].0 + 1, excerpt(rows[0].1), rows[start]);
        let other = ", or starts an edge list (pass --input-format edges --header-lines 0)";
        let other = if is_value(graph) { "" } else { other };
        refuse!("{name}, line {line}: {title} stands above the graph (pass --header-lines {lines}){other}");
    } else if (0..8).any(holds_graph6) {
        refuse!(
            "{name}: a column holds graph6, but no header names it: add one that calls it graph, \
             or pass --input-format edges if these are names"
        );
    }
    Ok(())
}

fn refuse_foreign(name: &str, lines: &[String]) -> Result<()> {
    let starts = |start: &str| lines.iter().any(|line| line.to_lowercase().starts_with(start));
    let by_content = FOREIGN.into_iter().find(|(start, _)| starts(start)).map(|(_, format)| format);
    match by_content.or((extension(name) == "tgf").then_some("TGF")) {
        Some(format) => refuse!("{name}: {format} is not read: export the graph as GraphML or an edge list"),
        None => Ok(()),
    }
}

/// Reads up to and with a header that has a column of graphs, if there is one.
fn table(text: &mut Text) -> Result<Option<Header>> {
    let (mut candidate, mut confirmed): (Option<(usize, Header)>, _) = (None, false);
    for (index, line) in text.preview_cells().take(MAX_TITLE_LINES).enumerate() {
        let line = line?;
        // A title may hold the word "graph" too, but then no graph stands below it.
        let below =
            |header: &Header| Some(is_graph6(&header.row(&line).ok()??[header.column(GRAPH_COLUMN)?]));
        confirmed = candidate.as_ref().is_some_and(|(_, header)| below(header) == Some(true));
        if !confirmed && let Some(header) = Header::find(&line, GRAPH_COLUMN) {
            confirmed =
                !is_filler(&line) && header.is_certain() && header.column(&["id", "n", "winner"]).is_some();
            candidate = Some((index, header));
        }
        if confirmed {
            break;
        }
    }
    let Some((index, header)) = candidate.filter(|_| confirmed) else { return Ok(None) };
    text.skip_lines(index + 1)?;
    Ok(Some(header))
}
