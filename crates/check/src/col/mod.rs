//! A section about Col: a graph, facts about it, and the claims that follow from them.

mod induction;
mod rules;
mod set;
mod strip;
#[cfg(test)]
mod tests;
pub(crate) mod theorem;
mod value;

use std::fmt;

use self::rules::Rules;
use self::set::Set;
pub use self::strip::Strip;
pub use self::theorem::StripClaim;
use self::value::Value;
use crate::input::{Input, Result, require};

/// The byte that begins a section about Col.
pub const GAME: u8 = 1;
/// The byte that begins a section about Col on every member of a strip.
pub const THEOREM: u8 = 3;
const MOST_VERTICES: usize = 1024;

/// Who wins a position. Pairs and players are indexed from 0, which is P1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// In graph6.
    pub graph: String,
    pub tokens: [Vec<usize>; 2],
    /// The vertices that only this player may take.
    pub reserved: [Vec<usize>; 2],
    pub to_move: usize,
    pub winner: usize,
    /// The value to P1, such as `-3/4*`, if it is claimed too.
    pub value: Option<String>,
}

impl Claim {
    fn lists(&self) -> impl Iterator<Item = (&str, &Vec<usize>)> {
        let lists = self.tokens.iter().chain(&self.reserved);
        ["p1_tokens", "p2_tokens", "only_p1", "only_p2"].into_iter().zip(lists)
    }

    pub fn json(&self) -> String {
        let (graph, winner, to_move) = (self.graph.replace('\\', r"\\"), self.winner + 1, self.to_move + 1);
        let lists: String = self.lists().map(|(key, list)| format!(r#","{key}":{list:?}"#)).collect();
        let value = self.value.as_ref().map_or(String::new(), |value| format!(r#","value":"{value}""#));
        format!(
            r#"{{"game":"col","graph":"{graph}","to_move":"P{to_move}"{lists},"winner":"P{winner}"{value}}}"#
        )
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "P{} wins Col, with P{} to move", self.winner + 1, self.to_move + 1)?;
        self.value.iter().try_for_each(|value| write!(f, ", value {value}"))?;
        self.lists()
            .filter(|(_, list)| !list.is_empty())
            .try_for_each(|(key, list)| write!(f, ", {key} {list:?}"))?;
        write!(f, ", on the graph {}", self.graph)
    }
}

pub(crate) fn check(input: &mut Input, verified: &mut dyn FnMut(Claim)) -> Result<()> {
    match input.below(MOST_VERTICES + 1, "the number of vertices")? {
        n @ ..=64 => check_graph::<1>(n, input, verified),
        n @ ..=128 => check_graph::<2>(n, input, verified),
        n => check_graph::<{ MOST_VERTICES / 64 }>(n, input, verified),
    }
}

fn check_graph<const W: usize>(n: usize, input: &mut Input, verified: &mut dyn FnMut(Claim)) -> Result<()> {
    let mut neighbours: Vec<Set<W>> = Vec::new();
    for v in 0..n {
        let lower = Set::read(input, v)?;
        lower.for_each(|u| neighbours[u] = neighbours[u] | Set::one(v));
        neighbours.push(lower);
    }
    let graph = graph6(&neighbours);
    let mut rules = Rules { neighbours, facts: Vec::new() };
    rules.steps(input, |rules, input| claim(rules, &graph, input).map(&mut *verified))
}

fn claim<const W: usize>(rules: &Rules<W>, graph: &str, input: &mut Input) -> Result<Claim> {
    let n = rules.neighbours.len();
    let tokens = [Set::read(input, n)?, Set::read(input, n)?];
    let reserved = [Set::read(input, n)?, Set::read(input, n)?];
    let to_move = input.below(2, "the player to move")?;
    let barred =
        [0, 1].map(|player| tokens[1 - player] | rules.beside(tokens[player]) | reserved[1 - player]);
    require!(!tokens[0].meets(barred[0]) && !tokens[1].meets(barred[1]), "the tokens break the rules");
    let open = [0, 1].map(|player| Set::of(0..n) - tokens[player] - barred[player]);
    let floor = |player: usize, input: &mut Input| rules.least(input, open[player], open[1 - player]);
    // I win a game that is at least 0 if I move second, and one that is at least star if I move first.
    let wins = |player: usize, least: Value| least.is_at_least(0, player == to_move);
    let (winner, value) = match input.below(3, "the kind of a claim")? {
        2 => {
            let (value, negative) = (floor(0, input)?, floor(1, input)?);
            require!(value.plus(negative)? == Value::new(0, false), "the bounds on a value do not meet");
            (usize::from(!wins(0, value)), Some(value.to_string()))
        }
        winner => {
            require!(wins(winner, floor(winner, input)?), "the fact does not make P{} win", winner + 1);
            (winner, None)
        }
    };
    let (tokens, reserved) = (tokens.map(Vec::from_iter), reserved.map(Vec::from_iter));
    Ok(Claim { graph: graph.to_owned(), tokens, reserved, to_move, winner, value })
}

/// The number of vertices, and then the upper triangle by columns: six bits to a letter, highest first.
fn graph6<const W: usize>(neighbours: &[Set<W>]) -> String {
    let n = neighbours.len();
    let size = if n < 63 { vec![n] } else { vec![63, n >> 12, n >> 6 & 63, n & 63] };
    let bits: Vec<bool> = (0..n).flat_map(|v| (0..v).map(move |u| neighbours[v].has(u))).collect();
    let letter =
        |six: &[bool]| six.iter().enumerate().map(|(place, &bit)| usize::from(bit) << (5 - place)).sum();
    size.into_iter().chain(bits.chunks(6).map(letter)).map(|letter| char::from(63 + letter as u8)).collect()
}
