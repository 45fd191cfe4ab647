//! The transposition table of one board size, shared by all workers.
//!
//! A bucket is a version, the facts about three positions, and their whole keys: one cache line, or
//! two for a large board. The hash only picks the bucket, so a look-up is exact at any table size.
//! A writer keeps the version odd while it works, and a reader who sees it change takes a miss.
//!
//! The table starts small and grows a bucket at a time (linear hashing), so it never pauses and
//! stays in the cache as long as it can. A worker with an outdated length only misses.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicIsize, AtomicU64, AtomicUsize, fence};
use std::sync::{Arc, Mutex};

use crossbeam_utils::CachePadded;
use wintable_base::checkpoint::{Selection, WordReader, WordWriter};
use wintable_base::cpu::prefetch;
use wintable_base::pages::{HUGE_PAGE, Pages};
use wintable_base::workers::lock;

use super::bits::Bits;
use super::bounds::{Bounds, Fact};
use super::key::Key;

const SLOTS: usize = 3;
const FIRST_BUCKETS: usize = 256;
/// The table grows by a bucket for this many stores.
const STORES_PER_BUCKET: usize = 3;
/// The work of 64 nodes. Most entries are cheaper, and leaving them out costs a resumed search next to nothing.
const WORTH_SAVING: usize = 7;
/// Below this size a huge page would take longer to clear than the search takes.
const SMALL_PAGE_BYTES: usize = 256 << 10;

#[inline(always)]
pub(super) fn hash<B: Bits>(key: Key<B>) -> u64 {
    hash_words((0..2 * B::WORDS).map(|index| key_word(key, index)))
}

#[inline(always)]
fn hash_words(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0, |hash, word| {
        let product = (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ product >> 32
    })
}

#[inline(always)]
pub(super) fn key_word<B: Bits>(key: Key<B>, index: usize) -> u64 {
    key[index / B::WORDS].word(index % B::WORDS)
}

pub(super) fn key_words<B: Bits>(key: Key<B>) -> impl Iterator<Item = u64> {
    (0..2 * B::WORDS).map(move |index| key_word(key, index))
}

fn key_of_words<B: Bits>(word: impl Fn(usize) -> u64) -> Key<B> {
    let bits = |first| (0..B::WORDS).map(|index| u128::from(word(first + index)) << (64 * index)).sum();
    [0, B::WORDS].map(|first| B::truncate(bits(first)))
}

/// The words of one bucket.
#[derive(Clone, Copy)]
pub(super) struct Bucket<'a>(&'a [AtomicU64]);

impl<'a> Bucket<'a> {
    #[inline(always)]
    fn key<B: Bits>(self, slot: usize) -> &'a [AtomicU64] {
        &self.0[2 + slot * 2 * B::WORDS..][..2 * B::WORDS]
    }

    #[inline(always)]
    fn holds<B: Bits>(self, slot: usize, key: Key<B>) -> bool {
        let mut difference = 0;
        for (index, word) in self.key::<B>(slot).iter().enumerate() {
            difference |= word.load(Relaxed) ^ key_word(key, index);
        }
        difference == 0
    }

    #[inline(always)]
    pub fn prefetch(self) {
        for line in self.0.chunks(8) {
            prefetch(&line[0]);
        }
    }

    #[inline(always)]
    pub fn get<B: Bits>(self, key: Key<B>) -> Bounds {
        self.fact(key).bounds()
    }

    #[inline(always)]
    pub fn fact<B: Bits>(self, key: Key<B>) -> Fact {
        let version = self.0[0].load(Acquire);
        let facts = self.0[1].load(Relaxed);
        let mut found = 0;
        for slot in 0..SLOTS {
            found =
                std::hint::select_unpredictable(self.holds(slot, key), facts >> (slot * Fact::BITS), found);
        }
        fence(Acquire);
        let undisturbed = self.0[0].load(Relaxed) == version & !1;
        Fact(found.only_if(undisturbed))
    }

    /// The facts and keys whose work is at least `least_work`. It waits for a writer, to miss none.
    fn entries<B: Bits>(self, least_work: u64) -> impl Iterator<Item = (Fact, Key<B>)> {
        loop {
            let (version, facts) = (self.0[0].load(Acquire), self.0[1].load(Relaxed));
            let entries: [_; SLOTS] = std::array::from_fn(|slot| {
                let fact = Some(Fact::of_slot(facts, slot)).filter(|fact| fact.work() >= least_work)?;
                Some((fact, key_of_words(|index| self.key::<B>(slot)[index].load(Relaxed))))
            });
            fence(Acquire);
            if self.0[0].load(Relaxed) == version & !1 {
                return entries.into_iter().flatten();
            }
            std::thread::yield_now();
        }
    }

    /// Adds to what is known of `key`, in place of the cheapest entry if it is new.
    #[inline(always)]
    pub fn put<B: Bits>(self, key: Key<B>, bounds: Bounds, nodes: u64) {
        self.edit(
            #[inline(always)]
            |facts| {
                let mut choice = u64::MAX;
                for slot in 0..SLOTS {
                    let rank = (Fact::of_slot(facts, slot).work() + 1).only_if(!self.holds(slot, key));
                    choice = choice.min(rank << 2 | slot as u64);
                }
                let slot = (choice as usize & 3).min(SLOTS - 1);
                let old = Fact(Fact::of_slot(facts, slot).0.only_if(choice < 4));
                let work = u64::from((2 * nodes + 1).ilog2()).clamp(old.work(), 31);
                for (index, word) in self.key::<B>(slot).iter().enumerate() {
                    word.store(key_word(key, index), Relaxed);
                }
                let shift = slot * Fact::BITS;
                facts & !(Fact::MASK << shift) | Fact::new(bounds.and(old.bounds()), work).0 << shift
            },
        );
    }

    /// Runs `change`, which may write keys and returns the new facts, unless another writer is here.
    #[inline(always)]
    fn edit(self, change: impl FnOnce(u64) -> u64) {
        let version = self.0[0].load(Relaxed) & !1;
        if self.0[0].compare_exchange(version, version + 1, Acquire, Relaxed).is_ok() {
            fence(Release);
            self.0[1].store(change(self.0[1].load(Relaxed)), Relaxed);
            self.0[0].store(version + 2, Release);
        }
    }

    /// Moves the entries whose hash has `bit` set to `fresh`, which nobody else can see yet.
    fn split<B: Bits>(self, fresh: Self, bit: u64) {
        self.edit(|facts| {
            let mut moved = 0;
            for slot in 0..SLOTS {
                let key = self.key::<B>(slot);
                let moves = hash_words(key.iter().map(|word| word.load(Relaxed))) & bit != 0;
                for (from, to) in key.iter().zip(fresh.key::<B>(slot)) {
                    let word = from.load(Relaxed);
                    to.store(word.only_if(moves), Relaxed);
                    from.store(word.only_if(!moves), Relaxed);
                }
                moved |= (Fact::MASK << (slot * Fact::BITS)).only_if(moves);
            }
            fresh.0[1].store(facts & moved, Relaxed);
            facts & !moved
        });
    }
}

/// The table at its length of one moment.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    words: &'a [AtomicU64],
    length: usize,
    mask: usize,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn bucket<B: Bits>(self, hash: u64) -> Bucket<'a> {
        let index = hash as usize & self.mask;
        self.at::<B>(std::hint::select_unpredictable(index < self.length, index, index & self.mask >> 1))
    }

    #[inline(always)]
    fn at<B: Bits>(self, index: usize) -> Bucket<'a> {
        Bucket(&self.words[index * 8 * B::WORDS..][..8 * B::WORDS])
    }
}

/// Every method of one table must be called with the same `B`.
pub(super) struct TranspositionTable {
    /// No other table of this process has the same.
    pub id: u64,
    pages: Pages,
    length: AtomicUsize,
    /// The bytes that the tables of all sizes may still take.
    spare: Arc<AtomicIsize>,
    /// The bytes that this one has taken. The lock is held while it grows.
    taken: CachePadded<Mutex<usize>>,
    /// The stores that were reported while another worker held that lock.
    owed: CachePadded<AtomicUsize>,
}

impl TranspositionTable {
    pub fn new<B: Bits>(most_bytes: usize, spare: Arc<AtomicIsize>) -> Self {
        let mut taken = FIRST_BUCKETS * 64 * B::WORDS;
        let pages = Pages::reserve(most_bytes.next_multiple_of(HUGE_PAGE), taken);
        if most_bytes >= 8 * HUGE_PAGE {
            pages.prefer_huge_from(SMALL_PAGE_BYTES);
            // The last huge page counts in full, however little of it is used.
            taken += HUGE_PAGE;
        }
        spare.fetch_sub(taken as isize, Relaxed);
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: NEXT_ID.fetch_add(1, Relaxed),
            pages,
            length: AtomicUsize::new(FIRST_BUCKETS),
            spare,
            taken: Mutex::new(taken).into(),
            owed: CachePadded::default(),
        }
    }

    pub fn view(&self) -> View<'_> {
        let length = self.length.load(Acquire);
        View { words: self.pages.words(), length, mask: length.next_power_of_two() - 1 }
    }

    /// Makes room for `stores` more entries, as far as memory allows.
    pub fn grow<B: Bits>(&self, stores: usize) {
        if stores == 0 {
            return;
        }
        let Ok(mut taken) = self.taken.try_lock() else {
            self.owed.fetch_add(stores, Relaxed);
            return;
        };
        let stores = stores + self.owed.swap(0, Relaxed);
        let (view, bucket_bytes) = (self.view(), 64 * B::WORDS);
        let buckets = (stores / STORES_PER_BUCKET).min(size_of_val(view.words) / bucket_bytes - view.length);
        let bytes = (buckets * bucket_bytes) as isize;
        if self.spare.fetch_update(Relaxed, Relaxed, |spare| (spare >= bytes).then(|| spare - bytes)).is_err()
        {
            return;
        }
        *taken += bytes as usize;
        for index in view.length..view.length + buckets {
            let bit = 1 << index.ilog2();
            view.at::<B>(index - bit).split::<B>(view.at::<B>(index), bit as u64);
        }
        self.length.store(view.length + buckets, Release);
    }

    /// Writes about how many entries follow, and then the costliest, each as its fact and its key.
    pub fn save<B: Bits>(&self, words: &mut WordWriter, most_bytes: usize) -> io::Result<()> {
        let (view, most) = (self.view(), most_bytes / (8 + size_of::<Key<B>>()));
        let stride = Selection::stride(view.length, most);
        let sample = (0..view.length).step_by(stride).flat_map(|index| view.at::<B>(index).entries::<B>(1));
        let selection = Selection::of_sample(sample.map(|(fact, _)| fact.work()), stride, most, WORTH_SAVING);
        words.put([selection.entries as u64])?;
        for (fact, key) in self.entries::<B>(selection.least_work) {
            words.put([fact.0].into_iter().chain(key_words(key)))?;
        }
        words.end_list()
    }

    pub fn entries<B: Bits>(&self, least_work: u64) -> impl Iterator<Item = (Fact, Key<B>)> {
        // A split moves entries to a new last bucket, so the end is looked up again each time.
        let (view, indices) = (self.view(), (0..).take_while(|&index| index < self.length.load(Acquire)));
        indices.flat_map(move |index| view.at::<B>(index).entries::<B>(least_work))
    }

    pub fn load<B: Bits>(&self, words: &mut WordReader) -> io::Result<()> {
        self.make_room::<B>(words.word()?);
        let mut key = [0; 4];
        while let Some(fact) = words.next_item()? {
            words.fill(&mut key[..2 * B::WORDS])?;
            self.take_in::<B>(Fact::of_slot(fact, 0), &key);
        }
        Ok(())
    }

    /// Adds a bucket for each of so many entries, since all are worth keeping.
    pub fn make_room<B: Bits>(&self, entries: u64) {
        /// Growth is all or nothing, so it goes in steps.
        const BUCKETS_PER_STEP: usize = 1024;
        let wanted = entries.saturating_add(self.view().length as u64);
        while let length = self.view().length
            && (length as u64) < wanted
        {
            self.grow::<B>(BUCKETS_PER_STEP * STORES_PER_BUCKET);
            if self.view().length == length {
                break;
            }
        }
    }

    pub fn take_in<B: Bits>(&self, fact: Fact, key_words: &[u64]) {
        let key = key_of_words::<B>(|index| key_words[index]);
        self.view().bucket::<B>(hash(key)).put(key, fact.bounds(), (1 << fact.work()) / 2);
    }
}

impl Drop for TranspositionTable {
    fn drop(&mut self) {
        self.spare.fetch_add(*lock(&self.taken) as isize, Relaxed);
    }
}
