//! `connect4 sample`: who wins each position of a seeded sample.

use std::sync::Arc;

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Range, Result, refuse};
use wintable_batch::{Bytes, Job};
use wintable_connect4::Size;
use wintable_connect4::agent::Strategy;
use wintable_connect4::sample::Sample;
use wintable_rows::connect4::answers::Answerer;
use wintable_rows::connect4::board_rows::{self, BoardAnswers};

use crate::request::{About, BookChoice, QuestionKind, Setup};

/// Who wins each position of a seeded sample, as `wintable connect4 sample` asks.
///
/// The positions are of unfinished games, spread evenly over the plies, and distinct up to mirrors.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Connect4Sample {
    /// The numbers of tokens on the board.
    pub plies: Range,
    /// The number of positions.
    pub count: usize,
    /// The board.
    pub size: Size,
    /// The same seed gives the same rows on every machine and in every release.
    pub seed: u64,
    /// How both sides play.
    pub policy: Strategy,
    /// The chance of a random move in place of the policy's.
    pub noise: f64,
    /// Only positions where neither player could win with one token.
    pub unforced: bool,
    /// Numbers the board's columns from 0, and says so in the column `zero_based`.
    pub zero_based: bool,
    /// The columns beyond the winner.
    pub answers: BoardAnswers,
    /// The opening book.
    pub book: BookChoice,
}

impl Connect4Sample {
    /// The winner of `count` positions of random games on 7x6.
    pub fn new(plies: impl Into<Range>, count: usize) -> Self {
        Self {
            plies: plies.into(),
            count,
            size: Size::default(),
            seed: 0,
            policy: Strategy::Random,
            noise: 0.0,
            unforced: false,
            zero_based: false,
            answers: BoardAnswers::default(),
            book: BookChoice::default(),
        }
    }

    fn sample(&self) -> Result<Sample> {
        let Self { count, size, seed, policy, noise, unforced, .. } = *self;
        let deepest = size.cells() - 1;
        let mut plies: Vec<_> = self.plies.up_to(deepest as u64).map(|ply| ply as usize).collect();
        plies.sort_unstable();
        plies.dedup();
        if plies.is_empty() {
            refuse!("--plies leaves no position: an unfinished game on {size} has from 0 to {deepest} plies");
        } else if count == 0 {
            refuse!("--count must be at least 1");
        } else if !(0.0..=1.0).contains(&noise) {
            refuse!("--noise is a chance, from 0 to 1");
        }
        let sample = Sample { size, plies, count, seed, policy, noise, unforced };
        sample.check().map(|()| sample)
    }
}

impl Default for Connect4Sample {
    fn default() -> Self {
        Self::new(Range::default(), 0)
    }
}

impl Parameters for Connect4Sample {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let Self { plies, count, size, seed, policy, noise, unforced, zero_based, answers, book } = self;
        let own = vec![
            Parameter::new("plies", "RANGE", plies, "The numbers of tokens on the board, such as 14..36")
                .required(),
            Parameter::new("count", "N", count, "The number of positions, spread evenly over the plies")
                .required(),
            Parameter::new("size", "WxH", size, "The board, as columns x rows"),
            Parameter::new("seed", "N", seed, "The same seed gives the same rows, in every release"),
            Parameter::new(
                "policy",
                "PLAYER",
                policy,
                "How both sides play: random, greedy, minimax:D, negamax:D or perfect",
            ),
            Parameter::new("noise", "P", noise, "The chance of a random move in place of the policy's")
                .maybe_negative(),
            board_rows::unforced_parameter(unforced),
            Parameter::switch(
                "zero-based",
                zero_based,
                "Count columns from 0: in moves, best_moves and score_0, score_1, ...",
            ),
        ];
        [own, answers.parameters(), book.parameters()].into_iter().flatten().collect()
    }
}

impl QuestionKind for Connect4Sample {
    fn about(&self) -> &'static About {
        &About {
            game: "connect4",
            name: "sample",
            help: "Who wins each of a seeded sample of unfinished positions, distinct up to mirrors",
            example: "wintable connect4 sample --plies 24..36 --count 20 --move-scores --split 80/10/10",
        }
    }

    fn manifest_kind(&self) -> &'static str {
        "sample"
    }

    fn book_mut(&mut self) -> Option<&mut BookChoice> {
        Some(&mut self.book)
    }

    fn seed(&self) -> Option<u64> {
        Some(self.seed)
    }

    fn job(&self, setup: Setup) -> Result<Job> {
        let (sample, budget) = (self.sample()?, setup.budget());
        if sample.bytes() > budget.solver() / 2 {
            let (count, needed) = (self.count, Bytes(sample.bytes()));
            // The solver gets as much again, and the rows that wait for their turn a small share.
            let more = Bytes((sample.bytes().saturating_mul(2) - budget.solver()).saturating_mul(9) / 8);
            refuse!(
                "holding {count} positions may take {needed}: raise --memory by {more}, or lower --count"
            );
        }
        let memory = budget.solver() - sample.bytes();
        let answerer =
            Answerer::new(self.answers.prove, memory, budget.threads, |memory| match self.policy {
                Strategy::Perfect => self.book.player(memory, self.size),
                _ => self.book.solver(memory, &[self.size]),
            })?;
        let (player, limits, notices) = (Arc::clone(&answerer.solver), setup.limits(), setup.notices());
        let mut table =
            board_rows::of_sample(move || sample.draw(&player, budget.threads, &limits, &notices));
        table.count = Some(self.count as u64);
        table.files.extend(self.book.path());
        board_rows::add_columns(&mut table, answerer, self.answers, &[self.size], self.zero_based)?;
        setup.job(table)
    }
}
