//! Has the checker verify what a reason states.
//!
//! Values go through the prover. A pairing, a cut into pieces and a folding of moves are each one of the
//! checker's own rules, so they are written down here as steps, just as they are stated. What is left for this
//! file is to see that the moves are valid and that none is missing.

use std::collections::HashMap;

use wintable_base::proof::col::{ALL, END, MAP, PAIRING, SUM, start};
use wintable_base::proof::{write_number, write_set, write_signed};
use wintable_base::workers::Context;
use wintable_base::{Error, Player, Result};
use wintable_col::solver::Prover;
use wintable_col::{Position, Value};
use wintable_graph::Graph;
use wintable_graph::vertex_set::VertexSet;

use crate::board::Board;
use crate::kinds::{Symmetries, is_no_better};
use crate::reason::{Piece, Reason, Reply, total};
use crate::{checker, pairing};

/// Fails unless `reason` shows that the winner of `board` wins it. A `Search` was checked when it was made.
pub fn audit(
    board: &Board,
    to_move: Player,
    reason: &Reason,
    prover: &Prover,
    context: &Context,
) -> Result<()> {
    let mut audit = Audit { prover, context, steps: Steps::on(board.graph), values: HashMap::new() };
    audit.reason(board, to_move, reason)?;
    audit.steps.check()
}

fn rejection(cause: impl std::fmt::Display) -> Error {
    Error::failure(format!("the explanation is rejected: {cause}; please report it"))
}

fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(rejection(otherwise)) }
}

/// Whether `listed` has each vertex of `set` once, and no other.
fn lists_once(set: &VertexSet, listed: impl Iterator<Item = usize>) -> bool {
    let mut listed = Vec::from_iter(listed);
    listed.sort_unstable();
    set.iter().eq(listed)
}

/// A graph, and its reserved vertices.
type Game = (Graph, Vec<(usize, Player)>);

struct Audit<'a> {
    prover: &'a Prover,
    context: &'a Context<'a>,
    steps: Steps,
    /// Those that are proved already.
    values: HashMap<Game, Value>,
}

impl Audit<'_> {
    fn reason(&mut self, board: &Board, to_move: Player, reason: &Reason) -> Result<()> {
        self.context.check()?;
        let is_my_turn = to_move == board.winner;
        match reason {
            Reason::Pieces { given_up, pieces } => self.pieces(board, to_move, given_up, pieces),
            Reason::Move { vertex, alike, then } if is_my_turn => {
                require(board.mine.contains(*vertex), "a move is not valid")?;
                let lowest = self.symmetries(board)?.lowest;
                require(alike.iter().all(|&v| lowest[v] == lowest[*vertex]), "moves are not alike")?;
                self.reason(&board.after_mine(*vertex), board.loser(), then)
            }
            Reason::Pairing { image } if !is_my_turn => paired(board, image),
            Reason::Replies { replies } if !is_my_turn => self.replies(board, replies),
            Reason::Search { .. } => Ok(()),
            _ => Err(rejection("it is the other player's turn")),
        }
    }

    fn replies(&mut self, board: &Board, replies: &[Reply]) -> Result<()> {
        let listed = replies.iter().flat_map(|line| line.alike.iter().chain(&line.no_better)).copied();
        require(lists_once(&board.theirs, listed), "the moves are not listed once each")?;
        let symmetries = self.symmetries(board)?;
        for Reply { alike, no_better, reply, then } in replies {
            let kind = symmetries.lowest[alike[0]];
            require(alike.iter().all(|&v| symmetries.lowest[v] == kind), "moves are not alike")?;
            for v in symmetries.distinct(no_better.iter().copied()) {
                let u = *alike.iter().find(|&&u| is_no_better(board, v, u)).unwrap_or(&alike[0]);
                let mut swap = Vec::from_iter(0..board.graph.vertex_count());
                swap.swap(u, v);
                self.steps.carry(&board.after_theirs(u), &swap, &board.after_theirs(v))?;
            }
            let after = board.after_theirs(alike[0]);
            require(after.mine.contains(*reply), "a reply is not valid")?;
            self.reason(&after.after_mine(*reply), board.loser(), then)?;
        }
        Ok(())
    }

    /// A permutation that carries a finite position into itself is a symmetry of it.
    fn symmetries(&mut self, board: &Board) -> Result<Symmetries> {
        let symmetries = Symmetries::of(board, self.context)?;
        symmetries.generators.iter().try_for_each(|images| self.steps.carry(board, images, board))?;
        Ok(symmetries)
    }

    fn pieces(&mut self, whole: &Board, to_move: Player, given_up: &[usize], pieces: &[Piece]) -> Result<()> {
        require(
            given_up.iter().all(|&v| whole.mine.contains(v)),
            "a vertex that is given up is not the winner's",
        )?;
        let board = whole.giving_up(given_up);
        let listed = Vec::from_iter(pieces.iter().flat_map(|piece| &piece.vertices).copied());
        require(
            lists_once(&board.live(), listed.iter().copied()),
            "the pieces do not have each vertex once",
        )?;
        let (mut apart, mut facts, mut first) = (Graph::new(listed.len())?, Vec::new(), 0);
        for Piece { vertices, value } in pieces {
            let graph = board.graph.induced(vertices);
            self.value(&board.position_on(&graph, vertices, Player::P1), value)?;
            facts.push(self.steps.any_bound(&board.only(&board.set(vertices))));
            graph.edges().for_each(|(u, v)| apart.join(first + u, first + v));
            first += vertices.len();
        }
        self.steps.sum(&VertexSet::empty(board.graph), &facts);
        let total = total(pieces);
        self.value(&board.position_on(&apart, &listed, Player::P1), &total)?;
        require(total.winner(to_move) == board.winner, "the pieces do not add up to a win")
    }

    fn value(&mut self, position: &Position, stated: &Value) -> Result<()> {
        let game = (position.graph().clone(), position.tints().collect());
        if !self.values.contains_key(&game) {
            let (value, _) =
                checker::prove(self.prover, position, self.context, |answers| answers.value(None))?;
            self.values.insert(game.clone(), value);
        }
        require(self.values[&game] == *stated, "a value is wrong")
    }
}

/// Checks the pairing of the empty graph on which the position arises. See `pairing.rs`.
fn paired(whole: &Board, image: &[(usize, usize)]) -> Result<()> {
    require(lists_once(&whole.theirs, image.iter().map(|pair| pair.0)), "a move has no image")?;
    require(image.iter().all(|pair| whole.mine.contains(pair.1)), "an image is not valid")?;
    let board = Board { mine: VertexSet::of(whole.graph, image.iter().map(|pair| pair.1)), ..whole.clone() };
    let live = Vec::from_iter(board.live().iter());
    let graph = pairing::unplayed(&board, &live, 0).ok_or_else(|| rejection("the graph is too large"))?;
    let mut images = vec![0; live.len()];
    let place = |v: usize| live.partition_point(|&u| u < v);
    for &(v, reply) in image {
        images[place(v)] = place(reply);
        if !board.theirs.contains(reply) {
            images[place(reply)] = place(v);
        }
    }
    images.extend((live.len()..graph.vertex_count()).rev());
    let mut steps = Steps::on(&graph);
    steps.begin(PAIRING);
    steps.numbers(images);
    steps.check()
}

/// A proof about one graph, as docs/proofs.md gives version 1. It claims nothing: what counts is that the
/// checker accepts each step.
struct Steps {
    bytes: Vec<u8>,
    vertex_count: usize,
    count: usize,
}

impl Steps {
    fn on(graph: &Graph) -> Self {
        let vertex_count = graph.vertex_count();
        Self { bytes: start(vertex_count, |v| graph.neighbours(v)), vertex_count, count: 0 }
    }

    fn check(mut self) -> Result<()> {
        self.bytes.push(END);
        checker::check_sections(&self.bytes).map_err(rejection)
    }

    /// Returns the number of the step.
    fn begin(&mut self, rule: u8) -> usize {
        self.bytes.push(rule);
        self.count += 1;
        self.count - 1
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = usize>) {
        numbers.into_iter().for_each(|number| write_number(&mut self.bytes, number as u64));
    }

    /// The sum of some `facts`, and of lone vertices of `theirs`.
    fn sum(&mut self, theirs: &VertexSet, facts: &[usize]) -> usize {
        let step = self.begin(SUM);
        self.numbers([0, 0, theirs.len()]);
        self.numbers(theirs.iter().flat_map(|v| [3, v]));
        self.numbers([facts.len()].into_iter().chain(facts.iter().map(|fact| step - 1 - fact)));
        step
    }

    /// A fact about just this position, with a bound that is plain: at worst they take all their vertices. Sum
    /// and Map do not look at the bound, so what they accept for this one holds for any.
    fn any_bound(&mut self, board: &Board) -> usize {
        self.sum(&board.theirs, &[]);
        let step = self.begin(ALL);
        write_set(&mut self.bytes, board.mine.iter(), self.vertex_count);
        write_set(&mut self.bytes, board.theirs.iter(), self.vertex_count);
        write_signed(&mut self.bytes, -(board.theirs.len() as i64));
        self.numbers([0, 1, 0]);
        step
    }

    /// Shows that `to` is at least as good for me as `from`, by a permutation of the vertices.
    fn carry(&mut self, from: &Board, images: &[usize], to: &Board) -> Result<()> {
        let theirs = VertexSet::of(from.graph, from.theirs.iter().filter(|&v| to.theirs.contains(images[v])));
        let fits = theirs.len() == to.theirs.len() && from.mine.iter().all(|v| to.mine.contains(images[v]));
        require(fits, "a move that is left out may be better")?;
        let from = Board { theirs, ..from.clone() };
        self.any_bound(&from);
        self.begin(MAP);
        self.numbers([0].into_iter().chain(from.live().iter().map(|v| images[v])));
        Ok(())
    }
}
