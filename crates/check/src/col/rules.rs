//! The rules by which facts about one graph follow from earlier ones.
//!
//! All rest on one principle: I am never worse off with more vertices or fewer edges between them,
//! nor if the other player ("they") has fewer vertices or more edges between them.

use super::set::Set;
use super::value::{ONE, Value};
use crate::input::{Input, Result, require};

/// The game in which I may play on `mine` and they on `theirs` is worth at least `least` to me.
/// A vertex in both sets is *shared*, and one in a single set *private*.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fact<const W: usize> {
    pub mine: Set<W>,
    pub theirs: Set<W>,
    pub least: Value,
}

impl<const W: usize> Fact<W> {
    /// Whether the number in the bound has a left option. No integer up to 0 has one.
    pub fn has_left_option(&self) -> bool {
        self.least.number > 0 || self.least.number % ONE != 0
    }

    /// Whether this shows that `goal` is not at most the left option of its bound, given that it has no
    /// more of my vertices. That option is the number less its lowest bit, or less 1.
    pub fn beats_left_option(&self, goal: &Self) -> bool {
        let x = goal.least.number;
        goal.theirs.within(self.theirs) && self.least.is_at_least(x - (1 << (x | ONE).trailing_zeros()), true)
    }
}

pub(super) struct Rules<const W: usize> {
    pub neighbours: Vec<Set<W>>,
    pub facts: Vec<Fact<W>>,
}

impl<const W: usize> Rules<W> {
    /// Reads steps up to a zero byte. `conclude` reads the rest of each step 6, which adds no fact.
    /// Step 7 forgets a fact, and the latest takes its place.
    pub fn steps(
        &mut self,
        input: &mut Input,
        mut conclude: impl FnMut(&Self, &mut Input) -> Result<()>,
    ) -> Result<()> {
        loop {
            let fact = match input.byte()? {
                0 => return Ok(()),
                1 => self.sum(input)?,
                2 => self.all(input)?,
                3 => self.map(input)?,
                4 => self.fork(input)?,
                5 => self.pairing(input)?,
                6 => {
                    conclude(self, input)?;
                    continue;
                }
                7 => {
                    let index = input.step(self.facts.len())?;
                    self.facts.swap_remove(index);
                    continue;
                }
                other => return Err(format!("Col has no step {other}")),
            };
            debug_assert!((fact.mine | fact.theirs).all(|v| v < self.neighbours.len()));
            self.facts.try_reserve(1).map_err(|_| "there is no memory for more steps")?;
            self.facts.push(fact);
        }
    }

    fn cited(&self, input: &mut Input) -> Result<&Fact<W>> {
        Ok(&self.facts[input.step(self.facts.len())?])
    }

    /// The bound of an earlier fact, which must hold for the position (`mine`, `theirs`) too.
    pub fn least(&self, input: &mut Input, mine: Set<W>, theirs: Set<W>) -> Result<Value> {
        let fact = self.cited(input)?;
        require!(fact.mine.within(mine) && theirs.within(fact.theirs), "a fact is about another position");
        Ok(fact.least)
    }

    /// The vertices with a neighbour in `set`.
    pub fn beside(&self, set: Set<W>) -> Set<W> {
        set.fold(Set::EMPTY, |beside, v| beside | self.neighbours[v])
    }

    /// The vertices of `among` that are, or are adjacent to, each vertex of `set`.
    fn around_all(&self, set: Set<W>, among: Set<W>) -> Set<W> {
        set.fold(among, |common, v| common & (self.neighbours[v] | Set::one(v)))
    }

    /// Reads `count` vertices that are not yet `taken`, and takes them.
    fn take(&self, input: &mut Input, count: u64, taken: &mut Set<W>) -> Result<Set<W>> {
        let before = *taken;
        for _ in 0..count {
            let v = input.below(self.neighbours.len(), "a vertex")?;
            require!(!taken.has(v), "vertex {v} is used twice");
            *taken = *taken | Set::one(v);
        }
        Ok(*taken - before)
    }

    pub fn sum(&self, input: &mut Input) -> Result<Fact<W>> {
        let pieces = self.pieces(input)?;
        (0..input.number()?).try_fold(pieces, |sum, _| self.add(sum, self.cited(input)?))
    }

    /// Facts about disjoint parts add, if no edge joins my vertices in one to mine in another. For
    /// without their edges between the parts, which only hinder them, the game is the sum of the parts.
    pub fn add(&self, Fact { mine, theirs, least }: Fact<W>, part: &Fact<W>) -> Result<Fact<W>> {
        require!(!(part.mine | part.theirs).meets(mine | theirs), "the parts of a sum overlap");
        require!(!self.beside(part.mine).meets(mine), "an edge of mine joins two parts of a sum");
        Ok(Fact { mine: mine | part.mine, theirs: theirs | part.theirs, least: least.plus(part.least)? })
    }

    /// Paths and rings of my private (`p`) and shared (`s`) vertices, and cliques (`K`) of their private
    /// ones. A clique may be *hooked* on a shared end that is adjacent to all of it, or on two lone `s`.
    /// Without their other edges this is a sum of pieces, each worth at least:
    ///
    /// ```text
    /// p = 1    p-s-..-s-p = 1    p-s-..-s = 1/2     p-s-..-s-K = 0    s = *        s-K-s = 0
    /// K = -1   K-s-..-s-K = -1   K-s-..-s = -1/2    s-s-..-s = 0      a ring of s = 0
    /// ```
    ///
    /// So a private end counts 1/2, a clique -1, and a hook 1/2. By induction: their move in a chain or
    /// ring leaves pieces that count at least 1/2 more, and in `s-K-s` it leaves `*` or 2. Where the count
    /// is 1, 1/2 or -1/2, I reach its left option by taking an end, a free shared one if there is one.
    /// In `K-s-s` that leaves -1, as the other `s` joins the clique.
    fn pieces(&self, input: &mut Input) -> Result<Fact<W>> {
        let mut taken = Set::EMPTY;
        let private = input.number().and_then(|count| self.take(input, count, &mut taken))?;
        let shared = input.number().and_then(|count| self.take(input, count, &mut taken))?;
        let (mine, mut halves, mut star) = (private | shared, 0, false);
        // The vertices with at least one hook, and with two. A hook of `s-K-s` counts as two.
        let (mut once, mut twice) = (Set::EMPTY, Set::EMPTY);
        for _ in 0..input.number()? {
            let header = input.number()?;
            let clique = self.take(input, header / 3, &mut taken)?;
            let hooks = self.take(input, header % 3, &mut Set::EMPTY.clone())?;
            let joined = self.around_all(clique, clique | shared);
            require!(header >= 3 && (clique | hooks).within(joined), "a clique or its hook lacks an edge");
            let is_double = header % 3 == 2;
            require!(!hooks.meets(clique | if is_double { once } else { twice }), "a hook is not free");
            (once, twice) = (once | hooks, twice | if is_double { hooks } else { hooks & once });
            halves += (header % 3) as i64 - 2;
        }
        for v in mine {
            let hooks = i64::from(once.has(v)) + i64::from(twice.has(v));
            let links = (self.neighbours[v] & mine).count() as i64 + hooks;
            require!(links <= 1 + i64::from(shared.has(v)), "the pieces branch at vertex {v}");
            halves += if private.has(v) { 2 - links } else { 0 };
            star ^= shared.has(v) && links == 0;
        }
        Ok(Fact { mine, theirs: taken - private, least: Value::new(halves * (ONE / 2), star) })
    }

    /// By the definition, a game is at least the number `x` unless one of their moves leaves at most `x`,
    /// or it is itself at most the left option of `x`. A game that is at least `y*` is not at most `y`.
    pub fn all(&self, input: &mut Input) -> Result<Fact<W>> {
        let n = self.neighbours.len();
        let (mine, theirs, x) = (Set::read(input, n)?, Set::read(input, n)?, Value::read_number(input)?);
        let goal = Fact { mine, theirs, least: Value::new(x, false) };
        let (mut needs_left, mut refuted) = (goal.has_left_option(), Set::EMPTY);
        for _ in 0..input.number()? {
            let premise = self.cited(input)?;
            require!(premise.mine.within(mine), "a premise gives me a vertex that I do not have");
            refuted = refuted | self.refuted(&goal, premise);
            needs_left &= !premise.beats_left_option(&goal);
        }
        require!(!needs_left, "no premise beats the left option of the bound");
        // Move `v` is no better for them than `u` if both are shared or both private, and `v` is or is
        // adjacent to each neighbour of `u` that matters. For swap their names in the game after `v`:
        // compared with the game after `u`, they have no more vertices, and I have no more edges. They
        // have no fewer edges, since `u` has no neighbour left among their vertices.
        let mut open = theirs - refuted;
        for u in refuted {
            let (alike, matter) =
                if mine.has(u) { (open & mine, mine | theirs) } else { (open - mine, theirs) };
            open = open - self.around_all(self.neighbours[u] & matter, alike);
        }
        require!(open == Set::EMPTY, "the move on vertex {} is not refuted", open.min().unwrap_or(0));
        Ok(goal)
    }

    /// Their moves in `goal` that `premise` refutes, given that it has no more of my vertices.
    ///
    /// It holds after each move that takes none of its vertices from me, and bars them from all that it
    /// leaves out. If it leaves out none, then in it such a move is private, and costs them 1: by the rule
    /// of sums, for them, a game is worth at least that vertex and what the move leaves.
    pub fn refuted(&self, goal: &Fact<W>, premise: &Fact<W>) -> Set<W> {
        let (left_out, x) = (goal.theirs - premise.theirs, goal.least.number);
        match premise.least.is_at_least(if left_out == Set::EMPTY { x - ONE } else { x }, true) {
            true => self.around_all(left_out, goal.theirs - premise.mine),
            false => Set::EMPTY,
        }
    }

    pub fn map(&self, input: &mut Input) -> Result<Fact<W>> {
        let fact = self.cited(input)?;
        self.copy(fact, self, &self.images(input, fact.mine | fact.theirs)?)
    }

    /// Reads an image for each of `vertices`, in ascending order.
    fn images(&self, input: &mut Input, vertices: Set<W>) -> Result<Vec<usize>> {
        let mut images = vec![0; self.neighbours.len()];
        for v in vertices {
            images[v] = input.below(self.neighbours.len(), "a vertex")?;
        }
        Ok(images)
    }

    /// A fact about the graph `source` holds for any copy of its vertices in this graph in which I have
    /// no more edges, and they no fewer.
    pub fn copy(&self, fact: &Fact<W>, source: &Self, images: &[usize]) -> Result<Fact<W>> {
        let (image, all) = (|set: Set<W>| Set::of(set.map(|v| images[v])), fact.mine | fact.theirs);
        let copy = Fact { mine: image(fact.mine), theirs: image(fact.theirs), ..*fact };
        require!((copy.mine | copy.theirs).count() == all.count(), "an image is used twice");
        for v in all {
            let (kept, found) = (image(source.neighbours[v] & all), self.neighbours[images[v]]);
            require!(!fact.mine.has(v) || (found & copy.mine).within(kept), "a map gives me an edge");
            require!(!fact.theirs.has(v) || (kept & copy.theirs).within(found), "a map drops their edge");
        }
        Ok(copy)
    }

    /// Two new private vertices of theirs cost me 2, and then a common neighbour `v` costs no more. For
    /// drop their other edges at these three. If they take one of the two, they lose `v` again. If they
    /// take `v`, they lose both, and I only lose `v`, which is worth at most 1 to me.
    pub fn fork(&self, input: &mut Input) -> Result<Fact<W>> {
        let Fact { mine, theirs, least } = *self.cited(input)?;
        let stem = self.take(input, 1, &mut theirs.clone())?;
        let leaves = self.take(input, 2, &mut (mine | theirs))?;
        require!(leaves.within(self.beside(stem)), "a fork lacks an edge");
        Ok(Fact { mine, theirs: theirs | stem | leaves, least: least.plus(Value::new(-2 * ONE, false))? })
    }

    pub fn pairing(&self, input: &mut Input) -> Result<Fact<W>> {
        self.paired(&self.images(input, Set::of(0..self.neighbours.len()))?)
    }

    /// The whole graph is worth at least 0 if an automorphism swaps each vertex with another, or maps it
    /// to a neighbour. I answer each move with its image, and the images of their independent set are
    /// independent. They cannot hold the image: it is adjacent to their move, or else the move was my answer.
    pub fn paired(&self, images: &[usize]) -> Result<Fact<W>> {
        let all = Set::of(0..self.neighbours.len());
        let fact = self.copy(&Fact { mine: all, theirs: all, least: Value::new(0, false) }, self, images)?;
        for (v, &image) in images.iter().enumerate() {
            let is_swapped = image != v && images[image] == v;
            require!(is_swapped || self.neighbours[v].has(image), "vertex {v} is not paired");
        }
        Ok(fact)
    }
}
