//! The prover's proofs before the checker, whole and damaged.

use std::ops::RangeInclusive;
use std::time::Duration;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use wintable_base::workers::{Context, Workers};
use wintable_base::{ErrorKind, Result};
use wintable_check::connect4::{self as check, check_with};

use super::{Claim, MOST, Sink, scores_of};
use crate::route::name_of;
use crate::solver::tests::{Plain, every_size, late_positions, sizes};
use crate::solver::{Level, Solver};
use crate::{BitLayout, Board, Outcome, Size};

const MEMORY: usize = 16 << 20;

fn claim(board: &Board, scores: RangeInclusive<i32>) -> Claim {
    Claim { size: board.size(), moves: name_of(board).into_iter().map(usize::from).collect(), scores }
}

fn prove(solver: &Solver, claim: &Claim, memory: usize) -> Result<Vec<u8>> {
    let mut section = Vec::new();
    solver.prove(claim, memory, &mut section, &Context::alone()).map(|()| section)
}

fn check(mut section: &[u8]) -> Result<check::Claim, String> {
    check_with(&mut Vec::new(), &mut section)
}

/// The position and the scores that the checker has verified.
fn shown(claim: &check::Claim) -> Option<(Board, RangeInclusive<i32>)> {
    let size = Size::new(claim.width, claim.height).ok()?;
    Some((Board::from_moves(size, &claim.moves).unwrap(), claim.lower..=claim.upper))
}

#[track_caller]
fn assert_proves(solver: &Solver, board: &Board, claim: Claim) {
    let section = prove(solver, &claim, MEMORY).map_err(|error| error.to_string());
    let checked = section.and_then(|section| check(&section)).map(|checked| shown(&checked));
    assert_eq!(checked, Ok(Some((*board, claim.scores.clone()))), "{claim:?}");
}

#[test]
fn winners_and_scores_are_proved_on_every_size() {
    let solver = Solver::new(MEMORY);
    for size in every_size().filter(|size| size.cells() < 64 || (size.width() + 1) * size.stride() > 128) {
        for board in late_positions(size, 16, 1).take(2) {
            let score = solver.score(&board, &Context::alone()).unwrap();
            let exact = claim(&board, score..=score);
            let scores = scores_of(Outcome::of_score(score, board.to_move()), &board);
            assert_proves(&solver, &board, Claim { scores, ..exact.clone() });
            assert_proves(&solver, &board, exact);
        }
    }
}

#[test]
fn every_true_bound_is_proved_to_the_end_of_the_game_and_no_false_one() {
    let mut finished = 0;
    for size in sizes().filter(|size| size.cells() <= 56) {
        let (solver, mut plain) = (Solver::new(MEMORY), Plain::default());
        for mut board in late_positions(size, 11, 2).take(4) {
            let mut moves = claim(&board, 0..=0).moves;
            loop {
                let score = plain.score(board);
                for bound in [-MOST, score - 2, score - 1, score, score + 1, score + 2, MOST] {
                    for scores in [bound..=MOST, -MOST..=bound] {
                        let claim = Claim { size, moves: moves.clone(), scores };
                        if claim.scores.contains(&score) {
                            assert_proves(&solver, &board, claim);
                        } else if let Ok(section) = prove(&solver, &claim, MEMORY) {
                            check(&section).unwrap_err();
                        }
                    }
                }
                let Some(column) = board.valid_moves().last() else { break };
                board = board.after(column);
                moves.push(column);
            }
            finished += usize::from(board.result() != Some(Outcome::Draw));
        }
    }
    assert!(finished > 10);
}

#[test]
fn less_memory_gives_a_longer_proof_and_every_processor_the_same() {
    let claim = claim(&Board::new("5x5".parse().unwrap()), 0..=0);
    let on = |level| prove(&Solver { level, ..Solver::new(MEMORY) }, &claim, MEMORY).unwrap();
    let roomy = on(Level::Portable);
    assert!(Level::supported().all(|level| on(level) == roomy));
    let cramped = prove(&Solver::new(0), &claim, 8000).unwrap();
    assert!(cramped.len() > roomy.len(), "{} against {}", cramped.len(), roomy.len());
    assert_eq!(check(&cramped).unwrap(), check(&roomy).unwrap());
}

#[test]
fn the_prover_stops_when_its_time_is_up() {
    let (solver, workers) = (Solver::new(MEMORY), Workers::new(1));
    let (board, late) = (Board::new("6x5".parse().unwrap()), workers.context(Some(Duration::ZERO)));
    for _cold_then_warm in 0..2 {
        let stopped = solver.prove(&claim(&board, 0..=0), MEMORY, &mut Vec::new(), &late);
        assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Interrupted);
        solver.outcome(&board, &Context::alone()).unwrap();
    }
}

#[test]
fn no_damage_to_a_proof_yields_a_false_claim() {
    let (solver, mut random) = (Solver::new(MEMORY), ChaCha8Rng::seed_from_u64(3));
    let (mut rejected, mut other_claims) = (0, 0);
    for size in ["7x6", "5x4", "4x5", "5x5", "6x5", "9x4"].map(|size| size.parse().unwrap()) {
        let mut plain = Plain::default();
        for board in late_positions(size, 13, 4).take(12) {
            let score = plain.score(board);
            let section = prove(&solver, &claim(&board, score..=score), MEMORY).unwrap();
            // Every value of every byte of the claim and its first steps, and then other damage anywhere.
            let changed = |(place, byte)| [&section[..place], &[byte], &section[place + 1..]].concat();
            let places = 3..section.len().min(board.ply() + 14);
            let mut damaged: Vec<_> =
                places.flat_map(|place| (0..40).map(move |byte| (place, byte))).map(changed).collect();
            for _ in 0..300 {
                let mut bytes = section.clone();
                for _ in 0..1 + random.next_u32() % 3 {
                    let place =
                        4 + board.ply() + random.next_u32() as usize % (bytes.len() - 4 - board.ply());
                    match random.next_u32() % 4 {
                        0 => bytes[place..].rotate_left(1),
                        1 => bytes.insert(place, random.next_u32() as u8 % 32),
                        _ => bytes[place] ^= 1 << (random.next_u32() % 8),
                    }
                }
                damaged.push(bytes);
            }
            for bytes in damaged {
                let Ok(checked) = check(&bytes) else {
                    rejected += 1;
                    continue;
                };
                let (other, scores) = shown(&checked).unwrap();
                let is_near = other.ply() + 14 >= size.cells();
                let truth = if is_near {
                    plain.score(other)
                } else {
                    solver.score(&other, &Context::alone()).unwrap()
                };
                assert!(scores.contains(&truth), "{checked}: {bytes:?}");
                other_claims += usize::from((other, scores) != (board, score..=score));
            }
        }
    }
    assert!(rejected > 50_000 && other_claims > 100, "{rejected}, {other_claims}");
}

/// Takes a section, of which a stopped try has written the `earlier` part.
struct Resumed<'a> {
    earlier: &'a [u8],
    bytes: Vec<u8>,
    lengths: Vec<usize>,
}

impl Sink for Resumed<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.bytes.extend(bytes);
        self.lengths.push(self.bytes.len());
        Ok(())
    }

    fn replayed(&mut self, ahead: usize) -> Option<u8> {
        self.earlier.get(self.bytes.len() + ahead).copied()
    }
}

#[test]
fn a_solver_that_knows_nothing_goes_on_from_any_part_of_a_proof() {
    for size in ["5x5", "6x4"] {
        let board = Board::new(size.parse().unwrap());
        let score = Solver::new(MEMORY).score(&board, &Context::alone()).unwrap();
        let resume = |earlier: &[u8], memory| {
            let (mut sink, context) =
                (Resumed { earlier, bytes: Vec::new(), lengths: Vec::new() }, Context::alone());
            Solver::new(MEMORY).prove(&claim(&board, score..=score), memory, &mut sink, &context).unwrap();
            (sink.bytes, sink.lengths, context.nodes())
        };
        let (whole, lengths, _) = resume(&[], MEMORY);
        assert!(lengths.len() > 3, "{size}");
        for &length in lengths.iter().step_by(1 + lengths.len() / 6) {
            let (bytes, ..) = resume(&whole[..length], 1 << 12);
            assert!(bytes.starts_with(&whole[..length]));
            assert_eq!(check(&bytes).map(|checked| shown(&checked)), Ok(Some((board, score..=score))));
        }
        let (bytes, _, nodes) = resume(&whole, MEMORY);
        assert_eq!((bytes, nodes), (whole, 0));
    }
}
