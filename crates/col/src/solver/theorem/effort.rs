//! The limits of one attempt at a theorem. Narrow limits close soon or fail soon; wide ones reach further.

use crate::solver::score::{Number, ONE};

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The fewest equal units that count as a run.
    pub least_run: usize,
    /// Pieces are of one class if their runs differ by multiples of this many units.
    pub step: usize,
    /// The most runs in a class. With two, a move need not be answered by a cut at once.
    pub most_runs: usize,
    /// The most units before the first run of a class, and after its last.
    pub longest_end: usize,
    /// The most units in a piece that is solved outright.
    pub longest_piece: usize,
    /// How many units from their move I may reply and cut.
    pub reach: usize,
    /// See [`cuts::at`](super::cuts::at).
    pub bend: Option<usize>,
    /// By how much the hope for a class falls at most when its proof fails.
    pub finest: Number,
    /// The most vertices of an instance that is solved outright, and not move by move.
    pub outright: usize,
}

impl Effort {
    pub fn all() -> Vec<Self> {
        let text = std::env::var("EFFORTS").unwrap_or("2,2,1,2,6,2,1,4,24 2,4,1,4,6,3,0,4,24 3,2,1,3,8,2,1,4,24 5,2,1,3,11,3,1,4,24 7,2,1,3,12,3,1,4,24 4,4,1,4,9,3,1,4,24 2,6,1,3,5,2,1,4,24 2,2,2,3,4,2,1,4,24 2,2,1,6,4,4,1,4,24 7,4,1,3,12,3,1,4,24 5,6,1,3,10,3,1,4,24 3,4,2,4,7,3,2,4,24".into());
        text.split(' ').map(|e| {
            let e: Vec<usize> = e.split(',').map(|x| x.parse().unwrap()).collect();
            Effort { least_run: e[0], step: e[1], most_runs: e[2], longest_end: e[3], longest_piece: e[4], reach: e[5], bend: e[6].checked_sub(1), finest: ONE / e[7] as i64, outright: e[8] }
        }).collect()
    }

    /// In a run this long, a move in the middle leaves a run on both sides of its reply and its cuts.
    pub fn longest_run(&self) -> usize {
        2 * (self.least_run + self.reach + 3) + self.step
    }
}
