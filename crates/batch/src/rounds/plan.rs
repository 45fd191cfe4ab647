//! The plan: the file that says what the jobs of a round are to do, and holds all that earlier rounds have
//! found.
//!
//! A *fact* is an entry of a solver's memo, which jobs pass on to the next round. Its *work* is the logarithm
//! of the nodes that it took to find.

use std::io;
use std::time::Duration;

use wintable_base::checkpoint::{WordReader, WordWriter, malformed};
use wintable_base::division::Profile;

use super::schedule::Task;
use super::tree::Tree;

/// Every job loads all facts. It gets this many for each second of its time, so that loading stays a small part
/// of it.
const FACTS_PER_SECOND: f64 = 400_000.0;
/// The most that the facts may take, however long the jobs are.
const MOST_FACT_BYTES: usize = 64 << 20;
const SHORTEST_ROUND: f64 = 0.125;

/// What a user chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub jobs: usize,
    /// The most time that a job searches.
    pub time: Duration,
}

impl Pace {
    pub const MOST_JOBS: usize = 10_000;
}

/// The start of a plan, which is all that a job must keep in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Round {
    pub number: u64,
    pub pace: Pace,
    pub profile: Profile,
    /// Facts that took less work are not passed on.
    pub least_work: u8,
    pub assignments: Vec<Vec<Task>>,
    pub move_history: Vec<i16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Plan {
    pub round: Round,
    pub facts: Vec<u64>,
    pub tree: Tree,
    /// The search's possible results: one for each root of the tree, and a last one in case no root holds.
    pub answers: Vec<String>,
}

impl Round {
    /// A round with few jobs is short, so that their questions are soon divided among more.
    pub fn time(&self) -> Duration {
        self.pace.time.mul_f64((self.assignments.len() as f64 / self.pace.jobs as f64).max(SHORTEST_ROUND))
    }

    pub fn nodes_per_job(&self) -> f64 {
        (self.pace.time.as_secs_f64() * f64::from(self.profile.nodes_per_second)).max(1.0)
    }

    fn most_facts(&self) -> usize {
        let loadable = self.pace.time.as_secs_f64() * FACTS_PER_SECOND;
        (loadable as usize).clamp(1 << 10, MOST_FACT_BYTES / (8 * self.profile.fact_words))
    }

    /// Raises `least_work` so far that one round is expected to report about as many facts as a plan can hold.
    pub fn expect_facts(&mut self) {
        let nodes = self.pace.jobs as f64 * self.nodes_per_job();
        self.least_work =
            self.least_work.max((nodes / self.most_facts() as f64).log2().clamp(2.0, 28.0) as u8 + 2);
    }

    pub fn read(words: &mut WordReader) -> io::Result<Self> {
        let mut head = [0; 8];
        words.fill(&mut head)?;
        let [number, jobs, nanos, question_words, fact_words, first_percent, nodes_per_second, least_work] =
            head;
        let within = |number: u64, most: usize| {
            usize::try_from(number).ok().filter(|number| (1..=most).contains(number)).ok_or_else(malformed)
        };
        let pace = Pace { jobs: within(jobs, Pace::MOST_JOBS)?, time: Duration::from_nanos(nanos) };
        let (question_words, fact_words) = (within(question_words, 64)?, within(fact_words, 64)?);
        let (first_percent, nodes_per_second) = (within(first_percent, 99)? as u8, nodes_per_second as u32);
        let profile = Profile { question_words, fact_words, first_percent, nodes_per_second };
        let mut assignments = Vec::new();
        while let Some(count) = words.next_item()? {
            let task = |_| {
                let word = words.word()?;
                Ok(Task {
                    group: word >> 1,
                    likely: word & 1 == 1,
                    question: words.words(question_words)?.into(),
                })
            };
            assignments.push((0..count).map(task).collect::<io::Result<_>>()?);
        }
        let least_work = within(least_work, 64)? as u8;
        Ok(Self { number, pace, profile, least_work, assignments, move_history: read_history(words)? })
    }

    fn write(&self, words: &mut WordWriter) -> io::Result<()> {
        let nanos = self.pace.time.as_nanos().try_into().unwrap_or(u64::MAX);
        words.put([self.number, self.pace.jobs as u64, nanos])?;
        let Profile { question_words, fact_words, first_percent, nodes_per_second } = self.profile;
        words.put([
            question_words as u64,
            fact_words as u64,
            first_percent.into(),
            nodes_per_second.into(),
        ])?;
        words.put([self.least_work.into()])?;
        for tasks_of_job in &self.assignments {
            words.put([tasks_of_job.len() as u64])?;
            for Task { question, likely, group } in tasks_of_job {
                words.put([group << 1 | u64::from(*likely)].into_iter().chain(question.iter().copied()))?;
            }
        }
        words.end_list()?;
        write_history(words, &self.move_history)
    }

    /// Appends facts from a list of them, until `facts` has `most_words`. Returns whether the list goes on.
    pub fn read_facts(
        &self,
        words: &mut WordReader,
        facts: &mut Vec<u64>,
        most_words: usize,
    ) -> io::Result<bool> {
        while facts.len() < most_words {
            let Some(first) = words.next_item()? else { return Ok(false) };
            let start = facts.len();
            facts.resize(start + self.profile.fact_words, first);
            words.fill(&mut facts[start + 1..])?;
        }
        Ok(true)
    }
}

impl Plan {
    pub fn read(words: &mut WordReader) -> io::Result<Self> {
        let (round, mut facts) = (Round::read(words)?, Vec::new());
        round.read_facts(words, &mut facts, usize::MAX)?;
        let tree = Tree::read(words, round.profile.question_words)?;
        let name = |word: u64| String::from_utf8_lossy(&word.to_le_bytes()).trim_end_matches('\0').to_owned();
        let answers = words.words(tree.roots.len() + 1)?.into_iter().map(name).collect();
        Ok(Self { round, facts, tree, answers })
    }

    pub fn write(&self, words: &mut WordWriter) -> io::Result<()> {
        self.round.write(words)?;
        words.put(self.facts.iter().copied())?;
        words.end_list()?;
        self.tree.write(words)?;
        self.answers.iter().try_for_each(|name| words.put_bytes(name.as_bytes()))
    }

    /// Drops the cheapest facts, and among those the oldest, until at most `times` what a plan can hold are
    /// left.
    pub fn thin_facts(&mut self, times: usize) {
        let (width, mut counts) = (self.round.profile.fact_words, [0; 256]);
        let Some(mut excess) = (self.facts.len() / width).checked_sub(times * self.round.most_facts()) else {
            return;
        };
        self.facts.iter().step_by(width).for_each(|&first| counts[usize::from(first as u8)] += 1);
        for (work, count) in (0..=u8::MAX).zip(&mut counts) {
            *count = excess.min(*count);
            excess -= *count;
            if *count > 0 {
                self.round.least_work = self.round.least_work.max(work);
            }
        }
        let mut end = 0;
        for start in (0..self.facts.len()).step_by(width) {
            let dropped: &mut usize = &mut counts[usize::from(self.facts[start] as u8)];
            if *dropped > 0 {
                *dropped -= 1;
            } else {
                self.facts.copy_within(start..start + width, end);
                end += width;
            }
        }
        self.facts.truncate(end);
    }
}

pub(super) fn write_history(words: &mut WordWriter, move_history: &[i16]) -> io::Result<()> {
    words.put([move_history.len().div_ceil(4) as u64])?;
    words.put_shorts(move_history)
}

pub(super) fn read_history(words: &mut WordReader) -> io::Result<Vec<i16>> {
    let count = words.word()? as usize;
    words.shorts(count)
}
