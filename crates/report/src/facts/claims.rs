//! The claims that studies have left in their tables' manifests, judged by the rows as they are now.

use wintable_base::Result;
use wintable_store::Claim;

use crate::Judgement;
use crate::origin::Origin;
use crate::source::Dataset;
use crate::table_kind::TableKind;

pub struct StudyClaim {
    pub claim: Claim,
    pub judgement: Judgement,
    /// The table's name without its ending, and as a sentence gives it.
    pub name: String,
    pub label: String,
    pub is_of_col: bool,
    /// Whether the table counts games or work.
    pub is_measured: bool,
    /// Whether it is a strategy's record, which no proof covers.
    pub is_of_strategy: bool,
    pub origin: Origin,
}

pub(super) fn read(dataset: &Dataset) -> Result<Vec<StudyClaim>> {
    let source = dataset.first();
    let mut claims: Vec<StudyClaim> = Vec::new();
    for (game, claim) in dataset.parts().iter().flat_map(|part| &part.claims) {
        if claims.iter().any(|earlier| earlier.claim == *claim) {
            continue;
        }
        let parts = dataset.parts().iter().map(|part| Some((part.path(), part.manifest.as_ref()?)));
        let judgement = match parts.collect::<Option<Vec<_>>>() {
            Some(parts) => Judgement::of(claim, &parts)?,
            None => {
                Judgement::hindered_by("Its table has changed since the study wrote it: run the study again")
            }
        };
        claims.push(StudyClaim {
            claim: claim.clone(),
            judgement,
            name: source.stem().to_owned(),
            label: dataset.label(),
            is_of_col: game == "col",
            is_measured: matches!(source.kind, TableKind::Nodes | TableKind::Games | TableKind::GameSummary),
            is_of_strategy: matches!(source.kind, TableKind::Checks | TableKind::CheckSummary),
            origin: dataset.origin(),
        });
    }
    Ok(claims)
}
