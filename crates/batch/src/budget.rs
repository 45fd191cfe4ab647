//! How the threads and the memory ceiling are shared out.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use wintable_base::workers::{SMALL_STACK_BYTES, STACK_BYTES, Workers};
use wintable_base::{Error, Notices, Result, refuse};
use wintable_store::{is_gzip, is_parquet};

use super::memory_limit::{AddressSpace, memory_limit};

const MIB: usize = 1 << 20;
/// The program itself, and the buffers for reading and writing.
const FIXED_BYTES: usize = 12 * MIB;
/// A worker's stack and scratch space.
const THREAD_BYTES: usize = MIB;
/// The same for a worker on a large graph, whose search takes about 20 KB for each vertex.
const LARGE_THREAD_BYTES: usize = 20 * MIB;
/// A reader holds this many copies of a text: as it came, as a document, and twice as a row's cells.
const TEXT_COPIES: usize = 4;
/// The limit on the length of a line or document: the least and the most that any ceiling gives.
const TEXT_BYTES: [usize; 2] = [MIB, 16 * MIB];
/// The least memory in which the solver and the rows that wait to be written can work.
const WORKING_BYTES: usize = 12 * MIB;
/// For a row group of Parquet: its text, its values with their spare capacity, and its pages.
const ROW_GROUP_BYTES: usize = 5 * MIB;
/// For a block of gzip: its text, the compressor and the result.
const GZIP_BLOCK_BYTES: usize = MIB;
/// If there is room, a worker that packs blocks has one in hand, and one that waits for it or for the writer.
const BLOCKS_PER_PACKER: usize = 2;
const MAX_THREADS: usize = 4096;

/// An amount of memory, typed as `512M` or `8G`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub usize);

impl FromStr for Bytes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let upper = text.trim().to_ascii_uppercase();
        let (number, unit) = upper.split_at(upper.find(char::is_alphabetic).unwrap_or(upper.len()));
        let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
        let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == unit);
        match (number.trim().parse::<f64>(), power) {
            (Ok(number @ 0.0..), Some(power)) => Ok(Self((number * 1024f64.powi(power as i32)) as usize)),
            _ => refuse!("'{text}' is no amount of memory: write 512M or 8G"),
        }
    }
}

impl wintable_base::parameters::TextValue for Bytes {}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}M", self.0.div_ceil(MIB))
    }
}

/// What a run may use.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub threads: usize,
    /// The ceiling, less what the program and its threads need in any case.
    free: usize,
    groups: usize,
    large_items: usize,
    reader: usize,
    blocks: usize,
}

impl Budget {
    /// By default, every core that the process may use, and [`Budget::default_ceiling`].
    pub fn new(threads: Option<usize>, ceiling: Option<Bytes>) -> Result<Self> {
        if threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
            refuse!("--threads must be from 1 to {MAX_THREADS}");
        }
        let minimum = FIXED_BYTES + WORKING_BYTES + threads.unwrap_or(1) * THREAD_BYTES;
        if ceiling.is_some_and(|ceiling| ceiling.0 < minimum) {
            refuse!("--memory is too small to work with: the minimum is {}", Bytes(minimum));
        }
        // A ceiling above the system's own would only get the process killed.
        let ceiling = ceiling.map_or(Self::default_ceiling().0, |given| given.0.min(memory_limit() / 10 * 9));
        let ceiling = ceiling.max(minimum);
        let threads = threads.unwrap_or_else(|| {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            cores.min((ceiling - FIXED_BYTES - WORKING_BYTES) / THREAD_BYTES)
        });
        let (threads, ceiling) = match AddressSpace::of_this_process() {
            Some(space) => fit(threads, ceiling, space)?,
            None => (threads, ceiling),
        };
        let free = ceiling - FIXED_BYTES - threads * THREAD_BYTES;
        Ok(Self { threads, free, groups: 0, large_items: 0, reader: 0, blocks: 0 })
    }

    /// Half of the memory that the process may use.
    pub fn default_ceiling() -> Bytes {
        Bytes(memory_limit() / 2)
    }

    /// Sets aside what writing `output` takes beyond the usual buffers: a row group of Parquet, and up to a
    /// quarter of the rest for the blocks that workers pack.
    pub fn writing(self, output: Option<&Path>) -> Self {
        let (free, block) = match output {
            Some(path) if is_parquet(path) => (self.free - ROW_GROUP_BYTES, ROW_GROUP_BYTES),
            Some(path) if is_gzip(path) => (self.free, GZIP_BLOCK_BYTES),
            _ => return self,
        };
        let useful = if self.threads > 1 { BLOCKS_PER_PACKER * self.threads } else { 0 };
        let blocks = useful.min(free / 4 / block);
        Self { free: free - blocks * block, blocks, ..self }
    }

    /// How many of the workers compress the output. With none, the writer does. It is always the same ones,
    /// since a thread's heap keeps much of what it once had.
    pub(crate) fn packers(&self) -> usize {
        self.blocks.min(self.threads)
    }

    /// How many blocks of the output may be on their way through the workers.
    pub(crate) fn open_blocks(&self) -> usize {
        self.blocks
    }

    /// For finished bytes that wait to be hashed and written by threads of their own.
    pub(crate) fn backlog(&self) -> usize {
        if self.threads > 1 { self.window() / 2 } else { 0 }
    }

    /// Sets up to a third of the solver's share aside for the stacks and scratch space of large items.
    pub fn with_large_items(self) -> Self {
        Self { large_items: (self.solver() / 3).min(self.threads * LARGE_THREAD_BYTES), ..self }
    }

    /// Called before a large item. Ends the workers that the memory for large items does not cover, but never
    /// the last.
    ///
    /// A stack stays in memory once it is used, so letting all workers take turns would save nothing.
    pub fn limit_threads_for_large_items(&self, workers: &Workers, notices: &Notices) {
        let (threads, each) = ((self.large_items / LARGE_THREAD_BYTES).max(1), Bytes(LARGE_THREAD_BYTES));
        if workers.reduce_to(threads) {
            notices.tell(format_args!(
                "a large graph takes up to {each} on each thread, so --memory leaves room for {threads} of {} threads",
                self.threads
            ));
        }
    }

    /// Sets up to a third of the solver's share aside for the reader of the user's files.
    pub fn with_reader(self) -> Self {
        Self { reader: (self.solver() / 3).min(TEXT_COPIES * TEXT_BYTES[1]), ..self }
    }

    /// The longest line or document that the reader may hold.
    pub fn text(&self) -> usize {
        (self.reader / TEXT_COPIES).max(TEXT_BYTES[0])
    }

    /// Sets half of the solver's share aside for the classes of `--unique` or the groups of `--by`.
    pub fn with_groups(self) -> Self {
        Self { groups: self.solver() / 2, ..self }
    }

    pub fn groups(&self) -> usize {
        self.groups
    }

    /// For one copy of a summary's groups.
    pub(crate) fn summary(&self) -> usize {
        /// They are held by the writer, the window and the journal, and briefly as JSON.
        const COPIES: usize = 5;
        /// Room for the groups of any summary without `--by`.
        const SPARE_BYTES: usize = 1 << 28;
        Some(self.groups / COPIES).filter(|&free| free > 0).unwrap_or(SPARE_BYTES)
    }

    /// The largest size of a checkpoint. A solver with more entries leaves out those that are quickest to find
    /// again.
    pub(crate) fn checkpoint(&self) -> usize {
        (self.solver() / 8).min(1024 * MIB)
    }

    /// The memory for finished rows that cannot be written until a slower row before them is done.
    pub fn window(&self) -> usize {
        (self.free / 64).clamp(MIB, 64 * MIB)
    }

    /// For every memo together. The queue, the journal, the backlog and spare capacity take a few more windows.
    pub fn solver(&self) -> usize {
        self.free - 5 * self.window() - self.groups - self.large_items - self.reader
    }
}

/// The threads and the ceiling, lowered to what a limit on address space allows.
fn fit(threads: usize, ceiling: usize, space: AddressSpace) -> Result<(usize, usize)> {
    /// A `Vec` may reserve twice the address space that it fills.
    const RESERVED_PER_BYTE: usize = 2;
    /// Each worker counts for two stacks, since `connect4 sample` starts a second set of threads.
    const STACKS: usize = STACK_BYTES + SMALL_STACK_BYTES;
    const EACH: usize = STACKS + RESERVED_PER_BYTE * THREAD_BYTES;
    /// The stacks of the calling thread and the feeder.
    const OTHER_STACKS: usize = 2 * STACK_BYTES;
    const BASE: usize = OTHER_STACKS + RESERVED_PER_BYTE * (FIXED_BYTES + WORKING_BYTES);
    let Some(spare) = space.usable().checked_sub(BASE + EACH) else {
        let needed = space.limit_for(BASE + EACH).next_multiple_of(MIB);
        refuse!(
            "ulimit -v or -d allows {} of address space, and wintable needs {}: ulimit -v {}",
            Bytes(space.limit),
            Bytes(needed),
            needed >> 10
        );
    };
    // Further threads get what the ceiling leaves of the rest, and at least half of it.
    let for_threads = spare.saturating_sub(ceiling.saturating_mul(RESERVED_PER_BYTE)).max(spare / 2);
    let threads = threads.min(1 + for_threads / EACH);
    Ok((threads, ceiling.min((space.usable() - OTHER_STACKS - threads * STACKS) / RESERVED_PER_BYTE)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_take_the_usual_units() {
        for (text, mib) in [("512M", 512), ("1.5g", 1536), ("2 GiB", 2048), ("64MB", 64), ("2048K", 2)] {
            assert_eq!(text.parse::<Bytes>().unwrap(), Bytes(mib * MIB), "{text}");
        }
        for text in ["", "G", "-1G", "8X", "nan"] {
            wintable_base::testing::assert_refused(text.parse::<Bytes>(), "is no amount of memory");
        }
    }

    #[test]
    fn stacks_and_ceiling_fit_any_address_space_that_is_accepted() {
        let space = |limit| AddressSpace { limit, free: limit - 30 * MIB };
        let refusal = fit(1, usize::MAX, space(100 * MIB)).unwrap_err().to_string();
        let least = refusal.rsplit(' ').next().unwrap().parse::<usize>().unwrap() << 10;
        for limit in (least..20_000 * MIB).step_by(97 * MIB) {
            let (threads, ceiling) = fit(64, 4000 * MIB, space(limit)).unwrap();
            assert!(ceiling >= FIXED_BYTES + WORKING_BYTES + threads * THREAD_BYTES);
            assert!((threads + 2) * STACK_BYTES + 2 * ceiling <= space(limit).usable());
        }
        assert_eq!(fit(64, 4000 * MIB, space(20_000 * MIB)).unwrap(), (64, 4000 * MIB));
    }

    #[test]
    fn a_low_ceiling_takes_the_packers_spare_blocks_first() {
        let shares = |threads, mib| {
            let budget = Budget::new(Some(threads), Some(Bytes(mib * MIB))).unwrap();
            let budget = budget.writing(Some("t.parquet".as_ref()));
            (budget.packers(), budget.open_blocks())
        };
        assert_eq!(
            [shares(4, 200), shares(4, 110), shares(4, 70), shares(1, 200)],
            [(4, 8), (4, 4), (2, 2), (0, 0)]
        );
    }

    #[test]
    fn the_smallest_ceiling_leaves_the_solver_room() {
        let budget = Budget::new(Some(8), Some(Bytes(32 * MIB))).unwrap();
        assert!(budget.solver() >= 4 * MIB);
        let refusal = Budget::new(Some(8), Some(Bytes(32 * MIB - 1))).unwrap_err();
        assert!(refusal.to_string().ends_with("the minimum is 32M"), "{refusal}");
    }
}
