//! Packs and unpacks a section about Col.
//!
//! A plain proof builds up from small facts. A packed one goes down from large facts, since a step says much about
//! its premises: after their move, only a few vertices are left to choose from. So a step is packed inside the
//! first one that cites it, as answers to questions whose odds are learnt on the way.
//!
//! The writer and the reader run the same code, and both build the plain steps from the answers alone. So the
//! bytes that the prover has checked are the bytes that a reader gets.
//!
//! The questions, their order and their cases are the format. They cannot change within a version.

mod all;
pub mod coder;
mod graph;
mod ledger;
mod model;
mod pieces;
pub mod step;
mod sum;
pub mod waiting;

use std::io::Result;

use smallvec::SmallVec;
use wintable_base::bits::Bits;
use wintable_base::cpu::Level;
use wintable_base::proof::col::{CLAIM, END, GAME};
use wintable_base::proof::write_number;
use wintable_base::with_cpu;

use self::coder::Coder;
use self::graph::Graph;
use self::ledger::{Handle, Ledger};
pub use self::model::Model;
use self::model::case;
use self::pieces::Habits;
use self::step::{Rule, Sides, write_set};
use self::waiting::{Number, Step, Waiting};
use crate::{Claim, invalid};

const MOST_VERTICES: u64 = 1024;

/// What a section is made of.
pub enum Item<'a> {
    /// A fact, and within it those that it is the first to cite.
    Root(u64),
    Claim(&'a Claim),
    End,
}

/// What the citing step has said of a fact.
#[derive(Clone, Copy)]
struct Setting<const W: usize> {
    /// Their vertices, and some that mine are among.
    sides: Sides<W>,
    /// The kind of the citing rule, or 4 if there is none.
    within: usize,
    depth: usize,
}

type Citations = SmallVec<[(Handle, Number); 8]>;

pub struct Codec<const W: usize, C> {
    pub model: Model<C>,
    pub waiting: Waiting<W>,
    /// The plain bytes that have not been taken yet.
    pub plain: Vec<u8>,
    graph: Graph<W>,
    ledger: Ledger<W>,
    /// The sets of the last claim, which the next one mostly repeats.
    marks: Vec<u8>,
    steps_left: usize,
    cpu: Level,
}

/// The first thing in a section, which decides how wide its sets are.
pub fn vertex_count(model: &mut Model<impl Coder>, wanted: usize) -> Result<usize> {
    let n = model.number(model::VERTEX_COUNT, 0, wanted as u64);
    if n <= MOST_VERTICES { Ok(n as usize) } else { Err(invalid("the number of vertices is out of range")) }
}

/// Calls `$function::<W>` with sets that are as wide as the checker's for `$n` vertices.
macro_rules! at_width {
    ($n:expr, $function:ident $arguments:tt) => {
        match $n {
            ..=64 => $function::<1> $arguments,
            65..=128 => $function::<2> $arguments,
            _ => $function::<16> $arguments,
        }
    };
}
pub(crate) use at_width;

/// A few classes of the size of a set.
#[inline(always)]
fn size<const W: usize>(set: Bits<W>) -> (usize, usize) {
    (set.len() / 3, 8)
}

impl<const W: usize, C: Coder> Codec<W, C> {
    /// So many steps may be one inside the other. Wide sets take more of the stack.
    pub const MOST_HEIGHT: usize = if W <= 2 { 64 } else { 16 };
    /// A root has at most so many steps, whose plain bytes are held until it ends.
    pub const MOST_STEPS: usize = (1 << 15) / W;

    /// Begins with the graph. `wanted` gives the neighbours below each vertex in turn.
    pub fn new(mut model: Model<C>, n: usize, mut wanted: impl FnMut(usize) -> Bits<W>) -> Self {
        let (mut plain, mut neighbours) = (vec![GAME], Vec::<Bits<W>>::new());
        write_number(&mut plain, n as u64);
        for v in 0..n {
            let lower = model.set(model::EDGE, v, wanted(v));
            write_set(&mut plain, lower, v);
            lower.each(|u| neighbours[u] |= Bits::one(v));
            neighbours.push(lower);
        }
        let (waiting, ledger, marks) = (Waiting::default(), Ledger::default(), vec![0; 4 * n.div_ceil(8)]);
        Self {
            model,
            waiting,
            plain,
            graph: Graph::new(&neighbours),
            ledger,
            marks,
            steps_left: 0,
            cpu: Level::fastest(),
        }
    }

    /// Returns whether more items follow.
    pub fn item(&mut self, wanted: Item) -> Result<bool> {
        self.steps_left = Self::MOST_STEPS;
        let (kind, root, claim) = match wanted {
            Item::Root(number) => (0, Some(number), None),
            Item::Claim(claim) => (1, None, Some(claim)),
            Item::End => (2, None, None),
        };
        let (kind, before) = (self.model.number(model::ITEM, 0, kind), self.plain.len());
        let result = match kind {
            0 => self.root(root),
            1 => self.claim(claim),
            2 => {
                self.plain.push(END);
                Ok(())
            }
            _ => Err(invalid("a packed section has an unknown item")),
        };
        if self.model.coder.has_run_out() {
            self.plain.truncate(before);
            return Err(invalid("the file ends too soon"));
        }
        result.map(|()| kind != 2)
    }

    /// For a fact of which nothing is known.
    fn any_setting(&mut self, wanted: Number, depth: usize) -> Setting<W> {
        let n = self.graph.vertex_count;
        let theirs = self.model.set(model::ANY_SET, n, self.waiting.sides(wanted).theirs);
        Setting { sides: Sides { mine: Bits::below(n), theirs }, within: 4, depth }
    }

    fn root(&mut self, wanted: Number) -> Result<()> {
        let setting = self.any_setting(wanted, 0);
        let fact = self.step(setting, wanted, &mut Habits::default())?;
        self.ledger.list(fact);
        Ok(())
    }

    fn claim(&mut self, wanted: Option<&Claim>) -> Result<()> {
        for (index, mark) in self.marks.iter_mut().enumerate() {
            let change = wanted.map_or(0, |claim| claim.marks[index] ^ *mark);
            *mark ^= self.model.number(model::MARK, 0, change.into()) as u8;
        }
        let mover = self.model.bits(1, wanted.map_or(0, |claim| claim.mover.into()));
        let kind = self.model.number(model::CLAIM, 0, wanted.map_or(0, |claim| claim.kind.into()));
        let mut cited = Citations::new();
        for index in 0..if kind == 2 { 2 } else { 1 } {
            let wanted = wanted.and_then(|claim| claim.facts.get(index).copied());
            let setting = self.any_setting(wanted, 0);
            self.cite(setting, wanted, &mut Habits::default(), &mut cited)?;
        }
        self.plain.push(CLAIM);
        self.plain.extend(&self.marks);
        let references = cited.iter().map(|&(fact, _)| self.ledger.reference(fact) as u64);
        [mover, kind].into_iter().chain(references).for_each(|number| write_number(&mut self.plain, number));
        self.release(&cited);
        Ok(())
    }

    /// Adds to `cited` an earlier fact, or one whose step follows here. Returns its sides.
    fn cite(
        &mut self,
        setting: Setting<W>,
        wanted: Number,
        habits: &mut Habits<W>,
        cited: &mut Citations,
    ) -> Result<Sides<W>> {
        if cited.len() >= 2 * self.graph.vertex_count + 8 {
            return Err(invalid("a packed step cites too many facts"));
        }
        // A citation of a wide fact is slow to check, so a file has to pay for it.
        self.model.bits(W / 2, 0);
        let (held, uses) = self.waiting.get(wanted).map_or((None, 0), |known| (known.held, known.uses));
        let fact = match self.earlier(setting, held)? {
            Some(fact) => fact,
            None => {
                let fact = self.step(setting, wanted, habits)?;
                let case =
                    case([(setting.within, 5), (self.ledger[fact].kind, 5), size(setting.sides.theirs)]);
                if self.model.decide(model::KEEP, case, uses > 1) {
                    self.ledger.list(fact);
                }
                fact
            }
        };
        self.ledger[fact].pins += 1;
        cited.push((fact, wanted));
        Ok(self.ledger[fact].sides)
    }

    /// One of the listed facts that fit the setting, if any is meant.
    fn earlier(&mut self, setting: Setting<W>, wanted: Option<Handle>) -> Result<Option<Handle>> {
        const NEAR: usize = 24;
        let alike = self.ledger.alike(setting.sides.theirs);
        let fitting = alike
            .iter()
            .rev()
            .take(NEAR)
            .filter(|&&fact| self.ledger[fact].sides.mine.within(setting.sides.mine));
        for (rank, &fact) in fitting.enumerate() {
            let spare = (setting.sides.mine - self.ledger[fact].sides.mine).len();
            let case = case([(setting.within, 4), (rank, 4), (spare, 4)]);
            if self.model.decide(model::CANDIDATE, case, wanted == Some(fact)) {
                return Ok(Some(fact));
            }
        }
        if alike.is_empty() || !self.model.decide(model::FAR, 0, wanted.is_some()) {
            return Ok(None);
        }
        let index = self.model.number(
            model::INDEX,
            0,
            wanted.and_then(|fact| self.ledger[fact].index).unwrap_or(0) as u64,
        );
        alike
            .get(index as usize)
            .map(|&fact| Some(fact))
            .ok_or_else(|| invalid("a packed step cites no fact"))
    }

    fn step(&mut self, setting: Setting<W>, number: Number, habits: &mut Habits<W>) -> Result<Handle> {
        with_cpu!(self.cpu.scalar(), || self.any_step(setting, number, habits))
    }

    #[inline(always)]
    fn any_step(&mut self, setting: Setting<W>, number: Number, habits: &mut Habits<W>) -> Result<Handle> {
        if setting.depth >= Self::MOST_HEIGHT || self.steps_left == 0 || self.model.coder.has_run_out() {
            return Err(invalid("too many packed steps are within one"));
        }
        self.steps_left -= 1;
        let (taken, blank) = (self.waiting.get(number).and_then(|known| known.step.take()), Step::default());
        let (wanted, mut cited) = (taken.as_deref().unwrap_or(&blank), Citations::new());
        let case = case([(setting.within, 3), size(setting.sides.theirs)]);
        let kind = self.model.number(model::RULE, case, wanted.rule.kind() as u64) as usize;
        let inner = Setting { within: kind, depth: setting.depth + 1, ..setting };
        let rule = match kind {
            0 => self.sum(inner, wanted, habits, &mut cited)?,
            1 => self.all(inner, wanted, habits, &mut cited)?,
            2 => self.fork(inner, wanted, habits, &mut cited)?,
            3 => {
                let source = wanted.cited.first().copied();
                let setting = self.any_setting(source, inner.depth);
                let Sides { mine, theirs } =
                    self.cite(setting, source, &mut Habits::default(), &mut cited)?;
                Rule::Map(self.images(mine | theirs, &wanted.rule)?)
            }
            4 => Rule::Pairing(self.images(Bits::below(self.graph.vertex_count), &wanted.rule)?),
            _ => return Err(invalid("a packed step has an unknown rule")),
        };
        let n = self.graph.vertex_count;
        rule.write(&mut self.plain, n, cited.iter().map(|&(fact, _)| self.ledger.reference(fact)));
        if self.ledger.is_at_its_most() {
            // A file pays for the memory that it takes, so that a small one cannot take much.
            self.model.bits(4 * W, 0);
        }
        let fact =
            self.ledger.add(rule.sides(n, cited.iter().map(|&(fact, _)| self.ledger[fact].sides)), kind);
        self.waiting.get(number).into_iter().for_each(|known| known.held = Some(fact));
        self.release(&cited);
        Ok(fact)
    }

    /// Forgets the facts that a step was the last to cite.
    fn release(&mut self, cited: &Citations) {
        for &(fact, number) in cited {
            let (is_last, held) = (self.waiting.use_up(number), &mut self.ledger[fact]);
            held.pins -= 1;
            let case = case([(held.kind, 4), size(held.sides.theirs)]);
            if held.index.is_none() || held.pins == 0 && self.model.decide(model::LAST, case, is_last) {
                self.ledger.forget(fact, &mut self.plain);
            }
        }
    }

    /// Each image is given by how much further it is from its vertex than the one before.
    fn images(&mut self, vertices: Bits<W>, wanted: &Rule<W>) -> Result<Vec<usize>> {
        let wanted = if let Rule::Map(images) | Rule::Pairing(images) = wanted { &images[..] } else { &[] };
        let (n, mut shift, mut was_same) = (self.graph.vertex_count, 0, false);
        let image = |(index, v): (usize, usize)| {
            let change = wanted.get(index).map_or(0, |image| (image + 2 * n - v - shift) % n);
            let change = self.model.number(model::IMAGE, was_same.into(), change as u64);
            if change >= n as u64 {
                return Err(invalid("a vertex is out of range"));
            }
            (shift, was_same) = ((shift + change as usize) % n, change == 0);
            Ok((v + shift) % n)
        };
        vertices.enumerate().map(image).collect()
    }
}
