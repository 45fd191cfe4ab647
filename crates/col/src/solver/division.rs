//! The search's first step in a position, as a formula whose parts other processes settle.

use std::io;
use std::time::Duration;

use wintable_base::checkpoint::Resumable;
use wintable_base::division::{Divisible, Formula, Profile};
use wintable_base::workers::{Context, Stopped, Workers};
use wintable_base::{Error, Result};

use super::asked::Asked;
use super::bits::Bits;
use super::board::Room;
use super::bound::Bound;
use super::fast::Fast;
use super::ordering::Outlook;
use super::score::{BEYOND, Number, ONE, Score};
use super::search::{Halt, Search, favourite};
use super::table::{COARSE_BITS, LOST_BITS, is_coarse};
use super::{Solver, WIDEST};
use crate::Position;

/// What the network's guess of the value, and the search's expectation, add to the log-odds of a win.
const LEAD_PER_LOGIT: f64 = 0.15;
const LIKELY_LOGIT: f64 = 2.0;
/// A step needs the value of each component but the largest, which can be a search without end.
const LONGEST_UNFOLDING: Duration = Duration::from_secs(60);

impl Solver {
    /// The fast engine on the graph of `position`. Its searches end when `context` does.
    pub fn divided<'a>(&'a self, position: &'a Position, context: &'a Context) -> Box<dyn Divisible + 'a> {
        match position.graph().vertex_count() {
            ..=64 => Box::new(Divided {
                solver: self,
                position,
                engine: Asked::<1>::as_numbered(position, self, context).fast,
            }),
            65..=128 => Box::new(Divided {
                solver: self,
                position,
                engine: Asked::<2>::as_numbered(position, self, context).fast,
            }),
            _ => Box::new(Divided {
                solver: self,
                position,
                engine: Asked::<WIDEST>::as_numbered(position, self, context).fast,
            }),
        }
    }
}

struct Divided<'a, const W: usize> {
    solver: &'a Solver,
    position: &'a Position<'a>,
    engine: Fast<'a, W>,
}

impl<const W: usize> Divided<'_, W> {
    fn step(
        &mut self,
        context: &Context,
        step: impl FnOnce(&mut Search<W>) -> Result<Formula, Halt>,
    ) -> Result<Formula> {
        step(&mut Search::new(self.engine.surveyed(context)?, context)).map_err(|halt| match halt {
            Halt::Stopped => Stopped.into(),
            _ => too_fine(),
        })
    }
}

fn too_fine() -> Error {
    Error::input(format!("a divided search holds no value finer than 2^-{COARSE_BITS}: use `col table`"))
}

/// A question is an offset and the two sets of a position that [`Search::split`] has left.
pub(super) fn read<const W: usize>(question: &[u64]) -> (Room<W>, Number) {
    let set = |side: usize| Bits::from_words(&question[1 + side * W..][..W]);
    (Room { mine: set(0), theirs: set(1) }, Number::from(question[0] as i32) << LOST_BITS)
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
        let (room, context) = (self.engine.start.seen_by(mover), self.engine.context);
        let wins = match self.engine.has_pairing(room, context)? {
            true => Formula::evident(false),
            false => self.step(context, |search| search.question(room, Score::ZERO, false))?,
        };
        Ok((vec![(mover.name(), wins)], mover.other().name()))
    }

    fn settle(&mut self, question: &[u64], likely: bool) -> Result<Option<bool>> {
        let (room, offset) = read::<W>(question);
        let question = |search: &mut Search<W>| search.wins_core(room, offset, likely);
        let quick = self.engine.ask_quickly(room, offset > 0, &question);
        match if quick == Ok(None) { self.engine.ask_at_length(&question) } else { quick } {
            Ok(answer) => answer.map(Some).ok_or_else(too_fine),
            Err(Stopped) => Ok(None),
        }
    }

    fn unfold(&mut self, question: &[u64], likely: bool) -> Result<Formula> {
        let (room, offset) = read::<W>(question);
        self.step(&Workers::new(1).context(Some(LONGEST_UNFOLDING)), |search| {
            search.unfold(room, offset, likely)
        })
    }

    fn learn(&mut self, facts: &[u64]) {
        // Nothing stops this context.
        let _ = self.engine.job().table.take_in(facts, &Context::alone());
    }

    fn give_facts(
        &mut self,
        least_work: u8,
        take: &mut dyn FnMut(&[u64]) -> io::Result<()>,
    ) -> io::Result<()> {
        self.engine.job().table.current().give_words(least_work.into(), take)
    }
}

/// Each of these follows the method of the search that it names, which gives the reasons.
impl<const W: usize> Search<'_, W> {
    /// [`Search::wins`]
    pub fn question(&mut self, room: Room<W>, offset: Score, likely: bool) -> Result<Formula, Halt> {
        let (core, rest) = self.split(room)?;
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
    fn core_question(&mut self, room: Room<W>, offset: Number, likely: bool) -> Result<Formula, Halt> {
        let (place, (view, lead)) = (self.place(room), favourite(room, offset, likely));
        Ok(if (self.lower_bound(view).value + lead).wins_second() {
            Formula::evident(likely)
        } else if let Some(holds) = self.table.get(place).outcome(offset) {
            Formula::Settled { holds, work: self.table.work(place).unwrap_or(0) }
        } else if !is_coarse(offset) {
            return Err(Halt::TooFine);
        } else {
            let words = [(offset >> LOST_BITS) as u64].into_iter().chain(room.mine.0).chain(room.theirs.0);
            let lead = (self.network.guess(self.board, room) + offset) as f64 / ONE as f64;
            let odds = (lead / LEAD_PER_LOGIT + if likely { LIKELY_LOGIT } else { -LIKELY_LOGIT }).exp();
            Formula::Open {
                question: words.collect(),
                likely,
                percent: (100.0 - 100.0 / (1.0 + odds)).round() as u8,
            }
        })
    }

    /// `Search::decide`
    pub fn unfold(&mut self, room: Room<W>, offset: Number, likely: bool) -> Result<Formula, Halt> {
        if let Some((rest, twig)) = self.likely_twig(room)? {
            return self.question(rest, twig.plus(offset), likely);
        }
        let (view, lead) = favourite(room, offset, likely);
        let bound = self.lower_bound(view);
        if (bound.value + lead).wins_second() {
            return Ok(Formula::evident(likely));
        }
        let by_moves = self.by_moves(room, offset, likely, bound)?;
        // A thin position may have no bound to judge a cut by, and the job that settles it has the necks.
        let cut = if self.is_thin(view) { None } else { self.promising_cut(view, lead, bound) };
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
        room: Room<W>,
        offset: Number,
        likely: bool,
        bound: Bound<W>,
    ) -> Result<Formula, Halt> {
        let other = room.flipped();
        let confined = !likely && bound.confines(offset);
        let moves = self.open_moves(room, offset, likely, bound);
        let mut parts = self.after_each(room, offset, moves, likely)?;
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
                let private = self.undominated(room, room.mine - room.theirs);
                Formula::NotAll(vec![
                    !pass_is_answered,
                    Formula::NotAll(self.after_each(room, offset, private, true)?),
                ])
            });
        }
        Ok(Formula::NotAll(parts))
    }

    /// Whether the other player wins after each move that [`Search::any_wins`] would try.
    fn after_each(
        &mut self,
        room: Room<W>,
        offset: Number,
        mut moves: Bits<W>,
        likely: bool,
    ) -> Result<Vec<Formula>, Halt> {
        if room.shared().len() >= self.settings.large_from {
            moves = self.one_of_each_orbit(room, moves)?;
        }
        let moves = self.ordered(room, moves, Outlook { likely, shortfall: BEYOND }).into_iter().enumerate();
        moves
            .map(|(index, v)| {
                let after = self.board.play(room, v.into()).flipped();
                self.question(after, Score::number(-offset), !(likely && index == 0))
            })
            .collect()
    }
}
