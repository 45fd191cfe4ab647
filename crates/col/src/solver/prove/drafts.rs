//! Unfinished proofs, which are saved beside the search, so that a later process can continue them.

use std::any::Any;
use std::io;
use std::sync::{Arc, Mutex};

use wintable_base::checkpoint::{Resumable, WordReader, WordWriter, malformed};
use wintable_base::workers::lock;
use wintable_graph::Graph;

use super::Prover;
use super::facts::Facts;
use super::steps::Steps;
use crate::solver::bits::WIDEST;
use crate::solver::memory::budget::MemoryPool;
use crate::solver::memory::shelf::PositionKey;
use crate::solver::prepare::numbering::Numbering;

/// All that a proof has shown so far. It holds of the graph, whatever is claimed in the end.
pub struct Draft {
    pub steps: Steps,
    /// The facts about the whole graph and about each of its parts, each in its own vertex numbers.
    facts: Mutex<Vec<(Numbering, Arc<dyn AnyFacts>)>>,
}

/// [`Facts`] at any width.
trait AnyFacts: Any + Send + Sync {
    fn save(&self, numbering: &Numbering, words: &mut WordWriter) -> io::Result<()>;
}

impl<const W: usize> AnyFacts for Facts<W> {
    fn save(&self, numbering: &Numbering, words: &mut WordWriter) -> io::Result<()> {
        let originals = numbering.originals();
        words.put([W, originals.len()].iter().chain(originals).map(|&number| number as u64))?;
        Facts::save(self, words)
    }
}

impl Draft {
    pub fn new(steps: Steps) -> Self {
        Self { steps, facts: Mutex::default() }
    }

    /// The facts about the part that has this numbering.
    pub fn facts<const W: usize>(
        &self,
        numbering: &Numbering,
        budget: &MemoryPool,
        threads: usize,
    ) -> Arc<Facts<W>> {
        let mut all = lock(&self.facts);
        let at_width =
            |facts: &Arc<dyn AnyFacts>| (facts.clone() as Arc<dyn Any + Send + Sync>).downcast().ok();
        let found = all.iter().filter(|(own, _)| own == numbering).find_map(|(_, facts)| at_width(facts));
        found.unwrap_or_else(|| {
            let facts = Arc::new(Facts::new(budget, threads));
            all.push((numbering.clone(), facts.clone()));
            facts
        })
    }

    fn save(&self, words: &mut WordWriter) -> io::Result<()> {
        // The facts come first, so that the step of each is among those saved.
        let all = lock(&self.facts).clone();
        all.iter().try_for_each(|(numbering, facts)| facts.save(numbering, words))?;
        words.end_list()?;
        self.steps.save(words)
    }

    /// Gives nothing for a draft that no longer fits in memory.
    fn load(words: &mut WordReader, prover: &Prover) -> io::Result<Option<Self>> {
        let (mut all, budget) = (Vec::new(), &prover.facts_budget);
        while let Some(width) = words.next_item()? {
            let count = words.word()?.min(Graph::MAX_VERTICES as u64) as usize;
            let numbering = Numbering::of(words.words(count)?.into_iter().map(|v| v as usize).collect());
            let facts: Arc<dyn AnyFacts> = match width as usize {
                1 => Arc::new(Facts::<1>::load(words, budget)?),
                2 => Arc::new(Facts::<2>::load(words, budget)?),
                4 => Arc::new(Facts::<4>::load(words, budget)?),
                WIDEST => Arc::new(Facts::<WIDEST>::load(words, budget)?),
                _ => return Err(malformed()),
            };
            all.push((numbering, facts));
        }
        Ok(Steps::load(words, &prover.steps_budget)?.map(|steps| Self { steps, facts: Mutex::new(all) }))
    }
}

struct Listed {
    /// The graph, and the first position that the proof is about.
    key: PositionKey,
    draft: Arc<Draft>,
    is_in_use: bool,
}

/// The drafts that go into a checkpoint: those being written, and those loaded but not yet taken up.
#[derive(Clone, Default)]
pub struct Drafts(Arc<Mutex<Vec<Listed>>>);

impl Drafts {
    /// Lists `draft`, which is still empty, or replaces it with one that was loaded. Returns whether it did that.
    pub fn enter(&self, key: PositionKey, draft: &mut Arc<Draft>) -> bool {
        let mut all = lock(&self.0);
        if let Some(listed) = all.iter_mut().find(|listed| !listed.is_in_use && listed.key == key) {
            (listed.is_in_use, *draft) = (true, listed.draft.clone());
            return true;
        }
        all.push(Listed { key, draft: draft.clone(), is_in_use: true });
        false
    }

    pub fn guard(&self, draft: Arc<Draft>, is_listed: bool) -> DraftGuard {
        DraftGuard { draft, list: is_listed.then(|| self.clone()) }
    }
}

/// Keeps a draft alive, and on the list if it is there, until it is dropped.
pub struct DraftGuard {
    draft: Arc<Draft>,
    list: Option<Drafts>,
}

impl Drop for DraftGuard {
    fn drop(&mut self) {
        if let Some(Drafts(list)) = &self.list {
            lock(list).retain(|listed| !Arc::ptr_eq(&listed.draft, &self.draft));
        }
    }
}

impl Resumable for Prover {
    /// It covers the solver's version, the words of a draft, and the version of proofs.
    fn version(&self) -> &'static str {
        "col 1 with drafts 2"
    }

    fn expect_saves(&self, most_bytes: usize) {
        self.solver.expect_saves(most_bytes);
    }

    fn save(&self, words: &mut WordWriter, most_bytes: usize) -> io::Result<()> {
        self.solver.save(words, most_bytes)?;
        let all: Vec<_> =
            lock(&self.drafts.0).iter().map(|one| (one.key.clone(), one.draft.clone())).collect();
        for (key, draft) in all {
            key.write(words)?;
            draft.save(words)?;
        }
        words.end_list()
    }

    fn load(&self, words: &mut WordReader) -> io::Result<()> {
        self.solver.load(words)?;
        while let Some(width) = words.next_item()? {
            let key = PositionKey::read(width, words)?;
            if let Some(draft) = Draft::load(words, self)? {
                lock(&self.drafts.0).push(Listed { key, draft: Arc::new(draft), is_in_use: false });
            }
        }
        Ok(())
    }

    fn progress(&self) -> Option<String> {
        let writing =
            lock(&self.drafts.0).iter().find(|listed| listed.is_in_use).map(|one| one.draft.clone());
        let line =
            |draft: Arc<Draft>| format!("solved, and {} steps of the proof are written", draft.steps.count());
        writing.map(line).or_else(|| self.solver.progress())
    }
}
