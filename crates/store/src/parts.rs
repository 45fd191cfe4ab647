//! Checks that files are all the parts of one table, each once, before they are merged.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use wintable_base::{Error, Result, refuse};
use xxhash_rust::xxh3::xxh3_128;

use super::WorkFolder;
use crate::{Manifest, Normaliser, RequestRecord, Shard, migrations};

pub struct Part {
    pub path: PathBuf,
    pub manifest: Manifest,
}

/// Returns the parts, and the whole table's manifest but for its rows and checksum.
pub fn check(paths: &[PathBuf], add: bool, normalise: Normaliser) -> Result<(Vec<Part>, Manifest)> {
    // A pattern like `part-*` also matches each part's companions.
    let is_companion = |path: &PathBuf| {
        path.extension().is_some_and(|ending| ending == "json" || ending == "work")
            && paths.contains(&path.with_extension(""))
    };
    let mut parts = paths
        .iter()
        .filter(|path| !is_companion(path))
        .map(|path| Part::read(path))
        .collect::<Result<Vec<_>>>()?;
    parts.sort_by_cached_key(|part| (part.shard().index, part.manifest.command.clone()));
    let Some(first) = parts.first() else { refuse!("there are no parts to merge") };
    for part in &parts {
        if let Some(difference) = part.difference(first, add, normalise) {
            refuse!("{} is foreign to {}: {difference}", part.path.display(), first.path.display());
        }
    }
    if add {
        // Empty inputs look alike, and geng's parts are often empty. They add nothing.
        parts.sort_by_key(Part::has_no_input);
        parts.truncate(parts.partition_point(|part| !part.has_no_input()).max(1));
    }
    // A sum lists digests of its parts' requests, spelt as its own is. New parts must be spelt that way too.
    let model = parts.iter().find(|part| part.is_sum()).unwrap_or(&parts[0]);
    let mut whole = Manifest { shard: None, order: None, ..model.manifest.clone() };
    if add {
        let sources = check_sources(&parts, model, normalise)?;
        if sources.len() > 1 {
            (whole.input, whole.subject.seed, whole.added) = (None, None, sources.into_iter().collect());
        }
    } else {
        check_shards(&parts.iter().collect::<Vec<_>>())?;
    }
    // A claim about one input says nothing of a sum, unless it is made of every part.
    whole.claims.clear();
    for claim in parts.iter().flat_map(|part| &part.manifest.claims) {
        let is_of_whole = !add || parts.iter().all(|part| part.manifest.claims.contains(claim));
        if is_of_whole && !whole.claims.contains(claim) {
            whole.claims.push(claim.clone());
        }
    }
    // The whole is proved only if every part is.
    let typed = |part: &Part, name: &str| part.manifest.request.has(name);
    let lacked =
        RequestRecord::METHODS.into_iter().filter(|name| !parts.iter().all(|part| typed(part, name)));
    whole.request = whole.request.without(&lacked.collect::<Vec<_>>());
    whole.command = whole.request.command_line();
    whole.unknown = parts.iter().map(|part| part.manifest.unknown).sum();
    whole.skipped = parts.iter().map(|part| part.manifest.skipped).sum();
    Ok((parts, whole))
}

/// The digests of the requests and inputs that are added up, each of which must be there whole, and once.
fn check_sources(parts: &[Part], model: &Part, normalise: Normaliser) -> Result<BTreeSet<String>> {
    let (spelling, summed) = (&model.manifest.request, parts.iter().flat_map(|part| &part.manifest.added));
    let (mut tables, summed) = (BTreeMap::<_, Vec<_>>::new(), summed.collect::<BTreeSet<_>>());
    let repeats = |part: &Part| {
        Error::input(format!("{} repeats an input that another part has already added", part.path.display()))
    };
    for part in parts {
        let Manifest { request, added, .. } = &part.manifest;
        let sources = if !part.is_sum() {
            if summed.contains(&part.source(&migrations::request_in_sum_as_typed(spelling, request))) {
                return Err(repeats(part));
            }
            vec![part.source(&spelling.with_items_of(&normalise(request).without(&["input-format"])))]
        } else if let Some(difference) = request.difference(spelling, RequestRecord::without_items) {
            refuse!(
                "{} and {} are sums whose requests are spelt differently ({difference}), so an input in both \
                 would go unnoticed: add up their parts",
                part.path.display(),
                model.path.display()
            )
        } else {
            added.clone()
        };
        tables.entry(sources).or_default().push(part);
    }
    let mut sources = BTreeSet::new();
    for (own_sources, shards) in tables {
        if !shards[0].has_no_input() {
            check_shards(&shards)?;
        }
        if !own_sources.into_iter().all(|source| sources.insert(source)) {
            return Err(repeats(shards[0]));
        }
    }
    Ok(sources)
}

fn check_shards(parts: &[&Part]) -> Result<()> {
    let count = parts[0].shard().count;
    for pair in parts.windows(2) {
        let (a, b) = (pair[0].path.display(), pair[1].path.display());
        if pair[1].shard().count != count {
            refuse!("{b} is foreign to {a}: one of {} parts, not of {count}", pair[1].shard().count);
        } else if pair[0].shard() == pair[1].shard() {
            refuse!("part {} is repeated: {a} and {b} hold the same rows", pair[0].shard());
        }
    }
    let present: BTreeSet<_> = parts.iter().map(|part| part.shard().index).collect();
    let missing = (0..count).filter(|index| !present.contains(index));
    let named: Vec<_> = missing.take(10).map(|index| Shard { index, count }.to_string()).collect();
    if !named.is_empty() {
        let more = if count as usize - present.len() > named.len() { ", and more" } else { "" };
        refuse!("missing beside {}: part {}{more}", parts[0].path.display(), named.join(", "));
    }
    Ok(())
}

impl Part {
    fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let is_work = path.is_dir() && path.extension().is_some_and(|ending| ending == "work");
        let has_work = WorkFolder::beside(path).exists();
        if is_work || (has_work && !path.exists()) {
            refuse!("{name} is unfinished: run its command again to finish it");
        } else if !path.is_file() {
            refuse!("the part {name} is missing");
        } else if !Manifest::path_beside(path).exists() {
            refuse!("{name} is unfinished or foreign: there is no {name}.json beside it");
        }
        let manifest = Manifest::read(path)?;
        if !manifest.describes(path)? {
            refuse!("{name} is cut short or was changed: it does not match the checksum in {name}.json");
        }
        Ok(Self { path: path.into(), manifest })
    }

    fn shard(&self) -> Shard {
        self.manifest.shard.unwrap_or(Shard { index: 0, count: 1 })
    }

    fn has_no_input(&self) -> bool {
        self.manifest.input.as_ref().is_some_and(|input| input.items == 0)
    }

    fn is_sum(&self) -> bool {
        !self.manifest.added.is_empty()
    }

    /// The digest of this part's input under `request`.
    fn source(&self, request: &RequestRecord) -> String {
        let digest = self.manifest.input.as_ref().map_or("", |input| &input.digest);
        let command = request.without(&[RequestRecord::PIPED_FROM]).command_line();
        format!("{:032x}", xxh3_128(format!("{command} {digest}").as_bytes()))
    }

    fn difference(&self, other: &Self, add: bool, normalise: Normaliser) -> Option<String> {
        let (ours, theirs) = (&self.manifest, &other.manifest);
        let compared = |request: &RequestRecord| {
            if add { normalise(request).without_items() } else { request.without_neutral_options(normalise) }
        };
        if add && ours.summary.is_none() {
            Some("--add takes summaries only".to_owned())
        } else if let Some(difference) = ours.request.difference(&theirs.request, compared) {
            Some(format!("it was made with {difference}"))
        } else if !ours.has_the_columns_of(theirs) {
            Some("it has other columns".to_owned())
        } else if !add && (&ours.input, &ours.added) != (&theirs.input, &theirs.added) {
            let hint =
                if ours.summary.is_some() { "; --add adds up summaries of different inputs" } else { "" };
            Some(format!("it was made from another input{hint}"))
        } else {
            None
        }
    }
}
