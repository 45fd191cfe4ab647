//! The entries of a study that ask for theorems, and not for a table.

use std::path::{Path, PathBuf};

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Result, refuse};
use wintable_graph::Family;
use wintable_store::Claim;
use wintable_theorem::{Record, Request, TheoremFile};

use super::file::Entry;
use super::table_request;
use crate::proofs::theorem::TheoremRequest;
use crate::request::{Caller, Resources, Running};

/// The theorems of one entry, checked and ready to be proved.
pub(crate) struct PlannedTheorems {
    pub file_name: String,
    pub path: PathBuf,
    request: TheoremRequest,
    claims: Vec<Claim>,
    restart: bool,
}

struct Keys {
    family: Family,
    resources: Resources,
}

impl Parameters for Keys {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        self.family.parameters().into_iter().chain(self.resources.parameters_with_timeout()).collect()
    }
}

impl PlannedTheorems {
    pub(super) fn new(entry: &Entry, running: &Running, folder: &Path) -> Result<Self> {
        let [_, _, family] = &entry.command[..] else {
            refuse!("a theorem needs one 'family', such as \"cycle\"")
        };
        let (file_name, path) = (entry.file_name(), folder.join(entry.file_name()));
        let mut keys = Keys { family: table_request::family(family)?, resources: Resources::default() };
        table_request::fill(&mut keys, entry, &[], folder, &path)?;
        let (request, resources) = (Request::new(&keys.family)?, running.resources.or(keys.resources));
        resources.budget()?;
        let claims =
            Vec::from_iter(wintable_theorem::claim(entry.claim.as_deref(), &entry.expect, &request)?);
        Ok(Self {
            file_name,
            path,
            request: TheoremRequest { request, resources },
            claims,
            restart: running.restart,
        })
    }

    /// We chose the name within the user's folder, so what lies there must be ours, or prove all that is asked.
    pub(super) fn check_destination(&self) -> Result<()> {
        Record::require_place(&self.path)?;
        if self.path.exists() && !Record::is_beside(&self.path) && !self.read()?.is_complete() {
            refuse!(
                "{} holds no theorem of wintable: move it away, or name another folder",
                self.path.display()
            );
        }
        Ok(())
    }

    /// Proves the theorems, unless the file already does. The answer is what the file proves afterwards.
    pub(super) fn finish(&self, caller: &Caller) -> Result<TheoremFile> {
        let mut file = self.read()?;
        if file.is_complete() && !self.restart {
            caller.console.tell(format_args!("{}: already proved, and checked again", self.path.display()));
        } else {
            self.request.write(Some(&self.path), caller, |_| Ok(()))?;
            file = self.read()?;
        }
        Record::new(&self.request.request, self.claims.clone()).write(&self.path).map(|()| file)
    }

    fn read(&self) -> Result<TheoremFile> {
        TheoremFile::check(&self.path, &self.request.request, &self.claims)
    }
}
