//! Which positions `connect4 openings` has rows for, and how they are dealt to shards.

use wintable_base::feed::Feed;
use wintable_base::{Range, Result, refuse};
use wintable_batch::table::Table;
use wintable_connect4::openings::{Level, Opening};
use wintable_connect4::route::Route;
use wintable_connect4::{Board, Size};

use super::board_rows::BoardRow;

/// More positions than this could never be solved.
const MAX_POSITIONS: f64 = 1e10;
/// Up to this many are counted in advance, for the progress bar.
const MAX_COUNTED: f64 = 1e6;
/// Each shard gets this many runs of neighbours from a ply: few enough that they share their work,
/// and enough that hard and easy subtrees even out.
const RUNS_PER_SHARD: u64 = 6;

#[derive(Clone, Debug)]
pub struct Openings {
    levels: Vec<Level>,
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
        let openings = Self { levels, fold_mirrors: false, unforced: false, shards: 1 };
        if openings.most_positions() > MAX_POSITIONS {
            let most = openings.most_positions();
            refuse!("--plies asks for up to {most:.0e} positions, and the limit is {MAX_POSITIONS:.0e}");
        }
        Ok(openings)
    }

    fn most_positions(&self) -> f64 {
        self.levels.iter().map(|level| level.most_positions()).sum()
    }

    /// The most memory that listing the positions takes.
    pub fn bytes(&self) -> usize {
        self.levels.iter().map(|level| level.bytes() as usize).max().unwrap_or(0)
    }

    /// The board sizes that have a position, each once.
    pub fn sizes(&self) -> Vec<Size> {
        let mut sizes: Vec<_> = self.levels.iter().map(|level| level.start.size()).collect();
        sizes.dedup();
        sizes
    }

    /// A table with these rows and no columns yet.
    pub fn table(self) -> Table<BoardRow> {
        let count = || self.levels.iter().map(|&level| self.rows(level).count() as u64).sum();
        let count = (self.most_positions() <= MAX_COUNTED).then(count);
        let mut keys_used = 0;
        let rows = self.levels.clone().into_iter().flat_map(move |level| {
            let (cuts, first_key) = (self.cuts(level), keys_used);
            keys_used += cuts.len() as u64;
            self.rows(level).map(move |opening| {
                let run = (!cuts.is_empty()).then(|| level.leader(&opening));
                let run = run.map_or(0, |leader| cuts.partition_point(|cut| *cut <= leader) - 1);
                (opening, first_key + run as u64)
            })
        });
        let feed = Feed::of_seeds(rows, |seed| seed);
        let mut table = Table::of_feed(feed, |_, (opening, key)| BoardRow::of_opening(&opening, key));
        table.count = count;
        table.shard_by_key(|row| row.shard_key, &["board_size", "ply", "moves"]);
        table
    }

    fn rows(&self, level: Level) -> impl Iterator<Item = Opening> + Send + use<> {
        let Self { fold_mirrors, unforced, .. } = *self;
        (level.openings())
            .filter(move |opening| !unforced || opening.board.is_unforced())
            .filter(move |opening| !fold_mirrors || level.leader(opening) == opening.name)
    }

    /// Cuts a ply's positions into runs for the shards, and returns the move string that starts each. A
    /// position goes with the smaller name of its own and its mirror image's, so one shard has both, and solves
    /// them once.
    fn cuts(&self, level: Level) -> Vec<Route> {
        if self.shards == 1 {
            return Vec::new();
        }
        let (count, runs) = (self.rows(level).count() as u64, self.shards * RUNS_PER_SHARD);
        let (mut cuts, mut dealt) = (Vec::new(), 0);
        for opening in self.rows(level).filter(|opening| level.leader(opening) == opening.name) {
            let rows = if self.fold_mirrors || level.twin(&opening).is_none() { 1 } else { 2 };
            if dealt * runs >= cuts.len() as u64 * count {
                cuts.push(opening.name);
            }
            dealt += rows;
        }
        cuts
    }
}
