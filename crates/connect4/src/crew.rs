//! Threads for work that comes before a table's rows: listing, drawing or sweeping its positions.

use rayon::ThreadPool;
use rayon::prelude::*;
use wintable_base::Result;
use wintable_base::workers::{SMALL_STACK_BYTES, pool_with_stacks};

/// A pool of threads, or by default the caller's thread alone.
#[derive(Default)]
pub struct Crew(Option<ThreadPool>);

impl Crew {
    pub fn new(threads: usize) -> Result<Self> {
        (threads > 1).then(|| pool_with_stacks(threads, SMALL_STACK_BYTES)).transpose().map(Self)
    }

    pub fn threads(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// The result of each task, in their order.
    pub fn map<T: Send, R: Send>(&self, tasks: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
        match &self.0 {
            Some(pool) if tasks.len() > 1 => {
                pool.install(|| tasks.into_par_iter().with_max_len(1).map(&work).collect())
            }
            _ => tasks.into_iter().map(work).collect(),
        }
    }

    pub fn sort<T: Ord + Send>(&self, values: &mut [T]) {
        match &self.0 {
            Some(pool) => pool.install(|| values.par_sort_unstable()),
            None => values.sort_unstable(),
        }
    }
}
