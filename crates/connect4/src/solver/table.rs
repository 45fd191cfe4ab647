//! The transposition table of one board size, shared by all workers.
//!
//! A bucket holds three positions. Word 0 is a version, word 1 has their packed bounds, and their whole
//! keys follow: one cache line, or two for a large board. The hash only picks the bucket, so a look-up is
//! exact at any table size. A writer keeps the version odd while it works. A reader who sees an odd or
//! changed version treats the position as not found (a sequence lock).
//!
//! The table starts small and grows a bucket at a time (linear hashing), so it never pauses and
//! stays in the cache as long as it can. A worker with an outdated length may fail to find
//! an entry, but never finds a wrong one.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicIsize, AtomicU64, AtomicUsize, fence};
use std::sync::{Arc, Mutex};

use crossbeam_utils::CachePadded;
use wintable_base::checkpoint::{Selection, WordReader, WordWriter};
use wintable_base::cpu::prefetch;
use wintable_base::pages::{HUGE_PAGE, Pages};
use wintable_base::stage;
use wintable_base::workers::lock;

use super::bounds::{Bounds, PackedBounds};
use super::key::Key;
use super::rules::TABLE_GROWTH;
use crate::bits::Bits;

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
        self.packed(key).bounds()
    }

    #[inline(always)]
    pub fn packed<B: Bits>(self, key: Key<B>) -> PackedBounds {
        let version = self.0[0].load(Acquire);
        let all_packed = self.0[1].load(Relaxed);
        let mut found = 0;
        for slot in 0..SLOTS {
            found = std::hint::select_unpredictable(
                self.holds(slot, key),
                all_packed >> (slot * PackedBounds::BITS),
                found,
            );
        }
        fence(Acquire);
        let undisturbed = self.0[0].load(Relaxed) == version & !1;
        PackedBounds(found.only_if(undisturbed))
    }

    /// The bounds and keys whose work is at least `least_work`. It waits for a writer, to miss none.
    fn entries<B: Bits>(self, least_work: u64) -> impl Iterator<Item = (PackedBounds, Key<B>)> {
        loop {
            let (version, all_packed) = (self.0[0].load(Acquire), self.0[1].load(Relaxed));
            let entries: [_; SLOTS] = std::array::from_fn(|slot| {
                let packed = Some(PackedBounds::of_slot(all_packed, slot))
                    .filter(|packed| packed.work() >= least_work)?;
                Some((packed, key_of_words(|index| self.key::<B>(slot)[index].load(Relaxed))))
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
            |all_packed| {
                let mut choice = u64::MAX;
                for slot in 0..SLOTS {
                    let rank =
                        (PackedBounds::of_slot(all_packed, slot).work() + 1).only_if(!self.holds(slot, key));
                    choice = choice.min(rank << 2 | slot as u64);
                }
                let slot = (choice as usize & 3).min(SLOTS - 1);
                let old = PackedBounds(PackedBounds::of_slot(all_packed, slot).0.only_if(choice < 4));
                let work = u64::from((2 * nodes + 1).ilog2()).clamp(old.work(), 31);
                for (index, word) in self.key::<B>(slot).iter().enumerate() {
                    word.store(key_word(key, index), Relaxed);
                }
                let shift = slot * PackedBounds::BITS;
                all_packed & !(PackedBounds::MASK << shift)
                    | PackedBounds::new(bounds.and(old.bounds()), work).0 << shift
            },
        );
    }

    /// Runs `change`, which may write keys and returns the new bounds, unless another writer is here.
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
        debug_assert!(fresh.0[1].load(Relaxed) == 0, "a new bucket is empty");
        self.edit(|all_packed| {
            let mut moved = 0;
            for slot in 0..SLOTS {
                let key = self.key::<B>(slot);
                let moves = hash_words(key.iter().map(|word| word.load(Relaxed))) & bit != 0;
                for (from, to) in key.iter().zip(fresh.key::<B>(slot)) {
                    let word = from.load(Relaxed);
                    to.store(word.only_if(moves), Relaxed);
                    from.store(word.only_if(!moves), Relaxed);
                }
                moved |= (PackedBounds::MASK << (slot * PackedBounds::BITS)).only_if(moves);
            }
            fresh.0[1].store(all_packed & moved, Relaxed);
            all_packed & !moved
        });
    }
}

/// The table with the length that it had at one moment, so that a look-up need not read the length.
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
    pending_stores: CachePadded<AtomicUsize>,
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
            pending_stores: CachePadded::default(),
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
            self.pending_stores.fetch_add(stores, Relaxed);
            return;
        };
        let stores = stores + self.pending_stores.swap(0, Relaxed);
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
            stage!(TABLE_GROWTH, view.at::<B>(index - bit).split::<B>(view.at::<B>(index), bit as u64));
        }
        self.length.store(view.length + buckets, Release);
    }

    /// Writes about how many entries follow, and then the costliest, each as its bounds and its key.
    pub fn save<B: Bits>(&self, words: &mut WordWriter, most_bytes: usize) -> io::Result<()> {
        let (view, most) = (self.view(), most_bytes / (8 + size_of::<Key<B>>()));
        let stride = Selection::stride(view.length, most);
        let sample = (0..view.length).step_by(stride).flat_map(|index| view.at::<B>(index).entries::<B>(1));
        let selection =
            Selection::of_sample(sample.map(|(packed, _)| packed.work()), stride, most, WORTH_SAVING);
        words.put([selection.entries as u64])?;
        for (packed, key) in self.entries::<B>(selection.least_work) {
            words.put([packed.0].into_iter().chain(key_words(key)))?;
        }
        words.end_list()
    }

    pub fn entries<B: Bits>(&self, least_work: u64) -> impl Iterator<Item = (PackedBounds, Key<B>)> {
        // A split moves entries to a new last bucket, so the end is looked up again each time.
        let (view, indices) = (self.view(), (0..).take_while(|&index| index < self.length.load(Acquire)));
        indices.flat_map(move |index| view.at::<B>(index).entries::<B>(least_work))
    }

    pub fn load<B: Bits>(&self, words: &mut WordReader) -> io::Result<()> {
        self.make_room::<B>(words.word()?);
        let mut key = [0; 4];
        while let Some(packed) = words.next_item()? {
            words.fill(&mut key[..2 * B::WORDS])?;
            self.insert::<B>(PackedBounds::of_slot(packed, 0), &key);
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

    pub fn insert<B: Bits>(&self, packed: PackedBounds, key_words: &[u64]) {
        let key = key_of_words::<B>(|index| key_words[index]);
        self.view().bucket::<B>(hash(key)).put(key, packed.bounds(), (1 << packed.work()) / 2);
    }
}

impl Drop for TranspositionTable {
    fn drop(&mut self) {
        self.spare.fetch_add(*lock(&self.taken) as isize, Relaxed);
    }
}
