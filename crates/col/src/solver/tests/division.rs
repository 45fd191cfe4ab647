//! The formulas of a divided search, against values from the definition.

use wintable_base::division::Formula;
use wintable_base::workers::Context;

use super::oracle::{Oracle, check_rule};
use super::{eager, solver};
use crate::solver::divide::read;
use crate::solver::score::{HALF, ONE, Score};
use crate::solver::search::Search;
use crate::solver::settings::Settings;

/// The formula's answer by the oracle. Each question in it must have the answer of its own formula.
fn holds(formula: &Formula, search: &mut Search<1>, oracle: &mut Oracle, depth: usize) -> bool {
    match formula {
        Formula::Settled { holds, .. } => *holds,
        Formula::NotAll(parts) => parts.iter().filter(|part| !holds(part, search, oracle, depth)).count() > 0,
        Formula::Open { question, likely, .. } => {
            let (view, offset) = read(question);
            let wins = oracle.value(view).plus(offset).wins_first();
            if depth > 0 {
                let inner = search.unfold(view, offset, *likely).unwrap();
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
                    let formula = search.question(view, offset, likely).unwrap();
                    assert_eq!(holds(&formula, &mut search, oracle, 2), (value + offset).wins_first());
                    is_open |= !matches!(formula, Formula::Settled { .. });
                }
            }
            is_open
        });
    }
}
