//! The exercise's claims I.4, I.5 and III.1, judged by the tables.

use std::collections::BTreeMap;

use wintable_base::Player;
use wintable_theorem::Theorem;

use super::counterexamples::add_counterexamples;
use super::ideas;
use super::strategies::{self, counts_table};
use super::theorems::on_exercise;
use crate::document::{Block, Claim, Section};
use crate::facts::{Check, CheckCounts, Facts, Graphs, Verdict};
use crate::finding::{Basis, Finding};
use crate::prose::{count, grouped, percent, span, unknown_remark};
use crate::source::ProofFile;

pub(super) fn section(facts: &Facts, proofs: &[ProofFile]) -> Section {
    let mut section = Section::new("claims", "Col", "Claims and strategies");
    if facts.checks.is_empty() {
        return section;
    }
    section.text(
        "A strategy holds for a player on a graph if it wins against every possible line of the other player. \
         A counterexample is a shortest game that it loses, on a graph that its player could have won.",
    );
    section.most_main = 3;
    let mut rest: Vec<_> = facts.checks.iter().collect();
    let mut take = |wanted: &dyn Fn(&Check) -> bool| -> Vec<_> {
        rest.extract_if(.., |check| check.unrestricted && wanted(check)).collect()
    };
    let for_p2 = |check: &Check, strategy| check.strategy == strategy && check.player() == Some(Player::P2);
    successor(&mut section, &take(&|check| for_p2(check, "successor") && check.family == "cycle"), proofs);
    leaves(
        &mut section,
        &facts.graphs,
        &take(&|check| check.strategy == "leaves" && check.family == "star"),
        proofs,
    );
    nearest(&mut section, &take(&|check| for_p2(check, "nearest")));
    rest.into_iter().for_each(|check| strategies::add_check(&mut section, check));
    section
}

/// The values of n, from 4 up, at which some solved graph passes `test`.
fn sizes(checks: &[&Check], test: impl Fn(u64, CheckCounts) -> bool) -> Vec<u64> {
    let counts = checks.iter().flat_map(|check| &check.counts);
    counts.filter(|&(&(n, _), &counts)| n >= 4 && test(n, counts)).map(|(&(n, _), _)| n).collect()
}

fn unknown_sizes(checks: &[&Check]) -> String {
    let solved = sizes(checks, |_, counts| counts.solved() > 0);
    let unknown = sizes(checks, |n, counts| counts.unknown > 0 && !solved.contains(&n));
    if unknown.is_empty() { String::new() } else { format!(" Unknown: n = {}.", span(unknown)) }
}

/// A claim, and what the tables say of it.
struct Judged<'a> {
    label: &'static str,
    statement: &'static str,
    /// The statement in a few words.
    gist: &'static str,
    refuted: bool,
    confirmed: bool,
    range: String,
    evidence: String,
    /// What is proved about the winner, whatever the strategy does.
    theorem: Option<(&'a ProofFile, &'a Theorem)>,
}

fn add_claim(section: &mut Section, judged: Judged, checks: &[&Check]) {
    let Judged { label, statement, gist, refuted, confirmed, range, evidence, theorem } = judged;
    let (verdict, word) = match (refuted, confirmed) {
        (true, _) => ("Refuted", "False"),
        (false, true) => ("Holds where checked", "Holds"),
        (false, false) => ("Not settled", "Not settled"),
    };
    let basis = if refuted { Basis::Refuted } else { Basis::Searched };
    // The theorem on the winner stands nearby, and must not seem to be at odds with this mark.
    let range = if theorem.is_some() { format!("of the strategy; {range}") } else { range };
    let (topic, answer) = (format!("Claim {label}"), format!("{word}: “{gist}.”"));
    let finding = section.list(Finding { topic, answer, range, basis, text: evidence });
    let told = theorem.map(|(_, theorem)| theorem.to_string());
    section.blocks.push(Block::Claim(Claim { finding, statement, refuted, verdict, theorem: told }));
    theorem.into_iter().for_each(|(proof, theorem)| ideas::add_figures(section, proof, theorem));
    let name = format!("claim-{}", label.replace('.', ""));
    add_counterexamples(section, &name, checks);
    for check in checks {
        section.table(counts_table(&name, check));
    }
}

fn successor(section: &mut Section, checks: &[&Check], proofs: &[ProofFile]) {
    if checks.is_empty() {
        return;
    }
    let held = |parity| sizes(checks, |n, counts| n % 2 == parity && counts.holds > 0);
    let failed = |parity| sizes(checks, |n, counts| n % 2 == parity && counts.holds < counts.solved());
    let (refuted, confirmed) = (!failed(0).is_empty(), !held(0).is_empty());
    let mut evidence = match (refuted, confirmed) {
        (true, _) => {
            format!("I.4 is false: “successor” loses for P2 on the cycles with n = {}.", span(failed(0)))
        }
        (false, true) => format!(
            "I.4 holds where checked: “successor” wins for P2 against every line on the even cycles with n = {}.",
            span(held(0))
        ),
        (false, false) => "I.4 is not settled: no even cycle was solved.".to_owned(),
    };
    for (sizes, outcome) in [(held(1), "wins"), (failed(1), "loses")] {
        if !sizes.is_empty() {
            evidence += &format!(" It {outcome} the odd ones with n = {}.", span(sizes));
        }
    }
    let claim = Judged {
        label: "I.4",
        gist: "On an even cycle, P2 wins by taking the vertex after P1's",
        range: format!("n = {}", span(sizes(checks, |n, counts| n % 2 == 0 && counts.solved() > 0))),
        statement: "On a cycle with even n ≥ 4, P2 wins by always taking the vertex after the one that P1 has \
                    just taken: the strategy “successor”.",
        refuted,
        confirmed,
        evidence: evidence + &unknown_sizes(checks),
        theorem: on_exercise(proofs, "cycle"),
    };
    add_claim(section, claim, checks)
}

fn leaves(section: &mut Section, graphs: &Graphs, checks: &[&Check], proofs: &[ProofFile]) {
    if checks.is_empty() {
        return;
    }
    let mut winners = BTreeMap::new();
    for (&(n, player), counts) in checks.iter().flat_map(|check| &check.counts) {
        if let Some(player) = player.filter(|_| n >= 4 && counts.solved() > 0) {
            winners.insert(n, if counts.winnable > 0 { player } else { player.other() });
        }
    }
    let against_parity = winners.iter().filter(|&(n, &winner)| (n % 2 == 0) != (winner == Player::P1));
    let against_parity: Vec<_> = against_parity.map(|(&n, _)| n).collect();
    let (held, failed) =
        (sizes(checks, |_, counts| counts.holds > 0), sizes(checks, |_, counts| counts.failures() > 0));
    let (refuted, confirmed) = (!against_parity.is_empty() || !failed.is_empty(), !held.is_empty());

    let mut evidence = if !against_parity.is_empty() {
        format!("I.5 is false: the other player wins the stars with n = {}.", span(against_parity))
    } else if !failed.is_empty() {
        format!("I.5 is false: “leaves” throws away the win on the stars with n = {}.", span(failed))
    } else if confirmed {
        format!(
            "I.5 holds where checked: “leaves” wins against every line, for P1 if n is even and for P2 if it is \
             odd, on the stars with n = {}.",
            span(held)
        )
    } else {
        "I.5 is not settled: “leaves” was not checked for the winner of any star.".to_owned()
    };
    evidence += &(first_moves_on_stars(graphs) + &unknown_sizes(checks));
    let claim = Judged {
        label: "I.5",
        gist: "P1 wins even stars and P2 odd ones, by taking leaves",
        range: format!("n = {}", span(sizes(checks, |_, counts| counts.solved() > 0))),
        statement: "P1 wins a star with n ≥ 4 vertices if n is even, and P2 if it is odd. The winner takes a \
                    leaf whenever there is one: the strategy “leaves”.",
        refuted,
        confirmed,
        evidence,
        theorem: on_exercise(proofs, "star"),
    };
    add_claim(section, claim, checks)
}

/// A sentence on the winning first moves, if the tables list them and they are always the leaves.
fn first_moves_on_stars(graphs: &Graphs) -> String {
    let won = graphs
        .members
        .iter()
        .filter(|(case, member)| case.family == "star" && case.n >= 4 && member.verdict == Verdict::P1);
    let listed: Vec<_> =
        won.filter_map(|(case, member)| Some((case.n, member.winning_moves.as_ref()?))).collect();
    let all_leaves = |(n, moves): &(u64, &String)| moves.split(' ').map(str::parse).eq((1..*n).map(Ok));
    if listed.is_empty() || !listed.iter().all(all_leaves) {
        return String::new();
    }
    let sizes = span(listed.iter().map(|&(n, _)| n));
    format!(" As P1's first move, every leaf wins and the centre loses, for n = {sizes}.")
}

fn nearest(section: &mut Section, checks: &[&Check]) {
    // Two tables may share graphs, so the count is that of one.
    let telling = |check: &&&Check| (check.total().failures() > 0, check.total().winnable);
    let Some(check) = checks.iter().max_by_key(telling) else { return };
    let total = check.total();
    let (refuted, confirmed) = (total.failures() > 0, total.winnable > 0);
    let range = format!("that P2 can win in {} (n = {})", check.label, span(check.by_n().into_keys()));
    let mut evidence = match (refuted, confirmed) {
        (true, _) => format!(
            "III.1 is false: “nearest” loses {} ({}) of the {} {range}.",
            grouped(total.failures()),
            percent(total.failures(), total.winnable),
            count(total.winnable, "graph"),
        ),
        (false, true) => format!(
            "III.1 holds where checked: “nearest” wins the {} {range}.",
            count(total.winnable, "graph")
        ),
        (false, false) => format!("III.1 is not settled: there is no solved graph {range}."),
    };
    if let Some(smallest) = checks.iter().filter_map(|check| check.counterexamples.keys().next()).min() {
        let edges = count(smallest.p, "edge");
        evidence += &format!(" The smallest counterexample has {} vertices and {edges}.", smallest.n);
    }
    let claim = Judged {
        label: "III.1",
        gist: "Where P2 can win, the vertex nearest to P1's move wins",
        range: format!(
            "lost on {} of {}, n = {}",
            grouped(total.failures()),
            count(total.winnable, "graph"),
            span(check.by_n().into_keys())
        ),
        statement: "Wherever P2 can win, P2 wins by taking the first legal vertex that a breadth-first search \
                    from P1's last move meets: the strategy “nearest”. It depends on how the vertices are \
                    numbered; these results are for the numbering in the table.",
        refuted,
        confirmed,
        evidence: evidence + &unknown_remark(total.unknown),
        theorem: None,
    };
    add_claim(section, claim, checks)
}
