//! Theorems: who wins every member of a family.

use std::fmt;
use std::path::Path;

use wintable_base::workers::{Stopped, Workers};
use wintable_base::{Cancellation, Result, refuse};
use wintable_check::{END, HEADER};
use wintable_col::solver::Prover;
use wintable_drawing::col::diagram::{Diagram, Sheet};
use wintable_explain::Idea;
use wintable_graph::Family;
use wintable_store::{Contents, Target, write_file};
use wintable_theorem::{Record, Request, Theorem};

use super::with_deep_stack;
use crate::Resources;

/// Theorems, and the proof of them that the checker has accepted.
#[derive(Clone)]
pub struct Proof {
    request: Request,
    theorems: Vec<Theorem>,
    bytes: Vec<u8>,
}

/// Proves who wins every member of a family that has one open range, as `wintable col prove` does.
///
/// The timeout of `resources` is for each theorem. What is not proved by then, or cannot be, is no error:
/// see [`Theorem::left`].
///
/// ```
/// use wintable::{Family, Player, Resources, col};
///
/// let proof = col::prove(&Family::cycle(3..), Resources::default())?;
/// let cycles = &proof.theorems()[0];
/// assert_eq!(cycles.to_string(), "P2 wins cycle for every n from 3");
/// assert_eq!(cycles.winner(1_000_001), Some(Player::P2));
/// # Ok::<(), wintable::Error>(())
/// ```
pub fn prove(family: &Family, resources: Resources) -> Result<Proof> {
    prove_until(family, resources, &Cancellation::new())
}

/// [`prove`] that another thread can stop, after which it fails.
pub fn prove_until(family: &Family, resources: Resources, cancellation: &Cancellation) -> Result<Proof> {
    let (request, budget) = (Request::new(family)?, resources.budget()?.with_large_items());
    with_deep_stack(|| {
        let (prover, mut theorems, mut bytes) = (Prover::new(budget.solver()), Vec::new(), HEADER.to_vec());
        Workers::new(budget.threads).cancelled_by(cancellation).run(|workers| -> Result<()> {
            for sequence in &request.sequences {
                let (theorem, sections) =
                    wintable_theorem::prove(sequence, &prover, workers, resources.timeout)?;
                if cancellation.is_cancelled() {
                    return Err(Stopped.into());
                }
                theorems.push(theorem);
                bytes.extend(sections);
            }
            Ok(())
        })??;
        bytes.push(END);
        Ok(Proof { request, theorems, bytes })
    })
}

impl Proof {
    /// One for each combination of the closed ranges.
    pub fn theorems(&self) -> &[Theorem] {
        &self.theorems
    }

    /// Whether every member that was asked for is proved.
    pub fn is_complete(&self) -> bool {
        self.theorems.iter().all(Theorem::is_complete)
    }

    /// The contents of a file for `wintable check`.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// An SVG of the idea of each theorem: its classes of pieces, with their values.
    pub fn svg(&self) -> Result<String> {
        Ok(self.sheet()?.picture().document("The classes of pieces in a proof"))
    }

    /// The same for LaTeX, which needs only `\usepackage{tikz}`.
    pub fn tikz(&self) -> Result<String> {
        Ok(self.sheet()?.tikz())
    }

    /// Each theorem, with the ideas of its strips.
    pub(crate) fn ideas(&self) -> Result<Vec<(&Theorem, Vec<Idea>)>> {
        let all = Idea::all_in(&self.bytes)?;
        let about = |sequence| all.iter().filter(|idea| idea.is_about(sequence)).cloned().collect();
        Ok(self.theorems.iter().zip(self.request.sequences.iter().map(about)).collect())
    }

    pub(crate) fn sheet(&self) -> Result<Sheet> {
        const MOST_CLASSES: usize = 200;
        let mut sheet = Sheet::default();
        for (theorem, ideas) in self.ideas()? {
            sheet.add([Diagram::words(&format!("{theorem}."), 480.0)], 1.25);
            ideas.iter().for_each(|idea| sheet.append(idea.sheet(MOST_CLASSES)));
        }
        Ok(sheet)
    }

    /// Writes the proof, and beside it the JSON file by which a report knows it. Fails if nothing is proved.
    pub fn write(&self, file: impl AsRef<Path>) -> Result<()> {
        let Target::File(path) = Target::new(Some(file.as_ref()))? else {
            refuse!("{} is no regular file", file.as_ref().display());
        };
        Contents::PROOF.check_name(&path)?;
        Record::require_place(&path)?;
        if self.theorems.iter().all(|theorem| theorem.proved().is_empty()) {
            refuse!("nothing is proved, so no proof is written");
        }
        write_file(&path, &self.bytes)?;
        Record::new(&self.request, Vec::new()).write(&path)
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof").field("theorems", &self.theorems).finish_non_exhaustive()
    }
}
