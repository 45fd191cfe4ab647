//! The shards of one table, whose requests may have been typed in different ways.

use std::collections::BTreeMap;

use wintable_store::{Normaliser, RequestRecord};

use crate::source::TableFile;

/// Gives each shard the spelling of its whole table, or else of the first shard, so that they are found together.
pub(super) fn unify(mut sources: Vec<TableFile>, normalise: Normaliser) -> Vec<TableFile> {
    let mut manifests: Vec<_> = sources.iter_mut().filter_map(|source| source.manifest.as_mut()).collect();
    manifests.sort_by_key(|manifest| manifest.shard.is_some());
    let mut spellings = BTreeMap::<_, RequestRecord>::new();
    for manifest in manifests {
        let digest = manifest.input.as_ref().map(|input| input.digest.clone());
        let asked = (normalise(&manifest.request).without_input_places().command_line(), digest);
        let first = spellings.entry(asked).or_insert_with(|| manifest.request.clone());
        if manifest.shard.is_some() && first.without_input_places() != manifest.request.without_input_places()
        {
            manifest.request = first.clone();
        }
    }
    sources
}
