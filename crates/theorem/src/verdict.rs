//! What theorems say about a study's claim, for all of their endless members.

use std::fmt;

use csv::StringRecord;
use wintable_base::prose::list;
use wintable_base::{Player, Progression, Result, common_period};
use wintable_graph::families::{Sequence, parameters};
use wintable_store::{Claim, Column, Kind, Rule};

use crate::periodic::{Periodic, extent};
use crate::statement::State;
use crate::{Request, Theorem, Verified};

/// The verdict on a claim. It prints as one line.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub claim: Claim,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// `scope` has the members whose winner the rules fix. `is_for_every_value` if that is all from the first on.
    Proved { scope: String, is_for_every_value: bool },
    /// The smallest member that breaks `rule` has these `cells`.
    Contradicted { rule: String, cells: String },
    /// It depends on the members that are `left`, which the theorems lack.
    Unsettled { left: String },
    /// No rule says who wins any member.
    Idle,
}

/// How one member stands to the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    NoGraph,
    /// Either winner would do.
    Free,
    Meets,
    Breaks,
    Unknown,
}

/// A study's claim on `request`; `None` if there is nothing to test. Fails if a rule cannot be tested.
pub fn claim(text: Option<&str>, expect: &[String], request: &Request) -> Result<Option<Claim>> {
    let sequence = &request.sequences[0];
    let Some(claim) = Claim::new(text, expect, &columns(sequence), Vec::new())? else { return Ok(None) };
    let blank = Theorem::new(sequence, &Verified::default())?;
    let (start, period) = repetition(&claim.rules(&columns(sequence))?, &blank);
    extent(sequence.values, start, period).map_err(|error| error.at("expect: its numbers are too large"))?;
    Ok(Some(claim))
}

/// The whole numbers among the family's parameters, with their values at `value`.
fn numbers(sequence: &Sequence, value: usize) -> impl Iterator<Item = (&str, usize)> {
    let fixed = parameters(&sequence.fixed).filter_map(|(name, text)| Some((name, text.parse().ok()?)));
    fixed.chain([(&*sequence.parameter, value)]).filter(|&(name, _)| name != "n")
}

/// Only what is known of every member: so not its `graph` or its `params`.
fn columns(sequence: &Sequence) -> Vec<Column> {
    let names = numbers(sequence, 0).map(|(name, _)| name).chain(["n", "p"]);
    let numbers = names.map(|name| Column::new(name, Kind::Integer, ""));
    let family = Column::new("family", Kind::Text, "");
    [family].into_iter().chain(numbers).chain([Column::one_of("winner", &["P1", "P2"], "")]).collect()
}

/// The numbers in the row of a member.
fn cells(sequence: &Sequence, value: usize) -> impl Iterator<Item = usize> {
    numbers(sequence, value).map(|(_, number)| number).chain(sequence.size(value).unwrap_or_default())
}

fn row(sequence: &Sequence, value: usize, winner: &str) -> StringRecord {
    let numbers = cells(sequence, value).map(|number| number.to_string());
    [sequence.family.to_owned()].into_iter().chain(numbers).chain([winner.to_owned()]).collect()
}

/// The value from which the rules and the theorem repeat, and the distance after which they do.
///
/// Once a run is regular, each number in a row grows by a fixed amount, perhaps 0, from one member to the
/// next. Let no number in the rules or in those first rows be above `bound`. After `bound + 1` more members, a
/// number that grows has passed every constant and every remainder, and of two that grow at different rates
/// the faster is ahead. So only remainders can still change a condition, and those repeat.
fn repetition(rules: &[Rule], theorem: &Theorem) -> (usize, usize) {
    let (sequence, (settled, winners_period)) = (&theorem.sequence, theorem.states.repetition());
    let conditions = || rules.iter().flat_map(|rule| rule.given.0.iter().chain(&rule.then.0));
    let moduli = conditions().filter_map(|condition| condition.modulus()).fold(1, common_period);
    let first_rows = sequence.runs.iter().flat_map(|run| cells(sequence, run.regular_from()));
    let bound =
        conditions().map(|condition| condition.largest_number()).chain(first_rows).fold(moduli, usize::max);
    let step = sequence.runs[0].values.step;
    let regular = sequence.runs.iter().map(|run| run.regular_from()).max().unwrap_or(0);
    let start = regular.saturating_add(step.saturating_mul(bound.saturating_add(1)));
    (start.max(settled), common_period(winners_period, step.saturating_mul(moduli)))
}

fn broken<'a>(rules: &'a [Rule], row: &StringRecord) -> Option<&'a Rule> {
    rules.iter().find(|rule| rule.given.hold(row) && !rule.then.hold(row))
}

fn standings(rules: &[Rule], theorem: &Theorem) -> Result<Periodic<Standing>> {
    let (sequence, (start, period)) = (&theorem.sequence, repetition(rules, theorem));
    Periodic::new(sequence.values, start, period, |value| {
        let would_do = |winner: Player| broken(rules, &row(sequence, value, winner.name())).is_none();
        match (theorem.states.at(value), [Player::P1, Player::P2].map(would_do)) {
            (None | Some(State::NoGraph), _) => Standing::NoGraph,
            (_, [true, true]) => Standing::Free,
            (Some(State::Won(winner)), would_do) if would_do[winner as usize] => Standing::Meets,
            (Some(State::Left), [true, false] | [false, true]) => Standing::Unknown,
            _ => Standing::Breaks,
        }
    })
}

fn counterexample(rules: &[Rule], theorem: &Theorem, value: usize) -> Outcome {
    let (sequence, winner) = (&theorem.sequence, theorem.winner(value));
    // If the winner is not known, either would break a rule.
    let row = row(sequence, value, winner.unwrap_or(Player::P1).name());
    let shown = columns(sequence).into_iter().zip(&row).take(row.len() - usize::from(winner.is_none()));
    Outcome::Contradicted {
        rule: broken(rules, &row).map(|rule| rule.text.clone()).unwrap_or_default(),
        cells: shown.map(|(column, cell)| format!("{}={cell}", column.name)).collect::<Vec<_>>().join(", "),
    }
}

impl Verdict {
    /// Judges a claim by the theorems of one request.
    pub fn of(claim: &Claim, theorems: &[Theorem]) -> Result<Self> {
        let verdict = |outcome| Ok(Self { claim: claim.clone(), outcome });
        let (mut proved, mut left, mut is_for_every_value) = (Vec::new(), Vec::new(), true);
        for theorem in theorems {
            let rules = claim.rules(&columns(&theorem.sequence))?;
            let standings = standings(&rules, theorem)?;
            if let Some(first) = standings.values_with(Standing::Breaks).first() {
                return verdict(counterexample(&rules, theorem, first.from));
            }
            let [meets, unknown] = [Standing::Meets, Standing::Unknown].map(|it| standings.values_with(it));
            is_for_every_value &= matches!(meets[..], [Progression { step: 1, .. }])
                && standings.values_with(Standing::Free).is_empty();
            for (words, values) in [(&mut proved, meets), (&mut left, unknown)] {
                let others =
                    if theorems.len() > 1 { format!(" with {}", theorem.params()) } else { String::new() };
                words.extend((!values.is_empty()).then(|| theorem.in_words(&values) + &others));
            }
        }
        verdict(match (proved.is_empty(), left.is_empty()) {
            (_, false) => Outcome::Unsettled { left: list(left) },
            (false, true) => Outcome::Proved { scope: list(proved), is_for_every_value },
            (true, true) => Outcome::Idle,
        })
    }

    pub fn is_contradicted(&self) -> bool {
        matches!(self.outcome, Outcome::Contradicted { .. })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let claim = self.claim.text.trim_end_matches('.');
        match &self.outcome {
            Outcome::Proved { scope, .. } => write!(f, "Proved for {scope}: {claim}."),
            Outcome::Contradicted { rule, cells } => {
                write!(f, "CONTRADICTED: {claim}. Counterexample: expected {rule}, but found {cells}.")
            }
            Outcome::Unsettled { left } => write!(f, "Not settled: {claim}. Left to prove: {left}."),
            Outcome::Idle => write!(f, "Not checked: {claim}. No rule says who wins any member."),
        }
    }
}

#[cfg(test)]
mod tests {
    use Player::{P1, P2};
    use wintable_base::Random;
    use wintable_base::testing::assert_refused;

    use super::*;
    use crate::request::tests::request;
    use crate::statement::tests::theorem;

    fn rules(expect: &str) -> Vec<String> {
        expect.split("; ").map(str::to_owned).collect()
    }

    fn judged(expect: &str, (family, params): (&str, &str), claims: &[(usize, usize, Player)]) -> Verdict {
        let claim = claim(Some("C"), &rules(expect), &request(family, params)).unwrap().unwrap();
        Verdict::of(&claim, &[theorem(family, params, claims)]).unwrap()
    }

    #[test]
    fn a_claim_is_proved_just_where_its_rules_fix_the_winner() {
        for (expect, scope, is_for_every_value) in [
            ("n%2=0 -> winner=P1; n%2=1 -> winner=P2", "every n from 4", true),
            ("n%2=0 -> winner=P1", "every even n from 4", false),
            ("winner=P1 -> n%2=0", "every odd n from 5", false),
            ("n<100,n%2=1 -> winner=P2", "n = 5 to 99 in steps of 2", false),
            ("n%14=7 -> winner=P2", "every n from 7 in steps of 14", false),
            ("p>5000,n%2=0 -> winner=P1; p>5000,n%2=1 -> winner=P2", "every n from 5002", false),
        ] {
            let outcome = judged(expect, ("star", "n=4.."), &[(3, 2, P1), (4, 2, P2)]).outcome;
            assert_eq!(outcome, Outcome::Proved { scope: scope.to_owned(), is_for_every_value }, "{expect}");
        }
    }

    #[test]
    fn late_and_rare_counterexamples_are_found() {
        for (expect, cells) in [
            ("n>50000 -> winner=P1", "cols=16667, n=50001, p=83332, winner=P2"),
            ("cols%101=100,cols%103=102 -> winner=P1", "cols=10402,"),
            ("p<100000", "cols=20001,"),
            ("n%997>cols -> winner=P2; n%997=0,cols>3000 -> winner=P1", "cols=3988,"),
        ] {
            let line = judged(expect, ("grid", "rows=3 cols=1.."), &[(1, 1, P2)]).to_string();
            assert!(line.starts_with("CONTRADICTED: C.") && line.contains(cells), "{line}");
        }
    }

    #[test]
    fn what_is_left_settles_nothing() {
        let line = |expect| judged(expect, ("path", "n=1.."), &[(2, 2, P2)]).to_string();
        assert_eq!(line("n>1 -> winner=P2"), "Not settled: C. Left to prove: every odd n from 3.");
        assert_eq!(line("n%2=0 -> winner=P2"), "Proved for every even n from 2: C.");
        assert_eq!(line("n<1 -> winner=P2"), "Not checked: C. No rule says who wins any member.");
        assert!(line("n!=7").ends_with("expected n!=7, but found family=path, n=7, p=6."));
    }

    #[test]
    fn rules_that_cannot_be_tested_for_every_member_are_refused() {
        let refusal = |expect| claim(None, &rules(expect), &request("cycle", "n=3.."));
        assert_refused(refusal("n<99999999999999999999999 -> winner=P2"), "numbers are too large");
        assert_refused(refusal("n%9973=0,n%9967=0 -> winner=P2"), "numbers are too large");
        assert_refused(refusal("params=x"), "there is no column 'params'");
    }

    #[test]
    fn the_first_members_foretell_how_all_later_ones_stand() {
        let mut random = Random::new("verdicts");
        let mut pick = |words: &[&'static str]| words[random.below(words.len())];
        for round in 0..150 {
            let params =
                ["rows=3 cols=1..", "rows=2 cols=2..:3 lattice=hexagonal", "rows=9 cols=1.. lattice=king"];
            let theorem = theorem("grid", params[round % 3], &[(1, 3, P2), (2, 0, P1), (5, 3, P1)]);
            let mut condition = || {
                let (subject, modulus) =
                    (pick(&["n", "p", "cols", "rows"]), pick(&["", "", "%2", "%7", "%31"]));
                let (sign, operand) =
                    (pick(&["=", "!=", "<", ">="]), pick(&["0", "3", "77", "-5", "n", "p", "cols", "rows"]));
                format!("{subject}{modulus}{sign}{operand}")
            };
            let (expect, sequence) =
                (format!("{},{} -> winner=P2", condition(), condition()), &theorem.sequence);
            let claim = Claim::new(None, &rules(&expect), &columns(sequence), Vec::new()).unwrap().unwrap();
            let rules = claim.rules(&columns(sequence)).unwrap();
            let standings = standings(&rules, &theorem).unwrap();
            for value in (0..400).map(|index| sequence.values.at(index * index)) {
                let expected = match theorem.winner(value) {
                    _ if !rules[0].given.hold(&row(sequence, value, "P1")) => Standing::Free,
                    Some(P2) => Standing::Meets,
                    Some(P1) => Standing::Breaks,
                    None => Standing::Unknown,
                };
                assert!(standings.at(value) == Some(expected), "{expect} at {value}");
            }
        }
    }
}
