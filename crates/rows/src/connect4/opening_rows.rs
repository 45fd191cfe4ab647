//! Which positions `connect4 openings` has rows for, and how they are dealt to shards.

use std::sync::Arc;

use wintable_base::feed::{Feed, Lot, Piece, lot_size};
use wintable_base::{Cancellation, Range, Result, refuse};
use wintable_batch::table::Table;
use wintable_connect4::crew::Crew;
use wintable_connect4::openings::{Level, Lister, Opening, Run};
use wintable_connect4::route::Route;
use wintable_connect4::solver::{Solver, Sweep};
use wintable_connect4::{Board, Size};

use super::board_rows::BoardRow;

/// More positions than this could never be solved.
const MAX_POSITIONS: f64 = 1e10;
/// Up to this many are counted in advance, for the progress bar.
const MAX_COUNTED: f64 = 1e6;
/// Each shard gets this many runs of neighbours from a ply: few enough that they share their work,
/// and enough that hard and easy subtrees even out.
const RUNS_PER_SHARD: u64 = 6;
/// Another thread is worth starting to list this many positions.
const POSITIONS_PER_THREAD: f64 = 4000.0;

pub struct Openings {
    levels: Vec<Level>,
    sweeps: Vec<Arc<Sweep>>,
    threads: usize,
    listing_bytes: usize,
    pub fold_mirrors: bool,
    pub unforced: bool,
    pub shards: u64,
}

impl Openings {
    /// The positions of these plies that follow each start, one for each board size.
    pub fn new(starts: &[Board], plies: &Range) -> Result<Self> {
        let mut levels = Vec::new();
        for &start in starts {
            let plies = plies.up_to(start.size().cells() as u64).map(|ply| ply as usize);
            levels.extend(plies.filter(|&ply| ply >= start.ply()).map(|ply| Level { start, ply }));
        }
        let order = |level: &Level| (level.start.size(), level.ply);
        levels.sort_by_key(order);
        levels.dedup_by_key(|level| order(level));
        if let ([], [start, ..]) = (&levels[..], starts) {
            let (first, last) = (start.ply(), start.size().cells());
            refuse!(
                "--plies leaves no position: plies count from the empty board, here from {first} to {last}"
            );
        }
        let (sweeps, threads, listing_bytes) = (Vec::new(), 1, 0);
        let openings =
            Self { levels, sweeps, threads, listing_bytes, fold_mirrors: false, unforced: false, shards: 1 };
        if openings.most_positions() > MAX_POSITIONS {
            let most = openings.most_positions();
            refuse!("--plies asks for up to {most:.0e} positions, and the limit is {MAX_POSITIONS:.0e}");
        }
        Ok(openings)
    }

    fn most_positions(&self) -> f64 {
        self.levels.iter().map(|level| level.most_positions()).sum()
    }

    /// The most memory that sorting the positions takes.
    pub fn bytes_to_sort(&self) -> usize {
        self.levels.iter().map(|level| level.bytes_to_sort() as usize).max().unwrap_or(0)
    }

    /// Takes what is of use of the solver's memory: up to a quarter to list the positions on `threads`, and up to
    /// two thirds of the rest for sweeps. `most_rows` are wanted.
    pub fn share_memory(&mut self, solver: &mut Solver, threads: usize, most_rows: u64) {
        self.threads = threads.min(1 + (self.most_positions() / POSITIONS_PER_THREAD) as usize);
        let useful = |&level: &Level| Lister::useful_bytes(level, self.threads, self.keeps(level));
        self.listing_bytes = self.levels.iter().map(useful).max().unwrap_or(0).min(solver.search_bytes() / 4);
        solver.set_aside(self.listing_bytes);
        let rows = |positions: f64| (positions / self.shards as f64).min(most_rows as f64);
        let for_searches = solver.search_bytes() / 3;
        for levels in self.levels.chunk_by(|a, b| a.start == b.start) {
            if let Some(sweep) = Sweep::plan(levels, rows, solver.search_bytes() - for_searches).map(Arc::new)
            {
                solver.add_sweep(Arc::clone(&sweep));
                self.sweeps.push(sweep);
            }
        }
    }

    /// Whether the level is listed again, or a later one from the same start.
    fn keeps(&self, level: Level) -> bool {
        self.shards > 1 || self.levels.iter().any(|other| other.start == level.start && other.ply > level.ply)
    }

    /// The board sizes that have a position, each once.
    pub fn sizes(&self) -> Vec<Size> {
        let mut sizes: Vec<_> = self.levels.iter().map(|level| level.start.size()).collect();
        sizes.dedup();
        sizes
    }

    /// A table with these rows and no columns yet.
    pub fn table(self, cancellation: Cancellation) -> Result<Table<BoardRow>> {
        let count = (self.most_positions() <= MAX_COUNTED).then(|| self.count()).transpose()?;
        // The threads start only when the first row is wanted.
        let (openings, mut lister, mut keys_used) = (Arc::new(self), None, 0);
        let levels = openings.levels.clone().into_iter().map(move |level| {
            let lister = match &lister {
                Some(lister) => lister,
                None => lister.insert(openings.lister()?),
            };
            for sweep in openings.sweeps.iter().filter(|sweep| sweep.covers(level)) {
                sweep.fill(lister.crew(), &cancellation)?;
            }
            let (cuts, first_key) = (openings.cuts(lister, level), keys_used);
            keys_used += cuts.len() as u64;
            let shard_key = move |opening: Opening| {
                let leader = level.leader(&opening);
                first_key + cuts.partition_point(|cut| *cut <= leader) as u64 - 1
            };
            let is_sharded = openings.shards > 1;
            Ok(openings.runs(lister, level, move |run| {
                let keys = is_sharded.then(|| run.clone().openings().map(&shard_key));
                let keys: Vec<_> = keys.into_iter().flatten().collect();
                (run, keys)
            }))
        });
        let runs = levels.flat_map(|runs: Result<_>| {
            let (runs, error) = runs.map_or_else(|error| (None, Some(Err(error))), |runs| (Some(runs), None));
            runs.into_iter().flatten().map(Ok).chain(error)
        });
        let mut rows_before = 0;
        let pieces = runs.flat_map(move |run| match run {
            Ok((run, keys)) => {
                let (count, bytes) = (run.count(), run.bytes() + size_of_val(&keys[..]));
                let is_a_lot = count > 0 && lot_size(rows_before).is_some_and(|size| size >= count);
                rows_before += count;
                let seeds = run.openings().zip(keys.into_iter().chain(std::iter::repeat(0))).map(Ok);
                match is_a_lot {
                    true => vec![Piece::Lot(Lot { count, bytes, items: Box::new(seeds) })],
                    false => seeds.map(Piece::One).collect(),
                }
            }
            Err(error) => vec![Piece::One(Err(error))],
        });
        let mut table =
            Table::of_feed(Feed::new(pieces), |_, (opening, key)| BoardRow::of_opening(&opening, key));
        table.count = count;
        table.shard_by_key(|row| row.shard_key, &["board_size", "ply", "moves"]);
        Ok(table)
    }

    fn lister(&self) -> Result<Lister> {
        Ok(Lister::new(Crew::new(self.threads)?, self.listing_bytes))
    }

    fn count(&self) -> Result<u64> {
        let lister = self.lister()?;
        Ok(self.levels.iter().flat_map(|&level| self.runs(&lister, level, |run| run.count() as u64)).sum())
    }

    /// What `make` gives for each run of the level's rows.
    fn runs<T: Send, Make: Fn(Run) -> T + Send + Sync>(
        &self,
        lister: &Lister,
        level: Level,
        make: Make,
    ) -> impl Iterator<Item = T> + Send + use<T, Make> {
        let Self { fold_mirrors, unforced, .. } = *self;
        let is_wanted = move |opening: &Opening| {
            (!unforced || opening.board.is_unforced())
                && (!fold_mirrors || level.leader(opening) == opening.name)
        };
        let make = move |run: Run| make(if fold_mirrors || unforced { run.filtered(is_wanted) } else { run });
        lister.list(level, self.keeps(level), make)
    }

    /// Cuts a ply's positions into runs for the shards, and returns the move string that starts each. A
    /// position goes with the smaller name of its own and its mirror image's, so one shard has both, and solves
    /// them once.
    fn cuts(&self, lister: &Lister, level: Level) -> Vec<Route> {
        if self.shards == 1 {
            return Vec::new();
        }
        let count: u64 = self.runs(lister, level, |run| run.count() as u64).sum();
        let rows_led = |opening: Opening| match level.twin(&opening) {
            Some(twin) if twin < opening.name => 0,
            Some(_) if !self.fold_mirrors => 2,
            _ => 1u8,
        };
        let (mut cuts, mut dealt) = (Vec::new(), 0);
        let with_rows_led = |run: Run| (run.clone().openings().map(rows_led).collect::<Vec<_>>(), run);
        for (rows_led, run) in self.runs(lister, level, with_rows_led) {
            for (index, rows) in rows_led.into_iter().enumerate().filter(|&(_, rows)| rows > 0) {
                if dealt * self.shards * RUNS_PER_SHARD >= cuts.len() as u64 * count {
                    cuts.push(run.route(index).into());
                }
                dealt += u64::from(rows);
            }
        }
        cuts
    }
}
