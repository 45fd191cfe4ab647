//! Reads from a proof what the checker does not report: its size, and the lemmas of its theorems.
//!
//! It verifies nothing, so it must only be given what the checker has accepted. docs/proofs.md and
//! docs/theorem-rules.md give the format. Each function gives `None` for bytes that it does not know.

use std::ops::Range;

use wintable_base::proof::read_number;
use wintable_check::{END, HEADER, col};
use wintable_col::Value;
use wintable_graph::Strip;

/// A lemma with runs: a position on one member, and all that arise as its runs grow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    pub length: usize,
    pub mine: Vec<usize>,
    pub theirs: Vec<usize>,
    /// What each is worth to me, at least.
    pub least: Value,
    pub step: usize,
    pub runs: Vec<Range<usize>>,
    /// Each vertex's image, if a pairing proves it.
    pub pairing: Option<Vec<usize>>,
}

/// The steps about single graphs in some sections.
pub fn step_count(sections: &[u8]) -> Option<u64> {
    let mut reader = Reader { bytes: sections, steps: 0 };
    reader.sections().map(|_| reader.steps)
}

/// The strip and the classes of each theorem in a file.
pub fn theorems(file: &[u8]) -> Option<Vec<(Strip, Vec<Class>)>> {
    Reader { bytes: file.get(HEADER.len()..)?, steps: 0 }.sections()
}

struct Reader<'a> {
    bytes: &'a [u8],
    steps: u64,
}

impl Reader<'_> {
    fn byte(&mut self) -> Option<u8> {
        self.bytes.split_off_first().copied()
    }

    fn number(&mut self) -> Option<usize> {
        read_number(std::iter::from_fn(|| self.byte()))?.try_into().ok()
    }

    fn numbers(&mut self, count: usize) -> Option<Vec<usize>> {
        (0..count).map(|_| self.number()).collect()
    }

    fn skip(&mut self, count: usize) -> Option<()> {
        (0..count).try_for_each(|_| self.number().map(drop))
    }

    fn skip_list(&mut self) -> Option<()> {
        self.number().and_then(|count| self.skip(count))
    }

    fn bits(&mut self, below: usize) -> Option<&[u8]> {
        self.bytes.split_off(..below.div_ceil(8))
    }

    fn set(&mut self, below: usize) -> Option<Vec<usize>> {
        let bits = self.bits(below)?;
        Some((0..below).filter(|v| bits[v / 8] >> (v % 8) & 1 == 1).collect())
    }

    fn sections(&mut self) -> Option<Vec<(Strip, Vec<Class>)>> {
        let mut theorems = Vec::new();
        loop {
            match self.byte() {
                None | Some(END) => return Some(theorems),
                Some(col::GAME) => {
                    let n = self.number()?;
                    (0..n).try_for_each(|v| self.bits(v).map(drop))?;
                    self.ordinary_steps(n, false)?;
                }
                Some(col::THEOREM) => theorems.push(self.theorem()?),
                Some(_) => return None,
            }
        }
    }

    /// Returns how many claims there are, or on a page how many lemmas.
    fn ordinary_steps(&mut self, n: usize, is_page: bool) -> Option<usize> {
        // The length of a Map is that of its fact's set of vertices, so those sets are kept, end to end.
        let (size, mut sets, mut count, mut claims) = (n.div_ceil(8), Vec::<u8>::new(), 0_usize, 0);
        loop {
            let start = sets.len();
            sets.resize(start + size, 0);
            let (earlier, set) = sets.split_at_mut(start);
            let fact = |back: usize| earlier.get(count.checked_sub(back + 1)? * size..)?.get(..size);
            let unite = |set: &mut [u8], more: &[u8]| set.iter_mut().zip(more).for_each(|(a, b)| *a |= b);
            match self.byte()? {
                0 => return Some(claims),
                1 => {
                    for _ in 0..2 {
                        self.number().and_then(|count| self.vertices(count, set))?;
                    }
                    for _ in 0..self.number()? {
                        let header = self.number()?;
                        self.vertices(header / 3 + header % 3, set)?;
                    }
                    for _ in 0..self.number()? {
                        unite(set, fact(self.number()?)?);
                    }
                }
                2 => {
                    unite(set, self.bits(n)?);
                    unite(set, self.bits(n)?);
                    self.skip(2)?;
                    self.skip_list()?;
                }
                3 => {
                    let images = fact(self.number()?)?.iter().map(|byte| byte.count_ones() as usize).sum();
                    self.vertices(images, set)?;
                }
                4 => {
                    unite(set, fact(self.number()?)?);
                    self.vertices(3, set)?;
                }
                5 => self.vertices(n, set)?,
                6 => {
                    (0..if is_page { 2 } else { 4 }).try_for_each(|_| self.bits(n).map(drop))?;
                    let has_value = !is_page && self.numbers(2)?[1] == 2;
                    self.skip(1 + usize::from(has_value))?;
                    sets.truncate(start);
                    claims += 1;
                    continue;
                }
                _ => return None,
            }
            count += 1;
            self.steps += 1;
        }
    }

    fn vertices(&mut self, count: usize, set: &mut [u8]) -> Option<()> {
        for _ in 0..count {
            let v = self.number()?;
            *set.get_mut(v / 8)? |= 1 << (v % 8);
        }
        Some(())
    }

    fn strip(&mut self) -> Option<Strip> {
        let (width, is_ring) = (self.number()? + 1, self.number()? == 1);
        let end = |end: usize| match end.checked_sub(width) {
            Some(letter) => char::from(b'a' + (letter % 26) as u8).to_string(),
            None => end.to_string(),
        };
        let mut strip = if is_ring { Strip::new(width).ring() } else { Strip::new(width) };
        for add in [Strip::inside, Strip::next, Strip::first, Strip::last, Strip::every] {
            let ends = self.number().and_then(|count| self.numbers(2 * count))?;
            let edges =
                Vec::from_iter(ends.chunks(2).map(|edge| format!("{}-{}", end(edge[0]), end(edge[1]))));
            strip = add(strip, &edges.join(",")).ok()?;
        }
        strip.check().ok().map(|()| strip)
    }

    fn theorem(&mut self) -> Option<(Strip, Vec<Class>)> {
        // How many runs each lemma has.
        let (strip, mut runs, mut classes) = (self.strip()?, Vec::new(), Vec::new());
        self.skip(1)?;
        loop {
            match self.byte()? {
                0 => return Some((strip, classes)),
                1 => {
                    let n = strip.vertex_count(self.number()?);
                    runs.resize(runs.len() + self.ordinary_steps(n, true)?, 0);
                }
                2 => {
                    let stated: Vec<_> =
                        (0..self.number()?).map(|_| self.statement(&strip)).collect::<Option<_>>()?;
                    runs.extend(stated.iter().map(|class| class.runs.len()));
                    for mut class in stated {
                        self.proof(&strip, &mut class, &runs)?;
                        classes.extend((!class.runs.is_empty()).then_some(class));
                    }
                }
                3 => self.skip(4).and_then(|()| self.skip_list())?,
                4 => self.number().and_then(|length| self.skip(3 + strip.vertex_count(length)))?,
                _ => return None,
            }
        }
    }

    fn statement(&mut self, strip: &Strip) -> Option<Class> {
        let length = self.number()?;
        let (mine, theirs) = (self.set(strip.vertex_count(length))?, self.set(strip.vertex_count(length))?);
        let zigzag = read_number(std::iter::from_fn(|| self.byte()))?;
        let [exponent, star, step, runs] = self.numbers(4)?.try_into().ok()?;
        let number = Value::dyadic((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64), exponent.try_into().ok()?);
        let least = if star == 1 { number + Value::star() } else { number };
        let runs = self.numbers(2 * runs)?.chunks(2).map(|run| run[0]..run[1]).collect();
        Some(Class { length, mine, theirs, least, step: step + 1, runs, pairing: None })
    }

    /// Passes over the proof of `class`, and notes it if it is just a pairing.
    fn proof(&mut self, strip: &Strip, class: &mut Class, runs: &[usize]) -> Option<()> {
        let (mut goals, mut is_split) = (1, false);
        while goals > 0 {
            goals -= 1;
            match self.byte()? {
                1 => (_, goals, is_split) = (self.number()?, goals + 2, true),
                2 => self.sum(strip, runs)?,
                3 => (0..self.number()?).try_for_each(|_| self.sum(strip, runs))?,
                4 => class.pairing = Some(self.placement(strip, class.length)?).filter(|_| !is_split),
                _ => return None,
            }
        }
        Some(())
    }

    fn sum(&mut self, strip: &Strip, runs: &[usize]) -> Option<()> {
        for _ in 0..self.number()? {
            let lemma = self.number()?;
            self.skip(*runs.get(lemma)?)?;
            self.placement(strip, 0)?;
        }
        Some(())
    }

    /// The image of each vertex, if the member of this length is laid on itself.
    fn placement(&mut self, strip: &Strip, length: usize) -> Option<Vec<usize>> {
        let (start, kind, width) = (self.number()?, self.number()?, strip.width());
        let mut order = |count| if kind < 2 { Some(Vec::from_iter(0..count)) } else { self.numbers(count) };
        let (within, extras) = (order(width)?, order(strip.vertex_count(0))?);
        let units =
            (0..length).map(|unit| (start + if kind % 2 == 0 { unit } else { length - unit }) % length);
        let images = units.flat_map(|unit| within.iter().map(move |v| unit * width + v));
        Some(images.chain(extras.iter().map(|extra| length * width + extra)).collect())
    }
}
