//! Finding a winning move. The solver tells only who wins, so each move is a question of its own.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use wintable_base::workers::{Context, Stopped};
use wintable_col::solver::{Answers, Solver};

use crate::board::Board;
use crate::patience::Work;

/// A position that takes more polls than this, about a quarter of a second, is worth every thread.
const POLLS_ALONE: u64 = 600;

type Finder<'a> = &'a dyn Fn(&mut dyn Answers) -> Result<Option<usize>, Stopped>;

pub struct Solved {
    pub mover_wins: bool,
    /// The first of the candidates that was found to win.
    pub winning: Option<usize>,
    /// What the winner alone took.
    pub work: Work,
}

/// Solves `board` with me to move. If I win, it looks for a winning move among the `candidates`.
///
/// A move that loses may be far harder to refute than the win was, while the move that the solver has used is
/// still in its table. So the candidates take turns, with more and more work, of which the first get most.
/// A search that is watched like that gets only one thread, so a hard position tries them in order.
pub fn solve(
    board: &Board,
    candidates: &[usize],
    solver: &Solver,
    context: &Context,
) -> Result<Solved, Stopped> {
    let position = board.position(board.winner);
    let session = |context: &Context, find: Finder| {
        let (started, before) = (Instant::now(), context.nodes());
        solver.answer(&position, context, |answers| {
            let mover_wins = answers.winner(None)? == board.winner;
            let (nodes, time) = (context.nodes() - before, started.elapsed());
            let work = Work { nodes, time, vertex_count: board.graph.vertex_count() };
            Ok(Solved { mover_wins, winning: if mover_wins { find(answers)? } else { None }, work })
        })
    };
    let polls_left = AtomicU64::new(if context.threads() > 1 { POLLS_ALONE } else { u64::MAX });
    let in_turns = |answers: &mut dyn Answers| {
        let (mut open, mut polls) = (candidates.to_vec(), 16_u64);
        while !open.is_empty() {
            for (v, rank) in std::mem::take(&mut open).into_iter().zip(1..) {
                polls_left.store(1 + polls / rank, Relaxed);
                match answers.winner(Some(v)) {
                    Ok(winner) if winner == board.winner => return Ok(Some(v)),
                    Ok(_) => {}
                    Err(Stopped) => context.check().map(|()| open.push(v))?,
                }
            }
            polls = polls.saturating_mul(3);
        }
        Ok(None)
    };
    let in_order = |answers: &mut dyn Answers| {
        for &v in candidates {
            if answers.winner(Some(v))? == board.winner {
                return Ok(Some(v));
            }
        }
        Ok(None)
    };
    let is_over = || polls_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err();
    context.until(is_over, |watched| session(watched, &in_turns)).or_else(|Stopped| {
        context.check()?;
        session(context, &in_order)
    })
}
