//! What the table knows of the cuts of a thin position. `cut.rs` says why a cut is a lower bound.
//!
//! A move of theirs in a long position mostly costs them more than a cut near it costs me. Such a
//! cut leaves two positions that are untouched but for their ends, of which there are few. So the
//! search fills a table of those, and one look at it refutes most moves.

use wintable_base::with_cpu;

use super::board::Room;
use super::necks::Neck;
use super::score::{Floor, Known, Score};
use super::search::{Halt, Search};

/// Two sides, and what the first is worth at least.
pub(super) type WinningCut<const W: usize> = ([Room<W>; 2], Score);

impl<const W: usize> Search<'_, W> {
    #[inline(always)]
    fn may_be_thin(&self, room: Room<W>) -> bool {
        !self.survey.necks.is_empty() && room.shared().len() >= self.settings.necks_from
    }

    #[inline(always)]
    pub fn is_thin(&self, room: Room<W>) -> bool {
        self.may_be_thin(room) && self.survey.necks.halve(room)
    }

    /// Whether a cut near the last move `v` is known to show that `room` is worth at least `target`.
    #[inline]
    pub fn is_cut_beside(&mut self, room: Room<W>, target: Score, v: usize) -> Result<bool, Halt> {
        if !self.may_be_thin(room) {
            return Ok(false);
        }
        self.tick()?;
        Ok(self.known_cut_among(room, target, &mut self.survey.necks.near(v)).is_some())
    }

    /// A cut whose sides are known to add up to `target`.
    pub fn known_cut(&self, room: Room<W>, target: Score) -> Option<WinningCut<W>> {
        self.known_cut_among(room, target, &mut self.survey.necks.through(room))
    }

    fn known_cut_among(
        &self,
        room: Room<W>,
        target: Score,
        necks: &mut dyn Iterator<Item = &Neck<W>>,
    ) -> Option<WinningCut<W>> {
        with_cpu!(self.settings.cpu.scalar(), || {
            for neck in necks.filter(|neck| neck.smaller_side(room) > 0) {
                for sides in neck.cuts(self.board, room) {
                    let first = self.known(self.place(sides[0])).mine;
                    if first != Floor::UNKNOWN
                        && self.known(self.place(sides[1])).mine.reaches(target - first.score())
                    {
                        return Some((sides, first.score()));
                    }
                }
            }
            None
        })
    }

    /// [`Search::value`], which is stored under `room` as it stands, so that finding it takes no [`Search::split`].
    pub fn noted_value(&mut self, room: Room<W>) -> Result<Score, Halt> {
        if room.vertices().is_empty() {
            return Ok(Score::ZERO);
        }
        let (place, start) = (self.place(room), self.meter.nodes);
        if let Some(value) = self.known(place).value() {
            return Ok(value);
        }
        let value = self.value(room)?;
        self.learn(place, Known::exactly(value), start);
        Ok(value)
    }
}
