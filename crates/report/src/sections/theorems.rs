//! What is proved for every member of a family, and the commands that would prove more.

use wintable_base::{Progression, Range};
use wintable_graph::families::parameters;
use wintable_theorem::{Outcome, Request, Theorem, Verdict};

use super::ideas;
use crate::document::{Block, Remark, Section, StatedClaim, TextTable};
use crate::facts::Series;
use crate::finding::{Basis, Finding};
use crate::level::Level;
use crate::source::ProofFile;

pub(crate) const ID: &str = "theorems";
/// A file's further theorems are left to the table.
const MOST_TOLD: usize = 3;

/// The pictures of the theorems on cycles and stars stand with the claims of the `exercise`, if that has them.
pub(super) fn section(proofs: &[ProofFile], exercise: &Section) -> Section {
    let mut section = Section::new(ID, "Col", "Theorems");
    if proofs.is_empty() {
        return section;
    }
    section.text(
        "A theorem gives the winner of endless graphs. Its proof is a finite file, which the checker verified when \
         this page was written. It says who wins, and nothing about any strategy.",
    );
    section.most_main = 3;
    let mut proofs = Vec::from_iter(proofs);
    proofs.sort_by_key(|proof| !proof.contents.verdicts.iter().any(Verdict::is_contradicted));
    for proof in &proofs {
        proof.contents.verdicts.iter().for_each(|verdict| add_claim(&mut section, proof, verdict));
        for theorem in
            proof.contents.theorems.iter().take(MOST_TOLD).filter(|_| proof.contents.verdicts.is_empty())
        {
            section.headline(finding(proof, theorem));
        }
    }
    for proof in &proofs {
        let is_drawn = |theorem| exercise.figures().any(|figure| figure.name == ideas::figure_name(theorem));
        for theorem in proof.contents.theorems.iter().take(MOST_TOLD).filter(|&theorem| !is_drawn(theorem)) {
            ideas::add_figures(&mut section, proof, theorem);
        }
    }
    let rows = proofs.iter().flat_map(|proof| {
        proof
            .contents
            .theorems
            .iter()
            .map(|it| vec![it.to_string(), proof.name.clone(), proof.command_line()])
    });
    let header = ["Theorem", "Proof", "Command"];
    section.table(TextTable::new(ID, "The theorems, and the files that prove them", &header, rows.collect()));
    section
}

fn source(proof: &ProofFile) -> String {
    match &proof.contents.fault {
        Some(fault) => format!("The file {} proves nothing: {fault}.", proof.name),
        None => format!("The proof is {}.", proof.name),
    }
}

fn finding(proof: &ProofFile, theorem: &Theorem) -> Finding {
    let basis = match theorem.proved() {
        _ if theorem.is_for_every_value() => Basis::ProvedForAll,
        proved => Basis::proved_if(!proved.is_empty()),
    };
    Finding {
        topic: format!("Theorem on {}", theorem.name()),
        answer: format!("{theorem}."),
        range: theorem.in_words(&theorem.proved()),
        basis,
        text: format!("{theorem}. {}", source(proof)),
    }
}

fn add_claim(section: &mut Section, proof: &ProofFile, Verdict { claim, outcome }: &Verdict) {
    let (verdict, basis, range, cause) = match outcome {
        Outcome::Proved { scope, is_for_every_value } => {
            let basis = if *is_for_every_value { Basis::ProvedForAll } else { Basis::Proved };
            ("Proved", basis, scope.clone(), format!("It is proved for {scope}."))
        }
        Outcome::Contradicted { rule, cells } => (
            "Refuted",
            Basis::Refuted,
            cells.clone(),
            format!("The member with {cells} breaks the rule {rule}."),
        ),
        Outcome::Unsettled { left } => {
            ("Not settled", Basis::Searched, format!("left: {left}"), format!("It depends on {left}."))
        }
        Outcome::Idle => {
            ("Not checked", Basis::Searched, String::new(), "No rule says who wins any member.".into())
        }
    };
    let theorems = &proof.contents.theorems;
    let told: String = theorems.iter().take(MOST_TOLD).map(|theorem| format!(" {theorem}.")).collect();
    let (answer, evidence) =
        (format!("{verdict}: “{}”", claim.text), format!("{cause}{told} {}", source(proof)));
    let text = format!("{answer}{} {evidence}", if claim.text.ends_with(['.', '!', '?']) { "" } else { "." });
    let about = if let [only] = &theorems[..] { only.name() } else { proof.stem().to_owned() };
    let finding = section.list(Finding { topic: format!("Theorem on {about}"), answer, range, basis, text });
    let (words, rules) = (claim.text.clone(), claim.expect.clone());
    section.blocks.push(Block::Stated(StatedClaim { finding, words, rules, verdict, evidence }));
}

fn all(proofs: &[ProofFile]) -> impl Iterator<Item = &Theorem> {
    proofs.iter().flat_map(|proof| &proof.contents.theorems)
}

/// The theorem that gives every winner in `family` from n = 4, as the exercise asks.
pub(super) fn on_exercise<'a>(proofs: &'a [ProofFile], family: &str) -> Option<(&'a ProofFile, &'a Theorem)> {
    let covers = |it: &&Theorem| it.family() == family && it.is_for_every_value() && it.winner(4).is_some();
    proofs.iter().find_map(|proof| Some((proof, proof.contents.theorems.iter().find(covers)?)))
}

/// What would turn a pattern into a theorem: a remark on the theorems that already do, or else a command that
/// writes `NAME.proof`. Each of the `lines` holds places of `series`, and goes on along `axis`.
///
/// `None` if the family is no strip in that parameter.
pub(super) fn next_step(
    series: &Series,
    (axis, lines): (usize, &[Vec<&[Level]>]),
    name: &str,
    proofs: &[ProofFile],
) -> Option<Remark> {
    let (mut theorems, mut unproved, parameter) = (Vec::new(), Vec::new(), &series.axes[axis]);
    for line in lines {
        // Some lines may be too wide for a theorem.
        let Some(request) = request(series, axis, line) else { continue };
        let settle = |sequence| Some(all(proofs).find(|theorem| theorem.settles(sequence))?.to_string());
        match request.sequences.iter().map(settle).collect::<Option<Vec<_>>>() {
            Some(found) => theorems.extend(found),
            None => unproved.extend(line),
        }
    }
    let command = request(series, axis, &unproved)
        .map(|request| format!("{} --timeout 60 -o {name}.proof", request.record.command_line()));
    let mut words = match theorems.len() {
        0 => Vec::new(),
        1..=MOST_TOLD => vec![format!("A theorem goes further: {}.", theorems.join(". "))],
        many => vec![format!("{many} of the theorems go further.")],
    };
    words.extend(command.is_some().then(|| format!("To seek a proof for every {parameter}:")));
    (!words.is_empty()).then(|| Remark { words: words.join(" "), command })
}

/// The theorems that would cover these places, and all that follow them along `axis`.
fn request(series: &Series, axis: usize, places: &[&[Level]]) -> Option<Request> {
    let values = |axis: usize| -> Option<Vec<usize>> {
        let mut values =
            places.iter().map(|place| place[axis].whole()?.try_into().ok()).collect::<Option<Vec<_>>>()?;
        values.sort_unstable();
        values.dedup();
        (!values.is_empty()).then_some(values)
    };
    let range = |name: &str, constant: &str| match series.axes.iter().position(|other| other == name) {
        Some(own) if own == axis => Some(open_range(&values(own)?)),
        Some(other) => {
            let listed = Vec::from_iter(values(other)?.iter().map(usize::to_string)).join(",");
            Some(listed.parse::<Range>().ok()?.normalised().to_string())
        }
        None => Some(constant.to_owned()),
    };
    let ranges = parameters(&series.params).map(|(name, constant)| Some((name, range(name, constant)?)));
    Request::from_params(&series.family, ranges.collect::<Option<Vec<_>>>()?).ok()
}

/// The sparsest open range that has all of these ascending values.
fn open_range(values: &[usize]) -> String {
    let has_all =
        |&step: &usize| values.iter().all(|&value| Progression { from: values[0], step }.contains(value));
    match (2..=values.get(1).map_or(1, |second| second - values[0])).rev().find(has_all) {
        Some(step) => format!("{}..:{step}", values[0]),
        None => format!("{}..", values[0]),
    }
}
