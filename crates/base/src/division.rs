//! How a solver divides one search into questions that other processes settle.

use std::io;
use std::ops::Not;

use crate::Result;
use crate::checkpoint::{WordReader, WordWriter, malformed};

/// Whether the player to move in some position reaches some goal, in words that only the solver reads.
/// The same words are the same question.
pub type Question = Box<[u64]>;

/// What an answer depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Formula {
    /// `work` is the number of bits in the count of nodes that it took, and 0 if it took no search.
    Settled { holds: bool, work: u8 },
    /// `likely` is what one process would expect, and steers the search. `percent` is the chance that it holds.
    Open { question: Question, likely: bool, percent: u8 },
    /// Holds if one of the parts does not, as a position is won if some move leaves a lost one.
    /// The parts are in the order in which to try them.
    NotAll(Vec<Formula>),
}

impl Formula {
    /// No solver nests its formulas nearly as deeply.
    const MOST_DEPTH: usize = 32;

    pub const fn evident(holds: bool) -> Self {
        Self::Settled { holds, work: 0 }
    }

    pub fn write(&self, words: &mut WordWriter) -> io::Result<()> {
        match self {
            Self::Settled { holds, work } => words.put([1 | u64::from(*holds) << 2 | u64::from(*work) << 3]),
            Self::Open { question, likely, percent } => words.put(
                [2 | u64::from(*likely) << 2 | u64::from(*percent) << 3]
                    .into_iter()
                    .chain(question.iter().copied()),
            ),
            Self::NotAll(parts) => {
                words.put([3 | (parts.len() as u64) << 3])?;
                parts.iter().try_for_each(|part| part.write(words))
            }
        }
    }

    pub fn read(words: &mut WordReader, question_words: usize) -> io::Result<Self> {
        Self::read_within(words, question_words, Self::MOST_DEPTH)
    }

    fn read_within(words: &mut WordReader, question_words: usize, depth: usize) -> io::Result<Self> {
        let word = words.word()?;
        let (flag, number) = (word & 4 != 0, word >> 3);
        match word & 3 {
            1 => Ok(Self::Settled { holds: flag, work: number as u8 }),
            2 => Ok(Self::Open {
                question: words.words(question_words)?.into(),
                likely: flag,
                percent: number as u8,
            }),
            3 if depth > 0 => {
                let parts = (0..number).map(|_| Self::read_within(words, question_words, depth - 1));
                parts.collect::<io::Result<_>>().map(Self::NotAll)
            }
            _ => Err(malformed()),
        }
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Settled { holds, work } => Self::Settled { holds: !holds, work },
            other => Self::NotAll(vec![other]),
        }
    }
}

/// How a solver writes its questions and facts, and what a planner may expect of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub question_words: usize,
    /// A fact is an entry of the memo. The low byte of its first word is its work, which is never 0.
    pub fact_words: usize,
    /// How often, where some move wins, it is the first that is tried.
    pub first_percent: u8,
    /// Roughly, on one thread.
    pub nodes_per_second: u32,
}

/// A solver at work on one graph or size of board, until its time is up.
pub trait Divisible {
    /// Names the solver and what its words mean. It must change whenever that does.
    fn version(&self) -> &'static str;

    fn profile(&self) -> Profile;

    /// For each winner in turn but the last, the formula that makes them the winner unless an earlier one is.
    /// Each formula implies the next. It is interrupted if the time runs out.
    fn winners(&mut self) -> Result<(Vec<(&'static str, Formula)>, &'static str)>;

    /// The answer, unless the time runs out.
    fn settle(&mut self, question: &[u64], likely: bool) -> Result<Option<bool>>;

    /// The same question one step further on, with the answers that are at hand. It outlasts the
    /// time of the search, and is interrupted only if it is a long search itself.
    /// Of the open parts, the first is the one that a stopped [`Divisible::settle`] was in.
    fn unfold(&mut self, question: &[u64], likely: bool) -> Result<Formula>;

    /// Takes in some facts, one after another.
    fn learn(&mut self, facts: &[u64]);

    fn give_facts(
        &mut self,
        least_work: u8,
        take: &mut dyn FnMut(&[u64]) -> io::Result<()>,
    ) -> io::Result<()>;

    /// Numbers that order its moves. Each search starts from the mean of those of the last round.
    fn move_history(&self) -> Vec<i16> {
        Vec::new()
    }

    fn set_move_history(&mut self, _merits: &[i16]) {}
}
