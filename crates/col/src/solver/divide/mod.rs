//! The search's first step in a position, as a formula whose parts other processes settle.

use std::io;

use wintable_base::checkpoint::Resumable;
use wintable_base::division::{Divisible, Formula, Profile};
use wintable_base::workers::{Context, Stopped};
use wintable_base::{Error, Result};

use crate::Position;
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::memory::table::{COARSE_BITS, LOST_BITS, is_coarse};
use crate::solver::rules::bound::Bound;
use crate::solver::score::{BEYOND, Number, ONE, Score};
use crate::solver::search::graph::GraphSearch;
use crate::solver::search::ordering::Outlook;
use crate::solver::search::position::PositionSearch;
use crate::solver::search::{Halt, Search, favourite};
use crate::solver::{Solver, WIDEST};

/// What the network's guess of the value, and the search's expectation, add to the log-odds of a win.
const LEAD_PER_LOGIT: f64 = 0.15;
const LIKELY_LOGIT: f64 = 2.0;

impl Solver {
    /// The fast engine on the graph of `position`. Its searches end when `context` does.
    pub fn divided<'a>(&'a self, position: &'a Position, context: &'a Context) -> Box<dyn Divisible + 'a> {
        match position.graph().vertex_count() {
            ..=64 => Box::new(Divided {
                solver: self,
                position,
                engine: PositionSearch::<1>::as_numbered(position, self, context).fast,
            }),
            65..=128 => Box::new(Divided {
                solver: self,
                position,
                engine: PositionSearch::<2>::as_numbered(position, self, context).fast,
            }),
            _ => Box::new(Divided {
                solver: self,
                position,
                engine: PositionSearch::<WIDEST>::as_numbered(position, self, context).fast,
            }),
        }
    }
}

struct Divided<'a, const W: usize> {
    solver: &'a Solver,
    position: &'a Position<'a>,
    engine: GraphSearch<'a, W>,
}

impl<const W: usize> Divided<'_, W> {
    fn step(&mut self, step: impl FnOnce(&mut Search<W>) -> Result<Formula, Halt>) -> Result<Formula> {
        let context = Context::alone();
        step(&mut Search::new(self.engine.surveyed(&context)?, &context)).map_err(|_| too_fine())
    }
}

fn too_fine() -> Error {
    Error::input(format!("a divided search holds no value finer than 2^-{COARSE_BITS}: use `col table`"))
}

/// A question is an offset and the two sets of a position that [`Search::split`] has left.
pub fn read<const W: usize>(question: &[u64]) -> (View<W>, Number) {
    let set = |side: usize| Bits::from_words(&question[1 + side * W..][..W]);
    (View { mine: set(0), theirs: set(1) }, Number::from(question[0] as i32) << LOST_BITS)
}

impl<const W: usize> Divisible for Divided<'_, W> {
    fn version(&self) -> &'static str {
        self.solver.version()
    }

    fn profile(&self) -> Profile {
        Profile {
            first_percent: 70,
            nodes_per_second: 700_000 / (W * W) as u32,
            question_words: 1 + 2 * W,
            fact_words: 2 + 2 * W,
        }
    }

    fn winners(&mut self) -> Result<(Vec<(&'static str, Formula)>, &'static str)> {
        let mover = self.position.to_move();
        let view = self.engine.start.seen_by(mover);
        let wins = match self.engine.has_pairing(view, &Context::alone())? {
            true => Formula::evident(false),
            false => self.step(|search| search.question(view, Score::ZERO, false))?,
        };
        Ok((vec![(mover.name(), wins)], mover.other().name()))
    }

    fn settle(&mut self, question: &[u64], likely: bool) -> Result<Option<bool>> {
        let (view, offset) = read::<W>(question);
        let question = |search: &mut Search<W>| search.wins_core(view, offset, likely);
        let quick = self.engine.ask_quickly(view, offset > 0, &question);
        match if quick == Ok(None) { self.engine.ask_at_length(&question) } else { quick } {
            Ok(answer) => answer.map(Some).ok_or_else(too_fine),
            Err(Stopped) => Ok(None),
        }
    }

    fn unfold(&mut self, question: &[u64], likely: bool) -> Result<Formula> {
        let (view, offset) = read::<W>(question);
        self.step(|search| search.unfold(view, offset, likely))
    }

    fn learn(&mut self, facts: &[u64]) {
        // Nothing stops this context.
        let _ = self.engine.workspace().table.add_entries(facts, &Context::alone());
    }

    fn give_facts(
        &mut self,
        least_work: u8,
        take: &mut dyn FnMut(&[u64]) -> io::Result<()>,
    ) -> io::Result<()> {
        self.engine.workspace().table.current().give_words(least_work.into(), take)
    }
}

/// Each of these follows the method of the search that it names, which gives the reasons.
impl<const W: usize> Search<'_, W> {
    /// [`Search::wins`]
    pub fn question(&mut self, view: View<W>, offset: Score, likely: bool) -> Result<Formula, Halt> {
        let (core, rest) = self.split(view)?;
        let offset = offset + rest;
        Ok(if core.vertices().is_empty() {
            Formula::evident(offset.wins_first())
        } else if offset.star {
            !self.core_question(core.flipped(), -offset.number, !likely)?
        } else {
            self.core_question(core, offset.number, likely)?
        })
    }

    /// [`Search::wins_core`]
    fn core_question(&mut self, view: View<W>, offset: Number, likely: bool) -> Result<Formula, Halt> {
        let (key, (favoured, lead)) = (self.key(view), favourite(view, offset, likely));
        Ok(if (self.lower_bound(favoured).value + lead).wins_second() {
            Formula::evident(likely)
        } else if let Some(holds) = self.table.get(key).outcome(offset) {
            Formula::Settled { holds, work: self.table.work(key).unwrap_or(0) }
        } else if !is_coarse(offset) {
            return Err(Halt::TooFine);
        } else {
            let words = [(offset >> LOST_BITS) as u64].into_iter().chain(view.mine.0).chain(view.theirs.0);
            let lead = (self.network.guess(self.board, view) + offset) as f64 / ONE as f64;
            let odds = (lead / LEAD_PER_LOGIT + if likely { LIKELY_LOGIT } else { -LIKELY_LOGIT }).exp();
            Formula::Open {
                question: words.collect(),
                likely,
                percent: (100.0 - 100.0 / (1.0 + odds)).round() as u8,
            }
        })
    }

    /// `Search::decide`
    pub fn unfold(&mut self, view: View<W>, offset: Number, likely: bool) -> Result<Formula, Halt> {
        if let Some((rest, twig)) = self.twig_to_break(view)? {
            return self.question(rest, twig.plus(offset), likely);
        }
        let (favoured, lead) = favourite(view, offset, likely);
        let bound = self.lower_bound(favoured);
        if (bound.value + lead).wins_second() {
            return Ok(Formula::evident(likely));
        }
        let by_moves = self.by_moves(view, offset, likely, bound)?;
        // A thin position may have no bound to judge a cut by, and the job that settles it has the necks.
        let cut = if self.is_thin(favoured) { None } else { self.promising_cut(favoured, lead, bound) };
        let Some([smaller, larger]) = cut else { return Ok(by_moves) };
        let lead = lead + self.value(smaller)?;
        let cut_fails = self.question(larger.flipped(), -lead, false)?;
        Ok(match likely {
            true => Formula::NotAll(vec![cut_fails, !by_moves]),
            false => !Formula::NotAll(vec![cut_fails, by_moves]),
        })
    }

    /// `Search::try_moves`, and `Search::wins_by_spending`
    fn by_moves(
        &mut self,
        view: View<W>,
        offset: Number,
        likely: bool,
        bound: Bound<W>,
    ) -> Result<Formula, Halt> {
        let other = view.flipped();
        let confined = !likely && bound.confines(offset);
        let moves = self.open_moves(view, offset, likely, bound);
        let mut parts = self.after_each(view, offset, moves, likely)?;
        if offset % ONE != 0 {
            parts.push(self.core_question(other, -(offset & (offset - 1)), true)?);
        } else if !confined {
            let mut replies = Vec::new();
            for moves in [other.shared(), other.mine - other.theirs] {
                replies.extend(self.after_each(other, ONE - offset, self.undominated(other, moves), true)?);
            }
            let pass_is_answered = Formula::NotAll(replies);
            parts.push(if offset > 0 {
                pass_is_answered
            } else {
                let private = self.undominated(view, view.mine - view.theirs);
                Formula::NotAll(vec![
                    !pass_is_answered,
                    Formula::NotAll(self.after_each(view, offset, private, true)?),
                ])
            });
        }
        Ok(Formula::NotAll(parts))
    }

    /// Whether the other player wins after each move that [`Search::any_wins`] would try.
    fn after_each(
        &mut self,
        view: View<W>,
        offset: Number,
        mut moves: Bits<W>,
        likely: bool,
    ) -> Result<Vec<Formula>, Halt> {
        if view.shared().len() >= self.settings.large_from {
            moves = self.one_of_each_orbit(view, moves)?;
        }
        let moves = self.ordered(view, moves, Outlook { likely, shortfall: BEYOND }).into_iter().enumerate();
        moves
            .map(|(index, v)| {
                let after = self.board.play(view, v.into()).flipped();
                self.question(after, Score::number(-offset), !(likely && index == 0))
            })
            .collect()
    }
}
