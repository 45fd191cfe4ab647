//! Why a component is worth at least a number plus star: I win it less that number, if I move first.

use super::Failure;
use super::sum::{Sum, worth_of_move};
use super::walk::{Walk, unless_too_fine};
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::rules::bound::Bound;
use crate::solver::score::Score;
use crate::solver::search::ordering::Outlook;

impl<const W: usize> Walk<'_, W> {
    /// Adds a move, a cut or a larger number that makes `view` worth at least `target`, if there is one.
    pub fn gather_win(
        &mut self,
        view: View<W>,
        target: Score,
        bound: Bound<W>,
        sum: &mut Sum<W>,
    ) -> Result<(), Failure> {
        if self.search.is_thin(view)
            && let Some(cut) = self.search.known_cut(view, target)
        {
            return self.gather_sides(cut, target, sum);
        }
        if let Some(v) = self.known_move(view, target)? {
            return self.gather_move(view, v, target, sum);
        }
        if self.gather_cut(view, target, bound, sum)? {
            return Ok(());
        }
        let mut found = self.searched_move(view, view.shared(), target)?;
        if found.is_none() && (!target.is_whole() || target.number < 0) {
            // My move is in the number, which costs no more than a private one.
            return self.gather_component(view, target + target.step() + Score::STAR, sum);
        } else if found.is_none() {
            found = self.searched_move(view, view.mine - view.theirs, target)?;
        }
        self.gather_move(view, found.ok_or(Failure::Unfounded)?, target, sum)
    }

    /// A move on a vertex that makes `view` worth at least `target`.
    pub fn winning_move(&mut self, view: View<W>, target: Score) -> Result<Option<usize>, Failure> {
        let mut found = self.known_move(view, target)?;
        for among in [view.shared(), view.mine - view.theirs] {
            if found.is_none() {
                found = self.searched_move(view, among, target)?;
            }
        }
        Ok(found)
    }

    pub fn gather_move(
        &mut self,
        view: View<W>,
        v: usize,
        target: Score,
        sum: &mut Sum<W>,
    ) -> Result<(), Failure> {
        let rest = target - sum.add_move(view, v);
        self.gather(self.search.board.play(view, v), rest, sum)
    }

    fn searched_move(
        &mut self,
        view: View<W>,
        among: Bits<W>,
        target: Score,
    ) -> Result<Option<usize>, Failure> {
        let outlook =
            Outlook { likely: true, shortfall: (target - self.search.lower_bound(view).value).number };
        for v in self.search.ordered(view, self.search.undominated(view, among), outlook) {
            if self.holds(self.search.board.play(view, v.into()), target - worth_of_move(view, v.into()))? {
                return Ok(Some(v.into()));
            }
        }
        Ok(None)
    }

    /// A shared move that is known to do, with no search. One that needs no new steps comes first.
    fn known_move(&mut self, view: View<W>, target: Score) -> Result<Option<usize>, Failure> {
        let (board, mut smallest) = (self.search.board, None);
        for v in self.search.undominated(view, view.shared()) {
            let Some((core, rest)) = unless_too_fine(self.search.split(board.play(view, v)))? else {
                continue;
            };
            let (needed, key) = (target - Score::STAR - rest, self.search.key(core));
            self.search.table.prefetch(key);
            if self.search.lower_bound(core).value.reaches(needed) {
                return Ok(Some(v));
            }
            if self.search.known(key).mine.reaches(needed) && !core.vertices().is_empty() {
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
