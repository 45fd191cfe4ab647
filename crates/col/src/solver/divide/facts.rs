//! The table's entries as stored facts. Each job reads and writes millions, so their sets are
//! renumbered a byte at a time.

use std::io;

use wintable_base::workers::Context;

use crate::solver::bits::Bits;
use crate::solver::prepare::numbering::Numbering;
use crate::solver::search::graph::GraphSearch;
use crate::solver::search::parts::{Part, at_any_width};

/// The words of a fact that come before its two sets.
pub const HEAD: usize = 2;

/// For each byte of a set, and each value of that byte, the new numbers of its vertices.
struct Translation<const W: usize>(Vec<[Bits<W>; 256]>);

impl<const W: usize> Translation<W> {
    /// From pairs of an old and a new number. Any other vertex is dropped.
    fn new(pairs: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut tables = Vec::new();
        for (old, new) in pairs {
            tables.resize(tables.len().max(old / 8 + 1), [Bits::EMPTY; 256]);
            for byte in (0..256).filter(|byte| byte >> (old % 8) & 1 == 1) {
                tables[old / 8][byte] |= Bits::one(new);
            }
        }
        Self(tables)
    }

    /// Appends `fact` to `words`, with its two sets renumbered.
    #[inline(always)]
    fn append(&self, fact: &[u64], words: &mut Vec<u64>) {
        let (mine, theirs) = fact[HEAD..].split_at((fact.len() - HEAD) / 2);
        words.extend_from_slice(&fact[..HEAD]);
        for set in [mine, theirs] {
            let mut image = Bits::EMPTY;
            for (index, table) in self.0.iter().enumerate() {
                image |= table[usize::from((set[index / 8] >> (index % 8 * 8)) as u8)];
            }
            words.extend_from_slice(&image.0);
        }
    }
}

/// Adds to the table of a part those of the `facts` that lie within it. Each fact has `size` words.
pub fn learn<const W: usize>(graph: &mut GraphSearch<W>, numbering: &Numbering, facts: &[u64], size: usize) {
    let translation = Translation::<W>::new(numbering.originals().iter().copied().zip(0..));
    let count = |sets: &[u64]| sets.iter().map(|word| word.count_ones()).sum::<u32>();
    let mut entries = Vec::new();
    for fact in facts.chunks_exact(size) {
        let start = entries.len();
        translation.append(fact, &mut entries);
        if count(&entries[start + HEAD..]) != count(&fact[HEAD..]) {
            entries.truncate(start);
        }
    }
    // Nothing stops this context.
    let _ = graph.workspace().table.add_entries(&entries, &Context::alone());
}

/// Hands `take` each entry of a part that saves at least `least_work`, as a fact with sets of `W` words.
pub fn give<const W: usize>(
    part: &mut Part,
    least_work: u8,
    take: &mut dyn FnMut(&[u64]) -> io::Result<()>,
) -> io::Result<()> {
    let translation = Translation::<W>::new(part.numbering.originals().iter().copied().enumerate());
    let mut fact = Vec::new();
    let take = &mut |entry: &[u64]| {
        fact.clear();
        translation.append(entry, &mut fact);
        take(&fact)
    };
    at_any_width!(part, |graph| graph.workspace().table.current().give_words(least_work.into(), take))
}
