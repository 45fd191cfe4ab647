//! Trying the moves of one position: which of them, and by which thread.

use smallvec::SmallVec;
use wintable_base::{rule, with_cpu};

use super::ordering::{Moves, Outlook};
use super::{Halt, Search};
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::memory::table::TableKey;
use crate::solver::rules::LOOK_AHEAD;
use crate::solver::rules::symmetry::LinkGraph;
use crate::solver::score::{Number, ONE, Score};

/// The least shortfall at which all children are looked up, and not only the hinted one.
const LOOK_AHEAD_SHORTFALL: Number = ONE;
/// The fewest shared vertices at which a hint is worth its look-up.
const HINTS_FROM: usize = 5;
/// Unless a position is guessed to be lost by this much, all threads try its first `JOINT_MOVES` together.
const CLEAR_LOSS: Number = 2 * ONE / 5;
const JOINT_MOVES: usize = 3;
/// The most children that are looked up. More would delay the check for a stop.
const LOOK_AHEAD_MOVES: usize = 64;

impl<const W: usize> Search<'_, W> {
    /// Whether one of `moves` wins `view + offset`.
    #[inline(always)]
    pub fn search_moves(
        &mut self,
        view: View<W>,
        offset: Number,
        moves: Bits<W>,
        outlook: Outlook,
    ) -> Result<bool, Halt> {
        let (shared, likely) = (view.shared().len(), outlook.likely);
        if likely && shared >= HINTS_FROM {
            let hinted = self.trail.hint(&self.table).map_or(Bits::EMPTY, Bits::one) & moves;
            let is_hard =
                shared >= self.settings.look_ahead_from && outlook.shortfall >= LOOK_AHEAD_SHORTFALL;
            let looked_up = if is_hard && !self.is_thin(view) { moves } else { hinted };
            if !looked_up.is_empty() && rule!(LOOK_AHEAD, self.known_to_win(view, offset, looked_up))? {
                return Ok(true);
            }
        }
        let moves = self.ordered(view, moves, outlook);
        if shared >= self.settings.large_from {
            self.line.push([0, moves.len()]);
            let wins = self.any_wins_in_large(view, offset, moves, likely);
            self.line.pop();
            return wins;
        }
        for (index, &v) in moves.iter().enumerate() {
            if self.move_wins(view, offset, v, likely, index)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `v` wins. It is expected to only if the position is `likely` won and `v` is tried first.
    #[inline(always)]
    fn move_wins(
        &mut self,
        view: View<W>,
        offset: Number,
        v: u16,
        likely: bool,
        index: usize,
    ) -> Result<bool, Halt> {
        let (after, is_first_answer) = (self.board.play(view, v.into()).flipped(), likely && index == 0);
        if !is_first_answer && self.known_cut_near(after, Score::starred(offset), v.into())?.is_some() {
            return Ok(false);
        }
        self.trail.push(v, likely);
        let wins = self.wins(after, Score::number(-offset), !is_first_answer).map(|they_win| !they_win);
        if likely && wins == Ok(true) && view.shared().len() >= HINTS_FROM {
            self.trail.note(&self.table);
        }
        self.trail.pop(v, likely);
        wins
    }

    /// [`Search::move_wins`], which counts a refuted move for the progress.
    #[inline(always)]
    fn move_of_line_wins(
        &mut self,
        view: View<W>,
        offset: Number,
        v: u16,
        likely: bool,
        index: usize,
    ) -> Result<bool, Halt> {
        let wins = self.move_wins(view, offset, v, likely, index)?;
        self.line.last_mut().into_iter().for_each(|[refuted, _]| *refuted += usize::from(!wins));
        Ok(wins)
    }

    /// Shares out the moves of a large position. Where all must be refuted, each thread takes the next
    /// move that no other is on. Where the first may well win, work on the others would be wasted. So
    /// all threads follow that move, and share out the replies to it.
    fn any_wins_in_large(
        &mut self,
        view: View<W>,
        offset: Number,
        moves: Moves,
        likely: bool,
    ) -> Result<bool, Halt> {
        let busy = self.busy;
        let is_lost = busy.is_some() && self.network.guess(self.board, view) + offset < -CLEAR_LOSS;
        let joint = if is_lost { 0 } else { JOINT_MOVES };
        let mut deferred = Vec::new();
        for (index, &v) in moves.iter().enumerate() {
            let claim = busy.map(|busy| busy.claim(TableKey::of(self.board.play(view, v.into())).hash));
            if matches!(claim, Some(None)) && index >= joint {
                deferred.push((index, v));
            } else if self.move_of_line_wins(view, offset, v, likely, index)? {
                return Ok(true);
            }
        }
        for (index, v) in deferred {
            if self.move_of_line_wins(view, offset, v, likely, index.max(1))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the table already has a proof for one of the moves, from another order of play.
    fn known_to_win(&mut self, view: View<W>, offset: Number, moves: Bits<W>) -> Result<bool, Halt> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let mut children = SmallVec::<[(TableKey<W>, Score); 16]>::new();
            for v in moves.take(LOOK_AHEAD_MOVES) {
                let (core, rest) = self.split(self.board.play(view, v))?;
                if !core.vertices().is_empty() {
                    let key = self.key(core);
                    self.table.prefetch(key);
                    children.push((key, -rest.plus(offset)));
                }
            }
            Ok(children.iter().any(|&(key, needed)| self.known(key).mine.reaches(needed)))
        })
    }

    /// An automorphism of the position that maps one move to another makes the two equally good.
    #[cold]
    pub fn one_of_each_orbit(&mut self, view: View<W>, moves: Bits<W>) -> Result<Bits<W>, Halt> {
        let links = LinkGraph::of(self.board, view);
        let orbits = links.orbits(self.meter.context)?;
        let (mut seen, mut kept) = (Bits::<W>::EMPTY, Bits::EMPTY);
        for (v, orbit) in view.vertices().zip(orbits) {
            if moves.has(v) && !seen.has(orbit) {
                seen |= Bits::one(orbit);
                kept |= Bits::one(v);
            }
        }
        self.symmetric = kept != moves;
        Ok(kept)
    }
}
