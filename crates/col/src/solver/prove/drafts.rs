//! Unfinished proofs, which are saved beside the search, so that a later process writes on in them.

use std::any::Any;
use std::io;
use std::sync::{Arc, Mutex};

use wintable_base::checkpoint::{Resumable, WordReader, WordWriter, malformed};
use wintable_base::workers::lock;

use super::Prover;
use super::facts::Facts;
use super::steps::Steps;
use crate::solver::WIDEST;
use crate::solver::memory::shelf::PositionKey;

/// All that a proof has shown so far. It holds of the graph, whatever is claimed in the end.
pub(super) struct Draft<const W: usize> {
    pub steps: Steps<W>,
    pub facts: Facts<W>,
}

trait AnyDraft: Any + Send + Sync {
    fn save(&self, words: &mut WordWriter) -> io::Result<()>;

    fn progress(&self) -> String;
}

impl<const W: usize> AnyDraft for Draft<W> {
    fn save(&self, words: &mut WordWriter) -> io::Result<()> {
        // In this order, each fact's step is among those saved.
        self.facts.save(words)?;
        self.steps.save(words)
    }

    fn progress(&self) -> String {
        format!("solved, and {} steps of the proof are written", self.steps.count())
    }
}

struct Listed {
    /// The graph, and the first position that the proof is about.
    key: PositionKey,
    draft: Arc<dyn AnyDraft>,
    is_in_use: bool,
}

#[derive(Clone, Default)]
pub(super) struct Drafts(Arc<Mutex<Vec<Listed>>>);

impl Drafts {
    /// Lists `draft`, which is still empty, or replaces it with one that was loaded. Returns whether it did that.
    pub fn enter<const W: usize>(&self, key: PositionKey, draft: &mut Arc<Draft<W>>) -> bool {
        let mut all = lock(&self.0);
        if let Some(listed) = all.iter_mut().find(|listed| !listed.is_in_use && listed.key == key)
            && let Ok(loaded) = (listed.draft.clone() as Arc<dyn Any + Send + Sync>).downcast()
        {
            (listed.is_in_use, *draft) = (true, loaded);
            return true;
        }
        all.push(Listed { key, draft: draft.clone(), is_in_use: true });
        false
    }

    /// Keeps `draft`, and its place on the list if it has one, for as long as the result lives.
    pub fn hold<const W: usize>(&self, draft: Arc<Draft<W>>, is_listed: bool) -> Hold {
        Hold { draft, list: is_listed.then(|| self.clone()) }
    }
}

pub(super) struct Hold {
    draft: Arc<dyn AnyDraft>,
    list: Option<Drafts>,
}

impl Drop for Hold {
    fn drop(&mut self) {
        if let Some(Drafts(list)) = &self.list {
            lock(list).retain(|listed| !Arc::ptr_eq(&listed.draft, &self.draft));
        }
    }
}

impl Prover {
    fn load_draft<const W: usize>(&self, key: PositionKey, words: &mut WordReader) -> io::Result<()> {
        let facts = Facts::<W>::new(&self.facts_budget, usize::MAX);
        facts.load(words)?;
        if let Some(steps) = Steps::load(words, &self.steps_budget)? {
            lock(&self.drafts.0).push(Listed {
                key,
                draft: Arc::new(Draft { steps, facts }),
                is_in_use: false,
            });
        }
        Ok(())
    }
}

impl Resumable for Prover {
    /// It covers the solver's version, the words of a fact, and the version of proofs.
    fn version(&self) -> &'static str {
        "col 1 with proofs 1"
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
            match key.width {
                1 => self.load_draft::<1>(key, words),
                2 => self.load_draft::<2>(key, words),
                WIDEST => self.load_draft::<WIDEST>(key, words),
                _ => Err(malformed()),
            }?;
        }
        Ok(())
    }

    fn progress(&self) -> Option<String> {
        let writing =
            lock(&self.drafts.0).iter().find(|listed| listed.is_in_use).map(|one| one.draft.clone());
        writing.map(|draft| draft.progress()).or_else(|| self.solver.progress())
    }
}
