//! A step of a proof about Col, and its plain bytes as docs/proofs.md gives them.

use smallvec::SmallVec;
use wintable_base::bits::Bits;
use wintable_base::proof::col::{ALL, FORK, MAP, PAIRING, SUM};
use wintable_base::proof::{read_number, write_number};

/// The vertices of each player in a fact.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Sides<const W: usize> {
    pub mine: Bits<W>,
    pub theirs: Bits<W>,
}

/// The paths, rings and cliques of a sum.
#[derive(Default)]
pub struct Pieces<const W: usize> {
    pub private: Bits<W>,
    pub shared: Bits<W>,
    /// Each with its hooks.
    pub cliques: SmallVec<[[Bits<W>; 2]; 8]>,
}

/// A step but for its references.
pub enum Rule<const W: usize> {
    Sum(Pieces<W>),
    /// The bound is a signed numerator and an exponent.
    All {
        sides: Sides<W>,
        bound: [u64; 2],
    },
    /// The image of each vertex of the cited fact, in ascending order.
    Map(Vec<usize>),
    Fork {
        stem: usize,
        leaves: [usize; 2],
    },
    Pairing(Vec<usize>),
}

pub fn write_set<const W: usize>(bytes: &mut Vec<u8>, set: Bits<W>, below: usize) {
    bytes.extend((0..below.div_ceil(8)).map(|index| set.byte(index) as u8));
}

#[inline(always)]
fn write_vertices(bytes: &mut Vec<u8>, vertices: impl IntoIterator<Item = usize>) {
    vertices.into_iter().for_each(|v| write_number(bytes, v as u64));
}

/// A number, and the vertices of some sets.
#[inline(always)]
fn write_list<const W: usize, const N: usize>(bytes: &mut Vec<u8>, header: usize, sets: [Bits<W>; N]) {
    write_number(bytes, header as u64);
    for set in sets {
        set.each(|v| if W <= 2 { bytes.push(v as u8) } else { write_number(bytes, v as u64) });
    }
}

impl<const W: usize> Rule<W> {
    /// Which of the five it is, from 0.
    pub fn kind(&self) -> usize {
        match self {
            Self::Sum(_) => 0,
            Self::All { .. } => 1,
            Self::Fork { .. } => 2,
            Self::Map(_) => 3,
            Self::Pairing(_) => 4,
        }
    }

    /// What its fact is about, given the sides of the cited facts.
    #[inline(always)]
    pub fn sides(&self, n: usize, cited: impl Iterator<Item = Sides<W>>) -> Sides<W> {
        let join = |a: Sides<W>, b: Sides<W>| Sides { mine: a.mine | b.mine, theirs: a.theirs | b.theirs };
        let cited = cited.fold(Sides::default(), join);
        match self {
            Self::Sum(Pieces { private, shared, cliques }) => {
                let theirs = cliques.iter().fold(*shared, |theirs, &[clique, _]| theirs | clique);
                join(Sides { mine: *private | *shared, theirs }, cited)
            }
            Self::All { sides, .. } => *sides,
            Self::Map(images) => {
                let Sides { mine, theirs } = cited;
                let image = |set: Bits<W>| {
                    (mine | theirs)
                        .zip(images)
                        .filter(|&(v, _)| set.has(v))
                        .map(|(_, &image)| image)
                        .collect()
                };
                Sides { mine: image(mine), theirs: image(theirs) }
            }
            &Self::Fork { stem, leaves: [first, second] } => {
                join(Sides { mine: Bits::EMPTY, theirs: Bits::from_iter([stem, first, second]) }, cited)
            }
            Self::Pairing(_) => Sides { mine: Bits::below(n), theirs: Bits::below(n) },
        }
    }

    #[inline(always)]
    pub fn write(&self, bytes: &mut Vec<u8>, n: usize, references: impl ExactSizeIterator<Item = usize>) {
        match self {
            Self::Sum(Pieces { private, shared, cliques }) => {
                bytes.push(SUM);
                for set in [*private, *shared] {
                    write_list(bytes, set.len(), [set]);
                }
                write_number(bytes, cliques.len() as u64);
                for &[clique, hooks] in cliques {
                    write_list(bytes, 3 * clique.len() + hooks.len(), [clique, hooks]);
                }
                write_number(bytes, references.len() as u64);
                write_vertices(bytes, references);
            }
            Self::All { sides, bound } => {
                bytes.push(ALL);
                [sides.mine, sides.theirs].into_iter().for_each(|set| write_set(bytes, set, n));
                bound.iter().for_each(|&number| write_number(bytes, number));
                write_number(bytes, references.len() as u64);
                write_vertices(bytes, references);
            }
            Self::Map(images) => {
                bytes.push(MAP);
                write_vertices(bytes, references.chain(images.iter().copied()));
            }
            &Self::Fork { stem, leaves: [first, second] } => {
                bytes.push(FORK);
                write_vertices(bytes, references.chain([stem, first, second]));
            }
            Self::Pairing(images) => {
                bytes.push(PAIRING);
                write_vertices(bytes, images.iter().copied());
            }
        }
    }
}

/// The plain bytes that the prover has written about a graph on `n` vertices.
pub struct Plain<'a> {
    pub bytes: &'a [u8],
    pub n: usize,
}

impl Plain<'_> {
    #[inline(always)]
    fn number(&mut self) -> Option<u64> {
        match *self.bytes.first()? {
            ..128 => self.bytes.split_off_first().map(|&byte| byte.into()),
            _ => read_number(std::iter::from_fn(|| self.bytes.split_off_first().copied())),
        }
    }

    #[inline(always)]
    fn vertex(&mut self) -> Option<usize> {
        self.number().map(|v| v as usize).filter(|&v| v < self.n)
    }

    #[inline(always)]
    fn vertices<const W: usize>(&mut self, count: u64) -> Option<Bits<W>> {
        (0..count).try_fold(Bits::EMPTY, |set, _| Some(set | Bits::one(self.vertex()?)))
    }

    pub fn set<const W: usize>(&mut self, below: usize) -> Option<Bits<W>> {
        let mut set = Bits::EMPTY;
        for (index, &byte) in self.bytes.split_off(..below.div_ceil(8))?.iter().enumerate() {
            set.0[index / 8] |= u64::from(byte) << (index % 8 * 8);
        }
        Some(set)
    }

    /// The step that these bytes are, without its references.
    pub fn rule<const W: usize>(mut self) -> Option<Rule<W>> {
        Some(match *self.bytes.split_off_first()? {
            SUM => {
                let private = self.number().and_then(|count| self.vertices(count))?;
                let shared = self.number().and_then(|count| self.vertices(count))?;
                let mut cliques = SmallVec::new();
                for _ in 0..self.number()? {
                    let header = self.number()?;
                    cliques.push([self.vertices(header / 3)?, self.vertices(header % 3)?]);
                }
                Rule::Sum(Pieces { private, shared, cliques })
            }
            ALL => {
                let sides = Sides { mine: self.set(self.n)?, theirs: self.set(self.n)? };
                Rule::All { sides, bound: [self.number()?, self.number()?] }
            }
            MAP => {
                self.number()?;
                Rule::Map(std::iter::from_fn(|| self.vertex()).collect())
            }
            FORK => {
                self.number()?;
                Rule::Fork { stem: self.vertex()?, leaves: [self.vertex()?, self.vertex()?] }
            }
            PAIRING => Rule::Pairing((0..self.n).map(|_| self.vertex()).collect::<Option<_>>()?),
            _ => return None,
        })
    }
}
