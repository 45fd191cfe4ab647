//! How a list separates its cells: in the way that splits most of its lines.

use std::borrow::Cow;

use super::header::MAX_PREAMBLE;
use super::rows::{LINKS, colon_parts, content, has_arrow, link_pieces, without_tail};
use crate::graphs::builder::number;
use crate::graphs::edge_table::headings;
use crate::text::fields::{Separator, tuple_length};

/// The lines from which the style is worked out.
const SAMPLE: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Cells(Separator),
    /// `0: 1 2`
    Colon,
    /// `0-1` or `a -- b`, perhaps several on a line.
    Linked,
}

pub(super) const SPACED: Style = Style::Cells(Separator::Space);

impl Style {
    /// The first two cells of a line, if it has that many.
    fn pair(self, line: &str) -> Option<[Cow<'_, str>; 2]> {
        let Self::Cells(separator) = self else { return None };
        let mut cells = separator.split(without_tail(line, self).0.trim_start_matches([',', ';', '\t', '|']));
        Some([cells.next()?.ok()?, cells.next()?.ok()?])
    }

    pub(super) fn guess(text: &str) -> Self {
        let lines: Vec<_> = content(text).take(SAMPLE).collect();
        let count = |test: &dyn Fn(&str) -> bool| lines.iter().filter(|line| test(line)).count();
        let cells = Separator::ALL.map(Self::Cells);
        let is_numeric = |style: Self, line: &str| {
            style.pair(line).is_some_and(|pair| pair.iter().all(|cell| number(cell).is_some()))
        };
        let linked = |line: &str| {
            let mut pieces = link_pieces(without_tail(line, SPACED).0).peekable();
            pieces.peek().is_some() && pieces.all(|piece| is_link(piece) || has_arrow(piece))
        };
        // Lines with one name say nothing about the style.
        let splits = count(&|line| cells.iter().any(|style| style.pair(line).is_some()) || linked(line));
        let most = |count: usize| count > 0 && 2 * count >= splits;
        if 2 * count(&|line| colon_parts(line).is_some()) > lines.len() {
            return Self::Colon;
        }
        if count(&|line| tuple_length(line).is_some()) == lines.len() {
            return SPACED;
        }
        let numeric = cells.into_iter().rev().map(|style| (style, count(&|line| is_numeric(style, line))));
        if let Some((style, _)) = numeric.max_by_key(|&(_, count)| count).filter(|&(_, count)| most(count)) {
            return style;
        }
        let is_header = |line: &&str| {
            let mut pairs =
                cells.iter().filter(|&&style| style != SPACED).filter_map(|style| style.pair(line));
            pairs
                .any(|pair| !headings::marked_ends(&pair).is_empty() || headings::neighbours(&pair).is_some())
        };
        let has_columns = || lines.iter().take(MAX_PREAMBLE).any(is_header) || has_hyphenated_names(&lines);
        if most(count(&linked)) && (lines.len() == 1 || !has_columns()) {
            return Self::Linked;
        }
        let decimal_comma = |line: &str| {
            let last = line.split_whitespace().skip(2).last();
            last.is_some_and(|last| {
                last.split(',').all(|part| number(part).is_some())
                    && line.matches(',').count() == usize::from(last.contains(','))
            })
        };
        let splits_most = |style: &Self| most(count(&|line| style.pair(line).is_some()));
        match cells.into_iter().find(splits_most) {
            Some(Self::Cells(Separator::Char(','))) if count(&decimal_comma) == splits => SPACED,
            // Names with spaces, each alone on its line, may outnumber the edges.
            Some(SPACED) | None => cells
                .into_iter()
                .find(|style| count(&|line| style.pair(line).is_some()) > 1)
                .unwrap_or(SPACED),
            Some(style) => style,
        }
    }
}

/// Whether lines such as `node-1,node-2` hold two names, not two edges: most lines are so, or all names start alike.
fn has_hyphenated_names(lines: &[&str]) -> bool {
    let pieces = |line| link_pieces(without_tail(line, SPACED).0).filter(|piece| is_link(piece));
    let counts: Vec<_> =
        lines.iter().map(|line| pieces(line).take(3).count()).filter(|&count| count > 0).collect();
    let twos = counts.iter().filter(|&&count| count == 2).count();
    let mut starts = lines.iter().flat_map(|line| pieces(line)).map(|piece| piece.split('-').next());
    let first = starts.next().flatten().filter(|start| number(start).is_none());
    2 * twos > counts.len() || (twos > 0 && first.is_some() && starts.all(|start| start == first))
}

/// Whether a piece is clearly an edge: `a -- b`, `a - b`, or a lone `a-b`.
fn is_link(piece: &str) -> bool {
    let is_bare =
        piece.matches('-').count() == 1 && !piece.contains(char::is_whitespace) && !piece.starts_with('-');
    is_bare || LINKS[..LINKS.len() - 1].iter().any(|link| piece.contains(link))
}
