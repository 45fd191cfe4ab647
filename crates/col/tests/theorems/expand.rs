//! Writes out a theorem's proof of one member in ordinary steps, and checks those by the ordinary rules.

use rustc_hash::FxHashMap;

use crate::format::{Claim, Item, Theorem, Writer};
use crate::instances::{Argument, Placed};
use crate::play::{Fact, Members, has, vertices};
use crate::samples;

/// An ordinary proof has one graph. So this one's is the member, and beside it the members of the pages that
/// it uses. Its claim reserves those for both players, so that neither may take them.
struct Expansion<'a> {
    theorem: &'a Theorem,
    members: &'a Members,
    /// The members in the graph, the claimed one first.
    lengths: Vec<usize>,
    steps: Vec<Vec<Item>>,
    copied: FxHashMap<(usize, usize), usize>,
    shown: FxHashMap<Fact, usize>,
}

impl Expansion<'_> {
    fn add(&mut self, items: impl IntoIterator<Item = Item>) -> usize {
        self.steps.push(items.into_iter().collect());
        self.steps.len() - 1
    }

    /// How many vertices come before the member of this length.
    fn offset(&mut self, length: usize) -> usize {
        if !self.lengths.contains(&length) {
            self.lengths.push(length);
        }
        let before = self.lengths.iter().take_while(|&&other| other != length);
        before.map(|&other| self.theorem.strip.vertex_count(other)).sum()
    }

    fn copy(&mut self, page: usize, fact: usize, offset: usize) -> usize {
        if let Some(&step) = self.copied.get(&(page, fact)) {
            return step;
        }
        let items = Vec::from_iter(self.theorem.pages[page][fact].0.iter().map(|item| match item {
            Item::Vertex(v) => Item::Vertex(v + offset),
            Item::Set(set) => Item::Set(set.iter().map(|v| v + offset).collect()),
            &Item::Fact(earlier) => Item::Fact(self.copy(page, earlier, offset)),
            other => other.clone(),
        }));
        let step = self.add(items);
        *self.copied.entry((page, fact)).or_insert(step)
    }

    /// The step that shows an instance where it lies in the claimed member.
    fn show(&mut self, Placed { lemma, growth, images }: &Placed) -> usize {
        let instance = self.theorem.instance(*lemma, growth);
        let goal = instance.fact.mapped(images);
        if let Some(&step) = self.shown.get(&goal) {
            return step;
        }
        let step = match self.theorem.argument(self.members, *lemma, growth) {
            Argument::Page(page, fact) => {
                let offset = self.offset(instance.length);
                let copy = Item::Fact(self.copy(page, fact, offset));
                let images =
                    vertices(self.theorem.pages[page][fact].1.all()).map(|v| Item::Vertex(images[v]));
                self.add([Item::Number(3), copy].into_iter().chain(images))
            }
            Argument::Sum(parts) => self.sum(&parts, images),
            Argument::All(sums) => {
                let premises = Vec::from_iter(sums.iter().map(|parts| Item::Fact(self.sum(parts, images))));
                let [mine, theirs] = [goal.mine, goal.theirs].map(|set| Item::Set(vertices(set).collect()));
                let head =
                    [Item::Number(2), mine, theirs, Item::Bound(goal.bound.0), Item::Number(sums.len())];
                self.add(head.into_iter().chain(premises))
            }
            Argument::Pairing(pairs) => {
                self.add([Item::Number(5)].into_iter().chain(pairs.into_iter().map(Item::Vertex)))
            }
        };
        *self.shown.entry(goal).or_insert(step)
    }

    fn sum(&mut self, parts: &[Placed], images: &[usize]) -> usize {
        let parts = Vec::from_iter(parts.iter().map(|part| {
            let images = part.images.iter().map(|&v| images[v]).collect();
            Item::Fact(self.show(&Placed { images, ..part.clone() }))
        }));
        self.add([1, 0, 0, 0, parts.len()].map(Item::Number).into_iter().chain(parts))
    }

    fn write(mut self, last: usize, winner: usize) -> Writer {
        let n: usize = self.lengths.iter().map(|&length| self.theorem.strip.vertex_count(length)).sum();
        let mut writer = Writer::default().numbers([1, n]);
        for length in self.lengths.clone() {
            let offset = self.offset(length);
            for (v, &beside) in self.members.get(length).neighbours.iter().enumerate() {
                writer = writer.set((0..v).filter(|&u| has(beside, u)).map(|u| u + offset), v + offset);
            }
        }
        let others = Vec::from_iter(self.theorem.strip.vertex_count(self.lengths[0])..n);
        let sets = [Vec::new(), Vec::new(), others.clone(), others].map(Item::Set);
        self.add([Item::Number(6)].into_iter().chain(sets).chain([
            Item::Number(0),
            Item::Number(winner),
            Item::Fact(last),
        ]));
        for (index, item) in self
            .steps
            .into_iter()
            .enumerate()
            .flat_map(|(index, step)| step.into_iter().map(move |item| (index, item)))
        {
            writer = match item {
                Item::Number(number) | Item::Vertex(number) => writer.numbers([number]),
                Item::Set(set) => writer.set(set, n),
                Item::Bound(number) => writer.bound(number),
                Item::Fact(earlier) => writer.numbers([index - 1 - earlier]),
            };
        }
        writer
    }
}

/// The winner of this member, by an ordinary proof that the checker has accepted.
fn expand(theorem: &Theorem, members: &Members, claim: &Claim, length: usize) -> Result<usize, String> {
    let instance =
        claim.lemmas.iter().find_map(|&lemma| Some((lemma, theorem.lemmas[lemma].growth_to(length)?)));
    let (lemma, growth) = instance.ok_or("no lemma")?;
    let (steps, copied, shown) = Default::default();
    let mut expansion = Expansion { theorem, members, lengths: vec![length], steps, copied, shown };
    let last =
        expansion.show(&Placed { lemma, growth, images: (0..theorem.strip.vertex_count(length)).collect() });
    match &expansion.write(last, claim.winner).check()?[..] {
        [wintable_check::Claim::Col(verified)] => Ok(verified.winner),
        other => Err(format!("{other:?}")),
    }
}

#[test]
fn theorems_expand_into_ordinary_proofs() {
    for sample in samples::closed() {
        let (theorem, members) = (Theorem::read(sample.section()), Members::new(&sample.strip));
        crate::check(sample.section()).unwrap();
        for length in (sample.shortest()..=14).chain([17, 20, 23, 26]) {
            let claim = theorem.claims.iter().find(|claim| claim.has(length)).unwrap();
            assert_eq!(
                expand(&theorem, &members, claim, length),
                Ok(claim.winner),
                "{} of length {length}",
                sample.name
            );
        }
    }
}

/// An expansion uses only some instances. This takes all that have grown by up to three steps.
#[test]
fn each_instance_of_each_lemma_follows_and_is_true() {
    let mut played = 0;
    for sample in samples::closed() {
        let (theorem, members) = (Theorem::read(sample.section()), Members::new(&sample.strip));
        for (index, lemma) in theorem.lemmas.iter().enumerate() {
            for growth in lemma.growths(3) {
                theorem.assert_follows(&members, index, &growth);
                played += usize::from(theorem.assert_true(&members, index, &growth));
            }
        }
    }
    assert!(played > 1000, "{played}");
}
