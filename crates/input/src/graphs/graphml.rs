//! GraphML, and Gephi's GEXF, which names its nodes and edges in the same way.

use quick_xml::NsReader;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::ResolveResult;
use wintable_base::{Error, Result, refuse};
use wintable_graph::Graph;

use super::listing::Listing;
use super::{ReadOptions, directed};
use crate::text::Document;
use crate::text::literal::MAX_DEPTH;

/// Elements whose content is no part of the graph, and may be any XML.
const ANNOTATIONS: [&str; 4] = ["data", "key", "desc", "default"];

pub(super) fn graphs(document: Document, options: ReadOptions) -> impl Iterator<Item = Result<Graph>> {
    let mut listings = Vec::new();
    let whole = Elements::new(&document).list_graphs(&mut listings);
    let last = document.conclude(whole).err();
    let read = move |listing: Listing| document.conclude(listing.graph(&document, &options));
    listings.into_iter().map(read).map(|graph| graph.map_err(Error::skippable)).chain(last.map(Err))
}

/// The elements of a document. No entity but the five of XML itself is ever expanded.
struct Elements<'a> {
    document: &'a Document,
    reader: NsReader<&'a [u8]>,
    /// The number of open elements.
    depth: usize,
    /// The namespace of the root.
    home: Option<String>,
}

struct Element<'a> {
    tag: BytesStart<'a>,
    /// It is in another format's namespace, so its name means something else.
    is_foreign: bool,
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(160).map(wintable_base::escape::printable).collect();
    Error::input(format!("the XML is malformed: {cause}"))
}

impl Element<'_> {
    fn is(&self, name: &str) -> bool {
        !self.is_foreign && self.tag.local_name().as_ref().eq_ignore_ascii_case(name)
    }

    /// The value of the first attribute that is one of `names`.
    fn attribute(&self, names: &[&str]) -> Result<Option<String>> {
        for attribute in self.tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            if names.iter().any(|name| attribute.key.as_ref().eq_ignore_ascii_case(name)) {
                return Ok(Some(quick_xml::escape::unescape(&attribute.value).map_err(malformed)?.into()));
            }
        }
        Ok(None)
    }

    fn is_directed(&self, names: &[&str]) -> Result<Option<bool>> {
        Ok(self.attribute(names)?.map(|kind| matches!(&*kind.to_lowercase(), "directed" | "true" | "1")))
    }
}

impl<'a> Elements<'a> {
    fn new(document: &'a Document) -> Self {
        let mut reader = NsReader::from_str(document.text());
        reader.config_mut().expand_empty_elements = true;
        Self { document, reader, depth: 0, home: None }
    }

    /// The next element inside the one at this depth, or in the document for 0.
    fn next_within(&mut self, depth: usize) -> Result<Option<Element<'a>>> {
        while self.depth >= depth {
            self.document.focus(Some(self.reader.buffer_position() as usize));
            match self.reader.read_resolved_event().map_err(malformed)? {
                (_, Event::Start(_)) if self.depth == MAX_DEPTH => {
                    refuse!("elements nest deeper than the limit of {MAX_DEPTH}")
                }
                (namespace, Event::Start(tag)) => {
                    let is_foreign = match namespace {
                        ResolveResult::Bound(namespace) if self.depth == 0 => {
                            self.home = Some(namespace.0.to_owned());
                            false
                        }
                        ResolveResult::Bound(namespace) => {
                            self.home.as_deref() != Some(namespace.0)
                                && !namespace.0.ends_with("graphdrawing.org/xmlns")
                        }
                        ResolveResult::Unknown(_) => self.depth > 0,
                        ResolveResult::Unbound => false,
                    };
                    self.depth += 1;
                    return Ok(Some(Element { tag, is_foreign }));
                }
                (_, Event::End(_)) => self.depth = self.depth.saturating_sub(1),
                (_, Event::DocType(declaration)) if declaration.contains('[') => {
                    refuse!("the file declares XML entities, and the limit on those is 0")
                }
                (_, Event::Eof) if self.depth > 0 => {
                    refuse!("the file is cut off: an XML element is never closed")
                }
                (_, Event::Eof) => break,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Like [`Elements::next_within`], but passes over annotations and other formats' elements.
    fn next_of_ours(&mut self, depth: usize) -> Result<Option<Element<'a>>> {
        while let Some(element) = self.next_within(depth)? {
            if !element.is_foreign && !ANNOTATIONS.iter().any(|name| element.is(name)) {
                return Ok(Some(element));
            }
            let inside = self.depth;
            while self.next_within(inside)?.is_some() {}
        }
        Ok(None)
    }

    fn list_graphs(mut self, listings: &mut Vec<Listing>) -> Result<()> {
        while let Some(element) = self.next_of_ours(0)? {
            if element.is("graph") {
                listings.push(self.list_graph(&element)?);
            }
        }
        if listings.is_empty() && !self.document.text().trim().is_empty() {
            refuse!("there is no <graph> element of GraphML");
        }
        Ok(())
    }

    fn list_graph(&mut self, graph: &Element) -> Result<Listing> {
        let (mut listing, depth, start) = (Listing::default(), self.depth, self.document.focused());
        let by_default = graph.is_directed(&["edgedefault", "defaultedgetype", "directed"])? == Some(true);
        while let Some(element) = self.next_of_ours(depth)? {
            let place = self.document.focused();
            if element.is("node") {
                listing.node(place, element.attribute(&["id"])?, None);
            } else if element.is("edge") {
                let own = element.is_directed(&["directed", "type"])?;
                listing.edge(place, element.attribute(&["source"])?, element.attribute(&["target"])?);
                if own.unwrap_or(by_default) && !self.is_arrowless()? {
                    listing.refuse(if own.is_some() { place } else { start }, directed());
                }
            } else if element.is("hyperedge") {
                listing.refuse(place, Error::input("a hyperedge is not read: an edge has two ends"));
            } else if element.is("graph") {
                listing.refuse(place, Error::input("a graph inside a node is not read: ungroup the nodes"));
            }
        }
        Ok(listing)
    }

    /// Reads the rest of an edge. yEd calls every graph directed, and tells the truth by its arrowheads.
    fn is_arrowless(&mut self) -> Result<bool> {
        let (depth, mut is_arrowless) = (self.depth, false);
        while let Some(element) = self.next_within(depth)? {
            if element.tag.local_name().as_ref() == "Arrows" {
                let heads = [element.attribute(&["source"])?, element.attribute(&["target"])?];
                is_arrowless = heads.iter().flatten().all(|head| head == "none");
            }
        }
        Ok(is_arrowless)
    }
}
