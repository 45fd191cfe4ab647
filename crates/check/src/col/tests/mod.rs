//! Every step of each rule on every small graph, against plain play.
//!
//! Each step is also tried with the vertices spread over sets of several words: see `spread.rs`.

mod spread;

use std::cell::Cell;
use std::collections::HashMap;

use self::spread::Spread;
use super::rules::Fact;
use super::value::ONE;
use super::*;

#[derive(Clone, Copy)]
enum Rule {
    Sum,
    All,
    Map,
    Fork,
    Pairing,
}

impl Rule {
    fn apply<const W: usize>(self, rules: &Rules<W>, mut step: &[u8]) -> Option<Fact<W>> {
        let rule = [Rules::sum, Rules::all, Rules::map, Rules::fork, Rules::pairing][self as usize];
        rule(rules, &mut Input::new(&mut step)).ok()
    }
}

/// A graph, whose games are played out by the definition.
struct Plain {
    rules: Rules<1>,
    wins: HashMap<(u64, u64, Value), bool>,
    two_words: Spread<2>,
    most_words: Spread<{ MOST_VERTICES / 64 }>,
}

impl Plain {
    fn new(n: usize, mut is_edge: impl FnMut(usize, usize) -> bool) -> Self {
        let mut neighbours = vec![Set::EMPTY; n];
        for (u, v) in (0..n).flat_map(|v| (0..v).map(move |u| (u, v))).filter(|&(u, v)| is_edge(u, v)) {
            (neighbours[u], neighbours[v]) = (neighbours[u] | Set::one(v), neighbours[v] | Set::one(u));
        }
        let two_words = Spread::new(&neighbours, [0, 1, 63, 64, 65, 125, 126]);
        let most_words = Spread::new(&neighbours, [5, 64, 127, 128, 959, 1021, 1022]);
        Self { rules: Rules { neighbours, facts: Vec::new() }, wins: HashMap::new(), two_words, most_words }
    }

    fn every(n: usize) -> impl Iterator<Item = Self> {
        (0..1 << (n * (n - 1) / 2))
            .map(move |edges| Self::new(n, |u, v| edges >> (v * (v - 1) / 2 + u) & 1 == 1))
    }

    /// Whether I win the position plus `extra`, if I move first.
    fn wins(&mut self, mine: Set<1>, theirs: Set<1>, extra: Value) -> bool {
        if let Some(&wins) = self.wins.get(&(mine.0[0], theirs.0[0], extra)) {
            return wins;
        }
        let Value { number, star } = extra;
        let mut options = Vec::new();
        for v in mine {
            options.push((mine - Set::one(v) - self.rules.neighbours[v], theirs - Set::one(v), number, star));
        }
        options.extend(star.then_some((mine, theirs, number, false)));
        let step = (0..).map(|halvings| ONE >> halvings).find(|step| number % step == 0).unwrap();
        options.extend((number > 0 || step < ONE).then_some((mine, theirs, number - step, star)));
        let wins =
            options.into_iter().any(|(a, b, number, star)| !self.wins(b, a, Value::new(-number, star)));
        *self.wins.entry((mine.0[0], theirs.0[0], extra)).or_insert(wins)
    }

    fn holds(&mut self, fact: Fact<1>) -> bool {
        !self.wins(fact.theirs, fact.mine, fact.least)
    }

    /// Each position's value, which is the strongest fact about it.
    fn values(&mut self) -> Vec<Fact<1>> {
        let n = self.rules.neighbours.len();
        let mut candidates: Vec<_> = (-16 * n as i64..=16 * n as i64).collect();
        candidates.sort_by_key(|sixteenths| (-((sixteenths | 16).trailing_zeros() as i64), sixteenths.abs()));
        let value = |(mine, theirs): (Set<1>, Set<1>)| {
            let values =
                candidates.iter().flat_map(|x| [false, true].map(|star| Value::new(x * (ONE / 16), star)));
            let mut exact = values.map(|least| Fact { mine, theirs, least }).filter(|&fact| {
                let least = Value::new(-fact.least.number, fact.least.star);
                self.holds(fact) && self.holds(Fact { mine: theirs, theirs: mine, least })
            });
            exact.next().unwrap()
        };
        (0..1 << n).flat_map(|a| (0..1 << n).map(move |b| (Set([a]), Set([b])))).map(value).collect()
    }

    /// What the rule concludes from these bytes, which must then be true.
    #[track_caller]
    fn apply(&mut self, rule: Rule, step: &[u8]) -> Option<Fact<1>> {
        let fact = rule.apply(&self.rules, step);
        self.two_words.assert_same_step(&self.rules.facts, rule, step, fact);
        // The widest sets are slow, so they get a sample.
        if is_sampled(if fact.is_some() { 7 } else { 61 }) {
            self.most_words.assert_same_step(&self.rules.facts, rule, step, fact);
        }
        let fact = fact?;
        assert!(self.holds(fact), "{step:?} gives {fact:?} on {:?}", self.rules.neighbours);
        Some(fact)
    }
}

/// A number below 2^14, as a proof may write it.
fn two_bytes(number: usize) -> [u8; 2] {
    [number as u8 | 128, (number >> 7) as u8]
}

/// True at one in so many of a test's calls.
fn is_sampled(one_in: u32) -> bool {
    thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });
    CALLS.replace(CALLS.get() + 1).is_multiple_of(one_in)
}

/// Every list of `length` numbers below `limit`.
fn lists(length: u32, limit: u32) -> impl Iterator<Item = Vec<u8>> {
    (0..limit.pow(length))
        .map(move |code| (0..length).map(|at| (code / limit.pow(at) % limit) as u8).collect())
}

fn pieces(private: &[u8], shared: &[u8], cliques: &[(&[u8], &[u8])]) -> Vec<u8> {
    let mut bytes =
        [&[private.len() as u8], private, &[shared.len() as u8], shared, &[cliques.len() as u8]].concat();
    for (clique, hooks) in cliques {
        bytes.extend([&[(3 * clique.len() + hooks.len()) as u8], *clique, hooks].concat());
    }
    bytes.push(0);
    bytes
}

#[test]
fn pieces_are_worth_their_count() {
    let (mut graphs, mut accepted): (Vec<_>, _) = (Plain::every(4).collect(), 0);
    let hook_lists: Vec<_> =
        (0..3).flat_map(|length| lists(length, 4)).filter(|list| list.is_sorted()).collect();
    // Renumbering gives nothing new, so the roles ascend.
    for roles in lists(4, 4).filter(|roles| roles.is_sorted()) {
        let [private, shared, first, second] =
            [0, 1, 2, 3].map(|role| (0..4).filter(|&v| roles[v as usize] == role).collect::<Vec<u8>>());
        for (a, b) in hook_lists.iter().flat_map(|a| hook_lists.iter().map(move |b| (a, b))) {
            let mut cliques = vec![(&first[..], &a[..]), (&second[..], &b[..])];
            cliques.retain(|(clique, hooks)| clique.len() + hooks.len() > 0);
            let step = pieces(&private, &shared, &cliques);
            accepted += graphs.iter_mut().filter_map(|graph| graph.apply(Rule::Sum, &step)).count();
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

/// Longer pieces than four vertices show: each vertex of a path or ring in each role.
#[test]
fn chains_are_worth_their_count() {
    let mut accepted = 0;
    for (n, is_ring) in (5..=7).flat_map(|n| [(n, false), (n, true)]) {
        let mut graph = Plain::new(n, |u, v| v == u + 1 || is_ring && v - u == n - 1);
        // Mine, shared, or theirs and hooked on neither side, the left, the right or both.
        for roles in lists(n as u32, 6) {
            let (n, role) = (n as u8, |v: u8| roles[v as usize]);
            let [private, shared] =
                [0, 1].map(|wanted| (0..n).filter(|&v| role(v) == wanted).collect::<Vec<u8>>());
            let around: Vec<_> =
                (0..n).filter(|&v| role(v) > 1).map(|v| [v, (v + n - 1) % n, (v + 1) % n]).collect();
            let hooks = |v: u8| [1..1, 1..2, 2..3, 1..3][role(v) as usize - 2].clone();
            let cliques: Vec<_> = around.iter().map(|near| (&near[..1], &near[hooks(near[0])])).collect();
            accepted += graph.apply(Rule::Sum, &pieces(&private, &shared, &cliques)).iter().count();
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

#[test]
fn sums_hold() {
    let mut accepted = 0;
    for mut graph in Plain::every(3) {
        let values = graph.values();
        for (&a, &b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
            graph.rules.facts = vec![a, b];
            for step in [&[0, 0, 0, 2, 0, 1][..], &[0, 1, 2, 0, 2, 0, 1], &[1, 0, 0, 0, 2, 0, 1]] {
                accepted += graph.apply(Rule::Sum, step).iter().count();
            }
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

/// More premises never hurt, so with every true fact as one, the rule proves all that it ever can.
#[test]
fn all_moves_are_refuted_exactly_if_the_bound_holds() {
    for mut graph in Plain::every(4) {
        let values = graph.values();
        for &Fact { mine, theirs, least } in &values {
            graph.rules.facts = values.iter().filter(|fact| fact.mine.within(mine)).copied().collect();
            let count = graph.rules.facts.len();
            for nearby in [-16, -1, 0, 1, 4, 8, 16] {
                let x = least.number / (ONE / 16) + nearby;
                let mut step = vec![mine.0[0] as u8, theirs.0[0] as u8];
                step.extend(two_bytes((x << 1 ^ x >> 63) as usize).into_iter().chain([4]));
                step.extend([count].into_iter().chain(0..count).flat_map(two_bytes));
                assert_eq!(graph.apply(Rule::All, &step).is_some(), least.is_at_least(x * (ONE / 16), false));
            }
        }
    }
}

#[test]
fn a_dominated_move_needs_no_premise() {
    // On the path 0-1-2, their move on 0 leaves me 1/2. No other move is better for them.
    let mut path = Plain::new(3, |u, v| v == u + 1);
    path.rules.facts = vec![Fact { mine: Set([6]), theirs: Set([4]), least: Value::new(ONE / 2, false) }];
    assert!(path.apply(Rule::All, &[7, 7, 0, 0, 1, 0]).is_some());
    assert!(path.apply(Rule::All, &[7, 7, 0, 0, 0]).is_none());
}

#[test]
fn maps_and_forks_hold() {
    let steps: Vec<_> = lists(3, 4).map(|vertices| [&[0], &vertices[..]].concat()).collect();
    let mut accepted = [0; 2];
    for mut graph in Plain::every(4) {
        // Renumbering gives nothing new, so the facts leave out the last vertex.
        for fact in graph.values().into_iter().filter(|fact| !(fact.mine | fact.theirs).has(3)) {
            graph.rules.facts = vec![fact];
            for (rule, accepted) in [Rule::Map, Rule::Fork].into_iter().zip(&mut accepted) {
                *accepted += steps.iter().filter_map(|step| graph.apply(rule, step)).count();
            }
        }
    }
    assert!(accepted.iter().all(|&count| count > 100), "{accepted:?}");
}

#[test]
fn pairings_hold() {
    let mut accepted = 0;
    for n in 1..=5 {
        let is_one_to_one = |images: &Vec<u8>| (0..n as u8).all(|v| images.contains(&v));
        let steps: Vec<_> = lists(n, n).filter(|images| n < 5 || is_one_to_one(images)).collect();
        for mut graph in Plain::every(n as usize) {
            accepted += steps.iter().filter_map(|step| graph.apply(Rule::Pairing, step)).count();
        }
    }
    assert!(accepted > 100, "{accepted}");
}

#[test]
fn claims_hold() {
    let mut accepted = [0; 2];
    for mut graph in Plain::every(2) {
        let values = graph.values();
        for (&a, &b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
            graph.rules.facts = vec![a, b];
            for (sets, rest) in lists(4, 4).flat_map(|sets| (0..6).map(move |rest| (sets.clone(), rest))) {
                let step = [&sets[..], &[rest % 2, rest / 2, 0, 1]].concat();
                let claim = claim(&graph.rules, "", &mut Input::new(&mut &step[..])).ok();
                if is_sampled(7) {
                    graph.two_words.assert_same_claim(&graph.rules.facts, &step, &claim);
                }
                if is_sampled(61) {
                    graph.most_words.assert_same_claim(&graph.rules.facts, &step, &claim);
                }
                let Some(claim) = claim else { continue };
                let open =
                    [0, 1].map(|player| {
                        let is_near =
                            |v: usize| claim.tokens[player].iter().any(|&u| graph.rules.neighbours[u].has(v));
                        let is_free = |v: &usize| !claim.tokens.concat().contains(v);
                        Set::of((0..2).filter(|v| {
                            is_free(v) && !is_near(*v) && !claim.reserved[1 - player].contains(v)
                        }))
                    });
                let mover_wins =
                    graph.wins(open[claim.to_move], open[1 - claim.to_move], Value::new(0, false));
                assert_eq!(mover_wins, claim.winner == claim.to_move, "{claim}");
                let value = values.iter().find(|fact| [fact.mine, fact.theirs] == open).unwrap().least;
                assert!(claim.value.iter().all(|claimed| *claimed == value.to_string()), "{claim}");
                accepted[usize::from(claim.value.is_some())] += 1;
            }
        }
    }
    assert!(accepted.iter().all(|&count| count > 100), "{accepted:?}");
}

#[test]
fn hostile_steps_are_refused() {
    let huge = [255, 255, 255, 255, 255, 255, 255, 255, 127];
    let lowest = [2, 0, 0, 255, 63, 0, 0];
    let cases: [(&[&[u8]], &str); 9] = [
        (&[&[129, 8]], "number of vertices"),
        (&[&[1, 1, 0, 0, 0, 1, 0]], "reference"),
        (&[&[1, 3], &huge], "reference"),
        (&[&[1, 1], &huge, &[0, 0]], "used twice"),
        (&[&[1, 1, 0, 0], &huge, &[0]], "clique"),
        (&[&[1, 2, 2, 0]], "vertex is out of range"),
        (&[&[1, 2, 0, 0], &huge, &[0]], "number is out of range"),
        (&[&[1], &lowest, &[1, 0, 0, 0], &huge, &[0; 9]], "sum is out of range"),
        (&[&[1, 2, 0, 0, 0, 49]], "exponent"),
    ];
    for (section, cause) in cases {
        let error = check(&mut Input::new(&mut &section.concat()[..]), &mut |_| {}).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_latest_fact_takes_the_place_of_one_that_is_forgotten() {
    // Three facts on a graph without edges: I have the vertex 0, the vertex 1, or the vertex 2.
    let made = [0, 1, 2].map(|v| [1, 1, v, 0, 0, 0]).concat();
    let left = |forgets: &[u8]| {
        let mut rules = Plain::new(3, |_, _| false).rules;
        rules.steps(&mut Input::new(&mut &[&made, forgets, &[0]].concat()[..]), |_, _| Ok(()))?;
        Result::Ok(Vec::from_iter(rules.facts.iter().flat_map(|fact| fact.mine)))
    };
    assert_eq!(left(&[7, 0]), Ok(vec![0, 1]));
    assert_eq!(left(&[7, 2]), Ok(vec![2, 1]));
    assert_eq!(left(&[7, 2, 7, 1, 7, 0]), Ok(vec![]));
    assert!(left(&[7, 3]).is_err() && left(&[7, 0].repeat(4)).is_err());
}
