//! How often each fact of a proof is cited, which tells when it can be forgotten.
//!
//! Read backwards, a proof cites each fact before it makes it. So the counts need memory only for the facts
//! that are alive at one point.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use rustc_hash::FxHashMap;
use wintable_base::proof::{read_number, write_number};
use wintable_base::workers::Context;

use crate::log::Event;
use crate::{Log, invalid};

/// Gives the count of each fact in turn.
pub struct Uses {
    /// The counts of the block in hand, the last fact's first.
    counts: Vec<u64>,
    /// Those of the later blocks, the last block's first, and where each of them starts and ends.
    later: Option<File>,
    places: Vec<[u64; 2]>,
}

impl Uses {
    /// Counts the citations of all the steps.
    pub fn of_all(log: &Log, context: &Context) -> io::Result<Self> {
        Self::count(log, [], |_| true, context)
    }

    /// Counts the citations that `roots` rest on, and those roots. The other steps can be left out.
    pub(crate) fn under(
        log: &Log,
        roots: impl IntoIterator<Item = u64>,
        context: &Context,
    ) -> io::Result<Self> {
        Self::count(log, roots, |uses| uses > 0, context)
    }

    fn count(
        log: &Log,
        roots: impl IntoIterator<Item = u64>,
        is_needed: fn(u64) -> bool,
        context: &Context,
    ) -> io::Result<Self> {
        let mut alive = FxHashMap::<u64, u64>::default();
        roots.into_iter().for_each(|fact| *alive.entry(fact).or_default() += 1);
        let mut uses = Self { counts: Vec::new(), later: None, places: Vec::new() };
        let (mut facts, mut is_counting) = (log.facts(), true);
        for index in (0..log.block_count()).rev() {
            context.check().map_err(|_| io::Error::other("it was stopped"))?;
            for event in Vec::from_iter(log.block(index)?.events()).into_iter().rev() {
                match event {
                    Event::Made { .. } => {
                        facts = facts.wrapping_sub(1);
                        let count = alive.remove(&facts).unwrap_or(0);
                        uses.counts.push(count);
                        is_counting = is_needed(count);
                    }
                    Event::Cited { back } if is_counting => {
                        *alive.entry(facts.wrapping_sub(back)).or_default() += 1
                    }
                    Event::Cited { .. } => {}
                }
            }
            if index > 0 {
                uses.store(log)?;
            }
        }
        Ok(uses)
    }

    fn store(&mut self, log: &Log) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.counts.drain(..).for_each(|count| write_number(&mut bytes, count));
        let file = match &mut self.later {
            Some(file) => file,
            None => self.later.insert(log.scratch_file()?),
        };
        let start = self.places.last().map_or(0, |&[_, end]| end);
        self.places.push([start, start + bytes.len() as u64]);
        file.write_all(&bytes)
    }

    pub fn of_next_fact(&mut self) -> io::Result<u64> {
        loop {
            if let Some(count) = self.counts.pop() {
                return Ok(count);
            }
            let (Some([start, end]), Some(file)) = (self.places.pop(), &mut self.later) else {
                return Err(invalid("a proof has more facts than it has counted"));
            };
            let mut bytes = vec![0; (end - start) as usize];
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut bytes)?;
            let mut bytes = bytes.into_iter();
            self.counts.extend(std::iter::from_fn(|| read_number(&mut bytes)));
        }
    }
}
