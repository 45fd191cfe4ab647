//! A winner's whole strategy, in a form that a program can check with the rules alone.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::Serialize;
use wintable_base::workers::Context;
use wintable_base::{Error, Player, Result, refuse};

use super::solver::Solver;
use super::states::Tokens;
use super::{Position, digit};

/// The winner's move, and the index of the position that it leads to.
type Reply = (usize, usize);

/// The strategy `perfect` from one position.
#[derive(Debug, Serialize)]
pub struct Certificate {
    format: &'static str,
    version: u32,
    n: usize,
    edges: Vec<(usize, usize)>,
    #[serde(flatten)]
    setup: Option<Setup>,
    /// Moves that lead to the position, P1's first; none after a `setup`.
    start: Vec<usize>,
    winner: Player,
    /// The winner's move, if it is their turn. Play goes on at position 0.
    first_move: Option<usize>,
    /// For each position with the loser to move: every move, the reply, and the next position.
    positions: Positions,
}

/// The branches of all positions in one list, each packed in a word.
#[derive(Debug, Default)]
struct Positions {
    starts: Vec<u32>,
    branches: Vec<u32>,
}

impl Positions {
    const VERTEX_BITS: u32 = Certificate::MAX_VERTICES.ilog2();

    fn pack(v: usize, (reply, next): Reply) -> u32 {
        const { assert!(Certificate::MAX_POSITIONS < 1 << (u32::BITS - 2 * Self::VERTEX_BITS)) };
        ((next << Self::VERTEX_BITS | reply) << Self::VERTEX_BITS | v) as u32
    }

    fn unpack(&branch: &u32) -> [u32; 3] {
        let vertex = |word: u32| word % (1 << Self::VERTEX_BITS);
        [vertex(branch), vertex(branch >> Self::VERTEX_BITS), branch >> (2 * Self::VERTEX_BITS)]
    }
}

impl Serialize for Positions {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ends = self.starts.iter().skip(1).map(|&end| end as usize).chain([self.branches.len()]);
        let lists = self.starts.iter().zip(ends).map(|(&start, end)| &self.branches[start as usize..end]);
        serializer.collect_seq(lists.map(|list| list.iter().map(Self::unpack).collect::<Vec<_>>()))
    }
}

/// A position that no game from the empty graph reaches. It takes version 2, so that a checker of
/// version 1 refuses it, and does not check another position in its place.
#[derive(Debug, Serialize)]
struct Setup {
    only_p1: Vec<usize>,
    only_p2: Vec<usize>,
    tokens: Vec<(usize, u8)>,
    to_move: Player,
}

impl Setup {
    fn of(position: &Position) -> Option<Self> {
        let only = |player| position.tints().filter(|tint| tint.1 == player).map(|tint| tint.0).collect();
        (position.tints().len() > 0 || !position.is_in_turn()).then(|| Self {
            only_p1: only(Player::P1),
            only_p2: only(Player::P2),
            tokens: position.tokens().map(|(vertex, owner)| (vertex, digit(owner))).collect(),
            to_move: position.to_move(),
        })
    }
}

impl Certificate {
    pub const FORMAT: &str = "wintable-col-certificate";
    const MAX_VERTICES: usize = 64;
    const MAX_POSITIONS: usize = 250_000;

    /// Fails if building it takes more than `memory_bytes`.
    pub fn new(start: &Position, solver: &Solver, memory_bytes: usize, context: &Context) -> Result<Self> {
        let n = start.graph().vertex_count();
        if n > Self::MAX_VERTICES {
            refuse!("{n} vertices are more than a certificate's limit of {}", Self::MAX_VERTICES);
        }
        let winner = solver.winner(start, context)?;
        let (positions, index) = Default::default();
        let mut builder = Builder { solver, context, winner, memory_bytes, positions, index };
        let first_move = if winner == start.to_move() {
            Some(builder.reply(start)?.0)
        } else {
            builder.add(start)?;
            None
        };
        Ok(Self::of(start, winner, first_move, builder.positions))
    }

    fn of(start: &Position, winner: Player, first_move: Option<usize>, positions: Positions) -> Self {
        let (graph, setup) = (start.graph(), Setup::of(start));
        Self {
            format: Self::FORMAT,
            version: if setup.is_some() { 2 } else { 1 },
            n: graph.vertex_count(),
            edges: graph.edges().collect(),
            start: if setup.is_some() { Vec::new() } else { Tokens::new(start.tokens()).moves() },
            setup,
            winner,
            first_move,
            positions,
        }
    }

    /// What [`Certificate::subject_in`] finds in the line of this position's certificate.
    pub fn subject_of(start: &Position) -> Vec<u8> {
        let line = serde_json::to_vec(&Self::of(start, Player::P1, None, Positions::default()));
        Self::subject_in(&line.expect("a certificate is plain data")).into()
    }

    /// The start of a certificate's line, which says what position it is about.
    pub fn subject_in(line: &[u8]) -> &[u8] {
        const ANSWER: &[u8] = b",\"winner\":";
        &line[..line.windows(ANSWER.len()).position(|key| key == ANSWER).unwrap_or(0)]
    }

    /// Writes one line of JSON.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut out, self)?;
        out.write_all(b"\n")
    }
}

/// The vertices that each player may take. The rest of a game depends on nothing else.
type OpenSets = [u64; 2];

fn open_sets(position: &Position) -> OpenSets {
    [Player::P1, Player::P2].map(|player| position.moves_of(player).map(|v| 1 << v).sum())
}

struct Builder<'a> {
    solver: &'a Solver,
    context: &'a Context<'a>,
    winner: Player,
    memory_bytes: usize,
    positions: Positions,
    index: FxHashMap<OpenSets, usize>,
}

impl Builder<'_> {
    /// A start, and a slot of the index, which has 8/7 of those and half as many again while it doubles.
    const BYTES_PER_SLOT: usize = 4 + 2 * size_of::<(OpenSets, usize)>();

    /// Stores a position with the loser to move, and all that can follow it.
    fn add(&mut self, position: &Position) -> Result<usize> {
        self.context.check()?;
        let index = self.positions.starts.len();
        if index == Certificate::MAX_POSITIONS {
            refuse!("the strategy has more than a certificate's limit of {index} positions");
        }
        let (slots, start) = (self.index.capacity(), self.positions.branches.len());
        let slots = if index == slots { 2 * slots } else { slots };
        if slots * Self::BYTES_PER_SLOT + start * size_of::<u32>() > self.memory_bytes {
            refuse!("the strategy has over {index} positions, and more do not fit: raise --memory");
        }
        self.index.insert(open_sets(position), index);
        self.positions.starts.push(start as u32);
        self.positions.branches.resize(start + position.valid_moves().count(), 0);
        for (place, v) in (start..).zip(position.valid_moves()) {
            self.positions.branches[place] = Positions::pack(v, self.reply(&position.after(v))?);
        }
        Ok(index)
    }

    /// The lowest winning move.
    fn reply(&mut self, position: &Position) -> Result<Reply> {
        for v in position.valid_moves() {
            let next = position.after(v);
            if let Some(&index) = self.index.get(&open_sets(&next)) {
                return Ok((v, index));
            }
            if self.solver.winner(&next, self.context)? == self.winner {
                return Ok((v, self.add(&next)?));
            }
        }
        Err(Error::failure("the solver contradicts itself; please report this graph"))
    }
}
