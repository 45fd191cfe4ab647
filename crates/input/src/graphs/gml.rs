//! GML: keys and values, as in `graph [ node [ id 0 label "a" ] edge [ source 0 target 1 ] ]`.

use wintable_base::{Error, Result, excerpt, refuse};
use wintable_graph::Graph;

use super::listing::Listing;
use super::{ReadOptions, directed};
use crate::text::Document;
use crate::text::literal::MAX_DEPTH;

/// Takes a bracket, a word or a string with its quotes off the text. Empty at the end.
fn take_token<'a>(rest: &mut &'a str) -> Result<&'a str> {
    let mut text = rest.trim_start();
    while text.starts_with('#') || text.starts_with("```") {
        text = text[text.find('\n').unwrap_or(text.len())..].trim_start();
    }
    let length = match text.as_bytes() {
        [b'[' | b']', ..] => 1,
        [b'"', ..] => 2 + text[1..].find('"').ok_or_else(|| Error::input("a quote is never closed"))?,
        _ => text.find(|c: char| c.is_whitespace() || "[]\"".contains(c)).unwrap_or(text.len()),
    };
    *rest = &text[length..];
    Ok(&text[..length])
}

/// Whether a text is keys with plain values, such as `Creator`, and then the start of a graph.
pub(super) fn starts(mut text: &str) -> bool {
    let mut token = || take_token(&mut text).ok().filter(|token| !token.is_empty());
    let first_list = std::iter::from_fn(|| token().zip(token())).find(|&(_, value)| value == "[");
    first_list.is_some_and(|(key, _)| key.eq_ignore_ascii_case("graph"))
}

pub(super) fn next_graph<'a>(
    document: &'a Document,
    rest: &mut &'a str,
    options: &ReadOptions,
) -> Result<Option<Graph>> {
    let is_first = rest.len() == document.text().len();
    let (mut pairs, mut is_from_yed) = (Pairs { document, rest, depth: 0 }, false);
    while let Some((key, value)) = pairs.next_within(0)? {
        if pairs.depth == 1 && value == "[" && key.eq_ignore_ascii_case("graph") {
            let listing = pairs.list_graph(is_from_yed)?;
            *rest = pairs.rest;
            return listing.graph(document, options).map(Some);
        }
        is_from_yed |= key == "Creator" && value == "\"yFiles\"";
    }
    if is_first && !take_token(&mut document.text())?.is_empty() {
        refuse!("there is no 'graph [' of GML");
    }
    Ok(None)
}

struct Pairs<'a> {
    document: &'a Document,
    rest: &'a str,
    /// The number of open lists.
    depth: usize,
}

/// What a node or an edge says.
#[derive(Default)]
struct Fields {
    id: Option<String>,
    label: Option<String>,
    source: Option<String>,
    target: Option<String>,
    is_directed: bool,
    is_group: bool,
    has_arrow: bool,
}

impl<'a> Pairs<'a> {
    /// The next key and value, however deep, inside the list at this depth. A list's value is `[`.
    fn next_within(&mut self, depth: usize) -> Result<Option<(&'a str, &'a str)>> {
        while self.depth >= depth {
            let key = take_token(&mut self.rest)?;
            self.document.point(key);
            match key {
                "" if self.depth == 0 => break,
                "" => refuse!("the file is cut off: a '[' is never closed"),
                "]" if self.depth > 0 => self.depth -= 1,
                _ if !key.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                    refuse!("GML needs a key here, not {}", excerpt(key))
                }
                _ => {
                    let value = take_token(&mut self.rest)?;
                    self.depth += usize::from(value == "[");
                    if matches!(value, "" | "]") {
                        refuse!("{} is cut off: it has no value", excerpt(key));
                    } else if self.depth > MAX_DEPTH {
                        refuse!("lists nest deeper than the limit of {MAX_DEPTH}");
                    }
                    return Ok(Some((key, value)));
                }
            }
        }
        Ok(None)
    }

    /// yEd calls every graph directed, and tells the truth by its arrowheads.
    fn list_graph(&mut self, is_from_yed: bool) -> Result<Listing> {
        let mut listing = Listing::default();
        while let Some((key, value)) = self.next_within(1)? {
            let place = self.document.focused();
            let fields = if value == "[" { self.fields()? } else { Fields::default() };
            match &*key.to_ascii_lowercase() {
                "directed" if is_set(value) && !is_from_yed => listing.refuse(place, directed()),
                "edge" if fields.is_directed || is_from_yed && fields.has_arrow => {
                    listing.refuse(place, directed())
                }
                "edge" => listing.edge(place, fields.source, fields.target),
                "node" if fields.is_group => {
                    listing.refuse(place, Error::input("a group is no vertex: ungroup the nodes"));
                }
                "node" => listing.node(place, fields.id, fields.label),
                _ => {}
            }
        }
        Ok(listing)
    }

    fn fields(&mut self) -> Result<Fields> {
        let (mut fields, depth) = (Fields::default(), self.depth);
        while let Some((key, value)) = self.next_within(depth)? {
            fields.has_arrow |= matches!(key, "sourceArrow" | "targetArrow" | "arrow") && value != "\"none\"";
            if self.depth > depth {
                continue;
            }
            match &*key.to_ascii_lowercase() {
                "id" => fields.id = Some(text(value)),
                "label" => fields.label = Some(text(value)),
                "source" => fields.source = Some(text(value)),
                "target" => fields.target = Some(text(value)),
                "directed" => fields.is_directed = is_set(value),
                "isgroup" => fields.is_group = is_set(value),
                _ => {}
            }
        }
        Ok(fields)
    }
}

fn is_set(value: &str) -> bool {
    !matches!(&*text(value).to_ascii_lowercase(), "0" | "false")
}

/// A value without its quotes, and with `&#238;` or `&icirc;` as the character that it stands for.
fn text(value: &str) -> String {
    html_escape::decode_html_entities(value.trim_matches('"')).into_owned()
}
