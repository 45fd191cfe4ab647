//! How a solver hands over what it has proved, so that a later process can go on from there.

use std::io::{self, Read, Write};
use std::path::Path;

/// A solver whose searches can be resumed. The runner adds the version and the checksum.
pub trait Resumable: Send + Sync {
    /// Names the solver and what its words mean. It must change whenever that does.
    fn version(&self) -> &'static str;

    /// Says that [`Resumable::save`] may be called from now on, with about this many bytes.
    fn expect_saves(&self, _most_bytes: usize) {}

    /// Names a folder, which may not exist yet, for files that saved words refer to. It comes before any load.
    fn keep_files_in(&self, _folder: &Path) {}

    /// Writes what took most work to prove, in about `most_bytes`. Searches go on meanwhile.
    fn save(&self, words: &mut WordWriter, most_bytes: usize) -> io::Result<()>;

    /// Takes in what [`Resumable::save`] wrote, or as much as fits, before any search.
    fn load(&self, words: &mut WordReader) -> io::Result<()>;

    /// What the longest search in progress has settled.
    fn progress(&self) -> Option<String>;
}

const BUFFER_BYTES: usize = 1 << 16;

/// Writes little-endian words. A list is its items, none of which starts with 0, and then a 0.
pub struct WordWriter<'a>(io::BufWriter<&'a mut dyn Write>);

impl<'a> WordWriter<'a> {
    pub fn new(bytes: &'a mut dyn Write) -> Self {
        Self(io::BufWriter::with_capacity(BUFFER_BYTES, bytes))
    }

    #[inline]
    pub fn put(&mut self, words: impl IntoIterator<Item = u64>) -> io::Result<()> {
        words.into_iter().try_for_each(|word| self.0.write_all(&word.to_le_bytes()))
    }

    /// Eight to a word, the first lowest.
    pub fn put_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)?;
        self.0.write_all(&[0; 8][..bytes.len().next_multiple_of(8) - bytes.len()])
    }

    /// The words that another writer has written.
    pub fn copy(&mut self, words: &mut impl Read) -> io::Result<()> {
        io::copy(words, &mut self.0).map(drop)
    }

    /// Four to a word, the first lowest.
    pub fn put_shorts(&mut self, shorts: &[i16]) -> io::Result<()> {
        let word = |four: &[i16]| four.iter().rfold(0, |word, &short| word << 16 | u64::from(short as u16));
        self.put(shorts.chunks(4).map(word))
    }

    pub fn end_list(&mut self) -> io::Result<()> {
        self.put([0])
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Reads what a [`WordWriter`] wrote.
pub struct WordReader<'a>(io::BufReader<&'a mut dyn Read>);

impl<'a> WordReader<'a> {
    pub fn new(bytes: &'a mut dyn Read) -> Self {
        Self(io::BufReader::with_capacity(BUFFER_BYTES, bytes))
    }

    #[inline]
    pub fn word(&mut self) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.0.read_exact(&mut bytes)?;
        Ok(u64::from_le_bytes(bytes))
    }

    #[inline]
    pub fn fill(&mut self, words: &mut [u64]) -> io::Result<()> {
        words.iter_mut().try_for_each(|word| self.word().map(|read| *word = read))
    }

    pub fn words(&mut self, count: usize) -> io::Result<Vec<u64>> {
        (0..count).map(|_| self.word()).collect()
    }

    /// What [`WordWriter::put_bytes`] wrote.
    pub fn bytes(&mut self, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for _ in 0..length.div_ceil(8) {
            bytes.extend(self.word()?.to_le_bytes());
        }
        bytes.truncate(length as usize);
        Ok(bytes)
    }

    /// What [`WordWriter::put_shorts`] wrote in so many words.
    pub fn shorts(&mut self, words: usize) -> io::Result<Vec<i16>> {
        let four = |word: u64| [0, 16, 32, 48].map(|shift| (word >> shift) as i16);
        Ok(self.words(words)?.into_iter().flat_map(four).collect())
    }

    /// The first word of a list's next item, or `None` at its end.
    #[inline]
    pub fn next_item(&mut self) -> io::Result<Option<u64>> {
        self.word().map(|word| (word != 0).then_some(word))
    }
}

/// The error for words that no solver of this version writes.
pub fn malformed() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "it holds what no solver writes")
}

/// Which entries of a table are saved: those whose logarithm of work is at least `least_work`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub least_work: u64,
    /// About how many they are.
    pub entries: usize,
}

impl Selection {
    /// The costliest entries, about `most_entries` or fewer, going by the `works` in every `stride`th bucket.
    /// None below the work `worth_saving` is among them.
    pub fn of_sample(
        works: impl Iterator<Item = u64>,
        stride: usize,
        most_entries: usize,
        worth_saving: usize,
    ) -> Self {
        let mut counts = [0; 256];
        works.for_each(|work| counts[work as usize % 256] += stride);
        let mut selection = Self { least_work: counts.len() as u64, entries: 0 };
        for count in counts.into_iter().skip(worth_saving).rev() {
            if selection.entries + count > most_entries {
                break;
            }
            selection = Self { least_work: selection.least_work - 1, entries: selection.entries + count };
        }
        selection
    }

    /// A stride that leaves a sample which is quick to count, and still sees entries as rare as `most_entries`.
    pub fn stride(buckets: usize, most_entries: usize) -> usize {
        (buckets >> 14).min(most_entries >> 8).max(1)
    }
}

/// For each of the first depths of a search, how many moves it has refuted, and how many there are.
pub fn describe_line(depths: impl IntoIterator<Item = [usize; 2]>) -> Option<String> {
    const SHOWN: usize = 4;
    let mut shares = depths.into_iter().take(SHOWN).map(|[refuted, all]| format!("{refuted}/{all}"));
    let (first, deeper) = (shares.next()?, shares.collect::<Vec<_>>().join(", "));
    Some(format!("{first} first moves refuted{}{deeper}", if deeper.is_empty() { "" } else { ", then " }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_costliest_entries_that_fit_are_selected() {
        let select = |most| Selection::of_sample([1, 6, 7, 7, 7, 8, 8, 11].into_iter(), 10, most, 7);
        assert_eq!(select(1000), Selection { least_work: 7, entries: 60 });
        assert_eq!(select(59), Selection { least_work: 8, entries: 30 });
        assert_eq!(select(9), Selection { least_work: 12, entries: 0 });
    }
}
