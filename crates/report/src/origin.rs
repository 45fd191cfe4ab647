//! The tables that a figure or a finding comes from.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::finding::Basis;
use crate::source::{ProofFile, TableFile};

#[derive(Clone, Default, Serialize)]
pub(super) struct Origin {
    tables: BTreeSet<String>,
    #[serde(skip)]
    lacks_proofs: bool,
}

impl Origin {
    pub fn of_proof(proof: &ProofFile) -> Self {
        Self { tables: [proof.name.clone()].into(), lacks_proofs: false }
    }

    pub fn add(&mut self, table: &TableFile) {
        if !self.tables.contains(&table.name) {
            self.tables.insert(table.name.clone());
            self.lacks_proofs |= !table.is_proved();
        }
    }

    pub fn include(&mut self, other: &Self) {
        self.tables.extend(other.tables.iter().cloned());
        self.lacks_proofs |= other.lacks_proofs;
    }

    pub fn basis(&self) -> Basis {
        Basis::proved_if(!self.lacks_proofs)
    }
}

impl<'a> FromIterator<&'a Origin> for Origin {
    fn from_iter<I: IntoIterator<Item = &'a Origin>>(origins: I) -> Self {
        let mut all = Self::default();
        origins.into_iter().for_each(|origin| all.include(origin));
        all
    }
}
