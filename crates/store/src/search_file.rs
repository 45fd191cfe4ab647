//! The file that holds what the solvers of an unfinished table have proved, as docs/formats.md describes it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::draft::Draft;
use crate::{Identity, Normaliser, WorkFolder};

const MAGIC: &str = "wintable-search ";
const FORMAT_VERSION: u32 = 1;
const CHECKSUM_BYTES: u64 = 16;

/// The head of the file: which solvers saved it, and for which request.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SearchHead {
    /// The version of each solver, in the order of their words.
    pub solvers: Vec<String>,
    #[serde(flatten)]
    pub identity: Identity,
}

struct Hashing<W>(W, Xxh3);

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&count| self.1.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl SearchHead {
    /// Replaces the file once the new one is whole and on the disk.
    pub fn write(&self, path: &Path, body: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        self.write_through(Draft::at(path.with_file_name(WorkFolder::NEW_SEARCH))?, path, body)
    }

    /// The same in a folder that other processes write in too.
    pub fn write_shared(
        &self,
        path: &Path,
        body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        self.write_through(Draft::beside(path)?, path, body)
    }

    fn write_through(
        &self,
        draft: Draft,
        path: &Path,
        body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut file = Hashing(&draft.file, Xxh3::new());
        file.write_all(format!("{MAGIC}{FORMAT_VERSION}\n{}\n", serde_json::to_string(self)?).as_bytes())?;
        body(&mut file)?;
        file.0.write_all(&file.1.digest128().to_le_bytes())?;
        draft.replace(path)
    }

    /// The body of the file, if it is undamaged and has this head. Otherwise the error says why it cannot be
    /// used.
    pub fn open(&self, path: &Path, normalise: Normaliser) -> io::Result<impl Read + use<>> {
        let (saved, body) = Self::read(path)?;
        saved.require(self, normalise).map(|()| body)
    }

    /// Fails unless this head, which a file has, is the `wanted` one.
    pub fn require(&self, wanted: &Self, normalise: Normaliser) -> io::Result<()> {
        match self.identity.difference(&wanted.identity, normalise, false) {
            Some(difference) => Err(io::Error::other(format!("it is for {difference}"))),
            None if self.solvers != wanted.solvers => {
                Err(io::Error::other("it is from another version of the solver"))
            }
            None => Ok(()),
        }
    }

    /// The head and the body of a file that is whole.
    pub fn read(path: &Path) -> io::Result<(Self, impl Read + use<>)> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let mut first_line = Vec::new();
        (&mut file).take(64).read_until(b'\n', &mut first_line)?;
        let version = str::from_utf8(&first_line).ok().and_then(|line| line.trim_end().strip_prefix(MAGIC));
        match version.and_then(|version| version.parse().ok()) {
            Some(FORMAT_VERSION) => {}
            Some(_) => return Err(io::Error::other("it is from another version of wintable")),
            None => return Err(damaged()),
        }
        let length = verify(&mut file)?;
        let start = file.seek(SeekFrom::Start(first_line.len() as u64))?;
        let (mut body, mut head) = (file.take(length.saturating_sub(start)), Vec::new());
        body.read_until(b'\n', &mut head)?;
        Ok((serde_json::from_slice(&head).map_err(|_| damaged())?, body))
    }
}

/// The length before the checksum, if that is right.
fn verify(file: &mut BufReader<File>) -> io::Result<u64> {
    let length = file.get_ref().metadata()?.len().checked_sub(CHECKSUM_BYTES).ok_or_else(damaged)?;
    let (mut hasher, mut checksum) = (Xxh3::new(), [0; CHECKSUM_BYTES as usize]);
    file.rewind()?;
    io::copy(&mut file.take(length), &mut hasher)?;
    file.read_exact(&mut checksum)?;
    if checksum == hasher.digest128().to_le_bytes() { Ok(length) } else { Err(damaged()) }
}

fn damaged() -> io::Error {
    io::Error::other("it is damaged")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::RequestRecord;

    fn head(solver: &str, command: &str) -> SearchHead {
        let request = RequestRecord { command: command.into(), ..RequestRecord::default() };
        SearchHead {
            solvers: vec![solver.into()],
            identity: Identity { request, shard: None, inputs: Vec::new() },
        }
    }

    #[test]
    fn only_a_whole_file_of_the_same_request_and_solver_is_read() {
        let folder = tempfile::tempdir().unwrap();
        let (path, ours) = (folder.path().join("search"), head("col 1", "col table"));
        let read = |head: &SearchHead| {
            head.open(&path, Clone::clone).and_then(io::read_to_string).map_err(|why| why.to_string())
        };
        ours.write(&path, |body| body.write_all(b"facts")).unwrap();
        assert_eq!(read(&ours).unwrap(), "facts");
        assert_eq!(
            read(&head("col 2", "col table")).unwrap_err(),
            "it is from another version of the solver"
        );
        assert_eq!(
            read(&head("col 1", "col verify")).unwrap_err(),
            "it is for other options ('col table', not 'col verify')"
        );

        assert!(ours.write(&path, |_| Err(io::ErrorKind::StorageFull.into())).is_err());
        assert_eq!((read(&ours).unwrap().as_str(), folder.path().read_dir().unwrap().count()), ("facts", 1));

        let whole = std::fs::read(&path).unwrap();
        for place in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[place] ^= 1 << (place % 8);
            for bytes in [&flipped, &whole[..place]] {
                std::fs::write(&path, bytes).unwrap();
                assert!(read(&ours).is_err(), "{place}");
            }
        }
    }
}
