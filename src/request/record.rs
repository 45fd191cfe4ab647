//! A typed request as its manifest and its saved work store it.

use wintable_base::parameters::{Given, Parameters};
use wintable_graph::Family;
use wintable_store::RequestRecord;

use super::{Graphs, TableRequest};

/// The options that differ from their defaults, and that the table's bytes depend on.
///
/// A value keeps the spelling that it was `given` in, so records are compared through `normalise`.
pub(super) fn of(request: &TableRequest, given: &Given) -> RequestRecord {
    let (question, mut blank) = (request.question.as_kind(), TableRequest::new(request.question.blank()));
    let family = question.graphs().and_then(Graphs::family).map(|family| family.about().name);
    if let Some(graphs) = blank.question.as_kind_mut().graphs_mut() {
        graphs.family = family.and_then(Family::named);
    }
    let words: Vec<_> = [question.about().game, question.about().name].into_iter().chain(family).collect();
    let mut record = RequestRecord { command: words.join(" "), ..RequestRecord::default() };
    for (parameter, default) in request.clone().parameters().into_iter().zip(blank.parameters()) {
        let typed =
            given.get(parameter.name).map(|values| values.iter().map(|v| v.display().to_string()).collect());
        let values = typed.or_else(|| parameter.slot.spell());
        let is_default = values == default.slot.spell();
        if let Some(values) = values.filter(|_| !is_default && !parameter.only_steers) {
            let name = if parameter.is_positional { "" } else { parameter.name };
            // A table's own `seed` comes before its family's, and overrules it.
            record.options.entry(name.to_owned()).or_insert(values);
        }
    }
    record
}
