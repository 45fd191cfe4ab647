//! How long the search for replies may go on, given how long the winner took to find.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use wintable_base::workers::{Context, Workers};

/// The replies may take so many times the work of the winner. Its proof takes about twice that work.
const TIMES: u32 = 4;
/// They may always take this many nodes of a small graph, which is about half a second.
const FREE_NODES: u64 = 330_000;
/// A search on a small graph asks after so many nodes whether to go on.
const NODES_IN_A_POLL: u64 = 256;

/// What it took to find the winner.
pub struct Work {
    pub nodes: u64,
    pub time: Duration,
    pub vertex_count: usize,
}

impl Work {
    /// Runs `search` with a context that stops when patience or the time `left` is at an end. It also gets the
    /// most nodes, to look at between questions, since short ones never ask whether to go on.
    ///
    /// Counted work is the same in every run, but a search that is watched for it gets only one thread. So a
    /// long search on several threads goes by the clock.
    pub fn patiently<T>(
        &self,
        workers: &Workers,
        left: Option<Duration>,
        search: impl FnOnce(&Context, Option<u64>) -> T,
    ) -> T {
        let words = self.vertex_count.div_ceil(64).max(1) as u64;
        let (free, earned) = (2 * FREE_NODES / (words + 1), u64::from(TIMES) * self.nodes);
        if earned > free && workers.threads() > 1 {
            let time = (self.time * (TIMES + 1)).max(Duration::from_secs(1));
            return search(&workers.context(Some(left.map_or(time, |left| left.min(time)))), None);
        }
        let (nodes, polls) = (free.max(earned), AtomicU64::new(0));
        let most_polls = nodes * words * words / NODES_IN_A_POLL;
        workers
            .context(left)
            .until(|| polls.fetch_add(1, Relaxed) > most_polls, |context| search(context, Some(nodes)))
    }
}
