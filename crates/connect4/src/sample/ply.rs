//! The positions that a sample has of one ply.

use rustc_hash::FxHashSet;
use wintable_base::Random;
use wintable_base::workers::Stopped;

use super::games::Games;
use crate::openings::{Level, Opening};
use crate::{Bitboard, Board, Size};

/// New positions count as too rare once, since the last, this many games have reached an old one,
const PATIENCE_WITH_REPEATS: usize = 1000;
/// or this many have been played in all.
const PATIENCE: usize = 50_000;
/// A ply is then listed, unless that may take a walk through more positions than this.
const MOST_WALKED: f64 = 3e6;

/// Where more positions would come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Supply {
    Games,
    /// Those that the games have missed.
    Listing,
    /// There are no more.
    AllListed,
    /// Any more are out of the games' reach.
    TooRare,
}

pub(super) struct Ply {
    pub ply: usize,
    pub found: Vec<Opening>,
    pub supply: Supply,
    classes: FxHashSet<u128>,
    next_game: u64,
}

impl Ply {
    pub fn new(ply: usize) -> Self {
        Self { ply, found: Vec::new(), supply: Supply::Games, classes: FxHashSet::default(), next_game: 0 }
    }

    /// An upper bound on the positions of a ply, up to mirrors. By Burnside's lemma their number is the
    /// mean of all and of the symmetric ones. Those are told by the left half with the middle column: by
    /// the height of each column, and the colours of at most so many tokens.
    pub fn most_positions(size: Size, ply: usize) -> f64 {
        let all = Level { start: Board::new(size), ply }.most_positions().round();
        let heights =
            (0..size.width().div_ceil(2)).fold(1.0, |ways, _| ways * (size.height().min(ply) + 1) as f64);
        let symmetric = (0..(ply + size.height().min(ply)) / 2).fold(heights, |ways, _| 2.0 * ways);
        ((all + symmetric.min(all)) / 2.0).floor()
    }

    pub fn is_spent(&self) -> bool {
        matches!(self.supply, Supply::AllListed | Supply::TooRare)
    }

    /// Finds positions until it has `share`, or is spent.
    pub fn fill(&mut self, share: usize, games: &Games) -> Result<(), Stopped> {
        // Rounding may give a ply one less than it had before another was spent. It is then the last
        // that goes, and it can be found again.
        for dropped in self.found.drain(share.min(self.found.len())..) {
            self.classes.remove(&dropped.board.key_up_to_mirrors());
        }
        if self.supply == Supply::Games {
            self.play(share, games)?;
        }
        if self.supply == Supply::Listing && self.found.len() < share {
            self.list(share, games)?;
        }
        Ok(())
    }

    fn play(&mut self, share: usize, games: &Games) -> Result<(), Stopped> {
        let sample = games.sample();
        let (mut repeats, mut failures) = (0, 0);
        while self.found.len() < share {
            // How many games are played at once changes only how many are played in vain.
            let at_once = (share - self.found.len()).max(failures).max(games.threads()).min(Games::MOST);
            for game in games.play(self.ply, self.next_game..self.next_game + at_once as u64)? {
                self.next_game += 1;
                if !games.admits(&game.board) {
                    failures += 1;
                } else if self.classes.insert(game.board.key_up_to_mirrors()) {
                    (repeats, failures) = (0, 0);
                    self.found.push(game);
                } else {
                    (repeats, failures) = (repeats + 1, failures + 1);
                }
                if self.found.len() == share {
                    break;
                } else if sample.is_one_game() {
                    self.supply = Supply::TooRare;
                    return Ok(());
                } else if repeats == PATIENCE_WITH_REPEATS || failures == PATIENCE {
                    let walked = (0..=self.ply)
                        .map(|ply| Level { start: Board::new(sample.size), ply }.most_positions());
                    self.supply =
                        if walked.sum::<f64>() <= MOST_WALKED { Supply::Listing } else { Supply::TooRare };
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Draws uniformly among the positions that are not yet found. With noise, a game can reach each.
    fn list(&mut self, share: usize, games: &Games) -> Result<(), Stopped> {
        let (sample, context, before) = (games.sample(), games.context(), self.found.len());
        let (size, seed, ply) = (sample.size, sample.seed, self.ply);
        let mut random =
            Random::new(format!("connect4 sample size={size} seed={seed} ply={ply} listed={before}"));
        let mut seen = 0;
        for opening in (Level { start: Board::new(size), ply }).openings() {
            context.check()?;
            let class = opening.board.key_up_to_mirrors();
            if class != opening.board.key() || !games.admits(&opening.board) || self.classes.contains(&class)
            {
                continue;
            }
            seen += 1;
            if self.found.len() < share {
                self.found.push(opening);
            } else if let Some(slot) = self.found.get_mut(before + random.below(seen)) {
                *slot = opening;
            }
        }
        self.classes.extend(self.found[before..].iter().map(|opening| opening.board.key_up_to_mirrors()));
        if self.found.len() < share {
            self.supply = Supply::AllListed;
        }
        Ok(())
    }
}
