//! The formulas of a divided search, against values from the definition.

use wintable_base::Random;
use wintable_base::division::{Divisible, Formula};
use wintable_base::workers::Context;

use super::oracle::{Oracle, at_least, check_rule, random_graph};
use super::{eager, solver};
use crate::samples::random_setup;
use crate::solver::board::View;
use crate::solver::divide::formula::{offset_of, unfold};
use crate::solver::memory::table::Entry;
use crate::solver::score::{Floor, HALF, ONE, Score};
use crate::solver::search::Search;
use crate::solver::search::verdict::Question;
use crate::solver::settings::Settings;

/// The formula's answer by the oracle. Each question in it must have the answer of its own formula.
fn holds(formula: &Formula, search: &mut Search<1>, oracle: &mut Oracle, depth: usize) -> bool {
    match formula {
        Formula::Settled { holds, .. } => *holds,
        Formula::NotAll(parts) => parts.iter().filter(|part| !holds(part, search, oracle, depth)).count() > 0,
        Formula::Open { question, likely, .. } => {
            let (view, offset) = (View::from_words(&question[1..]), offset_of(question));
            let wins = oracle.value(view).plus(offset).wins_first();
            if depth > 0 {
                let inner = unfold(search, Question { view, offset, likely: *likely }).unwrap();
                assert_eq!(
                    holds(&inner, search, oracle, depth - 1),
                    wins,
                    "{:?} {view:?} {offset}",
                    oracle.graph
                );
            }
            wins
        }
    }
}

#[test]
fn a_question_has_the_answer_of_its_formula() {
    for solver in [solver(eager()), solver(Settings::fastest())] {
        check_rule(8, |oracle, view| {
            let (value, mut is_open) = (oracle.value(view), false);
            for shift in [-ONE, -HALF, -HALF / 2, 0, HALF / 2, HALF, ONE] {
                for (star, likely) in [(false, false), (false, true), (true, false), (true, true)] {
                    let (workspace, context) = (solver.workspace::<1>(&oracle.graph), Context::alone());
                    let (mut search, offset) =
                        (Search::new(&workspace, &context), Score { number: shift - value.number, star });
                    let formula = search.step(view, offset, likely).unwrap();
                    assert_eq!(holds(&formula, &mut search, oracle, 2), (value + offset).wins_first());
                    is_open |= !matches!(formula, Formula::Settled { .. });
                }
            }
            is_open
        });
    }
}

/// [`holds`] for stored questions, which the oracle reads in the user's numbers.
fn stored_holds(formula: &Formula, divided: &mut dyn Divisible, oracle: &mut Oracle, depth: usize) -> bool {
    match formula {
        Formula::Settled { holds, .. } => *holds,
        Formula::NotAll(parts) => {
            parts.iter().filter(|part| !stored_holds(part, divided, oracle, depth)).count() > 0
        }
        Formula::Open { question, likely, .. } => {
            let wins = oracle.value(View::from_words(&question[1..])).plus(offset_of(question)).wins_first();
            if depth > 0 {
                let inner = divided.unfold(question, *likely).unwrap();
                assert_eq!(stored_holds(&inner, divided, oracle, depth - 1), wins);
            }
            assert_eq!(divided.settle(question, *likely).unwrap(), Some(wins));
            wins
        }
    }
}

fn facts_of(divided: &mut dyn Divisible) -> Vec<Vec<u64>> {
    let mut facts = Vec::new();
    let mut take = |fact: &[u64]| {
        facts.push(fact.to_vec());
        Ok(())
    };
    divided.give_facts(1, &mut take).unwrap();
    facts.sort();
    facts
}

#[test]
fn stored_questions_and_facts_are_in_the_users_numbers() {
    let (solver, context, mut random) = (solver(eager()), Context::alone(), Random::new("stored"));
    let mut fact_count = 0;
    for _ in 0..300 {
        let graph = random_graph(10, &mut random);
        let (position, oracle) = (random_setup(&graph, &mut random), &mut Oracle::new(graph.clone()));
        let divided = &mut *solver.divided(&position, &context);
        let wins = oracle.value(View::of(&position).seen_by(position.to_move())).wins_first();
        let (formulas, _) = divided.winners().unwrap();
        assert_eq!(stored_holds(&formulas[0].1, divided, oracle, 2), wins, "{position:?}");

        let facts = facts_of(divided);
        for Entry { view, known, .. } in facts.iter().map(|fact| Entry::<1>::of_words(fact)) {
            let is_true = |floor: Floor, value| at_least(value, floor.score());
            assert!(is_true(known.mine, oracle.value(view)) && is_true(known.theirs, -oracle.value(view)));
        }
        let next_job = &mut *solver.divided(&position, &context);
        next_job.learn(&facts.concat());
        let learnt = facts_of(next_job);
        assert!(learnt.iter().all(|fact| facts.contains(fact)) && 2 * learnt.len() >= facts.len());
        fact_count += learnt.len();
    }
    assert!(fact_count > 500, "{fact_count}");
}
