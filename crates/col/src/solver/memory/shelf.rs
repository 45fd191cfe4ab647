//! Where tables are found for a checkpoint, and where their entries wait for a search to resume.
//!
//! A long search lists its table here, so that a checkpoint can save it meanwhile. When the table is
//! dropped, its costliest entries stay: many if the search was stopped, a few if it was finished. Entries
//! from a checkpoint are loaded here too. The next search of the same position starts with them.

use std::io;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use wintable_base::checkpoint::{WordReader, WordWriter, describe_line, malformed};
use wintable_base::workers::lock;
use wintable_graph::Graph;

use super::budget::{Loan, MemoryPool};
use crate::solver::bits::{Bits, WIDEST};
use crate::solver::board::View;

/// How many entries stay of a finished search, and of how many such searches.
const ANSWER_ENTRIES: usize = 2048;
const MOST_ANSWERED: usize = 64;

/// A graph's rows and the position's two sets. It is compared in full.
#[derive(Clone, PartialEq, Eq)]
pub struct PositionKey {
    /// The words of a vertex set.
    pub width: usize,
    words: Arc<[u64]>,
}

impl PositionKey {
    pub fn of<const W: usize>(graph: &Graph, start: View<W>) -> Self {
        let row = |v| if v < graph.vertex_count() { Bits::from_words(graph.row(v)) } else { Bits::EMPTY };
        let sets = (0..64 * W).map(row).chain([start.mine, start.theirs]);
        Self { width: W, words: sets.flat_map(|set| set.0).collect() }
    }

    /// An entry is its work, its bounds and its two sets.
    fn entry_words(&self) -> usize {
        2 + 2 * self.width
    }

    pub fn read(width: u64, words: &mut WordReader) -> io::Result<Self> {
        let width = usize::try_from(width).ok().filter(|&width| width <= WIDEST).ok_or_else(malformed)?;
        Ok(Self { width, words: words.words((64 * width + 2) * width)?.into() })
    }

    pub fn write(&self, words: &mut WordWriter) -> io::Result<()> {
        words.put([self.width as u64].into_iter().chain(self.words.iter().copied()))
    }
}

/// A table of any width that is being searched.
pub trait LiveTable: Send + Sync {
    /// Hands `take` the words of about `most` of its costliest entries.
    fn costliest(&self, most: usize, take: &mut dyn FnMut(&[u64]) -> io::Result<()>) -> io::Result<()>;

    /// For the first depths of its search, the moves that are refuted and all moves.
    fn line(&self) -> Vec<[usize; 2]>;
}

/// Entries of one position, in borrowed memory. When that is full, the cheapest are dropped.
pub struct SavedEntries {
    key: PositionKey,
    words: Vec<u64>,
    least_work: u64,
    is_answered: bool,
    loan: Option<Loan>,
}

impl SavedEntries {
    fn new(key: PositionKey, most_bytes: usize, budget: &MemoryPool) -> Self {
        let loan = budget.lend(2 * size_of_val(&*key.words), most_bytes);
        Self { key, words: Vec::new(), least_work: 1, is_answered: false, loan }
    }

    fn push(&mut self, entry: &[u64]) {
        let space = self.loan.as_ref().map_or(0, |loan| loan.bytes / 8 - self.key.words.len());
        while self.words.len() + entry.len() > space && entry[0] >= self.least_work {
            self.least_work += 1;
            let mut end = 0;
            for start in (0..self.words.len()).step_by(entry.len()) {
                if self.words[start] >= self.least_work {
                    self.words.copy_within(start..start + entry.len(), end);
                    end += entry.len();
                }
            }
            self.words.truncate(end);
        }
        if entry[0] >= self.least_work {
            self.words.extend_from_slice(entry);
        }
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    fn bytes(&self) -> usize {
        8 * (self.words.len() + self.key.words.len())
    }
}

#[derive(Default)]
struct Contents {
    /// The oldest first.
    live: Vec<(PositionKey, Arc<dyn LiveTable>)>,
    kept: Vec<Arc<SavedEntries>>,
}

#[derive(Default)]
pub struct Shelf {
    /// For all that is kept. It is 0 unless the solver is to be saved.
    most_bytes: AtomicUsize,
    contents: Mutex<Contents>,
}

impl Shelf {
    pub fn is_in_use(&self) -> bool {
        self.most_bytes.load(Relaxed) > 0
    }

    pub fn kept_for(&self, key: &PositionKey) -> Vec<Arc<SavedEntries>> {
        lock(&self.contents).kept.iter().filter(|kept| kept.key == *key).cloned().collect()
    }

    /// Lists a table that has taken in what was kept for its position, and is saved in place of that.
    pub fn enter(&self, key: PositionKey, table: Arc<dyn LiveTable>) {
        lock(&self.contents).live.push((key, table));
    }

    /// Takes a table off the list. If its search `was_long`, it replaces what was kept for its position.
    ///
    /// A short search replaces nothing. It may only have looked up an earlier answer, and the search that
    /// was stopped still needs the entries.
    pub fn leave(&self, table: &Arc<dyn LiveTable>, was_long: bool, is_answered: bool, budget: &MemoryPool) {
        let mut contents = lock(&self.contents);
        let index = contents.live.iter().position(|(_, live)| Arc::ptr_eq(live, table));
        let Some((key, _)) = index.map(|index| contents.live.remove(index)).filter(|_| was_long) else {
            return;
        };
        contents.kept.retain(|kept| kept.key != key);
        let answered = || (0..contents.kept.len()).filter(|&index| contents.kept[index].is_answered);
        if let Some(oldest) = answered().next().filter(|_| answered().count() >= MOST_ANSWERED) {
            contents.kept.remove(oldest);
        }
        // Half, so that the next search to be stopped finds room too.
        let (entry_bytes, space) = (8 * key.entry_words(), self.space(&contents) / 2);
        let bytes =
            if is_answered { space.min(ANSWER_ENTRIES * entry_bytes + 16 * key.words.len()) } else { space };
        drop(contents);
        let mut kept = SavedEntries { is_answered, ..SavedEntries::new(key, bytes, budget) };
        let _ = table.costliest(bytes / entry_bytes, &mut |entry| {
            kept.push(entry);
            Ok(())
        });
        self.keep(kept);
    }

    fn space(&self, contents: &Contents) -> usize {
        self.most_bytes.load(Relaxed).saturating_sub(contents.kept.iter().map(|kept| kept.bytes()).sum())
    }

    fn keep(&self, mut kept: SavedEntries) {
        kept.words.shrink_to_fit();
        let bytes = kept.bytes();
        if let Some(loan) = kept.loan.as_mut().filter(|_| !kept.words.is_empty()) {
            loan.cut_to(bytes);
            lock(&self.contents).kept.push(Arc::new(kept));
        }
    }

    pub fn expect_saves(&self, most_bytes: usize) {
        self.most_bytes.store(most_bytes, Relaxed);
    }

    pub fn save(&self, words: &mut WordWriter, most_bytes: usize) -> io::Result<()> {
        let contents = lock(&self.contents);
        let (live, mut kept) = (contents.live.clone(), contents.kept.clone());
        drop(contents);
        kept.retain(|kept| live.iter().all(|(key, _)| *key != kept.key));
        let kept_bytes: usize = kept.iter().map(|kept| kept.bytes()).sum();
        let bytes = most_bytes.saturating_sub(kept_bytes).max(most_bytes / 2) / live.len().max(1);
        for (key, table) in &live {
            key.write(words)?;
            table
                .costliest(bytes / (8 * key.entry_words()), &mut |entry| words.put(entry.iter().copied()))?;
            words.end_list()?;
        }
        for kept in kept {
            kept.key.write(words)?;
            words.put(kept.words.iter().copied())?;
            words.end_list()?;
        }
        words.end_list()
    }

    pub fn load(&self, words: &mut WordReader, budget: &MemoryPool) -> io::Result<()> {
        while let Some(width) = words.next_item()? {
            let space = self.space(&lock(&self.contents));
            let mut kept = SavedEntries::new(PositionKey::read(width, words)?, space, budget);
            let mut entry = vec![0; kept.key.entry_words()];
            while let Some(work) = words.next_item()? {
                entry[0] = u8::try_from(work).map_err(|_| malformed())?.into();
                words.fill(&mut entry[1..])?;
                kept.push(&entry);
            }
            self.keep(kept);
        }
        Ok(())
    }

    pub fn progress(&self) -> Option<String> {
        lock(&self.contents).live.iter().find_map(|(_, table)| describe_line(table.line()))
    }
}
