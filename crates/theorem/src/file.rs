//! A proof of theorems in a folder, and the JSON file beside it that says what was asked.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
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
        Self::read(proof).is_ok()
    }

    fn read(proof: &Path) -> Result<Self> {
        let (path, mut text) = (Self::path_beside(proof), String::new());
        let unreadable = |cause: &dyn Display| Error::reading(path.display(), cause);
        // Opening a named pipe would wait for its writer.
        if !path.is_file() {
            return Err(unreadable(&"it is no file"));
        }
        let read = File::open(&path).and_then(|file| file.take(Self::MAX_BYTES).read_to_string(&mut text));
        read.map_err(|cause| unreadable(&cause))?;
        // An editor may have saved it with a byte-order mark.
        let json: Json =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|cause| unreadable(&cause))?;
        if json["kind"] != Self::KIND {
            return Err(unreadable(&"it is no record of a theorem"));
        } else if json["format_version"].as_u64() > Some(Self::FORMAT_VERSION.into()) {
            refuse!("{} was written by a newer wintable: upgrade to read it", path.display());
        }
        serde_json::from_value(json).map_err(|cause| unreadable(&cause))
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
    /// Checks the proof, and reads it as its record says.
    pub fn open(proof: &Path) -> Result<Self> {
        let record = Record::read(proof)?;
        let file = Request::from_record(&record.request)
            .and_then(|request| Self::check(proof, &request, &record.claims));
        file.map_err(|error| error.at(Record::path_beside(proof).display()))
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
        let record = Record::read(&proof).ok().filter(|_| Record::path_beside(&proof) == entry.path());
        let (Some(record), Some(name)) = (record, proof.file_name()) else { continue };
        let (file, copy) = (TheoremFile::open(&proof)?, folder.join(name));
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
