//! The limits of one attempt at a theorem. Narrow limits close soon or fail soon; wide ones reach further.

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The fewest equal units that count as a run. A strip whose values settle late needs more.
    pub least_run: usize,
    /// Pieces are of one class if their runs differ by multiples of this many units.
    pub step: usize,
    /// The most runs in a class. With two, their move need not be answered by a cut at once.
    pub most_runs: usize,
    /// The most units before the first run of a class, and after its last.
    pub longest_end: usize,
    /// The most units in a piece that is solved outright.
    pub longest_piece: usize,
    /// How many units from their move I may reply and cut.
    pub reach: usize,
    /// See [`cuts::at`](super::cuts::at).
    pub bend: Option<usize>,
    /// Attempts share the time in inverse proportion to this.
    pub handicap: u64,
}

impl Effort {
    /// A multiple of every step.
    pub const PERIOD: usize = 12;

    const NARROW: Self = Self {
        least_run: 2,
        step: 2,
        most_runs: 1,
        longest_end: 2,
        longest_piece: 6,
        reach: 2,
        bend: Some(0),
        handicap: 1,
    };
    const LATE: Self = Self { least_run: 5, longest_end: 3, longest_piece: 11, reach: 3, ..Self::NARROW };

    pub const ALL: [Self; 12] = [
        Self::NARROW,
        Self { step: 4, longest_end: 4, reach: 3, bend: None, ..Self::NARROW },
        Self { least_run: 3, longest_end: 3, longest_piece: 8, handicap: 3, ..Self::NARROW },
        Self { handicap: 3, ..Self::LATE },
        Self { least_run: 7, longest_piece: 12, handicap: 12, ..Self::LATE },
        Self { least_run: 4, step: 4, longest_end: 4, longest_piece: 9, handicap: 12, ..Self::LATE },
        Self { step: 6, longest_end: 3, longest_piece: 5, handicap: 24, ..Self::NARROW },
        Self { most_runs: 2, longest_end: 3, longest_piece: 4, handicap: 24, ..Self::NARROW },
        Self { longest_end: 6, longest_piece: 4, reach: 4, handicap: 48, ..Self::NARROW },
        Self { least_run: 7, step: 4, longest_piece: 12, handicap: 48, ..Self::LATE },
        Self { step: 6, longest_piece: 10, handicap: 96, ..Self::LATE },
        Self {
            least_run: 3,
            step: 4,
            most_runs: 2,
            longest_end: 4,
            bend: Some(1),
            handicap: 96,
            ..Self::LATE
        },
    ];

    /// In a run this long, a move in the middle leaves a run on both sides of its reply and its cuts.
    pub fn longest_run(&self) -> usize {
        2 * (self.least_run + self.reach + 3) + self.step
    }
}
