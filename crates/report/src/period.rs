//! Finds where winners repeat with a period, and refuses to on too little evidence.
//!
//! A law has to be told: a winner for each remainder, and whatever breaks it. It counts as found only if it
//! is right about enough cases beyond those, each of which a coin would get right half the time.

use std::collections::{BTreeMap, BTreeSet};

use crate::facts::Verdict;

/// The fewest cases of each remainder.
const REPEATS: usize = 3;
/// How many cases a law must foretell. The plainest ones need only their repeats.
pub(crate) const FORETOLD: usize = 5;
const LONGEST_PERIOD: i64 = 24;
const MOST_EXCEPTIONS: usize = 3;
/// A lone exception weighs as much as so many cases before the start, since its place has to be told too.
const EXCEPTION_COST: usize = 4;

/// A value of the parameter, and a winner that is known.
pub(crate) type Case = (i64, Verdict);

/// Winners that are periodic in one parameter.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Law {
    pub period: i64,
    /// For each remainder that some case has.
    pub winners: BTreeMap<i64, Verdict>,
    /// Where it starts, if that is not at the first case. All exceptions then lie before.
    pub from: Option<i64>,
    pub exceptions: Vec<i64>,
    /// How many cases it gets right beyond those that it takes to tell it.
    pub foretold: usize,
}

impl Law {
    /// The law that foretells most of the cases, which are in order.
    pub fn find(cases: &[Case]) -> Option<Self> {
        // Exceptions at the very end are more likely the start of something else.
        let is_resumed = |law: &Self| {
            let after = cases.iter().filter(|case| Some(&case.0) > law.exceptions.last()).count();
            law.from.is_some() || after + 1 >= 2 * law.exceptions.len()
        };
        Self::best(
            (1..=LONGEST_PERIOD).filter_map(|period| Self::fit(cases, period, true)).filter(is_resumed),
        )
    }

    /// A law by parity or none at all, which holds from the first case.
    pub fn by_parity(cases: &[Case]) -> Option<Self> {
        Self::best([1, 2].into_iter().filter_map(|period| Self::fit(cases, period, false)))
    }

    /// Among equals, the first.
    fn best(laws: impl Iterator<Item = Self>) -> Option<Self> {
        laws.min_by_key(|law| std::cmp::Reverse(law.foretold))
    }

    fn fit(cases: &[Case], period: i64, may_start_late: bool) -> Option<Self> {
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        cases.iter().for_each(|&(x, winner)| classes.entry(x.rem_euclid(period)).or_default().push(winner));
        let usual = |winners: &Vec<Verdict>| {
            let share = |winner: &Verdict| winners.iter().filter(|&other| other == winner).count();
            [Verdict::P1, Verdict::P2].into_iter().max_by_key(share).unwrap_or_default()
        };
        let last = |winners: &Vec<Verdict>| winners[winners.len() - 1];
        let laws = [last, usual].into_iter().flat_map(|guess| {
            let winners: BTreeMap<_, _> = classes.iter().map(|(&rest, class)| (rest, guess(class))).collect();
            [may_start_late, false].map(|is_late| Self::weigh(cases, period, winners.clone(), is_late))
        });
        Self::best(laws.flatten())
    }

    /// The law with these winners, which either starts after its exceptions or names them.
    fn weigh(cases: &[Case], period: i64, winners: BTreeMap<i64, Verdict>, is_late: bool) -> Option<Self> {
        let obeys = |&(x, winner): &Case| winners[&x.rem_euclid(period)] == winner;
        let exceptions: Vec<_> = cases.iter().filter(|case| !obeys(case)).map(|case| case.0).collect();
        let start = cases.iter().rposition(|case| is_late && !obeys(case)).map_or(0, |last| last + 1);
        let cost = if is_late { start } else { EXCEPTION_COST * exceptions.len() };
        let foretold = cases.len().checked_sub(winners.len() + cost)?;
        let repeats = |rest: &i64| {
            cases[start..].iter().filter(|case| obeys(case) && case.0.rem_euclid(period) == *rest).count()
        };
        let is_plain = period <= 2 && exceptions.is_empty();
        let is_found = (is_plain || foretold >= FORETOLD)
            && 2 * cost <= cases.len()
            && (is_late || exceptions.len() <= MOST_EXCEPTIONS)
            && winners.keys().all(|rest| repeats(rest) >= REPEATS);
        let from = cases.get(start).filter(|_| is_found)?.0;
        Some(Self { period, winners, from: (start > 0).then_some(from), exceptions, foretold })
    }
}

/// Winners that are periodic in two or three parameters at once.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct JointLaw {
    pub periods: Vec<i64>,
    /// For each parameter, where the law starts, if that is not at its first value.
    pub from: Vec<Option<i64>>,
    /// For the remainders that some case has.
    pub winners: BTreeMap<Vec<i64>, Verdict>,
}

impl JointLaw {
    const LONGEST_PERIOD: i64 = 4;
    const LATEST_START: usize = 3;
    /// Thousands of laws are tried, so one of them must foretell more than a law in one parameter.
    const FORETOLD: usize = 16;
    const MOST_CASES: usize = 5_000;

    /// The law that foretells most. It has no exception from its start on.
    pub fn find(cases: &[(Vec<i64>, Verdict)]) -> Option<Self> {
        let axes = cases.first().filter(|_| cases.len() <= Self::MOST_CASES)?.0.len();
        let starts = (0..axes).map(|axis| {
            let values: BTreeSet<_> = cases.iter().map(|case| case.0[axis]).collect();
            [None].into_iter().chain(values.into_iter().skip(1).take(Self::LATEST_START).map(Some)).collect()
        });
        let all_periods = combinations((0..axes).map(|_| (1..=Self::LONGEST_PERIOD).collect()));
        let (mut best, mut most) = (None, Self::FORETOLD - 1);
        for from in combinations(starts) {
            let within: Vec<_> = cases.iter().filter(|case| Self::is_within(&from, &case.0)).collect();
            for periods in all_periods.iter().filter(|_| 2 * within.len() >= cases.len()) {
                if within.len() > most + 1
                    && let Some(winners) = Self::fit(&within, periods)
                    && within.len() - winners.len() > most
                {
                    most = within.len() - winners.len();
                    best = Some(Self { periods: periods.clone(), from: from.clone(), winners });
                }
            }
        }
        best
    }

    fn is_within(from: &[Option<i64>], place: &[i64]) -> bool {
        from.iter().zip(place).all(|(from, &x)| Some(x) >= *from)
    }

    pub fn covers(&self, place: &[i64]) -> bool {
        Self::is_within(&self.from, place)
    }

    /// Whether the law, taken beyond its start, would be wrong here.
    pub fn is_broken_by(&self, place: &[i64], winner: Verdict) -> bool {
        self.winners.get(&remainders(place, &self.periods)).is_some_and(|&usual| usual != winner)
    }

    fn fit(cases: &[&(Vec<i64>, Verdict)], periods: &[i64]) -> Option<BTreeMap<Vec<i64>, Verdict>> {
        let mut winners = BTreeMap::new();
        for (place, winner) in cases {
            if winners.entry(remainders(place, periods)).or_insert(*winner) != winner {
                return None;
            }
        }
        // The winners must be seen to repeat along each parameter.
        let mut seen = BTreeMap::<_, BTreeSet<_>>::new();
        for (place, _) in cases {
            for (axis, &x) in place.iter().enumerate() {
                seen.entry((remainders(place, periods), axis)).or_default().insert(x);
            }
        }
        seen.values().all(|values| values.len() >= REPEATS).then_some(winners)
    }
}

fn remainders(place: &[i64], periods: &[i64]) -> Vec<i64> {
    place.iter().zip(periods).map(|(x, &period)| x.rem_euclid(period)).collect()
}

/// Every way to take one of each.
fn combinations<T: Clone>(choices: impl Iterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    choices.fold(vec![Vec::new()], |starts, choice| {
        let longer = |start: &Vec<T>| {
            choice.iter().map(|x| [&start[..], std::slice::from_ref(x)].concat()).collect::<Vec<_>>()
        };
        starts.iter().flat_map(longer).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases(winners: &str) -> Vec<Case> {
        let known = winners.chars().zip(1..).filter(|&(c, _)| c != '?');
        known.map(|(c, x)| (x, if c == '1' { Verdict::P1 } else { Verdict::P2 })).collect()
    }

    #[test]
    fn a_law_has_its_period_its_start_and_its_exceptions() {
        for (winners, period, from, exceptions) in [
            ("22?2", 1, None, &[][..]),
            ("212121", 2, None, &[]),
            ("1222222", 1, Some(2), &[1]),
            ("2222121212", 2, Some(4), &[1, 3]),
            ("21?2121212", 2, Some(4), &[1, 2]),
            ("122122122", 3, None, &[]),
            ("22112122212221222122", 4, Some(5), &[2, 3, 4]),
            ("2222222122222", 1, None, &[8]),
            ("?1?2?1?2?1?2?1?2", 4, None, &[]),
        ] {
            let law = Law::find(&cases(winners)).unwrap_or_else(|| panic!("{winners}"));
            assert_eq!((law.period, law.from, &law.exceptions[..]), (period, from, exceptions), "{winners}");
        }
    }

    #[test]
    fn too_little_evidence_gives_no_law() {
        for winners in [
            "",
            "22",
            "21212",
            "122222",
            "12212212",
            "222122",
            "1?1?12?2",
            "121122121112222222",
            "1111111111111111112",
            "11111111111111111221",
        ] {
            assert_eq!(Law::find(&cases(winners)), None, "{winners}");
        }
    }

    #[test]
    fn every_law_is_true_of_its_cases_and_few_sequences_have_one() {
        let mut found = 0;
        for bits in 0..1 << 12 {
            let cases = cases(&format!("{bits:012b}"));
            let Some(law) = Law::find(&cases) else { continue };
            found += 1;
            for (x, winner) in cases {
                assert_eq!(law.winners[&(x % law.period)] != winner, law.exceptions.contains(&x));
            }
            assert!(law.from.is_none_or(|from| law.exceptions.last() == Some(&(from - 1))));
        }
        assert!((100..(1 << 12) / 12).contains(&found), "{found}");
    }

    #[test]
    fn a_joint_law_must_repeat_along_each_parameter() {
        let law = |last| {
            let winner = |a, b| if a == 1 || (a % 2 == 0 && b % 3 == 0) { Verdict::P1 } else { Verdict::P2 };
            let cases = (1..=last).flat_map(|a| (1..=9).map(move |b| (vec![a, b], winner(a, b))));
            JointLaw::find(&cases.collect::<Vec<_>>()).map(|law| (law.periods, law.from))
        };
        assert_eq!(law(7), Some((vec![2, 3], vec![Some(2), None])));
        assert_eq!(law(6), None);
    }
}
