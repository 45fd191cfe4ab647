//! The games of a sample. Each depends on its ply and its number alone, so any thread can play it.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use rustc_hash::FxHashMap;
use wintable_base::workers::{Context, Limits, Stopped, Workers, lock};
use wintable_base::{Random, Result};

use super::Sample;
use crate::agent::{Agent, Strategy};
use crate::crew::Crew;
use crate::openings::Opening;
use crate::route::Route;
use crate::solver::Solver;
use crate::{Bitboard, Board};

/// With little noise most games begin alike, so the policy's first moves are remembered.
const REMEMBERED_MOVES: usize = 28_000;

pub(super) struct Games<'a> {
    players: Players<'a>,
    crew: Crew,
}

struct Players<'a> {
    sample: &'a Sample,
    agent: Agent<'a>,
    workers: Workers,
    /// For each move of the policy.
    timeout: Option<Duration>,
    known_moves: Mutex<FxHashMap<u128, u8>>,
}

impl<'a> Games<'a> {
    /// The most games that are played at once.
    pub const MOST: usize = 2048;
    /// For those games, and for the remembered moves.
    pub const BYTES: usize = 2 << 20;

    pub fn new(sample: &'a Sample, solver: &'a Solver, threads: usize, limits: &Limits) -> Result<Self> {
        let agent = Agent { strategy: sample.policy, seed: 0, unpruned: false, solver };
        let workers = Workers::new(1).cancelled_by(&limits.cancellation);
        Ok(Self {
            players: Players {
                sample,
                agent,
                workers,
                timeout: limits.timeout,
                known_moves: Mutex::default(),
            },
            crew: Crew::new(threads)?,
        })
    }

    pub fn sample(&self) -> &Sample {
        self.players.sample
    }

    pub fn threads(&self) -> usize {
        self.crew.threads()
    }

    pub fn context(&self) -> Context<'_> {
        self.players.workers.context(None)
    }

    /// Whether a position may be in the sample.
    pub fn admits(&self, board: &Board) -> bool {
        if self.sample().unforced { board.is_unforced() } else { board.result().is_none() }
    }

    /// Where each of the games with these numbers stands after `ply` moves, or has ended.
    pub fn play(&self, ply: usize, numbers: Range<u64>) -> Result<Vec<Opening>, Stopped> {
        let players = &self.players;
        let play = |number| players.play(ply, number, &players.workers.context(None));
        self.crew.map(numbers.collect(), play).into_iter().collect()
    }
}

impl Players<'_> {
    fn play(&self, ply: usize, number: u64, context: &Context) -> Result<Opening, Stopped> {
        context.check()?;
        let Sample { size, seed, policy, noise, .. } = *self.sample;
        let mut random =
            Random::new(format!("connect4 sample size={size} seed={seed} ply={ply} game={number}"));
        let (mut board, mut name) = (Board::new(size), Route::new());
        while name.len() < ply && board.result().is_none() {
            let column = if policy == Strategy::Random || random.chance(noise) {
                let moves: Route = board.valid_moves().map(|column| column as u8).collect();
                moves[random.below(moves.len())]
            } else {
                self.policy_move(&board)?
            };
            board = board.after(column.into());
            name.push(column);
        }
        Ok(Opening { name, board })
    }

    fn policy_move(&self, board: &Board) -> Result<u8, Stopped> {
        if let Some(&column) = lock(&self.known_moves).get(&board.key()) {
            return Ok(column);
        }
        // Without this move there is no sample, so the other games end too.
        let column = self.agent.choose(board, &self.workers.context(self.timeout));
        let column =
            column.inspect_err(|_| self.workers.dismiss())?.expect("a game that goes on has a move") as u8;
        let mut known = lock(&self.known_moves);
        if known.len() < REMEMBERED_MOVES {
            known.insert(board.key(), column);
        }
        Ok(column)
    }
}
