//! What verified claims on strips say about a family.

use std::fmt;

use wintable_base::{Player, Progression, Result, common_period};
use wintable_graph::families::Sequence;

use crate::Verified;
use crate::periodic::{Periodic, in_words};

/// Who wins the members of a family as one parameter grows, as far as the checker has verified it.
///
/// It prints as a sentence, such as `P2 wins cycle for every n from 3`.
#[derive(Clone)]
pub struct Theorem {
    pub(crate) sequence: Sequence,
    pub(crate) states: Periodic<State>,
    /// Whether the search for it gave something up for lack of memory.
    pub(crate) lacked_memory: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    NoGraph,
    Left,
    Won(Player),
}

impl Theorem {
    /// What `verified` says about these members. A claim on any other strip or graph counts for nothing.
    #[doc(hidden)]
    pub fn new(sequence: &Sequence, verified: &Verified) -> Result<Self> {
        let runs: Vec<_> = sequence.runs.iter().map(|run| (run, verified.of_strip(&run.strip))).collect();
        let (mut start, mut period) = (sequence.small.last().map_or(0, |small| small.0 + 1), 1);
        for &(run, claims) in &runs {
            // Each value of a run adds at least one unit, so the k-th is past every claim that starts by k.
            start = start.max(run.values.at(claims.iter().map(|claim| claim.0.from).max().unwrap_or(0)));
            let steps = claims.iter().map(|claim| claim.0.step).fold(1, common_period);
            period = common_period(period, steps.saturating_mul(run.values.step));
        }
        let state = |value| {
            let small = sequence.small.iter().find(|small| small.0 == value);
            let winner = small.map(|(_, graph)| verified.of_graph(graph)).or_else(|| {
                let (length, claims) =
                    runs.iter().find_map(|(run, claims)| Some((run.length_of(value)?, claims)))?;
                Some(claims.iter().find(|claim| claim.0.contains(length)).map(|claim| claim.1))
            });
            winner.map_or(State::NoGraph, |winner| winner.map_or(State::Left, State::Won))
        };
        let states = Periodic::new(sequence.values, start, period, state)?;
        Ok(Self { sequence: sequence.clone(), states, lacked_memory: false })
    }

    /// The name of the family, such as `grid`.
    pub fn family(&self) -> &str {
        self.sequence.family
    }

    /// The parameters that stand still, as a table's `params` spells them: `rows=3`.
    pub fn params(&self) -> &str {
        &self.sequence.fixed
    }

    /// The parameter that grows, such as `cols`.
    pub fn parameter(&self) -> &str {
        &self.sequence.parameter
    }

    /// The winner of the member that has this value of the parameter, if that was asked for and is proved.
    pub fn winner(&self, value: usize) -> Option<Player> {
        match self.states.at(value)? {
            State::Won(winner) => Some(winner),
            State::NoGraph | State::Left => None,
        }
    }

    /// The values whose member `player` is proved to win.
    pub fn won_by(&self, player: Player) -> Vec<Progression> {
        self.states.values_with(State::Won(player))
    }

    /// The values that were asked for and are not proved.
    pub fn left(&self) -> Vec<Progression> {
        self.states.values_with(State::Left)
    }

    /// Whether no value is left.
    pub fn is_complete(&self) -> bool {
        self.left().is_empty()
    }

    /// The family with what stands still: `grid (rows=3)`.
    #[doc(hidden)]
    pub fn name(&self) -> String {
        self.sequence.name()
    }

    #[doc(hidden)]
    pub fn in_words(&self, values: &[Progression]) -> String {
        in_words(self.parameter(), values)
    }

    /// The values that are proved, for either player.
    #[doc(hidden)]
    pub fn proved(&self) -> Vec<Progression> {
        self.states.map(|state| matches!(state, State::Won(_))).values_with(true)
    }

    /// Whether it is complete, and leaves out no value from its first on.
    #[doc(hidden)]
    pub fn is_for_every_value(&self) -> bool {
        self.is_complete() && matches!(self.proved()[..], [Progression { step: 1, .. }])
    }

    /// Whether it gives the winner of every member of `sequence`, which may ask for other values than it did.
    #[doc(hidden)]
    pub fn settles(&self, sequence: &Sequence) -> bool {
        let (start, period) = self.states.repetition();
        let is_left = |value| sequence.size(value).is_some() && self.winner(value).is_none();
        let regular = sequence.runs.iter().map(|run| run.values.from).fold(start, usize::max);
        (self.name(), self.parameter()) == (sequence.name(), &sequence.parameter)
            && Periodic::new(
                sequence.values,
                regular,
                common_period(period, sequence.runs[0].values.step),
                is_left,
            )
            .is_ok_and(|left| left.values_with(true).is_empty())
    }

    /// Whether it proves every member that `other` does. Both must be of the same members.
    #[doc(hidden)]
    pub fn includes(&self, other: &Self) -> Result<bool> {
        let [ours, theirs] = [self, other].map(|theorem| theorem.states.repetition());
        let is_lost = |value| other.winner(value).is_some() && self.winner(value).is_none();
        let lost = Periodic::new(
            self.sequence.values,
            ours.0.max(theirs.0),
            common_period(ours.1, theirs.1),
            is_lost,
        )?;
        Ok(lost.values_with(true).is_empty())
    }
}

/// Two are equal if they are about the same members, and say the same.
impl PartialEq for Theorem {
    fn eq(&self, other: &Self) -> bool {
        let contents = |it: &Self| {
            (it.name(), it.parameter().to_owned(), it.won_by(Player::P1), it.won_by(Player::P2), it.left())
        };
        contents(self) == contents(other)
    }
}

impl Eq for Theorem {}

impl fmt::Debug for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Theorem").field(&self.to_string()).finish()
    }
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wins = [Player::P1, Player::P2].map(|player| (player, self.won_by(player)));
        let mut wins = wins.iter().filter(|(_, values)| !values.is_empty());
        match wins.next() {
            Some((player, values)) => {
                write!(f, "{player} wins {} for {}", self.name(), self.in_words(values))?
            }
            None => write!(f, "No winner of {} is proved", self.name())?,
        }
        wins.try_for_each(|(player, values)| write!(f, "; {player} wins for {}", self.in_words(values)))?;
        match self.left() {
            left if left.is_empty() => Ok(()),
            left => {
                let cause = if self.lacked_memory { " (the search ran short of memory)" } else { "" };
                write!(f, "; left to prove: {}{cause}", self.in_words(&left))
            }
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use Player::{P1, P2};

    use super::*;
    use crate::request::tests::request;

    /// What would follow if the first strip of the request had these claims.
    pub fn theorem(family: &str, params: &str, claims: &[(usize, usize, Player)]) -> Theorem {
        let sequence = &request(family, params).sequences[0];
        Theorem::new(sequence, &Verified::assumed(&sequence.runs[0].strip, claims)).unwrap()
    }

    #[test]
    fn claims_on_lengths_are_told_in_the_familys_parameter() {
        let star = theorem("star", "n=1..", &[(1, 0, P2), (2, 2, P2), (3, 4, P1), (5, 4, P1)]);
        assert_eq!(
            star.to_string(),
            "P1 wins star for every even n from 4; P2 wins for n = 2 and every odd n from 3; left to prove: n = 1"
        );
        assert_eq!([1, 2, 1000, 1001].map(|n| star.winner(n)), [None, Some(P2), Some(P1), Some(P2)]);
        assert_eq!(
            theorem("grid", "rows=2 cols=2.. lattice=hexagonal", &[(1, 1, P2)]).to_string(),
            "P2 wins grid (rows=2 lattice=hexagonal) for every even cols from 2; left to prove: every odd cols from 3"
        );
        let prisms = theorem("petersen", "k=1 n=6..", &[(3, 1, P2)]);
        assert_eq!(prisms.to_string(), "P2 wins petersen (k=1) for every even n from 6");
        assert!(prisms.is_complete() && !prisms.is_for_every_value());
    }

    #[test]
    fn a_gap_is_seen_however_late_or_rare() {
        let left = |claims| theorem("path", "n=1..", claims).left();
        let one = |from, step| vec![Progression { from, step }];
        assert_eq!(left(&[(1, 2, P2), (2, 4, P2), (4, 8, P2)]), one(8, 8));
        assert_eq!(left(&[(1, 2, P2), (2, 0, P2), (6, 2, P2)]), one(4, 0));
        assert_eq!(left(&[(1, 0, P2), (2, 0, P2)]), one(3, 1));
        assert!(theorem("path", "n=900..:2", &[(2, 2, P2)]).is_complete());
    }

    #[test]
    fn claims_on_another_strip_count_for_nothing() {
        let (cycles, paths) = (request("cycle", "n=3.."), request("path", "n=3.."));
        let verified = Verified::assumed(&paths.sequences[0].runs[0].strip, &[(1, 1, P2)]);
        let theorem = Theorem::new(&cycles.sequences[0], &verified).unwrap();
        assert_eq!(theorem.to_string(), "No winner of cycle is proved; left to prove: every n from 3");
    }

    #[test]
    fn a_theorem_settles_only_its_own_family_and_values() {
        let odd = theorem("grid", "rows=3 cols=3..:2", &[(3, 2, P2)]);
        let settles = |params| odd.settles(&request("grid", params).sequences[0]);
        assert!(settles("rows=3 cols=3..:2") && settles("rows=3 cols=9..:4"));
        assert!(
            !["rows=3 cols=1..:2", "rows=3 cols=3..", "rows=5 cols=3..:2", "cols=3 rows=3..:2"]
                .into_iter()
                .any(settles)
        );
    }

    #[test]
    fn a_theorem_includes_another_only_with_all_its_members() {
        let [odd, late] = [(1, 2, P2), (2, 1, P2)].map(|claim| theorem("path", "n=1..", &[claim]));
        let all = theorem("path", "n=1..", &[(1, 1, P2)]);
        assert!(all.includes(&odd).unwrap() && odd.includes(&odd).unwrap());
        assert!(!late.includes(&odd).unwrap() && !odd.includes(&late).unwrap());
    }
}
