//! The proof files that `col prove` and `connect4 prove` write, and how a stopped run goes on with one.

pub(crate) mod col;
pub(crate) mod connect4;
pub(crate) mod theorem;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use indicatif::HumanCount;
use wintable_base::checkpoint::Resumable;
use wintable_base::{Result, refuse};
use wintable_batch::{Budget, Coverage, LongSearch, Spool};
use wintable_store::{Contents, Identity, Output, RequestRecord, Target, has_a_pipe};

use crate::request::{Caller, normalise};

struct ProofFile {
    target: Target,
    identity: Identity,
    reads_a_pipe: bool,
}

impl ProofFile {
    /// Fails if `path` is no place for a proof.
    fn new(path: Option<&Path>, request: &RequestRecord, inputs: &[PathBuf]) -> Result<Self> {
        let target = Target::new(path)?;
        target.refuse_to_replace(inputs)?;
        path.map_or(Ok(()), |path| Contents::PROOF.check_name(path))?;
        if path.is_none() || matches!(target, Target::Stdout) && std::io::stdout().is_terminal() {
            refuse!("a proof is not text: name its file, as in -o result.proof");
        }
        Ok(Self { target, identity: Identity::new(request, None, inputs)?, reads_a_pipe: has_a_pipe(inputs) })
    }

    /// Writes the file around the sections that `prove` appends to the spool, which may already hold those of
    /// a stopped run. `prove` returns how far it came, and words for the user on what it has shown.
    fn write(
        self,
        header: &[u8],
        solver: Arc<dyn Resumable>,
        (budget, timeout): (Budget, Option<Duration>),
        caller: &Caller,
        prove: impl FnOnce(&mut Spool) -> Result<(Coverage, String)>,
    ) -> Result<Coverage> {
        let (Self { target, identity, reads_a_pipe }, Caller { console, interrupt }) = (self, caller);
        let (name, mut shows, mut bytes) = (target.path().display().to_string(), String::new(), 0);
        // The last byte is the end mark, so a shorter proof of the same graphs differs from the old one there.
        let finish =
            if reads_a_pipe { |output: Output| output.finish_unless_cut_short(1) } else { Output::finish };
        let coverage =
            LongSearch { target, identity, normalise, solver, budget, timeout, finish, console, interrupt }
                .run(|spool| {
                if spool.length() == 0 {
                    spool.put(header)?;
                }
                let coverage;
                (coverage, shows) = prove(spool)?;
                bytes = spool.length() + 1;
                spool.put(&[wintable_check::END]).map(|()| coverage)
            })?;
        console.tell(match coverage {
            Coverage::Nothing => format!("{shows}, so no proof is written"),
            _ => format!("{name}: {shows}, in {} bytes; `wintable check` verifies it", HumanCount(bytes)),
        });
        Ok(coverage)
    }
}
