//! What the searches of one graph have proved, under exact keys, shared without locks.
#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU64, AtomicUsize, fence};
use std::sync::{Arc, OnceLock};

use crossbeam_utils::CachePadded;
use wintable_base::cpu::prefetch;
use wintable_base::pages::Pages;

use super::budget::Loan;
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::score::{FRACTION_BITS, Floor, Known, Number};

/// A whole position and its bounds, behind a sequence lock. All zeros is an empty slot.
#[repr(C)]
struct Slot<const W: usize> {
    /// The low byte is the logarithm of the work that the entry saves. The bits above it count
    /// writes begun and ended, so `WRITING` is set during one.
    stamp: AtomicU64,
    known: AtomicU64,
    sets: [[AtomicU64; W]; 2],
}

const WRITING: u64 = 1 << 8;

#[derive(Clone, Copy)]
pub struct Entry<const W: usize> {
    pub view: View<W>,
    pub known: Known,
    /// One more than the logarithm of the nodes that it saves.
    pub work: u8,
}

impl<const W: usize> Entry<W> {
    /// Replaces `words` with the entry as it is saved: its work, its bounds and its two sets.
    pub fn write_words(self, words: &mut Vec<u64>) {
        words.clear();
        words.extend([self.work.into(), pack(self.known)].into_iter().chain(self.view.words()));
    }

    pub fn of_words(words: &[u64]) -> Self {
        Self { view: View::from_words(&words[2..]), known: unpack(words[1]), work: words[0] as u8 }
    }
}

/// The binary places of a bound in the table, and those that it has no room for.
pub const COARSE_BITS: u16 = 16;
pub const LOST_BITS: u16 = FRACTION_BITS - COARSE_BITS;

/// Whether the table holds this number as it is.
#[inline(always)]
pub fn is_coarse(number: Number) -> bool {
    number.trailing_zeros() >= LOST_BITS.into()
}

/// A bound that is too fine is rounded down, and the value is then above it.
#[inline(always)]
fn pack(Known { mine, theirs }: Known) -> u64 {
    let half = |floor: Floor| {
        let facts = if is_coarse(floor.number()) { floor.0 & 3 } else { 3 };
        u64::from((floor.0 >> LOST_BITS | 3) as u32 & (facts as u32 | !3))
    };
    half(mine) | half(theirs) << 32
}

#[inline(always)]
fn unpack(word: u64) -> Known {
    let floor = |half: i32| Floor(i64::from(half & !3) << LOST_BITS | i64::from(half & 3));
    Known { mine: floor(word as i32), theirs: floor((word >> 32) as i32) }
}

impl<const W: usize> Slot<W> {
    fn empty() -> Self {
        let set = || std::array::from_fn(|_| AtomicU64::new(0));
        Self { stamp: AtomicU64::new(0), known: AtomicU64::new(0), sets: [set(), set()] }
    }

    /// The entry and its stamp, unless another thread is writing it.
    #[inline(always)]
    fn read(&self) -> Option<(Entry<W>, u64)> {
        let stamp = self.stamp.load(Acquire);
        let set = |side: usize| Bits(std::array::from_fn(|index| self.sets[side][index].load(Relaxed)));
        let (view, known) = (View { mine: set(0), theirs: set(1) }, self.known.load(Relaxed));
        fence(Acquire);
        let known = unpack(known);
        let whole = self.stamp.load(Relaxed) == stamp & !WRITING;
        whole.then_some((Entry { view, known, work: stamp as u8 }, stamp))
    }

    /// Writes `entry`, unless the slot has changed since it showed `stamp`.
    #[inline(always)]
    fn write(&self, stamp: u64, entry: Entry<W>) {
        if self.stamp.compare_exchange(stamp, stamp | WRITING, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        for index in 0..W {
            self.sets[0][index].store(entry.view.mine.0[index], Relaxed);
            self.sets[1][index].store(entry.view.theirs.0[index], Relaxed);
        }
        self.known.store(pack(entry.known), Relaxed);
        self.stamp.store((stamp & !0xff) + 2 * WRITING + u64::from(entry.work), Release);
    }
}

type Bucket<const W: usize> = [Slot<W>; 2];
const _: () = assert!(size_of::<Bucket<1>>() == 64, "a bucket is one cache line");

/// The hints of `trail.rs` that go with each bucket.
type Hints = [AtomicU16; 4];

enum Storage<const W: usize> {
    Heap(Box<[Bucket<W>]>, Box<[Hints]>),
    /// The buckets, and then the hints.
    Pages(Pages),
}

/// A table of fixed size. A position and its flipped view share an entry.
pub struct TranspositionTable<const W: usize> {
    storage: Storage<W>,
    /// The number of buckets.
    pub len: usize,
    /// Entries added, as far as the searches have reported them.
    pub added: CachePadded<AtomicUsize>,
    /// The larger table that takes its place, and the buckets that some thread has begun to copy there.
    pub successor: OnceLock<Arc<Self>>,
    pub moved: AtomicUsize,
    _loan: Option<Loan>,
}

/// A position as the table holds it, which is the lower of its two views, and the hash that finds its bucket.
#[derive(Clone, Copy)]
pub struct TableKey<const W: usize> {
    pub view: View<W>,
    pub flipped: bool,
    pub hash: u64,
}

impl<const W: usize> TableKey<W> {
    #[inline(always)]
    pub fn of(view: View<W>) -> Self {
        let flipped = view.mine.0 > view.theirs.0;
        let view = if flipped { view.flipped() } else { view };
        let mut hash = 0;
        for word in view.mine.0.into_iter().chain(view.theirs.0) {
            let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
            hash = product as u64 ^ (product >> 64) as u64;
        }
        Self { view, flipped, hash: hash.wrapping_mul(0xd6e8_feb8_6659_fd93) }
    }
}

impl<const W: usize> TranspositionTable<W> {
    const FIRST_BYTES: usize = 16 << 10;
    const BUCKET_BYTES: usize = size_of::<Bucket<W>>() + size_of::<Hints>();
    const MOST_HEAP_BYTES: usize = 256 << 10;

    /// A table in the bytes of `loan`, or the small one that every search may have.
    pub fn new(loan: Option<Loan>) -> Option<Self> {
        let bytes = loan.as_ref().map_or(Self::FIRST_BYTES, |loan| loan.bytes);
        let len = bytes / Self::BUCKET_BYTES;
        let storage = if bytes <= Self::MOST_HEAP_BYTES {
            let hints = (0..len).map(|_| Hints::default()).collect();
            Storage::Heap((0..len).map(|_| [Slot::empty(), Slot::empty()]).collect(), hints)
        } else {
            let pages = Pages::new(bytes)?;
            pages.prefer_huge_from(0);
            Storage::Pages(pages)
        };
        let (added, successor, moved) = Default::default();
        Some(Self { storage, len, added, successor, moved, _loan: loan })
    }

    #[inline(always)]
    fn buckets(&self) -> &[Bucket<W>] {
        match &self.storage {
            Storage::Heap(buckets, _) => buckets,
            // SAFETY: the words are page-aligned and hold `len` buckets, which are nothing but such words.
            Storage::Pages(pages) => unsafe {
                std::slice::from_raw_parts(pages.words().as_ptr().cast(), self.len)
            },
        }
    }

    /// The place of the hint for a hash.
    #[inline(always)]
    pub fn hint(&self, hash: u64) -> &AtomicU16 {
        let hints: &[Hints] = match &self.storage {
            Storage::Heap(_, hints) => hints,
            // SAFETY: `len` hints fit behind the buckets, any bits are a hint, and nothing else reaches them.
            Storage::Pages(pages) => unsafe {
                let first = pages.words().as_ptr().cast::<Bucket<W>>().add(self.len);
                std::slice::from_raw_parts(first.cast(), self.len)
            },
        };
        let hints = hints.as_flattened();
        &hints[((u128::from(hash) * hints.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn bucket(&self, key: TableKey<W>) -> &Bucket<W> {
        &self.buckets()[((u128::from(key.hash) * self.len as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: TableKey<W>) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn get(&self, key: TableKey<W>) -> Known {
        for slot in self.bucket(key) {
            if let Some((entry, _)) = slot.read()
                && entry.view == key.view
            {
                return entry.known.flipped_if(key.flipped);
            }
        }
        Known::NOTHING
    }

    /// The work of a position's entry, if it has one.
    pub fn work(&self, key: TableKey<W>) -> Option<u8> {
        let mut entries = self.bucket(key).iter().filter_map(Slot::read);
        entries.find(|(entry, _)| entry.view == key.view).map(|(entry, _)| entry.work)
    }

    /// Counts new entries towards the table's growth. Returns whether it is half full.
    pub fn report(&self, added: usize) -> bool {
        self.added.fetch_add(added, Relaxed) + added > self.len
    }

    pub fn bytes(&self) -> usize {
        self.len * Self::BUCKET_BYTES
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<W>> {
        self.entries_of(0..self.len)
    }

    pub fn entries_of(&self, indices: impl Iterator<Item = usize>) -> impl Iterator<Item = Entry<W>> {
        let buckets = self.buckets();
        let slots = indices.flat_map(|index| &buckets[index]).filter_map(Slot::read);
        slots.map(|(entry, _)| entry).filter(|entry| entry.work > 0)
    }

    /// Hands `take` the words of each entry whose work is at least `least_work`.
    pub fn give_words(
        &self,
        least_work: u64,
        take: &mut dyn FnMut(&[u64]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut words = Vec::new();
        self.entries().filter(|entry| u64::from(entry.work) >= least_work).try_for_each(|entry| {
            entry.write_words(&mut words);
            take(&words)
        })
    }

    /// Adds the entries of another table.
    pub fn add_entries(&self, entries: impl Iterator<Item = Entry<W>>) {
        let is_new = |entry: &Entry<W>| {
            // An entry that was made under other vertex numbers may be the wrong way round.
            let key = TableKey::of(entry.view);
            self.put(key, Entry { view: key.view, known: entry.known.flipped_if(key.flipped), ..*entry })
        };
        self.report(entries.filter(is_new).count());
    }

    /// Adds to what is known of a position that is not empty. Returns whether its entry is new.
    #[inline(always)]
    pub fn learn(&self, key: TableKey<W>, known: Known, nodes: u64) -> bool {
        debug_assert!(!key.view.vertices().is_empty(), "that is the key of an empty slot");
        let work = (nodes + 1).ilog2() as u8 + 1;
        self.put(key, Entry { view: key.view, known: known.flipped_if(key.flipped), work })
    }

    /// The first slot of a bucket keeps the costliest entry, and the second the latest other one.
    #[inline(always)]
    fn put(&self, key: TableKey<W>, new: Entry<W>) -> bool {
        let bucket = self.bucket(key);
        let (Some(first), Some(second)) = (bucket[0].read(), bucket[1].read()) else { return false };
        for (slot, (old, stamp)) in bucket.iter().zip([first, second]) {
            if old.view == new.view {
                slot.write(
                    stamp,
                    Entry { known: old.known.and(new.known), work: old.work.max(new.work), ..new },
                );
                return false;
            }
        }
        if new.work >= first.0.work {
            bucket[0].write(first.1, new);
            if first.0.work > 0 {
                bucket[1].write(second.1, first.0);
            }
        } else {
            bucket[1].write(second.1, new);
        }
        true
    }
}
