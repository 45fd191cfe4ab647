//! What is known of a divided search: the formulas of the questions that proved too hard for one job.

use std::io;

use rustc_hash::FxHashMap;
use wintable_base::checkpoint::{WordReader, WordWriter};
use wintable_base::division::{Formula, Question};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tree {
    /// As [`wintable_base::division::Divisible::winners`] gives them.
    pub roots: Vec<Formula>,
    /// A question that is not here is yet to be searched.
    pub unfolded: FxHashMap<Question, Formula>,
}

impl Tree {
    /// Records a job's finding. An answer replaces a formula, but a second formula does not: the work on the
    /// first one's parts would be lost.
    pub fn add(&mut self, question: Question, formula: Formula) {
        if matches!(formula, Formula::Settled { .. }) || !self.unfolded.contains_key(&question) {
            self.unfolded.insert(question, formula);
        }
    }

    /// Works every answer into the formulas above it, and drops all that no root depends on any more.
    pub fn simplify(&mut self) {
        let mut pass = Simplifier { old: std::mem::take(&mut self.unfolded), new: FxHashMap::default() };
        self.roots.iter_mut().for_each(|root| pass.simplify(root));
        let mut wanted: Vec<_> = self.roots.iter().flat_map(open_questions).cloned().collect();
        while let Some(question) = wanted.pop() {
            if let Some(formula) = pass.new.remove(&question) {
                wanted.extend(open_questions(&formula).into_iter().cloned());
                self.unfolded.insert(question, formula);
            }
        }
    }

    /// The index of the first root that holds, or the number of roots if none does; `None` while that is open.
    pub fn verdict(&self) -> Option<usize> {
        let is = |index: usize, wanted| matches!(self.roots[index], Formula::Settled { holds, .. } if holds == wanted);
        let last = self.roots.len();
        (0..=last).find(|&index| (index == 0 || is(index - 1, false)) && (index == last || is(index, true)))
    }

    pub fn write(&self, words: &mut WordWriter) -> io::Result<()> {
        words.put([self.roots.len() as u64])?;
        self.roots.iter().try_for_each(|root| root.write(words))?;
        write_findings(words, self.unfolded.iter())
    }

    pub fn read(words: &mut WordReader, question_words: usize) -> io::Result<Self> {
        let roots =
            (0..words.word()?).map(|_| Formula::read(words, question_words)).collect::<io::Result<_>>()?;
        Ok(Self { roots, unfolded: read_findings(words, question_words)?.into_iter().collect() })
    }
}

pub(super) fn write_findings<'a>(
    words: &mut WordWriter,
    mut findings: impl ExactSizeIterator<Item = (&'a Question, &'a Formula)>,
) -> io::Result<()> {
    words.put([findings.len() as u64])?;
    findings.try_for_each(|(question, formula)| {
        words.put(question.iter().copied()).and_then(|()| formula.write(words))
    })
}

pub(super) fn read_findings(
    words: &mut WordReader,
    question_words: usize,
) -> io::Result<Vec<(Question, Formula)>> {
    let count = words.word()?;
    (0..count)
        .map(|_| Ok((words.words(question_words)?.into(), Formula::read(words, question_words)?)))
        .collect()
}

fn open_questions(formula: &Formula) -> Vec<&Question> {
    match formula {
        Formula::Settled { .. } => Vec::new(),
        Formula::Open { question, .. } => vec![question],
        Formula::NotAll(parts) => parts.iter().flat_map(open_questions).collect(),
    }
}

/// Each question moves from `old` to `new` when it is first met.
struct Simplifier {
    old: FxHashMap<Question, Formula>,
    new: FxHashMap<Question, Formula>,
}

impl Simplifier {
    fn simplify(&mut self, formula: &mut Formula) {
        match formula {
            Formula::Settled { .. } => {}
            Formula::Open { question, .. } => {
                if let Some((question, mut inner)) = self.old.remove_entry(question) {
                    self.simplify(&mut inner);
                    self.new.insert(question, inner);
                }
                if let Some(&Formula::Settled { holds, work }) = self.new.get(question) {
                    *formula = Formula::Settled { holds, work: work.max(1) };
                }
            }
            Formula::NotAll(parts) => {
                parts.iter_mut().for_each(|part| self.simplify(part));
                // A part that took a search stays, since each one makes it likelier that all hold.
                parts.retain(|part| *part != Formula::evident(true));
                let settled = parts.iter().filter_map(|part| match *part {
                    Formula::Settled { holds, work } => Some((holds, work)),
                    _ => None,
                });
                let (count, work) = (settled.clone().count(), settled.clone().map(|(_, work)| work).max());
                let one_fails = settled.clone().any(|(holds, _)| !holds);
                if one_fails || count == parts.len() {
                    *formula = Formula::Settled {
                        holds: one_fails,
                        work: work.map_or(0, |work| work.saturating_add(u8::from(work > 0 && count > 1))),
                    };
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use wintable_base::Random;

    use super::super::schedule::assign;
    use super::*;

    const QUESTIONS: usize = 60;

    fn open(number: usize) -> Formula {
        Formula::Open {
            question: [number as u64].into(),
            likely: number.is_multiple_of(2),
            percent: (number * 37 % 101) as u8,
        }
    }

    /// A formula over the questions below `number`, so that many share a part.
    fn draw(number: usize, depth: usize, random: &mut Random) -> Formula {
        match random.below(8) {
            _ if number == 0 => Formula::evident(random.chance(0.5)),
            0 if depth < 2 => Formula::evident(random.chance(0.8)),
            2.. if depth < 2 => open(number - 1 - random.below(number.min(8))),
            _ if depth == 0 => open(number - 1),
            _ => Formula::NotAll((0..1 + random.below(3)).map(|_| draw(number, depth - 1, random)).collect()),
        }
    }

    fn holds(formula: &Formula, answers: &[bool]) -> bool {
        match formula {
            Formula::Settled { holds, .. } => *holds,
            Formula::Open { question, .. } => answers[question[0] as usize],
            Formula::NotAll(parts) => !parts.iter().all(|part| holds(part, answers)),
        }
    }

    #[test]
    fn rounds_in_which_jobs_answer_unfold_or_fail_reach_the_true_verdict() {
        let (mut random, mut verdicts) = (Random::new("rounds"), [0; 3]);
        for _ in 0..300 {
            let (formulas, mut answers): (Vec<_>, _) =
                ((0..QUESTIONS).map(|number| draw(number, 2, &mut random)).collect(), Vec::new());
            formulas.iter().for_each(|formula| answers.push(holds(formula, &answers)));
            let either = Formula::NotAll(vec![!open(QUESTIONS - 1), !open(QUESTIONS - 2)]);
            let mut tree = Tree { roots: vec![open(QUESTIONS - 1), either], ..Tree::default() };
            let expected = tree.roots.iter().position(|root| holds(root, &answers)).unwrap_or(2);
            while tree.verdict().is_none() {
                let assignments = assign(&tree, 3, 100.0, 70);
                assert!((1..=3).contains(&assignments.len()));
                for task in assignments.concat() {
                    let number = task.question[0] as usize;
                    match random.below(8) {
                        0 => tree.add(task.question, Formula::Settled { holds: answers[number], work: 5 }),
                        1 => {}
                        _ => tree.add(task.question, formulas[number].clone()),
                    }
                }
                tree.simplify();
            }
            assert_eq!(tree.verdict(), Some(expected));
            verdicts[expected] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
    }

    #[test]
    fn what_no_root_depends_on_is_dropped() {
        let mut tree = Tree { roots: vec![Formula::NotAll(vec![open(1), open(2)])], ..Tree::default() };
        tree.add([1].into(), Formula::NotAll(vec![open(3), open(4)]));
        tree.add([3].into(), !open(5));
        tree.add([4].into(), Formula::evident(false));
        tree.simplify();
        let rest = Formula::NotAll(vec![Formula::Settled { holds: true, work: 1 }, open(2)]);
        assert_eq!(tree, Tree { roots: vec![rest], ..Tree::default() });
    }
}
