//! The claims of the user's studies, in the user's words.

use wintable_col::start::{PositionCells, Start};
use wintable_connect4::Board;
use wintable_drawing::connect4;
use wintable_drawing::picture::Picture;
use wintable_graph::families::Shape;
use wintable_graph::graph6::decode;

use super::PROVED;
use crate::Judgement;
use crate::document::{Block, Section, StatedClaim};
use crate::facts::StudyClaim;
use crate::figures::{Chart, portrait};
use crate::finding::{Basis, Finding};
use crate::judgement::Breach;
use crate::prose::{count, grouped};

/// A larger graph is a blur.
const MOST_VERTICES: usize = 200;
const MOST_EDGES: usize = 1000;
/// The caption gives no longer cell of a counterexample. Its CSV has them all.
const LONGEST_CELL: usize = 120;

/// The sections for Col and for Connect 4.
///
/// A claim that starts with the label of one in `exercise`, as in `I.4, ...`, is no main answer a second time.
pub(super) fn sections(claims: &[StudyClaim], exercise: &Section) -> [Section; 2] {
    let is_retold = |claim: &StudyClaim| {
        let topic = claim.claim.text.split_once(',').map(|(label, _)| format!("Claim {label}"));
        !claim.judgement.is_contradicted()
            && exercise.findings.iter().any(|placed| Some(&placed.finding.topic) == topic.as_ref())
    };
    [("study", "Col"), ("study-connect4", "Connect 4")].map(|(id, game)| {
        let mut section = Section::new(id, game, "The study's claims");
        let mut own: Vec<_> = claims.iter().filter(|claim| claim.is_of_col == (game == "Col")).collect();
        own.sort_by_key(|claim| (is_retold(claim), !claim.judgement.is_contradicted()));
        own.iter().for_each(|claim| add_claim(&mut section, claim));
        let news = own.iter().filter(|claim| !is_retold(claim)).count();
        section.most_main = news.min(3);
        section.findings.iter_mut().enumerate().for_each(|(rank, placed)| placed.headline = rank < news);
        section
    })
}

fn add_claim(section: &mut Section, stated: &StudyClaim) {
    let StudyClaim { claim, judgement, name, label, origin, .. } = stated;
    let Judgement { checked, failures, unknown, counterexample, .. } = judgement;
    let extents = judgement.extents.iter().filter(|(_, extent)| extent.ends().is_some());
    let extents: Vec<_> = extents.map(|(name, extent)| format!("{name} = {extent}")).collect();
    let rows = count(*checked, "row");
    let range =
        if extents.is_empty() { rows.clone() } else { format!("{rows}, with {}", extents.join("; ")) };
    let basis = if stated.is_measured { Basis::Measured } else { origin.basis() };
    let (verdict, basis, mut evidence) = match counterexample {
        Some(breach) => {
            let (failures, rule) = (grouped(*failures), &breach.rule);
            let mut evidence =
                format!("In {label}, it fails on {failures} of {rows}. The first breaks the rule {rule}.");
            // A sentence of its own, or the range reads as that of the failures.
            if !extents.is_empty() {
                evidence += &format!(" It was checked with {}.", extents.join("; "));
            }
            ("Refuted", Basis::Refuted, evidence)
        }
        None if *checked == 0 => {
            let cause = judgement.cause();
            ("Not checked", Basis::Searched, format!("It is about {label}. {cause}."))
        }
        None => {
            let proved = if matches!(basis, Basis::Proved) { PROVED } else { "" };
            ("Holds where checked", basis, format!("In {label}, it holds on {range}.{proved}"))
        }
    };
    if *unknown > 0 {
        evidence += &format!(" Left out as unknown: {}.", count(*unknown, "row"));
    }
    let drawing = counterexample.as_ref().map(|breach| (breach, draw(breach, stated.is_of_col)));
    if let Some((breach, None)) = &drawing {
        evidence += &format!(" That row is not drawn. It has {}.", cells(breach));
    }
    let answer = format!("{verdict}: “{}”", claim.text);
    let text = format!("{answer}{} {evidence}", if claim.text.ends_with(['.', '!', '?']) { "" } else { "." });
    let finding = section.list(Finding { topic: format!("Claim on {name}"), answer, range, basis, text });
    let (words, rules) = (claim.text.clone(), claim.expect.clone());
    section.blocks.push(Block::Stated(StatedClaim { finding, words, rules, verdict, evidence }));
    if let Some((breach, Some(picture))) = drawing {
        let (header, row): (Vec<_>, Vec<_>) = breach.filled().map(|(name, cell)| (name, cell.into())).unzip();
        let winner = match breach.own("winner") {
            "" => String::new(),
            "draw" => ": a draw".to_owned(),
            winner => format!(": {winner} wins"),
        };
        let (title, caption) =
            (format!("A counterexample{winner}"), format!("Its row has {}.", cells(breach)));
        let chart = Chart::new(picture, &header, [row]);
        section.figure(&format!("counterexample-{name}"), &title, &caption, chart, origin);
    }
}

fn cells(breach: &Breach) -> String {
    let short = breach.filled().filter(|(_, cell)| cell.len() <= LONGEST_CELL);
    let words =
        short.map(|(name, cell)| if name == "params" { cell.to_string() } else { format!("{name}={cell}") });
    words.collect::<Vec<_>>().join(", ")
}

/// Nothing if the row holds no position, as in most summaries, or too large a one.
fn draw(breach: &Breach, is_of_col: bool) -> Option<Picture> {
    let cell = |name| breach.own(name);
    if !is_of_col {
        let board = Board::from_moves(cell("board_size").parse().ok()?, cell("moves")).ok()?;
        // Without moves, the row is either the empty board or a count of positions.
        let is_a_position = !cell("moves").is_empty() || (cell("ply") == "0" && cell("positions").is_empty());
        return is_a_position
            .then(|| connect4::picture(&board, &[], &[], false).above(&Picture::legend(None)));
    }
    let graph = decode(cell("graph")).ok()?.with_shape(Shape::of(cell("family"), cell("params")));
    if graph.vertex_count() > MOST_VERTICES || graph.edges().count() > MOST_EDGES {
        return None;
    }
    let [only_p1, only_p2, code, to_move] = ["only_p1", "only_p2", "code", "to_move"].map(cell);
    let start = Start::default().on(&graph, &PositionCells { only_p1, only_p2, code, to_move, tokens: "" });
    Some(portrait(&start.ok()?.position(&graph)).picture)
}
