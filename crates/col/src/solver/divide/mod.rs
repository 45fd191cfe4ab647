//! A search divided into questions that other processes settle. docs/rounds.md tells how they are used.
//!
//! Questions and facts are stored in the user's vertex numbers, in sets as wide as the user's graph
//! needs. So they do not depend on how the solver renumbers it, and are translated on the way in and out.

mod facts;
pub mod formula;

use std::borrow::Cow;
use std::io;
use std::time::Duration;

use wintable_base::checkpoint::Resumable;
use wintable_base::division::{Divisible, Formula, Profile};
use wintable_base::workers::{Context, Stopped, Workers};
use wintable_base::{Error, Player, Result};

use self::formula::{offset_of, unfold};
use crate::Position;
use crate::solver::bits::{WIDEST, words_for};
use crate::solver::board::View;
use crate::solver::memory::table::COARSE_BITS;
use crate::solver::prepare::numbering::Numbering;
use crate::solver::score::Score;
use crate::solver::search::graph::{GraphSearch, Scope};
use crate::solver::search::parts::{Part, Parts, at_any_width};
use crate::solver::search::solver::Solver;
use crate::solver::search::verdict::Question;
use crate::solver::search::{Halt, Search};

/// A step needs the value of each component but the largest, which can be a search without end.
const LONGEST_UNFOLDING: Duration = Duration::from_secs(60);

impl Solver {
    /// The fast engine on `position` and all that can follow it. Its searches end when `context` does.
    pub fn divided<'a>(&'a self, position: &'a Position, context: &'a Context) -> Box<dyn Divisible + 'a> {
        let (graph, start) = (position.graph(), View::of(position));
        Box::new(Divided {
            whole: GraphSearch::new(Cow::Borrowed(graph), start, Scope::Whole, self, context),
            parts: Parts::new(graph, start, self, context),
            mover: position.to_move(),
            width: words_for(graph.vertex_count()),
        })
    }
}

struct Divided<'a> {
    /// Only for the pairing, which may swap two parts.
    whole: GraphSearch<'a, WIDEST>,
    parts: Parts<'a>,
    mover: Player,
    /// The words of a stored set.
    width: usize,
}

fn too_fine() -> Error {
    Error::input(format!("a divided search holds no value finer than 2^-{COARSE_BITS}: use `col table`"))
}

/// Rewrites the questions of a formula from the numbers of a part to the user's, in sets of `width` words.
fn export(formula: &mut Formula, numbering: &Numbering, width: usize) {
    match formula {
        Formula::Settled { .. } => {}
        Formula::Open { question, .. } => {
            let View { mine, theirs } = View::<WIDEST>::from_words(&question[1..]);
            let stored = |set| numbering.to_whole::<WIDEST, WIDEST>(set).0.into_iter().take(width);
            *question = [question[0]].into_iter().chain(stored(mine)).chain(stored(theirs)).collect();
        }
        Formula::NotAll(parts) => parts.iter_mut().for_each(|part| export(part, numbering, width)),
    }
}

/// Runs `step` on one thread, until `context` ends.
fn formula_of<const W: usize>(
    graph: &mut GraphSearch<W>,
    context: &Context,
    step: impl FnOnce(&mut Search<W>) -> Result<Formula, Halt>,
) -> Result<Formula> {
    graph.survey(context)?;
    step(&mut Search::new(graph.workspace(), context)).map_err(|halt| match halt {
        Halt::Stopped => Stopped.into(),
        _ => too_fine(),
    })
}

fn settle<const W: usize>(graph: &mut GraphSearch<W>, question: Question<W>) -> Result<Option<bool>> {
    let task = |search: &mut Search<W>| search.look_up(question);
    let quick = graph.try_quickly(question.view, question.offset > 0, &task);
    match if quick == Ok(None) { graph.search_at_length(&task) } else { quick } {
        Ok(answer) => answer.map(Some).ok_or_else(too_fine),
        Err(Stopped) => Ok(None),
    }
}

impl<'a> Divided<'a> {
    /// The part that a stored question is about, and the question's position.
    fn part_of(&mut self, question: &[u64]) -> Result<(&mut Part<'a>, View<WIDEST>)> {
        let view = View::from_words(&question[1..]);
        let size_within = |part: &Part| part.numbering.to_part::<WIDEST, WIDEST>(view).vertices().len();
        let part = self.parts.0.iter_mut().find(|part| size_within(part) == view.vertices().len());
        Ok((part.ok_or_else(|| Error::input("the plan has a question about another position"))?, view))
    }

    /// Whether the player to move wins.
    fn first_formula(&mut self) -> Result<Formula> {
        let view = self.whole.start.seen_by(self.mover);
        if self.whole.has_pairing(view)? {
            return Ok(Formula::evident(false));
        }
        let (largest, rest) = self.parts.largest_and_rest(view)?;
        let rest = Score::of(&rest).ok_or_else(too_fine)?;
        let Some(part) = largest else { return Ok(Formula::evident(rest.wins_first())) };
        let mut formula = at_any_width!(part, |graph| {
            let view = part.numbering.to_part(view);
            match graph.has_pairing(view)? {
                true => Formula::evident(rest.wins_first()),
                false => formula_of(graph, self.whole.context, |search| search.step(view, rest, false))?,
            }
        });
        export(&mut formula, &part.numbering, self.width);
        Ok(formula)
    }
}

impl Divisible for Divided<'_> {
    fn version(&self) -> &'static str {
        self.whole.solver.version()
    }

    fn profile(&self) -> Profile {
        Profile {
            first_percent: 70,
            nodes_per_second: 700_000 / (self.width * self.width) as u32,
            question_words: 1 + 2 * self.width,
            fact_words: facts::HEAD + 2 * self.width,
        }
    }

    fn winners(&mut self) -> Result<(Vec<(&'static str, Formula)>, &'static str)> {
        Ok((vec![(self.mover.name(), self.first_formula()?)], self.mover.other().name()))
    }

    fn settle(&mut self, question: &[u64], likely: bool) -> Result<Option<bool>> {
        let ((part, view), offset) = (self.part_of(question)?, offset_of(question));
        at_any_width!(part, |graph| settle(
            graph,
            Question { view: part.numbering.to_part(view), offset, likely }
        ))
    }

    fn unfold(&mut self, question: &[u64], likely: bool) -> Result<Formula> {
        let (width, (part, view), offset) = (self.width, self.part_of(question)?, offset_of(question));
        let mut formula = at_any_width!(part, |graph| {
            let question = Question { view: part.numbering.to_part(view), offset, likely };
            formula_of(graph, &Workers::new(1).context(Some(LONGEST_UNFOLDING)), |search| {
                unfold(search, question)
            })?
        });
        export(&mut formula, &part.numbering, width);
        Ok(formula)
    }

    fn learn(&mut self, facts: &[u64]) {
        let size = self.profile().fact_words;
        for part in &mut self.parts.0 {
            at_any_width!(part, |graph| facts::learn(graph, &part.numbering, facts, size));
        }
    }

    fn give_facts(
        &mut self,
        least_work: u8,
        take: &mut dyn FnMut(&[u64]) -> io::Result<()>,
    ) -> io::Result<()> {
        let give = match self.width {
            1 => facts::give::<1>,
            2 => facts::give::<2>,
            _ => facts::give::<WIDEST>,
        };
        self.parts.0.iter_mut().try_for_each(|part| give(part, least_work, take))
    }
}
