//! A search divided into questions that other processes settle. docs/rounds.md tells how they are used.
//!
//! Questions and facts are stored in the user's vertex numbers, in sets as wide as the user's graph
//! needs. So they do not depend on how the solver renumbers it, and are translated on the way in and out.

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
use crate::solver::bits::{Bits, WIDEST, words_for};
use crate::solver::board::View;
use crate::solver::memory::table::COARSE_BITS;
use crate::solver::prepare::numbering::Numbering;
use crate::solver::score::Score;
use crate::solver::search::graph::{GraphSearch, Scope};
use crate::solver::search::parts::{Part, Parts, at_any_width};
use crate::solver::search::solver::Solver;
use crate::solver::search::verdict::Question;
use crate::solver::search::{Halt, Search};

/// The words of a question and of a fact that come before its two sets.
const QUESTION_HEAD: usize = 1;
const FACT_HEAD: usize = 2;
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

/// The stored sets in `words` in the numbers of a part, if they lie within that part.
fn import<const W: usize>(words: &[u64], numbering: &Numbering) -> Option<View<W>> {
    let stored = View::<WIDEST>::from_words(words);
    let (view, size) = (numbering.to_part(stored), stored.vertices().len());
    (size > 0 && view.vertices().len() == size).then_some(view)
}

/// A question or a fact of a part as it is stored: the same `head` words, and its sets in `width` words each.
fn export(words: &[u64], head: usize, numbering: &Numbering, width: usize) -> impl Iterator<Item = u64> {
    let (head, sets) = words.split_at(head);
    let stored = move |set| {
        let set: Bits<WIDEST> = numbering.to_whole(Bits::<WIDEST>::from_words(set));
        set.0.into_iter().take(width)
    };
    head.iter().copied().chain(sets.chunks(sets.len() / 2).flat_map(stored))
}

fn export_formula(formula: &mut Formula, numbering: &Numbering, width: usize) {
    match formula {
        Formula::Settled { .. } => {}
        Formula::Open { question, .. } => {
            *question = export(question, QUESTION_HEAD, numbering, width).collect();
        }
        Formula::NotAll(parts) => parts.iter_mut().for_each(|part| export_formula(part, numbering, width)),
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
        let sets = &question[QUESTION_HEAD..];
        let part = self.parts.0.iter_mut().find(|part| import::<WIDEST>(sets, &part.numbering).is_some());
        let part = part.ok_or_else(|| Error::input("the plan has a question about another position"))?;
        Ok((part, View::from_words(sets)))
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
        export_formula(&mut formula, &part.numbering, self.width);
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
            question_words: QUESTION_HEAD + 2 * self.width,
            fact_words: FACT_HEAD + 2 * self.width,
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
        export_formula(&mut formula, &part.numbering, width);
        Ok(formula)
    }

    fn learn(&mut self, facts: &[u64]) {
        fn learn<const W: usize>(
            graph: &mut GraphSearch<W>,
            numbering: &Numbering,
            facts: &[u64],
            size: usize,
        ) {
            let mut entries = Vec::new();
            for (head, sets) in facts.chunks_exact(size).map(|fact| fact.split_at(FACT_HEAD)) {
                if let Some(view) = import::<W>(sets, numbering) {
                    entries.extend(head.iter().copied().chain(view.words()));
                }
            }
            // Nothing stops this context.
            let _ = graph.workspace().table.add_entries(&entries, &Context::alone());
        }
        let size = self.profile().fact_words;
        for part in &mut self.parts.0 {
            at_any_width!(part, |graph| learn(graph, &part.numbering, facts, size));
        }
    }

    fn give_facts(
        &mut self,
        least_work: u8,
        take: &mut dyn FnMut(&[u64]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut fact = Vec::new();
        for part in &mut self.parts.0 {
            let take = &mut |entry: &[u64]| {
                fact.clear();
                fact.extend(export(entry, FACT_HEAD, &part.numbering, self.width));
                take(&fact)
            };
            at_any_width!(part, |graph| graph
                .workspace()
                .table
                .current()
                .give_words(least_work.into(), take))?;
        }
        Ok(())
    }
}
