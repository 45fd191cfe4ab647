//! Lists the positions of one ply after another, on many threads and within a limit on memory.

use std::sync::{Arc, Mutex};

use wintable_base::workers::lock;

use super::{Level, Run};
use crate::Board;
use crate::crew::Crew;

/// What a caller may make of each position of a run: a copy of its name, and a few numbers.
const MADE_BYTES: usize = 160;

/// A level, and all its runs in order.
type Listed = (Level, Vec<Run>);

/// The default lists on the caller's thread, and keeps nothing.
#[derive(Clone, Default)]
pub struct Lister {
    crew: Arc<Crew>,
    memory: usize,
    /// The latest level that was listed whole and kept. A later one goes on from there, not from the start.
    kept: Arc<Mutex<Option<Listed>>>,
}

impl Lister {
    /// Half of `memory` is for the runs in progress, and a quarter each for the kept level and the next.
    /// Less memory is slower. Any level gets [`Level::bytes_to_sort`], and room for one run at a time.
    pub fn new(crew: Crew, memory: usize) -> Self {
        Self { crew: crew.into(), memory, kept: Arc::default() }
    }

    pub fn crew(&self) -> &Crew {
        &self.crew
    }

    /// The most memory that is of use for listing a level on so many threads, and keeping it if asked to.
    pub fn useful_bytes(level: Level, threads: usize, keep: bool) -> usize {
        let kept = if keep { level.most_positions() * (level.moves() + 1) as f64 } else { 0.0 };
        (2 * Self::runs_at_once(threads) * Self::bytes_per_run(level)).max((4.0 * kept) as usize)
    }

    /// Several for each thread, since some take longer than others.
    fn runs_at_once(threads: usize) -> usize {
        if threads == 1 { 1 } else { 8 * threads }
    }

    /// A run's children wait at each ply on the way, and at the end the caller makes something of it.
    fn bytes_per_run(level: Level) -> usize {
        let routes = level.start.size().width() * level.moves() * (level.moves() + 1) / 2;
        (routes + MADE_BYTES) * level.most_positions().min(Run::MOST_POSITIONS as f64) as usize
    }

    /// What `make` gives for each run of the level's positions, in the order of their names. It is called on
    /// the crew's threads. `keep` says that this level or a later one will be listed next.
    pub fn list<T: Send, Make: Fn(Run) -> T + Send + Sync>(
        &self,
        level: Level,
        keep: bool,
        make: Make,
    ) -> impl Iterator<Item = T> + Send + use<T, Make> {
        let runs: Box<dyn Iterator<Item = Vec<Run>> + Send> = match level.start.ply() {
            0 => Box::new(self.walk(level, keep)),
            _ => Box::new(self.sorted(level, keep)),
        };
        let crew = Arc::clone(&self.crew);
        runs.flat_map(move |runs| crew.map(runs, &make))
    }

    fn window(&self, level: Level) -> usize {
        let fitting = self.memory / 2 / Self::bytes_per_run(level).max(1);
        fitting.clamp(1, Self::runs_at_once(self.crew.threads()))
    }

    /// The level's runs, some at a time, in the order of their routes from the start. The walk is depth-first,
    /// so its memory does not grow with the number of positions.
    fn walk(&self, level: Level, keep: bool) -> impl Iterator<Item = Vec<Run>> + Send + use<> {
        let exists = level.start.ply() <= level.ply;
        let mut stack = match &*lock(&self.kept) {
            Some((kept, runs)) if kept.start == level.start && kept.ply <= level.ply => runs.clone(),
            _ => Vec::from_iter(exists.then(|| Run::of_start(level.start))),
        };
        stack.reverse();
        let (lister, window) = (self.clone(), self.window(level));
        let (mut listed, mut listed_bytes) = ((keep && exists).then(Vec::new), 0);
        std::iter::from_fn(move || {
            while let Some(ply) = stack.last().map(Run::ply) {
                let count = stack.iter().rev().take(window).take_while(|run| run.ply() == ply).count();
                let runs: Vec<_> = stack.drain(stack.len() - count..).rev().collect();
                if ply == level.ply {
                    listed_bytes += runs.iter().map(Run::bytes).sum::<usize>();
                    listed.take_if(|_| listed_bytes > lister.memory / 4);
                    listed.iter_mut().for_each(|listed| listed.extend_from_slice(&runs));
                    return Some(runs);
                }
                stack.extend(lister.crew.map(runs, |run| run.children()).into_iter().flatten().rev());
            }
            *lock(&lister.kept) = Some((level, listed.take()?));
            None
        })
    }

    /// A name need not begin with the start's moves, so the walk's order is not theirs.
    fn sorted(&self, level: Level, keep: bool) -> impl Iterator<Item = Vec<Run>> + Send + use<> {
        let named: Vec<_> = self.walk(level, keep).flat_map(|runs| self.crew.map(runs, Run::named)).collect();
        let mut names = Vec::with_capacity(named.iter().map(Run::count).sum());
        names.extend(named.iter().flat_map(Run::routes));
        self.crew.sort(&mut names);
        let (empty, parts) =
            (Board::new(level.start.size()), names.chunks(self.window(level) * Run::MOST_POSITIONS));
        self.crew.map(parts.collect(), |names| Run::all_of(empty, level.ply, &names.concat())).into_iter()
    }
}
