//! A finished proof about one graph, and the forms in which it can be written.

use std::io::{self, Read, Write};

use smallvec::SmallVec;
use wintable_base::proof::col::{CLAIM, END};
use wintable_base::proof::{read_number, write_number};
use wintable_base::workers::Context;

use crate::codec::coder::Encoder;
use crate::codec::step::Plain;
use crate::codec::waiting::Step;
use crate::codec::{Codec, Item, Model, at_width, vertex_count};
use crate::file::{PACKED, write_plain};
use crate::log::Event;
use crate::portions::Portions;
use crate::{Log, Uses, invalid};

/// A shorter section gains too little from packing.
const LEAST_PACKED: u64 = 200;

/// The step that states a result.
#[derive(Clone)]
pub struct Claim {
    /// The sets of each player's tokens and reserved vertices.
    pub marks: Vec<u8>,
    pub mover: u8,
    pub kind: u8,
    pub facts: Vec<u64>,
}

pub struct Section {
    /// The bytes before the steps: the game and the graph.
    pub start: Vec<u8>,
    pub steps: Log,
    pub claims: Vec<Claim>,
}

impl Section {
    /// The steps as they were made, with no fact forgotten.
    pub fn as_made(&self) -> impl Read {
        let mut ending = Vec::new();
        for claim in &self.claims {
            ending.push(CLAIM);
            ending.extend(claim.marks.iter().chain([&claim.mover, &claim.kind]));
            claim.facts.iter().for_each(|fact| write_number(&mut ending, self.steps.facts() - 1 - fact));
        }
        ending.push(END);
        self.start.chain(self.steps.read()).chain(io::Cursor::new(ending))
    }

    /// The plain section for the checker, which it can check in little memory. While that is read, `packed` gets
    /// the section as a packed file has it.
    pub fn read<'a>(
        &'a self,
        packed: Option<&'a mut dyn Write>,
        context: &Context,
    ) -> io::Result<Box<dyn Read + 'a>> {
        let mut packed: Box<dyn Write> = match packed {
            None if self.steps.is_short() => return Ok(Box::new(self.as_made())),
            None => Box::new(io::sink()),
            Some(packed) if self.start.len() as u64 + self.steps.length() < LEAST_PACKED => {
                let mut plain = Vec::new();
                self.as_made().read_to_end(&mut plain)?;
                write_plain(packed, &plain)?;
                return Ok(Box::new(io::Cursor::new(plain)));
            }
            Some(packed) => Box::new(packed),
        };
        packed.write_all(&[PACKED])?;
        let uses =
            Uses::under(&self.steps, self.claims.iter().flat_map(|claim| claim.facts.clone()), context)?;
        let mut start = self.start.iter().copied().skip(1);
        let n = read_number(&mut start).ok_or_else(unreadable)? as usize;
        let graph = Plain { bytes: &self.start[self.start.len() - start.len()..], n };
        at_width!(n, pack(self, graph, uses, packed))
    }
}

fn unreadable() -> io::Error {
    invalid("the prover has written something that is no step")
}

fn pack<'a, const W: usize>(
    section: &'a Section,
    mut graph: Plain,
    uses: Uses,
    mut packed: Box<dyn Write + 'a>,
) -> io::Result<Box<dyn Read + 'a>> {
    let mut model = Model::new(Encoder::new());
    let n = vertex_count(&mut model, graph.n)?;
    let codec = Codec::<W, _>::new(model, n, |v| graph.set(v).unwrap_or_default());
    let (mut packer, mut blocks) =
        (Packer { codec, n, uses, facts: 0, window: Vec::new() }, 0..section.steps.block_count());
    Ok(Box::new(Portions::new(move |plain| {
        let block = blocks.next();
        match block {
            Some(index) => packer.take(&section.steps, index)?,
            None => packer.finish(&section.claims)?,
        }
        std::mem::swap(plain, &mut packer.codec.plain);
        packed.write_all(&std::mem::take(&mut packer.codec.model.coder.bytes))?;
        Ok(block.is_some())
    })))
}

/// Holds steps back, since each is packed best inside the one that cites it.
struct Packer<const W: usize> {
    codec: Codec<W, Encoder>,
    n: usize,
    uses: Uses,
    /// How many facts of the log have been taken, and those of them that may still wait.
    facts: u64,
    window: Vec<u64>,
}

impl<const W: usize> Packer<W> {
    fn take(&mut self, log: &Log, index: usize) -> io::Result<()> {
        let (block, mut start, mut cited) = (log.block(index)?, 0, SmallVec::new());
        for event in block.events() {
            match event {
                Event::Cited { back } => cited.push(self.facts.wrapping_sub(back)),
                Event::Made { end } => {
                    let bytes =
                        block.bytes.get(std::mem::replace(&mut start, end)..end).ok_or_else(unreadable)?;
                    self.add(bytes, std::mem::take(&mut cited))?;
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, bytes: &[u8], cited: SmallVec<[u64; 8]>) -> io::Result<()> {
        let (number, uses) = (self.facts, self.uses.of_next_fact()?);
        self.facts += 1;
        if uses == 0 {
            return Ok(());
        }
        let rule = Plain { bytes, n: self.n }.rule().ok_or_else(unreadable)?;
        self.window.push(number);
        if self.codec.waiting.add(number, Step { rule, cited }, uses, self.n)
            == Codec::<W, Encoder>::MOST_HEIGHT
        {
            self.codec.item(Item::Root(number))?;
        }
        if self.window.len() == Codec::<W, Encoder>::MOST_STEPS { self.flush() } else { Ok(()) }
    }

    /// The latest step comes first, since it has the most within it.
    fn flush(&mut self) -> io::Result<()> {
        while let Some(number) = self.window.pop() {
            if self.codec.waiting.get(Some(number)).is_some_and(|known| known.step.is_some()) {
                self.codec.item(Item::Root(number))?;
            }
        }
        Ok(())
    }

    fn finish(&mut self, claims: &[Claim]) -> io::Result<()> {
        self.flush()?;
        claims
            .iter()
            .map(Item::Claim)
            .chain([Item::End])
            .try_for_each(|item| self.codec.item(item).map(drop))?;
        self.codec.model.coder.finish();
        Ok(())
    }
}
