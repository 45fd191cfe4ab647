//! A proof of theorems in a folder, and the JSON file beside it that says what was asked.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use wintable_base::{Error, Result, refuse};
use wintable_store::{Claim, RequestRecord, with_suffix, write_file};

use crate::{Request, Theorem, Verdict, Verified};

/// The contents of `FILE.proof.json`; docs/formats.md explains each key. It holds no answer, so nothing in it
/// has to be trusted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    format_version: u32,
    version: String,
    kind: String,
    command: String,
    request: RequestRecord,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    claims: Vec<Claim>,
}

impl Record {
    const FORMAT_VERSION: u32 = 1;
    const KIND: &str = "theorem";
    /// Keeps a large file of the same name from filling the memory.
    const MAX_BYTES: u64 = 1 << 20;

    pub fn new(request: &Request, claims: Vec<Claim>) -> Self {
        Self {
            format_version: Self::FORMAT_VERSION,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            kind: Self::KIND.to_owned(),
            command: request.record.command_line(),
            request: request.record.clone(),
            claims,
        }
    }

    pub fn path_beside(proof: &Path) -> PathBuf {
        with_suffix(proof, ".json")
    }

    pub fn is_beside(proof: &Path) -> bool {
        Self::read(proof).is_some()
    }

    fn read(proof: &Path) -> Option<Self> {
        let file = File::open(Some(Self::path_beside(proof)).filter(|path| path.is_file())?).ok()?;
        let record: Self = serde_json::from_reader(BufReader::new(file.take(Self::MAX_BYTES))).ok()?;
        (record.kind == Self::KIND).then_some(record)
    }

    /// The user names only the proof, so its record may replace nothing but another record.
    pub fn require_place(proof: &Path) -> Result<()> {
        let path = Self::path_beside(proof);
        if path.symlink_metadata().is_ok() && !Self::is_beside(proof) {
            refuse!("{} is no record of a theorem, and one would replace it: move it away", path.display());
        }
        Ok(())
    }

    pub fn write(&self, proof: &Path) -> Result<()> {
        Self::require_place(proof)?;
        let json = serde_json::to_string_pretty(self).map_err(Error::failure)?;
        write_file(&Self::path_beside(proof), (json + "\n").as_bytes())
    }
}

/// What a file proves of all that its record asks.
#[derive(Debug)]
pub struct TheoremFile {
    pub request: Request,
    pub theorems: Vec<Theorem>,
    pub verdicts: Vec<Verdict>,
    /// Why the file proves nothing, if it is missing or wrong.
    pub fault: Option<String>,
}

impl TheoremFile {
    /// Checks the proof, and reads it as its record says. `None` if it has no record.
    pub fn open(proof: &Path) -> Result<Option<Self>> {
        let Some(record) = Record::read(proof) else { return Ok(None) };
        let place = |error: Error| error.at(Record::path_beside(proof).display());
        if record.format_version > Record::FORMAT_VERSION {
            return Err(place(Error::input("it was written by a newer wintable: upgrade to read it")));
        }
        let request = Request::from_record(&record.request).map_err(place)?;
        Self::check(proof, &request, &record.claims).map(Some).map_err(place)
    }

    /// Checks the proof, whatever it was written for, and reads it as an answer to `request`.
    pub fn check(proof: &Path, request: &Request, claims: &[Claim]) -> Result<Self> {
        let checked =
            File::open(proof).map_err(|cause| format!("it cannot be read: {cause}")).and_then(|mut file| {
                Verified::of_file(&mut file).map_err(|cause| format!("it is rejected at {cause}"))
            });
        let (fault, verified) = (checked.as_ref().err().cloned(), checked.unwrap_or_default());
        let theorems = request.sequences.iter().map(|sequence| Theorem::new(sequence, &verified));
        let theorems: Vec<_> = theorems.collect::<Result<_>>()?;
        let verdicts = claims.iter().map(|claim| Verdict::of(claim, &theorems)).collect::<Result<_>>()?;
        Ok(Self { request: request.clone(), theorems, verdicts, fault })
    }

    pub fn is_complete(&self) -> bool {
        self.theorems.iter().all(Theorem::is_complete)
    }

    /// Whether `theorems`, for the same request, prove all that this file does.
    pub fn is_within(&self, theorems: &[Theorem]) -> Result<bool> {
        let mut pairs = theorems.iter().zip(&self.theorems);
        pairs.try_fold(true, |so_far, (theirs, ours)| Ok(so_far && theirs.includes(ours)?))
    }
}

/// Copies the theorems in the folders of a study's shards to the merged `folder`. A proof there stays if it
/// proves something that the shard's does not.
pub fn copy_theorems(shards: &[PathBuf], folder: &Path) -> Result<()> {
    for entry in shards.iter().flat_map(|shard| shard.read_dir()).flatten().flatten() {
        let proof = entry.path().with_extension("");
        let is_record = Record::path_beside(&proof) == entry.path();
        let Some(record) = is_record.then(|| Record::read(&proof)).flatten() else { continue };
        let (Some(file), Some(name)) = (TheoremFile::open(&proof)?, proof.file_name()) else { continue };
        let copy = folder.join(name);
        Record::require_place(&copy)?;
        if copy.exists() && !Record::is_beside(&copy) {
            refuse!("{} holds no theorem of wintable: move it away, or name another folder", copy.display());
        }
        if file.fault.is_none() && TheoremFile::check(&copy, &file.request, &[])?.is_within(&file.theorems)? {
            write_file(
                &copy,
                &std::fs::read(&proof).map_err(|cause| Error::reading(proof.display(), cause))?,
            )?;
        }
        record.write(&copy)?;
    }
    Ok(())
}
