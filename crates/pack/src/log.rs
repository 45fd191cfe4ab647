//! The steps of a proof so far, of which only the latest are in memory.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use wintable_base::checkpoint::{WordReader, WordWriter, malformed};
use wintable_base::proof::{read_number, write_number};
use wintable_base::workers::lock;
use xxhash_rust::xxh3::xxh3_64;

use crate::portions::Portions;

const BLOCK_BYTES: usize = 256 << 10;

/// Some steps in a row.
#[derive(Clone, Default)]
pub(crate) struct Block {
    pub bytes: Vec<u8>,
    /// A number for each [`Event`], whose lowest bit tells which kind it is.
    events: Vec<u8>,
}

/// With these, the steps can be followed in either direction without being understood.
pub(crate) enum Event {
    /// A step cites the fact that is so many before the next one.
    Cited { back: u64 },
    /// A fact is made, so many bytes into the block.
    Made { end: usize },
}

impl Block {
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let (mut bytes, mut end) = (self.events.iter().copied(), 0);
        std::iter::from_fn(move || read_number(&mut bytes)).map(move |number| {
            if number % 2 == 0 {
                return Event::Cited { back: number / 2 };
            }
            end += (number / 2) as usize;
            Event::Made { end }
        })
    }
}

/// Where a block is in the file.
#[derive(Clone, Copy)]
struct Place {
    start: u64,
    /// Of the bytes, and of the events that follow them.
    lengths: [u64; 2],
    digest: u64,
}

/// A clone is the log as it stands, to be read while the original grows.
#[derive(Clone, Default)]
pub struct Log {
    /// Where a file that outlives the process may be kept. Without it, the file is a temporary one.
    folder: Option<Arc<Path>>,
    /// The file, once a block is full, and its number in the folder.
    file: Option<(Arc<Mutex<File>>, u64)>,
    places: Vec<Place>,
    latest: Block,
    /// Where in the latest block the last fact was made.
    last_end: usize,
    facts: u64,
}

impl Log {
    pub fn new(folder: Option<Arc<Path>>) -> Self {
        Self { folder, ..Self::default() }
    }

    /// The end of the steps, to append to.
    #[inline]
    pub fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.latest.bytes
    }

    /// How many facts have been made. They are numbered from 0.
    #[inline]
    pub fn facts(&self) -> u64 {
        self.facts
    }

    #[inline]
    pub fn cite(&mut self, fact: u64) {
        write_number(&mut self.latest.events, 2 * (self.facts - fact));
    }

    /// Returns the number of the fact that the citations since the last one have made.
    #[inline]
    pub fn add_fact(&mut self) -> u64 {
        let length = self.latest.bytes.len() - std::mem::replace(&mut self.last_end, self.latest.bytes.len());
        write_number(&mut self.latest.events, 2 * length as u64 + 1);
        self.facts += 1;
        self.facts - 1
    }

    /// Says that the bytes so far are whole steps, which may now go to the disk.
    #[inline]
    pub fn end_step(&mut self) -> io::Result<()> {
        if self.latest.bytes.len() < BLOCK_BYTES { Ok(()) } else { self.store() }
    }

    fn store(&mut self) -> io::Result<()> {
        let (file, _) = match &self.file {
            Some(file) => file,
            None => self.file.insert(self.create()?),
        };
        let start = end_of(&self.places);
        let (Block { bytes, events }, mut file) = (&mut self.latest, lock(file));
        file.seek(SeekFrom::Start(start))?;
        file.write_all(bytes)?;
        file.write_all(events)?;
        let lengths = [bytes.len() as u64, events.len() as u64];
        self.places.push(Place { start, lengths, digest: digest(bytes, events) });
        bytes.clear();
        events.clear();
        self.last_end = 0;
        Ok(())
    }

    fn create(&self) -> io::Result<(Arc<Mutex<File>>, u64)> {
        let shared = |file| Arc::new(Mutex::new(file));
        let Some(folder) = &self.folder else { return Ok((shared(tempfile::tempfile()?), 0)) };
        fs::create_dir_all(folder)?;
        // A checkpoint may still name a file that is gone, so no later one takes its name.
        let number = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0);
        Ok((shared(File::create_new(path_of(folder, number))?), number))
    }

    /// A file for the work on this proof, on the same disk. It is gone when it is closed.
    pub fn scratch_file(&self) -> io::Result<File> {
        let Some(folder) = &self.folder else { return tempfile::tempfile() };
        fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder))
    }

    /// The file in the folder, if there is one.
    pub fn path(&self) -> Option<PathBuf> {
        Some(path_of(self.folder.as_ref()?, self.file.as_ref()?.1))
    }

    /// Whether all of it is still in memory.
    pub fn is_short(&self) -> bool {
        self.places.is_empty()
    }

    /// The bytes of the steps.
    pub fn length(&self) -> u64 {
        self.places.iter().map(|place| place.lengths[0]).sum::<u64>() + self.latest.bytes.len() as u64
    }

    pub(crate) fn block_count(&self) -> usize {
        self.places.len() + 1
    }

    pub(crate) fn block(&self, index: usize) -> io::Result<Block> {
        let (Some(place), Some((file, _))) = (self.places.get(index), &self.file) else {
            return Ok(self.latest.clone());
        };
        let (mut file, mut block) = (lock(file), Block::default());
        file.seek(SeekFrom::Start(place.start))?;
        for (part, length) in [&mut block.bytes, &mut block.events].into_iter().zip(place.lengths) {
            part.reserve(BLOCK_BYTES.min(length as usize));
            (&*file).take(length).read_to_end(part)?;
        }
        match digest(&block.bytes, &block.events) == place.digest {
            true => Ok(block),
            false => Err(crate::invalid("the saved steps of a proof are damaged")),
        }
    }

    /// The steps, as they were written.
    pub fn read(&self) -> impl Read {
        let mut index = 0;
        Portions::new(move |portion| {
            *portion = self.block(index)?.bytes;
            index += 1;
            Ok(index < self.block_count())
        })
    }

    /// Writes the latest block, and where the others are.
    pub fn save(&self, words: &mut WordWriter) -> io::Result<()> {
        let number = self.file.as_ref().map_or(Ok(0), |(file, number)| {
            // Through a handle of its own, so that the proof goes on meanwhile.
            let file = lock(file).try_clone();
            file?.sync_data().map(|()| *number)
        })?;
        words.put([number, self.facts])?;
        self.places
            .iter()
            .try_for_each(|place| words.put([place.lengths[0], place.lengths[1], place.digest]))?;
        words.end_list()?;
        [&self.latest.bytes, &self.latest.events]
            .into_iter()
            .try_for_each(|part| words.put([part.len() as u64]).and_then(|()| words.put_bytes(part)))
    }

    /// Gives nothing if the file is gone, as it is once its proof is finished.
    pub fn load(words: &mut WordReader, folder: Option<Arc<Path>>) -> io::Result<Option<Self>> {
        let (number, facts) = (words.word()?, words.word()?);
        let mut log = Self { facts, ..Self::new(folder) };
        while let Some(length) = words.next_item()? {
            let (start, lengths) = (end_of(&log.places), [length, words.word()?]);
            if lengths.iter().any(|&length| length > u32::MAX.into()) {
                return Err(malformed());
            }
            log.places.push(Place { start, lengths, digest: words.word()? });
        }
        for part in [&mut log.latest.bytes, &mut log.latest.events] {
            *part = words.word().and_then(|length| words.bytes(length))?;
        }
        log.last_end = log.latest.bytes.len();
        if !log.is_short() {
            let open =
                |folder: &Arc<Path>| File::options().read(true).write(true).open(path_of(folder, number));
            let Some(Ok(file)) = log.folder.as_ref().map(open) else { return Ok(None) };
            log.file = Some((Arc::new(Mutex::new(file)), number));
            (0..log.places.len()).try_for_each(|index| log.block(index).map(drop))?;
        }
        Ok(Some(log))
    }
}

fn end_of(places: &[Place]) -> u64 {
    places.last().map_or(0, |last| last.start + last.lengths[0] + last.lengths[1])
}

fn digest(bytes: &[u8], events: &[u8]) -> u64 {
    xxh3_64(bytes) ^ xxh3_64(events).rotate_left(32)
}

fn path_of(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{number:016x}"))
}
