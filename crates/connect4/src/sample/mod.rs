//! Seeded samples of positions. A change to what is drawn in this module, or to one of its constants,
//! changes users' data sets.

mod games;
mod ply;
#[cfg(test)]
mod tests;

use wintable_base::workers::Limits;
use wintable_base::{Error, ErrorKind, Notices, Result, refuse};

use self::games::Games;
use self::ply::{Ply, Supply};
use super::Size;
use super::agent::Strategy;
use super::openings::Opening;
use super::solver::Solver;

/// What a position takes while it is held, apart from its moves, with the spare room of lists and sets.
const POSITION_BYTES: usize = 2 * size_of::<Opening>() + 64;

/// Positions of unfinished games, spread evenly over some plies, and distinct up to mirrors.
#[derive(Clone, Debug)]
pub struct Sample {
    pub size: Size,
    /// Ascending, and below the number of cells.
    pub plies: Vec<usize>,
    pub count: usize,
    pub seed: u64,
    /// How both sides play.
    pub policy: Strategy,
    /// The chance of a random move in place of the policy's.
    pub noise: f64,
    /// Only positions where neither player could win with one token.
    pub unforced: bool,
}

impl Sample {
    /// Refuses what can be seen to be too much without drawing anything.
    pub fn check(&self) -> Result<()> {
        let most: f64 = self.plies.iter().map(|&ply| Ply::most_positions(self.size, ply)).sum();
        if self.is_one_game() && self.count > self.plies.len() {
            refuse!(
                "{} always plays the same game, which has one position a ply: add --noise, as in --noise 0.1",
                self.policy
            );
        } else if self.count as f64 > most {
            refuse!(
                "--count is {}, but these plies have at most {most} positions, up to mirrors",
                self.count
            );
        }
        Ok(())
    }

    /// The most memory that [`Sample::draw`] takes.
    pub fn bytes(&self) -> usize {
        let moves = self.plies.last().map_or(0, |deepest| deepest.next_power_of_two());
        self.count.saturating_mul(POSITION_BYTES + moves).saturating_add(Games::BYTES)
    }

    /// The positions by ascending ply, each named by the game that reached it. They do not depend on
    /// `threads`. A ply that has too few gives all that it has, and the others make up for it.
    pub fn draw(
        &self,
        solver: &Solver,
        threads: usize,
        limits: &Limits,
        notices: &Notices,
    ) -> Result<impl Iterator<Item = Opening> + use<>> {
        let games = Games::new(self, solver, threads, limits)?;
        let mut plies: Vec<_> = self.plies.iter().map(|&ply| Ply::new(ply)).collect();
        let explain = |error: Error| match error.kind() {
            ErrorKind::Interrupted if !limits.cancellation.is_cancelled() => Error::failure(format!(
                "a move of {} ran out of time, so the sample cannot be drawn; raise --timeout",
                self.policy
            )),
            _ => error,
        };
        while !self.share_out(&mut plies, &games).map_err(explain)? {}
        let short = plies.iter().filter(|ply| ply.is_spent());
        let short: Vec<_> = short.map(|ply| format!("ply {} gives {}", ply.ply, ply.found.len())).collect();
        if !short.is_empty() {
            notices.tell(format_args!(
                "the other plies make up for those with too few positions: {}",
                short.join(", ")
            ));
        }
        Ok(plies.into_iter().flat_map(|ply| ply.found))
    }

    /// Gives each ply that is not spent an equal share of what is missing. Returns whether all met theirs.
    fn share_out(&self, plies: &mut [Ply], games: &Games) -> Result<bool> {
        let given: usize = plies.iter().filter(|ply| ply.is_spent()).map(|ply| ply.found.len()).sum();
        let open = plies.iter().filter(|ply| !ply.is_spent()).count();
        if open == 0 && plies.iter().all(|ply| ply.supply == Supply::AllListed) {
            let kind = if self.unforced { "unforced" } else { "unfinished" };
            refuse!(
                "--count is {}, but these plies have only {given} {kind} positions, up to mirrors",
                self.count
            );
        } else if open == 0 {
            refuse!(
                "--count is {}, but games of {} reach only {given} positions of these plies before new ones \
                 become too rare: ask for fewer, or change --plies, --policy or --noise",
                self.count,
                self.policy
            );
        }
        let up_to = |index: usize| (self.count - given) * index / open;
        let mut are_met = true;
        for (index, ply) in plies.iter_mut().filter(|ply| !ply.is_spent()).enumerate() {
            ply.fill(up_to(index + 1) - up_to(index), games)?;
            are_met &= !ply.is_spent();
        }
        Ok(are_met)
    }

    fn is_one_game(&self) -> bool {
        self.policy != Strategy::Random && self.noise == 0.0
    }
}
