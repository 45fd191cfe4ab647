//! The search for a short reason.
//!
//! A pairing or pieces settle a position at sight. Where there are none, each kind of move of the loser gets
//! the reply that leads to the cheapest reason. The moves that are then left over get a reply by search.

use std::time::{Duration, Instant};

use wintable_base::workers::{Context, Stopped, Workers};
use wintable_base::{Error, ErrorKind, Player, Result};
use wintable_col::solver::{Answers, Prover, Solver};
use wintable_col::{Position, Value};
use wintable_graph::Graph;

use crate::board::Board;
use crate::kinds::{Kind, Symmetries};
use crate::moves::{Solved, solve};
use crate::pieces::{Priced, QUICKLY_SOLVED, Valuer, keep_cheaper};
use crate::reason::{Piece, Reason, Reply};
use crate::{checker, pairing};

const LINE_PRICE: usize = 2;
/// Nothing cheaper is sought than a pairing.
const PAIRING_PRICE: usize = 4;
/// Unless a depth is asked for, a second list of replies that costs more than this is left to search.
const SEARCH_PRICE: usize = 60;
/// So many winning moves are compared by the lists of replies that follow them.
const COMPARED_MOVES: usize = 3;
/// Unless a depth is asked for, no longer list is made.
const MOST_LINES: usize = 64;
/// From this size on, the solver may know the winner of an empty graph by a theorem, and yet be unable to find a move.
const LONG: usize = 192;

#[derive(Clone, Copy)]
pub struct Engines<'a> {
    pub solver: &'a Solver,
    pub prover: &'a Prover,
    pub context: &'a Context<'a>,
    /// For the short reasons of one list of replies. See [`Valuer`].
    pub effort: u64,
}

/// The winner, and a reason. Only its parts of the kind `Search` have passed the checker.
pub fn reason_for(
    position: &Position,
    depth: Option<usize>,
    engines: Engines,
    workers: &Workers,
    timeout: Option<Duration>,
) -> Result<(Player, Reason)> {
    let (started, mover, context) = (Instant::now(), position.to_move(), engines.context);
    if let Some(found) = by_pairing(position, context)? {
        return Ok(found);
    }
    let hopeful = Board::of(position, mover);
    let is_long = position.graph().vertex_count() >= LONG && hopeful.mine == hopeful.theirs;
    let candidates = if is_long { Vec::new() } else { candidates(&hopeful, &[], context)? };
    let Solved { mover_wins, winning: first_move, work } =
        solve(&hopeful, &candidates, engines.solver, context)?;
    let winner = if mover_wins { mover } else { mover.other() };
    let board = Board::of(position, winner);
    // The value of a position that is the same for both players is no harder to prove than its winner.
    let is_even = board.mine == board.theirs;
    let may_give_up = depth.is_none() && (is_even || first_move.is_some());
    let depth = depth.map_or(Depth { least: 1, most: 2 }, |depth| Depth { least: depth, most: depth });
    let search = |limited: &Context, most_nodes| {
        let (valuer, engines) =
            (Valuer::new(engines.solver, context), Engines { context: limited, ..engines });
        let mut search = Search { engines, valuer, may_give_up, most_nodes };
        if winner == mover { search.attack(&board, first_move, depth) } else { search.defend(&board, depth) }
    };
    let left = timeout.map(|timeout| timeout.saturating_sub(started.elapsed()));
    let found = if may_give_up { work.patiently(workers, left, search) } else { search(context, None) };
    match found {
        Err(error) if may_give_up && error.kind() == ErrorKind::Interrupted && context.check().is_ok() => {
            let Some(vertex) = first_move else {
                let value = Value::of_symmetric(winner == mover);
                let pieces = vec![Piece { vertices: board.mine.iter().collect(), value }];
                return Ok((winner, Reason::Pieces { given_up: Vec::new(), pieces }));
            };
            let ask = |answers: &mut dyn Answers| answers.winner(Some(vertex));
            let (proved, steps) = checker::prove(engines.prover, position, context, ask)?;
            if proved != winner {
                return Err(contradiction());
            }
            Ok((winner, with_move(&board, vertex, Reason::Search { steps }, context)?))
        }
        found => Ok((winner, found?)),
    }
}

/// A pairing needs no solver, so it may settle a position that the solver could not.
fn by_pairing(position: &Position, context: &Context) -> Result<Option<(Player, Reason)>> {
    let mover = position.to_move();
    if let Some(image) = pairing::find(&Board::of(position, mover.other()), context)? {
        return Ok(Some((mover.other(), Reason::Pairing { image })));
    }
    let board = Board::of(position, mover);
    if board.live().len() > QUICKLY_SOLVED {
        for vertex in Symmetries::of(&board, context)?.distinct(board.mine.iter()) {
            if let Some(image) = pairing::find(&board.after_mine(vertex), context)? {
                return Ok(Some((mover, with_move(&board, vertex, Reason::Pairing { image }, context)?)));
            }
        }
    }
    Ok(None)
}

/// One of each kind of my moves, the likeliest to win first, but for those that are known to be `losing`.
fn candidates(board: &Board, losing: &[usize], context: &Context) -> Result<Vec<usize>, Stopped> {
    let moves = board.promising_moves().into_iter().filter(|v| !losing.contains(v));
    Ok(Symmetries::of(board, context)?.distinct(moves))
}

fn with_move(board: &Board, vertex: usize, then: Reason, context: &Context) -> Result<Reason> {
    let alike = Symmetries::of(board, context)?.alike(vertex).split_off(1);
    Ok(Reason::Move { vertex, alike, then: Box::new(then) })
}

fn contradiction() -> Error {
    Error::failure("the solver's answers contradict each other; please report it")
}

/// How many lists of replies in a row must come before a search, and how many may.
#[derive(Clone, Copy)]
struct Depth {
    least: usize,
    most: usize,
}

/// A move of mine, and why it wins.
type Answer = (usize, Priced);

/// A move of theirs, my reply, and why that wins.
type Line = (usize, usize, Reason);

struct Search<'a> {
    engines: Engines<'a>,
    valuer: Valuer<'a>,
    may_give_up: bool,
    /// Past these, it stops as if its time had run out.
    most_nodes: Option<u64>,
}

impl Search<'_> {
    /// The reason at the top, with me to move.
    fn attack(&mut self, board: &Board, known: Option<usize>, depth: Depth) -> Result<Reason> {
        let mut best =
            self.short_answer(board, depth.most, usize::MAX, self.valuer.effort() + self.engines.effort)?;
        if best.as_ref().is_none_or(|(_, then)| then.price > PAIRING_PRICE) {
            let vertex = match best.as_ref().map(|&(vertex, _)| vertex).or(known) {
                Some(vertex) => vertex,
                None => self.searched_move(board, &[])?,
            };
            let then = self.cheapest(&board.after_mine(vertex), best.map(|(_, then)| then), depth)?;
            best = Some((vertex, then));
        }
        let (vertex, then) = best.ok_or_else(contradiction)?;
        with_move(board, vertex, then.reason, &self.valuer.context)
    }

    /// The reason at the top, with them to move.
    fn defend(&mut self, board: &Board, depth: Depth) -> Result<Reason> {
        let mut best = self.at_sight(board, false)?;
        if best.is_none() && board.live().len() <= QUICKLY_SOLVED {
            best = self.valuer.cut_pieces(board, self.valuer.effort() + self.engines.effort / 4)?;
        }
        Ok(self.cheapest(board, best, depth)?.reason)
    }

    /// A list of replies, unless the `short` reason is cheaper.
    fn cheapest(&mut self, board: &Board, short: Option<Priced>, depth: Depth) -> Result<Priced> {
        let Some(short) = short else {
            return Ok(Priced { reason: self.all_replies(board, depth)?, price: SEARCH_PRICE });
        };
        let until = self.valuer.effort() + self.engines.effort / 2;
        Ok(self.short_replies(board, depth.most, short.price, until)?.unwrap_or(short))
    }

    /// A reason that needs no move and no cut, with them to move. I need not win `board`.
    fn at_sight(&mut self, board: &Board, may_be_whole: bool) -> Result<Option<Priced>, Stopped> {
        self.valuer.charge(board)?;
        if board.theirs.is_empty() {
            return Ok(Some(Priced { reason: Reason::Replies { replies: Vec::new() }, price: 0 }));
        }
        let pieces = self.valuer.natural_pieces(board, may_be_whole)?;
        if pieces.as_ref().is_some_and(|pieces| pieces.price <= PAIRING_PRICE) {
            return Ok(pieces);
        }
        let paired = pairing::find(board, &self.valuer.context)?;
        Ok(paired.map(|image| Priced { reason: Reason::Pairing { image }, price: PAIRING_PRICE }).or(pieces))
    }

    /// My move with the cheapest reason that has no search in it, and at most `depth` lists of replies. Such a
    /// list must cost less than `limit`.
    fn short_answer(
        &mut self,
        board: &Board,
        depth: usize,
        limit: usize,
        until: u64,
    ) -> Result<Option<Answer>, Stopped> {
        let price = |best: &Option<Answer>| best.as_ref().map_or(usize::MAX, |(_, then)| then.price);
        let keep = |best: &mut Option<Answer>, v: usize, then: Option<Priced>| {
            keep_cheaper(best, then.map(|then| (v, then)), |(_, then)| then.price);
        };
        let (moves, mut best) = (board.promising_moves(), None);
        for &v in &moves {
            keep(&mut best, v, self.at_sight(&board.after_mine(v), true)?);
            if price(&best) == 0 || self.valuer.effort() > until {
                return Ok(best);
            }
        }
        if price(&best) <= PAIRING_PRICE || board.live().len() > QUICKLY_SOLVED + 1 {
            return Ok(best);
        }
        let mut winning = Vec::new();
        for v in Symmetries::of(board, &self.valuer.context)?.distinct(moves) {
            if self.valuer.effort() <= until && self.valuer.wins(&board.after_mine(v))? {
                winning.push(v);
            }
        }
        let compared = if depth == 0 { 0 } else { winning.len().min(COMPARED_MOVES) };
        for (index, &v) in winning.iter().enumerate() {
            let share = self.share(until, winning.len() - index + compared);
            keep(&mut best, v, self.valuer.cut_pieces(&board.after_mine(v), share)?);
        }
        for &v in &winning[..compared] {
            let replies = self.short_replies(&board.after_mine(v), depth, price(&best).min(limit), until)?;
            keep(&mut best, v, replies);
        }
        Ok(best)
    }

    /// Until when the first of so many tasks may work, if all must end by `until`.
    fn share(&self, until: u64, tasks: usize) -> u64 {
        let now = self.valuer.effort();
        now + until.saturating_sub(now) / tasks as u64
    }

    /// A list of replies with no search in it, if one costs less than `limit`. I must win `board`.
    fn short_replies(
        &mut self,
        board: &Board,
        depth: usize,
        limit: usize,
        until: u64,
    ) -> Result<Option<Priced>, Stopped> {
        if self.valuer.effort() > until {
            return Ok(None);
        }
        self.valuer.charge(board)?;
        let kinds = Symmetries::of(board, &self.valuer.context)?.kinds(board);
        let (count, mut replies) = (kinds.len(), Vec::new());
        let mut price =
            1 + kinds.iter().map(|kind| LINE_PRICE + usize::from(!kind.no_better.is_empty())).sum::<usize>();
        for (index, Kind { alike, no_better }) in kinds.into_iter().enumerate() {
            let (after, share) = (board.after_theirs(alike[0]), self.share(until, count - index));
            let Some(left) = limit.checked_sub(price + 1) else { return Ok(None) };
            let Some((reply, then)) = self.short_answer(&after, depth - 1, left.min(SEARCH_PRICE), share)?
            else {
                return Ok(None);
            };
            price += then.price;
            replies.push(Reply { alike, no_better, reply, then: then.reason });
        }
        Ok((price < limit).then_some(Priced { reason: Reason::Replies { replies }, price }))
    }

    /// A list of replies, with search where nothing short is found. I must win `board`.
    fn all_replies(&mut self, board: &Board, depth: Depth) -> Result<Reason> {
        let symmetries = Symmetries::of(board, &self.valuer.context)?;
        let kinds = symmetries.kinds(board);
        if self.may_give_up && kinds.len() > MOST_LINES {
            return Err(Stopped.into());
        }
        let (until, mut lines) = (self.valuer.effort() + self.engines.effort, Vec::new());
        for (index, kind) in kinds.iter().enumerate() {
            let (v, share) = (kind.alike[0], self.share(until, kinds.len() - index));
            let answer = self.short_answer(&board.after_theirs(v), depth.most - 1, SEARCH_PRICE, share)?;
            lines.push(answer.map(|(reply, then)| (v, reply, then.reason)));
        }
        // The most promising reply answers most moves. Each further one is found for a move that is left.
        let mut tried = Vec::new();
        while let Some(open) = lines.iter().position(Option::is_none) {
            let reply = match board.promising_moves().first() {
                Some(&first) if tried.is_empty() => first,
                _ => self.searched_move(&board.after_theirs(kinds[open].alike[0]), &tried)?,
            };
            self.try_reply(board, reply, &kinds, &mut lines, depth)?;
            tried.push(reply);
        }
        let finish = |(kind, line): (Kind, Option<_>)| {
            let (v, reply, then) = line.ok_or_else(contradiction)?;
            Ok(Reply { alike: symmetries.alike(v), no_better: kind.no_better, reply, then })
        };
        Ok(Reason::Replies { replies: kinds.into_iter().zip(lines).map(finish).collect::<Result<_>>()? })
    }

    fn searched_move(&self, board: &Board, losing: &[usize]) -> Result<usize> {
        let candidates = candidates(board, losing, &self.valuer.context)?;
        solve(board, &candidates, self.engines.solver, self.engines.context)?
            .winning
            .ok_or_else(contradiction)
    }

    /// Fills the empty `lines` of those `kinds` that have a move which `reply` answers.
    ///
    /// The order of two moves does not matter. So the reply is played first, and then all these questions are
    /// about one position, and share their search and their proof. But that leaves me to move after theirs. So
    /// the vertex of the reply stays behind as a lone one, for me to take: I win a game plus star moving first
    /// just if I win that game moving second.
    fn try_reply(
        &mut self,
        board: &Board,
        reply: usize,
        kinds: &[Kind],
        lines: &mut [Option<Line>],
        depth: Depth,
    ) -> Result<()> {
        let (Engines { solver, prover, context, .. }, most_nodes) = (self.engines, self.most_nodes);
        let replied = board.after_mine(reply);
        let (all, mut with_star) = (Vec::from_iter(0..board.graph.vertex_count()), replied.clone());
        with_star.mine.insert(reply);
        with_star.theirs.insert(reply);
        let graph =
            Graph::from_edges(all.len(), board.graph.edges().filter(|&(u, v)| u != reply && v != reply))?;
        let position = with_star.position_on(&graph, &all, board.loser());
        let symmetries = Symmetries::of(&replied, &self.valuer.context)?;
        let ask = |answers: &mut dyn Answers| {
            let mut answered = Vec::new();
            for (index, kind) in kinds.iter().enumerate().filter(|&(index, _)| lines[index].is_none()) {
                for v in symmetries.distinct(kind.alike.iter().copied().filter(|&v| v != reply)) {
                    if most_nodes.is_some_and(|most| context.nodes() > most) {
                        return Err(Stopped);
                    } else if answers.winner(Some(v))? == board.winner {
                        answered.push((index, v));
                        break;
                    }
                }
            }
            Ok(answered)
        };
        if depth.least > 1 {
            let deeper = Depth { least: depth.least - 1, most: depth.most - 1 };
            for (index, v) in solver.answer(&position, context, ask)? {
                let after = replied.after_theirs(v);
                let short = self.at_sight(&after, true)?;
                lines[index] = Some((v, reply, self.cheapest(&after, short, deeper)?.reason));
            }
        } else {
            let (answered, steps) = checker::prove(prover, &position, context, ask)?;
            answered
                .into_iter()
                .for_each(|(index, v)| lines[index] = Some((v, reply, Reason::Search { steps })));
        }
        Ok(())
    }
}
