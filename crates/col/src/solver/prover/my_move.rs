//! Why a component is worth at least a number plus star: I win it less that number, if I move first.

use super::super::bits::Bits;
use super::super::board::Room;
use super::super::bound::Bound;
use super::super::ordering::Outlook;
use super::super::score::Score;
use super::Failure;
use super::parts::{Parts, worth_of_move};
use super::walk::{Walk, unless_too_fine};

impl<const W: usize> Walk<'_, W> {
    /// Adds a move, a cut or a larger number that makes `room` worth at least `target`, if there is one.
    pub fn gather_win(
        &mut self,
        room: Room<W>,
        target: Score,
        bound: Bound<W>,
        parts: &mut Parts<W>,
    ) -> Result<(), Failure> {
        if let Some(v) = self.known_move(room, target)? {
            return self.gather_move(room, v, target, parts);
        }
        if self.gather_cut(room, target, bound, parts)? {
            return Ok(());
        }
        let mut found = self.searched_move(room, room.shared(), target)?;
        if found.is_none() && (!target.is_whole() || target.number < 0) {
            // My move is in the number, which costs no more than a private one.
            return self.gather_component(room, target + target.step() + Score::STAR, parts);
        } else if found.is_none() {
            found = self.searched_move(room, room.mine - room.theirs, target)?;
        }
        self.gather_move(room, found.ok_or(Failure::Unfounded)?, target, parts)
    }

    /// A move on a vertex that makes `room` worth at least `target`.
    pub fn winning_move(&mut self, room: Room<W>, target: Score) -> Result<Option<usize>, Failure> {
        let mut found = self.known_move(room, target)?;
        for among in [room.shared(), room.mine - room.theirs] {
            if found.is_none() {
                found = self.searched_move(room, among, target)?;
            }
        }
        Ok(found)
    }

    pub fn gather_move(
        &mut self,
        room: Room<W>,
        v: usize,
        target: Score,
        parts: &mut Parts<W>,
    ) -> Result<(), Failure> {
        let rest = target - parts.add_move(room, v);
        self.gather(self.search.board.play(room, v), rest, parts)
    }

    fn searched_move(
        &mut self,
        room: Room<W>,
        among: Bits<W>,
        target: Score,
    ) -> Result<Option<usize>, Failure> {
        let outlook =
            Outlook { likely: true, shortfall: (target - self.search.lower_bound(room).value).number };
        for v in self.search.ordered(room, self.search.undominated(room, among), outlook) {
            if self.holds(self.search.board.play(room, v.into()), target - worth_of_move(room, v.into()))? {
                return Ok(Some(v.into()));
            }
        }
        Ok(None)
    }

    /// A shared move that is known to do, with no search. One that needs no new steps comes first.
    fn known_move(&mut self, room: Room<W>, target: Score) -> Result<Option<usize>, Failure> {
        let (board, mut smallest) = (self.search.board, None);
        for v in self.search.undominated(room, room.shared()) {
            let Some((core, rest)) = unless_too_fine(self.search.split(board.play(room, v)))? else {
                continue;
            };
            let (needed, place) = (target - Score::STAR - rest, self.search.place(core));
            self.search.table.prefetch(place);
            if self.search.lower_bound(core).value.reaches(needed) {
                return Ok(Some(v));
            }
            if self.search.known(place).mine.reaches(needed) && !core.vertices().is_empty() {
                if self.facts.reaching(core, needed).is_some() {
                    return Ok(Some(v));
                }
                let size = (core.shared().len(), v);
                smallest = Some(size.min(smallest.unwrap_or(size)));
            }
        }
        Ok(smallest.map(|(_, v)| v))
    }
}
