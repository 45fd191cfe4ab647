//! A finished proof, on its way to the checker.

use std::io::{self, Read, Write};

use wintable_base::workers::Context;
use wintable_base::{Player, Result};
use wintable_pack::{Section, disk_error, write_plain};

use super::drafts::DraftGuard;
use crate::Value;

/// What is claimed about one graph, and why. It is not yet checked.
pub struct Proof {
    /// The section of a theorem, which comes first, or nothing.
    pub theorem: Vec<u8>,
    pub section: Section,
    /// Each answer that was given, in the order of the claims.
    pub answers: Vec<Answer>,
    /// So that a stop during the check loses none of it.
    pub(super) draft: DraftGuard,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The move that is played first, if any.
    pub after: Option<usize>,
    pub winner: Player,
    pub value: Option<Value>,
}

impl Proof {
    /// The plain sections, for the checker. While they are read, `packed` gets them as a packed file has them.
    pub fn read<'a>(
        &'a self,
        mut packed: Option<&'a mut dyn Write>,
        context: &Context,
    ) -> io::Result<impl Read + use<'a>> {
        if let Some(packed) = packed.as_mut().filter(|_| !self.theorem.is_empty()) {
            write_plain(packed, &self.theorem)?;
        }
        let is_needless = self.section.claims.is_empty();
        Ok(self.theorem.chain(if is_needless {
            Box::new(io::empty())
        } else {
            self.section.read(packed, context)?
        }))
    }

    /// The plain sections in memory, by the rules of version 1.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = self.theorem.clone();
        if !self.section.claims.is_empty() {
            self.section.as_made().read_to_end(&mut bytes).map_err(disk_error)?;
        }
        Ok(bytes)
    }

    /// Keeps its steps for a later run, since this one has been stopped before it could check them.
    pub fn postpone(&mut self) {
        self.draft.postpone();
    }
}
