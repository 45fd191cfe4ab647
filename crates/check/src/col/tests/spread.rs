//! A small graph inside one of about `64 * W` vertices, on which every step must have the same result.
//!
//! Plain play cannot check a large graph. But the rules look only at the vertices that a step names, so
//! moving those across the borders between words, among lone other vertices, must change nothing.

use super::*;

pub(super) struct Spread<const W: usize> {
    /// Where each vertex of the small graph is, ascending.
    places: Vec<usize>,
    rules: Rules<W>,
}

impl<const W: usize> Spread<W> {
    /// It takes the middle ones of `places`.
    pub fn new(neighbours: &[Set<1>], places: [usize; 7]) -> Self {
        let n = neighbours.len();
        // The lone vertices are even in number, so that a pairing can swap them.
        let rules = Rules { neighbours: vec![Set::EMPTY; 64 * W - n % 2], facts: Vec::new() };
        let mut spread = Self { places: places[(7 - n) / 2..][..n].to_vec(), rules };
        for (v, &set) in neighbours.iter().enumerate() {
            spread.rules.neighbours[spread.places[v]] = spread.set(set);
        }
        spread
    }

    /// It uses none of the operations under test.
    fn set(&self, set: Set<1>) -> Set<W> {
        let mut words = [0; W];
        for (v, place) in self.places.iter().enumerate() {
            words[place / 64] |= (set.0[0] >> v & 1) << (place % 64);
        }
        Set(words)
    }

    fn fact(&self, Fact { mine, theirs, least }: Fact<1>) -> Fact<W> {
        Fact { mine: self.set(mine), theirs: self.set(theirs), least }
    }

    fn lone_vertices(&self) -> impl Iterator<Item = usize> {
        (0..self.rules.neighbours.len()).filter(|v| !self.places.contains(v))
    }

    fn set_bytes(set: Set<W>) -> impl Iterator<Item = u8> {
        set.0.into_iter().flat_map(u64::to_le_bytes)
    }

    fn vertex_bytes(&self, vertices: &[u8]) -> Vec<u8> {
        vertices.iter().flat_map(|&v| two_bytes(self.places[usize::from(v)])).collect()
    }

    /// The same step with this graph's vertices.
    fn translate(&self, rule: Rule, step: &[u8]) -> Vec<u8> {
        match rule {
            Rule::Sum => {
                let (mut bytes, mut rest) = (Vec::new(), step);
                // Copies a number, and then as many vertices as it announces.
                let mut copy = |vertex_count: fn(usize) -> usize| {
                    let number = rest[0];
                    let vertices;
                    (vertices, rest) = rest[1..].split_at(vertex_count(number.into()));
                    bytes.push(number);
                    bytes.extend(self.vertex_bytes(vertices));
                    number
                };
                let (_private, _shared, cliques) = (copy(|count| count), copy(|count| count), copy(|_| 0));
                for _ in 0..cliques {
                    copy(|header| header / 3 + header % 3);
                }
                [&bytes, rest].concat()
            }
            Rule::All => {
                let sets = step[..2].iter().flat_map(|&set| Self::set_bytes(self.set(Set([set.into()]))));
                sets.chain(step[2..].iter().copied()).collect()
            }
            Rule::Map | Rule::Fork => [&step[..1], &self.vertex_bytes(&step[1..])].concat(),
            Rule::Pairing => {
                let mut images = vec![0; self.rules.neighbours.len()];
                for pair in self.lone_vertices().collect::<Vec<_>>().chunks(2) {
                    (images[pair[0]], images[pair[1]]) = (pair[1], pair[0]);
                }
                for (&place, &image) in self.places.iter().zip(step) {
                    images[place] = self.places[usize::from(image)];
                }
                images.into_iter().flat_map(two_bytes).collect()
            }
        }
    }

    /// Asserts that the step gives what it gave on the small graph: the `expected` fact, or a refusal.
    pub fn assert_same_step(
        &mut self,
        facts: &[Fact<1>],
        rule: Rule,
        step: &[u8],
        expected: Option<Fact<1>>,
    ) {
        self.rules.facts = facts.iter().map(|&fact| self.fact(fact)).collect();
        let found = rule.apply(&self.rules, &self.translate(rule, step));
        // A pairing's fact is about the whole graph.
        let has_lone = matches!(rule, Rule::Pairing) && expected.is_some();
        let lone = if has_lone { Set::of(self.lone_vertices()) } else { Set::EMPTY };
        assert_eq!(
            found.map(|fact| (fact.mine, fact.theirs, fact.least)),
            expected.map(|fact| (self.set(fact.mine) | lone, self.set(fact.theirs) | lone, fact.least)),
            "{step:?} at {:?}",
            self.places
        );
    }

    /// The same for a claim. Each lone vertex is reserved for both players, so that neither may take it.
    pub fn assert_same_claim(&mut self, facts: &[Fact<1>], step: &[u8], expected: &Option<Claim>) {
        self.rules.facts = facts.iter().map(|&fact| self.fact(fact)).collect();
        let lone = Set::of(self.lone_vertices());
        let sets = step.iter().zip([Set::EMPTY, Set::EMPTY, lone, lone]);
        let sets = sets.flat_map(|(&set, more)| Self::set_bytes(self.set(Set([set.into()])) | more));
        let bytes: Vec<_> = sets.chain(step[4..].iter().copied()).collect();
        let found = claim(&self.rules, "", &mut Input::new(&mut &bytes[..])).ok().map(|claim| {
            let back =
                |list: Vec<usize>| list.iter().filter_map(|v| self.places.binary_search(v).ok()).collect();
            Claim { tokens: claim.tokens.map(back), reserved: claim.reserved.map(back), ..claim }
        });
        assert_eq!(&found, expected, "{step:?} at {:?}", self.places);
    }
}
