//! An unfinished proof: its steps, and the facts by which it finds them again.

use std::any::Any;
use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use std::sync::{Arc, Mutex};

use wintable_base::checkpoint::{WordReader, WordWriter, malformed};
use wintable_base::workers::lock;
use wintable_graph::Graph;
use wintable_pack::Log;

use super::facts::Facts;
use super::steps::Steps;
use crate::solver::bits::WIDEST;
use crate::solver::memory::budget::MemoryPool;
use crate::solver::prepare::numbering::Numbering;

/// The facts about the whole graph and about each of its parts, each in its own vertex numbers.
type AllFacts = Vec<(Numbering, Arc<dyn AnyFacts>)>;

/// All that a proof has shown so far. It holds of the graph, whatever is claimed in the end.
pub struct Draft {
    pub steps: Steps,
    facts: Mutex<AllFacts>,
    /// While nothing works on the proof, its facts wait here as words, and take no memory.
    asleep: Mutex<Option<File>>,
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
        Self { steps, facts: Mutex::default(), asleep: Mutex::default() }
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

    fn save_facts(&self, words: &mut WordWriter) -> io::Result<()> {
        let all = lock(&self.facts).clone();
        all.iter().try_for_each(|(numbering, facts)| facts.save(numbering, words))?;
        words.end_list()
    }

    pub fn sleep(&self) -> io::Result<()> {
        let mut asleep = lock(&self.asleep);
        if asleep.is_none() {
            let mut file = self.steps.log().scratch_file()?;
            let mut words = WordWriter::new(&mut file);
            self.save_facts(&mut words).and_then(|()| words.finish())?;
            *asleep = Some(file);
            lock(&self.facts).clear();
        }
        Ok(())
    }

    pub fn wake(&self, budget: &MemoryPool) -> io::Result<()> {
        let mut asleep = lock(&self.asleep);
        if let Some(mut file) = asleep.take() {
            file.rewind()?;
            *lock(&self.facts) = load_facts(&mut WordReader::new(&mut file), budget)?;
        }
        Ok(())
    }

    pub fn save(&self, words: &mut WordWriter) -> io::Result<()> {
        // The facts come first, so that the step of each is among those saved.
        match &mut *lock(&self.asleep) {
            Some(file) => file.rewind().and_then(|()| words.copy(file))?,
            None => self.save_facts(words)?,
        }
        words.put([self.steps.vertex_count as u64])?;
        self.steps.log().save(words)
    }

    /// Gives nothing for a draft whose steps are no longer in `folder`.
    pub fn load(
        words: &mut WordReader,
        budget: &MemoryPool,
        folder: Option<Arc<Path>>,
    ) -> io::Result<Option<Self>> {
        let (facts, vertex_count) = (Mutex::new(load_facts(words, budget)?), words.word()? as usize);
        Ok(Log::load(words, folder)?.map(|log| Self { facts, ..Self::new(Steps::new(log, vertex_count)) }))
    }
}

fn load_facts(words: &mut WordReader, budget: &MemoryPool) -> io::Result<AllFacts> {
    let mut all = Vec::new();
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
    Ok(all)
}
