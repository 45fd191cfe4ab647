//! One step of the search, in numbered stages: do I win a position plus a number, if I move first?
//!
//! The step is written once, for any [`Verdict`]. With `bool` it is the search itself, which settles
//! each smaller question as it comes up. `divide` runs it with formulas, which leave those questions
//! open. The prover asks it which way to go.
//!
//! Several stages rest on one fact of Col (Conway and Guy): a move never gains more than a star. For if
//! I give up my vertices around `v`, and the other player's edges at `v` are dropped, what is left is
//! the position after my move at `v`, plus `v` alone. So `G >= G' + *` after a shared move, and
//! `G >= G' + 1` after a private one.

use wintable_base::{rule, stage, with_cpu};

use super::ordering::Outlook;
use super::verdict::{Question, Verdict};
use super::{Halt, Search};
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::rules::bound::Bound;
use crate::solver::rules::mending::Pieces;
use crate::solver::rules::twig::Twig;
use crate::solver::rules::{BOUND, CONFINEMENT, CUTS, MENDING, NODE, ORBITS, PASS, TABLE, fired, simplify};
use crate::solver::score::{BEYOND, Number, ONE, Score};

impl<const W: usize> Search<'_, W> {
    /// Whether I win `view + offset`, moving first. `likely` is a guess of that, which only steers effort.
    pub fn step<V: Verdict>(&mut self, view: View<W>, offset: Score, likely: bool) -> Result<V, Halt> {
        stage!(NODE, {
            self.tick()?;

            // Stage 1. Reduce the position, and replace each component but the largest by its value.
            let (core, rest) = self.split(view)?;
            let offset = offset + rest;
            if core.vertices().is_empty() {
                return Ok(V::evident(offset.wins_first()));
            }

            // Stage 2. If the offset has a star, take it. No other move gains more.
            let question = Question { view: core, offset: offset.number, likely };
            if offset.star { Ok(!self.look_up::<V>(question.opposite())?) } else { self.look_up(question) }
        })
    }

    /// The step from stage 3 on: the answers that need no search.
    pub fn look_up<V: Verdict>(&mut self, question: Question<W>) -> Result<V, Halt> {
        let Question { view, offset, likely } = question;
        debug_assert_eq!(self.board.components(view).count(), 1, "a question is about one component");
        with_cpu!(self.settings.cpu.scalar(), || {
            // The table is fetched from memory while the bound is worked out.
            let key = self.key(view);
            self.table.prefetch(key);
            self.trail.prefetch(&self.table);

            // Stage 3. A lower bound may show that the likely winner does win. Most questions end here.
            let (favoured, target) = question.expectation();
            let bound = self.lower_bound(favoured);
            if fired(&BOUND, bound.value.reaches(target)) {
                return Ok(V::evident(likely));
            }

            // Stage 4. The table may have the answer.
            match rule!(TABLE, self.known(key).outcome(offset)) {
                Some(wins) => Ok(V::from_table(self, key, wins)),
                None => V::undecided(self, question, key, bound),
            }
        })
    }

    /// The step from stage 5 on, which leads to smaller questions. `bound` is that of stage 3, and
    /// must be the last one that was worked out.
    #[inline(always)]
    pub fn expand<V: Verdict>(&mut self, question: Question<W>, bound: Bound<W>) -> Result<V, Halt> {
        let (Question { view, offset, likely }, (favoured, target)) = (question, question.expectation());

        // Stage 5. Leave out the moves that need no search. This comes first because it uses the
        // bound's cliques, which any search overwrites.
        let is_confined = !likely && rule!(CONFINEMENT, bound.confines(offset));
        let moves = self.moves_to_search(question, bound, is_confined);
        let outlook = Outlook { likely, shortfall: (target - bound.value).number };
        let by_moves = |search: &mut Self| search.try_moves::<V>(view, offset, moves, is_confined, outlook);

        // Stage 6. Break off a twig, and ask about the rest.
        if let Some(Twig { rest, value, .. }) = self.twig_to_break(view)? {
            return self.step(rest, value.plus(offset), likely);
        }

        // Stage 7. In a thin position, the cuts at its necks take turns with the moves.
        if self.is_thin(favoured) {
            return V::of_thin(self, question, &by_moves);
        }

        // Stage 8. In any other, one cut may show that the likely winner does win.
        let Some(([_, larger], value)) = self.cut_to_try(favoured, target, bound)? else {
            return by_moves(self);
        };
        let cut_fails: V = self.step(larger.flipped(), target - value, false)?;
        fired(&CUTS, cut_fails.is_certainly(false));
        let is_as_expected = cut_fails.not_both(|| Ok(by_moves(self)?.negated_if(likely)))?;
        Ok(is_as_expected.negated_if(!likely))
    }

    /// Stage 5: my shared moves, without those that another dominates or that their `bound` refutes.
    fn moves_to_search(&self, question: Question<W>, bound: Bound<W>, is_confined: bool) -> Bits<W> {
        let Question { view, offset, likely } = question;
        with_cpu!(self.settings.cpu.scalar(), || {
            let mut moves = self.undominated(view, view.shared());
            if is_confined {
                moves &= bound.used;
            }
            if !likely && self.settings.mending && bound.value.number > -BEYOND {
                let pieces = Pieces::new(self.board, view.flipped(), bound, &self.cliques);
                let target = Score::starred(offset);
                for v in moves {
                    if rule!(MENDING, pieces.after(v, target).reaches(target)) {
                        moves -= Bits::one(v);
                    }
                }
            }
            moves
        })
    }

    /// The step from stage 9 on: whether some move of mine wins. The cheapest kinds of move come first.
    fn try_moves<V: Verdict>(
        &mut self,
        view: View<W>,
        offset: Number,
        shared_moves: Bits<W>,
        is_confined: bool,
        outlook: Outlook,
    ) -> Result<V, Halt> {
        // Stage 9. My moves on shared vertices.
        let by_shared: V = self.any_wins(view, offset, shared_moves, outlook)?;
        let other = view.flipped();

        // Stage 10. My move in a fraction, which takes off its lowest bit. A private move costs more.
        if offset % ONE != 0 {
            let after = Question { view: other, offset: -(offset & (offset - 1)), likely: true };
            return by_shared.or(|| Ok(!self.look_up::<V>(after)?));
        }
        if is_confined {
            return Ok(by_shared);
        }
        by_shared.or(|| {
            // Stage 11. Each move that is left costs me at least 1. So if they win after I pay 1 and
            // pass, they win after all of them.
            let outlook = Outlook { likely: true, shortfall: outlook.shortfall - ONE };
            let mut reply =
                |moves| self.any_wins(other, ONE - offset, self.undominated(other, moves), outlook);
            let pass_loses: V = match offset > 0 || PASS.is_on() {
                true => stage!(PASS, V::or(reply(other.shared())?, || reply(other.private()))?),
                false => V::evident(false),
            };
            fired(&PASS, pass_loses.is_certainly(true));
            if offset > 0 {
                // That very pass is my move in a positive integer, where they have no move.
                return Ok(!pass_loses);
            }

            // Stage 12. My moves on private vertices.
            (!pass_loses).and(|| self.any_wins(view, offset, self.undominated(view, view.private()), outlook))
        })
    }

    /// Whether one of `moves`, which are all shared or all private, wins `view + offset`.
    fn any_wins<V: Verdict>(
        &mut self,
        view: View<W>,
        offset: Number,
        mut moves: Bits<W>,
        outlook: Outlook,
    ) -> Result<V, Halt> {
        debug_assert!(moves.within(view.shared()) || moves.within(view.private()));
        with_cpu!(self.settings.cpu.scalar(), || {
            if self.symmetric && view.shared().len() >= self.settings.large_from {
                moves = simplify!(ORBITS, moves, self.one_of_each_orbit(view, moves)?);
            }
            V::any_wins(self, view, offset, moves, outlook)
        })
    }
}
