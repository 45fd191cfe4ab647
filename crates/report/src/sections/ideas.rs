//! Pictures of the classes of pieces that a theorem's proof rests on.

use wintable_explain::Idea;
use wintable_theorem::Theorem;

use crate::document::Section;
use crate::figures::Chart;
use crate::origin::Origin;
use crate::source::ProofFile;

/// So many fit on a sheet of A4 at this width, in type that can be read.
const MOST_CLASSES: usize = 12;
const WIDTH: f64 = 700.0;
/// A theorem may need a strip for each remainder of its parameter.
const MOST_STRIPS: usize = 2;
const KEYS: [&str; 6] = ["graph", "open_to_winner", "open_to_loser", "at_least", "runs", "step"];

pub(super) fn figure_name(theorem: &Theorem) -> String {
    format!("idea-{}", theorem.name())
}

/// Adds a figure for each strip of `theorem`, which is one of those in `proof`.
pub(super) fn add_figures(section: &mut Section, proof: &ProofFile, theorem: &Theorem) {
    let contents = &proof.contents;
    let mut pairs = contents.theorems.iter().zip(&contents.request.sequences);
    let Some((_, sequence)) = pairs.find(|&(other, _)| std::ptr::eq(other, theorem)) else { return };
    for idea in proof.ideas.iter().filter(|idea| idea.is_about(sequence)).take(MOST_STRIPS) {
        let (name, title) = (figure_name(theorem), format!("The idea of the theorem on {}", theorem.name()));
        section.figure(&name, &title, &idea.words(), chart(idea), &Origin::of_proof(proof));
    }
}

/// Its numbers have every class, also those that are not drawn.
fn chart(idea: &Idea) -> Chart {
    let row = |class: serde_json::Value| {
        KEYS.map(|key| class[key].as_str().map_or_else(|| class[key].to_string(), str::to_owned)).into()
    };
    Chart::new(
        idea.sheet(MOST_CLASSES).picture_within(WIDTH),
        &KEYS,
        idea.classes_json().into_iter().map(row),
    )
}
