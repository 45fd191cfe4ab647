//! Reads and writes theorems as docs/theorem-rules.md describes them. The reader takes only what is well formed.

use std::ops::Range;

use wintable_base::proof::{read_number, write_number, write_signed};
use wintable_graph::Strip;

use crate::play::{Fact, Members, ONE, Set, Value, has, set_of, vertices};

#[derive(Clone, Debug, PartialEq)]
pub struct Lemma {
    pub length: usize,
    pub fact: Fact,
    pub step: usize,
    pub runs: Vec<Range<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub start: usize,
    pub is_backwards: bool,
    /// Of the vertices in a unit, and of the extras.
    pub orders: [Vec<usize>; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub lemma: usize,
    pub growth: Vec<usize>,
    pub placement: Placement,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Proof {
    /// A page, and the number of a fact on it.
    Page(usize, usize),
    Split(usize, Box<[Proof; 2]>),
    Sum(Vec<Part>),
    All(Vec<Vec<Part>>),
    Pairing(Placement),
}

/// A piece of an ordinary step.
#[derive(Clone, Debug)]
pub enum Item {
    Number(usize),
    Vertex(usize),
    Set(Vec<usize>),
    Bound(i64),
    /// Counted from the first fact.
    Fact(usize),
}

/// Ordinary steps, each with its fact.
pub type Page = Vec<(Vec<Item>, Fact)>;

#[derive(Clone, Debug)]
pub struct Claim {
    pub from: usize,
    pub step: usize,
    pub winner: usize,
    /// The period in steps.
    pub period: usize,
    pub lemmas: Vec<usize>,
}

impl Claim {
    pub fn has(&self, length: usize) -> bool {
        length.checked_sub(self.from).is_some_and(|more| more.is_multiple_of(self.step))
    }
}

#[derive(Default)]
pub struct Theorem {
    pub strip: Strip,
    pub pages: Vec<Page>,
    pub lemmas: Vec<Lemma>,
    pub proofs: Vec<Proof>,
    pub claims: Vec<Claim>,
    /// The name of each field in the file, and its bytes.
    pub fields: Vec<(&'static str, Range<usize>)>,
}

/// The strip with these edges inside, next, first, last and every.
pub fn strip(width: usize, [inside, next, first, last, every]: [&str; 5], is_ring: bool) -> Strip {
    let strip = || Strip::new(width).inside(inside)?.next(next)?.first(first)?.last(last)?.every(every);
    if is_ring { strip().unwrap().ring() } else { strip().unwrap() }
}

/// The same from numbers: the end `width` is the letter a, and so on.
pub fn numbered_strip(width: usize, edges: [Vec<[usize; 2]>; 5], is_ring: bool) -> Strip {
    let end = |end: usize| {
        if end < width { end.to_string() } else { char::from(b'a' + (end - width) as u8).into() }
    };
    let edges = edges.map(|edges| Vec::from_iter(edges.iter().map(|edge| edge.map(end).join("-"))).join(","));
    strip(width, edges.each_ref().map(String::as_str), is_ring)
}

/// The fact in which both players have all of a member.
pub fn whole(strip: &Strip, length: usize, bound: Value) -> Fact {
    let all = set_of(0..strip.vertex_count(length));
    Fact { mine: all, theirs: all, bound }
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
    theorem: Theorem,
}

impl Theorem {
    pub fn read(section: &[u8]) -> Self {
        let mut reader = Reader { bytes: section, at: 0, theorem: Self::default() };
        assert_eq!(reader.number("section"), 3);
        let (width, is_ring) = (reader.number("width") + 1, reader.number("ring") == 1);
        let edges = [(); 5].map(|()| reader.list("edges", |r| [r.number("end"), r.number("end")]));
        reader.theorem.strip = numbered_strip(width, edges, is_ring);
        reader.number("longest");
        loop {
            match reader.number("kind of step") {
                0 => return reader.theorem,
                1 => reader.page(),
                2 => reader.classes(),
                3 => reader.claim(),
                other => panic!("the prover writes no step {other} for a strip"),
            }
        }
    }
}

impl Reader<'_> {
    fn take(&mut self, name: &'static str, count: usize) -> impl Iterator<Item = u8> {
        self.theorem.fields.push((name, self.at..self.at + count));
        self.at += count;
        self.bytes[self.at - count..self.at].iter().copied()
    }

    fn number(&mut self, name: &'static str) -> usize {
        let count = self.bytes[self.at..].iter().position(|&byte| byte < 128).unwrap() + 1;
        read_number(self.take(name, count)).unwrap() as usize
    }

    fn list<T>(&mut self, name: &'static str, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.number(name)).map(|_| item(self)).collect()
    }

    fn set(&mut self, name: &'static str, length: usize) -> Set {
        let bytes = self.take(name, self.theorem.strip.vertex_count(length).div_ceil(8));
        bytes.enumerate().map(|(place, byte)| Set::from(byte) << (8 * place)).sum()
    }

    fn bound(&mut self, name: &'static str) -> i64 {
        let m = self.number(name) as i64;
        (if m % 2 == 0 { m / 2 } else { -(m + 1) / 2 }) * (ONE >> self.number(name))
    }

    fn page(&mut self) {
        let (length, mut page) = (self.number("length of a page"), Page::new());
        let member = Members::new(&self.theorem.strip).get(length);
        loop {
            let kind = self.number("ordinary step");
            let mut step = Ordinary { reader: self, page: &page, length, items: vec![Item::Number(kind)] };
            let fact = match kind {
                0 => return self.theorem.pages.push(page),
                1 => step.sum(&member.neighbours),
                2 => step.all(),
                3 => {
                    let fact = step.fact();
                    step.map(fact)
                }
                4 => step.fact() + Fact { mine: 0, theirs: step.vertices(3), bound: Value(-2 * ONE, false) },
                5 => step.map(whole(&step.reader.theorem.strip, length, Value::default())),
                _ => {
                    let (mine, theirs) =
                        (self.set("set on a page", length), self.set("set on a page", length));
                    let index = page.len() - 1 - self.number("fact of a lemma");
                    let fact = Fact { mine, theirs, bound: page[index].1.bound };
                    self.theorem.lemmas.push(Lemma { length, fact, step: 1, runs: Vec::new() });
                    self.theorem.proofs.push(Proof::Page(self.theorem.pages.len(), index));
                    continue;
                }
            };
            let items = step.items;
            page.push((items, fact));
        }
    }

    fn classes(&mut self) {
        let lemmas = self.list("lemmas", |r| {
            let length = r.number("length of a lemma");
            let (mine, theirs) = (r.set("mine", length), r.set("theirs", length));
            let fact = Fact { mine, theirs, bound: Value(r.bound("bound"), r.number("star") == 1) };
            let step = r.number("step of a lemma") + 1;
            Lemma {
                length,
                fact,
                step,
                runs: r.list("runs", |r| r.number("start of a run")..r.number("end of a run")),
            }
        });
        let count = lemmas.len();
        self.theorem.lemmas.extend(lemmas);
        for _ in 0..count {
            let proof = self.proof();
            self.theorem.proofs.push(proof);
        }
    }

    fn proof(&mut self) -> Proof {
        match self.number("rule") {
            1 => Proof::Split(self.number("split run"), Box::new([self.proof(), self.proof()])),
            2 => Proof::Sum(self.sum()),
            3 => Proof::All(self.list("premises", Self::sum)),
            _ => Proof::Pairing(self.placement()),
        }
    }

    fn sum(&mut self) -> Vec<Part> {
        self.list("parts", |r| {
            let lemma = r.number("lemma of a part");
            let growth = (0..r.theorem.lemmas[lemma].runs.len()).map(|_| r.number("growth")).collect();
            Part { lemma, growth, placement: r.placement() }
        })
    }

    fn placement(&mut self) -> Placement {
        let (start, kind) = (self.number("unit of a placement"), self.number("kind of a placement"));
        let counts = [self.theorem.strip.width(), self.theorem.strip.vertex_count(0)];
        let orders =
            counts.map(|count| (0..count).map(|v| if kind < 2 { v } else { self.number("image") }).collect());
        Placement { start, is_backwards: kind % 2 == 1, orders }
    }

    fn claim(&mut self) {
        let [from, step, winner, period] = ["from", "step", "winner", "period"].map(|name| self.number(name));
        let lemmas = self.list("lemmas of a claim", |r| r.number("lemma of a claim"));
        self.theorem.claims.push(Claim { from, step, winner, period: period + 1, lemmas });
    }
}

/// The reader of one ordinary step on a page.
struct Ordinary<'a, 'b> {
    reader: &'a mut Reader<'b>,
    page: &'a Page,
    length: usize,
    items: Vec<Item>,
}

impl Ordinary<'_, '_> {
    fn number(&mut self) -> usize {
        let number = self.reader.number("ordinary number");
        self.items.push(Item::Number(number));
        number
    }

    fn vertex(&mut self) -> usize {
        let v = self.reader.number("ordinary vertex");
        self.items.push(Item::Vertex(v));
        v
    }

    fn vertices(&mut self, count: usize) -> Set {
        set_of((0..count).map(|_| self.vertex()))
    }

    fn fact(&mut self) -> Fact {
        let index = self.page.len() - 1 - self.reader.number("ordinary reference");
        self.items.push(Item::Fact(index));
        self.page[index].1
    }

    fn sum(&mut self, neighbours: &[Set]) -> Fact {
        let [private, shared] = [(); 2].map(|()| {
            let count = self.number();
            self.vertices(count)
        });
        let (mine, mut theirs, mut halves) = (private | shared, shared, 0);
        let mut links = Vec::from_iter(neighbours.iter().map(|set| i64::from((set & mine).count_ones())));
        for _ in 0..self.number() {
            let header = self.number();
            theirs |= self.vertices(header / 3);
            vertices(self.vertices(header % 3)).for_each(|hook| links[hook] += 1);
            halves += (header % 3) as i64 - 2;
        }
        halves += vertices(private).map(|v| 2 - links[v]).sum::<i64>();
        let stars = vertices(shared).filter(|&v| links[v] == 0).count();
        let pieces = Fact { mine, theirs, bound: Value(halves * (ONE / 2), stars % 2 == 1) };
        (0..self.number()).fold(pieces, |sum, _| sum + self.fact())
    }

    fn all(&mut self) -> Fact {
        let [mine, theirs] = [(); 2].map(|()| self.reader.set("ordinary set", self.length));
        let bound = self.reader.bound("ordinary bound");
        self.items.extend([mine, theirs].map(|set| Item::Set(vertices(set).collect())));
        self.items.push(Item::Bound(bound));
        for _ in 0..self.number() {
            self.fact();
        }
        Fact { mine, theirs, bound: Value(bound, false) }
    }

    fn map(&mut self, fact: Fact) -> Fact {
        fact.mapped(&Vec::from_iter((0..128).map(|v| if has(fact.all(), v) { self.vertex() } else { 0 })))
    }
}

/// The bytes of a section so far.
#[derive(Clone, Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn theorem(strip: &Strip, longest: usize) -> Self {
        let mut writer = Self::default().numbers([3, strip.width() - 1, strip.is_ring().into()]);
        for edges in strip.edges() {
            writer = writer.numbers([edges.len()]).numbers(edges.concat());
        }
        writer.numbers([longest])
    }

    pub fn numbers(mut self, numbers: impl IntoIterator<Item = usize>) -> Self {
        numbers.into_iter().for_each(|number| write_number(&mut self.0, number as u64));
        self
    }

    pub fn set(mut self, set: impl IntoIterator<Item = usize>, n: usize) -> Self {
        let start = self.0.len();
        self.0.resize(start + n.div_ceil(8), 0);
        set.into_iter().for_each(|v| self.0[start + v / 8] |= 1 << (v % 8));
        self
    }

    pub fn bound(mut self, number: i64) -> Self {
        let twos = (number | ONE).trailing_zeros();
        write_signed(&mut self.0, number >> twos);
        self.numbers([48 - twos as usize])
    }

    /// The step Classes, up to its proofs.
    pub fn state(self, strip: &Strip, lemmas: &[Lemma]) -> Self {
        let (width, extras) = (strip.width(), strip.vertex_count(0));
        lemmas.iter().fold(self.numbers([2, lemmas.len()]), |writer, Lemma { length, fact, step, runs }| {
            let n = length * width + extras;
            let writer = writer.numbers([*length]).set(vertices(fact.mine), n).set(vertices(fact.theirs), n);
            let writer = writer.bound(fact.bound.0).numbers([fact.bound.1.into(), step - 1, runs.len()]);
            writer.numbers(runs.iter().flat_map(|run| [run.start, run.end]))
        })
    }

    pub fn proof(self, proof: &Proof) -> Self {
        match proof {
            Proof::Page(..) => panic!("a page is no rule"),
            Proof::Split(run, cases) => cases.iter().fold(self.numbers([1, *run]), Self::proof),
            Proof::Sum(parts) => self.numbers([2]).sum(parts),
            Proof::All(sums) => {
                sums.iter().fold(self.numbers([3, sums.len()]), |writer, sum| writer.sum(sum))
            }
            Proof::Pairing(placement) => self.numbers([4]).placement(placement),
        }
    }

    fn sum(self, parts: &[Part]) -> Self {
        parts.iter().fold(self.numbers([parts.len()]), |writer, part| {
            writer.numbers([part.lemma]).numbers(part.growth.clone()).placement(&part.placement)
        })
    }

    fn placement(self, Placement { start, is_backwards, orders }: &Placement) -> Self {
        self.numbers([*start, 2 + usize::from(*is_backwards)]).numbers(orders.concat())
    }

    pub fn claim(self, Claim { from, step, winner, period, lemmas }: &Claim) -> Self {
        self.numbers([3, *from, *step, *winner, period - 1, lemmas.len()]).numbers(lemmas.clone())
    }

    /// Ends the section, and gives it to the checker.
    pub fn check(self) -> Result<Vec<wintable_check::Claim>, String> {
        crate::check(&self.numbers([0]).0)
    }
}
