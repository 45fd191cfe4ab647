//! What has been proved about whole members, and the fewest claims that say so.

use wintable_base::{Player, Progression};

use super::Theorem;
use super::effort::Effort;
use super::write::Section;

/// The lemma of this number makes `winner` win the members of these lengths.
#[derive(Clone, Copy)]
pub struct Finding {
    pub lengths: Progression,
    pub winner: Player,
    pub lemma: usize,
}

pub struct Findings {
    pub section: Section,
    pub all: Vec<Finding>,
    pub asked: Progression,
    pub lacked_memory: bool,
}

impl Findings {
    pub fn about(&self, length: usize) -> Option<Finding> {
        self.all.iter().copied().find(|finding| finding.lengths.contains(length))
    }

    /// The asked lengths up to a period past `late` and past all exceptions. The rest are like that period's.
    fn telling(&self, late: usize) -> Vec<usize> {
        let Progression { from, step } = self.asked;
        let late = self.all.iter().map(|finding| finding.lengths.from + 1).fold(late.max(from), usize::max);
        let count = if step == 0 { 1 } else { (late - from).div_ceil(step) + Effort::PERIOD };
        (0..count).map(|index| from + index * step).collect()
    }

    /// Whether any of `lengths` is asked for and not yet proved.
    pub fn lack_any(&self, lengths: Progression) -> bool {
        self.telling(lengths.from)
            .into_iter()
            .any(|length| lengths.contains(length) && self.about(length).is_none())
    }

    /// The asked lengths as the fewest progressions and single lengths, each with its winner if that is proved.
    fn outcomes(&self) -> Vec<(Progression, Option<Player>)> {
        let lengths = self.telling(0);
        let winners =
            Vec::from_iter(lengths.iter().map(|&length| self.about(length).map(|finding| finding.winner)));
        let Some(late) = winners.len().checked_sub(Effort::PERIOD) else {
            return vec![(self.asked, winners[0])];
        };
        let repeats = |period: &usize| {
            (0..Effort::PERIOD).all(|at| winners[late + at] == winners[late + (at + period) % Effort::PERIOD])
        };
        let period = (1..Effort::PERIOD).find(repeats).unwrap_or(Effort::PERIOD);
        let is_settled = |at: usize| winners[at..].iter().step_by(period).all(|&later| later == winners[at]);
        let starts = (0..late + period).filter(|&at| at < period || !is_settled(at - period));
        let step = |at: usize| if is_settled(at) { period * self.asked.step } else { 0 };
        starts.map(|at| (Progression { from: lengths[at], step: step(at) }, winners[at])).collect()
    }

    pub fn theorem(mut self) -> Theorem {
        let (mut winners, mut left) = (Vec::new(), Vec::new());
        for (lengths, winner) in self.outcomes() {
            let Some(winner) = winner else {
                left.push(lengths);
                continue;
            };
            let lemmas =
                self.all.iter().filter(|finding| finding.winner == winner).map(|finding| finding.lemma);
            self.section.claim(lengths, winner, Effort::PERIOD, &Vec::from_iter(lemmas));
            winners.push((lengths, winner));
        }
        let section = if winners.is_empty() { Vec::new() } else { self.section.bytes() };
        Theorem {
            section,
            winners,
            left,
            classes: self.section.class_count,
            lacked_memory: self.lacked_memory,
        }
    }
}
