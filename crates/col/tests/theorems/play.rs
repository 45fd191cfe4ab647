//! The members of a strip, the values of positions by plain search, and the ordinary rules' conditions.

use std::cell::RefCell;
use std::ops::Add;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use wintable_graph::Strip;

pub type Set = u128;

pub fn vertices(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let v = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(v)
    })
}

pub fn set_of(vertices: impl IntoIterator<Item = usize>) -> Set {
    vertices.into_iter().fold(0, |set, v| set | 1 << v)
}

pub fn has(set: Set, v: usize) -> bool {
    set >> v & 1 == 1
}

pub fn image(set: Set, images: &[usize]) -> Set {
    set_of(vertices(set).map(|v| images[v]))
}

pub const ONE: i64 = 1 << 48;

/// A multiple of `1 / ONE`, and whether a star is added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Value(pub i64, pub bool);

impl Value {
    pub fn reaches(self, other: Self) -> bool {
        self.0 > other.0 || self == other
    }

    /// The best bound that both reach, or one a little lower.
    pub fn floor(self, other: Self) -> Self {
        let common = [self, other].into_iter().find(|&low| self.reaches(low) && other.reaches(low));
        common.unwrap_or(Self(self.0 - ONE / 8, false))
    }

    /// What a whole premise must reach for this number, if anything.
    pub fn left_option(self) -> Option<Self> {
        let part = (0..).map(|halvings| ONE >> halvings).find(|part| self.0 % part == 0)?;
        (self.0 > 0 || part < ONE).then_some(Self(self.0 - part, true))
    }
}

impl Add for Value {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 != other.1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fact {
    pub mine: Set,
    pub theirs: Set,
    pub bound: Value,
}

impl Fact {
    pub fn all(self) -> Set {
        self.mine | self.theirs
    }

    pub fn mapped(self, images: &[usize]) -> Self {
        Self { mine: image(self.mine, images), theirs: image(self.theirs, images), ..self }
    }

    pub fn beats_left_option(self, goal: Self) -> bool {
        goal.theirs & !self.theirs == 0
            && goal.bound.left_option().is_some_and(|left| self.bound.reaches(left))
    }
}

impl Add for Fact {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            mine: self.mine | other.mine,
            theirs: self.theirs | other.theirs,
            bound: self.bound + other.bound,
        }
    }
}

pub struct Member {
    pub neighbours: Vec<Set>,
    values: RefCell<FxHashMap<(Set, Set), Value>>,
}

impl Member {
    pub fn beside(&self, set: Set) -> Set {
        vertices(set).fold(0, |beside, v| beside | self.neighbours[v])
    }

    /// By the definition, but for adding up the parts that have nothing to do with each other.
    pub fn value(&self, mine: Set, theirs: Set) -> Value {
        let Some(first) = vertices(mine | theirs).next() else { return Value::default() };
        if let Some(&value) = self.values.borrow().get(&(mine, theirs)) {
            return value;
        }
        let (mut part, mut new) = (0, 1 << first);
        while new != 0 {
            part |= new;
            new = (self.beside(new & mine) & mine | self.beside(new & theirs) & theirs) & !part;
        }
        if part != mine | theirs {
            return self.value(mine & part, theirs & part) + self.value(mine & !part, theirs & !part);
        }
        let left =
            vertices(mine).map(|v| self.value(mine & !(1 << v | self.neighbours[v]), theirs & !(1 << v)));
        let right =
            vertices(theirs).map(|v| self.value(mine & !(1 << v), theirs & !(1 << v | self.neighbours[v])));
        // The numbers that are not at most a left option, nor at least a right one.
        let low = left.map(|Value(x, star)| x + i64::from(!star)).max().unwrap_or(-1000 * ONE);
        let high = right.map(|Value(x, star)| x - i64::from(!star)).min().unwrap_or(1000 * ONE);
        let simplest = (0..40).map(|halvings| ONE >> halvings).find_map(|part| {
            let x =
                if high < 0 { high.div_euclid(part) * part } else { (low.max(0) + part - 1) / part * part };
            (low <= x && x <= high).then_some(Value(x, false))
        });
        let value = simplest.unwrap_or_else(|| {
            assert_eq!(low - 1, high + 1, "every value in Col is a number, or a number plus star");
            Value(low - 1, true)
        });
        self.values.borrow_mut().insert((mine, theirs), value);
        value
    }

    pub fn holds(&self, fact: Fact) -> bool {
        self.value(fact.mine, fact.theirs).reaches(fact.bound)
    }

    /// 0 is P1.
    pub fn winner(&self) -> usize {
        let all = set_of(0..self.neighbours.len());
        usize::from(!self.value(all, all).1)
    }

    /// Whether Map copies a fact about `source` to here.
    pub fn is_copy(&self, fact: Fact, source: &Self, images: &[usize]) -> bool {
        let is_kept = |v: usize| {
            let (before, after) = (source.neighbours[v], self.neighbours[images[v]]);
            let is_mine_kept = after & image(fact.mine, images) == after & image(before & fact.mine, images);
            let is_theirs_kept = image(before & fact.theirs, images) & !after == 0;
            (is_mine_kept || !has(fact.mine, v)) && (is_theirs_kept || !has(fact.theirs, v))
        };
        image(fact.all(), images).count_ones() == fact.all().count_ones() && vertices(fact.all()).all(is_kept)
    }

    /// Whether `premise` refutes their move `w` in `goal`.
    pub fn refutes(&self, premise: Fact, goal: Fact, w: usize) -> bool {
        let left_out = goal.theirs & !premise.theirs;
        let needed = Value(goal.bound.0 - if left_out == 0 { ONE } else { 0 }, true);
        !has(premise.mine, w)
            && left_out & !(1 << w | self.neighbours[w]) == 0
            && premise.bound.reaches(needed)
    }
}

/// A strip's members as `wintable_graph` builds them.
pub struct Members {
    pub strip: Strip,
    built: RefCell<FxHashMap<usize, Rc<Member>>>,
}

impl Members {
    pub fn new(strip: &Strip) -> Self {
        Self { strip: strip.clone(), built: RefCell::default() }
    }

    pub fn get(&self, length: usize) -> Rc<Member> {
        let build = || {
            let mut neighbours = vec![0; self.strip.vertex_count(length)];
            for (u, v) in self.strip.graph(length).edges() {
                neighbours[u] |= 1 << v;
                neighbours[v] |= 1 << u;
            }
            Rc::new(Member { neighbours, values: RefCell::default() })
        };
        Rc::clone(self.built.borrow_mut().entry(length).or_insert_with(build))
    }
}
