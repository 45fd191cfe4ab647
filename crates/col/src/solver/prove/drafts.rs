//! The unfinished proofs that are saved beside the search, so that a later process can continue them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::{fs, io};

use wintable_base::checkpoint::{Resumable, WordReader, WordWriter};
use wintable_base::workers::lock;

use super::Prover;
use super::draft::Draft;
use crate::solver::memory::shelf::PositionKey;

/// Each proof that waits for another run holds two files open. Any beyond these start again.
const MOST_POSTPONED: usize = 64;

struct Listed {
    /// The graph, and the first position that the proof is about.
    key: PositionKey,
    draft: Arc<Draft>,
    is_in_use: bool,
    is_saved: bool,
}

#[derive(Default)]
struct List {
    drafts: Vec<Listed>,
    /// The files of finished proofs that the last checkpoint still needs.
    finished: Vec<PathBuf>,
}

/// The drafts that go into a checkpoint: those being written, and those that wait to be taken up.
#[derive(Default)]
pub struct Drafts {
    list: Arc<Mutex<List>>,
    folder: OnceLock<Arc<Path>>,
}

impl Drafts {
    /// Where the steps of long proofs are kept, if work is saved.
    pub fn folder(&self) -> Option<Arc<Path>> {
        self.folder.get().cloned()
    }

    /// Lists `draft`, which is still empty, or replaces it with one that waits. Returns whether it did that.
    pub fn enter(&self, key: PositionKey, draft: &mut Arc<Draft>) -> bool {
        let all = &mut lock(&self.list).drafts;
        if let Some(listed) = all.iter_mut().find(|listed| !listed.is_in_use && listed.key == key) {
            (listed.is_in_use, *draft) = (true, listed.draft.clone());
            return true;
        }
        all.push(Listed { key, draft: draft.clone(), is_in_use: true, is_saved: false });
        false
    }

    pub fn guard(&self, draft: Arc<Draft>, is_listed: bool) -> DraftGuard {
        DraftGuard { draft, list: is_listed.then(|| self.list.clone()), is_postponed: false }
    }
}

/// Keeps a draft alive, and on the list if it is there, until it is dropped.
pub struct DraftGuard {
    draft: Arc<Draft>,
    list: Option<Arc<Mutex<List>>>,
    is_postponed: bool,
}

impl DraftGuard {
    /// Leaves the draft on the list for a later run.
    pub fn postpone(&mut self) {
        self.is_postponed = true;
    }
}

impl Drop for DraftGuard {
    fn drop(&mut self) {
        let mut is_saved = false;
        if let Some(list) = &self.list {
            let waiting = || lock(list).drafts.iter().filter(|listed| !listed.is_in_use).count();
            let stays = self.is_postponed && waiting() < MOST_POSTPONED && self.draft.sleep().is_ok();
            let List { drafts, finished } = &mut *lock(list);
            let Some(index) = drafts.iter().position(|listed| Arc::ptr_eq(&listed.draft, &self.draft)) else {
                return;
            };
            if stays {
                drafts[index].is_in_use = false;
                return;
            }
            is_saved = drafts.remove(index).is_saved;
            finished.extend(self.draft.steps.path().filter(|_| is_saved));
        }
        remove(self.draft.steps.path().filter(|_| !is_saved));
    }
}

/// A file that cannot be removed now goes with its folder.
fn remove(files: impl IntoIterator<Item = PathBuf>) {
    files.into_iter().for_each(|file| drop(fs::remove_file(file)));
}

impl Resumable for Prover {
    /// It covers the solver's version, the words of a draft, and the version of proofs.
    fn version(&self) -> &'static str {
        "col 1 with drafts 3"
    }

    fn expect_saves(&self, most_bytes: usize) {
        self.solver.expect_saves(most_bytes);
    }

    fn keep_files_in(&self, folder: &Path) {
        self.drafts.folder.get_or_init(|| folder.into());
    }

    fn save(&self, words: &mut WordWriter, most_bytes: usize) -> io::Result<()> {
        self.solver.save(words, most_bytes)?;
        let (all, finished) = {
            let List { drafts, finished } = &mut *lock(&self.drafts.list);
            drafts.iter_mut().for_each(|listed| listed.is_saved = true);
            (
                Vec::from_iter(drafts.iter().map(|one| (one.key.clone(), one.draft.clone()))),
                std::mem::take(finished),
            )
        };
        for (key, draft) in all {
            key.write(words)?;
            draft.save(words)?;
        }
        remove(finished);
        words.end_list()
    }

    fn load(&self, words: &mut WordReader) -> io::Result<()> {
        self.solver.load(words)?;
        let all = &mut lock(&self.drafts.list).drafts;
        while let Some(width) = words.next_item()? {
            let key = PositionKey::read(width, words)?;
            if let Some(draft) = Draft::load(words, &self.facts_budget, self.drafts.folder())? {
                // Another proof may need the memory first.
                draft.sleep()?;
                all.push(Listed { key, draft: Arc::new(draft), is_in_use: false, is_saved: true });
            }
        }
        let needed = Vec::from_iter(all.iter().filter_map(|listed| listed.draft.steps.path()));
        let files = self.drafts.folder().into_iter().flat_map(fs::read_dir).flatten().flatten();
        remove(files.map(|entry| entry.path()).filter(|file| !needed.contains(file)));
        Ok(())
    }

    fn progress(&self) -> Option<String> {
        let writing = lock(&self.drafts.list)
            .drafts
            .iter()
            .find(|listed| listed.is_in_use)
            .map(|one| one.draft.clone());
        let line =
            |draft: Arc<Draft>| format!("solved, and {} steps of the proof are written", draft.steps.count());
        writing.map(line).or_else(|| self.solver.progress())
    }
}
