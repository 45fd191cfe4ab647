//! A span is the result of some consecutive items: their rows as text, or their counts for a summary.

use std::collections::BTreeMap;
use std::time::Duration;

use wintable_store::Rope;

use crate::table::Tallies;

/// The outcome of the items `start..end`, numbered among those that this shard takes.
#[derive(Clone, Debug, Default)]
pub(super) struct Span {
    pub start: u64,
    pub end: u64,
    /// The sum of the items' digests, by which a resumed run knows its input.
    pub digest: u64,
    /// Rows written or counted.
    pub rows: u64,
    pub skipped: u64,
    /// The timeout that made the span's one row unknown.
    pub timed_out: Option<Duration>,
    /// Whether `--first` may have to stop after this span, so that nothing may be joined to its end.
    pub may_be_last: bool,
    /// `(block, rows)`: which blocks of the input the rows are from. `merge` needs this to put shards back in
    /// order.
    pub blocks: Vec<(u64, u64)>,
    pub tallies: Tallies,
    pub text: Rope,
    /// The place of the journal's record that holds the text, which is then not in memory.
    pub stored_at: Option<u64>,
}

impl Span {
    const MAX_JOINED_TEXT: usize = 1 << 18;

    pub fn at(start: u64) -> Self {
        Self { start, end: start, ..Self::default() }
    }

    pub fn len(&self) -> u64 {
        self.end - self.start
    }

    /// Roughly the memory held.
    pub fn bytes(&self) -> usize {
        2 * size_of::<Self>() + self.text.len() + self.tallies.bytes()
    }

    fn joins(&self, next: &Self) -> bool {
        let plain = |span: &Self| span.timed_out.is_none() && span.stored_at.is_none();
        self.end == next.start
            && plain(self)
            && plain(next)
            && !self.may_be_last
            && self.text.len() + next.text.len() <= Self::MAX_JOINED_TEXT
    }

    fn join(&mut self, next: Self) {
        self.end = next.end;
        self.digest = self.digest.wrapping_add(next.digest);
        self.rows += next.rows;
        self.skipped += next.skipped;
        self.may_be_last = next.may_be_last;
        append_blocks(&mut self.blocks, &next.blocks);
        self.tallies.absorb(&next.tallies);
        self.text.append(next.text);
    }
}

pub(super) fn append_blocks(blocks: &mut Vec<(u64, u64)>, more: &[(u64, u64)]) {
    for &(block, rows) in more {
        match blocks.last_mut() {
            Some(last) if last.0 == block => last.1 += rows,
            _ => blocks.push((block, rows)),
        }
    }
}

/// Spans that do not overlap, with neighbours joined where they can be.
#[derive(Default)]
pub(super) struct Spans {
    by_start: BTreeMap<u64, Span>,
    bytes: usize,
}

impl Spans {
    /// Adds a span, in place of any that lie within it: rows that were unknown the first time.
    pub fn insert(&mut self, mut span: Span) {
        while let Some((&start, _)) = self.by_start.range(span.start..span.end).next() {
            self.take(start);
        }
        let before = self.by_start.range(..span.start).next_back().filter(|(_, before)| before.joins(&span));
        if let Some(mut before) = before.map(|(&start, _)| start).and_then(|start| self.take(start)) {
            before.join(span);
            span = before;
        }
        let after = self.by_start.get(&span.end).filter(|after| span.joins(after));
        if let Some(after) = after.map(|after| after.start).and_then(|start| self.take(start)) {
            span.join(after);
        }
        self.bytes += span.bytes();
        self.by_start.insert(span.start, span);
    }

    pub fn starts_at(&self, index: u64) -> bool {
        self.by_start.contains_key(&index)
    }

    pub fn take(&mut self, start: u64) -> Option<Span> {
        self.by_start.remove(&start).inspect(|span| self.bytes -= span.bytes())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Span> {
        self.by_start.values()
    }

    pub fn into_spans(self) -> impl Iterator<Item = Span> {
        self.by_start.into_values()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
