//! Cytoscape's SIF: `SOURCE KIND TARGET...` on each line, or a vertex alone.

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::builder::Builder;
use super::{Look, ReadOptions};
use crate::text::{Document, content};

/// The kinds of link that Cytoscape's manual lists.
const KINDS: [&str; 8] = ["pp", "pd", "pr", "rc", "cr", "gl", "pm", "mp"];

/// Each line with its words. If the text holds a tab, tabs alone divide them.
fn lines(text: &str) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
    let separator = if text.contains('\t') { '\t' } else { ' ' };
    content(text)
        .map(move |line| (line, line.split(separator).map(str::trim).filter(|word| !word.is_empty())))
}

pub(super) fn look(text: &str) -> Option<Look> {
    let mut links = lines(text).filter_map(|(_, mut words)| Some((words.nth(1)?, words.next()))).peekable();
    let is_link = |(kind, target): (&str, Option<&str>)| KINDS.contains(&kind) && target.is_some();
    (links.peek().is_some() && links.all(is_link)).then_some(Look::Distinct)
}

pub(super) fn read(document: &Document, text: &str, options: &ReadOptions) -> Result<Graph> {
    let mut builder = Builder::exact(document, options);
    for (line, mut words) in lines(text) {
        document.point(line);
        let u = builder.vertex(words.next().unwrap_or_default())?;
        let (kind, mut targets) = (words.next(), words.peekable());
        if kind.is_some() && targets.peek().is_none() {
            refuse!("SIF has a source, a kind of link and its targets on a line, not {}", excerpt(line));
        }
        for name in targets {
            let v = builder.vertex(name)?;
            builder.link(u, v)?;
        }
    }
    builder.finish()
}
